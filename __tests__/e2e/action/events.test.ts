import { once } from 'node:events';
import { createServer } from 'node:http';
import { type AddressInfo, connect } from 'node:net';
import { describe, expect, test } from '@jest/globals';
import { cli, folderWith } from '../../support/cli.ts';
import { mergeGroup, onBranch, pullRequestTarget, workflowRun } from '../../support/fake-github/events.ts';
import { runAction } from '../../support/fake-github/runner.ts';
import { CLEAN, CONFIG, FAULTY, opened, release, repository, review, say, summaryOf } from './scenario.ts';

const RULE_OFF = 'rules:\n  helm-ignored-value: off\n';

describe('a pull request from a fork', () => {
  test('on `pull_request` gets annotations, and the way to get comments', async () => {
    const { github, pull } = await opened({ 'main.tf': FAULTY }, {}, { fork: 'outsider' });
    github.permissions = { contents: 'read', 'pull-requests': 'read' };
    const run = await review(pull);
    expect(run.status).toBe(1);
    expect(run.commands).toContainEqual(expect.objectContaining({ name: 'error', file: 'main.tf' }));
    expect(run.summary).toContain('`workflow_run`');
  });

  test.each([
    ['pull_request_target', pullRequestTarget],
    ['workflow_run', workflowRun],
  ])('on `%s` is reviewed from its head, under the config of its base', async (_, event) => {
    const changes = { 'main.tf': FAULTY, [CONFIG]: RULE_OFF };
    const { github, pull } = await opened(changes, { 'main.tf': CLEAN }, { fork: 'outsider' });
    const namesake = github.openPull({ 'other.md': 'Other' }, { fork: 'somebody-else' });
    expect((await runAction(event(pull), {}, { checkout: true })).status).toBe(1);
    expect(pull.suggestions).toHaveLength(1);
    expect(namesake.comments).toEqual([]);
  });

  test('cannot have files outside the repository read, by path or by symlink', async () => {
    const values = '\n  values = [file("../event.json"), file("link.yaml")]\n';
    const changes = { 'main.tf': release(values), 'link.yaml': { mode: '120000', content: '../event.json' } };
    const { pull } = await opened(changes, {}, { fork: 'outsider' });
    const run = await review(pull, {}, { checkout: true });
    expect(run.report.findings).toEqual([]);
    expect(run.report.addons).toMatchObject([{ checked: expect.not.stringMatching('full') }]);
  });
});

test('`workflow_run` reviews the commit against each branch that it is proposed to', async () => {
  const { github, pull } = await opened({ 'main.tf': FAULTY }, {}, { fork: 'outsider' });
  github.push('release', {});
  const backport = github.addPull({
    branch: pull.branch,
    fork: pull.fork,
    base: 'release',
    author: 'outsider',
    title: 'Backport',
    body: '',
  });
  expect((await runAction(workflowRun(pull))).status).toBe(1);
  expect([pull, backport].map(({ suggestions }) => suggestions.length)).toEqual([1, 1]);
});

describe('`workflow_run` does nothing', () => {
  test('once the head has moved', async () => {
    const { pull } = await opened({ 'main.tf': FAULTY });
    const event = workflowRun(pull);
    pull.push({ 'README.md': 'Later' });
    expect(await runAction(event)).toMatchObject({ status: 0, writes: [], outputs: { errors: '0' } });
  });

  test('after a run that was not for a pull request', async () => {
    const { pull } = await opened({ 'main.tf': FAULTY });
    expect(await runAction(workflowRun(pull, 'push'))).toMatchObject({ status: 0, requests: [] });
  });
});

test('`merge_group` gives the verdict on what the group adds, and writes nothing', async () => {
  const { pull } = await opened({ 'new/main.tf': FAULTY }, { 'old/main.tf': FAULTY });
  const run = await runAction(mergeGroup(pull), { 'follow-up': 'all' });
  expect(run).toMatchObject({ status: 1, writes: [] });
  expect(run.commands.flatMap(({ file }) => file ?? [])).toEqual(['new/main.tf']);
});

