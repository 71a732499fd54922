import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test } from '@jest/globals';
import { PRODUCT } from '../../src/product.ts';
import { repositoryWith } from '../support/cli.ts';
import { runTool } from './support/tools.ts';

const read = (path: string) => readFileSync(path, 'utf8');
const filesIn = (folder: string) =>
  readdirSync(folder, { recursive: true, encoding: 'utf8' }).map((name) => `${folder}/${name}`);

const ours = filesIn('.github/workflows').map((path) => [path, read(path)]);
const documented = ['README.md', ...filesIn('docs')]
  .filter((page) => page.endsWith('.md'))
  .flatMap((page) =>
    [...read(page).matchAll(/^( *)```ya?ml.*\n([^]*?)^\1```$/gm)]
      .map(([, indent, text]) => text.replace(new RegExp(`^${indent}`, 'gm'), ''))
      .filter((text) => /^jobs:/m.test(text))
      .map((text, index) => [`${page}, workflow ${index + 1}`, text]),
  );

function lint(files: Record<string, string>): Promise<string> {
  const folder = repositoryWith({ ...files, 'action.yml': read('action.yml'), 'dist/index.js': '' });
  return runTool('actionlint', [], { folder });
}

/** actionlint checks inputs and outputs only for an action that is in the same repository. */
const lintExample = (workflow: string) =>
  lint({
    '.github/workflows/example.yml': workflow.replace(new RegExp(`uses: [\\w-]+/${PRODUCT}@\\S+`, 'g'), 'uses: ./'),
  });

describe('actionlint', () => {
  test("accepts the project's own workflows", async () => {
    expect(await lint(Object.fromEntries(ours))).toBe('');
  });

  test.each(documented)('accepts %s', async (_, workflow) => {
    expect(await lintExample(workflow)).toBe('');
  });

  test('refuses an input that action.yml lacks', async () => {
    const [, workflow] = documented.find(([, text]) => text.includes('fail-on:'));
    await expect(lintExample(workflow.replace('fail-on:', 'fail-if:'))).rejects.toThrow('"fail-if" is not defined');
  });
});
