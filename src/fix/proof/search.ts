// Proves many fixes in few scans, by group testing: try a batch at once, and bisect it only if something goes wrong.
//
// For example, eight independent fixes take one scan if all are sound. If that scan shows a new finding which any of four
// could have caused, the other four are proved, and the four suspects are tried again in two batches of two.
import type { Snapshot } from '../../snapshot/snapshot.ts';
import { code, formatList } from '../../text/prose.ts';
import { FixDeclined, catchDeclined } from '../decline.ts';
import { batchIndependentFixes, splitAlternately } from './batch.ts';
import { StateBeforeFix } from './before.ts';
import { createCandidateFix, listEditedFiles, type CandidateFix, type FixRefusals } from './candidate.ts';
import { planCombinedFix } from './group-fixes.ts';
import type { ScannedInstall } from './rescan.ts';
import { BatchTrial, type TrialOptions } from './trial.ts';

/** The fault that was reported, and two layers of faults hidden behind it. */
const MAX_ROUNDS = 3;

export interface SearchOptions extends TrialOptions {
  readonly refusals: FixRefusals;
  /** Prepares a further check, which each of these fixes must pass before it is tried. */
  readonly screen?: (
    candidates: readonly CandidateFix[],
    installs: readonly ScannedInstall[],
  ) => (one: CandidateFix) => void;
}

/** The fixes that a scan of the edited text confirms. A fix that reveals a fault is extended by that fault's fix. */
export function proveByRescan(
  planned: readonly CandidateFix[],
  snapshot: Snapshot,
  options: SearchOptions,
): CandidateFix[] {
  const proved: CandidateFix[] = [];
  for (let waiting = planned; waiting.length > 0;) {
    const round = runProofRound(waiting, snapshot, options);
    proved.push(...round.proved);
    waiting = round.extended;
  }
  return proved;
}

/**
 * Independent fixes are tried in one scan. When that shows harm which several of them could have done, the batch is
 * bisected. `extended` are fixes that revealed faults, now with the fixes of those. They are yet to be proved.
 */
function runProofRound(
  candidates: readonly CandidateFix[],
  snapshot: Snapshot,
  options: SearchOptions,
): { proved: CandidateFix[]; extended: CandidateFix[] } {
  const { rescan, refusals, screen } = options;
  const scanned = rescan(snapshot, listEditedFiles(candidates));
  const before = new StateBeforeFix(scanned);
  const check = screen?.(candidates, scanned.installs);
  const admitted = candidates.flatMap((candidate) =>
    refusals.attempt(candidate, () => {
      const withImpact = before.checkAffectedInstalls(candidate);
      check?.(withImpact);
      return withImpact;
    }),
  );

  const proved: CandidateFix[] = [];
  const extended: CandidateFix[] = [];
  const batches = batchIndependentFixes(admitted);
  for (const batch of batches) {
    const { edited, failed, suspects, revealed } = new BatchTrial(batch, snapshot, before, options);
    for (const [candidate, reason] of failed) refusals.add(candidate, reason);
    const undecided = [...suspects].filter((suspect) => !failed.has(suspect));
    for (const candidate of batch.filter((each) => !failed.has(each) && !suspects.has(each))) {
      const faults = revealed.get(candidate);
      if (!faults) {
        proved.push(candidate);
        continue;
      }
      const next =
        candidate.rounds.length < MAX_ROUNDS && catchDeclined(() => planCombinedFix(faults, edited.snapshot));
      if (!next || next instanceof FixDeclined) {
        const rules = [...new Set(faults.map(({ rule }) => code(rule)))];
        refusals.add(candidate, `the edit would bring in a finding of ${formatList(rules)} that has no fix`);
        continue;
      }
      const edits = edited.composeWithFix(candidate, next.edits);
      if (edits) extended.push(createCandidateFix([...candidate.rounds, faults], edits));
      else undecided.push(candidate);
    }
    batches.push(...splitAlternately(undecided));
  }
  return { proved, extended };
}
