import { annotated, cluster, controller, jsonRole, NODES, OPAQUE_MODULE, webIdentity } from '../../support/identity.ts';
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
