'use strict';
var __defProp=Object.defineProperty;var __getOwnPropDesc=Object.getOwnPropertyDescriptor;var __getOwnPropNames=Object.getOwnPropertyNames;var __hasOwnProp=Object.prototype.hasOwnProperty;var __export=(target,all)=>{for(var name in all)__defProp(target,name,{get:all[name],enumerable:!0})},__copyProps=(to,from,except,desc)=>{if(from&&typeof from=="object"||typeof from=="function")for(let key of __getOwnPropNames(
from))!__hasOwnProp.call(to,key)&&key!==except&&__defProp(to,key,{get:()=>from[key],enumerable:!(desc=__getOwnPropDesc(from,key))||desc.enumerable});return to};var __toCommonJS=mod=>__copyProps(__defProp({},"__esModule",{value:!0}),mod);var stdin_exports={};__export(stdin_exports,{formatAnnotations:()=>formatAnnotations});module.exports=__toCommonJS(stdin_exports);var import_chunk_HSYB6TT6=require("./chunk-HSYB6TT6.js"),import_chunk_5SHDJZS4=require("./chunk-5SHDJZS4.js"),
escapeData=text=>text.replace(/[%\r\n]/g,encodeURIComponent),escapeProperty=text=>text.replace(/[%\r\n:,]/g,encodeURIComponent);function formatAnnotations(result,displayPath=import_chunk_5SHDJZS4.pathFromRoot){
return(0,import_chunk_5SHDJZS4.sortBySeverity)(result.findings).map(original=>{let finding=(0,import_chunk_5SHDJZS4.maskFinding)(result,original),place=(0,import_chunk_5SHDJZS4.spanToLocation)(result.
snapshot,finding.span,displayPath),{file,start,end}=place,columns=start.line===end.line?{col:start.column,endColumn:end.column}:{},properties=Object.entries({file:(0,import_chunk_HSYB6TT6.escapeLogLine)(
file),line:start.line,endLine:(0,import_chunk_5SHDJZS4.lastLineNumber)(place),...columns,title:finding.rule}).map(([name,value])=>`${name}=${escapeProperty(String(value))}`),fix=finding.fix&&`${(0,import_chunk_5SHDJZS4.ensureFullStop)(
`Fix: ${finding.fix.title}`)} ${finding.fix.effect}`,dropRepeats=(0,import_chunk_5SHDJZS4.createRepetitionFilter)(),lines=[(0,import_chunk_5SHDJZS4.formatFindingMessage)(finding),(0,import_chunk_5SHDJZS4.describeAffectedInstances)(
finding,displayPath),fix,(0,import_chunk_5SHDJZS4.formatNoFixNote)(finding)].map((line="")=>(0,import_chunk_HSYB6TT6.escapeLogLine)(dropRepeats(line))).filter(Boolean);return`::${finding.severity} ${properties.
join(",")}::${escapeData(lines.join(`
`))}`})}0&&(module.exports={formatAnnotations});
module.exports={...module.exports};
