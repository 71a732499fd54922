// What an upgrade asks of the managed add-ons whose versions are pinned.
import { kubernetesMinor, readKubernetesVersion } from '../../analysis/upgrades/kubernetes-versions.ts';
import { isClusterVersion } from '../../analysis/upgrades/nodes.ts';
import { compareVersions, parseVersion } from '../../catalog/constraint.ts';
import { findProfile } from '../../catalog/find-profile.ts';
import type { AddonRelease } from '../../catalog/types.ts';
import type { ManagedInstall } from '../../model/install.ts';
import { code } from '../../text/prose.ts';
import { toMinorLine } from './chart-choice.ts';
import { CONTROL_PLANE_BUNDLE } from './nodes.ts';
import type { AddonPart } from './parts.ts';
import {
  findCurrentVersion,
  formatBothSides,
  locateVersion,
  rewriteVersion,
  type Position,
  type Task,
} from './task.ts';

type ManagedPart = AddonPart<ManagedInstall>;

const listOffered = ({ addon }: ManagedInstall, minor: string): AddonRelease[] =>
  addon?.releases.filter(({ kubernetes }) => kubernetes.includes(minor)) ?? [];

const isBuiltFrom = (minor: string, { version }: AddonRelease): boolean => version.startsWith(`v${minor}.`);

function planBump(part: ManagedPart, current: string, { version }: AddonRelease, why: string): Task {
  return {
    part,
    title: `Raise the ${code(part.name)} add-on from ${code(current)} to ${code(version)}`,
    why,
    span: locateVersion(part),
    version,
    edit: part.version && { effect: "EKS restarts the add-on's pods.", steps: [rewriteVersion(part.version, version)] },
  };
}

/** The latest version of the first minor that lies between the two, if EKS refuses to skip one. */
function findStop(install: ManagedInstall, current: string, target: string, minor: string): AddonRelease | undefined {
  if (!findProfile(install)?.compatibility?.upgradesOneMinorAtATime) return undefined;
  const between = listOffered(install, minor).filter(
    ({ version }) =>
      compareVersions(version, current) > 0 &&
      compareVersions(version, target) < 0 &&
      ![current, target].map(toMinorLine).includes(toMinorLine(version)),
  );
  return between.findLast(({ version }) => toMinorLine(version) === toMinorLine(between[0]?.version));
}

/** The task is in the control plane's bundle if no version is offered on both sides of the step. */
export function prepareManagedAddon(part: ManagedPart, position: Position, next: string): Task[] {
  const { minor, assumedVersions } = position;
  const current = findCurrentVersion(part, assumedVersions);
  const offered = listOffered(part.declared, next);
  if (!current || !parseVersion(current) || offered.some(({ version }) => version === current)) return [];
  const later = offered.filter(({ version }) => compareVersions(version, current) > 0);
  // A version that we do not list may be a newer build, unless it is older than all that are offered.
  const isListed = part.declared.addon?.releases.some(({ version }) => version === current);
  if (!later[0] || (!isListed && later.length < offered.length)) return [];

  const refusal = `EKS does not offer ${code(current)} for Kubernetes ${next}.`;
  const onBoth = later.find(({ kubernetes }) => kubernetes.includes(minor));
  const target = (onBoth ?? later[0]).version;
  const stop = findStop(part.declared, current, target, minor);
  if (stop) {
    return [planBump(part, current, stop, `${refusal} The way to ${code(target)} takes one minor at a time.`)];
  }
  if (onBoth) {
    return [
      planBump(
        part,
        current,
        onBoth,
        `${refusal} This is the oldest that it offers for ${formatBothSides(minor, next)}.`,
      ),
    ];
  }
  const why = `${refusal} No later version is offered for both ${minor} and ${next}, so it moves with the control plane.`;
  return [{ ...planBump(part, current, later[0], why), bundle: CONTROL_PLANE_BUNDLE }];
}

function planLookup(part: ManagedPart, { contents, minor }: Position): Task[] {
  const asked = readKubernetesVersion(part.declared.versionLookup?.kubernetes);
  if (!asked || isClusterVersion(asked.value, contents.controlPlane.cluster)) return [];
  if (kubernetesMinor(asked.version) >= kubernetesMinor(minor)) return [];
  return [
    {
      part,
      title: `Look up the version of the ${code(part.name)} add-on for ${minor}`,
      why: `The lookup asks for Kubernetes ${asked.version}, whatever the cluster runs.`,
      span: asked.value.origin ?? part.declared.at,
      edit: { effect: 'EKS may install a newer version.', steps: [rewriteVersion(asked.value, minor)] },
    },
  ];
}

export function followManagedAddon(part: ManagedPart, position: Position): Task[] {
  const { minor, assumedVersions } = position;
  const current = findCurrentVersion(part, assumedVersions);
  if (!current) return planLookup(part, position);
  const isBehind = (parseVersion(current)?.minor ?? Infinity) < kubernetesMinor(minor);
  if (!isBehind || !findProfile(part.declared)?.compatibility?.followsSkewPolicy) return [];
  const builds = listOffered(part.declared, minor).filter((release) => isBuiltFrom(minor, release));
  const release = builds.findLast(({ defaultFor }) => defaultFor.includes(minor)) ?? builds.at(-1);
  const why = "It should run the control plane's minor, and may never be ahead of it.";
  return release ? [planBump(part, current, release, why)] : [];
}
