import { readClusterVersion } from '../../analysis/upgrades/kubernetes-versions.ts';
import {
  findNearestSupported,
  findPinnedRelease,
  judgeRelease,
  type Standing,
} from '../../analysis/upgrades/standing.ts';
import { findPublishedProfile } from '../../catalog/find-profile.ts';
import type { ChartRelease } from '../../catalog/types.ts';
import type { Problem } from '../../findings/finding.ts';
import { isOffByDefault } from '../../model/declaration.ts';
import type { HelmInstall } from '../../model/install.ts';
import { code, joinSentences } from '../../text/prose.ts';
import { findFormerVersion, placeAgainstCluster } from '../common/cluster-change.ts';
import { formatInstallLabel } from '../common/wording.ts';
import type { Rule, RuleContext } from '../rule.ts';

/** A table lists the minors that existed when it was written, and a release seldom breaks on the next ones. */
const TOLERATED_MINORS = 2;

export const clusterIncompatibleChart: Rule = {
  id: 'cluster-incompatible-chart',
  summary: "A chart or its image does not support the cluster's Kubernetes version",
  *check(context) {
    // A project with several charts, such as Istio, has one table, so it gets one finding for each cluster and version.
    const reported = new Set<string>();
    for (const install of context.model.installs) {
      if (install.kind !== 'helm' || isOffByDefault(install)) continue;
      const problem = checkInstall(install, context);
      if (!problem) continue;
      const project = findPublishedProfile(install);
      const owner = (project?.charts?.length ?? 0) > 1 ? project?.name : install.address;
      const key = JSON.stringify([install.target().cluster.definition?.address, owner, problem.detail]);
      if (!reported.has(key)) yield problem;
      reported.add(key);
    }
  },
};

function checkInstall(install: HelmInstall, context: RuleContext): Problem | undefined {
  const { cluster, guessed } = install.target();
  const kubernetes = readClusterVersion(cluster);
  const release = findPinnedRelease(install);
  if (!kubernetes || !release) return undefined;
  const standing = judgeRelease(install, release, kubernetes.version, context.catalog);
  const { verdict, basis, reason, app } = standing;
  // A permission that the chart does not grant is rbac-missing-permission's to report.
  if ((verdict !== 'fails' && verdict !== 'untested') || basis === 'permission') return undefined;
  // A module's own table may hold the image back on purpose. A version whose changes are ignored is only the first one.
  if (verdict === 'untested' && (app?.followsCluster || install.ignoresVersionChanges)) return undefined;

  const advice = advise(install, release, kubernetes.version, standing, context);
  const project = findPublishedProfile(install);
  const label = project && (project.charts?.length ?? 0) > 1 ? code(project.name) : formatInstallLabel(install);
  const isAssumed = standing.assumed || install.version?.assumed || kubernetes.value.assumed;
  const mayRunAnother = install.ignoresVersionChanges || cluster.definition?.ignoresVersionChanges;
  return {
    address: install.address,
    subject: 'kubernetes',
    ...placeAgainstCluster(app?.tag?.origin ?? install.version?.origin ?? install.at, cluster, context),
    certain: verdict === 'fails' && !isAssumed && !mayRunAnother && !guessed && !install.conditional,
    advisory: verdict === 'untested' && (advice === undefined || isTolerable(install, standing, context)),
    title: `This version of ${label} ${verdict === 'fails' ? 'does not work' : 'is not supported'} on Kubernetes ${kubernetes.version}`,
    detail: joinSentences(
      reason,
      verdict === 'untested' && `It may still run on ${kubernetes.version}, but the project does not vouch for that.`,
      advice ??
        (verdict === 'fails' ? 'Use a version that suits the cluster.' : 'No version in the catalog lists it yet.'),
    ),
  };
}

/** Whether a pair that the table leaves out is one that people run without harm, or that nobody is known to run. */
function isTolerable(install: HelmInstall, { minorsPastTable = Infinity }: Standing, context: RuleContext): boolean {
  const { cluster } = install.target();
  const isDefault = install.version?.assumed || cluster.definition?.version?.assumed;
  if (isDefault && context.model.isLibrary) return true;
  // Whoever moves the cluster is about to try the pair for the first time.
  if (findFormerVersion(cluster, context)) return false;
  const compatibility = findPublishedProfile(install)?.compatibility;
  const isStrict = compatibility?.checksKubernetesVersion || compatibility?.followsKubernetes;
  return !isStrict && minorsPastTable <= TOLERATED_MINORS;
}

/** Undefined when we know of no version that would do better. */
function advise(
  install: HelmInstall,
  release: ChartRelease,
  kubernetes: string,
  { basis, app }: Standing,
  { catalog }: RuleContext,
): string | undefined {
  if (basis === 'removed-api') return 'Switch that object off in the values, or use a newer chart.';
  if (basis === 'kube-version') return undefined;
  if (findPublishedProfile(install)?.compatibility?.followsKubernetes) {
    return `Set the image's tag to a ${code(`v${kubernetes}`)} release.`;
  }
  const nearest = findNearestSupported(install, release, kubernetes, catalog);
  if (!nearest) return undefined;
  const { version, appVersion = version } = nearest;
  return app?.tag
    ? `Version ${appVersion}, which chart ${version} ships, supports it.`
    : `Chart ${version} is the latest patch of the nearest line that supports it.`;
}
