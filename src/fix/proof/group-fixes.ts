import type { UnprovedFinding } from '../../findings/finding.ts';
import type { Intent, FixStep } from '../../findings/intent.ts';
import type { ValuesLayer } from '../../helm/values/types.ts';
import type { Snapshot } from '../../snapshot/snapshot.ts';
import type { TextEdit } from '../../text/edits.ts';
import { groupBy } from '../../util/group.ts';
import { memoize } from '../../util/memoize.ts';
import { spanKey } from '../../text/span.ts';
import type { KeyPath } from '../../value/value.ts';
import { decline, FixDeclined, catchDeclined } from '../decline.ts';
import { draftEdits } from '../plan.ts';
import { countExistingSteps } from '../steps/keys.ts';
import { createCandidateFix, pathKey, groupStepsByInstance, type CandidateFix, type FixRefusals } from './candidate.ts';

interface EditPlan {
  readonly steps: readonly FixStep[];
  readonly edits: readonly TextEdit[];
  /** Two plans have the same key when they have the same edits. */
  readonly key: string;
}

interface PlannedFinding {
  readonly finding: UnprovedFinding;
  readonly plan: EditPlan;
}

/** Plans the fixes of these findings. Fixes that are only correct or complete together are merged into one. */
export function groupDependentFixes(
  findings: readonly UnprovedFinding[],
  snapshot: Snapshot,
  refusals: FixRefusals,
): CandidateFix[] {
  const planCached = createPlanner(snapshot);
  const planned = findings
    .filter(({ intents }) => intents.some(Boolean))
    .flatMap((finding) => refusals.attempt([finding], () => planCached(finding)));
  const byPlan = [...groupBy(planned, ({ plan }) => plan.key).values()];
  return findConnectedComponents(byPlan, groupingKeys).flatMap((group) => {
    const members = group.flat();
    return refusals.attempt(
      members.map(({ finding }) => finding),
      () => mergeIntoCandidate(members, snapshot),
    );
  });
}

/** One fix for all of these findings. It declines unless each of them has one. */
export const planCombinedFix = (findings: readonly UnprovedFinding[], snapshot: Snapshot): CandidateFix =>
  mergeIntoCandidate(findings.map(createPlanner(snapshot)), snapshot);

const OTHER_EDIT = 'the installs or environments that share this text do not all need the same edit';

function createPlanner(snapshot: Snapshot): (finding: UnprovedFinding) => PlannedFinding {
  const planCached = memoize(({ steps }: Intent) => catchDeclined(() => planSteps(steps, snapshot)));
  return (finding) => {
    const plans = finding.intents.map((intent) => {
      const plan = intent ? planCached(intent) : decline(OTHER_EDIT);
      if (plan instanceof FixDeclined) throw plan;
      return plan;
    });
    return { finding, plan: mergeInstancePlans(plans, snapshot) };
  };
}

/** Instances that share a wrong key may each repeat it in a file of their own. Then all of those move together. */
function mergeInstancePlans(plans: readonly EditPlan[], snapshot: Snapshot): EditPlan {
  const distinct = Array.from(groupBy(plans, ({ key }) => key).values(), ([plan]) => plan);
  const [first = decline(OTHER_EDIT), second] = distinct;
  if (!second) return first;
  const steps = distinct.flatMap((plan) => plan.steps);
  return steps.every(({ kind }) => kind === 'move-value') ? planSteps(steps, snapshot) : decline(OTHER_EDIT);
}

function planSteps(steps: readonly FixStep[], snapshot: Snapshot): EditPlan {
  const edits = draftEdits(steps, snapshot);
  return { steps, edits, key: JSON.stringify(edits) };
}

