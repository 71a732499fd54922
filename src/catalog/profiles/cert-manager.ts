import { satisfiesHelmConstraint } from '../constraint.ts';
import { competesTo, deployment, SOLE_ACCOUNT } from '../profile-parts.ts';
import { actions, type PermissionNeeds } from '../iam/needs.ts';
import type { AddonProfile } from '../profile.ts';

const NO_CERTIFICATE = 'no certificate will be issued';

const SOLVES_DNS = actions('route53', 'ChangeResourceRecordSets GetChange');

/** Source: pkg/issuer/acme/dns/route53. An issuer that gives `hostedZoneID` does not list zones. */
const PERMISSIONS: PermissionNeeds = {
  account: /^cert-manager$/,
  needs: [
    {
      actions: SOLVES_DNS,
      alongside: SOLVES_DNS,
      isSurvivable: true,
      consequence: 'DNS-01 challenges on Route 53 will fail',
    },
  ],
};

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
    // AWS moves it off the chart's 10250. Source: terraform-aws-modules/terraform-aws-eks#3622.
    webhook: { deployment: 'cert-manager-webhook', port: 10260 },
  },
  aws: { template: SOLE_ACCOUNT, nickname: /cert-manager/, borrowsAccounts: true },
  permissions: PERMISSIONS,
  singleton: competesTo('issue the same certificates'),
  crds: { groups: ['cert-manager.io'], offByDefault: true },
  isNeededByPods: true,
  references: [
    {
      group: 'cert-manager.io',
      kind: 'Certificate',
      path: ['spec', 'issuerRef'],
      targets: ['Issuer', 'ClusterIssuer'],
      consequence: NO_CERTIFICATE,
    },
    {
      group: 'networking.k8s.io',
      kind: 'Ingress',
      path: ['metadata', 'annotations', 'cert-manager.io/cluster-issuer'],
      targets: ['ClusterIssuer'],
      consequence: NO_CERTIFICATE,
    },
  ],
  crdOptions: { switches: [{ path: ['crds', 'enabled'], versions: '>=1.15.0' }, { path: ['installCRDs'] }] },
  // Source: content/docs/releases/README.md in cert-manager/website. Its upgrade guide asks for one minor at a time.
  compatibility: {
    supported: [
      ['1.0 - 1.4', '1.16', '1.21'],
      ['1.5', '1.16', '1.22'],
      ['1.6', '1.17', '1.22'],
      ['1.7', '1.18', '1.23'],
      ['1.8', '1.19', '1.24'],
      ['1.9', '1.20', '1.24'],
      ['1.10', '1.20', '1.26'],
      ['1.11', '1.21', '1.27'],
      ['1.12', '1.22', '1.32'],
      ['1.13', '1.21', '1.27'],
      ['1.14', '1.24', '1.31'],
      ['1.15 - 1.16', '1.25', '1.32'],
      ['1.17 - 1.18', '1.29', '1.33'],
      ['1.19', '1.31', '1.35'],
      ['1.20', '1.32', '1.35'],
      ['1.21', '1.33', '1.36'],
    ],
    upgradesOneMinorAtATime: true,
    imageTags: [['image', 'tag']],
  },
};
