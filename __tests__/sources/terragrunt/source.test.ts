import { describe, expect, test } from '@jest/globals';
import { buildJsonReport } from '../../../src/report/json.ts';
import { helmProvider } from '../../support/clusters.ts';
import { release } from '../../support/releases.ts';
import { scanFiles } from '../../support/scan.ts';
import { include, unitFile } from '../../support/terragrunt.ts';

const MODULE = {
  'modules/metrics/main.tf': `variable "chart_version" { default = "3.12.2" }
variable "values" {
  type    = any
  default = {}
}
${release('metrics-server', 'var.chart_version', '  values = [yamlencode(var.values)]')}`,
};
const SOURCE = '../../modules//metrics';
const PINNED = 'chart_version = "3.12.2"';
const WRONG = '{ replicaCount = 2 }';
const inputs = (values = WRONG, more = PINNED) => `inputs = {\n  ${more}\n  values = ${values}\n}\n`;
const UNIT = 'live/a/terragrunt.hcl';
const withUnit = (rest: string, more = {}) => ({ ...MODULE, [UNIT]: unitFile(SOURCE, rest), ...more });
const ROOT = include('root', 'find_in_parent_folders("root.hcl")', 'expose = true');
const EKS = 'tfr:///terraform-aws-modules/eks/aws?version=21.3.1';

/** Each finding as its file, the text that it marks, and whether it has a fix. */
async function found(files, options?) {
  const { findings, snapshot } = await scanFiles(files, options);
  return findings.map(({ span, fix }) => [
    span.file,
    snapshot.textOf(span.file).slice(span.start, span.end),
    Boolean(fix),
  ]);
}
const at = (file: string, isFixed = true) => [[file, 'replicaCount', isFixed]];
const addons = async (files, options?) =>
  (await scanFiles(files, options)).addons.map(({ root, name, version }) => `${root} ${name} ${version}`);

describe('a finding and its fix land where the value was typed', () => {
  const extra = (setting: string) => `terraform {
  source = "${SOURCE}"
  extra_arguments "vars" {
    commands = get_terraform_commands_that_need_vars()
    ${setting}
  }
}
${inputs('{}')}`;
  test.each<[string, object, string]>([
    ['inputs', withUnit(inputs()), UNIT],
    ['CRLF and a BOM', { ...MODULE, [UNIT]: `\uFEFF${unitFile(SOURCE, inputs()).replaceAll('\n', '\r\n')}` }, UNIT],
    ['a local', withUnit(`locals {\n  v = ${WRONG}\n}\n${inputs('local.v')}`), UNIT],
    ['an included file', withUnit(ROOT, { 'root.hcl': inputs() }), 'root.hcl'],
    [
      'an exposed local',
      withUnit(ROOT + inputs('include.root.locals.v'), { 'root.hcl': `locals {\n  v = ${WRONG}\n}\n` }),
      'root.hcl',
    ],
    [
      'a deep merge',
      withUnit(include('root', '"../../root.hcl"', 'merge_strategy = "deep"') + inputs('{ args = [] }'), {
        'root.hcl': inputs(),
      }),
      'root.hcl',
    ],
    [
      'read_terragrunt_config',
      withUnit(`locals {\n  env = read_terragrunt_config("../env.hcl")\n}\n${inputs('local.env.locals.v')}`, {
        'live/env.hcl': `locals {\n  v = ${WRONG}\n}\n`,
      }),
      'live/env.hcl',
    ],
    [
      'a YAML file',
      withUnit(inputs('yamldecode(file("v.yaml"))'), { 'live/a/v.yaml': 'replicaCount: 2\n' }),
      'live/a/v.yaml',
    ],
    [
      'a var file of extra_arguments',
      {
        ...MODULE,
        [UNIT]: extra('optional_var_files = ["${get_terragrunt_dir()}/../v.tfvars", "no.tfvars"]'),
        'live/v.tfvars': `values = ${WRONG}\n`,
      },
      'live/v.tfvars',
    ],
    [
      "the unit's terraform.tfvars",
      withUnit(inputs('{}'), { 'live/a/terraform.tfvars': `values = ${WRONG}\n` }),
      'live/a/terraform.tfvars',
    ],
    [
      'a file of the unit that the module reads',
      {
        'modules/metrics/main.tf': release('metrics-server', '3.12.2', '  values = [file("${path.module}/v.yaml")]'),
        'modules/metrics/v.yaml': '{}\n',
        [UNIT]: unitFile(SOURCE),
        'live/a/v.yaml': 'replicaCount: 2\n',
      },
      'live/a/v.yaml',
    ],
    ['a module beside the unit', { 'live/a/main.tf': MODULE['modules/metrics/main.tf'], [UNIT]: inputs() }, UNIT],
    [
      "a stack's values",
      {
        ...MODULE,
        'units/metrics/terragrunt.hcl': unitFile('${get_repo_root()}/modules//metrics', inputs('values.chart')),
        'live/terragrunt.stack.hcl': `unit "m" {\n  source = "../units/metrics"\n  path = "m"\n  values = { chart = ${WRONG} }\n}\n`,
      },
      'live/terragrunt.stack.hcl',
    ],
    [
      'the module',
      {
        'modules/metrics/main.tf': release('metrics-server', '3.12.2', `  values = [yamlencode(${WRONG})]`),
        [UNIT]: unitFile(SOURCE),
      },
      'modules/metrics/main.tf',
    ],
  ])('%s', async (_, files, file) => {
    expect(await found(files)).toEqual(at(file));
    expect((await scanFiles(files)).unread).toEqual([]);
  });

  test('a var file that is out of view keeps the finding and withholds the fix', async () => {
    const text = extra('arguments = ["-var-file=${get_env("E")}.tfvars"]').replace('values = {}', `values = ${WRONG}`);
    expect(await found({ ...MODULE, [UNIT]: text })).toEqual(at(UNIT, false));
  });

  test('an ignore comment there suppresses it', async () => {
    expect(await found(withUnit(`# eks-addon-doctor-ignore: helm-ignored-value\n${inputs()}`))).toEqual([]);
  });
});

