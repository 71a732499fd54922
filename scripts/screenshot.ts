// Draws the README's picture from a real scan of the example: `npm run screenshot`.
import { readFileSync, writeFileSync } from 'node:fs';
import colours from 'picocolors';
import { EMPTY_CONFIG } from '../src/config/types.ts';
import { formatPrettyReport } from '../src/report/pretty.ts';
import { scan } from '../src/engine/scan.ts';
import { Snapshot } from '../src/snapshot/snapshot.ts';
import { createMemoryStore } from '../src/snapshot/store.ts';

const COLUMNS = 110;
const CELL = { width: 7.9, height: 17 };
const MARGIN = 16;
const ESCAPE = '\x1B[';
const STYLES: Readonly<Record<string, string>> = {
  1: 'font-weight="bold"',
  2: 'fill="#8b949e"',
  31: 'fill="#ff7b72"',
  32: 'fill="#7ee787"',
  33: 'fill="#e3b341"',
  36: 'fill="#79c0ff"',
};

/** The report's colour codes nest, so each one either opens a `tspan` or closes the last. */
function markup(line: string): string {
  const [plain = '', ...coloured] = line.replaceAll('&', '&amp;').replaceAll('<', '&lt;').split(ESCAPE);
  const tagFor = (_: string, sgr: string): string => (STYLES[sgr] ? `<tspan ${STYLES[sgr]}>` : '</tspan>');
  return plain + coloured.map((run) => run.replace(/^(\d+)m/, tagFor)).join('');
}

const snapshot = Snapshot.of(
  createMemoryStore({ 'main.tf': readFileSync('examples/load-balancer-controller/main.tf') }),
);
const result = await scan({ snapshot, config: EMPTY_CONFIG });
const report = formatPrettyReport(result, { colours: colours.createColors(true), width: COLUMNS });
const lines = ['$ eks-addon-doctor scan', ...report.trimEnd().split('\n')];

const size = `width="${Math.ceil(COLUMNS * CELL.width) + 2 * MARGIN}" height="${lines.length * CELL.height + 2 * MARGIN}"`;
const svg = [
  `<svg xmlns="http://www.w3.org/2000/svg" ${size} font-family="Menlo, Consolas, monospace" font-size="13" fill="#e6edf3">`,
  `<rect ${size} rx="8" fill="#0d1117"/>`,
  ...lines.map(
    (line, at) =>
      `<text xml:space="preserve" x="${MARGIN}" y="${MARGIN + (at + 1) * CELL.height - 4}">${markup(line)}</text>`,
  ),
  '</svg>',
];
writeFileSync('docs/scan.svg', `${svg.join('\n')}\n`);
