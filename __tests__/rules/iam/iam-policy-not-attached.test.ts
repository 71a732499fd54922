import { registryModule } from '../../support/modules.ts';
import { testRule } from '../../support/rule-tester.ts';

const STATEMENT = '{ actions = ["s3:GetObject"], resources = ["*"] }';
const podIdentity = (body: string) =>
  registryModule('role', 'terraform-aws-modules/eks-pod-identity/aws', '2.0.0', body);
const GIVEN = `  policy_statements = [${STATEMENT}]`;

testRule('iam-policy-not-attached', {
  installs: 'none',
  valid: [
    { name: 'the switch', files: podIdentity(`${GIVEN}\n  attach_custom_policy = true`) },
    { name: 'a switch that is turned off on purpose', files: podIdentity(`${GIVEN}\n  attach_custom_policy = false`) },
    {
      name: 'another policy that takes the statements in',
      files: podIdentity(`${GIVEN}\n  attach_aws_ebs_csi_policy = true`),
    },
    { name: 'no statements', files: podIdentity('  policy_statements = []') },
  ],
  invalid: [
    {
      name: 'the Pod Identity module',
      files: podIdentity(GIVEN),
      findings: [{ at: 'policy_statements', severity: 'error', effect: /widens/ }],
      fixed: [[GIVEN, `  policy_statements    = [${STATEMENT}]\n  attach_custom_policy = true`]],
    },
    {
      name: 'statements that a caller gives',
      files: `variable "statements" {}\n${podIdentity('  policy_statements = var.statements')}`,
      findings: [{ at: 'policy_statements', severity: 'warning' }],
      fixed: null,
    },
    {
      name: "the IAM module's inline policy",
      files: registryModule(
        'role',
        'terraform-aws-modules/iam/aws//modules/iam-role-for-service-accounts',
        '6.2.3',
        `  oidc_providers = { main = { provider_arn = "arn", namespace_service_accounts = ["shop:reports"] } }

  inline_policy_permissions = { read = ${STATEMENT} }`,
      ),
      findings: [{ at: 'inline_policy_permissions', message: /create_inline_policy/ }],
      fixed: [[`${STATEMENT} }`, `${STATEMENT} }\n  create_inline_policy      = true`]],
    },
  ],
});
