import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, beforeEach, describe, expect, jest, test } from '@jest/globals';
import { openLocalScan, runLocalScan, Scanner } from '../../src/api.ts';
import { ModuleFinder } from '../../src/modules/finder.ts';
import { MODULE_LIMITS } from '../../src/modules/limits.ts';
import { buildJsonReport } from '../../src/report/json.ts';
import { formatSummary } from '../../src/report/summary.ts';
import { chartReading, helmRepository, serve, under } from '../support/charts.ts';
import { commit, ENV, folderWith, git, repositoryWith, write } from '../support/cli.ts';
import { archiveOf, callOf, manifestOf, METRICS_MODULE } from '../support/mounted-modules.ts';
import { requestFor } from '../support/scan.ts';

const PRIVATE = 'app.terraform.io/acme/metrics/helm';
const ENTRY = { Key: 'metrics', Source: PRIVATE, Version: '3.2.0', Dir: '.terraform/modules/metrics' };
const scanner = new Scanner();

// Every address that is contacted is this server's. The config allows another path on it, so it may be private.
let server;
let environment;
beforeEach(async () => {
  environment = jest.replaceProperty(process, 'env', ENV);
  const located = (version) => (response) => response.writeHead(204, { 'x-terraform-get': `/${version}.tar.gz` }).end();
  server = await serve({
    '/.well-known/terraform.json': JSON.stringify({ 'modules.v1': '/v1/' }),
    '/v1/acme/metrics/helm/versions': JSON.stringify({
      modules: [{ versions: ['3.10.0', '3.2.0', '4.0.0', '3.11.0-rc.1'].map((version) => ({ version })) }],
    }),
    '/v1/acme/metrics/helm/3.2.0/download': located('3.2.0'),
    '/v1/acme/metrics/helm/3.10.0/download': located('3.2.0'),
    '/3.2.0.tar.gz': archiveOf({ './main.tf': METRICS_MODULE }),
    '/acme/modules/archive/v1.0.0.tar.gz': archiveOf({
      'top/m/main.tf': { link: '../real.tf' },
      'top/real.tf': METRICS_MODULE,
    }),
  });
});
afterEach(async () => {
  environment.restore();
  await server.close();
});

const inRegistry = (name = 'metrics') => `${server.host}/acme/${name}/helm`;
const allowing = () => ({ '.eks-addon-doctor.yml': `allowed-repositories: ['${server.url}/elsewhere']\n` });
const requested = () => server.requests.map(({ url }) => url);
const installed = (files = {}, entry = {}) => ({
  '.terraform/modules/modules.json': manifestOf({ ...ENTRY, ...entry }),
  ...under('.terraform/modules/metrics', { 'main.tf': METRICS_MODULE, ...files }),
});
const afterInit = (module = {}, own = {}) =>
  folderWith({ 'main.tf': callOf(PRIVATE, '3.2.0'), ...installed(module), ...own });
const run = async (cwd, options = {}) => (await runLocalScan(scanner, await openLocalScan({ cwd, ...options }))).result;

function withOwnRemote(source, key?) {
  const folder = repositoryWith({ 'modules/metrics/main.tf': METRICS_MODULE });
  git(folder, 'remote', 'add', 'origin', 'git@github.com:Acme/infra.git');
  git(folder, 'tag', 'v1.0.0');
  // The tag is what counts, and not the folder as it is now.
  return commit(folder, { 'modules/metrics/main.tf': '', 'main.tf': callOf(source, undefined, key) });
}

test('the rules wait until a module and its files are loaded, and so run once', async () => {
  const cwd = withOwnRemote('github.com/acme/infra//modules/metrics?ref=v1.0.0');
  const onProgress = jest.fn();
  await runLocalScan(scanner, await openLocalScan({ cwd }, { onProgress }));
  expect(onProgress.mock.calls.filter(([done]) => done === 0)).toHaveLength(1);
});

test.each([
  ['`terraform init`', () => afterInit(), {}],
  ["the repository's own history", () => withOwnRemote('github.com/acme/infra//modules/metrics?ref=v1.0.0'), {}],
  ['a download', () => folderWith({ 'main.tf': callOf(inRegistry(), '3.2.0'), ...allowing() }), { download: true }],
])('a release in an unknown module is checked and fixed through %s', async (_, prepare, options) => {
  const folder = prepare();
  const before = readFileSync(join(folder, 'main.tf'), 'utf8');
  const result = await run(folder, options);
  expect(result.findings).toMatchObject([{ rule: 'helm-ignored-value', severity: 'error', span: { file: 'main.tf' } }]);
  expect(result.addons).toMatchObject([
    { address: 'module.metrics.helm_release.this', checked: 'full', span: { file: 'main.tf', start: 0 } },
  ]);
  expect([result.unread, result.skipped]).toEqual([[], []]);

  expect((await run(folder, { ...options, fix: true })).findings).toEqual([]);
  expect(readFileSync(join(folder, 'main.tf'), 'utf8')).toBe(before.replace('replicaCount', 'replicas'));
});

