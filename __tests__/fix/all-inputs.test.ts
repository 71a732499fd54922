import { describe, expect, test } from '@jest/globals';
import { release, setBlocks } from '../support/releases.ts';
import { scanFiles } from '../support/scan.ts';

type Files = string | Record<string, string>;

const variable = (name, fallback?, more = '') =>
  `variable "${name}" {\n${fallback === undefined ? '' : `  default = ${fallback}\n`}${more}}\n`;
const metrics = (body, version = '3.12.1') => release('metrics-server', version, body);
const karpenter = (version) => release('karpenter', version, setBlocks({ 'settings.aws.clusterName': 'shop' }));
const TYPO = setBlocks({ replicaCount: 1 });
const layered = (layer) => metrics(`  values = ${layer}\n\n${TYPO}`);
const fromFile = metrics('  values = [file("${path.module}/values.yaml")]');
const VALUES = { 'values.yaml': 'replicaCount: 1\n' };
const command = (text) =>
  `resource "terraform_data" "run" {\n  provisioner "local-exec" {\n    command = ${text}\n  }\n}\n`;

async function ignoredValue(files: Files, options?) {
  const { findings } = await scanFiles(typeof files === 'string' ? { 'main.tf': files } : files, options);
  const found = findings.filter(({ rule }) => rule === 'helm-ignored-value');
  expect(found).toHaveLength(1);
  return found[0];
}

const refuses = async (_, files: Files, reason: RegExp, options?) => {
  const { fix, noFix } = await ignoredValue(files, options);
  expect(fix).toBeUndefined();
  expect(noFix).toMatch(reason);
};

// Jest takes a callback with more parameters than the row has for one that expects `done`.
const refusesEach = (rows: [string, Files, RegExp, object?][]) =>
  rows.forEach((row) => test(row[0], () => refuses(...row)));

const OTHER_VALUE = /another value of a variable, another var file or another workspace/;
const DESTINATION = /may already set `replicas`|another value of a variable/;

describe('no fix when another input chooses a chart version that reads the key', () => {
  const versions = 'locals {\n  versions = { test = "1.0.6", live = "v0.31.0" }\n}\n';
  refusesEach([
    ['by a map', variable('stage', '"test"') + versions + karpenter('local.versions[var.stage]'), OTHER_VALUE],
    [
      'by `lookup`',
      variable('stage', '"test"') + karpenter('lookup({ test = "1.0.6" }, var.stage, "v0.31.0")'),
      OTHER_VALUE,
    ],
    ['by a condition', variable('old', 'false') + karpenter('var.old ? "v0.31.0" : "1.0.6"'), OTHER_VALUE],
    ['freely', variable('pin', '"1.0.6"') + karpenter('var.pin'), /`var.pin` can be given another value/],
    [
      'although the only var file takes another entry',
      {
        'main.tf': variable('stage') + versions + karpenter('local.versions[var.stage]'),
        'terraform.tfvars': 'stage = "test"\n',
      },
      OTHER_VALUE,
    ],
    [
      'in a var file that `--var-file` leaves out',
      {
        'main.tf': variable('pin') + karpenter('var.pin'),
        'a.tfvars': 'pin = "1.0.6"\n',
        'b.tfvars': 'pin = "v0.31.0"\n',
      },
      /`b.tfvars`.* reads the same text/,
      { varFiles: ['a.tfvars'] },
    ],
    [
      'in a var file that only the config names',
      {
        'main.tf': variable('pin') + karpenter('var.pin'),
        'a.tfvars': 'pin = "1.0.6"\n',
        'sample.tfvars': 'pin = "v0.31.0"\n',
      },
      /`sample.tfvars`/,
      { varFiles: ['a.tfvars'], config: { varFiles: { '.': [['sample.tfvars']] } } },
    ],
    [
      'by the default, when no var file is passed',
      { 'main.tf': variable('pin', '"v0.31.0"') + karpenter('var.pin'), 'a.tfvars': 'pin = "1.0.6"\n' },
      /reads the same text/,
    ],
  ]);
});

