import type { Finding, Fix } from '../../findings/finding.ts';
import { lastLineNumber, getLineIndex, spanToLocation } from '../../report/locations.ts';
import { revealsSecret } from '../../report/secrets.ts';
import type { ScanResult } from '../../api.ts';
import type { Span } from '../../text/span.ts';
import { type Anchor, type PullRequestDiff, anchorsOverlap } from './diff.ts';
import { candidateAnchors, toLineChange, type Suggestion, buildSuggestion } from './suggestion.ts';

const MAX_SUGGESTION_LENGTH = 20_000;

export const editsOneFile = ({ edits }: Fix): boolean => edits.every(({ file }) => file === edits[0]?.file);

/** Chooses the lines of the diff that each comment goes on, and keeps suggestions from overlapping. */
export class CommentPlacer {
  readonly #result: ScanResult;
  readonly #diff: PullRequestDiff;
  readonly #conflictingFixes: ReadonlySet<Fix>;
  readonly #reserved = new Map<Fix, { anchor: Anchor; suggestingFinding: Finding }>();

  constructor(result: ScanResult, diff: PullRequestDiff, conflictingFixes: ReadonlySet<Fix>) {
    this.#result = result;
    this.#diff = diff;
    this.#conflictingFixes = conflictingFixes;
  }

  /** A line for a comment without a suggestion: the finding's own, or else a related one. */
  anchor({ span, related = [] }: Finding): Anchor | undefined {
    return [span, ...related.map((place) => place.span)]
      .map((candidate) => this.#diff.firstVisibleLine(this.#spanToAnchor(candidate)))
      .find((anchor) => anchor !== undefined);
  }

  /** The whole fix as one suggestion. It covers the lines `on` if they are given, and otherwise as few as possible. */
  suggestion({ fix }: Finding, on?: Anchor): Suggestion | undefined {
    const path = fix?.edits[0]?.file;
    if (!fix || !path || !editsOneFile(fix) || this.#reserved.has(fix) || this.#conflictingFixes.has(fix))
      return undefined;
    const file = getLineIndex(this.#result.snapshot, path);
    const change = toLineChange(path, file, fix.edits);
    return (on ? [on] : candidateAnchors(change))
      .map((anchor) => buildSuggestion(anchor, change, file))
      .find((suggestion) => suggestion && this.#isPostable(suggestion));
  }

  hasConflictingFix({ fix }: Finding): boolean {
    return fix !== undefined && this.#conflictingFixes.has(fix);
  }

  reserveLines(suggestingFinding: Finding, anchor: Anchor): void {
    if (suggestingFinding.fix) this.#reserved.set(suggestingFinding.fix, { anchor, suggestingFinding });
  }

  /** The finding whose comment suggests the fix that this one shares. */
  findSuggestingFinding({ fix }: Finding): Finding | undefined {
    return fix && this.#reserved.get(fix)?.suggestingFinding;
  }

  #isPostable(suggestion: Suggestion): boolean {
    const { path, first, last } = suggestion;
    const file = getLineIndex(this.#result.snapshot, path);
    const text = suggestion.lines.join('\n');
    const overlaps = [...this.#reserved.values()].some(({ anchor }) => anchorsOverlap(anchor, suggestion));
    return (
      !overlaps &&
      text.length <= MAX_SUGGESTION_LENGTH &&
      this.#diff.acceptsSuggestion(suggestion) &&
      !revealsSecret(this.#result, { file: path, start: file.lineStart(first), end: file.lineRange(last).end }, text)
    );
  }

  #spanToAnchor(span: Span): Anchor {
    const place = spanToLocation(this.#result.snapshot, span);
    return { path: span.file, first: place.start.line, last: lastLineNumber(place) };
  }
}
