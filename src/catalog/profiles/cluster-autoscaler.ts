import type { ChartKnowledge, ReleaseInputs } from '../../helm/chart/types.ts';
import { valueAt } from '../../value/access.ts';
import { onPages } from '../chart-source.ts';
import { competesTo, flags, isAws, SOLE_ACCOUNT } from '../profile-parts.ts';
import type { AddonProfile, RequiredValue } from '../profile.ts';

/** The chart's templates/deployment.yaml is rendered only when the values say which groups to scale. */
function findMissingValues(chart: ChartKnowledge, release: ReleaseInputs): RequiredValue[] {
  const { workloads } = chart.objects(release);
  const runsNothing =
    workloads.length > 0 && workloads.every(({ rendered, assumed }) => rendered === false && !assumed);
  const paths = [['autoDiscovery', 'clusterName'], ['autoscalingGroups']];
  const effect = 'The autoscaler starts, and adds and removes nodes in the groups that are tagged for this cluster.';
  return runsNothing ? [{ paths, outcome: 'runs-nothing', effect }] : [];
}

export const clusterAutoscaler: AddonProfile = {
  name: 'cluster-autoscaler',
  charts: [
    onPages('cluster-autoscaler', 'kubernetes/autoscaler', {
      tagPrefixes: ['cluster-autoscaler-chart-'],
      folders: ['cluster-autoscaler/charts/cluster-autoscaler', 'charts/cluster-autoscaler'],
      lastInStable: '8.0.0',
    }),
  ],
  aws: { template: SOLE_ACCOUNT, nickname: /autoscaler/ },
  credentials: {
    consequence: 'no node group will be scaled',
    when: (values) => isAws(valueAt(values, ['cloudProvider'])),
  },
  singleton: competesTo('scale the same groups', ['autoscalingGroups'], ['autoDiscovery', 'tags']),
  // Source: the examples under `extraArgs` in the chart's values.yaml.
  flags: flags(
    'extraArgs',
    `balance-similar-node-groups expander leader-elect max-node-provision-time min-replica-count
       scale-down-delay-after-add scale-down-delay-after-delete scale-down-delay-after-failure scale-down-enabled
       scale-down-non-empty-candidates-count scale-down-unneeded-time scale-down-utilization-threshold scan-interval
       skip-nodes-with-local-storage skip-nodes-with-system-pods status-config-map-name write-status-configmap`,
  ),
  findMissingValues,
  isNeededByPods: true,
};
