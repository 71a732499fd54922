#!/usr/bin/env node
'use strict';
var __create=Object.create;var __defProp=Object.defineProperty;var __getOwnPropDesc=Object.getOwnPropertyDescriptor;var __getOwnPropNames=Object.getOwnPropertyNames;var __getProtoOf=Object.getPrototypeOf,__hasOwnProp=Object.prototype.hasOwnProperty;var __copyProps=(to,from,except,desc)=>{if(from&&typeof from=="object"||typeof from=="function")for(let key of __getOwnPropNames(from))!__hasOwnProp.call(to,key)&&key!==except&&__defProp(to,key,{get:()=>from[key],
enumerable:!(desc=__getOwnPropDesc(from,key))||desc.enumerable});return to};var __toESM=(mod,isNodeMode,target)=>(target=mod!=null?__create(__getProtoOf(mod)):{},__copyProps(isNodeMode||!mod||!mod.__esModule?__defProp(target,"default",{value:mod,enumerable:!0}):target,mod));var import_chunk_36RIRRBF=require("./chunk-36RIRRBF.js"),import_chunk_KABKFLQ3=require("./chunk-KABKFLQ3.js"),import_chunk_XRSXEDJG=require("./chunk-XRSXEDJG.js"),import_chunk_HSYB6TT6=require("./chunk-HSYB6TT6.js"),
import_chunk_MUW3FN6V=require("./chunk-MUW3FN6V.js"),import_chunk_PTDDSZQO=require("./chunk-PTDDSZQO.js"),import_chunk_5SHDJZS4=require("./chunk-5SHDJZS4.js"),import_node_v8=require("node:v8"),import_node_fs=require("node:fs"),
import_node_fs2=require("node:fs");function explainCommand(args,{stdout:stdout2,stderr:stderr2}){let[rule,...extra]=(0,import_chunk_36RIRRBF.parseFlags)(args,{}).positionals;if(extra.length>0)throw new import_chunk_5SHDJZS4.UsageError(
"explain takes one rule.");if(rule===void 0){let width=Math.max(...import_chunk_5SHDJZS4.RULE_IDS.map(id=>id.length));return stdout2.write(import_chunk_5SHDJZS4.RULE_LIST.map(({id,summary})=>`${id.padEnd(
width)}  ${summary}
`).join("")),stderr2.write(`
Read about one with: ${import_chunk_5SHDJZS4.PRODUCT} explain RULE
`),0}if(!import_chunk_5SHDJZS4.RULE_IDS.includes(rule))throw new import_chunk_5SHDJZS4.UsageError((0,import_chunk_5SHDJZS4.didYouMean)("rule",rule,import_chunk_5SHDJZS4.RULE_IDS));return stdout2.write(
(0,import_node_fs2.readFileSync)((0,import_chunk_5SHDJZS4.packagePath)(`docs/rules/${rule}.md`),"utf8")),0}var OVERVIEW=`Finds EKS add-on misconfigurations in Terraform, Terragrunt and GitOps files, a\
nd writes the fix.
It needs no terraform init, no credentials and no network.

Usage:
  ${import_chunk_5SHDJZS4.PRODUCT} scan [PATH...]                     report mistakes, or fix them
  ${import_chunk_5SHDJZS4.PRODUCT} upgrade [PATH...] --to VERSION     plan a Kubernetes upgrade in stages
  ${import_chunk_5SHDJZS4.PRODUCT} explain [RULE]                     read about a rule, or list them
  ${import_chunk_5SHDJZS4.PRODUCT} values CHART[@VERSION] [PREFIX]    list the values that a chart reads

Options:
  -h, --help       help for the program or for a command
  -v, --version    the program's version
`,HELP={scan:`Usage: ${import_chunk_5SHDJZS4.PRODUCT} scan [PATH...] [OPTIONS]

Checks the add-ons under each PATH, a folder or a file, with their roles and objects.
The default is the current folder, recursively.

Options:
  --format FORMAT    pretty (the default), json, sarif, markdown, github or gitlab
  --base REF         report only what is new since the merge base with REF
  --rule ID          report and fix only this rule; repeatable
  --fix              write the fixes, then report what remains
  --diff             print the fixes as a patch, and write nothing
  --import coredns   with --fix or --diff: also import the managed add-on
  --var-file FILE    use this var file instead of those found; repeatable
  --plan [ROOT=]FILE fill unknown values from terraform show -json; repeatable
  --config FILE      the default is .${import_chunk_5SHDJZS4.PRODUCT}.yml at the repository's root
  --fail-on LEVEL    error (the default), warning or never
  --online           download charts that the catalog lacks
  --download         also download charts and modules that the code names
  --cache-dir DIR    keep the analyses of downloaded charts there

Exit status:
  0  nothing at or above --fail-on
  1  findings
  2  bad usage, bad config or a crash
`,upgrade:`Usage: ${import_chunk_5SHDJZS4.PRODUCT} upgrade [PATH...] --to VERSION [OPTIONS]

Plans the upgrade of each cluster under PATH, one Kubernetes minor at a time:
what to raise first, the control plane, the nodes, and what follows.
Each stage is an apply of its own.

Options:
  --to VERSION       the Kubernetes minor to reach, such as 1.33
  --format FORMAT    pretty (the default), json or markdown
  --fix              write the next stage of each cluster, then report what remains
  --diff             print that stage as a patch, and write nothing
  --var-file FILE    use this var file instead of those found; repeatable
  --config FILE      the default is .${import_chunk_5SHDJZS4.PRODUCT}.yml at the repository's root
  --online           download charts that the catalog lacks
  --download         also download charts and modules that the code names
  --cache-dir DIR    keep the analyses of downloaded charts there

Exit status:
  0  nothing is left to do
  1  stages remain
  2  bad usage, bad config or a crash
`,explain:`Usage: ${import_chunk_5SHDJZS4.PRODUCT} explain [RULE]

Prints a rule's page: an example, why it matters and how to fix it.
With no RULE, lists the rules.
`,values:`Usage: ${import_chunk_5SHDJZS4.PRODUCT} values CHART[@VERSION] [PREFIX]

Lists the values that a version of a chart reads, or that a managed add-on accepts.
With no VERSION, takes the newest. With PREFIX, lists only the keys that start with it.

Examples:
  ${import_chunk_5SHDJZS4.PRODUCT} values aws-load-balancer-controller@1.5.5
  ${import_chunk_5SHDJZS4.PRODUCT} values aws-efs-csi-driver controller.node
`},OUTPUT_FORMATS=["pretty","json","sarif","markdown","github","gitlab"];async function formatReport(format,result,{inGit,displayPath},terminal){let repositoryPath=inGit?import_chunk_5SHDJZS4.pathFromRoot:
displayPath;switch(format){case"pretty":return(0,import_chunk_36RIRRBF.formatPrettyReport)(result,(0,import_chunk_36RIRRBF.detectTerminalStyle)(terminal),displayPath);case"json":return(0,import_chunk_5SHDJZS4.formatJsonReport)(
result,displayPath);case"sarif":return(await Promise.resolve().then(()=>__toESM(require("./sarif-CGVNKJBQ.js")))).formatSarifReport(result,import_chunk_5SHDJZS4.RULE_LIST,repositoryPath);case"gitlab":
return(await Promise.resolve().then(()=>__toESM(require("./gitlab-JW5DYVE4.js")))).formatGitLabReport(result,repositoryPath);case"markdown":{let{formatSummary}=await Promise.resolve().then(()=>__toESM(require("./summary-6WGUZILS.js")));
return formatSummary(result,{displayPath:repositoryPath,limit:1/0}).split(`
`).map(import_chunk_HSYB6TT6.escapeRunnerCommands).join(`
`)}case"github":return`${[...(0,import_chunk_XRSXEDJG.formatAnnotations)(result,repositoryPath),...(0,import_chunk_HSYB6TT6.formatLogLines)(result,repositoryPath)].join(`
`)}
`}}var FLAGS={format:{type:"string"},base:{type:"string"},fix:{type:"boolean"},diff:{type:"boolean"},import:{type:"string"},"var-file":{type:"string",multiple:!0},rule:{type:"string",multiple:!0},plan:{
type:"string",multiple:!0},config:{type:"string"},"fail-on":{type:"string"},online:{type:"boolean"},download:{type:"boolean"},"cache-dir":{type:"string"}};async function scanCommand(args,terminal){let{
values:flags2,positionals}=(0,import_chunk_36RIRRBF.parseFlags)(args,FLAGS),format=(0,import_chunk_36RIRRBF.parseChoiceFlag)("--format",flags2.format,OUTPUT_FORMATS)??"pretty",failOn=(0,import_chunk_36RIRRBF.parseChoiceFlag)(
"--fail-on",flags2["fail-on"],["error","warning","never"]),importCoreDns=(0,import_chunk_36RIRRBF.parseChoiceFlag)("--import",flags2.import,["coredns"])!==void 0;if(flags2.fix&&flags2.diff)throw new import_chunk_5SHDJZS4.UsageError(
"--fix writes the fixes and --diff only prints them: choose one.");if(importCoreDns&&!flags2.fix&&!flags2.diff)throw new import_chunk_5SHDJZS4.UsageError("--import needs --fix or --diff.");let options={
cwd:terminal.cwd,paths:positionals,base:flags2.base,varFiles:flags2["var-file"],rules:flags2.rule,plans:flags2.plan,config:flags2.config,online:flags2.online,download:flags2.download,cacheDir:flags2["\
cache-dir"],fix:flags2.fix,importCoreDns},{stdout:stdout2,stderr:stderr2}=terminal,printNotes=notes=>stderr2.write(notes.map(note=>`${(0,import_chunk_HSYB6TT6.escapeLogLine)(note)}
`).join("")),progress=(0,import_chunk_36RIRRBF.createProgressLine)(terminal),local=await(0,import_chunk_5SHDJZS4.openLocalScan)(options,{onProgress:progress.update,onWarning:message=>stderr2.write(`${message}\

`)}),scanner=new import_chunk_5SHDJZS4.Scanner,outcome=await(0,import_chunk_5SHDJZS4.runLocalScan)(scanner,local).finally(progress.clear),{result}=outcome;if(flags2.diff){let{patch,notes}=await(0,import_chunk_36RIRRBF.buildFixPatch)(
scanner,local,result,terminal);stdout2.write(patch),printNotes(notes),stderr2.write(`${(0,import_chunk_MUW3FN6V.formatResultLine)(result)}
`)}else flags2.fix&&printNotes(describeFixes(outcome)),stdout2.write(await formatReport(format,result,local.workspace,terminal));return(0,import_chunk_5SHDJZS4.shouldFail)(result.findings,failOn??local.
request.config.failOn??"error")?1:0}function describeFixes({result,fixed,written}){if(fixed.length===0)return["Nothing was fixed."];let effects=[...new Set(fixed.flatMap(({fix})=>fix?`- ${(0,import_chunk_5SHDJZS4.ensureFullStop)(
fix.title)} ${fix.effect}`:[]))].map(effect=>(0,import_chunk_5SHDJZS4.maskSecrets)(result,effect));return[`Fixed ${(0,import_chunk_5SHDJZS4.formatCount)(fixed.length,"finding")} in ${(0,import_chunk_5SHDJZS4.formatList)(
written)}:`,...effects,""]}var MAX_KEY_WIDTH=60;function valuesCommand(args,{stdout:stdout2,stderr:stderr2}){let[target,prefix="",...extra]=(0,import_chunk_36RIRRBF.parseFlags)(args,{}).positionals,catalog=(0,import_chunk_5SHDJZS4.openCatalog)();
if(!target||extra.length>0)throw new import_chunk_5SHDJZS4.UsageError(`values takes CHART[@VERSION], and perhaps a PREFIX.
${describeCatalogContents(catalog)}`);let[name="",version]=target.split(/@(.*)/),{subject,keys,caveat}=findKeyList(catalog,name,version||void 0),all=keys.map(key=>({...key,name:(0,import_chunk_5SHDJZS4.escapeControlCharacters)(
(0,import_chunk_5SHDJZS4.formatPath)(key.path))})).filter(key=>key.name),rows=all.filter(key=>key.name.startsWith(prefix)||key.open&&prefix.startsWith(`${key.name}.`)).toSorted((a,b)=>(0,import_chunk_5SHDJZS4.compareText)(
a.name,b.name)),width=rows.reduce((widest,row)=>Math.min(Math.max(widest,row.name.length),MAX_KEY_WIDTH),0);stdout2.write(rows.map(row=>`${`${row.name.padEnd(width)}  ${describeKeyType(row)}`.trimEnd()}\

`).join(""));let names=all.map(key=>key.name),closestKey=rows.length===0?(0,import_chunk_5SHDJZS4.findClosestName)(prefix,names):void 0,under=prefix?` under ${(0,import_chunk_5SHDJZS4.code)(prefix)}`:
"",hint=closestKey?`The nearest is ${(0,import_chunk_5SHDJZS4.code)(closestKey)}.`:void 0;return stderr2.write(`${(0,import_chunk_5SHDJZS4.joinSentences)(`${subject} ${(0,import_chunk_5SHDJZS4.formatCount)(
rows.length,"value")}${under}.`,hint,caveat)}
`),0}function describeKeyType({type,open}){return open&&(type==="map"||type==="list")?`${type}, passed on whole`:type??""}function findKeyList(catalog,name,version){let chart=catalog.chartNamed(name),
addon=catalog.addon(name);if(addon&&(!chart||version?.includes("eksbuild")))return addonKeys(addon,version);if(chart)return chartKeys(catalog,chart,version);let hint=(0,import_chunk_5SHDJZS4.didYouMean)(
"chart",name,[...catalog.chartNames(),...catalog.addonNames()]);throw new import_chunk_5SHDJZS4.UsageError(`${hint}
${describeCatalogContents(catalog)}`)}var describeCatalogContents=catalog=>`The catalog's charts: ${catalog.chartNames().join(", ")}.`;function chartKeys(catalog,chart,version){let{name,repository}=chart,
snapshot=import_chunk_5SHDJZS4.Snapshot.of((0,import_chunk_KABKFLQ3.createMemoryStore)({})),match=catalog.resolve({repository,chart:name,version:version??">= 0.0.0",snapshot,folder:"."}).version,release=match.
releases.findLast(candidate=>candidate.knowledge()),knowledge=release?.knowledge();if(!release||!knowledge){let analysed=chart.releases.filter(known=>known.knowledge());throw missingVersionError(name,
version,analysed)}let caveat=(0,import_chunk_5SHDJZS4.joinSentences)(match.kind==="app-version"&&`${(0,import_chunk_5SHDJZS4.code)(version??"")} is its app version, not a chart version.`,knowledge.opaque&&
`It may read others: ${knowledge.opaque}`);return{subject:`${name} ${release.version} reads`,keys:knowledge.keys().filter(key=>key.read),caveat}}function addonKeys({name,releases},version){let release=releases.
findLast(known=>(version===void 0||known.version===version)&&known.schema()),schema=release?.schema();if(!release||!schema){let withSchema=releases.filter(known=>known.schema());throw missingVersionError(
name,version,withSchema)}return{subject:`The managed add-on ${name} ${release.version} accepts`,keys:schema.keys()}}function missingVersionError(name,version,known){let versions=known.map(release=>release.
version).toReversed(),[newest]=versions;if(version===void 0||!newest)return new import_chunk_5SHDJZS4.UsageError(`The catalog has no values for ${name}.`);let closest=(0,import_chunk_5SHDJZS4.findClosestName)(
version,versions)??newest,choices=closest===newest?[(0,import_chunk_5SHDJZS4.code)(newest)]:[(0,import_chunk_5SHDJZS4.code)(closest),`the newest, ${(0,import_chunk_5SHDJZS4.code)(newest)}`];return new import_chunk_5SHDJZS4.UsageError(
`The catalog has no values for ${name} ${(0,import_chunk_5SHDJZS4.code)(version)}. Try ${(0,import_chunk_5SHDJZS4.formatList)(choices,"or")}.`)}var COMMANDS={scan:scanCommand,upgrade:async(args,terminal)=>(await Promise.resolve().then(()=>__toESM(require("./upgrade-ZOUPKY57.js")))).
upgradeCommand(args,terminal),explain:explainCommand,values:valuesCommand},isCommand=name=>Object.hasOwn(COMMANDS,name),isHelp=arg=>arg==="--help"||arg==="-h";async function main(args,terminal){try{return await dispatch(
args,terminal)}catch(error){let cause=error instanceof Error?error.stack??error.message:String(error),crash=`${import_chunk_5SHDJZS4.PRODUCT} crashed. Please report it at ${import_chunk_5SHDJZS4.HOMEPAGE}\
/issues
${cause}`,message=error instanceof import_chunk_5SHDJZS4.UsageError?error.message:crash;return terminal.stderr.write(`${message.split(`
`).map(import_chunk_HSYB6TT6.escapeLogLine).join(`
`)}
`),2}}async function dispatch([name,...args],terminal){let print=text=>(terminal.stdout.write(text),0);if(name===void 0)throw new import_chunk_5SHDJZS4.UsageError(OVERVIEW.trimEnd());if(name==="help"||
isHelp(name))return print(args[0]&&isCommand(args[0])?HELP[args[0]]:OVERVIEW);if(name==="--version"||name==="-v")return print(`${readPackageVersion()}
`);if(!isCommand(name))throw new import_chunk_5SHDJZS4.UsageError(unknownCommandMessage(name));return(args.includes("--")?args.slice(0,args.indexOf("--")):args).some(isHelp)?print(HELP[name]):COMMANDS[name](
args,terminal)}function unknownCommandMessage(name){return/^--?(ver|hel)/.test(name)?(0,import_chunk_5SHDJZS4.didYouMean)("flag",name,["--help","--version"]):/^[-.]|[/\\]|\.tf$/.test(name)?`A command \
comes first. Did you mean ${(0,import_chunk_5SHDJZS4.code)(`${import_chunk_5SHDJZS4.PRODUCT} scan ${name}`)}?`:(0,import_chunk_5SHDJZS4.didYouMean)("command",name,Object.keys(COMMANDS))}function readPackageVersion(){
return JSON.parse((0,import_node_fs.readFileSync)((0,import_chunk_5SHDJZS4.packagePath)("package.json"),"utf8")).version}var{env,stdout,stderr}=process,V8_FLAGS={20:"--liftoff-only --no-parallel-scave\
nge --interrupt-budget=1000000",22:"--liftoff-only --no-parallel-scavenge",24:"--liftoff-only --no-parallel-scavenge --invocation-count-for-maglev=10000 --invocation-count-for-turbofan=50000"},flags=V8_FLAGS[Number.
parseInt(process.versions.node)];flags&&(0,import_node_v8.setFlagsFromString)(flags);var outputLost=!1;stdout.on("error",error=>{error.code!=="EPIPE"&&(outputLost=!0,process.exitCode=2,stderr.write(`C\
annot write the output: ${error.message}
`))}),stderr.on("error",()=>{}),main(process.argv.slice(2),{cwd:process.cwd(),env,stdout,stderr}).then(status=>{process.exitCode=outputLost?2:status});
