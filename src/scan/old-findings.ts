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
import { isGraver, type AffectedInstance } from '../findings/finding.ts';
import { isConfigurationFile } from '../terraform/source/paths.ts';
import { groupBy } from '../text/group.ts';
import type { Baseline } from './baseline.ts';
import type { Traced } from './diagnose.ts';
import type { Examined } from './examine.ts';

const blockKey = ({ root, address }: AffectedInstance): string => JSON.stringify([root, address]);
const instanceKey = (instance: AffectedInstance): string => JSON.stringify([blockKey(instance), instance.varFiles]);

const sharesInstance = (a: Traced, b: Traced, key: (instance: AffectedInstance) => string): boolean => {
  const keys = new Set(a.instances.map(key));
  return b.instances.some((instance) => keys.has(key(instance)));
};

/** The fingerprints of those of the `current` findings that are among the `former` ones, which are the base's. */
export function findOldFingerprints(
  current: readonly Traced[],
  former: readonly Traced[],
  baseline: Baseline,
  head: readonly Examined[],
): Set<string> {
  const old = new Set<string>();
  const vouching = new Set<Traced>();
  const findings = current.map((finding) => withFormerPaths(finding, baseline));

  const byInstanceAndFault = groupBy(
    former.flatMap((finding) => instanceFaults(finding).map((key) => ({ key, finding }))),
    ({ key }) => key,
  );
  for (const finding of findings) {
    const matches = instanceFaults(finding).map(
      (key) =>
        byInstanceAndFault.get(key)?.find((match) => !isGraver(finding.severity, match.finding.severity))?.finding,
    );
    if (matches.length === 0 || !matches.every((match) => match !== undefined)) continue;
    old.add(finding.fingerprint);
    for (const match of matches) vouching.add(match);
  }

  const rootsNow = groupBy(head, ({ configuration }) => baseline.formerFolder(configuration.folder));
  const wasFixed = ({ rule, subject, instances }: Traced): boolean =>
    instances.some(({ root, address }) => {
      const environments = rootsNow.get(root) ?? [];
      const declaresIt = ({ configuration, model }: Examined): boolean =>
        model().installs.some((install) => install.address === address) ||
        configuration.instanceAt(address) !== undefined;
      const hasFault = ({ problems }: Examined): boolean =>
        problems().some(
          (problem) => problem.rule === rule && problem.subject === subject && problem.address === address,
        );
      return environments.some(declaresIt) && !environments.some(hasFault);
    });
  // When the change fixes one block and makes the same mistake in another, that mistake is new.
  const mayVouch = (candidate: Traced, finding: Traced): boolean =>
    !vouching.has(candidate) && (sharesInstance(candidate, finding, blockKey) || !wasFixed(candidate));

  const breaksInstall = ({ rule, instances }: Traced): boolean =>
    instances.some(({ root, address, varFiles }) =>
      head.some(
        (examined) =>
          examined.configuration.folder === root &&
          examined.configuration.varFiles.join('\n') === varFiles.join('\n') &&
          baseline.altersSoundInstall(examined, address, rule),
      ),
    );
  const breaking = new Set(
    current
      .filter((finding) => !old.has(finding.fingerprint) && breaksInstall(finding))
      .map(({ fingerprint }) => fingerprint),
  );

  const byFolder = groupBy(former, ({ span }) => posix.dirname(span.file));
  const tests: readonly ((candidate: Traced, finding: Traced) => boolean)[] = [
    (candidate, finding) => isInSameText(candidate, finding) && sharesInstance(candidate, finding, instanceKey),
    (candidate, finding) => candidate.span.file === finding.span.file && mayVouch(candidate, finding),
    (candidate, finding) => isInSameText(candidate, finding) && mayVouch(candidate, finding),
  ];
  for (const test of tests) {
    for (const finding of findings.filter(({ fingerprint }) => !old.has(fingerprint) && !breaking.has(fingerprint))) {
      const candidates = byFolder.get(posix.dirname(finding.span.file)) ?? [];
      const match = candidates.find((candidate) => saysAllOf(candidate, finding) && test(candidate, finding));
      if (!match) continue;
      old.add(finding.fingerprint);
      vouching.add(match);
    }
  }
  return old;
}

function withFormerPaths(finding: Traced, baseline: Baseline): Traced {
  const instances = finding.instances.map(({ root, address, varFiles }) => ({
    root: baseline.formerFolder(root),
    address,
    varFiles: varFiles.map((file) => baseline.formerFile(file)),
  }));
  return { ...finding, instances, span: { ...finding.span, file: baseline.formerFile(finding.span.file) } };
}

const instanceFaults = ({ instances, faults }: Traced): string[] =>
  instances.flatMap((instance, index) => (faults[index] ?? []).map((fault) => `${instanceKey(instance)} ${fault}`));

function saysAllOf(former: Traced, current: Traced): boolean {
  if (former.rule !== current.rule || isGraver(current.severity, former.severity)) return false;
  const known = new Set(former.faults.flat());
  return current.faults.flat().every((fault) => known.has(fault));
}

/** Takes two findings of one folder. Its `.tf` files count as one text, since a block may move between them. */
const isInSameText = (a: Traced, b: Traced): boolean =>
  a.span.file === b.span.file ||
  [a, b].every(({ span, instances }) => instances.length > 0 && isConfigurationFile(span.file));
