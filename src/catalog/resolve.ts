import { code } from '../text/prose.ts';
import type { ChartIdentity } from './addresses.ts';
import type { StoredChart } from './stored.ts';
import type { ChartResolution, VersionMatch } from './types.ts';
import { matchVersion, limitMatchToVersion } from './version-match.ts';

type RequestedVersion = string | null | undefined;

/** The match when there is no list of releases to match against. */
export function matchWithoutReleases(requested: RequestedVersion): VersionMatch {
  if (requested === undefined) return { kind: 'unpinned', releases: [] };
  return { kind: requested === null ? 'unknown' : 'unlisted', releases: [] };
}

/** What the catalog knows of a version of one of its charts. */
export function resolveCatalogChart(
  chart: StoredChart,
  identity: ChartIdentity,
  requested: RequestedVersion,
  date: string,
): ChartResolution {
  const { address, mirrored } = identity;
  let addressFault = identity.fault;
  // A mirror's owner decides how its tags are spelt, and which versions it holds.
  let version = requested
    ? matchVersion(chart, requested, mirrored ? undefined : address)
    : matchWithoutReleases(requested);
  if (requested && address?.last && !mirrored && !addressFault) {
    const available = limitMatchToVersion(address.last, version, requested);
    if (!available) addressFault = { kind: 'moved', repository: chart.repository };
    version = available ?? matchVersion(chart, requested, chart.home);
  }
  const unchecked = whyUnchecked(version, requested ?? '', date);
  return { name: chart.name, source: 'catalog', chart, version, addressFault, unchecked };
}

function whyUnchecked(match: VersionMatch, requested: string, date: string): string | undefined {
  switch (match.kind) {
    case 'unpinned':
      return 'no chart version is pinned';
    case 'unknown':
      return 'the chart version cannot be evaluated';
    case 'absent':
      return `chart version ${code(requested)} does not exist`;
    case 'unlisted':
      return `chart version ${code(requested)} is not in the catalog of ${date}`;
    default: {
      const installed = match.releases.at(-1);
      if (!installed || installed.knowledge()) return undefined;
      return `chart version ${code(installed.version)} exists, but the catalog has no analysis of it`;
    }
  }
}