describe('text that units share', () => {
  const shared = (second: string, more = {}) =>
    withUnit(ROOT, { 'root.hcl': inputs(), 'live/b/terragrunt.hcl': second, ...more });

  test('is one finding with one fix', async () => {
    const { findings } = await scanFiles(shared(unitFile(SOURCE, ROOT)));
    expect(findings.map(({ instances, fix }) => [instances.map(({ root }) => root), Boolean(fix)])).toEqual([
      [['live/a', 'live/b'], true],
    ]);
  });

  const other = (body: string) => ({ 'modules/other/main.tf': `variable "values" { type = any }\n${body}` });
  test.each([
    [
      'another chart reads the key',
      shared(
        unitFile('../../modules/other', ROOT),
        other(release('cert-manager', 'v1.16.1', '  values = [yamlencode(var.values)]')),
      ),
    ],
    [
      'another resource reads it',
      shared(
        unitFile('../../modules/other', ROOT),
        other('resource "local_file" "a" {\n  content = jsonencode(var.values)\n}\n'),
      ),
    ],
    ['a remote module gets it', shared(unitFile('tfr:///acme/app/aws?version=1.0.0', ROOT))],
    ['a unit with an unknown source gets it', shared(unitFile('${get_env("SOURCE")}', ROOT))],
    [
      'a generated file reads it',
      withUnit(`${ROOT}generate "a" {\n  path = "a.json"\n  contents = jsonencode(include.root.inputs)\n}\n`, {
        'root.hcl': inputs(),
      }),
    ],
  ])('has no fix when %s', async (_, files) => {
    expect(await found(files, { paths: ['live/a'] })).toEqual(at('root.hcl', false));
  });

  test('has no fix when a unit that does not parse may include it', async () => {
    expect(await found(shared('inputs = {'), { paths: ['live/a'] })).toEqual(at('root.hcl', false));
  });

  test.each([
    ['copied', { 'live/a/more.tf': 'resource "local_file" "a" {\n  content = jsonencode(var.values)\n}\n' }, ''],
    ['generated', {}, 'generate "a" {\n  path = "a.tf"\n  contents = "locals { a = var.values }"\n}\n'],
  ])('has no fix when code that is %s into the module reads it', async (_, more, block) => {
    expect(await found(withUnit(block + inputs(), more))).toEqual(at(UNIT, false));
  });

  test('has no fix when a hook reads the file', async () => {
    const hook = `terraform {\n  source = "${SOURCE}"\n  before_hook "a" {\n    execute = ["check", "v.yaml"]\n  }\n}\n`;
    const files = {
      ...MODULE,
      [UNIT]: hook + inputs('yamldecode(file("v.yaml"))'),
      'live/a/v.yaml': 'replicaCount: 2\n',
    };
    expect(await found(files)).toEqual(at('live/a/v.yaml', false));
  });
});

