// Fills the unknown parts of a value from the same value in a plan.
//
// What the source knows is kept, with its origins, so that findings still land where the text was typed. For example,
// the source gives `"replicas: ${module.size.count}\n"` and the plan `"replicas: 3\n"`. The result is the source's text
// with `3` in place of the hole. A part from the plan takes the origin of the expression that it stands for.
import type { Span } from '../../text/span.ts';
import { mapFromEntries, possibleValues } from '../../value/access.ts';
import { valueSignature } from '../../value/signature.ts';
import { FlatText, HOLE, joinPieces, toPieces } from '../../value/strings.ts';
import type { ListValue, MapEntry, MapValue, PartialValue, UnknownValue, Value } from '../../value/value.ts';
import { decodeYaml } from '../../value/yaml.ts';
import { holdsLink } from './links.ts';

export function fillUnknown(value: Value, planned: Value | undefined): Value {
  if (!planned || planned.kind === 'unknown' || value.sensitive) return value;
  if (value.kind === 'unknown') return replaceUnknown(value, planned);
  if (value.kind === 'partial') return value.encodes ? fillEncoded(value, planned) : fillHoles(value, planned);
  if (value.kind === 'list' && planned.kind === 'list') return fillList(value, planned);
  if (value.kind === 'map' && planned.kind === 'map') return fillMap(value, planned);
  return value;
}

/** Gives an origin to a value from a plan, and to all its parts. */
export function withOrigin(planned: Value, origin: Span | undefined): Value {
  if (planned.kind === 'list')
    return { ...planned, origin, items: planned.items.map((each) => withOrigin(each, origin)) };
  if (planned.kind !== 'map') return { ...planned, origin };
  const entries = Array.from(planned.entries.values(), (entry) => entryWithOrigin(entry, origin));
  return mapFromEntries(entries, { origin });
}

const entryWithOrigin = ({ key, value }: MapEntry, origin: Span | undefined): MapEntry => ({
  key: { ...key, origin },
  value: withOrigin(value, origin),
});

const asCertain = <Kind extends Value>(value: Kind): Kind => ({ ...value, conditional: undefined });

/** The one of the source's alternatives that the plan shows to be the real one. */
function findTaken(alternatives: readonly Value[], planned: Value): Value | undefined {
  const signature = valueSignature(planned);
  const taken = alternatives.find((each) => valueSignature(each) === signature);
  return taken && asCertain(taken);
}

function replaceUnknown(value: UnknownValue, planned: Value): Value {
  if (holdsLink(value)) return value;
  const { origin, reference } = value;
  return findTaken(possibleValues(value), planned) ?? { ...withOrigin(planned, origin), reference };
}

/** Only the decoded form is filled, since that is what is read of an install's values. */
function fillEncoded(value: PartialValue, planned: Value): Value {
  const decoded = decodeYaml(planned, 'helm');
  if (!value.encodes || !('value' in decoded)) return value;
  return { ...value, encodes: { ...value.encodes, value: fillUnknown(value.encodes.value, decoded.value) } };
}

function fillHoles(value: PartialValue, planned: Value): Value {
  const texts = planned.kind === 'string' ? matchHoles(new FlatText(value).text.split(HOLE), planned.value) : undefined;
  if (!texts) return value;
  const pieces = toPieces(value).map((piece) => {
    if (!('hole' in piece)) return piece;
    const text = texts.shift();
    return text === undefined || holdsLink(piece.hole) ? piece : { text, origin: piece.hole.origin };
  });
  return joinPieces(pieces, { origin: value.origin, assumed: value.assumed, conditional: value.conditional });
}

/** The texts between the known runs. Undefined if the runs do not fit the text, or fit it in more than one way. */
function matchHoles(runs: readonly string[], text: string): string[] | undefined {
  const [first = '', ...inner] = runs;
  const last = inner.pop() ?? '';
  if (first.length + last.length > text.length || !text.startsWith(first) || !text.endsWith(last)) return undefined;
  let rest = text.slice(first.length, text.length - last.length);
  const holes: string[] = [];
  let latest = rest.length;
  // Matching from the right must leave each run as far from the end as matching from the left does.
  const distances = inner
    .toReversed()
    .map((run) => rest.length - (latest = rest.slice(0, Math.max(latest, 0)).lastIndexOf(run)))
    .toReversed();
  for (const [index, run] of inner.entries()) {
    const at = rest.indexOf(run);
    if (at < 0 || rest.length - at !== distances[index]) return undefined;
    holes.push(rest.slice(0, at));
    rest = rest.slice(at + run.length);
  }
  return [...holes, rest];
}

function fillList(value: ListValue, planned: ListValue): Value {
  if (!value.open) {
    if (value.set || value.items.length !== planned.items.length) return value;
    return { ...value, items: value.items.map((item, index) => fillUnknown(item, planned.items[index])) };
  }
  if (holdsLink(value) || planned.items.some(({ kind }) => kind === 'unknown')) return value;
  const items = planned.items.map((item) => findTaken(value.items, item) ?? withOrigin(item, value.origin));
  return { ...value, items, open: undefined, exhaustive: undefined };
}

function fillMap(value: MapValue, planned: MapValue): Value {
  const filled = Array.from(value.entries.values(), (entry) => ({
    ...entry,
    value: fillUnknown(entry.value, planned.entries.get(entry.key.value)?.value),
  }));
  if (!value.open || value.unkeyed?.some((entry) => holdsLink(entry.key) || holdsLink(entry.value))) {
    return { ...value, entries: mapFromEntries(filled).entries };
  }
  const typed = filled
    .filter(({ key, value: item }) => planned.entries.has(key.value) || !(key.conditional || item.conditional))
    .map((entry) => ({ ...entry, key: asCertain(entry.key), value: asCertain(entry.value) }));
  const added = [...planned.entries.values()]
    .filter(({ key }) => !value.entries.has(key.value))
    .map((entry) => entryWithOrigin(entry, value.origin));
  return mapFromEntries([...typed, ...added], { origin: value.origin, assumed: value.assumed });
}
