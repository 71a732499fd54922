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
