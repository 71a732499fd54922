// Adds a source that knows no Terraform, and checks that the whole engine works on its units.
import { describe, expect, test } from '@jest/globals';
import { posix } from 'node:path';
import { computeInstallValues } from '../../src/helm/values/install-values.ts';
import { RULES } from '../../src/rules/index.ts';
import { findChart } from '../../src/sources/chart.ts';
import { SOURCES } from '../../src/sources/index.ts';
import { createPartialModel } from '../../src/sources/partial-model.ts';
import { string, textOf, valueAt } from '../../src/value/access.ts';
import { fileToValue } from '../../src/value/strings.ts';
import { decodeYaml } from '../../src/value/yaml.ts';
import { scanFiles } from '../support/scan.ts';

const compute = {
  nodeGroups: [],
  fargateProfiles: [],
  autoMode: false,
  hidden: ['it is elsewhere'],
  isFullyKnown: false,
};

/** A `helmfile.yaml` here is one release: its chart, its version and the path of its values. */
function readUnit(file, snapshot, catalog) {
  const folder = posix.dirname(file);
  const reached = new Set([file]);
  const read = (path) => {
    reached.add(path);
    return fileToValue({ path, text: snapshot.textOf(path) });
  };
  const source = read(file);
  const decoded: any = decodeYaml(source, 'helm');
  const field = (name) => valueAt(decoded.value, [name]);
  const cluster = { compute: () => compute };
  function readInstall() {
    const chart = { repository: field('repository'), chartName: field('chart'), version: field('version') };
    const address = `release/${textOf(field('chart'))}`;
    const documents: any = { kind: 'list', items: [read(posix.join(folder, textOf(field('values'))))] };
    return {
      ...chart,
      ...findChart(chart, { catalog, snapshot, folder }),
      kind: 'helm',
      address,
      block: { tool: 'sample', address, span: source.origin, scope: { folder, address: '' }, isIndirect: false },
      at: field('chart').origin,
      conditional: false,
      assumed: false,
      releaseName: field('chart'),
      namespace: string('kube-system'),
      values: computeInstallValues({ documents, sets: [] }),
      unsentSets: [],
      options: {},
      target: () => ({ cluster, guessed: false }),
      dependencies: () => [],
      callerMaySupplyValues: () => false,
      clusterExpressions: () => ({}),
    };
  }
  return {
    folder,
    varFiles: [],
    model: () => createPartialModel({ tool: 'sample', installs: decoded.error ? [] : [readInstall() as any] }),
    filesReached: () => reached,
    foldersReached: () => new Set([folder]),
    understands: (path) => path === file && !field('hooks'),
    unread: () => (field('hooks') ? [{ span: field('hooks').origin, what: 'a hook', reason: 'it is a command' }] : []),
    errors: decoded.error ? [{ span: source.origin, message: decoded.error }] : [],
    secrets: () => (field('secret') ? [read(posix.join(folder, textOf(field('values')))).origin] : []),
    deploys: textOf(field('deploys')),
  };
}

(SOURCES as any[]).push({
  name: 'Sample',
  read(snapshot, { catalog }) {
    const files = snapshot.paths().filter((path) => posix.basename(path) === 'helmfile.yaml');
    const units = files.map((file) => readUnit(file, snapshot, catalog));
    return {
      units,
      syntaxErrors: () => units.flatMap(({ errors }) => errors),
      secrets: () => units.flatMap(({ secrets }) => secrets()),
      replaces: (other) => units.some(({ deploys }) => deploys === other.folder),
    };
  },
});

const REPOSITORY = 'https://kubernetes-sigs.github.io/metrics-server/';
const release = (values = 'values.yaml', more = '') =>
  `repository: ${REPOSITORY}\nchart: metrics-server\nversion: 3.12.1\nvalues: ${values}\n${more}`;
const terraform = (values) => `resource "helm_release" "metrics" {
  name       = "metrics-server"
  repository = "${REPOSITORY}"
  chart      = "metrics-server"
  version    = "3.12.1"
  values     = [${values}]
}
`;
const WRONG = '# Two, for upgrades.\nreplicaCount: 2\n';
const FILES = { 'apps/helmfile.yaml': release(), 'apps/values.yaml': WRONG };
const rulesOf = ({ findings }) => findings.map(({ rule }) => rule);

test('a repository without Terraform gets a finding with a proved fix', async () => {
  const { findings, addons, roots, snapshot, unread } = await scanFiles(FILES);
  expect(findings).toMatchObject([
    { rule: 'helm-ignored-value', instances: [{ root: 'apps', address: 'release/metrics-server' }] },
  ]);
  expect(findings[0].noFix).toBeUndefined();
  expect(snapshot.withEdits(findings[0].fix.edits).textOf('apps/values.yaml')).toBe(
    '# Two, for upgrades.\nreplicas: 2\n',
  );
  expect(addons).toMatchObject([{ root: 'apps', name: 'metrics-server', version: '3.12.1', checked: 'full' }]);
  expect([roots, unread]).toEqual([['apps'], []]);
});

test('the proof sees a unit of another source that needs the text as it is', async () => {
  const other = terraform('file("../apps/values.yaml")')
    .replace(REPOSITORY, 'https://aws.github.io/eks-charts')
    .replaceAll('metrics-server', 'aws-load-balancer-controller')
    .replace('3.12.1', '1.8.1');
  const { findings } = await scanFiles({ ...FILES, 'infra/main.tf': other }, { paths: ['apps/helmfile.yaml'] });
  expect(findings).toMatchObject([{ rule: 'helm-ignored-value', noFix: expect.stringContaining('helm_release') }]);
});

