// A finding may rest on a variable's default or on one var file, but a fix changes the text for every caller.
//
// So each fix is planned and proved a second time, in a scan of all environments in which the other variables are
// unknown (see terraform/unknown-inputs.ts). That scan must find the same mistake and come to the same edits. For
// example, `settings.aws.clusterName` is ignored by Karpenter 1.0.6. If a variable can also choose 0.31.0, which reads
// the key, then the second scan has no finding there and the fix is refused.
import type { UnprovedFinding } from '../../findings/finding.ts';
import type { Snapshot } from '../../snapshot/snapshot.ts';
import { groupBy } from '../../util/group.ts';
import { once } from '../../util/memoize.ts';
import { spanKey } from '../../text/span.ts';
import { findingLocationKey, type CandidateFix, FixRefusals } from './candidate.ts';
import { groupDependentFixes } from './group-fixes.ts';
import { variableToKeep } from './kept-variable.ts';
import { listRelatedFiles } from './other-readers.ts';
import type { ScannedInstall, ProofScanner, VariableName } from './rescan.ts';
import { proveByRescan } from './search.ts';

/** Each variable that keeps its default takes scans of its own. */
const MAX_KEPT_DEFAULTS = 50;

const OTHER_INPUTS = 'another value of a variable, another var file or another workspace';

/** Those of the fixes that are also right for every other value of the roots' inputs. */
export function proveForAllInputs(
  candidates: readonly CandidateFix[],
  snapshot: Snapshot,
  scanner: ProofScanner,
  refusals: FixRefusals,
): CandidateFix[] {
  const withDefaults = candidates.map((candidate) => ({
    candidate,
    kept: variableToKeep(candidate, snapshot, scanner),
  }));
  const groups = [...groupBy(withDefaults, ({ kept }) => JSON.stringify(kept)).values()];
  return groups.flatMap((group, position) => {
    const members = group.map(({ candidate }) => candidate);
    const [{ kept }] = group;
    if (!kept || position < MAX_KEPT_DEFAULTS)
      return proveWithUnknownInputs(members, kept, snapshot, scanner, refusals);
    for (const member of members) {
      refusals.add(member, `one scan proves fixes that concern the defaults of at most ${MAX_KEPT_DEFAULTS} variables`);
    }
    return [];
  });
}

function proveWithUnknownInputs(
  candidates: readonly CandidateFix[],
  keptDefault: VariableName | undefined,
  snapshot: Snapshot,
  scanner: ProofScanner,
  refusals: FixRefusals,
): CandidateFix[] {
  const files = listRelatedFiles(candidates, scanner);
  const rescan = scanner.withUnknownInputs(files, keptDefault);
  const { findings, installs } = rescan(snapshot);
  const byPlace = new Map(findings.map((finding) => [findingLocationKey(finding), finding]));
  const findCounterparts = ({ rounds: [reported = []] }: CandidateFix): (UnprovedFinding | undefined)[] =>
    reported.map((finding) => byPlace.get(findingLocationKey(finding)));

  const secondRefusals = new FixRefusals();
  const counterparts = candidates.flatMap(findCounterparts).filter((finding) => finding !== undefined);
  const planned = groupDependentFixes(counterparts, snapshot, secondRefusals);
  const proved = proveByRescan(planned, snapshot, { rescan, refusals: secondRefusals, inputs: 'unknown' });
  const provedEdits = new Set(proved.map(({ edits }) => JSON.stringify(edits)));

  const lessChecked = once(() => {
    const usualReasons = new Set(scanner.rescan(snapshot, files).installs.map(({ reason }) => reason));
    return installs.filter(({ reason }) => reason?.includes('`var.') && !usualReasons.has(reason));
  });
  return candidates.filter((candidate) => {
    if (provedEdits.has(JSON.stringify(candidate.edits))) return true;
    const [reason] = findCounterparts(candidate).flatMap(
      (each) => (each && (secondRefusals.reasonFor(each) ?? [])) ?? [],
    );
    refusals.add(candidate, reason ?? explainMissingCounterpart(candidate, lessChecked()));
    return false;
  });
}

/** Names the variable that matters, if the finding's install is among those that unknown inputs leave less checked. */
function explainMissingCounterpart(
  { rounds: [reported = []] }: CandidateFix,
  installs: readonly ScannedInstall[],
): string {
  const blocks = new Set(reported.flatMap(({ declaringBlocks }) => declaringBlocks.map(spanKey)));
  const reason = installs.find(({ install }) => blocks.has(spanKey(install.block.span)))?.reason;
  return `${OTHER_INPUTS} could make the edit wrong${reason ? ` (${reason})` : ''}`;
}
