import { startsWithPath } from '../../value/access.ts';
import type { KeyPath } from '../../value/value.ts';

/**
 * Where a key went, when its name alone does not tell. An entry applies only to versions that do not read the old key
 * and do read the new one, and only keys whose value keeps its meaning are listed. An empty `from` is the top level.
 */
const CHART_KEY_RENAMES: Readonly<Record<string, readonly (readonly [from: string, to: string])[]>> = {
  // The upgrade guides for 0.19 and 0.32 in aws/karpenter-provider-aws.
  karpenter: [
    ['settings.aws.interruptionQueueName', 'settings.interruptionQueue'],
    ['settings.interruptionQueueName', 'settings.interruptionQueue'],
    ['settings.aws.clusterName', 'settings.clusterName'],
    ['settings.aws.clusterEndpoint', 'settings.clusterEndpoint'],
    ['controller.clusterName', 'settings.clusterName'],
    ['controller.clusterEndpoint', 'settings.clusterEndpoint'],
    ['aws.defaultInstanceProfile', 'settings.aws.defaultInstanceProfile'],
  ],
  // The charts' changelogs for 2.0.0. Only the controller calls AWS, so an account's role is meant for it.
  'aws-ebs-csi-driver': [
    ['serviceAccount.controller', 'controller.serviceAccount'],
    ['serviceAccount.node', 'node.serviceAccount'],
    ['serviceAccount', 'controller.serviceAccount'],
    // The node pods tolerate every taint by default.
    ['tolerations', 'controller.tolerations'],
  ],
  'aws-efs-csi-driver': [
    ['serviceAccount.controller', 'controller.serviceAccount'],
    ['serviceAccount.node', 'node.serviceAccount'],
    ['serviceAccount', 'controller.serviceAccount'],
  ],
  // The chart's values.yaml: the default backend, its only other workload, is off unless it is asked for.
  'ingress-nginx': [['', 'controller']],
};

const splitPath = (path: string): string[] => (path ? path.split('.') : []);

export function findRenamedPaths(chart: string, path: KeyPath): KeyPath[] {
  const renames = Object.hasOwn(CHART_KEY_RENAMES, chart) ? (CHART_KEY_RENAMES[chart] ?? []) : [];
  return renames
    .filter(([from]) => startsWithPath(path, splitPath(from)))
    .map(([from, to]) => [...splitPath(to), ...path.slice(splitPath(from).length)]);
}
