import { binding, clusterRole, dns, efs, RBAC_OFF, rule, subject } from '../../support/rbac.ts';
import { testRule } from '../../support/rule-tester.ts';

const toEfs = (role, account = 'efs-csi-controller-sa') =>
  efs('') + binding(subject(`"${account}"`, '"storage"'), { role: `"${role}"` });
const toDns = (account) => binding(subject(`"${account}"`, '"dns"'), { role: '"external-dns"' });

testRule('rbac-role-not-found', {
  valid: [
    { name: "one of the chart's roles", files: toEfs('efs-csi-external-provisioner-role') },
    { name: 'a built-in role', files: toEfs('view') },
    { name: 'a role from elsewhere', files: toEfs('platform-storage') },
    { name: "somebody else's binding", files: toEfs('efs-csi-controller-role', 'backup') },
    {
      name: 'a declared role',
      files: toEfs('efs-csi-controller-role') + clusterRole('"efs-csi-controller-role"', rule('', 'pods')),
    },
    {
      name: 'a role of unknown name',
      files: `variable "name" {}\n${toEfs('efs-csi-controller-role')}${clusterRole('var.name', rule('', 'pods'))}`,
    },
    {
      name: "another release's role",
      files:
        dns(RBAC_OFF, { name: '"edge"' }) +
        dns('txtOwnerId = "a"').replace('"dns" {', '"main" {') +
        toDns('edge-external-dns'),
    },
  ],
  invalid: [
    {
      name: "a name made up from the account's",
      files: toEfs('efs-csi-controller-role'),
      findings: [
        { at: '"efs-csi-controller-role"', severity: 'warning', message: /`efs-csi-external-provisioner-role`/ },
      ],
      fixed: null,
    },
    {
      name: 'a role that is switched off',
      files: dns(RBAC_OFF) + toDns('external-dns'),
      findings: [{ at: '"external-dns"', message: /switch that role off/ }],
      fixed: null,
    },
    {
      name: 'the name under another release name',
      files: dns('txtOwnerId = "a"', { name: '"edge"' }) + toDns('edge-external-dns'),
      findings: [{ at: '"external-dns"', message: /are `edge-external-dns`/ }],
      fixed: null,
    },
  ],
});
