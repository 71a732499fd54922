import { association, jsonRole, podsTrust, role, webIdentity } from '../../support/identity.ts';
import { registryModule } from '../../support/modules.ts';
import { testRule } from '../../support/rule-tester.ts';

const ASSUME = '"sts:AssumeRole"';
const tagged = (namespace) =>
  jsonRole(
    podsTrust(undefined, `Condition = { StringEquals = { "aws:RequestTag/kubernetes-namespace" = ${namespace} } }`),
  );

testRule('pod-identity-trust-mismatch', {
  installs: 'none',
  valid: [
    { name: 'the trust that AWS asks for', files: jsonRole(podsTrust()) + association() },
    { name: 'both methods', files: jsonRole(webIdentity(''), podsTrust('"sts:*"')) + association() },
    { name: 'two statements', files: jsonRole(podsTrust(ASSUME), podsTrust('"STS:TagSession"')) + association() },
    {
      name: 'no session tags',
      files: jsonRole(podsTrust(ASSUME)) + association({ more: 'disable_session_tags = true' }),
    },
    { name: 'a condition that holds', files: tagged('"kube-system"') + association() },
    { name: 'a policy that is out of view', files: role('var.policy') + association() },
    {
      name: "the eks-pod-identity module's role",
      files:
        registryModule('role', 'terraform-aws-modules/eks-pod-identity/aws', '2.0.0', 'name = "lb"') +
        association({ arn: 'module.role.iam_role_arn' }),
    },
  ],
  invalid: [
    { name: 'an IRSA role', files: jsonRole(webIdentity('')) + association(), at: 'assume_role_policy' },
    {
      name: 'another service',
      files: jsonRole(podsTrust().replace('pods.eks', 'eks')) + association(),
      at: 'assume_role_policy',
      message: /to the service `pods.eks.amazonaws.com`/,
    },
    {
      name: 'no tagging',
      files: jsonRole(podsTrust(ASSUME)) + association(),
      at: ASSUME,
      message: /allow `sts:TagSession`/,
    },
    { name: 'a condition that fails', files: tagged('"web"') + association(), at: '"web"', message: /only `web`/ },
    {
      name: "the IAM module's IRSA role",
      files:
        registryModule(
          'role',
          'terraform-aws-modules/iam/aws//modules/iam-role-for-service-accounts',
          '6.2.1',
          'name = "lb"',
        ) + association({ arn: 'module.role.arn' }),
      at: 'module "role"',
    },
  ].map(({ name, files, ...finding }) => ({ name, files, findings: [{ ...finding, severity: 'error' }], fixed: null })),
});

testRule('pod-identity-trust-mismatch', {
  installs: 'none',
  valid: [
    { name: 'a sound role without an association', files: tagged('"shop"') },
    { name: 'a role that IRSA can use', files: jsonRole(webIdentity(''), podsTrust(ASSUME)) },
    {
      name: 'an association elsewhere without session tags',
      files: { 'main.tf': jsonRole(podsTrust(ASSUME)), 'apps/association.yaml': 'disableSessionTags: true\n' },
    },
  ],
  invalid: [
    { name: 'no tagging and no association', files: jsonRole(podsTrust(ASSUME)) },
    { name: "IRSA's action and no association", files: jsonRole(podsTrust('"sts:AssumeRoleWithWebIdentity"')) },
  ].map((each) => ({ ...each, findings: [{ severity: 'warning' as const, message: /cannot assume/ }], fixed: null })),
});
