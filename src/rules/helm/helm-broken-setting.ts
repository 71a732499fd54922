import { findNewestChartKnowledge } from '../../analysis/installs/rendering.ts';
import { findValueSource } from '../../analysis/installs/value-sources.ts';
import { areValuesFinal } from '../../analysis/installs/values-completeness.ts';
import { findInstalls } from '../../analysis/objects/inventory.ts';
import { satisfiesHelmConstraint } from '../../catalog/constraint.ts';
import { findPublishedProfile } from '../../catalog/find-profile.ts';
import type { ConfiguredRelease } from '../../catalog/settings/types.ts';
import { isOffByDefault } from '../../model/declaration.ts';
import type { HelmInstall, Install } from '../../model/install.ts';
import { formatPath } from '../../value/access.ts';
import type { Rule } from '../rule.ts';

export const helmBrokenSetting: Rule = {
  id: 'helm-broken-setting',
  summary: "A setting does not fit the chart's other values, or the way the chart uses it",
  *check({ model }) {
    for (const install of model.installs.filter(isCatalogRelease)) {
      const checks = findPublishedProfile(install)?.settingChecks;
      if (!checks) continue;
      const release = describeRelease(install);
      const { cluster } = install.target();
      const listOthers = (): ConfiguredRelease[] =>
        findInstalls(model, cluster)
          .filter(isCatalogRelease)
          .filter((other) => other !== install && other.target().cluster === cluster && !isOffByDefault(other))
          .map(describeRelease);
      for (const { path, title, detail } of checks.flatMap((check) => check(release, listOthers))) {
        const span = findValueSource(install, path)?.span ?? install.at;
        // What the program makes of its settings is not in the chart, and may change with its version.
        yield { address: install.address, subject: formatPath(path), certain: false, span, title, detail };
      }
    }
  },
};

const isCatalogRelease = (install: Install): install is HelmInstall =>
  install.kind === 'helm' && install.chart?.source === 'catalog';

function describeRelease(install: HelmInstall): ConfiguredRelease {
  const { chart, values, namespace } = install;
  const releases = chart?.version.kind === 'unpinned' ? chart.chart?.releases : chart?.version.releases;
  const version = releases?.at(-1)?.version;
  return {
    chartName: chart?.name ?? '',
    values: values.effective,
    namespace,
    get knowledge() {
      return findNewestChartKnowledge(install);
    },
    isComplete: areValuesFinal(install),
    isVersion: (constraint) => version !== undefined && satisfiesHelmConstraint(version, constraint),
  };
}
