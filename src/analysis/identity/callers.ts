// Which charts and managed add-ons call AWS, under which account, and when.
import type { Install } from '../../model/install.ts';

export interface AwsCaller {
  /** Among the chart's service account templates, that of the pods that call AWS. */
  readonly template: RegExp;
  /** The account that the managed add-on of this name runs them under. */
  readonly addon?: {
    readonly namespace: string;
    readonly account: string;
    /** That of its DaemonSet, where a role for that alone makes sense. */
    readonly nodeAccount?: string;
  };
  /** Its custom resources can name other service accounts, whose roles it then assumes. */
  readonly borrowsAccounts?: boolean;
  /** How people and modules name an account, a role or a policy that is meant for it. */
  readonly nickname: RegExp;
}

const SOLE_ACCOUNT_TEMPLATE = /^service-?account$/;
const CONTROLLER_TEMPLATE = /controller/;
const inKubeSystem = (account: string, nodeAccount?: string): AwsCaller['addon'] => ({
  namespace: 'kube-system',
  account,
  nodeAccount,
});

/**
 * The templates are the charts' own. The add-ons' accounts are those that the Amazon EKS User Guide names in the trust
 * policy or the `eksctl create iamserviceaccount` command on each add-on's page; that of external-dns is its chart's.
 */
const AWS_CALLERS = new Map<string, AwsCaller>([
  [
    'aws-load-balancer-controller',
    { template: SOLE_ACCOUNT_TEMPLATE, nickname: /load-?balancer|\b(?:alb|lbc|lb-controller)\b/ },
  ],
  [
    'aws-ebs-csi-driver',
    { template: CONTROLLER_TEMPLATE, addon: inKubeSystem('ebs-csi-controller-sa'), nickname: /\bebs\b/ },
  ],
  [
    'aws-efs-csi-driver',
    {
      template: CONTROLLER_TEMPLATE,
      addon: inKubeSystem('efs-csi-controller-sa', 'efs-csi-node-sa'),
      nickname: /\befs-csi\b/,
    },
  ],
  [
    'aws-fsx-csi-driver',
    {
      template: CONTROLLER_TEMPLATE,
      addon: inKubeSystem('fsx-csi-controller-sa'),
      nickname: /\bfsx-(?:lustre-)?csi\b/,
    },
  ],
  [
    'aws-mountpoint-s3-csi-driver',
    { template: /node/, addon: inKubeSystem('s3-csi-driver-sa'), nickname: /mountpoint|\bs3-csi\b/ },
  ],
  ['aws-node-termination-handler', { template: SOLE_ACCOUNT_TEMPLATE, nickname: /termination-handler/ }],
  ['aws-vpc-cni', { template: SOLE_ACCOUNT_TEMPLATE, nickname: /vpc-cni/ }],
  ['vpc-cni', { template: SOLE_ACCOUNT_TEMPLATE, addon: inKubeSystem('aws-node'), nickname: /vpc-cni/ }],
  [
    'amazon-cloudwatch-observability',
    {
      template: SOLE_ACCOUNT_TEMPLATE,
      addon: { namespace: 'amazon-cloudwatch', account: 'cloudwatch-agent' },
      nickname: /cloudwatch-(?:agent|observability)/,
    },
  ],
  ['aws-cloudwatch-metrics', { template: SOLE_ACCOUNT_TEMPLATE, nickname: /cloudwatch-metrics/ }],
  ['aws-for-fluent-bit', { template: SOLE_ACCOUNT_TEMPLATE, nickname: /fluent-?bit/ }],
  ['cert-manager', { template: SOLE_ACCOUNT_TEMPLATE, nickname: /cert-manager/, borrowsAccounts: true }],
  ['cluster-autoscaler', { template: SOLE_ACCOUNT_TEMPLATE, nickname: /autoscaler/ }],
  [
    'external-dns',
    {
      template: SOLE_ACCOUNT_TEMPLATE,
      addon: { namespace: 'external-dns', account: 'external-dns' },
      nickname: /external-?dns/,
    },
  ],
  ['external-secrets', { template: SOLE_ACCOUNT_TEMPLATE, nickname: /external-secrets/, borrowsAccounts: true }],
  ['karpenter', { template: SOLE_ACCOUNT_TEMPLATE, nickname: /karpenter/ }],
  ['velero', { template: /server/, nickname: /velero/ }],
]);

/** Whether a name, such as `attach_ebs_csi_policy`, is one that people give to what is meant for the caller. */
export const matchesNickname = (caller: AwsCaller | undefined, name: string): boolean =>
  caller?.nickname.test(name.toLowerCase().replaceAll('_', '-')) ?? false;

/** A chart of the same name from another publisher, or in the repository, may be anything. */
export function findAwsCaller(install: Install): AwsCaller | undefined {
  const isPublished = install.kind === 'managed' || install.chart?.source === 'catalog';
  return isPublished && install.name !== undefined ? AWS_CALLERS.get(install.name) : undefined;
}
