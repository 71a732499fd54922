import { spawnSync } from 'node:child_process';
import { dirname, join, relative } from 'node:path';
import { expect, test } from '@jest/globals';
import { CLI, ENV, folderWith } from '../support/cli.ts';
import { release, setBlocks } from '../support/releases.ts';

const LIST_FILES = "process.on('exit', () => console.error(JSON.stringify(Object.keys(require.cache))));";

/** The parts and libraries of the bundle that a scan loads. The other files have a hash in their names. */
function listPartsLoaded(main: string): string[] {
  const cwd = folderWith({ 'main.tf': main, 'list.cjs': LIST_FILES });
  const args = ['--require', join(cwd, 'list.cjs'), CLI, 'scan'];
  const loaded: string[] = JSON.parse(spawnSync(process.execPath, args, { cwd, env: ENV, encoding: 'utf8' }).stderr);
  return loaded
    .map((file) => relative(dirname(CLI), file))
    .filter((file) => /^[a-z][a-z\d/-]+\.js$/.test(file) && file !== 'cli.js');
}

const withKey = (key: string): string => release('metrics-server', '3.12.2', setBlocks({ [key]: '2' }));

test('a small root with nothing to fix loads no part and no library', () => {
  expect(listPartsLoaded(withKey('replicas'))).toEqual([]);
});

test('a fix loads the proof, the parser that checks it and the code that shows it', () => {
  expect(listPartsLoaded(withKey('replicaCount'))).toEqual(['fixes.js', 'lib/hcl2json.js', 'patches.js']);
});
