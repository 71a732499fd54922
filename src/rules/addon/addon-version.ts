import coerce from 'semver/functions/coerce.js';
import gt from 'semver/functions/gt.js';
import { kubernetesMinor, type ClusterVersion } from '../../analysis/upgrades/kubernetes-versions.ts';
import { compareVersions } from '../../catalog/constraint.ts';
import { findManagedFacts } from '../../catalog/find-profile.ts';
import type { AddonRelease, Catalog, KnownAddon } from '../../catalog/types.ts';
import type { ManagedInstall } from '../../model/install.ts';
import type { Problem } from '../../findings/finding.ts';
import type { Intent } from '../../findings/intent.ts';
import { code, joinSentences } from '../../text/prose.ts';
import { possibleValues, textOf } from '../../value/access.ts';
import type { StringValue } from '../../value/value.ts';
import { checkAddonName } from './names.ts';
import { findClusterVersion } from './versions.ts';
import { findSameInstallInBase } from '../common/upgrade.ts';
import type { Rule, RuleContext } from '../rule.ts';

const ADDON_VERSION_PATTERN = /^v\d+\.\d+\.\d+-eksbuild\.\w+$/;

interface PinnedAddon {
  readonly install: ManagedInstall;
  readonly addon: KnownAddon;
  readonly version: StringValue;
  readonly cluster?: ClusterVersion;
}

export const addonVersion: Rule = {
  id: 'addon-version',
  summary: 'EKS does not offer that version of a managed add-on for the cluster',
  *check(context) {
    for (const install of context.model.installs) {
      if (install.kind !== 'managed') continue;
      yield* checkAddonName(install, context.catalog);
      if (!install.addon || !install.version) continue;
      yield* checkLookup(install, install.addon);
      for (const version of possibleValues(install.version)) {
        if (version.kind !== 'string' || version.sensitive || version.value === '') continue;
        const pinned = {
          install,
          addon: install.addon,
          version,
          cluster: findClusterVersion(install, context.catalog),
        };
        const release = install.addon.releases.find((each) => each.version === version.value);
        const problem = release
          ? checkClusterCompatibility(pinned, release, context)
          : (checkVersionFormat(pinned) ?? checkUnlistedBuild(pinned, context.catalog));
        if (problem) yield problem;
      }
    }
  },
};

/** A data source that was copied from another add-on's gives that add-on's version. */
function checkLookup({ address, at, version, versionLookup, addonName }: ManagedInstall, addon: KnownAddon): Problem[] {
  const asked = versionLookup?.addonName;
  if (asked?.kind !== 'string' || asked.sensitive || asked.value === addon.name) return [];
  return [
    {
      address,
      subject: 'lookup',
      certain: !asked.assumed && !addonName.assumed,
      span: version?.origin ?? at,
      title: `The ${code(addon.name)} add-on is given the version of ${code(asked.value)}`,
      detail: `EKS refuses a version that the add-on does not have. Look the version up for ${code(addon.name)}.`,
      related: asked.origin && [{ message: 'The lookup names the other add-on here', span: asked.origin }],
    },
  ];
}

/** The builds of the same upstream version that the cluster can run, oldest first. */
function listCompatibleBuilds({ addon, version, cluster }: PinnedAddon): AddonRelease[] {
  const upstream = /^v?(\d+\.\d+\.\d+)(?:-|$)/.exec(version.value.trim())?.[1];
  return addon.releases.filter(
    (release) =>
      release.version.startsWith(`v${upstream}-`) && (!cluster || release.kubernetes.includes(cluster.version)),
  );
}

const proposeVersion = (old: StringValue, { version }: AddonRelease): Intent => ({
  title: `Use ${code(version)}`,
  effect: `EKS installs ${code(version)}, which restarts the add-on's pods if they run another build.`,
  steps: [{ kind: 'replace-value', old, value: { data: version } }],
});

function checkVersionFormat(pinned: PinnedAddon): Problem | undefined {
  const { install, addon, version } = pinned;
  if (ADDON_VERSION_PATTERN.test(version.value)) return undefined;
  const [wanted, newest] = [version.value, addon.releases.at(-1)?.version].map((text) => coerce(text));
  if (wanted && newest && gt(wanted, newest) && !findManagedFacts(install)?.hasStableVersionForm) return undefined;

  const builds = listCompatibleBuilds(pinned);
  const build = /eksbuild[.-]?(\d+)$/.exec(version.value.trim())?.[1];
  // Without the cluster's version we cannot tell which build it can run, so we choose only if there is one.
  const newestBuild = pinned.cluster || builds.length === 1 ? builds.at(-1) : undefined;
  const meant = build ? builds.find((release) => release.version.endsWith(`.${build}`)) : newestBuild;
  return {
    address: install.address,
    subject: 'form',
    certain: !version.assumed,
    span: version.origin ?? install.at,
    title: `${code(version.value)} is not a version of the ${code(addon.name)} add-on`,
    detail: joinSentences(
      version.value.includes('-minimal') && 'It is the tag of an image.',
      `An add-on version has the form ${code((meant ?? builds.at(-1))?.version ?? 'vX.Y.Z-eksbuild.N')}, and any other is refused.`,
      !meant && `The ${code('aws_eks_addon_version')} data source gives one that suits the cluster.`,
    ),
    intent: meant && proposeVersion(version, meant),
  };
}

