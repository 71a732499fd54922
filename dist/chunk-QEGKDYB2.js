'use strict';
var __defProp=Object.defineProperty;var __getOwnPropDesc=Object.getOwnPropertyDescriptor;var __getOwnPropNames=Object.getOwnPropertyNames;var __hasOwnProp=Object.prototype.hasOwnProperty;var __export=(target,all)=>{for(var name in all)__defProp(target,name,{get:all[name],enumerable:!0})},__copyProps=(to,from,except,desc)=>{if(from&&typeof from=="object"||typeof from=="function")for(let key of __getOwnPropNames(
from))!__hasOwnProp.call(to,key)&&key!==except&&__defProp(to,key,{get:()=>from[key],enumerable:!(desc=__getOwnPropDesc(from,key))||desc.enumerable});return to};var __toCommonJS=mod=>__copyProps(__defProp({},"__esModule",{value:!0}),mod);var stdin_exports={};__export(stdin_exports,{diffLines:()=>diffLines,structuredPatch:()=>structuredPatch});module.exports=__toCommonJS(stdin_exports);var enqueueTaskCalls=0,lastSetTimeoutTime=0;function enqueueTask(callback){
if(++enqueueTaskCalls%10==0&&Date.now()-lastSetTimeoutTime>=50){lastSetTimeoutTime=Date.now(),setTimeout(callback,0);return}let{port1,port2}=new MessageChannel;port1.onmessage=()=>{port1.close(),callback()},
port2.postMessage(void 0)}var Diff=class _Diff{diff(oldStr,newStr,options={}){let callback;typeof options=="function"?(callback=options,options={}):"callback"in options&&(callback=options.callback);let oldString=this.
castInput(oldStr,options),newString=this.castInput(newStr,options),oldTokens=this.removeEmpty(this.tokenize(oldString,options)),newTokens=this.removeEmpty(this.tokenize(newString,options));return this.
diffWithOptionsObj(oldTokens,newTokens,options,callback)}diffWithOptionsObj(oldTokens,newTokens,options,callback){var _a;let done=lastComponent=>{let components=[];for(let component=lastComponent;component;){
let previous=component.previousComponent;delete component.previousComponent,components.push(component),component=previous}components.reverse(),plan&&(components=this.expandDiscarded(components,plan,options));
let value=this.buildValues(components,newTokens,oldTokens);if(value=this.postProcess(value,options),callback){enqueueTask(function(){callback(value)});return}else return value},editLength=1,maxEditLength=oldTokens.
length+newTokens.length;options.maxEditLength!=null&&(maxEditLength=Math.min(maxEditLength,options.maxEditLength));let maxExecutionTime=(_a=options.timeout)!==null&&_a!==void 0?_a:1/0,abortAfterTimestamp=Date.
now()+maxExecutionTime,oldNormalizedAll=oldTokens.map(token=>this.normalizeToken(token,options)),newNormalizedAll=newTokens.map(token=>this.normalizeToken(token,options)),plan=this.buildDiscardPlan(oldTokens,
newTokens,oldNormalizedAll,newNormalizedAll,options),oldNormalized=plan?plan.discard.oldSkNorm:oldNormalizedAll,newNormalized=plan?plan.discard.newSkNorm:newNormalizedAll,newLen=newNormalized.length,oldLen=oldNormalized.
length;if(plan&&(maxEditLength-=plan.discard.discardedOld+plan.discard.discardedNew),maxEditLength<0){callback&&enqueueTask(function(){callback(void 0)});return}let initialPath={oldPos:-1,lastComponent:void 0},
newPos=this.extractCommon(initialPath,newNormalized,oldNormalized,0,options);if(initialPath.oldPos+1>=oldLen&&newPos+1>=newLen)return done(initialPath.lastComponent);let offset=newLen+1,bestPath=new Array(
oldLen+newLen+3);bestPath[offset]=initialPath;let minDiagonalToConsider=-1/0,maxDiagonalToConsider=1/0;initialPath.oldPos+1>=oldLen&&(maxDiagonalToConsider=-1),newPos+1>=newLen&&(minDiagonalToConsider=
1);let execEditLength=()=>{for(let k=Math.max(minDiagonalToConsider,-editLength);k<=Math.min(maxDiagonalToConsider,editLength);k+=2){let basePath,removePath=bestPath[offset+k-1],addPath=bestPath[offset+
k+1];removePath&&(bestPath[offset+k-1]=void 0);let canAdd=addPath&&addPath.oldPos-k<newLen,canRemove=removePath&&removePath.oldPos+1<oldLen;if(!canAdd&&!canRemove){bestPath[offset+k]=void 0;continue}if(!canRemove||
canAdd&&removePath.oldPos<addPath.oldPos?basePath=this.addToPath(addPath,!0,!1,0,options):basePath=this.addToPath(removePath,!1,!0,1,options),newPos=this.extractCommon(basePath,newNormalized,oldNormalized,
k,options),basePath.oldPos+1>=oldLen&&newPos+1>=newLen)return done(basePath.lastComponent)||!0;bestPath[offset+k]=basePath,basePath.oldPos+1>=oldLen&&(maxDiagonalToConsider=Math.min(maxDiagonalToConsider,
k-1)),newPos+1>=newLen&&(minDiagonalToConsider=Math.max(minDiagonalToConsider,k+1))}editLength++};if(callback)(function exec(){enqueueTask(function(){if(editLength>maxEditLength||Date.now()>abortAfterTimestamp)
return callback(void 0);execEditLength()||exec()})})();else for(;editLength<=maxEditLength&&Date.now()<=abortAfterTimestamp;){let ret=execEditLength();if(ret)return ret}}addToPath(path,added,removed,oldPosInc,options){
let last=path.lastComponent;return last&&!options.oneChangePerToken&&last.added===added&&last.removed===removed?{oldPos:path.oldPos+oldPosInc,lastComponent:{count:last.count+1,added,removed,previousComponent:last.
previousComponent}}:{oldPos:path.oldPos+oldPosInc,lastComponent:{count:1,added,removed,previousComponent:last}}}extractCommon(basePath,newTokens,oldTokens,k,options){let newLen=newTokens.length,oldLen=oldTokens.
length,oldPos=basePath.oldPos,newPos=oldPos-k,commonCount=0;for(;newPos+1<newLen&&oldPos+1<oldLen&&this.equals(oldTokens[oldPos+1],newTokens[newPos+1],options);)newPos++,oldPos++,commonCount++,options.
oneChangePerToken&&(basePath.lastComponent={count:1,previousComponent:basePath.lastComponent,added:!1,removed:!1});return commonCount&&!options.oneChangePerToken&&(basePath.lastComponent={count:commonCount,
previousComponent:basePath.lastComponent,added:!1,removed:!1}),basePath.oldPos=oldPos,newPos}equals(left,right,options){return options.comparator?options.comparator(left,right):left===right}normalizeToken(token,options){
return options.ignoreCase&&typeof token=="string"?token.toLowerCase():token}buildDiscardPlan(oldTokens,newTokens,oldNormalized,newNormalized,options){if(options.comparator||this.equals!==_Diff.prototype.
equals)return;let minLen=Math.min(oldNormalized.length,newNormalized.length),prefixLen=0;for(;prefixLen<minLen&&oldNormalized[prefixLen]===newNormalized[prefixLen];)prefixLen++;let oldValues=new Set;for(let i=prefixLen;i<
oldNormalized.length;i++)oldValues.add(oldNormalized[i]);let newValues=new Set;for(let i=prefixLen;i<newNormalized.length;i++)newValues.add(newNormalized[i]);function buildSkeleton(norm,otherValues){let skNorm=[],
skToOrig=[];for(let i=prefixLen;i<norm.length;i++)!Number.isNaN(norm[i])&&otherValues.has(norm[i])&&(skNorm.push(norm[i]),skToOrig.push(i));return{skNorm,skToOrig}}let oldS=buildSkeleton(oldNormalized,
newValues),newS=buildSkeleton(newNormalized,oldValues);return{prefixLen,discard:{oldSkNorm:oldS.skNorm,newSkNorm:newS.skNorm,oldSkToOrig:oldS.skToOrig,newSkToOrig:newS.skToOrig,discardedOld:oldNormalized.
length-prefixLen-oldS.skNorm.length,discardedNew:newNormalized.length-prefixLen-newS.skNorm.length}}}expandDiscarded(components,plan,options){let{prefixLen,discard}=plan,endOld=prefixLen+discard.discardedOld+
discard.oldSkNorm.length,endNew=prefixLen+discard.discardedNew+discard.newSkNorm.length,out=[];function emit(count,added,removed){if(options.oneChangePerToken)for(let i=0;i<count;i++)out.push({added,removed,
count:1});else count&&out.push({added,removed,count})}emit(prefixLen,!1,!1);let skOld=0,skNew=0,oldGapStart=prefixLen,newGapStart=prefixLen;for(let component of components)if(component.added)skNew+=component.
count;else if(component.removed)skOld+=component.count;else{let equalCount=0;for(let i=0;i<component.count;i++){let oldGapEnd=discard.oldSkToOrig[skOld++],newGapEnd=discard.newSkToOrig[skNew++];(oldGapEnd!==
oldGapStart||newGapEnd!==newGapStart)&&(emit(equalCount,!1,!1),equalCount=0,emit(oldGapEnd-oldGapStart,!1,!0),emit(newGapEnd-newGapStart,!0,!1)),equalCount++,oldGapStart=oldGapEnd+1,newGapStart=newGapEnd+
1}emit(equalCount,!1,!1)}return emit(endOld-oldGapStart,!1,!0),emit(endNew-newGapStart,!0,!1),out}removeEmpty(array){let ret=[];for(let i=0;i<array.length;i++)array[i]&&ret.push(array[i]);return ret}castInput(value,options){
return value}tokenize(value,options){return Array.from(value)}join(chars){return chars.join("")}postProcess(changeObjects,options){return changeObjects}get useLongestToken(){return!1}buildValues(components,newTokens,oldTokens){
let componentLen=components.length,componentPos=0,newPos=0,oldPos=0;for(;componentPos<componentLen;componentPos++){let component=components[componentPos];if(component.removed)component.value=this.join(
oldTokens.slice(oldPos,oldPos+component.count)),oldPos+=component.count;else{if(!component.added&&this.useLongestToken){let value=newTokens.slice(newPos,newPos+component.count);value=value.map(function(value2,i){
let oldValue=oldTokens[oldPos+i];return oldValue.length>value2.length?oldValue:value2}),component.value=this.join(value)}else component.value=this.join(newTokens.slice(newPos,newPos+component.count));
newPos+=component.count,component.added||(oldPos+=component.count)}}return components}},LineDiff=class extends Diff{constructor(){super(...arguments),this.tokenize=tokenize}normalizeToken(token,options){
return token=super.normalizeToken(token,options),options.ignoreWhitespace?(!options.newlineIsToken||!token.includes(`
`))&&(token=token.trim()):options.ignoreNewlineAtEof&&!options.newlineIsToken&&token.endsWith(`
`)&&(token=token.slice(0,-1)),token}},lineDiff=new LineDiff;function diffLines(oldStr,newStr,options){return lineDiff.diff(oldStr,newStr,options)}function tokenize(value,options){if(options.stripTrailingCr&&
(value=value.replace(/\r\n/g,`
`)),options.newlineIsToken){let tokens=value.split(/(\n|\r\n)/);return tokens[tokens.length-1]||tokens.pop(),tokens}return value.match(/.*?\n|.+$/gs)||[]}function structuredPatch(oldFileName,newFileName,oldStr,newStr,oldHeader,newHeader,options){
let optionsObj;options?typeof options=="function"?optionsObj={callback:options}:optionsObj=options:optionsObj={};let{context=4}=optionsObj;if(optionsObj.newlineIsToken)throw new Error("newlineIsToken \
may not be used with patch-generation functions, only with diffing functions");if(optionsObj.callback){let{callback}=optionsObj;diffLines(oldStr,newStr,{...optionsObj,callback:diff=>{let patch=diffLinesResultToPatch(
diff);callback(patch)}})}else return diffLinesResultToPatch(diffLines(oldStr,newStr,optionsObj));function diffLinesResultToPatch(diff){if(!diff)return;diff.push({value:"",lines:[]});function contextLines(lines){
return lines.map(function(entry){return" "+entry})}let hunks=[],oldRangeStart=0,newRangeStart=0,curRange=[],oldLine=1,newLine=1;for(let i=0;i<diff.length;i++){let current=diff[i],lines=current.lines||
splitLines(current.value);if(current.lines=lines,current.added||current.removed){if(!oldRangeStart){let prev=diff[i-1];oldRangeStart=oldLine,newRangeStart=newLine,prev&&(curRange=context>0?contextLines(
prev.lines.slice(-context)):[],oldRangeStart-=curRange.length,newRangeStart-=curRange.length)}for(let line of lines)curRange.push((current.added?"+":"-")+line);current.added?newLine+=lines.length:oldLine+=
lines.length}else{if(oldRangeStart)if(lines.length<=context*2&&i<diff.length-2)for(let line of contextLines(lines))curRange.push(line);else{let contextSize=Math.min(lines.length,context);for(let line of contextLines(
lines.slice(0,contextSize)))curRange.push(line);let hunk={oldStart:oldRangeStart,oldLines:oldLine-oldRangeStart+contextSize,newStart:newRangeStart,newLines:newLine-newRangeStart+contextSize,lines:curRange};
hunks.push(hunk),oldRangeStart=0,newRangeStart=0,curRange=[]}oldLine+=lines.length,newLine+=lines.length}}for(let hunk of hunks)for(let i=0;i<hunk.lines.length;i++)hunk.lines[i].endsWith(`
`)?hunk.lines[i]=hunk.lines[i].slice(0,-1):(hunk.lines.splice(i+1,0,"\\ No newline at end of file"),i++);return{oldFileName,newFileName,oldHeader,newHeader,hunks}}}function splitLines(text){let hasTrailingNl=text.
endsWith(`
`),result=text.split(`
`).map(line=>line+`
`);return hasTrailingNl?result.pop():result.push(result.pop().slice(0,-1)),result}0&&(module.exports={diffLines,structuredPatch});
module.exports={...module.exports};