describe('no fix when another layer may set the destination', () => {
  const byStage = { 'test.yaml': '{}\n', 'live.yaml': 'replicas: 5\n' };
  refusesEach([
    ['under a condition', variable('big', 'false') + layered('[var.big ? "replicas: 5" : ""]'), DESTINATION],
    ['in `concat`', variable('big', 'false') + layered('concat([], var.big ? ["replicas: 5"] : [])'), DESTINATION],
    [
      'under a condition that the only var file decides',
      { 'main.tf': variable('big') + layered('[var.big ? "replicas: 5" : ""]'), 'terraform.tfvars': 'big = false\n' },
      DESTINATION,
    ],
    [
      'in the file of a workspace',
      { 'main.tf': layered('[file("./${terraform.workspace}.yaml")]'), ...byStage },
      DESTINATION,
    ],
    [
      'in the file of another stage than the var file names',
      {
        'main.tf': variable('stage') + layered('[file("./${var.stage}.yaml")]'),
        'terraform.tfvars': 'stage = "test"\n',
        ...byStage,
      },
      DESTINATION,
    ],
    [
      'in the file of another stage, beside a shared file that the same path could name',
      {
        'main.tf':
          variable('stage', '"test"') + metrics('  values = [file("./${var.stage}.yaml"), file("./values.yaml")]'),
        ...byStage,
        ...VALUES,
      },
      DESTINATION,
    ],
    [
      'in a file that a caller adds to a list of files',
      {
        'main.tf': variable('files', '["values.yaml"]') + metrics('  values = [for name in var.files : file(name)]'),
        ...VALUES,
      },
      DESTINATION,
    ],
    ["in a caller's document", variable('extra', '""') + layered('[var.extra]'), /cannot be read may already set/],
    ["in a caller's map", variable('extra', '{}') + layered('[yamlencode(merge({}, var.extra))]'), DESTINATION],
    ['in a data source', `data "http" "v" {}\n${layered('[data.http.v.response_body]')}`, DESTINATION],
    [
      'in an argument of `merge` that a new parent would hide',
      variable('big', 'false') +
        release(
          'ingress-nginx',
          '4.11.2',
          '  values = [yamlencode(merge(var.big ? { controller = { replicaCount = 3 } } : {}, { nodeSelector = { a = "b" } }))]',
        ),
      OTHER_VALUE,
    ],
  ]);
});

describe('no fix when the code shows a choice that no var file makes', () => {
  const when = (condition) => variable('stage') + layered(`[${condition} ? "replicas: 5" : ""]`);
  const withVarFiles = (text, ...values) => ({
    'main.tf': text,
    ...Object.fromEntries(values.map((value, at) => [`${at}.tfvars`, `stage = ${value}\n`])),
  });
  const versions = '{ test = "1.0.6", demo = "1.0.6", live = "v0.31.0" }';
  const chosen = (version) => withVarFiles(variable('stage') + karpenter(version), '"test"', '"demo"');
  refusesEach([
    ['after a function', withVarFiles(when('lower(var.stage) == "live"'), '"Test"'), DESTINATION],
    ['in a function', withVarFiles(when('startswith(var.stage, "live")'), '"test"'), DESTINATION],
    ['in a pattern', withVarFiles(when('can(regex("^live", var.stage))'), '"test"'), DESTINATION],
    ['by the length of a list', withVarFiles(when('length(var.stage) > 1'), '["a"]'), DESTINATION],
    [
      'by a switch in an object',
      withVarFiles(when('var.stage.big'), '{ big = false, n = 1 }', '{ big = false, n = 2 }'),
      DESTINATION,
    ],
    ['in a comparison', withVarFiles(when('var.stage == "live"'), '"test"', '"demo"'), DESTINATION],
    ['in `contains`', withVarFiles(when('contains(["live"], var.stage)'), '"test"', '"demo"'), DESTINATION],
    ['as a key', chosen(`${versions}[var.stage]`), OTHER_VALUE],
    ['as a key in `lookup`', chosen(`lookup(${versions}, var.stage, "1.0.6")`), OTHER_VALUE],
  ]);
});

test("no fix in an optional attribute's default, which a caller who sets another attribute still reads", () => {
  const type = `object({
    pin    = optional(string, "1.0.6")
    values = optional(any, { settings = { aws = { clusterName = "shop" } } })
  })`;
  const text = release('karpenter', 'var.chart.pin', '  values = [yamlencode(var.chart.values)]');
  return refuses('', variable('chart', '{}', `  type = ${type}\n`) + text, /No fix/);
});

describe("no fix when a blank value would replace the chart's default", () => {
  const BLANK = /`image.repository` can be null or empty/;
  const image = (value) => metrics(`  values = [yamlencode({ controller = { image = { repository = ${value} } } })]`);
  refusesEach([
    ['an empty default', variable('from', '""') + image('var.from'), BLANK],
    ['the default of `lookup`', variable('own', '{ from = "a" }') + image('lookup(var.own, "from", "")'), BLANK],
    ['one branch of a condition', variable('own', 'true') + image('var.own ? "mirror/metrics" : null'), BLANK],
    [
      'an optional attribute that the default fills',
      variable('image', '{ from = "a" }', '  type = object({ from = optional(string) })\n') + image('var.image.from'),
      BLANK,
    ],
    [
      'one branch of a `set` value',
      variable('own', 'true') +
        metrics('  set {\n    name  = "controller.image.repository"\n    value = var.own ? "a" : ""\n  }'),
      BLANK,
    ],
  ]);
});

