// Writes catalog/iam/. See docs/permissions.md.
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { parseArgs } from 'node:util';
import { IAM_FACTS_FOLDER, modulePolicyFile, type PublishedPolicyFacts } from '../../src/catalog/iam/format.ts';
import { packagePath } from '../../src/product.ts';
import { deriveActions, deriveManagedPolicies } from './aws.ts';
import { deriveModulePolicies, POLICY_FOLDERS } from './modules.ts';
import { derivePublishedPolicy, POLICY_SOURCES } from './published.ts';
import { printFacts } from './runs.ts';

const { values: options } = parseArgs({
  options: { packages: { type: 'string' }, clones: { type: 'string' }, only: { type: 'string', default: '' } },
});
const { packages, clones, only } = options;
if (!packages && !clones) throw new Error('Give --packages NODE_MODULES, --clones FOLDER or both.');

async function write(file: string, derive: () => unknown): Promise<void> {
  if (!file.includes(only)) return;
  const path = packagePath(`${IAM_FACTS_FOLDER}/${file}`);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, `${printFacts(await derive())}\n`);
  console.error(`Wrote ${file}`);
}

if (packages) {
  await write('actions.json', () => deriveActions(packages));
  await write('managed-policies.json', () => deriveManagedPolicies(packages));
}
if (clones) {
  await write('published.json', async () => {
    const policies: Record<string, PublishedPolicyFacts> = {};
    for (const [addon, source] of Object.entries(POLICY_SOURCES)) {
      policies[addon] = await derivePublishedPolicy(clones, source);
    }
    return policies;
  });
  for (const name of POLICY_FOLDERS.keys())
    await write(modulePolicyFile(name), () => deriveModulePolicies(clones, name));
}
