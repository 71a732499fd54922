import { allow, attachment, heredoc, inlinePolicy, policyJson, trustingRole } from '../../support/iam.ts';
import { cluster } from '../../support/identity.ts';
import { registryModule } from '../../support/modules.ts';
import { testRule } from '../../support/rule-tester.ts';

const attaches = (name: string, partition = 'aws') =>
  trustingRole('app') + attachment(`"arn:${partition}:iam::aws:policy/${name}"`);
const allows = (action: string, ...resources: string[]) =>
  `resource "aws_s3_bucket" "logs" {}\n${trustingRole('app')}${inlinePolicy(heredoc(policyJson(...resources.map((each) => allow([action], each)))))}`;
const SECRET = 'arn:aws:secretsmanager:*:*:secret:';
const reads = (...names: string[]) => allows('secretsmanager:GetSecretValue', ...names.map((name) => SECRET + name));
const BUCKET = '${aws_s3_bucket.logs.arn}';

const warns = (name: string, files: string, message: RegExp) => ({
  name,
  files,
  findings: [{ severity: 'warning' as const, message }],
  fixed: null,
});

testRule('iam-invalid-policy', {
  installs: 'none',
  valid: [
    { name: 'a managed policy with its path', files: attaches('service-role/AmazonEBSCSIDriverPolicy') },
    { name: 'a later version of a policy', files: attaches('AmazonEBSCSIDriverPolicyV9') },
    { name: 'a policy newer than our data', files: attaches('AmazonQuantumTunnelAccess') },
    { name: 'another partition', files: attaches('AmazonEBSCSIDriverPolicy', 'aws-cn') },
    { name: "a secret's whole ARN", files: reads('shop-a1B2c3') },
    { name: 'wildcards for the suffix', files: reads('shop-??????', 'team/*') },
    { name: 'a name beside its suffix', files: reads('shop', 'shop-*') },
    { name: 'a name beside the whole ARN', files: reads('shop', 'shop-a1B2c3') },
    { name: 'a name beside those below it', files: reads('shop', 'shop/*') },
    {
      name: 'a name beside its suffix, for another action',
      files:
        trustingRole('app') +
        inlinePolicy(
          heredoc(policyJson(allow(['secretsmanager:DescribeSecret'], [`${SECRET}shop`, `${SECRET}shop-*`]))),
        ),
    },
    {
      name: "an access point's objects",
      files: allows('s3:GetObject', 'arn:aws:s3:eu-west-1:111122223333:accesspoint/logs/object/*'),
    },
    {
      name: 'a listing through an access point',
      files: allows('s3:ListBucket', 'arn:aws:s3:eu-west-1:111122223333:accesspoint/logs'),
    },
    {
      name: 'a path that a default leaves empty',
      files: `variable "path" { default = "" }\n${allows('s3:GetObject', `${BUCKET}\${var.path}`)}`,
    },
    { name: 'an unknown name', files: reads('${var.name}') },
    { name: 'a bucket and its objects', files: allows('s3:GetObject', BUCKET, `${BUCKET}/*`) },
    { name: 'a wildcard for both', files: allows('s3:GetObject', 'arn:aws:s3:::logs*') },
    { name: 'an unknown bucket', files: allows('s3:GetObject', 'arn:aws:s3:::${var.path}') },
    { name: 'a change', files: allows('route53:GetChange', 'arn:aws:route53:::change/*') },
  ],
  invalid: [
    warns('a missing path', attaches('AmazonEBSCSIDriverPolicy'), /policy\/service-role\/AmazonEBS/),
    warns('a path too many', attaches('service-role/AmazonEKS_CNI_Policy'), /`policy\/AmazonEKS_CNI_Policy`/),
    warns('a misspelt policy', attaches('AmazonEKSCNIPolicy'), /`policy\/AmazonEKS_CNI_Policy`/),
    warns("a guide's name for a policy", attaches('AWSLoadBalancerControllerIAMPolicy'), /Create the policy/),
    warns(
      "a further policy for a module's nodes",
      cluster({
        body: 'eks_managed_node_groups = { main = { iam_role_additional_policies = { ebs = "arn:aws:iam::aws:policy/AmazonEBSCSIDriverPolicy" } } }',
      }),
      /wrong path/,
    ),
    warns('a secret without its suffix', reads('shop/db'), /-\?{6}/),
    warns('objects through the bucket', allows('s3:PutObject', BUCKET), /followed by `\/\*`/),
    warns('the bucket through its objects', allows('s3:ListBucket', `${BUCKET}/*`), /without a slash/),
    warns('a change through a zone', allows('route53:GetChange', 'arn:aws:route53:::hostedzone/*'), /change\/\*/),
    warns(
      'a token through a repository',
      allows('ecr:GetAuthorizationToken', 'arn:aws:ecr:*:*:repository/*'),
      /no resource/,
    ),
    warns(
      'a role that a default switches off with its policy',
      `variable "on" { default = false }
resource "aws_iam_policy" "this" {
  count  = var.on ? 1 : 0
  policy = ${heredoc(policyJson(allow(['ec2:DescribeSubnet'])))}
}
${registryModule(
  'role',
  'terraform-aws-modules/iam/aws//modules/iam-assumable-role-with-oidc',
  '5.44.0',
  `create_role = var.on
role_policy_arns = [var.on ? aws_iam_policy.this[0].arn : ""]
provider_url = "issuer"
oidc_fully_qualified_subjects = ["system:serviceaccount:shop:app"]`,
)}`,
      /ec2:DescribeSubnets/,
    ),
  ],
});
