import type { ChartKnowledge, ReleaseInputs } from '../../helm/chart/types.ts';
import { valueAt } from '../../value/access.ts';
import { onPages } from '../chart-source.ts';
import { competesTo, flags, isAws, SOLE_ACCOUNT } from '../profile-parts.ts';
import { actions, type PermissionNeeds } from '../iam/needs.ts';
import type { AddonProfile, NewPermission, RequiredValue } from '../profile.ts';

/** The chart's templates/deployment.yaml is rendered only when the values say which groups to scale. */
function findMissingValues(chart: ChartKnowledge, release: ReleaseInputs): RequiredValue[] {
  const { workloads } = chart.objects(release);
  const runsNothing =
    workloads.length > 0 && workloads.every(({ rendered, assumed }) => rendered === false && !assumed);
  const paths = [['autoDiscovery', 'clusterName'], ['autoscalingGroups']];
  const effect = 'The autoscaler starts, and adds and removes nodes in the groups that are tagged for this cluster.';
  return runsNothing ? [{ paths, outcome: 'runs-nothing', effect }] : [];
}

/** Source: cluster-autoscaler/cloudprovider/aws. */
const PERMISSIONS: PermissionNeeds = {
  account: /^(?:.*aws-)?cluster-autoscaler(?:-sa)?$/,
  // Its version follows the cluster's, and EKS no longer runs anything older.
  oldestVersion: '1.25.0',
  needs: [
    {
      actions: actions('autoscaling', 'DescribeAutoScalingGroups SetDesiredCapacity'),
      consequence: 'no node group will grow',
    },
    {
      actions: ['autoscaling:TerminateInstanceInAutoScalingGroup'],
      unless: /scale-down-enabled=(?!true)/,
      consequence: 'no node will be removed',
    },
    {
      actions: ['ec2:DescribeInstanceTypes'],
      from: '1.23.0',
      unless: /aws-use-static-instance-list=(?!false)/,
      isSurvivable: true,
      consequence: 'it will know only the instance types that are built into it (1.23.0 and 1.24 exit instead)',
    },
    {
      actions: ['ec2:DescribeLaunchTemplateVersions'],
      // Earlier versions call it too, but their published policy leaves it to those who use launch templates.
      from: '1.24.0',
      isSurvivable: true,
      consequence: 'it cannot size a group whose instance type is in a launch template',
    },
    {
      actions: ['eks:DescribeNodegroup'],
      from: '1.23.0',
      when: ({ hasEmptyManagedGroup }) => hasEmptyManagedGroup(),
      consequence: 'it will not know the labels and taints of a managed group that has no nodes',
    },
  ],
};

const informer = (
  since: string,
  group: string,
  resource: string,
  label: string,
  grantedSince: string,
): NewPermission => ({
  since,
  group,
  resource,
  label,
  reader: 'the autoscaler',
  beside: 'nodes',
  consequence: 'its pod will be ready but will never scale a node group',
  chart: { grantedSince, extraRules: ['rbac', 'additionalRules'] },
});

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
  permissions: PERMISSIONS,
  // Sources: main.go, which waits for every informer from 1.33.0 on, and the chart's templates/clusterrole.yaml.
  newPermissions: [
    informer('1.33.0', 'storage.k8s.io', 'volumeattachments', 'VolumeAttachments', '9.46.3'),
    informer('1.35.0', 'resource.k8s.io', 'resourceslices', 'ResourceSlices', '9.54.0'),
    informer('1.35.0', 'resource.k8s.io', 'resourceclaims', 'ResourceClaims', '9.54.0'),
    informer('1.35.0', 'resource.k8s.io', 'deviceclasses', 'DeviceClasses', '9.54.0'),
  ],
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
  clusterName: {
    paths: [['autoDiscovery', 'clusterName']],
    consequence: "it will not find this cluster's node groups",
  },
  region: { path: ['awsRegion'], consequence: 'it will find no node group to scale' },
  groupDiscovery: {
    prefix: 'k8s.io/cluster-autoscaler/',
    unless: [
      ['autoDiscovery', 'tags'],
      ['autoscalingGroups'],
      ['extraArgs', 'node-group-auto-discovery'],
      ['extraArgs', 'nodes'],
    ],
  },
  isNeededByPods: true,
  // Source: the README, which recommends the cluster's own minor. From 1.35 dynamic resource allocation is always on.
  compatibility: {
    followsKubernetes: true,
    failures: [
      {
        versions: '>=1.35.0',
        kubernetes: '<1.34',
        outcome: 'waits for `resource.k8s.io/v1`, which is not served, and never scales',
      },
    ],
    imageTags: [['image', 'tag']],
  },
  program: {
    image: 'cluster-autoscaler',
    parser: 'kubernetes',
    // Those of klog, of leader election, and of the other clouds' providers.
    libraryFlags:
      /^(?:v|vmodule|kubeconfig|feature-gates|add-dir-header|one-output|\w*(?:logtostderr|stderrthreshold)|(?:log|logging|skip-log|legacy-stderr|cloud-provider|azure)-.*|skip-headers|leader-elect.*)$/,
    flagMap: ['extraArgs'],
  },
};
