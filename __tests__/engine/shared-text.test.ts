import { describe, expect, test } from '@jest/globals';
import { release } from '../support/releases.ts';
import { scanFiles } from '../support/scan.ts';

// `replicaCount` is wrong for metrics-server, and right for the load balancer controller.
const LOCAL = 'locals {\n  v = { replicaCount = 2 }\n}\n';
const FILE = 'replicaCount: 2\n';
const FROM_LOCAL = '  values = [yamlencode(local.v)]';
const fromFile = (path) => `  values = [file("${path}")]`;
const metrics = (body) => release('metrics-server', '3.12.2', body);
const controller = (body) => release('aws-load-balancer-controller', '1.8.1', body, 'off');
const other = (expression) => `resource "r" "r" {\n  data = ${expression}\n}\n`;

const METRICS =
  'repository = "https://kubernetes-sigs.github.io/metrics-server", chart = "metrics-server", v = "3.12.2"';
const CONTROLLER =
  'repository = "https://aws.github.io/eks-charts", chart = "aws-load-balancer-controller", v = "1.8.1"';
const general = (app, body) => `resource "helm_release" "this" {
  name       = "app"
  repository = ${app}.repository
  chart      = ${app}.chart
  version    = ${app}.v
${body}
}
`;
const filtered = (second, body) =>
  `locals {\n  apps = { a = { on = true, ${METRICS} }, b = { on = false, ${second} } }\n}\n` +
  general('each.value', `  for_each = { for name, app in local.apps : name => app if app.on }\n${body}`);
const call = (name, app, more = '') => `module "${name}" {\n  source = "../m"\n  app    = { ${app} }\n  ${more}\n}\n`;
const library = (body) => `variable "app" {}\n${general('var.app', body)}`;

async function isFixed(files) {
  const { findings } = await scanFiles(files);
  const ignored = findings.filter(({ rule }) => rule === 'helm-ignored-value');
  expect(ignored).toHaveLength(1);
  return ignored[0].fix !== undefined;
}

describe('there is no fix to text that is shared with', () => {
  test.each([
    [
      'a release with `count = 0`',
      { 'main.tf': LOCAL + metrics(FROM_LOCAL) + controller(`  count = 0\n${FROM_LOCAL}`) },
    ],
    ['an entry that is filtered out', { 'main.tf': LOCAL + filtered(CONTROLLER, FROM_LOCAL) }],
    ['such an entry, in a file', { 'main.tf': filtered(CONTROLLER, fromFile('v.yaml')), 'v.yaml': FILE }],
    ['such an entry, in the block', { 'main.tf': filtered(CONTROLLER, '  values = ["replicaCount: 2"]') }],
    [
      'a call that is switched off',
      {
        'a/main.tf': call('a', METRICS) + call('b', CONTROLLER, 'count = 0'),
        'm/main.tf': LOCAL + library(FROM_LOCAL),
      },
    ],
    [
      'such a call in another root',
      {
        'a/main.tf': call('a', METRICS),
        'b/main.tf': call('b', CONTROLLER, 'for_each = false ? { k = 1 } : {}'),
        'm/main.tf': library(fromFile('${path.module}/v.yaml')),
        'm/v.yaml': FILE,
      },
    ],
    [
      'a release that is switched off in another root',
      {
        'a/main.tf': metrics(fromFile('../v.yaml')),
        'b/main.tf': controller(`  count = 0\n${fromFile('../v.yaml')}`),
        'v.yaml': FILE,
      },
    ],
    [
      'such a release that computes the name of the file',
      {
        'main.tf': `locals { n = "v" }\n${metrics(fromFile('v.yaml'))}${controller(`  count = 0\n${fromFile('${local.n}.yaml')}`)}`,
        'v.yaml': FILE,
      },
    ],
    [
      'another input of a module, for an add-on that is switched off',
      {
        'main.tf': `${LOCAL}module "addons" {
  source  = "aws-ia/eks-blueprints-addons/aws"
  version = "1.16.3"
  enable_metrics_server        = true
  metrics_server               = { chart_version = "3.12.2", values = [yamlencode(local.v)] }
  aws_load_balancer_controller = { values = [yamlencode(local.v)] }
}
`,
      },
    ],
    [
      'a resource in another root that links to the var file',
      {
        'a/main.tf': `variable "v" {}\n${metrics('  values = [yamlencode(var.v)]')}`,
        'a/terraform.tfvars': 'v = { replicaCount = 2 }\n',
        'b/main.tf': `variable "v" {}\n${other('var.v')}`,
        'b/terraform.tfvars': { link: '../a/terraform.tfvars' },
      },
    ],
    [
      'a resource in another module that links to the locals',
      {
        'a/main.tf': metrics(FROM_LOCAL),
        'a/locals.tf': LOCAL,
        'b/main.tf': 'module "m" { source = "../m" }\n',
        'm/main.tf': other('local.v'),
        'm/locals.tf': { link: '../a/locals.tf' },
      },
    ],
    ["a root's output", { 'main.tf': `${LOCAL + metrics(FROM_LOCAL)}output "o" { value = local.v }\n` }],
    [
      'a resource in another root',
      { 'a/main.tf': metrics(fromFile('../v.yaml')), 'b/main.tf': other('file("../v.yaml")'), 'v.yaml': FILE },
    ],
    [
      'a resource in a called module',
      {
        'main.tf': `module "m" { source = "./m" }\n${metrics(fromFile('v.yaml'))}`,
        'm/main.tf': other('file("${path.root}/v.yaml")'),
        'v.yaml': FILE,
      },
    ],
    [
      'a resource that computes the folder of the file',
      {
        'main.tf': `locals { d = "conf" }\n${metrics(fromFile('conf/v.yaml'))}${other('file("${local.d}/v.yaml")')}`,
        'conf/v.yaml': FILE,
      },
    ],
    [
      'a resource that reads every file in a folder',
      {
        'main.tf':
          metrics(fromFile('conf/v.yaml')) + other('[for name in fileset("conf", "*") : file("conf/${name}")]'),
        'conf/v.yaml': FILE,
      },
    ],
  ])('%s', async (_, files) => {
    expect(await isFixed(files)).toBe(false);
  });
});

