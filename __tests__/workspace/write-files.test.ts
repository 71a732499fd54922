import { spawnSync } from 'node:child_process';
import { chmodSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { writeFiles } from '../../src/workspace/write-files.ts';
import { folderWith } from '../support/cli.ts';

const rewrite = (folder, name, before) => ({ location: join(folder, name), name, before, after: 'new' });
const contents = (folder) =>
  Object.fromEntries(readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), 'utf8')]));

test('keeps modes, creates files and leaves nothing else behind', () => {
  const folder = folderWith({ 'a.tf': '\uFEFFold' });
  chmodSync(join(folder, 'a.tf'), 0o750);
  writeFiles([rewrite(folder, 'a.tf', '\uFEFFold'), rewrite(folder, 'b.tf', undefined)]);
  expect(contents(folder)).toEqual({ 'a.tf': 'new', 'b.tf': 'new' });
  expect(statSync(join(folder, 'a.tf')).mode & 0o777).toBe(0o750);
});

test.each([
  ['changed since the scan', 'b.tf', 'older', 'it changed during the scan'],
  ['exists unseen', 'b.tf', undefined, 'it exists and was not scanned'],
  ['cannot be created', 'b.tf/c.tf', undefined, 'No file was changed'],
])('writes nothing when one file %s', (_, name, before, message) => {
  const folder = folderWith({ 'a.tf': 'old', 'b.tf': 'old' });
  expect(() => writeFiles([rewrite(folder, 'a.tf', 'old'), rewrite(folder, name, before)])).toThrow(message);
  expect(contents(folder)).toEqual({ 'a.tf': 'old', 'b.tf': 'old' });
});

test('an interrupt leaves no fix half written', () => {
  const folder = folderWith({ 'a.tf': 'old' });
  const script = `
    import { writeFiles } from './src/workspace/write-files.ts';
    const rewrite = ${JSON.stringify(rewrite(folder, 'a.tf', 'old'))};
    writeFiles([{ ...rewrite, get after() { return process.kill(process.pid, 'SIGINT') && 'new'; } }]);`;
  spawnSync(process.execPath, ['--import', 'tsx', '--input-type=module', '--eval', script]);
  expect(contents(folder)).toEqual({ 'a.tf': 'new' });
});
