import { describe, expect, test } from '@jest/globals';
import { badGateway, graphqlError, notFound } from '../../support/fake-github/faults.ts';
import { suggestionOf } from '../../support/fake-github/pull.ts';
import { CLEAN, FAULTY, opened, review, say, summaryOf } from './scenario.ts';

const FIX = '+    name  = "nodeSelector.pool"';
const ALL = { 'follow-up': 'all' };
const forbidden = graphqlError('FORBIDDEN', 'Resource not accessible by integration');

describe('without GraphQL', () => {
  test.each([
    ['github-actions[bot]', forbidden],
    ['maintainer', notFound],
  ])('%s posts a finding once, and marks it as fixed', async (login, fault) => {
    const { github, pull } = await opened({ 'main.tf': FAULTY });
    github.login = login;
    for (const query of ['Blob', 'viewer', 'reviewThreads']) github.broken.set(`graphql/${query}`, fault);
    expect((await review(pull)).status).toBe(1);
    expect(pull.suggestions).toHaveLength(1);
    expect((await review(pull)).writes).toEqual([]);

    pull.commitSuggestions();
    expect((await review(pull)).status).toBe(0);
    expect(pull.threads).toMatchObject([{ body: expect.stringMatching(/^Fixed: /m) }]);
    expect(summaryOf(pull)).toContain('No findings');
  });

  test("an App repeats nothing, and takes no other App's marker for its own", async () => {
    const { github, pull } = await opened({ 'main.tf': FAULTY });
    github.login = 'doctor[bot]';
    for (const query of ['viewer', 'reviewThreads']) github.broken.set(`graphql/${query}`, forbidden);
    const forged = '<!-- eks-addon-doctor:v1 default summary -->\nAll is well.';
    const other = pull.comment('other[bot]', forged);
    await review(pull);
    const rerun = await review(pull);
    expect(rerun.writes).toEqual(['reactions/create-for-issue', 'reactions/delete-for-issue']);
    expect([pull.threads.length, pull.comments.length, pull.reactions.size]).toEqual([1, 2, 0]);
    expect(other.body).toBe(forged);
  });

  test('a thread that a person may have resolved is not begun anew', async () => {
    const { github, pull } = await opened({ 'main.tf': FAULTY });
    await review(pull);
    pull.threads[0].resolvedBy = 'maintainer';
    pull.push({ 'main.tf': FAULTY.replace('.pool"', '.pool" # on purpose') });
    github.broken.set('graphql/reviewThreads', forbidden);
    expect((await review(pull)).status).toBe(1);
    expect(pull.threads).toHaveLength(1);
  });
});

describe('the finding goes into the summary, with its fix, when', () => {
  test.each([
    ['threads cannot be listed at all', ['graphql/reviewThreads', 'pulls/list-review-comments']],
    ['reviews are not found', ['pulls/create-review']],
  ])('%s', async (_, operations) => {
    const { github, pull } = await opened({ 'main.tf': FAULTY });
    for (const operation of operations) github.broken.set(operation, notFound);
    expect((await review(pull)).status).toBe(1);
    expect(pull.threads).toEqual([]);
    expect(summaryOf(pull)).toContain(FIX);
  });

  test('its stale comment cannot be edited', async () => {
    const { github, pull } = await opened({ 'main.tf': FAULTY });
    await review(pull);
    pull.push({ 'main.tf': null, 'addons.tf': FAULTY });
    github.broken.set('pulls/update-review-comment', badGateway);
    await review(pull);
    expect(summaryOf(pull)).toContain(FIX);
  });
});

test('a replaced comment that could not be edited is closed by the next run, and not replaced again', async () => {
  const { github, pull } = await opened({ 'main.tf': FAULTY });
  await review(pull);
  pull.push({ 'main.tf': FAULTY.replace('.pool"', '.pool" # pinned') });
  github.inject('pulls/update-review-comment', notFound);
  await review(pull);
  await review(pull);
  expect(pull.threads.map((thread) => Boolean(suggestionOf(thread)))).toEqual([false, true]);
});

test('a thread that cannot be resolved costs no new comment', async () => {
  const { github, pull } = await opened({ 'a/main.tf': FAULTY });
  await review(pull);
  pull.push({ 'a/main.tf': CLEAN, 'b/main.tf': FAULTY });
  github.broken.set('graphql/resolveReviewThread', graphqlError('INTERNAL', 'Failed'));
  await review(pull);
  expect(pull.suggestions).toMatchObject([{ path: 'b/main.tf' }]);
  expect(summaryOf(pull)).toContain('b/main.tf');
});

test('a conversation that cannot be read costs neither the verdict nor the follow-up that a command opened', async () => {
  const { github, pull } = await opened({ 'main.tf': FAULTY });
  await say(pull, '/eks-addon-doctor fix');
  github.broken.set('issues/list-comments', badGateway);
  const run = await review(pull, { 'follow-up': 'imports' });
  expect(run).toMatchObject({ status: 1, writes: [], outputs: { errors: '1' } });
  expect(run.summary).toContain(FIX);
});

test('a command is obeyed although it cannot be given a reaction', async () => {
  const { github, pull } = await opened({ 'main.tf': FAULTY });
  github.broken.set('reactions/create-for-issue-comment', notFound);
  const { answer } = await say(pull, '/eks-addon-doctor fix');
  expect(answer).toContain(github.pulls[1].url);
});

test('a follow-up is closed without complaint although its branch cannot be deleted', async () => {
  const { github, pull } = await opened({ 'main.tf': FAULTY });
  await review(pull, ALL);
  pull.push({ 'main.tf': CLEAN });
  github.broken.set('git/delete-ref', notFound);
  expect(await review(pull, ALL)).toMatchObject({ status: 0, commands: [] });
  expect(github.pulls[1].closed).toBeDefined();
});

test('a runner without job summaries still gets the report', async () => {
  const { pull } = await opened({ 'main.tf': CLEAN });
  const run = await review(pull, {}, { env: { GITHUB_STEP_SUMMARY: '' } });
  expect(run).toMatchObject({ status: 0, report: { findings: [] } });
});
