// The ports on which an install's pods must answer the control plane.
import { renderInstall } from '../../analysis/installs/rendered-objects.ts';
import {
  listControlPlaneEndpoints,
  type ControlPlaneEndpoint,
  type RenderedPod,
} from '../../analysis/installs/rendered-parts.ts';
import { findManagedFacts, findProfile } from '../../catalog/find-profile.ts';
import type { HelmInstall, ManagedInstall } from '../../model/install.ts';
import { nonSensitiveText, textOf, valueAt } from '../../value/access.ts';
import { isSameText } from '../../value/matching.ts';
import type { Value } from '../../value/value.ts';
import type { PlacedPods, ScheduledWorkload } from '../scheduling/scheduled-workloads.ts';

export interface ControlPlanePort {
  readonly port: number;
  /** What listens, as the subject of a sentence. */
  readonly listener: string;
  /** What fails when the control plane cannot reach it, as a clause that follows "so". */
  readonly consequence: string;
  /** Empty when the chart's pods are not known. */
  readonly pods: readonly PlacedPods[];
  /** Undefined when the port comes from the add-on's profile. */
  readonly backend?: { readonly pod: RenderedPod; readonly port: Value };
}

const REFUSES_REQUESTS = 'the API server will refuse the requests that the webhook is meant to check';

const WORDING: Record<ControlPlaneEndpoint['kind'], Pick<ControlPlanePort, 'listener' | 'consequence'>> = {
  'admission-webhook': { listener: 'Its admission webhook', consequence: REFUSES_REQUESTS },
  'api-service': { listener: 'Its API service', consequence: 'that API will be unavailable' },
  'conversion-webhook': {
    listener: 'Its conversion webhook',
    consequence: 'its custom resources can be used only in the version in which they are stored',
  },
};

function listAddonPorts(install: ManagedInstall, pods: readonly PlacedPods[]): ControlPlanePort[] {
  const webhook = findManagedFacts(install)?.webhook;
  const backends = pods.filter(({ name }) => webhook && textOf(name) === webhook.deployment);
  if (webhook && backends.length > 0) return [{ ...WORDING['admission-webhook'], port: webhook.port, pods: backends }];
  const service = findProfile(install)?.apiService;
  if (!service || pods.length === 0) return [];
  const given = valueAt(install.values.effective, [service.portKey]);
  if (!given && service.managedPortUnknownIn?.test(textOf(install.version) ?? '')) return [];
  const port = given ? Number(nonSensitiveText(given)) : service.managedPort;
  return port > 0 ? [{ port, listener: 'The add-on', consequence: service.consequence, pods }] : [];
}

function listReleasePorts(install: HelmInstall, allPods: readonly PlacedPods[]): ControlPlanePort[] {
  if (install.options.hasPostRenderer) return [];
  const profile = findProfile(install);
  const rendering = renderInstall(install, install.catalog);
  const rendered = listControlPlaneEndpoints(rendering).flatMap(({ owner, kind, failurePolicy, backend }) => {
    const port = Number(nonSensitiveText(backend?.port));
    const pods = allPods.filter(({ name }) => backend && isSameText(name, backend.pod.owner.name));
    if (!owner.rendered || textOf(failurePolicy) !== 'Fail' || !(port > 0) || pods.length === 0) return [];
    const own = kind === 'api-service' ? profile?.apiService?.consequence : undefined;
    return [{ ...WORDING[kind], consequence: own ?? WORDING[kind].consequence, port, pods, backend }];
  });
  const fixed = profile?.fixedWebhook;
  if (rendered.length > 0 || !fixed || fixed.chart !== install.name || install.chart?.source !== 'catalog')
    return rendered;
  return [{ ...WORDING['admission-webhook'], port: fixed.port, pods: allPods }];
}

/** Each port once. A webhook whose failure the API server ignores is left out. */
export function listControlPlanePorts({ install, pods }: ScheduledWorkload): ControlPlanePort[] {
  if (!install) return [];
  const all = install.kind === 'helm' ? listReleasePorts(install, pods) : listAddonPorts(install, pods);
  return all.filter(({ port }, at) => all.findIndex((other) => other.port === port) === at);
}
