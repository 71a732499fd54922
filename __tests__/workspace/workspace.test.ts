import { execFileSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { openWorkspace } from '../../src/workspace/workspace.ts';
import { commit, folderWith, git, repositoryWith, write } from '../support/cli.ts';

const pathsIn = (cwd, ...targets) => openWorkspace(cwd, targets, []).snapshot.paths();

test('in git, the root is the top level and names run from the working folder', () => {
  const top = repositoryWith({ 'envs/prod/main.tf': '', 'modules/a/main.tf': '' });
  const workspace = openWorkspace(join(top, 'envs'), ['prod', join(top, 'modules/a/main.tf')], []);
  expect(workspace).toMatchObject({ root: top, inGit: true, paths: ['envs/prod', 'modules/a/main.tf'] });
  expect(['envs', 'envs/prod', 'modules/a'].map(workspace.displayPath)).toEqual(['.', 'prod', '../modules/a']);
});

test('leaves out caches, ignored files and deleted ones', () => {
  const top = repositoryWith({ '.gitignore': 'out/\n', 'é a.tf': '', 'gone.tf': '', '.terraform/tracked.tf': '' });
  write(top, { 'new\n.tf': '', 'out/x.tf': '', 'a/.terraform/modules/x.tf': '' });
  rmSync(join(top, 'gone.tf'));
  expect(pathsIn(top)).toEqual(['.gitignore', 'new\n.tf', 'é a.tf']);
});

test('leaves out what a sparse checkout lacks', () => {
  const top = repositoryWith({ 'a/main.tf': '', 'b/main.tf': '' });
  git(top, 'sparse-checkout', 'set', 'a');
  expect(pathsIn(top)).toEqual(['a/main.tf']);
});

test('enters submodules and nested repositories, each with its own ignore rules', () => {
  const top = repositoryWith({ 'main.tf': '' });
  repositoryWith({ 'a.tf': '' }, join(top, 'sub'));
  repositoryWith({ 'a.tf': '' }, join(top, 'absent'));
  commit(top);
  rmSync(join(top, 'absent'), { recursive: true });
  repositoryWith({ '.gitignore': 'no.tf', 'b.tf': '', 'no.tf': '' }, join(top, 'nested'));
  expect(pathsIn(top)).toEqual(['main.tf', 'nested/.gitignore', 'nested/b.tf', 'sub/a.tf']);
});

test('a folder that its repository ignores is outside git', () => {
  const top = repositoryWith({ '.gitignore': 'out/\n', 'out/deep/main.tf': '' });
  const workspace = openWorkspace(top, ['out/deep'], []);
  expect(workspace).toMatchObject({ root: join(top, 'out/deep'), inGit: false, paths: [] });
  expect(workspace.snapshot.paths()).toEqual(['main.tf']);
});

test('outside git, the root is the folder scanned, and far-apart folders bring in nothing between them', () => {
  const top = folderWith({ 'a/main.tf': '', 'a/.terraform/x.tf': '', 'b/main.tf': '', 'c/main.tf': '' });
  expect(pathsIn(top, 'a')).toEqual(['main.tf']);
  expect(pathsIn(top, 'a/main.tf')).toEqual(['main.tf']);
  expect(pathsIn(join(top, 'c'), '../a', '../b')).toEqual(['a/main.tf', 'b/main.tf']);
});

test('a repository that git will not open is a plain folder, and the reason is kept', () => {
  const workspace = openWorkspace(folderWith({ '.git': 'damaged', 'main.tf': '' }), [], []);
  expect(workspace).toMatchObject({ inGit: false, refusal: expect.stringContaining('invalid gitfile') });
  expect(workspace.snapshot.paths()).toEqual(['main.tf']);
});

test('symlinks stay links, and a FIFO is refused without being opened', () => {
  const top = folderWith({
    'secret.txt': 'x',
    'in/a.tf': 'a',
    'in/b.tf': { link: 'a.tf' },
    'in/out.tf': { link: '../secret.txt' },
    'in/loop': { link: '.' },
  });
  execFileSync('mkfifo', [join(top, 'in/pipe.tf')]);
  const { snapshot } = openWorkspace(top, ['in'], []);
  expect(snapshot.readText('loop/b.tf')).toEqual({ path: 'a.tf', text: 'a' });
  expect(snapshot.readText('out.tf')).toMatchObject({ failure: 'outside' });
  expect(snapshot.readText('pipe.tf')).toMatchObject({ reason: 'cannot be read: it is not a regular file' });
});

test("a file that cannot be read gives the cause, without the machine's path", () => {
  const top = folderWith({ 'a.tf': '' });
  const { snapshot } = openWorkspace(top, [], []);
  rmSync(join(top, 'a.tf'));
  expect(snapshot.readText('a.tf')).toMatchObject({ reason: 'cannot be read: no such file or directory' });
});

test('a var file is read even if it is ignored or outside', () => {
  const outer = folderWith({ 'far.tfvars': 'far' });
  const top = repositoryWith({ '.gitignore': '*.tfvars', 'near.tfvars': 'near' }, join(outer, 'repo'));
  const { snapshot, varFiles, displayPath: nameOf } = openWorkspace(top, [], ['near.tfvars', '../far.tfvars']);
  expect(varFiles.map((path) => snapshot.textOf(path))).toEqual(['near', 'far']);
  expect(varFiles.map(nameOf)).toEqual(['near.tfvars', '../far.tfvars']);
});
