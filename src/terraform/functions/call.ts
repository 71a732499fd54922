import { inheriting, string, unknown } from '../../value/access.ts';
import type { ListValue, MapValue, PartialValue, StringValue, UnknownValue, Value } from '../../value/value.ts';
import { typed } from '../conversion/equality.ts';
import { checkCount } from '../conversion/limits.ts';
import { mismatch, toNumberValue, toStringValue } from '../conversion/primitives.ts';
import { summaryOf } from '../conversion/summary.ts';
import { EvaluationError } from '../failure.ts';
import type { FunctionHost } from './host.ts';

export interface Definition {
  /** The fewest and the most arguments. */
  readonly takes: readonly [number, number];
  /**
   * Which marks of the arguments the result gets. By default, those found anywhere in them. `outer`: only those on the
   * arguments themselves, as their parts pass through with their own. `none`: the function sees to it.
   */
  readonly inherits?: 'outer' | 'none';
  run(call: Call): Value;
}

export type Definitions = Readonly<Record<string, Definition>>;

/** Ends a function that needs more of a value than is known. Its result is then unknown. */
export class NotKnown extends Error {
  constructor(cause: Value | string) {
    if (typeof cause === 'string') super(cause);
    else super(cause.kind === 'unknown' ? cause.reason : 'it is computed from a value that is only partly known');
  }
}

export function known<Kind extends Value>(value: Kind): Exclude<Kind, UnknownValue>;
export function known(value: Value): Value {
  if (value.kind === 'unknown') throw new NotKnown(value);
  return value;
}

export function whollyKnown<Kind extends Value>(value: Kind): Kind {
  if (!summaryOf(value).known) throw new NotKnown(value);
  return value;
}

export function closed<Collection extends ListValue | MapValue>(collection: Collection): Collection {
  if (collection.open) throw new NotKnown(collection);
  return collection;
}

export function knownString(value: Value): StringValue {
  const text = toStringValue(value);
  if (text.kind !== 'string') throw new NotKnown(text);
  return text;
}

export function knownInteger(value: Value): number {
  const number = known(toNumberValue(value)).value;
  if (!Number.isInteger(number)) throw new EvaluationError('a whole number is required');
  return number;
}

export function knownList(value: Value): ListValue {
  if (value.kind === 'list') return value;
  throw value.kind === 'unknown' ? new NotKnown(value) : mismatch('a list', value);
}

export function knownMap(value: Value): MapValue {
  if (value.kind === 'map') return value;
  throw value.kind === 'unknown' ? new NotKnown(value) : mismatch('a map', value);
}

/** The items, each with the marks of the list. */
export const itemsOf = (list: ListValue): Value[] => list.items.map((item) => inheriting(item, list));

export const bool = (value: boolean): Value => ({ kind: 'bool', value });

export function number(value: number): Value {
  if (!(Math.abs(value) <= Number.MAX_SAFE_INTEGER)) throw new NotKnown('the number is too large to follow');
  // Adding zero turns -0 into 0.
  return { kind: 'number', value: value + 0 };
}

export function tuple(items: readonly Value[], open?: boolean): ListValue {
  checkCount(items.length);
  return { kind: 'list', items, ...(open && { open }) };
}

export const list = (items: readonly Value[], open?: boolean): ListValue => typed(tuple(items, open));

/** Exactly one of the candidates. */
export const oneOf = (reason: string, candidates: readonly Value[]): UnknownValue => ({
  ...unknown(reason),
  candidates,
});

/** A function of one known string. A string that it leaves as it is keeps its origin. */
export const textFunction = (change: (text: string) => string): Definition => ({
  takes: [1, 1],
  run(call) {
    const before = knownString(call.value(0));
    const after = change(before.value);
    return after === before.value ? before : string(after);
  },
});

/** The arguments of one call, read by position. Each reader converts as Terraform does. */
export class Call {
  readonly args: readonly Value[];
  readonly host: FunctionHost;

  constructor(args: readonly Value[], host: FunctionHost) {
    this.args = args;
    this.host = host;
  }

  value(at: number): Value {
    const value = this.args[at];
    if (!value) throw new EvaluationError('an argument is missing');
    return value;
  }

  text(at: number): string {
    return knownString(this.value(at)).value;
  }

  /** A string that may have holes. */
  template(at: number): StringValue | PartialValue {
    return known(toStringValue(this.value(at)));
  }

  number(at: number): number {
    return known(toNumberValue(this.value(at))).value;
  }

  integer(at: number): number {
    return knownInteger(this.value(at));
  }

  /** It may be open. */
  list(at: number): ListValue {
    const value = knownList(this.value(at));
    this.host.charge(value.items.length);
    return value;
  }

  /** It may be open. */
  map(at: number): MapValue {
    const value = knownMap(this.value(at));
    this.host.charge(value.entries.size);
    return value;
  }
}
