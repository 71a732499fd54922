// first-release.json holds a pull request, and everything that release 1.0.0 wrote when it ran on it, and when it
// ran on a branch with the same files. Only the server's address was replaced.
import { readFileSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { onBranch } from '../../support/fake-github/events.ts';
import { runAction } from '../../support/fake-github/runner.ts';
import { opened, repository, review, summariesOf } from './scenario.ts';

const release = JSON.parse(readFileSync(new URL('first-release.json', import.meta.url), 'utf8'));

test('carries on with the config, ignore comments, threads and follow-up of the first release', async () => {
  // The follow-up's commit message holds a checksum of its parent, so the repository must be exactly as it was.
  const { github, pull } = await opened(release.changes, { ...release.base, 'README.md': null });
  const { branch, title, body, message, files } = release.followUp;
  const followUp = github.addPull({ branch, base: pull.branch, author: github.login, title, body });
  const commit = github.git.commit(followUp.ref, pull.head, files, message);
  pull.threads.push(...release.threads.map((thread) => ({ ...thread, id: github.nextId() })));
  pull.comment(github.login, release.summary);

  const run = await review(pull, release.inputs);
  expect(run).toMatchObject({ status: release.status, outputs: { ...release.outputs, 'follow-up-url': followUp.url } });
  // Fields may be added, and sentences may be reworded.
  const prose = new Set(['message', 'title', 'effect', 'reason']);
  const shape = JSON.parse(JSON.stringify(release.report), (key, value) =>
    prose.has(key) && value ? expect.any(String) : value,
  );
  expect(run.report).toMatchObject(shape);
  expect(pull.threads.map(({ resolvedBy }) => resolvedBy)).toEqual([undefined, undefined]);
  expect(summariesOf(pull)).toHaveLength(1);
  expect(followUp.head).toBe(commit);

  pull.push({ 'prod/values.yaml': files['prod/values.yaml'] });
  await review(pull, release.inputs);
  expect(pull.threads.map(({ resolvedBy }) => resolvedBy)).toEqual([github.login, undefined]);
  expect(github.git.run('rev-parse', `${followUp.head}^`)).toBe(pull.head);
  expect(github.pulls).toHaveLength(2);
});

test.each(['open', 'closed'])("does not repeat the first release's %s follow-up for a branch", async (state) => {
  const github = await repository({ ...release.base, ...release.changes, 'README.md': null });
  const { branch, title, body, message } = release.branchFollowUp;
  const followUp = github.addPull({ branch, base: 'main', author: github.login, title, body });
  const commit = github.git.commit(followUp.ref, followUp.baseTip, release.followUp.files, message);
  if (state === 'closed') followUp.close();

  await runAction(onBranch(github), release.inputs);
  expect(github.pulls).toHaveLength(1);
  expect(followUp.head).toBe(commit);
  if (state === 'closed') return;

  // It knows the commit as its own, so it replaces it when the branch moves.
  github.openPull({ 'prod/values.yaml': release.followUp.files['prod/values.yaml'] }).merge();
  await runAction(onBranch(github), release.inputs);
  expect(github.git.run('rev-parse', `${followUp.head}^`)).toBe(followUp.baseTip);
});
