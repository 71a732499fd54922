import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { FakeGitHub } from './github.ts';
import type { Pull } from './pull.ts';

const numbered = (change = (line: string) => line) =>
  Array.from({ length: 30 }, (_, index) => change(`line ${index + 1}\n`)).join('');

let github: FakeGitHub;
let pull: Pull;

beforeAll(async () => {
  github = await FakeGitHub.start({ 'a.tf': numbered(), 'b.tf': numbered() });
  // Two hunks: lines 2 to 8, and 22 to 28.
  pull = github.openPull({ 'a.tf': numbered((line) => (/ 2?5\n/.test(line) ? line.toUpperCase() : line)) });
});

afterAll(() => github.stop());

async function post(url: string, body: object) {
  const headers = { authorization: `token ${github.token}` };
  return (await fetch(url, { method: 'POST', headers, body: JSON.stringify(body) })).status;
}

const postReview = (...comments: object[]) =>
  post(`${github.apiUrl}/repos/acme/infra/pulls/1/reviews`, {
    commit_id: pull.head,
    event: 'COMMENT',
    body: 'Review',
    comments: comments.map((more) => ({ path: 'a.tf', side: 'RIGHT', body: '```suggestion\nnew\n```', ...more })),
  });

const range = (first: number, last: number) => ({ start_line: first, start_side: 'RIGHT', line: last });

test.each([
  ['a line outside the hunks', { line: 9 }],
  ['a file outside the diff', { path: 'b.tf', line: 5 }],
  ['a range across hunks', range(8, 22)],
  ['a range of one line', range(5, 5)],
  ['a body that is too long', { line: 5, body: 'x'.repeat(65_537) }],
])('the fake refuses a whole review for %s', async (_, comment) => {
  expect(await postReview({ line: 2 }, comment)).toBe(422);
  expect(pull.threads).toEqual([]);
});

test('the fake notes what the API descriptions do not allow', async () => {
  await postReview({ line: 'five' });
  await post(`${github.apiUrl}/repos/acme/infra/issues/1/comments`, { body: 'Text', colour: 'red' });
  await post(`${github.apiUrl}/repos/acme/infra/nonsense`, {});
  await post(github.graphqlUrl, { query: 'query { viewer { shoeSize } }' });
  expect(github.violations).toHaveLength(4);
});

test('the fake commits only the suggestions that GitHub would, where their lines are now', async () => {
  expect(await postReview(range(4, 5), range(25, 26), { line: 26 }, { line: 7 })).toBe(200);
  const [overDeletion, wide, narrow, edited] = pull.threads;
  pull.push({ 'a.tf': `top\n${pull.read('a.tf').replace('line 7', 'seven')}` });

  expect(() => pull.commitSuggestions([overDeletion])).toThrow('Cannot be committed');
  expect(() => pull.commitSuggestions([edited])).toThrow('Cannot be committed');
  expect(() => pull.commitSuggestions([wide, narrow])).toThrow('overlap');
  pull.commitSuggestions([wide]);
  expect(pull.read('a.tf')).toContain('line 24\nnew\nline 27\n');
});
