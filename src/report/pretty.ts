import type { Colors } from 'picocolors/types.js';
import type { Finding, Fix } from '../findings/finding.ts';
import { PRODUCT } from '../product.ts';
import type { ScanResult } from '../scan/types.ts';
import { counted, printable } from '../text/prose.ts';
import type { Span } from '../text/span.ts';
import { groupByDepth, nameAndVersions, rootsPhrase } from './coverage.ts';
import { diffOf, type FileDiff } from './diff.ts';
import { clipEnd, excerptOf, forTerminal, widthOf } from './excerpt.ts';
import { withoutCommands } from './log.ts';
import { CODE_SPAN } from './markdown.ts';
import { fromRoot, placeOf, type PathName } from './places.ts';
import { repetitionFilter } from './repetition.ts';
import { mayHideSecret, WITHHELD, withoutCopies } from './secrets.ts';
import { verdict } from './verdict.ts';
import { bySeverity, noFixNote, reachOf, sentence, shown, unreadMessage } from './wording.ts';

export interface Style {
  readonly colours: Colors;
  /** Sentences are wrapped at this column. */
  readonly width: number;
}

interface Page extends Style {
  readonly result: ScanResult;
  readonly nameOf: PathName;
}

type Paint = (text: string) => string;

const TINTS = { error: 'red', warning: 'yellow', notice: 'blue' } as const;
const LONGEST_DIFF_LINE = 400;
const GUTTER = 5;
const WORD = new RegExp(`(?:${CODE_SPAN.source}|\\S)+`, 'g');

export function prettyReport(result: ScanResult, style: Style, nameOf = fromRoot): string {
  const page = { ...style, result, nameOf };
  const sections = [
    ...result.findings.flatMap((finding) => findingSections(page, shown(result, finding))),
    uncheckedAddons(page),
    unreadSources(page),
    skippedFiles(page),
    ending(page),
  ];
  const text = sections.filter((lines) => lines.length > 0).map((lines) => lines.map(withoutCommands).join('\n'));
  return `${text.join('\n\n')}\n`;
}

function findingSections(page: Page, finding: Finding): string[][] {
  const { bold, dim } = page.colours;
  const { severity, title, rule, span, detail, caveats = [], related = [], example, fix } = finding;
  const tint = page.colours[TINTS[severity]];
  const heading = wrapped(`${severity}: ${title} [${rule}]`, page.width, '', '  ');
  const unsaid = repetitionFilter();
  const reach = reachOf(finding, page.nameOf);
  return [
    [
      ...heading.map((line, index) => bold(index === 0 ? line.replace(severity, tint(severity)) : line)),
      `  ${placeName(page, span)}`,
      ...(mayHideSecret(page.result, finding) ? [] : excerpt(page, span, tint)),
      ...paragraph(page, unsaid(detail)),
      ...(reach ? paragraph(page, reach) : []),
    ],
    ...related.map((place) => [
      ...paragraph(page, `${placeName(page, place.span)}: ${place.message}`),
      ...excerpt(page, place.span, dim),
    ]),
    caveats.flatMap((caveat) => paragraph(page, unsaid(caveat))),
    example
      ? example.text
          .trimEnd()
          .split(/\r?\n/)
          .map((line) => `    ${forTerminal(line)}`.trimEnd())
      : [],
    fix
      ? fixLines(page, { ...fix, effect: unsaid(fix.effect) }, span.file)
      : paragraph(page, unsaid(noFixNote(finding) ?? '')),
  ];
}

function placeName({ result, nameOf }: Page, span: Span): string {
  const { file, start } = placeOf(result.snapshot, span, nameOf);
  return printable(`${file}:${start.line}:${start.column}`);
}

const gutter = ({ colours }: Page, label: number | string): string =>
  colours.dim(`${String(label).padStart(GUTTER)} |`);

function excerpt(page: Page, span: Span, tint: Paint): string[] {
  const { lines, cut } = excerptOf(page.result, span);
  const rows = lines.flatMap(({ line, before, marked, after }, index) => {
    const source = `${gutter(page, line)} ${before}${marked}${after}`.trimEnd();
    const caret = ' '.repeat(widthOf(before)) + tint('^'.repeat(Math.max(widthOf(marked), 1)));
    return index === 0 ? [source, `${gutter(page, '')} ${caret}`] : [source];
  });
  return cut ? [...rows, gutter(page, '…')] : rows;
}

