import type { Finding, Fix } from '../findings/finding.ts';
import { ruleUrl } from '../product.ts';
import type { ScanResult } from '../scan/types.ts';
import { code, counted } from '../text/prose.ts';
import { diffOf, hunkHeader } from './diff.ts';
import { bytesOf, fenced, paragraphs, placeLink, prose, suggestionBlock, type Locating } from './markdown.ts';
import { fromRoot } from './places.ts';
import { WITHHELD } from './secrets.ts';
import { reachOf, sentence, shown } from './wording.ts';

export interface CommentOptions extends Locating {
  /** The lines that replace the anchored ones, without endings. Without it, the whole fix is shown as a diff. */
  readonly suggestion?: readonly string[];
  /** Markdown that is put last as it is. */
  readonly note?: string;
}

/** GitHub refuses a body of more than 65,536 characters. */
export const BODY_LIMIT = 60_000;
const MOST_RELATED = 10;
const TOO_LONG = 'The fix is too long to show here. `scan --diff` prints it, and `scan --fix` writes it.';

export const ruleLink = (rule: string): string => `[${code(rule)}](${ruleUrl(rule)})`;

/** What is wrong, what will happen, and the fix. */
export function commentBody(result: ScanResult, original: Finding, options: CommentOptions = {}): string {
  const finding = shown(result, original);
  const { title, rule, severity, detail, example, fix } = finding;
  const reach = reachOf(finding, options.nameOf ?? fromRoot);
  const words = [
    `**${prose(title)}** · ${severity === 'error' ? '' : `${severity} · `}${ruleLink(rule)}`,
    prose(detail),
    reach && prose(reach),
    relatedList(result, finding, options),
  ];
  const blocks = [
    example && fenced(example.text, example.language),
    fix && prose(`${sentence(`Fix: ${fix.title}`)} ${unsaid(fix.effect, detail)}`),
    options.suggestion ? suggestionBlock(options.suggestion) : fix && fixDiff(result, fix, options),
  ];
  const body = paragraphs([...words, ...blocks, options.note]);
  return bytesOf(body) <= BODY_LIMIT ? body : paragraphs([...words, fix && TOO_LONG, options.note]);
}

/** An effect must stand alone in other reports, but here it follows the detail, whose last sentence it may repeat. */
function unsaid(effect: string, detail: string): string {
  const last = detail.slice(detail.lastIndexOf('. ') + 1);
  return last.startsWith(' ') && effect.endsWith(`.${last}`) ? effect.slice(0, -last.length) : effect;
}

function relatedList(result: ScanResult, { related = [] }: Finding, options: Locating): string {
  const items = related
    .slice(0, MOST_RELATED)
    .map(({ message, span }) => `- ${placeLink(result.snapshot, span, options)}: ${prose(message)}`);
  if (related.length > MOST_RELATED) items.push(`- and ${counted(related.length - MOST_RELATED, 'more place')}`);
  return items.join('\n');
}

/** The whole fix, as a diff block a file. */
function fixDiff(result: ScanResult, fix: Fix, { nameOf = fromRoot }: Locating = {}): string {
  const blocks = diffOf(result, fix)?.map(({ file, isNew, hunks }) => {
    const lines = hunks.flatMap((hunk) => [hunkHeader(hunk), ...hunk.lines]);
    return `${code(nameOf(file))}${isNew ? ' (new file)' : ''}\n${fenced(lines.join('\n'), 'diff')}`;
  });
  return blocks ? paragraphs(blocks) : WITHHELD;
}
