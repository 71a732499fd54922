import { findProfileByName } from '../../catalog/find-profile.ts';
import { startsWithPath } from '../../value/access.ts';
import type { KeyPath } from '../../value/value.ts';

const splitPath = (path: string): string[] => (path ? path.split('.') : []);

/** Where the chart's profile says that the key at this path has moved to. */
export function findRenamedPaths(chart: string, path: KeyPath): KeyPath[] {
  return (findProfileByName(chart)?.renamedKeys ?? [])
    .filter(([from]) => startsWithPath(path, splitPath(from)))
    .map(([from, to]) => [...splitPath(to), ...path.slice(splitPath(from).length)]);
}
