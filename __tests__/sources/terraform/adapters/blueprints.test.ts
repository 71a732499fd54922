import { expect, test } from '@jest/globals';
import { modelOf, onlyInstall, plain, UNKNOWNS } from '../../../support/model.ts';
import { registryModule } from '../../../support/modules.ts';

const ROLE_ANNOTATION = ['serviceAccount', 'annotations', 'eks.amazonaws.com/role-arn'];
const CONTROLLER = 'enable_aws_load_balancer_controller = true';

const blueprints = (version: string | undefined, body: string) =>
  UNKNOWNS + registryModule('addons', 'aws-ia/eks-blueprints-addons/aws', version, `cluster_name = "shop"\n${body}`);

test('a flag installs the default chart, with the values that the module injects', () => {
  const model = modelOf(blueprints('1.23.0', CONTROLLER));
  const [install] = model.installs;
  expect(install).toMatchObject({
    address: 'module.addons.module.aws_load_balancer_controller.helm_release.this[0]',
    name: 'aws-load-balancer-controller',
    chart: { version: { kind: 'exact', releases: [{ version: '1.7.1' }] } },
    namespace: { value: 'kube-system' },
    site: undefined,
    providerMajor: 2,
    createdRole: { trusts: [{ serviceAccount: { value: 'aws-load-balancer-controller-sa' } }] },
  });
  expect(model.textAt(install.at)).toBe('enable_aws_load_balancer_controller');
  expect(plain(install.values.effective, ['clusterName'])).toBe('shop');
  expect(plain(install.values.effective, ROLE_ANNOTATION)).toBe('?');
  expect(install.values.layers.every((layer) => layer.injected)).toBe(true);
});

test("the add-on's own map overrides the defaults", () => {
  const settings = `aws_load_balancer_controller = {
    chart_version = "1.5.5"
    create_role   = false
    set           = [{ name = "vpcId", value = "vpc-1" }]
    values        = ["replicaCount: 1"]
  }`;
  const install = onlyInstall(blueprints('~> 1.16', `${CONTROLLER}\n${settings}`));
  expect(install).toMatchObject({ version: { value: '1.5.5' }, setForm: 'list', createdRole: undefined });
  expect(plain(install.values.effective)).toEqual({
    clusterName: 'shop',
    replicaCount: 1,
    serviceAccount: { name: 'aws-load-balancer-controller-sa' },
    vpcId: 'vpc-1',
  });
});

test.each([
  ['1.16.0', 'exact'],
  ['~> 1.16.0', 'exact'],
  ['>= 1.0, < 1.20', 'range'],
  ['~> 1.16', 'unknown'],
  ['1.999.0', 'unknown'],
  [undefined, 'unknown'],
])('with module version %s the default chart version is %s', (version, kind) => {
  expect(onlyInstall(blueprints(version, CONTROLLER)).chart.version.kind).toBe(kind);
});

test.each([
  ['no flag', '', []],
  ['a flag that is off', 'enable_metrics_server = false', []],
  ['an unknown flag', 'enable_metrics_server = var.flag', [['metrics-server', true]]],
  ['no Kubernetes resources', 'enable_metrics_server = true\ncreate_kubernetes_resources = false', []],
  ['eks_addons', 'eks_addons = { coredns = {} }', [['coredns', false]]],
  [
    'helm_releases',
    'helm_releases = { a = { chart = "redis", repository = "https://a.example" } }',
    [['redis', false]],
  ],
  [
    'unknown maps',
    'eks_addons = var.other\nhelm_releases = var.other',
    [
      [undefined, true],
      [undefined, true],
    ],
  ],
])('lists for %s', (_, body, expected) => {
  const { installs } = modelOf(blueprints('1.23.0', body));
  expect(installs.map(({ name, conditional }) => [name, conditional])).toEqual(expected);
});

test('a version older than the data is listed by its flags', () => {
  const install = onlyInstall(blueprints('0.2.0', 'enable_metrics_server = true'));
  expect(install.unchecked).toMatch(/older than the catalog/);
});

test('default values hold only until some are given, and a role may need other inputs', () => {
  const bare = onlyInstall(blueprints('1.23.0', 'enable_external_dns = true'));
  expect([plain(bare.values.effective, ['provider']), bare.createdRole]).toEqual(['aws', undefined]);
  const given = 'external_dns = { values = ["policy: sync"] }\nexternal_dns_route53_zone_arns = ["arn:zone"]';
  const full = onlyInstall(blueprints('1.23.0', `enable_external_dns = true\n${given}`));
  expect([plain(full.values.effective, ['provider']), full.createdRole.conditional]).toEqual([undefined, false]);
});

test("the module's resolve_conflicts stands for both of the newer arguments", () => {
  const { resolveConflicts } = onlyInstall(
    blueprints('1.23.0', 'eks_addons = { coredns = { resolve_conflicts = "NONE" } }'),
  );
  expect(resolveConflicts).toMatchObject({ onCreate: { value: 'NONE' }, onUpdate: { value: 'NONE' } });
  expect(resolveConflicts.legacy).toBeUndefined();
});
