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

const CRITICAL_ADDONS_TOLERATION = { key: 'CriticalAddonsOnly', operator: 'Exists' };
const BRIEF_NO_EXECUTE_TOLERATION = { operator: 'Exists', effect: 'NoExecute', tolerationSeconds: 300 };

export const COREDNS_DEPLOYMENT: AddonDeployment = {
  name: 'coredns',
  namespace: 'kube-system',
  tolerations: [CRITICAL_ADDONS_TOLERATION, { key: 'node-role.kubernetes.io/control-plane', effect: 'NoSchedule' }],
  labels: { 'k8s-app': 'kube-dns', 'eks.amazonaws.com/component': 'coredns' },
};

const csiController = (name: string, tolerations: Plain, privileged?: boolean): AddonDeployment[] => [
  { name, namespace: 'kube-system', under: ['controller'], tolerations, privileged },
];

const singleDeployment = (name: string, namespace = name, under?: string[]): AddonDeployment[] => [
  { name, namespace, under, tolerations: [CRITICAL_ADDONS_TOLERATION] },
];

export const ADDON_DEPLOYMENTS = new Map<string, readonly AddonDeployment[]>([
  [
    'aws-ebs-csi-driver',
    csiController('ebs-csi-controller', [CRITICAL_ADDONS_TOLERATION, BRIEF_NO_EXECUTE_TOLERATION]),
  ],
  // Privileged: https://github.com/aws/containers-roadmap/issues/2607
  ['aws-efs-csi-driver', csiController('efs-csi-controller', [{ operator: 'Exists' }], true)],
  [
    'aws-fsx-csi-driver',
    csiController('fsx-csi-controller', [CRITICAL_ADDONS_TOLERATION, BRIEF_NO_EXECUTE_TOLERATION]),
  ],
  [
    'cert-manager',
    [
      ...singleDeployment('cert-manager'),
      ...singleDeployment('cert-manager-cainjector', 'cert-manager', ['cainjector']),
      ...singleDeployment('cert-manager-webhook', 'cert-manager', ['webhook']),
    ],
  ],
  ['coredns', [COREDNS_DEPLOYMENT]],
  ['external-dns', singleDeployment('external-dns')],
  ['kube-state-metrics', singleDeployment('kube-state-metrics')],
  ['metrics-server', singleDeployment('metrics-server', 'kube-system')],
  [
    'snapshot-controller',
    [
      {
        name: 'snapshot-controller',
        namespace: 'kube-system',
        tolerations: [CRITICAL_ADDONS_TOLERATION, BRIEF_NO_EXECUTE_TOLERATION],
      },
    ],
  ],
]);
