import { findProfileByName } from '../../catalog/find-profile.ts';
import type { KeyPath } from '../../value/value.ts';
import { splitIntoWords } from '../../text/similar.ts';

/** A key for a flag that can be repeated is often a plural: `zoneIdFilters` for `--zone-id-filter`. */
const spelling = (path: KeyPath): string => splitIntoWords(path.join(' ')).join('').replace(/s$/, '');

/** The flag that the end of the path spells, such as `--aws-zone-type` for `aws.zoneType`. */
export function findFlag(chart: string, path: KeyPath): { key: string; flag: string } | undefined {
  const known = findProfileByName(chart)?.flags;
  const endings = new Set(path.map((_, at) => spelling(path.slice(at))));
  const name = known?.names.find((each) => endings.has(spelling([each])));
  return known && name ? { key: known.key, flag: `--${name}` } : undefined;
}
