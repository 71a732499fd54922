import { compareVersions, stripVPrefix } from '../../src/catalog/constraint.ts';
import { compareText, groupBy } from '../../src/util/group.ts';
import type { ListedRelease, Listing } from './source.ts';

/** Each version once, oldest first, with its files from the first listing that has them. */
export function releasesOf(listings: readonly Listing[]): ListedRelease[] {
  const listed = listings.flatMap((listing) => listing.releases);
  const merged = Array.from(groupBy(listed, ({ version }) => stripVPrefix(version)).values(), (copies) => ({
    version: copies[0].version,
    appVersion: copies[0].appVersion,
    async files() {
      for (const copy of copies) {
        const files = await copy.files();
        if (files) return files;
      }
      return undefined;
    },
  }));
  return merged.toSorted((a, b) => compareVersions(a.version, b.version) || compareText(a.version, b.version));
}
