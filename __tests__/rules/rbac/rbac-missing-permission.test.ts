import { binding, clusterRole, dns, RBAC_OFF, rule, subject } from '../../support/rbac.ts';
import { testRule } from '../../support/rule-tester.ts';

const account = subject('"external-dns"', '"dns"');
const services = rule('', 'services');
const bound = (rules = services) =>
  clusterRole('"reader"', rules) + binding(account, { role: 'kubernetes_cluster_role_v1.reader.metadata[0].name' });
const slices = rule('discovery.k8s.io', 'endpointslices', '"get", "watch", "list"');

testRule('rbac-missing-permission', {
  valid: [
    { name: 'the role has it', files: dns(RBAC_OFF) + bound(`${services}\n\n${slices}`) },
    { name: 'wildcards', files: dns(RBAC_OFF) + bound(rule('*', '*', '"*"')) },
    { name: "the chart's RBAC is on", files: dns('txtOwnerId = "a"') + bound() },
    { name: 'an older version', files: dns(RBAC_OFF, { version: '1.17.0' }) + bound() },
    { name: 'another image', files: dns(`${RBAC_OFF}, image = { tag = "v0.17.0" }`) + bound() },
    { name: 'no service source', files: dns(`${RBAC_OFF}, sources = ["ingress"]`) + bound() },
    { name: 'a filter', files: dns(`${RBAC_OFF}, extraArgs = ["--service-type-filter=LoadBalancer"]`) + bound() },
    {
      name: 'a second role out of view',
      files: dns(RBAC_OFF) + bound() + binding(account, { role: '"view"', label: 'view' }),
    },
    {
      name: 'an unknown rule',
      files: `variable "verb" {}\n${dns(RBAC_OFF)}${bound(`${services}\n${rule('*', '*', 'var.verb')}`)}`,
    },
  ],
  invalid: [
    {
      name: 'a role from before EndpointSlices',
      files: dns(RBAC_OFF) + bound(),
      findings: [{ at: 'resource "kubernetes_cluster_role_v1" "reader"', severity: 'error' }],
      fixed: [[services, `${services}\n\n${slices}`]],
    },
  ],
});
