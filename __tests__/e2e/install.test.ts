import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { beforeAll, describe, expect, test } from '@jest/globals';
import { packagePath } from '../../src/product.ts';
import { CLI, ENV, folderWith, repositoryWith, write } from '../support/cli.ts';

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

describe('installed as a dependency', () => {
  const project = folderWith({ 'package.json': '{ "type": "module" }' });
  const node = (...args) => spawnSync(process.execPath, args, { cwd: project, env: ENV, encoding: 'utf8' });

  beforeAll(() => {
    const folder = clone();
    npm(project, 'install', join(folder, npm(folder, 'pack')));
    cpSync(packagePath('examples/load-balancer-controller'), join(project, 'infra'), { recursive: true });
  });

  test.each([
    ['import.mjs', "import { scan } from 'eks-addon-doctor';"],
    ['require.cjs', "const { scan } = require('eks-addon-doctor');"],
  ])("%s gets the command's report, and the library prints nothing", (file, load) => {
    write(project, {
      [file]: `${load} scan({ paths: ['infra'] }).then((report) => console.log(JSON.stringify(report)));`,
    });
    const { status, stdout, stderr } = node(file);
    expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
    const report = JSON.parse(stdout);
    expect(report.findings.map(({ fix }) => fix !== null)).toEqual([true, true]);
    expect(report).toEqual(JSON.parse(node(CLI, 'scan', 'infra', '--format', 'json').stdout));
  });

  test('the library leaves the process as it was, and throws its own error class', () => {
    write(project, {
      'host.js': `
        import assert from 'node:assert';
        import fs from 'node:fs';
        import v8 from 'node:v8';
        // The tag changes with V8's flags.
        const state = () => [Reflect.ownKeys(globalThis), fs.close, process.cwd, v8.cachedDataVersionTag()];
        const before = state();
        const { scan, UsageError } = await import('eks-addon-doctor');
        await scan({ cwd: 'infra' });
        await assert.rejects(scan({ cwd: 'absent' }), UsageError);
        assert.deepStrictEqual(state(), before);`,
    });
    expect(node('host.js')).toMatchObject({ status: 0, stdout: '', stderr: '' });
  });

  test.each(['nodenext', 'preserve'])('a consumer type-checks with module %s', (module) => {
    write(project, {
      'tsconfig.json': JSON.stringify({
        compilerOptions: { module, target: 'es2022', strict: true, noEmit: true, skipLibCheck: false, types: [] },
        files: ['consumer.ts'],
      }),
      'consumer.ts': `
        import { createScanner, scan, UsageError, type LocalScanOptions, type Report } from 'eks-addon-doctor';
        const options: LocalScanOptions = { cwd: 'infra', varFiles: ['prod.tfvars'] };
        const report: Report = await createScanner().scan(options);
        export const line: number | undefined = report.findings[0]?.fix?.edits[0]?.start.line;
        export const error: Error = new UsageError();
        // @ts-expect-error: there is no such option.
        await scan({ folder: 'infra' });
        // @ts-expect-error: there is no such severity.
        (await scan()).findings.some(({ severity }) => severity === 'fatal');
        // @ts-expect-error: the engine is not published.
        export { Scanner } from 'eks-addon-doctor';`,
    });
    expect(node(packagePath('node_modules/typescript/bin/tsc'))).toMatchObject({ status: 0, stdout: '' });
  });
});

// A parser that failed to start would refuse a file both before and after its fix, and so let every fix through.
test("the bundled copy of HashiCorp's parser tells good text from bad", () => {
  const script = `
    const { parse } = require(${JSON.stringify(join(BUNDLE, 'lib/hcl2json.js'))});
    parse('a.tf', 'a = 1').then(console.log).then(() => parse('a.tf', 'a = =')).catch((error) => console.log(error.message));`;
  const output = execFileSync(process.execPath, ['--liftoff-only', '--eval', script], { env: ENV, encoding: 'utf8' });
  expect(output).toMatch(/^\{ a: 1 \}\n.*Invalid expression/);
});

test('the bundle holds the engine once', () => {
  const scripts = readdirSync(BUNDLE).filter((name) => name.endsWith('.js'));
  expect(
    scripts.filter((name) => /function\s+proveFixes\(/.test(readFileSync(join(BUNDLE, name), 'utf8'))),
  ).toHaveLength(1);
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
