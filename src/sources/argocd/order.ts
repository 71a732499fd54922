// The order that sync waves give. Waves order only what one Application applies, so two objects are compared just below
// their lowest common ancestor. For example, if one root Application applies the Applications of two releases, the waves
// of those two Applications order the releases.
import { textOf } from '../../value/access.ts';
import { fieldAt, textAt } from '../../value/fields.ts';
import type { ObjectDocument } from '../gitops/documents.ts';
import type { ApplicationNode } from './tree.ts';

/** An object that `parent` applies. For a release, the object is its Application. */
export interface Position {
  readonly document: ObjectDocument;
  readonly parent?: ApplicationNode;
}

/** From the top Application down to the object itself. */
const listAncestry = (position: Position): Position[] => [
  ...(position.parent ? listAncestry({ document: position.parent.applied, parent: position.parent.parent }) : []),
  position,
];

function readWave({ body }: ObjectDocument): number {
  const annotations = fieldAt(body, 'metadata', 'annotations');
  // A hook runs in a phase of its own.
  if (fieldAt(annotations, 'argocd.argoproj.io/hook')) return NaN;
  const wave = fieldAt(annotations, 'argocd.argoproj.io/sync-wave');
  return wave ? Number(textOf(wave)) : 0;
}

/** Positive if the first comes in a later wave, and negative if in an earlier one. Otherwise zero or not a number. */
export function compareWaves(first: Position, second: Position): number {
  const [ancestry, otherAncestry] = [listAncestry(first), listAncestry(second)];
  // Argo CD often manages itself, but it is installed before it can apply anything.
  if (/argo-?cd/.test(textAt(second.document.body, 'metadata', 'name') ?? '')) return NaN;
  const split = ancestry.findIndex(({ document }, at) => document !== otherAncestry[at]?.document);
  const [own, other] = [ancestry[split], otherAncestry[split]];
  return own?.parent && own.parent === other?.parent ? readWave(own.document) - readWave(other.document) : NaN;
}
