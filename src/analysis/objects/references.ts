// The objects that an object names.
import { PROFILES } from '../../catalog/find-profile.ts';
import type { AddonProfile, ObjectReference } from '../../catalog/profile.ts';
import { readApiGroup } from '../../model/objects.ts';
import { nonSensitiveText, textOf, valueAt } from '../../value/access.ts';
import { unlessNull } from '../../value/collections.ts';
import type { KeyPath, Value } from '../../value/value.ts';
import { isBuiltIn, type ClusterObject } from './inventory.ts';
import { listVolumeClaims } from './pods.ts';

export interface NamedObject extends Pick<ObjectReference, 'consequence'> {
  readonly from: ClusterObject;
  readonly kind: string;
  readonly name: Value;
  /** The add-on that defines the kind. */
  readonly profile?: AddonProfile;
  /** The map that holds `name` and `kind`, with the kinds that it could name. */
  readonly selector?: { readonly path: KeyPath; readonly kinds: readonly string[] };
}

function followReference(from: ClusterObject, profile: AddonProfile, reference: ObjectReference): NamedObject[] {
  const { path, targets, targetGroup, builtIn, consequence } = reference;
  const value = from.kind === reference.kind && readApiGroup(from) === reference.group && valueAt(from.body, path);
  if (!value) return [];
  if (value.kind !== 'map') return [{ from, profile, consequence, kind: targets[0], name: value }];
  const [name, givenKind, group] = ['name', 'kind', 'group'].map((key) => unlessNull(valueAt(value, [key])));
  const kind = givenKind ? textOf(givenKind) : targets[0];
  // Another group's kind, such as an external issuer, may have the same name.
  const isOwnGroup = targetGroup
    ? textOf(group) === targetGroup
    : !group || profile.crds?.groups.includes(textOf(group) ?? '');
  if (!name || !kind || !targets.includes(kind) || !isOwnGroup || builtIn?.includes(`${kind}/${textOf(name)}`))
    return [];
  return [{ from, profile, consequence, kind, name, selector: { path, kinds: targets } }];
}

function listBuiltInReferences(from: ClusterObject): NamedObject[] {
  const classes = listVolumeClaims(from).flatMap(({ className: name }) =>
    name ? [{ from, kind: 'StorageClass', name, consequence: 'the claim and its pods will stay pending' }] : [],
  );
  const name = from.kind === 'Ingress' && isBuiltIn(from) && valueAt(from.body, ['spec', 'ingressClassName']);
  return name ? [{ from, kind: 'IngressClass', name, consequence: 'no controller will serve it' }] : classes;
}

/** Only those whose name is known. */
export const listNamedObjects = (from: ClusterObject): NamedObject[] =>
  [
    ...listBuiltInReferences(from),
    ...PROFILES.flatMap((profile) => profile.references?.flatMap((each) => followReference(from, profile, each)) ?? []),
  ].filter(({ name }) => nonSensitiveText(name));
