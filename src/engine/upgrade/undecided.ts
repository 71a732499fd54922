// The plan does not raise an add-on that may be on another cluster, but it must not upgrade from under one unnoticed.
import { judgeInstall, type Standing } from '../../analysis/upgrades/standing.ts';
import { isOffByDefault } from '../../model/declaration.ts';
import { code, formatList } from '../../text/prose.ts';
import { formatUnit, type AddonPart } from './parts.ts';
import { locateVersion, type Position, type Task } from './task.ts';

const formatAddon = ({ name, unit }: AddonPart): string => `${code(name)} in ${formatUnit(unit)}`;

/** One that already fails on the current minor is evidently not on this cluster. */
function listWithVerdict(
  { contents, minor, catalog }: Position,
  next: string,
  wanted: Standing['verdict'],
): { part: AddonPart; reason: string }[] {
  return contents.undecidedAddons.flatMap((part) => {
    const { declared, unit } = part;
    if (unit.model().isLibrary || isOffByDefault(declared) || declared.ignoresVersionChanges) return [];
    const { verdict, reason } = judgeInstall(declared, next, catalog);
    return verdict === wanted && judgeInstall(declared, minor, catalog).verdict !== 'fails' ? [{ part, reason }] : [];
  });
}

export const planUndecidedAddons = (position: Position, next: string): Task[] =>
  listWithVerdict(position, next, 'fails').map(({ part, reason }) => ({
    part,
    title: `Raise ${formatAddon(part)}, or name its cluster`,
    why: `It may be on this cluster or on another. ${reason}`,
    span: locateVersion(part),
  }));

export function describeUndecidedAddons(position: Position, next: string): string | false {
  const names = new Set(listWithVerdict(position, next, 'untested').map(({ part }) => formatAddon(part)));
  return names.size > 0 && `These may be on this cluster, and are not supported on ${next}: ${formatList([...names])}.`;
}
