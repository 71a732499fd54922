import { describe, expect, test } from '@jest/globals';
import { fixAll } from '../../src/engine/fixes.ts';
import {
  COMPUTED,
  constant,
  karpenter,
  planFile,
  plannedKarpenter,
  planText,
  type PlanParts,
} from '../support/plans.ts';
import { requestFor, scanFiles } from '../support/scan.ts';

const FROM_VARIABLE = `variable "v" {}\n${karpenter('var.v')}`;
const withVersion = (value: string, more = {}): PlanParts => ({
  variables: { v: { value, ...more } },
  blocks: plannedKarpenter(),
});
const scanWith = (text: string, plan: PlanParts | string, options = {}) =>
  scanFiles({ 'main.tf': text }, { plans: [planFile(plan)], ...options });
const rulesOf = ({ findings }) => findings.map(({ rule }) => rule);

const SSM = `data "aws_ssm_parameter" "v" { name = "a" }\n${karpenter('data.aws_ssm_parameter.v.insecure_value')}`;
const ssmPlan = (sensitive = {}, release = {}): PlanParts => ({
  blocks: {
    ...plannedKarpenter(release),
    'data.aws_ssm_parameter.v': {
      expressions: { name: constant('a') },
      values: { insecure_value: 'v0.32.10' },
      sensitive,
    },
  },
});

describe('a plan fills', () => {
  test('a variable, and the finding gets no fix, since another run may differ', async () => {
    const { findings, addons, skipped } = await scanWith(FROM_VARIABLE, withVersion('1.5.0'));
    expect([skipped, addons[0].version]).toEqual([[], '1.5.0']);
    expect(findings).toMatchObject([{ rule: 'helm-ignored-value', severity: 'error' }]);
    expect(findings[0].fix).toBeUndefined();
    expect(rulesOf(await scanWith(FROM_VARIABLE, withVersion('v0.32.10')))).toEqual([]);
  });

  test('a variable whose default was overridden', async () => {
    const text = `variable "v" { default = "1.5.0" }\n${karpenter('var.v')}`;
    expect(rulesOf(await scanWith(text, withVersion('v0.32.10', { default: '1.5.0' })))).toEqual([]);
  });

  test('a data source', async () => {
    expect((await scanWith(SSM, ssmPlan())).addons).toMatchObject([{ version: 'v0.32.10' }]);
  });

  const CALL = `module "m" { source = "acme/versions/aws" }\n${karpenter('module.m.v')}`;
  const calls = (expression) => ({ m: { source: 'acme/versions/aws', module: { outputs: { v: { expression } } } } });

  test.each<[string, string, PlanParts]>([
    ['a constant output of a module', CALL, { blocks: plannedKarpenter(), calls: calls(constant('1.5.0')) }],
    [
      'an output that the root passes on',
      `${CALL}output "o" { value = module.m.v }`,
      {
        blocks: plannedKarpenter(),
        calls: calls(COMPUTED),
        outputs: { o: { value: '1.5.0', references: ['module.m.v', 'module.m'] } },
      },
    ],
    ["an install's own argument", CALL, { blocks: plannedKarpenter({ version: '1.5.0' }), calls: calls(COMPUTED) }],
  ])('%s', async (_, text, plan) => {
    expect((await scanWith(text, plan)).addons).toMatchObject([{ version: '1.5.0' }]);
  });

  test('no argument whose changes are ignored', async () => {
    const text = CALL.replace('  values ', '  lifecycle { ignore_changes = [version] }\n  values ');
    const plan = { blocks: plannedKarpenter({ version: '1.5.0' }), calls: calls(COMPUTED) };
    expect(await scanWith(text, plan)).toMatchObject({ addons: [{ version: null }], skipped: [] });
  });
});

describe('fixes', () => {
  test('a wrong version from a plan is reported where it is used, and is not edited', async () => {
    const { findings } = await scanWith(`variable "v" {}\n${karpenter('var.v', '')}`, withVersion('v1.5.0'));
    expect(findings).toMatchObject([{ rule: 'helm-version-not-found', noFix: expect.any(String) }]);
    expect(findings[0].fix).toBeUndefined();
  });

  test('a fix that does not rest on the plan is made, and the plan still applies to the fixed text', async () => {
    const text = `variable "n" {}\n${karpenter('"v1.5.0"', 'replicas = var.n')}`;
    const plan = { variables: { n: { value: 2 } }, blocks: plannedKarpenter() };
    plan.blocks['helm_release.k'].expressions.version = constant('v1.5.0');
    const { files, remaining } = await fixAll(requestFor({ 'main.tf': text }, { plans: [planFile(plan)] }));
    expect(files.get('main.tf')).toBe(text.replace('v1.5.0', '1.5.0'));
    expect([remaining.findings, remaining.skipped]).toEqual([[], []]);
  });
});