describe('an installed module', () => {
  const call = callOf(PRIVATE, '3.2.0');
  test.each([
    ['is of another version', installed({}, { Version: '3.1.0' })],
    ['is from another source', installed({}, { Source: 'app.terraform.io/other/metrics/helm' })],
    ['is another folder of the package', installed({}, { Source: `${PRIVATE}//sub` })],
    [
      'lies outside `.terraform/modules`',
      { ...installed({}, { Dir: '.terraform/modules/../x' }), '.terraform/x/main.tf': METRICS_MODULE },
    ],
    [
      'is a symlink',
      { ...installed({}, { Dir: '.terraform/modules/x' }), '.terraform/modules/x': { link: 'metrics' } },
    ],
    ['has a damaged manifest', { ...installed(), '.terraform/modules/modules.json': '{"Modules": [' }],
    [
      'has a manifest over the limit',
      {
        ...installed(),
        '.terraform/modules/modules.json': manifestOf(ENTRY) + ' '.repeat(MODULE_LIMITS.manifestBytes),
      },
    ],
  ])('is not used if it %s', async (_, files) => {
    const { addons, unread } = await run(folderWith({ 'main.tf': call, ...files }));
    expect(addons).toEqual([]);
    expect(unread).toMatchObject([{ what: 'the module call `module.metrics`' }]);
  });

  test('is not used for another git ref', async () => {
    const files = installed({}, { Source: 'git::ssh://git@example.com/acme/helm.git?ref=v1.0.0', Version: undefined });
    const at = (ref) => run(folderWith({ 'main.tf': callOf(`git@example.com:acme/helm.git?ref=${ref}`), ...files }));
    expect((await at('v1.0.0')).addons).toHaveLength(1);
    expect((await at('v1.1.0')).unread).toMatchObject([{ reason: expect.stringContaining('`terraform init` again') }]);
  });

  test('is followed into the modules that it calls, and reads its own files and charts', async () => {
    const outer = `variable "settings" {}
      module "inner" {
        source   = "./inner"
        settings = var.settings
      }`;
    const inner = `variable "settings" {}
      resource "helm_release" "this" {
        name   = "app"
        chart  = "\${path.module}/../chart"
        values = concat([for f in fileset(path.module, "*.yaml") : file("\${path.module}/\${f}")], [yamlencode(var.settings)])
      }`;
    const chart = under('chart', chartReading('app', '1.0.0', 'replicas'));
    const result = await run(
      afterInit({ 'main.tf': outer, 'inner/main.tf': inner, 'inner/a.yaml': 'replicas: 1\n', ...chart }),
    );
    expect(result.addons).toMatchObject([{ name: 'app', checked: 'full', span: { file: 'main.tf' } }]);
    expect(result.findings).toMatchObject([{ rule: 'helm-ignored-value', span: { file: 'main.tf' } }]);
  });

  test('cannot read through a path or a symlink that leaves it', async () => {
    const reading = (path) => METRICS_MODULE.replace('yamlencode(var.settings)', `file("\${path.module}/${path}")`);
    for (const module of [
      { 'main.tf': reading('../../x.yaml') },
      { 'main.tf': reading('l'), l: { link: '../../x.yaml' } },
    ]) {
      const { findings, addons } = await run(afterInit(module, { 'x.yaml': 'replicaCount: 2\n' }));
      expect(findings).toEqual([]);
      expect(addons).toMatchObject([{ checked: 'partial', reason: expect.stringContaining('outside') }]);
    }
  });

  const faulty = { 'main.tf': METRICS_MODULE.replace('var.settings', '{ replicaCount = 2 /* private */ }') };
  test('has its own mistake reported at the call, and is neither edited nor quoted', async () => {
    const result = await run(afterInit({ ...faulty, 'broken.tf': '{', 'b.tf': '# eks-addon-doctor-ignore: x\n' }));
    expect(result.findings).toMatchObject([{ severity: 'warning', span: { file: 'main.tf', start: 0 } }]);
    expect(result.findings[0].fix).toBeUndefined();
    expect(JSON.stringify(buildJsonReport(result, String).findings)).not.toMatch(/\(module\)|private/);
    expect(formatSummary(result)).not.toContain('private');
  });

  test('is covered by an ignore comment above the call', async () => {
    const own = { 'main.tf': `# eks-addon-doctor-ignore: helm-ignored-value\n${call}` };
    for (const module of [{}, faulty]) expect((await run(afterInit(module, own))).findings).toEqual([]);
  });

  test('blocks a fix if it also gives the input to something else', async () => {
    const other = 'resource "aws_ssm_parameter" "n" {\n  value = jsonencode(var.settings)\n}\n';
    const { findings } = await run(afterInit({ 'other.tf': other }));
    expect(findings).toMatchObject([{ noFix: expect.stringContaining('reads the same text') }]);
  });

  test('gives a warning and no fix while the call allows other versions', async () => {
    const { findings } = await run(afterInit({}, { 'main.tf': callOf(PRIVATE, '~> 3.0') }));
    expect(findings).toMatchObject([{ severity: 'warning', noFix: expect.stringContaining('not pinned') }]);
  });

  test('is given to the base too', async () => {
    const folder = repositoryWith({ 'main.tf': call, '.gitignore': '.terraform\n', ...installed() });
    const result = await run(write(folder, { 'main.tf': `# Metrics\n${call}` }), { base: 'main' });
    expect([result.findings.length, result.preexisting.length]).toEqual([0, 1]);
  });

  test('changes nothing if the catalog has facts on it', async () => {
    const source = 'aws-ia/eks-blueprints-addon/aws';
    const own = {
      'main.tf': `module "metrics" {
        source        = "${source}"
        version       = "1.1.1"
        repository    = "https://kubernetes-sigs.github.io/metrics-server/"
        chart         = "metrics-server"
        chart_version = "3.12.2"
        values        = [yamlencode({ replicaCount = 2 })]
      }`,
    };
    const report = async (files) => buildJsonReport(await run(folderWith(files)), String);
    const without = await report(own);
    expect(without.findings).toHaveLength(1);
    expect(await report({ ...own, ...installed({}, { Source: source, Version: '1.1.1' }) })).toEqual(without);
  });
});

