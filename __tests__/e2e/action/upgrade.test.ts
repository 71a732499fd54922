import { describe, expect, test } from '@jest/globals';
import { onBranch } from '../../support/fake-github/events.ts';
import { runAction } from '../../support/fake-github/runner.ts';
import { cluster, managedAddon, nodeGroup } from '../../support/upgrade-plans.ts';
import { FAULTY, opened, repository, review, say } from './scenario.ts';

const MAIN = cluster() + managedAddon('kube-proxy', '"v1.31.0-eksbuild.2"');
const UPGRADED = MAIN.replace('"1.31"', '"1.32"');
const COMMAND = '/eks-addon-doctor upgrade 1.32';

const push = (github, inputs = {}) => runAction(onBranch(github), { 'upgrade-to': '1.32', ...inputs });

describe('`upgrade-to`', () => {
  test('opens one draft for each stage, apart from the fixes, until the source is there', async () => {
    const github = await repository({ 'main.tf': MAIN, 'other/main.tf': FAULTY });
    await push(github, { 'follow-up': 'all' });
    const [fixes, first] = github.pulls;
    expect(fixes).toMatchObject({ branch: 'eks-addon-doctor/default/branch-main', draft: false });
    expect(first).toMatchObject({
      branch: 'eks-addon-doctor/default/upgrade-branch-main',
      base: 'main',
      draft: true,
      title: 'Kubernetes 1.32: upgrade the control plane to 1.32',
    });
    expect(first.files().map(({ filename }) => filename)).toEqual(['main.tf']);
    expect(first.read('main.tf')).toBe(UPGRADED);
    expect(first.body.match(/(?<=^#+ ).*/m)?.[0]).toBe('Was the last stage applied?');
    expect(first.body).toContain('aws eks describe-cluster --name main');
    expect(first.body).toContain('- [ ] Raise the `kube-proxy` add-on');
    expect(await push(github)).toMatchObject({ writes: [], outputs: { 'follow-up-url': first.url } });

    first.merge();
    await push(github);
    const second = github.pulls[2];
    expect(second).toMatchObject({ draft: true, title: 'Kubernetes 1.32: bring the add-ons up to 1.32' });
    second.merge();
    expect((await push(github)).summary).toContain('The source has reached Kubernetes 1.32.');
    expect(github.pulls).toHaveLength(3);
  });

  test('does not propose a closed stage again, and never puts another stage in an open pull request', async () => {
    const github = await repository({ 'main.tf': MAIN });
    await push(github);
    github.pulls[0].close();
    await push(github);
    expect(github.pulls).toHaveLength(1);

    github.pulls[0].closed = undefined;
    github.pulls[0].draft = false;
    github.openPull({ 'main.tf': UPGRADED }).merge();
    await push(github);
    expect(github.pulls[0].closed).toMatchObject({ merged: false });
    expect(github.pulls[2]).toMatchObject({ draft: true, closed: undefined });
  });

  test("keeps a person's commit", async () => {
    const github = await repository({ 'main.tf': MAIN });
    await push(github);
    const head = github.pulls[0].push({ 'notes.md': 'Mine' });
    await push(github);
    expect(github.pulls[0].head).toBe(head);
  });

  test('shows the plan in the summary when a person must act, and fails on a wrong version', async () => {
    const github = await repository({ 'main.tf': cluster('"1.32"') + nodeGroup('  ami_type = "AL2_x86_64"') });
    const { summary } = await push(github, { 'upgrade-to': '1.33' });
    expect(summary).toContain('**By hand:** Move the node group `workers` off Amazon Linux 2');
    expect((await push(github, { 'upgrade-to': '1.3' })).status).toBe(1);
    expect(github.pulls).toEqual([]);
  });
});

describe('`/eks-addon-doctor upgrade`', () => {
  test('puts one stage on the pull request, and goes on from the base once that is merged', async () => {
    const { github, pull } = await opened({ 'notes.md': 'Upgrade' }, { 'main.tf': MAIN });
    const { answer } = await say(pull, COMMAND);
    const first = github.pulls[1];
    expect(first).toMatchObject({ branch: 'eks-addon-doctor/default/upgrade-pr-1', base: 'feature', draft: true });
    expect(answer).toContain(first.url);

    first.merge();
    await review(pull);
    expect(github.pulls).toHaveLength(2);

    pull.merge();
    await review(pull);
    expect(github.pulls[2]).toMatchObject({ base: 'main', draft: true });
    expect(github.pulls[2].read('main.tf')).toContain('"v1.32.');
  });

  test('is withdrawn with a pull request that is closed', async () => {
    const { github, pull } = await opened({ 'notes.md': 'Upgrade' }, { 'main.tf': MAIN });
    await say(pull, COMMAND);
    pull.close();
    await review(pull);
    expect(github.pulls.map(({ closed }) => closed?.merged)).toEqual([false, false]);
  });

  test.each([
    ['the version is lower', '/eks-addon-doctor upgrade 1.30', {}, 'maintainer', 'would be a downgrade'],
    ['the branch is in a fork', COMMAND, { fork: 'outsider' }, 'maintainer', '| Kubernetes | Now | 1.32 |'],
    ['the author lacks write access', COMMAND, {}, 'outsider', ''],
  ])('opens nothing if %s', async (_, command, options, author, expected) => {
    const { github, pull } = await opened({ 'notes.md': 'Upgrade' }, { 'main.tf': MAIN }, options);
    expect((await say(pull, command, author)).answer ?? '').toContain(expected);
    expect(github.pulls).toHaveLength(1);
  });
});
