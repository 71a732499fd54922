import { PAGES_INDEX } from '../chart-source.ts';
import { competesTo, SOLE_ACCOUNT } from '../profile-parts.ts';
import { actions, type PermissionNeeds } from '../iam/needs.ts';
import type { AddonProfile } from '../profile.ts';

/** Source: the AWS provider and the ECR and STS generators. A store can also name a role to assume. */
const PERMISSIONS: PermissionNeeds = {
  account: /^external-secrets(?:-sa)?$/,
  needs: [
    {
      actions: [
        ...actions('secretsmanager', 'GetSecretValue BatchGetSecretValue PutSecretValue'),
        ...actions('ssm', 'GetParameter GetParametersByPath PutParameter'),
        ...actions('sts', 'AssumeRole GetServiceBearerToken'),
        'ecr:GetAuthorizationToken',
      ],
      anyOf: true,
      isSurvivable: true,
      consequence: 'it can read no secret with this role',
    },
  ],
};

export const externalSecrets: AddonProfile = {
  name: 'external-secrets',
  charts: [
    {
      publisher: 'external-secrets',
      name: 'external-secrets',
      addresses: [{ url: 'https://charts.external-secrets.io' }, { url: 'oci://ghcr.io/external-secrets/charts' }],
      readAtPackaging: [
        'installCRDs',
        'crds',
        'webhook.certManager.enabled',
        'webhook.certManager.addInjectorAnnotations',
      ],
      git: [
        {
          repository: 'external-secrets/external-secrets',
          index: PAGES_INDEX,
          tagPrefixes: ['helm-chart-'],
          folders: ['deploy/charts/external-secrets'],
        },
      ],
    },
  ],
  aws: { template: SOLE_ACCOUNT, nickname: /external-secrets/, borrowsAccounts: true },
  permissions: PERMISSIONS,
  singleton: competesTo('write the same secrets', ['controllerClass'], ['scopedNamespace'], ['installCRDs']),
  crds: { groups: ['external-secrets.io'] },
  isNeededByPods: true,
  references: [
    {
      group: 'external-secrets.io',
      kind: 'ExternalSecret',
      path: ['spec', 'secretStoreRef'],
      targets: ['SecretStore', 'ClusterSecretStore'],
      consequence: 'its Secret will not be written',
    },
  ],
  crdOptions: {
    switches: [{ path: ['installCRDs'] }],
    legacySwitch: { path: ['crds', 'unsafeServeV1Beta1'], apiVersion: 'external-secrets.io/v1beta1' },
    compatibleVersions: [['external-secrets.io/v1beta1', 'external-secrets.io/v1']],
    riskyFields: [
      {
        field: /ExternalSecret\.spec\.(?:\w+\.)?target\b/,
        outcome: 'can rename, rewrite or delete a Secret that is in use',
      },
    ],
  },
  // Source: docs/introduction/stability-support.md. From 0.14 it names only the minors that a release was tested on,
  // which is no lower limit.
  compatibility: {
    supported: [
      ['0.3 - 0.6', undefined, '1.24'],
      ['0.7', '1.19', '1.26'],
      ['0.8', '1.19', '1.28'],
      ['0.9', '1.19', '1.30'],
      ['0.10 - 0.13', '1.19', '1.31'],
      ['0.14 - 0.16', undefined, '1.32'],
      ['0.17 - 0.19', undefined, '1.33'],
      ['0.20 - 1.3', undefined, '1.34'],
      ['2.0 - 2.7', undefined, '1.35'],
      ['2.8 - 2.9', undefined, '1.36'],
    ],
    imageTags: [['image', 'tag']],
  },
};
