import type { Snapshot } from '../../snapshot/snapshot.ts';
import { inheritMarks, valueAt } from '../../value/access.ts';
import type { KeyPath, MapValue } from '../../value/value.ts';
import { decline } from '../decline.ts';
import { findEntryByKeyOrigin, findMapByOrigin } from '../syntax/locate.ts';
import type { EntryContainer, DocumentEntry } from '../syntax/tree.ts';

/** Where a new key goes: under the names that are not there yet, in the deepest map that is. */
export interface Destination {
  readonly container: EntryContainer;
  readonly names: readonly string[];
}

/** The entry that wrote a path of a document's tree. */
export function findEntryAtPath(snapshot: Snapshot, tree: MapValue, path: KeyPath): DocumentEntry {
  const parent = valueAt(tree, path.slice(0, -1));
  const key = parent?.kind === 'map' ? parent.entries.get(String(path.at(-1)))?.key : undefined;
  if (!parent || !key || inheritMarks(key, parent).sensitive)
    decline('the key is computed or is part of a sensitive value');
  return findEntryByKeyOrigin(snapshot, key.origin, key.value);
}

/** How many steps of the path the tree has. */
export function countExistingSteps(tree: MapValue, path: KeyPath): number {
  const isThere = (depth: number): boolean => {
    const parent = valueAt(tree, path.slice(0, depth));
    const step = path[depth];
    if (parent?.kind === 'list') return typeof step === 'number' && step < parent.items.length;
    return parent?.kind === 'map' && typeof step === 'string' && parent.entries.has(step);
  };
  let depth = 0;
  while (isThere(depth)) depth++;
  return depth;
}

/** `from` is the path of the key that moves there. */
export function findDestination(snapshot: Snapshot, tree: MapValue, to: KeyPath, from: KeyPath = []): Destination {
  const shared = from.findIndex((step, at) => step !== to[at]);
  // A key that moves below its own name makes room for its new parent.
  const depth = shared < 0 && from.length > 0 ? from.length - 1 : countExistingSteps(tree, to);
  const path = to.slice(0, depth);
  const parent = valueAt(tree, path);
  const names = to.slice(depth);
  if (parent?.kind !== 'map' || parent.sensitive || names.length === 0)
    decline('the destination is already set, or its parent is sensitive or is not a map');
  if (!names.every((name) => typeof name === 'string'))
    decline('the destination is in a list item that does not exist yet');
  if (parent.open && names.length > 1)
    decline('part of the map cannot be read, and a new parent key could replace one that is set there');

  // Of the objects that `merge` joins, take the one that the key comes from, or else the last.
  const isAbove = depth < from.length && (shared < 0 || depth <= shared);
  const neighbour = isAbove ? from[depth] : [...parent.entries.keys()].at(-1);
  const container =
    neighbour === undefined
      ? findMapByOrigin(snapshot, parent.origin)
      : findEntryAtPath(snapshot, tree, [...path, neighbour]).container;
  return { container, names };
}