describe('there is a fix beside', () => {
  const own = (root) => ({ [`${root}/main.tf`]: other('file("${path.module}/v.yaml")'), [`${root}/v.yaml`]: FILE });
  test.each([
    ['a filtered entry of the same chart', { 'main.tf': LOCAL + filtered(METRICS, FROM_LOCAL) }],
    [
      'a filtered entry with a file of its own',
      { 'main.tf': filtered(CONTROLLER, fromFile('${each.key}.yaml')), 'a.yaml': FILE, 'b.yaml': FILE },
    ],
    [
      'a file of the same name in another root',
      { 'a/main.tf': metrics(fromFile('v.yaml')), 'a/v.yaml': FILE, ...own('b') },
    ],
    [
      'a release that computes the name of another file',
      {
        'main.tf': `locals { n = "w" }\n${metrics(fromFile('v.yaml'))}${controller(fromFile('${local.n}.yaml'))}`,
        'v.yaml': FILE,
        'w.yaml': FILE,
      },
    ],
  ])('%s', async (_, files) => {
    expect(await isFixed(files)).toBe(true);
  });
});

describe('a key in one result of a conditional, whose results Terraform gives one type,', () => {
  const choosing = (test, yes, no) => ({
    'main.tf': `variable "u" {}\nlocals {\n  yes = ${yes}\n}\n${metrics(`  values = [yamlencode(${test} ? local.yes : ${no})]`)}`,
  });
  test.each([
    ['the shapes would part', false, 'true', '{ replicaCount = 1, args = [] }', '{ replicaCount = 2, args = [] }'],
    ['a number would stand beside a map', false, 'var.u', '{ server = { replicas = 1 }, podLabels = { a = 1 } }', '{}'],
    ['the shapes stay alike', true, 'var.u', '{ replicaCount = 1, args = [] }', '{ replicaCount = 2, args = [] }'],
    ['it stands alone', true, 'var.u', '{ server = { replicas = 1 } }', '{}'],
    ['the other is null', true, 'true', '{ replicaCount = 1, args = [] }', 'null'],
  ])('where %s has a fix: %s', async (_, expected, test, yes, no) => {
    expect(await isFixed(choosing(test, yes, no))).toBe(expected);
  });
});
