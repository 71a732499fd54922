// Readers of the edited text that no expression leads to, so that they are found by searching for its name.
import { posix } from 'node:path';
import { traversalNames } from '../../hcl/walk.ts';
import type { Snapshot } from '../../snapshot/snapshot.ts';
import { groupBy } from '../../util/group.ts';
import { memoize, memoizeWeak } from '../../util/memoize.ts';
import { folderAndAncestors } from '../../util/paths.ts';
import { code } from '../../text/prose.ts';
import type { Span } from '../../text/span.ts';
import { decline, unlessDeclined } from '../decline.ts';
import { ancestry, requireHclDocument, type HclNode } from '../syntax/hcl.ts';
import { isHcl, isModuleFile, isModuleJson, loadSourceText } from '../syntax/source.ts';
import type { ProofScanner } from './rescan.ts';
import { listEditedFiles, type CandidateFix } from './candidate.ts';
import { listCallerFolders, listModuleDocuments, listTestFiles } from './references.ts';

const SCRIPT =
  /(?:\.(?:sh|bash|ps1|py|mk|hcl)|(?:^|\/)(?:Makefile|[jJ]ustfile|(?:Taskfile|helmfile|kustomization)\.ya?ml))$/;
const PIPELINE = /(?:^|\/)(?:\.github\/workflows\/[^/]+|\.gitlab-ci|buildspec|atlantis)\.ya?ml$/;
const SCRIPT_FOLDERS = ['.', 'scripts', 'bin', 'hack', 'test', 'tests', '.github/workflows'];
/** Attributes that hold text for people, which may name a file without reading it. */
const PROSE_ATTRIBUTES = ['description', 'error_message'];
const ORDERING_ATTRIBUTES = ['depends_on', 'replace_triggered_by'];
/** The attributes through which a release or a managed add-on shows its values to other blocks. */
const VALUE_ATTRIBUTES = new Set(['values', 'set', 'set_list', 'set_sensitive', 'manifest', 'configuration_values']);

/** Declines if an unparsable file, a command, a test or a reference to the resource may read the edited text. */
export function checkUnfollowedReaders(
  candidate: CandidateFix,
  snapshot: Snapshot,
  isUnderstood: ProofScanner['isUnderstood'],
): void {
  const reported = candidate.rounds[0] ?? [];
  const roots = [...new Set(reported.flatMap(({ instances }) => instances.map(({ root }) => root)))];
  const declaringBlocks = reported.flatMap((finding) => finding.declaringBlocks);
  const files = listEditedFiles([candidate]);
  for (const folder of new Set(
    [...files, ...declaringBlocks.map(({ file }) => file)].map((file) => posix.dirname(file)),
  )) {
    checkModulesParse(folder, snapshot);
  }
  for (const file of files)
    if (!isHcl(file) && !isModuleJson(file)) {
      checkFileIsNotNamed(file, roots, snapshot, isUnderstood);
      checkTemplatesDoNotName(file, declaringBlocks, snapshot);
    }
  const convertsSets = [...candidate.steps.values()].flat().some(({ kind }) => kind === 'convert-nestings');
  if (candidate.impact === 'anything' && !convertsSets) return;
  for (const anchor of declaringBlocks) checkValuesAreNotRead(anchor, roots, snapshot);
}

function isUnparsable(file: string, snapshot: Snapshot): boolean {
  const real = snapshot.resolve(file);
  return (
    typeof real === 'string' && isHcl(file) && !unlessDeclined(() => requireHclDocument(loadSourceText(snapshot, real)))
  );
}

const declineUnparsable = (file: string): never => decline(`${code(file)} does not parse, and may read the same text`);

function checkModulesParse(folder: string, snapshot: Snapshot): void {
  for (const caller of listCallerFolders(snapshot, folder)) {
    const broken = snapshot.filesIn(caller).find((file) => isModuleFile(file) && isUnparsable(file, snapshot));
    if (broken) declineUnparsable(broken);
  }
}

const configurationFilesWith = memoizeWeak((snapshot: Snapshot) => {
  const all = snapshot.paths().filter(isModuleFile);
  return memoize((text: string) => all.filter((file) => snapshot.textOf(file).includes(text)));
});

