import type { Colors } from 'picocolors/types.js';
import type { Finding, Fix } from '../findings/finding.ts';
import { PRODUCT } from '../product.ts';
import type { ScanResult } from '../engine/types.ts';
import { formatCount, escapeControlCharacters } from '../text/prose.ts';
import type { Span } from '../text/span.ts';
import { groupByCoverage, formatNameAndVersions, formatRoots } from './coverage.ts';
import { buildFixDiff, type FileDiff } from './diff.ts';
import { clipEnd, buildExcerpt, escapeForTerminal, displayWidth } from './excerpt.ts';
import { escapeRunnerCommands } from './log.ts';
import { CODE_SPAN } from './markdown.ts';
import { pathFromRoot, spanToLocation, type PathFormatter } from './locations.ts';
import { createRepetitionFilter } from './repetition.ts';
import { mayContainUnmarkedSecret, FIX_WITHHELD_NOTE, maskSecrets } from './secrets.ts';
import { formatDownloadLine, formatResultLine } from './result-line.ts';
import {
  sortBySeverity,
  formatNoFixNote,
  describeAffectedInstances,
  ensureFullStop,
  maskFinding,
  formatUnreadMessage,
} from './wording.ts';

export interface TerminalStyle {
  readonly colours: Colors;
  /** Sentences are wrapped at this column. */
  readonly width: number;
}

interface RenderContext extends TerminalStyle {
  readonly result: ScanResult;
  readonly displayPath: PathFormatter;
}

type Paint = (text: string) => string;

const SEVERITY_COLOURS = { error: 'red', warning: 'yellow', notice: 'blue' } as const;
const MAX_DIFF_LINE_LENGTH = 400;
const GUTTER = 5;
const WORD = new RegExp(`(?:${CODE_SPAN.source}|\\S)+`, 'g');

export function formatPrettyReport(result: ScanResult, style: TerminalStyle, displayPath = pathFromRoot): string {
  const context = { ...style, result, displayPath };
  const sections = [
    ...result.findings.flatMap((finding) => formatFinding(context, maskFinding(result, finding))),
    formatUncheckedAddons(context),
    formatUnreadSources(context),
    formatSkippedFiles(context),
    formatFooter(context),
  ];
  const text = sections.filter((lines) => lines.length > 0).map((lines) => lines.map(escapeRunnerCommands).join('\n'));
  return `${text.join('\n\n')}\n`;
}

function formatFinding(context: RenderContext, finding: Finding): string[][] {
  const { bold, dim } = context.colours;
  const { severity, title, rule, span, detail, caveats = [], related = [], example, fix } = finding;
  const colourise = context.colours[SEVERITY_COLOURS[severity]];
  const heading = wrapText(`${severity}: ${title} [${rule}]`, context.width, '', '  ');
  const dropRepeats = createRepetitionFilter();
  const affected = describeAffectedInstances(finding, context.displayPath);
  return [
    [
      ...heading.map((line, index) => bold(index === 0 ? line.replace(severity, colourise(severity)) : line)),
      `  ${formatLocation(context, span)}`,
      ...(mayContainUnmarkedSecret(context.result, finding) ? [] : formatExcerpt(context, span, colourise)),
      ...formatParagraph(context, dropRepeats(detail)),
      ...(affected ? formatParagraph(context, affected) : []),
    ],
    ...related.map((place) => [
      ...formatParagraph(context, `${formatLocation(context, place.span)}: ${place.message}`),
      ...formatExcerpt(context, place.span, dim),
    ]),
    caveats.flatMap((caveat) => formatParagraph(context, dropRepeats(caveat))),
    example
      ? example.text
          .trimEnd()
          .split(/\r?\n/)
          .map((line) => `    ${escapeForTerminal(line)}`.trimEnd())
      : [],
    fix
      ? formatFix(context, { ...fix, effect: dropRepeats(fix.effect) }, span.file)
      : formatParagraph(context, dropRepeats(formatNoFixNote(finding) ?? '')),
  ];
}

function formatLocation({ result, displayPath }: RenderContext, span: Span): string {
  const { file, start } = spanToLocation(result.snapshot, span, displayPath);
  return escapeControlCharacters(`${file}:${start.line}:${start.column}`);
}

const gutter = ({ colours }: RenderContext, label: number | string): string =>
  colours.dim(`${String(label).padStart(GUTTER)} |`);

function formatExcerpt(context: RenderContext, span: Span, colourise: Paint): string[] {
  const { lines, cut } = buildExcerpt(context.result, span);
  const rows = lines.flatMap(({ line, before, marked, after }, index) => {
    const source = `${gutter(context, line)} ${before}${marked}${after}`.trimEnd();
    const caret = ' '.repeat(displayWidth(before)) + colourise('^'.repeat(Math.max(displayWidth(marked), 1)));
    return index === 0 ? [source, `${gutter(context, '')} ${caret}`] : [source];
  });
  return cut ? [...rows, gutter(context, '…')] : rows;
}

