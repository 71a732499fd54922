// The files of other tools that may install add-ons. Many are templates and so no valid YAML, which is why their text
// is searched and not parsed.
import { posix } from 'node:path';
import type { Snapshot, TextFile } from '../../snapshot/snapshot.ts';
import { MAX_SEARCHED_BYTES } from '../../sources/gitops/search.ts';
import { code } from '../../text/prose.ts';
import type { Span } from '../../text/span.ts';
import { parseYaml } from '../../value/yaml-document.ts';
import type { UnreadInstaller } from '../types.ts';
import { installsNothing, mentionsKubernetes, moduleNameFromSource, namesInstaller } from './names.ts';
import { identifyGitOpsTool, HELMFILE, notFollowedReason } from './tools.ts';

const YAML_FILE = /\.ya?ml(?:\.(?:gotmpl|tmpl|tftpl|tpl|j2))?$/;
const TERRAGRUNT_FILE = /(?:^|\/)terragrunt(?:\.stack)?\.hcl$/;
const HELMFILE_PATH = /(?:^|\/)helmfile[^/]*$|(?:^|\/)helmfile\.d\//;
const QUOTED = /'[^'\n]*'|"[^"\n]*"/g;
const KUSTOMIZATION = /(?:^|\/)(?:kustomization\.ya?ml|Kustomization)$/;

export const mayBelongToAnotherTool = (path: string): boolean =>
  [YAML_FILE, TERRAGRUNT_FILE, KUSTOMIZATION].some((pattern) => pattern.test(path));

/** By the name of its folder, whether a Terraform module of the repository may install add-ons. */
export type LocalModules = ReadonlyMap<string, boolean>;

export function findUnreadInFile(file: TextFile, localModules: LocalModules): UnreadInstaller[] {
  // A line break in place of the BOM keeps the offsets, and lets `^` match the first line.
  const { path, text } = { ...file, text: file.text.replace(/^\uFEFF/, '\n') };
  if (TERRAGRUNT_FILE.test(path)) return findTerragruntUnit(path, text, localModules);

  const charts = KUSTOMIZATION.test(path) && /^helmChart(?:s|InflationGenerator)(?= *:)/m.exec(text);
  if (charts) {
    return [
      {
        span: spanOfMatch(path, charts),
        what: 'a kustomization with Helm charts',
        reason: notFollowedReason('Kustomize'),
      },
    ];
  }
  const releases = /^(?:releases|helmfiles)(?= *:)/m.exec(text);
  const listsCharts = (): boolean => [/^[ -]+chart *:/m, /^[ -]+name *:/m].every((key) => key.test(text));
  if (releases && (HELMFILE_PATH.test(path) || listsCharts()))
    return [{ span: spanOfMatch(path, releases), what: 'a helmfile', reason: notFollowedReason(HELMFILE) }];
  return findGitOpsObjects(path, text);
}

/** For a file that is not read as text. Most are encrypted, so only one that is visibly for a GitOps tool is listed. */
export function findUnreadInBytes(snapshot: Snapshot, path: string, reason: string): UnreadInstaller[] {
  const bytes = snapshot.readBytes(path);
  if ('failure' in bytes) return [];
  // In UTF-16, every other byte of ASCII text is zero.
  const ascii = Buffer.from(bytes).toString('latin1').replaceAll('\0', '');
  if (!/(?:fluxcd|argoproj)\.io\/|^(?:helmCharts|releases|helmfiles) *:/m.test(ascii)) return [];
  return [{ span: { file: path, start: 0, end: 0 }, what: code(path), reason: `it ${reason}` }];
}

const spanOfMatch = (file: string, match: RegExpExecArray, offset = 0): Span => ({
  file,
  start: offset + match.index,
  end: offset + match.index + match[0].length,
});

function findGitOpsObjects(path: string, text: string): UnreadInstaller[] {
  const found: UnreadInstaller[] = [];
  let offset = 0;
  for (const document of text.split(/^(?=---)/m)) {
    const kind = /^kind *:[ \t]*["']?(\w+)["']?/m.exec(document);
    const apiVersion = /^apiVersion *:[ \t]*["']?(\S+)/m.exec(document)?.[1] ?? '';
    const tool = kind && identifyGitOpsTool(apiVersion, kind[1] ?? '');
    if (kind && tool) {
      const name = readObjectName(document);
      const what = name ? `the ${tool} ${kind[1]} ${code(name)}` : `this ${tool} ${kind[1]}`;
      found.push({ span: spanOfMatch(path, kind, offset), what, reason: explainUnfollowed(text, document, tool) });
    }
    offset += document.length;
  }
  return found;
}

function explainUnfollowed(text: string, document: string, tool: string): string {
  // A template is not meant to parse.
  const parsed = /\{\{|[$%]\{|\{%/.test(document.replace(QUOTED, '')) ? undefined : parseYaml(document.trimStart());
  if (parsed && 'error' in parsed) return `it cannot be parsed: ${parsed.error}`;
  return Buffer.byteLength(text) > MAX_SEARCHED_BYTES
    ? 'its file is larger than the limit of 256 KiB, and no kustomization names it'
    : notFollowedReason(tool);
}

/** Undefined when a template computes it. */
function readObjectName(document: string): string | undefined {
  const metadata = /^metadata *:.*\r?\n((?:[ #].*\r?\n?|\r?\n)*)/m.exec(document)?.[1] ?? '';
  const indent = /^ +(?=\w)/m.exec(metadata)?.[0] ?? '';
  return new RegExp(`^${indent}name *: +(?:&\\w+ +)?["']?([\\w.-]+)["']?(?: +#.*| *)$`, 'm').exec(metadata)?.[1];
}

function findTerragruntUnit(path: string, text: string, localModules: LocalModules): UnreadInstaller[] {
  const settings = text.replace(/^[ \t]*(?:#|\/\/).*$/gm, (comment) => ' '.repeat(comment.length));
  // A file with neither a source nor an include holds the settings that the units below it share.
  const block = /^[ \t]*(?:terraform(?=\s*\{[^]{0,4000}?\bsource\s*=)|include\b|unit\b)/m.exec(settings);
  if (!block) return [];
  const folder = posix.dirname(path);
  // Without a source, the folder's name is the best clue to the module.
  const source = readTerragruntSource(settings) ?? `./${folder}`;
  const local = localModules.get(moduleNameFromSource(source));
  const isLocal = /^(?:[./]|\$\{(?:get_|dirname|path_))/.test(source);
  const isRelated = mentionsKubernetes(`${folder} ${settings}`) || namesInstaller(`${folder} ${source}`);
  const mayInstall = isLocal && local !== undefined ? local : !installsNothing(source) && isRelated;
  if (!mayInstall) return [];
  const reason = 'the scan cannot read all of its configuration, or cannot tell which module it deploys';
  return [{ span: spanOfMatch(path, block), what: `the Terragrunt unit ${code(folder)}`, reason }];
}

/** Undefined when the text does not show the module's name. Of a conditional, it is the last branch. */
function readTerragruntSource(settings: string): string | undefined {
  const written = /^terraform\s*\{[^]{0,4000}?\bsource\s*=(.*)/m.exec(settings)?.[1] ?? '';
  const source = written
    .split('"')
    .findLast((piece) => piece.includes('/'))
    ?.replace(/^\)\}/, '');
  return source !== undefined && /^\w[\w.-]*$/.test(moduleNameFromSource(source)) ? source : undefined;
}
