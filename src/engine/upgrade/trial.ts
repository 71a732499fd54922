// Proves the edits of a stage. They are applied in memory and reviewed as a pull request would be, with the state before
// them as its base. What that review can fix, such as a renamed value, joins the edits. What it cannot goes to a person.
import { diffLines } from 'diff';
import type { Finding } from '../../findings/finding.ts';
import { catchDeclined, FixDeclined, formatNoFixReason } from '../../fix/decline.ts';
import { minimiseEdits } from '../../fix/edits.ts';
import { isRejectedByParser } from '../../fix/parser-check.ts';
import { draftEdits } from '../../fix/plan.ts';
import { realignEdits } from '../../fix/realign.ts';
import type { Snapshot } from '../../snapshot/snapshot.ts';
import type { TextEdit } from '../../text/edits.ts';
import { code, joinSentences } from '../../text/prose.ts';
import type { Span } from '../../text/span.ts';
import { dropUnparsableFixes, fixAll } from '../fixes.ts';
import { scan } from '../scan.ts';
import type { ScanRequest } from '../types.ts';
import type { Inventory, PlanContext } from './inventory.ts';
import { explainUnsuitedChoice } from './other-inputs.ts';
import { listParts, type Part } from './parts.ts';
import {
  explainMissedEffect,
  explainRenaming,
  explainUnsuitedSharing,
  listCarriedAddons,
  listReaders,
  readEditedUnits,
} from './side-effects.ts';
import type { Task } from './task.ts';
import type { UpgradeStep } from './types.ts';

/** These warn between stages, as when an add-on is one minor behind until its own stage comes. */
const RULES_THAT_MAY_WARN = new Set(['cluster-incompatible-chart', 'object-kind-not-served']);

/**
 * The rules about what the planner judges for itself. They still see the fault that a step for a person will remove. A
 * warning from those named here counts like an error, since it may be one only because a version is a variable's default.
 */
const PLANNED_RULES = new Set([
  ...RULES_THAT_MAY_WARN,
  'addon-version',
  'cluster-image-family',
  'cluster-version-skew',
  'cluster-version-step',
]);

export interface Trial {
  /** The edits, with those of the fixes that they need. Empty when they cannot be made even by hand. */
  readonly edits: readonly TextEdit[];
  /** The findings whose fixes are among the edits. */
  readonly fixed: readonly Finding[];
  /** What a person must do along with the edits. */
  readonly needs: readonly UpgradeStep[];
  /** The add-ons whose versions change with the edits, besides those of the tasks. */
  readonly carried?: readonly Part[];
  /** Why the edits may not be written, apart from `needs`. */
  readonly refusal?: string;
}

export interface TrialSetting extends PlanContext {
  readonly inventory: Inventory;
  /** An earlier stage has a step for a person, which the text does not show as done. */
  readonly followsManualStep: boolean;
}

const listFiles = (edits: readonly TextEdit[]): string[] => [...new Set(edits.map(({ file }) => file))];

const refuse = (refusal: string): Trial => ({ edits: [], fixed: [], needs: [], refusal });

/** The review covers every unit that reads an edited file or adds to the same cluster, even outside the user's `paths`. */
function requestReview({ request, inventory, analysedBases }: TrialSetting, edits: readonly TextEdit[]): ScanRequest {
  const base = inventory.text.snapshot;
  const files = listFiles(edits);
  const readers = listReaders(inventory, files);
  const linked = readers.flatMap(listParts).flatMap(({ key }) => inventory.owners.get(key)?.members ?? []);
  const paths = [
    ...new Set([...files, ...[...readers, ...linked.map(({ unit }) => unit)].map(({ folder }) => folder)]),
  ];
  const change = { base, files, renames: new Map(), report: 'new', analysedBases } as const;
  return { ...request, paths, change, snapshot: base.withEdits(edits), onProgress: undefined };
}

function isFault({ rule, severity }: Finding, { followsManualStep }: TrialSetting): boolean {
  if (followsManualStep && PLANNED_RULES.has(rule)) return false;
  return RULES_THAT_MAY_WARN.has(rule) ? severity === 'error' : severity !== 'notice';
}

