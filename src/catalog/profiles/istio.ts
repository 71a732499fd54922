import { code } from '../../text/prose.ts';
import { nonSensitiveText, valueAt } from '../../value/access.ts';
import { isSameText } from '../../value/matching.ts';
import type { ChartSource } from '../chart-source.ts';
import { satisfiesHelmConstraint } from '../constraint.ts';
import type { AddonProfile } from '../profile.ts';
import type { ConfiguredRelease, SettingCheck } from '../settings/types.ts';

const DEFAULT_NAMESPACE = 'istio-system';
/**
 * Istio's `values.yaml` nests everything under one of these keys, depending on the version. Somebody who copied that
 * file may have set `global.istioNamespace` below it, so such a release is not judged.
 */
const DEFAULTS_KEYS = ['defaults', '_internal_defaults_do_not_set'];

const findMovedNamespace = ({ chartName, namespace }: ConfiguredRelease): string | undefined =>
  chartName === 'istiod' && nonSensitiveText(namespace) !== DEFAULT_NAMESPACE ? nonSensitiveText(namespace) : undefined;

/** istiod's Deployment goes into the release's namespace, but its account, its roles and the webhooks' address do not. */
const checkControlPlaneNamespace: SettingCheck = (release, listOthers) => {
  const { chartName, values, namespace, isComplete } = release;
  const path = ['global', 'istioNamespace'];
  const controlPlanes =
    chartName === 'base' ? listOthers().filter((other) => isSameText(other.namespace, namespace)) : [release];
  const moved = controlPlanes.map(findMovedNamespace).find(Boolean);
  if (!moved || !isComplete || valueAt(values, path) || DEFAULTS_KEYS.some((key) => valueAt(values, [key]))) return [];
  const detail = `It defaults to ${code(DEFAULT_NAMESPACE)}, where the chart then puts its service account and its webhook looks for istiod. Set it to ${code(moved)}.`;
  return [{ path, title: `${code(path.join('.'))} is not the namespace of istiod`, detail }];
};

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
  // Source: Istio's table of supported releases, as recorded in endoflife-date/endoflife.date.
  compatibility: {
    supported: [
      ['1.12', '1.19', '1.22'],
      ['1.13', '1.20', '1.23'],
      ['1.14', '1.21', '1.24'],
      ['1.15 - 1.16', '1.22', '1.25'],
      ['1.17', '1.23', '1.26'],
      ['1.18', '1.24', '1.27'],
      ['1.19', '1.25', '1.28'],
      ['1.20', '1.25', '1.29'],
      ['1.21', '1.26', '1.29'],
      ['1.22 - 1.23', '1.27', '1.30'],
      ['1.24', '1.28', '1.31'],
      ['1.25', '1.29', '1.32'],
      ['1.26 - 1.27', '1.29', '1.33'],
      ['1.28', '1.30', '1.34'],
      ['1.29', '1.31', '1.35'],
      ['1.30', '1.32', '1.36'],
    ],
    upgradesOneMinorAtATime: true,
    imageTags: [['pilot', 'tag'], ['tag'], ['global', 'tag']],
  },
  // Source: the `https-webhook` port of the chart's Service.
  fixedWebhook: { chart: 'istiod', port: 15017 },
  settingChecks: [checkControlPlaneNamespace],
};
