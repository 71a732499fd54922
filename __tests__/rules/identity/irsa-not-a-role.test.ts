import { annotated, cluster, controller, serviceAccount } from '../../support/identity.ts';
import { registryModule } from '../../support/modules.ts';
import { testRule } from '../../support/rule-tester.ts';

const POLICY = 'resource "aws_iam_policy" "this" {\n  policy = var.policy\n}\n';
const MANAGED = '"arn:aws:iam::aws:policy/service-role/AmazonEBSCSIDriverPolicy"';
const iam = (folder) =>
  registryModule('iam', `terraform-aws-modules/iam/aws//modules/${folder}`, '6.2.1', 'name = "x"');

testRule('irsa-not-a-role', {
  valid: [
    {
      name: 'an empty default',
      files: `variable "arn" {\n  default = ""\n}\n${cluster()}${controller(annotated('var.arn'))}`,
    },
    { name: 'a role', files: controller(annotated('"arn:aws:iam::111122223333:role/policy/reader"')) },
    { name: 'an unknown value', files: controller(annotated('var.policy_arn')) },
    { name: "a role module's `arn`", files: iam('iam-role') + controller(annotated('module.iam.arn')) },
  ],
  invalid: [
    [
      "a role's name",
      `resource "aws_iam_role" "this" {}\n${controller(annotated('aws_iam_role.this.name'))}`,
      'aws_iam_role.this.name',
    ],
    ['a policy resource', POLICY + controller(annotated('aws_iam_policy.this.arn')), 'aws_iam_policy.this.arn'],
    ['a policy module', iam('iam-policy') + serviceAccount('web', annotated('module.iam.arn')), 'module.iam.arn'],
    [
      'a managed policy on an add-on',
      cluster({ addons: `aws-ebs-csi-driver = { service_account_role_arn = ${MANAGED} }` }),
      MANAGED,
    ],
    [
      'the OIDC provider',
      cluster() + controller(annotated('module.eks.oidc_provider_arn')),
      'module.eks.oidc_provider_arn',
    ],
    [
      "the name of a module's role",
      cluster() + iam('iam-role-for-service-accounts') + controller(annotated('module.iam.name')),
      'module.iam.name',
    ],
  ].map(([name, files, at]) => ({ name, files, findings: [{ at, severity: 'error' }], fixed: null })),
});

testRule('irsa-not-a-role', {
  valid: [{ name: 'an empty ARN on a cluster that is defined elsewhere', files: controller(annotated('""')) }],
  invalid: [
    {
      name: 'an empty ARN',
      files: cluster() + controller(annotated('""')),
      findings: [{ at: '""', severity: 'warning' }],
      fixed: null,
    },
  ],
});