test('a file that is not fully understood blocks a fix to a file that it names', async () => {
  const { findings, unread } = await scanFiles({ ...FILES, 'apps/helmfile.yaml': release('values.yaml', 'hooks: x') });
  expect(findings[0].noFix).toContain('`apps/helmfile.yaml` reads `apps/values.yaml` too');
  expect(unread).toMatchObject([{ what: 'a hook' }]);
});

test('one mistake that units of two sources share is one finding', async () => {
  const { findings } = await scanFiles({ ...FILES, 'apps/main.tf': terraform('file("values.yaml")') });
  expect(findings).toHaveLength(1);
  expect(findings[0].instances).toHaveLength(2);
  expect(findings[0].fix).toBeDefined();
});

test('an ignore comment works, and an unused one is reported', async () => {
  const ignoring = (text) => ({
    ...FILES,
    'apps/values.yaml': `# eks-addon-doctor-ignore: helm-ignored-value\n${text}`,
  });
  expect(rulesOf(await scanFiles(ignoring('replicaCount: 2\n')))).toEqual([]);
  expect(rulesOf(await scanFiles(ignoring('replicas: 2\n')))).toEqual(['unused-ignore']);
});

test('nothing is said of text that the source calls secret', async () => {
  const result = await scanFiles({ ...FILES, 'apps/helmfile.yaml': release('values.yaml', 'secret: true') });
  expect(result).toMatchObject({ findings: [], secrets: [{ file: 'apps/values.yaml' }] });
});

test('a syntax error names the source', async () => {
  const { findings } = await scanFiles({ 'apps/helmfile.yaml': 'a: [' });
  expect(findings).toMatchObject([{ rule: 'syntax-error', detail: expect.stringContaining('Sample will refuse it') }]);
});

test('a path selects the units that read a file below it', async () => {
  const files = {
    'apps/helmfile.yaml': release('../infra/values.yaml'),
    'infra/values.yaml': WRONG,
    'infra/main.tf': '',
  };
  expect(rulesOf(await scanFiles(files, { paths: ['infra'] }))).toEqual(['helm-ignored-value']);
  expect(rulesOf(await scanFiles(files, { paths: ['infra/main.tf'] }))).toEqual([]);
});

test('a unit can stand for a Terraform root', async () => {
  const files = {
    ...FILES,
    'apps/helmfile.yaml': release('values.yaml', 'deploys: infra'),
    'infra/main.tf': terraform(''),
  };
  expect((await scanFiles(files)).roots).toEqual(['apps']);
});

describe('with a base', () => {
  test('a new mistake is reported, and the add-on is listed as changed', async () => {
    const result = await scanFiles(FILES, { base: { ...FILES, 'apps/values.yaml': 'replicas: 2\n' } });
    expect(result).toMatchObject({ findings: [{ fix: {} }], addons: [{ change: { kind: 'changed' } }] });
  });

  test('an old mistake stays old beside a Terraform root in the same folder', async () => {
    const base = { ...FILES, 'apps/main.tf': terraform('') };
    const result = await scanFiles({ ...base, 'apps/values.yaml': `\n${WRONG}` }, { base });
    expect(result).toMatchObject({ findings: [], preexisting: [{}], touchesAddons: false });
  });

  test('an old mistake stays old when its folder is renamed', async () => {
    const renames = { 'new/helmfile.yaml': 'apps/helmfile.yaml', 'new/values.yaml': 'apps/values.yaml' };
    const result = await scanFiles(
      { 'new/helmfile.yaml': release(), 'new/values.yaml': WRONG },
      { base: FILES, renames },
    );
    expect(result).toMatchObject({ findings: [], preexisting: [{}], touchesAddons: false });
  });

  test.each([
    ['apps/gone.yaml', ['apps']],
    ['docs/gone.yaml', []],
  ])('deleting %s affects %j', async (file, roots) => {
    expect((await scanFiles(FILES, { base: { ...FILES, [file]: '' } })).roots).toEqual(roots);
  });
});

describe('a rule that looks in other units', () => {
  const listInstalls = ({ installs }) => installs.map((install) => [install.name, install]);
  const rule = {
    id: 'sample-twin',
    check: ({ model, otherUnits }) =>
      (model.tool === 'sample' ? model.installs : []).flatMap(({ name, address, at }) => {
        const title = otherUnits.findUnique(listInstalls, name)?.folder;
        return title ? [{ address, subject: '', span: at, certain: false, title, detail: '' }] : [];
      }),
  };
  const alone = { ...FILES, 'apps/values.yaml': '' };
  const twins = { ...alone, 'infra/main.tf': terraform('') };
  async function findTwins(files, options?) {
    (RULES as any[]).push(rule);
    const { findings } = await scanFiles(files, options).finally(() => (RULES as any[]).pop());
    return findings.map(({ title }) => title);
  }

  test('finds a name only if one other unit has it', async () => {
    expect(await findTwins(alone)).toEqual([]);
    expect(await findTwins(twins)).toEqual(['infra']);
    expect(await findTwins({ ...twins, 'more/main.tf': terraform('') })).toEqual([]);
  });

  test('sees the units outside the paths', async () => {
    expect(await findTwins({ ...twins, 'apps/main.tf': '' }, { paths: ['apps'] })).toEqual(['infra']);
  });

  test('runs when only the other unit changes', async () => {
    expect(await findTwins(twins, { base: alone })).toEqual(['infra']);
  });
});
