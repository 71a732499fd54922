import type { Problem } from '../../../findings/finding.ts';
import type { ValueForm } from '../../../helm/chart/types.ts';
import type { ParsedSet } from '../../../helm/values/set.ts';
import type { SetEntry } from '../../../helm/values/types.ts';
import { isSpanWithin, type Span } from '../../../text/span.ts';
import type { KeyPath } from '../../../value/value.ts';
import type { CandidateVersions } from '../../values/chart-versions.ts';
import type { HelmInstall } from '../../../model/install.ts';

/** A `set` entry with one name and one value, as Helm reads it. */
export interface ParsedSetEntry {
  readonly install: HelmInstall;
  readonly entry: SetEntry;
  readonly parsed: ParsedSet;
  /** What the name alone comes to, as far as it is known. */
  readonly path: KeyPath;
  /** The name as a code span. */
  readonly label: string;
  /** Undefined when we do not know the chart. */
  readonly versions?: CandidateVersions;
}

export interface SetFault extends Omit<Problem, 'address'> {
  /** The path at and below which the values are not what the author meant. */
  readonly path: KeyPath;
  /** For a fault in the name: the key that the corrected name sets, and the entry. */
  readonly meant?: { readonly path: KeyPath; readonly entry: SetEntry };
}

/** The value if it is typed in the entry and is no secret, or else the name. */
export function locateSetValue({ entry: { name, value, span }, install }: ParsedSetEntry): Span {
  const isHere = isSpanWithin(value.origin, span) && !value.sensitive;
  return (isHere ? value.origin : name.origin) ?? install.at;
}

export const expectedFormAt = ({ versions }: ParsedSetEntry, path: KeyPath): ValueForm | undefined =>
  versions?.findInAllVersions((knowledge) => [knowledge.formAt(path)].filter((form) => form !== undefined), String)[0];

export const isStringMap = (form: ValueForm | undefined): boolean => form?.endsWith('-strings') ?? false;

/** What charts call the maps whose keys are Kubernetes' qualified names. */
export const isNamedLikeStringMap = (step: string | number | undefined): boolean =>
  /(?:annotations|labels|selector)$|^(?:limits|requests)$/i.test(String(step));

/** The offsets of a character where no backslash escapes it. */
export const findUnescaped = (text: string, character: string): number[] =>
  Array.from(text.matchAll(/\\.|[.,]/gs)).flatMap((match) => (match[0] === character ? [match.index] : []));
