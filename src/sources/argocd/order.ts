// The order that sync waves give. Waves order only what one Application applies, so two parts are compared where their
// lines of parents split. For example, two releases are ordered by the waves of their Applications if one root applies both.
import { textOf } from '../../value/access.ts';
import { fieldAt, textAt } from '../../value/fields.ts';
import type { ObjectDocument } from '../gitops/documents.ts';
import type { ApplicationNode } from './tree.ts';

/** An object that `parent` applies. For a release, the object is its Application. */
export interface Position {
  readonly document: ObjectDocument;
  readonly parent?: ApplicationNode;
}

const listLine = (position: Position): Position[] => [
  ...(position.parent ? listLine({ document: position.parent.applied, parent: position.parent.parent }) : []),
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
  const [line, otherLine] = [listLine(first), listLine(second)];
  // Argo CD often manages itself, but it is installed before it can apply anything.
  if (/argo-?cd/.test(textAt(second.document.body, 'metadata', 'name') ?? '')) return NaN;
  const split = line.findIndex(({ document }, at) => document !== otherLine[at]?.document);
  const [own, other] = [line[split], otherLine[split]];
  return own?.parent && own.parent === other?.parent ? readWave(own.document) - readWave(other.document) : NaN;
}
