import { existsSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { openWorkspace } from '../../src/workspace/workspace.ts';
import { openMergeBase } from '../../src/snapshot/merge-base.ts';
import { Snapshot } from '../../src/snapshot/snapshot.ts';
import { commit, folderWith, git, repositoryWith, write } from '../support/cli.ts';

const open = (top, ref) => openMergeBase(top, ref, openWorkspace(top, [], []).snapshot.store);

test('compares the working tree with the merge base, not with the branch as it is now', async () => {
  const original = {
    'same.tf': 's',
    'é.tf': 'é\n',
    'edited.tf': '',
    'gone.tf': 'g',
    'staged.tf': 'st',
    'moved.tf': 'mv',
  };
  const top = repositoryWith({ ...original, 'link.tf': { link: 'same.tf' } });
  git(top, 'branch', 'topic');
  commit(top, { 'same.tf': 'main went on' });
  git(top, 'switch', '--quiet', 'topic');
  commit(top, { 'é.tf': 'committed' });
  git(top, 'mv', 'staged.tf', 'staged2.tf');
  renameSync(join(top, 'moved.tf'), join(top, 'moved2.tf'));
  for (const name of ['gone.tf', 'link.tf']) rmSync(join(top, name));
  write(top, { 'edited.tf': 'edited', 'new.tf': original['staged.tf'] });

  const { store, files, renames } = open(top, 'main');
  expect(files.join(' ')).toBe('edited.tf gone.tf link.tf moved.tf moved2.tf new.tf staged.tf staged2.tf é.tf');
  expect(Object.fromEntries(renames)).toEqual({ 'staged2.tf': 'staged.tf', 'moved2.tf': 'moved.tf' });

  const base = Snapshot.of(store);
  const texts = () => Object.fromEntries(base.paths().map((path) => [path, base.textOf(path)]));
  texts();
  await base.loadPending();
  expect(texts()).toEqual({ ...original, 'link.tf': 's' });
});

test.each(['nothing', '--output=written', '^main', 'main..main'])('refuses the ref %s', (ref) => {
  const top = repositoryWith({ 'main.tf': '' });
  expect(() => open(top, ref)).toThrow(`git knows no commit \`${ref}\``);
  expect(existsSync(join(top, 'written'))).toBe(false);
});

test('says how to deepen a shallow clone', () => {
  const origin = repositoryWith({ 'main.tf': '' });
  git(origin, 'branch', 'old');
  commit(origin);
  const clone = folderWith();
  git(clone, 'clone', '--quiet', '--depth=1', '--no-single-branch', `file://${origin}`, '.');
  expect(() => open(clone, 'origin/old')).toThrow(/no commit in common.*--unshallow/);
});
