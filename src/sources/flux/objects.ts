// The objects that Flux applies to a cluster, and how they refer to each other.
import { string, textOf, unknown } from '../../value/access.ts';
import { fieldAt, textAt } from '../../value/fields.ts';
import { describeValue } from '../../value/strings.ts';
import { withMember } from '../../value/transform.ts';
import type { MapValue, Value } from '../../value/value.ts';
import { isKind, type ObjectDocument } from '../gitops/documents.ts';
import type { Variables } from './substitute.ts';

/** What one Flux Kustomization applies. A tree's first group holds the objects that no Kustomization in view applies. */
export interface ApplyGroup {
  readonly kustomization?: FluxObject;
  /** The Secret with the kubeconfig of another cluster. Undefined for the cluster that Flux runs on. */
  readonly remote?: string;
}

export interface FluxObject extends ObjectDocument {
  readonly group: ApplyGroup;
  /** The body before substitution, and the variables that were then substituted. */
  readonly built: MapValue;
  readonly variables?: Variables;
}

export const isHelmRelease = (document: ObjectDocument): boolean =>
  isKind(document, 'helm.toolkit.fluxcd.io', 'HelmRelease');

export const isFluxKustomization = (document: ObjectDocument): boolean =>
  isKind(document, 'kustomize.toolkit.fluxcd.io', 'Kustomization');

export const isFluxSource = (document: ObjectDocument): boolean =>
  isKind(document, 'source.toolkit.fluxcd.io', document.kind);

export const readSpec = ({ body }: ObjectDocument, ...path: string[]): Value | undefined =>
  fieldAt(body, 'spec', ...path);

export const namesChart = (release: ObjectDocument): boolean =>
  (readSpec(release, 'chart') ?? readSpec(release, 'chartRef')) !== undefined;

const readNamespace = ({ body }: ObjectDocument): string | undefined => textAt(body, 'metadata', 'namespace');

/** The cluster that a Kustomization or a HelmRelease applies to. */
export function readRemote(object: FluxObject): string | undefined {
  const config = readSpec(object, 'kubeConfig');
  const name = fieldAt(config, 'secretRef', 'name') ?? fieldAt(config, 'configMapRef', 'name');
  return name ? describeValue(name) : object.group.remote;
}

/** A generated name, which ends in an unknown hash, gives the same key as a reference that Kustomize has updated. */
export const formatKey = (kind: string, name: Value | undefined): string =>
  `${kind}/${name ? describeValue(name) : ''}`;

export class ObjectIndex {
  readonly all: FluxObject[] = [];
  readonly #byKey = new Map<string, FluxObject[]>();

  add(object: FluxObject): void {
    const key = formatKey(object.kind, fieldAt(object.body, 'metadata', 'name'));
    this.all.push(object);
    this.#byKey.set(key, [...(this.#byKey.get(key) ?? []), object]);
  }

  /** The objects that a `{ kind, name, namespace }` may mean. One without a namespace may be put in any. */
  findAll(from: FluxObject, reference: Value | undefined, kind = textAt(reference, 'kind') ?? ''): FluxObject[] {
    const name = fieldAt(reference, 'name');
    if (name?.kind === 'unknown') return [];
    const namespace = textOf(fieldAt(reference, 'namespace') ?? fieldAt(from.body, 'metadata', 'namespace'));
    const named = (this.#byKey.get(formatKey(kind, name)) ?? []).filter(
      ({ group }) => group.remote === from.group.remote,
    );
    const exact = named.filter((object) => readNamespace(object) === namespace);
    return exact.length > 0 ? exact : named.filter((object) => !namespace || !readNamespace(object));
  }

  /** Undefined unless exactly one text declares it. */
  find(from: FluxObject, reference: Value | undefined, kind?: string): FluxObject | undefined {
    const [first, ...others] = this.findAll(from, reference, kind);
    return others.every(({ built }) => built === first?.built) ? first : undefined;
  }
}

/** The data of a ConfigMap, or the decoded data of a Secret. */
export function readData({ kind, body }: ObjectDocument): Value {
  const data = fieldAt(body, 'data');
  const plain = kind === 'Secret' ? fieldAt(body, 'stringData') : data;
  if (plain && plain.kind !== 'map') return plain;
  const entries: MapValue = plain ?? { kind: 'map', entries: new Map() };
  if (kind !== 'Secret' || !data) return entries;
  if (data.kind !== 'map') return data;
  return [...data.entries].reduce((all, [name, { value }]) => {
    const text = textOf(value);
    const marks = { origin: value.origin, sensitive: true };
    const decoded =
      text === undefined ? unknown('it is encrypted') : string(Buffer.from(text, 'base64').toString(), marks);
    return all.entries.has(name) ? all : withMember(all, [name], decoded);
  }, entries);
}
