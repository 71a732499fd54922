import type { Finding, Fix, Severity } from '../findings/finding.ts';
import { ruleUrl } from '../product.ts';
import type { ScanResult } from '../engine/types.ts';
import { groupBy } from '../util/group.ts';
import { code, formatCount } from '../text/prose.ts';
import { buildFixDiff, formatHunkHeader } from './diff.ts';
import {
  byteLength,
  formatCodeBlock,
  formatCollapsible,
  joinParagraphs,
  formatLocationLink,
  escapeMarkdown,
  formatSuggestionBlock,
  type LocationOptions,
} from './markdown.ts';
import { pathFromRoot } from './locations.ts';
import { createRepetitionFilter, splitSentences } from './repetition.ts';
import { FIX_WITHHELD_NOTE } from './secrets.ts';
import { formatNoFixNote, describeAffectedInstances, ensureFullStop, maskFinding } from './wording.ts';

export interface CommentOptions extends LocationOptions {
  /** One fix, as the lines that replace the anchored ones, without endings. Every other fix is shown as a diff. */
  readonly suggestion?: { readonly fix: Fix; readonly lines: readonly string[] };
  /** Markdown that is put last as it is. */
  readonly note?: string;
}

/** What the parts of one comment share. */
interface CommentContext extends CommentOptions {
  readonly result: ScanResult;
  /** Turns text into Markdown, without the sentences that the comment already holds. */
  readonly say: (text: string | undefined) => string;
  readonly writtenFixes: Set<Fix>;
  readonly showsCode: boolean;
}

/** GitHub refuses a body of more than 65,536 characters. */
export const BODY_LIMIT = 60_000;
const MAX_RELATED = 10;
const MAX_UNFOLDED_DIFF_LINES = 14;
const TOO_LONG = 'The fix is too long to show here. `scan --diff` prints it, and `scan --fix` writes it.';

export const SEVERITY_LABELS: Readonly<Record<Severity, string>> = {
  error: 'Error',
  warning: 'Warning',
  notice: 'Notice',
};

export const formatRuleLink = (rule: string): string => `[${code(rule)}](${ruleUrl(rule)})`;

/** Says what is wrong, what will happen and how to fix it, for findings with one cause. The rest is folded. */
export function formatCommentBody(
  result: ScanResult,
  findings: readonly Finding[],
  options: CommentOptions = {},
): string {
  const alike = [...groupBy(findings, ({ rule, detail }) => `${rule} ${detail}`).values()];
  const write = (showsCode: boolean): string => {
    const filter = createRepetitionFilter();
    const say = (text = ''): string => escapeMarkdown(filter(text));
    const context = { ...options, result, say, showsCode, writtenFixes: new Set<Fix>() };
    const omission = !showsCode && findings.some(({ fix }) => fix) ? TOO_LONG : undefined;
    return joinParagraphs([...alike.map((group) => formatFindingGroup(context, group)), omission, options.note]);
  };
  const body = write(true);
  return byteLength(body) <= BODY_LIMIT ? body : write(false);
}

/** Findings with the same explanation share it, under all of their titles. */
function formatFindingGroup(context: CommentContext, originals: readonly [Finding, ...Finding[]]): string {
  const { result, say, displayPath = pathFromRoot } = context;
  const findings = originals.map((finding) => maskFinding(result, finding));
  const titles = new Set(
    findings.map(({ severity, title }) => `**${SEVERITY_LABELS[severity]}: ${escapeMarkdown(title)}**`),
  );
  const [firstTitle, ...otherTitles] = titles;
  const instances = findings.flatMap((finding) => finding.instances);

  // A finding's example is the remedy when it has no fix, and only background when it has one.
  const examples = (hasFix: boolean): string[] => [
    ...new Set(
      findings.flatMap(({ example, fix }) =>
        example && context.showsCode && (fix !== undefined) === hasFix
          ? formatCodeBlock(example.text, example.language)
          : [],
      ),
    ),
  ];
  const lead = [
    `${firstTitle} · ${formatRuleLink(originals[0].rule)}`,
    ...otherTitles,
    ...findings.map(({ detail }) => say(detail)),
    say(describeAffectedInstances({ ...originals[0], instances }, displayPath)),
    formatRelatedList(context, findings),
    ...examples(false),
    ...originals.map(({ fix }, index) => fix && formatFixSection(context, fix, findings[index]?.fix ?? fix)),
    ...findings.map((finding) => say(formatNoFixNote(finding))),
  ];
  const rest = joinParagraphs([...findings.flatMap(({ caveats = [] }) => caveats.map(say)), ...examples(true)]);
  return joinParagraphs([...lead, rest && formatCollapsible('Before you apply', rest)]);
}

/** `words` is the fix with sensitive values masked. */
function formatFixSection(context: CommentContext, fix: Fix, maskedFix: Fix): string | undefined {
  const { say, suggestion, writtenFixes } = context;
  if (writtenFixes.has(fix)) return undefined;
  writtenFixes.add(fix);
  const title = ensureFullStop(`Fix: ${maskedFix.title}`);
  if (!context.showsCode) return say(`${title} ${maskedFix.effect}`);
  if (suggestion?.fix === fix)
    return joinParagraphs([say(`${title} ${maskedFix.effect}`), formatSuggestionBlock(suggestion.lines)]);

  const diff = formatFixDiff(context, fix);
  if (diff.split('\n').length <= MAX_UNFOLDED_DIFF_LINES)
    return joinParagraphs([say(`${title} ${maskedFix.effect}`), diff]);
  // The other effects are folded with the diff, so nobody can copy the edit without seeing them.
  const [mainEffect = '', ...otherEffects] = splitSentences(maskedFix.effect);
  const lead = say(`${title} ${mainEffect}`);
  const more = say(otherEffects.join(' '));
  return joinParagraphs([
    lead,
    formatCollapsible(more ? 'The change, and what else it does' : 'The change', more, diff),
  ]);
}

function formatRelatedList(context: CommentContext, findings: readonly Finding[]): string {
  const related = findings.flatMap((finding) => finding.related ?? []);
  const items = [...groupBy(related, ({ message }) => message)].flatMap(([message, places]) => {
    const links = [...new Set(places.map(({ span }) => formatLocationLink(context.result.snapshot, span, context)))];
    const more = links.length > MAX_RELATED ? ` and ${links.length - MAX_RELATED} more` : '';
    return `- ${links.slice(0, MAX_RELATED).join(', ')}${more}: ${escapeMarkdown(message)}`;
  });
  const more = items.length > MAX_RELATED ? [`- and ${formatCount(items.length - MAX_RELATED, 'more place')}`] : [];
  return [...items.slice(0, MAX_RELATED), ...more].join('\n');
}

/** The whole fix, as one diff block for each file. */
function formatFixDiff({ result, say, displayPath = pathFromRoot }: CommentContext, fix: Fix): string {
  const blocks = buildFixDiff(result, fix)?.map(({ file, isNew, hunks }) => {
    const lines = hunks.flatMap((hunk) => [formatHunkHeader(hunk), ...hunk.lines]);
    return `${code(displayPath(file))}${isNew ? ' (new file)' : ''}\n${formatCodeBlock(lines.join('\n'), 'diff')}`;
  });
  return blocks ? joinParagraphs(blocks) : say(FIX_WITHHELD_NOTE);
}
