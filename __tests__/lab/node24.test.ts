import { execFileSync } from 'node:child_process';
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from '@jest/globals';
import { CLEAN, opened, review, TWICE_FAULTY, withValues } from '../e2e/action/scenario.ts';
import { ENV, folderWith } from '../support/cli.ts';
import { labPath } from './support/tools.ts';

const node = labPath('node', 'bin', 'node');
/** What the runner downloads: the repository, with nothing installed. */
const actionFolder = folderWith();

beforeAll(() => {
  const { files } = JSON.parse(readFileSync('package.json', 'utf8'));
  for (const path of ['package.json', ...files]) {
    const source = path === 'dist' ? (process.env.BUNDLE_DIR ?? path) : path;
    cpSync(source, join(actionFolder, path), { recursive: true });
  }
});

test("the lab's Node is the one that action.yml names", () => {
  const major = execFileSync(node, ['--print', 'parseInt(process.versions.node)'], { encoding: 'utf8' }).trim();
  expect(readFileSync('action.yml', 'utf8')).toContain(`using: node${major}\n`);
});

test('the Action reviews, opens a follow-up and goes green, with no warning from Node', async () => {
  const { github, pull } = await opened({ 'a/main.tf': TWICE_FAULTY, 'b/main.tf': withValues('    replicaCont: 3\n') });
  const step = { node, actionFolder };
  expect(await review(pull, { 'follow-up': 'all' }, step)).toMatchObject({ status: 1, outputs: { errors: '3' } });
  expect(github.pulls[1].read('a/main.tf')).toBe(CLEAN);
  pull.commitSuggestions();
  expect((await review(pull, { 'follow-up': 'all' }, step)).status).toBe(0);
});

test('the command line fixes a module', () => {
  const cwd = folderWith({ 'main.tf': TWICE_FAULTY });
  execFileSync(node, [join(actionFolder, 'dist/cli.js'), 'scan', '--fix'], { cwd, env: ENV, stdio: 'pipe' });
  expect(readFileSync(join(cwd, 'main.tf'), 'utf8')).toBe(CLEAN);
});
