import { allow, heredoc, inlinePolicy, policyJson, trustingRole } from '../../support/iam.ts';
import { registryModule } from '../../support/modules.ts';
import { testRule } from '../../support/rule-tester.ts';

const withPolicy = (...statements: object[]) =>
  trustingRole('reports') + inlinePolicy(heredoc(policyJson(...statements)));
const reads = (resource: string) => withPolicy(allow(['secretsmanager:GetSecretValue'], resource));
const SECRETS = 'arn:aws:secretsmanager:*:*:secret:shop/*';

const reports = (name: string, files: string, at: string, severity: 'error' | 'warning', message: RegExp) => ({
  name,
  files,
  findings: [{ at, severity, message }],
  fixed: null,
});

testRule('iam-invalid-policy', {
  installs: 'none',
  valid: [
    {
      name: 'an action newer than our data',
      files: withPolicy(allow(['ec2:DescribeQuantumTunnels', 'newservice:Get'])),
    },
    { name: 'another case, and wildcards', files: withPolicy(allow(['EC2:describeinstances', 's3:Get*', '*'])) },
    {
      name: 'a slip that another statement makes up for',
      files: withPolicy(allow(['ec2:DescribeSubnet']), allow(['ec2:*'])),
    },
    { name: 'a resource type newer than our data', files: reads('arn:aws:secretsmanager:*:*:vault/shop') },
    { name: 'a wildcard in the type', files: reads('arn:aws:secretsmanager:*:*:sec*') },
    { name: 'a short ARN that ends in a wildcard', files: reads('arn:aws:secretsmanager:*') },
    { name: 'JSON with a repeated key', files: reads('*').replace('"Effect"', '"Effect": "Allow", "Effect"') },
    { name: 'a policy variable', files: reads('arn:aws:s3:::shop/$${aws:PrincipalTag/team}/*') },
    { name: 'an unknown start', files: `variable "bucket" {}\n${reads('${var.bucket}/*')}` },
    {
      name: 'an unscoped statement beside a scoped one',
      files: withPolicy(allow(['secretsmanager:ListSecrets'], SECRETS), allow(['secretsmanager:List*'])),
    },
    {
      name: 'a role that is not for the cluster',
      files: withPolicy(allow(['ec2:DescribeSubnet'])).replace('system:serviceaccount:kube-system:', 'repo:'),
    },
  ],
  invalid: [
    reports(
      'a misspelt action',
      withPolicy(allow(['ec2:DescribeSubnet'])),
      'ec2:DescribeSubnet',
      'warning',
      /`ec2:DescribeSubnets`/,
    ),
    reports(
      'a mistaken prefix',
      withPolicy(allow(['efs:CreateAccessPoint'])),
      'efs:CreateAccessPoint',
      'warning',
      /`elasticfilesystem:CreateAccessPoint`/,
    ),
    reports(
      "another service's action",
      withPolicy(allow(['autoscaling:DescribeLaunchTemplateVersions'])),
      'autoscaling:DescribeLaunchTemplateVersions',
      'warning',
      /`ec2:DescribeLaunchTemplateVersions`/,
    ),
    reports('no prefix', withPolicy(allow(['DescribeSubnets'])), 'DescribeSubnets', 'error', /not an action/),
    reports('a name for an ARN', reads('shop-logs'), 'shop-logs', 'error', /not an ARN/),
    reports('too few fields', reads('arn:aws:s3::shop'), 'arn:aws:s3::shop', 'warning', /too few colons/),
    reports(
      'the wrong separator',
      reads('arn:aws:secretsmanager:*:*:secret/*'),
      'arn:aws:secretsmanager:*:*:secret/*',
      'warning',
      /followed by `secret:`/,
    ),
    reports(
      'a Sid with a hyphen',
      withPolicy(allow(['s3:GetObject'], '*', { Sid: 'read-logs' })),
      'read-logs',
      'error',
      /Sid/,
    ),
    reports(
      'an action that takes no resource',
      withPolicy(allow(['secretsmanager:ListSecrets'], SECRETS)),
      'secretsmanager:ListSecrets',
      'warning',
      /takes no resource/,
    ),
    reports(
      'a trailing comma',
      reads('*').replace('GetSecretValue"', 'GetSecretValue",'),
      'policy',
      'error',
      /not valid JSON/,
    ),
    reports(
      "a stray brace in a module's input",
      registryModule(
        'addons',
        'aws-ia/eks-blueprints-addons/aws',
        '1.21.0',
        '  enable_aws_for_fluentbit = true\n  aws_for_fluentbit = { s3_bucket_arns = ["arn:aws:s3:::logs/*}"] }',
      ),
      '"arn:aws:s3:::logs/*}"',
      'warning',
      /takes the `\}` in it literally/,
    ),
  ],
});
