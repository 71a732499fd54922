import { inheritMarks, unknown } from '../../value/access.ts';
import type { Marks, UnknownValue, Value } from '../../value/value.ts';
import { EvaluationError } from '../failure.ts';
import { LIMITS } from '../limits.ts';

/** The marks that pass from a test or a key to what it chooses. */
export const selectorMarks = ({ sensitive, assumed }: Marks): Marks => ({ sensitive, assumed });

export function unknownReason(value: Value): string {
  if (value.kind === 'unknown') return value.reason;
  return value.assumed ? 'it rests on a default that nothing in view confirms' : 'it is only partly known';
}

/** An unknown that is one of several values. */
export function unknownWithCandidates(values: readonly Value[], reason: string): UnknownValue {
  const flat = values.flatMap((value) =>
    value.kind === 'unknown' && value.candidates && !value.reference
      ? value.candidates.map((candidate) => inheritMarks(candidate, value))
      : [value],
  );
  const candidates = flat.length > LIMITS.candidates ? [...flat.slice(0, LIMITS.candidates), unknown(reason)] : flat;
  return { kind: 'unknown', reason, candidates };
}

/** Evaluates each alternative and joins the results. One that fails is dropped, since Terraform would have stopped there. */
export function evaluateAlternatives<Alternative>(
  alternatives: readonly Alternative[],
  selector: Value,
  evaluateAlternative: (alternative: Alternative) => Value,
): Value {
  const outcomes: Value[] = [];
  let failure: EvaluationError | undefined;
  for (const alternative of alternatives) {
    try {
      outcomes.push(evaluateAlternative(alternative));
    } catch (error) {
      if (!(error instanceof EvaluationError)) throw error;
      failure ??= error;
    }
  }
  const [first, second] = outcomes;
  if (!first) throw failure ?? new EvaluationError('there is nothing to choose from');
  return inheritMarks(
    second ? unknownWithCandidates(outcomes, unknownReason(selector)) : first,
    selectorMarks(selector),
  );
}

/** Applies an operation to a value or, when it is unknown, to what it may be. */
export function mapCandidates(value: Value, operation: (value: Value) => Value): Value {
  if (value.kind !== 'unknown' || !value.candidates) return operation(value);
  const outcome = evaluateAlternatives(value.candidates, value, (candidate) => mapCandidates(candidate, operation));
  // A candidate that fails may do so only because of a default.
  const narrowed = outcome.kind !== 'unknown' || !outcome.candidates;
  return inheritMarks(outcome, { assumed: narrowed && value.candidates.some((candidate) => candidate.assumed) });
}

/** An unknown computed from another value, with its reason and marks. */
export const unknownFrom = (source: Value): UnknownValue => inheritMarks(unknown(unknownReason(source)), source);
