import { describe, expect, test } from '@jest/globals';
import { issueComment } from '../../support/fake-github/events.ts';
import { meanwhile } from '../../support/fake-github/faults.ts';
import { runAction } from '../../support/fake-github/runner.ts';
import { CLEAN, FAULTY, opened, review, say } from './scenario.ts';

const FIX = '/eks-addon-doctor fix';

describe('`/eks-addon-doctor fix`', () => {
  test('gets a reaction, a follow-up and an answer, and lasts across pushes', async () => {
    const { github, pull } = await opened({ 'main.tf': FAULTY });
    const { comment, run, answer } = await say(pull, `${FIX}\r\nplease`);
    const followUp = github.pulls[1];
    expect(run.status).toBe(0);
    expect(comment.reactions).toEqual(['eyes']);
    expect(answer).toContain(followUp.url);
    expect(followUp.read('main.tf')).toBe(CLEAN);

    expect((await runAction(issueComment(pull, comment))).writes).toEqual(['reactions/create-for-issue-comment']);

    pull.push({ 'more/main.tf': FAULTY });
    await review(pull);
    expect(followUp.read('more/main.tf')).toBe(CLEAN);
  });

  test('is kept for the next run when the head moves during its own', async () => {
    const { github, pull } = await opened({ 'main.tf': FAULTY });
    github.inject(
      'graphql/Blob',
      meanwhile(() => pull.push({ 'README.md': 'Later' })),
    );
    expect((await say(pull, FIX)).answer).toContain('moved on');
    expect(github.pulls).toHaveLength(1);
    await review(pull);
    expect(github.pulls).toHaveLength(2);
  });

  test('opens a new follow-up after a person closed one, if it is given again', async () => {
    const { github, pull } = await opened({ 'main.tf': FAULTY });
    await say(pull, FIX);
    github.pulls[1].close();
    await review(pull);
    expect(github.pulls).toHaveLength(2);
    await say(pull, FIX);
    expect(github.pulls.map(({ closed }) => Boolean(closed))).toEqual([false, true, false]);
  });

  test.each([
    ['there is nothing to fix', { 'main.tf': CLEAN }, {}, 'nothing to fix'],
    ['the branch is in a fork', { 'main.tf': FAULTY }, { fork: 'outsider' }, '+++ b/main.tf'],
    ['the branch is our own', { 'main.tf': FAULTY }, { branch: 'eks-addon-doctor/x/pr-9' }, 'no follow-up of its own'],
    ['the run fails', { '.eks-addon-doctor.yml': 'rulez: 1\n' }, {}, '/actions/runs/1'],
  ])('says so when %s', async (_, files, options, words) => {
    const { github, pull } = await opened(files, {}, options);
    expect((await say(pull, FIX)).answer).toContain(words);
    expect(github.pulls).toHaveLength(1);
  });
});

test('a mistyped command is answered with the right ones', async () => {
  const { github, pull } = await opened({ 'main.tf': FAULTY });
  const { comment, answer } = await say(pull, '/eks-addon-doctor fixx');
  expect(comment.reactions).toEqual(['confused']);
  expect(answer).toContain('`/eks-addon-doctor import coredns`');
  await review(pull);
  expect(github.pulls).toHaveLength(1);
});

describe('no command is taken from', () => {
  test.each(['triager', 'outsider'])('a %s, whatever the payload says of them', async (author) => {
    const { pull } = await opened({ 'main.tf': FAULTY });
    const { comment, run } = await say(pull, FIX, author);
    expect(run).toMatchObject({ status: 0, writes: ['reactions/create-for-issue-comment'] });
    expect(comment.reactions).toEqual(['-1']);
  });

  test('a bot, a quotation, an edit or an issue', async () => {
    const { github, pull } = await opened({ 'main.tf': FAULTY });
    github.roles.set('helper[bot]', 'write');
    const command = issueComment(pull, pull.comment('maintainer', FIX));
    const runs = await Promise.all([
      runAction(issueComment(pull, pull.comment('helper[bot]', FIX))),
      runAction(issueComment(pull, pull.comment('maintainer', `> ${FIX}`))),
      runAction({ ...command, payload: { ...command.payload, action: 'edited' } }),
      runAction({ ...command, payload: { ...command.payload, issue: { number: 1 } } }),
    ]);
    expect(runs.map(({ status }) => status)).toEqual([0, 0, 0, 0]);
    expect(github.requests).toEqual([]);
  });

  test('a forged answer', async () => {
    const { github, pull } = await opened({ 'main.tf': FAULTY });
    pull.comment('outsider', FIX);
    pull.comment('outsider', '<!-- eks-addon-doctor:v1 default asked-fix-1 -->\nNoted.');
    await review(pull);
    expect(github.pulls).toHaveLength(1);
  });
});
