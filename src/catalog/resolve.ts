import { code } from '../text/prose.ts';
import type { Identity } from './addresses.ts';
import type { StoredChart } from './stored.ts';
import type { ChartResolution, VersionMatch } from './types.ts';
import { matchVersion, upTo } from './version-match.ts';

type Wanted = string | null | undefined;

/** The match when there is no list of releases to match against. */
export function unmatched(wanted: Wanted): VersionMatch {
  if (wanted === undefined) return { kind: 'unpinned', releases: [] };
  return { kind: wanted === null ? 'unknown' : 'unlisted', releases: [] };
}

/** What the catalog knows of a version of one of its charts. */
export function resolveKnown(chart: StoredChart, identity: Identity, wanted: Wanted, date: string): ChartResolution {
  const { address, mirrored } = identity;
  let addressFault = identity.fault;
  // A mirror's owner decides how its tags are spelt, and which versions it holds.
  let version = wanted ? matchVersion(chart, wanted, mirrored ? undefined : address) : unmatched(wanted);
  if (wanted && address?.last && !mirrored && !addressFault) {
    const held = upTo(address.last, version, wanted);
    if (!held) addressFault = { kind: 'moved', repository: chart.repository };
    version = held ?? matchVersion(chart, wanted, chart.home);
  }
  const unchecked = whyUnchecked(version, wanted ?? '', date);
  return { name: chart.name, source: 'catalog', chart, version, addressFault, unchecked };
}

function whyUnchecked(match: VersionMatch, wanted: string, date: string): string | undefined {
  switch (match.kind) {
    case 'unpinned':
      return 'no chart version is pinned';
    case 'unknown':
      return 'the chart version cannot be evaluated';
    case 'absent':
      return `chart version ${code(wanted)} does not exist`;
    case 'unlisted':
      return `chart version ${code(wanted)} is not in the catalog of ${date}`;
    default: {
      const installed = match.releases.at(-1);
      if (!installed || installed.knowledge()) return undefined;
      return `chart version ${code(installed.version)} exists, but the catalog has no analysis of it`;
    }
  }
}
