// How each part stands once a cluster has finished a minor, and what the plan cannot vouch for.
import { parseAppVersion } from '../../analysis/upgrades/app-version.ts';
import { kubernetesMinor } from '../../analysis/upgrades/kubernetes-versions.ts';
import { hasImagesFor } from '../../analysis/upgrades/nodes.ts';
import { findPinnedRelease, judgeInstall, judgeRelease } from '../../analysis/upgrades/standing.ts';
import { compareVersions } from '../../catalog/constraint.ts';
import { IMAGE_FAMILIES } from '../../catalog/eks-versions.ts';
import { findProfile, findPublishedProfile, PROFILES } from '../../catalog/find-profile.ts';
import { isOffByDefault } from '../../model/declaration.ts';
import { isVersionLeftToEks } from '../../rules/addon/versions.ts';
import { code, formatList } from '../../text/prose.ts';
import { toBoolean } from '../../value/access.ts';
import type { UnreadInstaller } from '../types.ts';
import { findCurrentRelease, isChartPart } from './charts.ts';
import { listImageDoubts } from './images.ts';
import type { ClusterContents } from './inventory.ts';
import { classifyNodeVersion } from './nodes.ts';
import { formatUnit, listParts, type AddonPart, type NodesPart, type Part } from './parts.ts';
import { findCurrentVersion, type Position } from './task.ts';
import type { PartStatus, UncheckedPart } from './types.ts';

export interface Assessment {
  readonly status: PartStatus;
  /** Why the plan cannot vouch for the part, in whole sentences. */
  readonly doubt?: string;
}

const unknownBecause = (doubt: string): Assessment => ({ status: 'unknown', doubt });

function assessNodes(part: NodesPart, { contents, minor }: Position): Assessment {
  const kind = classifyNodeVersion(part, contents);
  if (kind === 'unmanaged') {
    return unknownBecause(
      `Nothing sets the version of these nodes, so they stay as they are. Upgrade them after each control plane stage, or give the group the cluster's ${code('version')}.`,
    );
  }
  if (kind === 'unknown') {
    return unknownBecause(
      "These nodes have an image of their own, or a version that cannot be evaluated. Make sure that they get each minor's kubelet.",
    );
  }
  const ended = IMAGE_FAMILIES.find((family) => !hasImagesFor(family, minor));
  if (ended && !part.declared.image.type) {
    return unknownBecause(
      `The group leaves its image family to EKS, and keeps the one that it was created with. If that is ${ended.label}, move it before you leave ${ended.newest}.`,
    );
  }
  return { status: kind === 'pinned' ? 'keep' : 'follows' };
}

function assessAddon(part: AddonPart, position: Position): Assessment {
  const { declared: install } = part;
  const { minor, catalog, assumedVersions } = position;
  if (install.unchecked) return unknownBecause(`It was not checked, because ${install.unchecked}.`);
  if (install.ignoresVersionChanges) {
    return unknownBecause(
      `Its ${code('ignore_changes')} covers the version, so the cluster may run another and an edit would not upgrade it.`,
    );
  }
  if (install.kind === 'managed' && isVersionLeftToEks(install)) {
    return install.versionLookup
      ? { status: 'follows' }
      : unknownBecause(
          'Its version is not pinned, and EKS leaves an add-on at the version that it has. Update it at each minor.',
        );
  }
  if (install.kind === 'helm' && !findPinnedRelease(install)) {
    const isUnpublished = ['absent', 'app-version', 'misspelt'].includes(install.chart?.version.kind ?? '');
    const reason = isUnpublished
      ? 'its chart has no such version'
      : (install.chart?.unchecked ?? 'its chart is not pinned to one version');
    return unknownBecause(`It was not checked, because ${reason}.`);
  }
  const release = isChartPart(part) && findCurrentRelease(part, position);
  const { verdict, reason } =
    release && install.kind === 'helm'
      ? judgeRelease(install, release, minor, catalog)
      : judgeInstall(
          install,
          minor,
          catalog,
          install.kind === 'managed' ? findCurrentVersion(part, assumedVersions) : undefined,
        );
  if (verdict === 'works') return { status: 'keep' };
  if (verdict !== 'unknown')
    return unknownBecause(`${reason} The plan has no version that is known to work on ${minor}.`);
  // A chart of CRDs runs nothing, and is raised with the chart that it belongs to.
  return release && findPublishedProfile(install)?.crdOptions?.sameAs ? { status: 'keep' } : unknownBecause(reason);
}

