import { describe, expect, test } from '@jest/globals';
import { meanwhile } from '../../support/fake-github/faults.ts';
import { suggestionOf } from '../../support/fake-github/pull.ts';
import { CLEAN, FAULTY, filler, many, opened, release, review, set, summariesOf, summaryOf } from './scenario.ts';

async function reviewed(text = FAULTY) {
  const { github, pull } = await opened({ 'main.tf': text });
  await review(pull);
  expect(pull.threads).toHaveLength(1);
  return { github, pull, thread: pull.threads[0] };
}

describe('nothing is said twice', () => {
  test('on a rerun, after lines shift, or after a rebase', async () => {
    const { github, pull, thread } = await reviewed();
    expect(await review(pull)).toMatchObject({ status: 1, writes: [] });

    pull.push({ 'main.tf': filler(5) + FAULTY });
    expect((await review(pull)).writes).toEqual(['issues/update-comment']);
    expect(summaryOf(pull)).toContain('main.tf:18');

    github.push('main', { 'README.md': 'Moved on\n' });
    pull.rebase({ 'main.tf': filler(2) + FAULTY });
    expect((await review(pull)).writes).toEqual(['issues/update-comment']);

    pull.commitSuggestions([thread]);
    expect(pull.read('main.tf')).toBe(filler(2) + CLEAN);
  });

  test('after the file is renamed: the outdated comment shows the fix for the new name', async () => {
    const { pull, thread } = await reviewed();
    pull.push({ 'main.tf': null, 'addons.tf': FAULTY });
    await review(pull);
    expect(pull.threads).toEqual([thread]);
    expect(thread.resolvedBy).toBeUndefined();
    expect(suggestionOf(thread)).toBeUndefined();
    expect(thread.body).toContain('`addons.tf`\n```diff');
    expect((await review(pull)).writes).toEqual([]);
  });

  test('about an old fault in a folder that the pull request moves', async () => {
    const { pull } = await opened({ 'old/main.tf': null, 'new/main.tf': FAULTY }, { 'old/main.tf': FAULTY });
    expect((await review(pull)).status).toBe(0);
    expect(pull.threads).toEqual([]);
  });

  test('when our comments are on a later page', async () => {
    const { github, pull } = await opened({ 'a.md': 'a', 'b.md': 'b', 'c.md': 'c', 'main.tf': FAULTY });
    github.limits.pageSize = 2;
    many(5, (index) => pull.comment('author', `Comment ${index}`));
    await review(pull);
    pull.threads.unshift(...many(5, (id) => ({ ...pull.threads[0], id, author: 'maintainer', body: 'Why?' })));
    expect((await review(pull)).writes).toEqual([]);
    expect(pull.suggestions).toHaveLength(1);
  });
});

describe('a thread', () => {
  test('is marked as fixed where the token may not resolve it', async () => {
    const { github, pull, thread } = await reviewed();
    github.permissions.contents = 'read';
    pull.push({ 'main.tf': CLEAN });
    const run = await review(pull);
    expect(run.status).toBe(0);
    expect(run.log).toContain('`contents: write`');
    expect(thread.resolvedBy).toBeUndefined();
    expect(thread.body).toMatch(/^Fixed: .*has no effect/m);
    expect(suggestionOf(thread)).toBeUndefined();
    expect((await review(pull)).writes).toEqual([]);
  });

  test('that a person resolved stays as it is, and its finding still counts', async () => {
    const { pull, thread } = await reviewed();
    thread.resolvedBy = 'maintainer';
    const before = { ...thread };
    pull.push({ 'main.tf': null, 'addons.tf': FAULTY.replace('.pool"', '.pool" # on purpose') });
    expect(await review(pull)).toMatchObject({ status: 1, writes: ['issues/update-comment'] });
    expect(pull.threads).toEqual([before]);
    expect(summaryOf(pull)).toContain('`addons.tf`\n```diff');
  });

  test('is begun anew when a fixed fault comes back', async () => {
    const { pull } = await reviewed();
    pull.push({ 'main.tf': CLEAN });
    await review(pull);
    pull.push({ 'main.tf': FAULTY });
    await review(pull);
    expect(pull.suggestions).toEqual([pull.threads[1]]);
  });

  test('is not called fixed because its file has stopped parsing', async () => {
    const { pull, thread } = await reviewed();
    pull.push({ 'main.tf': `${FAULTY}resource {{\n` });
    await review(pull);
    expect(thread.resolvedBy).toBeUndefined();
    pull.push({ 'main.tf': FAULTY });
    await review(pull);
    expect(pull.threads.filter(({ resolvedBy }) => !resolvedBy)).toEqual([thread]);
  });
});

