// For a longer search, set FUZZ_RUNS and FUZZ_SEED.
import { describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import { Scanner } from '../../src/engine/scanner.ts';
import { UsageError } from '../../src/product.ts';
import { fluxKustomization, metricsServer, yaml } from '../support/flux.ts';
import { allow, policyJson } from '../support/iam.ts';
import { arbitraryChanges } from '../support/mutations.ts';
import { findActiveText, formatOutputs, formatUpgradeOutputs } from '../support/outputs.ts';
import { SAMPLE_REPOSITORIES, scanRepository, SECRET, UPGRADE_REPOSITORY } from '../support/sample-repositories.ts';
import { requestFor } from '../support/scan.ts';

const SEARCH = { numRuns: Number(process.env.FUZZ_RUNS ?? 15), seed: Number(process.env.FUZZ_SEED ?? 1) };

const mapTexts = (files: Record<string, string>, change: (text: string) => string) =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => [path, change(text)]));
const many = (count: number, make: (index: number) => any) => Array.from({ length: count }, (_, index) => make(index));
const listReasons = ({ skipped, unread }) => [...skipped, ...unread].map(({ reason }) => reason).join('\n');

describe.each(Object.entries(SAMPLE_REPOSITORIES))('the %s sample', (_name, files) => {
  test('shows no secret, and has the same findings and fixes with CRLF', async () => {
    const toCrlf = (text: string) => text.replaceAll('\n', '\r\n');
    const plain = await scanRepository(files);
    const windows = await scanRepository(mapTexts(files, toCrlf));
    const outline = ({ findings }) =>
      findings.map(({ rule, fix }) => ({ rule, texts: fix?.edits.map(({ text }) => text) }));
    expect(plain.findings.some(({ fix }) => fix)).toBe(true);
    expect(outline(windows)).toEqual(outline(plain).map(({ rule, texts }) => ({ rule, texts: texts?.map(toCrlf) })));
    expect(Object.values(formatOutputs(plain)).join('\n')).not.toContain(SECRET);
  });

  test('has the same findings and fixes with a byte order mark', async () => {
    const outline = ({ findings }) => findings.map(({ title, fix }) => [title, fix?.edits.map(({ text }) => text)]);
    // Terraform's `file` keeps the mark, so a policy that has one is no longer JSON.
    const marked = await scanRepository(
      mapTexts(files, (text) => (text.includes('"Statement"') ? text : `\uFEFF${text}`)),
    );
    expect(outline(marked)).toEqual(outline(await scanRepository(files)));
  });

  test('is scanned to the end whatever is changed, and its text stays text', () =>
    fc.assert(
      fc.asyncProperty(arbitraryChanges(files), fc.boolean(), async (changes, isPullRequest) => {
        const result = await scanRepository({ ...files, ...changes }, isPullRequest ? { base: files } : {});
        expect(findActiveText(formatOutputs(result))).toEqual([]);
        expect({}).not.toHaveProperty('polluted');
      }),
      SEARCH,
    ));
});

describe('the upgrade sample', () => {
  const scanner = new Scanner();
  const plan = (changes) => scanner.planUpgrade(requestFor({ ...UPGRADE_REPOSITORY, ...changes }), { to: '1.33' });

  test('keeps CRLF and a byte order mark in the stage that it writes', async () => {
    const toWindows = (text: string) => `\uFEFF${text.replaceAll('\n', '\r\n')}`;
    const plain = Object.fromEntries((await plan({})).files);
    const windows = await plan(mapTexts(UPGRADE_REPOSITORY, toWindows));
    expect(Object.keys(plain)).toContain('main.tf');
    expect(Object.fromEntries(windows.files)).toEqual(mapTexts(plain, toWindows));
  });

  test('is planned or refused whatever is changed, and its text stays text', () =>
    fc.assert(
      fc.asyncProperty(arbitraryChanges(UPGRADE_REPOSITORY), (changes) =>
        plan(changes).then(
          (planned) => expect(findActiveText(formatUpgradeOutputs(planned))).toEqual([]),
          (error) => expect(error).toBeInstanceOf(UsageError),
        ),
      ),
      SEARCH,
    ));
});

