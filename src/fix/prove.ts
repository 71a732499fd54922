// The proof of a fix. A rule only says what it wants changed. That is turned into edits, and the edits are offered if:
//
// 1. nothing but the installs that have the finding reads the edited text (proof/before.ts, proof/other-readers.ts);
// 2. a scan of the edited text shows the finding gone, nothing new, and every other value as it was (proof/trial.ts);
// 3. the same holds for every other value that the roots' variables can take (proof/all-inputs.ts).
//
// For example, renaming `replicaCount` to `replicas` in a `set` block passes the first two. If the release also has
// `values = [var.ha ? yamlencode({ replicas = 5 }) : ""]`, the third sees that layer and refuses the fix.
import type { Diagnosis, Finding, Fix } from '../findings/finding.ts';
import type { Snapshot } from '../snapshot/snapshot.ts';
import { noFixBecause } from './decline.ts';
import { provedForAllInputs } from './proof/all-inputs.ts';
import { fixOf } from './proof/candidate.ts';
import { gather } from './proof/gather.ts';
import { otherReadersCheck } from './proof/other-readers.ts';
import { Refusals } from './proof/refusals.ts';
import type { Scanner } from './proof/rescan.ts';
import { provedByRescan } from './proof/search.ts';

/** Gives each diagnosis its fix if that can be proved, and otherwise the reason why it has none. */
export function proveFixes(diagnoses: readonly Diagnosis[], snapshot: Snapshot, scanner: Scanner): Finding[] {
  const refusals = new Refusals();
  const provedAsGiven = provedByRescan(gather(diagnoses, snapshot, refusals), snapshot, {
    rescan: scanner.rescan,
    refusals,
    inputs: 'given',
    screen: (candidates, installs) => otherReadersCheck(candidates, installs, snapshot, scanner),
  });
  const fixes = new Map<Diagnosis, Fix>();
  for (const candidate of provedForAllInputs(provedAsGiven, snapshot, scanner, refusals)) {
    const fix = fixOf(candidate, snapshot);
    for (const diagnosis of candidate.rounds[0] ?? []) fixes.set(diagnosis, fix);
  }
  return diagnoses.map((diagnosis) => {
    const { intents: _intents, identities: _identities, anchors: _anchors, noFix, ...finding } = diagnosis;
    const fix = fixes.get(diagnosis);
    const reason = refusals.reasonFor(diagnosis);
    return fix ? { ...finding, fix } : { ...finding, noFix: noFix ?? (reason && noFixBecause(reason)) };
  });
}
