import type { Install } from '../../eks/model.ts';
import type { Step } from '../../findings/intent.ts';
import type { Layer } from '../../helm/values/types.ts';
import { cached, perObject } from '../../text/once.ts';
import { possibilitiesOf, textOf } from '../../value/access.ts';
import type { KeyPath, Value } from '../../value/value.ts';
import { pathKey } from './candidate.ts';

/** A scalar, an unknown value or an empty list that some layer of an install sets, in some branch of its conditions. */
export interface Leaf {
  readonly path: KeyPath;
  readonly value: Value;
  readonly layer: Layer;
}

interface Leaves {
  readonly all: Leaf[];
  /** The contents at each path. A map, or a list with items, has none. */
  readonly byPath: Map<string, Set<string>>;
}

const contentOf = (value: Value): string => `${value.kind} ${textOf(value)}`;

const leavesOf = perObject((install: Install): Leaves => {
  const leaves: Leaves = { all: [], byPath: new Map() };
  for (const layer of install.values.layers) collect({ path: [], value: layer.tree, layer }, leaves);
  return leaves;
});

function collect({ path, value: either, layer }: Leaf, leaves: Leaves): void {
  const contents = cached(leaves.byPath, pathKey(path), () => new Set<string>());
  for (const value of possibilitiesOf(either)) {
    if (value.kind === 'map') {
      for (const [name, entry] of value.entries) collect({ path: [...path, name], value: entry.value, layer }, leaves);
    } else if (value.kind === 'list' && value.items.length > 0) {
      for (const [index, item] of value.items.entries())
        collect({ path: [...path, index], value: item, layer }, leaves);
    } else {
      contents.add(contentOf(value));
      leaves.all.push({ path, value, layer });
    }
  }
}

/** Whether what the steps move or add is where they meant it to be. A variable's type can drop it on the way. */
export function hasArrived(steps: readonly Step[], after: Install): boolean {
  return steps.every((step) => {
    if (step.kind !== 'move-value' && step.kind !== 'add-value') return true;
    return leavesOf(after).byPath.has(pathKey(step.kind === 'move-value' ? step.to : step.path));
  });
}

/** The values at paths that no layer had before. A scalar that only became a list or a map is not among them. */
export function leavesAtNewPaths(before: Install, after: Install): Leaf[] {
  const [old, now] = [leavesOf(before).byPath, leavesOf(after).byPath];
  const wasReshaped = (key: string): boolean => Boolean(old.get(key)?.size) && now.get(key)?.size === 0;
  return leavesOf(after).all.filter(
    ({ path }) => !old.has(pathKey(path)) && !path.some((_, depth) => wasReshaped(pathKey(path.slice(0, depth)))),
  );
}

/** Whether every value is what it was, and where it was unless the steps moved or removed it. */
export function keepsValues(steps: readonly Step[], before: Install, after: Install): boolean {
  const removed = new Set(steps.flatMap((step) => (step.kind === 'remove-value' ? pathKey(step.path) : [])));
  const moved = new Map(steps.flatMap((step) => (step.kind === 'move-value' ? [[pathKey(step.from), step.to]] : [])));
  const { byPath } = leavesOf(after);

  // A fix that has others folded into it can move a value more than once.
  const isKept = (path: KeyPath, content: string, moves: readonly string[]): boolean =>
    byPath.get(pathKey(path))?.has(content) ||
    path.some((_, at) => {
      const from = pathKey(path.slice(0, at + 1));
      const to = moves.includes(from) ? undefined : moved.get(from);
      return removed.has(from) || (to && isKept([...to, ...path.slice(at + 1)], content, [...moves, from]));
    });
  // An empty list may be filled.
  return leavesOf(before).all.every(({ path, value }) => value.kind === 'list' || isKept(path, contentOf(value), []));
}