describe('a sensitive value is not read', () => {
  test.each<[string, string, PlanParts]>([
    ['from a variable', FROM_VARIABLE, withVersion('v0.32.10', { sensitive: true })],
    ['from a data source', SSM, ssmPlan({ insecure_value: true })],
    ['from a copy that lost the mark', SSM, ssmPlan({ insecure_value: true }, { version: 'v0.32.10' })],
  ])('%s', async (_, text, plan) => {
    const { addons, findings, skipped } = await scanWith(text, plan);
    expect([addons[0].version, skipped]).toEqual([null, []]);
    expect(JSON.stringify([addons, findings])).not.toContain('v0.32.10');
  });
});

describe('a plan is refused, and the rest is scanned as without it', () => {
  const good = withVersion('1.5.0');
  const edited = (from: string, to: string) => planText(good).replaceAll(from, to);
  test.each<[string, string]>([
    ['{"password": hunter2', 'it is not the JSON'],
    ['{"format_version":"1.0","values":{}}', 'it is JSON, but not a plan'],
    [edited('"1.2"', '"2.0"'), 'its format is newer'],
    [edited('"variables":{"v":{"value"', '"errored":true,"variables":{"v":{"value"'), 'Terraform failed'],
    [edited('helm_release.k', 'helm_release.old'), 'it has `helm_release.old`, which the source lacks'],
    [planText({ variables: good.variables }), 'it lacks `helm_release.k`, which the source has'],
    [edited('public.ecr.aws', 'hunter2'), "its `helm_release.k.repository` is not the source's"],
    [
      edited('"version":{}', '"version":{"constant_value":"1.5.0"}'),
      "its `helm_release.k.version` is not the source's",
    ],
  ])('%#: because %s', async (text, reason) => {
    const { skipped, addons } = await scanWith(FROM_VARIABLE, text);
    expect(skipped).toEqual([{ file: 'plan.json', reason: expect.stringContaining(reason) }]);
    expect(skipped[0].reason).not.toContain('hunter2');
    expect(addons).toMatchObject([{ name: 'karpenter', version: null }]);
  });
});

describe('a plan belongs to', () => {
  const twoRoots = { 'a/main.tf': FROM_VARIABLE, 'b/main.tf': FROM_VARIABLE };
  const versions = ({ addons }) => addons.map(({ version }) => version);

  test('the root that is named, if several fit', async () => {
    const named = await scanFiles(twoRoots, { plans: [planFile(withVersion('1.5.0'), 'b')] });
    expect(versions(named)).toEqual([null, '1.5.0']);
    const unnamed = await scanFiles(twoRoots, { plans: [planFile(withVersion('1.5.0'))] });
    expect(unnamed.skipped[0].reason).toContain('it fits `a` and `b`');
  });

  test('the environment whose var files agree with it', async () => {
    const files = {
      'main.tf': `variable "env" {}\n${FROM_VARIABLE}`,
      'dev.tfvars': 'env = "dev"',
      'prod.tfvars': 'env = "prod"',
    };
    const planFor = (value) =>
      planFile({ variables: { v: { value: '1.5.0' }, env: { value } }, blocks: plannedKarpenter() });
    const { findings } = await scanFiles(files, { plans: [planFor('prod')] });
    expect(findings).toMatchObject([{ instances: [{ varFiles: ['prod.tfvars'] }] }]);
    const { skipped } = await scanFiles(files, { plans: [planFor('test')] });
    expect(skipped[0].reason).toContain('its value of `var.env` is not the one in the var files');
  });

  test('a Terragrunt unit', async () => {
    const files = {
      'module/main.tf': FROM_VARIABLE,
      'live/terragrunt.hcl': 'terraform { source = "../module" }\ninputs = { v = get_env("V") }',
    };
    expect(versions(await scanFiles(files, { plans: [planFile(withVersion('1.5.0'), 'live')] }))).toEqual(['1.5.0']);
  });
});

describe('the base', () => {
  const compare = async (head: string, base: string, plan: PlanParts) => {
    const { findings, preexisting } = await scanWith(head, plan, { base: { 'main.tf': base } });
    return { added: findings.length, old: preexisting.length };
  };
  const newSsm: PlanParts = JSON.parse(JSON.stringify(ssmPlan()).replace('v0.32.10', '1.5.0'));

  test('gets the same variables and data, so that an old finding is not new', async () => {
    expect(await compare(`${FROM_VARIABLE}# x`, FROM_VARIABLE, withVersion('1.5.0'))).toEqual({ added: 0, old: 1 });
    expect(await compare(`${SSM}# x`, SSM, newSsm)).toEqual({ added: 0, old: 1 });
  });

  test('keeps its own default', async () => {
    const text = (version) => `variable "v" { default = "${version}" }\n${karpenter('var.v')}`;
    const plan = withVersion('1.5.0', { default: '1.5.0' });
    expect(await compare(text('1.5.0'), text('v0.32.10'), plan)).toEqual({ added: 1, old: 0 });
  });

  test('does not get the result of a data source whose arguments changed', async () => {
    expect(await compare(SSM, SSM.replace('"a"', '"b"'), newSsm)).toEqual({ added: 1, old: 0 });
  });
});
