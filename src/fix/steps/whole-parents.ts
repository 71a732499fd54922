import type { FixStepOfKind } from '../../findings/intent.ts';
import type { Snapshot } from '../../snapshot/snapshot.ts';
import { groupBy } from '../../util/group.ts';
import { startsWithPath, valueAt } from '../../value/access.ts';
import { unlessDeclined } from '../decline.ts';
import { countExistingSteps, findEntryAtPath } from './keys.ts';

type Move = FixStepOfKind<'move-value'>;

/** Restates "every key of `a` moves into a new `b`" as "`a` moves to `b`", which changes less. All the moves are in one layer. */
export function mergeIntoParentMoves(snapshot: Snapshot, moves: readonly Move[]): Move[] {
  const siblings = groupBy(moves, ({ from }) => JSON.stringify(from.slice(0, -1)));
  const result = [...siblings.values()].flatMap((group) => findParentMove(snapshot, group, moves) ?? group);
  const given = new Set(moves);
  return result.some((move) => !given.has(move)) ? mergeIntoParentMoves(snapshot, result) : result;
}

function findParentMove(snapshot: Snapshot, group: readonly [Move, ...Move[]], all: readonly Move[]): Move | undefined {
  const [first] = group;
  const { tree } = first.layer;
  const from = first.from.slice(0, -1);
  const to = first.to.slice(0, -1);
  const parent = valueAt(tree, from);
  if (parent?.kind !== 'map' || parent.open || parent.entries.size !== group.length) return undefined;
  if (countExistingSteps(tree, to) === to.length || startsWithPath(to, from)) return undefined;

  const keepsName = (move: Move): boolean => JSON.stringify(move.to) === JSON.stringify([...to, move.from.at(-1)]);
  const entering = all.filter((move) => startsWithPath(move.to, to) || startsWithPath(move.to, from));
  if (!group.every(keepsName) || entering.length > group.length) return undefined;
  // A template may hold more keys than these, in a branch that is not taken.
  const entry = unlessDeclined(() => findEntryAtPath(snapshot, tree, from));
  return entry && (entry.child?.entries.length ?? group.length) === group.length ? { ...first, from, to } : undefined;
}
