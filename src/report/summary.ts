import type { Finding } from '../findings/finding.ts';
import { PRODUCT } from '../product.ts';
import type { ScanResult } from '../scan/types.ts';
import { groupBy } from '../text/group.ts';
import { listOf } from '../text/prose.ts';
import { countRows, fitting, omissionNote, sizeOf, sizeOfRows, type Row } from './budget.ts';
import { BODY_LIMIT, commentBody, ruleLink, SEVERITY_LABELS } from './comment.ts';
import { bytesOf, paragraphs, placeLink, prose, type Locating } from './markdown.ts';
import { coverageLists, coverageSections } from './summary-coverage.ts';
import { verdict } from './verdict.ts';
import { bySeverity, shown } from './wording.ts';

export interface SummaryOptions extends Locating {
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
interface FindingRow extends Row {
  readonly findings: readonly [Finding, ...Finding[]];
  readonly places: string;
}

/** Kept free for headings and the sentences that count what was left out. */
const FRAME_BYTES = 1000;
/** The part of the room that findings cannot take from the lists of what was checked. */
const COVERAGE_SHARE = 0.2;
const MOST_PLACES = 12;

/** The whole result. What does not fit shrinks to a line, or is counted; nothing goes unmentioned. */
export function summary(result: ScanResult, options: SummaryOptions = {}): string {
  const { notes = [], limit = BODY_LIMIT, coverageLimit = Infinity, rest = 'the JSON report' } = options;
  const opening = paragraphs([`### ${PRODUCT}`, verdict(result), ...new Set(notes)]);
  const room = limit - bytesOf(opening) - FRAME_BYTES - 6 * bytesOf(rest);

  const lists = coverageLists(result, options);
  const reserved = Math.min(sizeOfRows(lists.flatMap(({ rows }) => rows)), room * COVERAGE_SHARE, coverageLimit);
  const findings = findingSections(result, options, room - reserved, rest);
  const coverage = coverageSections(lists, Math.min(room - sizeOf(findings), coverageLimit), rest);
  return `${paragraphs([opening, ...findings, ...coverage])}\n`;
}

function findingRows(result: ScanResult, all: readonly Finding[], options: SummaryOptions): FindingRow[] {
  const alike = groupBy(bySeverity(all), ({ rule, severity, title, detail }) => [rule, severity, title, detail].join());
  return Array.from(alike.values(), (findings) => {
    const { severity, title, rule } = shown(result, findings[0]);
    const links = new Set(findings.map(({ span }) => placeLink(result.snapshot, span, options)));
    const places = listOf([...links], 'and', MOST_PLACES);
    const text = `- **${SEVERITY_LABELS[severity]}:** ${prose(title)} · ${places} · ${ruleLink(rule)}`;
    return { text, count: findings.length, findings, places };
  });
}

function findingSections(result: ScanResult, options: SummaryOptions, room: number, rest: string): string[] {
  const isInline = ({ fingerprint }: Finding): boolean => options.inline?.has(fingerprint) ?? false;
  const withComment = result.findings.filter(isInline);
  const withoutComment = result.findings.filter((finding) => !isInline(finding));
  // Those with no comment of their own have first call on the room.
  const rows = fitting(
    [withoutComment, withComment].flatMap((findings) => findingRows(result, findings, options)),
    room,
  );
  let spare = room - sizeOfRows(rows);

  const whole: string[] = [];
  const shortened: string[] = [];
  const commented: string[] = [];
  for (const { text, findings, places } of rows) {
    if (isInline(findings[0])) {
      commented.push(text);
      continue;
    }
    const section = `#### ${places}\n\n${commentBody(result, findings, options)}`;
    const growth = bytesOf(section) - bytesOf(text);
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
    omissionNote(result.findings.length - countRows(rows), 'finding', rest),
  ];
}