/** The edits that turn one version of the files into another. */
function diffFiles(before: Snapshot, files: ReadonlyMap<string, string>): TextEdit[] {
  const edits: TextEdit[] = [];
  for (const [file, text] of files) {
    let offset = 0;
    for (const { added, removed, value } of diffLines(before.textOf(file), text)) {
      const start = offset;
      if (!added) offset += value.length;
      if (!added && !removed) continue;
      const replaced = added && edits.at(-1)?.file === file && edits.at(-1)?.end === start ? edits.pop() : undefined;
      edits.push({ file, start: replaced?.start ?? start, end: offset, text: added ? value : '' });
    }
  }
  return minimiseEdits(edits, before);
}

/** Where a place in the edited text was before the edits. */
function locateBefore({ file, start }: Span, edits: readonly TextEdit[]): Span {
  let offset = start;
  for (const edit of edits.filter((each) => each.file === file)) {
    if (edit.start < offset) offset = Math.max(edit.start, offset - edit.text.length + edit.end - edit.start);
  }
  return { file, start: offset, end: offset };
}

/** A finding that a version brings about stands on that version, and its first related place is the thing to change. */
function describeFault(
  { title, detail, noFix, rule, span, related }: Finding,
  edits: readonly TextEdit[],
): UpgradeStep {
  const own = locateBefore(span, edits);
  const isOnEdit = edits.some(
    (edit) => edit.file === own.file && edit.start < own.start + span.end - span.start && own.start <= edit.end,
  );
  return {
    title: `Resolve what the change would cause: ${title.replace(/^[A-Z](?=[a-z])/, (first) => first.toLowerCase())}`,
    why: joinSentences(detail, noFix, `The rule is ${code(rule)}.`),
    span: isOnEdit && related?.[0] ? locateBefore(related[0].span, edits) : own,
  };
}

/** Tries tasks that are written together. */
export async function tryTasks(tasks: readonly Task[], setting: TrialSetting): Promise<Trial> {
  const { inventory, catalog } = setting;
  const { snapshot } = inventory.text;
  const steps = tasks.flatMap(({ edit }) => edit?.steps ?? []);
  if (steps.length === 0) return { edits: [], fixed: [], needs: [] };
  const drafted = catchDeclined(() => realignEdits(draftEdits(steps, snapshot), snapshot));
  if (drafted instanceof FixDeclined) return refuse(formatNoFixReason(drafted.message));

  const request = requestReview(setting, drafted);
  const after = await readEditedUnits(setting, inventory, request.snapshot, listFiles(drafted));
  const withEdit = tasks.filter(({ edit }) => edit);
  const objection =
    explainRenaming(after) ??
    explainUnsuitedSharing(tasks, inventory, after, catalog) ??
    explainMissedEffect(withEdit, after) ??
    (await explainUnsuitedChoice(withEdit, inventory, after, setting));
  if (objection) return refuse(objection);

  const scanned = await dropUnparsableFixes(await scan(request, catalog));
  const old = new Set(scanned.preexisting.map(({ fingerprint }) => fingerprint));
  const isCaused = (finding: Finding): boolean => !old.has(finding.fingerprint) && isFault(finding, setting);
  const { fixed, files, remaining } = await fixAll(request, isCaused, { catalog, scanned });
  const edits = diffFiles(snapshot, files);
  if (await isRejectedByParser(edits, snapshot)) {
    return refuse(formatNoFixReason("HashiCorp's parser refuses the edited file"));
  }
  const validations = after.refusals.map(({ name, span }) => ({
    title: `Let the validation of ${code(name)} accept the new version`,
    why: 'Terraform would refuse the plan.',
    span: locateBefore(span, drafted),
  }));
  const faults = remaining.findings.filter((finding) => isFault(finding, setting));
  const needs = [...validations, ...faults.map((finding) => describeFault(finding, edits))];
  return { edits, fixed, needs, carried: listCarriedAddons(tasks, after) };
}

/** Whether edits that were each proved alone are also sound together. */
export async function areSoundTogether(edits: readonly TextEdit[], setting: TrialSetting): Promise<boolean> {
  if (await isRejectedByParser(edits, setting.inventory.text.snapshot)) return false;
  const { findings } = await scan(requestReview(setting, edits), setting.catalog);
  return !findings.some((finding) => isFault(finding, setting));
}
