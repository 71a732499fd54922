import { describe, expect, test } from '@jest/globals';
import { modelOf, UNKNOWNS } from '../../../support/model.ts';
import { eksModule } from '../../../support/modules.ts';

const EKS = eksModule('21.3.1', 'name = "shop"\nvpc_id = var.other');
const release = (name = 'a', more = '') =>
  `resource "helm_release" "${name}" {\n name = "a"\n chart = "a"\n${more}\n}\n`;
const addon = (cluster: string, name = 'a', more = '') =>
  `resource "aws_eks_addon" "${name}" {\n addon_name = "coredns"\n cluster_name = ${cluster}\n${more}\n}\n`;
const helm = (body: string) => `provider "helm" {\n${body}\n}\n`;
const lookup = (name: string, type = 'aws_eks_cluster') => `data "${type}" "it" {\n name = ${name}\n}\n`;
const exec = (name: string) => `exec = { args = ["eks", "get-token", "--cluster-name", ${name}] }`;

describe("a release's cluster", () => {
  test.each([
    ['a host block', helm('kubernetes {\n host = module.eks.cluster_endpoint\n}'), false],
    ['a host attribute', helm('kubernetes = { host = module.eks.cluster_endpoint }'), false],
    [
      'a data source',
      lookup('module.eks.cluster_name') + helm('kubernetes = { host = data.aws_eks_cluster.it.endpoint }'),
      false,
    ],
    [
      'a token',
      lookup('"shop"', 'aws_eks_cluster_auth') +
        helm('kubernetes = { host = var.flag, token = data.aws_eks_cluster_auth.it.token }'),
      false,
    ],
    ['exec arguments', helm(`kubernetes = { host = var.flag, ${exec('"shop"')} }`), false],
    ['an exec block', helm('kubernetes {\n exec {\n args = ["token", "-i", module.eks.cluster_name]\n}\n}'), false],
    ['a kubeconfig', helm('kubernetes = { config_path = "~/.kube/config" }'), true],
    ['no provider block', '', true],
  ])('is found through %s', (_, provider, guessed) => {
    const model = modelOf(UNKNOWNS + EKS + release() + provider);
    const target = model.installs[0].target();
    expect([target.cluster.definition?.address, target.guessed]).toEqual(['module.eks', guessed]);
    expect(model.clusters()).toHaveLength(1);
  });

  test.each([
    ['another name', helm(`kubernetes = { ${exec('"depot"')} }`), ''],
    ['an unknown host', helm('kubernetes = { host = var.flag }'), ''],
    ['an alias', helm('alias = "far"'), 'provider = helm.far'],
  ])('is another one under %s', (_, provider, more) => {
    const model = modelOf(UNKNOWNS + EKS + release('a', more) + provider);
    expect(model.installs[0].target().cluster.definition).toBeUndefined();
    expect(model.clusters()).toHaveLength(2);
  });

  test("is found through a local module's output, and inherited", () => {
    const model = modelOf({
      'main.tf': `module "base" { source = "./base" }\nmodule "apps" { source = "./apps" }
        ${helm('kubernetes = { host = module.base.endpoint }')}`,
      'base/main.tf': `resource "aws_eks_cluster" "this" { name = "shop" }
        output "endpoint" { value = aws_eks_cluster.this.endpoint }`,
      'apps/main.tf': release(),
    });
    expect(model.installs[0].target().cluster.definition.address).toBe('module.base.aws_eks_cluster.this');
  });
});

test.each([
  ['one literal', addon('"x"') + addon('"x"', 'b'), 1],
  [
    'a trigger',
    `resource "time_sleep" "a" { triggers = { name = var.other } }\n${addon('var.other')}${addon('time_sleep.a.triggers.name', 'b')}`,
    1,
  ],
  ['two literals', addon('"x"') + addon('"y"', 'b'), 2],
  ['one unknown variable', addon('var.other') + addon('var.other', 'b'), 1],
  ['two unknown variables', addon('var.other') + addon('var.flag', 'b'), 2],
  ['one template', addon('"${var.other}-eks"') + addon('"${var.other}-eks"', 'b'), 1],
  ['a data source', lookup('var.other') + addon('var.other') + addon('data.aws_eks_cluster.it.id', 'b'), 1],
  [
    'two AWS providers',
    `provider "aws" { alias = "west" }\n${addon('"x"')}${addon('"x"', 'b', 'provider = aws.west')}`,
    2,
  ],
])('add-ons that name %s', (_, text, count) => {
  expect(modelOf(UNKNOWNS + text).clusters()).toHaveLength(count);
});

test.each([
  ['the EKS module', EKS, 'module.eks.cluster_name', 'var.other'],
  [
    'a resource',
    'resource "aws_eks_cluster" "a" {}\n',
    'aws_eks_cluster.a.name',
    'aws_eks_cluster.a.vpc_config[0].vpc_id',
  ],
  ['a data source', lookup('"shop"'), 'data.aws_eks_cluster.it.name', 'data.aws_eks_cluster.it.vpc_config[0].vpc_id'],
])('expressions for the cluster of %s', (_, text, name, vpcId) => {
  const model = modelOf(`${UNKNOWNS}${text}provider "aws" { region = var.flag }`);
  expect(model.clusterExpressions(model.clusters()[0], model.configuration.top)).toEqual({
    name,
    vpcId,
    region: 'var.flag',
  });
});

test('no expression is offered to another module', () => {
  const model = modelOf({
    'main.tf': `${UNKNOWNS}${EKS}module "apps" { source = "./apps" }`,
    'apps/main.tf': release(),
  });
  expect(model.clusterExpressions(model.clusters()[0], model.installs[0].declaredBy.module)).toEqual({});
});
