import type { ChartKnowledge, ReleaseInputs } from '../../helm/chart/types.ts';
import { textOf, valueAt } from '../../value/access.ts';
import type { GitOrigin } from '../chart-source.ts';
import { satisfiesHelmConstraint } from '../constraint.ts';
import { competesTo, SOLE_ACCOUNT } from '../profile-parts.ts';
import type { AddonProfile, RequiredValue } from '../profile.ts';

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
  return isOnlyKey && isEmpty && !mayBeInEnvironment ? [{ paths: [path], outcome: 'crashes' }] : [];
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
  credentials: { consequence: 'no node will be launched' },
  singleton: competesTo('launch nodes for the same pods'),
  crds: KARPENTER_CRDS,
  crdOptions: { skippableIn: '*', migration: KARPENTER_MIGRATION },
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
  launchesNodes: true,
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
};
