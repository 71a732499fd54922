import type { ChartKnowledge, ReleaseInputs } from '../../helm/chart/types.ts';
import { mayHaveUnlistedItems, textOf, valueAt } from '../../value/access.ts';
import { listItems } from '../../value/collections.ts';
import type { Value } from '../../value/value.ts';
import type { RequiredStop } from '../compatibility.ts';
import type { GitOrigin } from '../chart-source.ts';
import { satisfiesHelmConstraint } from '../constraint.ts';
import { competesTo, SOLE_ACCOUNT } from '../profile-parts.ts';
import { actions, type FeatureEvidence, type PermissionNeeds } from '../iam/needs.ts';
import type { AddonProfile, PinnedImage, RequiredValue } from '../profile.ts';

const ISOLATED = /isolated_?vpc=(?!false)/i;
const hasQueue = ({ hasValue }: FeatureEvidence): boolean => hasValue(/interruptionQueue(?:Name)?=./);

/** Source: pkg/operator, pkg/providers and pkg/controllers, read from 0.32 on. */
const PERMISSIONS: PermissionNeeds = {
  account: /^karpenter$/,
  // Source: `getTags` in pkg/providers/instance/instance.go.
  retiredTags: [
    {
      tag: 'karpenter.sh/provisioner-name',
      since: '0.33.0',
      successor: 'karpenter.sh/nodepool',
      isSetByUser: ({ hasObject }) => hasObject(['EC2NodeClass'], /^tags\.karpenter\.sh\/provisioner-name=/),
    },
    {
      tag: 'karpenter.sh/managed-by',
      since: '1.0.0',
      successor: 'eks:eks-cluster-name',
      isSetByUser: ({ hasObject }) => hasObject(['EC2NodeClass'], /^tags\.karpenter\.sh\/managed-by=/),
    },
  ],
  passesRoles: { kind: 'EC2NodeClass', field: 'role' },
  needs: [
    {
      actions: [
        ...actions(
          'ec2',
          `CreateFleet CreateLaunchTemplate CreateTags DescribeInstances DescribeInstanceTypeOfferings
           DescribeInstanceTypes DescribeLaunchTemplates DescribeSecurityGroups DescribeSubnets RunInstances`,
        ),
        'iam:PassRole',
      ],
      consequence: 'no node will be launched',
    },
    { actions: ['ec2:DescribeImages'], from: '0.32.0', consequence: 'no node will be launched' },
    { actions: ['ec2:TerminateInstances'], consequence: 'no node will be removed' },
    {
      actions: ['eks:DescribeCluster'],
      from: '0.32.0',
      unless: /cluster_?endpoint/i,
      consequence: 'the controller will exit when it starts',
    },
    {
      actions: ['eks:DescribeCluster'],
      from: '0.35.0',
      when: ({ hasObject }) => hasObject(['EC2NodeClass'], /^ami(?:Family|SelectorTerms\.\d+\.alias)=al2023/i),
      consequence: 'a node class for Amazon Linux 2023 will never become ready',
    },
    {
      actions: ['iam:ListInstanceProfiles'],
      from: '1.7.0',
      unless: ISOLATED,
      consequence: 'its clean-up of instance profiles will fail on every run',
    },
    {
      actions: actions(
        'iam',
        `AddRoleToInstanceProfile CreateInstanceProfile DeleteInstanceProfile GetInstanceProfile
         RemoveRoleFromInstanceProfile TagInstanceProfile`,
      ),
      from: '0.32.0',
      when: ({ hasObject }) => hasObject(['EC2NodeClass'], /^role=./),
      consequence: 'it cannot manage the instance profile for the `role` of a node class',
    },
    { actions: ['ec2:DeleteLaunchTemplate'], isSurvivable: true, consequence: 'launch templates will pile up' },
    {
      actions: ['ssm:GetParameter'],
      isSurvivable: true,
      consequence: 'it cannot look up the images that EKS publishes',
    },
    {
      actions: ['ec2:DescribeSpotPriceHistory', 'pricing:GetProducts'],
      from: '0.32.0',
      unless: ISOLATED,
      isSurvivable: true,
      consequence: 'it will choose instances by stale prices',
    },
    {
      actions: actions('sqs', 'DeleteMessage GetQueueUrl ReceiveMessage'),
      when: hasQueue,
      consequence: 'it cannot read the interruption queue',
    },
    {
      actions: ['ec2:DescribeInstanceStatus'],
      from: '1.12.0',
      when: hasQueue,
      consequence: 'it will not see failed instance status checks',
    },
    {
      actions: ['ec2:DescribeCapacityReservations'],
      from: '1.3.0',
      when: ({ hasObject }) => hasObject(['EC2NodeClass'], /^capacityReservationSelectorTerms\./),
      consequence: 'a node class that selects capacity reservations will not become ready',
    },
  ],
};

