import { describe, expect, test } from '@jest/globals';
import { badGateway, failWith, hourlyLimit, secondaryLimit, storeThenFail } from '../../support/fake-github/faults.ts';
import { FAULTY, many, opened, review, summaryOf } from './scenario.ts';

const FIX = '+    name  = "nodeSelector.pool"';

describe('the finding is posted exactly once after', () => {
  test.each([
    ['a 502 with the review stored', 'pulls/create-review', storeThenFail],
    ['a 502 with no review stored', 'pulls/create-review', badGateway],
    ['a 502 with the summary stored', 'issues/create-comment', storeThenFail],
    ['a 502 on a read', 'git/get-tree', badGateway],
    ['a 502 on a batch of files', 'graphql/Blob', badGateway],
  ])('%s', async (_, operation, fault) => {
    const { github, pull } = await opened({ 'main.tf': FAULTY });
    github.inject(operation, fault);
    const run = await review(pull);
    expect(run.commands.map(({ name }) => name)).toEqual(['error']);
    expect(pull.reviews).toHaveLength(1);
    expect(pull.suggestions).toHaveLength(1);
    expect(summaryOf(pull)).not.toContain(FIX);
  });

  test('rate limits, which are waited out', async () => {
    const { github, pull } = await opened({ 'main.tf': FAULTY });
    github.inject('pulls/list-files', hourlyLimit(120));
    github.inject('pulls/create-review', secondaryLimit(45));
    const { waits } = await review(pull);
    expect(waits).toContain(45_000);
    expect(Math.max(...waits)).toBeGreaterThan(110_000);
    expect(pull.suggestions).toHaveLength(1);
  });

  test.each([
    ['for as long as it asks', { 'retry-after': '7' }, 7000],
    ['for a minute', {}, 60_000],
  ])('a 429 that names no limit, which is waited out %s', async (_, headers, wait) => {
    const { github, pull } = await opened({ 'main.tf': FAULTY });
    github.inject('pulls/create-review', () => ({ status: 429, headers, body: { message: 'Too Many Requests' } }));
    expect((await review(pull)).waits).toContain(wait);
    expect(pull.suggestions).toHaveLength(1);
  });

  test('a truncated tree', async () => {
    const others = Object.fromEntries(many(9, (index) => [`docs/${index % 3}/${index}.md`, `Page ${index}`]));
    const { github, pull } = await opened({ 'envs/prod/main.tf': FAULTY }, others);
    github.limits.treeEntries = 4;
    await review(pull);
    expect(pull.suggestions).toMatchObject([{ path: 'envs/prod/main.tf' }]);
  });

  test('a file that GraphQL cuts short', async () => {
    const { github, pull } = await opened({ 'main.tf': FAULTY });
    github.limits.blobText = 100;
    await review(pull);
    expect(pull.suggestions).toHaveLength(1);
  });
});

describe('the finding goes into the summary, with its fix, after', () => {
  test.each([
    ['a 422', 'Line could not be resolved'],
    ['a 422 in older words', 'Pull request review thread line must be part of the diff'],
  ])('%s', async (_, message) => {
    const { github, pull } = await opened({ 'main.tf': FAULTY });
    github.inject('pulls/create-review', failWith(422, 'Unprocessable Entity', [message]));
    expect(await review(pull)).toMatchObject({ status: 1, writes: ['pulls/create-review', 'issues/create-comment'] });
    expect(summaryOf(pull)).toContain(FIX);
    expect(summaryOf(pull)).toContain(message);
  });

  test('a pending review, which is left alone until its owner submits it', async () => {
    const { github, pull } = await opened({ 'main.tf': FAULTY });
    github.login = 'maintainer';
    pull.reviews.push({ author: 'maintainer', body: 'Draft', pending: true });
    await review(pull);
    expect(summaryOf(pull)).toContain(FIX);
    expect(summaryOf(pull)).toContain('submit or delete it');

    pull.reviews[0].pending = false;
    await review(pull);
    expect(pull.suggestions).toHaveLength(1);
    expect(summaryOf(pull)).not.toContain(FIX);
  });

  test('a missing patch', async () => {
    const { github, pull } = await opened({ 'main.tf': FAULTY });
    github.limits.patchLines = 5;
    expect(await review(pull)).toMatchObject({ status: 1, writes: ['issues/create-comment'] });
    expect(summaryOf(pull)).toContain(FIX);
  });

  test('a list of files that GitHub cannot produce', async () => {
    const { github, pull } = await opened({ 'main.tf': FAULTY });
    github.inject('pulls/list-files', failWith(422, 'Sorry, this diff is taking too long to generate.'));
    expect((await review(pull)).status).toBe(1);
    expect(summaryOf(pull)).toContain(FIX);
  });

  test('more than 3,000 changed files', async () => {
    const { github, pull } = await opened({
      ...Object.fromEntries(many(3001, (index) => [`assets/${index}.txt`, 'x\n'])),
      'main.tf': FAULTY,
    });
    expect((await review(pull)).status).toBe(1);
    expect(github.requests.filter(({ operation }) => operation === 'pulls/list-files')).toHaveLength(30);
    expect(summaryOf(pull)).toContain(FIX);
    expect(summaryOf(pull)).toContain('only 3000');
  });
});

describe('annotations and the job summary keep the verdict', () => {
  test.each([
    ['a read-only token', { contents: 'read', 'pull-requests': 'read' }],
    ['a token that cannot even read pull requests', { contents: 'read' }],
  ] as const)('with %s', async (_, permissions) => {
    const { github, pull } = await opened({ 'main.tf': FAULTY });
    github.permissions = permissions;
    const run = await review(pull);
    expect(run).toMatchObject({ status: 1, outputs: { errors: '1' } });
    expect(run.commands).toContainEqual(expect.objectContaining({ name: 'error', file: 'main.tf' }));
    expect(run.summary).toContain(FIX);
    expect(run.summary).toContain('Add `pull-requests: write`');
  });

  test('when the rate limit lasts too long to wait, and no permission is blamed', async () => {
    const { github, pull } = await opened({ 'main.tf': FAULTY });
    github.inject('pulls/create-review', hourlyLimit(3000));
    const run = await review(pull);
    expect(run.status).toBe(1);
    expect(run.summary).toContain(FIX);
    expect(run.summary).toContain('rate limit is used up');
    expect(run.summary).not.toContain('permissions');
  });
});

test('a token that cannot read the code fails the step and names the permission', async () => {
  const { github, pull } = await opened({ 'main.tf': FAULTY });
  github.permissions = { 'pull-requests': 'write' };
  const run = await review(pull, { 'fail-on': 'never' });
  expect(run.status).toBe(1);
  expect(run.commands).toMatchObject([{ name: 'error', message: expect.stringContaining('Add `contents: read`') }]);
});

describe('a one-file pull request among 2,000 .tf files', () => {
  const network = (index: number) => `resource "aws_subnet" "subnet_${index}" {\n  cidr_block = "10.0.0.0/24"\n}\n`;
  const base = Object.fromEntries(many(2000, (index) => [`stacks/${index % 200}/part${index}.tf`, network(index)]));

  test.each([
    [60, false],
    [20, true],
  ])('takes at most %i requests (checkout: %s)', async (budget, checkout) => {
    const { github, pull } = await opened({ 'stacks/7/part7.tf': FAULTY }, base);
    github.push('main', { 'stacks/8/part8.tf': network(9999) });
    const run = await review(pull, {}, { checkout });
    expect(pull.suggestions).toHaveLength(1);
    expect(run.requests.length).toBeLessThanOrEqual(budget);
  });
});
