import { truncateSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { scan } from '../../../src/api.ts';
import { cli, folderWith } from '../../support/cli.ts';
import { karpenter, plannedKarpenter, planText } from '../../support/plans.ts';
import { repository, review } from './scenario.ts';

const SOURCE = { 'infra/main.tf': `variable "v" {}\n${karpenter('var.v')}` };
const PLAN = planText({ variables: { v: { value: '1.5.0' } }, blocks: plannedKarpenter() });
const FOUND = { findings: [{ rule: 'helm-ignored-value', file: 'infra/main.tf' }], skipped: [] };

test('the Action reads a plan from the runner, and a missing one does not fail the job', async () => {
  const pull = (await repository()).openPull(SOURCE);
  const file = join(folderWith({ 'plan.json': PLAN }), 'plan.json');
  expect(await review(pull, { plan: `infra=${file}` })).toMatchObject({ status: 1, report: FOUND });
  expect(await review(pull, { plan: 'absent.json' })).toMatchObject({
    status: 0,
    report: { skipped: [{ file: 'absent.json', reason: expect.stringContaining('no such file') }] },
  });
});

test('the command line and the library read one too, also in UTF-16 and under a name with `=`', async () => {
  const cwd = folderWith({ ...SOURCE, 'env=prod.json': Buffer.from(`\uFEFF${PLAN}`, 'utf16le') });
  expect(JSON.parse(cli(cwd, ['scan', '--format', 'json', '--plan', 'env=prod.json']).stdout)).toMatchObject(FOUND);
  expect(await scan({ cwd, plans: ['infra=env=prod.json'] })).toMatchObject(FOUND);
});

test('a plan over the size limit is not read', async () => {
  const cwd = folderWith({ ...SOURCE, 'plan.json': '' });
  truncateSync(join(cwd, 'plan.json'), 64 * 1024 * 1024 + 1);
  expect((await scan({ cwd, plans: ['plan.json'] })).skipped).toMatchObject([
    { reason: expect.stringContaining('over 64 MB') },
  ]);
});
