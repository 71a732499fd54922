// Typed views of the rendered objects that several rules look into: pods, claims, CRDs, and what the control plane calls.
import { textOf, toBoolean, unknown } from '../../value/access.ts';
import { fieldAt } from '../../value/fields.ts';
import type { KeyPath, Value } from '../../value/value.ts';
import type { InstallRendering, RenderedManifest } from './rendered-objects.ts';

const POD_TEMPLATE_PATHS = new Map<string, KeyPath>([
  ...['Deployment', 'DaemonSet', 'StatefulSet', 'Job'].map((kind): [string, KeyPath] => [kind, ['spec', 'template']]),
  ['CronJob', ['spec', 'jobTemplate', 'spec', 'template']],
  ['Pod', []],
]);

/** Unlike `itemsAt`, it leaves out the branches of an unknown condition. The list may have more items if it is open. */
const plainItemsAt = (value: Value | undefined, ...path: KeyPath): readonly Value[] => {
  const list = fieldAt(value, ...path);
  return list?.kind === 'list' ? list.items : [];
};

export interface RenderedPod {
  readonly owner: RenderedManifest;
  readonly labels?: Value;
  /** Has `hostNetwork`, `volumes`, `nodeSelector`, `tolerations`, `serviceAccountName` and the lists of containers. */
  readonly spec?: Value;
  /** Those in view, init containers last. Each has `name`, `image`, `command`, `args`, `ports` and `volumeMounts`. */
  readonly containers: readonly Value[];
}

export const listPods = (rendering: InstallRendering): RenderedPod[] =>
  rendering.objects(...POD_TEMPLATE_PATHS.keys()).map((owner) => {
    const template = fieldAt(owner.body, ...(POD_TEMPLATE_PATHS.get(owner.kind) ?? []));
    const spec = fieldAt(template, 'spec');
    const containers = [...plainItemsAt(spec, 'containers'), ...plainItemsAt(spec, 'initContainers')];
    return { owner, labels: fieldAt(template, 'metadata', 'labels'), spec, containers };
  });

export interface RenderedClaim {
  readonly owner: RenderedManifest;
  /** Undefined when the claim names none, and so needs the cluster's default class. */
  readonly storageClassName?: Value;
  /** The claim's `spec`. */
  readonly spec: Value;
}

function listClaimSpecs({ kind, body }: RenderedManifest): (Value | undefined)[] {
  if (kind === 'PersistentVolumeClaim') return [fieldAt(body, 'spec')];
  if (kind === 'StatefulSet')
    return plainItemsAt(body, 'spec', 'volumeClaimTemplates').map((claim) => fieldAt(claim, 'spec'));
  return [fieldAt(body, 'spec', 'storage', 'volumeClaimTemplate', 'spec')];
}

/** Claims, a StatefulSet's claim templates, and those that the Prometheus operator passes on to its StatefulSets. */
export const listClaims = (rendering: InstallRendering): RenderedClaim[] =>
  rendering
    .objects('PersistentVolumeClaim', 'StatefulSet', 'Prometheus', 'Alertmanager')
    .flatMap((owner) =>
      listClaimSpecs(owner).flatMap((spec) =>
        spec?.kind === 'map' ? [{ owner, spec, storageClassName: fieldAt(spec, 'storageClassName') }] : [],
      ),
    );

export interface RenderedCrd {
  readonly owner: RenderedManifest;
  /** Undefined when it cannot be told. */
  readonly group?: string;
  readonly kind?: string;
  /** Whether it serves a version such as `v1beta1`; undefined when that cannot be told. */
  serves(version: string): boolean | undefined;
}

/** Takes a CustomResourceDefinition from `objects` or from `switchedOff`. */
export function readCrd(owner: RenderedManifest): RenderedCrd {
  const spec = fieldAt(owner.body, 'spec');
  const versions = fieldAt(spec, 'versions');
  return {
    owner,
    group: textOf(fieldAt(spec, 'group')),
    kind: textOf(fieldAt(spec, 'names', 'kind')),
    serves(version) {
      // The first version of the API for CRDs could name a single version.
      if (!versions) return spec?.kind === 'map' ? textOf(fieldAt(spec, 'version')) === version : undefined;
      const items = plainItemsAt(versions);
      const named = items.find((item) => textOf(fieldAt(item, 'name')) === version);
      if (named) return toBoolean(fieldAt(named, 'served'));
      const areAllKnown = items.every((item) => textOf(fieldAt(item, 'name')) !== undefined);
      return versions.kind === 'list' && !versions.open && areAllKnown ? false : undefined;
    },
  };
}

