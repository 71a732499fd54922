import {
  allowedSkew,
  judgeSkew,
  readClusterVersion,
  type ClusterVersion,
} from '../../analysis/upgrades/kubernetes-versions.ts';
import { readNodeVersion } from '../../analysis/upgrades/nodes.ts';
import { findPublishedProfile } from '../../catalog/find-profile.ts';
import type { Problem } from '../../findings/finding.ts';
import type { Cluster, NodeGroup } from '../../model/cluster.ts';
import { isOffByDefault } from '../../model/declaration.ts';
import type { Install } from '../../model/install.ts';
import { code } from '../../text/prose.ts';
import { nonSensitiveText } from '../../value/access.ts';
import { placeAgainstCluster } from '../common/cluster-change.ts';
import { formatInstallLabel } from '../common/wording.ts';
import type { Rule, RuleContext } from '../rule.ts';

/** Amazon Linux releases are named like `1.31.7-20250620`. Bottlerocket's start with its own version and end in a hash. */
const AMAZON_LINUX_RELEASE = /^(1\.\d+)\.\d+-20[12]\d[01]\d[0-3]\d$/;

interface ControlPlane extends ClusterVersion {
  readonly cluster: Cluster;
}

export const clusterVersionSkew: Rule = {
  id: 'cluster-version-skew',
  summary: 'Nodes or kube-proxy have a version that does not go with the control plane',
  *check(context) {
    for (const cluster of context.model.clusters()) {
      const version = readClusterVersion(cluster);
      if (!version || cluster.definition?.ignoresVersionChanges) continue;
      const plane = { ...version, cluster };
      for (const group of cluster.compute().nodeGroups) {
        if (isOffByDefault(group)) continue;
        yield* checkGroup(group, plane, context);
        yield* checkImageRelease(group, plane, context);
      }
      for (const install of context.model.installs) yield* checkAddon(install, plane, context);
    }
  },
};

const describePolicy = ({ version }: ControlPlane): string =>
  `Kubernetes supports none that is newer than the control plane, or more than ${allowedSkew(version)} minors older.`;

function* checkGroup(group: NodeGroup, plane: ControlPlane, context: RuleContext): Iterable<Problem> {
  const nodes = readNodeVersion(group, plane.cluster);
  if (nodes.kind !== 'pinned') return;
  const skew = judgeSkew(nodes.version, plane.version);
  if (skew === 'allowed') return;
  const isManaged = group.kind === 'managed';
  yield {
    address: group.address,
    subject: 'version',
    ...placeAgainstCluster(nodes.value.origin ?? group.at, plane.cluster, context),
    certain: isManaged && !group.conditional && !nodes.value.assumed && !plane.value.assumed,
    title: `Nodes on ${nodes.version} are too ${skew === 'too-old' ? 'old' : 'new'} for a control plane on ${plane.version}`,
    detail: `The group's version is that of its kubelets. ${describePolicy(plane)} Upgrade the ${skew === 'too-old' ? 'nodes' : 'control plane'} first.`,
  };
}

function* checkImageRelease(group: NodeGroup, plane: ControlPlane, context: RuleContext): Iterable<Problem> {
  const { release } = group.image;
  const [text, minor] = AMAZON_LINUX_RELEASE.exec(nonSensitiveText(release) ?? '') ?? [];
  const nodes = readNodeVersion(group, plane.cluster);
  if (!release || text === undefined || (nodes.kind !== 'pinned' && nodes.kind !== 'follows-cluster')) return;
  const wanted = nodes.kind === 'pinned' ? nodes : plane;
  if (minor === wanted.version) return;
  const span = release.origin ?? group.at;
  yield {
    address: group.address,
    subject: 'release',
    ...(nodes.kind === 'pinned' ? { span } : placeAgainstCluster(span, plane.cluster, context)),
    certain: !group.conditional && !release.assumed && !wanted.value.assumed,
    title: `The image release ${code(text)} is not for Kubernetes ${wanted.version}`,
    detail: `EKS refuses a release of another minor than the node group's, so the group cannot be created or upgraded. Use a release that starts with ${code(`${wanted.version}.`)}.`,
  };
}

function* checkAddon(install: Install, plane: ControlPlane, context: RuleContext): Iterable<Problem> {
  if (install.kind !== 'managed' || !findPublishedProfile(install)?.compatibility?.followsSkewPolicy) return;
  const text = nonSensitiveText(install.version);
  const minor = /^v(1\.\d+)\.\d+-eksbuild/.exec(text ?? '')?.[1];
  if (minor === undefined || isOffByDefault(install) || install.target().cluster !== plane.cluster) return;
  const skew = judgeSkew(minor, plane.version);
  const releases = install.addon?.releases ?? [];
  const isRefusedByEks =
    releases.some(({ kubernetes }) => kubernetes.includes(plane.version)) &&
    releases.some(({ version, kubernetes }) => version === text && !kubernetes.includes(plane.version));
  if (skew === 'allowed' || (isRefusedByEks && !context.isRuleOff('addon-version'))) return;
  yield {
    address: install.address,
    subject: 'version',
    ...placeAgainstCluster(install.version?.origin ?? install.at, plane.cluster, context),
    certain: !install.conditional && !install.version?.assumed && !plane.value.assumed,
    title: `${formatInstallLabel(install)} ${minor} is too ${skew === 'too-old' ? 'old' : 'new'} for a control plane on ${plane.version}`,
    detail: `${describePolicy(plane)} Use a version that starts with ${code(`v${plane.version}.`)}.`,
  };
}
