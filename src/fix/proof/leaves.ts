// Compares an install's values before and after a fix, leaf by leaf, whichever rule asked for the fix.
import type { FixStep } from '../../findings/intent.ts';
import type { ValuesLayer } from '../../helm/values/types.ts';
import type { Install } from '../../model/install.ts';
import { code } from '../../text/prose.ts';
import { spanKey } from '../../text/span.ts';
import { getOrCreate, memoizeWeak } from '../../util/memoize.ts';
import { possibleValues, textOf, formatPath, isBlank, mayHaveUnlistedItems } from '../../value/access.ts';
import { toPieces } from '../../value/strings.ts';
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

/** Why a value must not be switched on at its new path: it would wipe out the chart's default. */
export function explainHarmfulBlank({ path, value, layer }: ValueLeaf, install: Install): string | undefined {
  // A `set` entry pads a list with nulls up to its index, and nobody typed those.
  const isPadding = typeof path.at(-1) === 'number' && !value.origin;
  if (isPadding || !listAlternatives(value, layer).some(isBlank) || !mayHaveDefault(install, path)) return undefined;
  return `the value of ${code(formatPath(path))} can be null or empty, and would then replace the chart's default`;
}

/** Text that is parsed again, as a `set` value or YAML is, keeps its alternatives only where it was interpolated. */
function listAlternatives(value: Value, layer: ValuesLayer): Value[] {
  if (value.kind !== 'unknown' || !value.origin) return [value];
  const place = spanKey(value.origin);
  const holes = toPieces(layer.kind === 'set' ? layer.entry.value : layer.source).flatMap((piece) =>
    'hole' in piece && piece.hole.origin && spanKey(piece.hole.origin) === place ? [piece.hole] : [],
  );
  return holes.flatMap(possibleValues);
}

function mayHaveDefault(install: Install, path: KeyPath): boolean {
  const releases = install.kind === 'helm' ? (install.chart?.version.releases ?? []) : [];
  const isSubchartKey = (key: { key: string }): boolean => key.key === path[0];
  return (
    releases.length === 0 ||
    releases.some((release) => {
      const knowledge = release.knowledge();
      return !knowledge || knowledge.mayHaveDefault(path) || knowledge.subcharts().some(isSubchartKey);
    })
  );
}

/** Why a value must not be switched on at its new path: another of the install's layers may set that path already. */
export function explainOccupiedDestination({ path }: ValueLeaf, { values }: Install): string | undefined {
  const key = code(formatPath(path));
  if (values.unreadLayer) return `values that cannot be read may already set ${key} (${values.unreadLayer})`;
  const isTaken = values.layers.some(({ tree, injected }) => !injected && maySet(tree, path));
  return isTaken ? `other values of the install may already set ${key}` : undefined;
}

function maySet(value: Value, [step, ...rest]: KeyPath): boolean {
  return possibleValues(value).some((branch) => {
    if (step === undefined) return branch.kind !== 'null';
    const child =
      branch.kind === 'map'
        ? branch.entries.get(String(step))?.value
        : branch.kind === 'list' && typeof step === 'number' && branch.items[step];
    return mayHaveUnlistedItems(branch) || (child ? maySet(child, rest) : false);
  });
}
