import { string, textOf } from '../value/access.ts';
import type { Span } from '../text/span.ts';
import { fieldAt } from '../value/fields.ts';
import type { Declaration } from './declaration.ts';
import type { ClusterTarget } from './cluster.ts';
import type { HelmInstall } from './install.ts';
import type { Model } from './model.ts';
import type { Value } from '../value/value.ts';
import { memoizeWeak } from '../util/memoize.ts';
import { unlessNull, getMember } from '../value/collections.ts';

/** How a tool applies an object. It decides what a mistake in the object, or in the order, leads to. */
export interface ApplyMethod {
  /** What applies it, for messages: `kubectl_manifest`, `Helm`. */
  readonly name: string;
  /** Changing `apiVersion` deletes the object and creates it again. */
  readonly recreatesOnApiVersionChange: boolean;
  /** The tool keeps trying until it succeeds, as a GitOps controller does, so a wrong order only delays the object. */
  readonly retries: boolean;
  /** `refused`: a field that the schema lacks fails the plan or the apply. `pruned`: the API server drops it. */
  readonly unknownFields: 'refused' | 'pruned';
  /** The tool looks the kind up in the cluster while it plans, so no dependency can bring a CRD in time. */
  readonly needsKindToPlan: boolean;
  /** The tool applies it over an object that exists already, as `kubectl apply` does, instead of failing. */
  readonly appliesOverExisting: boolean;
  /** It gives no default namespace to an object that names none. */
  readonly needsNamespace?: boolean;
  /** For a server-side apply under a name that the author chose, which is how people own only part of an object. */
  readonly fieldManager?: string;
}

/**
 * A Kubernetes object whose text is in the repository: in a resource, a YAML file, a release's values or a local chart.
 * An object that a release delivers has the release's `address`, `block` and dependencies.
 */
export interface Manifest extends Declaration {
  /** Tells it from the other objects at its address, and has no position or API version in it. Start subjects with it. */
  readonly key: string;
  /** `apps/v1`. It is unknown when it is missing or cannot be evaluated. */
  readonly apiVersion: Value;
  /** As Kubernetes spells it: `ConfigMap`. */
  readonly kind: string;
  readonly name: Value;
  /** The one that it gives, or else the one that the tool puts it in. Undefined when neither gives one. */
  readonly namespace?: Value;
  /** The whole object in Kubernetes' own spelling. Keys and values have the origins at which they were typed. */
  readonly body: Value;
  /**
   * The body was converted from a tool's own schema, as that of `kubernetes_deployment_v1` is. The tool checks such
   * fields itself, and the conversion goes by naming conventions: read the fields that you know, and validate none.
   */
  readonly isConverted: boolean;
  readonly applyMethod: ApplyMethod;
  /** The release that delivers it, through its values or a local chart. */
  readonly release?: HelmInstall;
  /** Whether the code tells the tool to take over the object that exists. */
  readonly isImported?: () => boolean;
  readonly target: () => ClusterTarget;
}

/** A declaration that applies objects which cannot be read, such as a manifest downloaded from a URL. */
export interface UnreadManifest {
  readonly address: string;
  readonly at: Span;
  /** Follows "because". */
  readonly reason: string;
  readonly target: () => ClusterTarget;
}

export interface ManifestList {
  readonly items: readonly Manifest[];
  /** The list is complete when this is empty. Scripts, unread modules and what published charts render are apart. */
  readonly unread: readonly UnreadManifest[];
}

/** `karpenter.sh` for `karpenter.sh/v1`, and the empty string for `v1`. Undefined when it is unknown. */
export function readApiGroup({ apiVersion }: Pick<Manifest, 'apiVersion'>): string | undefined {
  const text = textOf(apiVersion);
  return text?.slice(0, Math.max(text.lastIndexOf('/'), 0));
}

/** The objects of these kinds that the unit applies itself, without those that a release delivers. */
export const listOwnManifests = (model: Model, ...kinds: string[]): Manifest[] =>
  model.manifests().items.filter(({ kind, release }) => !release && kinds.includes(kind));

export const readAnnotations = ({ body }: Pick<Manifest, 'body'>): Value | undefined =>
  fieldAt(body, 'metadata', 'annotations');

export const ROLE_ANNOTATION = 'eks.amazonaws.com/role-arn';

export interface DeclaredAccount extends Manifest {
  readonly namespace: Value;
  /** The role annotation. It is undefined when there certainly is none, and unknown when there may be one. */
  readonly roleArn?: Value;
}

export const readRoleAnnotation = (annotations: Value | undefined): Value | undefined =>
  unlessNull(getMember(annotations, ROLE_ANNOTATION));

export const listDeclaredAccounts = memoizeWeak((model: Model): readonly DeclaredAccount[] =>
  listOwnManifests(model, 'ServiceAccount').map((object) => ({
    ...object,
    namespace: object.namespace ?? string('default'),
    roleArn: readRoleAnnotation(readAnnotations(object)),
  })),
);
