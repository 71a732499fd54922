import type { Diagnosis, Finding, Fix } from '../findings/finding.ts';
import type { Snapshot } from '../snapshot/snapshot.ts';
import { Baseline } from './proof/baseline.ts';
import { batchesOf, halvesOf } from './proof/batch.ts';
import { candidateOf, fixOf, type Candidate } from './proof/candidate.ts';
import { gather, gatherAll } from './proof/gather.ts';
import type { Scanner } from './proof/rescan.ts';
import { Trial } from './proof/trial.ts';

/** The fault that was reported, and two layers of faults hidden behind it. */
const MOST_ROUNDS = 3;

/** Gives each diagnosis its fix, if one can be planned and a scan of the edited text bears it out. */
export function proveFixes(diagnoses: readonly Diagnosis[], snapshot: Snapshot, scanner: Scanner): Finding[] {
  const fixes = new Map<Diagnosis, Fix>();
  let candidates = gather(diagnoses, snapshot);
  while (candidates.length > 0) {
    const { proved, extended } = tryAll(candidates, snapshot, scanner);
    for (const candidate of proved) {
      const fix = fixOf(candidate, snapshot);
      for (const diagnosis of candidate.rounds[0] ?? []) fixes.set(diagnosis, fix);
    }
    candidates = extended;
  }
  return diagnoses.map((diagnosis) => {
    const { intents: _intents, identities: _identities, anchors: _anchors, ...finding } = diagnosis;
    const fix = fixes.get(diagnosis);
    return fix ? { ...finding, fix } : finding;
  });
}

/** `extended` are fixes that revealed faults, now with the fixes of those. They are yet to be proved. */
function tryAll(
  candidates: readonly Candidate[],
  snapshot: Snapshot,
  scanner: Scanner,
): { proved: Candidate[]; extended: Candidate[] } {
  const baseline = new Baseline(candidates, snapshot, scanner);
  const proved: Candidate[] = [];
  const extended: Candidate[] = [];
  const batches = batchesOf(candidates.flatMap((candidate) => baseline.admitted(candidate) ?? []));
  for (const batch of batches) {
    const { edited, failed, suspects, revealed } = new Trial(batch, snapshot, baseline, scanner.rescan);
    const undecided = [...suspects].filter((suspect) => !failed.has(suspect));
    for (const candidate of batch.filter((each) => !failed.has(each) && !suspects.has(each))) {
      const faults = revealed.get(candidate);
      if (!faults) proved.push(candidate);
      const next = faults && candidate.rounds.length < MOST_ROUNDS && gatherAll(faults, edited.snapshot);
      if (!next) continue;
      const edits = edited.followedBy(candidate, next.edits);
      if (edits) extended.push(candidateOf([...candidate.rounds, faults], edits));
      else undecided.push(candidate);
    }
    batches.push(...halvesOf(undecided));
  }
  return { proved, extended };
}
