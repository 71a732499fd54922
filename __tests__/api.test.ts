import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { createScanner, scan, UsageError } from '../src/api.ts';
import { folderWith, repositoryWith, write } from './support/cli.ts';
import { release, setBlocks } from './support/releases.ts';

const withKey = (key: string): string =>
  release('aws-load-balancer-controller', '1.7.2', setBlocks({ clusterName: 'shop', [key]: '3' }));
const FAULTY = withKey('controller.replicaCount');
const CLEAN = withKey('replicaCount');

const scanner = createScanner();
const filesWithFindings = async (options): Promise<string[]> =>
  (await scanner.scan(options)).findings.filter(({ rule }) => rule === 'helm-ignored-value').map(({ file }) => file);

test.each([
  ['infra', 'The options must be an object'],
  [null, 'The options must be an object'],
  [{ varFile: ['a'] }, 'Unknown option `varFile`. Did you mean `varFiles`?'],
  [{ format: 'json' }, 'The options are `cwd`, `paths`'],
  [{ paths: 'infra' }, 'The option `paths` must be an array of strings'],
  [{ paths: [''] }, 'The option `paths` must be an array of strings'],
  [{ fix: 'false' }, 'The option `fix` must be true or false.'],
  [{ cwd: 'absent' }, 'Cannot read the working folder `absent`'],
  [{ cwd: 'package.json' }, 'is not a folder'],
  [{ cwd: 'examples', config: 'absent.yml' }, 'Cannot read --config `absent.yml`'],
])('rejects the options %j', async (options: any, message) => {
  await expect(scan(options)).rejects.toThrow(UsageError);
  await expect(scan(options)).rejects.toThrow(message);
});

test('paths are relative to cwd, even when that is a symlink', async () => {
  const folder = folderWith({ 'real/a/main.tf': FAULTY, 'real/b/main.tf': FAULTY, link: { link: 'real' } });
  expect(await filesWithFindings({ cwd: join(folder, 'link'), paths: ['a'], base: undefined })).toEqual(['a/main.tf']);
});

test('base leaves out the findings that the base has', async () => {
  const cwd = write(repositoryWith({ 'old/main.tf': FAULTY }), { 'new/main.tf': FAULTY });
  expect(await filesWithFindings({ cwd, base: 'main' })).toEqual(['new/main.tf']);
});

test('only fix writes, and it reports what remains', async () => {
  const cwd = folderWith({ 'main.tf': FAULTY });
  const read = (): string => readFileSync(join(cwd, 'main.tf'), 'utf8');
  expect([await filesWithFindings({ cwd }), read()]).toEqual([['main.tf'], FAULTY]);
  expect([await filesWithFindings({ cwd, fix: true }), read()]).toEqual([[], CLEAN]);
});

test('a scanner sees files that changed since its last scan', async () => {
  const cwd = folderWith({ 'main.tf': CLEAN });
  expect(await filesWithFindings({ cwd })).toEqual([]);
  expect(await filesWithFindings({ cwd: write(cwd, { 'main.tf': FAULTY }) })).toEqual(['main.tf']);
});

test("one config's mirrors do not reach a scan that runs beside it", async () => {
  const [upstream, mirror] = ['https://aws.github.io/eks-charts', 'https://charts.example.com'];
  const files = { 'main.tf': FAULTY.replace(upstream, mirror) };
  const mirrored = folderWith({ ...files, '.eks-addon-doctor.yml': `mirrors:\n  ${mirror}: ${upstream}\n` });
  const reports = await Promise.all([mirrored, folderWith(files)].map((cwd) => scanner.scan({ cwd })));
  expect(reports.map(({ addons }) => addons[0].checked === 'none')).toEqual([false, true]);
});
