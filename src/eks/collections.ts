import { inheriting, mayHoldUnlisted, possibilitiesOf, unknown, valueAt } from '../value/access.ts';
import type { KeyPath, MapEntry, Value } from '../value/value.ts';

/** What can be seen of a list or a map, in every branch of an unknown condition. */
export interface Listing<Item> {
  readonly items: readonly Item[];
  /** Why there may be more. Follows "because". */
  readonly hidden?: string;
  /** It rests on a default that nothing in view confirms. */
  readonly assumed: boolean;
}

/** Stands in for a required argument that is missing. */
export const NOT_GIVEN = unknown('none is given');

/** An attribute of a resource, or an output of a module, that only the apply knows. */
export const symbolOf = (address: string, ...path: KeyPath): Value =>
  unknown('it is known only after apply', { reference: { address, path } });

export const unlessNull = (value: Value | undefined): Value | undefined => (value?.kind === 'null' ? undefined : value);

/** Follows "because". */
export const whyUnknown = (value: Value): string =>
  value.kind === 'unknown' ? value.reason : 'it is only partly known';

function whyHidden(branch: Value): string | undefined {
  if (branch.kind === 'null') return undefined;
  if (branch.kind === 'list' || branch.kind === 'map') return mayHoldUnlisted(branch) ? whyUnknown(branch) : undefined;
  return branch.kind === 'unknown' ? branch.reason : 'it is neither a list nor a map';
}

function listing<Item>(collection: Value | undefined, itemsIn: (branch: Value) => Item[]): Listing<Item> {
  const branches = collection ? possibilitiesOf(collection) : [];
  return {
    items: branches.flatMap(itemsIn),
    hidden: branches.map(whyHidden).find((reason) => reason !== undefined),
    assumed: branches.some((branch) => branch.assumed),
  };
}

function entriesIn(branch: Value): MapEntry[] {
  if (branch.kind !== 'map') return [];
  return Array.from(branch.entries.values(), ({ key, value }) => ({ key, value: inheriting(value, branch, key) }));
}

export const entriesOf = (map: Value | undefined): Listing<MapEntry> => listing(map, entriesIn);

/** The items of a list or the values of a map, as `for_each` takes either. */
export const itemsOf = (collection: Value | undefined): Listing<Value> =>
  listing(collection, (branch) => {
    const items = branch.kind === 'list' ? branch.items : entriesIn(branch).map((entry) => entry.value);
    return items.flatMap((item) => possibilitiesOf(inheriting(item, branch))).filter((item) => item.kind !== 'null');
  });

/** Like `valueAt` for one key, but it keeps the branches of an unknown condition. */
export function memberOf(parent: Value | undefined, key: string): Value | undefined {
  if (parent?.kind !== 'unknown' || !parent.candidates) return valueAt(parent, [key]);
  const members = parent.candidates.map((candidate) => memberOf(candidate, key));
  if (members.every((member) => member === undefined)) return undefined;
  const candidates = members.map((member): Value => member ?? { kind: 'null' });
  return inheriting({ ...unknown(parent.reason, { origin: parent.origin }), candidates }, parent);
}