/** Something in the release that the API server calls. */
export interface ControlPlaneEndpoint {
  readonly owner: RenderedManifest;
  readonly kind: 'admission-webhook' | 'conversion-webhook' | 'api-service';
  /** The webhook's own entry, with its `name`, `rules` and selectors, or the `spec` of the API service or CRD. */
  readonly entry: Value;
  /** `Fail` or `Ignore`, with Kubernetes' default filled in. Only an admission webhook can be ignored. */
  readonly failurePolicy: Value;
  /** The pods behind its Service, and the port that they listen on. Undefined when that cannot be followed. */
  readonly backend?: { readonly pod: RenderedPod; readonly port: Value };
}

const FAIL: Value = { kind: 'string', value: 'Fail' };
const IGNORE: Value = { kind: 'string', value: 'Ignore' };
const DEFAULT_SERVICE_PORT = '443';

/** A label that is computed alike on both sides, as from a release name that is unknown, rules nothing out. */
function maySelect(selector: Value | undefined, { labels }: RenderedPod): boolean {
  if (selector?.kind !== 'map') return false;
  return [...selector.entries].every(([key, { value }]) => {
    const label = fieldAt(labels, key);
    return (
      label !== undefined &&
      (textOf(label) === undefined || textOf(value) === undefined || textOf(label) === textOf(value))
    );
  });
}

function findService(reference: Value, rendering: InstallRendering): RenderedManifest | undefined {
  const name = textOf(fieldAt(reference, 'name'));
  return name === undefined ? undefined : rendering.objects('Service').find((each) => textOf(each.name) === name);
}

/** Follows the Service's port to the container's, by number or by name. */
function findBackend(reference: Value, rendering: InstallRendering): ControlPlaneEndpoint['backend'] {
  const service = findService(reference, rendering);
  const given = fieldAt(reference, 'port');
  const number = given ? textOf(given) : DEFAULT_SERVICE_PORT;
  const entry = plainItemsAt(service?.body, 'spec', 'ports').find(
    (each) => number && textOf(fieldAt(each, 'port')) === number,
  );
  const target = fieldAt(entry, 'targetPort') ?? fieldAt(entry, 'port');
  const selector = fieldAt(service?.body, 'spec', 'selector');
  if (!target) return undefined;
  const portName = /^\d*$/.test(textOf(target) ?? '') ? undefined : textOf(target);
  const backends = listPods(rendering)
    .filter((pod) => pod.owner.hooks.length === 0 && maySelect(selector, pod))
    .flatMap((pod) => {
      if (portName === undefined) return [{ pod, port: target }];
      const ports = pod.containers.flatMap((container) => plainItemsAt(container, 'ports'));
      const port = fieldAt(
        ports.find((each) => textOf(fieldAt(each, 'name')) === portName),
        'containerPort',
      );
      return port ? [{ pod, port }] : [];
    });
  return backends.length === 1 ? backends[0] : undefined;
}

function defaultFailurePolicy({ apiVersion }: RenderedManifest): Value {
  const version = textOf(apiVersion);
  if (version === undefined) return unknown('its default depends on the API version');
  return version.endsWith('/v1beta1') ? IGNORE : FAIL;
}

/** Those that name a Service. One that has a URL is not reached through the cluster's network. */
export function listControlPlaneEndpoints(rendering: InstallRendering): ControlPlaneEndpoint[] {
  const endpoint = (parts: Omit<ControlPlaneEndpoint, 'backend'>, ...servicePath: KeyPath): ControlPlaneEndpoint[] => {
    const service = fieldAt(parts.entry, ...servicePath);
    return service?.kind === 'map' ? [{ ...parts, backend: findBackend(service, rendering) }] : [];
  };
  const fromSpecs = (objectKind: string, kind: ControlPlaneEndpoint['kind'], ...servicePath: KeyPath) =>
    rendering.objects(objectKind).flatMap((owner) => {
      const entry = fieldAt(owner.body, 'spec');
      return entry ? endpoint({ owner, kind, entry, failurePolicy: FAIL }, ...servicePath) : [];
    });
  const admission = rendering
    .objects('MutatingWebhookConfiguration', 'ValidatingWebhookConfiguration')
    .flatMap((owner) =>
      plainItemsAt(owner.body, 'webhooks').flatMap((entry) => {
        const failurePolicy = fieldAt(entry, 'failurePolicy') ?? defaultFailurePolicy(owner);
        return endpoint({ owner, kind: 'admission-webhook', entry, failurePolicy }, 'clientConfig', 'service');
      }),
    );
  return [
    ...admission,
    ...fromSpecs('APIService', 'api-service', 'service'),
    ...fromSpecs('CustomResourceDefinition', 'conversion-webhook', 'conversion', 'webhook', 'clientConfig', 'service'),
  ];
}
