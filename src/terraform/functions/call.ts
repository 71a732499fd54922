import { inheritMarks, string, unknown } from '../../value/access.ts';
import type { ListValue, MapValue, PartialValue, StringValue, UnknownValue, Value } from '../../value/value.ts';
import { markTyped } from '../conversion/equality.ts';
import { checkCount, summariseValue } from '../conversion/summary.ts';
import { typeMismatchError, toNumberValue, toStringValue } from '../conversion/primitives.ts';
import { EvaluationError } from '../failure.ts';
import type { FunctionHost } from './host.ts';

export interface FunctionDefinition {
  /** The fewest and the most arguments. */
  readonly arity: readonly [number, number];
  /**
   * Which marks of the arguments the result gets. By default, those found anywhere in them. `outer`: only those on the
   * arguments themselves, as their parts pass through with their own. `none`: the function sees to it.
   */
  readonly inherits?: 'outer' | 'none';
  run(call: FunctionCall): Value;
}

export type FunctionTable = Readonly<Record<string, FunctionDefinition>>;

/** Ends a function that needs more of a value than is known. Its result is then unknown. */
export class UnknownArgumentError extends Error {
  constructor(cause: Value | string) {
    if (typeof cause === 'string') super(cause);
    else super(cause.kind === 'unknown' ? cause.reason : 'it is computed from a value that is only partly known');
  }
}

export function requireKnown<Kind extends Value>(value: Kind): Exclude<Kind, UnknownValue>;
export function requireKnown(value: Value): Value {
  if (value.kind === 'unknown') throw new UnknownArgumentError(value);
  return value;
}

export function requireWhollyKnown<Kind extends Value>(value: Kind): Kind {
  if (!summariseValue(value).known) throw new UnknownArgumentError(value);
  return value;
}

export function requireClosed<Collection extends ListValue | MapValue>(collection: Collection): Collection {
  if (collection.open) throw new UnknownArgumentError(collection);
  return collection;
}

export function requireString(value: Value): StringValue {
  const text = toStringValue(value);
  if (text.kind !== 'string') throw new UnknownArgumentError(text);
  return text;
}

export function requireInteger(value: Value): number {
  const number = requireKnown(toNumberValue(value)).value;
  if (!Number.isInteger(number)) throw new EvaluationError('a whole number is required');
  return number;
}

export function requireList(value: Value): ListValue {
  if (value.kind === 'list') return value;
  throw value.kind === 'unknown' ? new UnknownArgumentError(value) : typeMismatchError('a list', value);
}

export function requireMap(value: Value): MapValue {
  if (value.kind === 'map') return value;
  throw value.kind === 'unknown' ? new UnknownArgumentError(value) : typeMismatchError('a map', value);
}

/** The items, each with the marks of the list. */
export const itemsWithMarks = (list: ListValue): Value[] => list.items.map((item) => inheritMarks(item, list));

export const bool = (value: boolean): Value => ({ kind: 'bool', value });

export function number(value: number): Value {
  if (!(Math.abs(value) <= Number.MAX_SAFE_INTEGER))
    throw new UnknownArgumentError('the number is too large to follow');
  // Adding zero turns -0 into 0.
  return { kind: 'number', value: value + 0 };
}

export function tuple(items: readonly Value[], open?: boolean): ListValue {
  checkCount(items.length);
  return { kind: 'list', items, ...(open && { open }) };
}

export const list = (items: readonly Value[], open?: boolean): ListValue => markTyped(tuple(items, open));

/** Exactly one of the candidates. */
export const exactlyOneOf = (reason: string, candidates: readonly Value[]): UnknownValue => ({
  ...unknown(reason),
  candidates,
});

/** A function of one known string. A string that it leaves as it is keeps its origin. */
export const defineTextFunction = (change: (text: string) => string): FunctionDefinition => ({
  arity: [1, 1],
  run(call) {
    const before = requireString(call.value(0));
    const after = change(before.value);
    return after === before.value ? before : string(after);
  },
});

/** The arguments of one call, read by position. Each reader converts as Terraform does. */
export class FunctionCall {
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
    return requireString(this.value(at)).value;
  }

  /** A string that may have holes. */
  template(at: number): StringValue | PartialValue {
    return requireKnown(toStringValue(this.value(at)));
  }

  number(at: number): number {
    return requireKnown(toNumberValue(this.value(at))).value;
  }

  integer(at: number): number {
    return requireInteger(this.value(at));
  }

  /** It may be open. */
  list(at: number): ListValue {
    const value = requireList(this.value(at));
    this.host.spendSteps(value.items.length);
    return value;
  }

  /** It may be open. */
  map(at: number): MapValue {
    const value = requireMap(this.value(at));
    this.host.spendSteps(value.entries.size);
    return value;
  }
}
