import type { Finding } from '../findings/finding.ts';
import { PRODUCT } from '../product.ts';
import type { ScanResult } from '../engine/types.ts';
import { groupBy } from '../util/group.ts';
import { formatList } from '../text/prose.ts';
import { countRows, takeRowsThatFit, formatOmissionNote, markdownBytes, rowBytes, type MarkdownRow } from './budget.ts';
import { BODY_LIMIT, formatCommentBody, formatRuleLink, SEVERITY_LABELS } from './comment.ts';
import { byteLength, joinParagraphs, formatLocationLink, escapeMarkdown, type LocationOptions } from './markdown.ts';
import { buildCoverageLists, formatCoverageSections } from './summary-coverage.ts';
import { formatDownloadLine, formatResultLine } from './result-line.ts';
import { sortBySeverity, maskFinding } from './wording.ts';

export interface SummaryOptions extends LocationOptions {
  /** Fingerprints of the findings that have a comment of their own. They get a line here; the others are shown whole. */
  readonly inline?: ReadonlySet<string>;
  /** Markdown paragraphs to show near the top. */
  readonly notes?: readonly string[];
  /** In UTF-8 bytes. */
  readonly limit?: number;
  /** A lower limit, in UTF-8 bytes, for the lists of add-ons, unread sources and skipped files. */
  readonly coverageLimit?: number;
  /** Where to read what does not fit: "… are in the JSON report". */
  readonly rest?: string;
}

/** One mistake, in every place that has it. */
interface FindingRow extends MarkdownRow {
  readonly findings: readonly [Finding, ...Finding[]];
  readonly places: string;
}

/** Kept free for headings and the sentences that count what was left out. */
const FRAME_BYTES = 1000;
/** The part of the room that findings cannot take from the lists of what was checked. */
const COVERAGE_SHARE = 0.2;
const MAX_LOCATIONS = 12;

/** Formats the whole result. A finding that does not fit is shortened to a line, or else included in a count. */
export function formatSummary(result: ScanResult, options: SummaryOptions = {}): string {
  const { notes = [], limit = BODY_LIMIT, coverageLimit = Infinity, rest = 'the JSON report' } = options;
  const opening = joinParagraphs([
    `### ${PRODUCT}`,
    formatResultLine(result),
    formatDownloadLine(result, 'download'),
    ...new Set(notes),
  ]);
  const room = limit - byteLength(opening) - FRAME_BYTES - 6 * byteLength(rest);

  const lists = buildCoverageLists(result, options);
  const reserved = Math.min(rowBytes(lists.flatMap(({ rows }) => rows)), room * COVERAGE_SHARE, coverageLimit);
  const findings = formatFindingSections(result, options, room - reserved, rest);
  const coverage = formatCoverageSections(lists, Math.min(room - markdownBytes(findings), coverageLimit), rest);
  return `${joinParagraphs([opening, ...findings, ...coverage])}\n`;
}

function buildFindingRows(result: ScanResult, all: readonly Finding[], options: SummaryOptions): FindingRow[] {
  const alike = groupBy(sortBySeverity(all), ({ rule, severity, title, detail }) =>
    [rule, severity, title, detail].join(),
  );
  return Array.from(alike.values(), (findings) => {
    const { severity, title, rule } = maskFinding(result, findings[0]);
    const links = new Set(findings.map(({ span }) => formatLocationLink(result.snapshot, span, options)));
    const places = formatList([...links], 'and', MAX_LOCATIONS);
    const text = `- **${SEVERITY_LABELS[severity]}:** ${escapeMarkdown(title)} · ${places} · ${formatRuleLink(rule)}`;
    return { text, count: findings.length, findings, places };
  });
}

function formatFindingSections(result: ScanResult, options: SummaryOptions, room: number, rest: string): string[] {
  const isInline = ({ fingerprint }: Finding): boolean => options.inline?.has(fingerprint) ?? false;
  const withComment = result.findings.filter(isInline);
  const withoutComment = result.findings.filter((finding) => !isInline(finding));
  // Findings without a review comment get the space first, because the summary is the only place that shows them.
  const rows = takeRowsThatFit(
    [withoutComment, withComment].flatMap((findings) => buildFindingRows(result, findings, options)),
    room,
  );
  let spare = room - rowBytes(rows);

  const whole: string[] = [];
  const shortened: string[] = [];
  const commented: string[] = [];
  for (const { text, findings, places } of rows) {
    if (isInline(findings[0])) {
      commented.push(text);
      continue;
    }
    const section = `#### ${places}\n\n${formatCommentBody(result, findings, options)}`;
    const growth = byteLength(section) - byteLength(text);
    if (growth > spare) shortened.push(text);
    else {
      whole.push(section);
      spare -= growth;
    }
  }
  const list = (heading: string, items: string[]): string[] => (items.length > 0 ? [heading, items.join('\n')] : []);
  return [
    ...list('In review comments:', commented),
    ...whole,
    ...list(`There is no room for the details of these, which are in ${rest}:`, shortened),
    formatOmissionNote(result.findings.length - countRows(rows), 'finding', rest),
  ];
}
