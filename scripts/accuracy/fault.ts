import { createHash } from 'node:crypto';
import type { TextEdit } from '../../src/text/edits.ts';

export interface Fault {
  /** The row that it is counted in. */
  readonly kind: string;
  /** The root module that is scanned for it. */
  readonly root: string;
  readonly description: string;
  readonly edits: readonly [TextEdit, ...TextEdit[]];
}

/** A place where no fault of this kind is planted. */
export interface Exclusion {
  readonly kind: string;
  readonly why: string;
}

export type Planting = Fault | Exclusion;

/** Seeded by name and not by turn, so that one more site leaves the choices at all others alone. */
export function pick<Item>(items: readonly Item[], seed: string): Item | undefined {
  return items[createHash('sha256').update(seed).digest().readUInt32BE() % items.length];
}
