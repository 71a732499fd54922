import type { Diagnosis } from '../../findings/finding.ts';
import type { Intent, Step } from '../../findings/intent.ts';
import type { Layer } from '../../helm/values/types.ts';
import type { Snapshot } from '../../snapshot/snapshot.ts';
import type { TextEdit } from '../../text/edits.ts';
import { groupBy } from '../../text/group.ts';
import { memoized } from '../../text/once.ts';
import { spanKey } from '../../text/span.ts';
import type { KeyPath } from '../../value/value.ts';
import { decline, Declined, orDeclined } from '../decline.ts';
import { draftEdits } from '../plan.ts';
import { depthIn } from '../steps/keys.ts';
import { candidateOf, pathKey, stepsByInstance, type Candidate } from './candidate.ts';
import type { Refusals } from './refusals.ts';

interface Plan {
  readonly steps: readonly Step[];
  readonly edits: readonly TextEdit[];
  /** The same for the same edits. */
  readonly key: string;
}

interface Planned {
  readonly diagnosis: Diagnosis;
  readonly plan: Plan;
}

/** Plans the fixes of these diagnoses, making one of those that are only right, or only whole, together. */
export function gather(diagnoses: readonly Diagnosis[], snapshot: Snapshot, refusals: Refusals): Candidate[] {
  const planOf = planner(snapshot);
  const planned = diagnoses
    .filter(({ intents }) => intents.some(Boolean))
    .flatMap((diagnosis) => refusals.unlessRefused([diagnosis], () => planOf(diagnosis)));
  const byPlan = [...groupBy(planned, ({ plan }) => plan.key).values()];
  return connected(byPlan, tiesOf).flatMap((group) => {
    const members = group.flat();
    return refusals.unlessRefused(
      members.map(({ diagnosis }) => diagnosis),
      () => joined(members, snapshot),
    );
  });
}

/** One fix for all of these diagnoses. It declines unless each of them has one. */
export const gatherAll = (diagnoses: readonly Diagnosis[], snapshot: Snapshot): Candidate =>
  joined(diagnoses.map(planner(snapshot)), snapshot);

const OTHER_EDIT = 'the installs or environments that share this text do not all need the same edit';

function planner(snapshot: Snapshot): (diagnosis: Diagnosis) => Planned {
  const planOf = memoized(({ steps }: Intent) => orDeclined(() => planFor(steps, snapshot)));
  return (diagnosis) => {
    const plans = diagnosis.intents.map((intent) => {
      const plan = intent ? planOf(intent) : decline(OTHER_EDIT);
      if (plan instanceof Declined) throw plan;
      return plan;
    });
    return { diagnosis, plan: forAllInstances(plans, snapshot) };
  };
}

/** Instances that share a wrong key may each repeat it in a file of their own. Then all of those move together. */
function forAllInstances(plans: readonly Plan[], snapshot: Snapshot): Plan {
  const distinct = Array.from(groupBy(plans, ({ key }) => key).values(), ([plan]) => plan);
  const [first = decline(OTHER_EDIT), second] = distinct;
  if (!second) return first;
  const steps = distinct.flatMap((plan) => plan.steps);
  return steps.every(({ kind }) => kind === 'move-value') ? planFor(steps, snapshot) : decline(OTHER_EDIT);
}

function planFor(steps: readonly Step[], snapshot: Snapshot): Plan {
  const edits = draftEdits(steps, snapshot);
  return { steps, edits, key: JSON.stringify(edits) };
}

function joined(group: readonly Planned[], snapshot: Snapshot): Candidate {
  const plans = Array.from(groupBy(group, ({ plan }) => plan.key).values(), ([{ plan }]) => plan);
  const [first, second] = plans;
  const edits =
    first && !second ? first.edits : draftEdits([...new Set(plans.flatMap(({ steps }) => steps))], snapshot);
  const candidate = candidateOf([group.map(({ diagnosis }) => diagnosis)], edits);
  if ([...candidate.steps.values()].some(hasRivals)) decline('two different values would go to the same key');
  return candidate;
}

/** Two values for one destination have no one right answer. */
function hasRivals(steps: readonly Step[]): boolean {
  const arrivals = steps.flatMap((step) => {
    if (step.kind === 'move-value') return [{ to: step.to, source: pathKey(step.from) }];
    return step.kind === 'add-value' ? [{ to: step.path, source: JSON.stringify(step.value) }] : [];
  });
  const byDestination = groupBy(arrivals, ({ to }) => pathKey(to));
  return [...byDestination.values()].some(([first, ...rest]) => rest.some(({ source }) => source !== first.source));
}

/** Fixes that share any of these names are one. */
function tiesOf(group: readonly Planned[]): string[] {
  const diagnoses = group.map(({ diagnosis }) => diagnosis);
  const ofSteps = [...stepsByInstance(diagnoses)].flatMap(([instance, steps]) =>
    steps.flatMap((step) => tiesOfStep(step).map((tie) => `${instance} ${tie}`)),
  );
  return [...diagnoses.flatMap(({ identities }) => identities), ...ofSteps];
}

function tiesOfStep(step: Step): string[] {
  const parentOf = (path: KeyPath): string => pathKey(path.slice(0, -1));
  const leaves = (path: KeyPath): string[] => (path.length > 1 ? [`from ${parentOf(path)}`] : []);
  // Committed one after the other, two fixes that each write a parent would leave it there twice.
  const creates = ({ kind, tree }: Layer, path: KeyPath): string[] =>
    kind === 'document' && tree.origin
      ? [`new ${spanKey(tree.origin)} ${pathKey(path.slice(0, depthIn(tree, path) + 1))}`]
      : [];
  switch (step.kind) {
    case 'move-value': {
      const isRename = parentOf(step.from) === parentOf(step.to);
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
    default:
      return [];
  }
}

/** The groups of items that ties join, directly or through others, in their first order. */
function connected<Item>(items: readonly Item[], tiesOfItem: (item: Item) => string[]): Item[][] {
  const nodes = items.map((item, index) => ({ item, index, ties: tiesOfItem(item) }));
  const tied = groupBy(
    nodes.flatMap((node) => node.ties.map((tie) => ({ tie, node }))),
    ({ tie }) => tie,
  );
  const placed = new Set<unknown>();
  return nodes.flatMap((first) => {
    if (placed.has(first)) return [];
    const group = new Set([first]);
    for (const member of group) {
      placed.add(member);
      for (const tie of member.ties) {
        for (const { node } of tied.get(tie) ?? []) group.add(node);
        tied.delete(tie);
      }
    }
    return [[...group].toSorted((a, b) => a.index - b.index).map(({ item }) => item)];
  });
}
