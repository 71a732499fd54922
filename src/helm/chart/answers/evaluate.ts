import { cached } from '../../../text/once.ts';
import { fromPlain, inheriting } from '../../../value/access.ts';
import { isList, stringsOf } from '../../../value/plain.ts';
import type { Plain, Value } from '../../../value/value.ts';
import type { KeyNode } from '../key-tree.ts';
import type { Release } from '../types.ts';
import { lookUp } from './lookup.ts';
import { applyOperator, truthOf, UNDECIDED, verdict } from './operators.ts';

const MAX_TEXT_LENGTH = 10_000;

/** Works out stored terms for one release. A result is `assumed` when any value that decided it is. */
export class Evaluator {
  private readonly keys: KeyNode;
  private readonly shared: ReadonlyMap<Plain, Plain>;
  private readonly release: Release;
  private readonly results = new Map<Plain, Value>();
  private readonly lookedUp = new Map<string, Value>();

  constructor(keys: KeyNode, shared: ReadonlyMap<Plain, Plain>, release: Release) {
    this.keys = keys;
    this.shared = shared;
    this.release = release;
  }

  evaluate(term: Plain = null): Value {
    if (!isList(term)) return fromPlain(term);
    const operator = term[0];
    const operands = term.slice(1);
    switch (operator) {
      case 'values':
        return this.valueAt(stringsOf(operands));
      case 'release':
        return this.release.name;
      case 'namespace':
        return this.release.namespace;
      case 'ref':
        return this.reference(operands[0] ?? null);
      case 'if':
        return this.choose(this.evaluate(operands[0]), operands[1], operands[2]);
      case 'and':
      case 'or':
        return this.firstThatIs(operator === 'or', operands);
      case 'all':
      case 'any':
        return this.junction(operator === 'any', operands);
      default:
        return typeof operator === 'string' ? this.apply(operator, operands) : UNDECIDED;
    }
  }

  private apply(operator: string, operands: readonly Plain[]): Value {
    const values = operands.map((operand) => this.evaluate(operand));
    const result = applyOperator(operator, values);
    if (result.kind === 'string' && result.value.length > MAX_TEXT_LENGTH) return UNDECIDED;
    return inheriting(result, { assumed: values.some((value) => value.assumed) });
  }

  private valueAt(path: readonly string[]): Value {
    return cached(this.lookedUp, JSON.stringify(path), () => lookUp(this.keys, this.release.values, path));
  }

  private reference(hash: Plain): Value {
    const term = this.shared.get(hash);
    const result = this.results.get(hash) ?? (term === undefined ? UNDECIDED : this.evaluate(term));
    this.results.set(hash, result);
    return result;
  }

  private choose(condition: Value, then?: Plain, otherwise?: Plain): Value {
    const holds = truthOf(condition);
    if (holds === undefined) return UNDECIDED;
    return inheriting(this.evaluate(holds ? then : otherwise), { assumed: condition.assumed });
  }

  /** Go's `and` and `or`, which give one of their operands. */
  private firstThatIs(wanted: boolean, [head, ...rest]: readonly Plain[]): Value {
    const value = this.evaluate(head);
    if (rest.length === 0 || truthOf(value) === wanted) return value;
    const next = this.firstThatIs(wanted, rest);
    if (truthOf(value) !== undefined) return inheriting(next, { assumed: value.assumed });
    // `default "" x` prints as x does, whatever x is.
    return wanted && truthOf(next) === false ? value : UNDECIDED;
  }

  private junction(decisive: boolean, operands: readonly Plain[]): Value {
    const values: Value[] = [];
    for (const operand of operands) {
      const value = this.evaluate(operand);
      if (truthOf(value) === decisive && !value.assumed) return verdict(decisive);
      values.push(value);
    }
    if (values.some((value) => truthOf(value) === decisive)) return inheriting(verdict(decisive), { assumed: true });
    const certain = values.every((value) => truthOf(value) !== undefined);
    return certain ? inheriting(verdict(!decisive), { assumed: values.some((value) => value.assumed) }) : UNDECIDED;
  }
}