export const karpenterTags = (name: string, since: string): GitOrigin => ({
  repository: 'aws/karpenter-provider-aws',
  tagPrefixes: ['v'],
  folders: [`charts/${name}`],
  publishedAs(number) {
    if (!satisfiesHelmConstraint(number, `>=${since}-0`) || /-(?!rc\.)/.test(number)) return undefined;
    return { version: satisfiesHelmConstraint(number, '<0.35.0-0') ? `v${number}` : number, appVersion: number };
  },
});

export const KARPENTER_CRDS = { groups: ['karpenter.sh', 'karpenter.k8s.aws'] };

/** Source: the v1beta1 and v1 migration guides in aws/karpenter-provider-aws. */
export const KARPENTER_MIGRATION = {
  from: ['karpenter.sh/v1alpha5', 'karpenter.k8s.aws/v1alpha1', 'karpenter.sh/v1beta1', 'karpenter.k8s.aws/v1beta1'],
  advice: "Kinds, fields and defaults differ between Karpenter's API versions, so follow its migration guide.",
};

/** Source: pkg/operator/options/options_validation.go of aws/karpenter-provider-aws, from 0.33 on. */
function findMissingValues(chart: ChartKnowledge, { values }: ReleaseInputs): RequiredValue[] {
  const path = ['settings', 'clusterName'];
  const isOnlyKey = !chart.hasNoEffect(path) && chart.hasNoEffect(['settings', 'aws', 'clusterName']);
  const mayBeInEnvironment = ['env', 'envFrom'].some((key) => valueAt(values, ['controller', key]));
  const name = valueAt(values, path);
  const isEmpty = !name || (!name.assumed && (name.kind === 'null' || textOf(name) === ''));
  const missing = [...(isOnlyKey && isEmpty ? [path] : []), ...listEmptyGates(chart, values)];
  return mayBeInEnvironment ? [] : missing.map((each) => ({ paths: [each], outcome: 'crashes' }));
}

/**
 * A gate whose default has another case than the template reads is printed empty, and the controller panics.
 * Source: aws/karpenter-provider-aws#8608.
 */
const listEmptyGates = (chart: ChartKnowledge, values: Value): string[][] =>
  chart
    .keyNamesAt(['settings', 'featureGates'])
    .filter((gate, _, all) => all.some((other) => other !== gate && other.toLowerCase() === gate.toLowerCase()))
    .map((gate) => ['settings', 'featureGates', gate])
    .filter((path) => !chart.hasNoEffect(path) && chart.defaultAt(path) === undefined && !valueAt(values, path));

/** Source: the upgrade guide and the v1 migration guide in aws/karpenter-provider-aws. */
export const KARPENTER_STOPS: readonly RequiredStop[] = [
  {
    versions: '0.32',
    manualStep:
      'Replace every Provisioner and AWSNodeTemplate with a NodePool and an EC2NodeClass, and let the nodes roll over.',
  },
  {
    versions: '0.33 - 0.37',
    manualStep:
      "Follow Karpenter's v1 migration guide: take the latest patch, switch the conversion webhooks on, upgrade the CRDs and update the controller's policy.",
  },
  {
    // The controller that rewrites stored objects as v1 came in 1.0.6.
    versions: '>=1.0.6 <1.1.0',
    needsLatestPatch: true,
    manualStep:
      'Move every manifest to the v1 API, and check that no stored object or kubelet annotation of v1beta1 is left.',
  },
];

/** With selectors other than an alias, `amiFamily` only chooses the form of the user data. Source: the node class docs. */
function findImageFamily(body: Value): Value | undefined {
  const terms = valueAt(body, ['spec', 'amiSelectorTerms']) ?? valueAt(body, ['spec', 'amiSelector']);
  const isEmpty = !terms || terms.kind === 'null' || (terms.kind === 'list' && terms.items.length === 0);
  if (!isEmpty) return valueAt(terms, [0, 'alias']);
  return terms && (terms.assumed || mayHaveUnlistedItems(terms)) ? undefined : valueAt(body, ['spec', 'amiFamily']);
}

function listPinnedImages(body: Value): PinnedImage[] {
  return listItems(valueAt(body, ['spec', 'amiSelectorTerms'])).items.flatMap((term): PinnedImage[] => {
    const [alias, name, parameter, owner] = ['alias', 'name', 'ssmParameter', 'owner'].map((key) =>
      valueAt(term, [key]),
    );
    if (alias) return textOf(alias)?.endsWith('@latest') ? [] : [{ kind: 'alias', value: alias }];
    const text = name ?? parameter;
    return [{ kind: text && (!owner || textOf(owner) === 'amazon') ? 'published' : 'other', value: text ?? term }];
  });
}

// Auto Mode creates the NodeClass `default` for its built-in pools.
const NODE_CLASS = { group: 'karpenter.sh', consequence: 'it will launch no node', builtIn: ['NodeClass/default'] };