/**
 * EKS keeps adding builds and patches to old lines, so a version that our data lacks may just be newer. It cannot be if
 * a later one of its line is listed, or if the data skips its whole minor.
 */
function checkUnlistedBuild(pinned: PinnedAddon, { date }: Catalog): Problem | undefined {
  const { install, addon, version } = pinned;
  const [, minor, upstream] = /^(?=(v\d+\.\d+\.))(v[\d.]+-)eksbuild\.\d+$/.exec(version.value) ?? [];
  const listed = addon.releases.map((release) => release.version);
  const isLater = (other: string): boolean => compareVersions(other, version.value) > 0;
  // EKS drops the oldest versions from its list.
  if (!minor || !upstream || listed.every(isLater)) return undefined;
  const lines = [upstream, minor, ''].map((prefix) => listed.filter((other) => other.startsWith(prefix)));
  if (!lines.find((line) => line.length > 0)?.some(isLater)) return undefined;
  const nearest = listCompatibleBuilds(pinned).at(-1)?.version;
  return {
    address: install.address,
    subject: 'build',
    // An add-on that runs a build which EKS has withdrawn goes on running it.
    certain: false,
    span: version.origin ?? install.at,
    title: `EKS does not offer ${code(version.value)} of the ${code(addon.name)} add-on`,
    detail: joinSentences(
      `On ${date} EKS listed earlier and later versions but not this one, so expect it to refuse to install it.`,
      nearest
        ? `${code(nearest)} is offered.`
        : `${code('aws eks describe-addon-versions')} lists those to choose from.`,
    ),
  };
}

function checkClusterCompatibility(
  pinned: PinnedAddon,
  release: AddonRelease,
  context: RuleContext,
): Problem | undefined {
  const { install, addon, version, cluster } = pinned;
  const [oldest, newest] = [release.kubernetes[0], release.kubernetes.at(-1)];
  // The branches of a condition may go with cluster versions that we cannot tell apart.
  if (!cluster || !oldest || !newest || version.conditional) return undefined;
  const offered = addon.releases.filter(({ kubernetes }) => kubernetes.includes(cluster.version));
  const isTooOld = kubernetesMinor(cluster.version) > kubernetesMinor(newest);
  if (offered.length === 0 || (!isTooOld && kubernetesMinor(cluster.version) >= kubernetesMinor(oldest)))
    return undefined;

  const before = findSameInstallInBase(install, context);
  const formerCluster =
    before && textOf(before.version) === version.value && findClusterVersion(before, context.catalog);
  const isClusterUpgrade = formerCluster && release.kubernetes.includes(formerCluster.version);
  const places = [
    { message: "The add-on's version is set here", span: version.origin ?? install.at },
    { message: "The cluster's version is set here", span: cluster.value.origin ?? install.at },
  ] as const;
  const [cause, other] = isClusterUpgrade ? [places[1], places[0]] : places;
  const rebuilt = isTooOld ? listCompatibleBuilds(pinned).at(-1) : undefined;
  const suggested = rebuilt ?? offered.findLast(({ defaultFor }) => defaultFor.includes(cluster.version));
  return {
    address: install.address,
    subject: 'kubernetes',
    // Minors that EKS has retired drop out of the lists.
    certain: isTooOld && !version.assumed && !cluster.value.assumed,
    span: cause.span,
    related: [other],
    title: `This version of the ${code(addon.name)} add-on is too ${isTooOld ? 'old' : 'new'} for the cluster`,
    detail: joinSentences(
      `EKS offers ${code(release.version)} for Kubernetes ${oldest === newest ? oldest : `${oldest} to ${newest}`}, and refuses to install it on ${cluster.version}.`,
      suggested
        ? `${code(suggested.version)} is offered there.`
        : `${code('aws eks describe-addon-versions')} lists those to choose from.`,
    ),
    intent: rebuilt && proposeVersion(version, rebuilt),
  };
}
