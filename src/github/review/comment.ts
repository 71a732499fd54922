// Which findings share a review comment, and what that comment says.
import type { Finding } from '../../findings/finding.ts';
import { PRODUCT } from '../../product.ts';
import { formatCommentBody, type CommentOptions } from '../../report/comment.ts';
import { joinParagraphs, escapeMarkdown } from '../../report/markdown.ts';
import { fixWritesSecret } from '../../report/secrets.ts';
import { maskFinding } from '../../report/wording.ts';
import type { ScanResult } from '../../api.ts';
import { spanKey } from '../../text/span.ts';
import type { CommentPlacer } from './placer.ts';
import type { Suggestion } from './suggestion.ts';

/** Keeps a comment readable, and well within GitHub's limit on its size. */
const MAX_FINDINGS = 15;
const MANUAL_FIX_NOTE = `GitHub cannot commit this fix from a comment. \`${PRODUCT} scan --fix\` writes it.`;
const OTHER_MANUAL_FIXES_NOTE = `Only the suggestion can be committed here. \`${PRODUCT} scan --fix\` writes every fix.`;
const CONFLICT_NOTE =
  'Another fix in this review changes this one. Apply that first, and the next run brings this up to date.';

export interface PlannedComment {
  readonly findings: Finding[];
  suggestion?: CommentOptions['suggestion'];
}

/** Findings on one line have one cause if they break one rule, point at the same text or share their fix. */
const shareCause = (a: Finding, b: Finding): boolean =>
  a.rule === b.rule || spanKey(a.span) === spanKey(b.span) || (a.fix !== undefined && a.fix === b.fix);

/** Whether a finding that would get a comment on the same line can join this one instead. */
export const mayJoinComment = ({ findings }: PlannedComment, finding: Finding): boolean =>
  findings.length < MAX_FINDINGS && findings.some((other) => shareCause(other, finding));

/**
 * Adds a finding to a comment. If it has a suggestion, its lines are reserved, so that no other suggestion overlaps.
 */
export function addFinding(
  placer: CommentPlacer,
  comment: PlannedComment,
  finding: Finding,
  suggestion?: Suggestion,
): void {
  comment.findings.push(finding);
  if (!suggestion || !finding.fix) return;
  placer.reserveLines(finding, suggestion);
  comment.suggestion = { fix: finding.fix, lines: suggestion.lines };
}

export function formatReviewComment(
  result: ScanResult,
  placer: CommentPlacer,
  { findings, suggestion }: PlannedComment,
): { fingerprints: string[]; body: string } {
  const notes = new Set<string>();
  const toShow = findings.map((finding) => {
    const { fix } = finding;
    if (!fix || fix === suggestion?.fix || fixWritesSecret(result, fix)) return finding;
    const suggestingFinding = placer.findSuggestingFinding(finding);
    if (suggestingFinding) {
      notes.add(
        `The suggestion in the comment “${escapeMarkdown(maskFinding(result, suggestingFinding).title)}” fixes this too.`,
      );
      return { ...finding, fix: undefined };
    }
    if (suggestion) notes.add(OTHER_MANUAL_FIXES_NOTE);
    else notes.add(placer.hasConflictingFix(finding) ? CONFLICT_NOTE : MANUAL_FIX_NOTE);
    return finding;
  });
  return {
    fingerprints: findings.map(({ fingerprint }) => fingerprint),
    body: formatCommentBody(result, toShow, { suggestion, note: joinParagraphs([...notes]) }),
  };
}