describe('no fix when something else may read the text', () => {
  const inModule = { 'app/main.tf': metrics(TYPO) };
  refusesEach([
    [
      'a root that does not parse and names the file',
      { 'main.tf': fromFile, ...VALUES, 'other/main.tf': 'locals { v = file("../values.yaml") }\noops {' },
      /`other\/main.tf` does not parse/,
    ],
    [
      'a root that does not parse and calls the module',
      {
        ...inModule,
        'a/main.tf': 'module "m" { source = "../app" }',
        'b/main.tf': 'module "m" { source = "../app" }\noops {',
      },
      /`b\/main.tf` does not parse/,
    ],
    [
      'a provisioner',
      { 'main.tf': fromFile + command('"helm template x -f ${path.module}/values.yaml"'), ...VALUES },
      /a command or a test in `main.tf`/,
    ],
    [
      'a provisioner with a heredoc',
      { 'main.tf': fromFile + command('<<-EOT\n      yq .replicaCount values.yaml\n    EOT'), ...VALUES },
      /a command or a test/,
    ],
    [
      'a script',
      { 'main.tf': fromFile, ...VALUES, 'scripts/lint.sh': 'helm lint -f "$ROOT/values.yaml"\n' },
      /`scripts\/lint.sh`/,
    ],
    [
      'a workflow',
      { 'main.tf': fromFile, ...VALUES, '.github/workflows/lint.yml': 'steps:\n  - run: helm lint -f values.yaml\n' },
      /`.github\/workflows\/lint.yml`/,
    ],
    [
      'an output in JSON',
      { 'main.tf': metrics(TYPO), 'out.tf.json': '{"output": {"o": {"value": "${helm_release.this.set}"}}}' },
      /`out.tf.json` reads the values/,
    ],
    [
      'an output',
      `${metrics(TYPO)}output "o" {\n  value = one(helm_release.this[*].metadata).values\n}\n`,
      /reads the values of `helm_release.this`/,
    ],
    [
      'a caller that is handed the whole resource',
      {
        'app/main.tf': `${metrics(TYPO)}output "release" {\n  value = helm_release.this\n}\n`,
        'main.tf': 'module "m" { source = "./app" }\noutput "o" { value = module.m.release.set }\n',
      },
      /`main.tf` reads the values/,
    ],
    [
      'a test of the resource',
      {
        'main.tf': metrics(TYPO),
        'tests/a.tftest.hcl': 'run "r" {\n  assert {\n    condition = length(helm_release.this.set) == 1\n  }\n}\n',
      },
      /`tests\/a.tftest.hcl` reads the values/,
    ],
    [
      'a test of a local',
      {
        'main.tf': `locals {\n  v = { replicaCount = 1 }\n}\n${metrics('  values = [yamlencode(local.v)]')}`,
        'a.tftest.hcl': 'run "r" {\n  assert {\n    condition = local.v.replicaCount == 1\n  }\n}\n',
      },
      /`a.tftest.hcl` also uses `local.v`/,
    ],
  ]);
});

