import type { KubernetesObject } from '../../model/objects.ts';
import { listEntries } from '../../value/collections.ts';

/** Helm adopts an object whose annotations name the release. */
export function mayBeAdopted(object: KubernetesObject): boolean {
  const { items, hidden } = listEntries(object.annotations());
  return hidden !== undefined || items.some(({ key }) => key.value === 'meta.helm.sh/release-name');
}
