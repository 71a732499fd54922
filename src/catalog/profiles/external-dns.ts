import { textOf, toPlain, valueAt } from '../../value/access.ts';
import type { Value } from '../../value/value.ts';
import { onPages } from '../chart-source.ts';
import { deployment, flags, isAws, LOSES_RECORDS, SOLE_ACCOUNT } from '../profile-parts.ts';
import { actions, type FeatureEvidence, type PermissionNeeds } from '../iam/needs.ts';
import type { AddonProfile } from '../profile.ts';

function usesRoute53(values: Value): boolean {
  const provider = valueAt(values, ['provider']);
  return isAws(provider?.kind === 'map' ? valueAt(provider, ['name']) : provider);
}

function readsEndpointSlices(values: Value): boolean {
  const sources = valueAt(values, ['sources']);
  const readsServices =
    !sources ||
    (sources.kind === 'list' &&
      !sources.assumed &&
      sources.items.some((item) => textOf(item) === 'service' && !item.conditional));
  // With a filter on the types of Service, later versions may do without them.
  const args = valueAt(values, ['extraArgs']);
  const mayFilter = args && /service-type-filter|^$/.test(JSON.stringify(toPlain(args)) ?? '');
  return readsServices && !mayFilter;
}

const WRITES_RECORDS = actions('route53', 'ChangeResourceRecordSets ListHostedZones ListResourceRecordSets');
const OTHER_PROVIDER = /^provider(?:\.name)?=(?!aws$)|assume-?role/i;
const filtersByTags = ({ hasValue }: FeatureEvidence): boolean => hasValue(/aws-zone-tags/);

/** Source: provider/aws/aws.go. */
const PERMISSIONS: PermissionNeeds = {
  account: /^external-dns(?:-sa)?$/,
  needs: [
    {
      actions: actions('route53', 'ListHostedZones ListResourceRecordSets'),
      alongside: WRITES_RECORDS,
      unless: OTHER_PROVIDER,
      consequence: 'no DNS record will be written',
    },
    {
      actions: ['route53:ChangeResourceRecordSets'],
      alongside: WRITES_RECORDS,
      unless: new RegExp(`${OTHER_PROVIDER.source}|dry-?run`, 'i'),
      consequence: 'no DNS record will be written',
    },
    {
      actions: ['route53:ListTagsForResource'],
      before: '0.16.0',
      when: filtersByTags,
      unless: OTHER_PROVIDER,
      consequence: 'it cannot filter zones by their tags',
    },
    {
      actions: ['route53:ListTagsForResources'],
      from: '0.16.0',
      when: filtersByTags,
      unless: OTHER_PROVIDER,
      consequence: 'it cannot filter zones by their tags',
    },
  ],
};

export const externalDns: AddonProfile = {
  name: 'external-dns',
  charts: [
    onPages('external-dns', 'kubernetes-sigs/external-dns', {
      tagPrefixes: ['external-dns-helm-chart-'],
      lastInStable: '2.20.4',
    }),
  ],
  // The managed add-on's account is taken from the chart.
  managed: { account: { namespace: 'external-dns', name: 'external-dns' }, deployments: [deployment('external-dns')] },
  aws: { template: SOLE_ACCOUNT, nickname: /external-?dns/ },
  permissions: PERMISSIONS,
  credentials: { consequence: 'no DNS record will be written', when: usesRoute53 },
  // Source: kubernetes-sigs/external-dns#5493.
  newPermissions: [
    {
      since: '0.18.0',
      group: 'discovery.k8s.io',
      resource: 'endpointslices',
      label: 'EndpointSlices',
      reader: 'the `service` source of external-dns',
      beside: 'services',
      consequence: 'the pods will fail at start-up',
      when: readsEndpointSlices,
      chart: { grantedSince: '1.18.0', extraRules: ['rbac', 'additionalPermissions'] },
    },
  ],
  // The source of these keys and of the flags is docs/flags.md in kubernetes-sigs/external-dns.
  riskyKeys: [
    {
      key: /^(?:extraargs\.|env\.name\.)?policy$/,
      outcome: 'lets the controller delete DNS records',
      safeValues: ['upsert-only', 'create-only'],
    },
    { key: /^(?:extraargs\.|env\.name\.)?(?:registry|dynamodbtable)$/, outcome: LOSES_RECORDS },
    {
      key: /^(?:extraargs\.|env\.name\.)?(?:sources?|namespaced?|(?:label|annotation|servicetype)filter)$/,
      outcome:
        'changes which objects the controller sees, and with the `sync` policy it deletes the records of the others',
    },
  ],
  flags: {
    ...flags(
      'extraArgs',
      `annotation-filter aws-api-retries aws-assume-role aws-assume-role-external-id aws-batch-change-interval
       aws-batch-change-size aws-evaluate-target-health aws-prefer-cname aws-zone-match-parent aws-zone-tags
       aws-zone-type aws-zones-cache-duration cloudflare-proxied default-targets dry-run dynamodb-region dynamodb-table
       exclude-domains exclude-record-types fqdn-template ignore-hostname-annotation ingress-class label-filter
       managed-record-types min-event-sync-interval publish-host-ip publish-internal-services regex-domain-exclusion
       regex-domain-filter service-type-filter txt-cache-interval txt-owner-id txt-prefix txt-suffix
       txt-wildcard-replacement zone-id-filter`,
    ),
    variablePrefix: 'EXTERNAL_DNS_',
  },
  // Source: the README. It rules out 0.10 to 0.17 from 1.33 on, where Endpoints are deprecated but still served.
  compatibility: {
    supported: [
      ['<0.10.0', undefined, '1.21'],
      ['0.10 - 0.17', '1.19', '1.32'],
      ['>=0.18.0', '1.21'],
    ],
    imageTags: [['image', 'tag']],
  },
  program: { image: 'external-dns', parser: 'kingpin', libraryFlags: /^(?:version|help-\w+)$/ },
};
