import { posix } from 'node:path';
import type { Expression } from '../../hcl/ast.ts';
import type { Snapshot } from '../../snapshot/snapshot.ts';
import { groupBy } from '../../text/group.ts';
import { cached } from '../cache.ts';
import { decline } from '../decline.ts';
import { hclOf, literalText, type HclDocument, type HclNode } from '../syntax/hcl.ts';
import { sourceOf } from '../syntax/source.ts';

/** A place that reads a local, a variable or a file. */
export interface Reference {
  /** `['local', 'a', 'b']` as far as it is written out, or `['file', path]`. */
  readonly path: readonly string[];
  readonly document: HclDocument;
  readonly node: HclNode;
}

interface Module {
  /** By the first three steps of their paths. */
  readonly exact: ReadonlyMap<string, Reference[]>;
  /** By the first two. */
  readonly named: ReadonlyMap<string, Reference[]>;
  /** The text of its JSON files, which are not searched any closer. */
  readonly json: string;
}

const modules = new WeakMap<Snapshot, Map<string, Module>>();

const keyOf = (path: readonly string[], steps: number): string => JSON.stringify(path.slice(0, steps));

/** The references in a module that read some or all of what is at the path. Declines if there may be others. */
export function referencesTo(snapshot: Snapshot, folder: string, path: readonly string[]): Reference[] {
  const { exact, named, json } = cached(
    cached(modules, snapshot, () => new Map<string, Module>()),
    folder,
    () => read(snapshot, folder),
  );
  if (json.includes(path.slice(0, 2).join('.'))) decline('a JSON file may read it too');
  const near =
    path.length > 2 ? [2, 3].flatMap((steps) => exact.get(keyOf(path, steps)) ?? []) : named.get(keyOf(path, 2));
  return (near ?? []).filter((reference) => reference.path.every((step, at) => (path[at] ?? step) === step));
}

function read(snapshot: Snapshot, folder: string): Module {
  const files = snapshot.filesIn(folder).flatMap((file) => {
    const real = /\.(?:tf|tofu)(?:\.json)?$/.test(file) && snapshot.resolve(file);
    return typeof real === 'string' ? [real] : [];
  });
  const references = files
    .filter((file) => !file.endsWith('.json'))
    .flatMap((file) => {
      const document = hclOf(sourceOf(snapshot, file));
      return document.nodes.flatMap((node) => {
        const path = namePath(node) ?? filePath(node.expression, folder);
        return path ? [{ path, document, node }] : [];
      });
    });
  return {
    exact: groupBy(references, ({ path }) => keyOf(path, 3)),
    named: groupBy(references, ({ path }) => keyOf(path, 2)),
    json: files.flatMap((file) => (file.endsWith('.json') ? snapshot.textOf(file) : [])).join('\n'),
  };
}

function namePath(node: HclNode): string[] | undefined {
  const { expression } = node;
  if (expression?.kind !== 'variable' || !['local', 'var'].includes(expression.name)) return undefined;
  const path = [expression.name];
  for (let here = node; here.parent; here = here.parent) {
    const step = stepInto(here.expression, here.parent.expression);
    if (step === undefined) break;
    path.push(step);
  }
  return path;
}

function stepInto(target: Expression | undefined, outer: Expression | undefined): string | undefined {
  if (outer?.kind === 'attribute') return outer.name.name;
  if (outer?.kind !== 'index' || outer.target !== target) return undefined;
  return outer.key.kind === 'literal' ? String(outer.key.value) : literalText(outer.key);
}

/** For `"values.yaml"` and `"${path.module}/values.yaml"`. The installs that read a computed path are found by origin. */
function filePath(expression: Expression | undefined, folder: string): string[] | undefined {
  if (expression?.kind !== 'template' || expression.style !== 'quoted') return undefined;
  const [first, ...rest] = expression.parts;
  const base = first?.kind === 'interpolation' ? first.expression : undefined;
  const isRooted = base?.kind === 'attribute' && base.target.kind === 'variable' && base.target.name === 'path';
  const name = literalText(isRooted ? { ...expression, parts: rest } : expression);
  return name?.includes('.') ? ['file', posix.join(folder, name)] : undefined;
}
