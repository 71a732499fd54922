import { getOrCreate } from '../../../util/memoize.ts';
import { fromPlain, inheritMarks } from '../../../value/access.ts';
import { isList, stringItems } from '../../../value/plain.ts';
import type { Plain, Value } from '../../../value/value.ts';
import type { KeyNode } from '../key-tree.ts';
import type { ReleaseInputs } from '../types.ts';
import { lookUpEffectiveValue } from './lookup.ts';
import { applyOperator, goTruthiness, UNKNOWN_RESULT, boolOrUnknown } from './operators.ts';

const MAX_TEXT_LENGTH = 10_000;

/** Works out stored terms for one release. A result is `assumed` when any value that decided it is. */
export class TermEvaluator {
  protected readonly keys: KeyNode;
  protected readonly shared: ReadonlyMap<Plain, Plain>;
  protected readonly release: ReleaseInputs;
  protected results = new Map<Plain, Value>();
  private readonly lookedUp = new Map<string, Value>();

  constructor(keys: KeyNode, shared: ReadonlyMap<Plain, Plain>, release: ReleaseInputs) {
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
        return this.valueAt(stringItems(operands));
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
        return this.firstWithTruth(operator === 'or', operands);
      case 'all':
      case 'any':
        return this.evaluateAllOrAny(operator === 'any', operands);
      default:
        return typeof operator === 'string'
          ? this.apply(
              operator,
              operands.map((operand) => this.evaluate(operand)),
            )
          : UNKNOWN_RESULT;
    }
  }

  protected apply(operator: string, values: readonly Value[]): Value {
    const result = applyOperator(operator, values);
    if (result.kind === 'string' && result.value.length > MAX_TEXT_LENGTH) return UNKNOWN_RESULT;
    return inheritMarks(result, { assumed: values.some((value) => value.assumed) });
  }

  valueAt(path: readonly string[]): Value {
    return getOrCreate(this.lookedUp, JSON.stringify(path), () => this.lookUp(path));
  }

  protected lookUp(path: readonly string[]): Value {
    return lookUpEffectiveValue(this.keys, this.release.values, path);
  }

  private reference(hash: Plain): Value {
    const term = this.shared.get(hash);
    const result = this.results.get(hash) ?? (term === undefined ? UNKNOWN_RESULT : this.evaluate(term));
    this.results.set(hash, result);
    return result;
  }

  private choose(condition: Value, then?: Plain, otherwise?: Plain): Value {
    const holds = goTruthiness(condition);
    if (holds === undefined) return UNKNOWN_RESULT;
    return inheritMarks(this.evaluate(holds ? then : otherwise), { assumed: condition.assumed });
  }

  /** Go's `and` and `or`, which give one of their operands. */
  private firstWithTruth(wanted: boolean, [head, ...rest]: readonly Plain[]): Value {
    const value = this.evaluate(head);
    if (rest.length === 0 || goTruthiness(value) === wanted) return value;
    const next = this.firstWithTruth(wanted, rest);
    if (goTruthiness(value) !== undefined) return inheritMarks(next, { assumed: value.assumed });
    // `default "" x` prints as x does, whatever x is.
    return wanted && goTruthiness(next) === false ? value : UNKNOWN_RESULT;
  }

  private evaluateAllOrAny(decisive: boolean, operands: readonly Plain[]): Value {
    const values: Value[] = [];
    for (const operand of operands) {
      const value = this.evaluate(operand);
      if (goTruthiness(value) === decisive && !value.assumed) return boolOrUnknown(decisive);
      values.push(value);
    }
    if (values.some((value) => goTruthiness(value) === decisive))
      return inheritMarks(boolOrUnknown(decisive), { assumed: true });
    const certain = values.every((value) => goTruthiness(value) !== undefined);
    return certain
      ? inheritMarks(boolOrUnknown(!decisive), { assumed: values.some((value) => value.assumed) })
      : UNKNOWN_RESULT;
  }
}
