import {
  annotated,
  ANNOTATION,
  association,
  cluster,
  controller,
  installed,
  jsonRole,
  karpenter,
  karpenterModule,
  podsTrust,
  role,
  serviceAccount,
  subject,
  webIdentity,
} from '../../support/identity.ts';
import { registryModule } from '../../support/modules.ts';
import { testRule } from '../../support/rule-tester.ts';

const RIGHT = '"system:serviceaccount:kube-system:aws-load-balancer-controller"';
const WRONG = '"system:serviceaccount:ingress:aws-load-balancer-controller"';
const WILD = '"system:serviceaccount:kube-system:aws-load-*"';
const SHORT = '"ingress:aws-load-balancer-controller"';

const given = (trust, arn?) => cluster() + trust + controller(annotated(arn));
const trusting = (values, test?) => jsonRole(webIdentity(subject(values, test)));
const keyed = (key, test = 'StringEquals') => given(jsonRole(webIdentity(`${test} = { ${key} = ${RIGHT} }`)));

const condition = (values, variable = '"${module.eks.oidc_provider}:sub"') => `condition {
      test     = "StringEquals"
      variable = ${variable}
      values   = ${values}
    }`;
const statement = (body) => `actions = ["sts:AssumeRoleWithWebIdentity"]
    principals {
      type        = "Federated"
      identifiers = [module.eks.oidc_provider_arn]
    }
    ${body}`;
const document = (label, body) => `data "aws_iam_policy_document" "${label}" {\n  ${body}\n}\n`;
const documented = (body, more = '') =>
  role('data.aws_iam_policy_document.trust.json') +
  document('trust', `${more}\n  statement {\n    ${statement(body)}\n  }`);

const iam = (folder, version, body) =>
  registryModule('role', `terraform-aws-modules/iam/aws//modules/${folder}`, version, body);
const providers = (accounts) =>
  `oidc_providers = {\n  main = { provider_arn = module.eks.oidc_provider_arn, namespace_service_accounts = [${accounts}] }\n}`;

const POLICY_TEXT = `{
  "Statement": {
    "Effect": "Allow",
    "Action": ["sts:AssumeRoleWithWebIdentity"],
    "Principal": { "Federated": "\${arn}" },
    "Condition": { "StringEquals": { "\${issuer}:sub": ${WRONG} } }
  }
}
`;

const autoscaler = (trusted, account = '', more = '') =>
  trusting(`"system:serviceaccount:kube-system:${trusted}"`) +
  installed(
    'cluster-autoscaler',
    '9.50.1',
    `autoDiscovery = { clusterName = "shop" }\n${more}\nrbac = {\n  serviceAccount = {\n    ${annotated()}${account}\n  }\n}`,
  );
const trustedAt = (name) => `"system:serviceaccount:kube-system:${name}"`;

const reported = (name, files, at, expected = {}) => ({
  name,
  files,
  findings: [{ at, severity: 'error' as const, ...expected }],
  fixed: null,
});

const published = (repository, chart, version, values) => `resource "helm_release" "this" {
  name       = "${chart}"
  repository = "${repository}"
  chart      = "${chart}"
  version    = "${version}"
  namespace  = "tools"
  values     = [yamlencode({ ${values} })]
}
`;
const withAudience = (audience) =>
  given(jsonRole(webIdentity(`StringEquals = { "\${module.eks.oidc_provider}:aud" = "${audience}" }`)));
const DOUBLED = '"oidc.eks.eu-west-1.amazonaws.com/id/${module.eks.oidc_provider}:sub"';
const PASS_THROUGH = 'dynamic "set" {\nfor_each = var.more\ncontent {\nname = set.key\nvalue = set.value\n}\n}';

