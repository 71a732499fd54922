import type { FactTag } from './types.ts';

/** The facts that only the list of rendered objects needs. They are the largest, so they are loaded or derived on demand. */
export const MANIFEST_TAGS: ReadonlySet<string> = new Set<FactTag>([
  'manifest',
  'manifest-given',
  'manifest-gap',
  'manifest-term',
  'manifest-default',
  'dependency',
  'bundled',
  'bundled-release',
]);
