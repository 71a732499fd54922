import type { UnprovedFinding } from '../../findings/finding.ts';
import { FixDeclined, catchDeclined } from '../decline.ts';
import type { CandidateFix } from './candidate.ts';

/** Records why each finding's fix was refused. The first reason for a finding stands. */
export class FixRefusals {
  readonly #reasons = new Map<UnprovedFinding, string>();

  reasonFor(finding: UnprovedFinding): string | undefined {
    return this.#reasons.get(finding);
  }

  add(refused: CandidateFix | readonly UnprovedFinding[], reason: string): void {
    for (const finding of 'rounds' in refused ? refused.rounds.flat() : refused) {
      if (!this.#reasons.has(finding)) this.#reasons.set(finding, reason);
    }
  }

  /** The result of the work as a list of one, or an empty list if the work declines, which is recorded. */
  attempt<Result>(subject: CandidateFix | readonly UnprovedFinding[], work: () => Result): Result[] {
    const result = catchDeclined(work);
    if (!(result instanceof FixDeclined)) return [result];
    this.add(subject, result.message);
    return [];
  }
}
