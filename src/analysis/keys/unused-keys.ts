import type { Install } from '../../model/install.ts';
import type { Cause } from '../../findings/finding.ts';
import type { ValuesLayer } from '../../helm/values/types.ts';
import { groupBy } from '../../util/group.ts';
import { isSpanWithin, spanKey, type Span } from '../../text/span.ts';
import { formatPath, possibleValues, startsWithPath, valueAt } from '../../value/access.ts';
import { valueSignature } from '../../value/signature.ts';
import type { KeyPath, MapEntry, StringValue, Value } from '../../value/value.ts';
import { isValidDestination, type ValuesContract } from './values-contract.ts';
import { suggestKeys } from './key-suggestions.ts';
import { isFileName } from './vocabulary.ts';

/** A key that the user set and that the chart or add-on does not read. */
export interface UnusedKey {
  readonly layer: ValuesLayer;
  readonly path: KeyPath;
  readonly key: StringValue;
  readonly value: Value;
  readonly span: Span;
  /** Where to move it. */
  readonly to?: KeyPath;
  /** The key that was meant, if that key already has a value. */
  readonly occupiedDestination?: KeyPath;
  /** `occupiedDestination` has the same value, so nothing is lost. */
  readonly repeated?: boolean;
  readonly possible: readonly KeyPath[];
}

/** Unused keys under one wrong parent. Those that can be moved form one group with one fix, and the rest another. */
export interface UnusedKeyGroup {
  readonly top: KeyPath;
  readonly subject: string;
  readonly unusedKeys: readonly [UnusedKey, ...UnusedKey[]];
  /** Another key under the same parent has several possible destinations, so moving only these would be half a fix. */
  readonly needsChoice: boolean;
  /** An ignore comment covers these keys, or a key inside one of them. */
  readonly ignored?: 'all' | 'part';
  /** The keys stand in a document that was written for another chart. */
  readonly otherChart?: Cause;
}

interface KeyInLayer {
  readonly layer: ValuesLayer;
  readonly path: KeyPath;
  readonly entry: MapEntry;
}

export function groupUnusedKeys(install: Install, contract: ValuesContract): UnusedKeyGroup[] {
  const tops = listUserWrittenLayers(install).flatMap((layer) =>
    findTopmostUnusedKeys(layer, layer.tree, [], contract),
  );
  return [...groupBy(tops, ({ path }) => formatPath(path))].flatMap(([name, places]) => {
    const all = places.flatMap((place) => findDestinations(place, install, contract));
    // The branches of an unknown condition can hold the same typed key.
    const distinct = new Map(
      all.map((unusedKey) => [`${spanKey(unusedKey.span)} ${formatPath(unusedKey.path)}`, unusedKey]),
    );
    const parts = groupBy(distinct.values(), ({ to }) => (to ? name : `${name} unmatched`));
    const needsChoice = all.some(
      ({ possible, occupiedDestination: taken, repeated }) => possible.length > 0 || (taken && !repeated),
    );
    return Array.from(parts, ([subject, unusedKeys]) => ({ top: places[0].path, subject, unusedKeys, needsChoice }));
  });
}

/**
 * The layers that the user wrote. This leaves out those that a module adds, and those that an unescaped comma splits
 * off a `set` value, which `helm-set-syntax` reports.
 */
export function listUserWrittenLayers({ values: { layers } }: Install): ValuesLayer[] {
  return layers.filter((layer, at) => {
    const previous = layers[at - 1];
    const continues = layer.kind === 'set' && previous?.kind === 'set' && previous.entry === layer.entry;
    return !layer.injected && (!continues || layer.conditional);
  });
}

/** An ignored null, `{}` or `[]` loses nothing, unless it is a variable's default that a caller may replace. */
function isEmpty(value: Value): boolean {
  if (value.assumed) return false;
  if (value.kind === 'list') return !value.open && value.items.length === 0;
  if (value.kind === 'map') return !value.open && [...value.entries.values()].every((entry) => isEmpty(entry.value));
  return value.kind === 'null';
}

function listChildKeys(layer: ValuesLayer, value: Value, path: KeyPath): KeyInLayer[] {
  return possibleValues(value)
    .flatMap((each) => (each.kind === 'map' ? [...each.entries] : []))
    .filter(([, entry]) => !entry.key.sensitive && !isEmpty(entry.value))
    .map(([name, entry]) => ({ layer, path: [...path, name], entry }));
}

/** The children that may be moved one by one. A key that names a file keeps its contents together. */
const listMovableChildren = ({ layer, path, entry }: KeyInLayer): KeyInLayer[] =>
  isFileName(entry.key.value) ? [] : listChildKeys(layer, entry.value, path);

