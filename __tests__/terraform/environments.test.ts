import { expect, test } from '@jest/globals';
import { type Files, load } from '../support/terraform.ts';

const ROOT = 'variable "a" {}\nvariable "b" {}\nvariable "region" {}\n';
const ENCRYPTED = Uint8Array.of(0, 255, 254);

const environmentsOf = (files: Files, options?: Parameters<typeof load>[1]): string[] =>
  load(files, options).project.configurations.map(
    ({ folder, varFiles, guessed }) => `${folder}: ${varFiles.join(' + ')}${guessed ? ' (guessed)' : ''}`,
  );

test.each<[string, Files, string[]]>([
  ['only automatic files', { 'terraform.tfvars': 'a = 1', 'x.auto.tfvars': 'b = 1' }, ['']],
  ['one file', { 'prod.tfvars': 'a = 1' }, ['prod.tfvars']],
  [
    'alternatives',
    { 'envs/blue.tfvars': 'a = 1', 'envs/green.tfvars': 'a = 2' },
    ['envs/blue.tfvars', 'envs/green.tfvars'],
  ],
  [
    'stages that set different things',
    { 'dev.tfvars': 'a = 1', 'prod.tfvars': 'b = 2' },
    ['dev.tfvars', 'prod.tfvars'],
  ],
  [
    'a common file',
    { 'common.tfvars': 'a = 0', 'dev.tfvars': 'a = 1', 'prod.tfvars': 'a = 2' },
    ['common.tfvars + dev.tfvars (guessed)', 'common.tfvars + prod.tfvars (guessed)'],
  ],
  ['disjoint files', { 'eks.tfvars': 'a = 1', 'vpc.tfvars': 'b = 1' }, ['eks.tfvars + vpc.tfvars (guessed)']],
  [
    'a folder each',
    { 'env/dev/terraform.tfvars': 'a = 1', 'env/prod/eks.tfvars': 'a = 2', 'env/prod/vpc.tfvars': 'b = 2' },
    ['env/dev/terraform.tfvars', 'env/prod/eks.tfvars + env/prod/vpc.tfvars (guessed)'],
  ],
  [
    'a common file in each folder',
    { 'x/common.tfvars': 'a = 1', 'x/eks.tfvars': 'b = 1', 'y/common.tfvars': 'a = 2', 'y/eks.tfvars': 'b = 2' },
    ['x/common.tfvars + x/eks.tfvars (guessed)', 'y/common.tfvars + y/eks.tfvars (guessed)'],
  ],
  [
    'encrypted secrets',
    { 'prod.tfvars': 'a = 1', 'secrets.tfvars': ENCRYPTED },
    ['secrets.tfvars + prod.tfvars (guessed)'],
  ],
  ['an encrypted alternative', { 'blue.tfvars': 'a = 1', 'green.tfvars': ENCRYPTED }, ['blue.tfvars', 'green.tfvars']],
  ['backend settings', { 'state.tfvars': 'bucket = 1\nkey = 1\nregion = 1', 'backend/dev.tfvars': 'region = 1' }, ['']],
  ['placeholders and test inputs', { 'terraform.example.tfvars': 'a = 1', 'tests/bad.tfvars': 'a = 1' }, ['']],
])('%s', (_, files, expected) => {
  expect(environmentsOf({ 'main.tf': ROOT, ...files })).toEqual(expected.map((files) => `.: ${files}`));
});

test.each<[string, Files, string[]]>([
  ['belongs to the nearest root above it', { 'x/prod.tfvars': 'a = 1' }, ['x: x/prod.tfvars', 'y: ']],
  ['goes to the root it fits best', { 'envs/prod.tfvars': 'a = 1\nb = 1' }, ['x: envs/prod.tfvars', 'y: ']],
  ['goes to the root that its path names', { 'envs/prod/y.tfvars': 'a = 1' }, ['x: ', 'y: envs/prod/y.tfvars']],
  ['is a guess when it fits several', { 'p.tfvars': 'a = 1' }, ['x: p.tfvars (guessed)', 'y: p.tfvars (guessed)']],
  [
    'is not read twice through a symlink',
    { 'p.tfvars': 'a = 1', 'x/p.auto.tfvars': { link: '../p.tfvars' } },
    ['x: ', 'y: '],
  ],
])('a var file %s', (_, files, expected) => {
  expect(environmentsOf({ 'x/main.tf': ROOT, 'y/main.tf': 'variable "a" {}', ...files })).toEqual(expected);
});

test('the files that the user names replace the guess', () => {
  const files = { 'main.tf': ROOT, 'a.tfvars': 'a = 1', 'b.tfvars': 'a = 2', 'c.tfvars': 'a = 3' };
  expect(environmentsOf(files, { environments: () => [['b.tfvars', 'a.tfvars']] })).toEqual(['.: b.tfvars + a.tfvars']);
});
