// The Deployments of managed add-ons. AWS publishes no manifests: namespaces are the `defaultNamespace` of
// DescribeAddonVersions, and tolerations the defaults in the add-ons' configuration schemas.
import type { Plain } from '../../value/value.ts';

export interface AddonDeployment {
  readonly name: string;
  readonly namespace: string;
  /** Where its settings are in `configuration_values`, if not at the top. */
  readonly under?: readonly string[];
  /** A list that is given replaces these. */
  readonly tolerations: Plain;
  /** Unless its `containerSecurityContext` says otherwise. */
  readonly privileged?: boolean;
  /** All of its pods' labels, where they are known. */
  readonly labels?: Plain;
}

const CRITICAL = { key: 'CriticalAddonsOnly', operator: 'Exists' };
const BRIEFLY_ANY = { operator: 'Exists', effect: 'NoExecute', tolerationSeconds: 300 };

export const COREDNS: AddonDeployment = {
  name: 'coredns',
  namespace: 'kube-system',
  tolerations: [CRITICAL, { key: 'node-role.kubernetes.io/control-plane', effect: 'NoSchedule' }],
  labels: { 'k8s-app': 'kube-dns', 'eks.amazonaws.com/component': 'coredns' },
};

const csiController = (name: string, tolerations: Plain, privileged?: boolean): AddonDeployment[] => [
  { name, namespace: 'kube-system', under: ['controller'], tolerations, privileged },
];

const single = (name: string, namespace = name, under?: string[]): AddonDeployment[] => [
  { name, namespace, under, tolerations: [CRITICAL] },
];

export const ADDON_DEPLOYMENTS = new Map<string, readonly AddonDeployment[]>([
  ['aws-ebs-csi-driver', csiController('ebs-csi-controller', [CRITICAL, BRIEFLY_ANY])],
  // Privileged: https://github.com/aws/containers-roadmap/issues/2607
  ['aws-efs-csi-driver', csiController('efs-csi-controller', [{ operator: 'Exists' }], true)],
  ['aws-fsx-csi-driver', csiController('fsx-csi-controller', [CRITICAL, BRIEFLY_ANY])],
  [
    'cert-manager',
    [
      ...single('cert-manager'),
      ...single('cert-manager-cainjector', 'cert-manager', ['cainjector']),
      ...single('cert-manager-webhook', 'cert-manager', ['webhook']),
    ],
  ],
  ['coredns', [COREDNS]],
  ['external-dns', single('external-dns')],
  ['kube-state-metrics', single('kube-state-metrics')],
  ['metrics-server', single('metrics-server', 'kube-system')],
  [
    'snapshot-controller',
    [{ name: 'snapshot-controller', namespace: 'kube-system', tolerations: [CRITICAL, BRIEFLY_ANY] }],
  ],
]);
