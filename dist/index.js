'use strict';
var __create=Object.create;var __defProp=Object.defineProperty;var __getOwnPropDesc=Object.getOwnPropertyDescriptor;var __getOwnPropNames=Object.getOwnPropertyNames;var __getProtoOf=Object.getPrototypeOf,__hasOwnProp=Object.prototype.hasOwnProperty;var __copyProps=(to,from,except,desc)=>{if(from&&typeof from=="object"||typeof from=="function")for(let key of __getOwnPropNames(from))!__hasOwnProp.call(to,key)&&key!==except&&__defProp(to,key,{get:()=>from[key],
enumerable:!(desc=__getOwnPropDesc(from,key))||desc.enumerable});return to};var __toESM=(mod,isNodeMode,target)=>(target=mod!=null?__create(__getProtoOf(mod)):{},__copyProps(isNodeMode||!mod||!mod.__esModule?__defProp(target,"default",{value:mod,enumerable:!0}):target,mod));var import_chunk_G2USBGFY=require("./chunk-G2USBGFY.js"),import_chunk_2J4QFS6P=require("./chunk-2J4QFS6P.js"),import_chunk_T4RBKWIT=require("./chunk-T4RBKWIT.js"),import_chunk_JT53VOET=require("./chunk-JT53VOET.js"),
import_chunk_XRSXEDJG=require("./chunk-XRSXEDJG.js"),import_chunk_HSYB6TT6=require("./chunk-HSYB6TT6.js"),import_chunk_MUW3FN6V=require("./chunk-MUW3FN6V.js"),import_chunk_PTDDSZQO=require("./chunk-PTDDSZQO.js"),
import_chunk_5SHDJZS4=require("./chunk-5SHDJZS4.js"),import_promises=require("node:timers/promises"),import_fs=require("fs"),import_os=require("os"),import_undici=require("./lib/undici.js"),os=__toESM(require("os")),
crypto=__toESM(require("crypto")),fs=__toESM(require("fs")),os2=__toESM(require("os")),os4=__toESM(require("os")),import_undici2=require("./lib/undici.js"),import_os2=require("os"),import_fs2=require("fs"),
import_os3=__toESM(require("os")),fs2=__toESM(require("fs")),import_node_crypto=require("node:crypto"),import_node_fs=require("node:fs"),import_node_path=require("node:path"),import_node_path2=require("node:path"),
import_node_path3=require("node:path"),import_node_crypto2=require("node:crypto"),import_node_crypto3=require("node:crypto"),import_promises2=require("node:timers/promises"),import_node_crypto4=require("node:crypto"),
import_node_fs2=require("node:fs"),import_node_os=require("node:os"),import_node_path4=require("node:path"),require_proxy=(0,import_chunk_5SHDJZS4.__commonJS)({"node_modules/@actions/github/node_modul\
es/@actions/http-client/lib/proxy.js"(exports2){"use strict";Object.defineProperty(exports2,"__esModule",{value:!0}),exports2.getProxyUrl=getProxyUrl2,exports2.checkBypass=checkBypass;function getProxyUrl2(reqUrl){
let usingSsl=reqUrl.protocol==="https:";if(checkBypass(reqUrl))return;let proxyVar=usingSsl?process.env.https_proxy||process.env.HTTPS_PROXY:process.env.http_proxy||process.env.HTTP_PROXY;if(proxyVar)
try{return new DecodedURL(proxyVar)}catch{if(!proxyVar.startsWith("http://")&&!proxyVar.startsWith("https://"))return new DecodedURL(`http://${proxyVar}`)}else return}function checkBypass(reqUrl){if(!reqUrl.
hostname)return!1;let reqHost=reqUrl.hostname;if(isLoopbackAddress(reqHost))return!0;let noProxy=process.env.no_proxy||process.env.NO_PROXY||"";if(!noProxy)return!1;let reqPort;reqUrl.port?reqPort=Number(
reqUrl.port):reqUrl.protocol==="http:"?reqPort=80:reqUrl.protocol==="https:"&&(reqPort=443);let upperReqHosts=[reqUrl.hostname.toUpperCase()];typeof reqPort=="number"&&upperReqHosts.push(`${upperReqHosts[0]}\
:${reqPort}`);for(let upperNoProxyItem of noProxy.split(",").map(x=>x.trim().toUpperCase()).filter(x=>x))if(upperNoProxyItem==="*"||upperReqHosts.some(x=>x===upperNoProxyItem||x.endsWith(`.${upperNoProxyItem}`)||
upperNoProxyItem.startsWith(".")&&x.endsWith(`${upperNoProxyItem}`)))return!0;return!1}function isLoopbackAddress(host){let hostLower=host.toLowerCase();return hostLower==="localhost"||hostLower.startsWith(
"127.")||hostLower.startsWith("[::1]")||hostLower.startsWith("[0:0:0:0:0:0:0:1]")}var DecodedURL=class extends URL{constructor(url,base){super(url,base),this._decodedUsername=decodeURIComponent(super.
username),this._decodedPassword=decodeURIComponent(super.password)}get username(){return this._decodedUsername}get password(){return this._decodedPassword}}}}),require_tunnel=(0,import_chunk_5SHDJZS4.__commonJS)(
{"node_modules/tunnel/lib/tunnel.js"(exports2){"use strict";var net=(0,import_chunk_5SHDJZS4.__require)("net"),tls=(0,import_chunk_5SHDJZS4.__require)("tls"),http=(0,import_chunk_5SHDJZS4.__require)("\
http"),https=(0,import_chunk_5SHDJZS4.__require)("https"),events=(0,import_chunk_5SHDJZS4.__require)("events"),assert=(0,import_chunk_5SHDJZS4.__require)("assert"),util=(0,import_chunk_5SHDJZS4.__require)(
"util");exports2.httpOverHttp=httpOverHttp2,exports2.httpsOverHttp=httpsOverHttp2,exports2.httpOverHttps=httpOverHttps2,exports2.httpsOverHttps=httpsOverHttps2;function httpOverHttp2(options){var agent=new TunnelingAgent(
options);return agent.request=http.request,agent}function httpsOverHttp2(options){var agent=new TunnelingAgent(options);return agent.request=http.request,agent.createSocket=createSecureSocket,agent.defaultPort=
443,agent}function httpOverHttps2(options){var agent=new TunnelingAgent(options);return agent.request=https.request,agent}function httpsOverHttps2(options){var agent=new TunnelingAgent(options);return agent.
request=https.request,agent.createSocket=createSecureSocket,agent.defaultPort=443,agent}function TunnelingAgent(options){var self2=this;self2.options=options||{},self2.proxyOptions=self2.options.proxy||
{},self2.maxSockets=self2.options.maxSockets||http.Agent.defaultMaxSockets,self2.requests=[],self2.sockets=[],self2.on("free",function(socket,host,port,localAddress){for(var options2=toOptions(host,port,
localAddress),i=0,len=self2.requests.length;i<len;++i){var pending=self2.requests[i];if(pending.host===options2.host&&pending.port===options2.port){self2.requests.splice(i,1),pending.request.onSocket(
socket);return}}socket.destroy(),self2.removeSocket(socket)})}util.inherits(TunnelingAgent,events.EventEmitter),TunnelingAgent.prototype.addRequest=function(req,host,port,localAddress){var self2=this,
options=mergeOptions({request:req},self2.options,toOptions(host,port,localAddress));if(self2.sockets.length>=this.maxSockets){self2.requests.push(options);return}self2.createSocket(options,function(socket){
socket.on("free",onFree),socket.on("close",onCloseOrRemove),socket.on("agentRemove",onCloseOrRemove),req.onSocket(socket);function onFree(){self2.emit("free",socket,options)}function onCloseOrRemove(err){
self2.removeSocket(socket),socket.removeListener("free",onFree),socket.removeListener("close",onCloseOrRemove),socket.removeListener("agentRemove",onCloseOrRemove)}})},TunnelingAgent.prototype.createSocket=
function(options,cb){var self2=this,placeholder={};self2.sockets.push(placeholder);var connectOptions=mergeOptions({},self2.proxyOptions,{method:"CONNECT",path:options.host+":"+options.port,agent:!1,headers:{
host:options.host+":"+options.port}});options.localAddress&&(connectOptions.localAddress=options.localAddress),connectOptions.proxyAuth&&(connectOptions.headers=connectOptions.headers||{},connectOptions.
headers["Proxy-Authorization"]="Basic "+new Buffer(connectOptions.proxyAuth).toString("base64")),debug2("making CONNECT request");var connectReq=self2.request(connectOptions);connectReq.useChunkedEncodingByDefault=
!1,connectReq.once("response",onResponse),connectReq.once("upgrade",onUpgrade),connectReq.once("connect",onConnect),connectReq.once("error",onError),connectReq.end();function onResponse(res){res.upgrade=
!0}function onUpgrade(res,socket,head){process.nextTick(function(){onConnect(res,socket,head)})}function onConnect(res,socket,head){if(connectReq.removeAllListeners(),socket.removeAllListeners(),res.statusCode!==
200){debug2("tunneling socket could not be established, statusCode=%d",res.statusCode),socket.destroy();var error2=new Error("tunneling socket could not be established, statusCode="+res.statusCode);error2.
code="ECONNRESET",options.request.emit("error",error2),self2.removeSocket(placeholder);return}if(head.length>0){debug2("got illegal response body from proxy"),socket.destroy();var error2=new Error("go\
t illegal response body from proxy");error2.code="ECONNRESET",options.request.emit("error",error2),self2.removeSocket(placeholder);return}return debug2("tunneling connection has established"),self2.sockets[self2.
sockets.indexOf(placeholder)]=socket,cb(socket)}function onError(cause){connectReq.removeAllListeners(),debug2(`tunneling socket could not be established, cause=%s
`,cause.message,cause.stack);var error2=new Error("tunneling socket could not be established, cause="+cause.message);error2.code="ECONNRESET",options.request.emit("error",error2),self2.removeSocket(placeholder)}},
TunnelingAgent.prototype.removeSocket=function(socket){var pos=this.sockets.indexOf(socket);if(pos!==-1){this.sockets.splice(pos,1);var pending=this.requests.shift();pending&&this.createSocket(pending,
function(socket2){pending.request.onSocket(socket2)})}};function createSecureSocket(options,cb){var self2=this;TunnelingAgent.prototype.createSocket.call(self2,options,function(socket){var hostHeader=options.
request.getHeader("host"),tlsOptions=mergeOptions({},self2.options,{socket,servername:hostHeader?hostHeader.replace(/:.*$/,""):options.host}),secureSocket=tls.connect(0,tlsOptions);self2.sockets[self2.
sockets.indexOf(socket)]=secureSocket,cb(secureSocket)})}function toOptions(host,port,localAddress){return typeof host=="string"?{host,port,localAddress}:host}function mergeOptions(target){for(var i=1,
len=arguments.length;i<len;++i){var overrides=arguments[i];if(typeof overrides=="object")for(var keys=Object.keys(overrides),j=0,keyLen=keys.length;j<keyLen;++j){var k=keys[j];overrides[k]!==void 0&&(target[k]=
overrides[k])}}return target}var debug2;process.env.NODE_DEBUG&&/\btunnel\b/.test(process.env.NODE_DEBUG)?debug2=function(){var args=Array.prototype.slice.call(arguments);typeof args[0]=="string"?args[0]=
"TUNNEL: "+args[0]:args.unshift("TUNNEL:"),console.error.apply(console,args)}:debug2=function(){},exports2.debug=debug2}}),require_tunnel2=(0,import_chunk_5SHDJZS4.__commonJS)({"node_modules/tunnel/in\
dex.js"(exports2,module2){module2.exports=require_tunnel()}}),require_lib=(0,import_chunk_5SHDJZS4.__commonJS)({"node_modules/@actions/github/node_modules/@actions/http-client/lib/index.js"(exports2){
"use strict";var __createBinding=exports2&&exports2.__createBinding||(Object.create?(function(o,m,k,k2){k2===void 0&&(k2=k);var desc=Object.getOwnPropertyDescriptor(m,k);(!desc||("get"in desc?!m.__esModule:
desc.writable||desc.configurable))&&(desc={enumerable:!0,get:function(){return m[k]}}),Object.defineProperty(o,k2,desc)}):(function(o,m,k,k2){k2===void 0&&(k2=k),o[k2]=m[k]})),__setModuleDefault=exports2&&
exports2.__setModuleDefault||(Object.create?(function(o,v){Object.defineProperty(o,"default",{enumerable:!0,value:v})}):function(o,v){o.default=v}),__importStar=exports2&&exports2.__importStar||(function(){
var ownKeys=function(o){return ownKeys=Object.getOwnPropertyNames||function(o2){var ar=[];for(var k in o2)Object.prototype.hasOwnProperty.call(o2,k)&&(ar[ar.length]=k);return ar},ownKeys(o)};return function(mod){
if(mod&&mod.__esModule)return mod;var result={};if(mod!=null)for(var k=ownKeys(mod),i=0;i<k.length;i++)k[i]!=="default"&&__createBinding(result,mod,k[i]);return __setModuleDefault(result,mod),result}})(),
__awaiter3=exports2&&exports2.__awaiter||function(thisArg,_arguments,P,generator){function adopt(value){return value instanceof P?value:new P(function(resolve){resolve(value)})}return new(P||(P=Promise))(
function(resolve,reject){function fulfilled(value){try{step(generator.next(value))}catch(e){reject(e)}}function rejected(value){try{step(generator.throw(value))}catch(e){reject(e)}}function step(result){
result.done?resolve(result.value):adopt(result.value).then(fulfilled,rejected)}step((generator=generator.apply(thisArg,_arguments||[])).next())})};Object.defineProperty(exports2,"__esModule",{value:!0}),
exports2.HttpClient=exports2.HttpClientResponse=exports2.HttpClientError=exports2.MediaTypes=exports2.Headers=exports2.HttpCodes=void 0,exports2.getProxyUrl=getProxyUrl2,exports2.isHttps=isHttps;var http=__importStar(
(0,import_chunk_5SHDJZS4.__require)("http")),https=__importStar((0,import_chunk_5SHDJZS4.__require)("https")),pm=__importStar(require_proxy()),tunnel2=__importStar(require_tunnel2()),undici_1=(0,import_chunk_5SHDJZS4.__require)(
"./lib/undici.js"),HttpCodes2;(function(HttpCodes3){HttpCodes3[HttpCodes3.OK=200]="OK",HttpCodes3[HttpCodes3.MultipleChoices=300]="MultipleChoices",HttpCodes3[HttpCodes3.MovedPermanently=301]="MovedPe\
rmanently",HttpCodes3[HttpCodes3.ResourceMoved=302]="ResourceMoved",HttpCodes3[HttpCodes3.SeeOther=303]="SeeOther",HttpCodes3[HttpCodes3.NotModified=304]="NotModified",HttpCodes3[HttpCodes3.UseProxy=305]=
"UseProxy",HttpCodes3[HttpCodes3.SwitchProxy=306]="SwitchProxy",HttpCodes3[HttpCodes3.TemporaryRedirect=307]="TemporaryRedirect",HttpCodes3[HttpCodes3.PermanentRedirect=308]="PermanentRedirect",HttpCodes3[HttpCodes3.
BadRequest=400]="BadRequest",HttpCodes3[HttpCodes3.Unauthorized=401]="Unauthorized",HttpCodes3[HttpCodes3.PaymentRequired=402]="PaymentRequired",HttpCodes3[HttpCodes3.Forbidden=403]="Forbidden",HttpCodes3[HttpCodes3.
NotFound=404]="NotFound",HttpCodes3[HttpCodes3.MethodNotAllowed=405]="MethodNotAllowed",HttpCodes3[HttpCodes3.NotAcceptable=406]="NotAcceptable",HttpCodes3[HttpCodes3.ProxyAuthenticationRequired=407]=
"ProxyAuthenticationRequired",HttpCodes3[HttpCodes3.RequestTimeout=408]="RequestTimeout",HttpCodes3[HttpCodes3.Conflict=409]="Conflict",HttpCodes3[HttpCodes3.Gone=410]="Gone",HttpCodes3[HttpCodes3.TooManyRequests=
429]="TooManyRequests",HttpCodes3[HttpCodes3.InternalServerError=500]="InternalServerError",HttpCodes3[HttpCodes3.NotImplemented=501]="NotImplemented",HttpCodes3[HttpCodes3.BadGateway=502]="BadGateway",
HttpCodes3[HttpCodes3.ServiceUnavailable=503]="ServiceUnavailable",HttpCodes3[HttpCodes3.GatewayTimeout=504]="GatewayTimeout"})(HttpCodes2||(exports2.HttpCodes=HttpCodes2={}));var Headers2;(function(Headers3){
Headers3.Accept="accept",Headers3.ContentType="content-type"})(Headers2||(exports2.Headers=Headers2={}));var MediaTypes2;(function(MediaTypes3){MediaTypes3.ApplicationJson="application/json"})(MediaTypes2||
(exports2.MediaTypes=MediaTypes2={}));function getProxyUrl2(serverUrl){let proxyUrl=pm.getProxyUrl(new URL(serverUrl));return proxyUrl?proxyUrl.href:""}var HttpRedirectCodes2=[HttpCodes2.MovedPermanently,
HttpCodes2.ResourceMoved,HttpCodes2.SeeOther,HttpCodes2.TemporaryRedirect,HttpCodes2.PermanentRedirect],HttpResponseRetryCodes2=[HttpCodes2.BadGateway,HttpCodes2.ServiceUnavailable,HttpCodes2.GatewayTimeout],
RetryableHttpVerbs=["OPTIONS","GET","DELETE","HEAD"],ExponentialBackoffCeiling=10,ExponentialBackoffTimeSlice=5,HttpClientError=class _HttpClientError extends Error{constructor(message,statusCode){super(
message),this.name="HttpClientError",this.statusCode=statusCode,Object.setPrototypeOf(this,_HttpClientError.prototype)}};exports2.HttpClientError=HttpClientError;var HttpClientResponse=class{constructor(message){
this.message=message}readBody(){return __awaiter3(this,void 0,void 0,function*(){return new Promise(resolve=>__awaiter3(this,void 0,void 0,function*(){let output=Buffer.alloc(0);this.message.on("data",
chunk=>{output=Buffer.concat([output,chunk])}),this.message.on("end",()=>{resolve(output.toString())})}))})}readBodyBuffer(){return __awaiter3(this,void 0,void 0,function*(){return new Promise(resolve=>__awaiter3(
this,void 0,void 0,function*(){let chunks=[];this.message.on("data",chunk=>{chunks.push(chunk)}),this.message.on("end",()=>{resolve(Buffer.concat(chunks))})}))})}};exports2.HttpClientResponse=HttpClientResponse;
function isHttps(requestUrl){return new URL(requestUrl).protocol==="https:"}var HttpClient3=class{constructor(userAgent2,handlers,requestOptions){this._ignoreSslError=!1,this._allowRedirects=!0,this._allowRedirectDowngrade=
!1,this._maxRedirects=50,this._allowRetries=!1,this._maxRetries=1,this._keepAlive=!1,this._disposed=!1,this.userAgent=this._getUserAgentWithOrchestrationId(userAgent2),this.handlers=handlers||[],this.
requestOptions=requestOptions,requestOptions&&(requestOptions.ignoreSslError!=null&&(this._ignoreSslError=requestOptions.ignoreSslError),this._socketTimeout=requestOptions.socketTimeout,requestOptions.
allowRedirects!=null&&(this._allowRedirects=requestOptions.allowRedirects),requestOptions.allowRedirectDowngrade!=null&&(this._allowRedirectDowngrade=requestOptions.allowRedirectDowngrade),requestOptions.
maxRedirects!=null&&(this._maxRedirects=Math.max(requestOptions.maxRedirects,0)),requestOptions.keepAlive!=null&&(this._keepAlive=requestOptions.keepAlive),requestOptions.allowRetries!=null&&(this._allowRetries=
requestOptions.allowRetries),requestOptions.maxRetries!=null&&(this._maxRetries=requestOptions.maxRetries))}options(requestUrl,additionalHeaders){return __awaiter3(this,void 0,void 0,function*(){return this.
request("OPTIONS",requestUrl,null,additionalHeaders||{})})}get(requestUrl,additionalHeaders){return __awaiter3(this,void 0,void 0,function*(){return this.request("GET",requestUrl,null,additionalHeaders||
{})})}del(requestUrl,additionalHeaders){return __awaiter3(this,void 0,void 0,function*(){return this.request("DELETE",requestUrl,null,additionalHeaders||{})})}post(requestUrl,data,additionalHeaders){return __awaiter3(
this,void 0,void 0,function*(){return this.request("POST",requestUrl,data,additionalHeaders||{})})}patch(requestUrl,data,additionalHeaders){return __awaiter3(this,void 0,void 0,function*(){return this.
request("PATCH",requestUrl,data,additionalHeaders||{})})}put(requestUrl,data,additionalHeaders){return __awaiter3(this,void 0,void 0,function*(){return this.request("PUT",requestUrl,data,additionalHeaders||
{})})}head(requestUrl,additionalHeaders){return __awaiter3(this,void 0,void 0,function*(){return this.request("HEAD",requestUrl,null,additionalHeaders||{})})}sendStream(verb,requestUrl,stream,additionalHeaders){
return __awaiter3(this,void 0,void 0,function*(){return this.request(verb,requestUrl,stream,additionalHeaders)})}getJson(requestUrl_1){return __awaiter3(this,arguments,void 0,function*(requestUrl,additionalHeaders={}){
additionalHeaders[Headers2.Accept]=this._getExistingOrDefaultHeader(additionalHeaders,Headers2.Accept,MediaTypes2.ApplicationJson);let res=yield this.get(requestUrl,additionalHeaders);return this._processResponse(
res,this.requestOptions)})}postJson(requestUrl_1,obj_1){return __awaiter3(this,arguments,void 0,function*(requestUrl,obj,additionalHeaders={}){let data=JSON.stringify(obj,null,2);additionalHeaders[Headers2.
Accept]=this._getExistingOrDefaultHeader(additionalHeaders,Headers2.Accept,MediaTypes2.ApplicationJson),additionalHeaders[Headers2.ContentType]=this._getExistingOrDefaultContentTypeHeader(additionalHeaders,
MediaTypes2.ApplicationJson);let res=yield this.post(requestUrl,data,additionalHeaders);return this._processResponse(res,this.requestOptions)})}putJson(requestUrl_1,obj_1){return __awaiter3(this,arguments,
void 0,function*(requestUrl,obj,additionalHeaders={}){let data=JSON.stringify(obj,null,2);additionalHeaders[Headers2.Accept]=this._getExistingOrDefaultHeader(additionalHeaders,Headers2.Accept,MediaTypes2.
ApplicationJson),additionalHeaders[Headers2.ContentType]=this._getExistingOrDefaultContentTypeHeader(additionalHeaders,MediaTypes2.ApplicationJson);let res=yield this.put(requestUrl,data,additionalHeaders);
return this._processResponse(res,this.requestOptions)})}patchJson(requestUrl_1,obj_1){return __awaiter3(this,arguments,void 0,function*(requestUrl,obj,additionalHeaders={}){let data=JSON.stringify(obj,
null,2);additionalHeaders[Headers2.Accept]=this._getExistingOrDefaultHeader(additionalHeaders,Headers2.Accept,MediaTypes2.ApplicationJson),additionalHeaders[Headers2.ContentType]=this._getExistingOrDefaultContentTypeHeader(
additionalHeaders,MediaTypes2.ApplicationJson);let res=yield this.patch(requestUrl,data,additionalHeaders);return this._processResponse(res,this.requestOptions)})}request(verb,requestUrl,data,headers){
return __awaiter3(this,void 0,void 0,function*(){if(this._disposed)throw new Error("Client has already been disposed.");let parsedUrl=new URL(requestUrl),info3=this._prepareRequest(verb,parsedUrl,headers),
maxTries=this._allowRetries&&RetryableHttpVerbs.includes(verb)?this._maxRetries+1:1,numTries=0,response;do{if(response=yield this.requestRaw(info3,data),response&&response.message&&response.message.statusCode===
HttpCodes2.Unauthorized){let authenticationHandler;for(let handler2 of this.handlers)if(handler2.canHandleAuthentication(response)){authenticationHandler=handler2;break}return authenticationHandler?authenticationHandler.
handleAuthentication(this,info3,data):response}let redirectsRemaining=this._maxRedirects;for(;response.message.statusCode&&HttpRedirectCodes2.includes(response.message.statusCode)&&this._allowRedirects&&
redirectsRemaining>0;){let redirectUrl=response.message.headers.location;if(!redirectUrl)break;let parsedRedirectUrl=new URL(redirectUrl);if(parsedUrl.protocol==="https:"&&parsedUrl.protocol!==parsedRedirectUrl.
protocol&&!this._allowRedirectDowngrade)throw new Error("Redirect from HTTPS to HTTP protocol. This downgrade is not allowed for security reasons. If you want to allow this behavior, set the allowRedi\
rectDowngrade option to true.");if(yield response.readBody(),parsedRedirectUrl.hostname!==parsedUrl.hostname)for(let header in headers)header.toLowerCase()==="authorization"&&delete headers[header];info3=
this._prepareRequest(verb,parsedRedirectUrl,headers),response=yield this.requestRaw(info3,data),redirectsRemaining--}if(!response.message.statusCode||!HttpResponseRetryCodes2.includes(response.message.
statusCode))return response;numTries+=1,numTries<maxTries&&(yield response.readBody(),yield this._performExponentialBackoff(numTries))}while(numTries<maxTries);return response})}dispose(){this._agent&&
this._agent.destroy(),this._disposed=!0}requestRaw(info3,data){return __awaiter3(this,void 0,void 0,function*(){return new Promise((resolve,reject)=>{function callbackForResult(err,res){err?reject(err):
res?resolve(res):reject(new Error("Unknown error"))}this.requestRawWithCallback(info3,data,callbackForResult)})})}requestRawWithCallback(info3,data,onResult){typeof data=="string"&&(info3.options.headers||
(info3.options.headers={}),info3.options.headers["Content-Length"]=Buffer.byteLength(data,"utf8"));let callbackCalled=!1;function handleResult(err,res){callbackCalled||(callbackCalled=!0,onResult(err,
res))}let req=info3.httpModule.request(info3.options,msg=>{let res=new HttpClientResponse(msg);handleResult(void 0,res)}),socket;req.on("socket",sock=>{socket=sock}),req.setTimeout(this._socketTimeout||
3*6e4,()=>{socket&&socket.end(),handleResult(new Error(`Request timeout: ${info3.options.path}`))}),req.on("error",function(err){handleResult(err)}),data&&typeof data=="string"&&req.write(data,"utf8"),
data&&typeof data!="string"?(data.on("close",function(){req.end()}),data.pipe(req)):req.end()}getAgent(serverUrl){let parsedUrl=new URL(serverUrl);return this._getAgent(parsedUrl)}getAgentDispatcher(serverUrl){
let parsedUrl=new URL(serverUrl),proxyUrl=pm.getProxyUrl(parsedUrl);if(proxyUrl&&proxyUrl.hostname)return this._getProxyAgentDispatcher(parsedUrl,proxyUrl)}_prepareRequest(method,requestUrl,headers){let info3={};
info3.parsedUrl=requestUrl;let usingSsl=info3.parsedUrl.protocol==="https:";info3.httpModule=usingSsl?https:http;let defaultPort=usingSsl?443:80;if(info3.options={},info3.options.host=info3.parsedUrl.
hostname,info3.options.port=info3.parsedUrl.port?parseInt(info3.parsedUrl.port):defaultPort,info3.options.path=(info3.parsedUrl.pathname||"")+(info3.parsedUrl.search||""),info3.options.method=method,info3.
options.headers=this._mergeHeaders(headers),this.userAgent!=null&&(info3.options.headers["user-agent"]=this.userAgent),info3.options.agent=this._getAgent(info3.parsedUrl),this.handlers)for(let handler2 of this.
handlers)handler2.prepareRequest(info3.options);return info3}_mergeHeaders(headers){return this.requestOptions&&this.requestOptions.headers?Object.assign({},lowercaseKeys2(this.requestOptions.headers),
lowercaseKeys2(headers||{})):lowercaseKeys2(headers||{})}_getExistingOrDefaultHeader(additionalHeaders,header,_default){let clientHeader;if(this.requestOptions&&this.requestOptions.headers){let headerValue=lowercaseKeys2(
this.requestOptions.headers)[header];headerValue&&(clientHeader=typeof headerValue=="number"?headerValue.toString():headerValue)}let additionalValue=additionalHeaders[header];return additionalValue!==
void 0?typeof additionalValue=="number"?additionalValue.toString():additionalValue:clientHeader!==void 0?clientHeader:_default}_getExistingOrDefaultContentTypeHeader(additionalHeaders,_default){let clientHeader;
if(this.requestOptions&&this.requestOptions.headers){let headerValue=lowercaseKeys2(this.requestOptions.headers)[Headers2.ContentType];headerValue&&(typeof headerValue=="number"?clientHeader=String(headerValue):
Array.isArray(headerValue)?clientHeader=headerValue.join(", "):clientHeader=headerValue)}let additionalValue=additionalHeaders[Headers2.ContentType];return additionalValue!==void 0?typeof additionalValue==
"number"?String(additionalValue):Array.isArray(additionalValue)?additionalValue.join(", "):additionalValue:clientHeader!==void 0?clientHeader:_default}_getAgent(parsedUrl){let agent,proxyUrl=pm.getProxyUrl(
parsedUrl),useProxy=proxyUrl&&proxyUrl.hostname;if(this._keepAlive&&useProxy&&(agent=this._proxyAgent),useProxy||(agent=this._agent),agent)return agent;let usingSsl=parsedUrl.protocol==="https:",maxSockets=100;
if(this.requestOptions&&(maxSockets=this.requestOptions.maxSockets||http.globalAgent.maxSockets),proxyUrl&&proxyUrl.hostname){let agentOptions={maxSockets,keepAlive:this._keepAlive,proxy:Object.assign(
Object.assign({},(proxyUrl.username||proxyUrl.password)&&{proxyAuth:`${proxyUrl.username}:${proxyUrl.password}`}),{host:proxyUrl.hostname,port:proxyUrl.port})},tunnelAgent,overHttps=proxyUrl.protocol===
"https:";usingSsl?tunnelAgent=overHttps?tunnel2.httpsOverHttps:tunnel2.httpsOverHttp:tunnelAgent=overHttps?tunnel2.httpOverHttps:tunnel2.httpOverHttp,agent=tunnelAgent(agentOptions),this._proxyAgent=agent}
if(!agent){let options={keepAlive:this._keepAlive,maxSockets};agent=usingSsl?new https.Agent(options):new http.Agent(options),this._agent=agent}return usingSsl&&this._ignoreSslError&&(agent.options=Object.
assign(agent.options||{},{rejectUnauthorized:!1})),agent}_getProxyAgentDispatcher(parsedUrl,proxyUrl){let proxyAgent;if(this._keepAlive&&(proxyAgent=this._proxyAgentDispatcher),proxyAgent)return proxyAgent;
let usingSsl=parsedUrl.protocol==="https:";return proxyAgent=new undici_1.ProxyAgent(Object.assign({uri:proxyUrl.href,pipelining:this._keepAlive?1:0},(proxyUrl.username||proxyUrl.password)&&{token:`Ba\
sic ${Buffer.from(`${proxyUrl.username}:${proxyUrl.password}`).toString("base64")}`})),this._proxyAgentDispatcher=proxyAgent,usingSsl&&this._ignoreSslError&&(proxyAgent.options=Object.assign(proxyAgent.
options.requestTls||{},{rejectUnauthorized:!1})),proxyAgent}_getUserAgentWithOrchestrationId(userAgent2){let baseUserAgent=userAgent2||"actions/http-client",orchId=process.env.ACTIONS_ORCHESTRATION_ID;
if(orchId){let sanitizedId=orchId.replace(/[^a-z0-9_.-]/gi,"_");return`${baseUserAgent} actions_orchestration_id/${sanitizedId}`}return baseUserAgent}_performExponentialBackoff(retryNumber){return __awaiter3(
this,void 0,void 0,function*(){retryNumber=Math.min(ExponentialBackoffCeiling,retryNumber);let ms=ExponentialBackoffTimeSlice*Math.pow(2,retryNumber);return new Promise(resolve=>setTimeout(()=>resolve(),
ms))})}_processResponse(res,options){return __awaiter3(this,void 0,void 0,function*(){return new Promise((resolve,reject)=>__awaiter3(this,void 0,void 0,function*(){let statusCode=res.message.statusCode||
0,response={statusCode,result:null,headers:{}};statusCode===HttpCodes2.NotFound&&resolve(response);function dateTimeDeserializer(key,value){if(typeof value=="string"){let a=new Date(value);if(!isNaN(a.
valueOf()))return a}return value}let obj,contents;try{contents=yield res.readBody(),contents&&contents.length>0&&(options&&options.deserializeDates?obj=JSON.parse(contents,dateTimeDeserializer):obj=JSON.
parse(contents),response.result=obj),response.headers=res.message.headers}catch{}if(statusCode>299){let msg;obj&&obj.message?msg=obj.message:contents&&contents.length>0?msg=contents:msg=`Failed reques\
t: (${statusCode})`;let err=new HttpClientError(msg,statusCode);err.result=response.result,reject(err)}else resolve(response)}))})}};exports2.HttpClient=HttpClient3;var lowercaseKeys2=obj=>Object.keys(
obj).reduce((c,k)=>(c[k.toLowerCase()]=obj[k],c),{})}}),require_light=(0,import_chunk_5SHDJZS4.__commonJS)({"node_modules/bottleneck/light.js"(exports2,module2){(function(global2,factory){typeof exports2==
"object"&&typeof module2<"u"?module2.exports=factory():typeof define=="function"&&define.amd?define(factory):global2.Bottleneck=factory()})(exports2,(function(){"use strict";var commonjsGlobal=typeof globalThis<
"u"?globalThis:typeof window<"u"?window:typeof global<"u"?global:typeof self<"u"?self:{};function getCjsExportFromNamespace(n){return n&&n.default||n}var load=function(received,defaults2,onto={}){var k,
ref,v;for(k in defaults2)v=defaults2[k],onto[k]=(ref=received[k])!=null?ref:v;return onto},overwrite=function(received,defaults2,onto={}){var k,v;for(k in received)v=received[k],defaults2[k]!==void 0&&
(onto[k]=v);return onto},parser={load,overwrite},DLList;DLList=class{constructor(incr,decr){this.incr=incr,this.decr=decr,this._first=null,this._last=null,this.length=0}push(value){var node;this.length++,
typeof this.incr=="function"&&this.incr(),node={value,prev:this._last,next:null},this._last!=null?(this._last.next=node,this._last=node):this._first=this._last=node}shift(){var value;if(this._first!=null)
return this.length--,typeof this.decr=="function"&&this.decr(),value=this._first.value,(this._first=this._first.next)!=null?this._first.prev=null:this._last=null,value}first(){if(this._first!=null)return this.
_first.value}getArray(){var node,ref,results;for(node=this._first,results=[];node!=null;)results.push((ref=node,node=node.next,ref.value));return results}forEachShift(cb){var node;for(node=this.shift();node!=
null;)cb(node),node=this.shift()}debug(){var node,ref,ref1,ref2,results;for(node=this._first,results=[];node!=null;)results.push((ref=node,node=node.next,{value:ref.value,prev:(ref1=ref.prev)!=null?ref1.
value:void 0,next:(ref2=ref.next)!=null?ref2.value:void 0}));return results}};var DLList_1=DLList,Events;Events=class{constructor(instance){if(this.instance=instance,this._events={},this.instance.on!=
null||this.instance.once!=null||this.instance.removeAllListeners!=null)throw new Error("An Emitter already exists for this object");this.instance.on=(name,cb)=>this._addListener(name,"many",cb),this.instance.
once=(name,cb)=>this._addListener(name,"once",cb),this.instance.removeAllListeners=(name=null)=>name!=null?delete this._events[name]:this._events={}}_addListener(name,status,cb){var base;return(base=this.
_events)[name]==null&&(base[name]=[]),this._events[name].push({cb,status}),this.instance}listenerCount(name){return this._events[name]!=null?this._events[name].length:0}async trigger(name,...args){var e,
promises3;try{return name!=="debug"&&this.trigger("debug",`Event triggered: ${name}`,args),this._events[name]==null?void 0:(this._events[name]=this._events[name].filter(function(listener){return listener.
status!=="none"}),promises3=this._events[name].map(async listener=>{var e2,returned;if(listener.status!=="none"){listener.status==="once"&&(listener.status="none");try{return returned=typeof listener.
cb=="function"?listener.cb(...args):void 0,typeof returned?.then=="function"?await returned:returned}catch(error2){return e2=error2,this.trigger("error",e2),null}}}),(await Promise.all(promises3)).find(
function(x){return x!=null}))}catch(error2){return e=error2,this.trigger("error",e),null}}};var Events_1=Events,DLList$1,Events$1,Queues;DLList$1=DLList_1,Events$1=Events_1,Queues=class{constructor(num_priorities){
var i;this.Events=new Events$1(this),this._length=0,this._lists=(function(){var j,ref,results;for(results=[],i=j=1,ref=num_priorities;1<=ref?j<=ref:j>=ref;i=1<=ref?++j:--j)results.push(new DLList$1((()=>this.
incr()),(()=>this.decr())));return results}).call(this)}incr(){if(this._length++===0)return this.Events.trigger("leftzero")}decr(){if(--this._length===0)return this.Events.trigger("zero")}push(job){return this.
_lists[job.options.priority].push(job)}queued(priority){return priority!=null?this._lists[priority].length:this._length}shiftAll(fn){return this._lists.forEach(function(list){return list.forEachShift(
fn)})}getFirst(arr=this._lists){var j,len,list;for(j=0,len=arr.length;j<len;j++)if(list=arr[j],list.length>0)return list;return[]}shiftLastFrom(priority){return this.getFirst(this._lists.slice(priority).
reverse()).shift()}};var Queues_1=Queues,BottleneckError;BottleneckError=class extends Error{};var BottleneckError_1=BottleneckError,BottleneckError$1,DEFAULT_PRIORITY,Job,NUM_PRIORITIES,parser$1;NUM_PRIORITIES=
10,DEFAULT_PRIORITY=5,parser$1=parser,BottleneckError$1=BottleneckError_1,Job=class{constructor(task,args,options,jobDefaults,rejectOnDrop,Events2,_states,Promise2){this.task=task,this.args=args,this.
rejectOnDrop=rejectOnDrop,this.Events=Events2,this._states=_states,this.Promise=Promise2,this.options=parser$1.load(options,jobDefaults),this.options.priority=this._sanitizePriority(this.options.priority),
this.options.id===jobDefaults.id&&(this.options.id=`${this.options.id}-${this._randomIndex()}`),this.promise=new this.Promise((_resolve,_reject)=>{this._resolve=_resolve,this._reject=_reject}),this.retryCount=
0}_sanitizePriority(priority){var sProperty;return sProperty=~~priority!==priority?DEFAULT_PRIORITY:priority,sProperty<0?0:sProperty>NUM_PRIORITIES-1?NUM_PRIORITIES-1:sProperty}_randomIndex(){return Math.
random().toString(36).slice(2)}doDrop({error:error2,message="This job has been dropped by Bottleneck"}={}){return this._states.remove(this.options.id)?(this.rejectOnDrop&&this._reject(error2??new BottleneckError$1(
message)),this.Events.trigger("dropped",{args:this.args,options:this.options,task:this.task,promise:this.promise}),!0):!1}_assertStatus(expected){var status;if(status=this._states.jobStatus(this.options.
id),!(status===expected||expected==="DONE"&&status===null))throw new BottleneckError$1(`Invalid job status ${status}, expected ${expected}. Please open an issue at https://github.com/SGrondin/bottlene\
ck/issues`)}doReceive(){return this._states.start(this.options.id),this.Events.trigger("received",{args:this.args,options:this.options})}doQueue(reachedHWM,blocked){return this._assertStatus("RECEIVED"),
this._states.next(this.options.id),this.Events.trigger("queued",{args:this.args,options:this.options,reachedHWM,blocked})}doRun(){return this.retryCount===0?(this._assertStatus("QUEUED"),this._states.
next(this.options.id)):this._assertStatus("EXECUTING"),this.Events.trigger("scheduled",{args:this.args,options:this.options})}async doExecute(chained,clearGlobalState,run,free){var error2,eventInfo,passed;
this.retryCount===0?(this._assertStatus("RUNNING"),this._states.next(this.options.id)):this._assertStatus("EXECUTING"),eventInfo={args:this.args,options:this.options,retryCount:this.retryCount},this.Events.
trigger("executing",eventInfo);try{if(passed=await(chained!=null?chained.schedule(this.options,this.task,...this.args):this.task(...this.args)),clearGlobalState())return this.doDone(eventInfo),await free(
this.options,eventInfo),this._assertStatus("DONE"),this._resolve(passed)}catch(error1){return error2=error1,this._onFailure(error2,eventInfo,clearGlobalState,run,free)}}doExpire(clearGlobalState,run,free){
var error2,eventInfo;return this._states.jobStatus(this.options.id==="RUNNING")&&this._states.next(this.options.id),this._assertStatus("EXECUTING"),eventInfo={args:this.args,options:this.options,retryCount:this.
retryCount},error2=new BottleneckError$1(`This job timed out after ${this.options.expiration} ms.`),this._onFailure(error2,eventInfo,clearGlobalState,run,free)}async _onFailure(error2,eventInfo,clearGlobalState,run,free){
var retry2,retryAfter;if(clearGlobalState())return retry2=await this.Events.trigger("failed",error2,eventInfo),retry2!=null?(retryAfter=~~retry2,this.Events.trigger("retry",`Retrying ${this.options.id}\
 after ${retryAfter} ms`,eventInfo),this.retryCount++,run(retryAfter)):(this.doDone(eventInfo),await free(this.options,eventInfo),this._assertStatus("DONE"),this._reject(error2))}doDone(eventInfo){return this.
_assertStatus("EXECUTING"),this._states.next(this.options.id),this.Events.trigger("done",eventInfo)}};var Job_1=Job,BottleneckError$2,LocalDatastore,parser$2;parser$2=parser,BottleneckError$2=BottleneckError_1,
LocalDatastore=class{constructor(instance,storeOptions,storeInstanceOptions){this.instance=instance,this.storeOptions=storeOptions,this.clientId=this.instance._randomIndex(),parser$2.load(storeInstanceOptions,
storeInstanceOptions,this),this._nextRequest=this._lastReservoirRefresh=this._lastReservoirIncrease=Date.now(),this._running=0,this._done=0,this._unblockTime=0,this.ready=this.Promise.resolve(),this.clients=
{},this._startHeartbeat()}_startHeartbeat(){var base;return this.heartbeat==null&&(this.storeOptions.reservoirRefreshInterval!=null&&this.storeOptions.reservoirRefreshAmount!=null||this.storeOptions.reservoirIncreaseInterval!=
null&&this.storeOptions.reservoirIncreaseAmount!=null)?typeof(base=this.heartbeat=setInterval(()=>{var amount,incr,maximum,now,reservoir;if(now=Date.now(),this.storeOptions.reservoirRefreshInterval!=null&&
now>=this._lastReservoirRefresh+this.storeOptions.reservoirRefreshInterval&&(this._lastReservoirRefresh=now,this.storeOptions.reservoir=this.storeOptions.reservoirRefreshAmount,this.instance._drainAll(
this.computeCapacity())),this.storeOptions.reservoirIncreaseInterval!=null&&now>=this._lastReservoirIncrease+this.storeOptions.reservoirIncreaseInterval&&({reservoirIncreaseAmount:amount,reservoirIncreaseMaximum:maximum,
reservoir}=this.storeOptions,this._lastReservoirIncrease=now,incr=maximum!=null?Math.min(amount,maximum-reservoir):amount,incr>0))return this.storeOptions.reservoir+=incr,this.instance._drainAll(this.
computeCapacity())},this.heartbeatInterval)).unref=="function"?base.unref():void 0:clearInterval(this.heartbeat)}async __publish__(message){return await this.yieldLoop(),this.instance.Events.trigger("\
message",message.toString())}async __disconnect__(flush){return await this.yieldLoop(),clearInterval(this.heartbeat),this.Promise.resolve()}yieldLoop(t=0){return new this.Promise(function(resolve,reject){
return setTimeout(resolve,t)})}computePenalty(){var ref;return(ref=this.storeOptions.penalty)!=null?ref:15*this.storeOptions.minTime||5e3}async __updateSettings__(options){return await this.yieldLoop(),
parser$2.overwrite(options,options,this.storeOptions),this._startHeartbeat(),this.instance._drainAll(this.computeCapacity()),!0}async __running__(){return await this.yieldLoop(),this._running}async __queued__(){
return await this.yieldLoop(),this.instance.queued()}async __done__(){return await this.yieldLoop(),this._done}async __groupCheck__(time){return await this.yieldLoop(),this._nextRequest+this.timeout<time}computeCapacity(){
var maxConcurrent,reservoir;return{maxConcurrent,reservoir}=this.storeOptions,maxConcurrent!=null&&reservoir!=null?Math.min(maxConcurrent-this._running,reservoir):maxConcurrent!=null?maxConcurrent-this.
_running:reservoir??null}conditionsCheck(weight){var capacity;return capacity=this.computeCapacity(),capacity==null||weight<=capacity}async __incrementReservoir__(incr){var reservoir;return await this.
yieldLoop(),reservoir=this.storeOptions.reservoir+=incr,this.instance._drainAll(this.computeCapacity()),reservoir}async __currentReservoir__(){return await this.yieldLoop(),this.storeOptions.reservoir}isBlocked(now){
return this._unblockTime>=now}check(weight,now){return this.conditionsCheck(weight)&&this._nextRequest-now<=0}async __check__(weight){var now;return await this.yieldLoop(),now=Date.now(),this.check(weight,
now)}async __register__(index,weight,expiration){var now,wait;return await this.yieldLoop(),now=Date.now(),this.conditionsCheck(weight)?(this._running+=weight,this.storeOptions.reservoir!=null&&(this.
storeOptions.reservoir-=weight),wait=Math.max(this._nextRequest-now,0),this._nextRequest=now+wait+this.storeOptions.minTime,{success:!0,wait,reservoir:this.storeOptions.reservoir}):{success:!1}}strategyIsBlock(){
return this.storeOptions.strategy===3}async __submit__(queueLength,weight){var blocked,now,reachedHWM;if(await this.yieldLoop(),this.storeOptions.maxConcurrent!=null&&weight>this.storeOptions.maxConcurrent)
throw new BottleneckError$2(`Impossible to add a job having a weight of ${weight} to a limiter having a maxConcurrent setting of ${this.storeOptions.maxConcurrent}`);return now=Date.now(),reachedHWM=this.
storeOptions.highWater!=null&&queueLength===this.storeOptions.highWater&&!this.check(weight,now),blocked=this.strategyIsBlock()&&(reachedHWM||this.isBlocked(now)),blocked&&(this._unblockTime=now+this.
computePenalty(),this._nextRequest=this._unblockTime+this.storeOptions.minTime,this.instance._dropAllQueued()),{reachedHWM,blocked,strategy:this.storeOptions.strategy}}async __free__(index,weight){return await this.
yieldLoop(),this._running-=weight,this._done+=weight,this.instance._drainAll(this.computeCapacity()),{running:this._running}}};var LocalDatastore_1=LocalDatastore,BottleneckError$3,States;BottleneckError$3=
BottleneckError_1,States=class{constructor(status1){this.status=status1,this._jobs={},this.counts=this.status.map(function(){return 0})}next(id){var current,next;if(current=this._jobs[id],next=current+
1,current!=null&&next<this.status.length)return this.counts[current]--,this.counts[next]++,this._jobs[id]++;if(current!=null)return this.counts[current]--,delete this._jobs[id]}start(id){var initial;return initial=
0,this._jobs[id]=initial,this.counts[initial]++}remove(id){var current;return current=this._jobs[id],current!=null&&(this.counts[current]--,delete this._jobs[id]),current!=null}jobStatus(id){var ref;return(ref=
this.status[this._jobs[id]])!=null?ref:null}statusJobs(status){var k,pos,ref,results,v;if(status!=null){if(pos=this.status.indexOf(status),pos<0)throw new BottleneckError$3(`status must be one of ${this.
status.join(", ")}`);ref=this._jobs,results=[];for(k in ref)v=ref[k],v===pos&&results.push(k);return results}else return Object.keys(this._jobs)}statusCounts(){return this.counts.reduce(((acc,v,i)=>(acc[this.
status[i]]=v,acc)),{})}};var States_1=States,DLList$2,Sync;DLList$2=DLList_1,Sync=class{constructor(name,Promise2){this.schedule=this.schedule.bind(this),this.name=name,this.Promise=Promise2,this._running=
0,this._queue=new DLList$2}isEmpty(){return this._queue.length===0}async _tryToRun(){var args,cb,error2,reject,resolve,returned,task;if(this._running<1&&this._queue.length>0)return this._running++,{task,
args,resolve,reject}=this._queue.shift(),cb=await(async function(){try{return returned=await task(...args),function(){return resolve(returned)}}catch(error1){return error2=error1,function(){return reject(
error2)}}})(),this._running--,this._tryToRun(),cb()}schedule(task,...args){var promise,reject,resolve;return resolve=reject=null,promise=new this.Promise(function(_resolve,_reject){return resolve=_resolve,
reject=_reject}),this._queue.push({task,args,resolve,reject}),this._tryToRun(),promise}};var Sync_1=Sync,version="2.19.5",version$1={version},version$2=Object.freeze({version,default:version$1}),require$$2=()=>console.
log("You must import the full version of Bottleneck in order to use this feature."),require$$3=()=>console.log("You must import the full version of Bottleneck in order to use this feature."),require$$4=()=>console.
log("You must import the full version of Bottleneck in order to use this feature."),Events$2,Group,IORedisConnection$1,RedisConnection$1,Scripts$1,parser$3;parser$3=parser,Events$2=Events_1,RedisConnection$1=
require$$2,IORedisConnection$1=require$$3,Scripts$1=require$$4,Group=(function(){class Group2{constructor(limiterOptions={}){this.deleteKey=this.deleteKey.bind(this),this.limiterOptions=limiterOptions,
parser$3.load(this.limiterOptions,this.defaults,this),this.Events=new Events$2(this),this.instances={},this.Bottleneck=Bottleneck_1,this._startAutoCleanup(),this.sharedConnection=this.connection!=null,
this.connection==null&&(this.limiterOptions.datastore==="redis"?this.connection=new RedisConnection$1(Object.assign({},this.limiterOptions,{Events:this.Events})):this.limiterOptions.datastore==="iored\
is"&&(this.connection=new IORedisConnection$1(Object.assign({},this.limiterOptions,{Events:this.Events}))))}key(key=""){var ref;return(ref=this.instances[key])!=null?ref:(()=>{var limiter;return limiter=
this.instances[key]=new this.Bottleneck(Object.assign(this.limiterOptions,{id:`${this.id}-${key}`,timeout:this.timeout,connection:this.connection})),this.Events.trigger("created",limiter,key),limiter})()}async deleteKey(key=""){
var deleted,instance;return instance=this.instances[key],this.connection&&(deleted=await this.connection.__runCommand__(["del",...Scripts$1.allKeys(`${this.id}-${key}`)])),instance!=null&&(delete this.
instances[key],await instance.disconnect()),instance!=null||deleted>0}limiters(){var k,ref,results,v;ref=this.instances,results=[];for(k in ref)v=ref[k],results.push({key:k,limiter:v});return results}keys(){
return Object.keys(this.instances)}async clusterKeys(){var cursor,end,found,i,k,keys,len,next,start;if(this.connection==null)return this.Promise.resolve(this.keys());for(keys=[],cursor=null,start=`b_${this.
id}-`.length,end=9;cursor!==0;)for([next,found]=await this.connection.__runCommand__(["scan",cursor??0,"match",`b_${this.id}-*_settings`,"count",1e4]),cursor=~~next,i=0,len=found.length;i<len;i++)k=found[i],
keys.push(k.slice(start,-end));return keys}_startAutoCleanup(){var base;return clearInterval(this.interval),typeof(base=this.interval=setInterval(async()=>{var e,k,ref,results,time,v;time=Date.now(),ref=
this.instances,results=[];for(k in ref){v=ref[k];try{await v._store.__groupCheck__(time)?results.push(this.deleteKey(k)):results.push(void 0)}catch(error2){e=error2,results.push(v.Events.trigger("erro\
r",e))}}return results},this.timeout/2)).unref=="function"?base.unref():void 0}updateSettings(options={}){if(parser$3.overwrite(options,this.defaults,this),parser$3.overwrite(options,options,this.limiterOptions),
options.timeout!=null)return this._startAutoCleanup()}disconnect(flush=!0){var ref;if(!this.sharedConnection)return(ref=this.connection)!=null?ref.disconnect(flush):void 0}}return Group2.prototype.defaults=
{timeout:1e3*60*5,connection:null,Promise,id:"group-key"},Group2}).call(commonjsGlobal);var Group_1=Group,Batcher,Events$3,parser$4;parser$4=parser,Events$3=Events_1,Batcher=(function(){class Batcher2{constructor(options={}){
this.options=options,parser$4.load(this.options,this.defaults,this),this.Events=new Events$3(this),this._arr=[],this._resetPromise(),this._lastFlush=Date.now()}_resetPromise(){return this._promise=new this.
Promise((res,rej)=>this._resolve=res)}_flush(){return clearTimeout(this._timeout),this._lastFlush=Date.now(),this._resolve(),this.Events.trigger("batch",this._arr),this._arr=[],this._resetPromise()}add(data){
var ret;return this._arr.push(data),ret=this._promise,this._arr.length===this.maxSize?this._flush():this.maxTime!=null&&this._arr.length===1&&(this._timeout=setTimeout(()=>this._flush(),this.maxTime)),
ret}}return Batcher2.prototype.defaults={maxTime:null,maxSize:null,Promise},Batcher2}).call(commonjsGlobal);var Batcher_1=Batcher,require$$4$1=()=>console.log("You must import the full version of Bott\
leneck in order to use this feature."),require$$8=getCjsExportFromNamespace(version$2),Bottleneck2,DEFAULT_PRIORITY$1,Events$4,Job$1,LocalDatastore$1,NUM_PRIORITIES$1,Queues$1,RedisDatastore$1,States$1,
Sync$1,parser$5,splice=[].splice;NUM_PRIORITIES$1=10,DEFAULT_PRIORITY$1=5,parser$5=parser,Queues$1=Queues_1,Job$1=Job_1,LocalDatastore$1=LocalDatastore_1,RedisDatastore$1=require$$4$1,Events$4=Events_1,
States$1=States_1,Sync$1=Sync_1,Bottleneck2=(function(){class Bottleneck3{constructor(options={},...invalid){var storeInstanceOptions,storeOptions;this._addToQueue=this._addToQueue.bind(this),this._validateOptions(
options,invalid),parser$5.load(options,this.instanceDefaults,this),this._queues=new Queues$1(NUM_PRIORITIES$1),this._scheduled={},this._states=new States$1(["RECEIVED","QUEUED","RUNNING","EXECUTING"].
concat(this.trackDoneStatus?["DONE"]:[])),this._limiter=null,this.Events=new Events$4(this),this._submitLock=new Sync$1("submit",this.Promise),this._registerLock=new Sync$1("register",this.Promise),storeOptions=
parser$5.load(options,this.storeDefaults,{}),this._store=(function(){if(this.datastore==="redis"||this.datastore==="ioredis"||this.connection!=null)return storeInstanceOptions=parser$5.load(options,this.
redisStoreDefaults,{}),new RedisDatastore$1(this,storeOptions,storeInstanceOptions);if(this.datastore==="local")return storeInstanceOptions=parser$5.load(options,this.localStoreDefaults,{}),new LocalDatastore$1(
this,storeOptions,storeInstanceOptions);throw new Bottleneck3.prototype.BottleneckError(`Invalid datastore type: ${this.datastore}`)}).call(this),this._queues.on("leftzero",()=>{var ref;return(ref=this.
_store.heartbeat)!=null&&typeof ref.ref=="function"?ref.ref():void 0}),this._queues.on("zero",()=>{var ref;return(ref=this._store.heartbeat)!=null&&typeof ref.unref=="function"?ref.unref():void 0})}_validateOptions(options,invalid){
if(!(options!=null&&typeof options=="object"&&invalid.length===0))throw new Bottleneck3.prototype.BottleneckError("Bottleneck v2 takes a single object argument. Refer to https://github.com/SGrondin/bo\
ttleneck#upgrading-to-v2 if you're upgrading from Bottleneck v1.")}ready(){return this._store.ready}clients(){return this._store.clients}channel(){return`b_${this.id}`}channel_client(){return`b_${this.
id}_${this._store.clientId}`}publish(message){return this._store.__publish__(message)}disconnect(flush=!0){return this._store.__disconnect__(flush)}chain(_limiter){return this._limiter=_limiter,this}queued(priority){
return this._queues.queued(priority)}clusterQueued(){return this._store.__queued__()}empty(){return this.queued()===0&&this._submitLock.isEmpty()}running(){return this._store.__running__()}done(){return this.
_store.__done__()}jobStatus(id){return this._states.jobStatus(id)}jobs(status){return this._states.statusJobs(status)}counts(){return this._states.statusCounts()}_randomIndex(){return Math.random().toString(
36).slice(2)}check(weight=1){return this._store.__check__(weight)}_clearGlobalState(index){return this._scheduled[index]!=null?(clearTimeout(this._scheduled[index].expiration),delete this._scheduled[index],
!0):!1}async _free(index,job,options,eventInfo){var e,running;try{if({running}=await this._store.__free__(index,options.weight),this.Events.trigger("debug",`Freed ${options.id}`,eventInfo),running===0&&
this.empty())return this.Events.trigger("idle")}catch(error1){return e=error1,this.Events.trigger("error",e)}}_run(index,job,wait){var clearGlobalState,free,run;return job.doRun(),clearGlobalState=this.
_clearGlobalState.bind(this,index),run=this._run.bind(this,index,job),free=this._free.bind(this,index,job),this._scheduled[index]={timeout:setTimeout(()=>job.doExecute(this._limiter,clearGlobalState,run,
free),wait),expiration:job.options.expiration!=null?setTimeout(function(){return job.doExpire(clearGlobalState,run,free)},wait+job.options.expiration):void 0,job}}_drainOne(capacity){return this._registerLock.
schedule(()=>{var args,index,next,options,queue;return this.queued()===0?this.Promise.resolve(null):(queue=this._queues.getFirst(),{options,args}=next=queue.first(),capacity!=null&&options.weight>capacity?
this.Promise.resolve(null):(this.Events.trigger("debug",`Draining ${options.id}`,{args,options}),index=this._randomIndex(),this._store.__register__(index,options.weight,options.expiration).then(({success,
wait,reservoir})=>{var empty;return this.Events.trigger("debug",`Drained ${options.id}`,{success,args,options}),success?(queue.shift(),empty=this.empty(),empty&&this.Events.trigger("empty"),reservoir===
0&&this.Events.trigger("depleted",empty),this._run(index,next,wait),this.Promise.resolve(options.weight)):this.Promise.resolve(null)})))})}_drainAll(capacity,total=0){return this._drainOne(capacity).then(
drained=>{var newCapacity;return drained!=null?(newCapacity=capacity!=null?capacity-drained:capacity,this._drainAll(newCapacity,total+drained)):this.Promise.resolve(total)}).catch(e=>this.Events.trigger(
"error",e))}_dropAllQueued(message){return this._queues.shiftAll(function(job){return job.doDrop({message})})}stop(options={}){var done,waitForExecuting;return options=parser$5.load(options,this.stopDefaults),
waitForExecuting=at=>{var finished;return finished=()=>{var counts;return counts=this._states.counts,counts[0]+counts[1]+counts[2]+counts[3]===at},new this.Promise((resolve,reject)=>finished()?resolve():
this.on("done",()=>{if(finished())return this.removeAllListeners("done"),resolve()}))},done=options.dropWaitingJobs?(this._run=function(index,next){return next.doDrop({message:options.dropErrorMessage})},
this._drainOne=()=>this.Promise.resolve(null),this._registerLock.schedule(()=>this._submitLock.schedule(()=>{var k,ref,v;ref=this._scheduled;for(k in ref)v=ref[k],this.jobStatus(v.job.options.id)==="R\
UNNING"&&(clearTimeout(v.timeout),clearTimeout(v.expiration),v.job.doDrop({message:options.dropErrorMessage}));return this._dropAllQueued(options.dropErrorMessage),waitForExecuting(0)}))):this.schedule(
{priority:NUM_PRIORITIES$1-1,weight:0},()=>waitForExecuting(1)),this._receive=function(job){return job._reject(new Bottleneck3.prototype.BottleneckError(options.enqueueErrorMessage))},this.stop=()=>this.
Promise.reject(new Bottleneck3.prototype.BottleneckError("stop() has already been called")),done}async _addToQueue(job){var args,blocked,error2,options,reachedHWM,shifted,strategy;({args,options}=job);
try{({reachedHWM,blocked,strategy}=await this._store.__submit__(this.queued(),options.weight))}catch(error1){return error2=error1,this.Events.trigger("debug",`Could not queue ${options.id}`,{args,options,
error:error2}),job.doDrop({error:error2}),!1}return blocked?(job.doDrop(),!0):reachedHWM&&(shifted=strategy===Bottleneck3.prototype.strategy.LEAK?this._queues.shiftLastFrom(options.priority):strategy===
Bottleneck3.prototype.strategy.OVERFLOW_PRIORITY?this._queues.shiftLastFrom(options.priority+1):strategy===Bottleneck3.prototype.strategy.OVERFLOW?job:void 0,shifted?.doDrop(),shifted==null||strategy===
Bottleneck3.prototype.strategy.OVERFLOW)?(shifted==null&&job.doDrop(),reachedHWM):(job.doQueue(reachedHWM,blocked),this._queues.push(job),await this._drainAll(),reachedHWM)}_receive(job){return this._states.
jobStatus(job.options.id)!=null?(job._reject(new Bottleneck3.prototype.BottleneckError(`A job with the same id already exists (id=${job.options.id})`)),!1):(job.doReceive(),this._submitLock.schedule(this.
_addToQueue,job))}submit(...args){var cb,fn,job,options,ref,ref1,task;return typeof args[0]=="function"?(ref=args,[fn,...args]=ref,[cb]=splice.call(args,-1),options=parser$5.load({},this.jobDefaults)):
(ref1=args,[options,fn,...args]=ref1,[cb]=splice.call(args,-1),options=parser$5.load(options,this.jobDefaults)),task=(...args2)=>new this.Promise(function(resolve,reject){return fn(...args2,function(...args3){
return(args3[0]!=null?reject:resolve)(args3)})}),job=new Job$1(task,args,options,this.jobDefaults,this.rejectOnDrop,this.Events,this._states,this.Promise),job.promise.then(function(args2){return typeof cb==
"function"?cb(...args2):void 0}).catch(function(args2){return Array.isArray(args2)?typeof cb=="function"?cb(...args2):void 0:typeof cb=="function"?cb(args2):void 0}),this._receive(job)}schedule(...args){
var job,options,task;return typeof args[0]=="function"?([task,...args]=args,options={}):[options,task,...args]=args,job=new Job$1(task,args,options,this.jobDefaults,this.rejectOnDrop,this.Events,this.
_states,this.Promise),this._receive(job),job.promise}wrap(fn){var schedule,wrapped;return schedule=this.schedule.bind(this),wrapped=function(...args){return schedule(fn.bind(this),...args)},wrapped.withOptions=
function(options,...args){return schedule(options,fn,...args)},wrapped}async updateSettings(options={}){return await this._store.__updateSettings__(parser$5.overwrite(options,this.storeDefaults)),parser$5.
overwrite(options,this.instanceDefaults,this),this}currentReservoir(){return this._store.__currentReservoir__()}incrementReservoir(incr=0){return this._store.__incrementReservoir__(incr)}}return Bottleneck3.
default=Bottleneck3,Bottleneck3.Events=Events$4,Bottleneck3.version=Bottleneck3.prototype.version=require$$8.version,Bottleneck3.strategy=Bottleneck3.prototype.strategy={LEAK:1,OVERFLOW:2,OVERFLOW_PRIORITY:4,
BLOCK:3},Bottleneck3.BottleneckError=Bottleneck3.prototype.BottleneckError=BottleneckError_1,Bottleneck3.Group=Bottleneck3.prototype.Group=Group_1,Bottleneck3.RedisConnection=Bottleneck3.prototype.RedisConnection=
require$$2,Bottleneck3.IORedisConnection=Bottleneck3.prototype.IORedisConnection=require$$3,Bottleneck3.Batcher=Bottleneck3.prototype.Batcher=Batcher_1,Bottleneck3.prototype.jobDefaults={priority:DEFAULT_PRIORITY$1,
weight:1,expiration:null,id:"<no-id>"},Bottleneck3.prototype.storeDefaults={maxConcurrent:null,minTime:0,highWater:null,strategy:Bottleneck3.prototype.strategy.LEAK,penalty:null,reservoir:null,reservoirRefreshInterval:null,
reservoirRefreshAmount:null,reservoirIncreaseInterval:null,reservoirIncreaseAmount:null,reservoirIncreaseMaximum:null},Bottleneck3.prototype.localStoreDefaults={Promise,timeout:null,heartbeatInterval:250},
Bottleneck3.prototype.redisStoreDefaults={Promise,timeout:null,heartbeatInterval:5e3,clientTimeout:1e4,Redis:null,clientOptions:{},clusterNodes:null,clearDatastore:!1,connection:null},Bottleneck3.prototype.
instanceDefaults={datastore:"local",connection:null,id:"<no-id>",rejectOnDrop:!0,trackDoneStatus:!1,Promise},Bottleneck3.prototype.stopDefaults={enqueueErrorMessage:"This limiter has been stopped and \
cannot accept new jobs.",dropWaitingJobs:!0,dropErrorMessage:"This limiter has been stopped."},Bottleneck3}).call(commonjsGlobal);var Bottleneck_1=Bottleneck2,lib=Bottleneck_1;return lib}))}}),Context=class{constructor(){
var _a,_b,_c;if(this.payload={},process.env.GITHUB_EVENT_PATH)if((0,import_fs.existsSync)(process.env.GITHUB_EVENT_PATH))this.payload=JSON.parse((0,import_fs.readFileSync)(process.env.GITHUB_EVENT_PATH,
{encoding:"utf8"}));else{let path=process.env.GITHUB_EVENT_PATH;process.stdout.write(`GITHUB_EVENT_PATH ${path} does not exist${import_os.EOL}`)}this.eventName=process.env.GITHUB_EVENT_NAME,this.sha=process.
env.GITHUB_SHA,this.ref=process.env.GITHUB_REF,this.workflow=process.env.GITHUB_WORKFLOW,this.action=process.env.GITHUB_ACTION,this.actor=process.env.GITHUB_ACTOR,this.job=process.env.GITHUB_JOB,this.
runAttempt=parseInt(process.env.GITHUB_RUN_ATTEMPT,10),this.runNumber=parseInt(process.env.GITHUB_RUN_NUMBER,10),this.runId=parseInt(process.env.GITHUB_RUN_ID,10),this.apiUrl=(_a=process.env.GITHUB_API_URL)!==
null&&_a!==void 0?_a:"https://api.github.com",this.serverUrl=(_b=process.env.GITHUB_SERVER_URL)!==null&&_b!==void 0?_b:"https://github.com",this.graphqlUrl=(_c=process.env.GITHUB_GRAPHQL_URL)!==null&&
_c!==void 0?_c:"https://api.github.com/graphql"}get issue(){let payload=this.payload;return Object.assign(Object.assign({},this.repo),{number:(payload.issue||payload.pull_request||payload).number})}get repo(){
if(process.env.GITHUB_REPOSITORY){let[owner,repo]=process.env.GITHUB_REPOSITORY.split("/");return{owner,repo}}if(this.payload.repository)return{owner:this.payload.repository.owner.login,repo:this.payload.
repository.name};throw new Error("context.repo requires a GITHUB_REPOSITORY environment variable like 'owner/repo'")}},httpClient=(0,import_chunk_5SHDJZS4.__toESM)(require_lib(),1),__awaiter=function(thisArg,_arguments,P,generator){
function adopt(value){return value instanceof P?value:new P(function(resolve){resolve(value)})}return new(P||(P=Promise))(function(resolve,reject){function fulfilled(value){try{step(generator.next(value))}catch(e){
reject(e)}}function rejected(value){try{step(generator.throw(value))}catch(e){reject(e)}}function step(result){result.done?resolve(result.value):adopt(result.value).then(fulfilled,rejected)}step((generator=
generator.apply(thisArg,_arguments||[])).next())})};function getProxyAgent(destinationUrl){return new httpClient.HttpClient().getAgent(destinationUrl)}function getProxyAgentDispatcher(destinationUrl){
return new httpClient.HttpClient().getAgentDispatcher(destinationUrl)}function getProxyFetch(destinationUrl){let httpDispatcher=getProxyAgentDispatcher(destinationUrl);return(url,opts)=>__awaiter(this,
void 0,void 0,function*(){return(0,import_undici.fetch)(url,Object.assign(Object.assign({},opts),{dispatcher:httpDispatcher}))})}function getApiBaseUrl(){return process.env.GITHUB_API_URL||"https://ap\
i.github.com"}function getUserAgent(){return typeof navigator=="object"&&"userAgent"in navigator?navigator.userAgent:typeof process=="object"&&process.version!==void 0?`Node.js/${process.version.substr(
1)} (${process.platform}; ${process.arch})`:"<environment undetectable>"}function register(state,name,method,options){if(typeof method!="function")throw new Error("method for before hook must be a fun\
ction");return options||(options={}),Array.isArray(name)?name.reverse().reduce((callback,name2)=>register.bind(null,state,name2,callback,options),method)():Promise.resolve().then(()=>state.registry[name]?
state.registry[name].reduce((method2,registered)=>registered.hook.bind(null,method2,options),method)():method(options))}function addHook(state,kind,name,hook2){let orig=hook2;state.registry[name]||(state.
registry[name]=[]),kind==="before"&&(hook2=(method,options)=>Promise.resolve().then(orig.bind(null,options)).then(method.bind(null,options))),kind==="after"&&(hook2=(method,options)=>{let result;return Promise.
resolve().then(method.bind(null,options)).then(result_=>(result=result_,orig(result,options))).then(()=>result)}),kind==="error"&&(hook2=(method,options)=>Promise.resolve().then(method.bind(null,options)).
catch(error2=>orig(error2,options))),state.registry[name].push({hook:hook2,orig})}function removeHook(state,name,method){if(!state.registry[name])return;let index=state.registry[name].map(registered=>registered.
orig).indexOf(method);index!==-1&&state.registry[name].splice(index,1)}var bind=Function.bind,bindable=bind.bind(bind);function bindApi(hook2,state,name){let removeHookRef=bindable(removeHook,null).apply(
null,name?[state,name]:[state]);hook2.api={remove:removeHookRef},hook2.remove=removeHookRef,["before","error","after","wrap"].forEach(kind=>{let args=name?[state,kind,name]:[state,kind];hook2[kind]=hook2.
api[kind]=bindable(addHook,null).apply(null,args)})}function Singular(){let singularHookName=Symbol("Singular"),singularHookState={registry:{}},singularHook=register.bind(null,singularHookState,singularHookName);
return bindApi(singularHook,singularHookState,singularHookName),singularHook}function Collection(){let state={registry:{}},hook2=register.bind(null,state);return bindApi(hook2,state),hook2}var before_after_hook_default={
Singular,Collection},VERSION="0.0.0-development",userAgent=`octokit-endpoint.js/${VERSION} ${getUserAgent()}`,DEFAULTS={method:"GET",baseUrl:"https://api.github.com",headers:{accept:"application/vnd.g\
ithub.v3+json","user-agent":userAgent},mediaType:{format:""}};function lowercaseKeys(object2){return object2?Object.keys(object2).reduce((newObj,key)=>(newObj[key.toLowerCase()]=object2[key],newObj),{}):
{}}function isPlainObject(value){if(typeof value!="object"||value===null||Object.prototype.toString.call(value)!=="[object Object]")return!1;let proto=Object.getPrototypeOf(value);if(proto===null)return!0;
let Ctor=Object.prototype.hasOwnProperty.call(proto,"constructor")&&proto.constructor;return typeof Ctor=="function"&&Ctor instanceof Ctor&&Function.prototype.call(Ctor)===Function.prototype.call(value)}
function mergeDeep(defaults2,options){let result=Object.assign({},defaults2);return Object.keys(options).forEach(key=>{isPlainObject(options[key])?key in defaults2?result[key]=mergeDeep(defaults2[key],
options[key]):Object.assign(result,{[key]:options[key]}):Object.assign(result,{[key]:options[key]})}),result}function removeUndefinedProperties(obj){for(let key in obj)obj[key]===void 0&&delete obj[key];
return obj}function merge(defaults2,route,options){if(typeof route=="string"){let[method,url]=route.split(" ");options=Object.assign(url?{method,url}:{url:method},options)}else options=Object.assign({},
route);options.headers=lowercaseKeys(options.headers),removeUndefinedProperties(options),removeUndefinedProperties(options.headers);let mergedOptions=mergeDeep(defaults2||{},options);return options.url===
"/graphql"&&(defaults2&&defaults2.mediaType.previews?.length&&(mergedOptions.mediaType.previews=defaults2.mediaType.previews.filter(preview=>!mergedOptions.mediaType.previews.includes(preview)).concat(
mergedOptions.mediaType.previews)),mergedOptions.mediaType.previews=(mergedOptions.mediaType.previews||[]).map(preview=>preview.replace(/-preview/,""))),mergedOptions}function addQueryParameters(url,parameters){
let separator=/\?/.test(url)?"&":"?",names=Object.keys(parameters);return names.length===0?url:url+separator+names.map(name=>name==="q"?"q="+parameters.q.split("+").map(encodeURIComponent).join("+"):`${name}\
=${encodeURIComponent(parameters[name])}`).join("&")}var urlVariableRegex=/\{[^{}}]+\}/g;function removeNonChars(variableName){return variableName.replace(/(?:^\W+)|(?:(?<!\W)\W+$)/g,"").split(/,/)}function extractUrlVariableNames(url){
let matches=url.match(urlVariableRegex);return matches?matches.map(removeNonChars).reduce((a,b)=>a.concat(b),[]):[]}function omit(object2,keysToOmit){let result={__proto__:null};for(let key of Object.
keys(object2))keysToOmit.indexOf(key)===-1&&(result[key]=object2[key]);return result}function encodeReserved(str){return str.split(/(%[0-9A-Fa-f]{2})/g).map(function(part){return/%[0-9A-Fa-f]/.test(part)||
(part=encodeURI(part).replace(/%5B/g,"[").replace(/%5D/g,"]")),part}).join("")}function encodeUnreserved(str){return encodeURIComponent(str).replace(/[!'()*]/g,function(c){return"%"+c.charCodeAt(0).toString(
16).toUpperCase()})}function encodeValue(operator,value,key){return value=operator==="+"||operator==="#"?encodeReserved(value):encodeUnreserved(value),key?encodeUnreserved(key)+"="+value:value}function isDefined(value){
return value!=null}function isKeyOperator(operator){return operator===";"||operator==="&"||operator==="?"}function getValues(context3,operator,key,modifier){var value=context3[key],result=[];if(isDefined(
value)&&value!=="")if(typeof value=="string"||typeof value=="number"||typeof value=="bigint"||typeof value=="boolean")value=value.toString(),modifier&&modifier!=="*"&&(value=value.substring(0,parseInt(
modifier,10))),result.push(encodeValue(operator,value,isKeyOperator(operator)?key:""));else if(modifier==="*")Array.isArray(value)?value.filter(isDefined).forEach(function(value2){result.push(encodeValue(
operator,value2,isKeyOperator(operator)?key:""))}):Object.keys(value).forEach(function(k){isDefined(value[k])&&result.push(encodeValue(operator,value[k],k))});else{let tmp=[];Array.isArray(value)?value.
filter(isDefined).forEach(function(value2){tmp.push(encodeValue(operator,value2))}):Object.keys(value).forEach(function(k){isDefined(value[k])&&(tmp.push(encodeUnreserved(k)),tmp.push(encodeValue(operator,
value[k].toString())))}),isKeyOperator(operator)?result.push(encodeUnreserved(key)+"="+tmp.join(",")):tmp.length!==0&&result.push(tmp.join(","))}else operator===";"?isDefined(value)&&result.push(encodeUnreserved(
key)):value===""&&(operator==="&"||operator==="?")?result.push(encodeUnreserved(key)+"="):value===""&&result.push("");return result}function parseUrl(template){return{expand:expand.bind(null,template)}}
function expand(template,context3){var operators=["+","#",".","/",";","?","&"];return template=template.replace(/\{([^\{\}]+)\}|([^\{\}]+)/g,function(_,expression,literal){if(expression){let operator="",
values=[];if(operators.indexOf(expression.charAt(0))!==-1&&(operator=expression.charAt(0),expression=expression.substr(1)),expression.split(/,/g).forEach(function(variable){var tmp=/([^:\*]*)(?::(\d+)|(\*))?/.
exec(variable);values.push(...getValues(context3,operator,tmp[1],tmp[2]||tmp[3]))}),operator&&operator!=="+"){var separator=",";return operator==="?"?separator="&":operator!=="#"&&(separator=operator),
(values.length!==0?operator:"")+values.join(separator)}else return values.join(",")}else return encodeReserved(literal)}),template==="/"?template:template.replace(/\/$/,"")}function parse(options){let method=options.
method.toUpperCase(),url=(options.url||"/").replace(/:([a-z]\w+)/g,"{$1}"),headers=Object.assign({},options.headers),body,parameters=omit(options,["method","baseUrl","url","headers","request","mediaTy\
pe"]),urlVariableNames=extractUrlVariableNames(url);url=parseUrl(url).expand(parameters),/^http/.test(url)||(url=options.baseUrl+url);let omittedParameters=Object.keys(options).filter(option=>urlVariableNames.
includes(option)).concat("baseUrl"),remainingParameters=omit(parameters,omittedParameters);if(!/application\/octet-stream/i.test(headers.accept)&&(options.mediaType.format&&(headers.accept=headers.accept.
split(/,/).map(format=>format.replace(/application\/vnd(\.\w+)(\.v3)?(\.\w+)?(\+json)?$/,`application/vnd$1$2.${options.mediaType.format}`)).join(",")),url.endsWith("/graphql")&&options.mediaType.previews?.
length)){let previewsFromAcceptHeader=headers.accept.match(/(?<![\w-])[\w-]+(?=-preview)/g)||[];headers.accept=previewsFromAcceptHeader.concat(options.mediaType.previews).map(preview=>{let format=options.
mediaType.format?`.${options.mediaType.format}`:"+json";return`application/vnd.github.${preview}-preview${format}`}).join(",")}return["GET","HEAD"].includes(method)?url=addQueryParameters(url,remainingParameters):
"data"in remainingParameters?body=remainingParameters.data:Object.keys(remainingParameters).length&&(body=remainingParameters),!headers["content-type"]&&typeof body<"u"&&(headers["content-type"]="appl\
ication/json; charset=utf-8"),["PATCH","PUT"].includes(method)&&typeof body>"u"&&(body=""),Object.assign({method,url,headers},typeof body<"u"?{body}:null,options.request?{request:options.request}:null)}
function endpointWithDefaults(defaults2,route,options){return parse(merge(defaults2,route,options))}function withDefaults(oldDefaults,newDefaults){let DEFAULTS2=merge(oldDefaults,newDefaults),endpoint2=endpointWithDefaults.
bind(null,DEFAULTS2);return Object.assign(endpoint2,{DEFAULTS:DEFAULTS2,defaults:withDefaults.bind(null,DEFAULTS2),merge:merge.bind(null,DEFAULTS2),parse})}var endpoint=withDefaults(null,DEFAULTS),CHAR_MAP=new Uint8Array(
256);CHAR_MAP[9]|=2,CHAR_MAP[32]|=2,CHAR_MAP[59]|=4,CHAR_MAP[44]|=8;for(let code2=128;code2<=255;code2++)CHAR_MAP[code2]|=1;for(let char of"!#$%&'*+-.^_`|~")CHAR_MAP[char.charCodeAt(0)]|=16;for(let code2=48;code2<=
57;code2++)CHAR_MAP[code2]|=16;for(let code2=65;code2<=90;code2++)CHAR_MAP[code2]|=17;for(let code2=97;code2<=122;code2++)CHAR_MAP[code2]|=16;var NullObject=(()=>{let C=function(){};return C.prototype=
Object.create(null),C})();function parse2(header,options){let stopFlags=4|(options?.comma===!0?8:0),len=header.length,valueStart=options?.start??0;for(;(CHAR_MAP[header.charCodeAt(valueStart)]&2)!==0;)
valueStart++;let index=valueStart,typeFlags=0,whitespace=-1,stop=options?.parameters===!1?8:0;for(;index<len;){let code2=header.charCodeAt(index),flags=CHAR_MAP[code2];if((flags&stopFlags)!==0){stop|=
flags&8;break}(flags&2)!==0?whitespace===-1&&(whitespace=index):whitespace=-1,typeFlags|=code2&65280|flags,index++}let valueEnd=whitespace===-1?index:whitespace,value=header.slice(valueStart,valueEnd),
type=(typeFlags&65281)===0?value:value.toLowerCase();return index===len||stop!==0?{type,index,parameters:new NullObject}:parseParameters(header,type,index,len,stopFlags)}function parseParameters(header,type,index,len,stopFlags){
let parameters=new NullObject;parameter:for(;index<len;){for(index++;(CHAR_MAP[header.charCodeAt(index)]&2)!==0;)index++;let keyStart=index,keyFlags=0,keyWhitespace=-1;for(;index<len;){let code2=header.
charCodeAt(index),flags=CHAR_MAP[code2];if((flags&stopFlags)!==0){if((flags&8)!==0)break parameter;continue parameter}if(code2===61){let keyEnd=keyWhitespace===-1?index:keyWhitespace,value=header.slice(
keyStart,keyEnd),key=(keyFlags&65281)===0?value:value.toLowerCase();for(index++;(CHAR_MAP[header.charCodeAt(index)]&2)!==0;)index++;if(index<len&&header.charCodeAt(index)===34){let quotedStart=++index,
escaped=!1;for(;index<len;){let code3=header.charCodeAt(index);if(code3===34){parameters[key]===void 0&&(parameters[key]=escaped?unescapeQuotedPairs(header,quotedStart,index):header.slice(quotedStart,
index)),index++;let stop2=0;for(;index<len;){let code4=header.charCodeAt(index),flags2=CHAR_MAP[code4];if((flags2&stopFlags)!==0){stop2=flags2&8;break}index++}if(stop2!==0)break parameter;continue parameter}
if(code3===92&&index+1<len){escaped=!0,index+=2;continue}index++}continue parameter}let valueStart=index,stop=0,valueWhitespace=-1;for(;index<len;){let code3=header.charCodeAt(index),flags2=CHAR_MAP[code3];
if((flags2&stopFlags)!==0){stop=flags2&8;break}(flags2&2)!==0?valueWhitespace===-1&&(valueWhitespace=index):valueWhitespace=-1,index++}if(parameters[key]===void 0){let valueEnd=valueWhitespace===-1?index:
valueWhitespace;parameters[key]=header.slice(valueStart,valueEnd)}if(stop!==0)break parameter;continue parameter}(flags&2)!==0?keyWhitespace===-1&&(keyWhitespace=index):keyWhitespace=-1,keyFlags|=code2&
65280|flags,index++}}return{type,index,parameters}}function unescapeQuotedPairs(str,start,end){let result="";for(let index=start;index<end;index++)str.charCodeAt(index)===92&&(result+=str.slice(start,
index),start=++index);return result+str.slice(start,end)}var intRegex=/^-?\d+$/,noiseValue=/^-?\d+n+$/,originalStringify=JSON.stringify,originalParse=JSON.parse,customFormat=/^-?\d+n$/,bigIntsStringify=/([\[:])?"(-?\d+)n"($|\s*[,\}\]])/g,
noiseStringify=/([\[:])?("-?\d+n+)n("$|"\s*[,\}\]])/g,isUnstringifiable=val=>val===void 0||typeof val=="function"||typeof val=="symbol",isRawJSON=val=>typeof JSON.isRawJSON=="function"&&JSON.isRawJSON(
val),decodeMarkedString=value=>typeof value!="string"?value:customFormat.test(value)?BigInt(value.slice(0,-1)):noiseValue.test(value)?value.slice(0,-1):value,applyUserReviver=(reviver,thisArg,key,value,context3)=>typeof reviver!=
"function"?value:reviver.call(thisArg,key,value,context3),stringifyIteratively=(rootValue,replacer,spaceParam)=>{let space="";typeof spaceParam=="number"?space=" ".repeat(Math.min(10,Math.max(0,Math.floor(
spaceParam)))):typeof spaceParam=="string"&&(space=spaceParam.slice(0,10));let isFunctionReplacer=typeof replacer=="function",propertyList=Array.isArray(replacer)?new Set(replacer.map(String)):null,supportsRawJSON="\
rawJSON"in JSON,prepareVal=(parent,key,val)=>(val!==null&&typeof val=="object"&&typeof val.toJSON=="function"&&(val=val.toJSON(key)),isFunctionReplacer&&(val=replacer.call(parent,key,val)),val!==null&&
typeof val=="object"&&(val instanceof Number||val instanceof String||val instanceof Boolean)&&(val=val.valueOf()),!supportsRawJSON&&typeof val=="string"&&noiseValue.test(val)?val+"n":typeof val=="bigi\
nt"?supportsRawJSON?JSON.rawJSON(val.toString()):val.toString()+"n":val),rootProcessed=prepareVal({"":rootValue},"",rootValue);if(isUnstringifiable(rootProcessed))return;let isRootPrimitive=rootProcessed===
null||typeof rootProcessed!="object",isRootNativeRawJSON=isRawJSON(rootProcessed);if(isRootPrimitive||isRootNativeRawJSON)return originalStringify(rootProcessed);let createStackNode=(parent,key,val)=>{
let isArray=Array.isArray(val);return{parent,key,val,isArray,length:isArray?val.length:0,keys:isArray?null:Object.keys(val),index:0,first:!0}},chunks=[],level=0,stack=[createStackNode({"":rootProcessed},
"",rootProcessed)],visited=new WeakSet([rootProcessed]);for(;stack.length>0;){let node=stack[stack.length-1];node.index===0&&(chunks.push(node.isArray?"[":"{"),level++);let isDone=!1;if(node.isArray)if(node.
index<node.length){node.first||chunks.push(","),space&&chunks.push(`
`+space.repeat(level));let childRaw=node.val[node.index],childVal=prepareVal(node.val,String(node.index),childRaw);if(isUnstringifiable(childVal))chunks.push("null"),node.first=!1,node.index++;else{let isComplexObject=childVal!==
null&&typeof childVal=="object",isNativeRaw=isRawJSON(childVal);if(isComplexObject&&!isNativeRaw){if(visited.has(childVal))throw new TypeError("Converting circular structure to JSON");visited.add(childVal),
stack.push(createStackNode(node.val,String(node.index),childVal)),node.first=!1,node.index++}else chunks.push(originalStringify(childVal)),node.first=!1,node.index++}}else isDone=!0;else{for(;node.index<
node.keys.length;){let k=node.keys[node.index++];if(propertyList&&!propertyList.has(k))continue;let childRaw=node.val[k],childVal=prepareVal(node.val,k,childRaw);if(isUnstringifiable(childVal))continue;
node.first||chunks.push(","),space?chunks.push(`
`+space.repeat(level)+originalStringify(k)+": "):chunks.push(originalStringify(k)+":");let isComplexObject=childVal!==null&&typeof childVal=="object",isNativeRaw=isRawJSON(childVal);if(isComplexObject&&
!isNativeRaw){if(visited.has(childVal))throw new TypeError("Converting circular structure to JSON");visited.add(childVal),stack.push(createStackNode(node.val,k,childVal)),node.first=!1;break}else chunks.
push(originalStringify(childVal)),node.first=!1}node.index>=node.keys.length&&stack[stack.length-1]===node&&(isDone=!0)}isDone&&(level--,!node.first&&space&&chunks.push(`
`+space.repeat(level)),chunks.push(node.isArray?"]":"}"),visited.delete(node.val),stack.pop())}return chunks.join("")},createStringifyReplacer=(replacer,mapBigInt,markNoise)=>{let isFunctionReplacer=typeof replacer==
"function",propertyList=Array.isArray(replacer)?new Set(replacer.map(String)):null,isTopLevel=!0;return function(key,val){let isPlainHolderObject=typeof this=="object"&&this!==null&&!Array.isArray(this),
isFilteredKey=!isTopLevel&&propertyList!==null&&isPlainHolderObject&&!propertyList.has(String(key));if(isTopLevel=!1,!isFilteredKey)return isFunctionReplacer&&(val=replacer.call(this,key,val)),markNoise&&
typeof val=="string"&&noiseValue.test(val)?val+"n":typeof val=="bigint"?mapBigInt(val):val}},JSONStringify=(value,replacer,space)=>{try{if("rawJSON"in JSON)return originalStringify(value,createStringifyReplacer(
replacer,val=>JSON.rawJSON(val.toString()),!1),space);if(!value&&typeof value!="bigint")return originalStringify(value,replacer,space);let convertedToCustomJSON=originalStringify(value,createStringifyReplacer(
replacer,val=>val.toString()+"n",!0),space);return convertedToCustomJSON===void 0?void 0:convertedToCustomJSON.replace(bigIntsStringify,"$1$2$3").replace(noiseStringify,"$1$2$3")}catch(error2){if(error2 instanceof
RangeError){let convertedJSON=stringifyIteratively(value,replacer,space);return convertedJSON===void 0?void 0:"rawJSON"in JSON?convertedJSON:convertedJSON.replace(bigIntsStringify,"$1$2$3").replace(noiseStringify,
"$1$2$3")}throw error2}},featureCache=new Map,isContextSourceSupported=()=>{let parseFingerprint=JSON.parse.toString();if(featureCache.has(parseFingerprint))return featureCache.get(parseFingerprint);try{
let result=JSON.parse("1",(_,__,context3)=>!!context3?.source&&context3.source==="1");return featureCache.set(parseFingerprint,result),result}catch{return featureCache.set(parseFingerprint,!1),!1}},convertMarkedBigIntsReviver=function(key,value,context3,userReviver){
return value=decodeMarkedString(value),applyUserReviver(userReviver,this,key,value,context3)},JSONParseV2=(text,reviver)=>JSON.parse(text,function(key,value,context3){let isBigNumber=typeof value=="nu\
mber"&&(value>Number.MAX_SAFE_INTEGER||value<Number.MIN_SAFE_INTEGER),isIntSource=context3!==void 0&&typeof context3.source=="string"&&intRegex.test(context3.source);return isBigNumber&&isIntSource&&(value=
BigInt(context3.source)),applyUserReviver(reviver,this,key,value,context3)}),MAX_INT=Number.MAX_SAFE_INTEGER.toString(),MAX_DIGITS=MAX_INT.length,stringsOrLargeNumbers=/"(?:[^"\\]|\\.)*"|-?(0|[1-9][0-9]*)(\.[0-9]+)?([eE][+-]?[0-9]+)?/g,
noiseValueWithQuotes=/^"-?\d+n+"$/,jsonWhitespace=new Set([" ","	","\r",`
`]),isFollowedByColon=(text,startIndex)=>{let index=startIndex;for(;jsonWhitespace.has(text[index]);)index++;return text[index]===":"},applyReviverIteratively=(parsed,userReviver)=>{let rootHolder={"":parsed},
stack=[{parent:rootHolder,key:"",visited:!1}];for(;stack.length>0;){let node=stack[stack.length-1];if(node.visited){let{parent,key}=node,value=decodeMarkedString(parent[key]);value=applyUserReviver(userReviver,
parent,key,value),value===void 0?Reflect.deleteProperty(parent,key):Reflect.defineProperty(parent,key,{value,writable:!0,enumerable:!0,configurable:!0}),stack.pop()}else{node.visited=!0;let value=node.
parent[node.key];if(value!==null&&typeof value=="object"){let keys=Object.keys(value);for(let i=keys.length-1;i>=0;i--)stack.push({parent:value,key:keys[i],visited:!1})}}}return rootHolder[""]},serializeBigInts=text=>text.
replace(stringsOrLargeNumbers,(match,digits,fractional,exponential,offset)=>{let isString=match[0]==='"';if(isString&&noiseValueWithQuotes.test(match)){let afterMatch=offset+match.length;return isFollowedByColon(
text,afterMatch)?match:match.slice(0,-1)+'n"'}let hasFractionalOrExponential=fractional||exponential,isLessThanMaxSafeInt=digits&&(digits.length<MAX_DIGITS||digits.length===MAX_DIGITS&&digits<=MAX_INT);
return isString||hasFractionalOrExponential||isLessThanMaxSafeInt?match:'"'+match+'n"'}),createGuardedReviver=(reviver,onError)=>typeof reviver!="function"?reviver:function(...args){try{return Reflect.
apply(reviver,this,args)}catch(error2){throw onError(),error2}},JSONParse=(text,reviver)=>{if(typeof text!="string"||!text)return originalParse(text,reviver);let reviverFailed=!1,guardedReviver=createGuardedReviver(
reviver,()=>{reviverFailed=!0});try{if(isContextSourceSupported())return JSONParseV2(text,guardedReviver);let serializedData=serializeBigInts(text);return originalParse(serializedData,function(key,value,context3){
return convertMarkedBigIntsReviver.call(this,key,value,context3,guardedReviver)})}catch(error2){if(error2 instanceof RangeError&&!reviverFailed){let serializedData=serializeBigInts(text),parsed=originalParse(
serializedData);return applyReviverIteratively(parsed,reviver)}throw error2}},RequestError=class extends Error{name;status;request;response;constructor(message,statusCode,options){super(message,{cause:options.
cause}),this.name="HttpError",this.status=Number.parseInt(statusCode),Number.isNaN(this.status)&&(this.status=0),"response"in options&&(this.response=options.response);let requestCopy=Object.assign({},
options.request);options.request.headers.authorization&&(requestCopy.headers=Object.assign({},options.request.headers,{authorization:options.request.headers.authorization.replace(/(?<! ) .*$/," [REDAC\
TED]")})),requestCopy.url=requestCopy.url.replace(/\bclient_secret=\w+/g,"client_secret=[REDACTED]").replace(/\baccess_token=\w+/g,"access_token=[REDACTED]"),this.request=requestCopy}},VERSION2="10.0.\
19",defaults_default={headers:{"user-agent":`octokit-request.js/${VERSION2} ${getUserAgent()}`}};function isPlainObject2(value){if(typeof value!="object"||value===null||Object.prototype.toString.call(
value)!=="[object Object]")return!1;let proto=Object.getPrototypeOf(value);if(proto===null)return!0;let Ctor=Object.prototype.hasOwnProperty.call(proto,"constructor")&&proto.constructor;return typeof Ctor==
"function"&&Ctor instanceof Ctor&&Function.prototype.call(Ctor)===Function.prototype.call(value)}var noop=()=>"";async function fetchWrapper(requestOptions){let fetch2=requestOptions.request?.fetch||globalThis.
fetch;if(!fetch2)throw new Error("fetch is not set. Please pass a fetch implementation as new Octokit({ request: { fetch }}). Learn more at https://github.com/octokit/octokit.js/#fetch-missing");let log=requestOptions.
request?.log||console,parseSuccessResponseBody=requestOptions.request?.parseSuccessResponseBody!==!1,body=isPlainObject2(requestOptions.body)||Array.isArray(requestOptions.body)?JSONStringify(requestOptions.
body):requestOptions.body,requestHeaders=Object.fromEntries(Object.entries(requestOptions.headers).map(([name,value])=>[name,String(value)])),fetchResponse;try{fetchResponse=await fetch2(requestOptions.
url,{method:requestOptions.method,body,redirect:requestOptions.request?.redirect,headers:requestHeaders,signal:requestOptions.request?.signal,...requestOptions.body&&{duplex:"half"}})}catch(error2){let message="\
Unknown Error";if(error2 instanceof Error){if(error2.name==="AbortError")throw error2.status=500,error2;message=error2.message,error2.name==="TypeError"&&"cause"in error2&&(error2.cause instanceof Error?
message=error2.cause.message:typeof error2.cause=="string"&&(message=error2.cause))}let requestError=new RequestError(message,500,{request:requestOptions});throw requestError.cause=error2,requestError}
let status=fetchResponse.status,url=fetchResponse.url,responseHeaders=Object.fromEntries(fetchResponse.headers),octokitResponse={url,status,headers:responseHeaders,data:""};if("deprecation"in responseHeaders){
let matches=responseHeaders.link&&responseHeaders.link.match(/<([^<>]+)>; rel="deprecation"/),deprecationLink=matches&&matches.pop();log.warn(`[@octokit/request] "${requestOptions.method} ${requestOptions.
url}" is deprecated. It is scheduled to be removed on ${responseHeaders.sunset}${deprecationLink?`. See ${deprecationLink}`:""}`)}if(status===204||status===205)return octokitResponse;if(requestOptions.
method==="HEAD"){if(status<400)return octokitResponse;throw new RequestError(fetchResponse.statusText,status,{response:octokitResponse,request:requestOptions})}if(status===304)throw octokitResponse.data=
await getResponseData(fetchResponse),new RequestError("Not modified",status,{response:octokitResponse,request:requestOptions});if(status>=400)throw octokitResponse.data=await getResponseData(fetchResponse),
new RequestError(toErrorMessage(octokitResponse.data),status,{response:octokitResponse,request:requestOptions});return octokitResponse.data=parseSuccessResponseBody?await getResponseData(fetchResponse):
fetchResponse.body,octokitResponse}async function getResponseData(response){let contentType=response.headers.get("content-type");if(!contentType)return response.text().catch(noop);let mimetype=parse2(
contentType);if(isJSONResponse(mimetype)){let text="";try{return text=await response.text(),JSONParse(text)}catch{return text}}else return mimetype.type.startsWith("text/")||mimetype.parameters.charset?.
toLowerCase()==="utf-8"&&mimetype.type!=="application/octet-stream"?response.text().catch(noop):response.arrayBuffer().catch(()=>new ArrayBuffer(0))}function isJSONResponse(mimetype){return mimetype.type===
"application/json"||mimetype.type==="application/graphql-response+json"||mimetype.type==="application/scim+json"}function toErrorMessage(data){if(typeof data=="string")return data;if(data instanceof ArrayBuffer)
return"Unknown error";if(typeof data=="object"&&data!==null&&"message"in data){let objectData=data,suffix="documentation_url"in objectData?` - ${objectData.documentation_url}`:"";return Array.isArray(
objectData.errors)?`${objectData.message}: ${objectData.errors.map(v=>JSONStringify(v)).join(", ")}${suffix}`:`${objectData.message}${suffix}`}return`Unknown error: ${JSONStringify(data)}`}function withDefaults2(oldEndpoint,newDefaults){
let endpoint2=oldEndpoint.defaults(newDefaults);return Object.assign(function(route,parameters){let endpointOptions=endpoint2.merge(route,parameters);if(!endpointOptions.request||!endpointOptions.request.
hook)return fetchWrapper(endpoint2.parse(endpointOptions));let request2=(route2,parameters2)=>fetchWrapper(endpoint2.parse(endpoint2.merge(route2,parameters2)));return Object.assign(request2,{endpoint:endpoint2,
defaults:withDefaults2.bind(null,endpoint2)}),endpointOptions.request.hook(request2,endpointOptions)},{endpoint:endpoint2,defaults:withDefaults2.bind(null,endpoint2)})}var request=withDefaults2(endpoint,
defaults_default),VERSION3="0.0.0-development";function _buildMessageForResponseErrors(data){return`Request failed due to following response errors:
`+data.errors.map(e=>` - ${e.message}`).join(`
`)}var GraphqlResponseError=class extends Error{constructor(request2,headers,response){super(_buildMessageForResponseErrors(response)),this.request=request2,this.headers=headers,this.response=response,
this.errors=response.errors,this.data=response.data,Error.captureStackTrace&&Error.captureStackTrace(this,this.constructor)}request;headers;response;name="GraphqlResponseError";errors;data},NON_VARIABLE_OPTIONS=[
"method","baseUrl","url","headers","request","query","mediaType","operationName"],FORBIDDEN_VARIABLE_OPTIONS=["query","method","url"],GHES_V3_SUFFIX_REGEX=/\/api\/v3\/?$/;function graphql(request2,query,options){
if(options){if(typeof query=="string"&&"query"in options)return Promise.reject(new Error('[@octokit/graphql] "query" cannot be used as variable name'));for(let key in options)if(FORBIDDEN_VARIABLE_OPTIONS.
includes(key))return Promise.reject(new Error(`[@octokit/graphql] "${key}" cannot be used as variable name`))}let parsedOptions=typeof query=="string"?Object.assign({query},options):query,requestOptions=Object.
keys(parsedOptions).reduce((result,key)=>NON_VARIABLE_OPTIONS.includes(key)?(result[key]=parsedOptions[key],result):(result.variables||(result.variables={}),result.variables[key]=parsedOptions[key],result),
{}),baseUrl2=parsedOptions.baseUrl||request2.endpoint.DEFAULTS.baseUrl;return GHES_V3_SUFFIX_REGEX.test(baseUrl2)&&(requestOptions.url=baseUrl2.replace(GHES_V3_SUFFIX_REGEX,"/api/graphql")),request2(requestOptions).
then(response=>{if(response.data.errors){let headers={};for(let key of Object.keys(response.headers))headers[key]=response.headers[key];throw new GraphqlResponseError(requestOptions,headers,response.data)}
return response.data.data})}function withDefaults3(request2,newDefaults){let newRequest=request2.defaults(newDefaults);return Object.assign((query,options)=>graphql(newRequest,query,options),{defaults:withDefaults3.
bind(null,newRequest),endpoint:newRequest.endpoint})}var graphql2=withDefaults3(request,{headers:{"user-agent":`octokit-graphql.js/${VERSION3} ${getUserAgent()}`},method:"POST",url:"/graphql"});function withCustomRequest(customRequest){
return withDefaults3(customRequest,{method:"POST",url:"/graphql"})}var b64url="(?:[a-zA-Z0-9_-]+)",sep="\\.",jwtRE=new RegExp(`^${b64url}${sep}${b64url}${sep}${b64url}$`),isJWT=jwtRE.test.bind(jwtRE);
async function auth(token){let isApp=isJWT(token),isInstallation=token.startsWith("v1.")||token.startsWith("ghs_"),isUserToServer=token.startsWith("ghu_");return{type:"token",token,tokenType:isApp?"ap\
p":isInstallation?"installation":isUserToServer?"user-to-server":"oauth"}}function withAuthorizationPrefix(token){return token.split(/\./).length===3?`bearer ${token}`:`token ${token}`}async function hook(token,request2,route,parameters){
let endpoint2=request2.endpoint.merge(route,parameters);return endpoint2.headers.authorization=withAuthorizationPrefix(token),request2(endpoint2)}var createTokenAuth=function(token){if(!token)throw new Error(
"[@octokit/auth-token] No token passed to createTokenAuth");if(typeof token!="string")throw new Error("[@octokit/auth-token] Token passed to createTokenAuth is not a string");return token=token.replace(
/^(token|bearer) +/i,""),Object.assign(auth.bind(null,token),{hook:hook.bind(null,token)})},VERSION4="7.0.8",noop2=()=>{},consoleWarn=console.warn.bind(console),consoleError=console.error.bind(console);
function createLogger(logger={}){return typeof logger.debug!="function"&&(logger.debug=noop2),typeof logger.info!="function"&&(logger.info=noop2),typeof logger.warn!="function"&&(logger.warn=consoleWarn),
typeof logger.error!="function"&&(logger.error=consoleError),logger}var userAgentTrail=`octokit-core.js/${VERSION4} ${getUserAgent()}`,Octokit=class{static VERSION=VERSION4;static defaults(defaults2){
return class extends this{constructor(...args){let options=args[0]||{};if(typeof defaults2=="function"){super(defaults2(options));return}super(Object.assign({},defaults2,options,options.userAgent&&defaults2.
userAgent?{userAgent:`${options.userAgent} ${defaults2.userAgent}`}:null))}}}static plugins=[];static plugin(...newPlugins){let currentPlugins=this.plugins;return class extends this{static plugins=currentPlugins.
concat(newPlugins.filter(plugin=>!currentPlugins.includes(plugin)))}}constructor(options={}){let hook2=new before_after_hook_default.Collection,requestDefaults={baseUrl:request.endpoint.DEFAULTS.baseUrl,
headers:{},request:Object.assign({},options.request,{hook:hook2.bind(null,"request")}),mediaType:{previews:[],format:""}};if(requestDefaults.headers["user-agent"]=options.userAgent?`${options.userAgent}\
 ${userAgentTrail}`:userAgentTrail,options.baseUrl&&(requestDefaults.baseUrl=options.baseUrl),options.previews&&(requestDefaults.mediaType.previews=options.previews),options.timeZone&&(requestDefaults.
headers["time-zone"]=options.timeZone),this.request=request.defaults(requestDefaults),this.graphql=withCustomRequest(this.request).defaults(requestDefaults),this.log=createLogger(options.log),this.hook=
hook2,options.authStrategy){let{authStrategy,...otherOptions}=options,auth2=authStrategy(Object.assign({request:this.request,log:this.log,octokit:this,octokitOptions:otherOptions},options.auth));hook2.
wrap("request",auth2.hook),this.auth=auth2}else if(!options.auth)this.auth=async()=>({type:"unauthenticated"});else{let auth2=createTokenAuth(options.auth);hook2.wrap("request",auth2.hook),this.auth=auth2}
let classConstructor=this.constructor;for(let i=0;i<classConstructor.plugins.length;++i)Object.assign(this,classConstructor.plugins[i](this,options))}request;graphql;log;hook;auth},VERSION5="17.0.0",Endpoints={
actions:{addCustomLabelsToSelfHostedRunnerForOrg:["POST /orgs/{org}/actions/runners/{runner_id}/labels"],addCustomLabelsToSelfHostedRunnerForRepo:["POST /repos/{owner}/{repo}/actions/runners/{runner_i\
d}/labels"],addRepoAccessToSelfHostedRunnerGroupInOrg:["PUT /orgs/{org}/actions/runner-groups/{runner_group_id}/repositories/{repository_id}"],addSelectedRepoToOrgSecret:["PUT /orgs/{org}/actions/secr\
ets/{secret_name}/repositories/{repository_id}"],addSelectedRepoToOrgVariable:["PUT /orgs/{org}/actions/variables/{name}/repositories/{repository_id}"],approveWorkflowRun:["POST /repos/{owner}/{repo}/\
actions/runs/{run_id}/approve"],cancelWorkflowRun:["POST /repos/{owner}/{repo}/actions/runs/{run_id}/cancel"],createEnvironmentVariable:["POST /repos/{owner}/{repo}/environments/{environment_name}/var\
iables"],createHostedRunnerForOrg:["POST /orgs/{org}/actions/hosted-runners"],createOrUpdateEnvironmentSecret:["PUT /repos/{owner}/{repo}/environments/{environment_name}/secrets/{secret_name}"],createOrUpdateOrgSecret:[
"PUT /orgs/{org}/actions/secrets/{secret_name}"],createOrUpdateRepoSecret:["PUT /repos/{owner}/{repo}/actions/secrets/{secret_name}"],createOrgVariable:["POST /orgs/{org}/actions/variables"],createRegistrationTokenForOrg:[
"POST /orgs/{org}/actions/runners/registration-token"],createRegistrationTokenForRepo:["POST /repos/{owner}/{repo}/actions/runners/registration-token"],createRemoveTokenForOrg:["POST /orgs/{org}/actio\
ns/runners/remove-token"],createRemoveTokenForRepo:["POST /repos/{owner}/{repo}/actions/runners/remove-token"],createRepoVariable:["POST /repos/{owner}/{repo}/actions/variables"],createWorkflowDispatch:[
"POST /repos/{owner}/{repo}/actions/workflows/{workflow_id}/dispatches"],deleteActionsCacheById:["DELETE /repos/{owner}/{repo}/actions/caches/{cache_id}"],deleteActionsCacheByKey:["DELETE /repos/{owne\
r}/{repo}/actions/caches{?key,ref}"],deleteArtifact:["DELETE /repos/{owner}/{repo}/actions/artifacts/{artifact_id}"],deleteCustomImageFromOrg:["DELETE /orgs/{org}/actions/hosted-runners/images/custom/\
{image_definition_id}"],deleteCustomImageVersionFromOrg:["DELETE /orgs/{org}/actions/hosted-runners/images/custom/{image_definition_id}/versions/{version}"],deleteEnvironmentSecret:["DELETE /repos/{ow\
ner}/{repo}/environments/{environment_name}/secrets/{secret_name}"],deleteEnvironmentVariable:["DELETE /repos/{owner}/{repo}/environments/{environment_name}/variables/{name}"],deleteHostedRunnerForOrg:[
"DELETE /orgs/{org}/actions/hosted-runners/{hosted_runner_id}"],deleteOrgSecret:["DELETE /orgs/{org}/actions/secrets/{secret_name}"],deleteOrgVariable:["DELETE /orgs/{org}/actions/variables/{name}"],deleteRepoSecret:[
"DELETE /repos/{owner}/{repo}/actions/secrets/{secret_name}"],deleteRepoVariable:["DELETE /repos/{owner}/{repo}/actions/variables/{name}"],deleteSelfHostedRunnerFromOrg:["DELETE /orgs/{org}/actions/ru\
nners/{runner_id}"],deleteSelfHostedRunnerFromRepo:["DELETE /repos/{owner}/{repo}/actions/runners/{runner_id}"],deleteWorkflowRun:["DELETE /repos/{owner}/{repo}/actions/runs/{run_id}"],deleteWorkflowRunLogs:[
"DELETE /repos/{owner}/{repo}/actions/runs/{run_id}/logs"],disableSelectedRepositoryGithubActionsOrganization:["DELETE /orgs/{org}/actions/permissions/repositories/{repository_id}"],disableWorkflow:["\
PUT /repos/{owner}/{repo}/actions/workflows/{workflow_id}/disable"],downloadArtifact:["GET /repos/{owner}/{repo}/actions/artifacts/{artifact_id}/{archive_format}"],downloadJobLogsForWorkflowRun:["GET \
/repos/{owner}/{repo}/actions/jobs/{job_id}/logs"],downloadWorkflowRunAttemptLogs:["GET /repos/{owner}/{repo}/actions/runs/{run_id}/attempts/{attempt_number}/logs"],downloadWorkflowRunLogs:["GET /repo\
s/{owner}/{repo}/actions/runs/{run_id}/logs"],enableSelectedRepositoryGithubActionsOrganization:["PUT /orgs/{org}/actions/permissions/repositories/{repository_id}"],enableWorkflow:["PUT /repos/{owner}\
/{repo}/actions/workflows/{workflow_id}/enable"],forceCancelWorkflowRun:["POST /repos/{owner}/{repo}/actions/runs/{run_id}/force-cancel"],generateRunnerJitconfigForOrg:["POST /orgs/{org}/actions/runne\
rs/generate-jitconfig"],generateRunnerJitconfigForRepo:["POST /repos/{owner}/{repo}/actions/runners/generate-jitconfig"],getActionsCacheList:["GET /repos/{owner}/{repo}/actions/caches"],getActionsCacheUsage:[
"GET /repos/{owner}/{repo}/actions/cache/usage"],getActionsCacheUsageByRepoForOrg:["GET /orgs/{org}/actions/cache/usage-by-repository"],getActionsCacheUsageForOrg:["GET /orgs/{org}/actions/cache/usage"],
getAllowedActionsOrganization:["GET /orgs/{org}/actions/permissions/selected-actions"],getAllowedActionsRepository:["GET /repos/{owner}/{repo}/actions/permissions/selected-actions"],getArtifact:["GET \
/repos/{owner}/{repo}/actions/artifacts/{artifact_id}"],getCustomImageForOrg:["GET /orgs/{org}/actions/hosted-runners/images/custom/{image_definition_id}"],getCustomImageVersionForOrg:["GET /orgs/{org\
}/actions/hosted-runners/images/custom/{image_definition_id}/versions/{version}"],getCustomOidcSubClaimForRepo:["GET /repos/{owner}/{repo}/actions/oidc/customization/sub"],getEnvironmentPublicKey:["GE\
T /repos/{owner}/{repo}/environments/{environment_name}/secrets/public-key"],getEnvironmentSecret:["GET /repos/{owner}/{repo}/environments/{environment_name}/secrets/{secret_name}"],getEnvironmentVariable:[
"GET /repos/{owner}/{repo}/environments/{environment_name}/variables/{name}"],getGithubActionsDefaultWorkflowPermissionsOrganization:["GET /orgs/{org}/actions/permissions/workflow"],getGithubActionsDefaultWorkflowPermissionsRepository:[
"GET /repos/{owner}/{repo}/actions/permissions/workflow"],getGithubActionsPermissionsOrganization:["GET /orgs/{org}/actions/permissions"],getGithubActionsPermissionsRepository:["GET /repos/{owner}/{re\
po}/actions/permissions"],getHostedRunnerForOrg:["GET /orgs/{org}/actions/hosted-runners/{hosted_runner_id}"],getHostedRunnersGithubOwnedImagesForOrg:["GET /orgs/{org}/actions/hosted-runners/images/gi\
thub-owned"],getHostedRunnersLimitsForOrg:["GET /orgs/{org}/actions/hosted-runners/limits"],getHostedRunnersMachineSpecsForOrg:["GET /orgs/{org}/actions/hosted-runners/machine-sizes"],getHostedRunnersPartnerImagesForOrg:[
"GET /orgs/{org}/actions/hosted-runners/images/partner"],getHostedRunnersPlatformsForOrg:["GET /orgs/{org}/actions/hosted-runners/platforms"],getJobForWorkflowRun:["GET /repos/{owner}/{repo}/actions/j\
obs/{job_id}"],getOrgPublicKey:["GET /orgs/{org}/actions/secrets/public-key"],getOrgSecret:["GET /orgs/{org}/actions/secrets/{secret_name}"],getOrgVariable:["GET /orgs/{org}/actions/variables/{name}"],
getPendingDeploymentsForRun:["GET /repos/{owner}/{repo}/actions/runs/{run_id}/pending_deployments"],getRepoPermissions:["GET /repos/{owner}/{repo}/actions/permissions",{},{renamed:["actions","getGithu\
bActionsPermissionsRepository"]}],getRepoPublicKey:["GET /repos/{owner}/{repo}/actions/secrets/public-key"],getRepoSecret:["GET /repos/{owner}/{repo}/actions/secrets/{secret_name}"],getRepoVariable:["\
GET /repos/{owner}/{repo}/actions/variables/{name}"],getReviewsForRun:["GET /repos/{owner}/{repo}/actions/runs/{run_id}/approvals"],getSelfHostedRunnerForOrg:["GET /orgs/{org}/actions/runners/{runner_\
id}"],getSelfHostedRunnerForRepo:["GET /repos/{owner}/{repo}/actions/runners/{runner_id}"],getWorkflow:["GET /repos/{owner}/{repo}/actions/workflows/{workflow_id}"],getWorkflowAccessToRepository:["GET\
 /repos/{owner}/{repo}/actions/permissions/access"],getWorkflowRun:["GET /repos/{owner}/{repo}/actions/runs/{run_id}"],getWorkflowRunAttempt:["GET /repos/{owner}/{repo}/actions/runs/{run_id}/attempts/\
{attempt_number}"],getWorkflowRunUsage:["GET /repos/{owner}/{repo}/actions/runs/{run_id}/timing"],getWorkflowUsage:["GET /repos/{owner}/{repo}/actions/workflows/{workflow_id}/timing"],listArtifactsForRepo:[
"GET /repos/{owner}/{repo}/actions/artifacts"],listCustomImageVersionsForOrg:["GET /orgs/{org}/actions/hosted-runners/images/custom/{image_definition_id}/versions"],listCustomImagesForOrg:["GET /orgs/\
{org}/actions/hosted-runners/images/custom"],listEnvironmentSecrets:["GET /repos/{owner}/{repo}/environments/{environment_name}/secrets"],listEnvironmentVariables:["GET /repos/{owner}/{repo}/environme\
nts/{environment_name}/variables"],listGithubHostedRunnersInGroupForOrg:["GET /orgs/{org}/actions/runner-groups/{runner_group_id}/hosted-runners"],listHostedRunnersForOrg:["GET /orgs/{org}/actions/hos\
ted-runners"],listJobsForWorkflowRun:["GET /repos/{owner}/{repo}/actions/runs/{run_id}/jobs"],listJobsForWorkflowRunAttempt:["GET /repos/{owner}/{repo}/actions/runs/{run_id}/attempts/{attempt_number}/\
jobs"],listLabelsForSelfHostedRunnerForOrg:["GET /orgs/{org}/actions/runners/{runner_id}/labels"],listLabelsForSelfHostedRunnerForRepo:["GET /repos/{owner}/{repo}/actions/runners/{runner_id}/labels"],
listOrgSecrets:["GET /orgs/{org}/actions/secrets"],listOrgVariables:["GET /orgs/{org}/actions/variables"],listRepoOrganizationSecrets:["GET /repos/{owner}/{repo}/actions/organization-secrets"],listRepoOrganizationVariables:[
"GET /repos/{owner}/{repo}/actions/organization-variables"],listRepoSecrets:["GET /repos/{owner}/{repo}/actions/secrets"],listRepoVariables:["GET /repos/{owner}/{repo}/actions/variables"],listRepoWorkflows:[
"GET /repos/{owner}/{repo}/actions/workflows"],listRunnerApplicationsForOrg:["GET /orgs/{org}/actions/runners/downloads"],listRunnerApplicationsForRepo:["GET /repos/{owner}/{repo}/actions/runners/down\
loads"],listSelectedReposForOrgSecret:["GET /orgs/{org}/actions/secrets/{secret_name}/repositories"],listSelectedReposForOrgVariable:["GET /orgs/{org}/actions/variables/{name}/repositories"],listSelectedRepositoriesEnabledGithubActionsOrganization:[
"GET /orgs/{org}/actions/permissions/repositories"],listSelfHostedRunnersForOrg:["GET /orgs/{org}/actions/runners"],listSelfHostedRunnersForRepo:["GET /repos/{owner}/{repo}/actions/runners"],listWorkflowRunArtifacts:[
"GET /repos/{owner}/{repo}/actions/runs/{run_id}/artifacts"],listWorkflowRuns:["GET /repos/{owner}/{repo}/actions/workflows/{workflow_id}/runs"],listWorkflowRunsForRepo:["GET /repos/{owner}/{repo}/act\
ions/runs"],reRunJobForWorkflowRun:["POST /repos/{owner}/{repo}/actions/jobs/{job_id}/rerun"],reRunWorkflow:["POST /repos/{owner}/{repo}/actions/runs/{run_id}/rerun"],reRunWorkflowFailedJobs:["POST /r\
epos/{owner}/{repo}/actions/runs/{run_id}/rerun-failed-jobs"],removeAllCustomLabelsFromSelfHostedRunnerForOrg:["DELETE /orgs/{org}/actions/runners/{runner_id}/labels"],removeAllCustomLabelsFromSelfHostedRunnerForRepo:[
"DELETE /repos/{owner}/{repo}/actions/runners/{runner_id}/labels"],removeCustomLabelFromSelfHostedRunnerForOrg:["DELETE /orgs/{org}/actions/runners/{runner_id}/labels/{name}"],removeCustomLabelFromSelfHostedRunnerForRepo:[
"DELETE /repos/{owner}/{repo}/actions/runners/{runner_id}/labels/{name}"],removeSelectedRepoFromOrgSecret:["DELETE /orgs/{org}/actions/secrets/{secret_name}/repositories/{repository_id}"],removeSelectedRepoFromOrgVariable:[
"DELETE /orgs/{org}/actions/variables/{name}/repositories/{repository_id}"],reviewCustomGatesForRun:["POST /repos/{owner}/{repo}/actions/runs/{run_id}/deployment_protection_rule"],reviewPendingDeploymentsForRun:[
"POST /repos/{owner}/{repo}/actions/runs/{run_id}/pending_deployments"],setAllowedActionsOrganization:["PUT /orgs/{org}/actions/permissions/selected-actions"],setAllowedActionsRepository:["PUT /repos/\
{owner}/{repo}/actions/permissions/selected-actions"],setCustomLabelsForSelfHostedRunnerForOrg:["PUT /orgs/{org}/actions/runners/{runner_id}/labels"],setCustomLabelsForSelfHostedRunnerForRepo:["PUT /r\
epos/{owner}/{repo}/actions/runners/{runner_id}/labels"],setCustomOidcSubClaimForRepo:["PUT /repos/{owner}/{repo}/actions/oidc/customization/sub"],setGithubActionsDefaultWorkflowPermissionsOrganization:[
"PUT /orgs/{org}/actions/permissions/workflow"],setGithubActionsDefaultWorkflowPermissionsRepository:["PUT /repos/{owner}/{repo}/actions/permissions/workflow"],setGithubActionsPermissionsOrganization:[
"PUT /orgs/{org}/actions/permissions"],setGithubActionsPermissionsRepository:["PUT /repos/{owner}/{repo}/actions/permissions"],setSelectedReposForOrgSecret:["PUT /orgs/{org}/actions/secrets/{secret_na\
me}/repositories"],setSelectedReposForOrgVariable:["PUT /orgs/{org}/actions/variables/{name}/repositories"],setSelectedRepositoriesEnabledGithubActionsOrganization:["PUT /orgs/{org}/actions/permission\
s/repositories"],setWorkflowAccessToRepository:["PUT /repos/{owner}/{repo}/actions/permissions/access"],updateEnvironmentVariable:["PATCH /repos/{owner}/{repo}/environments/{environment_name}/variable\
s/{name}"],updateHostedRunnerForOrg:["PATCH /orgs/{org}/actions/hosted-runners/{hosted_runner_id}"],updateOrgVariable:["PATCH /orgs/{org}/actions/variables/{name}"],updateRepoVariable:["PATCH /repos/{\
owner}/{repo}/actions/variables/{name}"]},activity:{checkRepoIsStarredByAuthenticatedUser:["GET /user/starred/{owner}/{repo}"],deleteRepoSubscription:["DELETE /repos/{owner}/{repo}/subscription"],deleteThreadSubscription:[
"DELETE /notifications/threads/{thread_id}/subscription"],getFeeds:["GET /feeds"],getRepoSubscription:["GET /repos/{owner}/{repo}/subscription"],getThread:["GET /notifications/threads/{thread_id}"],getThreadSubscriptionForAuthenticatedUser:[
"GET /notifications/threads/{thread_id}/subscription"],listEventsForAuthenticatedUser:["GET /users/{username}/events"],listNotificationsForAuthenticatedUser:["GET /notifications"],listOrgEventsForAuthenticatedUser:[
"GET /users/{username}/events/orgs/{org}"],listPublicEvents:["GET /events"],listPublicEventsForRepoNetwork:["GET /networks/{owner}/{repo}/events"],listPublicEventsForUser:["GET /users/{username}/event\
s/public"],listPublicOrgEvents:["GET /orgs/{org}/events"],listReceivedEventsForUser:["GET /users/{username}/received_events"],listReceivedPublicEventsForUser:["GET /users/{username}/received_events/pu\
blic"],listRepoEvents:["GET /repos/{owner}/{repo}/events"],listRepoNotificationsForAuthenticatedUser:["GET /repos/{owner}/{repo}/notifications"],listReposStarredByAuthenticatedUser:["GET /user/starred"],
listReposStarredByUser:["GET /users/{username}/starred"],listReposWatchedByUser:["GET /users/{username}/subscriptions"],listStargazersForRepo:["GET /repos/{owner}/{repo}/stargazers"],listWatchedReposForAuthenticatedUser:[
"GET /user/subscriptions"],listWatchersForRepo:["GET /repos/{owner}/{repo}/subscribers"],markNotificationsAsRead:["PUT /notifications"],markRepoNotificationsAsRead:["PUT /repos/{owner}/{repo}/notifica\
tions"],markThreadAsDone:["DELETE /notifications/threads/{thread_id}"],markThreadAsRead:["PATCH /notifications/threads/{thread_id}"],setRepoSubscription:["PUT /repos/{owner}/{repo}/subscription"],setThreadSubscription:[
"PUT /notifications/threads/{thread_id}/subscription"],starRepoForAuthenticatedUser:["PUT /user/starred/{owner}/{repo}"],unstarRepoForAuthenticatedUser:["DELETE /user/starred/{owner}/{repo}"]},apps:{addRepoToInstallation:[
"PUT /user/installations/{installation_id}/repositories/{repository_id}",{},{renamed:["apps","addRepoToInstallationForAuthenticatedUser"]}],addRepoToInstallationForAuthenticatedUser:["PUT /user/instal\
lations/{installation_id}/repositories/{repository_id}"],checkToken:["POST /applications/{client_id}/token"],createFromManifest:["POST /app-manifests/{code}/conversions"],createInstallationAccessToken:[
"POST /app/installations/{installation_id}/access_tokens"],deleteAuthorization:["DELETE /applications/{client_id}/grant"],deleteInstallation:["DELETE /app/installations/{installation_id}"],deleteToken:[
"DELETE /applications/{client_id}/token"],getAuthenticated:["GET /app"],getBySlug:["GET /apps/{app_slug}"],getInstallation:["GET /app/installations/{installation_id}"],getOrgInstallation:["GET /orgs/{\
org}/installation"],getRepoInstallation:["GET /repos/{owner}/{repo}/installation"],getSubscriptionPlanForAccount:["GET /marketplace_listing/accounts/{account_id}"],getSubscriptionPlanForAccountStubbed:[
"GET /marketplace_listing/stubbed/accounts/{account_id}"],getUserInstallation:["GET /users/{username}/installation"],getWebhookConfigForApp:["GET /app/hook/config"],getWebhookDelivery:["GET /app/hook/\
deliveries/{delivery_id}"],listAccountsForPlan:["GET /marketplace_listing/plans/{plan_id}/accounts"],listAccountsForPlanStubbed:["GET /marketplace_listing/stubbed/plans/{plan_id}/accounts"],listInstallationReposForAuthenticatedUser:[
"GET /user/installations/{installation_id}/repositories"],listInstallationRequestsForAuthenticatedApp:["GET /app/installation-requests"],listInstallations:["GET /app/installations"],listInstallationsForAuthenticatedUser:[
"GET /user/installations"],listPlans:["GET /marketplace_listing/plans"],listPlansStubbed:["GET /marketplace_listing/stubbed/plans"],listReposAccessibleToInstallation:["GET /installation/repositories"],
listSubscriptionsForAuthenticatedUser:["GET /user/marketplace_purchases"],listSubscriptionsForAuthenticatedUserStubbed:["GET /user/marketplace_purchases/stubbed"],listWebhookDeliveries:["GET /app/hook\
/deliveries"],redeliverWebhookDelivery:["POST /app/hook/deliveries/{delivery_id}/attempts"],removeRepoFromInstallation:["DELETE /user/installations/{installation_id}/repositories/{repository_id}",{},{
renamed:["apps","removeRepoFromInstallationForAuthenticatedUser"]}],removeRepoFromInstallationForAuthenticatedUser:["DELETE /user/installations/{installation_id}/repositories/{repository_id}"],resetToken:[
"PATCH /applications/{client_id}/token"],revokeInstallationAccessToken:["DELETE /installation/token"],scopeToken:["POST /applications/{client_id}/token/scoped"],suspendInstallation:["PUT /app/installa\
tions/{installation_id}/suspended"],unsuspendInstallation:["DELETE /app/installations/{installation_id}/suspended"],updateWebhookConfigForApp:["PATCH /app/hook/config"]},billing:{getGithubActionsBillingOrg:[
"GET /orgs/{org}/settings/billing/actions"],getGithubActionsBillingUser:["GET /users/{username}/settings/billing/actions"],getGithubBillingPremiumRequestUsageReportOrg:["GET /organizations/{org}/setti\
ngs/billing/premium_request/usage"],getGithubBillingPremiumRequestUsageReportUser:["GET /users/{username}/settings/billing/premium_request/usage"],getGithubBillingUsageReportOrg:["GET /organizations/{\
org}/settings/billing/usage"],getGithubBillingUsageReportUser:["GET /users/{username}/settings/billing/usage"],getGithubPackagesBillingOrg:["GET /orgs/{org}/settings/billing/packages"],getGithubPackagesBillingUser:[
"GET /users/{username}/settings/billing/packages"],getSharedStorageBillingOrg:["GET /orgs/{org}/settings/billing/shared-storage"],getSharedStorageBillingUser:["GET /users/{username}/settings/billing/s\
hared-storage"]},campaigns:{createCampaign:["POST /orgs/{org}/campaigns"],deleteCampaign:["DELETE /orgs/{org}/campaigns/{campaign_number}"],getCampaignSummary:["GET /orgs/{org}/campaigns/{campaign_num\
ber}"],listOrgCampaigns:["GET /orgs/{org}/campaigns"],updateCampaign:["PATCH /orgs/{org}/campaigns/{campaign_number}"]},checks:{create:["POST /repos/{owner}/{repo}/check-runs"],createSuite:["POST /rep\
os/{owner}/{repo}/check-suites"],get:["GET /repos/{owner}/{repo}/check-runs/{check_run_id}"],getSuite:["GET /repos/{owner}/{repo}/check-suites/{check_suite_id}"],listAnnotations:["GET /repos/{owner}/{\
repo}/check-runs/{check_run_id}/annotations"],listForRef:["GET /repos/{owner}/{repo}/commits/{ref}/check-runs"],listForSuite:["GET /repos/{owner}/{repo}/check-suites/{check_suite_id}/check-runs"],listSuitesForRef:[
"GET /repos/{owner}/{repo}/commits/{ref}/check-suites"],rerequestRun:["POST /repos/{owner}/{repo}/check-runs/{check_run_id}/rerequest"],rerequestSuite:["POST /repos/{owner}/{repo}/check-suites/{check_\
suite_id}/rerequest"],setSuitesPreferences:["PATCH /repos/{owner}/{repo}/check-suites/preferences"],update:["PATCH /repos/{owner}/{repo}/check-runs/{check_run_id}"]},codeScanning:{commitAutofix:["POST\
 /repos/{owner}/{repo}/code-scanning/alerts/{alert_number}/autofix/commits"],createAutofix:["POST /repos/{owner}/{repo}/code-scanning/alerts/{alert_number}/autofix"],createVariantAnalysis:["POST /repo\
s/{owner}/{repo}/code-scanning/codeql/variant-analyses"],deleteAnalysis:["DELETE /repos/{owner}/{repo}/code-scanning/analyses/{analysis_id}{?confirm_delete}"],deleteCodeqlDatabase:["DELETE /repos/{own\
er}/{repo}/code-scanning/codeql/databases/{language}"],getAlert:["GET /repos/{owner}/{repo}/code-scanning/alerts/{alert_number}",{},{renamedParameters:{alert_id:"alert_number"}}],getAnalysis:["GET /re\
pos/{owner}/{repo}/code-scanning/analyses/{analysis_id}"],getAutofix:["GET /repos/{owner}/{repo}/code-scanning/alerts/{alert_number}/autofix"],getCodeqlDatabase:["GET /repos/{owner}/{repo}/code-scanni\
ng/codeql/databases/{language}"],getDefaultSetup:["GET /repos/{owner}/{repo}/code-scanning/default-setup"],getSarif:["GET /repos/{owner}/{repo}/code-scanning/sarifs/{sarif_id}"],getVariantAnalysis:["G\
ET /repos/{owner}/{repo}/code-scanning/codeql/variant-analyses/{codeql_variant_analysis_id}"],getVariantAnalysisRepoTask:["GET /repos/{owner}/{repo}/code-scanning/codeql/variant-analyses/{codeql_varia\
nt_analysis_id}/repos/{repo_owner}/{repo_name}"],listAlertInstances:["GET /repos/{owner}/{repo}/code-scanning/alerts/{alert_number}/instances"],listAlertsForOrg:["GET /orgs/{org}/code-scanning/alerts"],
listAlertsForRepo:["GET /repos/{owner}/{repo}/code-scanning/alerts"],listAlertsInstances:["GET /repos/{owner}/{repo}/code-scanning/alerts/{alert_number}/instances",{},{renamed:["codeScanning","listAle\
rtInstances"]}],listCodeqlDatabases:["GET /repos/{owner}/{repo}/code-scanning/codeql/databases"],listRecentAnalyses:["GET /repos/{owner}/{repo}/code-scanning/analyses"],updateAlert:["PATCH /repos/{own\
er}/{repo}/code-scanning/alerts/{alert_number}"],updateDefaultSetup:["PATCH /repos/{owner}/{repo}/code-scanning/default-setup"],uploadSarif:["POST /repos/{owner}/{repo}/code-scanning/sarifs"]},codeSecurity:{
attachConfiguration:["POST /orgs/{org}/code-security/configurations/{configuration_id}/attach"],attachEnterpriseConfiguration:["POST /enterprises/{enterprise}/code-security/configurations/{configurati\
on_id}/attach"],createConfiguration:["POST /orgs/{org}/code-security/configurations"],createConfigurationForEnterprise:["POST /enterprises/{enterprise}/code-security/configurations"],deleteConfiguration:[
"DELETE /orgs/{org}/code-security/configurations/{configuration_id}"],deleteConfigurationForEnterprise:["DELETE /enterprises/{enterprise}/code-security/configurations/{configuration_id}"],detachConfiguration:[
"DELETE /orgs/{org}/code-security/configurations/detach"],getConfiguration:["GET /orgs/{org}/code-security/configurations/{configuration_id}"],getConfigurationForRepository:["GET /repos/{owner}/{repo}\
/code-security-configuration"],getConfigurationsForEnterprise:["GET /enterprises/{enterprise}/code-security/configurations"],getConfigurationsForOrg:["GET /orgs/{org}/code-security/configurations"],getDefaultConfigurations:[
"GET /orgs/{org}/code-security/configurations/defaults"],getDefaultConfigurationsForEnterprise:["GET /enterprises/{enterprise}/code-security/configurations/defaults"],getRepositoriesForConfiguration:[
"GET /orgs/{org}/code-security/configurations/{configuration_id}/repositories"],getRepositoriesForEnterpriseConfiguration:["GET /enterprises/{enterprise}/code-security/configurations/{configuration_id\
}/repositories"],getSingleConfigurationForEnterprise:["GET /enterprises/{enterprise}/code-security/configurations/{configuration_id}"],setConfigurationAsDefault:["PUT /orgs/{org}/code-security/configu\
rations/{configuration_id}/defaults"],setConfigurationAsDefaultForEnterprise:["PUT /enterprises/{enterprise}/code-security/configurations/{configuration_id}/defaults"],updateConfiguration:["PATCH /org\
s/{org}/code-security/configurations/{configuration_id}"],updateEnterpriseConfiguration:["PATCH /enterprises/{enterprise}/code-security/configurations/{configuration_id}"]},codesOfConduct:{getAllCodesOfConduct:[
"GET /codes_of_conduct"],getConductCode:["GET /codes_of_conduct/{key}"]},codespaces:{addRepositoryForSecretForAuthenticatedUser:["PUT /user/codespaces/secrets/{secret_name}/repositories/{repository_id\
}"],addSelectedRepoToOrgSecret:["PUT /orgs/{org}/codespaces/secrets/{secret_name}/repositories/{repository_id}"],checkPermissionsForDevcontainer:["GET /repos/{owner}/{repo}/codespaces/permissions_chec\
k"],codespaceMachinesForAuthenticatedUser:["GET /user/codespaces/{codespace_name}/machines"],createForAuthenticatedUser:["POST /user/codespaces"],createOrUpdateOrgSecret:["PUT /orgs/{org}/codespaces/s\
ecrets/{secret_name}"],createOrUpdateRepoSecret:["PUT /repos/{owner}/{repo}/codespaces/secrets/{secret_name}"],createOrUpdateSecretForAuthenticatedUser:["PUT /user/codespaces/secrets/{secret_name}"],createWithPrForAuthenticatedUser:[
"POST /repos/{owner}/{repo}/pulls/{pull_number}/codespaces"],createWithRepoForAuthenticatedUser:["POST /repos/{owner}/{repo}/codespaces"],deleteForAuthenticatedUser:["DELETE /user/codespaces/{codespac\
e_name}"],deleteFromOrganization:["DELETE /orgs/{org}/members/{username}/codespaces/{codespace_name}"],deleteOrgSecret:["DELETE /orgs/{org}/codespaces/secrets/{secret_name}"],deleteRepoSecret:["DELETE\
 /repos/{owner}/{repo}/codespaces/secrets/{secret_name}"],deleteSecretForAuthenticatedUser:["DELETE /user/codespaces/secrets/{secret_name}"],exportForAuthenticatedUser:["POST /user/codespaces/{codespa\
ce_name}/exports"],getCodespacesForUserInOrg:["GET /orgs/{org}/members/{username}/codespaces"],getExportDetailsForAuthenticatedUser:["GET /user/codespaces/{codespace_name}/exports/{export_id}"],getForAuthenticatedUser:[
"GET /user/codespaces/{codespace_name}"],getOrgPublicKey:["GET /orgs/{org}/codespaces/secrets/public-key"],getOrgSecret:["GET /orgs/{org}/codespaces/secrets/{secret_name}"],getPublicKeyForAuthenticatedUser:[
"GET /user/codespaces/secrets/public-key"],getRepoPublicKey:["GET /repos/{owner}/{repo}/codespaces/secrets/public-key"],getRepoSecret:["GET /repos/{owner}/{repo}/codespaces/secrets/{secret_name}"],getSecretForAuthenticatedUser:[
"GET /user/codespaces/secrets/{secret_name}"],listDevcontainersInRepositoryForAuthenticatedUser:["GET /repos/{owner}/{repo}/codespaces/devcontainers"],listForAuthenticatedUser:["GET /user/codespaces"],
listInOrganization:["GET /orgs/{org}/codespaces",{},{renamedParameters:{org_id:"org"}}],listInRepositoryForAuthenticatedUser:["GET /repos/{owner}/{repo}/codespaces"],listOrgSecrets:["GET /orgs/{org}/c\
odespaces/secrets"],listRepoSecrets:["GET /repos/{owner}/{repo}/codespaces/secrets"],listRepositoriesForSecretForAuthenticatedUser:["GET /user/codespaces/secrets/{secret_name}/repositories"],listSecretsForAuthenticatedUser:[
"GET /user/codespaces/secrets"],listSelectedReposForOrgSecret:["GET /orgs/{org}/codespaces/secrets/{secret_name}/repositories"],preFlightWithRepoForAuthenticatedUser:["GET /repos/{owner}/{repo}/codesp\
aces/new"],publishForAuthenticatedUser:["POST /user/codespaces/{codespace_name}/publish"],removeRepositoryForSecretForAuthenticatedUser:["DELETE /user/codespaces/secrets/{secret_name}/repositories/{re\
pository_id}"],removeSelectedRepoFromOrgSecret:["DELETE /orgs/{org}/codespaces/secrets/{secret_name}/repositories/{repository_id}"],repoMachinesForAuthenticatedUser:["GET /repos/{owner}/{repo}/codespa\
ces/machines"],setRepositoriesForSecretForAuthenticatedUser:["PUT /user/codespaces/secrets/{secret_name}/repositories"],setSelectedReposForOrgSecret:["PUT /orgs/{org}/codespaces/secrets/{secret_name}/\
repositories"],startForAuthenticatedUser:["POST /user/codespaces/{codespace_name}/start"],stopForAuthenticatedUser:["POST /user/codespaces/{codespace_name}/stop"],stopInOrganization:["POST /orgs/{org}\
/members/{username}/codespaces/{codespace_name}/stop"],updateForAuthenticatedUser:["PATCH /user/codespaces/{codespace_name}"]},copilot:{addCopilotSeatsForTeams:["POST /orgs/{org}/copilot/billing/selec\
ted_teams"],addCopilotSeatsForUsers:["POST /orgs/{org}/copilot/billing/selected_users"],cancelCopilotSeatAssignmentForTeams:["DELETE /orgs/{org}/copilot/billing/selected_teams"],cancelCopilotSeatAssignmentForUsers:[
"DELETE /orgs/{org}/copilot/billing/selected_users"],copilotMetricsForOrganization:["GET /orgs/{org}/copilot/metrics"],copilotMetricsForTeam:["GET /orgs/{org}/team/{team_slug}/copilot/metrics"],getCopilotOrganizationDetails:[
"GET /orgs/{org}/copilot/billing"],getCopilotSeatDetailsForUser:["GET /orgs/{org}/members/{username}/copilot"],listCopilotSeats:["GET /orgs/{org}/copilot/billing/seats"]},credentials:{revoke:["POST /c\
redentials/revoke"]},dependabot:{addSelectedRepoToOrgSecret:["PUT /orgs/{org}/dependabot/secrets/{secret_name}/repositories/{repository_id}"],createOrUpdateOrgSecret:["PUT /orgs/{org}/dependabot/secre\
ts/{secret_name}"],createOrUpdateRepoSecret:["PUT /repos/{owner}/{repo}/dependabot/secrets/{secret_name}"],deleteOrgSecret:["DELETE /orgs/{org}/dependabot/secrets/{secret_name}"],deleteRepoSecret:["DE\
LETE /repos/{owner}/{repo}/dependabot/secrets/{secret_name}"],getAlert:["GET /repos/{owner}/{repo}/dependabot/alerts/{alert_number}"],getOrgPublicKey:["GET /orgs/{org}/dependabot/secrets/public-key"],
getOrgSecret:["GET /orgs/{org}/dependabot/secrets/{secret_name}"],getRepoPublicKey:["GET /repos/{owner}/{repo}/dependabot/secrets/public-key"],getRepoSecret:["GET /repos/{owner}/{repo}/dependabot/secr\
ets/{secret_name}"],listAlertsForEnterprise:["GET /enterprises/{enterprise}/dependabot/alerts"],listAlertsForOrg:["GET /orgs/{org}/dependabot/alerts"],listAlertsForRepo:["GET /repos/{owner}/{repo}/dep\
endabot/alerts"],listOrgSecrets:["GET /orgs/{org}/dependabot/secrets"],listRepoSecrets:["GET /repos/{owner}/{repo}/dependabot/secrets"],listSelectedReposForOrgSecret:["GET /orgs/{org}/dependabot/secre\
ts/{secret_name}/repositories"],removeSelectedRepoFromOrgSecret:["DELETE /orgs/{org}/dependabot/secrets/{secret_name}/repositories/{repository_id}"],repositoryAccessForOrg:["GET /organizations/{org}/d\
ependabot/repository-access"],setRepositoryAccessDefaultLevel:["PUT /organizations/{org}/dependabot/repository-access/default-level"],setSelectedReposForOrgSecret:["PUT /orgs/{org}/dependabot/secrets/\
{secret_name}/repositories"],updateAlert:["PATCH /repos/{owner}/{repo}/dependabot/alerts/{alert_number}"],updateRepositoryAccessForOrg:["PATCH /organizations/{org}/dependabot/repository-access"]},dependencyGraph:{
createRepositorySnapshot:["POST /repos/{owner}/{repo}/dependency-graph/snapshots"],diffRange:["GET /repos/{owner}/{repo}/dependency-graph/compare/{basehead}"],exportSbom:["GET /repos/{owner}/{repo}/de\
pendency-graph/sbom"]},emojis:{get:["GET /emojis"]},enterpriseTeamMemberships:{add:["PUT /enterprises/{enterprise}/teams/{enterprise-team}/memberships/{username}"],bulkAdd:["POST /enterprises/{enterpr\
ise}/teams/{enterprise-team}/memberships/add"],bulkRemove:["POST /enterprises/{enterprise}/teams/{enterprise-team}/memberships/remove"],get:["GET /enterprises/{enterprise}/teams/{enterprise-team}/memb\
erships/{username}"],list:["GET /enterprises/{enterprise}/teams/{enterprise-team}/memberships"],remove:["DELETE /enterprises/{enterprise}/teams/{enterprise-team}/memberships/{username}"]},enterpriseTeamOrganizations:{
add:["PUT /enterprises/{enterprise}/teams/{enterprise-team}/organizations/{org}"],bulkAdd:["POST /enterprises/{enterprise}/teams/{enterprise-team}/organizations/add"],bulkRemove:["POST /enterprises/{e\
nterprise}/teams/{enterprise-team}/organizations/remove"],delete:["DELETE /enterprises/{enterprise}/teams/{enterprise-team}/organizations/{org}"],getAssignment:["GET /enterprises/{enterprise}/teams/{e\
nterprise-team}/organizations/{org}"],getAssignments:["GET /enterprises/{enterprise}/teams/{enterprise-team}/organizations"]},enterpriseTeams:{create:["POST /enterprises/{enterprise}/teams"],delete:["\
DELETE /enterprises/{enterprise}/teams/{team_slug}"],get:["GET /enterprises/{enterprise}/teams/{team_slug}"],list:["GET /enterprises/{enterprise}/teams"],update:["PATCH /enterprises/{enterprise}/teams\
/{team_slug}"]},gists:{checkIsStarred:["GET /gists/{gist_id}/star"],create:["POST /gists"],createComment:["POST /gists/{gist_id}/comments"],delete:["DELETE /gists/{gist_id}"],deleteComment:["DELETE /g\
ists/{gist_id}/comments/{comment_id}"],fork:["POST /gists/{gist_id}/forks"],get:["GET /gists/{gist_id}"],getComment:["GET /gists/{gist_id}/comments/{comment_id}"],getRevision:["GET /gists/{gist_id}/{s\
ha}"],list:["GET /gists"],listComments:["GET /gists/{gist_id}/comments"],listCommits:["GET /gists/{gist_id}/commits"],listForUser:["GET /users/{username}/gists"],listForks:["GET /gists/{gist_id}/forks"],
listPublic:["GET /gists/public"],listStarred:["GET /gists/starred"],star:["PUT /gists/{gist_id}/star"],unstar:["DELETE /gists/{gist_id}/star"],update:["PATCH /gists/{gist_id}"],updateComment:["PATCH /\
gists/{gist_id}/comments/{comment_id}"]},git:{createBlob:["POST /repos/{owner}/{repo}/git/blobs"],createCommit:["POST /repos/{owner}/{repo}/git/commits"],createRef:["POST /repos/{owner}/{repo}/git/ref\
s"],createTag:["POST /repos/{owner}/{repo}/git/tags"],createTree:["POST /repos/{owner}/{repo}/git/trees"],deleteRef:["DELETE /repos/{owner}/{repo}/git/refs/{ref}"],getBlob:["GET /repos/{owner}/{repo}/\
git/blobs/{file_sha}"],getCommit:["GET /repos/{owner}/{repo}/git/commits/{commit_sha}"],getRef:["GET /repos/{owner}/{repo}/git/ref/{ref}"],getTag:["GET /repos/{owner}/{repo}/git/tags/{tag_sha}"],getTree:[
"GET /repos/{owner}/{repo}/git/trees/{tree_sha}"],listMatchingRefs:["GET /repos/{owner}/{repo}/git/matching-refs/{ref}"],updateRef:["PATCH /repos/{owner}/{repo}/git/refs/{ref}"]},gitignore:{getAllTemplates:[
"GET /gitignore/templates"],getTemplate:["GET /gitignore/templates/{name}"]},hostedCompute:{createNetworkConfigurationForOrg:["POST /orgs/{org}/settings/network-configurations"],deleteNetworkConfigurationFromOrg:[
"DELETE /orgs/{org}/settings/network-configurations/{network_configuration_id}"],getNetworkConfigurationForOrg:["GET /orgs/{org}/settings/network-configurations/{network_configuration_id}"],getNetworkSettingsForOrg:[
"GET /orgs/{org}/settings/network-settings/{network_settings_id}"],listNetworkConfigurationsForOrg:["GET /orgs/{org}/settings/network-configurations"],updateNetworkConfigurationForOrg:["PATCH /orgs/{o\
rg}/settings/network-configurations/{network_configuration_id}"]},interactions:{getRestrictionsForAuthenticatedUser:["GET /user/interaction-limits"],getRestrictionsForOrg:["GET /orgs/{org}/interaction\
-limits"],getRestrictionsForRepo:["GET /repos/{owner}/{repo}/interaction-limits"],getRestrictionsForYourPublicRepos:["GET /user/interaction-limits",{},{renamed:["interactions","getRestrictionsForAuthe\
nticatedUser"]}],removeRestrictionsForAuthenticatedUser:["DELETE /user/interaction-limits"],removeRestrictionsForOrg:["DELETE /orgs/{org}/interaction-limits"],removeRestrictionsForRepo:["DELETE /repos\
/{owner}/{repo}/interaction-limits"],removeRestrictionsForYourPublicRepos:["DELETE /user/interaction-limits",{},{renamed:["interactions","removeRestrictionsForAuthenticatedUser"]}],setRestrictionsForAuthenticatedUser:[
"PUT /user/interaction-limits"],setRestrictionsForOrg:["PUT /orgs/{org}/interaction-limits"],setRestrictionsForRepo:["PUT /repos/{owner}/{repo}/interaction-limits"],setRestrictionsForYourPublicRepos:[
"PUT /user/interaction-limits",{},{renamed:["interactions","setRestrictionsForAuthenticatedUser"]}]},issues:{addAssignees:["POST /repos/{owner}/{repo}/issues/{issue_number}/assignees"],addBlockedByDependency:[
"POST /repos/{owner}/{repo}/issues/{issue_number}/dependencies/blocked_by"],addLabels:["POST /repos/{owner}/{repo}/issues/{issue_number}/labels"],addSubIssue:["POST /repos/{owner}/{repo}/issues/{issue\
_number}/sub_issues"],checkUserCanBeAssigned:["GET /repos/{owner}/{repo}/assignees/{assignee}"],checkUserCanBeAssignedToIssue:["GET /repos/{owner}/{repo}/issues/{issue_number}/assignees/{assignee}"],create:[
"POST /repos/{owner}/{repo}/issues"],createComment:["POST /repos/{owner}/{repo}/issues/{issue_number}/comments"],createLabel:["POST /repos/{owner}/{repo}/labels"],createMilestone:["POST /repos/{owner}\
/{repo}/milestones"],deleteComment:["DELETE /repos/{owner}/{repo}/issues/comments/{comment_id}"],deleteLabel:["DELETE /repos/{owner}/{repo}/labels/{name}"],deleteMilestone:["DELETE /repos/{owner}/{rep\
o}/milestones/{milestone_number}"],get:["GET /repos/{owner}/{repo}/issues/{issue_number}"],getComment:["GET /repos/{owner}/{repo}/issues/comments/{comment_id}"],getEvent:["GET /repos/{owner}/{repo}/is\
sues/events/{event_id}"],getLabel:["GET /repos/{owner}/{repo}/labels/{name}"],getMilestone:["GET /repos/{owner}/{repo}/milestones/{milestone_number}"],getParent:["GET /repos/{owner}/{repo}/issues/{iss\
ue_number}/parent"],list:["GET /issues"],listAssignees:["GET /repos/{owner}/{repo}/assignees"],listComments:["GET /repos/{owner}/{repo}/issues/{issue_number}/comments"],listCommentsForRepo:["GET /repo\
s/{owner}/{repo}/issues/comments"],listDependenciesBlockedBy:["GET /repos/{owner}/{repo}/issues/{issue_number}/dependencies/blocked_by"],listDependenciesBlocking:["GET /repos/{owner}/{repo}/issues/{is\
sue_number}/dependencies/blocking"],listEvents:["GET /repos/{owner}/{repo}/issues/{issue_number}/events"],listEventsForRepo:["GET /repos/{owner}/{repo}/issues/events"],listEventsForTimeline:["GET /rep\
os/{owner}/{repo}/issues/{issue_number}/timeline"],listForAuthenticatedUser:["GET /user/issues"],listForOrg:["GET /orgs/{org}/issues"],listForRepo:["GET /repos/{owner}/{repo}/issues"],listLabelsForMilestone:[
"GET /repos/{owner}/{repo}/milestones/{milestone_number}/labels"],listLabelsForRepo:["GET /repos/{owner}/{repo}/labels"],listLabelsOnIssue:["GET /repos/{owner}/{repo}/issues/{issue_number}/labels"],listMilestones:[
"GET /repos/{owner}/{repo}/milestones"],listSubIssues:["GET /repos/{owner}/{repo}/issues/{issue_number}/sub_issues"],lock:["PUT /repos/{owner}/{repo}/issues/{issue_number}/lock"],removeAllLabels:["DEL\
ETE /repos/{owner}/{repo}/issues/{issue_number}/labels"],removeAssignees:["DELETE /repos/{owner}/{repo}/issues/{issue_number}/assignees"],removeDependencyBlockedBy:["DELETE /repos/{owner}/{repo}/issue\
s/{issue_number}/dependencies/blocked_by/{issue_id}"],removeLabel:["DELETE /repos/{owner}/{repo}/issues/{issue_number}/labels/{name}"],removeSubIssue:["DELETE /repos/{owner}/{repo}/issues/{issue_numbe\
r}/sub_issue"],reprioritizeSubIssue:["PATCH /repos/{owner}/{repo}/issues/{issue_number}/sub_issues/priority"],setLabels:["PUT /repos/{owner}/{repo}/issues/{issue_number}/labels"],unlock:["DELETE /repo\
s/{owner}/{repo}/issues/{issue_number}/lock"],update:["PATCH /repos/{owner}/{repo}/issues/{issue_number}"],updateComment:["PATCH /repos/{owner}/{repo}/issues/comments/{comment_id}"],updateLabel:["PATC\
H /repos/{owner}/{repo}/labels/{name}"],updateMilestone:["PATCH /repos/{owner}/{repo}/milestones/{milestone_number}"]},licenses:{get:["GET /licenses/{license}"],getAllCommonlyUsed:["GET /licenses"],getForRepo:[
"GET /repos/{owner}/{repo}/license"]},markdown:{render:["POST /markdown"],renderRaw:["POST /markdown/raw",{headers:{"content-type":"text/plain; charset=utf-8"}}]},meta:{get:["GET /meta"],getAllVersions:[
"GET /versions"],getOctocat:["GET /octocat"],getZen:["GET /zen"],root:["GET /"]},migrations:{deleteArchiveForAuthenticatedUser:["DELETE /user/migrations/{migration_id}/archive"],deleteArchiveForOrg:["\
DELETE /orgs/{org}/migrations/{migration_id}/archive"],downloadArchiveForOrg:["GET /orgs/{org}/migrations/{migration_id}/archive"],getArchiveForAuthenticatedUser:["GET /user/migrations/{migration_id}/\
archive"],getStatusForAuthenticatedUser:["GET /user/migrations/{migration_id}"],getStatusForOrg:["GET /orgs/{org}/migrations/{migration_id}"],listForAuthenticatedUser:["GET /user/migrations"],listForOrg:[
"GET /orgs/{org}/migrations"],listReposForAuthenticatedUser:["GET /user/migrations/{migration_id}/repositories"],listReposForOrg:["GET /orgs/{org}/migrations/{migration_id}/repositories"],listReposForUser:[
"GET /user/migrations/{migration_id}/repositories",{},{renamed:["migrations","listReposForAuthenticatedUser"]}],startForAuthenticatedUser:["POST /user/migrations"],startForOrg:["POST /orgs/{org}/migra\
tions"],unlockRepoForAuthenticatedUser:["DELETE /user/migrations/{migration_id}/repos/{repo_name}/lock"],unlockRepoForOrg:["DELETE /orgs/{org}/migrations/{migration_id}/repos/{repo_name}/lock"]},oidc:{
getOidcCustomSubTemplateForOrg:["GET /orgs/{org}/actions/oidc/customization/sub"],updateOidcCustomSubTemplateForOrg:["PUT /orgs/{org}/actions/oidc/customization/sub"]},orgs:{addSecurityManagerTeam:["P\
UT /orgs/{org}/security-managers/teams/{team_slug}",{},{deprecated:"octokit.rest.orgs.addSecurityManagerTeam() is deprecated, see https://docs.github.com/rest/orgs/security-managers#add-a-security-man\
ager-team"}],assignTeamToOrgRole:["PUT /orgs/{org}/organization-roles/teams/{team_slug}/{role_id}"],assignUserToOrgRole:["PUT /orgs/{org}/organization-roles/users/{username}/{role_id}"],blockUser:["PU\
T /orgs/{org}/blocks/{username}"],cancelInvitation:["DELETE /orgs/{org}/invitations/{invitation_id}"],checkBlockedUser:["GET /orgs/{org}/blocks/{username}"],checkMembershipForUser:["GET /orgs/{org}/me\
mbers/{username}"],checkPublicMembershipForUser:["GET /orgs/{org}/public_members/{username}"],convertMemberToOutsideCollaborator:["PUT /orgs/{org}/outside_collaborators/{username}"],createArtifactStorageRecord:[
"POST /orgs/{org}/artifacts/metadata/storage-record"],createInvitation:["POST /orgs/{org}/invitations"],createIssueType:["POST /orgs/{org}/issue-types"],createWebhook:["POST /orgs/{org}/hooks"],customPropertiesForOrgsCreateOrUpdateOrganizationValues:[
"PATCH /organizations/{org}/org-properties/values"],customPropertiesForOrgsGetOrganizationValues:["GET /organizations/{org}/org-properties/values"],customPropertiesForReposCreateOrUpdateOrganizationDefinition:[
"PUT /orgs/{org}/properties/schema/{custom_property_name}"],customPropertiesForReposCreateOrUpdateOrganizationDefinitions:["PATCH /orgs/{org}/properties/schema"],customPropertiesForReposCreateOrUpdateOrganizationValues:[
"PATCH /orgs/{org}/properties/values"],customPropertiesForReposDeleteOrganizationDefinition:["DELETE /orgs/{org}/properties/schema/{custom_property_name}"],customPropertiesForReposGetOrganizationDefinition:[
"GET /orgs/{org}/properties/schema/{custom_property_name}"],customPropertiesForReposGetOrganizationDefinitions:["GET /orgs/{org}/properties/schema"],customPropertiesForReposGetOrganizationValues:["GET\
 /orgs/{org}/properties/values"],delete:["DELETE /orgs/{org}"],deleteAttestationsBulk:["POST /orgs/{org}/attestations/delete-request"],deleteAttestationsById:["DELETE /orgs/{org}/attestations/{attesta\
tion_id}"],deleteAttestationsBySubjectDigest:["DELETE /orgs/{org}/attestations/digest/{subject_digest}"],deleteIssueType:["DELETE /orgs/{org}/issue-types/{issue_type_id}"],deleteWebhook:["DELETE /orgs\
/{org}/hooks/{hook_id}"],disableSelectedRepositoryImmutableReleasesOrganization:["DELETE /orgs/{org}/settings/immutable-releases/repositories/{repository_id}"],enableSelectedRepositoryImmutableReleasesOrganization:[
"PUT /orgs/{org}/settings/immutable-releases/repositories/{repository_id}"],get:["GET /orgs/{org}"],getImmutableReleasesSettings:["GET /orgs/{org}/settings/immutable-releases"],getImmutableReleasesSettingsRepositories:[
"GET /orgs/{org}/settings/immutable-releases/repositories"],getMembershipForAuthenticatedUser:["GET /user/memberships/orgs/{org}"],getMembershipForUser:["GET /orgs/{org}/memberships/{username}"],getOrgRole:[
"GET /orgs/{org}/organization-roles/{role_id}"],getOrgRulesetHistory:["GET /orgs/{org}/rulesets/{ruleset_id}/history"],getOrgRulesetVersion:["GET /orgs/{org}/rulesets/{ruleset_id}/history/{version_id}"],
getWebhook:["GET /orgs/{org}/hooks/{hook_id}"],getWebhookConfigForOrg:["GET /orgs/{org}/hooks/{hook_id}/config"],getWebhookDelivery:["GET /orgs/{org}/hooks/{hook_id}/deliveries/{delivery_id}"],list:["\
GET /organizations"],listAppInstallations:["GET /orgs/{org}/installations"],listArtifactStorageRecords:["GET /orgs/{org}/artifacts/{subject_digest}/metadata/storage-records"],listAttestationRepositories:[
"GET /orgs/{org}/attestations/repositories"],listAttestations:["GET /orgs/{org}/attestations/{subject_digest}"],listAttestationsBulk:["POST /orgs/{org}/attestations/bulk-list{?per_page,before,after}"],
listBlockedUsers:["GET /orgs/{org}/blocks"],listFailedInvitations:["GET /orgs/{org}/failed_invitations"],listForAuthenticatedUser:["GET /user/orgs"],listForUser:["GET /users/{username}/orgs"],listInvitationTeams:[
"GET /orgs/{org}/invitations/{invitation_id}/teams"],listIssueTypes:["GET /orgs/{org}/issue-types"],listMembers:["GET /orgs/{org}/members"],listMembershipsForAuthenticatedUser:["GET /user/memberships/\
orgs"],listOrgRoleTeams:["GET /orgs/{org}/organization-roles/{role_id}/teams"],listOrgRoleUsers:["GET /orgs/{org}/organization-roles/{role_id}/users"],listOrgRoles:["GET /orgs/{org}/organization-roles"],
listOrganizationFineGrainedPermissions:["GET /orgs/{org}/organization-fine-grained-permissions"],listOutsideCollaborators:["GET /orgs/{org}/outside_collaborators"],listPatGrantRepositories:["GET /orgs\
/{org}/personal-access-tokens/{pat_id}/repositories"],listPatGrantRequestRepositories:["GET /orgs/{org}/personal-access-token-requests/{pat_request_id}/repositories"],listPatGrantRequests:["GET /orgs/\
{org}/personal-access-token-requests"],listPatGrants:["GET /orgs/{org}/personal-access-tokens"],listPendingInvitations:["GET /orgs/{org}/invitations"],listPublicMembers:["GET /orgs/{org}/public_member\
s"],listSecurityManagerTeams:["GET /orgs/{org}/security-managers",{},{deprecated:"octokit.rest.orgs.listSecurityManagerTeams() is deprecated, see https://docs.github.com/rest/orgs/security-managers#li\
st-security-manager-teams"}],listWebhookDeliveries:["GET /orgs/{org}/hooks/{hook_id}/deliveries"],listWebhooks:["GET /orgs/{org}/hooks"],pingWebhook:["POST /orgs/{org}/hooks/{hook_id}/pings"],redeliverWebhookDelivery:[
"POST /orgs/{org}/hooks/{hook_id}/deliveries/{delivery_id}/attempts"],removeMember:["DELETE /orgs/{org}/members/{username}"],removeMembershipForUser:["DELETE /orgs/{org}/memberships/{username}"],removeOutsideCollaborator:[
"DELETE /orgs/{org}/outside_collaborators/{username}"],removePublicMembershipForAuthenticatedUser:["DELETE /orgs/{org}/public_members/{username}"],removeSecurityManagerTeam:["DELETE /orgs/{org}/securi\
ty-managers/teams/{team_slug}",{},{deprecated:"octokit.rest.orgs.removeSecurityManagerTeam() is deprecated, see https://docs.github.com/rest/orgs/security-managers#remove-a-security-manager-team"}],reviewPatGrantRequest:[
"POST /orgs/{org}/personal-access-token-requests/{pat_request_id}"],reviewPatGrantRequestsInBulk:["POST /orgs/{org}/personal-access-token-requests"],revokeAllOrgRolesTeam:["DELETE /orgs/{org}/organiza\
tion-roles/teams/{team_slug}"],revokeAllOrgRolesUser:["DELETE /orgs/{org}/organization-roles/users/{username}"],revokeOrgRoleTeam:["DELETE /orgs/{org}/organization-roles/teams/{team_slug}/{role_id}"],
revokeOrgRoleUser:["DELETE /orgs/{org}/organization-roles/users/{username}/{role_id}"],setImmutableReleasesSettings:["PUT /orgs/{org}/settings/immutable-releases"],setImmutableReleasesSettingsRepositories:[
"PUT /orgs/{org}/settings/immutable-releases/repositories"],setMembershipForUser:["PUT /orgs/{org}/memberships/{username}"],setPublicMembershipForAuthenticatedUser:["PUT /orgs/{org}/public_members/{us\
ername}"],unblockUser:["DELETE /orgs/{org}/blocks/{username}"],update:["PATCH /orgs/{org}"],updateIssueType:["PUT /orgs/{org}/issue-types/{issue_type_id}"],updateMembershipForAuthenticatedUser:["PATCH\
 /user/memberships/orgs/{org}"],updatePatAccess:["POST /orgs/{org}/personal-access-tokens/{pat_id}"],updatePatAccesses:["POST /orgs/{org}/personal-access-tokens"],updateWebhook:["PATCH /orgs/{org}/hoo\
ks/{hook_id}"],updateWebhookConfigForOrg:["PATCH /orgs/{org}/hooks/{hook_id}/config"]},packages:{deletePackageForAuthenticatedUser:["DELETE /user/packages/{package_type}/{package_name}"],deletePackageForOrg:[
"DELETE /orgs/{org}/packages/{package_type}/{package_name}"],deletePackageForUser:["DELETE /users/{username}/packages/{package_type}/{package_name}"],deletePackageVersionForAuthenticatedUser:["DELETE \
/user/packages/{package_type}/{package_name}/versions/{package_version_id}"],deletePackageVersionForOrg:["DELETE /orgs/{org}/packages/{package_type}/{package_name}/versions/{package_version_id}"],deletePackageVersionForUser:[
"DELETE /users/{username}/packages/{package_type}/{package_name}/versions/{package_version_id}"],getAllPackageVersionsForAPackageOwnedByAnOrg:["GET /orgs/{org}/packages/{package_type}/{package_name}/v\
ersions",{},{renamed:["packages","getAllPackageVersionsForPackageOwnedByOrg"]}],getAllPackageVersionsForAPackageOwnedByTheAuthenticatedUser:["GET /user/packages/{package_type}/{package_name}/versions",
{},{renamed:["packages","getAllPackageVersionsForPackageOwnedByAuthenticatedUser"]}],getAllPackageVersionsForPackageOwnedByAuthenticatedUser:["GET /user/packages/{package_type}/{package_name}/versions"],
getAllPackageVersionsForPackageOwnedByOrg:["GET /orgs/{org}/packages/{package_type}/{package_name}/versions"],getAllPackageVersionsForPackageOwnedByUser:["GET /users/{username}/packages/{package_type}\
/{package_name}/versions"],getPackageForAuthenticatedUser:["GET /user/packages/{package_type}/{package_name}"],getPackageForOrganization:["GET /orgs/{org}/packages/{package_type}/{package_name}"],getPackageForUser:[
"GET /users/{username}/packages/{package_type}/{package_name}"],getPackageVersionForAuthenticatedUser:["GET /user/packages/{package_type}/{package_name}/versions/{package_version_id}"],getPackageVersionForOrganization:[
"GET /orgs/{org}/packages/{package_type}/{package_name}/versions/{package_version_id}"],getPackageVersionForUser:["GET /users/{username}/packages/{package_type}/{package_name}/versions/{package_versio\
n_id}"],listDockerMigrationConflictingPackagesForAuthenticatedUser:["GET /user/docker/conflicts"],listDockerMigrationConflictingPackagesForOrganization:["GET /orgs/{org}/docker/conflicts"],listDockerMigrationConflictingPackagesForUser:[
"GET /users/{username}/docker/conflicts"],listPackagesForAuthenticatedUser:["GET /user/packages"],listPackagesForOrganization:["GET /orgs/{org}/packages"],listPackagesForUser:["GET /users/{username}/p\
ackages"],restorePackageForAuthenticatedUser:["POST /user/packages/{package_type}/{package_name}/restore{?token}"],restorePackageForOrg:["POST /orgs/{org}/packages/{package_type}/{package_name}/restor\
e{?token}"],restorePackageForUser:["POST /users/{username}/packages/{package_type}/{package_name}/restore{?token}"],restorePackageVersionForAuthenticatedUser:["POST /user/packages/{package_type}/{pack\
age_name}/versions/{package_version_id}/restore"],restorePackageVersionForOrg:["POST /orgs/{org}/packages/{package_type}/{package_name}/versions/{package_version_id}/restore"],restorePackageVersionForUser:[
"POST /users/{username}/packages/{package_type}/{package_name}/versions/{package_version_id}/restore"]},privateRegistries:{createOrgPrivateRegistry:["POST /orgs/{org}/private-registries"],deleteOrgPrivateRegistry:[
"DELETE /orgs/{org}/private-registries/{secret_name}"],getOrgPrivateRegistry:["GET /orgs/{org}/private-registries/{secret_name}"],getOrgPublicKey:["GET /orgs/{org}/private-registries/public-key"],listOrgPrivateRegistries:[
"GET /orgs/{org}/private-registries"],updateOrgPrivateRegistry:["PATCH /orgs/{org}/private-registries/{secret_name}"]},projects:{addItemForOrg:["POST /orgs/{org}/projectsV2/{project_number}/items"],addItemForUser:[
"POST /users/{username}/projectsV2/{project_number}/items"],deleteItemForOrg:["DELETE /orgs/{org}/projectsV2/{project_number}/items/{item_id}"],deleteItemForUser:["DELETE /users/{username}/projectsV2/\
{project_number}/items/{item_id}"],getFieldForOrg:["GET /orgs/{org}/projectsV2/{project_number}/fields/{field_id}"],getFieldForUser:["GET /users/{username}/projectsV2/{project_number}/fields/{field_id\
}"],getForOrg:["GET /orgs/{org}/projectsV2/{project_number}"],getForUser:["GET /users/{username}/projectsV2/{project_number}"],getOrgItem:["GET /orgs/{org}/projectsV2/{project_number}/items/{item_id}"],
getUserItem:["GET /users/{username}/projectsV2/{project_number}/items/{item_id}"],listFieldsForOrg:["GET /orgs/{org}/projectsV2/{project_number}/fields"],listFieldsForUser:["GET /users/{username}/proj\
ectsV2/{project_number}/fields"],listForOrg:["GET /orgs/{org}/projectsV2"],listForUser:["GET /users/{username}/projectsV2"],listItemsForOrg:["GET /orgs/{org}/projectsV2/{project_number}/items"],listItemsForUser:[
"GET /users/{username}/projectsV2/{project_number}/items"],updateItemForOrg:["PATCH /orgs/{org}/projectsV2/{project_number}/items/{item_id}"],updateItemForUser:["PATCH /users/{username}/projectsV2/{pr\
oject_number}/items/{item_id}"]},pulls:{checkIfMerged:["GET /repos/{owner}/{repo}/pulls/{pull_number}/merge"],create:["POST /repos/{owner}/{repo}/pulls"],createReplyForReviewComment:["POST /repos/{own\
er}/{repo}/pulls/{pull_number}/comments/{comment_id}/replies"],createReview:["POST /repos/{owner}/{repo}/pulls/{pull_number}/reviews"],createReviewComment:["POST /repos/{owner}/{repo}/pulls/{pull_numb\
er}/comments"],deletePendingReview:["DELETE /repos/{owner}/{repo}/pulls/{pull_number}/reviews/{review_id}"],deleteReviewComment:["DELETE /repos/{owner}/{repo}/pulls/comments/{comment_id}"],dismissReview:[
"PUT /repos/{owner}/{repo}/pulls/{pull_number}/reviews/{review_id}/dismissals"],get:["GET /repos/{owner}/{repo}/pulls/{pull_number}"],getReview:["GET /repos/{owner}/{repo}/pulls/{pull_number}/reviews/\
{review_id}"],getReviewComment:["GET /repos/{owner}/{repo}/pulls/comments/{comment_id}"],list:["GET /repos/{owner}/{repo}/pulls"],listCommentsForReview:["GET /repos/{owner}/{repo}/pulls/{pull_number}/\
reviews/{review_id}/comments"],listCommits:["GET /repos/{owner}/{repo}/pulls/{pull_number}/commits"],listFiles:["GET /repos/{owner}/{repo}/pulls/{pull_number}/files"],listRequestedReviewers:["GET /rep\
os/{owner}/{repo}/pulls/{pull_number}/requested_reviewers"],listReviewComments:["GET /repos/{owner}/{repo}/pulls/{pull_number}/comments"],listReviewCommentsForRepo:["GET /repos/{owner}/{repo}/pulls/co\
mments"],listReviews:["GET /repos/{owner}/{repo}/pulls/{pull_number}/reviews"],merge:["PUT /repos/{owner}/{repo}/pulls/{pull_number}/merge"],removeRequestedReviewers:["DELETE /repos/{owner}/{repo}/pul\
ls/{pull_number}/requested_reviewers"],requestReviewers:["POST /repos/{owner}/{repo}/pulls/{pull_number}/requested_reviewers"],submitReview:["POST /repos/{owner}/{repo}/pulls/{pull_number}/reviews/{re\
view_id}/events"],update:["PATCH /repos/{owner}/{repo}/pulls/{pull_number}"],updateBranch:["PUT /repos/{owner}/{repo}/pulls/{pull_number}/update-branch"],updateReview:["PUT /repos/{owner}/{repo}/pulls\
/{pull_number}/reviews/{review_id}"],updateReviewComment:["PATCH /repos/{owner}/{repo}/pulls/comments/{comment_id}"]},rateLimit:{get:["GET /rate_limit"]},reactions:{createForCommitComment:["POST /repo\
s/{owner}/{repo}/comments/{comment_id}/reactions"],createForIssue:["POST /repos/{owner}/{repo}/issues/{issue_number}/reactions"],createForIssueComment:["POST /repos/{owner}/{repo}/issues/comments/{com\
ment_id}/reactions"],createForPullRequestReviewComment:["POST /repos/{owner}/{repo}/pulls/comments/{comment_id}/reactions"],createForRelease:["POST /repos/{owner}/{repo}/releases/{release_id}/reaction\
s"],createForTeamDiscussionCommentInOrg:["POST /orgs/{org}/teams/{team_slug}/discussions/{discussion_number}/comments/{comment_number}/reactions"],createForTeamDiscussionInOrg:["POST /orgs/{org}/teams\
/{team_slug}/discussions/{discussion_number}/reactions"],deleteForCommitComment:["DELETE /repos/{owner}/{repo}/comments/{comment_id}/reactions/{reaction_id}"],deleteForIssue:["DELETE /repos/{owner}/{r\
epo}/issues/{issue_number}/reactions/{reaction_id}"],deleteForIssueComment:["DELETE /repos/{owner}/{repo}/issues/comments/{comment_id}/reactions/{reaction_id}"],deleteForPullRequestComment:["DELETE /r\
epos/{owner}/{repo}/pulls/comments/{comment_id}/reactions/{reaction_id}"],deleteForRelease:["DELETE /repos/{owner}/{repo}/releases/{release_id}/reactions/{reaction_id}"],deleteForTeamDiscussion:["DELE\
TE /orgs/{org}/teams/{team_slug}/discussions/{discussion_number}/reactions/{reaction_id}"],deleteForTeamDiscussionComment:["DELETE /orgs/{org}/teams/{team_slug}/discussions/{discussion_number}/comment\
s/{comment_number}/reactions/{reaction_id}"],listForCommitComment:["GET /repos/{owner}/{repo}/comments/{comment_id}/reactions"],listForIssue:["GET /repos/{owner}/{repo}/issues/{issue_number}/reactions"],
listForIssueComment:["GET /repos/{owner}/{repo}/issues/comments/{comment_id}/reactions"],listForPullRequestReviewComment:["GET /repos/{owner}/{repo}/pulls/comments/{comment_id}/reactions"],listForRelease:[
"GET /repos/{owner}/{repo}/releases/{release_id}/reactions"],listForTeamDiscussionCommentInOrg:["GET /orgs/{org}/teams/{team_slug}/discussions/{discussion_number}/comments/{comment_number}/reactions"],
listForTeamDiscussionInOrg:["GET /orgs/{org}/teams/{team_slug}/discussions/{discussion_number}/reactions"]},repos:{acceptInvitation:["PATCH /user/repository_invitations/{invitation_id}",{},{renamed:["\
repos","acceptInvitationForAuthenticatedUser"]}],acceptInvitationForAuthenticatedUser:["PATCH /user/repository_invitations/{invitation_id}"],addAppAccessRestrictions:["POST /repos/{owner}/{repo}/branc\
hes/{branch}/protection/restrictions/apps",{},{mapToData:"apps"}],addCollaborator:["PUT /repos/{owner}/{repo}/collaborators/{username}"],addStatusCheckContexts:["POST /repos/{owner}/{repo}/branches/{b\
ranch}/protection/required_status_checks/contexts",{},{mapToData:"contexts"}],addTeamAccessRestrictions:["POST /repos/{owner}/{repo}/branches/{branch}/protection/restrictions/teams",{},{mapToData:"tea\
ms"}],addUserAccessRestrictions:["POST /repos/{owner}/{repo}/branches/{branch}/protection/restrictions/users",{},{mapToData:"users"}],cancelPagesDeployment:["POST /repos/{owner}/{repo}/pages/deploymen\
ts/{pages_deployment_id}/cancel"],checkAutomatedSecurityFixes:["GET /repos/{owner}/{repo}/automated-security-fixes"],checkCollaborator:["GET /repos/{owner}/{repo}/collaborators/{username}"],checkImmutableReleases:[
"GET /repos/{owner}/{repo}/immutable-releases"],checkPrivateVulnerabilityReporting:["GET /repos/{owner}/{repo}/private-vulnerability-reporting"],checkVulnerabilityAlerts:["GET /repos/{owner}/{repo}/vu\
lnerability-alerts"],codeownersErrors:["GET /repos/{owner}/{repo}/codeowners/errors"],compareCommits:["GET /repos/{owner}/{repo}/compare/{base}...{head}"],compareCommitsWithBasehead:["GET /repos/{owne\
r}/{repo}/compare/{basehead}"],createAttestation:["POST /repos/{owner}/{repo}/attestations"],createAutolink:["POST /repos/{owner}/{repo}/autolinks"],createCommitComment:["POST /repos/{owner}/{repo}/co\
mmits/{commit_sha}/comments"],createCommitSignatureProtection:["POST /repos/{owner}/{repo}/branches/{branch}/protection/required_signatures"],createCommitStatus:["POST /repos/{owner}/{repo}/statuses/{\
sha}"],createDeployKey:["POST /repos/{owner}/{repo}/keys"],createDeployment:["POST /repos/{owner}/{repo}/deployments"],createDeploymentBranchPolicy:["POST /repos/{owner}/{repo}/environments/{environme\
nt_name}/deployment-branch-policies"],createDeploymentProtectionRule:["POST /repos/{owner}/{repo}/environments/{environment_name}/deployment_protection_rules"],createDeploymentStatus:["POST /repos/{ow\
ner}/{repo}/deployments/{deployment_id}/statuses"],createDispatchEvent:["POST /repos/{owner}/{repo}/dispatches"],createForAuthenticatedUser:["POST /user/repos"],createFork:["POST /repos/{owner}/{repo}\
/forks"],createInOrg:["POST /orgs/{org}/repos"],createOrUpdateEnvironment:["PUT /repos/{owner}/{repo}/environments/{environment_name}"],createOrUpdateFileContents:["PUT /repos/{owner}/{repo}/contents/\
{path}"],createOrgRuleset:["POST /orgs/{org}/rulesets"],createPagesDeployment:["POST /repos/{owner}/{repo}/pages/deployments"],createPagesSite:["POST /repos/{owner}/{repo}/pages"],createRelease:["POST\
 /repos/{owner}/{repo}/releases"],createRepoRuleset:["POST /repos/{owner}/{repo}/rulesets"],createUsingTemplate:["POST /repos/{template_owner}/{template_repo}/generate"],createWebhook:["POST /repos/{o\
wner}/{repo}/hooks"],customPropertiesForReposCreateOrUpdateRepositoryValues:["PATCH /repos/{owner}/{repo}/properties/values"],customPropertiesForReposGetRepositoryValues:["GET /repos/{owner}/{repo}/pr\
operties/values"],declineInvitation:["DELETE /user/repository_invitations/{invitation_id}",{},{renamed:["repos","declineInvitationForAuthenticatedUser"]}],declineInvitationForAuthenticatedUser:["DELET\
E /user/repository_invitations/{invitation_id}"],delete:["DELETE /repos/{owner}/{repo}"],deleteAccessRestrictions:["DELETE /repos/{owner}/{repo}/branches/{branch}/protection/restrictions"],deleteAdminBranchProtection:[
"DELETE /repos/{owner}/{repo}/branches/{branch}/protection/enforce_admins"],deleteAnEnvironment:["DELETE /repos/{owner}/{repo}/environments/{environment_name}"],deleteAutolink:["DELETE /repos/{owner}/\
{repo}/autolinks/{autolink_id}"],deleteBranchProtection:["DELETE /repos/{owner}/{repo}/branches/{branch}/protection"],deleteCommitComment:["DELETE /repos/{owner}/{repo}/comments/{comment_id}"],deleteCommitSignatureProtection:[
"DELETE /repos/{owner}/{repo}/branches/{branch}/protection/required_signatures"],deleteDeployKey:["DELETE /repos/{owner}/{repo}/keys/{key_id}"],deleteDeployment:["DELETE /repos/{owner}/{repo}/deployme\
nts/{deployment_id}"],deleteDeploymentBranchPolicy:["DELETE /repos/{owner}/{repo}/environments/{environment_name}/deployment-branch-policies/{branch_policy_id}"],deleteFile:["DELETE /repos/{owner}/{re\
po}/contents/{path}"],deleteInvitation:["DELETE /repos/{owner}/{repo}/invitations/{invitation_id}"],deleteOrgRuleset:["DELETE /orgs/{org}/rulesets/{ruleset_id}"],deletePagesSite:["DELETE /repos/{owner\
}/{repo}/pages"],deletePullRequestReviewProtection:["DELETE /repos/{owner}/{repo}/branches/{branch}/protection/required_pull_request_reviews"],deleteRelease:["DELETE /repos/{owner}/{repo}/releases/{re\
lease_id}"],deleteReleaseAsset:["DELETE /repos/{owner}/{repo}/releases/assets/{asset_id}"],deleteRepoRuleset:["DELETE /repos/{owner}/{repo}/rulesets/{ruleset_id}"],deleteWebhook:["DELETE /repos/{owner\
}/{repo}/hooks/{hook_id}"],disableAutomatedSecurityFixes:["DELETE /repos/{owner}/{repo}/automated-security-fixes"],disableDeploymentProtectionRule:["DELETE /repos/{owner}/{repo}/environments/{environm\
ent_name}/deployment_protection_rules/{protection_rule_id}"],disableImmutableReleases:["DELETE /repos/{owner}/{repo}/immutable-releases"],disablePrivateVulnerabilityReporting:["DELETE /repos/{owner}/{\
repo}/private-vulnerability-reporting"],disableVulnerabilityAlerts:["DELETE /repos/{owner}/{repo}/vulnerability-alerts"],downloadArchive:["GET /repos/{owner}/{repo}/zipball/{ref}",{},{renamed:["repos",
"downloadZipballArchive"]}],downloadTarballArchive:["GET /repos/{owner}/{repo}/tarball/{ref}"],downloadZipballArchive:["GET /repos/{owner}/{repo}/zipball/{ref}"],enableAutomatedSecurityFixes:["PUT /re\
pos/{owner}/{repo}/automated-security-fixes"],enableImmutableReleases:["PUT /repos/{owner}/{repo}/immutable-releases"],enablePrivateVulnerabilityReporting:["PUT /repos/{owner}/{repo}/private-vulnerabi\
lity-reporting"],enableVulnerabilityAlerts:["PUT /repos/{owner}/{repo}/vulnerability-alerts"],generateReleaseNotes:["POST /repos/{owner}/{repo}/releases/generate-notes"],get:["GET /repos/{owner}/{repo\
}"],getAccessRestrictions:["GET /repos/{owner}/{repo}/branches/{branch}/protection/restrictions"],getAdminBranchProtection:["GET /repos/{owner}/{repo}/branches/{branch}/protection/enforce_admins"],getAllDeploymentProtectionRules:[
"GET /repos/{owner}/{repo}/environments/{environment_name}/deployment_protection_rules"],getAllEnvironments:["GET /repos/{owner}/{repo}/environments"],getAllStatusCheckContexts:["GET /repos/{owner}/{r\
epo}/branches/{branch}/protection/required_status_checks/contexts"],getAllTopics:["GET /repos/{owner}/{repo}/topics"],getAppsWithAccessToProtectedBranch:["GET /repos/{owner}/{repo}/branches/{branch}/p\
rotection/restrictions/apps"],getAutolink:["GET /repos/{owner}/{repo}/autolinks/{autolink_id}"],getBranch:["GET /repos/{owner}/{repo}/branches/{branch}"],getBranchProtection:["GET /repos/{owner}/{repo\
}/branches/{branch}/protection"],getBranchRules:["GET /repos/{owner}/{repo}/rules/branches/{branch}"],getClones:["GET /repos/{owner}/{repo}/traffic/clones"],getCodeFrequencyStats:["GET /repos/{owner}/\
{repo}/stats/code_frequency"],getCollaboratorPermissionLevel:["GET /repos/{owner}/{repo}/collaborators/{username}/permission"],getCombinedStatusForRef:["GET /repos/{owner}/{repo}/commits/{ref}/status"],
getCommit:["GET /repos/{owner}/{repo}/commits/{ref}"],getCommitActivityStats:["GET /repos/{owner}/{repo}/stats/commit_activity"],getCommitComment:["GET /repos/{owner}/{repo}/comments/{comment_id}"],getCommitSignatureProtection:[
"GET /repos/{owner}/{repo}/branches/{branch}/protection/required_signatures"],getCommunityProfileMetrics:["GET /repos/{owner}/{repo}/community/profile"],getContent:["GET /repos/{owner}/{repo}/contents\
/{path}"],getContributorsStats:["GET /repos/{owner}/{repo}/stats/contributors"],getCustomDeploymentProtectionRule:["GET /repos/{owner}/{repo}/environments/{environment_name}/deployment_protection_rule\
s/{protection_rule_id}"],getDeployKey:["GET /repos/{owner}/{repo}/keys/{key_id}"],getDeployment:["GET /repos/{owner}/{repo}/deployments/{deployment_id}"],getDeploymentBranchPolicy:["GET /repos/{owner}\
/{repo}/environments/{environment_name}/deployment-branch-policies/{branch_policy_id}"],getDeploymentStatus:["GET /repos/{owner}/{repo}/deployments/{deployment_id}/statuses/{status_id}"],getEnvironment:[
"GET /repos/{owner}/{repo}/environments/{environment_name}"],getLatestPagesBuild:["GET /repos/{owner}/{repo}/pages/builds/latest"],getLatestRelease:["GET /repos/{owner}/{repo}/releases/latest"],getOrgRuleSuite:[
"GET /orgs/{org}/rulesets/rule-suites/{rule_suite_id}"],getOrgRuleSuites:["GET /orgs/{org}/rulesets/rule-suites"],getOrgRuleset:["GET /orgs/{org}/rulesets/{ruleset_id}"],getOrgRulesets:["GET /orgs/{or\
g}/rulesets"],getPages:["GET /repos/{owner}/{repo}/pages"],getPagesBuild:["GET /repos/{owner}/{repo}/pages/builds/{build_id}"],getPagesDeployment:["GET /repos/{owner}/{repo}/pages/deployments/{pages_d\
eployment_id}"],getPagesHealthCheck:["GET /repos/{owner}/{repo}/pages/health"],getParticipationStats:["GET /repos/{owner}/{repo}/stats/participation"],getPullRequestReviewProtection:["GET /repos/{owne\
r}/{repo}/branches/{branch}/protection/required_pull_request_reviews"],getPunchCardStats:["GET /repos/{owner}/{repo}/stats/punch_card"],getReadme:["GET /repos/{owner}/{repo}/readme"],getReadmeInDirectory:[
"GET /repos/{owner}/{repo}/readme/{dir}"],getRelease:["GET /repos/{owner}/{repo}/releases/{release_id}"],getReleaseAsset:["GET /repos/{owner}/{repo}/releases/assets/{asset_id}"],getReleaseByTag:["GET \
/repos/{owner}/{repo}/releases/tags/{tag}"],getRepoRuleSuite:["GET /repos/{owner}/{repo}/rulesets/rule-suites/{rule_suite_id}"],getRepoRuleSuites:["GET /repos/{owner}/{repo}/rulesets/rule-suites"],getRepoRuleset:[
"GET /repos/{owner}/{repo}/rulesets/{ruleset_id}"],getRepoRulesetHistory:["GET /repos/{owner}/{repo}/rulesets/{ruleset_id}/history"],getRepoRulesetVersion:["GET /repos/{owner}/{repo}/rulesets/{ruleset\
_id}/history/{version_id}"],getRepoRulesets:["GET /repos/{owner}/{repo}/rulesets"],getStatusChecksProtection:["GET /repos/{owner}/{repo}/branches/{branch}/protection/required_status_checks"],getTeamsWithAccessToProtectedBranch:[
"GET /repos/{owner}/{repo}/branches/{branch}/protection/restrictions/teams"],getTopPaths:["GET /repos/{owner}/{repo}/traffic/popular/paths"],getTopReferrers:["GET /repos/{owner}/{repo}/traffic/popular\
/referrers"],getUsersWithAccessToProtectedBranch:["GET /repos/{owner}/{repo}/branches/{branch}/protection/restrictions/users"],getViews:["GET /repos/{owner}/{repo}/traffic/views"],getWebhook:["GET /re\
pos/{owner}/{repo}/hooks/{hook_id}"],getWebhookConfigForRepo:["GET /repos/{owner}/{repo}/hooks/{hook_id}/config"],getWebhookDelivery:["GET /repos/{owner}/{repo}/hooks/{hook_id}/deliveries/{delivery_id\
}"],listActivities:["GET /repos/{owner}/{repo}/activity"],listAttestations:["GET /repos/{owner}/{repo}/attestations/{subject_digest}"],listAutolinks:["GET /repos/{owner}/{repo}/autolinks"],listBranches:[
"GET /repos/{owner}/{repo}/branches"],listBranchesForHeadCommit:["GET /repos/{owner}/{repo}/commits/{commit_sha}/branches-where-head"],listCollaborators:["GET /repos/{owner}/{repo}/collaborators"],listCommentsForCommit:[
"GET /repos/{owner}/{repo}/commits/{commit_sha}/comments"],listCommitCommentsForRepo:["GET /repos/{owner}/{repo}/comments"],listCommitStatusesForRef:["GET /repos/{owner}/{repo}/commits/{ref}/statuses"],
listCommits:["GET /repos/{owner}/{repo}/commits"],listContributors:["GET /repos/{owner}/{repo}/contributors"],listCustomDeploymentRuleIntegrations:["GET /repos/{owner}/{repo}/environments/{environment\
_name}/deployment_protection_rules/apps"],listDeployKeys:["GET /repos/{owner}/{repo}/keys"],listDeploymentBranchPolicies:["GET /repos/{owner}/{repo}/environments/{environment_name}/deployment-branch-p\
olicies"],listDeploymentStatuses:["GET /repos/{owner}/{repo}/deployments/{deployment_id}/statuses"],listDeployments:["GET /repos/{owner}/{repo}/deployments"],listForAuthenticatedUser:["GET /user/repos"],
listForOrg:["GET /orgs/{org}/repos"],listForUser:["GET /users/{username}/repos"],listForks:["GET /repos/{owner}/{repo}/forks"],listInvitations:["GET /repos/{owner}/{repo}/invitations"],listInvitationsForAuthenticatedUser:[
"GET /user/repository_invitations"],listLanguages:["GET /repos/{owner}/{repo}/languages"],listPagesBuilds:["GET /repos/{owner}/{repo}/pages/builds"],listPublic:["GET /repositories"],listPullRequestsAssociatedWithCommit:[
"GET /repos/{owner}/{repo}/commits/{commit_sha}/pulls"],listReleaseAssets:["GET /repos/{owner}/{repo}/releases/{release_id}/assets"],listReleases:["GET /repos/{owner}/{repo}/releases"],listTags:["GET \
/repos/{owner}/{repo}/tags"],listTeams:["GET /repos/{owner}/{repo}/teams"],listWebhookDeliveries:["GET /repos/{owner}/{repo}/hooks/{hook_id}/deliveries"],listWebhooks:["GET /repos/{owner}/{repo}/hooks"],
merge:["POST /repos/{owner}/{repo}/merges"],mergeUpstream:["POST /repos/{owner}/{repo}/merge-upstream"],pingWebhook:["POST /repos/{owner}/{repo}/hooks/{hook_id}/pings"],redeliverWebhookDelivery:["POST\
 /repos/{owner}/{repo}/hooks/{hook_id}/deliveries/{delivery_id}/attempts"],removeAppAccessRestrictions:["DELETE /repos/{owner}/{repo}/branches/{branch}/protection/restrictions/apps",{},{mapToData:"app\
s"}],removeCollaborator:["DELETE /repos/{owner}/{repo}/collaborators/{username}"],removeStatusCheckContexts:["DELETE /repos/{owner}/{repo}/branches/{branch}/protection/required_status_checks/contexts",
{},{mapToData:"contexts"}],removeStatusCheckProtection:["DELETE /repos/{owner}/{repo}/branches/{branch}/protection/required_status_checks"],removeTeamAccessRestrictions:["DELETE /repos/{owner}/{repo}/\
branches/{branch}/protection/restrictions/teams",{},{mapToData:"teams"}],removeUserAccessRestrictions:["DELETE /repos/{owner}/{repo}/branches/{branch}/protection/restrictions/users",{},{mapToData:"use\
rs"}],renameBranch:["POST /repos/{owner}/{repo}/branches/{branch}/rename"],replaceAllTopics:["PUT /repos/{owner}/{repo}/topics"],requestPagesBuild:["POST /repos/{owner}/{repo}/pages/builds"],setAdminBranchProtection:[
"POST /repos/{owner}/{repo}/branches/{branch}/protection/enforce_admins"],setAppAccessRestrictions:["PUT /repos/{owner}/{repo}/branches/{branch}/protection/restrictions/apps",{},{mapToData:"apps"}],setStatusCheckContexts:[
"PUT /repos/{owner}/{repo}/branches/{branch}/protection/required_status_checks/contexts",{},{mapToData:"contexts"}],setTeamAccessRestrictions:["PUT /repos/{owner}/{repo}/branches/{branch}/protection/r\
estrictions/teams",{},{mapToData:"teams"}],setUserAccessRestrictions:["PUT /repos/{owner}/{repo}/branches/{branch}/protection/restrictions/users",{},{mapToData:"users"}],testPushWebhook:["POST /repos/\
{owner}/{repo}/hooks/{hook_id}/tests"],transfer:["POST /repos/{owner}/{repo}/transfer"],update:["PATCH /repos/{owner}/{repo}"],updateBranchProtection:["PUT /repos/{owner}/{repo}/branches/{branch}/prot\
ection"],updateCommitComment:["PATCH /repos/{owner}/{repo}/comments/{comment_id}"],updateDeploymentBranchPolicy:["PUT /repos/{owner}/{repo}/environments/{environment_name}/deployment-branch-policies/{\
branch_policy_id}"],updateInformationAboutPagesSite:["PUT /repos/{owner}/{repo}/pages"],updateInvitation:["PATCH /repos/{owner}/{repo}/invitations/{invitation_id}"],updateOrgRuleset:["PUT /orgs/{org}/\
rulesets/{ruleset_id}"],updatePullRequestReviewProtection:["PATCH /repos/{owner}/{repo}/branches/{branch}/protection/required_pull_request_reviews"],updateRelease:["PATCH /repos/{owner}/{repo}/release\
s/{release_id}"],updateReleaseAsset:["PATCH /repos/{owner}/{repo}/releases/assets/{asset_id}"],updateRepoRuleset:["PUT /repos/{owner}/{repo}/rulesets/{ruleset_id}"],updateStatusCheckPotection:["PATCH \
/repos/{owner}/{repo}/branches/{branch}/protection/required_status_checks",{},{renamed:["repos","updateStatusCheckProtection"]}],updateStatusCheckProtection:["PATCH /repos/{owner}/{repo}/branches/{bra\
nch}/protection/required_status_checks"],updateWebhook:["PATCH /repos/{owner}/{repo}/hooks/{hook_id}"],updateWebhookConfigForRepo:["PATCH /repos/{owner}/{repo}/hooks/{hook_id}/config"],uploadReleaseAsset:[
"POST /repos/{owner}/{repo}/releases/{release_id}/assets{?name,label}",{baseUrl:"https://uploads.github.com"}]},search:{code:["GET /search/code"],commits:["GET /search/commits"],issuesAndPullRequests:[
"GET /search/issues"],labels:["GET /search/labels"],repos:["GET /search/repositories"],topics:["GET /search/topics"],users:["GET /search/users"]},secretScanning:{createPushProtectionBypass:["POST /rep\
os/{owner}/{repo}/secret-scanning/push-protection-bypasses"],getAlert:["GET /repos/{owner}/{repo}/secret-scanning/alerts/{alert_number}"],getScanHistory:["GET /repos/{owner}/{repo}/secret-scanning/sca\
n-history"],listAlertsForOrg:["GET /orgs/{org}/secret-scanning/alerts"],listAlertsForRepo:["GET /repos/{owner}/{repo}/secret-scanning/alerts"],listLocationsForAlert:["GET /repos/{owner}/{repo}/secret-\
scanning/alerts/{alert_number}/locations"],listOrgPatternConfigs:["GET /orgs/{org}/secret-scanning/pattern-configurations"],updateAlert:["PATCH /repos/{owner}/{repo}/secret-scanning/alerts/{alert_numb\
er}"],updateOrgPatternConfigs:["PATCH /orgs/{org}/secret-scanning/pattern-configurations"]},securityAdvisories:{createFork:["POST /repos/{owner}/{repo}/security-advisories/{ghsa_id}/forks"],createPrivateVulnerabilityReport:[
"POST /repos/{owner}/{repo}/security-advisories/reports"],createRepositoryAdvisory:["POST /repos/{owner}/{repo}/security-advisories"],createRepositoryAdvisoryCveRequest:["POST /repos/{owner}/{repo}/se\
curity-advisories/{ghsa_id}/cve"],getGlobalAdvisory:["GET /advisories/{ghsa_id}"],getRepositoryAdvisory:["GET /repos/{owner}/{repo}/security-advisories/{ghsa_id}"],listGlobalAdvisories:["GET /advisori\
es"],listOrgRepositoryAdvisories:["GET /orgs/{org}/security-advisories"],listRepositoryAdvisories:["GET /repos/{owner}/{repo}/security-advisories"],updateRepositoryAdvisory:["PATCH /repos/{owner}/{rep\
o}/security-advisories/{ghsa_id}"]},teams:{addOrUpdateMembershipForUserInOrg:["PUT /orgs/{org}/teams/{team_slug}/memberships/{username}"],addOrUpdateRepoPermissionsInOrg:["PUT /orgs/{org}/teams/{team_\
slug}/repos/{owner}/{repo}"],checkPermissionsForRepoInOrg:["GET /orgs/{org}/teams/{team_slug}/repos/{owner}/{repo}"],create:["POST /orgs/{org}/teams"],createDiscussionCommentInOrg:["POST /orgs/{org}/t\
eams/{team_slug}/discussions/{discussion_number}/comments"],createDiscussionInOrg:["POST /orgs/{org}/teams/{team_slug}/discussions"],deleteDiscussionCommentInOrg:["DELETE /orgs/{org}/teams/{team_slug}\
/discussions/{discussion_number}/comments/{comment_number}"],deleteDiscussionInOrg:["DELETE /orgs/{org}/teams/{team_slug}/discussions/{discussion_number}"],deleteInOrg:["DELETE /orgs/{org}/teams/{team\
_slug}"],getByName:["GET /orgs/{org}/teams/{team_slug}"],getDiscussionCommentInOrg:["GET /orgs/{org}/teams/{team_slug}/discussions/{discussion_number}/comments/{comment_number}"],getDiscussionInOrg:["\
GET /orgs/{org}/teams/{team_slug}/discussions/{discussion_number}"],getMembershipForUserInOrg:["GET /orgs/{org}/teams/{team_slug}/memberships/{username}"],list:["GET /orgs/{org}/teams"],listChildInOrg:[
"GET /orgs/{org}/teams/{team_slug}/teams"],listDiscussionCommentsInOrg:["GET /orgs/{org}/teams/{team_slug}/discussions/{discussion_number}/comments"],listDiscussionsInOrg:["GET /orgs/{org}/teams/{team\
_slug}/discussions"],listForAuthenticatedUser:["GET /user/teams"],listMembersInOrg:["GET /orgs/{org}/teams/{team_slug}/members"],listPendingInvitationsInOrg:["GET /orgs/{org}/teams/{team_slug}/invitat\
ions"],listReposInOrg:["GET /orgs/{org}/teams/{team_slug}/repos"],removeMembershipForUserInOrg:["DELETE /orgs/{org}/teams/{team_slug}/memberships/{username}"],removeRepoInOrg:["DELETE /orgs/{org}/team\
s/{team_slug}/repos/{owner}/{repo}"],updateDiscussionCommentInOrg:["PATCH /orgs/{org}/teams/{team_slug}/discussions/{discussion_number}/comments/{comment_number}"],updateDiscussionInOrg:["PATCH /orgs/\
{org}/teams/{team_slug}/discussions/{discussion_number}"],updateInOrg:["PATCH /orgs/{org}/teams/{team_slug}"]},users:{addEmailForAuthenticated:["POST /user/emails",{},{renamed:["users","addEmailForAut\
henticatedUser"]}],addEmailForAuthenticatedUser:["POST /user/emails"],addSocialAccountForAuthenticatedUser:["POST /user/social_accounts"],block:["PUT /user/blocks/{username}"],checkBlocked:["GET /user\
/blocks/{username}"],checkFollowingForUser:["GET /users/{username}/following/{target_user}"],checkPersonIsFollowedByAuthenticated:["GET /user/following/{username}"],createGpgKeyForAuthenticated:["POST\
 /user/gpg_keys",{},{renamed:["users","createGpgKeyForAuthenticatedUser"]}],createGpgKeyForAuthenticatedUser:["POST /user/gpg_keys"],createPublicSshKeyForAuthenticated:["POST /user/keys",{},{renamed:[
"users","createPublicSshKeyForAuthenticatedUser"]}],createPublicSshKeyForAuthenticatedUser:["POST /user/keys"],createSshSigningKeyForAuthenticatedUser:["POST /user/ssh_signing_keys"],deleteAttestationsBulk:[
"POST /users/{username}/attestations/delete-request"],deleteAttestationsById:["DELETE /users/{username}/attestations/{attestation_id}"],deleteAttestationsBySubjectDigest:["DELETE /users/{username}/att\
estations/digest/{subject_digest}"],deleteEmailForAuthenticated:["DELETE /user/emails",{},{renamed:["users","deleteEmailForAuthenticatedUser"]}],deleteEmailForAuthenticatedUser:["DELETE /user/emails"],
deleteGpgKeyForAuthenticated:["DELETE /user/gpg_keys/{gpg_key_id}",{},{renamed:["users","deleteGpgKeyForAuthenticatedUser"]}],deleteGpgKeyForAuthenticatedUser:["DELETE /user/gpg_keys/{gpg_key_id}"],deletePublicSshKeyForAuthenticated:[
"DELETE /user/keys/{key_id}",{},{renamed:["users","deletePublicSshKeyForAuthenticatedUser"]}],deletePublicSshKeyForAuthenticatedUser:["DELETE /user/keys/{key_id}"],deleteSocialAccountForAuthenticatedUser:[
"DELETE /user/social_accounts"],deleteSshSigningKeyForAuthenticatedUser:["DELETE /user/ssh_signing_keys/{ssh_signing_key_id}"],follow:["PUT /user/following/{username}"],getAuthenticated:["GET /user"],
getById:["GET /user/{account_id}"],getByUsername:["GET /users/{username}"],getContextForUser:["GET /users/{username}/hovercard"],getGpgKeyForAuthenticated:["GET /user/gpg_keys/{gpg_key_id}",{},{renamed:[
"users","getGpgKeyForAuthenticatedUser"]}],getGpgKeyForAuthenticatedUser:["GET /user/gpg_keys/{gpg_key_id}"],getPublicSshKeyForAuthenticated:["GET /user/keys/{key_id}",{},{renamed:["users","getPublicS\
shKeyForAuthenticatedUser"]}],getPublicSshKeyForAuthenticatedUser:["GET /user/keys/{key_id}"],getSshSigningKeyForAuthenticatedUser:["GET /user/ssh_signing_keys/{ssh_signing_key_id}"],list:["GET /users"],
listAttestations:["GET /users/{username}/attestations/{subject_digest}"],listAttestationsBulk:["POST /users/{username}/attestations/bulk-list{?per_page,before,after}"],listBlockedByAuthenticated:["GET\
 /user/blocks",{},{renamed:["users","listBlockedByAuthenticatedUser"]}],listBlockedByAuthenticatedUser:["GET /user/blocks"],listEmailsForAuthenticated:["GET /user/emails",{},{renamed:["users","listEma\
ilsForAuthenticatedUser"]}],listEmailsForAuthenticatedUser:["GET /user/emails"],listFollowedByAuthenticated:["GET /user/following",{},{renamed:["users","listFollowedByAuthenticatedUser"]}],listFollowedByAuthenticatedUser:[
"GET /user/following"],listFollowersForAuthenticatedUser:["GET /user/followers"],listFollowersForUser:["GET /users/{username}/followers"],listFollowingForUser:["GET /users/{username}/following"],listGpgKeysForAuthenticated:[
"GET /user/gpg_keys",{},{renamed:["users","listGpgKeysForAuthenticatedUser"]}],listGpgKeysForAuthenticatedUser:["GET /user/gpg_keys"],listGpgKeysForUser:["GET /users/{username}/gpg_keys"],listPublicEmailsForAuthenticated:[
"GET /user/public_emails",{},{renamed:["users","listPublicEmailsForAuthenticatedUser"]}],listPublicEmailsForAuthenticatedUser:["GET /user/public_emails"],listPublicKeysForUser:["GET /users/{username}/\
keys"],listPublicSshKeysForAuthenticated:["GET /user/keys",{},{renamed:["users","listPublicSshKeysForAuthenticatedUser"]}],listPublicSshKeysForAuthenticatedUser:["GET /user/keys"],listSocialAccountsForAuthenticatedUser:[
"GET /user/social_accounts"],listSocialAccountsForUser:["GET /users/{username}/social_accounts"],listSshSigningKeysForAuthenticatedUser:["GET /user/ssh_signing_keys"],listSshSigningKeysForUser:["GET /\
users/{username}/ssh_signing_keys"],setPrimaryEmailVisibilityForAuthenticated:["PATCH /user/email/visibility",{},{renamed:["users","setPrimaryEmailVisibilityForAuthenticatedUser"]}],setPrimaryEmailVisibilityForAuthenticatedUser:[
"PATCH /user/email/visibility"],unblock:["DELETE /user/blocks/{username}"],unfollow:["DELETE /user/following/{username}"],updateAuthenticated:["PATCH /user"]}},endpoints_default=Endpoints,endpointMethodsMap=new Map;
for(let[scope,endpoints]of Object.entries(endpoints_default))for(let[methodName,endpoint2]of Object.entries(endpoints)){let[route,defaults2,decorations]=endpoint2,[method,url]=route.split(/ /),endpointDefaults=Object.
assign({method,url},defaults2);endpointMethodsMap.has(scope)||endpointMethodsMap.set(scope,new Map),endpointMethodsMap.get(scope).set(methodName,{scope,methodName,endpointDefaults,decorations})}var handler={
has({scope},methodName){return endpointMethodsMap.get(scope).has(methodName)},getOwnPropertyDescriptor(target,methodName){return{value:this.get(target,methodName),configurable:!0,writable:!0,enumerable:!0}},
defineProperty(target,methodName,descriptor){return Object.defineProperty(target.cache,methodName,descriptor),!0},deleteProperty(target,methodName){return delete target.cache[methodName],!0},ownKeys({
scope}){return[...endpointMethodsMap.get(scope).keys()]},set(target,methodName,value){return target.cache[methodName]=value},get({octokit,scope,cache},methodName){if(cache[methodName])return cache[methodName];
let method=endpointMethodsMap.get(scope).get(methodName);if(!method)return;let{endpointDefaults,decorations}=method;return decorations?cache[methodName]=decorate(octokit,scope,methodName,endpointDefaults,
decorations):cache[methodName]=octokit.request.defaults(endpointDefaults),cache[methodName]}};function endpointsToMethods(octokit){let newMethods={};for(let scope of endpointMethodsMap.keys())newMethods[scope]=
new Proxy({octokit,scope,cache:{}},handler);return newMethods}function decorate(octokit,scope,methodName,defaults2,decorations){let requestWithDefaults=octokit.request.defaults(defaults2);function withDecorations(...args){
let options=requestWithDefaults.endpoint.merge(...args);if(decorations.mapToData)return options=Object.assign({},options,{data:options[decorations.mapToData],[decorations.mapToData]:void 0}),requestWithDefaults(
options);if(decorations.renamed){let[newScope,newMethodName]=decorations.renamed;octokit.log.warn(`octokit.${scope}.${methodName}() has been renamed to octokit.${newScope}.${newMethodName}()`)}if(decorations.
deprecated&&octokit.log.warn(decorations.deprecated),decorations.renamedParameters){let options2=requestWithDefaults.endpoint.merge(...args);for(let[name,alias]of Object.entries(decorations.renamedParameters))
name in options2&&(octokit.log.warn(`"${name}" parameter is deprecated for "octokit.${scope}.${methodName}()". Use "${alias}" instead`),alias in options2||(options2[alias]=options2[name]),delete options2[name]);
return requestWithDefaults(options2)}return requestWithDefaults(...args)}return Object.assign(withDecorations,requestWithDefaults)}function restEndpointMethods(octokit){return{rest:endpointsToMethods(
octokit)}}restEndpointMethods.VERSION=VERSION5;function legacyRestEndpointMethods(octokit){let api=endpointsToMethods(octokit);return{...api,rest:api}}legacyRestEndpointMethods.VERSION=VERSION5;var VERSION6="\
0.0.0-development";function normalizePaginatedListResponse(response){if(!response.data)return{...response,data:[]};if(!(("total_count"in response.data||"total_commits"in response.data)&&!("url"in response.
data)))return response;let incompleteResults=response.data.incomplete_results,repositorySelection=response.data.repository_selection,totalCount=response.data.total_count,totalCommits=response.data.total_commits;
delete response.data.incomplete_results,delete response.data.repository_selection,delete response.data.total_count,delete response.data.total_commits;let namespaceKey=Object.keys(response.data)[0],data=response.
data[namespaceKey];return response.data=data,typeof incompleteResults<"u"&&(response.data.incomplete_results=incompleteResults),typeof repositorySelection<"u"&&(response.data.repository_selection=repositorySelection),
response.data.total_count=totalCount,response.data.total_commits=totalCommits,response}function iterator(octokit,route,parameters){let options=typeof route=="function"?route.endpoint(parameters):octokit.
request.endpoint(route,parameters),requestMethod=typeof route=="function"?route:octokit.request,method=options.method,headers=options.headers,url=options.url;return{[Symbol.asyncIterator]:()=>({async next(){
if(!url)return{done:!0};try{let response=await requestMethod({method,url,headers}),normalizedResponse=normalizePaginatedListResponse(response);if(url=((normalizedResponse.headers.link||"").match(/<([^<>]+)>;\s*rel="next"/)||
[])[1],!url&&"total_commits"in normalizedResponse.data){let parsedUrl=new URL(normalizedResponse.url),params=parsedUrl.searchParams,page=parseInt(params.get("page")||"1",10),per_page=parseInt(params.get(
"per_page")||"250",10);page*per_page<normalizedResponse.data.total_commits&&(params.set("page",String(page+1)),url=parsedUrl.toString())}return{value:normalizedResponse}}catch(error2){if(error2.status!==
409)throw error2;return url="",{value:{status:200,headers:{},data:[]}}}}})}}function paginate(octokit,route,parameters,mapFn){return typeof parameters=="function"&&(mapFn=parameters,parameters=void 0),
gather(octokit,[],iterator(octokit,route,parameters)[Symbol.asyncIterator](),mapFn)}function gather(octokit,results,iterator2,mapFn){return iterator2.next().then(result=>{if(result.done)return results;
let earlyExit=!1;function done(){earlyExit=!0}return results=results.concat(mapFn?mapFn(result.value,done):result.value.data),earlyExit?results:gather(octokit,results,iterator2,mapFn)})}var composePaginateRest=Object.
assign(paginate,{iterator});function paginateRest(octokit){return{paginate:Object.assign(paginate.bind(null,octokit),{iterator:iterator.bind(null,octokit)})}}paginateRest.VERSION=VERSION6;var context=new Context,
baseUrl=getApiBaseUrl(),defaults={baseUrl,request:{agent:getProxyAgent(baseUrl),fetch:getProxyFetch(baseUrl)}},GitHub=Octokit.plugin(restEndpointMethods,paginateRest).defaults(defaults),context2=new Context,
import_light=(0,import_chunk_5SHDJZS4.__toESM)(require_light(),1),VERSION7="0.0.0-development";function isRequestError(error2){return error2.request!==void 0}async function errorRequest(state,octokit,error2,options){
if(!isRequestError(error2)||!error2?.request.request)throw error2;if(error2.status>=400&&!state.doNotRetry.includes(error2.status)){let retries=options.request.retries!=null?options.request.retries:state.
retries,retryAfter=Math.pow((options.request.retryCount||0)+1,2);throw octokit.retry.retryRequest(error2,retries,retryAfter)}throw error2}async function wrapRequest(state,octokit,request2,options){let limiter=new import_light.
default;return limiter.on("failed",function(error2,info3){let maxRetries=~~error2.request.request?.retries,after=~~error2.request.request?.retryAfter;if(options.request.retryCount=info3.retryCount+1,maxRetries>
info3.retryCount)return after*state.retryAfterBaseValue}),limiter.schedule(requestWithGraphqlErrorHandling.bind(null,state,octokit,request2),options)}async function requestWithGraphqlErrorHandling(state,octokit,request2,options){
let response=await request2(options);if(response.data&&response.data.errors&&response.data.errors.length>0&&/Something went wrong while executing your query/.test(response.data.errors[0].message)){let error2=new RequestError(
response.data.errors[0].message,500,{request:options,response});return errorRequest(state,octokit,error2,options)}return response}function retry(octokit,octokitOptions){let state=Object.assign({enabled:!0,
retryAfterBaseValue:1e3,doNotRetry:[400,401,403,404,410,422,451],retries:3},octokitOptions.retry),retryPlugin={retry:{retryRequest:(error2,retries,retryAfter)=>(error2.request.request=Object.assign({},
error2.request.request,{retries,retryAfter}),error2)}};return state.enabled&&(octokit.hook.error("request",errorRequest.bind(null,state,retryPlugin)),octokit.hook.wrap("request",wrapRequest.bind(null,
state,retryPlugin))),retryPlugin}retry.VERSION=VERSION7;var import_light2=(0,import_chunk_5SHDJZS4.__toESM)(require_light(),1),VERSION8="0.0.0-development",noop3=()=>Promise.resolve();function wrapRequest2(state,request2,options){
return state.retryLimiter.schedule(doRequest,state,request2,options)}async function doRequest(state,request2,options){let{pathname}=new URL(options.url,"http://github.test"),isAuth=isAuthRequest(options.
method,pathname),isWrite=!isAuth&&options.method!=="GET"&&options.method!=="HEAD",isSearch=options.method==="GET"&&pathname.startsWith("/search/"),isGraphQL=pathname.startsWith("/graphql"),jobOptions=~~request2.
retryCount>0?{priority:0,weight:0}:{};state.clustering&&(jobOptions.expiration=1e3*60),(isWrite||isGraphQL)&&await state.write.key(state.id).schedule(jobOptions,noop3),isWrite&&state.triggersNotification(
pathname)&&await state.notifications.key(state.id).schedule(jobOptions,noop3),isSearch&&await state.search.key(state.id).schedule(jobOptions,noop3);let req=(isAuth?state.auth:state.global).key(state.id).
schedule(jobOptions,request2,options);if(isGraphQL){let res=await req;if(res.data.errors!=null&&res.data.errors.some(error2=>error2.type==="RATE_LIMITED"))throw Object.assign(new Error("GraphQL Rate L\
imit Exceeded"),{response:res,data:res.data})}return req}function isAuthRequest(method,pathname){return method==="PATCH"&&/^\/applications\/[^/]+\/token\/scoped$/.test(pathname)||method==="POST"&&(/^\/applications\/[^/]+\/token$/.
test(pathname)||/^\/app\/installations\/[^/]+\/access_tokens$/.test(pathname)||pathname==="/login/oauth/access_token")}var triggers_notification_paths_default=["/orgs/{org}/invitations","/orgs/{org}/i\
nvitations/{invitation_id}","/orgs/{org}/teams/{team_slug}/discussions","/orgs/{org}/teams/{team_slug}/discussions/{discussion_number}/comments","/repos/{owner}/{repo}/collaborators/{username}","/repo\
s/{owner}/{repo}/commits/{commit_sha}/comments","/repos/{owner}/{repo}/issues","/repos/{owner}/{repo}/issues/{issue_number}/comments","/repos/{owner}/{repo}/issues/{issue_number}/sub_issue","/repos/{o\
wner}/{repo}/issues/{issue_number}/sub_issues/priority","/repos/{owner}/{repo}/pulls","/repos/{owner}/{repo}/pulls/{pull_number}/comments","/repos/{owner}/{repo}/pulls/{pull_number}/comments/{comment_\
id}/replies","/repos/{owner}/{repo}/pulls/{pull_number}/merge","/repos/{owner}/{repo}/pulls/{pull_number}/requested_reviewers","/repos/{owner}/{repo}/pulls/{pull_number}/reviews","/repos/{owner}/{repo\
}/releases","/teams/{team_id}/discussions","/teams/{team_id}/discussions/{discussion_number}/comments"];function routeMatcher(paths){let regex2=`^(?:${paths.map(path=>path.split("/").map(c=>c.startsWith(
"{")?"(?:.+?)":c).join("/")).map(r=>`(?:${r})`).join("|")})[^/]*$`;return new RegExp(regex2,"i")}var regex=routeMatcher(triggers_notification_paths_default),triggersNotification=regex.test.bind(regex),
groups={},createGroups=function(Bottleneck2,common){groups.global=new Bottleneck2.Group({id:"octokit-global",maxConcurrent:10,...common}),groups.auth=new Bottleneck2.Group({id:"octokit-auth",maxConcurrent:1,
...common}),groups.search=new Bottleneck2.Group({id:"octokit-search",maxConcurrent:1,minTime:2e3,...common}),groups.write=new Bottleneck2.Group({id:"octokit-write",maxConcurrent:1,minTime:1e3,...common}),
groups.notifications=new Bottleneck2.Group({id:"octokit-notifications",maxConcurrent:1,minTime:3e3,...common})};function throttling(octokit,octokitOptions){let{enabled=!0,Bottleneck:Bottleneck2=import_light2.
default,id="no-id",timeout=1e3*60*2,connection}=octokitOptions.throttle||{};if(!enabled)return{};let common={timeout};typeof connection<"u"&&(common.connection=connection);let state=Object.assign({clustering:connection!=
null,triggersNotification,fallbackSecondaryRateRetryAfter:60,retryAfterBaseValue:1e3,id},octokitOptions.throttle);if(typeof state.onSecondaryRateLimit!="function"||typeof state.onRateLimit!="function")
throw new Error(`octokit/plugin-throttling error:
        You must pass the onSecondaryRateLimit and onRateLimit error handlers.
        See https://octokit.github.io/rest.js/#throttling

        const octokit = new Octokit({
          throttle: {
            onSecondaryRateLimit: (retryAfter, options) => {/* ... */},
            onRateLimit: (retryAfter, options) => {/* ... */}
          }
        })
    `);let initialized=!1,initializeBottleneck=()=>{if(initialized)return;initialized=!0,groups.global==null&&createGroups(Bottleneck2,common),state.global=state.global??groups.global,state.auth=state.
auth??groups.auth,state.search=state.search??groups.search,state.write=state.write??groups.write,state.notifications=state.notifications??groups.notifications,state.retryLimiter=state.retryLimiter??new Bottleneck2;
let events={},emitter=new Bottleneck2.Events(events);events.on("secondary-limit",state.onSecondaryRateLimit),events.on("rate-limit",state.onRateLimit),events.on("error",e=>octokit.log.warn("Error in t\
hrottling-plugin limit handler",e)),state.retryLimiter.on("failed",async function(error2,info3){let[state2,request2,options]=info3.args,{pathname}=new URL(options.url,"http://github.test");if(!(pathname.
startsWith("/graphql")&&error2.status!==401||error2.status===403||error2.status===429))return;let retryCount=~~request2.retryCount;request2.retryCount=retryCount,options.request.retryCount=retryCount;
let{wantRetry,retryAfter=0}=await(async function(){if(/\bsecondary rate\b/i.test(error2.message)){let retryAfter2=Number(error2.response.headers["retry-after"])||state2.fallbackSecondaryRateRetryAfter;
return{wantRetry:await emitter.trigger("secondary-limit",retryAfter2,options,octokit,retryCount),retryAfter:retryAfter2}}if(error2.response.headers!=null&&error2.response.headers["x-ratelimit-remainin\
g"]==="0"||(error2.response.data?.errors??[]).some(error22=>error22.type==="RATE_LIMITED")){let rateLimitReset=new Date(~~error2.response.headers["x-ratelimit-reset"]*1e3).getTime(),retryAfter2=Math.max(
Math.ceil((rateLimitReset-Date.now())/1e3)+1,0);return{wantRetry:await emitter.trigger("rate-limit",retryAfter2,options,octokit,retryCount),retryAfter:retryAfter2}}return{}})();if(wantRetry)return request2.
retryCount++,retryAfter*state2.retryAfterBaseValue})};return octokit.hook.wrap("request",(request2,options)=>(initializeBottleneck(),wrapRequest2(state,request2,options))),{}}throttling.VERSION=VERSION8,
throttling.triggersNotification=triggersNotification;var VERSION9="6.0.0";function requestLog(octokit){octokit.hook.wrap("request",(request2,options)=>{octokit.log.debug("request",options);let start=Date.
now(),requestOptions=octokit.request.endpoint.parse(options),path=requestOptions.url.replace(options.baseUrl,"");return request2(options).then(response=>{let requestId=response.headers["x-github-reque\
st-id"];return octokit.log.info(`${requestOptions.method} ${path} - ${response.status} with id ${requestId} in ${Date.now()-start}ms`),response}).catch(error2=>{let requestId=error2.response?.headers["\
x-github-request-id"]||"UNKNOWN";throw octokit.log.error(`${requestOptions.method} ${path} - ${error2.status} with id ${requestId} in ${Date.now()-start}ms`),error2})})}requestLog.VERSION=VERSION9;var VERSION10="\
22.0.1",Octokit2=Octokit.plugin(requestLog,legacyRestEndpointMethods,paginateRest).defaults({userAgent:`octokit-rest.js/${VERSION10}`});function toCommandValue(input){return input==null?"":typeof input==
"string"||input instanceof String?input:JSON.stringify(input)}function toCommandProperties(annotationProperties){return Object.keys(annotationProperties).length?{title:annotationProperties.title,file:annotationProperties.
file,line:annotationProperties.startLine,endLine:annotationProperties.endLine,col:annotationProperties.startColumn,endColumn:annotationProperties.endColumn}:{}}function issueCommand(command,properties,message){
let cmd=new Command(command,properties,message);process.stdout.write(cmd.toString()+os.EOL)}var CMD_STRING="::",Command=class{constructor(command,properties,message){command||(command="missing.command"),
this.command=command,this.properties=properties,this.message=message}toString(){let cmdStr=CMD_STRING+this.command;if(this.properties&&Object.keys(this.properties).length>0){cmdStr+=" ";let first=!0;for(let key in this.
properties)if(this.properties.hasOwnProperty(key)){let val=this.properties[key];val&&(first?first=!1:cmdStr+=",",cmdStr+=`${key}=${escapeProperty(val)}`)}}return cmdStr+=`${CMD_STRING}${escapeData(this.
message)}`,cmdStr}};function escapeData(s){return toCommandValue(s).replace(/%/g,"%25").replace(/\r/g,"%0D").replace(/\n/g,"%0A")}function escapeProperty(s){return toCommandValue(s).replace(/%/g,"%25").
replace(/\r/g,"%0D").replace(/\n/g,"%0A").replace(/:/g,"%3A").replace(/,/g,"%2C")}function issueFileCommand(command,message){let filePath=process.env[`GITHUB_${command}`];if(!filePath)throw new Error(
`Unable to find environment variable for file command ${command}`);if(!fs.existsSync(filePath))throw new Error(`Missing file at path: ${filePath}`);fs.appendFileSync(filePath,`${toCommandValue(message)}${os2.
EOL}`,{encoding:"utf8"})}function prepareKeyValueMessage(key,value){let delimiter=`ghadelimiter_${crypto.randomUUID()}`,convertedValue=toCommandValue(value);if(key.includes(delimiter))throw new Error(
`Unexpected input: name should not contain the delimiter "${delimiter}"`);if(convertedValue.includes(delimiter))throw new Error(`Unexpected input: value should not contain the delimiter "${delimiter}"`);
return`${key}<<${delimiter}${os2.EOL}${convertedValue}${os2.EOL}${delimiter}`}var tunnel=(0,import_chunk_5SHDJZS4.__toESM)(require_tunnel2(),1),HttpCodes;(function(HttpCodes2){HttpCodes2[HttpCodes2.OK=
200]="OK",HttpCodes2[HttpCodes2.MultipleChoices=300]="MultipleChoices",HttpCodes2[HttpCodes2.MovedPermanently=301]="MovedPermanently",HttpCodes2[HttpCodes2.ResourceMoved=302]="ResourceMoved",HttpCodes2[HttpCodes2.
SeeOther=303]="SeeOther",HttpCodes2[HttpCodes2.NotModified=304]="NotModified",HttpCodes2[HttpCodes2.UseProxy=305]="UseProxy",HttpCodes2[HttpCodes2.SwitchProxy=306]="SwitchProxy",HttpCodes2[HttpCodes2.
TemporaryRedirect=307]="TemporaryRedirect",HttpCodes2[HttpCodes2.PermanentRedirect=308]="PermanentRedirect",HttpCodes2[HttpCodes2.BadRequest=400]="BadRequest",HttpCodes2[HttpCodes2.Unauthorized=401]="\
Unauthorized",HttpCodes2[HttpCodes2.PaymentRequired=402]="PaymentRequired",HttpCodes2[HttpCodes2.Forbidden=403]="Forbidden",HttpCodes2[HttpCodes2.NotFound=404]="NotFound",HttpCodes2[HttpCodes2.MethodNotAllowed=
405]="MethodNotAllowed",HttpCodes2[HttpCodes2.NotAcceptable=406]="NotAcceptable",HttpCodes2[HttpCodes2.ProxyAuthenticationRequired=407]="ProxyAuthenticationRequired",HttpCodes2[HttpCodes2.RequestTimeout=
408]="RequestTimeout",HttpCodes2[HttpCodes2.Conflict=409]="Conflict",HttpCodes2[HttpCodes2.Gone=410]="Gone",HttpCodes2[HttpCodes2.TooManyRequests=429]="TooManyRequests",HttpCodes2[HttpCodes2.InternalServerError=
500]="InternalServerError",HttpCodes2[HttpCodes2.NotImplemented=501]="NotImplemented",HttpCodes2[HttpCodes2.BadGateway=502]="BadGateway",HttpCodes2[HttpCodes2.ServiceUnavailable=503]="ServiceUnavailab\
le",HttpCodes2[HttpCodes2.GatewayTimeout=504]="GatewayTimeout"})(HttpCodes||(HttpCodes={}));var Headers;(function(Headers2){Headers2.Accept="accept",Headers2.ContentType="content-type"})(Headers||(Headers=
{}));var MediaTypes;(function(MediaTypes2){MediaTypes2.ApplicationJson="application/json"})(MediaTypes||(MediaTypes={}));var HttpRedirectCodes=[HttpCodes.MovedPermanently,HttpCodes.ResourceMoved,HttpCodes.
SeeOther,HttpCodes.TemporaryRedirect,HttpCodes.PermanentRedirect],HttpResponseRetryCodes=[HttpCodes.BadGateway,HttpCodes.ServiceUnavailable,HttpCodes.GatewayTimeout],__awaiter2=function(thisArg,_arguments,P,generator){
function adopt(value){return value instanceof P?value:new P(function(resolve){resolve(value)})}return new(P||(P=Promise))(function(resolve,reject){function fulfilled(value){try{step(generator.next(value))}catch(e){
reject(e)}}function rejected(value){try{step(generator.throw(value))}catch(e){reject(e)}}function step(result){result.done?resolve(result.value):adopt(result.value).then(fulfilled,rejected)}step((generator=
generator.apply(thisArg,_arguments||[])).next())})},{access,appendFile,writeFile}=import_fs2.promises,SUMMARY_ENV_VAR="GITHUB_STEP_SUMMARY",Summary=class{constructor(){this._buffer=""}filePath(){return __awaiter2(
this,void 0,void 0,function*(){if(this._filePath)return this._filePath;let pathFromEnv=process.env[SUMMARY_ENV_VAR];if(!pathFromEnv)throw new Error(`Unable to find environment variable for $${SUMMARY_ENV_VAR}\
. Check if your runtime environment supports job summaries.`);try{yield access(pathFromEnv,import_fs2.constants.R_OK|import_fs2.constants.W_OK)}catch{throw new Error(`Unable to access summary file: '${pathFromEnv}\
'. Check if the file has correct read/write permissions.`)}return this._filePath=pathFromEnv,this._filePath})}wrap(tag,content,attrs={}){let htmlAttrs=Object.entries(attrs).map(([key,value])=>` ${key}\
="${value}"`).join("");return content?`<${tag}${htmlAttrs}>${content}</${tag}>`:`<${tag}${htmlAttrs}>`}write(options){return __awaiter2(this,void 0,void 0,function*(){let overwrite=!!options?.overwrite,
filePath=yield this.filePath();return yield(overwrite?writeFile:appendFile)(filePath,this._buffer,{encoding:"utf8"}),this.emptyBuffer()})}clear(){return __awaiter2(this,void 0,void 0,function*(){return this.
emptyBuffer().write({overwrite:!0})})}stringify(){return this._buffer}isEmptyBuffer(){return this._buffer.length===0}emptyBuffer(){return this._buffer="",this}addRaw(text,addEOL=!1){return this._buffer+=
text,addEOL?this.addEOL():this}addEOL(){return this.addRaw(import_os2.EOL)}addCodeBlock(code2,lang){let attrs=Object.assign({},lang&&{lang}),element=this.wrap("pre",this.wrap("code",code2),attrs);return this.
addRaw(element).addEOL()}addList(items,ordered=!1){let tag=ordered?"ol":"ul",listItems=items.map(item=>this.wrap("li",item)).join(""),element=this.wrap(tag,listItems);return this.addRaw(element).addEOL()}addTable(rows){
let tableBody=rows.map(row=>{let cells=row.map(cell=>{if(typeof cell=="string")return this.wrap("td",cell);let{header,data,colspan,rowspan}=cell,tag=header?"th":"td",attrs=Object.assign(Object.assign(
{},colspan&&{colspan}),rowspan&&{rowspan});return this.wrap(tag,data,attrs)}).join("");return this.wrap("tr",cells)}).join(""),element=this.wrap("table",tableBody);return this.addRaw(element).addEOL()}addDetails(label,content){
let element=this.wrap("details",this.wrap("summary",label)+content);return this.addRaw(element).addEOL()}addImage(src,alt,options){let{width,height}=options||{},attrs=Object.assign(Object.assign({},width&&
{width}),height&&{height}),element=this.wrap("img",null,Object.assign({src,alt},attrs));return this.addRaw(element).addEOL()}addHeading(text,level){let tag=`h${level}`,allowedTag=["h1","h2","h3","h4",
"h5","h6"].includes(tag)?tag:"h1",element=this.wrap(allowedTag,text);return this.addRaw(element).addEOL()}addSeparator(){let element=this.wrap("hr",null);return this.addRaw(element).addEOL()}addBreak(){
let element=this.wrap("br",null);return this.addRaw(element).addEOL()}addQuote(text,cite){let attrs=Object.assign({},cite&&{cite}),element=this.wrap("blockquote",text,attrs);return this.addRaw(element).
addEOL()}addLink(text,href){let element=this.wrap("a",text,{href});return this.addRaw(element).addEOL()}},_summary=new Summary,summary=_summary,{chmod,copyFile,lstat,mkdir,open,readdir,rename,rm,rmdir,
stat,symlink,unlink}=fs2.promises,IS_WINDOWS=process.platform==="win32",READONLY=fs2.constants.O_RDONLY,IS_WINDOWS2=process.platform==="win32",platform=import_os3.default.platform(),arch=import_os3.default.
arch(),ExitCode;(function(ExitCode2){ExitCode2[ExitCode2.Success=0]="Success",ExitCode2[ExitCode2.Failure=1]="Failure"})(ExitCode||(ExitCode={}));function getInput(name,options){let val=process.env[`I\
NPUT_${name.replace(/ /g,"_").toUpperCase()}`]||"";if(options&&options.required&&!val)throw new Error(`Input required and not supplied: ${name}`);return options&&options.trimWhitespace===!1?val:val.trim()}
function getMultilineInput(name,options){let inputs=getInput(name,options).split(`
`).filter(x=>x!=="");return options&&options.trimWhitespace===!1?inputs:inputs.map(input=>input.trim())}function setOutput(name,value){if(process.env.GITHUB_OUTPUT)return issueFileCommand("OUTPUT",prepareKeyValueMessage(
name,value));process.stdout.write(os4.EOL),issueCommand("set-output",{name},toCommandValue(value))}function setFailed(message){process.exitCode=ExitCode.Failure,error(message)}function error(message,properties={}){
issueCommand("error",toCommandProperties(properties),message instanceof Error?message.toString():message)}function warning(message,properties={}){issueCommand("warning",toCommandProperties(properties),
message instanceof Error?message.toString():message)}function info(message){process.stdout.write(message+os4.EOL)}var isApiError=error2=>error2 instanceof Error&&["HttpError","GraphqlResponseError"].some(
name=>error2.name===name),hasStatus=(error2,status)=>isApiError(error2)&&error2.status===status,isServerError=error2=>isApiError(error2)&&(error2.status??0)>=500,getResponseHeader=(error2,name)=>isApiError(
error2)?error2.response?.headers?.[name]:void 0,isRateLimit=error2=>hasStatus(error2,429)||hasStatus(error2,403)&&getResponseHeader(error2,"retry-after")!==void 0||error2 instanceof Error&&!(error2 instanceof
import_chunk_5SHDJZS4.UsageError)&&/rate limit/i.test(error2.message);function isPermissionDenied(error2){return!isApiError(error2)||isRateLimit(error2)?!1:error2.status===403||error2.status===404||(error2.
errors??[]).some(({type})=>type==="FORBIDDEN")}function ignoreNotFound(error2){if(!hasStatus(error2,404))throw error2}var formatApiMessage=({message})=>(0,import_chunk_5SHDJZS4.code)(message.replace(/ - https:\S+$/,
"").replace(/\s+/g," "));function explainError(error2){if(isRateLimit(error2))return"The token's rate limit is used up. Run the job again later; a checkout step before it saves requests.";if(error2 instanceof
import_chunk_5SHDJZS4.UsageError)return error2.message;if(!isApiError(error2))return`The Action crashed, which is a bug: ${(0,import_chunk_5SHDJZS4.code)(String(error2))}.`;if(error2.status===401)return"\
GitHub does not accept the token. Check the input `github-token`.";let answer=formatApiMessage(error2);return isPermissionDenied(error2)?`GitHub answered ${answer}. Add ${(0,import_chunk_5SHDJZS4.code)(
requiredPermission(error2))} to the job's \`permissions\`.`:isServerError(error2)?`GitHub could not be reached, or failed: ${answer}. Run the job again.`:`GitHub answered ${answer}.`}function requiredPermission({
request:{method="GET",url=""}}){return/\/repos\/[^/]+\/[^/]+\/(git|compare|commits)\b/.test(url)?method==="GET"?"contents: read":"contents: write":"pull-requests: write"}var info2=text=>info((0,import_chunk_HSYB6TT6.escapeLogLine)(
text));function warn(sentence){return warning((0,import_chunk_HSYB6TT6.escapeLogLine)(sentence)),sentence}var failJob=text=>setFailed((0,import_chunk_HSYB6TT6.escapeLogLine)(text)),logAndContinue=consequence=>error2=>{
info2(`${consequence} ${isApiError(error2)?`GitHub answered ${formatApiMessage(error2)}.`:explainError(error2)}`)},WORKFLOW_LOGIN="github-actions[bot]";function createSelfCheck(octokit,repo){let tokenLogin=(0,import_chunk_5SHDJZS4.once)(
()=>fetchTokenLogin(octokit)),reactionLogin;return async(author,number2)=>{if(!author)return!1;let login=await tokenLogin();return login!==void 0?author.login===login:author.login===WORKFLOW_LOGIN?!0:
author.login.endsWith("[bot]")&&author.login===await(reactionLogin??=discoverLoginByReaction(octokit,repo,number2))}}async function fetchTokenLogin(octokit){let answer=await octokit.graphql("query { v\
iewer { login } }").catch(logAndContinue("GraphQL did not say whose token this is."));if(answer?.viewer)return answer.viewer.login;try{return(await octokit.users.getAuthenticated()).data.login}catch(error2){
if(isPermissionDenied(error2))return;throw error2}}async function discoverLoginByReaction(octokit,repo,number2){let issue2={...repo,issue_number:number2},reaction=await octokit.reactions.createForIssue(
{...issue2,content:"eyes"}).catch(logAndContinue("A reaction did not show whose token this is."));return reaction?.status===201&&await octokit.reactions.deleteForIssue({...issue2,reaction_id:reaction.
data.id}).catch(logAndContinue("A reaction was not taken back.")),reaction?.data.user?.login}var MAX_WAIT_SECONDS=300,FIRST_WAIT_SECONDS=60,MAX_WAITS=3;function createGitHubClient(token){let octokit=new(Octokit2.
plugin(throttling,retry))({...defaults,auth:token,userAgent:import_chunk_5SHDJZS4.PRODUCT,log:{debug:ignore,info:ignore,warn:ignore,error:ignore},throttle:{onRateLimit:onLimit,onSecondaryRateLimit:onLimit},
retry:{doNotRetry:[400,401,403,404,409,410,422,429,451]}});octokit.hook.wrap("request",(request2,options)=>retryOnUnnamedRateLimit(async()=>request2(options)));let{owner,repo}=context2.repo;return{octokit,
repo:{owner,repo},url:`${context2.serverUrl}/${owner}/${repo}`,isSelf:createSelfCheck(octokit,{owner,repo})}}function ignore(){}var onLimit=(seconds,_request,_octokit,waits)=>shouldWait(seconds,waits);
function shouldWait(seconds,waits){return seconds>MAX_WAIT_SECONDS||waits>=MAX_WAITS?!1:(info2(`GitHub's rate limit was reached: waiting ${seconds} seconds.`),!0)}async function retryOnUnnamedRateLimit(send,waits=0){
try{return await send()}catch(error2){let named=/\bsecondary rate\b/i.test(String(error2))||getResponseHeader(error2,"x-ratelimit-remaining")==="0",seconds=Number(getResponseHeader(error2,"retry-after"))||
FIRST_WAIT_SECONDS*2**waits;if(!isApiError(error2)||!isRateLimit(error2)||named||!shouldWait(seconds,waits))throw error2;return await(0,import_promises.setTimeout)(seconds*1e3),retryOnUnnamedRateLimit(
send,waits+1)}}var encodeUrlPath=path=>encodeURIComponent(path).replaceAll("%2F","/").replace(/[()*'!]/g,character=>`%${character.charCodeAt(0).toString(16).toUpperCase()}`),createLinkBuilder=(github,sha)=>(file,line)=>`${github.
url}/blob/${sha}/${encodeUrlPath(file)}#L${line}`,BATCH_FILES=200,BATCH_BYTES=2*1024*1024,computeBlobId=bytes=>(0,import_node_crypto.createHash)("sha1").update(`blob ${bytes.length}\0`).update(bytes).
digest("hex"),BlobCache=class{#github;#workspace;#known=new Map;constructor(github,workspace){this.#github=github,this.#workspace=workspace}get(path,file){return this.#known.has(file.id)||this.#accept(
file,readLocal((0,import_node_path.join)(this.#workspace,path),file.size)),this.#known.get(file.id)}async load(files){let missing=new Map(files.filter(({id})=>!this.#known.has(id)).map(file=>[file.id,
file]));for(let batch of inBatches(missing.values()))await this.#loadTexts(batch).catch(logAndContinue("A batch of files is read one by one instead."));let{octokit,repo}=this.#github;for(let{id}of missing.
values()){if(this.#known.has(id))continue;let{data}=await octokit.git.getBlob({...repo,file_sha:id});this.#known.set(id,Buffer.from(data.content,"base64"))}}async#loadTexts(files){let{octokit,repo}=this.#github,
fields=files.map(({id})=>`blob${id}: object(oid: "${id}") { ... on Blob { text } }`),{repository}=await octokit.graphql(`query ($owner: String!, $repo: String!) { repository(owner: $owner, name: $repo\
) { ${fields.join(" ")} } }`,repo);for(let file of files)this.#accept(file,Buffer.from(repository?.[`blob${file.id}`]?.text??""))}#accept({id},bytes){bytes&&computeBlobId(bytes)===id&&this.#known.set(
id,bytes)}};function readLocal(path,size){try{let stats=(0,import_node_fs.lstatSync)(path,{throwIfNoEntry:!1});return stats?.isSymbolicLink()?(0,import_node_fs.readlinkSync)(path,"buffer"):stats?.isFile()&&
stats.size===size?(0,import_node_fs.readFileSync)(path):void 0}catch{return}}function*inBatches(files){let batch=[],bytes=0;for(let file of files)batch.push(file),bytes+=file.size,!(batch.length<BATCH_FILES&&
bytes<BATCH_BYTES)&&(yield batch,batch=[],bytes=0);batch.length>0&&(yield batch)}async function findMergeBase({octokit,repo},base,head){let parents=new Map,[baseCommits,headCommits]=[new Set,new Set],
unfinished=new Set([{sha:base,commits:baseCommits},{sha:head,commits:headCommits}]);for(let page=1;page<=50&&unfinished.size>0;page++){for(let history of unfinished){let{data,headers}=await octokit.repos.
listCommits({...repo,sha:history.sha,per_page:100,page});for(let commit of data)history.commits.add(commit.sha),parents.set(commit.sha,commit.parents.map(({sha})=>sha));headers.link?.includes('rel="ne\
xt"')||unfinished.delete(history)}let shared=[...headCommits].filter(sha=>baseCommits.has(sha)),older=new Set(shared.flatMap(sha=>parents.get(sha)??[])),newest=shared.find(sha=>!older.has(sha));if(newest)
return newest}}var TreeCache=class{#github;#listed=new Map;constructor(github){this.#github=github}async list(sha){let tree=this.#listed.get(sha)??await this.#fetch(sha);return this.#listed.set(sha,tree),
tree}async#fetch(sha){let{octokit,repo}=this.#github,{data:whole}=await octokit.git.getTree({...repo,tree_sha:sha,recursive:"true"}),{data:listing}=whole.truncated?await octokit.git.getTree({...repo,tree_sha:sha}):
{data:whole};if(listing.truncated)throw new import_chunk_5SHDJZS4.UsageError(`The git tree ${(0,import_chunk_5SHDJZS4.code)(sha)} has more entries than GitHub will list.`);let files=new Map;for(let{path,
type,mode,sha:id,size=0}of listing.tree)if(type==="blob"&&files.set(path,{id,size,symlink:mode==="120000",executable:mode==="100755"}),type==="tree"&&whole.truncated)for(let[inner,file]of await this.list(
id))files.set(`${path}/${inner}`,file);return files}};function changedPaths(before,after){return[...new Set([...before.keys(),...after.keys()])].filter(path=>before.get(path)?.id!==after.get(path)?.id)}
function detectMovedFiles(before,after){let removed=[...before.keys()].filter(path=>!after.has(path)),removedByContent=(0,import_chunk_5SHDJZS4.groupBy)(removed,path=>before.get(path)?.id);return[...after].
flatMap(([filename,{id}])=>{let identical=before.has(filename)?[]:removedByContent.get(id)??[],sameName=identical.filter(path=>import_node_path2.posix.basename(path)===import_node_path2.posix.basename(
filename)),[previous,...others]=sameName.length>0?sameName:identical;return previous!==void 0&&others.length===0?[{filename,previous_filename:previous}]:[]})}var CommitReader=class{#github;#trees;#blobs;constructor(github,workspace){
this.#github=github,this.#trees=new TreeCache(github),this.#blobs=new BlobCache(github,workspace)}tree(sha){return this.#trees.list(sha)}async snapshot(sha){let files=await this.tree(sha);return import_chunk_5SHDJZS4.Snapshot.
of({files,bytes:path=>{let file=files.get(path);return file&&this.#blobs.get(path,file)},load:paths=>this.#blobs.load(paths.flatMap(path=>files.get(path)??[]))})}async compare(base,head){let{octokit,repo}=this.#github;
try{let basehead=`${base}...${head}`,{data}=await octokit.repos.compareCommitsWithBasehead({...repo,basehead,per_page:1});return{mergeBase:data.merge_base_commit.sha,files:data.files??[]}}catch(error2){
let mergeBase=hasStatus(error2,422)?await findMergeBase(this.#github,base,head):void 0;if(!mergeBase)throw error2;return{mergeBase,files:detectMovedFiles(await this.tree(mergeBase),await this.tree(head))}}}async fetchBranchTip(branch){
let{octokit,repo}=this.#github;return(await octokit.git.getRef({...repo,ref:`heads/${branch}`}).catch(ignoreNotFound))?.data.object.sha}};function createModuleReader(github,workspace){let{hostname,pathname}=new URL(
github.url.toLowerCase()),findRepo=repository=>{let[,host,owner,repo]=/^([^/]+)\/([\w-]+)\/(\.?[\w-][\w.-]*)$/.exec(repository)??[];return host===hostname&&owner&&repo?{owner,repo}:void 0};return{isOwn:repository=>repository===
`${hostname}${pathname}`,canRead:repository=>findRepo(repository)!==void 0,async read(repository,ref="HEAD"){let repo=findRepo(repository);if(!repo)throw new Error("it is not on this GitHub server");try{
let{store}=await new CommitReader({...github,repo},workspace).snapshot(ref);return withFailuresAsErrors(store)}catch(error2){throw hasStatus(error2,404)||hasStatus(error2,422)?new Error("there is no s\
uch ref, or the token cannot read the repository"):error2}}}}function withFailuresAsErrors(store){let failed=new Set;return{files:store.files,bytes:path=>store.bytes(path)??(failed.has(path)?new Error(
"GitHub did not send it"):void 0),load:paths=>store.load(paths).catch(()=>paths.forEach(path=>failed.add(path)))}}var MAX_LISTED_FILES=3e3,pullSideSchema=(0,import_chunk_T4RBKWIT.object)({sha:(0,import_chunk_T4RBKWIT.string)(),
ref:(0,import_chunk_T4RBKWIT.string)(),repo:(0,import_chunk_T4RBKWIT.nullish)((0,import_chunk_T4RBKWIT.object)({full_name:(0,import_chunk_T4RBKWIT.string)()}))}),pullSchema=(0,import_chunk_T4RBKWIT.object)(
{number:(0,import_chunk_T4RBKWIT.number)(),state:(0,import_chunk_T4RBKWIT.optional)((0,import_chunk_T4RBKWIT.string)()),merged:(0,import_chunk_T4RBKWIT.nullish)((0,import_chunk_T4RBKWIT.boolean)()),merged_at:(0,import_chunk_T4RBKWIT.nullish)(
(0,import_chunk_T4RBKWIT.string)()),head:pullSideSchema,base:pullSideSchema}),isThisRepository=({repo:{owner,repo}},fullName)=>fullName?.toLowerCase()===`${owner}/${repo}`.toLowerCase();function parsePull(github,data){
let{number:number2,state,merged,merged_at:mergedAt,head,base}=pullSchema.parse(data),ended=merged||mergedAt?"merged":"closed",fromFork=!isThisRepository(github,head.repo?.full_name);return{number:number2,
state:state==="closed"?ended:"open",head,base,fromFork}}async function getPull(github,number2){let{data}=await github.octokit.pulls.get({...github.repo,pull_number:number2});return parsePull(github,data)}
function listChangedFiles({octokit,repo},number2){return octokit.paginate(octokit.pulls.listFiles,{...repo,pull_number:number2,per_page:100})}var toScannedCommit=({inputs},sha,{config},result)=>({sha,
result,failOn:inputs.failOn??config.failOn??"error"});function nothingToDo(reason){return info2(reason),{notes:[reason]}}async function readJobInputs({inputs,modules}){let checkout=process.env.GITHUB_WORKSPACE??
".";return{...inputs.scanOptions,modules,plans:await(0,import_chunk_5SHDJZS4.readPlanFiles)(inputs.plans,checkout,checkout)}}async function requestForCommit(job,sha){let snapshot=await job.commits.snapshot(
sha);return{...await readJobInputs(job),snapshot,config:await loadJobConfig(job,snapshot)}}async function requestForChange(job,comparison){let{commits,inputs}=job,{mergeBase,files}=await commits.compare(
comparison.base,comparison.head),renames=new Map;for(let{filename,previous_filename:previous}of[...files,...comparison.files??[]])previous&&renames.set(filename,previous);let snapshot=await commits.snapshot(
comparison.head),changed=changedPaths(await commits.tree(mergeBase),await commits.tree(comparison.head));return{...await readJobInputs(job),snapshot,config:await loadConfigForChange(job,snapshot,changed,
comparison),change:{base:await commits.snapshot(mergeBase),files:changed,renames,report:inputs.report}}}async function requestAfterMerge(job,{base,head},sha){let{change}=await requestForChange(job,{base:base.
sha,head:head.sha,trustsHead:!1});return{...await requestForCommit(job,sha),change:change&&{...change,report:"all"}}}async function loadConfigForChange(job,head,changed,comparison){let base=await job.
commits.snapshot(comparison.base);if(!(job.inputs.config?[import_node_path3.posix.normalize(job.inputs.config)]:import_chunk_5SHDJZS4.CONFIG_FILES).some(name=>changed.includes(name)))return loadJobConfig(
job,base);let configAtHead=await loadJobConfig(job,head),configAtBase=await loadBaseConfig(job,base);return comparison.trustsHead?{...configAtHead,mirrors:configAtBase.mirrors,allowedRepositories:configAtBase.
allowedRepositories}:configAtBase}async function loadBaseConfig(job,base){try{return await loadJobConfig(job,base)}catch(error2){if(!(error2 instanceof import_chunk_5SHDJZS4.UsageError))throw error2;return warn(
`The base branch's config was not used. ${error2.message}`),import_chunk_5SHDJZS4.EMPTY_CONFIG}}function loadJobConfig({inputs},snapshot){return(0,import_chunk_5SHDJZS4.loadConfig)(snapshot,inputs.config,
import_chunk_5SHDJZS4.RULE_IDS)}var MAX_SLUG_LENGTH=60;function slugify(text){let plain=(text.match(/[A-Za-z0-9_]+/g)??[]).join("-").slice(0,MAX_SLUG_LENGTH).replace(/-$/,"");if(plain&&plain===text)return text;
let hash=(0,import_node_crypto2.createHash)("sha256").update(text).digest("hex").slice(0,8);return`${plain||"x"}-${hash}`}var addMarker=(name,key,body)=>`<!-- ${import_chunk_5SHDJZS4.PRODUCT}:v1 ${slugify(
name)} ${key} -->
${body}`;function parseMarker(name,text){let[marker,product,markedName,key]=/^<!-- (\S+):v1 (\S+) (\S+) -->(?:\r?\n|$)/.exec(text)??[];if(!(!marker||!key||product!==import_chunk_5SHDJZS4.PRODUCT||markedName!==
slugify(name)))return{key,body:text.slice(marker.length).replaceAll(`\r
`,`
`)}}var addMarkers=(name,keys,body)=>keys.reduceRight((text,key)=>addMarker(name,key,text),body);function parseMarkers(name,text){let keys=[],body=text;for(let next=parseMarker(name,body);next;next=parseMarker(
name,body))keys.push(next.key),body=next.body;return{keys,body}}var followUpBranchForPull=(name,number2)=>`${import_chunk_5SHDJZS4.PRODUCT}/${slugify(name)}/pr-${number2}`,followUpBranchForBranch=(name,branch)=>`${import_chunk_5SHDJZS4.PRODUCT}\
/${slugify(name)}/branch-${slugify(branch)}`,upgradeBranchForPull=(name,number2)=>`${import_chunk_5SHDJZS4.PRODUCT}/${slugify(name)}/upgrade-pr-${number2}`,upgradeBranchForBranch=(name,branch)=>`${import_chunk_5SHDJZS4.PRODUCT}\
/${slugify(name)}/upgrade-branch-${slugify(branch)}`;function parseParentPullNumber(name,branch){let number2=Number(/\d+$/.exec(branch)?.[0]);return number2>0&&branch===followUpBranchForPull(name,number2)?
number2:void 0}var isFollowUpBranch=branch=>branch.startsWith(`${import_chunk_5SHDJZS4.PRODUCT}/`),RECHECK_DELAY_MS=3e3,NO_RETRY={request:{retries:0}};async function createOnce(create,find,attempts=2){
try{return await create(structuredClone(NO_RETRY))}catch(error2){if(!isServerError(error2)&&!hasStatus(error2,422))throw error2;await(0,import_promises2.setTimeout)(RECHECK_DELAY_MS);let stored=await find();
if(stored!==void 0)return stored;if(isServerError(error2)&&attempts>1)return createOnce(create,find,attempts-1);throw error2}}var checksumTrailer=(tree,parents)=>`Generated-by: ${import_chunk_5SHDJZS4.PRODUCT}\
 ${(0,import_node_crypto3.createHash)("sha256").update([tree,...parents].join(" ")).digest("hex").slice(0,16)}`;async function readBranchTip({github,commits},branch){let sha=await commits.fetchBranchTip(
branch);if(!sha)return;let{data}=await github.octokit.git.getCommit({...github.repo,commit_sha:sha}),parents=data.parents.map(parent=>parent.sha);return{sha,parent:parents[0],ours:data.message.includes(
checksumTrailer(data.tree.sha,parents))}}async function tipMatchesCommit({commits},tip,{parent,files}){if(tip.parent!==parent)return!1;let tree=await commits.tree(tip.sha);return changedPaths(await commits.
tree(parent),tree).every(path=>files.has(path))&&[...files].every(([path,text])=>tree.get(path)?.id===computeBlobId(Buffer.from(text)))}async function writeBranch(job,branch,tip,commit){let{octokit,repo}=job.
github,sha=await createCommit(job,commit);return await job.commits.fetchBranchTip(branch)!==tip?.sha?!1:(tip?await octokit.git.updateRef({...repo,ref:`heads/${branch}`,sha,force:!0,request:{retries:0}}):
await createOnce(options=>octokit.git.createRef({...repo,ref:`refs/heads/${branch}`,sha,...options}),async()=>await job.commits.fetchBranchTip(branch)===sha?sha:void 0),!0)}async function deleteBranch({
github:{octokit,repo}},branch){await octokit.git.deleteRef({...repo,ref:`heads/${branch}`}).catch(logAndContinue(`The branch ${(0,import_chunk_5SHDJZS4.code)(branch)} was not deleted.`))}async function createCommit({
github,commits},{parent,subject,files}){let{octokit,repo}=github,existing=await commits.tree(parent),entries=[...files].map(([path,content])=>{let file=existing.get(path);if(file?.symlink)throw new import_chunk_5SHDJZS4.UsageError(
`A fix would replace the symlink ${(0,import_chunk_5SHDJZS4.code)(path)}.`);return{path,content,type:"blob",mode:file?.executable?"100755":"100644"}}),{data:base}=await octokit.git.getCommit({...repo,
commit_sha:parent}),{data:tree}=await octokit.git.createTree({...repo,base_tree:base.tree.sha,tree:entries}),message=`${subject}

${checksumTrailer(tree.sha,[parent])}`,{data}=await octokit.git.createCommit({...repo,message,tree:tree.sha,parents:[parent]});return data.sha}var OPEN="follow-up",WITHDRAWN="withdrawn",KEY_LENGTH=10,
formatFixedRecord=fixed=>`<!-- fixes ${fixed.map(({fingerprint})=>fingerprint.slice(0,KEY_LENGTH)).join(" ")} -->`;function createFixedByCheck(followUps){let keys=new Set(followUps.flatMap(({text})=>/^<!-- fixes (.*) -->/.
exec(text?.body??"")?.[1]?.split(" ")));return({fingerprint})=>keys.has(fingerprint.slice(0,KEY_LENGTH))}async function listFollowUps({github,inputs},branch){let{octokit,repo}=github,filter=branch?{state:"\
all",head:`${repo.owner}:${branch}`}:{state:"open"},pulls=await octokit.paginate(octokit.pulls.list,{...repo,...filter,per_page:100}),followUps=[];for(let pull of pulls.toSorted((a,b)=>b.number-a.number)){
if(!isThisRepository(github,pull.head.repo?.full_name)||branch&&pull.head.ref!==branch)continue;let marker=parseMarker(inputs.name,pull.body??""),content=marker&&await github.isSelf(pull.user,pull.number)?
marker:void 0,closed=content?.key===WITHDRAWN?"withdrawn":"declined",ended=pull.merged_at?"merged":closed;followUps.push({number:pull.number,url:pull.html_url,state:pull.state==="open"?"open":ended,closedAt:pull.
closed_at,branch:pull.head.ref,headSha:pull.head.sha,base:pull.base.ref,text:content&&{title:pull.title,body:content.body}})}return followUps}var findOpenFollowUp=followUps=>followUps.find(({state})=>state===
"open");function createFollowUp(job,branch,base,{title,body},isDraft=!1){let{octokit,repo}=job.github,pull={...repo,head:branch,base,title,body:addMarker(job.inputs.name,OPEN,body),...isDraft&&{draft:!0}};
return createOnce(async options=>(await octokit.pulls.create({...pull,...options})).data.html_url,async()=>findOpenFollowUp(await listFollowUps(job,branch))?.url)}async function updateFollowUp(job,followUp,base,text){
let{octokit,repo}=job.github,old=followUp.text,reworded=old&&text&&(old.title!==text.title||old.body.trim()!==text.body.trim());!reworded&&followUp.base===base||await octokit.pulls.update({...repo,pull_number:followUp.
number,...followUp.base!==base&&{base},...reworded&&{title:text.title,body:addMarker(job.inputs.name,OPEN,text.body)}})}async function withdrawFollowUp({github,inputs},followUp,reason){let body=addMarker(
inputs.name,WITHDRAWN,reason);await github.octokit.pulls.update({...github.repo,pull_number:followUp.number,state:"closed",body})}var import_patch=(0,import_chunk_5SHDJZS4.__toESM)((0,import_chunk_HSYB6TT6.require_patch)(),
1),HEADINGS=[["plan","What the plan should show"],["before","Check first"],["after","Confirm afterwards"],["undo","How to undo it"]],MAX_ADDRESSES=10,NEVER_DESTROY="**Do not apply a plan that destroys\
 or replaces a CoreDNS object**, or that takes a volume, a probe or a port from its Deployment.",CONFIRM_COREDNS=(0,import_chunk_5SHDJZS4.joinParagraphs)(["The rollout should finish, the Deployment sh\
ould still have its `config-volume`, and a second plan should be empty.",(0,import_chunk_5SHDJZS4.formatCodeBlock)(["kubectl -n kube-system rollout status deployment/coredns","kubectl -n kube-system g\
et deployment/coredns -o jsonpath='{.spec.template.spec.volumes[*].name}'"].join(`
`),"sh")]),SAVE_COREDNS=(0,import_chunk_5SHDJZS4.joinParagraphs)(["In each cluster, save the live CoreDNS objects:",(0,import_chunk_5SHDJZS4.formatCodeBlock)("kubectl -n kube-system get deployment/cor\
edns configmap/coredns service/kube-dns serviceaccount/coredns -o yaml > coredns.yaml","sh")]),isAdoptionFinding=({rule})=>import_chunk_5SHDJZS4.ADOPTING_RULES.has(rule);function formatAdvice({fixed}){
let adopted=fixed.filter(isAdoptionFinding),coreDns=fixed.filter(finding=>finding.rule.startsWith("coredns-")&&!isAdoptionFinding(finding)),others=fixed.filter(({rule})=>!rule.startsWith("coredns-")),
parts=[];return adopted.length>0&&parts.push(adoptionAdvice(adopted)),coreDns.length>0&&parts.push(coreDnsAdvice(coreDns)),others.length>0&&parts.push(generalAdvice(others,others.length===fixed.length)),
(0,import_chunk_5SHDJZS4.joinParagraphs)(HEADINGS.flatMap(([key,heading])=>[`### ${heading}`,...new Set(parts.flatMap(part=>part[key]))]))}var instanceAddresses=findings=>[...new Set(findings.flatMap(
({instances})=>instances.map(({address})=>address)))],formatAddresses=findings=>(0,import_chunk_5SHDJZS4.formatList)(instanceAddresses(findings).map(import_chunk_5SHDJZS4.code));function adoptionAdvice(findings){
let addresses=instanceAddresses(findings),blocks=[...new Set(addresses.map(address=>address.replace(/\[(\d+|"(?:[^"\\]|\\.)*")\]/g,"")))].slice(0,MAX_ADDRESSES).map(resource=>`removed {
  from = ${resource}

  lifecycle {
    destroy = false
  }
}`),managed=addresses.some(address=>!/(^|\.)(kubernetes|kubectl)_\w+\./.test(address));return{plan:[`For ${formatAddresses(findings)}: an import, unless it is in the state already, and otherwise only \
the changes listed above.`,NEVER_DESTROY],before:["An import fails the whole plan if the object does not exist, as in an environment whose cluster is yet to be created.",managed?"Check that the manage\
d add-on exists, and save its settings: `aws eks describe-addon --addon-name coredns --cluster-name NAME`.":"",SAVE_COREDNS],after:[CONFIRM_COREDNS],undo:["**Do not use Revert once this is applied.** \
An imported object stays in the state, so the next apply would overwrite or delete CoreDNS, and `prevent_destroy` does not guard a block that is gone. Instead, replace the resource and its `import` bl\
ock with this, in the root module (Terraform 1.7 or later). It forgets the object and leaves it running:",(0,import_chunk_5SHDJZS4.formatCodeBlock)(blocks.join(`

`),"hcl"),"Where `removed` is not available, or for an entry in a module's map of add-ons, run `terraform state rm` on the imported address before you delete it from the code."]}}function coreDnsAdvice(findings){
return{plan:[`For ${formatAddresses(findings)}: only the changes listed above. A resource that a \`removed\` block names is forgotten, not destroyed.`,NEVER_DESTROY],before:[SAVE_COREDNS],after:[CONFIRM_COREDNS],
undo:["**Do not use Revert**: it brings back code that can fail, or delete CoreDNS. To take the annotation off the pods, delete the `kubernetes_annotations` resource, which removes nothing else. Keep \
any `removed` block until every environment has applied it."]}}function generalAdvice(findings,revertible){return{plan:[`For ${formatAddresses(findings)}: at most an update in place, unless it is yet \
to be created. Resources that this adds are created. Nothing is destroyed.`],before:["These changes can restart pods, and can switch on a setting that had no effect before. Check that each value is st\
ill the one you want."],after:["Look for the effects listed above in the cluster, and check that a second plan is empty."],undo:[revertible?"Revert these changes and apply again.":"Undo the changes th\
at do not concern CoreDNS by hand, and apply again."]}}var MAX_PATCH_BYTES=3e4,FRAME_BYTES=2e3;function formatFollowUpText(proposal,base,parent){let fixes=[...(0,import_chunk_5SHDJZS4.groupBy)(proposal.
fixed,({fix})=>fix).values()],what=proposal.fixed.every(isAdoptionFinding)?"Adopt CoreDNS safely":`Fix ${(0,import_chunk_5SHDJZS4.formatCount)(proposal.fixed.length,"EKS add-on finding")}`,record=formatFixedRecord(
proposal.fixed),guidance=(0,import_chunk_5SHDJZS4.joinParagraphs)([formatOutOfScopeNote(proposal),formatAdvice(proposal)]),room=import_chunk_G2USBGFY.BODY_LIMIT-FRAME_BYTES-(0,import_chunk_5SHDJZS4.byteLength)(
record+guidance),items=fixes.map(findings=>formatChangeItem(proposal,findings)).filter(item=>(room-=(0,import_chunk_5SHDJZS4.byteLength)(item)+1)>0);items.length<fixes.length&&items.push(`- And ${fixes.
length-items.length} more, which the diff shows.`);let origin=parent?`#${parent}`:(0,import_chunk_5SHDJZS4.code)(base),body=(0,import_chunk_5SHDJZS4.joinParagraphs)([record,`Fixes what ${import_chunk_5SHDJZS4.PRODUCT}\
 found in ${origin}. It is kept up to date until somebody commits to it or closes it.`,"### What changes",items.join(`
`),guidance]);return{title:parent?`${what} in #${parent}`:what,body}}function formatOutOfScopeNote({outside}){if(outside.length!==0)return`This also changes ${(0,import_chunk_5SHDJZS4.formatList)(outside.
map(import_chunk_5SHDJZS4.code))}, outside the paths that the job checks: shared code is fixed for all that use it. Ask their owners to review it.`}function formatChangeItem({result},findings){let{fix,
rule}=(0,import_chunk_5SHDJZS4.maskFinding)(result,findings[0]),files=[...new Set(fix?.edits.map(({file})=>(0,import_chunk_5SHDJZS4.code)(file)))],faults=findings.slice(0,3).map(finding=>(0,import_chunk_5SHDJZS4.escapeMarkdown)(
(0,import_chunk_5SHDJZS4.maskFinding)(result,finding).title));return findings.length>faults.length&&faults.push(`and ${findings.length-faults.length} more`),[`- **${(0,import_chunk_5SHDJZS4.escapeMarkdown)(
fix?.title??"")}** in ${(0,import_chunk_5SHDJZS4.formatList)(files)}. ${(0,import_chunk_5SHDJZS4.escapeMarkdown)(fix?.effect??"")}`,`  - Why: ${faults.join("; ")} (${(0,import_chunk_G2USBGFY.formatRuleLink)(
rule)}).`].join(`
`)}function formatPatchNote({result,files}){let patches=[...files].map(([file,text])=>(0,import_patch.formatUnifiedDiff)(result,file,text)),patch=patches.join(""),command=`\`${import_chunk_5SHDJZS4.PRODUCT}\
 scan --fix\``;if(patches.includes(void 0)||(0,import_chunk_5SHDJZS4.byteLength)(patch)>MAX_PATCH_BYTES)return`To write the fixes, run ${command}.`;let usage=`Apply it with \`git apply --ignore-whitesp\
ace\`, or run ${command}.`;return(0,import_chunk_5SHDJZS4.formatCollapsible)("The fixes as a patch",usage,(0,import_chunk_5SHDJZS4.formatCodeBlock)(patch,"diff"))}var NO_FOLLOW_UP={notes:[]},combineOutcomes=(...outcomes)=>({
url:outcomes.find(({url})=>url)?.url,notes:outcomes.flatMap(({notes})=>notes)});async function publishFollowUp(job,target,proposal){if(proposal.files.size===0)return withdrawFollowUpAndBranch(job,target,
"These fixes are no longer needed.");let text=formatFollowUpText(proposal,target.base.ref,target.parent);return publishCommit(job,target,{files:proposal.files,text,announce:url=>`Fixes are ready to me\
rge in ${url}.`})}async function publishCommit(job,{branch,base,history},{files,text,isDraft,announce}){let open2=findOpenFollowUp(history),commit={parent:base.sha,subject:text.title,files},tip=await readBranchTip(
job,branch);if(!(tip&&await tipMatchesCommit(job,tip,commit)||mayOverwriteBranch(tip,history)&&await writeBranch(job,branch,tip,commit))){open2&&await updateFollowUp(job,open2,base.ref);let note=open2?
`Somebody has committed to ${open2.url}, so it is no longer updated.`:`Somebody has committed to the branch ${(0,import_chunk_5SHDJZS4.code)(branch)}. Delete it to get a follow-up pull request.`;return{
url:open2?.url,notes:[note]}}try{open2&&await updateFollowUp(job,open2,base.ref,text);let url=open2?.url??await createFollowUp(job,branch,base.ref,text,isDraft);return{url,notes:[announce(url)]}}catch(error2){
if(open2||!isPermissionDenied(error2))throw error2;let link=`${job.github.url}/compare/${encodeUrlPath(base.ref)}...${encodeUrlPath(branch)}?expand=1`,why=/not permitted to create/i.test(String(error2))?
"To have it opened for you, turn on \u201CAllow GitHub Actions to create and approve pull requests\u201D under Settings, Actions, General.":explainError(error2);return{notes:[warn(`The fixes are on a \
branch, but you have to [open the pull request](${link}). ${why}`)]}}}async function withdrawFollowUpAndBranch(job,{branch,history},reason){let open2=findOpenFollowUp(history),tip=await readBranchTip(
job,branch);return open2&&!(tip?.ours&&open2.text)?{url:open2.url,notes:[`${reason} ${open2.url} stays open, because somebody has worked on it.`]}:(open2&&await withdrawFollowUp(job,open2,reason),tip?.
ours&&history[0]?.state!=="declined"&&await deleteBranch(job,branch),NO_FOLLOW_UP)}var mayOverwriteBranch=(tip,history)=>!tip||tip.ours||history.some(({state,headSha})=>state==="merged"&&headSha===tip.
sha);function reportFollowUpFailure(error2,proposal){let note=warn(`The follow-up pull request could not be opened or updated. ${explainError(error2)}`);return{notes:proposal?.files.size?[note,formatPatchNote(
proposal)]:[note]}}async function listOwnComments({github,inputs},number2){let{octokit,repo}=github,all=await octokit.paginate(octokit.issues.listComments,{...repo,issue_number:number2,per_page:100}),
own=[];for(let{id,body="",user,created_at:createdAt}of all){let content=parseMarker(inputs.name,body);content&&await github.isSelf(user,number2)&&own.push({id,createdAt,...content})}return own}async function findComment(job,number2,key){
return(await listOwnComments(job,number2)).find(comment=>comment.key===key)}async function createComment(job,number2,key,body){let{octokit,repo}=job.github,comment={...repo,issue_number:number2,body:addMarker(
job.inputs.name,key,body)};return createOnce(async options=>{let{data}=await octokit.issues.createComment({...comment,...options});return{id:data.id,createdAt:data.created_at,key,body}},()=>findComment(
job,number2,key))}async function editComment({github,inputs},comment,body){if(comment.body.trim()===body.trim())return;let{octokit,repo}=github;await octokit.issues.updateComment({...repo,comment_id:comment.
id,body:addMarker(inputs.name,comment.key,body)})}var COMMANDS=["fix","import coredns"],COMMAND_USAGE=`The commands are ${(0,import_chunk_5SHDJZS4.formatList)([...COMMANDS,"upgrade VERSION"].map(command=>(0,import_chunk_5SHDJZS4.code)(
`/${import_chunk_5SHDJZS4.PRODUCT} ${command}`)))}.`;function parseCommand(comment){let[first,...words]=comment.trim().split(`
`,1).join("").trim().toLowerCase().split(/\s+/);if(first!==`/${import_chunk_5SHDJZS4.PRODUCT}`)return;let version=/^upgrade v?(\d{1,3}\.\d{1,3})$/.exec(words.join(" "))?.[1];return version?`upgrade ${version}`:
COMMANDS.find(command=>command===words.join(" "))??"unknown"}var keyPrefix=command=>`asked-${command.replace(" ","-")}-`,replyMarkerKey=(command,commentId)=>`${keyPrefix(command)}${commentId}`;async function readRequestedCommands(job,number2){
let commands=new Set,at,upgrade;for(let{key,createdAt}of await listOwnComments(job,number2)){let to=/^asked-upgrade-([\d.]+)-/.exec(key)?.[1];to&&(upgrade={to,at:createdAt});let command=COMMANDS.find(
candidate=>key.startsWith(keyPrefix(candidate)));command&&(commands.add(command),at=createdAt)}return{commands,at,upgrade}}var hasImportFix=({fix})=>fix?.imports===!0;async function proposeFixes({scanner},request2,result,shouldFix){
if(![...result.findings,...result.preexisting].some(finding=>finding.fix&&shouldFix(finding)))return{result,fixed:[],files:new Map,outside:[]};let{fixed,files}=await scanner.fixAll(request2,result,shouldFix),
scope=new import_chunk_5SHDJZS4.ScanScope(request2);return{result,fixed,files,outside:[...files.keys()].filter(file=>!scope.includes(file))}}var FORK_NOTE="The workflow's token cannot write to a fork,\
 so there is no follow-up pull request.",COMMENTS_UNREAD_NOTE="This run could not read the pull request's comments, so it left the follow-up pull request alone.";async function preparePullFollowUp(job,pull,requested,request2,result){
let{followUp}=job.inputs,commanded=requested!==void 0&&requested.commands.size>0;if(followUp==="none"&&!commanded||isFollowUpBranch(pull.head.ref))return async()=>NO_FOLLOW_UP;let everything=followUp===
"all"||requested?.commands.has("fix"),skipped=new Set(commanded?[]:result.preexisting.map(({fingerprint})=>fingerprint)),shouldFix=finding=>!skipped.has(finding.fingerprint)&&(everything||hasImportFix(
finding)),proposal;try{proposal=await proposeFixes(job,request2,result,shouldFix)}catch(error2){return async()=>reportFollowUpFailure(error2)}if(pull.fromFork||!requested){let why=pull.fromFork?FORK_NOTE:
COMMENTS_UNREAD_NOTE;return async()=>proposal.files.size>0?{notes:[why,formatPatchNote(proposal)]}:NO_FOLLOW_UP}return()=>publishPullFollowUp(job,pull,requested,proposal).catch(error2=>reportFollowUpFailure(
error2,proposal))}async function publishPullFollowUp(job,pull,requested,proposal){let branch=followUpBranchForPull(job.inputs.name,pull.number),history=await listFollowUps(job,branch),[latest]=history,
requestedSinceClosing=(requested.at??"")>(latest?.closedAt??"");if(latest?.state==="declined"&&!findOpenFollowUp(history)&&!requestedSinceClosing){let note=`${latest.url} was closed, so no other follo\
w-up is opened unless a comment command asks for one.`;return proposal.files.size>0?{notes:[note]}:NO_FOLLOW_UP}return publishFollowUp(job,{branch,base:pull.head,parent:pull.number,history},proposal)}
async function handleClosedPull(job,pull){if(pull.fromFork)return NO_FOLLOW_UP;try{let branch=followUpBranchForPull(job.inputs.name,pull.number),history=await listFollowUps(job,branch),open2=findOpenFollowUp(
history);return open2?pull.state==="merged"?await recreateFollowUpAfterMerge(job,pull,open2):await withdrawFollowUpAndBranch(job,{branch,history},`#${pull.number} was closed without being merged.`):NO_FOLLOW_UP}catch(error2){
return reportFollowUpFailure(error2)}}async function recreateFollowUpAfterMerge(job,parent,followUp){let sha=await job.commits.fetchBranchTip(parent.base.ref);if(!sha)return NO_FOLLOW_UP;let requested=await readRequestedCommands(
job,parent.number),request2={...await requestAfterMerge(job,parent,sha),importCoreDns:requested.commands.has("import coredns")},proposal=await proposeFixes(job,request2,await job.scanner.scan(request2),
createFixedByCheck([followUp])),base={ref:parent.base.ref,sha};return publishFollowUp(job,{branch:followUp.branch,base,parent:parent.number,history:[followUp]},proposal)}var MOVED="The branch moved on\
 during this run, so nothing was written. The next run takes it from here.";async function updateBranchFollowUp(job,base,request2,result){let branch=followUpBranchForBranch(job.inputs.name,base.ref),proposal;
try{let history=await listFollowUps(job,branch),inherited=await findInheritedFollowUps(job,base.ref),declined=history.filter(({state})=>state==="declined"),isAlreadyProposed=createFixedByCheck([...declined,
...inherited.map(({followUp})=>followUp)]),everything=job.inputs.followUp==="all";if(proposal=await proposeFixes(job,request2,result,finding=>(everything||hasImportFix(finding))&&!isAlreadyProposed(finding)),
await job.commits.fetchBranchTip(base.ref)!==base.sha)return{notes:[MOVED]};let outcomes=[await publishFollowUp(job,{branch,base,history},proposal)];for(let{parent,followUp}of inherited)outcomes.push(
await recreateFollowUpAfterMerge(job,parent,followUp));return combineOutcomes(...outcomes)}catch(error2){return reportFollowUpFailure(error2,proposal)}}async function findInheritedFollowUps(job,branch){
let inherited=[];for(let followUp of await listFollowUps(job)){let number2=followUp.text&&parseParentPullNumber(job.inputs.name,followUp.branch),parent=number2?await getPull(job.github,number2):void 0;
parent?.state==="merged"&&parent.base.ref===branch&&inherited.push({parent,followUp})}return inherited}var FRAME_BYTES2=1e3,MAX_NOTE_BYTES=15e3,MAX_LISTED=20,listWrittenSteps=({stages})=>stages.filter(
import_chunk_2J4QFS6P.isWrittenNext).flatMap(({steps})=>steps.filter(step=>!(0,import_chunk_2J4QFS6P.isManualStep)(step)));function formatStageRecord({clusters}){let steps=clusters.flatMap(cluster=>listWrittenSteps(
cluster).map(({title})=>[cluster.root,cluster.varFiles,cluster.address,title]));return`<!-- stage ${(0,import_node_crypto4.createHash)("sha256").update(JSON.stringify(steps)).digest("hex").slice(0,16)}\
 -->`}var holdsStage=({text},record)=>text?.body.startsWith(record)??!1,toShellWord=(text,placeholder)=>text!==null&&/^\w[\w.-]*$/.test(text)?text:placeholder;function listChecks({name,from,parts}){let cluster=toShellWord(
name,"CLUSTER_NAME"),pinnedAddons=parts.filter(({kind,version})=>kind==="addon"&&version?.includes("-eksbuild."));return[`aws eks describe-cluster --name ${cluster} --query 'cluster.[version,status]' \
  # ${from} and ACTIVE`,...pinnedAddons.map(addon=>`aws eks describe-addon --cluster-name ${cluster} --addon-name ${toShellWord(addon.name,"ADDON")} --query addon.addonVersion   # ${toShellWord(addon.
version,"as in the table")}`)]}function formatAppliedQuestion(clusters,base){let commands=[...new Set(clusters.flatMap(listChecks).slice(0,MAX_LISTED)),"kubectl get nodes   # the kubelets' versions",'\
helm list --all-namespaces   # the charts, as under "Now" in the table',"terraform plan -detailed-exitcode   # exits 0 when nothing is left to apply"];return(0,import_chunk_5SHDJZS4.joinParagraphs)(["\
### Was the last stage applied?",`Merged is not applied. This stage is safe only if what ${(0,import_chunk_5SHDJZS4.code)(base)} declares is already running, so it is a draft. Check that on ${(0,import_chunk_5SHDJZS4.code)(
base)}, and then mark it ready for review.`,(0,import_chunk_5SHDJZS4.formatCodeBlock)(commands.join(`
`),"sh")])}function formatChanges(clusters,outside){let titles=[...new Set(clusters.flatMap(listWrittenSteps).map(({title})=>`- ${(0,import_chunk_5SHDJZS4.escapeMarkdown)(title)}.`))],more=titles.length>
MAX_LISTED?[`- And ${titles.length-MAX_LISTED} more, which the diff shows.`]:[],isBlocked=clusters.some(({stages})=>stages.some(({next,steps})=>next&&steps.some(import_chunk_2J4QFS6P.isManualStep)));return(0,import_chunk_5SHDJZS4.joinParagraphs)(
["### What changes",[...titles.slice(0,MAX_LISTED),...more].join(`
`),isBlocked?"This stage also has steps for a person. The stage after it waits for them.":void 0,outside.length>0?`This also changes ${(0,import_chunk_5SHDJZS4.formatList)(outside.map(import_chunk_5SHDJZS4.code))}\
, outside the paths that the job checks. Ask their owners to review it.`:void 0])}function formatUpgradeText({to},report,base,outside){let clusters=report.clusters.filter(({stages})=>stages.some(import_chunk_2J4QFS6P.isWrittenNext)),
[name="",another]=new Set(clusters.flatMap(({stages})=>stages.filter(import_chunk_2J4QFS6P.isWrittenNext).map(import_chunk_2J4QFS6P.formatStageName))),stage=another?`the next stage of ${(0,import_chunk_5SHDJZS4.formatCount)(
clusters.length,"cluster")}`:name.toLowerCase(),opening=(0,import_chunk_5SHDJZS4.joinParagraphs)([formatStageRecord(report),formatAppliedQuestion(clusters,base),formatChanges(clusters,outside),`${import_chunk_5SHDJZS4.PRODUCT}\
 keeps this up to date until somebody commits to it or closes it.`,"## The whole plan"]),plan=(0,import_chunk_2J4QFS6P.formatMarkdownUpgrade)(report,import_chunk_G2USBGFY.BODY_LIMIT-FRAME_BYTES2-(0,import_chunk_5SHDJZS4.byteLength)(
opening));return{title:`Kubernetes ${to}: ${stage}`,body:(0,import_chunk_5SHDJZS4.joinParagraphs)([opening,plan])}}var formatPlanNote=({to},report)=>(0,import_chunk_5SHDJZS4.formatCollapsible)(`The pl\
an for Kubernetes ${to}`,(0,import_chunk_2J4QFS6P.formatMarkdownUpgrade)(report,MAX_NOTE_BYTES),`${(0,import_chunk_5SHDJZS4.code)(`${import_chunk_5SHDJZS4.PRODUCT} upgrade --to ${to} --fix`)} writes t\
he next stage.`),MOVED2="The branch moved on during this run, so no stage was written. The next run takes it from here.",reportFailure=error2=>({notes:[warn(error2 instanceof import_chunk_5SHDJZS4.UsageError?
`There is no upgrade plan. ${(0,import_chunk_5SHDJZS4.escapeMarkdown)(error2.message)}`:`The upgrade's pull request could not be opened or updated. ${explainError(error2)}`)]});async function publishNextStage(job,request2,target){
let{branch,base}=target,plan=await job.scanner.planUpgrade(request2,{to:target.to}),report=(0,import_chunk_5SHDJZS4.buildUpgradeReport)(plan),withPlan=({url,notes})=>({url,notes:[...notes,formatPlanNote(
plan,report)]});try{if(await job.commits.fetchBranchTip(base.ref)!==base.sha)return{notes:[MOVED2]};let history=await listFollowUps(job,branch);if(plan.files.size===0){let state=report.clusters.some(({
stages})=>stages.length>0)?`The next step towards Kubernetes ${plan.to} needs a person.`:`The source has reached Kubernetes ${plan.to}.`,{url,notes}=await withdrawFollowUpAndBranch(job,{branch,history},
state);return withPlan({url,notes:notes.length>0?notes:[state]})}let record=formatStageRecord(report),open2=findOpenFollowUp(history);if(open2?.text&&!holdsStage(open2,record)){let kept=await withdrawFollowUpAndBranch(
job,{branch,history},"The upgrade has another next stage now.");if(kept.url)return kept;history=await listFollowUps(job,branch)}let hold=!open2&&history[0]&&target.explainHold(history[0],record);if(hold)
return withPlan({notes:[hold]});let scope=new import_chunk_5SHDJZS4.ScanScope(request2),outside=[...plan.files.keys()].filter(file=>!scope.includes(file)),text=formatUpgradeText(plan,report,base.ref,outside),
announce=url=>`The next stage towards Kubernetes ${plan.to} is in ${url}.`;return await publishCommit(job,{branch,base,history},{files:plan.files,text,isDraft:!0,announce})}catch(error2){return withPlan(
reportFailure(error2))}}var updateBranchUpgrade=(job,base,request2,to)=>publishNextStage(job,request2,{to,base,branch:upgradeBranchForBranch(job.inputs.name,base.ref),explainHold:(latest,record)=>latest.
state==="declined"&&(!latest.text||holdsStage(latest,record))?`${latest.url} was closed, so this stage is not proposed again. Reopen it to go on.`:void 0});async function updatePullUpgrade(job,pull,requested,request2){
if(!requested||isFollowUpBranch(pull.head.ref))return NO_FOLLOW_UP;let{to,at}=requested;try{if(pull.fromFork){let plan=await job.scanner.planUpgrade(request2,{to});return{notes:["The workflow's token \
cannot write to a fork, so the upgrade gets no pull request.",formatPlanNote(plan,(0,import_chunk_5SHDJZS4.buildUpgradeReport)(plan))]}}return await publishNextStage(job,request2,{to,base:pull.head,branch:upgradeBranchForPull(
job.inputs.name,pull.number),explainHold({state,url,closedAt}){if(!(state==="withdrawn"||at>(closedAt??"")))return state==="merged"?`This pull request holds the stage of ${url}. The next stage is open\
ed when it is merged, or when the command is given again.`:`${url} was closed, so no other stage is opened unless the command is given again.`}})}catch(error2){return reportFailure(error2)}}async function handleClosedPullUpgrade(job,pull){
if(pull.fromFork||isFollowUpBranch(pull.head.ref))return NO_FOLLOW_UP;try{let branch=upgradeBranchForPull(job.inputs.name,pull.number),history=await listFollowUps(job,branch),[latest]=history;if(!latest)
return NO_FOLLOW_UP;let isMerged=pull.state==="merged",reason=`#${pull.number} was ${isMerged?"merged":"closed without being merged"}.`,kept=await withdrawFollowUpAndBranch(job,{branch,history},reason);
if(kept.url||!isMerged||latest.state==="declined")return kept;let{upgrade}=await readRequestedCommands(job,pull.number),sha=await job.commits.fetchBranchTip(pull.base.ref);if(!upgrade||!sha)return NO_FOLLOW_UP;
let to=job.inputs.upgradeTo??upgrade.to;return await updateBranchUpgrade(job,{ref:pull.base.ref,sha},await requestForCommit(job,sha),to)}catch(error2){return reportFailure(error2)}}async function onBranch(job){
if(context2.payload.deleted)return nothingToDo("The branch was deleted.");let request2=await requestForCommit(job,context2.sha),result=await job.scanner.scan(request2),scanned=toScannedCommit(job,context2.
sha,request2,result),branch=/^refs\/heads\/(.+)$/s.exec(context2.ref)?.[1];if(branch===void 0||isFollowUpBranch(branch))return{scanned,notes:[]};let{followUp,upgradeTo}=job.inputs,base={ref:branch,sha:context2.
sha},{url,notes}=combineOutcomes(followUp==="none"?NO_FOLLOW_UP:await updateBranchFollowUp(job,base,request2,result),upgradeTo===void 0?NO_FOLLOW_UP:await updateBranchUpgrade(job,base,request2,upgradeTo));
return{scanned,notes,followUpUrl:url}}var anchorsOverlap=(a,b)=>a.path===b.path&&a.first<=b.last&&b.first<=a.last,PullRequestDiff=class{#hunks;constructor(files){this.#hunks=new Map(files.map(({filename,
patch=""})=>[filename,parseHunks(patch)]))}acceptsSuggestion({path,first,last}){let hunk=this.#hunks.get(path)?.find(candidate=>candidate.first<=first&&last<=candidate.last);return hunk!==void 0&&!hunk.
afterDeletion.some(line=>first<line&&line<=last)}firstVisibleLine({path,first,last}){let hunk=this.#hunks.get(path)?.find(candidate=>candidate.first<=last&&first<=candidate.last);if(!hunk)return;let line=Math.
max(first,hunk.first);return{path,first:line,last:line}}};function parseHunks(patch){let hunks=[];for(let line of patch.split(`
`)){let header=/^@@ -\d+(?:,\d+)? \+(\d+)/.exec(line);header&&hunks.push({first:Number(header[1]),last:Number(header[1])-1,afterDeletion:[]});let hunk=hunks.at(-1);hunk&&line.startsWith("-")&&hunk.afterDeletion.
push(hunk.last+1),hunk&&(line.startsWith("+")||line.startsWith(" "))&&hunk.last++}return hunks.filter(({first,last})=>first<=last)}var MAX_FINDINGS=15,MANUAL_FIX_NOTE=`GitHub cannot commit this fix fr\
om a comment. \`${import_chunk_5SHDJZS4.PRODUCT} scan --fix\` writes it.`,OTHER_MANUAL_FIXES_NOTE=`Only the suggestion can be committed here. \`${import_chunk_5SHDJZS4.PRODUCT} scan --fix\` writes ever\
y fix.`,CONFLICT_NOTE="Another fix in this review changes this one. Apply that first, and the next run brings this up to date.",shareCause=(a,b)=>a.rule===b.rule||(0,import_chunk_5SHDJZS4.spanKey)(a.span)===
(0,import_chunk_5SHDJZS4.spanKey)(b.span)||a.fix!==void 0&&a.fix===b.fix,mayJoinComment=({findings},finding)=>findings.length<MAX_FINDINGS&&findings.some(other=>shareCause(other,finding));function addFinding(placer,comment,finding,suggestion){
comment.findings.push(finding),!(!suggestion||!finding.fix)&&(placer.reserveLines(finding,suggestion),comment.suggestion={fix:finding.fix,lines:suggestion.lines})}function formatReviewComment(result,placer,{
findings,suggestion}){let notes=new Set,toShow=findings.map(finding=>{let{fix}=finding;if(!fix||fix===suggestion?.fix||(0,import_chunk_5SHDJZS4.fixWritesSecret)(result,fix))return finding;let suggestingFinding=placer.
findSuggestingFinding(finding);return suggestingFinding?(notes.add(`The suggestion in the comment \u201C${(0,import_chunk_5SHDJZS4.escapeMarkdown)((0,import_chunk_5SHDJZS4.maskFinding)(result,suggestingFinding).
title)}\u201D fixes this too.`),{...finding,fix:void 0}):(suggestion?notes.add(OTHER_MANUAL_FIXES_NOTE):notes.add(placer.hasConflictingFix(finding)?CONFLICT_NOTE:MANUAL_FIX_NOTE),finding)});return{fingerprints:findings.
map(({fingerprint})=>fingerprint),body:(0,import_chunk_G2USBGFY.formatCommentBody)(result,toShow,{suggestion,note:(0,import_chunk_5SHDJZS4.joinParagraphs)([...notes])})}}function toLineChange(path,file,edits){
let first=file.positionAt(Math.min(...edits.map(({start})=>start))).line,last=file.positionAt(Math.max(...edits.map(({end})=>end))).line,edited=(0,import_chunk_5SHDJZS4.applyEdits)(file.text,edits),untouchedTail=file.
text.length-file.lineRange(last).end,lines=edited.slice(file.lineStart(first),edited.length-untouchedTail).split(/\r?\n/);for(;first<=last&&lines.at(-1)===file.lineText(last);)lines.pop(),last--;for(;first<=
last&&lines[0]===file.lineText(first);)lines.shift(),first++;return{path,first,last,lines}}var candidateAnchors=({path,first,last})=>[{path,first,last},{path,first:first-1,last},{path,first,last:last+
1}];function buildSuggestion(anchor,change,file){if(!(anchor.path===change.path&&anchor.first<=change.first&&change.last<=anchor.last)||anchor.first<1||anchor.first>anchor.last)return;let lines=[...readLines(
file,anchor.first,change.first-1),...change.lines,...readLines(file,change.last+1,anchor.last)];return lines.length===1&&lines[0]?.trim()===""||lines.some(line=>line.includes("\r"))?void 0:{...anchor,
lines}}var readLines=(file,first,last)=>Array.from({length:last-first+1},(_,index)=>file.lineText(first+index)),MAX_SUGGESTION_LENGTH=2e4,editsOneFile=({edits})=>edits.every(({file})=>file===edits[0]?.
file),CommentPlacer=class{#result;#diff;#conflictingFixes;#reserved=new Map;constructor(result,diff,conflictingFixes){this.#result=result,this.#diff=diff,this.#conflictingFixes=conflictingFixes}anchor({
span,related=[]}){return[span,...related.map(place=>place.span)].map(candidate=>this.#diff.firstVisibleLine(this.#spanToAnchor(candidate))).find(anchor=>anchor!==void 0)}suggestion({fix},on){let path=fix?.
edits[0]?.file;if(!fix||!path||!editsOneFile(fix)||this.#reserved.has(fix)||this.#conflictingFixes.has(fix))return;let file=(0,import_chunk_5SHDJZS4.getLineIndex)(this.#result.snapshot,path),change=toLineChange(
path,file,fix.edits);return(on?[on]:candidateAnchors(change)).map(anchor=>buildSuggestion(anchor,change,file)).find(suggestion=>suggestion&&this.#isPostable(suggestion))}hasConflictingFix({fix}){return fix!==
void 0&&this.#conflictingFixes.has(fix)}reserveLines(suggestingFinding,anchor){suggestingFinding.fix&&this.#reserved.set(suggestingFinding.fix,{anchor,suggestingFinding})}findSuggestingFinding({fix}){
return fix&&this.#reserved.get(fix)?.suggestingFinding}#isPostable(suggestion){let{path,first,last}=suggestion,file=(0,import_chunk_5SHDJZS4.getLineIndex)(this.#result.snapshot,path),text=suggestion.lines.
join(`
`);return![...this.#reserved.values()].some(({anchor})=>anchorsOverlap(anchor,suggestion))&&text.length<=MAX_SUGGESTION_LENGTH&&this.#diff.acceptsSuggestion(suggestion)&&!(0,import_chunk_5SHDJZS4.revealsSecret)(
this.#result,{file:path,start:file.lineStart(first),end:file.lineRange(last).end},text)}#spanToAnchor(span){let place=(0,import_chunk_5SHDJZS4.spanToLocation)(this.#result.snapshot,span);return{path:span.
file,first:place.start.line,last:(0,import_chunk_5SHDJZS4.lastLineNumber)(place)}}},MAX_OPEN_THREADS=30,RETIRED="<!-- retired -->",REPLACED="Replaced by another comment",isRetired=thread=>thread.body.
startsWith(RETIRED),allFingerprints=({fingerprint,formerFingerprints=[]})=>[fingerprint,...formerFingerprints],isAbout=({fingerprints},findings)=>findings.some(finding=>allFingerprints(finding).some(fingerprint=>fingerprints.
includes(fingerprint)));function planReview(result,diff,threads,conflictingFixes=new Set){let placer=new CommentPlacer(result,diff,conflictingFixes),activeThreads=threads.filter(thread=>!isRetired(thread)),
{comments,unplaced,kept}=matchThreads(placer,result.findings,activeThreads),{planned,overCap}=planNewComments(placer,unplaced,MAX_OPEN_THREADS-comments.size),drafts=planned.map(comment=>({anchor:comment.
anchor,...formatReviewComment(result,placer,comment)})),updates=[...comments].map(([thread,comment])=>({thread,...formatReviewComment(result,placer,comment)})).filter(({thread,fingerprints,body})=>body.
trim()!==thread.body.trim()||fingerprints.join()!==thread.fingerprints.join()),hasSyntaxError=result.findings.some(({rule})=>rule==="syntax-error"),retirements=activeThreads.filter(thread=>!thread.resolved&&
!comments.has(thread)&&(!hasSyntaxError||isAbout(thread,result.findings))).map(thread=>buildRetirement(thread,retirementReason(thread,result,drafts)));return{drafts,overCap,updates,retirements,kept}}function matchThreads(placer,findings,threads){
let markers=threads.flatMap(thread=>thread.fingerprints.map(fingerprint=>({fingerprint,thread}))),byFingerprint=(0,import_chunk_5SHDJZS4.groupBy)(markers,({fingerprint})=>fingerprint),threadsFor=finding=>allFingerprints(
finding).flatMap(key=>byFingerprint.get(key)?.map(({thread})=>thread)??[]),suggests=finding=>Number(threadsFor(finding).some(thread=>postedSuggestion(thread)!==void 0)),comments=new Map,unplaced=[],kept=new Set;
for(let finding of(0,import_chunk_5SHDJZS4.sortBySeverity)(findings).toSorted((a,b)=>suggests(b)-suggests(a))){let own=threadsFor(finding),open2=own.filter(({resolved:resolved2})=>!resolved2),resolved=own.
filter(thread2=>thread2.resolved);if(resolved.some(thread2=>thread2.fingerprints.includes(finding.fingerprint)||!open2.length)){resolved.some(({anchor})=>anchor)&&kept.add(finding.fingerprint);continue}
let thread=open2.find(candidate=>!needsNewComment(placer,finding,candidate));if(!thread){unplaced.push(finding);continue}let comment=comments.get(thread)??{findings:[]};addFinding(placer,comment,finding,
suggestionForThread(placer,finding,thread)),comments.set(thread,comment),kept.add(finding.fingerprint)}return{comments,unplaced,kept}}function planNewComments(placer,findings,room){let planned=[],overCap=0;
for(let finding of(0,import_chunk_5SHDJZS4.sortBySeverity)(findings)){let suggestion=placer.suggestion(finding),anchor=suggestion??placer.anchor(finding);if(!anchor)continue;let shared=planned.find(other=>anchorsOverlap(
other.anchor,anchor)&&!(suggestion&&other.suggestion)&&mayJoinComment(other,finding));if(!shared&&planned.length>=room){overCap++;continue}let comment=shared??{findings:[],anchor};shared||planned.push(
comment),suggestion&&(comment.anchor=suggestion),addFinding(placer,comment,finding,suggestion)}return{planned,overCap}}function retirementReason(thread,result,drafts){if(isAbout(thread,result.findings))
return REPLACED;if(isAbout(thread,result.preexisting))return"Now in the base branch too";let{anchor}=thread;return anchor&&drafts.some(draft=>anchorsOverlap(draft.anchor,anchor))?REPLACED:anchor?"Fixe\
d or ignored":"Fixed"}var postedSuggestion=({body})=>/^(`{3,})suggestion\n([^]*?)^\1$/m.exec(body)?.[2],suggestionForThread=(placer,finding,{anchor})=>anchor&&placer.suggestion(finding,anchor);function needsNewComment(placer,finding,thread){
if(thread.resolved===void 0||suggestionForThread(placer,finding,thread))return!1;let posted=postedSuggestion(thread),elsewhere=placer.suggestion(finding);return elsewhere!==void 0&&posted!==void 0&&!posted.
includes(elsewhere.lines.join(`
`))}function buildRetirement(thread,reason){let[heading]=thread.body.trim().split(`
`);return{thread,fingerprints:thread.fingerprints,body:`${RETIRED}
${reason}: ${heading}`}}var THREADS_QUERY=`query ($owner: String!, $repo: String!, $number: Int!, $after: String) {
  repository(owner: $owner, name: $repo) {
    pullRequest(number: $number) {
      reviewThreads(first: 100, after: $after) {
        pageInfo { hasNextPage endCursor }
        nodes {
          id path line startLine isOutdated isResolved viewerCanResolve
          comments(first: 1) { nodes { fullDatabaseId body viewerDidAuthor author { __typename login } } }
        }
      }
    }
  }
}`,RESOLVE_MUTATION="mutation ($id: ID!) { resolveReviewThread(input: { threadId: $id }) { thread { id } } }";async function listThreads(job,number2){return await queryThreads(job,number2).catch(logAndContinue(
"Which threads are resolved is not known in this run."))??listFirstComments(job,number2)}async function listFirstComments({github,inputs},number2){let{octokit,repo}=github,all=await octokit.paginate(octokit.
pulls.listReviewComments,{...repo,pull_number:number2,per_page:100}),threads=[];for(let{id,body,user,path,line,start_line:startLine,in_reply_to_id:repliesTo}of all){let content=parseMarkers(inputs.name,
body);if(repliesTo||content.keys.length===0||!await github.isSelf(user,number2))continue;let anchor=line?{path,first:startLine??line,last:line}:void 0;threads.push({commentId:id,fingerprints:content.keys,
body:content.body,anchor})}return threads}async function queryThreads(job,number2){let{github}=job,threads=[],after;do{let page=await github.octokit.graphql(THREADS_QUERY,{...github.repo,number:number2,
after}),{nodes,pageInfo}=page.repository.pullRequest.reviewThreads;for(let node of nodes){let thread=await toOwnThread(job,number2,node);thread&&threads.push(thread)}after=pageInfo.hasNextPage?pageInfo.
endCursor:void 0}while(after);return threads}async function isOwnComment({github},number2,comment){let{viewerDidAuthor,author}=comment;if(viewerDidAuthor)return!0;let lacksSuffix=author?.__typename===
"Bot"&&!author.login.endsWith("[bot]");return github.isSelf(lacksSuffix?{login:`${author.login}[bot]`}:author,number2)}async function toOwnThread(job,number2,node){let[comment]=node.comments.nodes,content=parseMarkers(
job.inputs.name,comment?.body??"");if(!comment||content.keys.length===0||!await isOwnComment(job,number2,comment))return;let{path,line,startLine}=node;return{id:node.viewerCanResolve?node.id:void 0,commentId:Number(
comment.fullDatabaseId),fingerprints:content.keys,body:content.body,anchor:node.isOutdated||line===null?void 0:{path,first:startLine??line,last:line},resolved:node.isResolved}}async function editThread({
github,inputs},{thread,fingerprints,body}){let comment={...github.repo,comment_id:thread.commentId,body:addMarkers(inputs.name,fingerprints,body)};return await github.octokit.pulls.updateReviewComment(
comment).catch(logAndContinue("A comment was not edited."))!==void 0}async function resolveThread({github},{id}){if(!id)return!1;try{return await github.octokit.graphql(RESOLVE_MUTATION,{id}),!0}catch{
return!1}}var SUMMARY="summary",COVERAGE_BYTES=2800;async function prepareReview(job,{pull,result,files},request2){try{let candidates=(0,import_chunk_5SHDJZS4.sortBySeverity)(result.findings).filter(({
fix})=>fix&&editsOneFile(fix)),conflictingFixes=await job.scanner.findConflictingFixes(request2,result,candidates),threads=await listThreads(job,pull.number);return{threads,plan:planReview(result,new PullRequestDiff(
files),threads,conflictingFixes)}}catch(error2){return{error:error2}}}async function postReview(job,review,prepared){let notes=[...review.notes],inline=new Set;try{if("error"in prepared)throw prepared.
error;let{threads,plan}=prepared;for(let fingerprint of await updateThreads(job,plan))inline.add(fingerprint);await submitReview(job,review,plan.drafts,threads);for(let fingerprint of plan.drafts.flatMap(
draft=>draft.fingerprints))inline.add(fingerprint);if(plan.overCap>0){let rest=(0,import_chunk_5SHDJZS4.formatCount)(plan.overCap,"finding is","findings are");notes.push(`At most ${MAX_OPEN_THREADS} r\
eview comments are open at a time, so ${rest} only in this summary.`)}}catch(error2){if(hasStatus(error2,403)||isRateLimit(error2))throw error2;review.result.findings.length>0&&notes.push(warn(`The re\
view could not be posted, so its findings are in this summary. ${explainReviewRejection(error2)}`))}review.files.length>=MAX_LISTED_FILES&&notes.push(`All changed files were scanned, but GitHub takes \
comments on only ${MAX_LISTED_FILES} of them.`),await postSummary(job,{...review,notes},inline)}async function updateThreads(job,{kept,updates,retirements}){let current=new Set(kept);for(let update of updates)
if(!await editThread(job,update))for(let fingerprint of update.fingerprints)current.delete(fingerprint);let mayResolve=!0;for(let retirement of retirements)await editThread(job,retirement)&&(mayResolve&&=
await resolveThread(job,retirement.thread));return mayResolve||info2("Threads were marked as fixed and left open: resolving them takes `contents: write`."),current}async function submitReview(job,{pull,
followUpUrl},drafts,earlier){if(drafts.length===0)return;let{octokit,repo}=job.github,{name}=job.inputs,followUp=followUpUrl?` Fixes are ready to merge in ${followUpUrl}.`:"",review={...repo,pull_number:pull.
number,commit_id:pull.head.sha,event:"COMMENT",body:addMarker(name,"review",`${import_chunk_5SHDJZS4.PRODUCT} has ${(0,import_chunk_5SHDJZS4.formatCount)(drafts.length,"new comment")}.${followUp}`),comments:drafts.
map(({fingerprints,anchor:{path,first,last},body})=>({path,line:last,side:"RIGHT",...first<last&&{start_line:first,start_side:"RIGHT"},body:addMarkers(name,fingerprints,body)}))};await createOnce(options=>octokit.
pulls.createReview({...review,...options}),async()=>{let old=new Set(earlier.map(({commentId})=>commentId));return(await listThreads(job,pull.number)).find(({fingerprints,commentId})=>fingerprints[0]===
drafts[0]?.fingerprints[0]&&!old.has(commentId))})}function explainReviewRejection(error2){return/pending review/i.test(String(error2))?"The account behind `github-token` has a pending review here: su\
bmit or delete it, then run the job again.":explainError(error2)}async function postSummary(job,{pull,result,notes},inline){let existing=await findComment(job,pull.number,SUMMARY),link=createLinkBuilder(
job.github,pull.head.sha),body=(0,import_chunk_G2USBGFY.formatSummary)(result,{inline,notes,link,coverageLimit:COVERAGE_BYTES,rest:"the job summary"});existing?await editComment(job,existing,body):(result.
findings.length>0||result.touchesAddons)&&await createComment(job,pull.number,SUMMARY,body)}var MOVED3="The pull request moved on during this run, so nothing was written. The next run takes it from he\
re.";async function onPull(job,pull,{trustsHead}){if(pull.state!=="open"){let{url,notes:notes2}=combineOutcomes(await handleClosedPull(job,pull),await handleClosedPullUpgrade(job,pull));return notes2.
length>0?{notes:notes2,followUpUrl:url}:nothingToDo("The pull request is closed.")}let notes=[],files=await tryListChangedFiles(job,pull,notes),requested=await readRequestedCommands(job,pull.number).catch(
logAndContinue("Earlier commands could not be read.")),base=await job.commits.fetchBranchTip(pull.base.ref)??pull.base.sha,request2={...await requestForChange(job,{base,head:pull.head.sha,trustsHead,files}),
importCoreDns:requested?.commands.has("import coredns")},result=await job.scanner.scan(request2),scanned=toScannedCommit(job,pull.head.sha,request2,result),followUp=NO_FOLLOW_UP;try{let deliverFollowUp=await preparePullFollowUp(
job,pull,requested,request2,result),prepared=await prepareReview(job,{pull,result,files},request2),now=await getPull(job.github,pull.number);if(now.head.sha!==pull.head.sha||now.state!=="open")return{
...nothingToDo(MOVED3),scanned};followUp=await deliverFollowUp();let fixesUrl=followUp.url;return followUp=combineOutcomes(followUp,await updatePullUpgrade(job,pull,requested?.upgrade,request2)),notes.
push(...followUp.notes),await postReview(job,{pull,result,files,notes,followUpUrl:fixesUrl},prepared),{scanned:{...scanned,posted:!0},notes,followUpUrl:followUp.url}}catch(error2){return notes.push(warn(
`The findings could not be posted, and are in this job's summary. ${explainPostFailure(error2,pull)}`)),{scanned,notes,followUpUrl:followUp.url}}}async function tryListChangedFiles(job,pull,notes){try{
return await listChangedFiles(job.github,pull.number)}catch(error2){return isPermissionDenied(error2)||notes.push(warn(`GitHub gave no diff to comment on. ${explainError(error2)}`)),[]}}var explainPostFailure=(error2,{
fromFork})=>fromFork&&isPermissionDenied(error2)?"For a fork, `pull_request` gives a read-only token. To comment, add a workflow on `workflow_run` with `pull-requests: write`.":explainError(error2),commentEvent=(0,import_chunk_T4RBKWIT.object)(
{action:(0,import_chunk_T4RBKWIT.string)(),issue:(0,import_chunk_T4RBKWIT.object)({number:(0,import_chunk_T4RBKWIT.number)(),pull_request:(0,import_chunk_T4RBKWIT.optional)((0,import_chunk_T4RBKWIT.unknown)())}),
comment:(0,import_chunk_T4RBKWIT.object)({id:(0,import_chunk_T4RBKWIT.number)(),body:(0,import_chunk_T4RBKWIT.string)(),user:(0,import_chunk_T4RBKWIT.object)({login:(0,import_chunk_T4RBKWIT.string)(),
type:(0,import_chunk_T4RBKWIT.string)()})})}),NOTHING_TO_FIX={fix:"There is nothing to fix: no finding here has an automatic fix.","import coredns":"There is nothing to import: the modules that this p\
ull request affects need no CoreDNS import."};async function onComment(job){let{action,issue:issue2,comment}=commentEvent.parse(context2.payload),command=parseCommand(comment.body);if(action!=="create\
d"||!issue2.pull_request||!command||comment.user.type==="Bot")return nothingToDo("The comment is not a new command on a pull request.");let react=content=>job.github.octokit.reactions.createForIssueComment(
{...job.github.repo,comment_id:comment.id,content}).catch(logAndContinue("The command got no reaction."));if(!await hasWriteAccess(job,comment.user.login))return await react("-1"),nothingToDo(`Command\
s need write access, which ${(0,import_chunk_5SHDJZS4.code)(comment.user.login)} does not have.`);await react(command==="unknown"?"confused":"eyes");let key=replyMarkerKey(command,comment.id),opening=command===
"unknown"?`That is not a command. ${COMMAND_USAGE}`:"Working on it. This holds for every later push too.",answer=await findComment(job,issue2.number,key)??await createComment(job,issue2.number,key,opening);
if(command==="unknown")return nothingToDo(opening);let reply=body=>editComment(job,answer,body).catch(logAndContinue("The answer to the command was not brought up to date."));try{let outcome=await runCommand(
job,issue2.number);return await reply((0,import_chunk_5SHDJZS4.joinParagraphs)(outcome.notes)||(NOTHING_TO_FIX[command]??"There is nothing to do.")),outcome}catch(error2){let log=`${job.github.url}/ac\
tions/runs/${context2.runId}`;throw await reply(`This run failed, and [its log](${log}) says why. The request stands, and the next push tries again.`),error2}}async function hasWriteAccess({github:{octokit,
repo}},username){let response=await octokit.repos.getCollaboratorPermissionLevel({...repo,username}).catch(ignoreNotFound);return["admin","write"].includes(response?.data.permission??"none")}async function runCommand(job,number2){
let pull=await getPull(job.github,number2);if(pull.state!=="open")return nothingToDo("This pull request is closed, so there is nothing to fix in it.");if(isFollowUpBranch(pull.head.ref))return nothingToDo(
"A follow-up gets no follow-up of its own.");let{scanned,...outcome}=await onPull(job,pull,{trustsHead:!pull.fromFork});return{...outcome,scanned:scanned&&{...scanned,failOn:"never"}}}var readEventPull=({
github})=>parsePull(github,context2.payload.pull_request),HANDLERS=new Map([["pull_request",job=>onPull(job,readEventPull(job),{trustsHead:!0})],["pull_request_target",job=>onPull(job,readEventPull(job),
{trustsHead:!1})],["workflow_run",onWorkflowRun],["issue_comment",onComment],["merge_group",onMergeGroup],["push",onBranch],["schedule",onBranch],["workflow_dispatch",onBranch]]);function handleEvent(job){
let handler2=HANDLERS.get(context2.eventName);if(handler2)return handler2(job);let known=(0,import_chunk_5SHDJZS4.formatList)([...HANDLERS.keys()].map(import_chunk_5SHDJZS4.code),"or",HANDLERS.size);throw new import_chunk_5SHDJZS4.UsageError(
`The event ${(0,import_chunk_5SHDJZS4.code)(context2.eventName)} is not supported. Run the workflow on ${known}.`)}var workflowRun=(0,import_chunk_T4RBKWIT.object)({event:(0,import_chunk_T4RBKWIT.string)(),
head_sha:(0,import_chunk_T4RBKWIT.string)(),head_repository:(0,import_chunk_T4RBKWIT.nullish)((0,import_chunk_T4RBKWIT.object)({full_name:(0,import_chunk_T4RBKWIT.string)()}))});async function onWorkflowRun(job){
let{event,head_sha:sha,head_repository:repository}=workflowRun.parse(context2.payload.workflow_run);if(!event.startsWith("pull_request"))return nothingToDo("The run that ended was not for a pull reque\
st.");if(!repository)return nothingToDo("The pull request's repository is gone.");let{octokit,repo}=job.github,open2=await octokit.paginate(octokit.pulls.list,{...repo,state:"open",per_page:100}),outcomes=[];
for(let pull of open2.filter(({head})=>head.sha===sha&&head.repo?.full_name===repository.full_name))outcomes.push(await onPull(job,parsePull(job.github,pull),{trustsHead:!1}));return outcomes.find(({scanned})=>scanned&&
(0,import_chunk_5SHDJZS4.shouldFail)(scanned.result.findings,scanned.failOn))??outcomes[0]??nothingToDo("No open pull request has that commit as its head any more.")}var mergeGroup=(0,import_chunk_T4RBKWIT.object)(
{base_sha:(0,import_chunk_T4RBKWIT.string)(),head_sha:(0,import_chunk_T4RBKWIT.string)()});async function onMergeGroup(job){let{base_sha:base,head_sha:head}=mergeGroup.parse(context2.payload.merge_group),
request2=await requestForChange(job,{base,head,trustsHead:!0});return{scanned:toScannedCommit(job,head,request2,await job.scanner.scan(request2)),notes:[]}}function readInputs(){let token=readOptionalInput(
"github-token");if(!token)throw new import_chunk_5SHDJZS4.UsageError("The input `github-token` is empty. Leave it out to use the workflow's token: pull requests from forks get no secrets.");return{token,
config:readOptionalInput("config"),plans:getMultilineInput("plan").filter(line=>line!==""),report:readChoiceInput("report",["new","all"])??"new",failOn:readChoiceInput("fail-on",["error","warning","ne\
ver"]),followUp:readChoiceInput("follow-up",["none","imports","all"])??"none",upgradeTo:readOptionalInput("upgrade-to"),scanOptions:{paths:getMultilineInput("paths").filter(path=>path!==""),online:readChoiceInput(
"online",["true","false"])==="true",download:readChoiceInput("download",["true","false"])==="true",cacheDir:readOptionalInput("cache-dir")},sarifFile:readOptionalInput("sarif-file"),name:readOptionalInput(
"name")??"default"}}var readOptionalInput=input=>getInput(input)||void 0;function readChoiceInput(input,choices){let given=readOptionalInput(input);if(given===void 0)return;let chosen=choices.find(candidate=>candidate===
given.toLowerCase());if(chosen)return chosen;throw new import_chunk_5SHDJZS4.UsageError(`The input ${(0,import_chunk_5SHDJZS4.code)(input)} must be ${(0,import_chunk_5SHDJZS4.formatList)(choices.map(import_chunk_5SHDJZS4.code),
"or")}, not ${(0,import_chunk_5SHDJZS4.code)(given)}.`)}var JOB_SUMMARY_BYTES=1e6;async function writeOutputs({github,inputs},{scanned,notes,followUpUrl}){let count=severity=>scanned?.result.findings.
filter(finding=>finding.severity===severity).length??0;if(setOutput("errors",count("error")),setOutput("warnings",count("warning")),setOutput("follow-up-url",followUpUrl??""),!scanned){notes.length>0&&
await writeSummary((0,import_chunk_5SHDJZS4.joinParagraphs)(notes));return}let{result,sha,failOn,posted}=scanned;(0,import_chunk_5SHDJZS4.shouldFail)(result.findings,failOn)&&failJob((0,import_chunk_MUW3FN6V.formatResultLine)(
result));for(let line of[...posted?[]:(0,import_chunk_XRSXEDJG.formatAnnotations)(result),...(0,import_chunk_HSYB6TT6.formatLogLines)(result)])info(line);await writeSummary((0,import_chunk_G2USBGFY.formatSummary)(
result,{notes,limit:JOB_SUMMARY_BYTES,link:createLinkBuilder(github,sha)}));let reportFile=(0,import_node_path4.join)((0,import_node_fs2.mkdtempSync)((0,import_node_path4.join)(process.env.RUNNER_TEMP??
(0,import_node_os.tmpdir)(),`${import_chunk_5SHDJZS4.PRODUCT}-`)),"report.json");(0,import_node_fs2.writeFileSync)(reportFile,(0,import_chunk_5SHDJZS4.formatJsonReport)(result)),setOutput("report-file",
reportFile),inputs.sarifFile&&writeSarif(inputs.sarifFile,result)}async function writeSummary(markdown){try{await summary.addRaw(markdown,!0).write()}catch(error2){info2(`The job summary was not writt\
en: ${String(error2)}`)}}function writeSarif(path,result){let report=(0,import_chunk_JT53VOET.formatSarifReport)(result,import_chunk_5SHDJZS4.RULE_LIST);try{(0,import_node_fs2.mkdirSync)((0,import_node_path4.dirname)(
path),{recursive:!0}),(0,import_node_fs2.writeFileSync)(path,report)}catch(error2){throw new import_chunk_5SHDJZS4.UsageError(`The input \`sarif-file\` names a file that cannot be written: ${(0,import_chunk_5SHDJZS4.code)(
String(error2))}.`)}}async function runAction(){try{let inputs=readInputs(),github=createGitHubClient(inputs.token),checkout=process.env.GITHUB_WORKSPACE??".",commits=new CommitReader(github,checkout),
modules=new import_chunk_5SHDJZS4.ModuleFinder({checkout,git:createModuleReader(github,checkout)}),job={inputs,github,commits,modules,scanner:new import_chunk_5SHDJZS4.Scanner};await writeOutputs(job,
await handleEvent(job))}catch(error2){!(error2 instanceof import_chunk_5SHDJZS4.UsageError||isApiError(error2)||isRateLimit(error2))&&error2 instanceof Error&&error2.stack?.split(`
`).forEach(info2),failJob(explainError(error2))}}runAction();
/*! Bundled license information:

content-type/dist/index.js:
  (*!
   * content-type
   * Copyright(c) 2015 Douglas Christopher Wilson
   * MIT Licensed
   *)

@octokit/request-error/dist-src/index.js:
  (* v8 ignore else -- @preserve -- Bug with vitest coverage where it sees an else branch that doesn't exist *)

@octokit/request/dist-bundle/index.js:
  (* v8 ignore next -- @preserve *)
  (* v8 ignore else -- @preserve *)

@octokit/graphql/dist-bundle/index.js:
  (* v8 ignore if -- @preserve *)
*/
