import type { KeyPath } from '../../value/value.ts';
import { splitIntoWords } from '../../text/similar.ts';

interface Flags {
  /** The chart's key that passes arguments to its program. */
  readonly key: string;
  readonly names: readonly string[];
}

const flags = (key: string, names: string): Flags => ({ key, names: names.split(/\s+/) });

/** The flags that people try to set as values, where the chart may have no key for them. */
const FLAGS_BY_CHART = new Map([
  // docs/flags.md in kubernetes-sigs/external-dns.
  [
    'external-dns',
    flags(
      'extraArgs',
      `annotation-filter aws-api-retries aws-assume-role aws-assume-role-external-id aws-batch-change-interval
       aws-batch-change-size aws-evaluate-target-health aws-prefer-cname aws-zone-match-parent aws-zone-tags
       aws-zone-type aws-zones-cache-duration cloudflare-proxied default-targets dry-run dynamodb-region dynamodb-table
       exclude-domains exclude-record-types fqdn-template ignore-hostname-annotation ingress-class label-filter
       managed-record-types min-event-sync-interval publish-host-ip publish-internal-services regex-domain-exclusion
       regex-domain-filter service-type-filter txt-cache-interval txt-owner-id txt-prefix txt-suffix
       txt-wildcard-replacement zone-id-filter`,
    ),
  ],
  // The examples under `extraArgs` in the chart's values.yaml, in kubernetes/autoscaler.
  [
    'cluster-autoscaler',
    flags(
      'extraArgs',
      `balance-similar-node-groups expander leader-elect max-node-provision-time min-replica-count
       scale-down-delay-after-add scale-down-delay-after-delete scale-down-delay-after-failure scale-down-enabled
       scale-down-non-empty-candidates-count scale-down-unneeded-time scale-down-utilization-threshold scan-interval
       skip-nodes-with-local-storage skip-nodes-with-system-pods status-config-map-name write-status-configmap`,
    ),
  ],
  // docs/command-line-flags.txt in kubernetes-sigs/metrics-server.
  [
    'metrics-server',
    flags(
      'args',
      `kubelet-certificate-authority kubelet-insecure-tls kubelet-port kubelet-preferred-address-types
       kubelet-request-timeout kubelet-use-node-status-port metric-resolution`,
    ),
  ],
]);

/** A key for a flag that can be repeated is often a plural: `zoneIdFilters` for `--zone-id-filter`. */
const spelling = (path: KeyPath): string => splitIntoWords(path.join(' ')).join('').replace(/s$/, '');

/** The flag that the end of the path spells, such as `--aws-zone-type` for `aws.zoneType`. */
export function findFlag(chart: string, path: KeyPath): { key: string; flag: string } | undefined {
  const known = FLAGS_BY_CHART.get(chart);
  const endings = new Set(path.map((_, at) => spelling(path.slice(at))));
  const name = known?.names.find((each) => endings.has(spelling([each])));
  return known && name ? { key: known.key, flag: `--${name}` } : undefined;
}
