import { findPinnedRelease } from '../../analysis/upgrades/standing.ts';
import { compareVersions, parseVersion, stripVPrefix } from '../../catalog/constraint.ts';
import type { ChartRelease } from '../../catalog/types.ts';
import type { Install } from '../../model/install.ts';
import { code } from '../../text/prose.ts';
import { findBaseInstallAt } from '../common/upgrade.ts';
import type { Rule } from '../rule.ts';

export const helmAppVersion: Rule = {
  id: 'helm-app-version',
  summary: "An application's version is given as the chart's, and a chart with that number exists",
  *check(context) {
    for (const install of context.model.installs) {
      for (const { version, chart } of install.kind === 'helm' ? install.choices : []) {
        const [installed] = chart.version.kind === 'exact' ? chart.version.releases : [];
        if (version?.kind !== 'string' || version.sensitive || !installed?.appVersion) continue;
        if (majorMinor(installed.appVersion) === majorMinor(version.value)) continue;
        const meant = chart.chart?.releases.findLast(
          (release) =>
            !release.version.includes('-') && stripVPrefix(release.appVersion ?? '') === stripVPrefix(version.value),
        );
        if (!meant) continue;

        const isSpeltAsApp = version.value === meant.appVersion && version.value !== installed.version;
        const former = findReleaseOfChart(findBaseInstallAt(install.address, context), chart.name);
        const order = (release: ChartRelease): number =>
          former ? compareVersions(release.version, former.version) : 0;
        const upgradeGoesBack = order(installed) < 0 && order(meant) >= 0;
        if (!isSpeltAsApp && !upgradeGoesBack) continue;
        yield {
          address: install.address,
          subject: 'version',
          certain: false,
          span: version.origin ?? install.at,
          title: `${code(version.value)} looks like the application's version, not the chart's`,
          detail: `Helm installs ${code(chart.name)} chart ${code(installed.version)}, which ships the application at ${code(installed.appVersion)}. For ${code(meant.appVersion ?? '')}, use chart ${code(meant.version)}.`,
        };
      }
    }
  },
};

const majorMinor = (text: string): string => `${parseVersion(text)?.major}.${parseVersion(text)?.minor}`;

const findReleaseOfChart = (install: Install | undefined, name: string): ChartRelease | undefined =>
  install?.kind === 'helm' && install.chart?.name === name ? findPinnedRelease(install) : undefined;
