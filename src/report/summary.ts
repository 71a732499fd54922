import type { Finding } from '../findings/finding.ts';
import { PRODUCT } from '../product.ts';
import type { AddonStatus, ScanResult } from '../scan/types.ts';
import { code, counted } from '../text/prose.ts';
import { BODY_LIMIT, commentBody, ruleLink } from './comment.ts';
import { bytesOf, cell, paragraphs, placeLink, prose, type Locating } from './markdown.ts';
import { fromRoot } from './places.ts';
import { withoutCopies } from './secrets.ts';
import { verdict } from './verdict.ts';
import { bySeverity, shown, shownAddon } from './wording.ts';

export interface SummaryOptions extends Locating {
  /** Fingerprints of the findings that have a comment of their own. They get a line here; the others are shown whole. */
  readonly inline?: ReadonlySet<string>;
  /** Markdown paragraphs to show near the top. */
  readonly notes?: readonly string[];
  /** In UTF-8 bytes. */
  readonly limit?: number;
  /** Where to read what does not fit: "… are in the JSON report". */
  readonly rest?: string;
}

/** Kept free for headings, the table's frame and the sentences that count what was left out. */
const FRAME_BYTES = 1000;
/** The part of the room that findings cannot take from the add-ons and skipped files. */
const COVERAGE_SHARE = 0.2;
const CHECKED = { none: 'no', partial: 'in part', full: 'yes' } as const;

/** The whole result. What does not fit shrinks to a line, or is counted; nothing goes unmentioned. */
export function summary(result: ScanResult, options: SummaryOptions = {}): string {
  const { notes = [], limit = BODY_LIMIT, rest = 'the JSON report' } = options;
  const opening = paragraphs([`### ${PRODUCT}`, verdict(result), ...notes]);
  const room = limit - bytesOf(opening) - FRAME_BYTES - 4 * bytesOf(rest);

  const addons = addonRows(result, options);
  const skipped = result.skipped.map(({ file, reason }) => {
    return `- ${code((options.nameOf ?? fromRoot)(file))}: ${prose(withoutCopies(result, reason))}`;
  });
  const reserved = Math.min(sizeOf([...addons, ...skipped]), room * COVERAGE_SHARE);
  const findings = findingSections(result, options, room - reserved, rest);

  const left = room - sizeOf(findings);
  const shownSkipped = fitting(skipped, Math.max(left / 2, left - sizeOf(addons)));
  const shownAddons = fitting(addons, left - sizeOf(shownSkipped));
  const table = ['| Add-on | Version | Declared | Checked |', '| --- | --- | --- | --- |', ...shownAddons];
  const unchecked = result.addons.filter(({ checked }) => checked !== 'full').length;
  const addonTitle = counted(addons.length, 'add-on') + (unchecked > 0 ? `, ${unchecked} not fully checked` : '');
  return `${paragraphs([
    opening,
    ...findings,
    addons.length > 0 ? folded(addonTitle, table, more(addons.length - shownAddons.length, 'add-on', rest)) : '',
    skipped.length > 0
      ? folded(
          counted(skipped.length, 'skipped file'),
          shownSkipped,
          more(skipped.length - shownSkipped.length, 'file', rest),
        )
      : '',
  ])}\n`;
}

function findingSections(result: ScanResult, options: SummaryOptions, room: number, rest: string): string[] {
  const isInline = ({ fingerprint }: Finding): boolean => options.inline?.has(fingerprint) ?? false;
  const place = ({ span }: Finding): string => placeLink(result.snapshot, span, options);
  const lineOf = (finding: Finding): string =>
    `- ${finding.severity} · ${place(finding)} · ${prose(shown(result, finding).title)} · ${ruleLink(finding.rule)}`;

  // Those with no comment of their own have first call on the room.
  const sorted = bySeverity(result.findings);
  const ordered = [...sorted.filter((finding) => !isInline(finding)), ...sorted.filter(isInline)];
  const lines = fitting(ordered.map(lineOf), room);
  let spare = room - sizeOf(lines);

  const whole: string[] = [];
  const shortened: string[] = [];
  const commented: string[] = [];
  for (const [index, finding] of ordered.entries()) {
    const line = lines[index];
    if (line === undefined) break;
    if (isInline(finding)) {
      commented.push(line);
      continue;
    }
    const section = `#### ${place(finding)}\n\n${commentBody(result, finding, options)}`;
    const growth = bytesOf(section) - bytesOf(line);
    if (growth > spare) shortened.push(line);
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
    more(ordered.length - lines.length, 'finding', rest),
  ];
}

/** Those not fully checked come first. */
function addonRows(result: ScanResult, options: SummaryOptions): string[] {
  const order = Object.keys(CHECKED);
  const rowOf = ({ name, version, address, root, span, checked, reason }: AddonStatus): string => {
    const module = root === '.' ? '' : ` in ${code((options.nameOf ?? fromRoot)(root))}`;
    const cells = [
      name === null ? 'unknown' : code(name),
      version === null ? 'unknown' : code(version),
      `${code(address)}${module}, ${placeLink(result.snapshot, span, options)}`,
      CHECKED[checked] + (reason ? `: ${prose(reason)}` : ''),
    ];
    return `| ${cells.map(cell).join(' | ')} |`;
  };
  return result.addons
    .toSorted((a, b) => order.indexOf(a.checked) - order.indexOf(b.checked))
    .map((addon) => rowOf(shownAddon(result, addon)));
}

/** With the blank line that may follow each. */
const sizeOf = (parts: readonly string[]): number => parts.reduce((sum, part) => sum + bytesOf(part) + 2, 0);

function fitting(lines: readonly string[], room: number): readonly string[] {
  let used = 0;
  const first = lines.findIndex((line) => (used += sizeOf([line])) > room);
  return first < 0 ? lines : lines.slice(0, first);
}

const more = (count: number, noun: string, rest: string): string =>
  count > 0 ? `${counted(count, `more ${noun} is`, `more ${noun}s are`)} in ${rest}.` : '';

const folded = (title: string, lines: readonly string[], after: string): string =>
  paragraphs([`<details><summary>${title}</summary>`, lines.join('\n'), after, '</details>']);