function formatFix(context: RenderContext, fix: Fix, findingFile: string): string[] {
  const words = formatParagraph(context, `${ensureFullStop(`Fix: ${fix.title}`)} ${fix.effect}`);
  const diffs = buildFixDiff(context.result, fix);
  if (!diffs) return [...words, ...formatParagraph(context, FIX_WITHHELD_NOTE)];
  const elsewhere = diffs.some(({ file }) => file !== findingFile);
  const heading = ({ file, isNew }: FileDiff): string =>
    `  ${escapeControlCharacters(context.displayPath(file))}${isNew ? ' (new file)' : ''}`;
  return [...words, ...diffs.flatMap((diff) => [...(elsewhere ? [heading(diff)] : []), ...formatDiff(context, diff)])];
}

/** Lines are numbered as the file stands now, so added ones have no number. */
function formatDiff(context: RenderContext, { hunks }: FileDiff): string[] {
  return hunks.flatMap(({ oldStart, lines }, index) => {
    let number = oldStart;
    const rows = lines.map((line) => {
      const text = line.charAt(0) + clipEnd(escapeForTerminal(line.slice(1)), MAX_DIFF_LINE_LENGTH);
      return gutter(context, line.startsWith('+') ? '' : number++) + colourDiffLine(text.trimEnd(), context.colours);
    });
    return index > 0 ? [gutter(context, '…'), ...rows] : rows;
  });
}

export function colourDiffLine(line: string, { red, green }: Colors): string {
  if (line.startsWith('-')) return red(line);
  return line.startsWith('+') ? green(line) : line;
}

/** Wraps between words, never inside a code span. */
function wrapText(text: string, width: number, indent = '', hanging = indent): string[] {
  const lines: string[] = [];
  let line = '';
  for (const [word] of escapeControlCharacters(text.replaceAll('\n', ' ')).matchAll(WORD)) {
    if (line === '') line = indent + word;
    else if (line.length + word.length < width) line += ` ${word}`;
    else {
      lines.push(line);
      line = hanging + word;
    }
  }
  return [...lines, line].filter(Boolean);
}

export const formatParagraph = (
  { colours, width }: TerminalStyle,
  text: string,
  indent = '  ',
  hanging = indent,
): string[] =>
  wrapText(text, width, indent, hanging).map((line) => line.replace(CODE_SPAN, (span) => colours.cyan(span)));

function formatUncheckedAddons(context: RenderContext): string[] {
  const addons = context.result.addons.filter(({ checked }) => checked !== 'full');
  const rows = [...groupByCoverage(context.result, addons)].flatMap(([label, declarations]) => [
    ...formatParagraph(context, label),
    ...declarations.flatMap((declaration) => {
      const parts = [formatLocation(context, declaration[0].span), formatNameAndVersions(declaration)];
      return formatParagraph(
        context,
        [...parts, formatRoots(declaration, context.displayPath)].join(' '),
        '    ',
        '      ',
      );
    }),
  ]);
  return rows.length > 0 ? [context.colours.bold('Not fully checked:'), ...rows] : [];
}

function formatUnreadSources(context: RenderContext): string[] {
  const rows = context.result.unread.flatMap((source) =>
    formatParagraph(
      context,
      `${formatLocation(context, source.span)}: ${formatUnreadMessage(context.result, source)}`,
      '  ',
      '    ',
    ),
  );
  return rows.length > 0 ? [context.colours.bold('May install add-ons:'), ...rows] : [];
}

function formatSkippedFiles(context: RenderContext): string[] {
  const rows = context.result.skipped.flatMap(({ file, reason }) =>
    formatParagraph(context, `${context.displayPath(file)}: ${maskSecrets(context.result, reason)}`, '  ', '    '),
  );
  return rows.length > 0 ? [context.colours.bold('Skipped:'), ...rows] : [];
}

function formatFooter({ result, colours, width }: RenderContext): string[] {
  const lines = wrapText(`${formatResultLine(result)} ${formatDownloadLine(result, '--download')}`.trim(), width);
  const [worst] = sortBySeverity(result.findings);
  if (!worst) {
    const { addons, skipped, unread } = result;
    const gaps = skipped.length + unread.length + addons.filter(({ checked }) => checked !== 'full').length;
    const complete = addons.length > 0 && gaps === 0;
    return lines.map((line) => (complete ? colours.green(line) : colours.yellow(line)));
  }
  const fixable = result.findings.filter(({ fix }) => fix).length;
  const hints = [
    ...(fixable > 0 ? [`--fix mends ${formatCount(fixable, 'finding')}; --diff prints the patch.`] : []),
    `To read about a rule: ${PRODUCT} explain ${worst.rule}`,
  ];
  const colourise = colours[SEVERITY_COLOURS[worst.severity]];
  return [...hints.map((hint) => colours.dim(hint)), ...lines.map((line) => colours.bold(colourise(line)))];
}
