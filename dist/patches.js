'use strict';
var __defProp=Object.defineProperty;var __getOwnPropDesc=Object.getOwnPropertyDescriptor;var __getOwnPropNames=Object.getOwnPropertyNames;var __hasOwnProp=Object.prototype.hasOwnProperty;var __export=(target,all)=>{for(var name in all)__defProp(target,name,{get:all[name],enumerable:!0})},__copyProps=(to,from,except,desc)=>{if(from&&typeof from=="object"||typeof from=="function")for(let key of __getOwnPropNames(
from))!__hasOwnProp.call(to,key)&&key!==except&&__defProp(to,key,{get:()=>from[key],enumerable:!(desc=__getOwnPropDesc(from,key))||desc.enumerable});return to};var __toCommonJS=mod=>__copyProps(__defProp({},"__esModule",{value:!0}),mod);var stdin_exports={};__export(stdin_exports,{module0:()=>patch_exports,module1:()=>diff_exports});module.exports=__toCommonJS(stdin_exports);var import_chunk_QEGKDYB2=require("./chunk-QEGKDYB2.js"),import_chunk_PTDDSZQO=require("./chunk-PTDDSZQO.js"),
import_chunk_5SHDJZS4=require("./chunk-5SHDJZS4.js"),patch_exports={};(0,import_chunk_5SHDJZS4.__export)(patch_exports,{formatUnifiedDiff:()=>formatUnifiedDiff});var import_diff2=(0,import_chunk_5SHDJZS4.__toESM)(
(0,import_chunk_PTDDSZQO.require_diff)(),1),CONTEXT_SIZES=[3,2,1];function formatUnifiedDiff(result,file,after,name=file){let isNew="failure"in result.snapshot.readText(file),lines=(0,import_chunk_5SHDJZS4.getLineIndex)(
result.snapshot,file),isSecret=line=>(0,import_chunk_5SHDJZS4.revealsSecret)(result,{file,...lines.lineRange(line)});for(let context of CONTEXT_SIZES){let{hunks}=(0,import_chunk_QEGKDYB2.structuredPatch)(
"","",lines.text,after,"","",{context}),trimmed=hunks.map(hunk=>withoutLeadingSecrets(hunk,isSecret));if(trimmed.some(hunk=>oldLineNumbers(hunk).some(isSecret)))continue;let body=trimmed.flatMap(hunk=>[
(0,import_diff2.formatHunkHeader)(hunk),...hunk.lines]).join(`
`);if((0,import_chunk_5SHDJZS4.maskSecrets)(result,body)===body)return`--- ${isNew?"/dev/null":quoteGitPath(`a/${name}`)}
+++ ${quoteGitPath(`b/${name}`)}
${body}
`}}var oldLineNumbers=({oldStart,oldLines})=>Array.from({length:oldLines},(_,index)=>oldStart+index);function withoutLeadingSecrets(hunk,isSecret){let leading=hunk.lines.findIndex(line=>!line.startsWith(
" ")),dropped=oldLineNumbers(hunk).slice(0,leading).findLastIndex(isSecret)+1;return{oldStart:hunk.oldStart+dropped,oldLines:hunk.oldLines-dropped,newStart:hunk.newStart+dropped,newLines:hunk.newLines-
dropped,lines:hunk.lines.slice(dropped)}}function quoteGitPath(name){let octal=character=>[...Buffer.from(character)].map(byte=>`\\${byte.toString(8).padStart(3,"0")}`).join(""),escaped=name.replace(/["\\]|[^ -~]/gu,
octal);return escaped!==name?`"${escaped}"`:name.includes(" ")?`${name}	`:name}var diff_exports={};(0,import_chunk_5SHDJZS4.__export)(diff_exports,{buildFixDiff:()=>buildFixDiff,formatHunkHeader:()=>formatHunkHeader2});
var CONTEXT_LINES=2;function buildFixDiff(result,fix){if(!(0,import_chunk_5SHDJZS4.fixWritesSecret)(result,fix))return[...(0,import_chunk_5SHDJZS4.groupBy)(fix.edits,edit=>edit.file)].map(([file,edits])=>({
file,isNew:"failure"in result.snapshot.readText(file),hunks:buildHunks(result,file,edits)}))}function buildHunks(result,file,edits){let lines=(0,import_chunk_5SHDJZS4.getLineIndex)(result.snapshot,file),
windows=[];for(let edit of edits.toSorted((a,b)=>a.start-b.start||a.end-b.end)){let first=Math.max(lines.positionAt(edit.start).line-CONTEXT_LINES,1),last=lines.positionAt(edit.end).line+CONTEXT_LINES,
open=windows.at(-1);open&&first<=open.last+1?(open.last=last,open.edits.push(edit)):windows.push({first,last,edits:[edit]})}let masked=(start,end)=>(0,import_chunk_5SHDJZS4.maskedSpanText)(result,{file,
start,end}),hunks=[],growth=0;for(let window of windows){let start=lines.lineStart(window.first),end=lines.lineStart(window.last+1),before=masked(start,end),after="",copied=start;for(let edit of window.
edits)after+=masked(copied,edit.start)+edit.text,copied=edit.end;after+=masked(copied,end);let offset=window.first-1,found=(0,import_chunk_QEGKDYB2.structuredPatch)("","",normaliseForDisplay(before),normaliseForDisplay(
after),"","",{context:CONTEXT_LINES}).hunks;for(let hunk of found)hunks.push({...hunk,oldStart:hunk.oldStart+offset,newStart:hunk.newStart+offset+growth});growth+=found.reduce((sum,hunk)=>sum+hunk.newLines-
hunk.oldLines,0)}return hunks}var normaliseForDisplay=text=>text.replace(/^\uFEFF/,"").replaceAll(`\r
`,`
`).replace(/(?<=[^\n])$/,`
`);function formatHunkHeader2({oldStart,oldLines,newStart,newLines}){let side=(start,count)=>`${count===0?start-1:start},${count}`;return`@@ -${side(oldStart,oldLines)} +${side(newStart,newLines)} @@`}0&&(module.exports={module0,module1});