test.each([
  ['github.com/acme/infra//helm?ref=v2.0.0', 'this clone does not have v2.0.0'],
  ['github.com/acme/infra//helm?ref=v1.0.0', 'no Terraform files in that folder'],
  ['github.com/acme/infra//helm?ref=v1.0.0~1', 'not the name of a branch'],
  ['github.com/acme/infra-eks//helm?ref=v1.0.0', 'outside the repository'],
])('%s is not read from the clone', async (source, reason) => {
  const folder = withOwnRemote(source);
  const { unread } = await run(write(folder, { 'helm.tf': 'provider "helm" {}\n' }));
  expect(unread).toMatchObject([{ reason: expect.stringContaining(reason) }]);
});

describe('a Terragrunt unit', () => {
  const scanUnit = (inputs, module = METRICS_MODULE) => {
    server.routes['/3.2.0.tar.gz'] = archiveOf({ 'main.tf': module });
    const unit = `terraform {\n  source = "tfr://${inRegistry()}?version=3.2.0"\n}\n\ninputs = ${inputs}\n`;
    return run(folderWith({ 'app/terragrunt.hcl': unit, ...allowing() }), { download: true });
  };
  const inputs = '{\n  settings = { replicaCount = 2 }\n}';

  test('has its downloaded module checked, and its inputs fixed', async () => {
    const { findings } = await scanUnit(inputs);
    expect(findings).toMatchObject([{ severity: 'error', fix: { edits: [{ file: 'app/terragrunt.hcl' }] } }]);
  });

  test('gets no fix if the module also gives the input to something else', async () => {
    const other = 'resource "aws_ssm_parameter" "n" {\n  value = jsonencode(var.settings)\n}\n';
    const { findings } = await scanUnit(inputs, METRICS_MODULE + other);
    expect(findings).toMatchObject([{ noFix: expect.stringContaining('reads the same text') }]);
  });

  test("does not fall back on the module's defaults while its inputs are unknown", async () => {
    const module = METRICS_MODULE.replace('type = any', 'default = { replicaCount = 2 }');
    const { findings, addons } = await scanUnit('jsondecode(get_env("INPUTS"))', module);
    expect(findings).toEqual([]);
    expect(addons).toMatchObject([{ checked: 'partial' }]);
  });
});

