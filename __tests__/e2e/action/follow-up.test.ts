import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { onBranch, pullRequestTarget } from '../../support/fake-github/events.ts';
import { meanwhile, storeThenFail } from '../../support/fake-github/faults.ts';
import { runAction } from '../../support/fake-github/runner.ts';
import { CLEAN, FAULTY, opened, repository, review, summaryOf, TWICE_FAULTY } from './scenario.ts';

const ALL = { 'follow-up': 'all' };
const BRANCH = 'eks-addon-doctor/default/pr-1';

async function followedUp() {
  const { github, pull } = await opened({ 'main.tf': FAULTY });
  await review(pull, ALL);
  return { github, pull, followUp: github.pulls[1] };
}

const changedIn = (pull) => pull.files().map(({ filename }) => filename);

describe('the follow-up of a pull request', () => {
  test("holds every fix, targets the author's branch, and makes the run green once merged", async () => {
    const script = { mode: '100755', content: FAULTY };
    const { github, pull } = await opened({ 'a/main.tf': TWICE_FAULTY.replaceAll('\n', '\r\n'), 'b/main.tf': script });
    const run = await review(pull, ALL);
    const followUp = github.pulls[1];
    expect(followUp).toMatchObject({ branch: BRANCH, base: 'feature', title: 'Fix 3 EKS add-on findings in #1' });
    expect(changedIn(followUp)).toEqual(['a/main.tf', 'b/main.tf']);
    expect(followUp.read('a/main.tf')).toBe(CLEAN.replaceAll('\n', '\r\n'));
    expect(github.git.tree(followUp.head, true)).toContainEqual(
      expect.objectContaining({ path: 'b/main.tf', mode: '100755' }),
    );
    expect(followUp.body.match(/(?<=^### ).*/gm)).toEqual([
      'What changes',
      'What the plan should show',
      'Check first',
      'Confirm afterwards',
      'How to undo it',
    ]);
    expect(run.outputs['follow-up-url']).toBe(followUp.url);
    expect(pull.reviews[0].body).toContain(followUp.url);
    expect(summaryOf(pull)).toContain(followUp.url);

    expect(await review(pull, ALL)).toMatchObject({ writes: [], outputs: { 'follow-up-url': followUp.url } });

    followUp.merge();
    expect(await review(pull, ALL)).toMatchObject({ status: 0, outputs: { 'follow-up-url': '' } });
    expect(github.branches()).toEqual(['feature', 'main']);
  });

  test('is not opened with `imports` for other fixes', async () => {
    const { github, pull } = await opened({ 'main.tf': FAULTY });
    await review(pull, { 'follow-up': 'imports' });
    expect(github.branches()).toEqual(['feature', 'main']);
  });

  test('follows a new head, closes when it is not needed, and gives way to a new one when it is again', async () => {
    const { github, pull, followUp } = await followedUp();
    pull.push({ 'more/main.tf': FAULTY });
    await review(pull, ALL);
    expect(github.git.run('rev-parse', `${followUp.head}^`)).toBe(pull.head);
    expect(changedIn(followUp)).toEqual(['main.tf', 'more/main.tf']);
    expect(followUp.title).toContain('2 EKS add-on findings');

    pull.push({ 'main.tf': CLEAN, 'more/main.tf': null });
    await review(pull, ALL);
    expect(followUp.closed).toMatchObject({ merged: false });
    expect(github.tip(BRANCH)).toBeUndefined();

    pull.push({ 'main.tf': FAULTY });
    await review(pull, ALL);
    expect(github.pulls.filter(({ closed }) => !closed).map(({ number }) => number)).toEqual([1, 3]);
  });

  test('is scanned, but gets no follow-up itself', async () => {
    const { github, followUp } = await followedUp();
    followUp.push({ 'more/main.tf': FAULTY });
    expect((await review(followUp, ALL)).status).toBe(1);
    await runAction(onBranch(github, 'push', BRANCH), ALL);
    expect(github.pulls).toHaveLength(2);
  });

  test('is not opened again once a person has closed it', async () => {
    const { github, pull, followUp } = await followedUp();
    followUp.close();
    github.deleteBranch(BRANCH);
    pull.push({ 'more/main.tf': FAULTY });
    await review(pull, ALL);
    expect(github.pulls).toHaveLength(2);
    expect(github.tip(BRANCH)).toBeUndefined();
    expect(summaryOf(pull)).toContain(`${followUp.url} was closed`);
  });

  test('moves to the base branch when its parent is squashed into it', async () => {
    const { github, pull, followUp } = await followedUp();
    github.push('main', { 'unrelated/main.tf': FAULTY });
    pull.merge({ squash: true });
    expect((await review(pull, ALL)).status).toBe(0);
    expect(followUp.base).toBe('main');
    expect(followUp.files()).toMatchObject([{ filename: 'main.tf', status: 'modified' }]);
    expect(followUp.read('main.tf')).toBe(CLEAN);
    expect((await review(pull, ALL)).writes).toEqual([]);
  });

  test('closes when its parent is closed', async () => {
    const { github, pull, followUp } = await followedUp();
    pull.close();
    await review(pull, ALL);
    expect(followUp.closed).toBeDefined();
    expect(github.tip(BRANCH)).toBeUndefined();
  });

  test.each(['git/create-ref', 'pulls/create'])('is opened once despite a 502 after %s', async (operation) => {
    const { github, pull } = await opened({ 'main.tf': FAULTY });
    github.inject(operation, storeThenFail);
    const run = await review(pull, ALL);
    expect(github.pulls).toHaveLength(2);
    expect(run.outputs['follow-up-url']).toBe(github.pulls[1].url);
  });
});

describe("a person's work on the follow-up survives", () => {
  test('a new head, and the end of the need for it', async () => {
    const { pull, followUp } = await followedUp();
    const theirs = followUp.push({ 'notes.md': 'Mine' });
    pull.push({ 'more/main.tf': FAULTY });
    await review(pull, ALL);
    expect(summaryOf(pull)).toContain('no longer updated');
    pull.push({ 'main.tf': CLEAN, 'more/main.tf': null });
    await review(pull, ALL);
    expect(followUp).toMatchObject({ head: theirs, closed: undefined });
  });

  test('when it was amended into our commit', async () => {
    const { github, pull, followUp } = await followedUp();
    const message = github.git.run('show', '-s', '--format=%B', followUp.head);
    const amended = github.git.commit(followUp.ref, pull.head, { 'main.tf': `# Mine\n${CLEAN}` }, message);
    await review(pull, ALL);
    expect(followUp.head).toBe(amended);
  });

  test('when it is pushed during the run', async () => {
    const { github, pull, followUp } = await followedUp();
    pull.push({ 'more/main.tf': FAULTY });
    github.inject(
      'git/create-commit',
      meanwhile(() => followUp.push({ 'notes.md': 'Mine' })),
    );
    await review(pull, ALL);
    expect(followUp.read('notes.md')).toBe('Mine');
  });
});

describe('where no follow-up can be opened', () => {
  test('a fork gets a patch that git applies', async () => {
    const { github, pull } = await opened({ 'main.tf': TWICE_FAULTY }, {}, { fork: 'outsider' });
    const { workspace } = await runAction(pullRequestTarget(pull), ALL);
    expect(github.branches()).toEqual(['main']);
    expect(summaryOf(pull)).toContain('cannot write to a fork');

    github.git.checkOut(pull.head, workspace);
    const input = /```diff\n([^]*?)```/.exec(summaryOf(pull))?.[1];
    execFileSync('git', ['apply', '--ignore-whitespace'], { cwd: workspace, input });
    expect(readFileSync(join(workspace, 'main.tf'), 'utf8')).toBe(CLEAN);
  });

  test('a token that cannot push is told the permission, and the review is still posted', async () => {
    const { github, pull } = await opened({ 'main.tf': FAULTY });
    github.permissions.contents = 'read';
    await review(pull, ALL);
    expect(summaryOf(pull)).toContain('Add `contents: write`');
    expect(summaryOf(pull)).toContain('+++ b/main.tf');
    expect(pull.suggestions).toHaveLength(1);
  });

  test('a repository that forbids it is told the setting and gets a compare link, which a person can use', async () => {
    const { github, pull } = await opened({ 'main.tf': FAULTY });
    github.actionsMayOpenPulls = false;
    await review(pull, ALL);
    expect(summaryOf(pull)).toContain('Allow GitHub Actions to create and approve pull requests');
    expect(summaryOf(pull)).toContain(`/compare/feature...${BRANCH}?expand=1`);

    const byHand = github.addPull({ branch: BRANCH, base: 'feature', author: 'author', title: 'Mine', body: 'Mine' });
    pull.push({ 'more/main.tf': FAULTY });
    await review(pull, ALL);
    expect(changedIn(byHand)).toEqual(['main.tf', 'more/main.tf']);
    expect(byHand).toMatchObject({ title: 'Mine', body: 'Mine' });
  });
});

describe('the follow-up of a branch', () => {
  test('targets that branch, converges, and leaves out what a person declined', async () => {
    const github = await repository({ 'main.tf': FAULTY });
    await runAction(onBranch(github, 'schedule'), ALL);
    expect(github.pulls).toMatchObject([{ branch: 'eks-addon-doctor/default/branch-main', base: 'main' }]);
    expect((await runAction(onBranch(github), ALL)).writes).toEqual([]);

    github.pulls[0].close();
    expect((await runAction(onBranch(github), ALL)).writes).toEqual([]);
    github.push('main', { 'more/main.tf': FAULTY });
    await runAction(onBranch(github), ALL);
    expect(changedIn(github.pulls[1])).toEqual(['more/main.tf']);
  });

  test('is not written once the branch has moved', async () => {
    const github = await repository({ 'main.tf': FAULTY });
    const event = onBranch(github);
    github.push('main', { 'main.tf': CLEAN });
    expect((await runAction(event, ALL)).writes).toEqual([]);
  });

  test("does not repeat a merged pull request's follow-up, but keeps that one up to date", async () => {
    const { github, pull, followUp } = await followedUp();
    pull.merge({ squash: true });
    const run = await runAction(onBranch(github), ALL);
    expect(github.pulls).toHaveLength(2);
    expect(followUp.base).toBe('main');
    expect(run.outputs['follow-up-url']).toBe(followUp.url);

    github.push('main', { 'main.tf': CLEAN });
    await runAction(onBranch(github), ALL);
    expect(followUp.closed).toBeDefined();
  });
});