function mergeIntoCandidate(group: readonly PlannedFinding[], snapshot: Snapshot): CandidateFix {
  const plans = Array.from(groupBy(group, ({ plan }) => plan.key).values(), ([{ plan }]) => plan);
  const [first, second] = plans;
  const edits =
    first && !second ? first.edits : draftEdits([...new Set(plans.flatMap(({ steps }) => steps))], snapshot);
  const candidate = createCandidateFix([group.map(({ finding }) => finding)], edits);
  if ([...candidate.steps.values()].some(hasConflictingDestinations))
    decline('two different values would go to the same key');
  return candidate;
}

/** Two values for one destination have no one right answer. */
function hasConflictingDestinations(steps: readonly FixStep[]): boolean {
  const arrivals = steps.flatMap((step) => {
    if (step.kind === 'move-value') return [{ to: step.to, source: pathKey(step.from) }];
    return step.kind === 'add-value' ? [{ to: step.path, source: JSON.stringify(step.value) }] : [];
  });
  const byDestination = groupBy(arrivals, ({ to }) => pathKey(to));
  return [...byDestination.values()].some(([first, ...rest]) => rest.some(({ source }) => source !== first.source));
}

/** Fixes that share any of these keys are merged. */
function groupingKeys(group: readonly PlannedFinding[]): string[] {
  const findings = group.map(({ finding }) => finding);
  const ofSteps = [...groupStepsByInstance(findings)].flatMap(([instance, steps]) =>
    steps.flatMap((step) => stepGroupingKeys(step).map((groupingKey) => `${instance} ${groupingKey}`)),
  );
  return [...findings.flatMap(({ identities }) => identities), ...ofSteps];
}

function stepGroupingKeys(step: FixStep): string[] {
  const parentKey = (path: KeyPath): string => pathKey(path.slice(0, -1));
  const leaves = (path: KeyPath): string[] => (path.length > 1 ? [`from ${parentKey(path)}`] : []);
  // Committed one after the other, two fixes that each write a parent would leave it there twice.
  const creates = ({ kind, tree }: ValuesLayer, path: KeyPath): string[] =>
    kind === 'document' && tree.origin
      ? [`new ${spanKey(tree.origin)} ${pathKey(path.slice(0, countExistingSteps(tree, path) + 1))}`]
      : [];
  switch (step.kind) {
    case 'move-value': {
      const isRename = parentKey(step.from) === parentKey(step.to);
      return [`to ${pathKey(step.to)}`, ...creates(step.layer, step.to), ...(isRename ? [] : leaves(step.from))];
    }
    case 'remove-value':
      return step.layer.kind === 'document' ? leaves(step.path) : [];
    case 'add-value':
      return [
        'add',
        `to ${pathKey(step.path)}`,
        ...step.install.values.layers.flatMap((layer) => creates(layer, step.path)),
      ];
    case 'add-dependency':
      return ['depends_on'];
    case 'move-field':
    case 'add-field':
    case 'remove-field':
      // Separate fixes could each write the same new parent, or together leave an empty one.
      return [`fields ${step.manifest.key}`];
    default:
      return [];
  }
}

/** The connected components of the graph in which items that share a key are joined, in their original order. */
function findConnectedComponents<Item>(items: readonly Item[], keysForItem: (item: Item) => string[]): Item[][] {
  const nodes = items.map((item, index) => ({ item, index, ties: keysForItem(item) }));
  const nodesByKey = groupBy(
    nodes.flatMap((node) => node.ties.map((groupingKey) => ({ tie: groupingKey, node }))),
    ({ tie: groupingKey }) => groupingKey,
  );
  const placed = new Set<unknown>();
  return nodes.flatMap((first) => {
    if (placed.has(first)) return [];
    const group = new Set([first]);
    for (const member of group) {
      placed.add(member);
      for (const groupingKey of member.ties) {
        for (const { node } of nodesByKey.get(groupingKey) ?? []) group.add(node);
        nodesByKey.delete(groupingKey);
      }
    }
    return [[...group].toSorted((a, b) => a.index - b.index).map(({ item }) => item)];
  });
}
