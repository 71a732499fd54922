export type Literal = string | number | boolean | null;

/** A pipeline is stored as nested calls: `a | f b` is `f b a`. */
export type Expression =
  | { readonly kind: 'literal'; readonly value: Literal }
  | { readonly kind: 'dot' }
  | { readonly kind: 'variable'; readonly name: string }
  /** With arguments it is a method: `.Files.Get "x"`. */
  | { readonly kind: 'field'; readonly target: Expression; readonly name: string; readonly args: readonly Expression[] }
  | Call
  | Binding;

export interface Call {
  readonly kind: 'call';
  readonly name: string;
  readonly args: readonly Expression[];
}

/** `$a := value`, `$a = value` or, in a range, `$key, $item := value`. */
export interface Binding {
  readonly kind: 'binding';
  readonly names: readonly string[];
  readonly declares: boolean;
  readonly value: Expression;
}

export interface Control {
  readonly kind: 'if' | 'with' | 'range';
  readonly subject: Expression;
  readonly body: readonly Statement[];
  readonly otherwise: readonly Statement[];
}

/** `template` and `block` are stored as calls of `include`, and trim markers are already applied to the text. */
export type Statement =
  | { readonly kind: 'text'; readonly text: string }
  | { readonly kind: 'action'; readonly expression: Expression }
  /** `break` or `continue`. */
  | { readonly kind: 'jump' }
  | Control;

export interface Template {
  readonly body: readonly Statement[];
  readonly definitions: ReadonlyMap<string, readonly Statement[]>;
}
