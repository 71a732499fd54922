import { fromPlain, inheriting } from '../../../value/access.ts';
import type { Plain, Value } from '../../../value/value.ts';
import type { KeyNode } from '../key-tree.ts';
import { isList, stringsOf } from '../plain.ts';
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

  constructor(keys: KeyNode, shared: ReadonlyMap<Plain, Plain>, release: Release) {
    this.keys = keys;
    this.shared = shared;
    this.release = release;
  }

  evaluate(term: Plain = null): Value {
    if (!isList(term)) return fromPlain(term);
    const [operator, ...operands] = term;
    const [first = null, second, third] = operands;
    switch (operator) {
      case 'values':
        return lookUp(this.keys, this.release.values, stringsOf(operands));
      case 'release':
        return this.release.name;
      case 'namespace':
        return this.release.namespace;
      case 'ref':
        return this.reference(first);
      case 'if':
        return this.choose(this.evaluate(first), second, third);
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
    const values = operands.map((operand) => this.evaluate(operand));
    const deciding = values.filter((value) => truthOf(value) === decisive);
    if (deciding.length > 0)
      return inheriting(verdict(decisive), { assumed: deciding.every((value) => value.assumed) });
    const certain = values.every((value) => truthOf(value) !== undefined);
    return certain ? inheriting(verdict(!decisive), { assumed: values.some((value) => value.assumed) }) : UNDECIDED;
  }
}
