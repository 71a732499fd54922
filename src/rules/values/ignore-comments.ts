import type { Span } from '../../text/span.ts';
import { formatPath } from '../../value/access.ts';
import type { KeyPath, Value } from '../../value/value.ts';
import { fieldsOf } from './fields.ts';
import type { Stray, StrayGroup } from './strays.ts';

/**
 * Takes the keys that an ignore comment covers out of their group, so that the comment neither hides the other keys nor
 * lets their fix move its own. Each covered key becomes a group of one: it is still reported to the scan, which drops it
 * and so learns that the comment is in use.
 */
export function splitByIgnoreComments(group: StrayGroup, isIgnored: (span: Span) => boolean): StrayGroup[] {
  const ignoredInside = (stray: Stray, value: Value, parent: KeyPath): Stray[] =>
    fieldsOf(value, parent).flatMap(({ path, entry }) => {
      const span = entry.key.origin;
      return span && isIgnored(span) ? [{ ...stray, ...entry, path, span }] : ignoredInside(stray, entry.value, path);
    });

  const reported = group.strays.filter(({ span }) => !isIgnored(span));
  const nested = reported.flatMap((stray) => ignoredInside(stray, stray.value, stray.path));
  const ignored = [...group.strays.filter(({ span }) => isIgnored(span)), ...nested].map((stray): StrayGroup => ({
    ...group,
    subject: `${formatPath(stray.path)} ignored`,
    strays: [stray],
    ignored: 'all',
  }));
  const [first, ...rest] = reported;
  if (!first) return ignored;
  return [{ ...group, strays: [first, ...rest], ignored: nested.length > 0 ? 'part' : undefined }, ...ignored];
}
