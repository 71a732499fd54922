'use strict';
var __defProp=Object.defineProperty;var __getOwnPropDesc=Object.getOwnPropertyDescriptor;var __getOwnPropNames=Object.getOwnPropertyNames;var __hasOwnProp=Object.prototype.hasOwnProperty;var __export=(target,all)=>{for(var name in all)__defProp(target,name,{get:all[name],enumerable:!0})},__copyProps=(to,from,except,desc)=>{if(from&&typeof from=="object"||typeof from=="function")for(let key of __getOwnPropNames(
from))!__hasOwnProp.call(to,key)&&key!==except&&__defProp(to,key,{get:()=>from[key],enumerable:!(desc=__getOwnPropDesc(from,key))||desc.enumerable});return to};var __toCommonJS=mod=>__copyProps(__defProp({},"__esModule",{value:!0}),mod);var stdin_exports={};__export(stdin_exports,{BODY_LIMIT:()=>BODY_LIMIT,formatCommentBody:()=>formatCommentBody,formatRuleLink:()=>formatRuleLink,formatSummary:()=>formatSummary});module.exports=__toCommonJS(
stdin_exports);var import_chunk_MUW3FN6V=require("./chunk-MUW3FN6V.js"),import_chunk_PTDDSZQO=require("./chunk-PTDDSZQO.js"),import_chunk_5SHDJZS4=require("./chunk-5SHDJZS4.js"),markdownBytes=parts=>parts.
reduce((sum,part)=>sum+(0,import_chunk_5SHDJZS4.byteLength)(part)+2,0),rowBytes=rows=>markdownBytes(rows.map(({text})=>text)),countRows=rows=>rows.reduce((sum,{count})=>sum+count,0);function takeRowsThatFit(rows,room){
let used=0,first=rows.findIndex(({text})=>(used+=markdownBytes([text]))>room);return first<0?rows:rows.slice(0,first)}var formatOmissionNote=(count,noun,where)=>count>0?`${(0,import_chunk_5SHDJZS4.formatCount)(
count,`more ${noun} is`,`more ${noun}s are`)} in ${where}.`:"",import_diff=(0,import_chunk_5SHDJZS4.__toESM)((0,import_chunk_PTDDSZQO.require_diff)(),1),BODY_LIMIT=6e4,MAX_RELATED=10,MAX_UNFOLDED_DIFF_LINES=14,
TOO_LONG="The fix is too long to show here. `scan --diff` prints it, and `scan --fix` writes it.",SEVERITY_LABELS={error:"Error",warning:"Warning",notice:"Notice"},formatRuleLink=rule=>`[${(0,import_chunk_5SHDJZS4.code)(
rule)}](${(0,import_chunk_5SHDJZS4.ruleUrl)(rule)})`;function formatCommentBody(result,findings,options={}){let alike=[...(0,import_chunk_5SHDJZS4.groupBy)(findings,({rule,detail})=>`${rule} ${detail}`).
values()],write=showsCode=>{let filter=(0,import_chunk_5SHDJZS4.createRepetitionFilter)(),context={...options,result,say:(text="")=>(0,import_chunk_5SHDJZS4.escapeMarkdown)(filter(text)),showsCode,writtenFixes:new Set},
omission=!showsCode&&findings.some(({fix})=>fix)?TOO_LONG:void 0;return(0,import_chunk_5SHDJZS4.joinParagraphs)([...alike.map(group=>formatFindingGroup(context,group)),omission,options.note])},body=write(
!0);return(0,import_chunk_5SHDJZS4.byteLength)(body)<=BODY_LIMIT?body:write(!1)}function formatFindingGroup(context,originals){let{result,say,displayPath=import_chunk_5SHDJZS4.pathFromRoot}=context,findings=originals.
map(finding=>(0,import_chunk_5SHDJZS4.maskFinding)(result,finding)),titles=new Set(findings.map(({severity,title})=>`**${SEVERITY_LABELS[severity]}: ${(0,import_chunk_5SHDJZS4.escapeMarkdown)(title)}*\
*`)),[firstTitle,...otherTitles]=titles,instances=findings.flatMap(finding=>finding.instances),examples=hasFix=>[...new Set(findings.flatMap(({example,fix})=>example&&context.showsCode&&fix!==void 0===
hasFix?(0,import_chunk_5SHDJZS4.formatCodeBlock)(example.text,example.language):[]))],lead=[`${firstTitle} \xB7 ${formatRuleLink(originals[0].rule)}`,...otherTitles,...findings.map(({detail})=>say(detail)),
say((0,import_chunk_5SHDJZS4.describeAffectedInstances)({...originals[0],instances},displayPath)),formatRelatedList(context,findings),...examples(!1),...originals.map(({fix},index)=>fix&&formatFixSection(
context,fix,findings[index]?.fix??fix)),...findings.map(finding=>say((0,import_chunk_5SHDJZS4.formatNoFixNote)(finding)))],rest=(0,import_chunk_5SHDJZS4.joinParagraphs)([...findings.flatMap(({caveats=[]})=>caveats.
map(say)),...examples(!0)]);return(0,import_chunk_5SHDJZS4.joinParagraphs)([...lead,rest&&(0,import_chunk_5SHDJZS4.formatCollapsible)("Before you apply",rest)])}function formatFixSection(context,fix,maskedFix){
let{say,suggestion,writtenFixes}=context;if(writtenFixes.has(fix))return;writtenFixes.add(fix);let title=(0,import_chunk_5SHDJZS4.ensureFullStop)(`Fix: ${maskedFix.title}`);if(!context.showsCode)return say(
`${title} ${maskedFix.effect}`);if(suggestion?.fix===fix)return(0,import_chunk_5SHDJZS4.joinParagraphs)([say(`${title} ${maskedFix.effect}`),(0,import_chunk_5SHDJZS4.formatSuggestionBlock)(suggestion.
lines)]);let diff=formatFixDiff(context,fix);if(diff.split(`
`).length<=MAX_UNFOLDED_DIFF_LINES)return(0,import_chunk_5SHDJZS4.joinParagraphs)([say(`${title} ${maskedFix.effect}`),diff]);let[mainEffect="",...otherEffects]=(0,import_chunk_5SHDJZS4.splitSentences)(
maskedFix.effect),lead=say(`${title} ${mainEffect}`),more=say(otherEffects.join(" "));return(0,import_chunk_5SHDJZS4.joinParagraphs)([lead,(0,import_chunk_5SHDJZS4.formatCollapsible)(more?"The change,\
 and what else it does":"The change",more,diff)])}function formatRelatedList(context,findings){let related=findings.flatMap(finding=>finding.related??[]),items=[...(0,import_chunk_5SHDJZS4.groupBy)(related,
({message})=>message)].flatMap(([message,places])=>{let links=[...new Set(places.map(({span})=>(0,import_chunk_5SHDJZS4.formatLocationLink)(context.result.snapshot,span,context)))],more2=links.length>
MAX_RELATED?` and ${links.length-MAX_RELATED} more`:"";return`- ${links.slice(0,MAX_RELATED).join(", ")}${more2}: ${(0,import_chunk_5SHDJZS4.escapeMarkdown)(message)}`}),more=items.length>MAX_RELATED?
[`- and ${(0,import_chunk_5SHDJZS4.formatCount)(items.length-MAX_RELATED,"more place")}`]:[];return[...items.slice(0,MAX_RELATED),...more].join(`
`)}function formatFixDiff({result,say,displayPath=import_chunk_5SHDJZS4.pathFromRoot},fix){let blocks=(0,import_diff.buildFixDiff)(result,fix)?.map(({file,isNew,hunks})=>{let lines=hunks.flatMap(hunk=>[
(0,import_diff.formatHunkHeader)(hunk),...hunk.lines]);return`${(0,import_chunk_5SHDJZS4.code)(displayPath(file))}${isNew?" (new file)":""}
${(0,import_chunk_5SHDJZS4.formatCodeBlock)(lines.join(`
`),"diff")}`});return blocks?(0,import_chunk_5SHDJZS4.joinParagraphs)(blocks):say(import_chunk_5SHDJZS4.FIX_WITHHELD_NOTE)}var MAX_LOCATIONS=3;function buildCoverageLists(result,options){let changed=result.
addons.filter(({change})=>change),others=result.addons.filter(({change})=>!change),unchecked=others.filter(({checked})=>checked!=="full").length,othersTitle=(0,import_chunk_5SHDJZS4.formatCount)(others.
length,changed.length>0?"unchanged add-on":"add-on"),skipped=result.skipped.map(({file,reason})=>({text:`- ${(0,import_chunk_5SHDJZS4.code)((options.displayPath??import_chunk_5SHDJZS4.pathFromRoot)(file))}\
: ${(0,import_chunk_5SHDJZS4.escapeMarkdown)((0,import_chunk_5SHDJZS4.maskSecrets)(result,reason))}`,count:1}));return[{title:"What changed",noun:"changed add-on",rows:changeRows(result,changed,options),
isFolded:!1},{title:othersTitle+(unchecked>0?`, ${unchecked} not fully checked`:""),noun:"add-on",rows:addonRows(result,others,options),isFolded:!0},{title:`${(0,import_chunk_5SHDJZS4.formatCount)(result.
unread.length,"unread source")} of add-ons`,noun:"source",rows:unreadRows(result,options),isFolded:!0},{title:(0,import_chunk_5SHDJZS4.formatCount)(skipped.length,"skipped file"),noun:"file",rows:skipped,
isFolded:!0}].filter(({rows})=>rows.length>0)}function formatCoverageSections(lists,room,rest){let kept=new Map,left=room;for(let list of lists.toSorted((a,b)=>rowBytes(a.rows)-rowBytes(b.rows))){let rows=takeRowsThatFit(
list.rows,left/(lists.length-kept.size));kept.set(list,rows),Number.isFinite(left)&&(left-=rowBytes(rows))}return lists.map(list=>{let rows=kept.get(list)??[],omitted=formatOmissionNote(countRows(list.
rows)-countRows(rows),list.noun,rest),body=(0,import_chunk_5SHDJZS4.joinParagraphs)([rows.map(({text})=>text).join(`
`),omitted]);return list.isFolded?(0,import_chunk_5SHDJZS4.formatCollapsible)(list.title,body):(0,import_chunk_5SHDJZS4.joinParagraphs)([`**${list.title}**`,body])})}function formatDeclarationLocation(result,declaration,options){
return[`at ${(0,import_chunk_5SHDJZS4.formatLocationLink)(result.snapshot,declaration[0].span,options)}`,(0,import_chunk_MUW3FN6V.formatRoots)(declaration,options.displayPath??import_chunk_5SHDJZS4.pathFromRoot)].
filter(Boolean).join(", ")}function describeChange({change,version}){let previous=change?.previousVersion??null;if(change?.kind==="added")return version===null?"added":`${(0,import_chunk_5SHDJZS4.code)(
version)} added`;if(previous===version)return version===null?"changed":`${(0,import_chunk_5SHDJZS4.code)(version)} reconfigured`;let show=text=>text===null?"an unknown version":(0,import_chunk_5SHDJZS4.code)(
text);return`from ${show(previous)} to ${show(version)}`}var underHeading=(heading,rows)=>rows.map(({text,count},index)=>({text:`${index===0?`- ${heading}
`:""}  - ${text}`,count}));function changeRows(result,changed,options){let declarations=(0,import_chunk_MUW3FN6V.groupByDeclaration)(result,changed,addon=>describeChange(addon)+(0,import_chunk_MUW3FN6V.formatCoverageLabel)(
addon));return[...(0,import_chunk_5SHDJZS4.groupBy)(declarations,declaration=>`${(0,import_chunk_MUW3FN6V.formatGroupName)(declaration)} ${describeChange(declaration[0])}`)].flatMap(([text,sameChange])=>{
let rows=Array.from((0,import_chunk_5SHDJZS4.groupBy)(sameChange,([first])=>(0,import_chunk_MUW3FN6V.formatCoverageLabel)(first)),([label,group])=>{let places=group.slice(0,MAX_LOCATIONS).map(declaration=>formatDeclarationLocation(
result,declaration,options));return group.length>MAX_LOCATIONS&&places.push(`and in ${(0,import_chunk_5SHDJZS4.formatCount)(group.length-MAX_LOCATIONS,"more place")}`),{text:`${(0,import_chunk_5SHDJZS4.escapeMarkdown)(
label)} (${places.join("; ")})`,count:group.flat().length}});return underHeading(text,rows)})}function addonRows(result,addons,options){return[...(0,import_chunk_MUW3FN6V.groupByCoverage)(result,addons)].
flatMap(([label,declarations])=>underHeading((0,import_chunk_5SHDJZS4.escapeMarkdown)(label),declarations.map(declaration=>({text:`${(0,import_chunk_MUW3FN6V.formatNameAndVersions)(declaration)} ${formatDeclarationLocation(
result,declaration,options)}`,count:declaration.length}))))}function unreadRows(result,options){let unread=result.unread.map(source=>(0,import_chunk_5SHDJZS4.maskUnreadSource)(result,source));return[...(0,import_chunk_5SHDJZS4.groupBy)(
unread,({reason})=>reason)].flatMap(([reason,sources])=>underHeading((0,import_chunk_5SHDJZS4.escapeMarkdown)(`Not read, because ${reason}`),sources.map(({what,span})=>({text:`${(0,import_chunk_5SHDJZS4.escapeMarkdown)(
what)} at ${(0,import_chunk_5SHDJZS4.formatLocationLink)(result.snapshot,span,options)}`,count:1}))))}var FRAME_BYTES=1e3,COVERAGE_SHARE=.2,MAX_LOCATIONS2=12;function formatSummary(result,options={}){
let{notes=[],limit=BODY_LIMIT,coverageLimit=1/0,rest="the JSON report"}=options,opening=(0,import_chunk_5SHDJZS4.joinParagraphs)([`### ${import_chunk_5SHDJZS4.PRODUCT}`,(0,import_chunk_MUW3FN6V.formatResultLine)(
result),(0,import_chunk_MUW3FN6V.formatDownloadLine)(result,"download"),...new Set(notes)]),room=limit-(0,import_chunk_5SHDJZS4.byteLength)(opening)-FRAME_BYTES-6*(0,import_chunk_5SHDJZS4.byteLength)(
rest),lists=buildCoverageLists(result,options),reserved=Math.min(rowBytes(lists.flatMap(({rows})=>rows)),room*COVERAGE_SHARE,coverageLimit),findings=formatFindingSections(result,options,room-reserved,
rest),coverage=formatCoverageSections(lists,Math.min(room-markdownBytes(findings),coverageLimit),rest);return`${(0,import_chunk_5SHDJZS4.joinParagraphs)([opening,...findings,...coverage])}
`}function buildFindingRows(result,all,options){let alike=(0,import_chunk_5SHDJZS4.groupBy)((0,import_chunk_5SHDJZS4.sortBySeverity)(all),({rule,severity,title,detail})=>[rule,severity,title,detail].join());
return Array.from(alike.values(),findings=>{let{severity,title,rule}=(0,import_chunk_5SHDJZS4.maskFinding)(result,findings[0]),links=new Set(findings.map(({span})=>(0,import_chunk_5SHDJZS4.formatLocationLink)(
result.snapshot,span,options))),places=(0,import_chunk_5SHDJZS4.formatList)([...links],"and",MAX_LOCATIONS2);return{text:`- **${SEVERITY_LABELS[severity]}:** ${(0,import_chunk_5SHDJZS4.escapeMarkdown)(
title)} \xB7 ${places} \xB7 ${formatRuleLink(rule)}`,count:findings.length,findings,places}})}function formatFindingSections(result,options,room,rest){let isInline=({fingerprint})=>options.inline?.has(
fingerprint)??!1,withComment=result.findings.filter(isInline),withoutComment=result.findings.filter(finding=>!isInline(finding)),rows=takeRowsThatFit([withoutComment,withComment].flatMap(findings=>buildFindingRows(
result,findings,options)),room),spare=room-rowBytes(rows),whole=[],shortened=[],commented=[];for(let{text,findings,places}of rows){if(isInline(findings[0])){commented.push(text);continue}let section=`\
#### ${places}

${formatCommentBody(result,findings,options)}`,growth=(0,import_chunk_5SHDJZS4.byteLength)(section)-(0,import_chunk_5SHDJZS4.byteLength)(text);growth>spare?shortened.push(text):(whole.push(section),spare-=
growth)}let list=(heading,items)=>items.length>0?[heading,items.join(`
`)]:[];return[...list("In review comments:",commented),...whole,...list(`There is no room for the details of these, which are in ${rest}:`,shortened),formatOmissionNote(result.findings.length-countRows(
rows),"finding",rest)]}0&&(module.exports={BODY_LIMIT,formatCommentBody,formatRuleLink,formatSummary});
module.exports={...module.exports};