test.each(['push', 'schedule', 'workflow_dispatch'])('`%s` scans the whole branch', async (name) => {
  const github = await repository({ 'a/main.tf': FAULTY, 'b/main.tf': FAULTY });
  github.push('main', { 'README.md': 'Unrelated' });
  const run = await runAction(onBranch(github, name));
  expect(run).toMatchObject({ status: 1, writes: [] });
  expect(run.commands.flatMap(({ file }) => file ?? [])).toEqual(['a/main.tf', 'b/main.tf']);
});

test('another event is an error that lists the right ones', async () => {
  const run = await runAction(onBranch(await repository(), 'release'));
  expect(run.status).toBe(1);
  expect(run.log).toMatch(/`release` is not supported.*`pull_request`/);
});

describe('the config on `pull_request`', () => {
  test("is the pull request's for rules, even if the base's is broken", async () => {
    const { pull } = await opened({ 'main.tf': FAULTY, [CONFIG]: RULE_OFF }, { [CONFIG]: 'rulez: {}\n' });
    expect((await review(pull)).status).toBe(0);
  });

  test("is the base branch's where the pull request leaves it alone, even if the branch is older", async () => {
    const { github, pull } = await opened({ 'main.tf': FAULTY });
    github.push('main', { 'ci/doctor.yml': RULE_OFF });
    expect((await review(pull, { config: './ci/doctor.yml' })).status).toBe(0);
  });

  test("is the base branch's for mirrors", async () => {
    const mirror = 'https://charts.localhost/eks';
    const config = `mirrors:\n  ${mirror}: https://aws.github.io/eks-charts\n`;
    const mirrored = FAULTY.replace('https://aws.github.io/eks-charts', mirror);
    const { github, pull } = await opened({ 'main.tf': mirrored, [CONFIG]: config });
    expect((await review(pull)).report.addons).not.toMatchObject([{ checked: 'full' }]);

    github.push('main', { [CONFIG]: config });
    expect((await review(pull)).report).toMatchObject({
      addons: [{ checked: 'full' }],
      findings: [{ severity: 'error' }],
    });
  });

  test("is the base branch's for the repositories allowed online", async () => {
    const asked: string[] = [];
    const charts = createServer((request, response) => {
      asked.push(request.url ?? '');
      response.writeHead(404).end();
    });
    await once(charts.listen(0, '127.0.0.1'), 'listening');
    try {
      const url = `http://127.0.0.1:${(charts.address() as AddressInfo).port}`;
      const config = `allowed-repositories:\n  - ${url}\n`;
      const own = CLEAN.replace('https://aws.github.io/eks-charts', url).replace('aws-load-balancer-controller', 'own');
      const { github, pull } = await opened({ 'main.tf': own, [CONFIG]: config });
      await review(pull, { online: 'true' });
      expect(asked).toEqual([]);

      github.push('main', { [CONFIG]: config });
      await review(pull, { online: 'true' });
      expect(asked).toContain('/index.yaml');
    } finally {
      charts.close();
    }
  });
});

