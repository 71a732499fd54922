import type { UnprovedFinding, Fix, FixImpact, FixPlan } from '../../findings/finding.ts';
import { isFieldStep, type FixStep } from '../../findings/intent.ts';
import type { Snapshot } from '../../snapshot/snapshot.ts';
import type { TextEdit } from '../../text/edits.ts';
import { formatList } from '../../text/prose.ts';
import { spanKey } from '../../text/span.ts';
import { getOrCreate } from '../../util/memoize.ts';
import type { KeyPath } from '../../value/value.ts';
import { FixDeclined, catchDeclined } from '../decline.ts';
import { realignEdits } from '../realign.ts';
import { instanceKey } from './rescan.ts';

const MAX_EFFECTS = 12;

/** A fix that is planned but not proved. */
export interface CandidateFix extends FixPlan {
  /** The findings that it fixes: first the reported ones, then each round of findings that fixing those revealed. */
  readonly rounds: readonly (readonly UnprovedFinding[])[];
}

function classifyStepImpact(step: FixStep): FixImpact {
  if (['move-value', 'remove-value', 'add-value'].includes(step.kind)) return 'keys';
  if (['replace-value', 'replace-text', 'convert-value'].includes(step.kind)) return 'values';
  return step.kind === 'set-attribute' && step.changesOneValue ? 'values' : 'anything';
}

export function createCandidateFix(rounds: CandidateFix['rounds'], edits: readonly TextEdit[]): CandidateFix {
  const steps = groupStepsByInstance(rounds.flat());
  const [impact = 'keys', another] = new Set([...steps.values()].flat().map(classifyStepImpact));
  return { rounds, edits, steps, impact: another ? 'anything' : impact };
}

/** A step that edits an object belongs to that object's instance, which need not be the one that the finding is about. */
export function groupStepsByInstance(findings: readonly UnprovedFinding[]): Map<string, FixStep[]> {
  const steps = new Map<string, Set<FixStep>>();
  for (const finding of findings) {
    for (const [index, instance] of finding.instances.entries()) {
      for (const step of finding.intents[index]?.steps ?? []) {
        const owner = isFieldStep(step) ? { ...instance, address: step.manifest.address } : instance;
        getOrCreate(steps, instanceKey(owner), () => new Set<FixStep>()).add(step);
      }
    }
  }
  return new Map(Array.from(steps, ([key, distinct]) => [key, [...distinct]]));
}

export const listEditedFiles = (candidates: readonly CandidateFix[]): string[] => [
  ...new Set(candidates.flatMap(({ edits }) => edits.map(({ file }) => file))),
];

/** Equal for findings of one rule at the same text, in scans whose instances have different addresses. */
export const findingLocationKey = ({ rule, span, subject }: UnprovedFinding): string =>
  `${rule} ${spanKey(span)} ${subject}`;

export const pathKey = (path: KeyPath): string => JSON.stringify(path);

/** The paths of values that a step leaves or fills. */
export function listStepPaths(step: FixStep): KeyPath[] {
  if (step.kind === 'move-value') return [step.from, step.to];
  return 'path' in step ? [step.path] : [];
}

export function toProvedFix(candidate: CandidateFix, snapshot: Snapshot): Fix {
  const intents = candidate.rounds.flat().flatMap(({ intents: [first] }) => first ?? []);
  const titles = [...new Set(intents.map(({ title }) => title))];
  const effects = [...new Set(intents.map(({ effect }) => effect))];
  const more = effects.length > MAX_EFFECTS ? ['The other changes in this fix take effect likewise.'] : [];
  return {
    title: formatList(
      titles.map((title, at) => (at > 0 ? title.replace(/^[A-Z](?=[a-z])/, (first) => first.toLowerCase()) : title)),
    ),
    effect: [...effects.slice(0, MAX_EFFECTS), ...more].join(' '),
    edits: realignEdits(candidate.edits, snapshot),
    plan: { edits: candidate.edits, steps: candidate.steps, impact: candidate.impact },
    ...(intents.some(({ imports }) => imports) && { imports: true }),
  };
}

/** Records why each finding's fix was refused. The first reason for a finding stands. */
export class FixRefusals {
  readonly #reasons = new Map<UnprovedFinding, string>();

  reasonFor(finding: UnprovedFinding): string | undefined {
    return this.#reasons.get(finding);
  }

  add(refused: CandidateFix | readonly UnprovedFinding[], reason: string): void {
    for (const finding of 'rounds' in refused ? refused.rounds.flat() : refused) {
      if (!this.#reasons.has(finding)) this.#reasons.set(finding, reason);
    }
  }

  /** The result of the work as a list of one, or an empty list if the work declines, which is recorded. */
  attempt<Result>(subject: CandidateFix | readonly UnprovedFinding[], work: () => Result): Result[] {
    const result = catchDeclined(work);
    if (!(result instanceof FixDeclined)) return [result];
    this.add(subject, result.message);
    return [];
  }
}
