import { expect, test } from '@jest/globals';
import { callOf, METRICS_MODULE } from '../../support/mounted-modules.ts';
import { repository, review } from './scenario.ts';

test('a module at another commit of the repository is read through the API, and the fix lands in the caller', async () => {
  const github = await repository({ 'modules/metrics/main.tf': METRICS_MODULE });
  const source = `git::${github.serverUrl}/acme/infra.git//modules/metrics?ref=${github.tip('main')}`;
  github.push('main', { 'modules/metrics/main.tf': '' });
  const pull = github.openPull({ 'main.tf': callOf(source) });
  expect(await review(pull)).toMatchObject({
    status: 1,
    report: { findings: [{ file: 'main.tf', fix: { edits: [{ file: 'main.tf' }] } }], addons: [{ checked: 'full' }] },
  });
});

test('a private module is read only with `download`, and a token that cannot read it does not fail the job', async () => {
  const github = await repository();
  const modules = await repository({ 'main.tf': METRICS_MODULE });
  const source = `git::${github.serverUrl}/acme/eks-addons.git?ref=${modules.tip('main')}`;
  github.push('main', { 'main.tf': callOf(source, undefined, 'replicas') });
  const pull = github.openPull({ 'main.tf': callOf(source) });
  expect((await review(pull)).summary).toContain('`download` would fetch and check 1 module');

  github.neighbours.set('acme/eks-addons', null);
  expect(await review(pull, { download: 'true' })).toMatchObject({
    status: 0,
    report: { unread: [{ reason: expect.stringContaining('the token cannot read the repository') }] },
  });

  github.neighbours.set('acme/eks-addons', modules);
  expect(await review(pull, { download: 'true' })).toMatchObject({ status: 1, report: { findings: [{ fix: {} }] } });
});
