'use strict';
var __defProp=Object.defineProperty;var __getOwnPropDesc=Object.getOwnPropertyDescriptor;var __getOwnPropNames=Object.getOwnPropertyNames;var __hasOwnProp=Object.prototype.hasOwnProperty;var __export=(target,all)=>{for(var name in all)__defProp(target,name,{get:all[name],enumerable:!0})},__copyProps=(to,from,except,desc)=>{if(from&&typeof from=="object"||typeof from=="function")for(let key of __getOwnPropNames(
from))!__hasOwnProp.call(to,key)&&key!==except&&__defProp(to,key,{get:()=>from[key],enumerable:!(desc=__getOwnPropDesc(from,key))||desc.enumerable});return to};var __toCommonJS=mod=>__copyProps(__defProp({},"__esModule",{value:!0}),mod);var stdin_exports={};__export(stdin_exports,{downloadCharts:()=>downloadCharts});module.exports=__toCommonJS(stdin_exports);var import_chunk_KYXCUF5J=require("./chunk-KYXCUF5J.js"),import_chunk_CKJY5P2G=require("./chunk-CKJY5P2G.js"),
import_chunk_5SHDJZS4=require("./chunk-5SHDJZS4.js"),import_analyse_release=(0,import_chunk_5SHDJZS4.__toESM)((0,import_chunk_5SHDJZS4.require_analyse_release)(),1),import_archive=(0,import_chunk_5SHDJZS4.__toESM)(
(0,import_chunk_5SHDJZS4.require_archive)(),1),import_analysis_cache=(0,import_chunk_5SHDJZS4.__toESM)((0,import_chunk_KYXCUF5J.require_analysis_cache)(),1),import_yaml=(0,import_chunk_5SHDJZS4.__toESM)(
(0,import_chunk_5SHDJZS4.require_yaml)(),1),MAX_YAML_LENGTH=12*1024*1024,nonEmptyString=value=>typeof value=="string"&&value?value:void 0;function extractChartSection(text,name){let heading=`
  ${name}:
  - `,start=text.indexOf(heading);if(start<0)return text;let length=text.slice(start+heading.length).search(/\n( {2})?[^\s#-]/);return`entries:${text.slice(start,length<0?void 0:start+heading.length+length)}`}
function parseIndex(text,name){if(text.startsWith("{"))return JSON.parse(text);let part=extractChartSection(text,name);if(part.length>MAX_YAML_LENGTH)throw new Error("its index is too large to read");
return(0,import_yaml.parse)(part,{schema:"failsafe",uniqueKeys:!1,logLevel:"error",prettyErrors:!1})}function readHelmIndex(bytes,name){let index=parseIndex(new TextDecoder().decode(bytes).replaceAll(
`\r
`,`
`),name);if(!(0,import_chunk_5SHDJZS4.isRecord)(index)||!(0,import_chunk_5SHDJZS4.isRecord)(index.entries))throw new Error("its index is not that of a Helm repository");let entries=index.entries[name];
return(Array.isArray(entries)?entries:[]).filter(import_chunk_5SHDJZS4.isRecord).flatMap(entry=>{let version=nonEmptyString(entry.version);if(!version||!(0,import_chunk_5SHDJZS4.parseVersion)(version))
return[];let url=nonEmptyString(Array.isArray(entry.urls)?entry.urls[0]:void 0),sha2562=/^(?:sha256:)?([\da-f]{64})$/.exec(nonEmptyString(entry.digest)??"")?.[1];return[{version,appVersion:nonEmptyString(
entry.appVersion),created:nonEmptyString(entry.created),url,sha256:sha2562}]})}var MAX_INDEX_BYTES=64*import_chunk_KYXCUF5J.MEBIBYTE;function openRepository(http,url,name){return(0,import_chunk_5SHDJZS4.isOci)(
url)?(0,import_chunk_KYXCUF5J.openRegistry)(http,url,name):{async list(){let index=await http.get(`${url}/index.yaml`,{maxBytes:MAX_INDEX_BYTES});return readHelmIndex(index.bytes,name).map(entry=>({...entry,
digest:async()=>entry.sha256,async download(){if(entry.url===void 0)throw new Error("its index gives no URL for it");return(0,import_chunk_5SHDJZS4.isOci)(entry.url)?downloadFromRegistry(http,entry.url,
entry.version):downloadPackage(http,new URL(entry.url,`${url}/`).href)}}))}}}function downloadFromRegistry(http,url,version){let[repository,reference]=(0,import_chunk_5SHDJZS4.splitLastSegment)(url),[
name="",tag=version]=reference.split(":");return(0,import_chunk_KYXCUF5J.openRegistry)(http,repository,name).tagged(tag).download()}var downloadPackage=async(http,url)=>(await http.get(url,{maxBytes:20971520})).
bytes,MAX_CONCURRENT_DOWNLOADS=4;async function downloadCharts(locations,{allowed,deadline,cacheDir},onResult){let http=new import_chunk_KYXCUF5J.HttpClient({trusted:allowed.map(url=>(0,import_chunk_5SHDJZS4.isOci)(
url)?(0,import_chunk_KYXCUF5J.registryOrigin)(url):url),deadline}),repositories=new Map,cache=cacheDir?new import_analysis_cache.AnalysisCache(cacheDir):void 0;function getRepository({repository,name}){
return(0,import_chunk_5SHDJZS4.getOrCreate)(repositories,`${repository} ${name}`,()=>withCachedListing(openRepository(http,repository,name)))}async function download(location){try{if(location.packageUrl)
return analysePackage(await downloadPackage(http,location.packageUrl),cache);let release=await chooseRelease(getRepository(location),location.version??"*"),digest=await release.digest?.(),analysis=readFromCache(
digest,cache)??analysePackage(await release.download(),cache);return"error"in analysis?analysis:{...analysis,release:{...analysis.release,version:release.version}}}catch(error){return{error:(0,import_chunk_5SHDJZS4.describeDownloadError)(
error)}}}let queue=locations.values(),work=async()=>{for(let location of queue)onResult(location,await download(location))};try{await Promise.all(Array.from({length:MAX_CONCURRENT_DOWNLOADS},work))}finally{
await http.close()}}function readFromCache(digest,cache){let entry=digest===void 0?void 0:cache?.read(digest);return entry&&(0,import_analyse_release.toReleaseAnalysis)(entry,()=>entry.manifestFacts)}
function analysePackage(bytes,cache){if(!cache)return(0,import_analyse_release.analyseRelease)((0,import_archive.unpackChart)(bytes));let digest=(0,import_analysis_cache.sha256)(bytes),cached=readFromCache(
digest,cache);if(cached)return cached;let files=(0,import_archive.unpackChart)(bytes),analysis=(0,import_chunk_CKJY5P2G.analyseChart)(files);if("error"in analysis)return analysis;let manifestFacts=(0,import_analyse_release.
deriveManifestFacts)(files);return cache.write(digest,{...analysis,manifestFacts}),(0,import_analyse_release.toReleaseAnalysis)(analysis,()=>manifestFacts)}var withCachedListing=repository=>({...repository,
list:(0,import_chunk_5SHDJZS4.once)(()=>repository.list())});async function chooseRelease(repository,wanted){if(repository.tagged&&(0,import_chunk_5SHDJZS4.parseVersion)(wanted))return repository.tagged(
wanted);let listed=await repository.list();if(listed.length===0)throw new Error("the repository has no such chart");let reachable=listed.filter(({version})=>!repository.tagged||!version.startsWith("v")),
candidates=(0,import_chunk_5SHDJZS4.filterByConstraint)(reachable,wanted).toSorted((a,b)=>(0,import_chunk_5SHDJZS4.compareVersions)(a.version,b.version)),release=listed.find(({version})=>version===wanted)??
candidates.at(-1);if(!release)throw new Error("the repository has no such version");return release}0&&(module.exports={downloadCharts});
