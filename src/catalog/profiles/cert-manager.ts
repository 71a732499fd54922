import { satisfiesHelmConstraint } from '../constraint.ts';
import { competesTo, deployment, SOLE_ACCOUNT } from '../profile-parts.ts';
import type { AddonProfile } from '../profile.ts';

export const certManager: AddonProfile = {
  name: 'cert-manager',
  charts: [
    {
      publisher: 'cert-manager',
      name: 'cert-manager',
      addresses: [
        { url: 'https://charts.jetstack.io' },
        { url: 'oci://quay.io/jetstack/charts', looseTags: '>=0.0.0-0' },
      ],
      lastInStable: '0.6.7',
      readAtPackaging: ['installCRDs', 'crds', 'webhook.url.host'],
      git: [
        {
          repository: 'cert-manager/cert-manager',
          tagPrefixes: ['v'],
          folders: ['deploy/charts/cert-manager'],
          publishedAs: (number) =>
            satisfiesHelmConstraint(number, '>=0.7.0-0')
              ? { version: `v${number}`, appVersion: `v${number}` }
              : undefined,
        },
      ],
    },
  ],
  managed: {
    deployments: [
      deployment('cert-manager'),
      deployment('cert-manager-cainjector', 'cert-manager', ['cainjector']),
      deployment('cert-manager-webhook', 'cert-manager', ['webhook']),
    ],
  },
  aws: { template: SOLE_ACCOUNT, nickname: /cert-manager/, borrowsAccounts: true },
  singleton: competesTo('issue the same certificates'),
  crds: { groups: ['cert-manager.io'], offByDefault: true },
};
