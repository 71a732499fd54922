import type { Span } from '../../text/span.ts';
import { formatPath } from '../../value/access.ts';
import type { KeyPath, Value } from '../../value/value.ts';
import { listFields } from '../helm/fields.ts';
import type { UnusedKey, UnusedKeyGroup } from '../../analysis/keys/unused-keys.ts';

/**
 * Takes the keys that an ignore comment covers out of their group, so that the comment neither hides the other keys nor
 * lets their fix move its own. Each covered key becomes a group of one: it is still reported to the scan, which drops it
 * and so learns that the comment is in use.
 */
export function splitByIgnoreComments(group: UnusedKeyGroup, isIgnored: (span: Span) => boolean): UnusedKeyGroup[] {
  const ignoredInside = (unusedKey: UnusedKey, value: Value, parent: KeyPath): UnusedKey[] =>
    listFields(value, parent).flatMap(({ path, entry }) => {
      const span = entry.key.origin;
      return span && isIgnored(span)
        ? [{ ...unusedKey, ...entry, path, span }]
        : ignoredInside(unusedKey, entry.value, path);
    });

  const reported = group.unusedKeys.filter(({ span }) => !isIgnored(span));
  const nested = reported.flatMap((unusedKey) => ignoredInside(unusedKey, unusedKey.value, unusedKey.path));
  const ignored = [...group.unusedKeys.filter(({ span }) => isIgnored(span)), ...nested].map(
    (unusedKey): UnusedKeyGroup => ({
      ...group,
      subject: `${formatPath(unusedKey.path)} ignored`,
      unusedKeys: [unusedKey],
      ignored: 'all',
    }),
  );
  const [first, ...rest] = reported;
  if (!first) return ignored;
  return [{ ...group, unusedKeys: [first, ...rest], ignored: nested.length > 0 ? 'part' : undefined }, ...ignored];
}