test("one chart's value is not added to a module that installs any chart", async () => {
  const files = (chart: string) => ({
    'modules/metrics/main.tf': `variable "chart" {}
data "aws_eks_cluster" "this" { name = "shop" }
${helmProvider('data.aws_eks_cluster.this.endpoint')}
${release('aws-load-balancer-controller', '1.8.1').replace(/(chart +)= .*/, `$1= ${chart}`)}`,
    [UNIT]: unitFile(SOURCE, 'inputs = { chart = "aws-load-balancer-controller" }'),
  });
  const fixes = async (chart: string) =>
    (await scanFiles(files(chart))).findings
      .filter(({ rule }) => rule === 'helm-missing-value')
      .map(({ fix }) => Boolean(fix));
  expect(await fixes('"aws-load-balancer-controller"')).toEqual([true]);
  expect(await fixes('var.chart')).toEqual([false]);
});

describe('what is unknown', () => {
  test.each([
    'get_env("V", "3.12.2")',
    'run_cmd("echo", "3.12.2")',
    'sops_decrypt_file("v.enc")',
    'dependency.base.outputs.v',
  ])('%s', async (version) => {
    const mocked = 'dependency "base" {\n  config_path = "../base"\n  mock_outputs = { v = "3.12.2" }\n}\n';
    expect(await addons(withUnit(mocked + inputs('{}', `chart_version = ${version}`)))).toEqual([
      'live/a metrics-server null',
    ]);
  });

  test('an input that the unit overrides is not checked', async () => {
    expect(await found(withUnit(ROOT + inputs('{}'), { 'root.hcl': inputs() }))).toEqual([]);
  });

  test('a broken file costs only the units that need it', async () => {
    const files = withUnit(inputs(), { 'b/terragrunt.hcl': include('x', '"x.hcl"'), 'b/x.hcl': 'locals {' });
    const { findings, skipped } = await scanFiles(files);
    expect(findings.map(({ rule }) => rule).toSorted()).toEqual(['helm-ignored-value', 'syntax-error']);
    expect(skipped).toContainEqual({
      file: 'b/terragrunt.hcl',
      reason: 'was not checked, because `b/x.hcl` does not parse',
    });
  });

  test('cycles end', async () => {
    const needs = (name: string) =>
      `dependency "d" {\n  config_path = "../${name}"\n}\n${inputs('{}', 'chart_version = dependency.d.outputs.v')}`;
    const files = withUnit(needs('b'), {
      'live/b/terragrunt.hcl': unitFile(SOURCE, needs('a')),
      'live/c/terragrunt.hcl': unitFile(SOURCE, 'inputs = read_terragrunt_config("terragrunt.hcl").inputs'),
      'modules/metrics/out.tf': 'output "v" { value = var.chart_version }\n',
      'loop/terragrunt.stack.hcl': 'stack "s" {\n  source = "../loop"\n  path = "s"\n}\n',
      'top/terragrunt.stack.hcl': 'stack "s" {\n  source = "../loop"\n  path = "s"\n}\n',
    });
    expect(await addons(files)).toHaveLength(3);
    expect((await scanFiles(files)).skipped.map(({ reason }) => reason)).toContain(
      'the stack `s` is past the limit of 10 nested stacks',
    );
  });

  test('a secret in the inputs is masked', async () => {
    const files = {
      'modules/metrics/main.tf': `variable "auth" { type = any }\n${release('metrics-server', '3.12.2', '  repository_password = var.auth.token')}`,
      [UNIT]: unitFile(SOURCE, 'locals { t = "hunter2" }\ninputs = { auth = { user = "ci", token = local.t } }'),
      'live/b/terragrunt.hcl': unitFile(SOURCE, 'inputs = { auth = { token = "other" } }'),
    };
    const { secrets, snapshot } = await scanFiles(files);
    expect(secrets.map(({ file, start, end }) => snapshot.textOf(file).slice(start, end))).toEqual([
      '"hunter2"',
      '"other"',
    ]);
  });
});

