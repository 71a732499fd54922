'use strict';
var __defProp=Object.defineProperty;var __getOwnPropDesc=Object.getOwnPropertyDescriptor;var __getOwnPropNames=Object.getOwnPropertyNames;var __hasOwnProp=Object.prototype.hasOwnProperty;var __export=(target,all)=>{for(var name in all)__defProp(target,name,{get:all[name],enumerable:!0})},__copyProps=(to,from,except,desc)=>{if(from&&typeof from=="object"||typeof from=="function")for(let key of __getOwnPropNames(
from))!__hasOwnProp.call(to,key)&&key!==except&&__defProp(to,key,{get:()=>from[key],enumerable:!(desc=__getOwnPropDesc(from,key))||desc.enumerable});return to};var __toCommonJS=mod=>__copyProps(__defProp({},"__esModule",{value:!0}),mod);var stdin_exports={};__export(stdin_exports,{TABLE_LEGEND:()=>TABLE_LEGEND,buildTable:()=>buildTable,formatClusterHeading:()=>formatClusterHeading,formatMarkdownUpgrade:()=>formatMarkdownUpgrade,formatStageName:()=>formatStageName,
formatUpgradeResultLine:()=>formatUpgradeResultLine,isManualStep:()=>isManualStep,isWrittenNext:()=>isWrittenNext});module.exports=__toCommonJS(stdin_exports);var import_chunk_5SHDJZS4=require("./chunk-5SHDJZS4.js"),
isManualStep=({fix,fixWithheld})=>fix===null&&!fixWithheld,isWrittenNext=({next,steps})=>next&&!steps.every(isManualStep);function formatClusterHeading({name,address,root,varFiles,from,to}){let where=root===
"."?"":` in ${(0,import_chunk_5SHDJZS4.code)(root)}`,when=varFiles.length>0?` with ${(0,import_chunk_5SHDJZS4.formatList)(varFiles.map(import_chunk_5SHDJZS4.code))}`:"";return`Cluster ${name===null?`${(0,import_chunk_5SHDJZS4.code)(
address)}${where}${when}`:`${(0,import_chunk_5SHDJZS4.code)(name)} (${(0,import_chunk_5SHDJZS4.code)(address)}${where}${when})`}: ${from??"an unknown version"} to ${to}`}var STAGE_NAMES={prepare:"Prep\
are for","control-plane":"Upgrade the control plane to",nodes:"Upgrade the nodes to",follow:"Bring the add-ons up to"},formatStageName=({phase,kubernetes})=>`${STAGE_NAMES[phase]} ${kubernetes}`,TABLE_LEGEND='\
A version is what the plan moves to. "follows" moves with the control plane, and "?" could not be checked.';function formatCell({status,version}){let texts={keep:"ok",follows:"follows",unknown:"?",change:version??
"edit",manual:version?`${version} by hand`:"by hand"};return{status,text:texts[status]}}function buildTable({parts}){let minors=parts[0]?.minors.map(({kubernetes})=>kubernetes)??[];if(minors.length===
0)return;let rows=parts.map(part=>[{text:part.kind==="nodes"?`nodes: ${part.name}`:part.name},{text:part.version??"-"},...part.minors.map(formatCell)]);return{header:["Kubernetes","Now",...minors],rows}}
function formatUpgradeResultLine({clusters}){let stages=clusters.flatMap(cluster=>cluster.stages),unchecked=clusters.flatMap(cluster=>cluster.unchecked).length,caveat=unchecked>0&&`The plan cannot vou\
ch for ${(0,import_chunk_5SHDJZS4.formatCount)(unchecked,"item")}.`;if(stages.length===0)return(0,import_chunk_5SHDJZS4.joinSentences)("Nothing is left to do in the source.",caveat);let manual=stages.
flatMap(({steps})=>steps).filter(isManualStep).length;return(0,import_chunk_5SHDJZS4.joinSentences)(`${(0,import_chunk_5SHDJZS4.formatCount)(stages.length,"stage remains","stages remain")}, and each i\
s an apply of its own.`,manual>0&&`${(0,import_chunk_5SHDJZS4.formatCount)(manual,"step needs","steps need")} a person.`,caveat)}var CUT_NOTE="The rest of the plan does not fit here. The `upgrade` com\
mand prints all of it.";function formatMarkdownUpgrade(report,limit=1/0){let paragraphs=report.clusters.flatMap(cluster=>[`### ${(0,import_chunk_5SHDJZS4.escapeMarkdown)(formatClusterHeading(cluster))}`,
...formatTable(cluster),...cluster.stages.map((stage,index)=>formatStage(stage,index+1)),...formatUnchecked(cluster)]),result=formatUpgradeResultLine(report),room=limit-(0,import_chunk_5SHDJZS4.byteLength)(
`${CUT_NOTE}

${result}`),shown=paragraphs.filter(paragraph=>(room-=(0,import_chunk_5SHDJZS4.byteLength)(paragraph)+2)>0);return(0,import_chunk_5SHDJZS4.joinParagraphs)([...shown,shown.length<paragraphs.length?CUT_NOTE:
void 0,result])}function formatCell2({text,status}){let cell=(0,import_chunk_5SHDJZS4.escapeMarkdown)(status?text:(0,import_chunk_5SHDJZS4.code)(text)).replaceAll("|","\\|");return status==="manual"?`\
**${cell}**`:cell}function formatTable(cluster){let table=buildTable(cluster);return table?[[table.header,table.header.map(()=>"---"),...table.rows.map(row=>row.map(formatCell2))].map(cells=>`| ${cells.
join(" | ")} |`).join(`
`),TABLE_LEGEND]:[]}function formatStage(stage,number){let steps=stage.steps.map(step=>{let sentences=`${step.title} (${(0,import_chunk_5SHDJZS4.code)(`${step.file}:${step.line}`)}). ${step.why} ${step.
fix?.effect??""}`;return`- [ ] ${isManualStep(step)?"**By hand:** ":""}${(0,import_chunk_5SHDJZS4.escapeMarkdown)(sentences)}`});return(0,import_chunk_5SHDJZS4.joinParagraphs)([`#### Stage ${number}: ${formatStageName(
stage)}${stage.next?" (next)":""}`,steps.join(`
`)])}function formatUnchecked({unchecked}){let items=unchecked.map(({address,reason})=>`- ${(0,import_chunk_5SHDJZS4.escapeMarkdown)(`${(0,import_chunk_5SHDJZS4.code)(address)}: ${reason}`)}`);return items.
length>0?[(0,import_chunk_5SHDJZS4.joinParagraphs)(["#### Check these yourself",items.join(`
`)])]:[]}0&&(module.exports={TABLE_LEGEND,buildTable,formatClusterHeading,formatMarkdownUpgrade,formatStageName,formatUpgradeResultLine,isManualStep,isWrittenNext});
module.exports={...module.exports};
