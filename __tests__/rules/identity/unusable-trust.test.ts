import { trustingRole } from '../../support/iam.ts';
import { testRule } from '../../support/rule-tester.ts';

const ROLE = trustingRole('app');
const warns = (name: string, files: string, message: RegExp) => ({
  name,
  files,
  findings: [{ severity: 'warning' as const, message }],
  fixed: null,
});

testRule('irsa-trust-mismatch', {
  installs: 'none',
  valid: [
    { name: 'a sound role without an install', files: ROLE },
    { name: 'a wildcard that is tested as one', files: trustingRole('app-*').replace('StringEquals', 'StringLike') },
    {
      name: 'a wildcard for the namespace too',
      files: ROLE.replace('kube-system:app', '*').replace('StringEquals', 'StringLike'),
    },
    { name: 'an unknown account', files: ROLE.replace('kube-system:app', '${var.account}') },
    {
      name: 'a default that a caller fills in',
      files: `variable "name" { default = "" }\n${trustingRole('${var.name}')}`,
    },
    {
      name: 'a role for another issuer',
      files: ROLE.replace('system:serviceaccount', 'repo').replace('"issuer:', '"https://issuer:'),
    },
  ],
  invalid: [
    warns('a scheme in the key', ROLE.replace('"issuer:', '"https://issuer:'), /starts with `https/),
    warns('the subject as the audience', ROLE.replace(':sub', ':aud'), /End the key with `:sub`/),
    warns('the wrong action', ROLE.replace('WithWebIdentity', ''), /does not allow/),
    warns('a literal wildcard', trustingRole('app-*'), /StringLike/),
    warns("a group's prefix", ROLE.replace('serviceaccount', 'serviceaccounts'), /subject of no token/),
    warns('a slash after the namespace', ROLE.replace('system:app', 'system/app'), /subject of no token/),
  ],
});