describe('dependencies', () => {
  const files = (version: string) =>
    withUnit(
      `dependency "base" {\n  config_path = "../base"\n  mock_outputs = { v = "1.0.0" }\n}\n${inputs('{}', 'chart_version = dependency.base.outputs.v')}`,
      {
        'live/base/terragrunt.hcl': unitFile('../../modules/base', `inputs = { v = "${version}" }`),
        'modules/base/main.tf': 'variable "v" {}\noutput "v" { value = var.v }\n',
      },
    );

  test('an output is followed into the other unit', async () => {
    expect(await addons(files('3.12.1'))).toEqual(['live/a metrics-server 3.12.1']);
  });

  test('a change to that unit affects the one that reads it', async () => {
    expect(await addons(files('3.12.1'), { base: files('3.12.0') })).toEqual(['live/a metrics-server 3.12.1']);
  });
});

describe('a change', () => {
  const base = withUnit(ROOT + inputs(), { 'root.hcl': '', 'live/b/terragrunt.hcl': unitFile(SOURCE, inputs('{}')) });

  test('affects the units that read the file', async () => {
    const roots = async (change) => (await scanFiles({ ...base, ...change }, { base })).roots;
    expect(await roots({ 'root.hcl': '# a\n' })).toEqual(['live/a']);
    expect(await roots({ 'live/root.hcl': '' })).toEqual(['live/a']);
    expect(await roots({ 'live/b/a.auto.tfvars': '' })).toEqual(['live/b']);
    expect(await roots({ 'modules/metrics/more.tf': '' })).toEqual(['live/a', 'live/b']);
    expect(await roots({ 'README.md': '' })).toEqual([]);
  });

  test('is blamed only for what it brings in', async () => {
    const { findings } = await scanFiles({ ...base, 'root.hcl': '# a\n' }, { base });
    expect(findings).toEqual([]);
    const changed = { ...base, 'live/b/terragrunt.hcl': unitFile(SOURCE, inputs()) };
    expect(await found(changed, { base })).toEqual(at('live/b/terragrunt.hcl'));
  });
});

