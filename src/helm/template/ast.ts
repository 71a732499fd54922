export type Literal = string | number | boolean | null;

/** A pipeline is stored as nested calls: `a | f b` is `f b a`. */
export type GoExpression =
  | { readonly kind: 'literal'; readonly value: Literal }
  | { readonly kind: 'dot' }
  | { readonly kind: 'variable'; readonly name: string }
  /** With arguments it is a method: `.Files.Get "x"`. */
  | {
      readonly kind: 'field';
      readonly target: GoExpression;
      readonly name: string;
      readonly args: readonly GoExpression[];
    }
  | GoCall
  | GoBinding;

export interface GoCall {
  readonly kind: 'call';
  readonly name: string;
  readonly args: readonly GoExpression[];
}

/** `$a := value`, `$a = value` or, in a range, `$key, $item := value`. */
export interface GoBinding {
  readonly kind: 'binding';
  readonly names: readonly string[];
  readonly declares: boolean;
  readonly value: GoExpression;
}

export interface GoControl {
  readonly kind: 'if' | 'with' | 'range';
  readonly subject: GoExpression;
  readonly body: readonly GoStatement[];
  readonly otherwise: readonly GoStatement[];
}

/** `template` and `block` are stored as calls of `include`, and trim markers are already applied to the text. */
export type GoStatement =
  | { readonly kind: 'text'; readonly text: string; readonly offset: number }
  | { readonly kind: 'action'; readonly expression: GoExpression }
  /** `break` or `continue`. */
  | { readonly kind: 'jump' }
  | GoControl;

export interface GoTemplate {
  readonly body: readonly GoStatement[];
  readonly definitions: ReadonlyMap<string, readonly GoStatement[]>;
}
