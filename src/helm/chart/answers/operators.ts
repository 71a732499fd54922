import {
  fromPlain,
  inheritMarks,
  mapFromEntries,
  string,
  textOf,
  toPlain,
  unknown,
  valueAt,
} from '../../../value/access.ts';
import { joinPieces, toPieces } from '../../../value/strings.ts';
import type { MapEntry, Value } from '../../../value/value.ts';
import type { Literal } from '../../template/ast.ts';
import { SCALAR_FUNCTIONS } from '../output/scalar-functions.ts';
import { NON_EMPTY_DEFAULT, NULL, overlayMaps } from './lookup.ts';

export const UNKNOWN_RESULT = unknown('the chart computes it from something that is not known');

const UNRECORDED = unknown('the field is not among those that are recorded for a chart');

const GO_KINDS = { string: 'string', partial: 'string', bool: 'bool', map: 'map', list: 'slice', null: 'invalid' };

export const boolOrUnknown = (value: boolean | undefined): Value =>
  value === undefined ? UNKNOWN_RESULT : { kind: 'bool', value };

const isNonEmptyDefault = (value: Value): boolean =>
  value.kind === 'unknown' && value.reason === NON_EMPTY_DEFAULT.reason;

const hasText = (value: Value): boolean => toPieces(value).some((piece) => 'text' in piece && piece.text !== '');

const hasAny = (members: readonly Value[], open = false): boolean | undefined =>
  members.some((member) => !member.conditional) || (open || members.length > 0 ? undefined : false);

/** Go's idea of truth; undefined when it cannot be told. */
export function goTruthiness(value: Value): boolean | undefined {
  switch (value.kind) {
    case 'null':
      return false;
    case 'unknown':
      return isNonEmptyDefault(value) || undefined;
    case 'partial':
      return hasText(value) || undefined;
    case 'list':
      return hasAny(value.items, value.open);
    case 'map':
      return hasAny(
        Array.from(value.entries.values(), (entry) => entry.value),
        value.open,
      );
    default:
      return Boolean(value.value);
  }
}

/** Three-valued `or`. */
export const threeValuedOr = (truths: readonly (boolean | undefined)[]): boolean | undefined =>
  truths.includes(true) || (truths.includes(undefined) ? undefined : false);

function concatenate(parts: readonly Value[]): Value {
  const printed = parts.filter((part) => part.kind !== 'null' && textOf(part) !== '');
  const [only] = printed;
  if (printed.some((part) => part.kind === 'map' || part.kind === 'list')) return UNKNOWN_RESULT;
  if (only && printed.length === 1 && only.kind !== 'bool' && only.kind !== 'number') return only;
  return joinPieces(printed.flatMap(toPieces));
}

function dict(operands: readonly Value[]): Value {
  const entries: MapEntry[] = [];
  for (let at = 0; at < operands.length; at += 2) {
    const key = textOf(operands[at]);
    if (key !== undefined) entries.push({ key: string(key), value: operands[at + 1] ?? NULL });
  }
  return { kind: 'map', entries: mapFromEntries(entries).entries, open: entries.length < operands.length / 2 };
}

/** The map or list that these parts make when they are printed one below the other. */
export function joinCollections(operands: readonly Value[]): Value {
  const parts = operands.filter((part) => goTruthiness(part) !== false);
  const [only = NULL] = parts;
  if (parts.length <= 1) return only;
  const maps = parts.filter((part) => part.kind === 'map');
  const lists = parts.filter((part) => part.kind === 'list');
  const known = maps.length > 0 ? maps : lists;
  const open = known.length < parts.length || known.some((part) => part.open);
  const marks = { open, sensitive: known.some((part) => part.sensitive) };
  if (maps.length > 0) return { ...mapFromEntries(maps.flatMap((map) => [...map.entries.values()])), ...marks };
  return lists.length > 0 ? { kind: 'list', items: lists.flatMap((list) => list.items), ...marks } : UNKNOWN_RESULT;
}

function merge(winner: Value, loser: Value = NULL): Value {
  if (winner.kind === 'null') return loser;
  if (goTruthiness(loser) === false) return winner;
  if (winner.kind === 'map' && loser.kind === 'map') return overlayMaps(winner, loser, merge);
  // Whether an empty value wins differs between Sprig's merges.
  if (!goTruthiness(winner)) return winner.kind === 'map' || winner.kind === 'list' ? loser : UNKNOWN_RESULT;
  return winner.kind === 'map' ? { ...winner, open: true } : winner;
}

/** `tpl` leaves alone what has no action in it. */
function applyTpl(value: Value): Value {
  if (value.kind === 'list') return { ...value, items: value.items.map(applyTpl) };
  if (value.kind === 'map') {
    const entries = [...value.entries].map(
      ([name, entry]) => [name, { ...entry, value: applyTpl(entry.value) }] as const,
    );
    return { ...value, entries: new Map(entries) };
  }
  return toPieces(value).some((piece) => 'text' in piece && piece.text.includes('{{')) ? UNKNOWN_RESULT : value;
}