describe('sources', () => {
  const coredns = (key: string) =>
    `addons = {\n    coredns = { configuration_values = jsonencode({ ${key} = 3 }) }\n  }`;

  test.each([EKS, 'git::https://github.com/terraform-aws-modules/terraform-aws-eks.git//.?ref=v21.3.1'])(
    '%s is checked as a call',
    async (source) => {
      const files = {
        [UNIT]: unitFile(source, `${ROOT}inputs = {\n  name = "shop"\n  ${coredns('replicaCont')}\n}`),
        'root.hcl': 'inputs = { team = "a" }\n',
      };
      expect(await found(files)).toEqual([[UNIT, 'replicaCont', true]]);
    },
  );

  test('a key inside an input is renamed', async () => {
    const files = {
      [UNIT]: unitFile(EKS, 'inputs = {\n  addons = { coredns = { version = "v1.12.1-eksbuild.2" } }\n}'),
    };
    expect(await found(files)).toEqual([[UNIT, 'version', true]]);
  });

  test('an input under its former name is ignored without an error', async () => {
    const { findings } = await scanFiles({
      [UNIT]: unitFile(EKS, 'inputs = {\n  cluster_addons = {}\n  team = "a"\n}'),
    });
    expect(findings.map(({ title }) => title)).toEqual(['The module ignores the input `cluster_addons`']);
  });

  test('several such inputs of a unit are one finding', async () => {
    const { findings } = await scanFiles({
      [UNIT]: unitFile(EKS, 'inputs = {\n  cluster_addons = {}\n  cluster_name = "a"\n}'),
    });
    expect(findings.map(({ detail }) => detail)).toEqual([
      expect.stringContaining('`cluster_addons` is now `addons` and `cluster_name` is now `name`.'),
    ]);
  });

  test.each([
    'tfr:///terraform-aws-modules/iam/aws//modules/iam-assumable-role?version=${get_env("V")}',
    'git::https://github.com/terraform-aws-modules/terraform-aws-iam.git//modules/iam-assumable-role?ref=${get_env("V")}',
  ])('an unknown version is not taken for the newest: %s', async (source) => {
    expect(await found({ [UNIT]: unitFile(source) })).toEqual([]);
  });

  test('a git source that names a folder of the repository gives warnings, and no fix to the inputs', async () => {
    const files = {
      ...MODULE,
      [UNIT]: unitFile('git::https://example.com/infra.git//modules/metrics?ref=v1', inputs()),
    };
    const { findings } = await scanFiles(files);
    expect(findings.map(({ severity, fix }) => [severity, fix])).toEqual([['warning', undefined]]);
  });

  test('the report names the source, and lists the module only through its unit', async () => {
    const report = buildJsonReport(await scanFiles(withUnit(inputs('{}'))), (path) => path);
    expect(report.addons).toMatchObject([{ root: 'live/a', source: 'terragrunt', checked: 'full' }]);
  });
});

describe('generated files', () => {
  const generate = (contents: string, more = '') =>
    `generate "a" {\n  path = "a.tf"\n  if_exists = "overwrite"\n  ${more}\n  contents = <<-EOF\n${contents.replace(/^/gm, '    ')}\n  EOF\n}\n`;
  const generated = release(
    'metrics-server',
    '3.12.2',
    `  namespace = "\${get_env("N")}"\n  timeout = \${get_env("T")}\n  values = [yamlencode(${WRONG})]`,
  );

  test('are checked where they were typed, with their unknown parts', async () => {
    expect(await found({ [UNIT]: generate(generated) })).toEqual(at(UNIT, false));
  });

  test('can be disabled', async () => {
    expect(await addons({ [UNIT]: generate(generated, 'disable = true') })).toEqual([]);
  });

  test("decide the provider's version", async () => {
    const files = (version: string) => ({
      'modules/metrics/main.tf': release(
        'metrics-server',
        '3.12.2',
        '  set {\n    name = "replicas"\n    value = 2\n  }',
      ),
      [UNIT]: unitFile(
        SOURCE,
        generate(
          `terraform {\n  required_providers {\n    helm = { source = "hashicorp/helm", version = "${version}" }\n  }\n}`,
        ),
      ),
    });
    const rules = async (version: string) => (await scanFiles(files(version))).findings.map(({ rule }) => rule);
    expect(await rules('~> 3.0')).toEqual(['helm-provider-syntax']);
    expect(await rules('~> 2.17')).toEqual([]);
  });
});

test("a fault in a module's own code has the fingerprint that it has without Terragrunt", async () => {
  const module = {
    'modules/metrics/main.tf': `locals {
  values = { nodeSelectors = { team = "shop" } }
}
${release('metrics-server', '"3.12.2"', '  values = [file("${path.module}/values.yaml"), yamlencode(local.values)]')}`,
    'modules/metrics/values.yaml': 'replicaCount: 2\n',
  };
  const fingerprints = async (files) => (await scanFiles(files)).findings.map(({ fingerprint }) => fingerprint);
  const alone = await fingerprints(module);
  expect(alone).toHaveLength(2);
  expect(await fingerprints({ ...module, [UNIT]: unitFile(SOURCE) })).toEqual(alone);
});