describe('a small file that expands without end', () => {
  const target = { kind: 'HelmRelease' };
  const kustomized = (fields, more = {}) => ({
    'cluster/apps.yaml': yaml(fluxKustomization('apps', './apps')),
    'apps/kustomization.yaml': yaml({ resources: ['release.yaml'], ...fields }),
    'apps/release.yaml': metricsServer({ values: { a: {}, b: {} } }),
    ...more,
  });
  const replacement = (...fieldPaths) => ({
    source: { ...target, fieldPath: 'spec.values' },
    targets: [{ select: target, fieldPaths }],
  });
  const copies = many(40, (index) => ({ op: 'copy', from: '/spec/values', path: `/spec/values/a${index}` }));

  test.each([
    ['a JSON patch', { patches: [{ target, patch: yaml(copies) }] }],
    ['a replacement', { replacements: many(40, () => replacement('spec.values.a', 'spec.values.b')) }],
  ])('by %s leaves the release unchecked', async (_how, fields) => {
    const { findings, addons } = await scanRepository(kustomized(fields));
    expect(findings).toEqual([]);
    expect(addons).toMatchObject([{ checked: 'none' }]);
  });

  test('by aliases is listed as unread', async () => {
    const aliases = many(16, (index) => `a${index + 1}: &a${index + 1} [*a${index}, *a${index}]\n`).join('');
    const files = kustomized(
      {},
      { 'apps/release.yaml': `kind: Thing\nmetadata: { name: a }\na0: &a0 [1]\n${aliases}` },
    );
    expect(listReasons(await scanRepository(files))).toContain('its aliases expand past the limit');
  });

  test('by a template is listed as unread', async () => {
    const doubled = `{{ $a := list 1 }}${'{{ $a = list $a $a }}'.repeat(40)}`;
    const files = { 'helmfile.yaml.gotmpl': `${doubled}\nreleases: {{ toYaml $a }}\n` };
    expect(listReasons(await scanRepository(files))).toContain('too complex');
  });
});

test.each([
  [5000, 1],
  [5001, 0],
])('a role with %i actions has %i of them reported as mistyped', async (count, reported) => {
  const actions = ['ec2:AtachVolume', ...many(count - 1, () => 's3:GetObject')];
  const files = { ...SAMPLE_REPOSITORIES.policies, 'policy.json': policyJson(allow(actions, '*')) };
  const { findings } = await scanRepository(files);
  expect(findings.filter(({ rule }) => rule === 'iam-invalid-policy')).toHaveLength(reported);
});

test('a merge of more than 500 Applications says that it was cut short', async () => {
  const elements = many(501, (index) => ({ name: `shop-${index}` }));
  const merge = { mergeKeys: ['name'], generators: [{ list: { elements } }, { list: { elements: [] } }] };
  const spec = { generators: [{ merge }], template: { metadata: { name: '{{name}}' }, spec: {} } };
  const set = yaml({ apiVersion: 'argoproj.io/v1alpha1', kind: 'ApplicationSet', metadata: { name: 'shops' }, spec });
  expect(listReasons(await scanRepository({ 'set.yaml': set }))).toContain('read up to 500 Applications');
});

describe('a file that was saved in an unusual way gets a message', () => {
  const { flux, generators, kustomize, manifests, mounts, policies } = SAMPLE_REPOSITORIES;
  const toReturns = (text: string) => text.replaceAll('\n', '\r');

  test('Terraform with bare carriage returns', async () => {
    const { findings } = await scanRepository({ 'main.tf': toReturns(mounts['main.tf']) });
    expect(findings).toMatchObject([{ rule: 'syntax-error', detail: expect.stringContaining('carriage returns') }]);
  });

  test.each([
    ['Terraform that opens with a comment', { 'main.tf': toReturns(`# Add-ons\n${mounts['main.tf']}`) }],
    ['a policy', { ...policies, 'policy.json': toReturns(policies['policy.json']) }],
    ['a kustomization', { 'kustomization.yaml': toReturns(kustomize['prod/kustomization.yaml']) }],
    ['a release', { 'release.yaml': toReturns(flux['base/release.yaml']) }],
  ])('%s, with bare carriage returns', async (_what, files) => {
    const result = await scanRepository(files);
    expect(result.findings).toEqual([]);
    expect(listReasons(result)).toContain('carriage returns');
  });

  test.each([
    ['a manifest that Terraform applies', manifests, 'objects/nodes.yaml'],
    ['an ApplicationSet', generators, 'set.yaml'],
  ])('%s, with a tab as its indent', async (_what, files, path) => {
    const result = await scanRepository({ ...files, [path]: files[path].replace('  name:', '\tname:') });
    expect(listReasons(result)).toContain('cannot be parsed: tab as indent');
  });

  test.each([
    ['a comment', '// EBS\n'],
    ['a byte order mark', '\uFEFF'],
  ])('a policy after %s', async (cause, start) => {
    const { findings } = await scanRepository({ ...policies, 'policy.json': start + policies['policy.json'] });
    expect(findings).toMatchObject([
      { title: 'This policy is not valid JSON', detail: expect.stringContaining(cause) },
    ]);
  });

  test('a release in a file that is too large to search', async () => {
    const files = { 'release.yaml': `${flux['base/release.yaml']}${'#'.repeat(256 * 1024)}` };
    expect(listReasons(await scanRepository(files))).toContain('larger than the limit of 256 KiB');
  });

  test('a release in UTF-16', async () => {
    const files = { 'release.yaml': Buffer.from(`\uFEFF${flux['base/release.yaml']}`, 'utf16le') };
    expect(listReasons(await scanRepository(files))).toContain('is not UTF-8 text');
  });
});