describe('the fix stays', () => {
  const byStage = metrics('  values = [file("v/${var.stage}.yaml")]');
  const stageFiles = { 'v/test.yaml': 'replicaCount: 1\n', 'v/live.yaml': 'replicas: 5\n' };
  const doubling = Array.from({ length: 40 }, (_, at) => `  n${at} = [local.n${at + 1}, local.n${at + 1}]\n`).join('');
  test.each<[string, Files]>([
    [
      'when every version in a map agrees',
      variable('s', '"a"') + metrics(TYPO, '{ a = "3.12.1", b = "3.12.2" }[var.s]'),
    ],
    [
      'when every var file agrees',
      {
        'main.tf': variable('pin') + karpenter('var.pin'),
        'a.tfvars': 'pin = "1.0.6"\n',
        'b.tfvars': 'pin = "1.1.1"\n',
      },
    ],
    [
      'when the only var file gives the version',
      { 'main.tf': variable('pin') + karpenter('var.pin'), 'terraform.tfvars': 'pin = "1.0.6"\n' },
    ],
    [
      'when a validation lists the versions',
      variable('pin', '"1.0.6"', '  validation {\n    condition = contains(["1.0.6", "1.1.1"], var.pin)\n  }\n') +
        karpenter('var.pin'),
    ],
    ['when no version of the chart reads the key', variable('pin', '"3.12.1"') + metrics(TYPO, 'var.pin')],
    ['when the value is a variable', variable('n', '2') + metrics('  values = [yamlencode({ replicaCount = var.n })]')],
    ['when the key is in a default', variable('v', '{ replicaCount = 1 }') + metrics('  values = [yamlencode(var.v)]')],
    ['when a switch turns the release off', variable('on', 'true') + metrics(`  count = var.on ? 1 : 0\n\n${TYPO}`)],
    [
      'when a conditional layer sets other keys',
      variable('on', 'false') + layered('compact([var.on ? "priorityClassName: x" : ""])'),
    ],
    [
      'when a conditional argument of `merge` sets other keys',
      variable('on', 'false') +
        layered('[yamlencode(merge({ args = ["a"] }, var.on ? { priorityClassName = "x" } : {}))]'),
    ],
    [
      'when conditional `set` entries have other names',
      variable('on', 'false') +
        metrics(
          '  set = concat([{ name = "replicaCount", value = 1 }], var.on ? [{ name = "priorityClassName", value = "x" }] : [])',
        ),
    ],
    [
      "when no workspace's file sets the destination",
      { 'main.tf': layered('[file("v/${terraform.workspace}.yaml")]'), 'v/a.yaml': '{}\n', 'v/b.yaml': 'args: [a]\n' },
    ],
    [
      'when a variable chooses the edited file, and another file sets the destination',
      { 'main.tf': variable('stage', '"test"') + byStage, ...stageFiles },
    ],
    [
      'when the only var file chooses the edited file',
      { 'main.tf': variable('stage') + byStage, 'terraform.tfvars': 'stage = "test"\n', ...stageFiles },
    ],
    [
      "when the edited file's path is a default",
      { 'main.tf': variable('path', '"values.yaml"') + metrics('  values = [file(var.path)]'), ...VALUES },
    ],
    [
      'when a description names the file',
      { 'main.tf': variable('x', '1', '  description = "See values.yaml"\n') + fromFile, ...VALUES },
    ],
    [
      'when a command names a namesake of the file',
      { 'main.tf': fromFile + command('"cat other/values.yaml"'), ...VALUES },
    ],
    [
      'when outputs read other attributes',
      `${metrics(TYPO)}output "o" {\n  value = [helm_release.this.metadata, helm_release.this[*].name]\n}\n`,
    ],
    [
      'when the text has exponentially many routes',
      `locals {\n${doubling}  n40 = { replicaCount = 1 }\n}\n${metrics('  values = [yamlencode(local.n40)]')}`,
    ],
  ])('%s', async (_, files) => {
    const { fix, noFix } = await ignoredValue(files);
    expect(noFix).toBeUndefined();
    expect(fix).toBeDefined();
  });
});

test("no cluster's name is written where a variable chooses the cluster", async () => {
  const cluster = (name) => `resource "aws_eks_cluster" "${name}" {\n  name = "${name}"\n}\n`;
  const fixFor = async (host) => {
    const provider = `provider "helm" {\n  kubernetes = { host = ${host} }\n}\n`;
    const text = variable('green', 'false') + variable('host', 'null') + cluster('blue') + cluster('green') + provider;
    const { findings } = await scanFiles({ 'main.tf': text + release('aws-load-balancer-controller', '1.8.1') });
    return findings.filter(({ rule }) => rule === 'helm-missing-value').map(({ fix, noFix }) => fix?.title ?? noFix);
  };
  expect(await fixFor('aws_eks_cluster.blue.endpoint')).toEqual(['Set `clusterName`']);
  expect(await fixFor('var.green ? aws_eks_cluster.green.endpoint : aws_eks_cluster.blue.endpoint')).toEqual([
    expect.stringMatching(OTHER_VALUE),
  ]);
  expect(await fixFor('try(aws_eks_cluster.blue.endpoint, "")')).toEqual(['Set `clusterName`']);
  expect(await fixFor('coalesce(var.host, aws_eks_cluster.blue.endpoint)')).toEqual([
    expect.stringMatching(OTHER_VALUE),
  ]);
});

describe('no fix when the other reader is in code that the evaluator passes over', () => {
  const shared = 'locals {\n  values = { replicaCount = 1 }\n}\n' + metrics('  values = [yamlencode(local.values)]');
  const copy = (input) => `resource "terraform_data" "copy" {\n  input = ${input}\n}\n`;
  const READS = /`resource terraform_data copy` in `copy.tf` reads the same text/;
  refusesEach([
    ['hidden by a .tofu file', { 'main.tf': shared, 'copy.tf': copy('local.values'), 'copy.tofu': copy('1') }, READS],
    ['overridden', { 'main.tf': shared, 'copy.tf': copy('local.values'), 'override.tf': copy('1') }, READS],
  ]);
});
