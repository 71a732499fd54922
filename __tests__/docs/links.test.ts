import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from '@jest/globals';

const PAGES = [
  'README.md',
  ...readdirSync('docs', { recursive: true, encoding: 'utf8' }).map((file) => `docs/${file}`),
].filter((file) => file.endsWith('.md'));

const readProse = (page: string) => readFileSync(page, 'utf8').replaceAll(/^ *(`{3,})[\s\S]*?^ *\1$/gm, '');

/** The anchors that GitHub gives to a page's headings. */
const listAnchors = (page: string) =>
  Array.from(readProse(page).matchAll(/^#+ (.*)$/gm), ([, heading]) =>
    heading
      .toLowerCase()
      .replaceAll(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );

function isBroken(page: string, link: string) {
  const [path, anchor] = link.split('#');
  const target = path ? join(dirname(page), path) : page;
  return !existsSync(target) || (anchor !== undefined && !listAnchors(target).includes(anchor));
}

const findInPages = (pattern: RegExp) =>
  PAGES.flatMap((page) => Array.from(readProse(page).matchAll(pattern), ([, text]) => ({ page, text })));

test('every relative link leads to a file and a heading', () => {
  const links = findInPages(/\]\((?!https?:)([^)\s]+)\)/g);
  expect(links).not.toEqual([]);
  expect(links.filter(({ page, text }) => isBroken(page, text))).toEqual([]);
});

test('every source path that a page names exists', () => {
  // Capitals mark a placeholder. The tutorial names files that its reader is yet to write.
  const paths = findInPages(/`((?:src|scripts|__tests__)\/[a-z\d_./-]*)`/g);
  expect(paths).not.toEqual([]);
  expect(paths.filter(({ text }) => !existsSync(text) && !text.includes('helm-default-namespace'))).toEqual([]);
});
