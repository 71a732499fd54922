import { inheriting, unknown } from '../../value/access.ts';
import type { Marks, UnknownValue, Value } from '../../value/value.ts';
import { EvaluationError } from '../failure.ts';
import { LIMITS } from '../limits.ts';

/** The marks that pass from a test or a key to what it chooses. */
export const choiceMarks = ({ sensitive, assumed }: Marks): Marks => ({ sensitive, assumed });

export function reasonOf(value: Value): string {
  if (value.kind === 'unknown') return value.reason;
  return value.assumed ? 'it rests on a default that nothing in view confirms' : 'it is only partly known';
}

/** An unknown that is one of several values. */
export function oneOf(values: readonly Value[], reason: string): UnknownValue {
  const flat = values.flatMap((value) =>
    value.kind === 'unknown' && value.candidates && !value.reference
      ? value.candidates.map((candidate) => inheriting(candidate, value))
      : [value],
  );
  const candidates = flat.length > LIMITS.candidates ? [...flat.slice(0, LIMITS.candidates), unknown(reason)] : flat;
  return { kind: 'unknown', reason, candidates };
}

/** The outcome of whichever alternative holds. One that fails cannot be it: Terraform would have stopped. */
export function eachOf<Alternative>(
  alternatives: readonly Alternative[],
  chooser: Value,
  outcomeOf: (alternative: Alternative) => Value,
): Value {
  const outcomes: Value[] = [];
  let failure: EvaluationError | undefined;
  for (const alternative of alternatives) {
    try {
      outcomes.push(outcomeOf(alternative));
    } catch (error) {
      if (!(error instanceof EvaluationError)) throw error;
      failure ??= error;
    }
  }
  const [first, second] = outcomes;
  if (!first) throw failure ?? new EvaluationError('there is nothing to choose from');
  return inheriting(second ? oneOf(outcomes, reasonOf(chooser)) : first, choiceMarks(chooser));
}

/** Applies an operation to a value or, when it is unknown, to what it may be. */
export function overCandidates(value: Value, operation: (value: Value) => Value): Value {
  if (value.kind !== 'unknown' || !value.candidates) return operation(value);
  const outcome = eachOf(value.candidates, value, (candidate) => overCandidates(candidate, operation));
  // A candidate that fails may do so only because of a default.
  const narrowed = outcome.kind !== 'unknown' || !outcome.candidates;
  return inheriting(outcome, { assumed: narrowed && value.candidates.some((candidate) => candidate.assumed) });
}

/** An unknown computed from another value, with its reason and marks. */
export const unknownFrom = (source: Value): UnknownValue => inheriting(unknown(reasonOf(source)), source);
