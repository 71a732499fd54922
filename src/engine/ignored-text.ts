// No fix may change what an ignore comment for its rule covers.
import { IGNORED_TEXT, type Finding, type Problem } from '../findings/finding.ts';
import type { Snapshot } from '../snapshot/snapshot.ts';
import type { TextEdit } from '../text/edits.ts';
import { memoize, memoizeWeak } from '../util/memoize.ts';
import { overlaps, type Range, type Span } from '../text/span.ts';
import { valueAt } from '../value/access.ts';
import { walkValue } from '../value/walk.ts';
import { findIgnoreComments } from './ignore-comments.ts';

/** Whether an ignore comment for the rule covers the text. */
export type IgnoreTest = (rule: string, span: Span) => boolean;

const commentsByFile = memoizeWeak((snapshot: Snapshot) =>
  memoize((path: string) => {
    const file = snapshot.readText(path);
    return 'failure' in file ? [] : findIgnoreComments(file.path, file.text);
  }),
);

const ignoredRanges = (snapshot: Snapshot, rule: string, file: string): Range[] =>
  commentsByFile(snapshot)(file).flatMap(({ rules, scope }) => (rules.includes(rule) ? [scope] : []));

export const ignoreTestFor =
  (snapshot: Snapshot): IgnoreTest =>
  (rule, span) =>
    ignoredRanges(snapshot, rule, span.file).some(
      (range) => (range.start <= span.start && span.start <= range.end) || overlaps(range, span),
    );

/**
 * Withholds the fix of a problem that is ignored, so that no other fix folds it in. Also withholds a fix that moves a
 * section with an ignored key inside: renaming the section switches the key on without touching its text.
 */
export function withoutIgnoredIntent<Found extends Problem & { rule: string }>(
  problem: Found,
  isIgnored: IgnoreTest,
): Found {
  if (!problem.intent) return problem;
  const movedKeys = problem.intent.steps.flatMap((step) => {
    const moved = step.kind === 'move-value' && valueAt(step.layer.tree, step.from);
    const maps = moved ? [...walkValue(moved)].flatMap(({ value }) => (value.kind === 'map' ? [value] : [])) : [];
    return maps.flatMap(({ entries }) => [...entries.values()].flatMap(({ key }) => key.origin ?? []));
  });
  const isProtected = [problem.span, ...movedKeys].some((span) => isIgnored(problem.rule, span));
  return isProtected ? { ...problem, intent: undefined, noFix: IGNORED_TEXT } : problem;
}

/** Drops the fixes that edit ignored text. A change of spacing alone, to keep `=` signs aligned, does not count. */
export function withoutIgnoredEdits(findings: readonly Finding[], snapshot: Snapshot): Finding[] {
  const withoutSpaces = (text: string): string => text.replaceAll(/\s/g, '');
  const editsIgnoredText = (rule: string, edit: TextEdit): boolean =>
    ignoredRanges(snapshot, rule, edit.file).some((range) => overlaps(range, edit)) &&
    withoutSpaces(snapshot.textOf(edit.file).slice(edit.start, edit.end)) !== withoutSpaces(edit.text);
  // Findings can share one fix, and then all of them lose it.
  const refused = new Set(
    findings.flatMap(({ rule, fix }) => (fix?.edits.some((edit) => editsIgnoredText(rule, edit)) ? [fix] : [])),
  );
  return findings.map((finding) =>
    finding.fix && refused.has(finding.fix) ? { ...finding, fix: undefined, noFix: IGNORED_TEXT } : finding,
  );
}