describe('download', () => {
  const scan = (files, options = {}) => {
    const config = { allowedRepositories: [`${server.url}/elsewhere`] };
    const modules = new ModuleFinder({ githubUrl: server.url });
    return new Scanner().scan(requestFor(files, { download: true, config, modules, ...options }));
  };
  const calling = (source = inRegistry(), version = '3.2.0') => ({ 'main.tf': callOf(source, version) });

  test('is off by default, and the summary says what it would add', async () => {
    const result = await scan(calling(), { download: false, online: true });
    expect(requested()).toEqual([]);
    expect(formatSummary(result)).toContain('`download` would fetch and check 1 module that this scan lacked.');
  });

  test('takes the newest version that the constraint allows, and sends no credentials', async () => {
    expect((await scan(calling(inRegistry(), '~> 3.0'))).addons).toHaveLength(1);
    expect(requested()).toContain('/v1/acme/metrics/helm/3.10.0/download');
    expect(server.requests.filter(({ headers }) => headers.authorization)).toEqual([]);
  });

  test('reads GitHub, also where a registry points there', async () => {
    const source = 'git::https://github.com/acme/modules.git//m?ref=v1.0.0';
    server.routes['/v1/acme/metrics/helm/3.2.0/download'] = JSON.stringify({ location: source });
    for (const files of [calling(), calling(source, '')]) {
      expect((await scan(files)).findings).toMatchObject([{ fix: { edits: [{ file: 'main.tf' }] } }]);
    }
  });

  test('gets another version of a module that the base names, and an old finding stays old', async () => {
    const result = await scan(calling(inRegistry(), '3.10.0'), { base: calling() });
    expect([result.findings.length, result.preexisting.length]).toEqual([0, 1]);
  });

  test('does not get a module that only the change names, even from the same host', async () => {
    const { unread } = await scan(
      { ...calling(), 'new/main.tf': callOf(inRegistry('new'), '1.0.0') },
      { base: calling() },
    );
    expect(unread).toMatchObject([{ reason: expect.stringContaining('the base branch does not name') }]);
    expect(requested().join()).not.toContain('new');
  });

  test('takes no address from a `.terraform` that the change may have brought', async () => {
    Object.assign(server.routes, helmRepository('metrics-server', { '3.12.2': chartReading('app', '3.12.2') }));
    const module = { 'main.tf': METRICS_MODULE.replace(/https:[^"]*/, server.url) };
    const source = 'git::https://example.com/acme/helm.git?ref=v1.0.0';
    const folder = repositoryWith({ 'main.tf': callOf(source), ...allowing() });
    write(folder, { ...installed(module, { Source: source }), 'b.tf': '' });
    const { addons } = await run(folder, { base: 'main', download: true });
    expect(addons).toMatchObject([{ checked: 'none', reason: expect.stringContaining('does not name') }]);
    expect(requested()).toEqual([]);
  });

  test('does not connect to a private address that the config does not allow', async () => {
    const { unread } = await scan(calling(), { config: {} });
    expect(unread).toMatchObject([{ reason: expect.stringContaining('is a private address') }]);
    expect(requested()).toEqual([]);
  });

  test.each([
    ['is missing', () => undefined, 'answered 404'],
    ['is not an archive', () => 'text', 'not a gzipped archive'],
    ['is too large', () => Buffer.alloc(MODULE_LIMITS.archiveBytes + 1), 'larger than 20 MiB'],
    ['unpacks to too much', () => archiveOf({ big: Buffer.alloc(100 * 1024 * 1024) }), 'more than 100 MiB'],
  ])('loses only the module whose package %s', async (_, route, reason) => {
    server.routes['/3.2.0.tar.gz'] = route();
    const result = await scan({ ...calling(), 'other/main.tf': callOf('github.com/acme/modules//m?ref=v1.0.0') });
    expect(result.unread).toMatchObject([{ reason: expect.stringContaining(reason) }]);
    expect(result.addons).toMatchObject([{ root: 'other', checked: 'full' }]);
  });

  test('fetches a limited number of modules', async () => {
    const calls = Array.from({ length: MODULE_LIMITS.fetches + 1 }, (_, at) =>
      callOf(inRegistry(`m${at}`), '1.0.0').replace('"metrics"', `"m${at}"`),
    );
    const { unread } = await scan({ 'main.tf': calls.join('') });
    expect(unread.filter(({ reason }) => reason === 'a scan fetches at most 100 modules')).toHaveLength(1);
  });
});
