import type { Install } from '../../eks/model.ts';
import type { Cause } from '../../findings/finding.ts';
import type { Layer } from '../../helm/values/types.ts';
import { groupBy } from '../../text/group.ts';
import { liesIn, spanKey, type Span } from '../../text/span.ts';
import { formatPath, possibilitiesOf, startsWithPath, valueAt } from '../../value/access.ts';
import { outlineOf } from '../../value/outline.ts';
import type { KeyPath, MapEntry, StringValue, Value } from '../../value/value.ts';
import { belongs, type Reader } from './reader.ts';
import { twinsOf } from './twin.ts';
import { isFileName } from './vocabulary.ts';

/** A key that the reader has no use for. */
export interface Stray {
  readonly layer: Layer;
  readonly path: KeyPath;
  readonly key: StringValue;
  readonly value: Value;
  readonly span: Span;
  /** Where to move it. */
  readonly to?: KeyPath;
  /** The key that was meant, when that is set already. */
  readonly taken?: KeyPath;
  /** It is set there to the same value, so nothing is lost. */
  readonly repeated?: boolean;
  readonly possible: readonly KeyPath[];
}

/** Strays under one wrong key: either those that can be moved, which is one fix, or the rest. */
export interface StrayGroup {
  readonly top: KeyPath;
  readonly subject: string;
  readonly strays: readonly [Stray, ...Stray[]];
  /** Some key under the same wrong one is meant to work too but needs a choice, so a move would be half a fix. */
  readonly needsChoice: boolean;
  /** An ignore comment covers these keys, or a key inside one of them. */
  readonly ignored?: 'all' | 'part';
  /** The keys stand in a document that was written for another chart. */
  readonly otherChart?: Cause;
}

interface Place {
  readonly layer: Layer;
  readonly path: KeyPath;
  readonly entry: MapEntry;
}

export function strayGroups(install: Install, reader: Reader): StrayGroup[] {
  const tops = typedLayers(install).flatMap((layer) => topmostStrays(layer, layer.tree, [], reader));
  return [...groupBy(tops, ({ path }) => formatPath(path))].flatMap(([name, places]) => {
    const all = places.flatMap((place) => resolve(place, install, reader));
    // The branches of an unknown condition can hold the same typed key.
    const distinct = new Map(all.map((stray) => [`${spanKey(stray.span)} ${formatPath(stray.path)}`, stray]));
    const parts = groupBy(distinct.values(), ({ to }) => (to ? name : `${name} unmatched`));
    const needsChoice = all.some(({ possible, taken, repeated }) => possible.length > 0 || (taken && !repeated));
    return Array.from(parts, ([subject, strays]) => ({ top: places[0].path, subject, strays, needsChoice }));
  });
}

/** Less what a module adds, and what a bare comma in a `set` value starts: that is a fault of another kind. */
export function typedLayers({ values: { layers } }: Install): Layer[] {
  return layers.filter((layer, at) => {
    const previous = layers[at - 1];
    const continues = layer.kind === 'set' && previous?.kind === 'set' && previous.entry === layer.entry;
    return !layer.injected && (!continues || layer.conditional);
  });
}

/** Null, `{}` and `[]` ask for nothing, so nothing is lost with them, unless they only stand in for a caller's value. */
function isEmpty(value: Value): boolean {
  if (value.assumed) return false;
  if (value.kind === 'list') return !value.open && value.items.length === 0;
  if (value.kind === 'map') return !value.open && [...value.entries.values()].every((entry) => isEmpty(entry.value));
  return value.kind === 'null';
}

function childrenOf(layer: Layer, value: Value, path: KeyPath): Place[] {
  return possibilitiesOf(value)
    .flatMap((each) => (each.kind === 'map' ? [...each.entries] : []))
    .filter(([, entry]) => !entry.key.sensitive && !isEmpty(entry.value))
    .map(([name, entry]) => ({ layer, path: [...path, name], entry }));
}

/** A file's contents stay together. */
const movableParts = ({ layer, path, entry }: Place): Place[] =>
  isFileName(entry.key.value) ? [] : childrenOf(layer, entry.value, path);

function topmostStrays(layer: Layer, value: Value, path: KeyPath, reader: Reader): Place[] {
  if (value.kind === 'list') {
    return value.items.flatMap((item, at) => topmostStrays(layer, item, [...path, at], reader));
  }
  return childrenOf(layer, value, path).flatMap((place) => {
    if (!reader.refuses(place.path)) return topmostStrays(layer, place.entry.value, place.path, reader);
    return place.entry.value.aliased ? [] : [place];
  });
}

/** Finds where a stray belongs: as a whole if it can, else key by key. */
function resolve(place: Place, install: Install, reader: Reader): Stray[] {
  const { layer, path, entry } = place;
  const { evident, possible } = twinsOf(path, entry.value, reader);
  const stray: Stray = { layer, path, ...entry, span: spanOf(place, install), possible };
  const children = movableParts(place);
  if (evident) return moved(place, evident, install, reader);
  if (possible.length > 1 && children.length === 0) return [stray];

  const parts = children.flatMap((child) => resolve(child, install, reader));
  // A key that evidently belongs in the one section of that name takes its siblings along.
  const section = possible.length === 1 ? possible[0] : undefined;
  if (section && parts.some(({ to }) => to && startsWithPath(to, section)))
    return moved(place, section, install, reader);
  const hasLead = parts.some((part) => part.to ?? part.taken ?? (possible.length === 0 && part.possible.length > 0));
  // A lone chain of keys, as a `set` name is, reads best in full.
  return hasLead || (children.length === 1 && possible.length === 0) ? parts : [stray];
}

function moved(place: Place, to: KeyPath, install: Install, reader: Reader): Stray[] {
  const { layer, path, entry } = place;
  const stray: Stray = { layer, path, ...entry, span: spanOf(place, install), possible: [] };
  const children = movableParts(place);
  const isSection = !reader.keys.at(to)?.open && reader.keys.childrenOf(to).length > 0;
  const movesWhole = !isSet(install, to) && children.every((child) => belongs([...to, child.entry.key.value], reader));
  if (!isSection || children.length === 0 || (movesWhole && layer.kind === 'document')) {
    if (!isSet(install, to)) return [{ ...stray, to }];
    const isSame = (other: Layer): boolean => outlineOf(valueAt(other.tree, to)) === outlineOf(entry.value);
    return [{ ...stray, taken: to, repeated: install.values.layers.some(isSame) }];
  }
  return children.flatMap((child) => {
    const below = [...to, child.entry.key.value];
    const { evident } = belongs(below, reader) ? { evident: below } : twinsOf(below, child.entry.value, reader);
    return evident ? moved(child, evident, install, reader) : resolve(child, install, reader);
  });
}

export function isSet({ values }: Install, path: KeyPath): boolean {
  let here: Value | undefined = values.effective;
  for (const step of path) {
    if (here?.kind === 'map') here = here.entries.get(String(step))?.value;
    else if (here?.kind === 'list') here = here.items[Number(step)];
    else return here !== undefined && here.kind !== 'null';
  }
  return here !== undefined;
}

function spanOf({ layer, entry }: Place, install: Install): Span {
  const key = entry.key.origin;
  const whole = (layer.kind === 'set' ? layer.entry.name : layer.source).origin;
  const isInName = layer.kind === 'set' && liesIn(key, whole);
  return (isInName ? whole : key) ?? whole ?? install.at;
}
