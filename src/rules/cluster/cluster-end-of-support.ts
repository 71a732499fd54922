import { readClusterVersion } from '../../analysis/upgrades/kubernetes-versions.ts';
import { findSupportLevel, SUPPORT_CALENDAR } from '../../catalog/eks-versions.ts';
import { findPublishedProfile } from '../../catalog/find-profile.ts';
import type { Problem } from '../../findings/finding.ts';
import type { Cluster } from '../../model/cluster.ts';
import { isOffByDefault } from '../../model/declaration.ts';
import type { Install } from '../../model/install.ts';
import { formatInstallLabel } from '../common/wording.ts';
import type { Rule } from '../rule.ts';

const NOTICE = { subject: 'support', certain: false, advisory: true };

// Dates are compared with the catalog's and not with the clock, so that the same input always gives the same report.
export const clusterEndOfSupport: Rule = {
  id: 'cluster-end-of-support',
  summary: "The cluster's Kubernetes version, or an add-on's project, is past its end of support",
  *check({ model, catalog: { date } }) {
    for (const cluster of model.clusters()) yield* checkCluster(cluster, date);
    for (const install of model.installs) yield* checkProject(install, date);
  },
};

function* checkCluster(cluster: Cluster, date: string): Iterable<Problem> {
  const { definition } = cluster;
  const kubernetes = readClusterVersion(cluster);
  if (!definition || !kubernetes || isOffByDefault(definition) || definition.ignoresVersionChanges) return;
  const { version, value } = kubernetes;
  const level = findSupportLevel(version, date);
  const dates = SUPPORT_CALENDAR.get(version);
  const common = { ...NOTICE, address: definition.address, span: value.origin ?? definition.at };
  if (level === 'ended') {
    yield {
      ...common,
      title: "EKS no longer supports the cluster's Kubernetes version",
      detail: `Support for ${version} has ended${dates ? ` (on ${dates.extended})` : ''}. EKS creates no new cluster with it, and upgrades those that exist by itself.`,
    };
  } else if (level === 'extended') {
    yield {
      ...common,
      title: "The cluster's Kubernetes version is past standard support",
      detail: `Standard support for ${version} ended on ${dates?.standard}. Extended support costs more and ends on ${dates?.extended}, when EKS upgrades the control plane by itself.`,
    };
  }
}

function* checkProject(install: Install, date: string): Iterable<Problem> {
  const retired = findPublishedProfile(install)?.compatibility?.retired;
  if (!retired || date <= retired.on || isOffByDefault(install)) return;
  yield {
    ...NOTICE,
    address: install.address,
    span: install.at,
    title: `The ${formatInstallLabel(install)} project is retired`,
    detail: `It has had no releases or security fixes since ${retired.on}, although what is installed keeps running. ${retired.advice}`,
  };
}
