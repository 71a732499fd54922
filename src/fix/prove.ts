// The proof of a fix, which docs/dev/proof.md explains. A rule's intent is turned into edits, and they are offered if:
//
// 1. nothing but the installs that have the finding reads the edited text (proof/before.ts, proof/other-readers.ts);
// 2. a scan of the edited text shows the finding gone, nothing new, and every other value as it was (proof/trial.ts);
// 3. the same edits are needed, and do no harm, for every other value of the roots' variables (proof/all-inputs.ts).
//
// The last check, by HashiCorp's parser, is asynchronous, so the scanner runs it afterwards (parser-check.ts).
//
// For example, renaming `replicaCount` to `replicas` in a `set` block passes the first two. If the release also has
// `values = [var.ha ? yamlencode({ replicas = 5 }) : ""]`, the third sees that layer and refuses the fix.
import type { UnprovedFinding, Finding, Fix } from '../findings/finding.ts';
import type { Snapshot } from '../snapshot/snapshot.ts';
import { formatNoFixReason } from './decline.ts';
import { proveForAllInputs } from './proof/all-inputs.ts';
import { toProvedFix, FixRefusals } from './proof/candidate.ts';
import { groupDependentFixes } from './proof/group-fixes.ts';
import { createOtherReadersCheck } from './proof/other-readers.ts';
import type { ProofScanner } from './proof/rescan.ts';
import { proveByRescan } from './proof/search.ts';

/** Gives each finding its fix if that can be proved, and otherwise the reason why it has none. */
export function proveFixes(
  unprovedFindings: readonly UnprovedFinding[],
  snapshot: Snapshot,
  scanner: ProofScanner,
): Finding[] {
  // Without this shortcut, a scan that has nothing to fix would still load the code of the proof.
  if (!unprovedFindings.some(({ intents }) => intents.some(Boolean))) return unprovedFindings.map(toFinding);
  const refusals = new FixRefusals();
  const provedAsGiven = proveByRescan(groupDependentFixes(unprovedFindings, snapshot, refusals), snapshot, {
    rescan: scanner.rescan,
    refusals,
    inputs: 'given',
    screen: (candidates, installs) => createOtherReadersCheck(candidates, installs, snapshot, scanner),
  });
  const fixes = new Map<UnprovedFinding, Fix>();
  for (const candidate of proveForAllInputs(provedAsGiven, snapshot, scanner, refusals)) {
    const fix = toProvedFix(candidate, snapshot);
    for (const unproved of candidate.rounds[0] ?? []) fixes.set(unproved, fix);
  }
  return unprovedFindings.map((unproved) => {
    const { noFix, ...finding } = toFinding(unproved);
    const fix = fixes.get(unproved);
    const reason = refusals.reasonFor(unproved);
    return fix ? { ...finding, fix } : { ...finding, noFix: noFix ?? (reason && formatNoFixReason(reason)) };
  });
}

function toFinding(unproved: UnprovedFinding): Finding {
  const { callerBlocks: _callers, mountedSpan: _mounted, ...reportable } = unproved;
  const { intents: _intents, identities: _identities, declaringBlocks: _anchors, ...finding } = reportable;
  return finding;
}
