import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { suggestionOf } from '../../support/fake-github/pull.ts';
import {
  CLEAN,
  DUPLICATES_ALLOWED,
  FAULTY,
  filler,
  many,
  opened,
  PROVIDER,
  release,
  review,
  set,
  summaryOf,
  TWICE_FAULTY,
  withValues,
} from './scenario.ts';

const TRUSTING_ROLE = `provider "kubernetes" {}

resource "aws_iam_role" "controller" {
  assume_role_policy = jsonencode({
    Statement = [{
      Effect    = "Allow"
      Action    = "sts:AssumeRoleWithWebIdentity"
      Principal = { Federated = "arn:aws:iam::111122223333:oidc-provider/oidc.example.com" }
      Condition = { StringEquals = { "oidc.example.com:sub" = "system:serviceaccount:default:aws-load-balancer-controller" } }
    }]
  })
}

resource "aws_iam_role_policy_attachment" "controller" {
  role       = aws_iam_role.controller.name
  policy_arn = "arn:aws:iam::111122223333:policy/controller"
}
`;

const MISNAMED_WITH_PATCH = release(`
  values = [yamlencode({
    serviceAccount = {
      annotations = { "eks.amazonaws.com/role-arn" = aws_iam_role.controller.arn }
    }
  })]

  wait = true

  patch {
    patch = jsonencode([{
      op    = "add"
      path  = "/rules/-"
      value = { apiGroups = [""], resources = ["secrets"], verbs = ["get"] }
    }])
    target = { kind = "ClusterRole", name = "lbc-aws-load-balancer-controller-role" }
  }
`).replace('2.17" }', '2.17" }\n    kubernetes = { source = "hashicorp/kubernetes", version = "~> 2.30" }');

