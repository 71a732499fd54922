// The references of a module, indexed forwards: from a name to the expressions that read it.
//
// This is apart from terraform/references/graph.ts on purpose. That graph shows what the evaluator runs, but an edit must be
// safe for everyone who runs the code. So this index also has the files that the evaluator passes over, such as a `main.tf`
// beside a `main.tofu`, and expressions that an override file replaces. Where it cannot read a file, it declines the fix.
import { posix } from 'node:path';
import type { Block, Expression } from '../../hcl/ast.ts';
import { literalText } from '../../hcl/walk.ts';
import type { Snapshot } from '../../snapshot/snapshot.ts';
import { groupBy } from '../../util/group.ts';
import { memoize, memoizeWeak } from '../../util/memoize.ts';
import { code } from '../../text/prose.ts';
import { decline } from '../decline.ts';
import { type HclDocument, type HclNode, requireHclDocument } from '../syntax/hcl.ts';
import { isModuleFile, loadSourceText } from '../syntax/source.ts';
import { literalKeyName, SOME_ITEM, SOME_KEY, type TaintPath } from './taint.ts';

/** The node of the `local`, `var` or `module` that a reference starts with. */
interface NodeLocation {
  readonly document: HclDocument;
  readonly node: HclNode;
}

interface NamedReference extends NodeLocation {
  /** `['local', 'a', 'b']` as far as it is written out. */
  readonly path: readonly string[];
}

interface ModuleReferences {
  readonly documents: readonly HclDocument[];
  /** The references, keyed by the first three steps of their paths. */
  readonly exact: ReadonlyMap<string, NamedReference[]>;
  /** The same references, keyed by the first two steps. */
  readonly named: ReadonlyMap<string, NamedReference[]>;
  /** Its JSON files and its tests, which are only searched for a name. */
  readonly searched: readonly string[];
}

const pathPrefixKey = (path: TaintPath['path'], steps: number): string =>
  JSON.stringify(path.slice(0, steps).map(String));

const moduleReferenceCache = memoizeWeak((snapshot: Snapshot) =>
  memoize((folder: string) => indexModuleReferences(snapshot, folder)),
);
const getModuleReferences = (snapshot: Snapshot, folder: string): ModuleReferences =>
  moduleReferenceCache(snapshot)(folder);

/** The references in a module that may read some or all of what is at the path. Declines if there may be others. */
export function findReferences(snapshot: Snapshot, folder: string, path: TaintPath['path']): NodeLocation[] {
  const { exact, named, searched } = getModuleReferences(snapshot, folder);
  const name = path.slice(0, 2).join('.');
  const reader = searched.find((file) => snapshot.textOf(file).includes(name));
  if (reader) decline(`${code(reader)} also uses ${code(name)}, which holds the text`);
  const isNarrow = path[2] !== undefined && path[2] !== SOME_KEY && path[2] !== SOME_ITEM;
  const near = isNarrow
    ? [2, 3].flatMap((steps) => exact.get(pathPrefixKey(path, steps)) ?? [])
    : named.get(pathPrefixKey(path, 2));
  return (near ?? []).map(({ document, node }) => ({ document, node }));
}

/** The folder of the local module that a block calls. */
export function resolveCalledFolder(snapshot: Snapshot, { type, body }: Block, folder: string): string | undefined {
  const source =
    type.name === 'module' && literalText(body.attributes.find(({ name }) => name.name === 'source')?.value);
  const called = source && /^\.\.?(?:\/|$)/.test(source) && snapshot.resolve(posix.join(folder, source));
  return typeof called === 'string' ? called : undefined;
}

/** The calls of a module, anywhere in the repository. `repeated`: with `count` or `for_each`. */
export function findCallsToFolder(
  snapshot: Snapshot,
  called: string,
): { folder: string; name: string; repeated: boolean }[] {
  const files = (filesByCallee(snapshot).get(called) ?? []).map(({ file }) => file);
  const json = files.find((file) => file.endsWith('.json'));
  if (json) decline(`the text reaches an output that ${code(json)} may read`);
  return [...new Set(files.map((file) => posix.dirname(file)))].flatMap((folder) =>
    getModuleReferences(snapshot, folder)
      .documents.flatMap((document) => document.top.entries.flatMap((entry) => document.nodeAt(entry)?.block ?? []))
      .filter((block) => resolveCalledFolder(snapshot, block, folder) === called)
      .map(({ labels, body }) => ({
        folder,
        name: labels[0]?.name ?? '',
        repeated: body.attributes.some(({ name }) => name.name === 'count' || name.name === 'for_each'),
      })),
  );
}

/** A module's folder and the folders of all that call it, at any depth, whether or not their files parse. */
export function listCallerFolders(snapshot: Snapshot, folder: string): Set<string> {
  const folders = new Set([folder]);
  for (const called of folders) {
    for (const { file } of filesByCallee(snapshot).get(called) ?? []) folders.add(posix.dirname(file));
  }
  return folders;
}

export const listModuleDocuments = (snapshot: Snapshot, folder: string): readonly HclDocument[] =>
  getModuleReferences(snapshot, folder).documents;

/** The files that `terraform test` and `tofu test` run for a module. */
export const listTestFiles = (snapshot: Snapshot, folder: string): string[] =>
  [folder, posix.join(folder, 'tests')]
    .flatMap((each) => snapshot.filesIn(each))
    .filter((file) => /\.(?:tf|tofu)test\.hcl$/.test(file));

/** The files that seem to call each module. A text search finds them, so that no other file needs to be parsed. */
const filesByCallee = memoizeWeak((snapshot: Snapshot): ReadonlyMap<unknown, { file: string }[]> => {
  const calls = snapshot
    .paths()
    .filter(isModuleFile)
    .flatMap((file) =>
      Array.from(snapshot.textOf(file).matchAll(/\bsource"?\s*[=:]\s*"(\.[^"\n]*)"/g), ([, source = '']) => ({
        file,
        called: snapshot.resolve(posix.join(posix.dirname(file), source)),
      })),
    );
  return groupBy(calls, ({ called }) => called);
});

function indexModuleReferences(snapshot: Snapshot, folder: string): ModuleReferences {
  const files = snapshot.filesIn(folder).flatMap((file) => {
    const real = isModuleFile(file) && snapshot.resolve(file);
    return typeof real === 'string' ? [real] : [];
  });
  const documents = files
    .filter((file) => !file.endsWith('.json'))
    .map((file) => requireHclDocument(loadSourceText(snapshot, file)));
  const references = documents.flatMap((document) =>
    document.nodes.flatMap((node) => {
      const path = readReferencePath(node);
      return path ? [{ path, document, node }] : [];
    }),
  );
  return {
    documents,
    exact: groupBy(references, ({ path }) => pathPrefixKey(path, 3)),
    named: groupBy(references, ({ path }) => pathPrefixKey(path, 2)),
    searched: [...files.filter((file) => file.endsWith('.json')), ...listTestFiles(snapshot, folder)],
  };
}

function readReferencePath(node: HclNode): string[] | undefined {
  const { expression } = node;
  if (expression?.kind !== 'variable' || !['local', 'var', 'module'].includes(expression.name)) return undefined;
  const path = [expression.name];
  for (let here = node; here.parent; here = here.parent) {
    const step = readTraversalStep(here.expression, here.parent.expression);
    if (step === undefined) break;
    path.push(step);
  }
  return path;
}

function readTraversalStep(target: Expression | undefined, outer: Expression | undefined): string | undefined {
  if (outer?.kind === 'attribute') return outer.name.name;
  return outer?.kind === 'index' && outer.target === target ? literalKeyName(outer.key) : undefined;
}
