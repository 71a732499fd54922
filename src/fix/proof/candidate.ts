import type { Diagnosis, Fix } from '../../findings/finding.ts';
import type { Intent, Step } from '../../findings/intent.ts';
import type { Snapshot } from '../../snapshot/snapshot.ts';
import type { TextEdit } from '../../text/edits.ts';
import { cached } from '../../text/once.ts';
import { listOf } from '../../text/prose.ts';
import { spanKey } from '../../text/span.ts';
import type { KeyPath } from '../../value/value.ts';
import { realigned } from '../realign.ts';
import { instanceKey } from './rescan.ts';

const MOST_EFFECTS = 12;

/** `keys`: it only moves, adds and removes values. `values`: it only rewrites some. `anything`: it may change how the rest is read. */
export type Reach = 'keys' | 'values' | 'anything';

/** A fix that is planned but not proved. */
export interface Candidate {
  /** What it mends: first the diagnoses that were reported, then each round of those that fixing them revealed. */
  readonly rounds: readonly (readonly Diagnosis[])[];
  /** Not realigned. */
  readonly edits: readonly TextEdit[];
  /** The steps for each instance that it affects. */
  readonly steps: ReadonlyMap<string, readonly Step[]>;
  readonly reach: Reach;
}

function reachOf(step: Step): Reach {
  if (['move-value', 'remove-value', 'add-value'].includes(step.kind)) return 'keys';
  if (['replace-value', 'replace-text', 'convert-value'].includes(step.kind)) return 'values';
  return step.kind === 'set-attribute' && step.ofOneValue ? 'values' : 'anything';
}

export function candidateOf(rounds: Candidate['rounds'], edits: readonly TextEdit[]): Candidate {
  const steps = stepsByInstance(rounds.flat());
  const [reach = 'keys', another] = new Set([...steps.values()].flat().map(reachOf));
  return { rounds, edits, steps, reach: another ? 'anything' : reach };
}

export function stepsByInstance(diagnoses: readonly Diagnosis[]): Map<string, Step[]> {
  const intents = new Map<string, Set<Intent>>();
  for (const diagnosis of diagnoses) {
    for (const [index, instance] of diagnosis.instances.entries()) {
      const intent = diagnosis.intents[index];
      if (intent) cached(intents, instanceKey(instance), () => new Set<Intent>()).add(intent);
    }
  }
  return new Map(Array.from(intents, ([key, distinct]) => [key, [...distinct].flatMap(({ steps }) => steps)]));
}

export const filesOf = (candidates: readonly Candidate[]): string[] => [
  ...new Set(candidates.flatMap(({ edits }) => edits.map(({ file }) => file))),
];

/** Equal for findings of one rule at the same text, in scans whose instances have different addresses. */
export const placeKey = ({ rule, span, subject }: Diagnosis): string => `${rule} ${spanKey(span)} ${subject}`;

export const pathKey = (path: KeyPath): string => JSON.stringify(path);

/** The paths of values that a step leaves or fills. */
export function pathsOf(step: Step): KeyPath[] {
  if (step.kind === 'move-value') return [step.from, step.to];
  return 'path' in step ? [step.path] : [];
}

const candidates = new WeakMap<Fix, Candidate>();

export function fixOf(candidate: Candidate, snapshot: Snapshot): Fix {
  const intents = candidate.rounds.flat().flatMap(({ intents: [first] }) => first ?? []);
  const titles = [...new Set(intents.map(({ title }) => title))];
  const effects = [...new Set(intents.map(({ effect }) => effect))];
  const more = effects.length > MOST_EFFECTS ? ['The other changes in this fix take effect likewise.'] : [];
  const fix = {
    title: listOf(
      titles.map((title, at) => (at > 0 ? title.replace(/^[A-Z](?=[a-z])/, (first) => first.toLowerCase()) : title)),
    ),
    effect: [...effects.slice(0, MOST_EFFECTS), ...more].join(' '),
    edits: realigned(candidate.edits, snapshot),
    ...(intents.some(({ imports }) => imports) && { imports: true }),
  };
  candidates.set(fix, candidate);
  return fix;
}

/** Of a fix that was made elsewhere, only the edits are known. */
export const candidateFor = (fix: Fix): Candidate => candidates.get(fix) ?? candidateOf([], fix.edits);
