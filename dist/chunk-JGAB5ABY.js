'use strict';
var __defProp=Object.defineProperty;var __getOwnPropDesc=Object.getOwnPropertyDescriptor;var __getOwnPropNames=Object.getOwnPropertyNames;var __hasOwnProp=Object.prototype.hasOwnProperty;var __export=(target,all)=>{for(var name in all)__defProp(target,name,{get:all[name],enumerable:!0})},__copyProps=(to,from,except,desc)=>{if(from&&typeof from=="object"||typeof from=="function")for(let key of __getOwnPropNames(
from))!__hasOwnProp.call(to,key)&&key!==except&&__defProp(to,key,{get:()=>from[key],enumerable:!(desc=__getOwnPropDesc(from,key))||desc.enumerable});return to};var __toCommonJS=mod=>__copyProps(__defProp({},"__esModule",{value:!0}),mod);var stdin_exports={};__export(stdin_exports,{formatAnnotations:()=>formatAnnotations});module.exports=__toCommonJS(stdin_exports);var import_chunk_2YXCHXIG=require("./chunk-2YXCHXIG.js"),import_chunk_FJW45SEO=require("./chunk-FJW45SEO.js"),
escapeData=text=>text.replace(/[%\r\n]/g,encodeURIComponent),escapeProperty=text=>text.replace(/[%\r\n:,]/g,encodeURIComponent);function formatAnnotations(result,displayPath=import_chunk_FJW45SEO.pathFromRoot){
return(0,import_chunk_FJW45SEO.sortBySeverity)(result.findings).map(original=>{let finding=(0,import_chunk_FJW45SEO.maskFinding)(result,original),place=(0,import_chunk_FJW45SEO.spanToLocation)(result.
snapshot,finding.span,displayPath),{file,start,end}=place,columns=start.line===end.line?{col:start.column,endColumn:end.column}:{},properties=Object.entries({file:(0,import_chunk_2YXCHXIG.escapeLogLine)(
file),line:start.line,endLine:(0,import_chunk_FJW45SEO.lastLineNumber)(place),...columns,title:finding.rule}).map(([name,value])=>`${name}=${escapeProperty(String(value))}`),fix=finding.fix&&`${(0,import_chunk_FJW45SEO.ensureFullStop)(
`Fix: ${finding.fix.title}`)} ${finding.fix.effect}`,dropRepeats=(0,import_chunk_FJW45SEO.createRepetitionFilter)(),lines=[(0,import_chunk_FJW45SEO.formatFindingMessage)(finding),(0,import_chunk_FJW45SEO.describeAffectedInstances)(
finding,displayPath),fix,(0,import_chunk_FJW45SEO.formatNoFixNote)(finding)].map((line="")=>(0,import_chunk_2YXCHXIG.escapeLogLine)(dropRepeats(line))).filter(Boolean);return`::${finding.severity} ${properties.
join(",")}::${escapeData(lines.join(`
`))}`})}0&&(module.exports={formatAnnotations});
module.exports={...module.exports};