function findTopmostUnusedKeys(
  layer: ValuesLayer,
  value: Value,
  path: KeyPath,
  contract: ValuesContract,
): KeyInLayer[] {
  if (value.kind === 'list') {
    return value.items.flatMap((item, at) => findTopmostUnusedKeys(layer, item, [...path, at], contract));
  }
  return listChildKeys(layer, value, path).flatMap((place) => {
    if (!contract.isUnusedInAllVersions(place.path))
      return findTopmostUnusedKeys(layer, place.entry.value, place.path, contract);
    return place.entry.value.aliased ? [] : [place];
  });
}

/** Finds where an unused key belongs: as a whole if possible, or else for each of its children. */
function findDestinations(place: KeyInLayer, install: Install, contract: ValuesContract): UnusedKey[] {
  const { layer, path, entry } = place;
  const { best, possible } = suggestKeys(path, entry.value, contract);
  const unusedKey: UnusedKey = { layer, path, ...entry, span: locateKey(place, install), possible };
  const children = listMovableChildren(place);
  if (best) return assignDestination(place, best, install, contract);
  if (possible.length > 1 && children.length === 0) return [unusedKey];

  const parts = children.flatMap((child) => findDestinations(child, install, contract));
  // If one child clearly belongs in the only suggested section, its siblings move there too.
  const section = possible.length === 1 ? possible[0] : undefined;
  if (section && parts.some(({ to }) => to && startsWithPath(to, section)))
    return assignDestination(place, section, install, contract);
  const hasSuggestion = parts.some(
    (part) => part.to ?? part.occupiedDestination ?? (possible.length === 0 && part.possible.length > 0),
  );
  // A chain of single keys, such as a `set` name, is reported by its full path. Empty siblings count, or the place
  // would depend on which configuration leaves them empty.
  const isChain = children.length === 1 && (entry.value.kind !== 'map' || entry.value.entries.size === 1);
  return hasSuggestion || (isChain && possible.length === 0) ? parts : [unusedKey];
}

/** A wrapper chart passes a dependency's values on whole, but they still merge key by key with its own values.yaml. */
function isWrappedSection(install: Install, path: KeyPath): boolean {
  if (install.kind !== 'helm' || install.chart?.source !== 'local') return false;
  const subcharts = install.chart.version.releases[0]?.knowledge()?.subcharts() ?? [];
  return subcharts.some(({ key }) => key === path[0]) && valueAt(install.values.effective, path)?.kind === 'map';
}

function assignDestination(place: KeyInLayer, to: KeyPath, install: Install, contract: ValuesContract): UnusedKey[] {
  const { layer, path, entry } = place;
  const unusedKey: UnusedKey = { layer, path, ...entry, span: locateKey(place, install), possible: [] };
  const children = listMovableChildren(place);
  const isSection =
    (!contract.keys.at(to)?.open && contract.keys.listChildren(to).length > 0) || isWrappedSection(install, to);
  const movesWhole =
    !isValueSet(install, to) && children.every((child) => isValidDestination([...to, child.entry.key.value], contract));
  if (!isSection || children.length === 0 || (movesWhole && layer.kind === 'document')) {
    if (!isValueSet(install, to)) return [{ ...unusedKey, to }];
    const isSame = (other: ValuesLayer): boolean =>
      valueSignature(valueAt(other.tree, to)) === valueSignature(entry.value);
    return [{ ...unusedKey, occupiedDestination: to, repeated: install.values.layers.some(isSame) }];
  }
  return children.flatMap((child) => {
    const below = [...to, child.entry.key.value];
    const { best } = isValidDestination(below, contract)
      ? { best: below }
      : suggestKeys(below, child.entry.value, contract);
    return best ? assignDestination(child, best, install, contract) : findDestinations(child, install, contract);
  });
}

export function isValueSet({ values }: Install, path: KeyPath): boolean {
  let here: Value | undefined = values.effective;
  for (const step of path) {
    if (here?.kind === 'map') here = here.entries.get(String(step))?.value;
    else if (here?.kind === 'list') here = here.items[Number(step)];
    else return here !== undefined && here.kind !== 'null';
  }
  return here !== undefined;
}

function locateKey({ layer, entry }: KeyInLayer, install: Install): Span {
  const key = entry.key.origin;
  const whole = (layer.kind === 'set' ? layer.entry.name : layer.source).origin;
  const isInName = layer.kind === 'set' && isSpanWithin(key, whole);
  return (isInName ? whole : key) ?? whole ?? install.at;
}
