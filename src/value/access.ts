import type { KeyPath, MapEntry, MapValue, Marks, Plain, StringValue, UnknownValue, Value } from './value.ts';

// V8 makes an object that starts with a spread many times more slowly, even if there is nothing to spread.
export const unknown = (reason: string, marks?: Marks): UnknownValue =>
  marks ? { ...marks, kind: 'unknown', reason } : { kind: 'unknown', reason };

export const string = (value: string, marks?: Marks): StringValue =>
  marks ? { ...marks, kind: 'string', value } : { kind: 'string', value };

export function mapFromEntries(given: Iterable<MapEntry>, marks?: Marks): MapValue {
  const entries = new Map<string, MapEntry>();
  for (const entry of given) entries.set(entry.key.value, entry);
  return marks ? { ...marks, kind: 'map', entries } : { kind: 'map', entries };
}

export function fromPlain(plain: Plain, marks?: Marks): Value {
  if (plain === null) return marks ? { ...marks, kind: 'null' } : { kind: 'null' };
  if (typeof plain === 'boolean')
    return marks ? { ...marks, kind: 'bool', value: plain } : { kind: 'bool', value: plain };
  if (typeof plain === 'number') return { ...marks, kind: 'number', value: plain };
  if (typeof plain === 'string') return string(plain, marks);
  if (Array.isArray(plain))
    return { ...marks, kind: 'list', items: plain.map((item: Plain) => fromPlain(item, marks)) };
  const entries = Object.entries(plain).map(([key, item]) => ({
    key: string(key, marks),
    value: fromPlain(item, marks),
  }));
  return mapFromEntries(entries, marks);
}

/** Undefined unless all of it is known. */
export function toPlain(value: Value): Plain | undefined {
  switch (value.kind) {
    case 'null':
      return null;
    case 'partial':
    case 'unknown':
      return undefined;
    case 'list': {
      const items = value.items.map(toPlain);
      return !value.open && items.every((item) => item !== undefined) ? items : undefined;
    }
    case 'map': {
      const pairs = Array.from(value.entries, ([key, entry]) => [key, toPlain(entry.value)] as const);
      const known = pairs.filter((pair): pair is readonly [string, Plain] => pair[1] !== undefined);
      return !value.open && known.length === pairs.length ? Object.fromEntries(known) : undefined;
    }
    default:
      return value.value;
  }
}

/** The text of a known string, number or bool, as Terraform converts them. */
export const textOf = (value: Value | undefined): string | undefined =>
  value?.kind === 'string' || value?.kind === 'number' || value?.kind === 'bool' ? String(value.value) : undefined;

/** Null, the empty string and the empty list, each of which replaces a chart's default with nothing. */
export const isBlank = (value: Value): boolean =>
  value.kind === 'list' ? value.items.length === 0 && !value.open : value.kind === 'null' || textOf(value) === '';

export function toBoolean(value: Value | undefined): boolean | undefined {
  const text = textOf(value);
  return text === 'true' || text === 'false' ? text === 'true' : undefined;
}

/** Gives a value the marks that spread from what it was taken out of, or computed from. */
export function inheritMarks<Kind extends Value>(value: Kind, ...sources: readonly Marks[]): Kind {
  let result = value;
  for (const source of sources) {
    if (source.sensitive && !result.sensitive) result = { ...result, sensitive: true };
    if (source.assumed && !result.assumed) result = { ...result, assumed: true };
    if (source.conditional && !result.conditional) result = { ...result, conditional: true };
  }
  return result;
}

/** The value at a path: undefined when it is certainly absent, unknown when it may be there. */
export function valueAt(value: Value | undefined, path: KeyPath): Value | undefined {
  let here = value;
  for (const step of path) here = here && childValue(here, step);
  return here;
}

function childValue(parent: Value, step: string | number): Value | undefined {
  let child: Value | undefined;
  if (parent.kind === 'unknown' || parent.kind === 'partial') {
    const reference = parent.reference && { ...parent.reference, path: [...parent.reference.path, step] };
    const reason = parent.kind === 'unknown' ? parent.reason : 'it is only partly known';
    child = unknown(reason, { origin: parent.origin, reference });
  } else if (parent.kind === 'map') {
    child = parent.entries.get(String(step))?.value;
    if (!child && parent.open) child = unknown('the map is only partly known', { origin: parent.origin });
  } else if (parent.kind === 'list' && typeof step === 'number') {
    child = parent.open ? unknown('the list is only partly known', { origin: parent.origin }) : parent.items[step];
  }
  return child && inheritMarks(child, parent);
}

/** The value itself or, for an unknown one, what it may be, each marked conditional. */
export function possibleValues(value: Value): Value[] {
  if (value.kind !== 'unknown' || !value.candidates) return [value];
  return value.candidates.flatMap((candidate) => possibleValues(inheritMarks(candidate, value, { conditional: true })));
}

/** Whether a list or a map may hold items that we cannot see, in any branch of an unknown condition. */
export const mayHaveUnlistedItems = (collection: Value): boolean =>
  possibleValues(collection).some((branch) =>
    branch.kind === 'list' || branch.kind === 'map' ? branch.open && !branch.exhaustive : branch.kind === 'unknown',
  );

/** As Helm's `--set` spells it: `a.b\.c[0]`. */
export const formatPath = (path: KeyPath): string =>
  path
    .map((step, at) => (typeof step === 'number' ? `[${step}]` : `${at > 0 ? '.' : ''}${step.replaceAll('.', '\\.')}`))
    .join('');

export const startsWithPath = (path: KeyPath, prefix: KeyPath): boolean =>
  prefix.length <= path.length && prefix.every((step, at) => step === path[at]);

/** A sensitive text counts as unknown, since what is looked up is also shown. */
export const nonSensitiveText = (value: Value | undefined): string | undefined =>
  value?.sensitive ? undefined : textOf(value);
