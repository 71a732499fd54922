// The pods and the volume claims that an object stands for.
import { readApiGroup } from '../../model/objects.ts';
import { isBlank, valueAt } from '../../value/access.ts';
import { getMember, listItems, unlessNull } from '../../value/collections.ts';
import type { KeyPath, Value } from '../../value/value.ts';
import { isBuiltIn, type ClusterObject } from './inventory.ts';

const TEMPLATE = ['spec', 'template', 'spec'];
const POD_SPEC_PATHS = new Map<string, KeyPath>([
  ['Pod', ['spec']],
  ['CronJob', ['spec', 'jobTemplate', ...TEMPLATE]],
  ...['Deployment', 'DaemonSet', 'StatefulSet', 'ReplicaSet', 'Job'].map((kind) => [kind, TEMPLATE] as const),
]);

export function findPodSpec(object: ClusterObject): Value | undefined {
  const path = isBuiltIn(object) ? POD_SPEC_PATHS.get(object.kind) : undefined;
  return path && valueAt(object.body, path);
}

/** A StatefulSet's templates for its claims. */
export const findClaimTemplates = (object: ClusterObject): Value | undefined =>
  object.kind === 'StatefulSet' ? valueAt(object.body, ['spec', 'volumeClaimTemplates']) : undefined;

export interface VolumeClaim {
  readonly object: ClusterObject;
  /** Undefined when the claim takes the cluster's default class. */
  readonly className?: Value;
  readonly conditional: boolean;
}

function listClaimBodies(object: ClusterObject): readonly Value[] {
  if (object.kind === 'PersistentVolumeClaim') return isBuiltIn(object) ? [object.body] : [];
  if (object.kind === 'StatefulSet') return isBuiltIn(object) ? listItems(findClaimTemplates(object)).items : [];
  // By convention an operator takes the template for its StatefulSet here.
  const template = readApiGroup(object) && valueAt(object.body, ['spec', 'storage', 'volumeClaimTemplate']);
  return template && template.kind === 'map' ? [template] : [];
}

/** The claims for which a volume has to be provisioned. An empty class, or a volume's name, asks for none. */
export const listVolumeClaims = (object: ClusterObject): VolumeClaim[] =>
  listClaimBodies(object).flatMap((claim) => {
    const spec = getMember(claim, 'spec');
    const annotated = valueAt(claim, ['metadata', 'annotations', 'volume.beta.kubernetes.io/storage-class']);
    const className = unlessNull(getMember(spec, 'storageClassName')) ?? unlessNull(annotated);
    if (spec?.kind !== 'map' || unlessNull(getMember(spec, 'volumeName')) || (className && isBlank(className)))
      return [];
    return [{ object, className, conditional: object.conditional || claim.conditional === true }];
  });
