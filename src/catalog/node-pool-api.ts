// The custom resources by which Karpenter is told what nodes to launch. Auto Mode serves the same `NodePool` without any
// install, so these facts belong to no one profile. Source: Karpenter's CRDs.
import type { KeyPath } from '../value/value.ts';

export const POOL_API_GROUP = 'karpenter.sh';

export const NODE_CLASS_KINDS = ['EC2NodeClass', 'AWSNodeTemplate'];

/** The labels that hold the name of a node's pool. */
export const POOL_NAME_LABELS = new Set(['karpenter.sh/nodepool', 'karpenter.sh/provisioner-name']);

/** Where each kind of pool keeps its labels, the settings of its nodes, and the name of its node class. */
export const POOL_LAYOUTS = new Map<string, { labels: KeyPath; node: KeyPath; classField: string }>([
  [
    'NodePool',
    {
      labels: ['spec', 'template', 'metadata', 'labels'],
      node: ['spec', 'template', 'spec'],
      classField: 'nodeClassRef',
    },
  ],
  ['Provisioner', { labels: ['spec', 'labels'], node: ['spec'], classField: 'providerRef' }],
]);

/** By the API version of a node class. Tokens are required by default in all of them. */
export const DEFAULT_HOP_LIMITS = new Map<string | undefined, number>([
  ['karpenter.k8s.aws/v1', 1],
  ['karpenter.k8s.aws/v1beta1', 2],
  ['karpenter.k8s.aws/v1alpha1', 2],
]);

export interface InstanceLabelForm {
  /** Matches Karpenter's label and Auto Mode's. */
  readonly key: RegExp;
  /** What to call it when a value of its form is given to another label. */
  readonly name?: string;
  readonly form: RegExp;
  readonly examples: readonly string[];
}

const instanceLabel = (name: string, form: RegExp, ...examples: string[]): InstanceLabelForm => ({
  key: new RegExp(`^(?:karpenter\\.k8s\\.aws|eks\\.amazonaws\\.com)/${name}$`),
  name,
  form,
  examples,
});

/**
 * The forms are loose, so that instance types yet to come have them too. Source: pkg/providers/instancetype and the
 * reference of instance types in aws/karpenter-provider-aws.
 */
export const INSTANCE_LABEL_FORMS: readonly InstanceLabelForm[] = [
  instanceLabel('instance-generation', /^\d+$/, '5', '7'),
  instanceLabel('instance-size', /^(?:nano|micro|small|medium|\d*x?large|metal[\w-]*)$/, 'large', '2xlarge'),
  instanceLabel('instance-category', /^[a-z]+$/, 'c', 'm', 'g'),
  instanceLabel('instance-family', /^[a-z][a-z-]*\d[a-z\d-]*$/, 'm5', 'c7g'),
  {
    key: /^(?:node|beta)\.kubernetes\.io\/instance-type$/,
    name: 'node.kubernetes.io/instance-type',
    form: /^[a-z][a-z\d-]*\.[a-z\d-]+$/,
    examples: ['m5.large'],
  },
  { key: /^(?:beta\.)?kubernetes\.io\/arch$/, form: /^(?:amd64|arm64)$/, examples: ['amd64', 'arm64'] },
  { key: /^(?:beta\.)?kubernetes\.io\/os$/, form: /^(?:linux|windows)$/, examples: ['linux', 'windows'] },
  { key: /^karpenter\.sh\/capacity-type$/, form: /^(?!ondemand$)[a-z]+(?:-[a-z]+)*$/, examples: ['on-demand', 'spot'] },
];
