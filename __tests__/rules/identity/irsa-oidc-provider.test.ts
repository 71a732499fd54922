import { annotated, cluster, controller, jsonRole, NODES, OPAQUE_MODULE, webIdentity } from '../../support/identity.ts';
import { registryModule } from '../../support/modules.ts';
import { testRule } from '../../support/rule-tester.ts';

const using = (more, { irsa = false, account = annotated() } = {}) =>
  cluster({ body: `${NODES}\n  enable_irsa = ${irsa}` }) + jsonRole(webIdentity('')) + controller(account) + more;
const provider = (audiences) => `resource "aws_iam_openid_connect_provider" "this" {
  url            = module.eks.cluster_oidc_issuer_url
  client_id_list = ${audiences}
}
`;
const OWN_AUDIENCE =
  'annotations = { "eks.amazonaws.com/role-arn" = aws_iam_role.this.arn, "eks.amazonaws.com/audience" = "shop" }';

testRule('irsa-oidc-provider', {
  valid: [
    { name: "the module's provider", files: using('', { irsa: true }) },
    { name: 'a provider of its own', files: using(provider('["other", "sts.amazonaws.com"]')) },
    { name: 'an unknown suffix', files: using(provider('["sts.${data.aws_partition.this.dns_suffix}"]')) },
    { name: 'a provider from elsewhere', files: using('data "aws_iam_openid_connect_provider" "this" {}\n') },
    { name: 'a module that may make one', files: using(OPAQUE_MODULE) },
    { name: 'an account that asks for the audience', files: using(provider('["shop"]'), { account: OWN_AUDIENCE }) },
  ],
  invalid: [
    { name: 'no provider', files: using(''), findings: [{ at: 'false', severity: 'warning' }], fixed: null },
    {
      name: 'a misspelt audience',
      files: using(provider('["sts.amazon.com"]')),
      findings: [{ at: '"sts.amazon.com"', severity: 'error' }],
      fixed: [['sts.amazon.com', 'sts.amazonaws.com']],
    },
    { name: 'another audience', files: using(provider('["shop"]')), findings: [{ at: '"shop"' }], fixed: null },
  ],
});

const karpenterRole = (version: string, body = '') =>
  registryModule('karpenter', 'terraform-aws-modules/eks/aws//modules/karpenter', version, body);

testRule('irsa-oidc-provider', {
  installs: 'none',
  valid: [
    { name: 'a module with IRSA off', files: karpenterRole('20.26.1') },
    { name: 'a module that makes no role', files: karpenterRole('19.21.0', 'create_irsa = false') },
    { name: 'a module with a provider', files: karpenterRole('19.21.0', 'irsa_oidc_provider_arn = module.eks.arn') },
    {
      name: 'an empty default that a caller replaces',
      files: `variable "arn" { default = "" }\n${karpenterRole('19.21.0', 'irsa_oidc_provider_arn = var.arn')}`,
    },
  ],
  invalid: [
    { name: 'IRSA switched on', files: karpenterRole('20.26.1', 'enable_irsa = true') },
    { name: 'IRSA on by default', files: karpenterRole('19.21.0') },
  ].map((each) => ({ ...each, findings: [{ message: /given no OIDC provider/ }], fixed: null })),
});
