import type { Install } from '../../model/install.ts';
import type { FixStep } from '../../findings/intent.ts';
import type { ValuesLayer } from '../../helm/values/types.ts';
import { getOrCreate, memoizeWeak } from '../../util/memoize.ts';
import { possibleValues, textOf } from '../../value/access.ts';
import type { KeyPath, Value } from '../../value/value.ts';
import { pathKey } from './candidate.ts';

/** A scalar, an unknown value or an empty list that some layer of an install sets, in some branch of its conditions. */
export interface ValueLeaf {
  readonly path: KeyPath;
  readonly value: Value;
  readonly layer: ValuesLayer;
}

interface LeafIndex {
  readonly all: ValueLeaf[];
  /** The contents at each path. A map, or a list with items, has none. */
  readonly byPath: Map<string, Set<string>>;
}

const contentKey = (value: Value): string => `${value.kind} ${textOf(value)}`;

const indexLeaves = memoizeWeak((install: Install): LeafIndex => {
  const leaves: LeafIndex = { all: [], byPath: new Map() };
  for (const layer of install.values.layers) collectLeaves({ path: [], value: layer.tree, layer }, leaves);
  return leaves;
});

function collectLeaves({ path, value: either, layer }: ValueLeaf, leaves: LeafIndex): void {
  const contents = getOrCreate(leaves.byPath, pathKey(path), () => new Set<string>());
  for (const value of possibleValues(either)) {
    if (value.kind === 'map') {
      for (const [name, entry] of value.entries)
        collectLeaves({ path: [...path, name], value: entry.value, layer }, leaves);
    } else if (value.kind === 'list' && value.items.length > 0) {
      for (const [index, item] of value.items.entries())
        collectLeaves({ path: [...path, index], value: item, layer }, leaves);
    } else {
      contents.add(contentKey(value));
      leaves.all.push({ path, value, layer });
    }
  }
}

/** Whether what the steps move or add is where they meant it to be. A variable's type can drop it on the way. */
export function valuesReachDestinations(steps: readonly FixStep[], after: Install): boolean {
  return steps.every((step) => {
    if (step.kind !== 'move-value' && step.kind !== 'add-value') return true;
    return indexLeaves(after).byPath.has(pathKey(step.kind === 'move-value' ? step.to : step.path));
  });
}

/** The values at paths that no layer had before. A scalar that only became a list or a map is not among them. */
export function findLeavesAtNewPaths(before: Install, after: Install): ValueLeaf[] {
  const [old, now] = [indexLeaves(before).byPath, indexLeaves(after).byPath];
  const wasReshaped = (key: string): boolean => Boolean(old.get(key)?.size) && now.get(key)?.size === 0;
  return indexLeaves(after).all.filter(
    ({ path }) => !old.has(pathKey(path)) && !path.some((_, depth) => wasReshaped(pathKey(path.slice(0, depth)))),
  );
}

/** Whether every value is what it was, and where it was unless the steps moved or removed it. */
export function preservesValues(steps: readonly FixStep[], before: Install, after: Install): boolean {
  const removed = new Set(steps.flatMap((step) => (step.kind === 'remove-value' ? pathKey(step.path) : [])));
  const moved = new Map(steps.flatMap((step) => (step.kind === 'move-value' ? [[pathKey(step.from), step.to]] : [])));
  const { byPath } = indexLeaves(after);

  // A fix that has others folded into it can move a value more than once.
  const isKept = (path: KeyPath, content: string, moves: readonly string[]): boolean =>
    byPath.get(pathKey(path))?.has(content) ||
    path.some((_, at) => {
      const from = pathKey(path.slice(0, at + 1));
      const to = moves.includes(from) ? undefined : moved.get(from);
      return removed.has(from) || (to && isKept([...to, ...path.slice(at + 1)], content, [...moves, from]));
    });
  // An empty list may be filled.
  return indexLeaves(before).all.every(
    ({ path, value }) => value.kind === 'list' || isKept(path, contentKey(value), []),
  );
}