function memberAt(target: Value, keys: readonly Value[]): Value {
  if (target.kind === 'unknown') return UNKNOWN_RESULT;
  const path = keys.map((key) => (key.kind === 'number' ? key.value : (textOf(key) ?? '')));
  return valueAt(target, path) ?? NULL;
}

function knownLength(value: Value): number | undefined {
  if (value.kind === 'string') return value.value.length;
  if (value.kind === 'list' && !value.open) return value.items.length;
  return value.kind === 'map' && !value.open ? value.entries.size : undefined;
}

/** Null stands for absent. An unknown may be null too. */
const isPresent = (value: Value): boolean | undefined =>
  value.kind === 'unknown' ? goTruthiness(value) : value.kind !== 'null';

type Operator = (operands: readonly Value[]) => Value;

const OPERATORS = new Map<string, Operator>(
  Object.entries({
    not: ([value = NULL]) => boolOrUnknown(goTruthiness(value) === undefined ? undefined : !goTruthiness(value)),
    each: ([collection = NULL]) => boolOrUnknown(goTruthiness(collection) === false ? false : undefined),
    present: ([value = NULL]) => boolOrUnknown(isPresent(value)),
    blank: ([value = NULL]) => {
      const uncertain = goTruthiness(value) === undefined;
      return boolOrUnknown(uncertain ? undefined : value.kind === 'null' || textOf(value) === '');
    },
    dig: ([found = NULL, fallback = NULL]) => (found.kind === 'null' ? fallback : found),
    member: ([target = NULL, ...keys]) => memberAt(target, keys),
    pluck: ([list = NULL, ...keys]) => {
      if (list.kind === 'list') return { ...list, items: list.items.map((item) => memberAt(item, keys)) };
      return goTruthiness(list) === false ? NULL : UNKNOWN_RESULT;
    },
    some: ([list = NULL]) => {
      if (list.kind !== 'list') return boolOrUnknown(goTruthiness(list) === false ? false : undefined);
      return boolOrUnknown(threeValuedOr([...list.items.map(goTruthiness), list.open ? undefined : false]));
    },
    has: ([item = NULL, list = NULL]) => {
      const [wanted, items] = [toPlain(item), toPlain(list)];
      return boolOrUnknown(typeof wanted === 'string' && Array.isArray(items) ? items.includes(wanted) : undefined);
    },
    omit: ([map = NULL, ...keys]) => {
      const names = keys.map(textOf);
      if (map.kind !== 'map' || names.includes(undefined)) return UNKNOWN_RESULT;
      return { ...map, entries: new Map([...map.entries].filter(([name]) => !names.includes(name))) };
    },
    len: ([value = NULL]) => {
      const size = knownLength(value);
      return size === undefined ? UNKNOWN_RESULT : fromPlain(size);
    },
    kindIs: ([kind, value = NULL]) => {
      const name = textOf(kind);
      if (name === undefined || value.kind === 'unknown') return UNKNOWN_RESULT;
      // A number is a float64 from a file and an int64 from `set`.
      if (value.kind === 'number') return boolOrUnknown(/^(?:int|float)/.test(name) ? undefined : false);
      return boolOrUnknown(GO_KINDS[value.kind] === name);
    },
    hasAction: ([value = NULL]) => boolOrUnknown(JSON.stringify(toPlain(value))?.includes('{{')),
    filled: () => NON_EMPTY_DEFAULT,
    unrecorded: (keys) => dict(keys.flatMap((key) => [key, UNRECORDED])),
    joinText: ([separator = NULL, list = NULL]) => {
      if (list.kind === 'null' || list.kind === 'string') return concatenate([list]);
      if (list.kind !== 'list' || list.open) return UNKNOWN_RESULT;
      return concatenate(list.items.flatMap((item, at) => (at === 0 ? [item] : [separator, item])));
    },
    list: (items) => ({ kind: 'list', items }),
    merge: ([winner = NULL, loser]) => merge(winner, loser),
    tpl: ([value = NULL]) => applyTpl(value),
    cat: concatenate,
    dict,
    join: joinCollections,
  } satisfies Record<string, Operator>),
);

function toLiteral(value: Value): Literal | undefined {
  if (value.kind === 'null') return null;
  return value.kind === 'string' || value.kind === 'number' || value.kind === 'bool' ? value.value : undefined;
}

/** Applies an operator that needs all its operands. */
export function applyOperator(name: string, operands: readonly Value[]): Value {
  const operator = OPERATORS.get(name);
  if (operator) return operator(operands);
  const subject = operands.at(-1) ?? NULL;
  // A symbol that is printed as it is stays that symbol, which rules can follow.
  if (name === 'scalar' && (subject.kind === 'unknown' || subject.kind === 'partial')) return subject;
  const args = operands.map(toLiteral).filter((literal) => literal !== undefined);
  const result = args.length === operands.length ? SCALAR_FUNCTIONS.get(name)?.(args) : undefined;
  if (result === undefined) return UNKNOWN_RESULT;
  // What comes through unchanged keeps the place where it was typed.
  return result === args.at(-1) ? subject : inheritMarks(fromPlain(result), ...operands);
}
