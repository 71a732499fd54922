// Decides which findings the base has too.
//
// A finding is old if either test passes, and the base's finding is at least as severe:
//
// 1. Same instances. Every instance that it reaches had the same fault in the base. This holds wherever the text moved.
// 2. Same text. The base has the same fault in the same file or module, whichever roots reached it then. Example: `dev`
//    calls a faulty module, and the change adds `prod`, which calls it too. The text is as faulty as it was.
//
// In the second test a finding of the base can vouch for only one finding, so a mistake that is typed again is new.
// Nor does that test apply when the change breaks an install that was sound: if `prod` stops passing a required value to
// a shared module, that is new even though `dev` never passed it.
import { posix } from 'node:path';
import { isMoreSevere, type AffectedInstance } from '../findings/finding.ts';
import { isConfigurationFile } from '../terraform/source/paths.ts';
import { groupBy } from '../util/group.ts';
import type { Baseline } from './baseline.ts';
import type { UnprovedFindingWithFaults } from './group-problems.ts';
import type { UnitAnalysis } from './analyse.ts';

const blockKey = ({ root, address }: AffectedInstance): string => JSON.stringify([root, address]);
const instanceKey = (instance: AffectedInstance): string => JSON.stringify([blockKey(instance), instance.varFiles]);

const sharesInstance = (
  a: UnprovedFindingWithFaults,
  b: UnprovedFindingWithFaults,
  key: (instance: AffectedInstance) => string,
): boolean => {
  const keys = new Set(a.instances.map(key));
  return b.instances.some((instance) => keys.has(key(instance)));
};

/** The fingerprints of those of the `current` findings that are among the `former` ones, which are the base's. */
export function findOldFingerprints(
  current: readonly UnprovedFindingWithFaults[],
  former: readonly UnprovedFindingWithFaults[],
  baseline: Baseline,
  head: readonly UnitAnalysis[],
): Set<string> {
  const old = new Set<string>();
  const matchedInBase = new Set<UnprovedFindingWithFaults>();
  const findings = current.map((finding) => withBasePaths(finding, baseline));

  const byInstanceAndFault = groupBy(
    former.flatMap((finding) => listInstanceFaultKeys(finding).map((key) => ({ key, finding }))),
    ({ key }) => key,
  );
  for (const finding of findings) {
    const matches = listInstanceFaultKeys(finding).map(
      (key) =>
        byInstanceAndFault.get(key)?.find((match) => !isMoreSevere(finding.severity, match.finding.severity))?.finding,
    );
    if (matches.length === 0 || !matches.every((match) => match !== undefined)) continue;
    old.add(finding.fingerprint);
    for (const match of matches) matchedInBase.add(match);
  }

  const rootsNow = groupBy(head, ({ folder }) => baseline.folderInBase(folder));
  const wasFixed = ({ rule, subject, instances }: UnprovedFindingWithFaults): boolean =>
    instances.some(({ root, address }) => {
      const environments = rootsNow.get(root) ?? [];
      const declaresIt = ({ model }: UnitAnalysis): boolean =>
        model().installs.some((install) => install.address === address) || model().findBlock(address) !== undefined;
      const hasFault = ({ problems }: UnitAnalysis): boolean =>
        problems().some(
          (problem) => problem.rule === rule && problem.subject === subject && problem.address === address,
        );
      return environments.some(declaresIt) && !environments.some(hasFault);
    });
  // When the change fixes one block and makes the same mistake in another, that mistake is new.
  const mayMatchFinding = (candidate: UnprovedFindingWithFaults, finding: UnprovedFindingWithFaults): boolean =>
    !matchedInBase.has(candidate) && (sharesInstance(candidate, finding, blockKey) || !wasFixed(candidate));

  const breaksInstall = ({ rule, instances }: UnprovedFindingWithFaults): boolean =>
    instances.some(({ root, address, varFiles }) =>
      head.some(
        (unit) =>
          unit.folder === root &&
          unit.varFiles.join('\n') === varFiles.join('\n') &&
          baseline.altersSoundInstall(unit, address, rule),
      ),
    );
  const breaking = new Set(
    current
      .filter((finding) => !old.has(finding.fingerprint) && breaksInstall(finding))
      .map(({ fingerprint }) => fingerprint),
  );

  const byFolder = groupBy(former, ({ span }) => posix.dirname(span.file));
  const tests: readonly ((candidate: UnprovedFindingWithFaults, finding: UnprovedFindingWithFaults) => boolean)[] = [
    (candidate, finding) => isInSameText(candidate, finding) && sharesInstance(candidate, finding, instanceKey),
    (candidate, finding) => candidate.span.file === finding.span.file && mayMatchFinding(candidate, finding),
    (candidate, finding) => isInSameText(candidate, finding) && mayMatchFinding(candidate, finding),
  ];
  for (const test of tests) {
    for (const finding of findings.filter(({ fingerprint }) => !old.has(fingerprint) && !breaking.has(fingerprint))) {
      const candidates = byFolder.get(posix.dirname(finding.span.file)) ?? [];
      const match = candidates.find((candidate) => coversAllFaults(candidate, finding) && test(candidate, finding));
      if (!match) continue;
      old.add(finding.fingerprint);
      matchedInBase.add(match);
    }
  }
  return old;
}

function withBasePaths(finding: UnprovedFindingWithFaults, baseline: Baseline): UnprovedFindingWithFaults {
  const instances = finding.instances.map(({ root, address, varFiles }) => ({
    root: baseline.folderInBase(root),
    address,
    varFiles: varFiles.map((file) => baseline.fileInBase(file)),
  }));
  return { ...finding, instances, span: { ...finding.span, file: baseline.fileInBase(finding.span.file) } };
}

const listInstanceFaultKeys = ({ instances, faults }: UnprovedFindingWithFaults): string[] =>
  instances.flatMap((instance, index) => (faults[index] ?? []).map((fault) => `${instanceKey(instance)} ${fault}`));

function coversAllFaults(former: UnprovedFindingWithFaults, current: UnprovedFindingWithFaults): boolean {
  if (former.rule !== current.rule || isMoreSevere(current.severity, former.severity)) return false;
  const known = new Set(former.faults.flat());
  return current.faults.flat().every((fault) => known.has(fault));
}

/** Takes two findings of one folder. Its `.tf` files count as one text, since a block may move between them. */
const isInSameText = (a: UnprovedFindingWithFaults, b: UnprovedFindingWithFaults): boolean =>
  a.span.file === b.span.file ||
  [a, b].every(({ span, instances }) => instances.length > 0 && isConfigurationFile(span.file));