describe('a review', () => {
  test('posts suggestions that make the next run green, although the checkout has other line numbers', async () => {
    const { github, pull } = await opened({ 'main.tf': filler(10) + TWICE_FAULTY }, { 'main.tf': filler(10) });
    github.push('main', { 'main.tf': `# three\n# more\n# lines\n${filler(10)}` });

    const first = await review(pull, {}, { checkout: true });
    expect(readFileSync(join(first.workspace, 'main.tf'), 'utf8')).toMatch(/^# three/);
    expect(first.status).toBe(1);
    expect(first.outputs).toMatchObject({ errors: '2', warnings: '0', 'follow-up-url': '' });
    expect(first.writes).toEqual(['pulls/create-review', 'issues/create-comment']);
    expect(pull.threads.map((thread) => [thread.first, thread.last, suggestionOf(thread)])).toEqual([
      [15, 15, ['  version    = "1.5.5"']],
      [23, 23, ['    name  = "nodeSelector.pool"']],
    ]);
    expect(summaryOf(pull)).toContain('2 errors');
    expect(first.summary).toContain('`controller.nodeSelector');
    expect(first.commands.filter(({ file }) => file)).toEqual([]);

    pull.commitSuggestions();
    expect(pull.read('main.tf')).toBe(filler(10) + CLEAN);
    const second = await review(pull, {}, { checkout: true });
    expect(second.status).toBe(0);
    expect(second.report.findings).toEqual([]);
    expect(pull.threads.map(({ resolvedBy }) => resolvedBy)).toEqual([github.login, github.login]);
    expect(summaryOf(pull)).not.toContain('controller.nodeSelector');
  });

  test('posts suggestions that can be committed one at a time, in any order', async () => {
    const { pull } = await opened({ 'main.tf': TWICE_FAULTY });
    await review(pull);
    pull.commitSuggestions([pull.threads[1]]);
    expect((await review(pull)).outputs.errors).toBe('1');
    pull.commitSuggestions([pull.threads[0]]);
    expect(pull.read('main.tf')).toBe(CLEAN);
    expect(pull.threads).toHaveLength(2);
  });

  test('gives keys that move together one suggestion', async () => {
    const { pull } = await opened({
      'main.tf': withValues('    controller:\n      replicaCount: 3\n      nodeSelector:\n        pool: system\n'),
    });
    await review(pull);
    expect(pull.suggestions).toHaveLength(1);
    pull.commitSuggestions();
    expect(pull.read('main.tf')).toBe(withValues('    replicaCount: 3\n    nodeSelector:\n      pool: system\n'));
  });

  test('says once what a moved key replaces', async () => {
    const { pull } = await opened({
      'main.tf': withValues('    controller:\n      affinity:\n        podAffinity:\n          a: b\n'),
    });
    await review(pull);
    expect(pull.threads[0].body.match(/replaces the chart's default/g)).toHaveLength(1);
  });

  test('suggests only one of two fixes that are wrong together, and then brings the other up to date', async () => {
    // One fix renames the service account, and the other binds a role to the name that it has now.
    const { pull } = await opened({ 'main.tf': MISNAMED_WITH_PATCH }, { 'iam.tf': TRUSTING_ROLE });
    await review(pull);
    expect(pull.threads).toHaveLength(2);
    expect(pull.suggestions).toEqual([pull.threads[0]]);
    expect(pull.threads[1].body).toContain('Apply that first');
    expect((await review(pull)).writes).toEqual([]);

    pull.commitSuggestions();
    await review(pull);
    expect(pull.threads[1].body).not.toContain('Apply that first');
    expect(pull.threads[1].body).toMatch(/name += "aws-load-balancer-controller"/);
  });

  test('suggests all of the fixes in one release that leave each other alone', async () => {
    const values = (...keys: string[]) => withValues(keys.map((key) => `    ${key}: 3\n`).join(''));
    const { pull } = await opened({
      'main.tf': values('replicaCont', 'priorityClassNam', 'terminationGracePeriodSecond'),
    });
    await review(pull);
    pull.commitSuggestions();
    expect(pull.read('main.tf')).toBe(values('replicaCount', 'priorityClassName', 'terminationGracePeriodSeconds'));
  });

  test('fixes the only line of a values file that has a BOM and no final newline', async () => {
    const { pull } = await opened({
      'main.tf': release('\n  values = [file("${path.module}/values.yaml")]\n'),
      'values.yaml': '\uFEFFreplicaCont: 3',
    });
    await review(pull);
    expect(pull.threads.map(suggestionOf)).toEqual([['replicaCount: 3']]);
    pull.commitSuggestions();
    expect((await review(pull)).status).toBe(0);
  });

  test('reads a file with a BOM, CRLF and other scripts as it reads a plain one', async () => {
    const { pull } = await opened({ '集群/main.tf': `\uFEFF# 负载均衡 🚦\n${FAULTY}`.replaceAll('\n', '\r\n') });
    const run = await review(pull);
    expect(run.requests).toContain('git/get-blob');
    expect(pull.threads).toMatchObject([{ path: '集群/main.tf', first: 14, last: 14 }]);
    expect(pull.threads[0].body).not.toContain('\r');
    pull.commitSuggestions();
    expect((await review(pull)).status).toBe(0);
  });

  test('shows the whole fix as a diff where a suggestion would span a deleted line', async () => {
    const sets = (comment: string, prefix: string) =>
      release(`${set(`${prefix}replicaCount`, '3')}${comment}${set(`${prefix}nodeSelector.pool`, 'system')}`);
    const { pull } = await opened({ 'main.tf': sets('', 'controller.') }, { 'main.tf': sets('  # gone\n', '') });
    await review(pull);
    expect(pull.suggestions).toEqual([]);
    expect(pull.threads[0].body).toContain('+    name  = "replicaCount"');
    expect(pull.threads[0].body).toContain('+    name  = "nodeSelector.pool"');
  });

  test('puts a finding whose lines are not in the diff into the summary, with its fix', async () => {
    const { pull } = await opened(
      { 'main.tf': release('\n  values = [file("${path.module}/values.yaml")]\n') },
      { 'values.yaml': 'replicaCont: 3\n' },
    );
    const run = await review(pull);
    expect(run.status).toBe(1);
    expect(pull.suggestions).toEqual([]);
    expect([summaryOf(pull), ...pull.threads.map(({ body }) => body)].join('')).toContain('+replicaCount: 3');
  });

  test('never shows a sensitive value', async () => {
    const secret = 'hunter2-hunter2';
    const sensitive = `\n  set_sensitive {\n    name  = "env.TOKEN"\n    value = "${secret}"\n  }\n`;
    const body = set('controller.replicaCount', '3') + sensitive + set('controller.nodeSelector.pool', 'system');
    const { pull } = await opened({ 'main.tf': release(body) });
    const run = await review(pull, { 'follow-up': 'all' });
    expect(run.status).toBe(1);
    const posted = [...pull.threads, ...pull.comments, ...pull.github.pulls].map((item) => item.body);
    expect([...posted, run.log, run.summary, JSON.stringify(run.report)].join('')).not.toContain(secret);
  });

  test('keeps at most 30 comments open, and lists the rest in the summary', async () => {
    const releases = many(33, (index) => release(set('replicaCont', '3'), { label: `lbc${index}` }));
    const { github, pull } = await opened({ 'main.tf': releases.join('\n') + PROVIDER }, DUPLICATES_ALLOWED);
    github.limits.pageSize = 7;
    expect((await review(pull)).outputs.errors).toBe('33');
    expect(pull.threads).toHaveLength(30);
    expect(summaryOf(pull)).toContain('3 findings are only in this summary');
    expect(summaryOf(pull).match(/```diff/g)).toHaveLength(3);
    expect((await review(pull)).writes).toEqual([]);
  });
});

describe('what is reported', () => {
  const base = { 'main.tf': FAULTY, ...DUPLICATES_ALLOWED };
  const change = { 'other.tf': release(set('replicaCont', '3'), { label: 'second' }) };

  test('is what the pull request introduces, with a count of the rest', async () => {
    const { pull } = await opened(change, base);
    const run = await review(pull);
    expect(run.report.findings.map(({ file }) => file)).toEqual(['other.tf']);
    expect(summaryOf(pull)).toMatch(/1 .*(before|already)/);
    expect(summaryOf(pull)).toContain('<details><summary>1 unchanged add-on');
  });

  test('is everything in the affected modules with `report: all`', async () => {
    const { pull } = await opened(change, { ...base, 'elsewhere/main.tf': FAULTY });
    const run = await review(pull, { report: 'all' });
    expect(run.report.findings.map(({ file }) => file)).toEqual(['main.tf', 'other.tf']);
    expect(summaryOf(pull)).toContain('+    name  = "nodeSelector.pool"');
  });

  test('is judged against the merge base, not against a base that has been fixed since', async () => {
    const { github, pull } = await opened({ 'tags.tf': 'locals {}\n' }, base);
    github.push('main', { 'main.tf': CLEAN });
    expect((await review(pull)).status).toBe(0);
  });

  test('is nothing at all for a pull request that touches no add-on', async () => {
    const { pull } = await opened({ 'network.tf': 'resource "aws_vpc" "main" {}\n' }, base);
    expect(await review(pull)).toMatchObject({ status: 0, writes: [] });
  });

  test('is a summary, and no review, for a sound add-on', async () => {
    const { pull } = await opened({ 'main.tf': CLEAN });
    expect(await review(pull)).toMatchObject({ status: 0, writes: ['issues/create-comment'] });
    expect(summaryOf(pull)).toContain('`aws-load-balancer-controller`');
  });
});

describe('inputs', () => {
  test('`fail-on` overrides the config file, and `sarif-file` writes SARIF', async () => {
    const config = 'fail-on: warning\nrules:\n  helm-ignored-value: warning\n';
    const { pull } = await opened({ 'main.tf': FAULTY }, { 'ci/doctor.yml': config });
    expect(await review(pull, { config: 'ci/doctor.yml' })).toMatchObject({ status: 1, outputs: { warnings: '1' } });

    const run = await review(pull, { config: 'ci/doctor.yml', 'fail-on': 'error', 'sarif-file': 'out/scan.sarif' });
    expect(run.status).toBe(0);
    const sarif = JSON.parse(readFileSync(join(run.workspace, 'out/scan.sarif'), 'utf8'));
    expect(sarif.runs[0].results).toMatchObject([{ ruleId: 'helm-ignored-value', level: 'warning' }]);
  });

  test.each([
    [{ 'fail-on': 'sometimes' }, 'The input `fail-on` must be `error`, `warning` or `never`, not `sometimes`.'],
    [{ paths: 'nowhere' }, 'nowhere'],
    [{ config: 'missing.yml' }, 'missing.yml does not exist'],
    [{ 'github-token': '' }, '`github-token` is empty'],
    [{ 'github-token': 'expired' }, 'Check the input `github-token`'],
  ])('%j is an error', async (inputs, message) => {
    const { pull } = await opened({ 'main.tf': FAULTY });
    const run = await review(pull, inputs);
    expect(run).toMatchObject({ status: 1, writes: [] });
    expect(run.commands.at(-1)).toMatchObject({ name: 'error', message: expect.stringContaining(message) });
  });
});
