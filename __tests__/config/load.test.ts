import { readFileSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { Ajv } from 'ajv';
import { parse } from 'yaml';
import { loadConfig } from '../../src/config/load.ts';
import { formatPublishedSchema } from '../../src/config/schema.ts';
import { EMPTY_CONFIG } from '../../src/config/types.ts';
import { packagePath, UsageError } from '../../src/product.ts';
import { RULE_LIST } from '../../src/engine/rule-list.ts';
import { Snapshot } from '../../src/snapshot/snapshot.ts';
import { createMemoryStore } from '../../src/snapshot/store.ts';

const IDS = RULE_LIST.map(({ id }) => id);
const from = (files, path?) => loadConfig(Snapshot.of(createMemoryStore(files)), path, IDS);
const load = (text) => from({ '.eks-addon-doctor.yml': text });

const FULL = `rules:
  helm-ignored-value: warning
  unused-ignore: off
ignore: [./examples/, "**/test"]
var-files:
  ./envs/:
    - envs/dev.tfvars
    - [common.tfvars, ./envs/prod.tfvars]
mirrors:
  https://charts.example.com/eks: https://aws.github.io/eks-charts
allowed-repositories:
  - oci://registry.example.com/charts
fail-on: warning
`;

test.each([
  ['as it is', FULL],
  ['with CR', FULL.replaceAll('\n', '\r')],
  ['with a BOM and CRLF', `\uFEFF${FULL.replaceAll('\n', '\r\n')}`],
])('reads every key %s', async (_, text) => {
  expect(await load(text)).toEqual({
    file: '.eks-addon-doctor.yml',
    rules: { 'helm-ignored-value': 'warning', 'unused-ignore': 'off' },
    ignore: ['examples', '**/test'],
    varFiles: { envs: [['envs/dev.tfvars'], ['common.tfvars', 'envs/prod.tfvars']] },
    mirrors: { 'https://charts.example.com/eks': 'https://aws.github.io/eks-charts' },
    allowedRepositories: ['oci://registry.example.com/charts'],
    failOn: 'warning',
  });
});

test.each(['', '# nothing yet\n', '---\n', 'rules:\nignore:\n  # - examples\n'])(
  '%j is an empty config',
  async (text) => {
    expect(await load(text)).toEqual({ ...EMPTY_CONFIG, file: '.eks-addon-doctor.yml' });
  },
);

test('the usual file is optional, and a named one is not', async () => {
  expect(await from({})).toEqual(EMPTY_CONFIG);
  expect(await from({ '.eks-addon-doctor.yaml': 'fail-on: never' })).toMatchObject({ failOn: 'never' });
  await expect(from({}, 'ci/doctor.yml')).rejects.toThrow('The config file ci/doctor.yml does not exist.');
});

test('waits for a store that has yet to load the file', async () => {
  const store = createMemoryStore({ 'a.yml': 'fail-on: never' });
  let loaded = false;
  const lazy = {
    ...store,
    bytes: (path) => (loaded ? store.bytes(path) : undefined),
    load: async () => void (loaded = true),
  };
  expect(await loadConfig(Snapshot.of(lazy), 'a.yml', IDS)).toMatchObject({ failOn: 'never' });
});

test.each([
  ['\nvarFiles: {}', ':2: unknown key `varFiles`. Did you mean `var-files`?'],
  ['__proto__: {}', ':1: unknown key `__proto__`.'],
  ['rules:\n  helm-ignored-values: off', ':2: unknown rule `helm-ignored-values`. Did you mean `helm-ignored-value`?'],
  ['rules:\n  constructor: off', ':2: unknown rule `constructor`.'],
  ['rules:\n  syntax-error: warn', ':2: `syntax-error` must be `error`, `warning`, `notice` or `off`, not `warn`.'],
  ['fail-on: notice', ':1: `fail-on` must be `error`, `warning` or `never`, not `notice`.'],
  ['ignore: examples', ':1: `ignore` must be a list.'],
  ['ignore:\n  - a\n  - ../b', ":3: an item of `ignore` must be a path from the repository's root."],
  ['ignore:\n  - **/test', ':2: invalid YAML'],
  ['var-files:\n  /envs: []', ":2: `/envs` must be a path from the repository's root."],
  ['var-files:\n  envs:\n    - a: b', ':3: an item of `envs` must be a var file, or a list of var files'],
  ['mirrors:\n  charts.example.com: https://a.example', ':2: `charts.example.com` must be an address that starts with'],
  ['fail-on:', 'or `never`, not empty.'],
  ['fail-on:\u00A0never\nignore: []', 'no-break space'],
  ['fail-on: { a: 1 }', 'not `{ a: 1 }`.'],
  ['- a', ':1: the config must be a map.'],
  ['fail-on: never\nfail-on: error', ':2: invalid YAML: Map keys must be unique'],
  ['fail-on: never\n---\nignore: []', ':2: invalid YAML: a second document starts here.'],
  ['rules:\n\tsyntax-error: off', ':2: invalid YAML: Tabs'],
  ['a: 1\nb: 2', '\n.eks-addon-doctor.yml:2: unknown key `b`'],
])('refuses %j', async (text, message) => {
  await expect(load(text)).rejects.toThrow(UsageError);
  await expect(load(text)).rejects.toThrow(message);
});

test('the published schema is fresh: run `npm run schema` if not', () => {
  expect(readFileSync(packagePath('schema/config.schema.json'), 'utf8')).toBe(formatPublishedSchema(IDS));
});

test('the published schema agrees with the loader', () => {
  const validate = new Ajv().compile(JSON.parse(formatPublishedSchema(IDS)));
  expect(validate(parse(FULL))).toBe(true);
  expect(validate({ rules: { nothing: 'off' } })).toBe(false);
  expect(validate({ varFiles: {} })).toBe(false);
});

test("the manual's examples are valid", async () => {
  const page = readFileSync(packagePath('docs/configuration.md'), 'utf8');
  const examples = [...page.matchAll(/```yaml\n(# \.eks-addon-doctor\.yml\n.*?)```/gs)];
  expect(examples).not.toHaveLength(0);
  for (const [, text] of examples) expect(await load(text)).not.toEqual(await load(''));
});
