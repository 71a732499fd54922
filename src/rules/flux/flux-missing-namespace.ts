import { readApiGroup, type Manifest } from '../../model/objects.ts';
import { code } from '../../text/prose.ts';
import { valueAt } from '../../value/access.ts';
import { unlessNull } from '../../value/collections.ts';
import { formatObjectLabel } from '../common/wording.ts';
import type { Rule } from '../rule.ts';

/** The kinds that are known to need a namespace, by API group. Source: the `scope` in each project's CRDs. */
const NAMESPACED_KINDS: readonly (readonly [group: RegExp, kind: RegExp])[] = [
  [/^$/, /^(?:ConfigMap|Secret|Service|ServiceAccount|PersistentVolumeClaim|Pod|LimitRange|ResourceQuota)$/],
  [/^(?:apps|batch|autoscaling|monitoring\.coreos\.com|velero\.io|\w+\.toolkit\.fluxcd\.io)$/, /./],
  [/^policy$/, /^PodDisruptionBudget$/],
  [/^rbac\.authorization\.k8s\.io$/, /^Role(?:Binding)?$/],
  [/^networking\.k8s\.io$/, /^(?:Ingress|NetworkPolicy)$/],
  [/^gateway\.networking\.k8s\.io$/, /^Gateway$|Route$/],
  [/^cert-manager\.io$/, /^(?:Certificate|Issuer)$/],
  [/^external-secrets\.io$/, /^(?:ExternalSecret|SecretStore|PushSecret)$/],
  [/^keda\.sh$/, /^(?:ScaledObject|ScaledJob|TriggerAuthentication)$/],
];

function lacksNamespace(manifest: Manifest): boolean {
  const metadata = valueAt(manifest.body, ['metadata']);
  const group = readApiGroup(manifest);
  if (metadata?.kind !== 'map' || metadata.open || unlessNull(valueAt(metadata, ['namespace']))) return false;
  return group !== undefined && NAMESPACED_KINDS.some(([own, kind]) => own.test(group) && kind.test(manifest.kind));
}

export const fluxMissingNamespace: Rule = {
  id: 'flux-missing-namespace',
  summary: 'Flux applies an object that needs a namespace and has none',
  *check({ model }) {
    if (model.tool !== 'flux') return;
    for (const manifest of model.manifests().items) {
      if (!manifest.applyMethod.needsNamespace || !lacksNamespace(manifest)) continue;
      yield {
        address: manifest.address,
        subject: 'namespace',
        // The Kustomization in the cluster may have been given a `targetNamespace` by other means.
        certain: false,
        span: manifest.at,
        title: `The ${formatObjectLabel(manifest)} has no namespace`,
        detail: `Flux has no default one, so the whole Kustomization fails with "namespace not specified". Set ${code('metadata.namespace')}, or ${code('namespace')} in the kustomization.`,
      };
    }
  },
};
