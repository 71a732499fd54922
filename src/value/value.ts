import type { Span } from '../text/span.ts';

/** Keys of maps and indexes of lists, from the top. */
export type KeyPath = readonly (string | number)[];

/** An attribute of a resource, data source or remote module: `module.net.aws_iam_role.x[0]` and `['arn']`. */
export interface Reference {
  readonly address: string;
  readonly path: KeyPath;
}

export interface Marks {
  /** The expression, or YAML node, that wrote it. Passing through a local, a variable or `merge` keeps it. */
  readonly origin?: Span;
  /** Where it was read from. An unknown value with a reference is a symbol; a known one can have one too. */
  readonly reference?: Reference;
  /** Never to be shown. Holds for all that is inside it. */
  readonly sensitive?: boolean;
  /** Rests on a variable's default that nothing in view confirms: it can show a wrong key, but proves no absence. */
  readonly assumed?: boolean;
  /** Present in only one branch of a condition that is unknown. */
  readonly conditional?: boolean;
  /** It is, or holds, a YAML anchor that an alias uses: it has an effect wherever it stands. */
  readonly aliased?: boolean;
}

/** A known run of a string. When `verbatim`, its characters stand one for one at `origin`. */
export interface TextPiece {
  readonly text: string;
  readonly origin?: Span;
  readonly verbatim?: boolean;
  readonly sensitive?: boolean;
}

export type Piece = TextPiece | { readonly hole: Value };

/** What `yamlencode` or `jsonencode` was given, so that decoding gets the origins back. */
export interface Encoded {
  readonly format: 'yaml' | 'json';
  readonly value: Value;
}

export interface NullValue extends Marks {
  readonly kind: 'null';
}

export interface BoolValue extends Marks {
  readonly kind: 'bool';
  readonly value: boolean;
}

export interface NumberValue extends Marks {
  readonly kind: 'number';
  readonly value: number;
}

export interface StringValue extends Marks {
  readonly kind: 'string';
  readonly value: string;
  /** Where each run of it was typed; absent for a computed string. */
  readonly pieces?: readonly TextPiece[];
  readonly encodes?: Encoded;
}

/** A string with holes: `"${oidc}:sub"`. */
export interface PartialValue extends Marks {
  readonly kind: 'partial';
  readonly pieces: readonly Piece[];
  readonly encodes?: Encoded;
}

export interface ListValue extends Marks {
  readonly kind: 'list';
  readonly items: readonly Value[];
  /** A Terraform set: sorted, without duplicates. */
  readonly set?: boolean;
  /** A Terraform list or set rather than a tuple, which matters to `==`. */
  readonly typed?: boolean;
  /** It may hold more items, anywhere, so its length and indexes are unknown. */
  readonly open?: boolean;
  /** It is open only because its conditional items may be absent: it holds none that is not listed. */
  readonly exhaustive?: boolean;
}

export interface MapEntry {
  readonly key: StringValue;
  readonly value: Value;
}

export interface MapValue extends Marks {
  readonly kind: 'map';
  readonly entries: ReadonlyMap<string, MapEntry>;
  /** A Terraform map rather than an object, which matters to `==`. */
  readonly typed?: boolean;
  /** It may hold more keys. */
  readonly open?: boolean;
  /** It is open only because its conditional entries may be absent: it holds none that is not listed. */
  readonly exhaustive?: boolean;
  /** Entries whose key is only part known, as in a trust policy's conditions. A map with any is open. */
  readonly unkeyed?: readonly { readonly key: Value; readonly value: Value }[];
}

export interface UnknownValue extends Marks {
  readonly kind: 'unknown';
  /** Follows "unknown because": "`var.x` has no value in view". */
  readonly reason: string;
  /** What it may be, such as the branches of an unknown conditional. Each is still checked. */
  readonly candidates?: readonly Value[];
  /** The function that returned it, when that is one which we do not evaluate. */
  readonly resultOf?: string;
  /** It is a list of unknown length, joined by this. */
  readonly separator?: Value;
}

export type Value =
  NullValue | BoolValue | NumberValue | StringValue | PartialValue | ListValue | MapValue | UnknownValue;

export type Plain = null | boolean | number | string | readonly Plain[] | { readonly [key: string]: Plain };