/** EKS goes on offering old versions of the add-ons that every cluster has, but people raise them with the cluster. */
export function explainOlderThanDefault(part: Part, { minor, assumedVersions }: Position): string | undefined {
  if (part.kind !== 'addon' || part.declared.kind !== 'managed') return undefined;
  const profile = findProfile(part.declared);
  const current = findCurrentVersion(part, assumedVersions);
  const usual = part.declared.addon?.releases.findLast(({ defaultFor }) => defaultFor.includes(minor))?.version;
  if (!current || !usual || !(profile?.essential ?? profile?.isAwsCni)) return undefined;
  if (compareVersions(parseAppVersion(current) ?? usual, parseAppVersion(usual) ?? usual) >= 0) return undefined;
  return `EKS offers ${code(current)} for ${minor}, so the plan goes no further, but a new cluster gets ${code(usual)}. Consider raising it afterwards${profile?.compatibility?.upgradesOneMinorAtATime ? ', one minor at a time' : ''}.`;
}

export function assessPart(part: Part, position: Position): Assessment {
  if (part.kind === 'control-plane') return { status: 'keep' };
  if (isOffByDefault(part.declared)) return unknownBecause('A default switches it off, so the plan leaves it alone.');
  return part.kind === 'nodes' ? assessNodes(part, position) : assessAddon(part, position);
}

/** EKS installs its network plugin, DNS server and proxy when it creates a cluster, and never upgrades them. */
function explainDefaultAddons({ controlPlane: { declared }, addons }: ClusterContents): string | false {
  if (toBoolean(declared.autoMode) || toBoolean(declared.bootstrapsAddons) === false) return false;
  const missing = PROFILES.filter(
    (profile) =>
      (profile.essential ?? profile.isAwsCni) && !addons.some((part) => findProfile(part.declared) === profile),
  );
  return (
    missing.length > 0 &&
    `No add-on in view manages ${formatList(missing.map(({ name }) => code(name)))}. EKS does not upgrade the copies that it installed with the cluster.`
  );
}

/** What concerns the cluster as a whole. */
export function listClusterDoubts(contents: ClusterContents, unread: readonly UnreadInstaller[]): UncheckedPart[] {
  const { controlPlane, members, undecided } = contents;
  const compute = controlPlane.cluster.compute();
  const guessed = members.filter(
    ({ unit, isGuess }) => isGuess && unit !== controlPlane.unit && listParts(unit).length > 0,
  );
  const reasons = [
    controlPlane.version?.assumed &&
      "Its version is a variable's default. The plan is wrong if a pipeline or a caller sets another.",
    guessed.length > 0 &&
      `What is declared in ${formatList([...new Set(guessed.map(({ unit }) => formatUnit(unit)))])} names no cluster that is defined here. From the repository's layout, it is taken to be on this one.`,
    undecided.length > 0 &&
      `What is declared in ${formatList(undecided.map(formatUnit))} may be on this cluster or on another, so it is not in the plan.`,
    explainDefaultAddons(contents),
    compute.fargateProfiles.length > 0 &&
      'A pod on Fargate keeps its kubelet until it restarts. Restart them after each control plane stage.',
    ...compute.hidden.map((reason) => `It may have other nodes, because ${reason}.`),
  ].filter((reason) => typeof reason === 'string');
  return [
    ...reasons.map((reason) => ({ address: controlPlane.declared.address, reason })),
    ...listImageDoubts(contents),
    ...unread.map(({ span, what, reason }) => ({
      address: span.file,
      reason: `Did not read ${what}, because ${reason}.`,
    })),
  ];
}

export const isAhead = (minor: string, to: string): boolean => kubernetesMinor(minor) > kubernetesMinor(to);
