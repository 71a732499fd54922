// What an upgrade asks of the control plane and the nodes.
import { kubernetesMinor } from '../../analysis/upgrades/kubernetes-versions.ts';
import { readNodeVersion, type NodeVersion } from '../../analysis/upgrades/nodes.ts';
import { isOffByDefault } from '../../model/declaration.ts';
import { code, formatList, joinSentences } from '../../text/prose.ts';
import { planImageRelease } from './images.ts';
import type { ClusterContents } from './inventory.ts';
import type { NodesPart } from './parts.ts';
import { findCurrentVersion, locateVersion, rewriteVersion, type Position, type Task } from './task.ts';
import { describeUndecidedAddons } from './undecided.ts';

export const CONTROL_PLANE_BUNDLE = 'control plane';

export const classifyNodeVersion = ({ declared }: NodesPart, { controlPlane }: ClusterContents): NodeVersion['kind'] =>
  readNodeVersion(declared, controlPlane.cluster).kind;

const listGroups = (contents: ClusterContents, kind: NodeVersion['kind']): NodesPart[] =>
  contents.nodes.filter((part) => !isOffByDefault(part.declared) && classifyNodeVersion(part, contents) === kind);

export function planControlPlane(position: Position, next: string): Task[] {
  const { contents, minor } = position;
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
      'Nodes that are launched from a node class are replaced afterwards, unless it selects fixed images.',
    lookedUp.length > 0 &&
      `The versions of ${formatList(lookedUp.map(({ name }) => code(name)))} are looked up, so they may change as well.`,
    describeUndecidedAddons(position, next),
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

/** A group without a version runs the kubelet of the image release that it is pinned to. */
export const planUnversionedNodes = ({ contents, minor }: Position): Task[] =>
  listGroups(contents, 'unmanaged').flatMap((part) => planImageRelease(part, minor, part.key));
