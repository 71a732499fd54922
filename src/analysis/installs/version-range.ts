import { isFullVersion, parseVersion } from '../../catalog/constraint.ts';
import type { VersionMatch } from '../../catalog/types.ts';

/** Whether a chart version as written allows several releases. `match` is what the catalog made of it. */
export function isVersionRange(text: string, match: VersionMatch): boolean {
  if (text === '' || isFullVersion(text) || match.kind === 'absent' || match.kind === 'misspelt') return false;
  // A chart that we do not know may really be published as `1.5`.
  return match.kind === 'range' || (!parseVersion(text) && /[<>=~^*|]|\.x\b/i.test(text));
}
