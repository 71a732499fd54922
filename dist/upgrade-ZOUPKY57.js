'use strict';
var __defProp=Object.defineProperty;var __getOwnPropDesc=Object.getOwnPropertyDescriptor;var __getOwnPropNames=Object.getOwnPropertyNames;var __hasOwnProp=Object.prototype.hasOwnProperty;var __export=(target,all)=>{for(var name in all)__defProp(target,name,{get:all[name],enumerable:!0})},__copyProps=(to,from,except,desc)=>{if(from&&typeof from=="object"||typeof from=="function")for(let key of __getOwnPropNames(
from))!__hasOwnProp.call(to,key)&&key!==except&&__defProp(to,key,{get:()=>from[key],enumerable:!(desc=__getOwnPropDesc(from,key))||desc.enumerable});return to};var __toCommonJS=mod=>__copyProps(__defProp({},"__esModule",{value:!0}),mod);var stdin_exports={};__export(stdin_exports,{upgradeCommand:()=>upgradeCommand});module.exports=__toCommonJS(stdin_exports);var import_chunk_2J4QFS6P=require("./chunk-2J4QFS6P.js"),import_chunk_36RIRRBF=require("./chunk-36RIRRBF.js"),
import_chunk_HSYB6TT6=require("./chunk-HSYB6TT6.js"),import_chunk_MUW3FN6V=require("./chunk-MUW3FN6V.js"),import_chunk_PTDDSZQO=require("./chunk-PTDDSZQO.js"),import_chunk_5SHDJZS4=require("./chunk-5SHDJZS4.js"),
import_patch=(0,import_chunk_5SHDJZS4.__toESM)((0,import_chunk_HSYB6TT6.require_patch)(),1),STATUS_COLOURS={keep:"green",follows:"green",change:"yellow",manual:"red",unknown:"dim"};function formatPrettyUpgrade(report,style){
return`${[...report.clusters.flatMap(cluster=>[(0,import_chunk_36RIRRBF.formatParagraph)(style,(0,import_chunk_2J4QFS6P.formatClusterHeading)(cluster),"").map(style.colours.bold),formatTable(cluster,style),
...cluster.stages.map((stage,index)=>formatStage(stage,index+1,style)),formatUnchecked(cluster,style)]),formatFooter(report,style)].filter(lines=>lines.length>0).map(lines=>lines.map(import_chunk_HSYB6TT6.escapeRunnerCommands).
join(`
`)).join(`

`)}
`}function formatTable(cluster,style){let table=(0,import_chunk_2J4QFS6P.buildTable)(cluster);if(!table)return[];let{colours}=style,rows=[table.header.map(text=>({text})),...table.rows].map(row=>row.map(
cell=>({...cell,text:(0,import_chunk_5SHDJZS4.escapeControlCharacters)(cell.text)}))),widths=table.header.map((_,column)=>Math.max(...rows.map(row=>(0,import_chunk_36RIRRBF.displayWidth)(row[column]?.
text??""))));return[...rows.map(row=>`  ${row.map(({text,status},column)=>{let padding=" ".repeat((widths[column]??0)-(0,import_chunk_36RIRRBF.displayWidth)(text));return(status?colours[STATUS_COLOURS[status]](
text):text)+padding}).join("   ")}`.trimEnd()).map((line,index)=>index===0?colours.bold(line):line),...(0,import_chunk_36RIRRBF.formatParagraph)(style,import_chunk_2J4QFS6P.TABLE_LEGEND).map(colours.dim)]}
function formatStage(stage,number,style){let{bold,dim,red}=style.colours,steps=stage.steps.flatMap(step=>[...(0,import_chunk_36RIRRBF.formatParagraph)(style,`- ${(0,import_chunk_2J4QFS6P.isManualStep)(
step)?"By hand: ":""}${step.title}`,"  ","    ").map(line=>line.replace(/(?<=^ {2}- )By hand:/,red)),`    ${dim((0,import_chunk_5SHDJZS4.escapeControlCharacters)(`${step.file}:${step.line}`))}`,...(0,import_chunk_36RIRRBF.formatParagraph)(
style,`${step.why} ${step.fix?.effect??""}`,"    ")]);return[bold(`Stage ${number}: ${(0,import_chunk_2J4QFS6P.formatStageName)(stage)}${stage.next?" (next)":""}`),...steps]}function formatUnchecked({
unchecked},style){let rows=unchecked.flatMap(({address,reason})=>(0,import_chunk_36RIRRBF.formatParagraph)(style,`${address}: ${reason}`,"  ","    "));return rows.length>0?[style.colours.bold("Check t\
hese yourself:"),...rows]:[]}function formatFooter(report,style){return[...report.clusters.some(({stages})=>stages.some(import_chunk_2J4QFS6P.isWrittenNext))?[style.colours.dim("--fix writes the next \
stage; --diff prints it.")]:[],...(0,import_chunk_36RIRRBF.formatParagraph)(style,(0,import_chunk_2J4QFS6P.formatUpgradeResultLine)(report),"").map(style.colours.bold)]}var FLAGS={to:{type:"string"},format:{
type:"string"},fix:{type:"boolean"},diff:{type:"boolean"},"var-file":{type:"string",multiple:!0},config:{type:"string"},online:{type:"boolean"},download:{type:"boolean"},"cache-dir":{type:"string"}},FORMATS=[
"pretty","json","markdown"];async function upgradeCommand(args,terminal){let{values:flags,positionals}=(0,import_chunk_36RIRRBF.parseFlags)(args,FLAGS),format=(0,import_chunk_36RIRRBF.parseChoiceFlag)(
"--format",flags.format,FORMATS)??"pretty";if(flags.to===void 0)throw new import_chunk_5SHDJZS4.UsageError("upgrade needs the version to reach, as in --to 1.33.");if(flags.fix&&flags.diff)throw new import_chunk_5SHDJZS4.UsageError(
"--fix writes the stage and --diff only prints it: choose one.");let{to,...options}={to:flags.to,cwd:terminal.cwd,paths:positionals,varFiles:flags["var-file"],config:flags.config,online:flags.online,download:flags.
download,cacheDir:flags["cache-dir"],fix:flags.fix},{stdout,stderr}=terminal,printNotes=notes=>stderr.write(notes.map(note=>`${(0,import_chunk_HSYB6TT6.escapeLogLine)(note)}
`).join("")),local=await(0,import_chunk_5SHDJZS4.openLocalScan)(options,{onWarning:message=>stderr.write(`${message}
`)}),{workspace}=local,scanner=new import_chunk_5SHDJZS4.Scanner;if(flags.diff){let plan2=await scanner.planUpgrade(local.request,{to,nextOnly:!0}),{patch,notes}=buildStagePatch(plan2,workspace,terminal);
return stdout.write(patch),printNotes([...describeNextStages((0,import_chunk_5SHDJZS4.buildUpgradeReport)(plan2,workspace.displayPath)),...notes]),exitStatus(plan2)}let{plan,done,written}=await(0,import_chunk_5SHDJZS4.runLocalUpgrade)(
scanner,local,to);if(done&&written.length>0){let stages=describeNextStages((0,import_chunk_5SHDJZS4.buildUpgradeReport)(done,workspace.displayPath));printNotes([...stages,`Wrote ${(0,import_chunk_5SHDJZS4.formatList)(
written)}. Apply this stage before you write the next.`,""])}else done&&printNotes([exitStatus(done)===0?"Nothing was written.":"Nothing was written: the next step needs a person."]);return stdout.write(
formatUpgrade(format,(0,import_chunk_5SHDJZS4.buildUpgradeReport)(plan,workspace.displayPath),terminal)),exitStatus(plan)}var exitStatus=({clusters})=>clusters.some(({stages})=>stages.length>0)?1:0;function formatUpgrade(format,report,terminal){
return format==="json"?(0,import_chunk_5SHDJZS4.toSafeJson)(report):format==="pretty"?formatPrettyUpgrade(report,(0,import_chunk_36RIRRBF.detectTerminalStyle)(terminal)):`${(0,import_chunk_2J4QFS6P.formatMarkdownUpgrade)(
report).split(`
`).map(import_chunk_HSYB6TT6.escapeRunnerCommands).join(`
`)}
`}var describeNextStages=({clusters})=>clusters.flatMap(cluster=>cluster.stages.filter(({next})=>next).flatMap(stage=>[`${(0,import_chunk_2J4QFS6P.formatClusterHeading)(cluster)}. ${(0,import_chunk_2J4QFS6P.formatStageName)(
stage)}:`,...stage.steps.map(step=>(0,import_chunk_2J4QFS6P.isManualStep)(step)?`- By hand: ${step.title}. ${step.why}`:`- ${step.title}. ${step.why} ${step.fix?.effect??""}`.trimEnd())]));function buildStagePatch({
text,files},workspace,terminal){return files.size===0?{patch:"",notes:["There is no patch to print."]}:[...files].some(([path,after])=>(0,import_patch.formatUnifiedDiff)(text,path,after)===void 0)?{patch:"",
notes:["The patch is not printed, because it would show a sensitive value. --fix writes it."]}:(0,import_chunk_36RIRRBF.formatPatch)(text,files,workspace,terminal)}0&&(module.exports={upgradeCommand});