testRule('irsa-trust-mismatch', {
  valid: [
    { name: 'the right audience', files: withAudience('sts.amazonaws.com') },
    { name: 'the trusted account', files: given(trusting(RIGHT)) },
    { name: 'one of several subjects', files: given(trusting(`[${WRONG}, ${RIGHT}]`, 'ForAnyValue:StringEquals')) },
    {
      name: 'one of several statements',
      files: given(jsonRole(webIdentity(subject(WRONG)), webIdentity(subject(RIGHT)))),
    },
    { name: 'a wildcard', files: given(trusting(WILD, 'StringLike')) },
    { name: 'no condition', files: given(jsonRole(webIdentity(''))) },
    { name: 'an unknown namespace', files: given(trusting(RIGHT.replace('kube-system', '${var.namespace}'))) },
    { name: 'a list that may hold more', files: given(trusting(`concat([${WRONG}], var.more)`)) },
    { name: 'a statement that is out of view', files: given(jsonRole(webIdentity(subject(WRONG)), 'var.more')) },
    {
      name: 'a scheme that is removed from the whole key',
      files: keyed('(replace("${module.eks.cluster_oidc_issuer_url}:sub", "https://", ""))'),
    },
    {
      name: 'an ARN that is cut down to the issuer',
      files: keyed('"${trimprefix(split("provider", module.eks.oidc_provider_arn)[1], "/")}:sub"'),
    },
    {
      name: 'a condition for each of two issuers',
      files: given(
        jsonRole(webIdentity(`StringEqualsIfExists = { "\${var.a}:sub" = ${WRONG}, "\${var.b}:sub" = ${RIGHT} }`)),
      ),
    },
    {
      name: 'a policy that Terraform leaves to others',
      files: given(
        trusting(WRONG).replace(/}\n$/, '  lifecycle {\n    ignore_changes = [assume_role_policy]\n  }\n}\n'),
      ),
    },
    {
      name: 'a namesake in another account',
      files: given(trusting(WRONG), '"arn:aws:iam::111122223333:role/workload"'),
    },
    { name: 'a role from a variable', files: given(trusting(WRONG), 'var.role') },
    {
      name: 'a Deny for another account',
      files: given(jsonRole(webIdentity(''), webIdentity(subject(WRONG), 'Deny'))),
    },
    {
      name: 'a key whose scheme is removed',
      files: keyed('"${replace(module.eks.cluster_oidc_issuer_url, "https://", "")}:sub"'),
    },
    {
      name: "the provider's `url`, which is stored without a scheme",
      files: `${keyed('"${aws_iam_openid_connect_provider.this.url}:sub"')}
resource "aws_iam_openid_connect_provider" "this" {\n  url = module.eks.cluster_oidc_issuer_url\n}\n`,
    },
    {
      name: 'a wrong key under a test that passes without it',
      files: keyed('"${module.eks.cluster_oidc_issuer_url}:sub"', 'StringEqualsIfExists'),
    },
    {
      name: 'two blocks that the provider merges',
      files: given(documented(`${condition(`[${WRONG}]`)}\n    ${condition(`[${RIGHT}]`)}`)),
    },
    {
      name: 'a source document that admits it',
      files:
        given(
          documented(condition(`[${WRONG}]`), 'source_policy_documents = [data.aws_iam_policy_document.more.json]'),
        ) + document('more', `statement {\n    ${statement(condition(`[${RIGHT}]`))}\n  }`),
    },
    {
      name: 'an override that is out of view',
      files: given(documented(condition(`[${WRONG}]`), 'override_policy_documents = var.overrides')),
    },
    {
      name: 'a condition that may not be there',
      files: given(
        documented(
          `dynamic "condition" {\n for_each = var.limits\n ${condition(`[${WRONG}]`).replace('condition', 'content')}\n}`,
        ),
      ),
    },
    {
      name: 'a wildcard in the IAM module, with its test set',
      files: given(
        iam('iam-role-for-service-accounts', '6.2.1', `trust_condition_test = "StringLike"\n${providers('"*:aws-*"')}`),
        'module.role.arn',
      ),
    },
    { name: 'an account that has an association too', files: given(jsonRole(podsTrust())) + association() },
    {
      name: 'a Pod Identity role for a cluster that is defined elsewhere',
      files: jsonRole(podsTrust()) + controller(annotated()),
    },
    { name: 'the generated name', files: autoscaler('cluster-autoscaler-aws-cluster-autoscaler') },
    { name: 'a name from `fullnameOverride`', files: autoscaler('scaler', '', 'fullnameOverride = "scaler"') },
    {
      name: 'the trusted name under a key that the chart ignores',
      files: autoscaler('scaler', '', 'serviceAccount = { name = "scaler" }'),
    },
    {
      name: 'the same role on an account that does not call AWS',
      files:
        trusting(trustedAt('ebs-csi-controller-sa')) +
        installed(
          'aws-ebs-csi-driver',
          '2.48.0',
          `controller = { serviceAccount = { ${annotated()} } }\nnode = { serviceAccount = { ${annotated()} } }`,
        ),
    },
    {
      name: 'values that are out of view',
      files: autoscaler('cluster-autoscaler').replace('})]', '}), var.more]'),
    },
    {
      name: 'an add-on that a newer module may move to the trusted namespace',
      files:
        cluster({
          version: '21.999.0',
          addons:
            'external-dns = { service_account_role_arn = aws_iam_role.this.arn, namespace_config = { namespace = "dns" } }',
        }) + trusting('"system:serviceaccount:dns:external-dns"'),
    },
  ],
  invalid: [
    {
      name: 'a misspelt audience',
      files: withAudience('sts.amazon.com'),
      findings: [{ at: '"sts.amazon.com"', severity: 'error' }],
      fixed: [['sts.amazon.com', 'sts.amazonaws.com']],
    },
    {
      name: 'the issuer twice in the key',
      files: keyed(DOUBLED),
      findings: [{ at: DOUBLED, message: /twice/ }],
      fixed: null,
    },
    {
      name: 'beside a set that passes on an empty default',
      files: `variable "more" {\n  default = {}\n}\n${given(trusting(WRONG)).replace('  values = [', `${PASS_THROUGH}\n  values = [`)}`,
      findings: [{ at: WRONG }],
      fixed: null,
    },
    {
      name: 'an account with a partly unknown name, which is not given as text to copy',
      files: cluster() + trusting(WRONG) + serviceAccount('dns-${data.external.team.result.name}', annotated()),
      fixed: null,
      findings: [{ at: WRONG, message: /^[^…]*`kube-system:dns-<unknown>`[^…]*Trust this account's subject[^…]*$/ }],
    },
    reported('another namespace', given(trusting(WRONG)), WRONG, {
      message: /admits only `system:serviceaccount:ingress:/,
    }),
    reported(
      'keys that are both computed whole',
      given(
        documented(
          `${condition('["sts.amazonaws.com"]', 'lower(var.aud)')}\n${condition(`[${WRONG}]`, 'lower(var.sub)')}`,
        ),
      ),
      WRONG,
    ),
    {
      name: 'two releases that share a role',
      files:
        autoscaler('cluster-autoscaler') +
        autoscaler('')
          .replace(/^[^]*(?=resource "helm)/, '')
          .replace('"this"', '"spare"')
          .replace('"cluster-autoscaler"', '"spare"'),
      findings: [{ at: trustedAt('cluster-autoscaler') }, { at: trustedAt('cluster-autoscaler') }],
      fixed: null,
    },
    reported(
      "an ARN that spells out the role's name in this account",
      `data "aws_caller_identity" "me" {}\n${given(trusting(WRONG), '"arn:aws:iam::${data.aws_caller_identity.me.account_id}:role/workload"')}`,
      WRONG,
    ),
    reported(
      "a namespace resource's id",
      `${given(trusting(RIGHT)).replace('"kube-system"', 'kubernetes_namespace.web.id')}
resource "kubernetes_namespace" "web" {\n  metadata {\n    name = "web"\n  }\n}\n`,
      RIGHT,
      { message: /`web:aws-load-balancer-controller`/ },
    ),
    reported('a policy document', given(documented(condition(`[${WRONG}]`))), WRONG),
    reported(
      'a key that is computed whole',
      given(documented(condition(`[${WRONG}]`, 'replace("${var.issuer}:sub", "https://", "")'))),
      WRONG,
    ),
    reported(
      'dynamic statements',
      given(
        role('data.aws_iam_policy_document.trust.json') +
          document(
            'trust',
            `dynamic "statement" {\n for_each = [${WRONG}]\n content {\n ${statement(condition('[statement.value]'))}\n}\n}`,
          ),
      ),
      WRONG,
    ),
    reported(
      'JSON text with holes',
      given(role(`<<-JSON\n${POLICY_TEXT.replace(/\$\{/g, '${var.')}JSON`)),
      WRONG.slice(1, -1),
    ),
    reported(
      'a template file',
      {
        'main.tf': given(role('templatefile("trust.tftpl", { arn = var.arn, issuer = var.issuer })')),
        'trust.tftpl': POLICY_TEXT,
      },
      WRONG.slice(1, -1),
      { file: 'trust.tftpl' },
    ),
    reported(
      'another name in a namespace that is unknown',
      given(trusting('"system:serviceaccount:${var.namespace}:web"')),
      '"system:serviceaccount:${var.namespace}:web"',
    ),
    reported('a wildcard that is taken literally', given(trusting(WILD)), WILD, { message: /Test with `StringLike`/ }),
    reported(
      'a key with a scheme',
      keyed('"${module.eks.cluster_oidc_issuer_url}:sub"'),
      '"${module.eks.cluster_oidc_issuer_url}:sub"',
      {
        message: /starts with `https:\/\/`/,
      },
    ),
    reported(
      'a key that starts with an ARN',
      keyed('"${module.eks.oidc_provider_arn}:sub"'),
      '"${module.eks.oidc_provider_arn}:sub"',
      {
        message: /the provider's ARN/,
      },
    ),
    reported('the subject as the audience', keyed('"${var.issuer}:aud"'), '"${var.issuer}:aud"', {
      message: /with `:sub`/,
    }),
    reported(
      'a Deny',
      given(jsonRole(webIdentity(''), webIdentity(subject(WRONG, 'StringNotEquals'), 'Deny'))),
      '"${module.eks.oidc_provider}:sub"',
      { message: /shuts this account out/ },
    ),
    reported('a Pod Identity role without an association', given(jsonRole(podsTrust())), 'assume_role_policy', {
      message: /does not allow `sts:AssumeRoleWithWebIdentity`/,
    }),
    reported(
      'an ARN that is put together by hand',
      given(trusting(WRONG), '"arn:aws:iam::${var.account}:role/${aws_iam_role.this.name}"'),
      WRONG,
    ),
    reported(
      'IAM module 5',
      given(iam('iam-role-for-service-accounts-eks', '~> 5.0', providers(SHORT)), 'module.role.iam_role_arn'),
      SHORT,
    ),
    reported(
      'IAM module 6',
      given(iam('iam-role-for-service-accounts', '6.2.1', providers(SHORT)), 'module.role.arn'),
      SHORT,
    ),
    reported(
      'iam-assumable-role-with-oidc',
      given(
        iam('iam-assumable-role-with-oidc', '5.60.0', `oidc_fully_qualified_subjects = [${WRONG}]`),
        'module.role.iam_role_arn',
      ),
      WRONG,
    ),
    reported(
      'iam-eks-role',
      given(
        iam('iam-eks-role', '5.60.0', `cluster_service_accounts = { shop = [${SHORT}] }`),
        'module.role.iam_role_arn',
      ),
      SHORT,
    ),
    reported(
      'iam-role',
      given(iam('iam-role', '6.2.1', `enable_oidc = true\noidc_subjects = [${WRONG}]`), 'module.role.arn'),
      WRONG,
    ),
    reported(
      "the Karpenter submodule's default account",
      karpenterModule('20.37.2', 'enable_irsa = true') +
        karpenter(`serviceAccount = { ${annotated('module.karpenter.iam_role_arn')} }`),
      'module "karpenter"',
      { message: /only `system:serviceaccount:karpenter:karpenter`/ },
    ),
    reported(
      'the role that blueprints-addon makes',
      registryModule(
        'dns',
        'aws-ia/eks-blueprints-addon/aws',
        '1.1.1',
        String.raw`chart = "external-dns"
chart_version = "1.19.0"
repository = "https://kubernetes-sigs.github.io/external-dns"
create_role = true
set_irsa_names = ["serviceAccount.annotations.eks\\.amazonaws\\.com/role-arn"]
oidc_providers = { main = { provider_arn = var.arn, service_account = "records" } }`,
      ),
      '"records"',
    ),
    reported(
      'a managed add-on',
      trusting(trustedAt('ebs-csi')) +
        cluster({ addons: 'aws-ebs-csi-driver = { service_account_role_arn = aws_iam_role.this.arn }' }),
      trustedAt('ebs-csi'),
      { message: /`kube-system:ebs-csi-controller-sa`[^]*EKS chooses/ },
    ),
    reported('an account that Terraform declares', trusting(WRONG) + serviceAccount('web', annotated()), WRONG),
    reported(
      'a chart that we do not know',
      `${trusting(WRONG)}resource "helm_release" "web" {
  name       = "web"
  repository = "https://charts.example.com"
  chart      = "web"
  values     = [yamlencode({ serviceAccount = { annotations = { ${ANNOTATION} = aws_iam_role.this.arn } } })]
}\n`,
      WRONG,
      { severity: 'warning' },
    ),
    reported(
      "a module's argument",
      {
        'main.tf': `module "role" {\n  source    = "./role"\n  namespace = "ingress"\n}\n${controller(annotated('module.role.arn'))}`,
        'role/main.tf': `variable "namespace" {}\n${trusting(RIGHT.replace('kube-system', '${var.namespace}'))}output "arn" {\n  value = aws_iam_role.this.arn\n}\n`,
      },
      'ingress',
      { file: 'main.tf' },
    ),
    reported(
      'a default that nothing confirms',
      `variable "subject" {\n  default = ${WRONG}\n}\n${given(trusting('var.subject'))}`,
      WRONG,
      { severity: 'warning' },
    ),
    {
      name: 'a generated name',
      files: autoscaler('cluster-autoscaler'),
      findings: [
        {
          at: trustedAt('cluster-autoscaler'),
          message: /`rbac.serviceAccount.name` is not set/,
          effect: /restarts the pods.*IAM does not change/,
        },
      ],
      fixed: [[`${annotated()}\n`, `${annotated()}\n        name        = "cluster-autoscaler"\n`]],
    },
    reported(
      'a name that is set',
      autoscaler('cluster-autoscaler', '\n    name = "scaler"'),
      trustedAt('cluster-autoscaler'),
    ),
    reported("another controller's role", autoscaler('external-dns'), trustedAt('external-dns')),
    reported(
      'a trusted name that is taken',
      autoscaler('cluster-autoscaler') + serviceAccount('cluster-autoscaler'),
      trustedAt('cluster-autoscaler'),
    ),
    {
      name: 'a second account of the chart, trusted by name in another namespace',
      files:
        trusting(
          '["system:serviceaccount:kube-system:efs-csi-controller-sa", "system:serviceaccount:efs:efs-csi-node-sa"]',
        ) +
        installed(
          'aws-efs-csi-driver',
          '3.2.2',
          ['controller', 'node'].map((part) => `${part} = { serviceAccount = { ${annotated()} } }`).join('\n'),
        ),
      findings: [{ at: '"system:serviceaccount:efs:efs-csi-node-sa"', severity: 'error' }],
      fixed: null,
    },
    {
      name: 'beside set entries that a default switches off',
      files: `variable "extra" {\n  default = {}\n}\n${given(trusting(WRONG)).replace(
        '  namespace = "kube-system"\n',
        '$&  dynamic "set" {\n    for_each = var.extra\n    content {\n      name = "podLabels.${set.key}"\n      value = set.value\n    }\n  }\n',
      )}`,
      findings: [{ at: WRONG, severity: 'warning' }],
      fixed: null,
    },
    {
      name: 'a role that the chart takes as a value of its own',
      files:
        trusting(WRONG) +
        published(
          'https://kedacore.github.io/charts',
          'keda',
          '2.16.0',
          'podIdentity = { aws = { irsa = { enabled = true, roleArn = aws_iam_role.this.arn } } }',
        ),
      findings: [{ at: WRONG, message: /`tools:keda-operator`/ }],
      fixed: null,
    },
    {
      name: 'a catalog chart whose accounts are not recorded',
      files:
        trusting(WRONG) +
        published(
          'https://argoproj.github.io/argo-helm',
          'argo-cd',
          '5.51.6',
          `server = { serviceAccount = { ${annotated()} } }`,
        ),
      findings: [{ at: WRONG, severity: 'warning' }],
      fixed: null,
    },
  ],
});
