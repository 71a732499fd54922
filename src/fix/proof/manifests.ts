// Checks on a fix that edits the fields of Kubernetes objects: each object is as it was, but for what the steps say.
import { isFieldStep, type FieldStep, type FixStep } from '../../findings/intent.ts';
import type { Manifest } from '../../model/objects.ts';
import { fromPlain, startsWithPath, unknown } from '../../value/access.ts';
import { flatText } from '../../value/matching.ts';
import type { KeyPath, Value } from '../../value/value.ts';
import { walkValue } from '../../value/walk.ts';

interface Leaf {
  readonly path: KeyPath;
  readonly value: Value;
}

/** A map that loses its last key goes with it, so only scalars and unknown values are compared. */
const listLeaves = (value: Value, path: KeyPath = []): Leaf[] =>
  [...walkValue(value, path)].filter((leaf) => leaf.value.kind !== 'map' && leaf.value.kind !== 'list');

function applyStep(leaves: readonly Leaf[], step: FieldStep): Leaf[] {
  if (step.kind === 'move-field') {
    return leaves.map(({ path, value }) => ({
      path: startsWithPath(path, step.from) ? [...step.to, ...path.slice(step.from.length)] : path,
      value,
    }));
  }
  const kept = leaves.filter(({ path }) => !startsWithPath(path, step.path));
  if (step.kind === 'remove-field') return kept;
  const value = 'data' in step.value ? fromPlain(step.value.data) : unknown('it is an expression');
  return [...kept, ...listLeaves(value, step.path)];
}

/** Why the object is not what the steps should have made of it. `after` is undefined if the object is gone. */
export function explainUnintendedChange(
  before: Manifest,
  after: Manifest | undefined,
  steps: readonly FixStep[],
): string | undefined {
  if (!after) return 'the edit would remove an object or change its address';
  const own = steps.filter(isFieldStep).filter(({ manifest }) => manifest.key === before.key);
  const computed = own.flatMap((step) => ('value' in step && 'expression' in step.value ? [step.path] : []));
  const describe = (leaves: readonly Leaf[]): string =>
    leaves
      .filter(({ path }) => !computed.some((prefix) => startsWithPath(path, prefix)))
      .map(({ path, value }) => JSON.stringify([path, value.kind, flatText(value)]))
      .toSorted()
      .join();
  if (describe(own.reduce(applyStep, listLeaves(before.body))) === describe(listLeaves(after.body))) return undefined;
  return own.length > 0
    ? 'the edit would also change or drop other fields'
    : 'another object reads the same text and is not known to need the same edit';
}
