// Draws the README's picture: `npm run screenshot`. It raises the chart version in an example, as a pull request would,
// and lays out the review comment that the Action plans for that change. Only the layout is made here.
import { readFileSync, writeFileSync } from 'node:fs';
import { structuredPatch } from 'diff';
import MarkdownIt from 'markdown-it';
import { Scanner } from '../src/api.ts';
import { EMPTY_CONFIG } from '../src/config/types.ts';
import { PullRequestDiff } from '../src/github/review/diff.ts';
import { planReview } from '../src/github/review/plan.ts';
import { PRODUCT } from '../src/product.ts';
import { Snapshot } from '../src/snapshot/snapshot.ts';
import { createMemoryStore } from '../src/snapshot/store.ts';

const FILE = 'main.tf';
const BEFORE = readFileSync(`examples/chart-bump/${FILE}`, 'utf8');
const AFTER = BEFORE.replace('"v0.32.1"', '"v0.33.0"');

const WIDTH = 880;
const MARGIN = 16;
const ROW_HEIGHT = 21;
/** SVG does not wrap text, and the reader's font is unknown. This many characters fit in a wide one. */
const COLUMNS = 104;
const CODE_FONT = 'font-family="ui-monospace, Menlo, Consolas, \'DejaVu Sans Mono\', monospace" font-size="13"';
const PROSE_FONT = 'font-family="system-ui, Helvetica, Arial, \'DejaVu Sans\', sans-serif" font-size="14"';
const GREY = '#f0f2f5';
const DIFF_COLOURS: Readonly<Record<string, string>> = { '+': '#dafbe1', '-': '#ffebe9' };

/** One line of the picture. Without markup, it is a gap. */
interface Row {
  readonly markup?: string;
  readonly background?: string;
}

const markdown = new MarkdownIt();
const { escapeHtml } = markdown.utils;

const headingRow = (text: string): Row => ({ markup: escapeHtml(text), background: GREY });

const diffRow = (line: string): Row => ({
  markup: `<tspan ${CODE_FONT}>${escapeHtml(line)}</tspan>`,
  background: DIFF_COLOURS[line.charAt(0)],
});

/** Wraps a paragraph at its spaces, and keeps its bold text, code and links. */
function paragraphRows(paragraph: string): Row[] {
  const lines: string[] = [];
  let line = '';
  let length = 0;
  const open = { strong: false, link: false };
  for (const { type, content } of markdown.parseInline(paragraph, {})[0]?.children ?? []) {
    if (type.startsWith('strong_')) open.strong = type === 'strong_open';
    if (type.startsWith('link_')) open.link = type === 'link_open';
    const style = [
      type === 'code_inline' && CODE_FONT,
      open.strong && 'font-weight="bold"',
      open.link && 'fill="#0969da"',
    ];
    for (const word of content.match(/\S+\s*|\s+/g) ?? []) {
      if (length + word.length > COLUMNS && /^\w/.test(word)) {
        lines.push(line);
        line = '';
        length = 0;
      }
      line += `<tspan ${style.filter(Boolean).join(' ')}>${escapeHtml(word)}</tspan>`;
      length += word.length;
    }
  }
  return [...lines, line].map((markup) => ({ markup }));
}

/** A suggestion is shown as GitHub shows it: below the lines that it replaces. */
function commentRows(body: string, replaced: readonly string[]): Row[] {
  return markdown.parse(body, {}).flatMap(({ type, content }) => {
    if (type === 'inline') return [...paragraphRows(content), {}];
    if (type !== 'fence') return [];
    const suggested = content.trimEnd().split('\n');
    const lines = [...replaced.map((line) => `-${line}`), ...suggested.map((line) => `+${line}`)];
    return [headingRow('Suggested change'), ...lines.map(diffRow), {}];
  });
}

function drawRows(rows: readonly Row[]): string {
  const shapes: string[] = [];
  let top = 1;
  for (const { markup, background } of rows) {
    if (background)
      shapes.push(`<rect x="1" y="${top}" width="${WIDTH - 2}" height="${ROW_HEIGHT}" fill="${background}"/>`);
    if (markup) shapes.push(`<text xml:space="preserve" x="${MARGIN}" y="${top + 15}">${markup}</text>`);
    top += markup ? ROW_HEIGHT : 8;
  }
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" height="${top + 1}" viewBox="0 0 ${WIDTH} ${top + 1}" ${PROSE_FONT} fill="#1f2328">`,
    `<rect x="0.5" y="0.5" width="${WIDTH - 1}" height="${top}" fill="#fff" stroke="#d1d9e0"/>`,
    ...shapes,
    '</svg>\n',
  ].join('\n');
}

const snapshotOf = (text: string): Snapshot => Snapshot.of(createMemoryStore({ [FILE]: text }));

const result = await new Scanner().scan({
  snapshot: snapshotOf(AFTER),
  config: EMPTY_CONFIG,
  change: { base: snapshotOf(BEFORE), files: [FILE], renames: new Map(), report: 'new' },
});
const [hunk] = structuredPatch(FILE, FILE, BEFORE, AFTER, '', '', { context: 3 }).hunks;
if (!hunk) throw new Error('The example lacks the version that the picture raises.');
const patch = [`@@ -${hunk.oldStart} +${hunk.newStart} @@`, ...hunk.lines].join('\n');
const [comment] = planReview(result, new PullRequestDiff([{ filename: FILE, patch }]), []).drafts;
if (!comment?.body.includes('```suggestion')) throw new Error('The review of the example has no suggestion.');

const replaced = AFTER.split('\n').slice(comment.anchor.first - 1, comment.anchor.last);
writeFileSync(
  'docs/review.svg',
  drawRows([
    headingRow(`The pull request changes ${FILE}`),
    ...hunk.lines.map(diffRow),
    {},
    headingRow(`${PRODUCT} comments`),
    {},
    ...commentRows(comment.body, replaced),
  ]),
);