describe('a stale suggestion', () => {
  test('is replaced when its line was edited', async () => {
    const { github, pull, thread } = await reviewed();
    pull.push({ 'main.tf': FAULTY.replace('.pool"', '.pool" # pinned') });
    await review(pull);
    expect(thread.resolvedBy).toBe(github.login);
    expect(suggestionOf(thread)).toBeUndefined();
    pull.commitSuggestions();
    expect(pull.read('main.tf')).toBe(CLEAN.replace('.pool"', '.pool" # pinned'));
  });

  test('is withdrawn, and not called fixed, when a change elsewhere makes it wrong', async () => {
    const { pull, thread } = await reviewed();
    const both = set('controller.nodeSelector.pool', 'system') + set('nodeSelector.pool', 'other');
    pull.push({ 'main.tf': release(both) });
    await review(pull);
    expect(pull.threads.filter(suggestionOf)).toEqual([]);
    expect(pull.threads.filter(({ resolvedBy }) => !resolvedBy)).toHaveLength(1);
    expect(thread.body).not.toContain('Fixed');
  });

  test('is edited in place when its lines are unchanged', async () => {
    const { pull, thread } = await reviewed();
    const current = thread.body;
    thread.body = current.replace('"nodeSelector.pool"', '"what an older version suggested"');
    expect((await review(pull)).writes).toEqual(['pulls/update-review-comment']);
    expect(thread.body).toBe(current);
  });
});

describe('a comment is ours', () => {
  test('only if we wrote it, whatever marker it bears', async () => {
    const { pull, thread } = await reviewed();
    const forged = [
      Object.assign(thread, { author: 'outsider' }),
      Object.assign(pull.comments[0], { author: 'outsider' }),
    ];
    const before = structuredClone(forged);
    await review(pull);
    expect(forged).toEqual(before);
    expect(pull.threads).toHaveLength(2);
    expect(summariesOf(pull)).toHaveLength(1);
  });

  test('only if the marker opens it: another workflow may quote one', async () => {
    const { github, pull } = await opened({ 'main.tf': FAULTY });
    const body = 'Plan output:\n<!-- eks-addon-doctor:v1 default summary -->\n';
    const quoting = pull.comment(github.login, body);
    await review(pull);
    expect(quoting.body).toBe(body);
    expect(summariesOf(pull)).toHaveLength(1);
  });

  test('only under our name, so that the jobs of a matrix leave each other alone', async () => {
    const { pull } = await opened({ 'prod/main.tf': FAULTY, 'staging/main.tf': FAULTY });
    await Promise.all(['prod', 'staging'].map((name) => review(pull, { name, paths: name })));
    pull.push({ 'prod/main.tf': CLEAN });
    expect((await review(pull, { name: 'prod', paths: 'prod' })).status).toBe(0);
    expect(pull.suggestions.map(({ path }) => path)).toEqual(['staging/main.tf']);
    expect(summaryOf(pull, 'staging')).toContain('1 error');
    expect(summaryOf(pull, 'prod')).not.toContain('1 error');
  });
});

test.each(['graphql/Blob', 'graphql/reviewThreads'])('nothing is written if the head moves during %s', async (read) => {
  const { github, pull } = await opened({ 'main.tf': FAULTY });
  github.inject(
    read,
    meanwhile(() => pull.push({ 'main.tf': filler(3) + FAULTY })),
  );
  const run = await review(pull, { 'follow-up': 'all' });
  expect(run).toMatchObject({ status: 1, writes: [] });
  expect(run.summary).toContain('moved on');
});
