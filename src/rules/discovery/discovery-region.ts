import { findNewestChartKnowledge } from '../../analysis/installs/rendering.ts';
import { findValuesByKey } from '../../analysis/installs/value-sources.ts';
import { areAllValueKeysKnown } from '../../analysis/installs/values-completeness.ts';
import { findPublishedProfile } from '../../catalog/find-profile.ts';
import type { RegionSetting } from '../../catalog/profile.ts';
import type { Problem } from '../../findings/finding.ts';
import type { Intent } from '../../findings/intent.ts';
import type { ClusterRegion } from '../../model/cluster.ts';
import type { HelmInstall } from '../../model/install.ts';
import { code } from '../../text/prose.ts';
import { nonSensitiveText, valueAt } from '../../value/access.ts';
import type { Value } from '../../value/value.ts';
import { formatPathAsCode } from '../common/wording.ts';
import type { Rule } from '../rule.ts';

const REGION_NAME = /^[a-z]{2}(?:-[a-z]+)+-\d$/;

export const discoveryRegion: Rule = {
  id: 'discovery-region',
  summary: "A controller looks for the cluster's resources in another AWS region",
  *check({ model }) {
    for (const install of model.installs) {
      if (install.kind !== 'helm') continue;
      const setting = findPublishedProfile(install)?.region;
      const region = setting && model.findRegion?.(install.target().cluster);
      if (!setting || !region || !areAllValueKeysKnown(install) || mayOverrideRegion(install)) continue;
      const given = valueAt(install.values.effective, setting.path);
      yield* given ? checkGivenRegion(install, setting, region, given) : checkDefaultRegion(install, setting, region);
    }
  },
};

/** An environment variable or a flag that the values add comes after the chart's own. */
const mayOverrideRegion = (install: HelmInstall): boolean =>
  findValuesByKey(install, /^(?:AWS_(?:DEFAULT_)?REGION|aws-region)$/).length > 0 ||
  findValuesByKey(install, /env|args/i).some(({ kind }) => kind === 'unknown');

function readRegionName(value: Value | undefined): string | undefined {
  const text = nonSensitiveText(value);
  return text !== undefined && REGION_NAME.test(text) ? text : undefined;
}

function checkGivenRegion(
  install: HelmInstall,
  setting: RegionSetting,
  region: ClusterRegion,
  given: Value,
): Problem[] {
  const [name, actual] = [readRegionName(given), readRegionName(region.name)];
  // Whoever replaces one default can replace the other too.
  if (!name || !actual || name === actual || given.assumed) return [];
  return [
    {
      ...describeWrongRegion(install, region),
      span: given.origin ?? install.at,
      title: `${code(install.name ?? '')} is given the region ${code(name)}, but runs in ${code(actual)}`,
      detail: `The two differ, so ${setting.consequence}. Set ${formatPathAsCode(setting.path)} to the cluster's region.`,
    },
  ];
}

function checkDefaultRegion(install: HelmInstall, setting: RegionSetting, region: ClusterRegion): Problem[] {
  const { path, consequence } = setting;
  const fallback = findNewestChartKnowledge(install)?.defaultAt(path);
  if (typeof fallback !== 'string' || !REGION_NAME.test(fallback) || install.callerMaySupplyValues()) return [];
  // A value under another key is meant to be this one, and has a finding of its own.
  if (findValuesByKey(install, /region/i).length > 0) return [];
  const actual = readRegionName(region.name);
  if (actual ? actual === fallback : !region.isLeftToCaller) return [];
  const where = actual ? `The cluster is in ${code(actual)}, so` : 'If the module is used in any other region,';
  return [
    {
      ...describeWrongRegion(install, region),
      span: install.at,
      title: `${code(install.name ?? '')} uses the chart's default region, ${code(fallback)}`,
      detail: `${where} ${consequence}. Set ${formatPathAsCode(path)} to the cluster's region.`,
      intent: proposeRegion(install, setting),
    },
  ];
}

/** It is never certain, since a variable's value or an environment variable may choose another region. */
const describeWrongRegion = ({ address }: HelmInstall, { name }: ClusterRegion) => ({
  address,
  subject: 'region',
  certain: false,
  related: name?.origin ? [{ message: "The cluster's region is set here", span: name.origin }] : [],
});

function proposeRegion(install: HelmInstall, { path }: RegionSetting): Intent | undefined {
  const expression = install.target().guessed ? undefined : install.clusterExpressions().region;
  if (expression === undefined) return undefined;
  return {
    title: `Set ${formatPathAsCode(path)}`,
    effect: "The controller restarts, and begins to manage the cluster's resources in that region.",
    steps: [{ kind: 'add-value', install, path, value: { expression } }],
  };
}
