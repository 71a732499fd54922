import { onPages } from '../chart-source.ts';
import { CRITICAL_ADDONS } from '../profile-parts.ts';
import type { AddonDeployment, AddonProfile } from '../profile.ts';

/** EKS puts the same Deployment on a new cluster, without the add-on. */
export const COREDNS_DEPLOYMENT: AddonDeployment = {
  name: 'coredns',
  namespace: 'kube-system',
  tolerations: [CRITICAL_ADDONS, { key: 'node-role.kubernetes.io/control-plane', effect: 'NoSchedule' }],
  labels: { 'k8s-app': 'kube-dns', 'eks.amazonaws.com/component': 'coredns' },
};

export const coredns: AddonProfile = {
  name: 'coredns',
  charts: [
    onPages('coredns', 'coredns/helm', {
      folders: ['charts/coredns', 'stable/coredns'],
      oci: ['oci://ghcr.io/coredns/charts'],
      lastInStable: '1.13.8',
    }),
  ],
  managed: {
    deployments: [COREDNS_DEPLOYMENT],
    otherNames: ['kube-dns'],
    fargateSetting: { key: 'computeType', value: 'Fargate' },
    hasStableVersionForm: true,
  },
  essential: { consequence: 'no name will resolve in a pod' },
  isClusterDns: true,
  isNeededByPods: true,
};
