import { addonResource } from '../../support/managed-addons.ts';
import { eksModule, registryModule } from '../../support/modules.ts';
import { testRule } from '../../support/rule-tester.ts';

const OLD_NAMES = '  cluster_name    = "shop"\n  cluster_version = "1.33"';
const blueprints = (body, version = '1.21.0') =>
  registryModule('this', 'aws-ia/eks-blueprints-addons/aws', version, body);
const metrics = (settings, version) =>
  blueprints(`  enable_metrics_server = true\n\n  metrics_server = { ${settings} }`, version);
const coredns = (settings) => eksModule('21.8.0', `  addons = {\n    coredns = {\n      ${settings}\n    }\n  }`);
const IAM = 'terraform-aws-modules/iam/aws//modules/iam-role-for-service-accounts';

testRule('module-input', {
  valid: [
    ...['v20.33.1', '>=20.0,<21', '20.33.1.0'].map((version) => ({
      name: `the constraint ${version}`,
      installs: 'none',
      files: eksModule(version, ''),
    })),
    { name: 'the old names on 20', installs: 'none', files: eksModule('~> 20.0', OLD_NAMES) },
    {
      name: 'a submodule that kept its names',
      installs: 'none',
      files: registryModule(
        'this',
        'terraform-aws-modules/eks/aws//modules/karpenter',
        '21.8.0',
        '  cluster_name = "shop"',
      ),
    },
    { name: 'a fork', installs: 'none', files: registryModule('this', 'acme/eks/aws', '21.8.0', OLD_NAMES) },
    {
      name: 'a commit',
      installs: 'none',
      files: `module "eks" {\n  source = "github.com/terraform-aws-modules/terraform-aws-eks?ref=0a1b2c3"\n${OLD_NAMES}\n}\n`,
    },
    {
      name: 'an input that a newer version may have',
      installs: 'none',
      files: eksModule('~> 21.0', '  teleport_config = {}'),
    },
    { name: 'a key that a newer version may read', files: metrics('teleport = true', '~> 1.21') },
    { name: 'keys that are read', files: metrics('chart_version = "3.12.2", wait = true') },
    { name: 'a free-form map', files: coredns('tags = { version = "a" }') },
    {
      name: 'a map that has other readers',
      files: `locals {\n  addons = { coredns = { owner = "platform" } }\n}\n${eksModule('21.8.0', '  addons = local.addons')}`,
    },
  ],
  invalid: [
    ...['20.33.x', '^20.0', '>= 20.0 < 21.0'].map((version) => ({
      name: `${version}, which is no constraint`,
      files: eksModule(version, OLD_NAMES),
      findings: [{ at: `"${version}"`, severity: 'error', message: /not a version constraint/ }],
      fixed: null,
    })),
    {
      name: 'a renamed output on a service account',
      files: `${registryModule('this', IAM, '6.2.1', '')}resource "kubernetes_service_account_v1" "web" {
  metadata {
    name        = "web"
    annotations = { "eks.amazonaws.com/role-arn" = module.this.iam_role_arn }
  }
}
`,
      findings: [{ at: 'module.this.iam_role_arn', severity: 'error' }],
      fixed: null,
    },
    {
      name: 'the old names on 21',
      files: eksModule('~> 21.0', OLD_NAMES),
      findings: [{ at: 'cluster_name', severity: 'error', message: /`cluster_version` is now `kubernetes_version`/ }],
      fixed: null,
    },
    {
      name: 'an open constraint',
      files: eksModule('>= 20.0', OLD_NAMES),
      findings: [{ at: 'cluster_name', severity: 'warning' }],
      fixed: null,
    },
    {
      name: 'a change of version alone',
      base: eksModule('20.37.0', OLD_NAMES),
      files: eksModule('21.8.0', OLD_NAMES),
      findings: [{ at: '"21.8.0"', severity: 'error' }],
      fixed: null,
    },
    {
      name: 'a new name on 20',
      files: eksModule('20.37.0', '  addons = {}'),
      findings: [{ at: 'addons', message: /came with version 21/ }],
      fixed: null,
    },
    {
      name: 'a slip',
      files: blueprints('  enable_metric_server = true'),
      findings: [{ at: 'enable_metric_server', severity: 'error' }],
      fixed: [['metric_', 'metrics_']],
    },
    {
      name: 'version for chart_version',
      files: metrics('version = "3.12.2"'),
      findings: [{ at: 'version', severity: 'error', effect: /may change the installed version/ }],
      fixed: [['{ version', '{ chart_version']],
    },
    {
      name: 'version for addon_version',
      files: coredns('version = "v1.11.4-eksbuild.2"'),
      findings: [{ at: 'version', severity: 'error' }],
      fixed: [['version = "v1', 'addon_version = "v1']],
    },
    {
      name: 'a key that became two',
      files: coredns('resolve_conflicts = "NONE"'),
      findings: [{ at: 'resolve_conflicts', severity: 'error' }],
      fixed: [
        [
          'resolve_conflicts = "NONE"',
          'resolve_conflicts_on_create = "NONE"\n      resolve_conflicts_on_update = "NONE"',
        ],
      ],
    },
    {
      name: 'a key that repeats the default',
      files: coredns('addon_name = "coredns"'),
      findings: [{ at: 'addon_name', severity: 'notice' }],
      fixed: null,
    },
    {
      name: 'no fix that changes an address',
      files: coredns('before_compte = true'),
      findings: [{ at: 'before_compte' }],
      fixed: null,
    },
    {
      name: 'a key with no twin',
      files: metrics('replicas = 2'),
      findings: [{ at: 'replicas', severity: 'warning' }],
      fixed: null,
    },
    {
      name: 'a submodule that moved',
      files: registryModule('this', `${IAM}-eks`, '~> 6.0', ''),
      findings: [{ at: `"${IAM}-eks"`, severity: 'error', message: /successor/ }],
      fixed: null,
    },
    {
      name: 'an output that was renamed',
      files:
        registryModule('this', IAM, '6.2.1', '') +
        addonResource('kube-proxy', { service_account_role_arn: 'module.this.iam_role_arn' }),
      findings: [{ at: 'module.this.iam_role_arn', severity: 'error' }],
      fixed: [['iam_role_arn', 'arn']],
    },
    {
      name: 'a renamed output in a policy attachment',
      files: `${registryModule('role', IAM, '6.2.1')}resource "aws_iam_role_policy_attachment" "more" {\n  role = module.role.iam_role_name\n}\n`,
      findings: [{ at: 'module.role.iam_role_name', severity: 'error' }],
      fixed: [['role.iam_role_name', 'role.name']],
    },
    {
      name: 'a former key that a loop gives to several groups',
      files: eksModule(
        '21.8.0',
        '  eks_managed_node_groups = { for n in ["a", "b"] : n => { cluster_version = "1.33" } }',
      ),
      findings: [{ at: 'cluster_version', message: /`eks_managed_node_groups\.\*`.*takes `kubernetes_version`/s }],
      fixed: null,
    },
    {
      name: "the resource's key with the value that the module takes anyway",
      files: blueprints('  eks_addons = { coredns = { resolve_conflicts_on_update = "OVERWRITE" } }', '1.23.0'),
      findings: [{ severity: 'notice', message: /takes `resolve_conflicts`/ }],
      fixed: null,
    },
    {
      name: "a submodule's input, which the root module may well have",
      files: registryModule('this', 'terraform-aws-modules/eks/aws//modules/karpenter', '20.37.2', '  vpc_id = "a"'),
      findings: [{ at: 'vpc_id', message: /aws\/\/modules\/karpenter` 20\.37\.2 does not declare/ }],
      fixed: null,
    },
    {
      name: 'a pin of the major alone',
      files: eksModule('~> 20', OLD_NAMES),
      findings: [{ at: 'cluster_name', severity: 'warning', message: /`~> 20` has no upper bound; `~> 20\.0` has/ }],
      fixed: null,
    },
    {
      name: 'a key that older and newer versions read',
      files: eksModule('19.16.0', '  eks_managed_node_groups = { web = { create_security_group = false } }'),
      findings: [{ at: 'create_security_group', message: /Versions 21\.0\.0 to \S+ read it/ }],
      fixed: null,
    },
  ],
});