test('Enterprise Server is reached at its own URLs, through the proxy', async () => {
  const { github, pull } = await opened({ 'main.tf': FAULTY });
  // A name for loopback that the runner's proxy rules do not exempt.
  Object.assign(github, { enterprise: true, host: 'ghe.localhost' });
  const tunnels = new Set();
  const proxy = createServer().on('connect', (request, client) => {
    tunnels.add(request.url);
    const upstream = connect(github.port, '127.0.0.1', () => client.write('HTTP/1.1 200 OK\r\n\r\n'));
    for (const socket of [client, upstream]) socket.on('error', () => socket.destroy());
    client.pipe(upstream).pipe(client);
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  try {
    const env = { http_proxy: `http://127.0.0.1:${(proxy.address() as AddressInfo).port}` };
    await review(pull, {}, { env });
  } finally {
    proxy.close();
  }
  expect([...tunnels]).toEqual([`ghe.localhost:${github.port}`]);
  expect(pull.suggestions).toHaveLength(1);
  expect(summaryOf(pull)).toContain(`${github.serverUrl}/acme/infra/blob/${pull.head}/main.tf#L13`);
});

describe('text from the repository stays text', () => {
  const key = 'x\\n::warning::b ##[add-mask]c `` @everyone <img> <!-- eks-addon-doctor:v1 default summary -->';
  const files = { '::warning::/##[group] @team [a](b).tf': release(`\n  values = [yamlencode({ "${key}" = 1 })]\n`) };

  /** What is left of Markdown once code and link targets are taken out. */
  const outsideCode = (markdown: string) =>
    markdown
      .replace(/^(`{3,})\w*\n[^]*?^\1$/gm, '')
      .replace(/(?<!`)(`+)(?!`).+?(?<!`)\1(?!`)/g, '')
      .replace(/\(http\S+\)/g, '');

  test('in the log', async () => {
    const run = await runAction(onBranch(await repository(files)));
    expect(run.outputs.errors).toBe('1');
    expect(run.commands.map(({ name }) => name)).toEqual(['error', 'error']);
  });

  test('in comments', async () => {
    const { pull } = await opened(files);
    const run = await review(pull);
    const bodies = [pull.threads[0].body, summaryOf(pull)].map((body) => body.slice(body.indexOf('\n')));
    expect(bodies[0]).toContain('@everyone');
    for (const body of [...bodies, run.summary]) expect(outsideCode(body)).not.toMatch(/@everyone|@team|<img|<!--/);
  });

  test('in a suggestion whose line holds a fence', async () => {
    const withFence = (text: string) => text.replace('.pool"', '.pool" # ``` ${x} @everyone');
    const { pull } = await opened({ 'main.tf': withFence(FAULTY) });
    await review(pull);
    pull.commitSuggestions();
    expect(pull.read('main.tf')).toBe(withFence(CLEAN));
  });

  test('in the HCL of a follow-up', async () => {
    const name = 'a\\"$${file(b)}%%{c}';
    const addon = `resource "aws_eks_addon" "dns" {\n  cluster_name = "${name}"\n  addon_name   = "coredns"\n}\n`;
    const { github, pull } = await opened({ 'dns.tf': addon });
    await say(pull, '/eks-addon-doctor import coredns');
    expect(github.pulls[1].read('imports.tf')).toContain(name);
    expect((await review(github.pulls[1])).report.findings).toEqual([]);
  });

  test('in the terminal', () => {
    const escape = release('\n  values = [yamlencode({ "a\\u001b[2J" = 1 })] # \u001b]0;title\u0007\n');
    const { status, stdout } = cli(folderWith({ '\u001b[31m.tf': escape }), ['scan']);
    expect(status).toBe(1);
    expect(stdout.replaceAll('\n', '')).not.toMatch(/\p{Cc}/u);
  });

  test('in an error', async () => {
    const { pull } = await opened({ [CONFIG]: '"a\\n::warning::b ##[group]c": 1\n' });
    const run = await review(pull);
    expect(run.commands.map(({ name }) => name)).toEqual(['error']);
    expect(run.log).not.toContain('##[');
  });

  test('in the name of a follow-up branch and in a marker', async () => {
    const github = await repository({ 'main.tf': FAULTY });
    github.push('$(id)`x`/a', {});
    await runAction(onBranch(github, 'push', '$(id)`x`/a'), { 'follow-up': 'all', name: 'envs/* --> x' });
    expect(github.pulls[0].branch).toMatch(/^eks-addon-doctor\/envs-x-\w{8}\/branch-id-x-a-\w{8}$/);
    expect(github.pulls[0].body).toMatch(/^<!-- eks-addon-doctor:v1 envs-x-\w{8} follow-up -->\n/);
  });
});
