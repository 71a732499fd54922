import type { Snapshot } from '../../snapshot/snapshot.ts';
import { code, listOf } from '../../text/prose.ts';
import { Declined, orDeclined } from '../decline.ts';
import { batchesOf, halvesOf } from './batch.ts';
import { StateBeforeFix } from './before.ts';
import { candidateOf, filesOf, type Candidate } from './candidate.ts';
import { gatherAll } from './gather.ts';
import type { Refusals } from './refusals.ts';
import type { ScannedInstall } from './rescan.ts';
import { Trial, type TrialOptions } from './trial.ts';

/** The fault that was reported, and two layers of faults hidden behind it. */
const MOST_ROUNDS = 3;

export interface SearchOptions extends TrialOptions {
  readonly refusals: Refusals;
  /** Prepares a further check, which each of these fixes must pass before it is tried. */
  readonly screen?: (candidates: readonly Candidate[], installs: readonly ScannedInstall[]) => (one: Candidate) => void;
}

/** The fixes that a scan of the edited text bears out. One that reveals a fault is extended by that fault's fix. */
export function provedByRescan(planned: readonly Candidate[], snapshot: Snapshot, options: SearchOptions): Candidate[] {
  const proved: Candidate[] = [];
  for (let waiting = planned; waiting.length > 0;) {
    const round = tryAll(waiting, snapshot, options);
    proved.push(...round.proved);
    waiting = round.extended;
  }
  return proved;
}

/**
 * Independent fixes are tried in one scan. When that shows harm which several of them could have done, the batch is
 * bisected. `extended` are fixes that revealed faults, now with the fixes of those. They are yet to be proved.
 */
function tryAll(
  candidates: readonly Candidate[],
  snapshot: Snapshot,
  options: SearchOptions,
): { proved: Candidate[]; extended: Candidate[] } {
  const { rescan, refusals, screen } = options;
  const scanned = rescan(snapshot, filesOf(candidates));
  const before = new StateBeforeFix(scanned);
  const check = screen?.(candidates, scanned.installs);
  const admitted = candidates.flatMap((candidate) =>
    refusals.unlessRefused(candidate, () => {
      const withReach = before.admit(candidate);
      check?.(withReach);
      return withReach;
    }),
  );

  const proved: Candidate[] = [];
  const extended: Candidate[] = [];
  const batches = batchesOf(admitted);
  for (const batch of batches) {
    const { edited, failed, suspects, revealed } = new Trial(batch, snapshot, before, options);
    for (const [candidate, reason] of failed) refusals.add(candidate, reason);
    const undecided = [...suspects].filter((suspect) => !failed.has(suspect));
    for (const candidate of batch.filter((each) => !failed.has(each) && !suspects.has(each))) {
      const faults = revealed.get(candidate);
      if (!faults) {
        proved.push(candidate);
        continue;
      }
      const next = candidate.rounds.length < MOST_ROUNDS && orDeclined(() => gatherAll(faults, edited.snapshot));
      if (!next || next instanceof Declined) {
        const rules = [...new Set(faults.map(({ rule }) => code(rule)))];
        refusals.add(candidate, `the edit would bring in a finding of ${listOf(rules)} that has no fix`);
        continue;
      }
      const edits = edited.followedBy(candidate, next.edits);
      if (edits) extended.push(candidateOf([...candidate.rounds, faults], edits));
      else undecided.push(candidate);
    }
    batches.push(...halvesOf(undecided));
  }
  return { proved, extended };
}
