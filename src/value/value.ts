// The values that every source evaluates to. A value is known, partly known or unknown, and carries marks.
//
// An unknown is kept as small as possible, so that the known parts around it can still be checked. A string keeps its known
// text around holes, a map or list that may hold more is `open`, and an unknown choice lists its `candidates`. An unknown
// with a `reference` is symbolic: we know which attribute it is, but not its content. Marks are metadata that travel with a
// value, as in Terraform's cty library. `sensitive` and `assumed` spread to whatever is computed from the value.
//
// For example, take `{ role = "${aws_iam_role.x.arn}/a", replicas = var.ha ? 3 : 1 }`. `role` is a partial string whose hole
// refers to the role's ARN. If `var.ha` has no value, `replicas` is unknown with the candidates 3 and 1. If it has only the
// default `true`, `replicas` is 3 and `assumed`. Either way a rule can check both keys, and report at their origins.
import type { Span } from '../text/span.ts';

/** Keys of maps and indexes of lists, from the top. */
export type KeyPath = readonly (string | number)[];

/** An attribute of a resource, data source or remote module: `module.net.aws_iam_role.x[0]` and `['arn']`. */
export interface Reference {
  readonly address: string;
  readonly path: KeyPath;
  /** For what was read from another unit's output: that unit, and the address that it has there. */
  readonly unit?: { readonly folder: string; readonly address: string };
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
  /** In what a chart renders: the paths of the Helm values that it was made from, whether the user or the chart set them. */
  readonly valuesPaths?: readonly KeyPath[];
}

/** A known run of a string. When `verbatim`, its characters stand one for one at `origin`. */
export interface TextPiece {
  readonly text: string;
  readonly origin?: Span;
  readonly verbatim?: boolean;
  /** The variables that its template is given and never uses, although the text has them as `$name`. */
  readonly unusedVariables?: readonly string[];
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
  /** For the default of an object variable: the `optional()` defaults that apply once a caller gives an object. */
  readonly defaultsIfGiven?: ReadonlyMap<string, Value>;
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
  /** The entry that is written earlier in the same map under the same key, and so is lost. */
  readonly replaced?: MapEntry;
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
  /** It is open only because of `unkeyed`: it is an object whose entries are all written out. */
  readonly isWrittenOut?: boolean;
}

/** Why a template cannot be rendered, whatever the values of the variables. */
export type TemplateFault =
  | { readonly kind: 'variable-not-given'; readonly name: string }
  | { readonly kind: 'not-text'; readonly found: 'list' | 'map' };

export interface UnknownValue extends Marks {
  readonly kind: 'unknown';
  /** A clause that can follow "unknown because", such as "`var.x` has no value in view". */
  readonly reason: string;
  /** What it may be, such as the branches of an unknown conditional. Each is still checked. */
  readonly candidates?: readonly Value[];
  /** Set for a variable without a value, and for each of its members. Two unknowns with the same one are equal. */
  readonly identity?: string;
  /** The function that returned it, when that is one which we do not evaluate. */
  readonly resultOf?: string;
  readonly templateFault?: TemplateFault;
  /** Set when the value is a list of unknown length that was joined with this separator. */
  readonly separator?: Value;
}

export type Value =
  NullValue | BoolValue | NumberValue | StringValue | PartialValue | ListValue | MapValue | UnknownValue;

export type Plain = null | boolean | number | string | readonly Plain[] | { readonly [key: string]: Plain };
