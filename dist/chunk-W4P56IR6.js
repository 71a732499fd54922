'use strict';
var __defProp=Object.defineProperty;var __getOwnPropDesc=Object.getOwnPropertyDescriptor;var __getOwnPropNames=Object.getOwnPropertyNames;var __hasOwnProp=Object.prototype.hasOwnProperty;var __export=(target,all)=>{for(var name in all)__defProp(target,name,{get:all[name],enumerable:!0})},__copyProps=(to,from,except,desc)=>{if(from&&typeof from=="object"||typeof from=="function")for(let key of __getOwnPropNames(
from))!__hasOwnProp.call(to,key)&&key!==except&&__defProp(to,key,{get:()=>from[key],enumerable:!(desc=__getOwnPropDesc(from,key))||desc.enumerable});return to};var __toCommonJS=mod=>__copyProps(__defProp({},"__esModule",{value:!0}),mod);var stdin_exports={};__export(stdin_exports,{ancestry:()=>ancestry,composeEdits:()=>composeEdits,countExistingSteps:()=>countExistingSteps,draftEdits:()=>draftEdits,findOverlapping:()=>findOverlapping,
findTopLevelNode:()=>findTopLevelNode,groupEditsByFile:()=>groupEditsByFile,groupTouchingRanges:()=>groupTouchingRanges,isFieldStep:()=>isFieldStep,lengthChange:()=>lengthChange,minimiseEdits:()=>minimiseEdits,
rangesAfterEdits:()=>rangesAfterEdits,rangesTouch:()=>rangesTouch,realignEdits:()=>realignEdits,requireHclDocument:()=>requireHclDocument,requireYamlDocument:()=>requireYamlDocument,shiftRange:()=>shiftRange});
module.exports=__toCommonJS(stdin_exports);var import_chunk_5SHDJZS4=require("./chunk-5SHDJZS4.js"),import_node_path=require("node:path"),import_node_path2=require("node:path"),import_node_path3=require("node:path"),
import_node_util=require("node:util"),isFieldStep=step=>"manifest"in step,compareRanges=(a,b)=>a.start-b.start||a.end-b.end,rangesTouch=(a,b)=>a.start<=b.end&&b.start<=a.end,lastStartingBy=(items,offset)=>items[(0,import_chunk_5SHDJZS4.partitionPoint)(
items,({start})=>start<=offset)-1],findOverlapping=(items,range)=>items.slice((0,import_chunk_5SHDJZS4.partitionPoint)(items,({end})=>end<=range.start),(0,import_chunk_5SHDJZS4.partitionPoint)(items,({
start})=>start<range.end));function groupTouchingRanges(items,rangeOf){let clusters=[],placed=items.map(item=>({item,range:rangeOf(item)}));for(let{item,range}of placed.toSorted((a,b)=>a.range.start-b.
range.start)){let last=clusters.at(-1);last&&range.start<=last.end?(last.end=Math.max(last.end,range.end),last.items.push(item)):clusters.push({start:range.start,end:range.end,items:[item]})}return clusters}
var lengthChange=({start,end,text})=>text.length-(end-start),shiftRange=(item,by)=>({...item,start:item.start+by,end:item.end+by}),editedSlice=(text,{start,end},edits)=>(0,import_chunk_5SHDJZS4.applyEdits)(
text.slice(start,end),edits.map(edit=>shiftRange(edit,-start))),groupEditsByFile=edits=>(0,import_chunk_5SHDJZS4.groupBy)(edits,({file})=>file),sortEdits=edits=>edits.toSorted((a,b)=>(0,import_chunk_5SHDJZS4.compareText)(
a.file,b.file)||compareRanges(a,b));function rangesAfterEdits(edits){let growth=0;return edits.toSorted(compareRanges).map(edit=>{let start=edit.start+growth;return growth+=lengthChange(edit),{start,end:start+
edit.text.length,edit}})}function composeEdits(text,first,second){let composed=[],growth=0;for(let cluster of groupTouchingRanges([...rangesAfterEdits(first),...second],item=>item)){let earlier=cluster.
items.flatMap(item=>"edit"in item?[item.edit]:[]),later=cluster.items.flatMap(item=>"edit"in item?[]:[shiftRange(item,-cluster.start)]),start=cluster.start-growth;growth+=earlier.reduce((sum,edit)=>sum+
lengthChange(edit),0);let end=cluster.end-growth,[any]=[...earlier,...later];any&&composed.push({file:any.file,start,end,text:(0,import_chunk_5SHDJZS4.applyEdits)(editedSlice(text,{start,end},earlier),
later)})}return composed}var minimiseEdits=(edits,snapshot)=>sortEdits(edits).map(edit=>minimiseEdit(edit,snapshot.textOf(edit.file))).filter(edit=>edit.start<edit.end||edit.text!==""),LINES=/[^\n]*\n|[^\n]+/g,
WORDS=/\r\n|[\w-]+|[^]/gu,minimiseEdit=(edit,source)=>trimUnchangedEnds(trimUnchangedEnds(edit,source,LINES),source,WORDS);function trimUnchangedEnds(edit,source,unit){let old=source.slice(edit.start,
edit.end).match(unit)??[],next=edit.text.match(unit)??[],most=Math.min(old.length,next.length),head=0;for(;head<most&&old[head]===next[head];)head++;let tail=0;for(;head+tail<most&&old.at(-1-tail)===next.
at(-1-tail);)tail++;return{file:edit.file,start:edit.start+old.slice(0,head).join("").length,end:edit.end-old.slice(old.length-tail).join("").length,text:next.slice(head,next.length-tail).join("")}}var import_yaml=(0,import_chunk_5SHDJZS4.__toESM)(
(0,import_chunk_5SHDJZS4.require_yaml)(),1);function findYamlComments(text){let comments=[],start=0,inScalar=!1;for(let token of new import_yaml.Lexer().lex(text)){let isMarker=!inScalar&&[import_yaml.
CST.SCALAR,import_yaml.CST.DOCUMENT,import_yaml.CST.FLOW_END].includes(token);!inScalar&&token.startsWith("#")&&comments.push({start,end:start+token.length}),isMarker||(start+=token.length),inScalar=isMarker&&
token===import_yaml.CST.SCALAR}return comments}var commentLines=comment=>comment.replace(/^(?:#|\/\/)|^\/\*([^]*)\*\/$/,"$1").split(`
`).map(line=>line.replaceAll("	"," ").trim()),asHashLines=comment=>commentLines(comment).map(line=>`${`# ${line}`.trimEnd()}
`).join(""),withoutSpaces=text=>text.replace(/[\s\0]+/g,"");function findMissingComments(comments,written){if(comments.length===0)return[];let unclaimed=written.map(withoutSpaces).join(`
`),missing=new Set;for(let[index,comment]of[...comments.entries()].toSorted(([,a],[,b])=>b.length-a.length)){let found=[comment,asHashLines(comment)].map(withoutSpaces).find(form=>unclaimed.includes(form));
found?unclaimed=unclaimed.replace(found,`
`):missing.add(index)}return comments.filter((_,index)=>missing.has(index))}function findLostComments(changes){return findMissingComments(changes.flatMap(([document,inDocument])=>inDocument.flatMap(change=>document.
commentTexts(change))),changes.flatMap(([document,inDocument])=>inDocument.map(({text})=>document.withTags(text))))}function lineStart(text,offset){let start=offset>0?text.lastIndexOf(`
`,offset-1)+1:0;return start===0&&text.startsWith("\uFEFF")?1:start}var nextLine=(text,offset)=>text.indexOf(`
`,offset)+1||text.length,restOfLine=(text,offset)=>text.slice(offset,nextLine(text,offset)).replace(/\r?\n$/,"");function lineAbove(text,start){if(text[start-1]!==`
`)return;let above=lineStart(text,start-1);return{start:above,text:restOfLine(text,above)}}function indentationAt(text,offset){let pattern=/[ \t]*/y;return pattern.lastIndex=lineStart(text,offset),pattern.
exec(text)?.[0]??""}var startsLine=(text,offset)=>lineStart(text,offset)+indentationAt(text,offset).length===offset,import_source=(0,import_chunk_5SHDJZS4.__toESM)((0,import_chunk_5SHDJZS4.require_source)(),
1),FIXED_BREAK="\0",endsWithHeredoc=text=>/\0[^\n\0]*$/.test(text),byName=(0,import_chunk_5SHDJZS4.memoizeWeak)(({entries})=>(0,import_chunk_5SHDJZS4.groupBy)(entries,({key})=>key?.name)),entriesNamed=(container,name)=>byName(
container).get(name)??[],parseHclDocument=(0,import_chunk_5SHDJZS4.memoizeWeak)(source=>{let parsed=(0,import_source.isHcl)(source.file)?(0,import_chunk_5SHDJZS4.parseFile)(source.text):void 0;return parsed&&
"result"in parsed?new HclDocument(source,parsed.result):void 0}),requireHclDocument=source=>parseHclDocument(source)??(0,import_chunk_5SHDJZS4.decline)(`${(0,import_chunk_5SHDJZS4.code)(source.file)} \
is not valid HCL in native syntax, which this edit needs`);function*ancestry(node){for(let here=node;here;here=here.parent)yield here}var findTopLevelNode=node=>[...ancestry(node)].at(-1),HclDocument=class{language="\
hcl";source;text;indentUnit;comments;fixed=[];generated=[];anchors=[];nodes=[];top;constructor(source,{body,comments}){this.source=source,this.text=source.text,this.comments=comments;let top=this.#container(
"file",{start:0,end:source.text.length});this.#addBody(body,top,void 0),this.top=top;let firstNested=this.nodes.find(({entry,parent,start})=>entry&&parent&&startsLine(this.text,start));this.indentUnit=
firstNested&&indentationAt(this.text,firstNested.start)||"  "}nodeAround(range){return[...ancestry(lastStartingBy(this.nodes,range.start))].find(node=>(0,import_chunk_5SHDJZS4.contains)(node,range))}nodeAt(range){
let node=this.nodeAround(range);return node?.start===range.start&&node.end===range.end?node:void 0}nodesIn({start,end}){let startingBefore=offset=>(0,import_chunk_5SHDJZS4.partitionPoint)(this.nodes,node=>node.
start<offset);return this.nodes.slice(startingBefore(start),startingBefore(end))}findVariableUses(name,range){return this.nodesIn(range).filter(({expression})=>expression?.kind==="variable"&&expression.
name===name)}scopeAt(offset){return[...ancestry(this.nodeAround({start:offset,end:offset}))].find(({parent,block})=>{let kind=parent?.expression?.kind;return kind==="for"||kind==="conditional"||block&&
["variable","dynamic"].includes(block.type.name)})}commentTexts(range){let inHeredocs=findOverlapping(this.fixed,range).flatMap(heredoc=>{let body=nextLine(this.text,heredoc.start);return findYamlComments(
this.text.slice(body,heredoc.end)).map(comment=>shiftRange(comment,body))}),all=[...findOverlapping(this.comments,range),...findOverlapping(inHeredocs,range)].toSorted(compareRanges);return all.filter(
({start},index)=>start>=(all[index-1]?.end??0)).map(({start,end})=>this.text.slice(start,end).trimEnd())}withTags=text=>text;interpolate=expression=>expression;allows=()=>!0;toEdits(changes){let{file,
lineEnding}=this.source;return changes.map(({start,end,text})=>({file,start,end,text:text.replaceAll(FIXED_BREAK,`
`).replaceAll(`
`,lineEnding)}))}#addBody({attributes,blocks},container,parent){for(let member of[...attributes,...blocks].toSorted(compareRanges))"type"in member?this.#addBlock(member,container,parent):this.#addPair(
member,container,parent)}#addBlock(block,container,parent){let entry=addEntry(container,block,{key:block.type}),body=this.#container("body",{start:block.body.start-1,end:block.end},entry),node={start:block.
start,end:block.end,parent,block,entry,container:body};this.nodes.push(node),this.#addBody(block.body,body,node)}#addPair(pair,container,parent){let key="name"in pair?pair.name:{start:pair.key.start,end:pair.
key.end,name:(0,import_chunk_5SHDJZS4.literalText)(pair.key)},entry=addEntry(container,pair,{key,value:pair.value}),node={start:pair.start,end:pair.end,parent,entry};this.nodes.push(node),"key"in pair&&
this.#addExpression(pair.key,node),this.#addExpression(pair.value,node,entry)}#addExpression(expression,parent,holder){let entry=parent.container?.kind==="list"?holder:void 0,node={start:expression.start,
end:expression.end,parent,expression,entry};if(this.nodes.push(node),expression.kind==="object"){let object=node.container=this.#container("object",expression,holder);for(let item of expression.items)
this.#addPair(item,object,node)}else if(expression.kind==="tuple"){let list=node.container=this.#container("list",expression,holder);for(let item of expression.items)this.#addExpression(item,node,addEntry(
list,item,{value:item}))}else{expression.kind==="template"&&expression.style.endsWith("heredoc")&&expression.start>=(this.fixed.at(-1)?.end??0)&&this.fixed.push(expression);for(let child of(0,import_chunk_5SHDJZS4.childExpressions)(
expression))this.#addExpression(child,node)}}#container(kind,{start,end},holder){let container={document:this,kind,start,end,entries:[],parentEntry:holder};return holder&&(holder.child=container),container}};
function addEntry(container,{start,end},parts){let entry={start,end,container,index:container.entries.length,...parts};return container.entries.push(entry),entry}var import_source3=(0,import_chunk_5SHDJZS4.__toESM)(
(0,import_chunk_5SHDJZS4.require_source)(),1),import_yaml2=(0,import_chunk_5SHDJZS4.__toESM)((0,import_chunk_5SHDJZS4.require_yaml)(),1),import_source2=(0,import_chunk_5SHDJZS4.__toESM)((0,import_chunk_5SHDJZS4.require_source)(),
1),ESCAPES={"\n":"\\n","\r":"\\r","	":"\\t",'"':'\\"',"\\":"\\\\"},KEYWORDS=new Set(["for","null","true","false"]),isIdentifier=text=>/^[A-Za-z_][\w-]*$/.test(text),escapeTemplate=text=>text.replace(/([$%])\{/g,
"$1$1{");function escapeQuoted(text){let escaped=text.replace(/["\\\p{Cc}\u2028\u2029]/gu,character=>ESCAPES[character]??(0,import_chunk_5SHDJZS4.unicodeEscape)(character));return escapeTemplate(escaped.
replace(/[$%](?=[$%]+\{)/g,import_chunk_5SHDJZS4.unicodeEscape))}var printString=text=>`"${escapeQuoted(text)}"`,printKey=key=>isIdentifier(key)&&!KEYWORDS.has(key)?key:printString(key),indent=(text,unit)=>text.
replace(/(?<=^|\n)(?=[^\n])/g,unit);function printValue(data,unit){if(typeof data=="string")return printString(data);if(data===null||typeof data!="object")return String(data);if((0,import_chunk_5SHDJZS4.isList)(
data)){let items2=data.map(item=>printValue(item,unit));return unit===void 0||data.every(item=>item===null||typeof item!="object")?`[${items2.join(", ")}]`:`[
${indent(items2.join(`,
`),unit)},
]`}let items=Object.entries(data).map(([key,item])=>`${printKey(key)} = ${printValue(item,unit)}`);return items.length===0?"{}":unit===void 0?`{ ${items.join(", ")} }`:`{
${indent(items.join(`
`),unit)}
}`}var MAKES_LINES=/\b(?:indent|yamlencode|file|templatefile|templatestring)\s*\(|\\n|<<|^\$\{~|~\}$/;function findTemplateTags(parts,source,loops=[]){let ownsLine=({start,end})=>startsLine(source,start)&&
restOfLine(source,end).trim()==="",whole=(part,isScalar2)=>{let alone=ownsLine(part);return{start:part.start,end:part.end,role:isScalar2&&!alone?"scalar":"lines",ownsLine:alone,part,loops}};return parts.
flatMap(part=>{if(part.kind==="text")return[];let text=source.slice(part.start,part.end);if(part.kind==="interpolation")return[whole(part,isJson(part.expression)||!MAKES_LINES.test(text))];let own=findDirectiveTags(
part,source);if(!own.every(ownsLine))return[whole(part,!text.includes(`
`)&&!MAKES_LINES.test(text))];let inner=part.kind==="if"?findTemplateTags([...part.yes,...part.no],source,loops):findTemplateTags(part.body,source,[...loops,part]);return[...own,...inner].toSorted((a,b)=>a.
start-b.start)})}var isJson=expression=>expression.kind==="call"&&expression.name==="jsonencode";function findDirectiveTags(part,source){let tag=(role,start,end)=>({role,start,end,ownsLine:!0}),head=part.
kind==="if"?part.test:part.collection,open=tag("open",part.start,source.indexOf("}",head.end)+1),close=tag("close",source.lastIndexOf("%{",part.end-1),part.end);if(part.kind==="for")return[open,close];
let nested=[...part.yes,...part.no].filter(({kind})=>kind!=="text"),otherwise=Array.from(source.slice(open.end,close.start).matchAll(/(?<!%)%\{~?\s*else\s*~?\}/g),match=>tag("else",open.end+match.index,
open.end+match.index+match[0].length));return[open,...otherwise.filter(found=>!nested.some(inner=>(0,import_chunk_5SHDJZS4.contains)(inner,found))),close]}var FIRST_PLACEHOLDER=57344,MAX_TAGS=6400,PLACEHOLDER=/[\uE000-\uF8FF]/,
ESCAPES2={file:/\r\n/y,heredoc:/\r\n|\$\$\{|%%\{/y,quoted:/\\(?:u.{4}|U.{8}|.)|\$\$\{|%%\{/y},YamlView=class{text;tags=[];style;#source;#margin;#offsets=[];#tagTexts=[];#scopes;constructor(source,template,block){
this.#source=source,this.style=template?template.style==="quoted"?"quoted":"heredoc":"file";let content=block??contentRange(source.text,template),raw=source.text.slice(content.start,content.end);(PLACEHOLDER.
test(raw)||raw.includes(FIXED_BREAK))&&(0,import_chunk_5SHDJZS4.decline)("the YAML text contains NUL or private-use Unicode characters"),this.#margin=block||template?.style==="indented-heredoc"?findCommonMargin(
raw):"",this.text=this.#read(content,template??parseAsTemplate(source.text)),this.#scopes=listDirectiveScopes(this.tags)}toViewOffset(inFile){return(0,import_chunk_5SHDJZS4.partitionPoint)(this.#offsets,
offset=>offset<=inFile)-1}toFileOffset(offset){return this.#offsets[offset]??this.#source.text.length}scopeAt(offset){return lastStartingBy(this.#scopes,offset-1)?.scope}interpolate(expression){return this.
style==="file"&&(0,import_chunk_5SHDJZS4.decline)("the new value is a Terraform reference, which a values file or a template file cannot see"),this.#addPlaceholder(`\${${expression}}`)}toEdits(changes){
let{text}=this,{file,lineEnding}=this.#source;return groupTouchingRanges(changes,({start,end})=>({start:lineStart(text,start),end:nextLine(text,end)})).map(lines=>{let edits=lines.items.map(change=>({
...change,file})),changed=editedSlice(text,lines,edits).replaceAll(FIXED_BREAK,`
`),written=this.withTags(this.#escape(changed).replace(/(?<=^|\n)(?=[^\n])/g,this.#margin).replaceAll(`
`,lineEnding));return{file,start:this.#offsets[lines.start]??0,end:this.#offsets[lines.end]??0,text:written}})}withTags(text){return text.replace(/#?([\uE000-\uF8FF])/g,(match,placeholder)=>this.#restore(
match,placeholder))}#escape(text){return this.style==="file"?text:this.style==="quoted"?escapeQuoted(text):escapeTemplate(text)}#restore(match,placeholder){let index=placeholder.charCodeAt(0)-FIRST_PLACEHOLDER;
return(this.tags[index]?.ownsLine?"":match.slice(0,-1))+this.#tagTexts[index]}#addPlaceholder(tagText){return this.#tagTexts.length>=MAX_TAGS&&(0,import_chunk_5SHDJZS4.decline)(`the template has more \
than ${MAX_TAGS} interpolations and directives`),String.fromCharCode(FIRST_PLACEHOLDER+this.#tagTexts.push(tagText)-1)}#read(content,template){let source=this.#source.text,tags=new Map(findTemplateTags(
template?.parts??[],source).map(tag=>[tag.start,tag])),escape=ESCAPES2[this.style],text="";for(let at=content.start;at<content.end;){let start=at;source[at-1]===`
`&&source.startsWith(this.#margin,at)&&(at+=this.#margin.length),escape.lastIndex=at;let tag=tags.get(at),raw=tag?source.slice(tag.start,tag.end):escape.exec(source)?.[0]??source.charAt(at),read=tag?`${tag.
ownsLine?"#":""}${this.#addPlaceholder(raw)}`:unescape(raw);tag&&this.tags.push({...tag,start:text.length,end:text.length+read.length});for(let index=0;index<read.length;index++)this.#offsets.push(start);
text+=read,at+=raw.length}return this.#offsets.push(content.end),text}};function contentRange(text,template){return template?template.style==="quoted"?{start:template.start+1,end:template.end-1}:{start:nextLine(
text,template.start),end:lineStart(text,template.end-1)}:{start:lineStart(text,0),end:text.length}}function parseAsTemplate(text){let parsed=/[$%]\{/.test(text)?(0,import_chunk_5SHDJZS4.parseTemplate)(
text):void 0;return parsed&&"result"in parsed&&parsed.result.kind==="template"?parsed.result:void 0}function findCommonMargin(text){let indents=text.match(/^[ \t]*(?=\S)/gm)??[],margin=indents.reduce(
(a,b)=>b.length<a.length?b:a,indents[0]??"");return indents.every(found=>found.startsWith(margin))?margin:(0,import_chunk_5SHDJZS4.decline)("the indentation of the heredoc mixes tabs and spaces")}function unescape(raw){
return raw.length===1?raw:raw.startsWith("\\")?raw.length>2?String.fromCodePoint(Number.parseInt(raw.slice(2),16)):JSON.parse(`"${raw}"`):raw.slice(1)}function listDirectiveScopes(tags){let open=[];return tags.
filter(({role})=>role!=="scalar"&&role!=="lines").map(tag=>(tag.role!=="open"&&open.pop(),tag.role!=="close"&&open.push(tag),{start:tag.start,end:tag.end,scope:open.at(-1)}))}var documents=new WeakMap,
requireYamlDocument=(source,template)=>readDocument(template??source,source,()=>new YamlView(source,template));function requireInnermostYaml(source,offset){let outer=requireYamlDocument(source),scalar=outer.
scalarAt(offset);if(scalar?.node.type!=="BLOCK_LITERAL")return outer;let findLineAfter=at=>outer.view.toFileOffset(nextLine(outer.text,at)),block={start:findLineAfter(scalar.start),end:findLineAfter(scalar.
end)};return offset<block.start?outer:(scalar.anchored&&(0,import_chunk_5SHDJZS4.decline)("the text is shared through a YAML anchor"),readDocument(scalar,source,()=>new YamlView(source,void 0,block)))}
function readDocument(key,source,view){let document=(0,import_chunk_5SHDJZS4.getOrCreate)(documents,key,()=>(0,import_chunk_5SHDJZS4.unlessDeclined)(()=>new YamlDocument(source,view()))??"invalid");return document===
"invalid"?(0,import_chunk_5SHDJZS4.decline)("the text cannot be edited as YAML: it is valid only once rendered, or it uses unusual syntax"):document}var YamlDocument=class{language;text;indentUnit;comments;fixed;generated;anchors=[];view;top;file;#scalars=[];#maps=[];#flowItems=[];constructor(source,view){
let parsed=(0,import_chunk_5SHDJZS4.parseYaml)(view.text);"error"in parsed&&(0,import_chunk_5SHDJZS4.decline)("the text is not valid YAML until it is rendered"),this.file=source.file,this.view=view,this.
text=view.text,this.language=source.file.endsWith(".json")||/^\s*\{\s*["}]/.test(view.text)?"json":"yaml",this.comments=findYamlComments(view.text),this.fixed=view.tags.filter(({role})=>role!=="scalar"&&
role!=="lines"),this.generated=view.tags.filter(({role})=>role==="lines");for(let root of[parsed.root,...parsed.laterRoots])this.#add(root,{flow:!1,anchored:!1});this.top=(0,import_yaml2.isMap)(parsed.
root)?this.#maps[0]:void 0,this.indentUnit=this.#maps.map(detectIndentUnit).find(Boolean)??"  "}scalarAt(inFile){return this.scalarAround(this.view.toViewOffset(inFile))}scalarAround(offset){let scalar=lastStartingBy(
this.#scalars,offset);return scalar&&offset<scalar.end?scalar:void 0}literalAt(inFile){let scalar=this.scalarAt(inFile);return(!scalar||scalar.anchored||scalar.node.tag)&&(0,import_chunk_5SHDJZS4.decline)(
"the value is computed, has a YAML tag or is shared through a YAML anchor"),findOverlapping(this.view.tags,scalar).length>0||this.text.slice(scalar.start,scalar.end).includes(`
`)?(0,import_chunk_5SHDJZS4.decline)("the value contains a template expression or spans several lines"):scalar}mapAt(inFile){let offset=this.view.toViewOffset(inFile),map=lastStartingBy(this.#maps,offset);
return map?.start===offset?map:void 0}flowItemAt(inFile){let offset=this.view.toViewOffset(inFile);return this.#flowItems.findLast(({start,end})=>start<=offset&&offset<end)}commentTexts(range){let isTag=({
start})=>lastStartingBy(this.view.tags,start)?.start===start;return findOverlapping(this.comments,range).filter(comment=>!isTag(comment)).map(({start,end})=>this.withTags(this.text.slice(start,end)))}withTags=text=>this.
view.withTags(text);scopeAt=offset=>this.view.scopeAt(offset);interpolate=expression=>`"${this.view.interpolate(expression)}"`;allows(text){return/[$%]\{/.test(text)?((0,import_source2.isModuleJson)(this.
file)&&(0,import_chunk_5SHDJZS4.decline)("the new text contains `${` or `%{`, which Terraform could read as a template in a JSON file"),this.view.style!=="file"&&!/[$%]{2}\{/.test(text)):!0}toEdits=changes=>this.
view.toEdits(changes);#add(node,around,holder){if(!node)return;node.anchor&&this.anchors.push({start:node.range[0]-1,end:node.range[0]});let context={flow:around.flow||isFlow(node),anchored:around.anchored||
!!node.anchor};(0,import_yaml2.isScalar)(node)?this.#scalars.push({...this.#trimmedRange(node),node,...context}):(0,import_yaml2.isSeq)(node)?this.#addList(node,context):(0,import_yaml2.isMap)(node)&&
this.#addMap(node,context,holder)}#addList(node,context){let entries=[],container=node.flow?{...this.#trimmedRange(node),document:this,kind:"list",entries,anchored:context.anchored}:void 0;for(let item of node.
items){if(container&&((0,import_yaml2.isScalar)(item)||isFlow(item))){let value=this.#trimmedRange(item),entry={...value,container,index:entries.length,value};entries.push(entry),this.#flowItems.push(
entry)}this.#add(item,context)}}#addMap(node,context,holder){let entries=[],kind=node.flow?"object":"indented",container={...this.#trimmedRange(node),document:this,kind,entries,parentEntry:holder,anchored:context.
anchored};this.#maps.push(container),holder&&(holder.child=container);for(let pair of node.items){(!(0,import_yaml2.isScalar)(pair.key)||!pair.value||pair.key.tag||pair.key.anchor)&&(0,import_chunk_5SHDJZS4.decline)(
"a YAML key has a tag or an anchor, or is not written as `key: value`");let key={...this.#trimmedRange(pair.key),name:pair.key.source},colon=/[ \t]*:/y;colon.lastIndex=key.end,colon.test(this.text)||(0,import_chunk_5SHDJZS4.decline)(
"a YAML key has a tag or an anchor, or is not written as `key: value`");let value=isEmpty(pair.value)?{start:colon.lastIndex,end:colon.lastIndex}:this.#trimmedRange(pair.value),entry={start:key.start,
end:value.end,container,index:entries.length,key,value};entries.push(entry),this.#scalars.push({start:key.start,end:key.end,node:pair.key,...context,keyedEntry:entry}),this.#add(pair.value,context,entry)}}#trimmedRange(node){
let[start,end]=node.range;if((0,import_yaml2.isScalar)(node)||isFlow(node)||!((0,import_yaml2.isMap)(node)||(0,import_yaml2.isSeq)(node))){let text=this.text.slice(start,end);return{start,end:start+text.
replace(/(?<!\n[ \t]*)\n\s*$/,"").length}}let item=node.items.at(-1),last=item&&"key"in item?item.value:item;return last||(0,import_chunk_5SHDJZS4.decline)("a YAML key has a tag or an anchor, or is no\
t written as `key: value`"),{start,end:this.#trimmedRange(last).end}}},isFlow=node=>((0,import_yaml2.isMap)(node)||(0,import_yaml2.isSeq)(node))&&!!node.flow,isEmpty=node=>node.range[0]===node.range[1]&&
!node.anchor&&!node.tag;function detectIndentUnit({document:{text},entries:[first],parentEntry:holder,start}){return first?indentationAt(text,first.start).slice(indentationAt(text,holder?.start??start).
length):""}var hclDocumentAt=(snapshot,span)=>requireHclDocument((0,import_source3.loadSourceText)(snapshot,span.file)),requireNodeAt=(snapshot,span)=>hclDocumentAt(snapshot,span).nodeAt(span)??(0,import_chunk_5SHDJZS4.decline)(
"the setting is computed, not written out in a place that can be edited");function findEnclosingTemplate(snapshot,span){let node=hclDocumentAt(snapshot,span).nodeAround(span);return node?.expression?.
kind==="template"?{node,template:node.expression}:(0,import_chunk_5SHDJZS4.decline)("the text is computed by an expression, not written out as a string")}function findEnclosingYaml(snapshot,span){let source=(0,import_source3.
loadSourceText)(snapshot,span.file);return(0,import_source3.isHcl)(span.file)?requireYamlDocument(source,findEnclosingTemplate(snapshot,span).template):requireInnermostYaml(source,span.start)}function findEntryByKeyOrigin(snapshot,origin,name){
origin||(0,import_chunk_5SHDJZS4.decline)("the key is computed by an expression, so there is no text to edit");let pair=(0,import_source3.isHcl)(origin.file)?hclDocumentAt(snapshot,origin).nodeAround(
origin)?.parent?.entry:void 0,entry=pair?.container.kind==="object"&&pair.key&&origin.end<=pair.key.end?pair:findEnclosingYaml(snapshot,origin).scalarAt(origin.start)?.keyedEntry;return(!entry||entry.
key?.name!==name)&&(0,import_chunk_5SHDJZS4.decline)("the key is built by an expression or a template, so there is no text to edit"),entry.container.anchored?(0,import_chunk_5SHDJZS4.decline)("the key\
 is under a YAML anchor, so every alias of the anchor would change too"):entry}function findMapByOrigin(snapshot,origin){origin||(0,import_chunk_5SHDJZS4.decline)("the map is computed by an expression\
, so there is no place to write the key");let object=(0,import_source3.isHcl)(origin.file)?hclDocumentAt(snapshot,origin).nodeAt(origin)?.container:void 0,map=object?.kind==="object"?object:findEnclosingYaml(
snapshot,origin).mapAt(origin.start);return map&&!map.anchored?map:(0,import_chunk_5SHDJZS4.decline)("the map is computed by an expression, or is shared through a YAML anchor")}function findEntryAtPath(snapshot,tree,path){
let parent=(0,import_chunk_5SHDJZS4.valueAt)(tree,path.slice(0,-1)),key=parent?.kind==="map"?parent.entries.get(String(path.at(-1)))?.key:void 0;return(!parent||!key||(0,import_chunk_5SHDJZS4.inheritMarks)(
key,parent).sensitive)&&(0,import_chunk_5SHDJZS4.decline)("the key is computed or is part of a sensitive value"),findEntryByKeyOrigin(snapshot,key.origin,key.value)}function countExistingSteps(tree,path){
let isThere=depth2=>{let parent=(0,import_chunk_5SHDJZS4.valueAt)(tree,path.slice(0,depth2)),step=path[depth2];return parent?.kind==="list"?typeof step=="number"&&step<parent.items.length:parent?.kind===
"map"&&typeof step=="string"&&parent.entries.has(step)},depth=0;for(;isThere(depth);)depth++;return depth}function findDestination(snapshot,tree,to,from=[]){let shared=from.findIndex((step,at)=>step!==
to[at]),depth=shared<0&&from.length>0?from.length-1:countExistingSteps(tree,to),path=to.slice(0,depth),parent=(0,import_chunk_5SHDJZS4.valueAt)(tree,path),names=to.slice(depth);(parent?.kind!=="map"||
parent.sensitive||names.length===0)&&(0,import_chunk_5SHDJZS4.decline)("the destination is already set, or its parent is sensitive or is not a map"),names.every(name=>typeof name=="string")||(0,import_chunk_5SHDJZS4.decline)(
"the destination is in a list item that does not exist yet"),parent.open&&names.length>1&&(0,import_chunk_5SHDJZS4.decline)("part of the map cannot be read, and a new parent key could replace one that\
 is set there");let neighbour=depth<from.length&&(shared<0||depth<=shared)?from[depth]:[...parent.entries.keys()].at(-1);return{container:neighbour===void 0?findMapByOrigin(snapshot,parent.origin):findEntryAtPath(
snapshot,tree,[...path,neighbour]).container,names}}var LINE_TAIL=/^\s*(?:,\s*)?(?:(?:#|\/\/).*|\/\*(?:(?!\*\/).)*\*\/\s*)?$/,detectLayout=(0,import_chunk_5SHDJZS4.memoizeWeak)(container=>{let{document,
entries,kind}=container,{text}=document;if(kind!=="indented"&&kind!=="file"&&container.end<=nextLine(text,container.start))return"inline";if(entries.length===0&&kind!=="file")return startsLine(text,container.
end-1)?"lines":"mixed";let ownLines=entry=>(kind==="indented"||startsLine(text,entry.start))&&LINE_TAIL.test(restOfLine(text,entry.end));return entries.every(ownLines)?"lines":"mixed"});function entryIndentation({
document:{text,indentUnit:unit},entries:[first],kind,end}){return first?text.slice(lineStart(text,first.start),first.start).replace(/\S/g," "):kind==="file"?"":indentationAt(text,end-1)+unit}var hasComma=({
container,end})=>/^\s*,/.test(restOfLine(container.document.text,end));function entryLineRange(entry){let{document,kind}=entry.container,{text}=document,start=lineStart(text,entry.start),belongs=at=>{
let line={start:at,end:nextLine(text,at)};return findOverlapping(document.generated,line).length>0?!0:findOverlapping(document.fixed,line).length>0?document.scopeAt(at)!==document.scopeAt(entry.start):
isCommentLine(document,at)&&indentationAt(text,at).length>entry.start-start},end=nextLine(text,entry.end);for(;kind==="indented"&&end<text.length&&belongs(end);)end=nextLine(text,end);return{start,end}}
var entryExtent=entry=>detectLayout(entry.container)==="lines"?entryLineRange(entry):entry;function startWithComments(entry){let{document,entries}=entry.container,previous=entries[entry.index-1],floor=previous?
entryLineRange(previous).end:0,start=lineStart(document.text,entry.start);for(let above=lineAbove(document.text,start);above&&!(above.start<floor||!isCommentLine(document,above.start));above=lineAbove(
document.text,start))start=above.start;return start}function startWithOwnComments(entry){let{container,index}=entry;return detectLayout(container)==="lines"&&(index>0||container.parentEntry!==void 0)?
startWithComments(entry):entryExtent(entry).start}function isCommentLine({text,comments,fixed,generated},start){let at=start+indentationAt(text,start).length,first={start:at,end:at+1},[comment]=findOverlapping(
comments,first),isTag=findOverlapping(fixed,first).length+findOverlapping(generated,first).length>0;return comment?.start===at&&!isTag&&comment.end===at+restOfLine(text,at).length}var PLAIN=/^[A-Za-z_/][\w./@=+-]*(?::[\w./@=+-]+|:+\w[\w./@=+-]*| [\w./@=+-]+)*$/,
VERSION=/^\d+\.\d+\.\d[\w.+-]*$/,UNPRINTABLE=/[\p{Cc}\p{Co}\u2028\u2029\uFEFF]/gu;function printYamlString(text,{document,flow,like}){if(document.language==="yaml"&&!like?.startsWith('"')&&document.allows(
text)){if(like?.startsWith("'")&&text.search(UNPRINTABLE)<0)return`'${text.replaceAll("'","''")}'`;if((VERSION.test(text)||PLAIN.test(text)&&(0,import_chunk_5SHDJZS4.parsePlainScalar)(text,"helm")===text)&&
!(flow&&text.includes(":")))return text}let quoted=JSON.stringify(text).replace(UNPRINTABLE,found=>found.split("").map(import_chunk_5SHDJZS4.unicodeEscape).join(""));return document.allows(text)?quoted:
quoted.replace(/[$%](?=\{)/g,import_chunk_5SHDJZS4.unicodeEscape)}function printFlow(data,place){if(typeof data=="string")return printYamlString(data,place);if(data===null||typeof data!="object")return String(
data);let inside={document:place.document,flow:!0};return(0,import_chunk_5SHDJZS4.isList)(data)?`[${data.map(item=>printFlow(item,inside)).join(", ")}]`:`{${Object.entries(data).map(([key,item])=>`${printFlow(
key,inside)}: ${printFlow(item,inside)}`).join(", ")}}`}function printAfterColon(data,document){let lines=printLines(data,document);return lines===void 0?` ${printFlow(data,{document,flow:!1})}`:`
${indent(lines,document.indentUnit)}`}function printLines(data,document){if(data===null||typeof data!="object")return;let place={document,flow:!1},lines=(0,import_chunk_5SHDJZS4.isList)(data)?data.map(
item=>`- ${indent(printLines(item,document)??printFlow(item,place),"  ").slice(2)}`):Object.entries(data).map(([key,item])=>`${printYamlString(key,place)}:${printAfterColon(item,document)}`);return lines.
length>0?lines.join(`
`):void 0}function detectStyle(container){let{document,kind,entries,parentEntry:holder}=container,{text}=document;if(entries.length===0&&detectLayout(container)==="inline"){if(holder?.container.kind===
"indented")return detectStyle(holder.container);let isCramped=holder&&detectLayout(holder.container)!=="lines";return{document,kind,inline:document.language!=="hcl"||!!isCramped}}let key=entries.find(
entry=>isIdentifier(entry.key?.name??""))?.key,inline=kind!=="body"&&detectLayout(container)==="inline";return{document,kind,inline,sampleKey:key&&text.slice(key.start,key.end)}}function printEntryKey(name,{
document,kind,sampleKey},old){let like=old!==void 0&&isIdentifier(old.replace(/["']/g,""))?old:sampleKey;return document.language!=="hcl"?printYamlString(name,{document,flow:kind!=="indented",like}):kind===
"object"?like?.startsWith('"')?printString(name):printKey(name):isIdentifier(name)?name:(0,import_chunk_5SHDJZS4.decline)(`${(0,import_chunk_5SHDJZS4.code)(name)} is not a valid name for an attribute`)}
var keyValueSeparator=({document})=>document.language==="hcl"?" = ":": ";function printEntryValue(value,{document,kind,inline}){return"expression"in value?document.interpolate(value.expression):document.
language==="hcl"?printValue(value.data,inline?void 0:document.indentUnit):printFlow(value.data,{document,flow:kind!=="indented"})}function printPair(name,value,style){let key=printEntryKey(name,style);
return style.kind==="indented"&&"data"in value?{text:`${key}:${printAfterColon(value.data,style.document)}`}:{text:key+keyValueSeparator(style)+printEntryValue(value,style)}}function printNestedMap(name,items,style){
let key=printEntryKey(name,style);return style.kind==="indented"?{text:`${key}:
${indent(joinLines(items,"none"),style.document.indentUnit)}`}:{text:key+keyValueSeparator(style)+printInBrackets(items,{...style,kind:"object"})}}function printInBrackets(items,{document,kind,inline}){
let isHclMap=document.language==="hcl"&&kind!=="list",[open,close]=kind==="list"?"[]":"{}",space=isHclMap?" ":"";if(inline)return`${open}${space}${joinInline(items)}${space}${close}`;let hclCommas=kind===
"list"?"after":"none",commas=document.language==="hcl"?hclCommas:"between";return`${open}
${indent(joinLines(items,commas),document.indentUnit)}
${close}`}function joinInline(items){return items.some(({above,text,after})=>above||after||/[\n\0]/.test(text))&&(0,import_chunk_5SHDJZS4.decline)("the destination is written on one line, and the entr\
y has a comment or spans several lines"),items.map(({text})=>text).join(", ")}function joinLines(items,commas){return items.map(({above="",text,after="",needsBlankLines:apart},index)=>{let previous=items[index-
1],gap=previous&&(apart||previous.needsBlankLines)?`
`:"",wantsComma=commas==="after"||commas==="between"&&index<items.length-1;return`${gap}${above}${text}${wantsComma&&!endsWithHeredoc(text)?",":""}${after}`}).join(`
`)}function rearrange(container,wanted){let layout=detectLayout(container),splices=toSplices(wanted);return layout==="mixed"&&(0,import_chunk_5SHDJZS4.decline)("the map or list spans several lines wit\
hout giving each entry a line of its own"),layout==="lines"&&isEmptiedDocument(container,wanted)?spliceLines(container,{from:0,to:container.entries.length,items:[{text:"{}"}]},wanted):layout==="lines"?
splices.flatMap(splice=>spliceLines(container,splice,wanted)):(findOverlapping(container.document.comments,container).length>0&&(0,import_chunk_5SHDJZS4.decline)("a comment stands among entries that a\
re written on one line"),container.kind==="body"||wanted.removed.size===container.entries.length?[rewrite(container,wanted)]:splices.map(splice=>spliceInline(container,splice)))}var isEmptiedDocument=({
kind,parentEntry:holder,entries},{removed,inserted})=>kind==="indented"&&!holder&&removed.size===entries.length&&inserted.size===0;function toSplices({removed,inserted}){let gone=new Set(Array.from(removed.
keys(),({index})=>index)),splices=[];for(let index of[...new Set([...gone,...inserted.keys()])].toSorted((a,b)=>a-b)){let last=splices.at(-1),splice=last?.to===index?last:{from:index,to:index,items:[]};
splice!==last&&splices.push(splice),splice.items.push(...inserted.get(index)??[]),gone.has(index)&&(splice.to=index+1)}return splices}function rewrite(container,{removed,inserted}){let{document,entries,
parentEntry:holder,start,end}=container,{text,indentUnit:unit}=document,kept=entry=>removed.has(entry)?[]:[{text:text.slice(entry.start,entry.end)}],items=entries.flatMap(entry=>[...inserted.get(entry.
index)??[],...kept(entry)]);if(items.push(...inserted.get(entries.length)??[]),items.length===0)return{start:start+1,end:end-1,text:""};let style=detectStyle(container);if(style.kind==="indented"&&holder?.
key){let margin=entryIndentation(holder.container)+unit,lines=`:${restOfLine(text,end)}
${indent(joinLines(items,"none"),margin)}`;return{start:holder.key.end,end:end+restOfLine(text,end).length,text:lines}}return{start,end,text:indent(printInBrackets(items,style),indentationAt(text,start)).
trimStart()}}function spliceInline({entries},{from,to,items}){let text=joinInline(items),next=entries[to];return next?{start:(entries[from]??next).start,end:next.start,text:text&&`${text}, `}:{start:entries[from-
1]?.end??0,end:entries.at(-1)?.end??0,text:text&&`, ${text}`}}function spliceLines(container,splice,{removed}){let{document,entries,kind}=container,{text}=document,{from,to,items}=splice;from===0&&entries[0]&&
!startsLine(text,entries[0].start)&&(0,import_chunk_5SHDJZS4.decline)("the key shares its line with the dash of a YAML list item");let holes=findRemovedLineRanges(entries.slice(from,to),removed),isLast=to===
entries.length,commas=detectCommaStyle(container),changes=commaChanges(container,splice,commas),filled=items.length>0?holes.shift()??findInsertionPoint(container,from):void 0;if(filled){let lines=indent(
joinLines(items,commas==="between"&&!isLast?"after":commas),entryIndentation(container)),blankAbove=(items[0]?.needsBlankLines||endsBlock(entries[from-1]))&&from===to&&from>0,blankBelow=items.at(-1)?.
needsBlankLines&&from===to&&!isLast&&!isBlankAt(text,filled.end),written=`${blankAbove?`
`:""}${lines}
${blankBelow?`
`:""}`;changes.push({...filled,text:written})}for(let hole of holes)changes.push({...withBlankLine(text,hole,from===0,isLast&&kind!=="indented"),text:""});return changes.map(change=>preserveMissingFinalNewline(
text,change))}var endsBlock=entry=>entry!==void 0&&!entry.value,isBlankAt=(text,start)=>start<text.length&&restOfLine(text,start).trim()==="";function findRemovedLineRanges(entries,removed){let holes=[];
for(let entry of entries){let{start,end}=entryLineRange(entry),hole={start:Math.min(removed.get(entry)??start,start),end},last=holes.at(-1);last&&entry.container.document.text.slice(last.end,hole.start).
trim()===""?last.end=end:holes.push(hole)}return holes}function findInsertionPoint(container,index){let{document,entries,kind,end}=container,[previous,next]=[entries[index-1],entries[index]],closing=kind===
"file"?end:end-1-indentationAt(document.text,end-1).length,first=next&&(container.parentEntry?startWithComments(next):entryLineRange(next).start),at=previous?entryLineRange(previous).end:first??closing;
return{start:at,end:at}}function withBlankLine(text,hole,isFirst,isLast){let above=lineAbove(text,hole.start),blankBelow=isBlankAt(text,hole.end);return above?.text.trim()===""&&(blankBelow||isLast||hole.
end===text.length)?{...hole,start:above.start}:isFirst&&!/^\s*(?:#|\/\/)/.test(above?.text??"")&&blankBelow?{...hole,end:nextLine(text,hole.end)}:hole}function preserveMissingFinalNewline(text,change){
if(change.end<text.length||text===""||text.endsWith(`
`))return change;if(change.start===text.length)return{...change,text:`
${change.text.slice(0,-1)}`};if(change.text!=="")return{...change,text:change.text.slice(0,-1)};let above=lineAbove(text,change.start);return above?{...change,start:above.start+above.text.length}:change}
function detectCommaStyle({document,entries,kind}){if(kind!=="object"&&kind!=="list")return"none";let[first,last]=[entries[0],entries.at(-1)];return last&&hasComma(last)?"after":document.language!=="h\
cl"||kind==="list"||first&&hasComma(first)?"between":"none"}function commaChanges({document,entries},{from,to,items},commas){let previous=entries[from-1];return commas!=="between"||!previous||to<entries.
length||hasComma(previous)===items.length>0?[]:items.length===0?[{start:previous.end,end:document.text.indexOf(",",previous.end)+1,text:""}]:findOverlapping(document.fixed,{start:previous.end-1,end:previous.
end}).length>0?(0,import_chunk_5SHDJZS4.decline)("the last item ends with a heredoc, which no comma may follow"):[{start:previous.end,end:previous.end,text:","}]}var EditDraft=class{snapshot;#containers=new Map;#changes=new Map;constructor(snapshot){
this.snapshot=snapshot}replace(document,{start,end},text){(0,import_chunk_5SHDJZS4.getOrCreate)(this.#changes,document,()=>new Map).set(`${start}:${end}:${text}`,{start,end,text})}insert(container,items,before=container.
entries.length){(0,import_chunk_5SHDJZS4.getOrCreate)(this.#rearrangement(container).inserted,before,()=>[]).push(...items)}remove(entry,from=entry.start){this.#rearrangement(entry.container).removed.
set(entry,from)}removedEntries(){return[...this.#containers.values()].flatMap(({removed})=>[...removed.keys()])}takeComments(entries){let comments=entries.flatMap(entry=>{let{container}=entry,{start,end}=this.#removedRange(
entry),from=Math.min(start,startWithOwnComments(entry));return from<start&&this.remove(entry,from),container.document.commentTexts({start:from,end})});return this.#findUnplacedComments(comments)}edits(){
for(let entry of this.removedEntries().toSorted(compareRanges).toReversed())this.#moveCommentsToReplacement(entry);for(let[container,wanted]of this.#containers)for(let change of rearrange(container,wanted))
this.replace(container.document,change,change.text);findLostComments(Array.from(this.#changes,([document,changes])=>[document,[...changes.values()]])).length>0&&(0,import_chunk_5SHDJZS4.decline)("the \
edit would remove a comment, and there is no natural place to keep that comment");let edits=[...this.#changes].flatMap(([document,changes])=>{let ordered=[...changes.values()].toSorted(compareRanges);
return ordered.some(({start},index)=>start<(ordered[index-1]?.end??0))&&(0,import_chunk_5SHDJZS4.decline)("two of the edits would change the same text"),document.toEdits(ordered)}),tight=minimiseEdits(
edits,this.snapshot),collides=(edit,earlier)=>earlier?.file===edit.file&&edit.start<earlier.end;return tight.some((edit,index)=>collides(edit,tight[index-1]))?(0,import_chunk_5SHDJZS4.decline)("two of\
 the edits would change the same text"):tight}#moveCommentsToReplacement(entry){let{container,index}=entry,{document}=container,inPlace=this.#rearrangement(container).inserted.get(index),[only,another]=[
...this.#containers].filter(([other])=>other.document===document&&detectLayout(other)==="lines").flatMap(([,{inserted}])=>[...inserted.values()]),items=inPlace??(another?void 0:only),first=items?.[0];
if(!items||!first||document.language!=="hcl")return;let comments=inPlace?this.#findUnplacedComments(document.commentTexts(this.#removedRange(entry))):this.takeComments([entry]);items[0]={...first,above:comments.
map(asHashLines).join("")+(first.above??"")}}#removedRange(entry){let{start,end}=entryExtent(entry);return{start:Math.min(start,this.#rearrangement(entry.container).removed.get(entry)??start),end}}#findUnplacedComments(comments){
if(comments.length===0)return[];let written=[...this.#containers].flatMap(([{document},{inserted}])=>[...inserted.values()].flat().map(({above="",text,after=""})=>document.withTags(above+text+after))),
missing=findMissingComments(comments,written);return missing.some(comment=>comment.includes(`${import_chunk_5SHDJZS4.PRODUCT}-ignore`))&&(0,import_chunk_5SHDJZS4.decline)("an ignore comment would end \
up on other code than it was written for"),missing}#rearrangement(container){return(0,import_chunk_5SHDJZS4.getOrCreate)(this.#containers,container,()=>({removed:new Map,inserted:new Map}))}},CODE_TOKEN=/\n|#|\/\/|\/\*|<<-?([^\s"#]+)\r?\n|[=!<>]=|=>|[="([{}\])]/g,
QUOTED_TOKEN=/\\.|\$\$\{|%%\{|[$%]\{|"/g,HEREDOC_TOKEN=/\$\$\{|%%\{|[$%]\{|\n/g,splitFormatLines=text=>new LineReader(text).read(),LineReader=class{#text;#lines=[];#open=[];#at=0;#start=0;#nested=!1;#equals;#comment;#balance=0;#opens=0;constructor(text){
this.#text=text}read(){for(;this.#at<this.#text.length;){let open=this.#open.at(-1);open==="quote"?this.#quoted():typeof open=="object"?this.#heredoc(open.marker):this.#code()}return this.#start<this.#text.
length&&this.#endLine(),this.#lines}#code(){let match=this.#next(CODE_TOKEN);if(!match)return;let[token,marker]=match;marker?this.#open.push({marker}):token===`
`?this.#endLine():token==='"'?this.#open.push("quote"):token==="/*"?this.#at=this.#find("*/")+2:token==="#"||token==="//"?(this.#text.slice(this.#start,match.index).trim()!==""&&(this.#comment=match.index),
this.#at=this.#find(`
`)):token==="="&&this.#equals===void 0?(this.#equals=match.index,this.#balance=0):"([{".includes(token)?this.#openBracket():")]}".includes(token)&&(this.#open.pop(),this.#balance--,this.#opens--)}#quoted(){
let token=this.#next(QUOTED_TOKEN)?.[0];token==='"'?this.#open.pop():(token==="${"||token==="%{")&&this.#openBracket()}#heredoc(marker){let lineEnd=this.#find(`
`);if(this.#text[this.#at-1]===`
`&&this.#text.slice(this.#at,lineEnd).trim()===marker){this.#open.pop(),this.#at=lineEnd;return}let token=this.#next(HEREDOC_TOKEN)?.[0];(token==="${"||token==="%{")&&this.#openBracket()}#openBracket(){
this.#open.push("bracket"),this.#balance++,this.#opens++}#endLine(){let equals=this.#balance===0?this.#equals:void 0;this.#lines.push({start:this.#start,end:this.#at,equals,comment:this.#comment,nested:this.#nested,
opens:this.#opens}),this.#opens=0,this.#start=this.#at,this.#nested=this.#open.some(open=>open!=="bracket"),this.#equals=void 0,this.#comment=void 0}#next(pattern){pattern.lastIndex=this.#at;let match=pattern.
exec(this.#text);return this.#at=match?pattern.lastIndex:this.#text.length,match}#find(text){let at=this.#text.indexOf(text,this.#at);return at<0?this.#text.length:at}};function countGraphemes(text){return/^[ -~\t\n]*$/.
test(text)?text.length:[...new Intl.Segmenter().segment(text.replace(/^\uFEFF/,""))].length}function findMisalignments(text){let lines=splitFormatLines(text),paddings=[],growth=new Map;for(let cell of[
"equals","comment"])for(let run of findAlignmentGroups(lines,cell)){let cells=run.map(({line,end})=>{let lead=text.slice(line.start,end).trimEnd();return{line,start:line.start+lead.length,end,width:countGraphemes(
lead)+(growth.get(line)??0)}}),widest=cells.reduce((most,{width})=>Math.max(most,width),0);for(let{line,start,end,width}of cells){let spaces=" ".repeat(widest-width+1);text.slice(start,end)!==spaces&&
(paddings.push({start,end,text:spaces}),growth.set(line,spaces.length-(end-start)))}}return paddings.toSorted((a,b)=>a.start-b.start)}function findAlignmentGroups(lines,cell){let runs=[];for(let[index,
line]of lines.entries()){let end=line[cell];end!==void 0&&(lines[index-1]?.[cell]===void 0&&runs.push([]),runs.at(-1)?.push({line,end}))}return runs}var import_source4=(0,import_chunk_5SHDJZS4.__toESM)(
(0,import_chunk_5SHDJZS4.require_source)(),1);function findIgnoredPaths(body,name){let{document}=body;return body.kind!=="body"||!(document instanceof HclDocument)?[]:entriesNamed(body,"lifecycle").flatMap(
({child})=>child?entriesNamed(child,"ignore_changes"):[]).flatMap(({child})=>child?.entries??[]).flatMap(item=>{let quote=(0,import_chunk_5SHDJZS4.literalText)(document.nodeAt(item)?.expression)===void 0?
0:1,start=item.start+quote,path=document.text.slice(start,item.end-quote);return/^[\w-]+/.exec(path)?.[0]!==name?[]:[{item,start,end:start+name.length,rest:path.slice(name.length)}]})}function renameInIgnoreChanges(draft,body,old,names){
let{document}=body;for(let path of findIgnoredPaths(body,old)){let{item}=path,[first,...others]=names;first===void 0&&(0,import_chunk_5SHDJZS4.decline)(`${(0,import_chunk_5SHDJZS4.code)("ignore_change\
s")} names ${(0,import_chunk_5SHDJZS4.code)(old)}, which the fix would remove`),draft.replace(document,path,first);let copies=others.map(name=>({text:document.text.slice(item.start,path.start)+name+document.
text.slice(path.end,item.end)}));copies.length>0&&draft.insert(item.container,copies,item.index+1)}}var isMetaArgument=({key})=>key?.name==="depends_on"||key?.name==="lifecycle";function findContainerAt(draft,span){
let{container}=requireNodeAt(draft.snapshot,span);return container&&container.kind!=="list"?container:(0,import_chunk_5SHDJZS4.decline)("the settings are computed by an expression, not written out as \
a block or an object")}var findMemberAt=(draft,span)=>requireNodeAt(draft.snapshot,span).entry??(0,import_chunk_5SHDJZS4.decline)("the setting is not written out as an attribute, a block or an item of\
 its own");function setAttribute(draft,{block,name,value}){let container=findContainerAt(draft,block),existing=entriesNamed(container,name).at(-1);if(!existing)return addAttribute(draft,container,name,
value);replaceExpression(draft,container.document,existing.value??(0,import_chunk_5SHDJZS4.decline)(`${(0,import_chunk_5SHDJZS4.code)(name)} is written as a block, where an attribute is needed`),printEntryValue(
value,detectStyle(container)))}function addAttribute(draft,container,name,value){let{entries,kind}=container,stop=kind==="body"?entries.findIndex(entry=>!entry.value||isMetaArgument(entry)):-1,item=printPair(
name,value,detectStyle(container)),apart=kind==="body"&&item.text.includes(`
`);draft.insert(container,[{...item,needsBlankLines:apart}],stop<0?entries.length:stop)}function replaceExpression(draft,document,old,text){findOverlapping(document.comments,old).length>0&&(0,import_chunk_5SHDJZS4.decline)(
"a comment inside the value to replace would be lost"),draft.replace(document,old,indent(text,indentationAt(document.text,old.start)).trimStart())}function renameMember(draft,{member,name}){let{container,
key,value}=findMemberAt(draft,member),{document}=container;(key?.name===void 0||!value&&key.name==="dynamic")&&(0,import_chunk_5SHDJZS4.decline)("the setting has a computed name or is a `dynamic` bloc\
k, so it cannot simply be renamed"),value&&entriesNamed(container,name).length>0&&(0,import_chunk_5SHDJZS4.decline)(`${(0,import_chunk_5SHDJZS4.code)(name)} is already set`),draft.replace(document,key,
printEntryKey(name,detectStyle(container),document.text.slice(key.start,key.end))),renameInIgnoreChanges(draft,container,key.name,[name])}function removeMember(draft,{member}){let entry=findMemberAt(draft,
member);entry.key?.name&&renameInIgnoreChanges(draft,entry.container,entry.key.name,[]),draft.remove(entry)}function printBlock({comment=[],type,labels=[],body},document){isIdentifier(type)||(0,import_chunk_5SHDJZS4.decline)(
`${(0,import_chunk_5SHDJZS4.code)(type)} is not a valid name for a block`);let members=body.map(member=>"type"in member?printBlock(member,document):printPair(member.name,member.value,{document,kind:"b\
ody",inline:!1})),inside=members.length>0?`
${indent(joinLines(members,"none"),document.indentUnit)}
`:"",text=`${[type,...labels.map(printString)].join(" ")} {${inside}}`,paddings=findMisalignments(text).map(padding=>({...padding,file:""}));return{above:comment.map(line=>`${`# ${(0,import_chunk_5SHDJZS4.escapeControlCharacters)(
line)}`.trimEnd()}
`).join(""),text:(0,import_chunk_5SHDJZS4.applyEdits)(text,paddings),needsBlankLines:!0}}var printBlocks=(blocks,document)=>blocks.map(block=>printBlock(block,document));function addNestedBlock(draft,{
block,nested}){let body=findContainerAt(draft,block);body.kind!=="body"&&(0,import_chunk_5SHDJZS4.decline)("the settings are written as an object, which cannot hold the block that is needed");let last=nested.
type==="lifecycle"?void 0:body.entries.findLast(entry=>!isMetaArgument(entry));draft.insert(body,[printBlock(nested,body.document)],last&&last.index+1)}function replaceBlock(draft,{block,blocks}){let entry=findMemberAt(
draft,block);draft.remove(entry),draft.insert(entry.container,printBlocks(blocks,entry.container.document),entry.index)}function insertBlocks(draft,{after,blocks}){let{container,index}=findMemberAt(draft,
after);container.kind!=="body"&&container.kind!=="file"&&(0,import_chunk_5SHDJZS4.decline)("the settings are written as an object, which cannot hold the blocks that are needed"),draft.insert(container,
printBlocks(blocks,container.document),index+1)}function appendBlocks(draft,file,steps){let document=requireHclDocument((0,import_source4.loadSourceText)(draft.snapshot,file)),{text}=document,lines=joinLines(
printBlocks(steps.flatMap(({blocks})=>blocks),document),"none"),end={start:text.length,end:text.length};text.trim()===""||/\n\r?\n$/.test(text)?draft.replace(document,end,`${lines}
`):draft.replace(document,end,text.endsWith(`
`)?`
${lines}
`:`

${lines}`)}function insertSuccessors(draft,{after,blocks}){let comment=draft.takeComments(draft.removedEntries()).flatMap(commentLines),commented=blocks.map((block,at)=>at===0?{...block,comment}:block);
insertBlocks(draft,{kind:"insert-blocks",after,blocks:commented})}var import_source5=(0,import_chunk_5SHDJZS4.__toESM)((0,import_chunk_5SHDJZS4.require_source)(),1);function replaceText(draft,value,start,end,text){
let flat=new import_chunk_5SHDJZS4.FlatText(value);if(start===end){let isLast=end===flat.text.length;flat.text===""&&(0,import_chunk_5SHDJZS4.decline)("the string is empty, so there is no text to exte\
nd"),isLast?replaceText(draft,value,start-1,end,flat.text.charAt(start-1)+text):replaceText(draft,value,start,end+1,text+flat.text.charAt(start));return}let pieces=flat.piecesIn(start,end).map(piece=>"\
hole"in piece||piece.sensitive?(0,import_chunk_5SHDJZS4.decline)("the text to change is sensitive or is not known before apply"):piece),span=joinPieceOrigins(pieces),old=flat.text.slice(start,end);(0,import_source5.
isHcl)(span.file)?replaceInTemplate(draft,span,old,text):replaceInScalar(draft,span,old,text)}function joinPieceOrigins(pieces){return pieces.map(({origin})=>origin??(0,import_chunk_5SHDJZS4.decline)(
"the text to change is computed by an expression")).reduce((span,next)=>next.file===span.file&&next.start===span.end?{...span,end:next.end}:(0,import_chunk_5SHDJZS4.decline)("the text to change is put\
 together from pieces that are written in different places"))}function replaceInTemplate(draft,span,old,text){let document=hclDocumentAt(draft.snapshot,span),{template}=findEnclosingTemplate(draft.snapshot,
span),typed=document.text.slice(span.start,span.end);if(template.style==="bare"){let name=document.text.slice(template.start,span.start)+text+document.text.slice(span.end,template.end);draft.replace(document,
template,typed===old?printKey(name):(0,import_chunk_5SHDJZS4.decline)("the key is computed by an expression, so there is no text to rename"));return}let escape=template.style==="quoted"?escapeQuoted:escapeTemplate;
typed!==escape(old)&&(0,import_chunk_5SHDJZS4.decline)("the text to change passes through a function or uses unusual escapes"),(/[$%]$/.test(text)||text.startsWith("{")&&/[$%]/.test(document.text.charAt(
span.start-1))||template.style!=="quoted"&&text.includes(`
`))&&(0,import_chunk_5SHDJZS4.decline)("the new text would start an interpolation or add a line to the heredoc"),draft.replace(document,span,escape(text))}function replaceInScalar(draft,span,old,text){
let document=findEnclosingYaml(draft.snapshot,span),scalar=document.literalAt(span.start),[before,after,...more]=scalar.node.source.split(old);before!==void 0&&after!==void 0&&more.length===0||(0,import_chunk_5SHDJZS4.decline)(
"the text to change does not appear exactly once in the YAML value that it comes from");let like=document.text.slice(scalar.start,scalar.end);draft.replace(document,scalar,printYamlString(before+text+
after,{document,flow:scalar.flow,like}))}var formatSetName=path=>path.map((step,at)=>typeof step=="number"?`[${step}]`:`${at>0?".":""}${step.replace(/[\\.,=[]/g,"\\$&")}`).join("");function checkNameMatchesPath({
name},path){let{text}=new import_chunk_5SHDJZS4.FlatText(name),expectedName=formatSetName(path);(!text.startsWith(expectedName)||!/^(?:$|[.[])/.test(text.slice(expectedName.length)))&&(0,import_chunk_5SHDJZS4.decline)(
"the key comes from a comma in the value or from unusual escapes, not plainly from the `name` of the `set` entry")}function renameSet(draft,entry,from,to){checkNameMatchesPath(entry,from);let[old=[],next=[]]=[
from,to].map(path=>formatSetName(path).split(/(?=[.[])|(?<=\.)/)),most=Math.min(old.length,next.length),tail=0;for(;tail<most&&old.at(-1-tail)===next.at(-1-tail);)tail++;let head=0;for(;head+tail<most&&
old[head]===next[head];)head++;let start=old.slice(0,head).join("").length,end=old.slice(0,old.length-tail).join("").length;replaceText(draft,entry.name,start,end,next.slice(head,next.length-tail).join(
""))}function removeSet(draft,entry,path){checkNameMatchesPath(entry,path);let node=requireNodeAt(draft.snapshot,entry.span);if(![...ancestry(node)].some(({block,expression})=>block?.type.name==="dyna\
mic"||expression?.kind==="for"))return draft.remove(node.entry??(0,import_chunk_5SHDJZS4.decline)("the `set` entry is not a block or a list item that can be removed on its own"));let{name}=entry,{origin}=name;
(name.kind!=="string"||!origin)&&(0,import_chunk_5SHDJZS4.decline)("the name of the `set` entry is computed by an expression");let pair=(0,import_chunk_5SHDJZS4.unlessDeclined)(()=>requireNodeAt(draft.
snapshot,origin).parent?.entry),holder=pair?.container.kind==="object"&&pair.value?.start===origin.start?pair.container.parentEntry:void 0;draft.remove(holder&&pair?.key?.name==="name"?holder:findEntryByKeyOrigin(
draft.snapshot,origin,name.value))}function buildSetEntries(path,value){return"expression"in value?[{name:formatSetName(path),value}]:flattenToSetEntries(path,value.data)}function flattenToSetEntries(path,data){
let name=formatSetName(path);if(typeof data=="string"){let isString=/^(?:true|false|null|0|[1-9]\d*|[-+]\d+)$/i.test(data);return[{name,value:{data:data.replace(/[\\,]|^\{/g,"\\$&")},isString}]}if(typeof data==
"number"&&!Number.isSafeInteger(data)&&(0,import_chunk_5SHDJZS4.decline)("a `set` entry cannot hold a number with a fraction"),data===null||typeof data!="object")return[{name,value:{data:String(data)}}];
let children=(0,import_chunk_5SHDJZS4.isList)(data)?[...data.entries()]:Object.entries(data);return children.length===0&&(0,import_chunk_5SHDJZS4.decline)("a `set` entry cannot hold an empty list or m\
ap"),children.flatMap(([step,child])=>flattenToSetEntries([...path,step],child))}function addValues(draft,keyEditor,install,additions){let release=(0,import_chunk_5SHDJZS4.isTerraformInstall)(install)&&
install.kind==="helm"?install:void 0,inline=install.kind==="helm"?install.inlineValues:void 0,sets=[],forNewDocument=[];for(let addition of additions){let{path,value}=addition;checkPathIsUnset(install,
path);let asSets=release?.setForm&&(0,import_chunk_5SHDJZS4.unlessDeclined)(()=>buildSetEntries(path,value)),destination=chooseDestination(draft,addition,!!asSets);destination?keyEditor.add(destination,
value):asSets?sets.push(...asSets):inline?keyEditor.add(findDestination(draft.snapshot,inline.owner,[...inline.path,...path]),value):forNewDocument.push(addition)}release&&sets.length>0&&addSets(draft,
release,sets),forNewDocument.length>0&&addDocument(draft,install,forNewDocument)}function checkPathIsUnset({values},path){for(let{tree,injected}of values.layers){let depth=countExistingSteps(tree,path);
if(depth===path.length&&injected)continue;let{kind}=(0,import_chunk_5SHDJZS4.valueAt)(tree,path.slice(0,depth))??tree,holds=kind===(typeof path[depth]=="number"?"list":"map");(depth===path.length||!holds)&&
(0,import_chunk_5SHDJZS4.decline)("the values already set the new key, or give one of its parents a value of another type")}}function chooseDestination(draft,{install,path,value},canSet){let own=install.
values.layers.filter(({injected,conditional})=>!injected&&!conditional),isOverridden=install.values.layers.some(({kind,tree})=>kind==="set"&&countExistingSteps(tree,path)===path.length),nearestFirst=own.
toReversed().toSorted((a,b)=>countExistingSteps(b.tree,path)-countExistingSteps(a.tree,path));for(let layer of isOverridden?[]:nearestFirst)if(layer.kind==="set"){if(canSet)return}else if("data"in value||
isWithinSite(install,layer)){let destination=(0,import_chunk_5SHDJZS4.unlessDeclined)(()=>findDestination(draft.snapshot,layer.tree,path));if(destination&&detectLayout(destination.container)!=="mixed")
return destination}}function isWithinSite({site},{tree}){return[tree.origin,...Array.from(tree.entries.values(),({key})=>key.origin)].every(origin=>(0,import_chunk_5SHDJZS4.isSpanWithin)(origin,site?.
span))}function findSettingsContainer(draft,{site}){return(site&&requireNodeAt(draft.snapshot,site.span).container)??(0,import_chunk_5SHDJZS4.decline)("the add-on is not declared in a block or object \
that a setting can be added to")}function addSets(draft,install,sets){let setEntryFields=({name,value,isString})=>{let type=isString?"string":install.setForm==="typed-list"?"auto":void 0;return[{name:"\
name",value:{data:name}},{name:"value",value},...type?[{name:"type",value:{data:type}}]:[]]},write=style=>sets.map(set=>({text:printInBrackets(setEntryFields(set).map(({name,value})=>printPair(name,value,
style)),style)}));if(install.absentInput!==void 0){let call=findContainerAt(draft,install.block.span),style=objectStyle(call),list={expression:printInBrackets(write(style),{...style,kind:"list"})};addAttribute(
draft,call,install.absentInput,{expression:printInBrackets([printPair("set",list,style)],style)});return}let site=findSettingsContainer(draft,install);if(install.setForm==="blocks"){let last=entriesNamed(
site,"set").at(-1)??site.entries.findLast(entry=>!isMetaArgument(entry)),blocks=sets.map(set=>printBlock({type:"set",body:setEntryFields(set)},site.document));draft.insert(site,blocks,last&&last.index+
1);return}appendToList(draft,site,"set",write)}function addDocument(draft,install,additions){let site=findSettingsContainer(draft,install),encoded=(encoder,style)=>`${encoder}(${printInBrackets(buildObjectItems(
additions,0,style),style)})`;install.kind==="helm"?appendToList(draft,site,"values",style=>[{text:encoded("yamlencode",style)}]):entriesNamed(site,"configuration_values").length===0?addAttribute(draft,
site,"configuration_values",{expression:encoded("jsonencode",objectStyle(site))}):(0,import_chunk_5SHDJZS4.decline)("`configuration_values` is not written as an object or as text that a key can be add\
ed to")}function buildObjectItems(additions,depth,style){return Array.from((0,import_chunk_5SHDJZS4.groupBy)(additions,({path})=>path[depth]),([name,group])=>{let[first]=group;return typeof name!="str\
ing"&&(0,import_chunk_5SHDJZS4.decline)("the new values overlap each other, or belong in a list that does not exist yet"),group.length===1&&first.path.length===depth+1?printPair(name,first.value,style):
printNestedMap(name,buildObjectItems(group,depth+1,style),style)})}var objectStyle=around=>({document:around.document,kind:"object",inline:detectStyle(around).inline});function appendToList(draft,site,name,write){
let{document}=site,[attribute]=entriesNamed(site,name),list=attribute?.child,oneLine={document,kind:"object",inline:!0};if(attribute?.value)if(list?.kind==="list"&&detectLayout(list)!=="mixed"){let neighbour=list.
entries.at(-1)?.child;draft.insert(list,write(neighbour&&detectLayout(neighbour)==="inline"?oneLine:objectStyle(list)))}else if(list?.kind==="list"&&list.entries.at(-1)?.end===list.end-1){let end=list.
end-1;draft.replace(document,{start:end,end},`, ${joinInline(write(oneLine))}`)}else{let{start,end}=attribute.value;/^(?:\[|concat\(|local\.[\w-]+$)/.test(document.text.slice(start,end))||(0,import_chunk_5SHDJZS4.decline)(
`${(0,import_chunk_5SHDJZS4.code)(name)} comes from an expression that may be null, so nothing can safely be appended`),draft.replace(document,{start,end:start},"concat("),draft.replace(document,{start:end,
end},`, ${printInBrackets(write(oneLine),{...oneLine,kind:"list"})})`)}else{attribute&&(0,import_chunk_5SHDJZS4.decline)(`${(0,import_chunk_5SHDJZS4.code)(name)} is written as a block, where a list is\
 needed`);let style=objectStyle(site);addAttribute(draft,site,name,{expression:printInBrackets(write(style),{...style,kind:"list"})})}}function addDependencies(draft,steps){let[first]=steps;if(!first)
return;let block=findContainerAt(draft,first.block),references=[...new Set(steps.map(({reference})=>reference))].toSorted(import_chunk_5SHDJZS4.compareText),[existing]=entriesNamed(block,"depends_on");
if(!existing){let item=printPair("depends_on",{expression:`[${references.join(", ")}]`},detectStyle(block));return draft.insert(block,[{...item,needsBlankLines:!0}])}existing.child?.kind!=="list"&&(0,import_chunk_5SHDJZS4.decline)(
"`depends_on` is not written as a list"),draft.insert(existing.child,references.map(text=>({text})))}var import_source6=(0,import_chunk_5SHDJZS4.__toESM)((0,import_chunk_5SHDJZS4.require_source)(),1);
function replaceValue(draft,{old,value}){let{origin}=old;(!origin||old.sensitive||old.kind==="unknown"||old.kind==="partial")&&(0,import_chunk_5SHDJZS4.decline)("the value is computed by an expression\
 or is sensitive");let node=(0,import_source6.isHcl)(origin.file)?hclDocumentAt(draft.snapshot,origin).nodeAround(origin):void 0;if("expression"in value&&!(node&&takesExpressions(node,origin))&&(0,import_chunk_5SHDJZS4.decline)(
"the new value is a reference, which a var file, a default or a YAML file cannot hold"),!node?.expression||!isLiteralFor(node.expression,old))return replaceScalar(draft,origin,old,value);let document=hclDocumentAt(
draft.snapshot,origin),around=(node.entry??node.parent?.entry)?.container;around?.kind==="object"&&node.parent?.entry?.key?.start===node.start&&(0,import_chunk_5SHDJZS4.decline)("the value is also the\
 key of a map, so changing it would rename that entry");let unit=around&&detectLayout(around)==="lines"?document.indentUnit:void 0;replaceExpression(draft,document,node,"expression"in value?value.expression:
printValue(value.data,unit))}var takesExpressions=(node,{file})=>/\.(?:tf|tofu)$/.test(file)&&findTopLevelNode(node)?.block?.type.name!=="variable";function isLiteralFor(expression,value){if(expression.
kind==="tuple")return value.kind==="list"&&isLiteral(expression);if(expression.kind==="object")return value.kind==="map"&&isLiteral(expression);let text=value.kind==="null"?"null":(0,import_chunk_5SHDJZS4.textOf)(
value);return expression.kind==="literal"?String(expression.value)===text:expression.kind==="unary"?value.kind==="number"&&isLiteral(expression):text!==void 0&&(0,import_chunk_5SHDJZS4.literalText)(expression)===
text}var isLiteral=expression=>["literal","template","tuple","object","unary"].includes(expression.kind)&&(0,import_chunk_5SHDJZS4.childExpressions)(expression).every(isLiteral);function replaceScalar(draft,origin,old,value){
let document=findEnclosingYaml(draft.snapshot,origin),scalar=document.literalAt(origin.start),{source,type}=scalar.node,read=type==="PLAIN"?(0,import_chunk_5SHDJZS4.parsePlainScalar)(source,"helm"):source;
(!(old.kind==="null"?read===null:(0,import_chunk_5SHDJZS4.textOf)(old)===source||(0,import_chunk_5SHDJZS4.textOf)(old)===String(read))||scalar.keyedEntry||document.text.trim().length===scalar.end-scalar.
start)&&(0,import_chunk_5SHDJZS4.decline)("the value is computed by an expression, so there is no text to replace");let place={document,flow:scalar.flow,like:document.text.slice(scalar.start,scalar.end)};
draft.replace(document,scalar,"expression"in value?document.interpolate(value.expression):printFlow(value.data,place))}var IDENTITY_PATHS=[["kind"],["metadata","name"],["metadata","namespace"]];function editField(draft,keyEditor,step){
let body=requireEditableBody(step);if(step.kind==="replace-field"){let old=(0,import_chunk_5SHDJZS4.valueAt)(body,step.path)??(0,import_chunk_5SHDJZS4.decline)("the field is not set");return replaceValue(
draft,{kind:"replace-value",old,value:step.value})}if(step.kind==="remove-field")return keyEditor.remove(body,step.path);if((0,import_chunk_5SHDJZS4.valueAt)(body,step.kind==="move-field"?step.to:step.
path)&&(0,import_chunk_5SHDJZS4.decline)("the object sets that field already, or may set it in a part that cannot be read"),step.kind==="move-field")return keyEditor.move(body,step.from,step.to);let[first,
name,key,deeper]=step.path,metadata=step.manifest.isConverted&&first==="metadata"&&(0,import_chunk_5SHDJZS4.valueAt)(body,[first])?.origin;if(metadata&&countExistingSteps(body,step.path)===1&&key!==void 0&&
!deeper&&"data"in step.value)return addAttribute(draft,findContainerAt(draft,metadata),String(name),{data:{[key]:step.value.data}});keyEditor.add(findDestination(draft.snapshot,body,step.path),step.value)}
function requireEditableBody(step){let{body,applyMethod,release}=step.manifest,paths=step.kind==="move-field"?[step.from,step.to]:[step.path],identity=applyMethod.recreatesOnApiVersionChange?[...IDENTITY_PATHS,
["apiVersion"]]:IDENTITY_PATHS;return paths.some(path=>identity.some(fixed=>(0,import_chunk_5SHDJZS4.startsWithPath)(fixed,path)))&&(0,import_chunk_5SHDJZS4.decline)("the edit would delete the object \
and create it again"),release?.chart?.source==="local"&&(0,import_chunk_5SHDJZS4.decline)("a chart's template makes the object, and templates are not edited"),body.kind==="map"?body:(0,import_chunk_5SHDJZS4.decline)(
"the object is computed by an expression")}var LITERAL_PATTERNS={number:/^-?(?:0|[1-9]\d*)(?:\.\d+)?$/,bool:/^(?:true|false)$/};function convertValue(draft,{key,to}){let{container,value}=findEntryByKeyOrigin(
draft.snapshot,key.origin,key.value);value||(0,import_chunk_5SHDJZS4.decline)("the key names a block, so there is no value to convert");let{document}=container,typed=document.text.slice(value.start,value.
end);if(typed.includes(`
`)&&(0,import_chunk_5SHDJZS4.decline)("the value to convert spans several lines"),document instanceof HclDocument){let node=document.nodeAt(value);return draft.replace(document,value,convertHclExpression(
node?.expression,typed,to))}let[first,last]=[value.start,value.end-1];if(to==="string")/^[!&*]/.test(typed)&&(0,import_chunk_5SHDJZS4.decline)("the value has a YAML tag, anchor or alias, which quotes \
would turn into text"),draft.replace(document,{start:first,end:first},'"'),draft.replace(document,{start:value.end,end:value.end},'"');else{/^(["']).+\1$/.test(typed)||(0,import_chunk_5SHDJZS4.decline)(
"the value has no quotes that could be removed to change its type");for(let quote of[first,last])draft.replace(document,{start:quote,end:quote+1},"")}}function convertHclExpression(expression,typed,to){
let text=(0,import_chunk_5SHDJZS4.literalText)(expression);return to==="string"?expression?.kind==="literal"?`"${typed}"`:`tostring(${typed})`:text===void 0?`to${to}(${typed})`:LITERAL_PATTERNS[to].test(
text)?text:(0,import_chunk_5SHDJZS4.decline)(`the value cannot be read as a ${to}`)}function renameReference(draft,{old,name}){let origin=old.origin??(0,import_chunk_5SHDJZS4.decline)("the reference i\
s computed by an expression, so there is no text to rename"),{expression}=requireNodeAt(draft.snapshot,origin),isWritten=expression?.kind==="attribute"&&expression.name.name===old.reference?.path.at(-1);
draft.replace(hclDocumentAt(draft.snapshot,origin),isWritten?expression.name:(0,import_chunk_5SHDJZS4.decline)("the attribute is not read as `.name` here, so there is no text to rename"),name)}function splitMember(draft,{
name,names}){let document=hclDocumentAt(draft.snapshot,name),entry=[...ancestry(document.nodeAround(name))].find(node=>node.entry?.key)?.entry;(!entry?.key?.name||!entry.value||entry.key.end<name.end)&&
(0,import_chunk_5SHDJZS4.decline)("the name of the setting is computed by an expression, so there is no text to rename");let{container,key,value,index}=entry;names.some(each=>entriesNamed(container,each).
length>0)&&(0,import_chunk_5SHDJZS4.decline)("one of the settings that replace this one is already set");let expression=document.text.slice(value.start,value.end);expression.includes(`
`)&&(0,import_chunk_5SHDJZS4.decline)("the value spans several lines and would have to be written twice");let printName=each=>printEntryKey(each,detectStyle(container),document.text.slice(key.start,key.
end)),[first,...others]=names;draft.replace(document,key,printName(first)),renameInIgnoreChanges(draft,container,entry.key.name,names);let copies=others.map(each=>({text:`${printName(each)} = ${expression}`}));
copies.length>0&&draft.insert(container,copies,index+1)}var import_source7=(0,import_chunk_5SHDJZS4.__toESM)((0,import_chunk_5SHDJZS4.require_source)(),1),PLAIN_WORD=/^\w+=\w+$/;function findListItem({
snapshot},span){let node=(0,import_source7.isHcl)(span.file)?hclDocumentAt(snapshot,span).nodeAround(span):void 0,item=!node||node.expression?.kind==="template"&&node.start<span.start?findEnclosingYaml(
snapshot,span).flowItemAt(span.start):node?.entry;return item?.container.kind==="list"&&!item.container.anchored?item:(0,import_chunk_5SHDJZS4.decline)("the list is computed by an expression, so there\
 are no brackets to add an item to")}function printData(data,style,separator){let print=inner=>printData(inner,style,separator);if((0,import_chunk_5SHDJZS4.isList)(data)){let items=data.map(item=>({text:print(
item)}));return printInBrackets(items,{...style,kind:"list",inline:style.inline||items.length===1})}if(!(0,import_chunk_5SHDJZS4.isMap)(data))return printEntryValue({data},style);let inObject={...style,
kind:"object"},pairs=Object.entries(data).map(([key,value])=>({text:printEntryKey(key,inObject)+separator+print(value)}));return printInBrackets(pairs,inObject)}function insertDashedItems(draft,{after,
data}){let words=(0,import_chunk_5SHDJZS4.stringItems)(data).filter(item=>PLAIN_WORD.test(item));if((0,import_source7.isHcl)(after.file)||words.length<data.length)return!1;let document=findEnclosingYaml(
draft.snapshot,after),{text}=document,{start,end,flow}=document.literalAt(after.start),dash=text.slice(text.lastIndexOf(`
`,start)+1,start),rest=/^[ \t]*(?:#[^\r\n]*)?(?=\r?\n|$)/.exec(text.slice(end))?.[0];if(flow||!/^ *- +$/.test(dash)||rest===void 0)return!1;let lineEnd=end+rest.length;return draft.replace(document,{start:lineEnd,
end:lineEnd},words.map(word=>`
${dash}${word}`).join("")),!0}function insertItems(draft,step){if(insertDashedItems(draft,step))return;let{after,data}=step,neighbour=findListItem(draft,after),{container}=neighbour,{text,language}=container.
document,[,sampleKey,typed]=/^\{\s*("?\w+"?)([ \t]*[=:])/.exec(text.slice(neighbour.start,neighbour.end))??[],separator=language!=="hcl"?": ":typed?.endsWith(":")?" : ":" = ",style={...detectStyle(container),
sampleKey},printed=data.map(item=>({text:printData(item,style,separator)}));draft.insert(container,printed,neighbour.index+1)}function addItems(draft,{member,items}){let list=findMemberAt(draft,member).
child;list?.kind!=="list"&&(0,import_chunk_5SHDJZS4.decline)("the list is computed by an expression, so there are no brackets to add an item to"),draft.insert(list,items.map(item=>({text:printEntryValue(
item,detectStyle(list))})))}function replaceList(draft,{member,value}){let entry=findMemberAt(draft,member),{container,child:list,key,start}=entry;if((list?.kind!=="list"||!key?.name)&&(0,import_chunk_5SHDJZS4.decline)(
"the list is computed by an expression, so its items cannot be replaced"),detectLayout(container)==="inline")return draft.remove(entry),draft.insert(container,[printPair(key.name,value,detectStyle(container))],
entry.index);let{document}=container,comments=findOverlapping(document.comments,list).map(comment=>document.text.slice(comment.start,comment.end).trimEnd().replaceAll(`\r
`,`
`));if(comments.length>0){startsLine(document.text,start)||(0,import_chunk_5SHDJZS4.decline)("a comment inside the list would be lost");let margin=indentationAt(document.text,start);draft.replace(document,
{start,end:start},comments.map(comment=>`${comment}
${margin}`).join(""))}draft.replace(document,list,printEntryValue(value,detectStyle(container)))}var import_source8=(0,import_chunk_5SHDJZS4.__toESM)((0,import_chunk_5SHDJZS4.require_source)(),1),FIRST_ITEM=/^(?:\[\s*0\s*\]|\.0\b)/;
function convertIgnoredPaths(draft,body,{to,nestings}){for(let{block:name,fields,unordered}of nestings)for(let{end,rest}of findIgnoredPaths(body,name).filter(path=>path.rest!=="")){let index=FIRST_ITEM.
exec(rest)?.[0]??"";to==="blocks"&&unordered&&(0,import_chunk_5SHDJZS4.decline)(`${(0,import_chunk_5SHDJZS4.code)("ignore_changes")} names one item of ${(0,import_chunk_5SHDJZS4.code)(name)}, and ${(0,import_chunk_5SHDJZS4.code)(
name)} blocks have no index`),!fields&&(to==="attributes"?draft.replace(body.document,{start:end,end:end+index.length},""):index===""&&draft.replace(body.document,{start:end,end},"[0]"))}}function checkReferences({
snapshot},{block,to,nestings}){let resource=requireNodeAt(snapshot,block),[type,label]=resource.block?.labels??[];if(!type||!label)return;let address=`${type.name}.${label.name}`;for(let file of snapshot.
filesIn(import_node_path.posix.dirname(block.file)).filter(name=>(0,import_source8.isModuleFile)(name)&&(0,import_source8.isHcl)(name))){let read=snapshot.readText(file);if(!("failure"in read)&&!(!read.
text.includes(address)&&!(file===block.file&&read.text.includes("self."))))for(let node of requireHclDocument((0,import_source8.loadSourceText)(snapshot,read.path)).nodes){let{expression}=node;if(expression?.
kind!=="attribute")continue;let nesting=nestings.find(({block:name,computed})=>name===expression.name.name&&!computed);if(!nesting||!needsOldForm(node,nesting,to))continue;let owner=dottedReferenceName(
expression.target);(owner==="self"&&file===block.file&&(0,import_chunk_5SHDJZS4.contains)(resource,node)||owner===address||owner===`data.${address}`)&&(0,import_chunk_5SHDJZS4.decline)(`${(0,import_chunk_5SHDJZS4.code)(
file)} reads ${(0,import_chunk_5SHDJZS4.code)(`${address}.${nesting.block}`)} in a way that the converted form does not allow`)}}}function needsOldForm({parent},{fields,unordered},to){let access=parent?.
expression?.kind;return fields?to==="blocks"&&!!unordered&&access==="index":access!=="splat"&&access!==(to==="blocks"?"index":"attribute")}function dottedReferenceName(expression){return expression.kind===
"index"?dottedReferenceName(expression.target):expression.kind==="attribute"?`${dottedReferenceName(expression.target)}.${expression.name.name}`:expression.kind==="variable"?expression.name:""}function copyDedented(document,range,changes=[]){
let{text,fixed}=document,margin=indentationAt(text,range.start),verbatim=(start,end)=>text.slice(start,end).replace(/\r?\n/g,(lineBreak,at)=>{let after=start+at+lineBreak.length;return findOverlapping(
fixed,{start:after,end:after+1}).length>0?FIXED_BREAK:`
`}),copy="",copied=range.start;for(let change of changes.toSorted(compareRanges))copy+=verbatim(copied,change.start)+change.text,copied=change.end;return(copy+verbatim(copied,range.end)).replaceAll(`
${margin}`,`
`)}var copyComments=(document,range)=>findOverlapping(document.comments,range).map(comment=>copyDedented(document,comment)),entryStartWithComments=entry=>detectLayout(entry.container)==="lines"?startWithComments(
entry):entry.start;function commentsAround(entry){let{document}=entry.container;if(detectLayout(entry.container)!=="lines")return{above:"",after:""};let above=copyComments(document,{start:entryStartWithComments(
entry),end:entry.start}),after=copyComments(document,{start:entry.end,end:entryLineRange(entry).end});return{above:asLines(above),after:after.map(comment=>` ${comment}`).join("")}}var asLines=texts=>texts.
map(text=>`${text}
`).join(""),commentsBetween=(document,whole,parts)=>findOverlapping(document.comments,whole).filter(comment=>!parts.some(part=>(0,import_chunk_5SHDJZS4.contains)(part,comment))).map(comment=>copyDedented(
document,comment)),isDynamic=entry=>entry.key?.name==="dynamic",requireBody=entry=>entry?.child??(0,import_chunk_5SHDJZS4.decline)("a `dynamic` block has no `content` block"),AttributeWriter=class{#document;constructor(document){
this.#document=document}convert(draft,body,nestings){for(let change of this.#objectChanges(body,nestings))draft.replace(this.#document,change,change.text);for(let nesting of nestings.filter(({fields})=>fields)){
let blocks=this.#findBlocks(body,nesting),[first]=blocks;if(!first)continue;let list=this.#printList(blocks);for(let block of blocks)draft.remove(block,entryStartWithComments(block));draft.insert(body,
[{...list,text:`${nesting.attribute} = ${list.text}`,needsBlankLines:!0}],first.index)}}#findBlocks(body,{block,attribute}){let blockType=entry=>isDynamic(entry)?this.#document.nodeAt(entry)?.block?.labels[0]?.
name:entry.key?.name,blocks=body.entries.filter(entry=>!entry.value&&blockType(entry)===block);return blocks.length>0&&entriesNamed(body,attribute).some(({value})=>value)?(0,import_chunk_5SHDJZS4.decline)(
`both a ${(0,import_chunk_5SHDJZS4.code)(block)} block and a ${(0,import_chunk_5SHDJZS4.code)(attribute)} attribute are written`):blocks}#objectChanges(body,nestings){return nestings.flatMap(nesting=>{
let[block,another]=nesting.fields?[]:this.#findBlocks(body,nesting);if(!block)return[];another&&(0,import_chunk_5SHDJZS4.decline)(`there are several ${(0,import_chunk_5SHDJZS4.code)(nesting.block)} bl\
ocks, and the attribute holds only one`);let{attribute,inner=[]}=nesting;if(!isDynamic(block))return[{start:block.start,end:requireBody(block).start,text:`${attribute} = `},...this.#objectChanges(requireBody(
block),inner)];let loop=this.#printForExpression(block,inner),margin=indentationAt(this.#document.text,block.start),text=indent(`${loop.above}${attribute} = one(${loop.text})`,margin).trimStart();return[
{start:block.start,end:block.end,text}]})}#printList(blocks){let runs=[];for(let block of blocks){let run=runs.at(-1);run?.[0]&&!isDynamic(run[0])&&!isDynamic(block)?run.push(block):runs.push([block])}
let lists=runs.map(run=>this.#printRun(run)),[only]=lists;return only&&lists.length===1?only:{text:`concat(
${indent(joinLines(lists,"after"),this.#document.indentUnit)}
)`}}#printRun(run){let[first]=run;if(first&&isDynamic(first)){let{above,after}=commentsAround(first),loop=this.#printForExpression(first,[]);return{above:above+loop.above,text:loop.text,after}}let objects=run.
map(block=>({...commentsAround(block),text:copyDedented(this.#document,requireBody(block))}));return{text:printInBrackets(objects,{document:this.#document,kind:"list",inline:!1})}}#printForExpression(dynamic,inner){
let document=this.#document,part=name=>entriesNamed(requireBody(dynamic),name)[0],content=requireBody(part("content")),collection=part("for_each")?.value??(0,import_chunk_5SHDJZS4.decline)("a `dynamic\
` block has no `for_each`"),named=part("iterator")?.value,iterator=named?copyDedented(document,named):document.nodeAt(dynamic)?.block?.labels[0]?.name??"",uses=this.#findIteratorUses(iterator,content),
hasKey=uses.some(({text})=>text==="key"),renames=hasKey?uses:uses.map(use=>({...use,text:iterator})),nested=this.#objectChanges(content,inner);nested.some(change=>uses.some(use=>(0,import_chunk_5SHDJZS4.contains)(
change,use)))&&(0,import_chunk_5SHDJZS4.decline)("a nested `dynamic` block uses the iterator of the one around it");let source=copyDedented(document,collection);endsWithHeredoc(source)&&(0,import_chunk_5SHDJZS4.decline)(
"the `for_each` of a `dynamic` block ends with a heredoc, which nothing may follow on its line");let loop=`${`for ${hasKey?"key, value":iterator} in${source.startsWith("(")?"":" "}${source}`} : ${copyDedented(
document,content,[...renames,...nested])}`;return{above:asLines(commentsBetween(document,dynamic,[collection,content])),text:`[
${indent(loop,document.indentUnit)}
]`}}#findIteratorUses(iterator,content){let inside=this.#document.nodesIn(content),isTaken=name=>[iterator,"key","value"].includes(name);return inside.flatMap(({expression})=>namesBoundBy(expression)).
some(isTaken)&&(0,import_chunk_5SHDJZS4.decline)("a `for` expression inside a `dynamic` block already uses a name that the converted loop needs"),this.#document.findVariableUses(iterator,content).map(
({parent})=>{let use=parent?.expression;return use?.kind!=="attribute"&&(0,import_chunk_5SHDJZS4.decline)("a `dynamic` block uses its iterator other than through `.key` and `.value`"),{start:use.start,
end:use.end,text:use.name.name}})}};function namesBoundBy(expression){return(expression?.kind==="template"?expression.parts:[expression]).flatMap(loop=>loop?.kind==="for"?[loop.keyName??"",loop.valueName]:
[])}function convertToBlocks(draft,body,nestings){for(let nesting of nestings)for(let entry of entriesNamed(body,nesting.attribute))entry.value?(draft.remove(entry,entryStartWithComments(entry)),draft.
insert(body,printEntryAsBlocks(entry,entry.value,nesting),entry.index)):entry.child&&convertToBlocks(draft,entry.child,nesting.inner??[])}function printEntryAsBlocks(entry,value,nesting){let{child,container}=entry,
{fields}=nesting,{above,after}=commentsAround(entry),isWrittenOut=child?.kind==="list"&&child.entries.length>0&&child.entries.every(item=>item.child?.kind==="object");if(!fields)return[{...printObjectAsBlock(
child,nesting),above,after}];if(!isWrittenOut)return[{...printDynamicBlock(container.document,value,nesting.block,fields),above,after}];let blocks=child.entries.map(item=>({...printObjectAsBlock(item.
child,nesting),...commentsAround(item)})),general=above+asLines([...findUnattachedComments(child),...after?[after.trim()]:[]]);return blocks.map((block,at)=>at===0?{...block,above:general+block.above}:
block)}function findUnattachedComments(container){let hasLines=detectLayout(container)==="lines",extents=container.entries.map(entry=>hasLines?{start:entryStartWithComments(entry),end:entryLineRange(entry).
end}:entry);return commentsBetween(container.document,container,extents)}function printObjectAsBlock(object,{block,inner=[]}){object?.kind!=="object"&&(0,import_chunk_5SHDJZS4.decline)(`${(0,import_chunk_5SHDJZS4.code)(
block)} is computed by an expression, and a block needs its settings written out`);let{document}=object,members=object.entries.flatMap(item=>{let name=item.key?.name;(name===void 0||!isIdentifier(name)||
!item.value)&&(0,import_chunk_5SHDJZS4.decline)(`a key in ${(0,import_chunk_5SHDJZS4.code)(block)} is computed or is not a valid name for an attribute`);let nesting=inner.find(({attribute})=>attribute===
name);return nesting?printEntryAsBlocks(item,item.value,nesting):[{...commentsAround(item),text:`${name} = ${printAttributeValue(document,item.value)}`}]});return wrapInBlock(block,asLines(findUnattachedComments(
object))+joinLines(members,"none"),document)}function printAttributeValue(document,value){let expression=document instanceof HclDocument?document.nodeAt(value)?.expression:void 0,[only,another]=expression?.
kind==="template"&&expression.style==="quoted"?expression.parts:[];if(only?.kind!=="interpolation"||another)return copyDedented(document,value);let inner=printAttributeValue(document,only.expression);
return inner.includes(`
`)&&only.expression.kind!=="parentheses"?`(${inner})`:inner}function printDynamicBlock(document,list,type,fields){let settings=[...fields.required.map(name=>`${name} = ${type}.value.${name}`),...fields.
optional.map(name=>`${name} = try(${type}.value.${name}, null)`)],content=wrapInBlock("content",settings.join(`
`),document);return wrapInBlock(`dynamic "${type}"`,`for_each = ${copyDedented(document,list)}

${content.text}`,document)}var wrapInBlock=(header,inside,{indentUnit:unit})=>({text:inside?`${header} {
${indent(inside,unit)}
}`:`${header} {}`,needsBlankLines:!0});function convertNestings(draft,step){let body=findContainerAt(draft,step.block),written=step.nestings.filter(({computed})=>!computed);step.to==="blocks"?convertToBlocks(
draft,body,written):new AttributeWriter(hclDocumentAt(draft.snapshot,step.block)).convert(draft,body,written),convertIgnoredPaths(draft,body,step),checkReferences(draft,step)}var import_source9=(0,import_chunk_5SHDJZS4.__toESM)(
(0,import_chunk_5SHDJZS4.require_source)(),1),ADDRESS_BLOCKS=new Set(["import","moved","removed"]);function replaceResource(draft,{block,folder,blocks}){let[type,label]=requireNodeAt(draft.snapshot,block).
block?.labels??[];(!type||!label)&&(0,import_chunk_5SHDJZS4.decline)("the block to replace is not a resource"),draft.snapshot.filesIn(folder).filter(import_source9.isModuleFile).some(file=>refersTo(draft.
snapshot,file,type.name,label.name))&&(0,import_chunk_5SHDJZS4.decline)(`other code refers to ${(0,import_chunk_5SHDJZS4.code)(`${type.name}.${label.name}`)}, which the fix would remove`),replaceBlock(
draft,{kind:"replace-block",block,blocks})}function refersTo(snapshot,file,type,label){let source=(0,import_source9.loadSourceText)(snapshot,file);if(!source.text.includes(`${type}.${label}`))return!1;
let isReference=({expression})=>expression?.kind==="attribute"&&expression.name.name===label&&expression.target.kind==="variable"&&expression.target.name===type;return requireHclDocument(source).nodes.
filter(isReference).some(node=>!ADDRESS_BLOCKS.has(findTopLevelNode(node)?.block?.type.name))}var UNSAFE_IN_FLOW=/^:\s*(?:$|[^"'[{\s].*[,[\]{}])/;function printMovedEntry(entry,name,style,from){let{container,
key}=entry,{document}=container,layout=detectLayout(container);(!key||layout==="mixed")&&(0,import_chunk_5SHDJZS4.decline)("the key shares a line with other entries of a map that spans several lines");
let extent=entryExtent(entry),margin=layout==="lines"?entryIndentation(container):"",cut=(start,end)=>dedentRange(document,{start,end},margin),rest=cut(key.end,entry.end);document.language==="hcl"?rest=
rest.replace(/^[ \t]*=/," ="):container.kind!==style.kind&&((/[\n\0]/.test(rest)||style.kind!=="indented"&&UNSAFE_IN_FLOW.test(rest))&&(0,import_chunk_5SHDJZS4.decline)("the value would move between i\
ndented YAML and YAML in braces, where it would read differently"),rest=rest.replace(/^\s*:\s*/,": "));let text=printEntryKey(name,style,document.text.slice(key.start,key.end))+rest;if(layout!=="lines")
return{text};let linesAbove=from<extent.start?cut(from,extent.start):"",lineTail=cut(entry.end,extent.end).replace(/^[ \t]*,/,"");return{above:linesAbove.replace(/^[ \t]+/,"").replace(/\0$/,`
`),text,after:lineTail.trimEnd().replace(/\0$/,"")}}function dedentRange({text,fixed,language},{start,end},margin){let lineAt=at=>restOfLine(text,at).slice(0,end-at),result=lineAt(start);for(let at=nextLine(
text,start);at<=end&&text[at-1]===`
`;at=nextLine(text,at)){let line=lineAt(at),lead={start:at,end:at+indentationAt(text,at).length+1};if(line===""||findOverlapping(fixed,lead).length>0?result+=FIXED_BREAK+line:line.startsWith(margin)?result+=
`
${line.slice(margin.length)}`:language!=="yaml"||/^\s*(?:#|$)/.test(line)?result+=`
${line.trimStart()}`:(0,import_chunk_5SHDJZS4.decline)("a line of the value is indented less than its key, so the value cannot be re-indented"),at===end)break}return result}function checkReferencesStayValid(entry,container){
let{document}=container;if(entry.container.document!==document&&(0,import_chunk_5SHDJZS4.decline)("the key and its destination are written in different files or strings"),!(document instanceof HclDocument))
return;let[from,to]=[entry,container].map(range=>findTopLevelNode(document.nodeAround(range)));from!==to&&from?.block?.type.name!=="locals"&&(0,import_chunk_5SHDJZS4.decline)("the destination is in an\
other block, where the references in the value could mean something else")}function chooseInsertionIndex(container,sources,gone){let{document,parentEntry:holder}=container,[first]=sources,wanted=first?
sources.map(({start})=>start):[holder?.start??container.start];container.kind!=="indented"&&document.language!=="hcl"&&findOverlapping(document.fixed,container).length>0&&(0,import_chunk_5SHDJZS4.decline)(
"a template directive decides which entries exist, so the commas between them could come out wrong");let scopes=first||holder||document.language==="hcl"?wanted.map(at=>document.scopeAt(at)):[void 0],fits=index=>{
let scope=document.scopeAt(insertionOffset(container,index,gone));return scopes.every(other=>other===scope)};return listInsertionCandidates(container,first,gone).find(fits)??(0,import_chunk_5SHDJZS4.decline)(
"the key and its destination are under different conditions or loops, so the edit would change when the value applies")}function listInsertionCandidates(container,source,gone){let{entries,document}=container,
followsDash=container.kind==="indented"&&!startsLine(document.text,container.start),isOpen=index=>index>0||!followsDash,anchor=source;for(;anchor&&anchor.container!==container;)anchor=anchor.container.
parentEntry;if(!source||!anchor)return(source&&source.start<container.start?[0,entries.length]:[entries.length,0]).filter(isOpen);if(gone.has(anchor))return[anchor.index];let around=[anchor.index,anchor.
index+1].filter(isOpen);return source.index===0||source.start-anchor.start<anchor.end-source.end?around:around.toReversed()}function insertionOffset({kind,entries,start},index,gone){if(kind!=="indente\
d")return start+1;let at=index;for(let entry=entries[at-1];entry&&gone.has(entry);entry=entries[at-1])at--;let[previous,next]=[entries[at-1],entries[at]];return previous&&!(next&&gone.has(next))?entryLineRange(
previous).end:next?.start??start}var import_source11=(0,import_chunk_5SHDJZS4.__toESM)((0,import_chunk_5SHDJZS4.require_source)(),1),import_source10=(0,import_chunk_5SHDJZS4.__toESM)((0,import_chunk_5SHDJZS4.require_source)(),
1);function nodesIfMentions(snapshot,file,word){let read=(0,import_source10.isHcl)(file)&&(0,import_source10.isModuleFile)(file)?snapshot.readText(file):void 0;return!read||"failure"in read||!read.text.
includes(word)?[]:(0,import_chunk_5SHDJZS4.unlessDeclined)(()=>requireHclDocument((0,import_source10.loadSourceText)(snapshot,read.path)).nodes)??[]}var findTopLevelBlocks=(snapshot,folder,type)=>snapshot.
filesIn(folder).flatMap(file=>nodesIfMentions(snapshot,file,type)).flatMap(({block,parent})=>!parent&&block?.type.name===type?[block]:[]),declarations=(0,import_chunk_5SHDJZS4.memoizeWeak)(snapshot=>(0,import_chunk_5SHDJZS4.memoize)(
folder=>({locals:findTopLevelBlocks(snapshot,folder,"locals"),variables:findTopLevelBlocks(snapshot,folder,"variable")}))),findAttribute=({attributes},name)=>attributes.find(attribute=>attribute.name.
name===name)?.value,findLocals=(snapshot,folder,name)=>declarations(snapshot)(folder).locals.flatMap(({body})=>findAttribute(body,name)??[]),findVariable=(snapshot,folder,name)=>declarations(snapshot)(
folder).variables.find(({labels})=>labels[0]?.name===name)?.body,templateCalls=(0,import_chunk_5SHDJZS4.memoizeWeak)(snapshot=>snapshot.paths().flatMap(file=>nodesIfMentions(snapshot,file,"templatefil\
e").flatMap(({expression})=>{let[path,variables]=expression?.kind==="call"&&expression.name==="templatefile"?expression.args:[];return path&&variables?[{folder:import_node_path3.posix.dirname(file),path,
variables}]:[]})));function findTemplateCalls(snapshot,file){return templateCalls(snapshot).filter(({path})=>{let last=path.kind==="template"?path.parts.at(-1):void 0;return last?.kind!=="text"||`/${file}`.
endsWith(last.text.replace(/^.*\//,"/"))})}var worst=all=>["shown","unknown"].find(verdict=>all.includes(verdict))??"never",ONE_LINE_FUNCTIONS=/^(?:jsonencode|urlencode|base64(?:encode|gzip|sha\d+)|filebase64|(?:file)?(?:md5|sha\d+)|uuid(?:v5)?|timestamp|cidr\w+|length|tonumber|tobool|parseint|min|max|sum|ceil|floor|abs|range|index|can|contains|strcontains|startswith|endswith|alltrue|anytrue)$/,
MULTILINE_FUNCTIONS=/^(?:indent|yamlencode|file|templatefile|templatestring)$/,TEXT_KEEPING_FUNCTIONS=/^(?:lower|upper|title|trim\w*|chomp|substr|replace|regex(?:all)?|format(?:list)?|join|split|basename|dirname|coalesce(?:list)?|try|lookup|element|one|merge|concat|compact|distinct|flatten|slice|sort|reverse|keys|values|zipmap|to(?:string|list|set|map)|(?:non)?sensitive)$/,
ONE_LINE_NAME=/(?:^|[_-])(?:name|namespace|arn|id|region|zone|partition|url|uri|endpoint|host|hostname|domain|fqdn|suffix|cidr|ip|port|version|tag|image|repository|bucket|issuer|email|count|replica)s?$/,
isOneLineName=name=>ONE_LINE_NAME.test(name.replace(/(?<=[a-z])(?=[A-Z])/g,"_").toLowerCase()),MAX_STEPS=500;function analyseLineBreaks(snapshot,file,part,loops){let place=(0,import_source11.isHcl)(file)?
{folder:import_node_path2.posix.dirname(file)}:{template:file};return new LineBreakSearch(snapshot).inParts([part],{place,loops})}var enterLoop=(scope,loop)=>({...scope,loops:[...scope.loops,loop]}),LineBreakSearch=class{#snapshot;#steps=0;constructor(snapshot){
this.#snapshot=snapshot}inParts(parts,scope){return worst(parts.map(part=>part.kind==="text"?/[\r\n]/.test(part.text)?"shown":"never":part.kind==="interpolation"?this.#inExpression(part.expression,scope):
part.kind==="if"?this.inParts([...part.yes,...part.no],scope):this.inParts(part.body,enterLoop(scope,part))))}#inExpression(expression,scope,path=[]){if(++this.#steps>MAX_STEPS)return"shown";let inAny=(all,rest=path)=>worst(
all.map(each=>this.#inExpression(each,scope,rest))),named=(name,verdict)=>verdict==="unknown"&&path.length===0&&isOneLineName(name)?"never":verdict;switch(expression.kind){case"literal":case"unary":case"\
binary":return"never";case"template":return this.inParts(expression.parts,scope);case"variable":return named(expression.name,this.#inName(expression.name,scope,path));case"attribute":return named(expression.
name.name,inAny([expression.target],[expression.name.name,...path]));case"index":{let key=(0,import_chunk_5SHDJZS4.literalText)(expression.key);return key===void 0?inAny([expression.target],[]):named(
key,inAny([expression.target],[key,...path]))}case"splat":return expression.each.kind==="attribute"?named(expression.each.name.name,inAny([expression.target],[])):inAny([expression.target],[]);case"co\
nditional":return inAny([expression.yes,expression.no]);case"parentheses":return inAny([expression.inner]);case"object":{let[wanted,...rest]=path,items=expression.items.filter(({key})=>wanted===void 0||
((0,import_chunk_5SHDJZS4.literalText)(key)??wanted)===wanted);return inAny(items.map(({value})=>value),rest)}case"tuple":return inAny((0,import_chunk_5SHDJZS4.childExpressions)(expression),[]);case"f\
or":return this.#inExpression(expression.value,enterLoop(scope,expression));case"call":return this.#inCall(expression,scope,path);case"splat-item":return"unknown"}}#inCall({name,args},scope,path){if(ONE_LINE_FUNCTIONS.
test(name))return"never";if(MULTILINE_FUNCTIONS.test(name))return"shown";if(name==="yamldecode"||name==="jsondecode")return"unknown";let inArguments=args.map(argument=>this.#inExpression(argument,scope,
name==="merge"?path:[]));return worst([...inArguments,TEXT_KEEPING_FUNCTIONS.test(name)?"never":"unknown"])}#inName(name,scope,path){let{place,loops}=scope,depth=loops.findLastIndex(({keyName,valueName})=>name===
keyName||name===valueName),loop=loops[depth];if(loop){let inCollection=this.#inExpression(loop.collection,{place,loops:loops.slice(0,depth)});return name===loop.keyName&&inCollection==="unknown"?"neve\
r":inCollection}if("template"in place){let given=findTemplateCalls(this.#snapshot,place.template).map(({folder,variables})=>this.#inExpression(variables,{place:{folder},loops:[]},[name,...path]));return given.
length>0?worst(given):"unknown"}let[first="",...rest]=path,inModule=expression=>this.#inExpression(expression,{place,loops:[]},rest);if(name==="local"){let definitions=findLocals(this.#snapshot,place.
folder,first);return definitions.length>0?worst(definitions.map(inModule)):"unknown"}if(name==="var"){let body=findVariable(this.#snapshot,place.folder,first),[type,fallback]=["type","default"].map(setting=>body&&
findAttribute(body,setting));return type&&holdsNoText(type,rest)?"never":fallback?worst([inModule(fallback),"unknown"]):"unknown"}return["path","terraform","count"].includes(name)||name==="each"&&first===
"key"?"never":"unknown"}};function holdsNoText(type,path){if(type.kind==="variable")return type.name==="number"||type.name==="bool";if(type.kind==="call")return type.args[0]!==void 0&&holdsNoText(type.
args[0],type.name==="map"?path.slice(1):path);if(type.kind!=="object")return!1;let fields=type.items.filter(({key})=>path.length===0||(0,import_chunk_5SHDJZS4.literalText)(key)===path[0]);return fields.
length>0&&fields.every(({value})=>holdsNoText(value,path.slice(1)))}function checkInterpolations(snapshot,entry,value,destination){let{document}=entry.container;if(!(document instanceof YamlDocument))
return;let from=keyColumn(entry.container,0),to=keyColumn(destination.container,destination.names.length-1);if(from===to)return;let movesLeft=from!==void 0&&to!==void 0&&to<from;for(let tag of findOverlapping(
document.view.tags,entryExtent(entry))){if(tag.role!=="scalar"||!tag.part||isPlainText(document,tag,value))continue;let breaks=analyseLineBreaks(snapshot,document.file,tag.part,tag.loops??[]);breaks===
"never"||breaks==="unknown"&&survivesShift(document,tag,movesLeft)||(0,import_chunk_5SHDJZS4.decline)("an interpolation in the value may produce several lines, which would not be re-indented with the \
key")}}function keyColumn(container,depth){if(detectStyle(container).kind==="indented")return container.kind!=="indented"?container.parentEntry&&keyColumn(container.parentEntry.container,depth+1):entryIndentation(
container).length+depth*container.document.indentUnit.length}function isPlainText(document,{start,end},value){let written=JSON.stringify(document.withTags(document.text.slice(start,end))).slice(1,-1);
return JSON.stringify((value&&(0,import_chunk_5SHDJZS4.toPlain)(value))??null).includes(written)}function survivesShift(document,tag,movesLeft){let{text}=document,scalar=document.scalarAround(tag.start);
if(!scalar||scalar.flow||scalar.node.type?.startsWith("QUOTE"))return!0;let written=text.slice(scalar.start,scalar.end);return scalar.node.type!=="PLAIN"||written.includes(`
`)?!1:scalar.keyedEntry||/^[-./:@_]/.test(text.slice(tag.end,scalar.end))||/[-./:@_=]$/.test(text.slice(scalar.start,tag.start))?!0:movesLeft&&/:[ \t]+$/.test(text.slice(lineStart(text,scalar.start),scalar.
start))}var KeyEditor=class{#draft;#insertions=new Map;#removals=new Map;#moves=new Map;#parents=new Set;#relocatedComments=new Map;constructor(draft){this.#draft=draft}move(tree,from,to){let entry=findEntryAtPath(
this.#draft.snapshot,tree,from),destination=findDestination(this.#draft.snapshot,tree,to,from);this.#renameInBranch(entry,destination)||!this.#addInsertion(destination,{entry})||(this.#moves.has(entry)&&
(0,import_chunk_5SHDJZS4.decline)("the same key would have to move to two different places"),this.#moves.set(entry,destination.container),!(destination.container===entry.container&&destination.names.length===
1)&&(checkReferencesStayValid(entry,destination.container),checkInterpolations(this.#draft.snapshot,entry,(0,import_chunk_5SHDJZS4.valueAt)(tree,from),destination),this.remove(tree,from)))}remove(tree,path){
let entry=findEntryAtPath(this.#draft.snapshot,tree,path);findOverlapping(entry.container.document.anchors,entry).length>0&&(0,import_chunk_5SHDJZS4.decline)("the value holds a YAML anchor that aliase\
s may depend on"),this.#removals.set(entry,entryExtent(entry));for(let depth=path.length-1;depth>0;depth--){let parent=(0,import_chunk_5SHDJZS4.unlessDeclined)(()=>findEntryAtPath(this.#draft.snapshot,
tree,path.slice(0,depth)));parent&&this.#parents.add(parent)}}add(destination,value){this.#addInsertion(destination,{value})}finish(){for(let insertions of this.#insertions.values())this.#takeComments(
insertions);let emptied=this.#emptiedParents(),gone=new Set([...this.#removals.keys(),...emptied]),taken=groupTouchingRanges([...this.#removals.values()],range=>range);for(let entry of gone){let{document,
parentEntry:holder}=entry.container;findOverlapping(document.generated,entryExtent(entry)).length>0&&(0,import_chunk_5SHDJZS4.decline)("a template expression in or next to the value may produce severa\
l lines, whose indentation cannot be adjusted"),!(holder&&emptied.has(holder))&&(!emptied.has(entry)&&!hasBalancedDirectives(entry)&&(0,import_chunk_5SHDJZS4.decline)("a template directive covers only\
 part of the value, so the value cannot be taken out whole"),this.#draft.remove(entry,emptied.has(entry)?this.#relocateComments(entry,taken):this.#removals.get(entry)?.start))}for(let[container,insertions]of this.#insertions)
this.#write(container,insertions,gone)}#renameInBranch({container,key},{container:target,names:[name,deeper]}){if(container!==target||name===void 0||deeper!==void 0||key?.name===void 0)return!1;let{document}=container,
scopes=entriesNamed(container,key.name).map(({start})=>document.scopeAt(start));return new Set(scopes).size<2?!1:(entriesNamed(container,name).length>0&&(0,import_chunk_5SHDJZS4.decline)(`${(0,import_chunk_5SHDJZS4.code)(
name)} is already written at the destination`),this.#draft.replace(document,key,printEntryKey(name,detectStyle(container),document.text.slice(key.start,key.end))),!0)}#addInsertion({container,names},insertion){
let here=(0,import_chunk_5SHDJZS4.getOrCreate)(this.#insertions,container,()=>new Map);for(let name of names.slice(0,-1)){let next=(0,import_chunk_5SHDJZS4.getOrCreate)(here,name,()=>new Map);here=next instanceof
Map?next:(0,import_chunk_5SHDJZS4.decline)("two values would end up at the same key")}let there=(0,import_chunk_5SHDJZS4.getOrCreate)(here,names.at(-1)??"",()=>insertion);return there===insertion?!0:"\
entry"in there&&"entry"in insertion&&there.entry===insertion.entry?!1:(0,import_chunk_5SHDJZS4.decline)("two values would end up at the same key")}#takeComments(insertions){let previous;for(let insertion of insertions.
values()){insertion instanceof Map&&this.#takeComments(insertion);let entry="entry"in insertion&&this.#removals.has(insertion.entry)?insertion.entry:void 0,headsDocument=entry?.index===0&&!entry.container.
parentEntry;if(entry&&detectLayout(entry.container)==="lines"&&!headsDocument){let{document,entries}=entry.container,range={start:startWithComments(entry),end:entryExtent(entry).end},gap=previous&&previous===
entries[entry.index-1]&&{start:entryExtent(previous).end,end:range.start},hasTags=gap&&findOverlapping(document.fixed,gap).length+findOverlapping(document.generated,gap).length>0;this.#removals.set(entry,
gap&&!hasTags?{...range,start:gap.start}:range)}previous=entry}}#emptiedParents(){let emptied=new Set;for(let parent of[...this.#parents].toSorted((a,b)=>b.start-a.start)){let{child}=parent,isGone=entry=>this.#removals.
has(entry)||emptied.has(entry);child&&!this.#insertions.has(child)&&child.entries.every(isGone)&&emptied.add(parent)}return emptied}#relocateComments(parent,taken){let{text,comments,fixed}=parent.container.
document,firstMoving=entry=>this.#moves.has(entry)?[entry]:entry.child?.entries.flatMap(firstMoving)??[],[firstMoved]=firstMoving(parent),extent=entryExtent(parent),destination=firstMoved&&this.#moves.
get(firstMoved),start=destination&&destination!==parent.container&&!detectStyle(destination).inline?startWithOwnComments(parent):extent.start,stranded=ranges=>findOverlapping(ranges,{start,end:extent.
end}).filter(range=>findOverlapping(taken,range).length===0);stranded(fixed).length>0&&(0,import_chunk_5SHDJZS4.decline)("the parent key would be left with only a template directive in it");let lines=stranded(
comments).map(comment=>`${text.slice(comment.start,comment.end).replaceAll("\r","")}
`);return firstMoved&&this.#relocatedComments.set(firstMoved,lines.join("")),start}#write(container,insertions,gone){let{document}=container,style=detectStyle(container);for(let[name,insertion]of insertions){
entriesNamed(container,name).some(entry=>!gone.has(entry))&&(0,import_chunk_5SHDJZS4.decline)(`${(0,import_chunk_5SHDJZS4.code)(name)} is already written at the destination`);let renamed="entry"in insertion&&
!gone.has(insertion.entry)?insertion.entry.key:void 0;renamed?this.#draft.replace(document,renamed,printEntryKey(name,style,document.text.slice(renamed.start,renamed.end))):this.#draft.insert(container,
[this.#item(name,insertion,style)],chooseInsertionIndex(container,listMovedEntries(insertion),gone))}}#item(name,insertion,style){if(insertion instanceof Map)return printNestedMap(name,Array.from(insertion,
([inner,next])=>this.#item(inner,next,style)),style);if("value"in insertion)return printPair(name,insertion.value,style);let{entry}=insertion,item=printMovedEntry(entry,name,style,this.#removals.get(entry)?.
start??entry.start);return{...item,above:(this.#relocatedComments.get(entry)??"")+(item.above??"")}}};function listMovedEntries(insertion){return insertion instanceof Map?[...insertion.values()].flatMap(
listMovedEntries):"entry"in insertion?[insertion.entry]:[]}function hasBalancedDirectives(entry){let{document}=entry.container;return document.language==="hcl"||document.scopeAt(entry.start)===document.
scopeAt(entryExtent(entry).end)}function copiesSecret(moves,edits){let files=groupEditsByFile(edits);return moves.flatMap(({layer,from})=>layer.kind==="document"?findSecretSpans((0,import_chunk_5SHDJZS4.valueAt)(
layer.tree,from)):[]).some(secret=>findOverlapping(files.get(secret.file)??[],secret).length>0)}function findSecretSpans(value){return value?value.kind==="unknown"?(value.candidates??[]).flatMap(one=>findSecretSpans(
(0,import_chunk_5SHDJZS4.inheritMarks)(one,value))):value.kind==="list"?value.items.flatMap(item=>findSecretSpans((0,import_chunk_5SHDJZS4.inheritMarks)(item,value))):value.kind==="map"?[...value.entries.
values()].flatMap(entry=>findSecretSpans((0,import_chunk_5SHDJZS4.inheritMarks)(entry.value,value))):(0,import_chunk_5SHDJZS4.toPieces)(value).flatMap(piece=>"text"in piece&&piece.sensitive?piece.origin??
[]:[]):[]}function mergeIntoParentMoves(snapshot,moves){let result=[...(0,import_chunk_5SHDJZS4.groupBy)(moves,({from})=>JSON.stringify(from.slice(0,-1))).values()].flatMap(group=>findParentMove(snapshot,
group,moves)??group),given=new Set(moves);return result.some(move=>!given.has(move))?mergeIntoParentMoves(snapshot,result):result}function findParentMove(snapshot,group,all){let[first]=group,{tree}=first.
layer,from=first.from.slice(0,-1),to=first.to.slice(0,-1),parent=(0,import_chunk_5SHDJZS4.valueAt)(tree,from);if(parent?.kind!=="map"||parent.open||parent.entries.size!==group.length||countExistingSteps(
tree,to)===to.length||(0,import_chunk_5SHDJZS4.startsWithPath)(to,from))return;let keepsName=move=>JSON.stringify(move.to)===JSON.stringify([...to,move.from.at(-1)]),entering=all.filter(move=>(0,import_chunk_5SHDJZS4.startsWithPath)(
move.to,to)||(0,import_chunk_5SHDJZS4.startsWithPath)(move.to,from));if(!group.every(keepsName)||entering.length>group.length)return;let entry=(0,import_chunk_5SHDJZS4.unlessDeclined)(()=>findEntryAtPath(
snapshot,tree,from));return entry&&(entry.child?.entries.length??group.length)===group.length?{...first,from,to}:void 0}function draftEdits(steps,snapshot){let draft=new EditDraft(snapshot),keyEditor=new KeyEditor(
draft),ofKind=kind=>steps.filter(step=>step.kind===kind);for(let step of steps)draftStep(draft,keyEditor,step);for(let[layer,moves]of(0,import_chunk_5SHDJZS4.groupBy)(ofKind("move-value"),move=>move.layer))
if(layer.kind==="document")for(let{from,to}of mergeIntoParentMoves(snapshot,moves))keyEditor.move(layer.tree,from,to);for(let[install,additions]of(0,import_chunk_5SHDJZS4.groupBy)(ofKind("add-value"),
step=>step.install))addValues(draft,keyEditor,install,additions);for(let[file,appended]of(0,import_chunk_5SHDJZS4.groupBy)(ofKind("append-blocks"),step=>step.file))appendBlocks(draft,file,appended);for(let dependencies of(0,import_chunk_5SHDJZS4.groupBy)(
ofKind("add-dependency"),({block})=>(0,import_chunk_5SHDJZS4.spanKey)(block)).values())addDependencies(draft,dependencies);keyEditor.finish();for(let step of ofKind("insert-successors"))insertSuccessors(
draft,step);let edits=draft.edits();return edits.some(({file})=>(0,import_chunk_5SHDJZS4.isMounted)(file))&&(0,import_chunk_5SHDJZS4.decline)("the edit would be in a module from outside the repository"),
copiesSecret(ofKind("move-value"),edits)&&(0,import_chunk_5SHDJZS4.decline)("the edit would write out a sensitive value"),edits.length>0?edits:(0,import_chunk_5SHDJZS4.decline)("the edit would change \
nothing")}function draftStep(draft,keyEditor,step){if("layer"in step&&step.layer.injected&&(0,import_chunk_5SHDJZS4.decline)("a module from outside the repository sets the value"),isFieldStep(step))return editField(
draft,keyEditor,step);switch(step.kind){case"move-value":return step.layer.kind==="set"?renameSet(draft,step.layer.entry,step.from,step.to):void 0;case"remove-value":return step.layer.kind==="set"?removeSet(
draft,step.layer.entry,step.path):keyEditor.remove(step.layer.tree,step.path);case"replace-value":return replaceValue(draft,step);case"replace-text":return replaceText(draft,step.old,step.start,step.end,
step.text);case"set-attribute":return setAttribute(draft,step);case"convert-value":return convertValue(draft,step);case"rename-reference":return renameReference(draft,step);case"split-member":return splitMember(
draft,step);case"convert-nestings":return convertNestings(draft,step);case"rename-member":return renameMember(draft,step);case"remove-member":return removeMember(draft,step);case"add-nested-block":return addNestedBlock(
draft,step);case"replace-block":return replaceBlock(draft,step);case"replace-resource":return replaceResource(draft,step);case"add-items":return addItems(draft,step);case"replace-list":return replaceList(
draft,step);case"insert-items":return insertItems(draft,step);case"insert-blocks":return insertBlocks(draft,step);case"add-dependency":case"add-value":case"append-blocks":case"insert-successors":return}}
var FMT_INDENT="  ";function levelsAfter(levels,{opens}){if(opens===0)return levels;if(opens>0)return[...levels,opens];let remaining=[...levels];for(let closes=-opens;closes>0&&remaining.length>0;){let open=remaining.
pop()??0;open>closes&&remaining.push(open-closes),closes-=open}return remaining}var levelsByOffset=(0,import_chunk_5SHDJZS4.memoizeWeak)(({text})=>{let levels=[],byOffset=new Map([[0,levels]]);for(let line of splitFormatLines(
text))levels=levelsAfter(levels,line),byOffset.set(line.end,levels);return byOffset});function checkIndentation(text,atStart){let corrections=[],levels=atStart;for(let line of splitFormatLines(text)){
let next=levelsAfter(levels,line),wanted=FMT_INDENT.repeat(Math.min(levels.length,next.length)),actual=indentationAt(text,line.start);actual!==wanted&&restOfLine(text,line.start).trim()!==""&&corrections.
push({start:line.start,end:line.start+actual.length,text:wanted}),levels=next}return{corrections,atEnd:levels}}function findIndentationCorrections(source,lines,edited){let levels=levelsByOffset(source).
get(lines.start);if(!levels)return[];let after=checkIndentation(edited,levels);if(after.corrections.length===0||(0,import_chunk_5SHDJZS4.unlessDeclined)(()=>requireHclDocument(source).indentUnit)!==FMT_INDENT)
return[];let before=checkIndentation(source.text.slice(lines.start,lines.end),levels);return before.corrections.length===0&&(0,import_node_util.isDeepStrictEqual)(before.atEnd,after.atEnd)?after.corrections:
[]}var import_source12=(0,import_chunk_5SHDJZS4.__toESM)((0,import_chunk_5SHDJZS4.require_source)(),1),getAlignmentGroups=(0,import_chunk_5SHDJZS4.memoizeWeak)(({text})=>findAlignmentGroups2(text));function realignEdits(edits,snapshot){
let all=[...groupEditsByFile(edits)].flatMap(([file,inFile])=>(0,import_source12.isHcl)(file)?realignFile((0,import_source12.loadSourceText)(snapshot,file),inFile):inFile);return minimiseEdits(all,snapshot)}
function realignFile(source,edits){let{file,text}=source,groups=getAlignmentGroups(source),groupAt=offset=>lastStartingBy(groups,offset)??{start:0,end:0,lines:[]},isAligned=group=>group.aligned??=findMisalignments(
text.slice(group.start,group.end)).length===0;return groupTouchingRanges(edits,({start,end})=>({start:groupAt(groupAt(start).start-1).start,end:groupAt(groupAt(end).end).end})).flatMap(window=>{let inside=[];
for(let at=window.start;at<window.end;at=groupAt(at).end)inside.push(groupAt(at));if(!inside.every(isAligned))return window.items;let padded=(earlier,paddings)=>composeEdits(text,earlier,paddings.map(
padding=>({...padding,file}))),inOneLine=realignSingleLine(text,groupAt(window.items[0]?.start??0),window.items);if(inOneLine)return padded(window.items,inOneLine);let inFile=paddings=>paddings.map(each=>shiftRange(
each,window.start)),corrections=findIndentationCorrections(source,window,editedSlice(text,window,window.items)),indented=padded(window.items,inFile(corrections));return padded(indented,inFile(findMisalignments(
editedSlice(text,window,indented))))})}function realignSingleLine(text,group,edits){let line=lastStartingBy(group.lines,edits[0]?.start??0);if(!line||line.nested||line.comment!==void 0||!edits.every(({
end})=>end<line.end))return;let isWidest=({equals=0})=>text[equals-2]!==" ";group.widest??=group.lines.every(({equals})=>equals!==void 0)?group.lines.filter(isWidest):[];let other=group.widest.find(widest=>widest!==
line),edited=editedSlice(text,line,edits),[only,...more]=splitFormatLines(edited);if(!other||only?.equals===void 0||only.comment!==void 0||more.length>0)return;let above=`${text.slice(other.start,other.
equals)}= 0
`,paddings=findMisalignments(above+edited);return paddings.every(({start})=>start>=above.length)?paddings.map(padding=>shiftRange(padding,line.start-above.length)):void 0}function findAlignmentGroups2(text){
let runs=[];for(let line of splitFormatLines(text)){let run=runs.at(-1),previous=run?.at(-1),shares=cell=>line[cell]!==void 0&&previous?.[cell]!==void 0;run&&(line.nested||shares("equals")||shares("co\
mment"))?run.push(line):runs.push([line])}return runs.map(lines=>({start:lines[0].start,end:(lines.at(-1)??lines[0]).end,lines}))}0&&(module.exports={ancestry,composeEdits,countExistingSteps,draftEdits,findOverlapping,findTopLevelNode,groupEditsByFile,groupTouchingRanges,isFieldStep,lengthChange,minimiseEdits,rangesAfterEdits,rangesTouch,
realignEdits,requireHclDocument,requireYamlDocument,shiftRange});
module.exports={...module.exports};
