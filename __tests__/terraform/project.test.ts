import { describe, expect, test } from '@jest/globals';
import { Snapshot } from '../../src/snapshot/snapshot.ts';
import { createMemoryStore } from '../../src/snapshot/store.ts';
import { loadProject } from '../../src/terraform/project.ts';
import type { Project } from '../../src/terraform/types.ts';
import { type Files, load, sketch } from '../support/terraform.ts';

const call = (source: string, more = ''): string => `module "m" {\n source = "${source}"\n ${more}\n}\n`;
const roles = (project: Project): string[] => project.configurations.map(({ role, folder }) => `${role} ${folder}`);
const valueOfX = (project: Project): unknown => sketch(project.configurations[0]?.resources(['a'])[0]?.attribute('x'));

const ALIASES = 'terraform {\n required_providers {\n aws = { configuration_aliases = [aws.eu] }\n }\n}\n';

describe('roots and libraries', () => {
  test.each<[string, Files, string[]]>([
    ['a called folder', { 'prod/main.tf': call('../lib'), 'lib/main.tf': '' }, ['root prod']],
    ['an uncalled one under modules/', { 'main.tf': '', 'modules/x/main.tf': '' }, ['root .', 'library modules/x']],
    ['one that expects providers', { 'main.tf': ALIASES }, ['library .']],
    ['one that configures them', { 'main.tf': `${ALIASES}provider "aws" { alias = "eu" }` }, ['root .']],
    ['a call that is off', { 'main.tf': call('./lib', 'count = 0'), 'lib/main.tf': '' }, ['root .']],
    [
      'a library that calls another',
      { 'modules/a/main.tf': '', 'modules/b/main.tf': call('../a') },
      ['library modules/b'],
    ],
    [
      'a module with examples',
      { 'main.tf': '', 'examples/x/main.tf': call('../..') },
      ['library .', 'root examples/x'],
    ],
    ['a symlinked folder', { 'main.tf': call('./link'), link: { link: 'lib' }, 'lib/main.tf': '' }, ['root .']],
    ['a call in JSON', { 'a.tf.json': '{"module":{"m":{"source":"./lib"}}}', 'lib/main.tf': '' }, ['root .']],
    [
      'caches and hidden files',
      { '.terraform/modules/x/main.tf': '', 'a/.terragrunt-cache/main.tf': '', 'b/.x.tf': '' },
      [],
    ],
  ])('%s', (_, files, expected) => {
    expect(roles(load(files).project)).toEqual(expected);
  });

  test('a wanted library whose callers are not wanted is checked on its own', () => {
    const files = { 'prod/main.tf': call('../lib'), 'lib/main.tf': '', 'other/main.tf': '{' };
    const { project } = load(files, { isSelected: (folder) => folder === 'lib' });
    expect([roles(project), project.syntaxErrors()]).toEqual([['library lib'], []]);
  });

  test('remote calls are found in any module', () => {
    const { configuration } = load({
      'main.tf': call('./lib'),
      'lib/main.tf': call('acme/eks/aws', 'version = "~> 2.0"'),
    });
    const calls = configuration.remoteModules((source) => source.includes('eks'));
    expect(calls.map(({ address, version }) => [address, sketch(version)])).toEqual([['module.m.module.m', '~> 2.0']]);
  });
});

describe('bad input', () => {
  test('a file that does not parse is reported, and the rest is read', () => {
    const { project, configuration } = load({
      'bad.tf': 'locals {',
      'main.tf': 'resource "a" "b" { x = [local.lost, 1] }',
      'unused.tfvars': '=',
      'bad.tf.json': '{"locals": }',
    });
    expect(project.syntaxErrors().map(({ span }) => span.file)).toEqual(['bad.tf', 'bad.tf.json', 'unused.tfvars']);
    expect([valueOfX(project), configuration.incomplete()]).toEqual([['?', 1], true]);
  });

  test.each<[string, Files, string]>([
    ['binary', { 'x.tf': Uint8Array.of(255, 254) }, 'is not UTF-8 text'],
    ['encrypted', { 'terraform.tfvars': '$ANSIBLE_VAULT;1.1;AES256\n3031' }, 'is encrypted'],
    ['a link out', { 'x.tf': { link: '../x.tf' } }, 'is outside the repository'],
    ['a source outside', { 'x.tf': call('../up') }, 'the source of `module.m` is outside the repository'],
    ['a missing source', { 'x.tf': call('./none') }, 'the source of `module.m` is not in the repository'],
  ])('%s is skipped', (_, files, reason) => {
    const { project } = load({ 'main.tf': '', ...files });
    expect(project.skipped()).toEqual([{ file: Object.keys(files)[0], reason: expect.stringContaining(reason) }]);
    expect(project.syntaxErrors()).toEqual([]);
  });
});

test('a configuration knows every path that could change it', () => {
  const { configuration } = load({
    'root/main.tf': `${call('../link')}resource "a" "b" { x = [file("../values/v.yaml"), fileexists("later.yaml")] }`,
    'root/shared.tf': { link: '../hop.link' },
    'root/example.tfvars': '',
    'hop.link': { link: 'shared.hcl' },
    'shared.hcl': '',
    link: { link: 'lib' },
    'lib/main.tf': '',
    'values/v.yaml': '',
    'values/unread.yaml': '',
  });
  configuration.resources(['a'])[0]?.attribute('x');
  expect([...configuration.foldersReached()]).toEqual(['root', 'lib']);
  expect([...configuration.filesReached()].toSorted()).toEqual([
    'hop.link',
    'lib',
    'lib/main.tf',
    'link',
    'root/.terraform.lock.hcl',
    'root/example.tfvars',
    'root/later.yaml',
    'root/main.tf',
    'root/shared.tf',
    'root/terraform.tfvars',
    'root/terraform.tfvars.json',
    'shared.hcl',
    'values/v.yaml',
  ]);
});

test('files that are not loaded yet are asked for in few batches', async () => {
  const whole = createMemoryStore({
    'main.tf': `${call('./lib')}variable "file" {}\nresource "a" "b" { x = file(var.file) }`,
    'lib/main.tf': '',
    'prod.tfvars': 'file = "v.yaml"',
    '.terraform.lock.hcl': '',
    'v.yaml': 'found',
  });
  const batches: string[][] = [];
  const snapshot = Snapshot.of({
    files: whole.files,
    bytes: (path) => (batches.flat().includes(path) ? whole.bytes(path) : undefined),
    load: async (paths) => void batches.push(paths.toSorted()),
  });
  let project;
  do valueOfX((project = loadProject(snapshot)));
  while (await snapshot.loadPending());
  expect(batches).toEqual([['.terraform.lock.hcl', 'lib/main.tf', 'main.tf', 'prod.tfvars'], ['v.yaml']]);
  expect([valueOfX(project), project.skipped()]).toEqual(['found', []]);
});

test('edits are seen, through symlinks and in new files, and leave the original alone', () => {
  const { snapshot } = load({
    'root/main.tf': 'resource "a" "b" { x = local.x }',
    'root/locals.tf': { link: '../shared.hcl' },
    'shared.hcl': 'locals { x = 1 }',
  });
  const changed = snapshot.withEdits([{ file: 'shared.hcl', start: 13, end: 14, text: '2' }]);
  const created = snapshot.withEdits([{ file: 'root/override.tf', start: 0, end: 0, text: 'locals { x = 3 }' }]);
  expect([changed, created, snapshot].map((one) => valueOfX(loadProject(one)))).toEqual([2, 3, 1]);
});
