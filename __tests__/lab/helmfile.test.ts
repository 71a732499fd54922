// Compares the releases that we read from a helmfile with what `helmfile build` and `helmfile write-values` give.
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { expect, test } from '@jest/globals';
import { parse, parseAllDocuments } from 'yaml';
import { readReleases } from '../support/argocd.ts';
import { HELMFILES } from '../support/helmfiles.ts';
import { labPath, runTool } from './support/tools.ts';

test.each(Object.entries(HELMFILES))('helmfile agrees on %s', async (_, files) => {
  const folder = mkdtempSync(join(tmpdir(), 'lab-helmfile-'));
  const flags = ['--environment', 'prod', '--helm-binary', labPath('helmfile', 'bin', 'helm')];
  const run = (...args: string[]) =>
    runTool('helmfile', [...flags, ...args], {
      folder,
      from: 'helmfile',
      env: { HELMFILE_UPGRADE_NOTICE_DISABLED: '1' },
    });
  try {
    for (const [path, text] of Object.entries<string>(files)) {
      mkdirSync(dirname(join(folder, path)), { recursive: true });
      writeFileSync(join(folder, path), text);
    }
    const built = parseAllDocuments(await run('build')).flatMap((state) => state.toJS()?.releases ?? []);
    await run('write-values', '--skip-deps', '--output-file-template', join(folder, 'out', '{{ .Release.Name }}.yaml'));
    const theirs = built.map(({ name, namespace }) => ({
      name,
      namespace,
      values: parse(readFileSync(join(folder, 'out', `${name}.yaml`), 'utf8')),
    }));
    expect(theirs).not.toEqual([]);
    expect(readReleases(files, 'helmfile').map(({ name, namespace, values }) => ({ name, namespace, values }))).toEqual(
      theirs,
    );
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
});
