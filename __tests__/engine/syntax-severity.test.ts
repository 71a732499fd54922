import { expect, test } from '@jest/globals';
import { release } from '../support/releases.ts';
import { scanFiles } from '../support/scan.ts';

const BROKEN = 'locals {\n';
const RELEASE = `variable "x" {}\n${release('metrics-server', '3.12.2')}`;
const severities = ({ findings }) => findings.map(({ rule, severity }) => `${rule} ${severity}`);

test.each([
  ['error', 'declares a release', { 'a/main.tf': RELEASE + BROKEN }],
  ['error', 'lies beside a release', { 'a/main.tf': RELEASE, 'a/locals.tf': BROKEN }],
  ['error', 'calls a module with a release', { 'a/main.tf': 'module "m" {\n source = "../m"', 'm/main.tf': RELEASE }],
  ['error', 'is loaded automatically for a release', { 'a/main.tf': RELEASE, 'a/terraform.tfvars': 'x =' }],
  ['error', 'is an environment of a release', { 'a/main.tf': RELEASE, 'a/prod.tfvars': 'x =' }],
  ['notice', 'is a sample beside a release', { 'a/main.tf': RELEASE, 'a/example.tfvars': 'x =' }],
  ['notice', 'is in another root', { 'a/main.tf': RELEASE, 'b/main.tf': `# no helm_release here\n${BROKEN}` }],
  ['notice', 'is a var file of another root', { 'b/main.tf': 'variable "x" {}', 'b/terraform.tfvars': 'x =' }],
])('%s: the file %s', async (severity, _, files) => {
  expect(severities(await scanFiles(files))).toEqual([`syntax-error ${severity}`]);
});

test('a file that the change breaks is an error anywhere', async () => {
  const base = { 'b/main.tf': '' };
  expect(severities(await scanFiles({ 'b/main.tf': BROKEN }, { base }))).toEqual(['syntax-error error']);
});

test('a file that was broken before stays a notice when it is edited', async () => {
  const [base, head] = [{ 'b/main.tf': BROKEN }, { 'b/main.tf': `# A note\n${BROKEN}` }];
  expect(severities(await scanFiles(head, { base, report: 'all' }))).toEqual(['syntax-error notice']);
  expect(severities(await scanFiles(head, { base }))).toEqual([]);
});