function fixLines(page: Page, fix: Fix, findingFile: string): string[] {
  const words = paragraph(page, `${sentence(`Fix: ${fix.title}`)} ${fix.effect}`);
  const diffs = diffOf(page.result, fix);
  if (!diffs) return [...words, ...paragraph(page, WITHHELD)];
  const elsewhere = diffs.some(({ file }) => file !== findingFile);
  const heading = ({ file, isNew }: FileDiff): string =>
    `  ${printable(page.nameOf(file))}${isNew ? ' (new file)' : ''}`;
  return [...words, ...diffs.flatMap((diff) => [...(elsewhere ? [heading(diff)] : []), ...diffLines(page, diff)])];
}

/** Lines are numbered as the file stands now, so added ones have no number. */
function diffLines(page: Page, { hunks }: FileDiff): string[] {
  return hunks.flatMap(({ oldStart, lines }, index) => {
    let number = oldStart;
    const rows = lines.map((line) => {
      const text = line.charAt(0) + clipEnd(forTerminal(line.slice(1)), LONGEST_DIFF_LINE);
      return gutter(page, line.startsWith('+') ? '' : number++) + paintDiffLine(text.trimEnd(), page.colours);
    });
    return index > 0 ? [gutter(page, '…'), ...rows] : rows;
  });
}

export function paintDiffLine(line: string, { red, green }: Colors): string {
  if (line.startsWith('-')) return red(line);
  return line.startsWith('+') ? green(line) : line;
}

/** Wraps between words, never inside a code span. */
function wrapped(text: string, width: number, indent = '', hanging = indent): string[] {
  const lines: string[] = [];
  let line = '';
  for (const [word] of printable(text.replaceAll('\n', ' ')).matchAll(WORD)) {
    if (line === '') line = indent + word;
    else if (line.length + word.length < width) line += ` ${word}`;
    else {
      lines.push(line);
      line = hanging + word;
    }
  }
  return [...lines, line].filter(Boolean);
}

const paragraph = ({ colours, width }: Page, text: string, indent = '  ', hanging = indent): string[] =>
  wrapped(text, width, indent, hanging).map((line) => line.replace(CODE_SPAN, (span) => colours.cyan(span)));

function uncheckedAddons(page: Page): string[] {
  const addons = page.result.addons.filter(({ checked }) => checked !== 'full');
  const rows = [...groupByDepth(page.result, addons)].flatMap(([label, declarations]) => [
    ...paragraph(page, label),
    ...declarations.flatMap((declaration) => {
      const parts = [placeName(page, declaration[0].span), nameAndVersions(declaration)];
      return paragraph(page, [...parts, rootsPhrase(declaration, page.nameOf)].join(' '), '    ', '      ');
    }),
  ]);
  return rows.length > 0 ? [page.colours.bold('Not fully checked:'), ...rows] : [];
}

function unreadSources(page: Page): string[] {
  const rows = page.result.unread.flatMap((source) =>
    paragraph(page, `${placeName(page, source.span)}: ${unreadMessage(page.result, source)}`, '  ', '    '),
  );
  return rows.length > 0 ? [page.colours.bold('May install add-ons:'), ...rows] : [];
}

function skippedFiles(page: Page): string[] {
  const rows = page.result.skipped.flatMap(({ file, reason }) =>
    paragraph(page, `${page.nameOf(file)}: ${withoutCopies(page.result, reason)}`, '  ', '    '),
  );
  return rows.length > 0 ? [page.colours.bold('Skipped:'), ...rows] : [];
}

function ending({ result, colours, width }: Page): string[] {
  const lines = wrapped(verdict(result), width);
  const [worst] = bySeverity(result.findings);
  if (!worst) {
    const { addons, skipped, unread } = result;
    const gaps = skipped.length + unread.length + addons.filter(({ checked }) => checked !== 'full').length;
    const complete = addons.length > 0 && gaps === 0;
    return lines.map((line) => (complete ? colours.green(line) : colours.yellow(line)));
  }
  const fixable = result.findings.filter(({ fix }) => fix).length;
  const hints = [
    ...(fixable > 0 ? [`--fix mends ${counted(fixable, 'finding')}; --diff prints the patch.`] : []),
    `To read about a rule: ${PRODUCT} explain ${worst.rule}`,
  ];
  const tint = colours[TINTS[worst.severity]];
  return [...hints.map((hint) => colours.dim(hint)), ...lines.map((line) => colours.bold(tint(line)))];
}
