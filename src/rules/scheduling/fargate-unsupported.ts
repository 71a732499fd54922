import type { Catalog } from '../../catalog/types.ts';
import { listItems, unlessNull } from '../../value/collections.ts';
import type { Install } from '../../model/install.ts';
import type { Problem } from '../../findings/finding.ts';
import type { FixStep } from '../../findings/intent.ts';
import { formatList } from '../../text/prose.ts';
import { toBoolean, textOf, valueAt } from '../../value/access.ts';
import { findValuesByKey } from '../../analysis/installs/value-sources.ts';
import { findProfile } from '../../catalog/find-profile.ts';
import type { Rule } from '../rule.ts';
import { findFargateProfile, isFargateOnly, KUBELET_PORT } from './on-fargate.ts';
import {
  formatWorkloadNames,
  isSchedulingCertain,
  listScheduledWorkloads,
  type PlacedPods,
  type ScheduledWorkload,
} from './scheduled-workloads.ts';

export const fargateUnsupported: Rule = {
  id: 'fargate-unsupported',
  summary: 'The add-on cannot work on Fargate',
  *check({ model, catalog }) {
    for (const workload of listScheduledWorkloads(model)) {
      const { install } = workload;
      if (!install) continue;
      const problem =
        checkUnsupportedPods(workload, install) ??
        checkKubeletPortConflict(workload, install) ??
        checkNeedsNodes(workload, install, catalog);
      if (problem) yield problem;
    }
  },
};

function describeAlternative(install: Install): string {
  const alternative = findProfile(install)?.fargateAlternative;
  return alternative ? ` ${alternative}` : '';
}

function listUnsupportedFeatures({ privileged, hostNetwork, hostPath }: PlacedPods): string[] {
  return [
    ...(privileged ? ['privileged containers'] : []),
    ...(toBoolean(hostNetwork) ? ["the host's network"] : []),
    ...(hostPath ? ["the host's folders"] : []),
  ];
}

function checkUnsupportedPods(workload: ScheduledWorkload, install: Install): Problem | undefined {
  const refused = workload.pods.filter(
    (pods) => listUnsupportedFeatures(pods).length > 0 && findFargateProfile(workload, pods),
  );
  const [first] = refused;
  const profile = first?.placement.selectedBy;
  if (!first || !profile) return undefined;
  const onHost = toBoolean(first.hostNetwork) ? findValuesByKey(install, /hostNetwork$/i).find(toBoolean) : undefined;
  return {
    address: workload.address,
    subject: 'pods',
    certain: isSchedulingCertain(workload, refused, profile, profile.selectors, first.hostNetwork, first.namespace),
    span: onHost?.origin ?? workload.at,
    title: `Fargate refuses the pods of ${workload.label}`,
    detail:
      `A profile selects ${formatWorkloadNames(refused)}, but Fargate does not allow ${formatList(listUnsupportedFeatures(first), 'or')}. ` +
      'The pods will stay Pending, even if there are EC2 nodes. Do without that, or run them on a node group, ' +
      `outside what the profile selects.${describeAlternative(install)}`,
    related: [{ message: 'This profile selects them', span: profile.at }],
  };
}

function checkKubeletPortConflict(workload: ScheduledWorkload, install: Install): Problem | undefined {
  const service = findProfile(install)?.apiService;
  if (install.kind !== 'helm' || !service || install.chart?.source !== 'catalog') return undefined;
  const pods = workload.pods.find((each) => findFargateProfile(workload, each));
  const profile = pods?.placement.selectedBy;
  if (!pods || !profile) return undefined;
  const { portKey, managedPort: freePort } = service;
  const path = [portKey];
  const { version, chart } = install.chart;
  const release = version.releases.at(-1) ?? chart?.releases.at(-1);
  const old = unlessNull(valueAt(install.values.effective, path));
  const port = old ? textOf(old) : JSON.stringify(release?.knowledge()?.defaultAt(path));
  if (port !== KUBELET_PORT || mentionsPort(install)) return undefined;
  const value = { data: freePort };
  const step: FixStep = old ? { kind: 'replace-value', old, value } : { kind: 'add-value', install, path, value };
  return {
    address: workload.address,
    subject: portKey,
    certain: isSchedulingCertain(workload, [pods], profile, profile.selectors, old ?? install.values.effective),
    span: old?.origin ?? workload.at,
    title: `\`${install.name}\` listens on the kubelet's port`,
    detail:
      `On Fargate a pod shares its address with the kubelet, which has port ${KUBELET_PORT}, ` +
      `so ${service.label} will not work. Set \`${portKey}\` to another port.`,
    related: [{ message: 'This profile selects it', span: profile.at }],
    intent: {
      title: `Listen on port ${freePort}`,
      effect: `Restarts ${install.name} on port ${freePort}, which the control plane must be able to reach.`,
      steps: [step],
    },
  };
}

function mentionsPort({ values }: Install): boolean {
  const { items, hidden } = listItems(valueAt(values.effective, ['args']));
  return hidden !== undefined || items.some((argument) => textOf(argument)?.includes('secure-port') ?? true);
}

/** A chart that also has other pods may work without its DaemonSet, unless AWS says otherwise of its add-on. */
function worksOnlyOnNodes({ pods }: ScheduledWorkload, { kind, name = '' }: Install, catalog: Catalog): boolean {
  const computeTypes = catalog.addon(name)?.releases.at(-1)?.computeTypes ?? [];
  const isNotOffered = computeTypes.length > 0 && !computeTypes.includes('fargate');
  if (kind === 'managed') return isNotOffered;
  const daemonSets = pods.filter((each) => each.kind === 'DaemonSet');
  return daemonSets.length > 0 && (isNotOffered || daemonSets.length === pods.length);
}

function checkNeedsNodes(workload: ScheduledWorkload, install: Install, catalog: Catalog): Problem | undefined {
  if (!isFargateOnly(workload) || findProfile(install)?.isNodeLocal || !worksOnlyOnNodes(workload, install, catalog))
    return undefined;
  return {
    address: workload.address,
    subject: 'nodes',
    certain: false,
    span: workload.at,
    title: `${workload.label} needs EC2 nodes`,
    detail: `The cluster has only Fargate, which runs no DaemonSets or privileged pods, so it cannot do its work. Add a node group, or remove it.${describeAlternative(install)}`,
    related: workload.compute.fargateProfiles.map(({ at }) => ({ message: "The cluster's compute", span: at })),
  };
}
