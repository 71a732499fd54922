import { compareVersions } from '../../catalog/constraint.ts';
import type { Catalog } from '../../catalog/types.ts';
import type { FixStep } from '../../findings/intent.ts';
import type { Span } from '../../text/span.ts';
import type { Value } from '../../value/value.ts';
import type { ClusterContents } from './inventory.ts';
import { readVersionText, type Part } from './parts.ts';

/** A step before it has been proved. */
export interface Task {
  /** The row of the table that it belongs to. */
  readonly part: Part;
  readonly title: string;
  readonly why: string;
  readonly span: Span;
  /** The version that the part has afterwards. */
  readonly version?: string;
  /** The version is that of the release's image, not of its chart. */
  readonly isImageTag?: boolean;
  /** Undefined when we have no edit for it. */
  readonly edit?: { readonly effect: string; readonly steps: readonly FixStep[] };
  /** A person must do it, although we know the edit. */
  readonly isManual?: boolean;
  /** It is due only once the other tasks of its part are done, so it takes a later stage. */
  readonly waitsForStage?: boolean;
  /** Tasks of one cluster that have the same bundle are written together or not at all. */
  readonly bundle?: string;
}

/** A cluster at some point of its upgrade. */
export interface Position {
  readonly contents: ClusterContents;
  readonly catalog: Catalog;
  /** The control plane's minor. */
  readonly minor: string;
  /** The versions that earlier steps leave to a person to write, by the part's key. The text does not have them. */
  readonly assumedVersions: ReadonlyMap<string, string>;
}

export function findCurrentVersion(part: Part, assumedVersions: Position['assumedVersions']): string | undefined {
  const [written, assumed] = [readVersionText(part), assumedVersions.get(part.key)];
  return assumed !== undefined && compareVersions(written ?? '', assumed) <= 0 ? assumed : written;
}

export const formatBothSides = (minor: string, next: string): string =>
  minor === next ? minor : `both ${minor} and ${next}`;

/** Where to show a task that is about a part's version. */
export const locateVersion = ({ version, declared }: Part): Span => version?.origin ?? declared.at;

/** Gives a value a new text where it was typed. Of `"v${var.release}"`, it is the variable's value that changes. */
export function rewriteVersion(old: Value, text: string): FixStep {
  const pieces = old.kind === 'string' ? (old.pieces ?? []) : [];
  if (old.kind === 'string' && pieces.length > 1) {
    let start = 0;
    for (const piece of pieces) {
      const end = start + piece.text.length;
      const [before, after] = [old.value.slice(0, start), old.value.slice(end)];
      if (/\d/.test(piece.text) && text.startsWith(before) && text.endsWith(after)) {
        return { kind: 'replace-text', old, start, end, text: text.slice(start, text.length - after.length) };
      }
      start = end;
    }
  }
  return { kind: 'replace-value', old, value: { data: text } };
}
