import { groupBy } from '../../util/group.ts';
import { spanKey } from '../../text/span.ts';
import { inheritMarks, mayHaveUnlistedItems, possibleValues, textOf, unknown } from '../../value/access.ts';
import type { Value } from '../../value/value.ts';
import { unknownWithCandidates, unknownReason } from '../evaluate/candidates.ts';
import { placeholderElement, type LoopElement, listElements, mayHaveMoreElements } from '../evaluate/elements.ts';

/** One instance of a repeated block. Its key is not a known string or number when it stands for several. */
export interface Iteration extends LoopElement {
  readonly assumed: boolean;
}

/** Whether a block may have this many instances. */
type InstanceLimitCheck = (count: number) => boolean;

const placeholderIteration = (repeated: Value): Iteration => ({
  ...placeholderElement(repeated),
  assumed: Boolean(repeated.assumed),
});

export const overLimitIteration = (): Iteration =>
  placeholderIteration(unknown('there are too many instances to evaluate each'));

export function expandCount(count: Value, mayCreate: InstanceLimitCheck): Iteration[] {
  const possibilities = possibleValues(count);
  const counts = possibilities.map((possibility) => Number(textOf(possibility)));
  if (!counts.every((one) => Number.isInteger(one) && one >= 0)) return [placeholderIteration(count)];

  const assumed = possibilities.some((possibility) => possibility.assumed);
  const certain = Math.min(...counts);
  // A block that only a default switches off still gets one instance, so that it is checked.
  const length = Math.max(...counts, assumed ? 1 : 0);
  if (!mayCreate(length)) return [overLimitIteration()];
  return Array.from({ length }, (_, position): Iteration => {
    const key: Value = { kind: 'number', value: position };
    return { key, value: key, conditional: position >= certain, assumed };
  });
}

/** `evaluate` gives the `for_each`. Evaluating it with defaults unknown shows the instances that a default switches off. */
export function expandForEach(
  evaluate: (defaultsAreUnknown: boolean) => Value,
  of: 'instances' | 'blocks',
  mayCreate: InstanceLimitCheck,
): Iteration[] {
  if (!mayCreate(0)) return [overLimitIteration()];
  const collection = evaluate(false);
  const listIterations = of === 'instances' ? instanceIterations : candidateIterations;
  const iterations = listIterations(collection);
  if (possibleValues(collection).some((possibility) => possibility.assumed)) {
    const present = new Set(iterations.map(iterationKey));
    for (const iteration of listIterations(evaluate(true))) {
      const isKnown = iteration.key.kind !== 'unknown' || iteration.value.kind !== 'unknown';
      if (isKnown && !present.has(iterationKey(iteration)))
        iterations.push({ ...iteration, conditional: true, assumed: true });
    }
    if (iterations.length === 0) iterations.push(placeholderIteration(inheritMarks(collection, { assumed: true })));
  }
  return mayCreate(iterations.length) ? iterations : [overLimitIteration()];
}

/** An index says nothing about which item it is once others come and go. */
function iterationKey({ key, value }: Iteration): string {
  if (key.kind === 'string') return `=${key.value}`;
  return value.origin ? spanKey(value.origin) : '';
}

function candidateIterations(collection: Value): Iteration[] {
  const possibilities = possibleValues(collection);
  const iterations = possibilities.filter(isCollection).flatMap((possibility) =>
    listElements(possibility).map((element): Iteration => {
      const conditional = element.conditional || possibilities.length > 1;
      return { ...element, conditional, assumed: Boolean(possibility.assumed) };
    }),
  );
  const incompleteCandidate = possibilities.find(
    (possibility) => !isCollection(possibility) || mayHaveUnlistedItems(possibility),
  );
  return incompleteCandidate ? [...iterations, placeholderIteration(incompleteCandidate)] : iterations;
}

const isCollection = (value: Value): boolean => value.kind === 'list' || value.kind === 'map';

/** Of a set of strings with holes, such as `"arn:${partition}:…"`, the one instance may be for any of them. */
function mergeUnknownKeys(first: Iteration, others: readonly Iteration[], collection: Value): Iteration {
  const all = [first, ...others];
  if (others.length === 0 || all.some(({ value }) => isCollection(value))) return { ...first, conditional: true };
  const merge = (part: 'key' | 'value'): Value =>
    unknownWithCandidates(
      all.map((iteration) => iteration[part]),
      unknownReason(collection),
    );
  return { ...first, key: merge('key'), value: merge('value'), conditional: true };
}

/** Instances have addresses, so there is one for each key, and one for all the keys out of view. */
function instanceIterations(collection: Value): Iteration[] {
  const iterations = candidateIterations(collection).map((iteration) =>
    iteration.key.kind === 'number' ? { ...iteration, key: iteration.value } : iteration,
  );
  const byKey = groupBy(iterations, ({ key }) => textOf(key));
  const alternatives = possibleValues(collection);
  return Array.from(byKey, ([name, [first, ...others]]): Iteration => {
    if (name === undefined) return mergeUnknownKeys(first, others, collection);
    if (others.length === 0) return first;
    const values = [first, ...others].map((iteration) => iteration.value);
    const inAll = values.length === alternatives.length && !alternatives.some(mayHaveMoreElements);
    const value =
      first.key.origin === first.value.origin ? first.value : unknownWithCandidates(values, unknownReason(collection));
    return { ...first, value, conditional: !inAll };
  });
}
