import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from '@jest/globals';
import { packagePath } from '../../src/product.ts';
import { CLI, ENV, folderWith, repositoryWith } from '../support/cli.ts';

const BUNDLE = dirname(CLI);
const manifest = JSON.parse(readFileSync(packagePath('package.json'), 'utf8'));

const npm = (cwd, ...args) =>
  execFileSync('npm', [...args, '--offline', '--no-audit', '--no-fund', '--silent'], {
    cwd,
    env: { ...ENV, HOME: folderWith() },
    encoding: 'utf8',
  }).trim();

/** What a clone holds of the package, with the bundle under test as its dist/. */
function clone() {
  const folder = folderWith();
  for (const path of ['package.json', ...manifest.files]) {
    cpSync(path === 'dist' ? BUNDLE : packagePath(path), join(folder, path), { recursive: true });
  }
  return folder;
}

test.each([
  ['the packed tarball', (folder) => join(folder, npm(folder, 'pack'))],
  ['a git URL', (folder) => `git+file://${repositoryWith({}, folder)}`],
])('installed from %s, the command fixes the example and explains a rule', (_, publish) => {
  const prefix = folderWith();
  npm(prefix, 'install', '--global', '--prefix', prefix, publish(clone()));
  const cwd = folderWith();
  cpSync(packagePath('examples/load-balancer-controller'), cwd, { recursive: true });
  const run = (...args) => spawnSync(join(prefix, 'bin/eks-addon-doctor'), args, { cwd, env: ENV, encoding: 'utf8' });

  expect(run('scan').status).toBe(1);
  expect(run('scan', '--fix').status).toBe(0);
  expect(readFileSync(join(cwd, 'main.tf'), 'utf8')).toContain('"nodeSelector.pool"');
  expect(run('explain', 'helm-ignored-value').stdout).toContain('helm-ignored-value');
  expect(run('--version').stdout).toBe(`${manifest.version}\n`);
});

test('has no script that makes npm build a git dependency, and no dependency to install', () => {
  const building = ['build', 'prepare', 'prepack', 'preinstall', 'install', 'postinstall'];
  expect(Object.keys(manifest.scripts).filter((name) => building.includes(name))).toEqual([]);
  expect(manifest.dependencies).toBeUndefined();
});

test('the bundle holds no path of this machine, and credits what it carries', () => {
  const files = readdirSync(BUNDLE, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const texts = files.map(({ parentPath, name }) => readFileSync(join(parentPath, name), 'latin1'));
  expect(texts.filter((text) => text.includes(packagePath('node_modules')))).toHaveLength(0);
  const licences = readFileSync(join(BUNDLE, 'licenses.txt'), 'utf8');
  for (const name of ['yaml', 'zod', '@cdktf/hcl2json']) expect(licences).toMatch(new RegExp(`^${name} \\d`, 'm'));
});