/** The sources search as many YAML files of this size, so these are loaded already. */
const MAX_YAML_FILES = 6000;
const MAX_YAML_BYTES = 256 * 1024;

/** Argo CD Applications and helmfiles, which may name a values file anywhere in the repository. */
const listValuesFileLists = memoizeWeak((snapshot: Snapshot): string[] =>
  snapshot
    .paths()
    .filter((file) => /\.ya?ml$|helmfile[^/]*\.gotmpl$/.test(file) && !/(?:^|\/)templates\//.test(file))
    .filter((file) => (snapshot.store.files.get(file)?.size ?? 0) <= MAX_YAML_BYTES)
    .slice(0, MAX_YAML_FILES)
    .filter((file) => /valueFiles *:|^releases *:/m.test(snapshot.textOf(file))),
);

/** As many as the search for Applications has loaded. */
const MAX_TEMPLATES = 1000;

const listTemplatesWithValuesFiles = memoizeWeak((snapshot: Snapshot): string[] =>
  snapshot
    .paths()
    .filter((file) => /(?:^|\/)templates\/.*\.ya?ml$/.test(file))
    .slice(0, MAX_TEMPLATES)
    .filter((file) => /valueFiles *:/.test(snapshot.textOf(file))),
);

/** An Application that a chart switches off is in no scan, and will read the file once someone enables it. */
function checkTemplatesDoNotName(file: string, declaringBlocks: readonly Span[], snapshot: Snapshot): void {
  const template = listTemplatesWithValuesFiles(snapshot)
    .filter((other) => !declaringBlocks.some((block) => block.file === other))
    .find((other) => hasPathTo(file, snapshot.textOf(other), folderAndAncestors(posix.dirname(other))));
  if (template) decline(`the template ${code(template)} names ${code(file)} too`);
}

function checkFileIsNotNamed(
  file: string,
  roots: readonly string[],
  snapshot: Snapshot,
  isUnderstood: ProofScanner['isUnderstood'],
): void {
  const name = posix.basename(file);
  const withComputedName = configurationFilesWith(snapshot)(`}${posix.extname(file)}"`);
  const naming = configurationFilesWith(snapshot)(name);
  const broken = [...naming, ...withComputedName].find((other) => isUnparsable(other, snapshot));
  if (broken) declineUnparsable(broken);

  const nearby = new Set([posix.dirname(file), ...roots].flatMap(folderAndAncestors));
  const scripts = [...nearby]
    .flatMap((folder) => SCRIPT_FOLDERS.flatMap((below) => snapshot.filesIn(posix.join(folder, below))))
    .filter((other) => (SCRIPT.test(other) || PIPELINE.test(other)) && other !== file && !isUnderstood(other));
  const namesIt = (other: string, text: string): boolean =>
    hasPathTo(file, text, [posix.dirname(other), '.', ...roots]);
  const reader =
    naming.find((other) => listCommandStrings(other, snapshot).some((command) => namesIt(other, command))) ??
    scripts.find((other) => namesIt(other, snapshot.textOf(other)));
  if (reader) decline(`a command or a test in ${code(reader)} reads ${code(file)} too`);
  const declarer = listValuesFileLists(snapshot).find((other) => {
    const text = snapshot.textOf(other);
    return other !== file && text.includes(name) && namesIt(other, text) && !isUnderstood(other);
  });
  if (declarer) decline(`${code(declarer)} names ${code(file)} too, and cannot be read in full`);
}

/** The strings of several words in a Terraform file, such as a provisioner's command. A lone path is followed as an expression. */
function listCommandStrings(file: string, snapshot: Snapshot): string[] {
  const real = snapshot.resolve(file);
  if (typeof real !== 'string') return [];
  if (!isHcl(file)) return snapshot.textOf(file).match(/"[^"\n]*[^"\s:,] [^"\n]*"/g) ?? [];
  const { nodes, text } = requireHclDocument(loadSourceText(snapshot, real));
  const isCommand = (node: HclNode): boolean =>
    node.expression?.kind === 'template' &&
    node.expression.parts.some((part) => part.kind === 'text' && /\s/.test(part.text)) &&
    !isInAttribute(node, PROSE_ATTRIBUTES);
  return nodes.filter(isCommand).map(({ start, end }) => text.slice(start, end));
}

/** Whether a line of the text, other than a comment, has a path that leads to the file from one of the folders. */
function hasPathTo(file: string, text: string, folders: readonly string[]): boolean {
  // A shell variable at the start of a path most likely stands for one of the folders.
  const words = text.replace(/^\s*#.*$|\$\w+/gm, '').split(/[^\w./@+-]+/);
  return words
    .filter((word) => posix.basename(word) === posix.basename(file))
    .some((word) => folders.some((folder) => posix.join(folder, word) === file));
}

/** Looks for reads such as `helm_release.x.values` and `helm_release.x[0].metadata.values`, in code and in tests. */
function checkValuesAreNotRead(anchor: Span, roots: readonly string[], snapshot: Snapshot): void {
  const block = isHcl(anchor.file)
    ? requireHclDocument(loadSourceText(snapshot, anchor.file)).nodeAt(anchor)?.block
    : undefined;
  if (block?.type.name !== 'resource') return;
  const resource = block.labels.map(({ name }) => name).join('.');
  const folder = posix.dirname(anchor.file);
  const inModule = traversalsByFolder(snapshot)(folder).get(resource) ?? [];
  const readsValues = ({ names }: Traversal): boolean => names.slice(2).some((name) => VALUE_ATTRIBUTES.has(name));

  // Once the whole resource is in a local or an output, any read of such an attribute from one may be of this resource.
  const isPassedOn = inModule.some(({ names }) => names.length === 2 || names.at(-1) === 'metadata');
  const indirect = (isPassedOn ? [...new Set([folder, ...roots])] : []).flatMap((each) =>
    [...traversalsByFolder(snapshot)(each)].flatMap(([start, all]) => (/^(?:local|module)\./.test(start) ? all : [])),
  );
  const inJson = snapshot
    .filesIn(folder)
    .filter(isModuleJson)
    .flatMap((file) => traversalsInJson(file, resource, snapshot));
  const reader = [...inModule, ...indirect, ...inJson].find(readsValues);
  if (reader) decline(`${code(reader.file)} reads the values of ${code(resource)}`);
}

/** A reference without its indexes: `helm_release.x[0].values` has the names helm_release, x and values. */
interface Traversal {
  readonly file: string;
  readonly names: readonly string[];
}

/** A JSON file is only searched: the names that follow the resource's, up to the end of the interpolation. */
const traversalsInJson = (file: string, resource: string, snapshot: Snapshot): Traversal[] =>
  snapshot
    .textOf(file)
    .split(resource)
    .slice(1)
    .map((rest) => /^[.[][^}\n]*/.exec(rest)?.[0] ?? '')
    .map((steps) => ({ file, names: `${resource}${steps}`.split(/[^\w-]+/) }));

/** The references in a module and in its tests, by their first two names. Those in `depends_on` read nothing. */
const traversalsByFolder = memoizeWeak((snapshot: Snapshot) =>
  memoize((folder: string) => {
    const tests = listTestFiles(snapshot, folder).map((file) => requireHclDocument(loadSourceText(snapshot, file)));
    const all = [...listModuleDocuments(snapshot, folder), ...tests].flatMap(({ nodes, source: { file } }) =>
      nodes
        .filter((node) => node.expression?.kind === 'variable' && !isInAttribute(node, ORDERING_ATTRIBUTES))
        .map((node): Traversal => ({ file, names: listTraversalNames(node) })),
    );
    return groupBy(all, ({ names }) => names.slice(0, 2).join('.'));
  }),
);

/** Follows a reference outwards, also past wrappers as in `one(helm_release.x[*].metadata).values`. */
const listTraversalNames = (start: HclNode): string[] =>
  [...ancestry(start)].flatMap(({ expression }) => {
    if (expression?.kind === 'variable') return [expression.name];
    if (expression?.kind === 'splat') return traversalNames(expression.each) ?? [];
    return expression?.kind === 'attribute' ? [expression.name.name] : [];
  });

const isInAttribute = (node: HclNode, names: readonly string[]): boolean =>
  [...ancestry(node)].some(({ entry }) => names.includes(entry?.key?.name ?? ''));
