import { expect, test } from '@jest/globals';
import { onBranch } from '../../support/fake-github/events.ts';
import { runAction } from '../../support/fake-github/runner.ts';
import { FAULTY, opened, repository, review, say, summaryOf } from './scenario.ts';

const IMPORTS = { 'follow-up': 'imports' };

const PARTIAL_DEPLOYMENT = `resource "kubernetes_deployment_v1" "dns" {
  metadata {
    name      = "coredns"
    namespace = "kube-system"
  }

  spec {
    template {
      metadata {
        annotations = {
          "eks.amazonaws.com/compute-type" = "fargate"
        }
      }

      spec {
        container {
          name  = "coredns"
          image = "coredns/coredns:1.11.1"
        }
      }
    }
  }
}
`;

const COREFILE = `resource "kubernetes_config_map_v1" "corefile" {
  metadata {
    name      = "coredns"
    namespace = "kube-system"
  }

  data = {
    Corefile = ".:53 { errors }"
  }
}
`;

const ADDON = `resource "aws_eks_addon" "dns" {
  cluster_name = "production"
  addon_name   = "coredns"
}
`;

test('a partial CoreDNS Deployment gets a follow-up that adopts it, and merging that makes the run green', async () => {
  const caller = 'module "dns" {\n  source = "../modules/dns"\n}\n';
  const { github, pull } = await opened({ 'modules/dns/main.tf': PARTIAL_DEPLOYMENT, 'prod/main.tf': caller });
  expect((await review(pull, IMPORTS)).status).toBe(1);
  const followUp = github.pulls[1];

  // Half of this fix would strip the live Deployment, so none of it can be committed from the review.
  expect(pull.threads).toHaveLength(1);
  expect(pull.suggestions).toEqual([]);
  expect(pull.threads[0].body).toContain('`eks-addon-doctor scan --fix` writes it');
  expect(summaryOf(pull)).toContain('1 error. Checked 1 root');
  expect(followUp.title).toBe('Adopt CoreDNS safely in #1');
  expect(followUp.read('prod/imports.tf')).toContain('to = module.dns.kubernetes_deployment_v1.dns');
  expect(followUp.read('modules/dns/main.tf')).toMatch(/ignore_changes += all/);
  expect(followUp.body).toContain('Do not use Revert');
  expect(followUp.body).toContain('from = module.dns.kubernetes_deployment_v1.dns');
  expect((await review(followUp, IMPORTS)).status).toBe(0);

  followUp.merge();
  expect(await review(pull, IMPORTS)).toMatchObject({ status: 0, report: { findings: [] } });
  expect(pull.threads[0].resolvedBy).toBe(github.login);
});

test("a shared module's follow-up imports in every root that calls it, and names those outside `paths`", async () => {
  const caller = 'module "dns" {\n  source = "../modules/dns"\n}\n';
  const github = await repository({
    'modules/dns/main.tf': COREFILE,
    'prod/main.tf': caller,
    'staging/main.tf': caller,
  });
  await runAction(onBranch(github), { ...IMPORTS, paths: 'prod' });
  const [followUp] = github.pulls;
  expect(followUp.read('staging/imports.tf')).toBe(followUp.read('prod/imports.tf'));
  expect(followUp.body).toMatch(/^This also changes .*`staging\/imports.tf`.*outside/m);
});

test('the CoreDNS that the base had already is imported only on request, and other fixes are left to the review', async () => {
  const { github, pull } = await opened({ 'main.tf': FAULTY }, { 'dns.tf': COREFILE });
  await review(pull, IMPORTS);
  expect(github.pulls).toHaveLength(1);

  await say(pull, '/eks-addon-doctor import coredns');
  expect(github.pulls[1].files().map(({ filename }) => filename)).toEqual(['dns.tf', 'imports.tf']);
  expect(pull.suggestions).toHaveLength(1);
});

test('a branch gets a follow-up with its imports, which is not opened again once merged', async () => {
  const github = await repository({ 'dns.tf': COREFILE });
  await runAction(onBranch(github, 'workflow_dispatch'), IMPORTS);
  github.pulls[0].merge({ squash: true });
  expect((await runAction(onBranch(github), IMPORTS)).report.findings).toEqual([]);
  expect(github.pulls).toHaveLength(1);
});

test('deleting CoreDNS gets a follow-up that forgets it instead, which outlives the merge of its parent', async () => {
  const base = { 'dns.tf': COREFILE, 'versions.tf': 'terraform {\n  required_version = ">= 1.7"\n}\n' };
  const { github, pull } = await opened({ 'dns.tf': null }, base);
  expect((await review(pull, IMPORTS)).status).toBe(1);
  const followUp = github.pulls[1];
  expect(followUp.body).toContain('Keep any `removed` block');

  pull.merge({ squash: true });
  await runAction(onBranch(github), IMPORTS);
  expect(followUp).toMatchObject({ base: 'main', closed: undefined });
  expect(followUp.files()).toMatchObject([{ patch: expect.stringContaining('destroy = false') }]);
});

test('the managed add-on is imported only by `/eks-addon-doctor import coredns`, which lasts across pushes', async () => {
  const { github, pull } = await opened({ 'dns.tf': ADDON });
  await review(pull, IMPORTS);
  expect(github.pulls).toHaveLength(1);

  const { answer } = await say(pull, '/eks-addon-doctor import coredns');
  const followUp = github.pulls[1];
  expect(answer).toContain(followUp.url);
  expect(followUp.read('imports.tf')).toContain('id = "production:coredns"');
  expect(followUp.body).toContain('aws eks describe-addon');

  pull.push({ 'dns.tf': ADDON.replace('production', 'staging'), 'main.tf': FAULTY });
  await review(pull);
  expect(followUp.read('imports.tf')).toContain('id = "staging:coredns"');
  expect(followUp.read('main.tf')).toBe(FAULTY);
});
