import { createHash } from 'node:crypto';
import { isMoreSevere, type Finding } from '../findings/finding.ts';
import { groupBy } from '../util/group.ts';

/**
 * Reports the findings that have one cause as one. This is the scan's last step, so ignore comments and the comparison
 * with the base have already applied to each of them, and each has the fingerprint that a review thread may carry.
 */
export function mergeByCause(
  findings: readonly Finding[],
  isNew: (finding: Finding) => boolean,
): { findings: Finding[]; preexisting: Finding[] } {
  // A fingerprint is unique in a report, so further findings about one release are numbered.
  const repeats = new Map<string, number>();
  function fingerprintFor({ rule, instances: [instance] }: Finding): string {
    const name = JSON.stringify([rule, 'common cause', instance?.root, instance?.address]);
    const repeat = repeats.get(name) ?? 0;
    repeats.set(name, repeat + 1);
    return createHash('sha256').update(`${name}${repeat}`).digest('hex').slice(0, 16);
  }

  function merge(group: readonly [Finding, ...Finding[]]): Finding {
    const [first, ...others] = group;
    if (!first.cause || others.length === 0) return first;
    const instances = groupBy(
      group.flatMap((finding) => finding.instances),
      (instance) => JSON.stringify(instance),
    );
    return {
      ...first,
      title: first.cause.title,
      detail: first.cause.detail,
      severity: group.reduce((a, b) => (isMoreSevere(b.severity, a.severity) ? b : a)).severity,
      related: others.map(({ title, span }) => ({ message: title, span })),
      instances: Array.from(instances.values(), ([instance]) => instance),
      fingerprint: fingerprintFor(first),
      formerFingerprints: group.map(({ fingerprint }) => fingerprint),
    };
  }

  const causeKey = ({ rule, cause, fingerprint }: Finding): string =>
    cause ? JSON.stringify([rule, cause.id, cause.title]) : fingerprint;
  const mergeAll = (some: readonly Finding[]): Finding[] => Array.from(groupBy(some, causeKey).values(), merge);
  return {
    findings: mergeAll(findings.filter(isNew)),
    preexisting: mergeAll(findings.filter((finding) => !isNew(finding))),
  };
}
