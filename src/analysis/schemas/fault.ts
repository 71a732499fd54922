import type { Schema } from '../../catalog/apis/format.ts';
import type { Span } from '../../text/span.ts';
import type { KeyPath, Plain, StringValue, Value } from '../../value/value.ts';

/** A value in an object. It carries the `assumed`, `conditional` and `sensitive` marks of everything around it. */
export interface Located {
  readonly path: KeyPath;
  readonly value: Value;
  /** Its own key. An item of a list, and the object itself, have none. */
  readonly key?: StringValue;
  /** Where the nearest key at or above it was typed. */
  readonly keySpan?: Span;
}

export type FaultDetail =
  | { readonly kind: 'unknown-field'; readonly suggestions: readonly KeyPath[] }
  /** The value is the object that lacks the field. */
  | { readonly kind: 'missing-field'; readonly name: string }
  | { readonly kind: 'wrong-type'; readonly expected: NonNullable<Schema['type']> }
  | { readonly kind: 'not-listed'; readonly allowed: readonly Plain[] }
  /** `requirement` follows the path in a sentence: "must be at most 10". */
  | { readonly kind: 'constraint'; readonly requirement: string }
  | { readonly kind: 'rule'; readonly message: string };

/** One reason for which the API server refuses an object, or drops a part of it. */
export type SchemaFault = Located & FaultDetail;
