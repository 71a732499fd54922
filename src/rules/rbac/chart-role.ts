// A release whose image needs more than its chart's own ClusterRole grants. This part reads only the neutral model.
import { renderInstall } from '../../analysis/installs/rendered-objects.ts';
import { listPods } from '../../analysis/installs/rendered-parts.ts';
import { findAppVersion } from '../../analysis/upgrades/app-version.ts';
import { listUngrantedPermissions } from '../../analysis/upgrades/chart-permissions.ts';
import { findPinnedRelease } from '../../analysis/upgrades/standing.ts';
import { compareVersions } from '../../catalog/constraint.ts';
import { findPublishedProfile } from '../../catalog/find-profile.ts';
import type { Problem } from '../../findings/finding.ts';
import { mayBeSameCluster } from '../../model/cluster.ts';
import { isOffByDefault } from '../../model/declaration.ts';
import type { HelmInstall } from '../../model/install.ts';
import type { Model } from '../../model/model.ts';
import { code, formatList } from '../../text/prose.ts';
import { textOf, valueAt } from '../../value/access.ts';
import { listItems } from '../../value/collections.ts';
import { placeAgainstCluster } from '../common/cluster-change.ts';
import { formatInstallLabel } from '../common/wording.ts';
import type { RuleContext } from '../rule.ts';

/** Whether a binding that the unit declares may give the release's account another role. */
function mayHaveAnotherRole(install: HelmInstall, model: Model): boolean {
  const nickname = findPublishedProfile(install)?.aws?.nickname;
  const accounts = listChartAccountNames(install);
  return model.manifests().items.some(({ kind, body, target }) => {
    if (kind !== 'ClusterRoleBinding' || !mayBeSameCluster(target().cluster, install.target().cluster)) return false;
    const { items, hidden } = listItems(valueAt(body, ['subjects']));
    const names = items.map((subject) => textOf(valueAt(subject, ['name'])));
    return (
      hidden !== undefined ||
      names.some(
        (name) =>
          name === undefined ||
          name.startsWith('system:serviceaccounts') ||
          accounts.includes(name) ||
          nickname?.test(name),
      )
    );
  });
}

const listChartAccountNames = (install: HelmInstall): (string | undefined)[] =>
  listPods(renderInstall(install, install.catalog)).map(({ spec }) => textOf(valueAt(spec, ['serviceAccountName'])));

export function checkChartRole(install: HelmInstall, context: RuleContext): Problem | undefined {
  const { model } = context;
  const release = findPinnedRelease(install);
  if (!release || isOffByDefault(install) || !findPublishedProfile(install)?.newPermissions) return undefined;
  const app = findAppVersion(install, release);
  const missing = app ? listUngrantedPermissions(install, release, app) : [];
  const [first] = missing;
  if (!app || !first || mayHaveAnotherRole(install, model)) return undefined;

  const resources = missing.map(({ resource }) => resource);
  const needed = missing
    .map(({ chart }) => chart.grantedSince)
    .toSorted(compareVersions)
    .at(-1);
  const mayBeGranted =
    model.manifests().unread.length > 0 || model.unseen.mayBeDeclaredElsewhere('ClusterRole', ...resources);
  const span = app.tag?.origin ?? install.version?.origin ?? install.at;
  return {
    address: install.address,
    subject: 'chart role',
    items: resources,
    ...(app.followsCluster ? placeAgainstCluster(span, install.target().cluster, context) : { span }),
    certain: !app.assumed && !install.version?.assumed && !install.conditional && !mayBeGranted,
    title: `The chart's role does not let ${formatInstallLabel(install)} list ${formatList(resources.map(code))}`,
    detail: `The image is version ${app.version}${app.followsCluster ? ", which follows from the cluster's," : ''} and chart ${release.version} was written for an older one. Its ClusterRole lacks what the image reads, so ${first.consequence}. Use chart ${needed} or later.`,
  };
}
