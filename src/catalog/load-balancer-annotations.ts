// The annotations by which an Ingress or a Service configures its AWS load balancer.
// Source: pkg/annotations/constants.go, pkg/ingress and pkg/service of kubernetes-sigs/aws-load-balancer-controller.

/** A list gives the choices. `pairs` is `a=1,b=2`, and `listeners` is JSON such as `[{"HTTPS":443}]`. */
export type AnnotationForm = readonly string[] | 'integer' | 'json' | 'listeners' | 'pairs';

export interface AnnotationFamily {
  readonly prefix: string;
  /** What may follow the prefix. */
  readonly names: readonly string[];
  readonly forms: readonly (readonly [name: RegExp, AnnotationForm])[];
  /** Another family's names for the same settings, each with this family's. */
  readonly counterparts: ReadonlyMap<string, string>;
}

const SCHEMES = ['internal', 'internet-facing'];
const TARGET_TYPES = ['instance', 'ip'];

const SAME_SETTINGS: readonly (readonly [onIngress: string, onService: string])[] = [
  ['certificate-arn', 'ssl-cert'],
  ['healthcheck-interval-seconds', 'healthcheck-interval'],
  ['healthcheck-timeout-seconds', 'healthcheck-timeout'],
  ['ssl-policy', 'ssl-negotiation-policy'],
  ['success-codes', 'healthcheck-success-codes'],
  ['tags', 'additional-resource-tags'],
  ['target-type', 'nlb-target-type'],
];

export const ANNOTATION_FAMILIES: readonly AnnotationFamily[] = [
  {
    prefix: 'alb.ingress.kubernetes.io/',
    names: `acm-pca-arn auth-idp-cognito auth-idp-oidc auth-on-unauthenticated-request auth-scope auth-session-cookie
      auth-session-timeout auth-type backend-protocol backend-protocol-version certificate-arn create-acm-cert
      customer-owned-ipv4-pool dry-run-plan enable-frontend-nlb frontend-nlb-attributes
      frontend-nlb-eip-allocations frontend-nlb-healthcheck-healthy-threshold-count
      frontend-nlb-healthcheck-interval-seconds frontend-nlb-healthcheck-path frontend-nlb-healthcheck-port
      frontend-nlb-healthcheck-protocol frontend-nlb-healthcheck-success-codes
      frontend-nlb-healthcheck-timeout-seconds frontend-nlb-healthcheck-unhealthy-threshold-count
      frontend-nlb-listener-port-mapping frontend-nlb-scheme frontend-nlb-security-groups frontend-nlb-subnets
      frontend-nlb-tags group.name group.order healthcheck-interval-seconds healthcheck-path healthcheck-port
      healthcheck-protocol healthcheck-timeout-seconds healthy-threshold-count inbound-cidrs ip-address-type
      ipam-ipv4-pool-id jwt-validation listen-ports listener-attributes load-balancer-attributes
      load-balancer-name manage-backend-security-group-rules minimum-load-balancer-capacity
      multi-cluster-target-group mutual-authentication scheme security-group-prefix-lists security-groups
      shield-advanced-protection ssl-policy ssl-redirect subnets success-codes tags target-control-port
      target-group-attributes target-node-labels target-type unhealthy-threshold-count use-regex-path-match
      waf-acl-id wafv2-acl-arn wafv2-acl-name web-acl-id`.split(/\s+/),
    forms: [
      [/^scheme$/, SCHEMES],
      [/^target-type$/, TARGET_TYPES],
      [/^(?:backend|healthcheck)-protocol$/, ['HTTP', 'HTTPS']],
      [/^backend-protocol-version$/, ['GRPC', 'HTTP1', 'HTTP2']],
      [/^ip-address-type$/, ['dualstack', 'dualstack-without-public-ipv4', 'ipv4']],
      [/^(?:group\.order|ssl-redirect|healthcheck-\w+-seconds|(?:un)?healthy-threshold-count)$/, 'integer'],
      [/^(?:actions\..+|conditions\..+|auth-idp-(?:cognito|oidc))$/, 'json'],
      [/^listen-ports$/, 'listeners'],
      [/^(?:tags|(?:load-balancer|target-group)-attributes)$/, 'pairs'],
    ],
    counterparts: new Map(SAME_SETTINGS.map(([onIngress, onService]) => [onService, onIngress])),
  },
  {
    prefix: 'service.beta.kubernetes.io/aws-load-balancer-',
    names:
      `access-log-enabled access-log-s3-bucket-name access-log-s3-bucket-prefix additional-resource-tags alpn-policy
      attributes backend-protocol cross-zone-load-balancing-enabled disable-nlb-sg eip-allocations
      enable-icmp-for-path-mtu-discovery enable-prefix-for-ipv6-source-nat enable-tcp-udp-listener
      healthcheck-healthy-threshold healthcheck-interval healthcheck-path healthcheck-port healthcheck-protocol
      healthcheck-success-codes healthcheck-timeout healthcheck-unhealthy-threshold
      inbound-sg-rules-on-private-link-traffic internal ip-address-type ipv6-addresses listener-attributes
      manage-backend-security-group-rules minimum-load-balancer-capacity multi-cluster-target-group name
      nlb-target-type private-ipv4-addresses proxy-protocol proxy-protocol-per-target-group quic-enabled-ports
      scheme security-group-prefix-lists security-groups source-nat-ipv6-prefixes ssl-cert
      ssl-negotiation-policy ssl-ports subnets target-group-attributes target-node-labels type`.split(/\s+/),
    forms: [
      [/^scheme$/, SCHEMES],
      [/^nlb-target-type$/, TARGET_TYPES],
      [/^healthcheck-(?:interval|timeout|(?:un)?healthy-threshold)$/, 'integer'],
      [/^attributes$/, 'pairs'],
    ],
    counterparts: new Map(SAME_SETTINGS),
  },
];
