import type { Diagnosis } from '../../findings/finding.ts';
import { Declined, orDeclined } from '../decline.ts';
import type { Candidate } from './candidate.ts';

/** Records why each finding's fix was refused. The first reason for a finding stands. */
export class Refusals {
  readonly #reasons = new Map<Diagnosis, string>();

  reasonFor(diagnosis: Diagnosis): string | undefined {
    return this.#reasons.get(diagnosis);
  }

  add(refused: Candidate | readonly Diagnosis[], reason: string): void {
    for (const diagnosis of 'rounds' in refused ? refused.rounds.flat() : refused) {
      if (!this.#reasons.has(diagnosis)) this.#reasons.set(diagnosis, reason);
    }
  }

  /** The result of the work as a list of one, or an empty list if the work declines, which is recorded. */
  unlessRefused<Result>(subject: Candidate | readonly Diagnosis[], work: () => Result): Result[] {
    const result = orDeclined(work);
    if (!(result instanceof Declined)) return [result];
    this.add(subject, result.message);
    return [];
  }
}
