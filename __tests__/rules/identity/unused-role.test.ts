import { ROOT, trustingRole } from '../../support/iam.ts';
import { annotated, cluster, controller, installed, serviceAccount } from '../../support/identity.ts';
import { testRule } from '../../support/rule-tester.ts';
import { unitFile } from '../../support/terragrunt.ts';

const ANNOTATED = 'serviceAccount = { annotations = { "eks.amazonaws.com/role-arn" = aws_iam_role.ebs.arn } }';
const driver = (values, actions = '"ec2:*"') => `resource "aws_iam_role" "ebs" {
  assume_role_policy = var.trust
}
resource "aws_iam_role_policy" "ebs" {
  role   = aws_iam_role.ebs.name
  policy = jsonencode({ Statement = [{ Effect = "Allow", Action = [${actions}], Resource = "*" }] })
}
${installed('aws-ebs-csi-driver', '2.38.1', values)}`;

testRule('identity-no-credentials', {
  valid: [
    { name: 'a role for both accounts', files: driver(`node = { ${ANNOTATED} }\ncontroller = { ${ANNOTATED} }`) },
    {
      name: "a role with only the node pods' permissions",
      files: driver(`node = { ${ANNOTATED} }`, '"ec2:DescribeInstances"'),
    },
  ],
  invalid: [
    {
      name: "the controller's role on the node pods' account",
      files: driver(`node = { ${ANNOTATED} }`),
      findings: [{ severity: 'warning', message: /only `kube-system:ebs-csi-node-sa` gets it/ }],
      fixed: null,
    },
  ],
});

const NAME = 'aws-load-balancer-controller';
const NOT_CREATED = ROOT + controller(`create = false\nname = "${NAME}"`);

testRule('identity-no-credentials', {
  valid: [
    { name: 'an account and a role that are both made elsewhere', files: NOT_CREATED },
    { name: 'a declared account', files: NOT_CREATED + trustingRole(NAME) + serviceAccount(NAME, annotated()) },
    {
      name: 'an account in a file that something else applies',
      files: {
        'main.tf': NOT_CREATED + trustingRole(NAME),
        'account.yaml': `kind: ServiceAccount\nmetadata: { name: ${NAME} }\n`,
      },
    },
  ],
  invalid: [
    {
      name: 'a role for an account that nothing creates',
      files: NOT_CREATED + trustingRole(NAME),
      findings: [{ at: 'false', severity: 'warning', message: /Nothing creates the service account/ }],
      fixed: null,
    },
  ],
});

const withDependent = (other: string) => ({
  'modules/eks/main.tf': cluster({ addons: 'aws-ebs-csi-driver = {}' }),
  'modules/other/main.tf': other,
  'live/eks/terragrunt.hcl': unitFile('../../modules/eks'),
  'live/other/terragrunt.hcl': unitFile('../../modules/other', 'dependency "eks" {\n  config_path = "../eks"\n}'),
});

testRule('identity-no-credentials', {
  valid: [
    {
      name: 'a later unit that mentions the add-on',
      files: withDependent('locals {\n  attach_ebs_csi_policy = true\n}\n'),
    },
  ],
  invalid: [
    {
      name: 'a later unit about something else',
      files: withDependent('resource "aws_s3_bucket" "logs" {}\n'),
      findings: [{ severity: 'warning', message: /has no AWS permissions/ }],
      fixed: null,
    },
  ],
});

const onNodesWith = (policy: string) =>
  cluster({
    version: '20.37.2',
    addons: 'aws-ebs-csi-driver = {}',
    body: `eks_managed_node_groups = { main = { iam_role_additional_policies = { more = ${policy} } } }`,
  });

testRule('identity-no-credentials', {
  valid: [
    {
      name: 'nodes with a policy that allows the calls',
      files: onNodesWith('"arn:aws:iam::aws:policy/AmazonEC2FullAccess"'),
    },
    { name: 'nodes with a policy that cannot be read', files: onNodesWith('var.policy') },
  ],
  invalid: [
    {
      name: 'nodes with a policy for something else',
      files: onNodesWith('"arn:aws:iam::aws:policy/AmazonS3ReadOnlyAccess"'),
      findings: [{ severity: 'warning', message: /role lacks the permissions/ }],
      fixed: null,
    },
  ],
});
