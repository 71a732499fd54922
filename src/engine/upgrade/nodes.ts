// What an upgrade asks of the control plane and the nodes.
import { kubernetesMinor } from '../../analysis/upgrades/kubernetes-versions.ts';
import { hasImagesFor, listNodeImages, readNodeVersion, type NodeVersion } from '../../analysis/upgrades/nodes.ts';
import { isOffByDefault } from '../../model/declaration.ts';
import { code, formatList, joinSentences } from '../../text/prose.ts';
import { groupBy } from '../../util/group.ts';
import { nonSensitiveText } from '../../value/access.ts';
import type { ClusterContents } from './inventory.ts';
import { findCrdOwner } from './objects.ts';
import type { NodesPart } from './parts.ts';
import { findCurrentVersion, locateVersion, rewriteVersion, type Position, type Task } from './task.ts';

export const CONTROL_PLANE_BUNDLE = 'control plane';

/** An Amazon Linux release starts with the kubelet's version. A Bottlerocket release has no date, and suits any minor. */
const DATED_RELEASE = /^(1\.\d+)\.\d+-\d{8}$/;

export const classifyNodeVersion = ({ declared }: NodesPart, { controlPlane }: ClusterContents): NodeVersion['kind'] =>
  readNodeVersion(declared, controlPlane.cluster).kind;

const listGroups = (contents: ClusterContents, kind: NodeVersion['kind']): NodesPart[] =>
  contents.nodes.filter((part) => !isOffByDefault(part.declared) && classifyNodeVersion(part, contents) === kind);

/** Which releases exist is known only to AWS, so a person must choose one. */
function planImageRelease(part: NodesPart, minor: string, bundle: string): Task[] {
  const { release } = part.declared.image;
  const pinned = DATED_RELEASE.exec(nonSensitiveText(release) ?? '');
  if (!pinned || pinned[1] === minor) return [];
  return [
    {
      part,
      bundle,
      title: `Pin the node group ${code(part.name)} to an image release for ${minor}`,
      why: `It is pinned to ${code(pinned[0])}, and EKS refuses a release of another minor. Change both in one apply.`,
      span: release?.origin ?? part.declared.at,
    },
  ];
}

export function planControlPlane({ contents, minor }: Position, next: string): Task[] {
  const { controlPlane: part, addons } = contents;
  const following = listGroups(contents, 'follows-cluster');
  const managed = following.filter(({ declared }) => declared.kind === 'managed').map(({ name }) => code(name));
  const selfManaged = following.filter(({ declared }) => declared.kind !== 'managed').map(({ name }) => code(name));
  const staying = [...listGroups(contents, 'unmanaged'), ...listGroups(contents, 'unknown')].map(({ name }) =>
    code(name),
  );
  const lookedUp = addons.filter(({ declared }) => declared.kind === 'managed' && declared.versionLookup);
  const why = joinSentences(
    'EKS upgrades a control plane by one minor at a time.',
    part.declared.ignoresVersionChanges &&
      `Its ${code('ignore_changes')} covers the version, so an apply would not upgrade it. Upgrade it as you do today, and then write the new version here.`,
    managed.length > 0 &&
      `The nodes of ${formatList(managed)} follow the cluster's version, so they roll in this same apply.`,
    selfManaged.length > 0 &&
      `The nodes of ${formatList(selfManaged)} follow the cluster's version too, and roll when their instances are refreshed.`,
    staying.length > 0 &&
      `The plan cannot move the nodes of ${formatList(staying)}. Give them the version or an image for ${next} after this apply.`,
    part.cluster.compute().karpenter &&
      `Nodes that are launched from a node class are replaced afterwards. A class that selects fixed images needs those for ${next}.`,
    lookedUp.length > 0 &&
      `The versions of ${formatList(lookedUp.map(({ name }) => code(name)))} are looked up, so they may change as well.`,
  );
  const effect = `The cluster runs Kubernetes ${next}. Reverting the commit is no safe way back.`;
  return [
    ...following.flatMap((group) => planImageRelease(group, next, CONTROL_PLANE_BUNDLE)),
    {
      part,
      bundle: CONTROL_PLANE_BUNDLE,
      title: `Upgrade the control plane from ${minor} to ${next}`,
      why,
      span: locateVersion(part),
      version: next,
      isManual: part.declared.ignoresVersionChanges,
      edit: part.version && { effect, steps: [rewriteVersion(part.version, next)] },
    },
  ];
}

/** The groups that name a version of their own, and lag behind the control plane. */
export function planPinnedNodes({ contents, minor, assumedVersions }: Position): Task[] {
  return listGroups(contents, 'pinned').flatMap((part) => {
    const current = findCurrentVersion(part, assumedVersions) ?? minor;
    if (!part.version || kubernetesMinor(current) >= kubernetesMinor(minor)) return [];
    const effect = 'Its nodes are drained and replaced.';
    return [
      ...planImageRelease(part, minor, part.key),
      {
        part,
        bundle: part.key,
        title: `Upgrade the node group ${code(part.name)} from ${current} to ${minor}`,
        why: 'It has a version of its own, so it does not move with the control plane.',
        span: locateVersion(part),
        version: minor,
        edit: { effect, steps: [rewriteVersion(part.version, minor)] },
      },
    ];
  });
}

/** The node groups and node classes whose family has no images for a minor. */
export function planImageFamilies({ contents }: Position, minor: string): Task[] {
  const images = contents.members.flatMap(({ unit, cluster }) => listNodeImages(cluster, unit.model()));
  // A GitOps unit that is linked to the cluster sees its node groups too.
  return Array.from(groupBy(images, ({ owner }) => owner).values(), ([first]) => first)
    .filter(({ owner, family }) => !isOffByDefault(owner) && !hasImagesFor(family, minor))
    .map(({ owner, family, value }) => {
      const group = contents.nodes.find(({ declared }) => declared === owner);
      const nodeClass = contents.objects.find(({ manifest }) => manifest === owner)?.manifest;
      const name = group?.name ?? nonSensitiveText(nodeClass?.name) ?? owner.address;
      return {
        part: group ?? (nodeClass && findCrdOwner(contents, nodeClass)) ?? contents.controlPlane,
        title: `Move the ${group ? 'node group' : 'node class'} ${code(name)} off ${family.label}`,
        why: joinSentences(`EKS publishes no ${family.label} images after ${family.newest}.`, family.advice),
        span: value.origin ?? owner.at,
      };
    });
}
