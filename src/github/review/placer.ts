import type { Finding, Fix } from '../../findings/finding.ts';
import { lastLineOf, linesOf, placeOf } from '../../report/places.ts';
import { showsSecret } from '../../report/secrets.ts';
import type { ScanResult } from '../../scan/types.ts';
import type { Span } from '../../text/span.ts';
import { type Anchor, type Diff, shareLines } from './diff.ts';
import { anchorsFor, asLineChange, type Suggestion, suggestOn } from './suggestion.ts';

const LONGEST_SUGGESTION = 20_000;

export const inOneFile = ({ edits }: Fix): boolean => edits.every(({ file }) => file === edits[0]?.file);

/** Finds comments their place in the diff, and keeps suggestions from overlapping. */
export class Placer {
  readonly #result: ScanResult;
  readonly #diff: Diff;
  readonly #clashing: ReadonlySet<Fix>;
  readonly #taken = new Map<Fix, { anchor: Anchor; carrier: Finding }>();

  constructor(result: ScanResult, diff: Diff, clashing: ReadonlySet<Fix>) {
    this.#result = result;
    this.#diff = diff;
    this.#clashing = clashing;
  }

  /** A line for a comment without a suggestion: the finding's own, or else a related one. */
  anchor({ span, related = [] }: Finding): Anchor | undefined {
    return [span, ...related.map((place) => place.span)]
      .map((candidate) => this.#diff.firstShown(this.#linesUnder(candidate)))
      .find((anchor) => anchor !== undefined);
  }

  /** The whole fix as one suggestion, on the given lines or else on the fewest. */
  suggestion({ fix }: Finding, on?: Anchor): Suggestion | undefined {
    const path = fix?.edits[0]?.file;
    if (!fix || !path || !inOneFile(fix) || this.#taken.has(fix) || this.#clashing.has(fix)) return undefined;
    const file = linesOf(this.#result.snapshot, path);
    const change = asLineChange(path, file, fix.edits);
    return (on ? [on] : anchorsFor(change))
      .map((anchor) => suggestOn(anchor, change, file))
      .find((suggestion) => suggestion && this.#isPostable(suggestion));
  }

  clashes({ fix }: Finding): boolean {
    return fix !== undefined && this.#clashing.has(fix);
  }

  take(carrier: Finding, anchor: Anchor): void {
    if (carrier.fix) this.#taken.set(carrier.fix, { anchor, carrier });
  }

  /** The finding whose comment suggests the fix that this one shares. */
  carrierOf({ fix }: Finding): Finding | undefined {
    return fix && this.#taken.get(fix)?.carrier;
  }

  #isPostable(suggestion: Suggestion): boolean {
    const { path, first, last } = suggestion;
    const file = linesOf(this.#result.snapshot, path);
    const text = suggestion.lines.join('\n');
    const overlaps = [...this.#taken.values()].some(({ anchor }) => shareLines(anchor, suggestion));
    return (
      !overlaps &&
      text.length <= LONGEST_SUGGESTION &&
      this.#diff.takesSuggestion(suggestion) &&
      !showsSecret(this.#result, { file: path, start: file.startOf(first), end: file.rangeOf(last).end }, text)
    );
  }

  #linesUnder(span: Span): Anchor {
    const place = placeOf(this.#result.snapshot, span);
    return { path: span.file, first: place.start.line, last: lastLineOf(place) };
  }
}
