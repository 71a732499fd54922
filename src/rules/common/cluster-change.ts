import { readClusterVersion, type ClusterVersion } from '../../analysis/upgrades/kubernetes-versions.ts';
import type { Problem } from '../../findings/finding.ts';
import type { Cluster } from '../../model/cluster.ts';
import type { Span } from '../../text/span.ts';
import { textOf } from '../../value/access.ts';
import type { RuleContext } from '../rule.ts';

/** The same cluster before the change. A new name makes a new cluster, and a new address under the old name is a move. */
export function findBaseCluster({ definition }: Cluster, { base }: RuleContext): Cluster | undefined {
  const name = textOf(definition?.name);
  const candidates = (base?.model?.clusters() ?? []).filter((each) => each.definition);
  const atAddress = candidates.find((each) => each.definition?.address === definition?.address);
  const formerName = textOf(atAddress?.definition?.name);
  if (atAddress && (name === undefined || formerName === undefined || name === formerName)) return atAddress;
  const named = candidates.filter((each) => name !== undefined && textOf(each.definition?.name) === name);
  return named.length === 1 ? named[0] : undefined;
}

/** The version that the cluster had, if the change gives it another. */
export function findFormerVersion(cluster: Cluster, context: RuleContext): ClusterVersion | undefined {
  const before = findBaseCluster(cluster, context);
  const former = before && readClusterVersion(before);
  return former?.version === readClusterVersion(cluster)?.version ? undefined : former;
}

/** Puts a problem on the cluster's version if the change touches that, and otherwise on the part that does not suit it. */
export function placeAgainstCluster(
  part: Span,
  cluster: Cluster,
  context: RuleContext,
): Pick<Problem, 'span' | 'related'> {
  const version = cluster.definition?.version?.origin;
  if (!version) return { span: part };
  return findFormerVersion(cluster, context)
    ? { span: version, related: [{ message: 'This does not suit the new version', span: part }] }
    : { span: part, related: [{ message: "The cluster's version is set here", span: version }] };
}
