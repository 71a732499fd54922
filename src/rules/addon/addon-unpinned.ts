import { isVersionRange } from '../../analysis/installs/version-range.ts';
import { locateChart } from '../../catalog/location.ts';
import type { HelmInstall, ManagedInstall } from '../../model/install.ts';
import { code } from '../../text/prose.ts';
import { nonSensitiveText } from '../../value/access.ts';
import type { Rule } from '../rule.ts';
import { isVersionLeftToEks } from './versions.ts';

export const addonUnpinned: Rule = {
  id: 'addon-unpinned',
  summary: 'An add-on is not pinned to one version',
  isHouseRule: true,
  *check({ model }) {
    for (const install of model.installs) {
      const detail = install.kind === 'helm' ? describeUnpinnedChart(install) : describeUnpinnedAddon(install);
      if (detail === undefined) continue;
      yield {
        address: install.address,
        subject: 'version',
        certain: !install.version?.assumed,
        span: install.at,
        title: `${code(install.address)} is not pinned to one version`,
        detail,
        noFix: 'Only the cluster knows which version runs now, and pinning another would change it.',
      };
    }
  },
};

function describeUnpinnedChart({ chart, chartName, repository, version }: HelmInstall): string | undefined {
  if (!chart || chart.source === 'local') return undefined;
  // The version may also stand in the chart's address, as a tag, a digest or a package's name.
  const location = locateChart({
    repository: nonSensitiveText(repository),
    chart: nonSensitiveText(chartName) ?? '',
    version: version && (nonSensitiveText(version) ?? null),
  });
  if (location.kind !== 'remote' || location.version === null) return undefined;
  const advice = `Pin the version that is installed, which ${code('helm list')} shows.`;
  if (location.version === undefined) return `A new install gets whichever chart is the newest that day. ${advice}`;
  if (/^=\s*v?\d+\.\d+\.\d\S*$/.test(location.version) || !isVersionRange(location.version, chart.version))
    return undefined;
  return `A new install gets whichever chart is the newest in ${code(location.version)} that day. ${advice}`;
}

function describeUnpinnedAddon(install: ManagedInstall): string | undefined {
  if (!isVersionLeftToEks(install)) return undefined;
  const consequence = install.versionLookup
    ? 'Its version is looked up at each plan, so an unrelated apply may upgrade it.'
    : 'EKS chooses its version when it is created, so two clusters from this code may differ.';
  return `${consequence} Set ${code('addon_version')} to the version that ${code('aws eks describe-addon')} shows.`;
}
