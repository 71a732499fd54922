import { readAnnotations, type Manifest } from '../../model/objects.ts';
import { listEntries } from '../../value/collections.ts';

/** Helm adopts an object whose annotations name the release. */
export function mayBeAdopted(object: Manifest): boolean {
  const { items, hidden } = listEntries(readAnnotations(object));
  return hidden !== undefined || items.some(({ key }) => key.value === 'meta.helm.sh/release-name');
}
