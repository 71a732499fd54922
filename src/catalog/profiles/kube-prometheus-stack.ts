import { code } from '../../text/prose.ts';
import { valueAt } from '../../value/access.ts';
import { inPrometheusCommunity } from '../chart-source.ts';
import type { AddonProfile } from '../profile.ts';
import { checkReceivers } from '../settings/alertmanager.ts';
import { checkGrafanaValues, checkStackDataSources } from '../settings/grafana.ts';
import type { SettingCheck } from '../settings/types.ts';

/**
 * Before 52.0.0 the chart passed `objectStorageConfig` to the operator unchanged, so `name` and `key` stood directly in
 * it. Later versions read only `existingSecret` and `secret` there.
 */
const checkObjectStorage: SettingCheck = ({ values, isComplete, isVersion }) => {
  const path = ['prometheus', 'prometheusSpec', 'thanos', 'objectStorageConfig'];
  const has = (key: string): boolean => valueAt(values, [...path, key]) !== undefined;
  if (!isComplete || !isVersion('>=52.0.0') || !has('name') || has('existingSecret') || has('secret')) return [];
  const detail = `The chart drops ${code('name')} and ${code('key')} here, so the Thanos sidecar uploads nothing. Move them under ${code('existingSecret')}.`;
  return [{ path, title: `${code('objectStorageConfig')} names no secret that the chart reads`, detail }];
};

export const kubePrometheusStack: AddonProfile = {
  name: 'kube-prometheus-stack',
  charts: [{ ...inPrometheusCommunity('kube-prometheus-stack'), outputSince: '80.0.0' }],
  crds: { groups: ['monitoring.coreos.com'] },
  crdOptions: { switches: [{ path: ['crds', 'enabled'], versions: '>=48.0.0' }], skippableIn: '*' },
  settingChecks: [
    checkReceivers({
      section: ['alertmanager'],
      receiver: 'null',
      namedBy: ['receiver', 'routes'],
      replacedBy: [
        ['stringConfig'],
        ...['useExistingSecret', 'configSecret', 'alertmanagerConfiguration'].map((key) => ['alertmanagerSpec', key]),
      ],
    }),
    checkGrafanaValues(['grafana']),
    checkStackDataSources,
    checkObjectStorage,
  ],
  releaseSelectors: {
    group: 'monitoring.coreos.com',
    label: 'release',
    section: ['prometheus', 'prometheusSpec'],
    keys: {
      ServiceMonitor: 'serviceMonitorSelector',
      PodMonitor: 'podMonitorSelector',
      Probe: 'probeSelector',
      PrometheusRule: 'ruleSelector',
    },
    switchSuffix: 'NilUsesHelmValues',
    switches: [
      [['prometheus', 'enabled'], true],
      [['thanosRuler', 'enabled'], false],
    ],
    otherReaders: {
      charts:
        /alloy|grafana-agent|k8s-monitoring|victoria|opentelemetry|adot|kube-prometheus|prometheus-operator$|rancher-monitoring/,
      kinds: ['Prometheus', 'PrometheusAgent', 'ThanosRuler', 'OpenTelemetryCollector', 'GrafanaAgent', 'VMAgent'],
    },
  },
};
