import { listItems } from '../../value/collections.ts';
import { fieldAt } from '../../value/fields.ts';
import type { Value } from '../../value/value.ts';
import { isKind, type ObjectDocument } from '../gitops/documents.ts';

export const isApplicationOrSet = (document: ObjectDocument): boolean =>
  isKind(document, 'argoproj.io', 'Application', 'ApplicationSet');

/** Argo CD ignores `source` when `sources` has items. */
export function listSources(spec: Value | undefined): Value[] {
  const { items, hidden } = listItems(fieldAt(spec, 'sources'));
  const rest =
    items.length === 0 ? (fieldAt(spec, 'source') ?? fieldAt(spec, 'sourceHydrator', 'drySource')) : undefined;
  const unlisted: Value[] = hidden !== undefined && rest?.kind !== 'map' ? [{ kind: 'unknown', reason: hidden }] : [];
  return rest && unlisted.length === 0 ? [rest] : [...items, ...unlisted];
}
