import { expect, test } from '@jest/globals';
import { release } from '../../support/releases.ts';
import { include, unitFile } from '../../support/terragrunt.ts';
import { opened, review } from './scenario.ts';

test('a change to a file that units include is reviewed without a checkout', async () => {
  const shared = (key: string) => `locals {\n  values = { ${key} = 2 }\n}\n`;
  const unit = unitFile('../../modules//metrics', include('root', 'find_in_parent_folders("root.hcl")'));
  const base = {
    'modules/metrics/main.tf': `variable "values" { type = any }\n${release('metrics-server', '3.12.2', '  values = [yamlencode(var.values)]')}`,
    'root.hcl': 'inputs = read_terragrunt_config(find_in_parent_folders("env.hcl")).locals\n',
    'live/env.hcl': shared('replicas'),
    'live/a/terragrunt.hcl': unit,
    'live/b/terragrunt.hcl': unit,
  };
  const { pull } = await opened({ 'live/env.hcl': shared('replicaCount') }, base);
  const { status, report } = await review(pull);
  expect(status).toBe(1);
  expect(report.findings).toMatchObject([
    { file: 'live/env.hcl', instances: [{ root: 'live/a' }, { root: 'live/b' }] },
  ]);
  expect(pull.suggestions).toHaveLength(1);
});
