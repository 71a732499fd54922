import { binding, dns, efs, RBAC_OFF, subject } from '../../support/rbac.ts';
import { testRule } from '../../support/rule-tester.ts';

const astray = binding(subject('"external-dns"', '"default"'));
const extra = binding(subject('"efs-csi-node-sa"', '"storage"')).replace(
  'name = "reader"',
  'name = "storage:efs:extra"',
);
const alsoBound = (subjects) => dns(RBAC_OFF) + astray + binding(subjects, { label: 'other' });

testRule('rbac-wrong-subject', {
  valid: [
    { name: 'extra rules for an account that kept its name', files: efs('') + extra },
    { name: 'the right subject', files: dns(RBAC_OFF) + binding(subject('"external-dns"', '"dns"')) },
    { name: 'no binding', files: dns(RBAC_OFF) },
    { name: 'a binding for something else', files: dns(RBAC_OFF) + binding(subject('"backup"', '"dns"')) },
    { name: 'another binding is right', files: alsoBound(subject('"external-dns"', '"dns"')) },
    { name: 'a group holds the account', files: alsoBound(subject('"system:serviceaccounts:dns"', '""', 'Group')) },
    {
      name: 'a user is the account',
      files: alsoBound(subject('"system:serviceaccount:dns:external-dns"', '""', 'User')),
    },
    { name: 'an unknown subject', files: `variable "who" {}\n${alsoBound(subject('var.who', '"dns"'))}` },
    { name: 'an unknown namespace', files: `variable "ns" {}\n${dns(RBAC_OFF, { namespace: 'var.ns' })}${astray}` },
    {
      name: 'the subject is a declared account',
      files: `${dns(RBAC_OFF)}${astray}\nresource "kubernetes_service_account_v1" "a" {\n  metadata {\n    name = "external-dns"\n  }\n}\n`,
    },
    {
      name: 'a manifest cannot be read',
      files: `${dns(RBAC_OFF)}${astray}\nvariable "yaml" {}\nresource "kubectl_manifest" "a" {\n  yaml_body = var.yaml\n}\n`,
    },
    {
      name: 'the binding is on another cluster',
      files: `provider "kubernetes" {\n  alias = "eu"\n}\n${dns(RBAC_OFF)}${binding(subject('"external-dns"', '"default"'), { head: '  provider = kubernetes.eu' })}`,
    },
  ],
  invalid: [
    {
      name: "another namespace, beside the chart's RBAC",
      files: dns('txtOwnerId = "a"') + astray,
      findings: [{ at: '"default"', severity: 'warning' }],
      fixed: null,
    },
    {
      name: "a near miss of the name, beside the chart's RBAC",
      files: efs('') + binding(subject('"efs-csi-controller"', '"storage"')),
      findings: [{ at: '"efs-csi-controller"', severity: 'warning' }],
      fixed: null,
    },
    {
      name: 'extra rules for an account that was renamed',
      files: efs('  values = [yamlencode({ node = { serviceAccount = { name = "mounter" } } })]') + extra,
      findings: [{ at: '"efs-csi-node-sa"', severity: 'error' }],
      fixed: [['"efs-csi-node-sa"', '"mounter"']],
    },
    {
      name: 'another namespace',
      files: dns(RBAC_OFF) + astray,
      findings: [{ at: '"default"', severity: 'error', message: /`default\/external-dns`.*`dns\/external-dns`/ }],
      fixed: [['"default"', '"dns"']],
    },
    {
      name: "no namespace, and the release's is an expression",
      files: `locals {\n  ns = "dns"\n}\n${dns(RBAC_OFF, { namespace: 'local.ns' })}${binding('  subject {\n    kind = "ServiceAccount"\n    name = "external-dns"\n  }')}`,
      findings: [{ at: 'subject' }],
      fixed: [
        [
          'kind = "ServiceAccount"\n    name = "external-dns"',
          'kind      = "ServiceAccount"\n    name      = "external-dns"\n    namespace = local.ns',
        ],
      ],
    },
    {
      name: "the chart's name where the chart generates another",
      files: dns(RBAC_OFF, { name: '"edge"' }) + binding(subject('"external-dns"', '"dns"')),
      findings: [{ at: '"external-dns"', message: /wrong name/ }],
      fixed: [['name      = "external-dns"', 'name      = "edge-external-dns"']],
    },
    {
      name: 'a binding that the release waits for',
      files:
        dns(RBAC_OFF, { more: '  depends_on = [kubernetes_cluster_role_binding_v1.reader]' }) +
        binding(subject('"dns-sa"', '"dns"')),
      findings: [{ at: '"dns-sa"' }],
      fixed: [['"dns-sa"', '"external-dns"']],
    },
    {
      name: 'a manifest in YAML',
      files: `${dns(RBAC_OFF)}
resource "kubectl_manifest" "reader" {
  yaml_body = <<-YAML
    kind: ClusterRoleBinding
    metadata: { name: reader }
    roleRef: { kind: ClusterRole, name: reader }
    subjects:
      - kind: ServiceAccount
        name: external-dns
        namespace: default
  YAML
}
`,
      findings: [{ at: 'default' }],
      fixed: [['namespace: default', 'namespace: dns']],
    },
    {
      name: 'a namespace that a caller may replace',
      files: `variable "ns" {\n  default = "dns"\n}\n${dns(RBAC_OFF, { namespace: 'var.ns' })}${astray}`,
      findings: [{ at: '"default"', severity: 'warning' }],
      fixed: null,
    },
    {
      name: "a name that is made up from the chart's",
      files: dns(RBAC_OFF) + binding(subject('"external-dns-sa"', '"dns"')),
      findings: [{ at: '"external-dns-sa"' }],
      fixed: [['"external-dns-sa"', '"external-dns"']],
    },
  ],
});
