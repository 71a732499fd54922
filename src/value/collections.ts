import { inheritMarks, mayHaveUnlistedItems, possibleValues, unknown, valueAt } from './access.ts';
import type { KeyPath, MapEntry, Value } from './value.ts';

/** What can be seen of a list or a map, in every branch of an unknown condition. */
export interface Listing<Item> {
  readonly items: readonly Item[];
  /** Why there may be more items, as a clause that can follow "because" in a message. */
  readonly hidden?: string;
  /** It rests on a default that nothing in view confirms. */
  readonly assumed: boolean;
}

/** Stands in for a required argument that is missing. */
export const NOT_GIVEN = unknown('none is given');

/** An attribute of a resource, or an output of a module, that only the apply knows. */
export const unknownUntilApply = (address: string, ...path: KeyPath): Value =>
  unknown('it is known only after apply', { reference: { address, path } });

export const unlessNull = (value: Value | undefined): Value | undefined => (value?.kind === 'null' ? undefined : value);

/** Why a value is not known, as a clause that can follow "because" in a message. */
export const explainUnknown = (value: Value): string =>
  value.kind === 'unknown' ? value.reason : 'it is only partly known';

function explainHiddenItems(branch: Value): string | undefined {
  if (branch.kind === 'null') return undefined;
  if (branch.kind === 'list' || branch.kind === 'map')
    return mayHaveUnlistedItems(branch) ? explainUnknown(branch) : undefined;
  return branch.kind === 'unknown' ? branch.reason : 'it is neither a list nor a map';
}

function buildListing<Item>(collection: Value | undefined, itemsIn: (branch: Value) => Item[]): Listing<Item> {
  const branches = collection ? possibleValues(collection) : [];
  return {
    items: branches.flatMap(itemsIn),
    hidden: branches.map(explainHiddenItems).find((reason) => reason !== undefined),
    assumed: branches.some((branch) => branch.assumed),
  };
}

function listBranchEntries(branch: Value): MapEntry[] {
  if (branch.kind !== 'map') return [];
  return Array.from(branch.entries.values(), ({ key, value }) => ({ key, value: inheritMarks(value, branch, key) }));
}

export const listEntries = (map: Value | undefined): Listing<MapEntry> => buildListing(map, listBranchEntries);

/** The items of a list or the values of a map, as `for_each` takes either. */
export const listItems = (collection: Value | undefined): Listing<Value> =>
  buildListing(collection, (branch) => {
    const items = branch.kind === 'list' ? branch.items : listBranchEntries(branch).map((entry) => entry.value);
    return items.flatMap((item) => possibleValues(inheritMarks(item, branch))).filter((item) => item.kind !== 'null');
  });

/** Like `valueAt` for one key, but it keeps the branches of an unknown condition. */
export function getMember(parent: Value | undefined, key: string): Value | undefined {
  if (parent?.kind !== 'unknown' || !parent.candidates) return valueAt(parent, [key]);
  const members = parent.candidates.map((candidate) => getMember(candidate, key));
  if (members.every((member) => member === undefined)) return undefined;
  const candidates = members.map((member): Value => member ?? { kind: 'null' });
  return inheritMarks({ ...unknown(parent.reason, { origin: parent.origin }), candidates }, parent);
}