export const karpenter: AddonProfile = {
  name: 'karpenter',
  charts: [
    {
      publisher: 'aws',
      name: 'karpenter',
      addresses: [
        { url: 'oci://public.ecr.aws/karpenter', looseTags: '<0.17.0-0' },
        { url: 'https://charts.karpenter.sh', last: '0.16.3' },
      ],
      git: [
        { repository: 'aws/karpenter-provider-aws', index: 'main:charts/index.yaml', packages: 'main:charts' },
        karpenterTags('karpenter', '0.17.0'),
      ],
    },
  ],
  aws: { template: SOLE_ACCOUNT, nickname: /karpenter/ },
  permissions: PERMISSIONS,
  credentials: { consequence: 'no node will be launched' },
  singleton: competesTo('launch nodes for the same pods'),
  crds: KARPENTER_CRDS,
  crdOptions: {
    skippableIn: '*',
    migration: KARPENTER_MIGRATION,
    // Karpenter replaces nodes that have drifted from their pool's template or from their class.
    riskyFields: [
      {
        field: /^(?:NodePool\.spec\.template|EC2NodeClass\.spec)\./,
        outcome: 'can make Karpenter replace every node that it made from this object',
      },
    ],
  },
  // Source: the upgrade guides for 0.19 and 0.32 in aws/karpenter-provider-aws.
  renamedKeys: [
    ['settings.aws.interruptionQueueName', 'settings.interruptionQueue'],
    ['settings.interruptionQueueName', 'settings.interruptionQueue'],
    ['settings.aws.clusterName', 'settings.clusterName'],
    ['settings.aws.clusterEndpoint', 'settings.clusterEndpoint'],
    ['controller.clusterName', 'settings.clusterName'],
    ['controller.clusterEndpoint', 'settings.clusterEndpoint'],
    ['aws.defaultInstanceProfile', 'settings.aws.defaultInstanceProfile'],
  ],
  findMissingValues,
  clusterName: {
    paths: [
      ['settings', 'clusterName'],
      ['settings', 'aws', 'clusterName'],
    ],
    consequence: 'no node that it launches will join this cluster',
    isFatal: true,
  },
  nodeClassFields: [
    {
      group: 'karpenter.k8s.aws',
      kind: 'EC2NodeClass',
      roles: ['role', 'instanceProfile'],
      subnets: 'subnetSelectorTerms',
      securityGroups: 'securityGroupSelectorTerms',
    },
    {
      group: 'karpenter.k8s.aws',
      kind: 'AWSNodeTemplate',
      roles: ['instanceProfile'],
      subnets: 'subnetSelector',
      securityGroups: 'securityGroupSelector',
    },
  ],
  defaultInstanceProfile: ['settings', 'aws', 'defaultInstanceProfile'],
  queuePaths: [
    ['settings', 'interruptionQueue'],
    ['settings', 'aws', 'interruptionQueueName'],
  ],
  launchesNodes: true,
  nodeClasses: {
    group: 'karpenter.k8s.aws',
    kinds: ['EC2NodeClass', 'AWSNodeTemplate'],
    findImageFamily,
    listPinnedImages,
  },
  isNeededByPods: true,
  references: [
    { ...NODE_CLASS, kind: 'NodePool', path: ['spec', 'template', 'spec', 'nodeClassRef'], targets: ['EC2NodeClass'] },
    {
      ...NODE_CLASS,
      kind: 'NodePool',
      path: ['spec', 'template', 'spec', 'nodeClassRef'],
      targets: ['NodeClass'],
      targetGroup: 'eks.amazonaws.com',
    },
    { ...NODE_CLASS, kind: 'Provisioner', path: ['spec', 'providerRef'], targets: ['AWSNodeTemplate'] },
  ],
  // Sources: hack/docs/compatibilitymatrix_gen/compatibility.yaml, pkg/providers/version and the upgrade guides.
  // Outside its range, every version but 1.1.0 and 1.1.1 only logs an error.
  compatibility: {
    supported: [
      ['0.21 - 0.24', '1.21', '1.24'],
      ['0.25 - 0.27', '1.21', '1.25'],
      ['0.28 - 0.30', '1.23', '1.27'],
      ['0.31 - 0.33', '1.23', '1.28'],
      ['0.34 - 0.36', '1.23', '1.29'],
      ['0.37', '1.23', '1.30'],
      ['1.0.0 - 1.0.4', '1.25', '1.30'],
      ['1.0 - 1.1', '1.25', '1.31'],
      ['1.2 - 1.4', '1.25', '1.32'],
      ['1.5', '1.26', '1.33'],
      ['1.6 - 1.8', '1.26', '1.34'],
      ['1.9 - 1.12', '1.26', '1.35'],
      ['1.13 - 1.14', '1.26', '1.36'],
    ],
    failures: [
      { versions: '1.1.0 - 1.1.1', kubernetes: '>=1.32', outcome: 'panics when it starts, so no node is launched' },
    ],
    checksKubernetesVersion: true,
    stops: KARPENTER_STOPS,
    imageTags: [['controller', 'image', 'tag']],
  },
};
