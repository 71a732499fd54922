import { describe, expect, test } from '@jest/globals';
import { mergeGroup } from '../../support/fake-github/events.ts';
import { failWith } from '../../support/fake-github/faults.ts';
import { runAction } from '../../support/fake-github/runner.ts';
import { CLEAN, CONFIG, FAULTY, filler, many, opened, release, review, summaryOf } from './scenario.ts';

describe('when GitHub cannot compare the commits', () => {
  const tooLarge = failWith(422, 'Server Error: Sorry, this diff is taking too long to generate.');

  test('the merge base is found in the histories', async () => {
    const { github, pull } = await opened(
      { 'old/main.tf': `# A note.\n${FAULTY}`, 'new/main.tf': FAULTY },
      { 'old/main.tf': FAULTY },
    );
    // The base fixes the old fault, which would look new if its tip were taken for the merge base.
    github.push('main', { 'old/main.tf': CLEAN });
    many(4, (index) => github.push('main', { 'notes.txt': filler(index + 1) }));
    pull.push({ 'more.txt': 'More.\n' });
    github.limits.pageSize = 2;
    github.inject('repos/compare-commits-with-basehead', tooLarge);
    expect((await review(pull)).report.findings).toMatchObject([{ file: 'new/main.tf' }]);
    expect(pull.suggestions).toHaveLength(1);
  });

  test('a moved root is recognised in the trees', async () => {
    const { github, pull } = await opened({ 'a/main.tf': null, 'b/main.tf': FAULTY }, { 'a/main.tf': FAULTY });
    github.inject('repos/compare-commits-with-basehead', tooLarge);
    expect(await runAction(mergeGroup(pull))).toMatchObject({ status: 0, report: { findings: [] } });
  });
});

test('the config is read from the tip of the base, which the event does not name', async () => {
  const { github, pull } = await opened({ 'main.tf': FAULTY });
  const tip = github.push('main', { [CONFIG]: 'rules:\n  helm-ignored-value: off\n' });
  expect(pull.toJSON().base.sha).not.toBe(tip);
  expect(await review(pull)).toMatchObject({ status: 0, report: { findings: [] } });
  pull.push({ 'more.txt': 'More.\n' });
  expect(pull.toJSON().base.sha).toBe(tip);
});

test("without `viewerDidAuthor`, a thread is known by its author's login and kind of account", async () => {
  const { github, pull } = await opened({ 'main.tf': FAULTY });
  github.recognizesViewer = false;
  await review(pull);
  expect((await review(pull)).writes).toEqual([]);

  // GraphQL gives a person of this name the same login as the workflow.
  pull.threads[0].author = 'github-actions';
  await review(pull);
  expect(pull.threads.map(({ author }) => author)).toEqual(['github-actions', github.login]);
});

test('findings with one cause on one line share a comment, with a marker each', async () => {
  const values = (keys: string) => ({ 'main.tf': release(`\n  values = [yamlencode({ ${keys} })]\n`) });
  const markers = () =>
    pull.threads.map(({ body }) => body.match(/^<!-- eks-addon-doctor:v1 default \w+ -->$/gm)?.length);
  const { pull } = await opened(values('replicaCont = 3, logLevl = "debug"'));
  await review(pull);
  expect(markers()).toEqual([2]);
  expect((await review(pull)).writes).toEqual([]);

  pull.push(values('replicaCount = 3, logLevel = "debug"'));
  await review(pull);
  expect(pull.threads).toMatchObject([{ resolvedBy: pull.github.login }]);
});

test('a clean version bump in a module that twelve roots share gets a short summary', async () => {
  const others = many(
    14,
    (index) => `resource "helm_release" "app${index}" {
  name       = "app${index}"
  repository = "https://charts.example.com/applications"
  chart      = "application-${index}"
}
`,
  ).join('\n');
  const roots = many(12, (index) => [
    `clusters/c${index}/main.tf`,
    'module "addons" {\n  source = "../../modules/addons"\n}\n',
  ]);
  const { pull } = await opened(
    { 'modules/addons/main.tf': release('', { version: '1.6.0' }) },
    { 'modules/addons/main.tf': release(), 'modules/addons/others.tf': others, ...Object.fromEntries(roots) },
  );
  const run = await review(pull);
  expect(summaryOf(pull)).toMatch(/`aws-load-balancer-controller` from `1.5.5` to `1.6.0`.*\n.*in 12 roots\)\n/);
  expect(summaryOf(pull).length).toBeLessThan(4000);
  expect(run.summary.match(/main.tf:1`|others.tf:\d+`/g)).toHaveLength(15);
});
