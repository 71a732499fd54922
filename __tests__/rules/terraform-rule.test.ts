import { expect, test } from '@jest/globals';
import { scanFiles } from '../support/scan.ts';
import { cluster } from '../support/upgrade-plans.ts';

test('a Terragrunt unit that has no configuration in the base is scanned as a new one', async () => {
  const module = { 'eks/main.tf': cluster() };
  const { roots } = await scanFiles(
    { ...module, 'live/terragrunt.hcl': 'terraform {\n  source = "../eks"\n}\n' },
    { base: { ...module, 'live/terragrunt.hcl': 'terraform {\n  source = get_env("MODULE")\n}\n' } },
  );
  expect(roots).toContain('live');
});
