import { onPages } from '../chart-source.ts';
import type { AddonProfile } from '../profile.ts';

export const ingressNginx: AddonProfile = {
  name: 'ingress-nginx',
  charts: [onPages('ingress-nginx', 'kubernetes/ingress-nginx', { tagPrefixes: ['helm-chart-', 'ingress-nginx-'] })],
  // Source: the chart's values.yaml. The default backend, its only other workload, is off unless it is asked for.
  renamedKeys: [['', 'controller']],
  // Source: the README of kubernetes/ingress-nginx, and the Kubernetes blog of 11 November 2025.
  compatibility: {
    supported: [
      ['1.3', '1.20', '1.24'],
      ['1.4', '1.22', '1.25'],
      ['1.5', '1.23', '1.25'],
      ['1.6', '1.23', '1.26'],
      ['1.7 - 1.8', '1.24', '1.27'],
      ['1.9.0 - 1.9.5', '1.25', '1.28'],
      ['1.9', '1.25', '1.29'],
      ['1.10.0', '1.26', '1.29'],
      ['1.10 - 1.11', '1.26', '1.30'],
      ['1.12', '1.28', '1.32'],
      ['1.13', '1.29', '1.33'],
      ['1.14', '1.30', '1.34'],
      ['1.15', '1.31', '1.35'],
    ],
    failures: [
      {
        versions: '<1.0.0',
        kubernetes: '>=1.22',
        outcome: 'watches a beta API for Ingresses that is no longer served',
      },
    ],
    retired: { on: '2026-03-31', advice: 'Plan a move to the Gateway API or to another ingress controller.' },
    imageTags: [['controller', 'image', 'tag']],
  },
};
