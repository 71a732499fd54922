import type { ChartSource } from '../chart-source.ts';
import { satisfiesHelmConstraint } from '../constraint.ts';
import type { AddonProfile } from '../profile.ts';

const istioChart = (name: string, folder: string, since = '1.12.0'): ChartSource => ({
  publisher: 'istio',
  name,
  addresses: [
    { url: 'https://blob.istio.io/istio-release/charts' },
    { url: 'oci://ghcr.io/istio/release/charts' },
    // Istio retires these two in December 2026. Source: its blog post 2026/retirement-of-gcp.
    { url: 'https://istio-release.storage.googleapis.com/charts', retiring: true },
    { url: 'oci://registry.istio.io/release/charts', retiring: true },
  ],
  git: [
    {
      repository: 'istio/istio',
      tagPrefixes: [''],
      folders: [`manifests/charts/${folder}`],
      publishedAs: (number) =>
        satisfiesHelmConstraint(number, `>=${since}-0`) ? { version: number, appVersion: number } : undefined,
    },
  ],
});

export const istio: AddonProfile = {
  name: 'istio',
  charts: [
    istioChart('base', 'base'),
    istioChart('cni', 'istio-cni'),
    istioChart('gateway', 'gateway'),
    istioChart('istiod', 'istio-control/istio-discovery'),
    istioChart('ztunnel', 'ztunnel', '1.18.0'),
  ],
  isNeededByPods: true,
};
