import { expect, test } from '@jest/globals';
import { loadProject } from '../../src/terraform/project.ts';
import { Snapshot } from '../../src/snapshot/snapshot.ts';
import { createMemoryStore } from '../../src/snapshot/store.ts';
import { release } from '../support/releases.ts';
import { scanFiles } from '../support/scan.ts';

const call = (source) => `module "m" {\n  source = "${source}"\n}\n`;

const projectOfA = (files) =>
  loadProject(Snapshot.of(createMemoryStore({ 'a/main.tf': call('../lib'), 'lib/main.tf': '', ...files })), {
    isSelected: (folder) => folder === 'a',
  });

test.each([
  ['its own Terraform file', 'a/main.tf', { 'b/main.tf': call('../lib') }, false],
  ['a new file in its folder', 'a/imports.tf', { 'b/main.tf': '' }, false],
  ['a module that another root calls', 'lib/main.tf', { 'b/main.tf': call('../lib') }, true],
  ['a file that another root links to', 'a/main.tf', { 'b/main.tf': { link: '../a/main.tf' } }, true],
  ['a values file', 'a/values.yaml', { 'b/main.tf': '' }, true],
  ['a var file', 'a/prod.tfvars', { 'b/main.tf': '' }, true],
])('whether the rest of the repository has a say in %s', (_, file, files, expected) => {
  expect(projectOfA(files).affectsUnselectedRoots([file])).toBe(expected);
});

test('asking who else reaches a shared module involves the rest', () => {
  const project = projectOfA({ 'b/main.tf': call('../lib') });
  expect(project.affectsUnselectedRoots([])).toBe(false);
  project.configurations[0].configurationsReaching('lib');
  expect(project.affectsUnselectedRoots([])).toBe(true);
});

test('an override file decides which module is called', () => {
  const project = projectOfA({ 'a/override.tf': call('example/remote/aws') });
  expect([...project.configurations[0].foldersReached()]).toEqual(['a']);
});

test('a fix to a values file is still proved against a root that was not named', async () => {
  const reading = (chart, version) => release(chart, version, '  values = [file("${path.module}/../shared.yaml")]');
  const files = { 'a/main.tf': reading('metrics-server', '3.12.2'), 'shared.yaml': 'replicaCount: 2\n' };
  const fixesOf = async (others) =>
    (await scanFiles({ ...files, ...others }, { paths: ['a'] })).findings.map(({ fix }) => fix !== undefined);
  expect(await fixesOf({ 'b/main.tf': '' })).toEqual([true]);
  expect(await fixesOf({ 'b/main.tf': reading('reloader', '1.0.0') })).toEqual([false]);
});
