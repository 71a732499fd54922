import type { Finding, Fix, Severity } from '../findings/finding.ts';
import { ruleUrl } from '../product.ts';
import type { ScanResult } from '../scan/types.ts';
import { groupBy } from '../text/group.ts';
import { code, counted } from '../text/prose.ts';
import { diffOf, hunkHeader } from './diff.ts';
import { bytesOf, fenced, folded, paragraphs, placeLink, prose, suggestionBlock, type Locating } from './markdown.ts';
import { fromRoot } from './places.ts';
import { repetitionFilter, splitSentences } from './repetition.ts';
import { WITHHELD } from './secrets.ts';
import { noFixNote, reachOf, sentence, shown } from './wording.ts';

export interface CommentOptions extends Locating {
  /** One fix, as the lines that replace the anchored ones, without endings. Every other fix is shown as a diff. */
  readonly suggestion?: { readonly fix: Fix; readonly lines: readonly string[] };
  /** Markdown that is put last as it is. */
  readonly note?: string;
}

/** What the parts of one comment share. */
interface Context extends CommentOptions {
  readonly result: ScanResult;
  /** Turns text into Markdown, without the sentences that the comment already holds. */
  readonly say: (text: string | undefined) => string;
  readonly writtenFixes: Set<Fix>;
  readonly showsCode: boolean;
}

/** GitHub refuses a body of more than 65,536 characters. */
export const BODY_LIMIT = 60_000;
const MOST_RELATED = 10;
const LONGEST_UNFOLDED_DIFF_LINES = 14;
const TOO_LONG = 'The fix is too long to show here. `scan --diff` prints it, and `scan --fix` writes it.';

export const SEVERITY_LABELS: Readonly<Record<Severity, string>> = {
  error: 'Error',
  warning: 'Warning',
  notice: 'Notice',
};

export const ruleLink = (rule: string): string => `[${code(rule)}](${ruleUrl(rule)})`;

/** Says what is wrong, what will happen and how to fix it, for findings with one cause. The rest is folded. */
export function commentBody(result: ScanResult, findings: readonly Finding[], options: CommentOptions = {}): string {
  const alike = [...groupBy(findings, ({ rule, detail }) => `${rule} ${detail}`).values()];
  const write = (showsCode: boolean): string => {
    const filter = repetitionFilter();
    const say = (text = ''): string => prose(filter(text));
    const context = { ...options, result, say, showsCode, writtenFixes: new Set<Fix>() };
    const omission = !showsCode && findings.some(({ fix }) => fix) ? TOO_LONG : undefined;
    return paragraphs([...alike.map((group) => section(context, group)), omission, options.note]);
  };
  const body = write(true);
  return bytesOf(body) <= BODY_LIMIT ? body : write(false);
}

/** Findings with the same explanation share it, under all of their titles. */
function section(context: Context, originals: readonly [Finding, ...Finding[]]): string {
  const { result, say, nameOf = fromRoot } = context;
  const findings = originals.map((finding) => shown(result, finding));
  const titles = new Set(findings.map(({ severity, title }) => `**${SEVERITY_LABELS[severity]}: ${prose(title)}**`));
  const [firstTitle, ...otherTitles] = titles;
  const instances = findings.flatMap((finding) => finding.instances);

  // A finding's example is the remedy when it has no fix, and only background when it has one.
  const examples = (hasFix: boolean): string[] => [
    ...new Set(
      findings.flatMap(({ example, fix }) =>
        example && context.showsCode && (fix !== undefined) === hasFix ? fenced(example.text, example.language) : [],
      ),
    ),
  ];
  const lead = [
    `${firstTitle} · ${ruleLink(originals[0].rule)}`,
    ...otherTitles,
    ...findings.map(({ detail }) => say(detail)),
    say(reachOf({ ...originals[0], instances }, nameOf)),
    relatedList(context, findings),
    ...examples(false),
    ...originals.map(({ fix }, index) => fix && fixSection(context, fix, findings[index]?.fix ?? fix)),
    ...findings.map((finding) => say(noFixNote(finding))),
  ];
  const rest = paragraphs([...findings.flatMap(({ caveats = [] }) => caveats.map(say)), ...examples(true)]);
  return paragraphs([...lead, rest && folded('Before you apply', rest)]);
}

/** `words` is the fix with sensitive values masked. */
function fixSection(context: Context, fix: Fix, words: Fix): string | undefined {
  const { say, suggestion, writtenFixes } = context;
  if (writtenFixes.has(fix)) return undefined;
  writtenFixes.add(fix);
  const title = sentence(`Fix: ${words.title}`);
  if (!context.showsCode) return say(`${title} ${words.effect}`);
  if (suggestion?.fix === fix) return paragraphs([say(`${title} ${words.effect}`), suggestionBlock(suggestion.lines)]);

  const diff = fixDiff(context, fix);
  if (diff.split('\n').length <= LONGEST_UNFOLDED_DIFF_LINES)
    return paragraphs([say(`${title} ${words.effect}`), diff]);
  // The other effects are folded with the diff, so nobody can copy the edit without seeing them.
  const [mainEffect = '', ...otherEffects] = splitSentences(words.effect);
  const lead = say(`${title} ${mainEffect}`);
  const more = say(otherEffects.join(' '));
  return paragraphs([lead, folded(more ? 'The change, and what else it does' : 'The change', more, diff)]);
}

function relatedList(context: Context, findings: readonly Finding[]): string {
  const related = findings.flatMap((finding) => finding.related ?? []);
  const items = [...groupBy(related, ({ message }) => message)].flatMap(([message, places]) => {
    const links = [...new Set(places.map(({ span }) => placeLink(context.result.snapshot, span, context)))];
    const more = links.length > MOST_RELATED ? ` and ${links.length - MOST_RELATED} more` : '';
    return `- ${links.slice(0, MOST_RELATED).join(', ')}${more}: ${prose(message)}`;
  });
  const more = items.length > MOST_RELATED ? [`- and ${counted(items.length - MOST_RELATED, 'more place')}`] : [];
  return [...items.slice(0, MOST_RELATED), ...more].join('\n');
}

/** The whole fix, as one diff block for each file. */
function fixDiff({ result, say, nameOf = fromRoot }: Context, fix: Fix): string {
  const blocks = diffOf(result, fix)?.map(({ file, isNew, hunks }) => {
    const lines = hunks.flatMap((hunk) => [hunkHeader(hunk), ...hunk.lines]);
    return `${code(nameOf(file))}${isNew ? ' (new file)' : ''}\n${fenced(lines.join('\n'), 'diff')}`;
  });
  return blocks ? paragraphs(blocks) : say(WITHHELD);
}
