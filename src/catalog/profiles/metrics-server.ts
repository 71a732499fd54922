import { code } from '../../text/prose.ts';
import { nonSensitiveText, textOf, valueAt } from '../../value/access.ts';
import { itemsAt } from '../../value/fields.ts';
import { onPages } from '../chart-source.ts';
import { collidesOver, deployment, flags } from '../profile-parts.ts';
import type { AddonProfile } from '../profile.ts';
import type { SettingCheck } from '../settings/types.ts';

/** The chart sets `--secure-port` from `containerPort`. The user's arguments follow it, and the last such flag wins. */
const checkSecurePort: SettingCheck = ({ values, knowledge, isComplete }) => {
  const [last] = ['defaultArgs', 'args']
    .flatMap((key) => itemsAt(values, key).map((item, at) => ({ path: [key, at], item })))
    .filter(({ item }) => textOf(item)?.startsWith('--secure-port='))
    .slice(-1);
  const given = valueAt(values, ['containerPort']);
  const byDefault = isComplete ? knowledge?.defaultAt(['containerPort']) : undefined;
  const expected = given ? nonSensitiveText(given) : typeof byDefault === 'number' && String(byDefault);
  const port = /=(\d+)$/.exec(nonSensitiveText(last?.item) ?? '')?.[1];
  if (!last || last.item.conditional || !port || !expected || port === expected) return [];
  const detail = `The Service sends requests to ${code('containerPort')}, which is ${code(expected)}, so the metrics API cannot be reached. Remove the argument, and set ${code('containerPort')} instead.`;
  return [{ path: last.path, title: `The server listens on port ${port}, which is not the container's`, detail }];
};

export const metricsServer: AddonProfile = {
  name: 'metrics-server',
  charts: [
    onPages('metrics-server', 'kubernetes-sigs/metrics-server', {
      tagPrefixes: ['metrics-server-helm-chart-'],
      lastInStable: '2.11.4',
    }),
  ],
  managed: { deployments: [deployment('metrics-server', 'kube-system')] },
  singleton: collidesOver("the metrics API's `APIService`", ['apiService', 'create']),
  // Source: docs/command-line-flags.txt in kubernetes-sigs/metrics-server.
  flags: flags(
    'args',
    `kubelet-certificate-authority kubelet-insecure-tls kubelet-port kubelet-preferred-address-types
       kubelet-request-timeout kubelet-use-node-status-port metric-resolution`,
  ),
  program: { image: 'metrics-server', parser: 'kubernetes', libraryFlags: /^(?:feature-gates$|log-|logging-)/ },
  apiService: {
    label: 'the metrics API',
    consequence: '`kubectl top` and pod autoscaling will get no metrics',
    portKey: 'containerPort',
    // Source: the add-on's configuration schema, which states the port from 0.8 on.
    managedPort: 10251,
    managedPortUnknownIn: /^v0\.7\./,
  },
  // Source: the compatibility matrix in the README of kubernetes-sigs/metrics-server, as each release had it.
  compatibility: {
    supported: [
      ['0.3', '1.8', '1.21'],
      ['0.4 - 0.5', '1.8'],
      ['0.6 - 0.7', '1.19'],
      ['0.8', '1.31'],
      ['0.9', '1.34'],
    ],
    imageTags: [['image', 'tag']],
  },
  settingChecks: [checkSecurePort],
};
