import type { Range } from '../text/span.ts';

export interface Name extends Range {
  readonly name: string;
}

export interface Body extends Range {
  readonly attributes: readonly Attribute[];
  readonly blocks: readonly Block[];
}

export interface Attribute extends Range {
  readonly name: Name;
  readonly value: Expression;
}

/** From its type to its closing brace. The body's range lies between the braces. */
export interface Block extends Range {
  readonly type: Name;
  /** A label's range includes its quotes. */
  readonly labels: readonly Name[];
  readonly body: Body;
}

export interface HclFile {
  readonly body: Body;
  /** With their `#`, `//` or `/*`, without the line ending. */
  readonly comments: readonly Range[];
}

export interface HclSyntaxError extends Range {
  readonly message: string;
  /** The text may be valid: it is past one of our limits. */
  readonly overLimit?: boolean;
}

export type ParseResult<Result> = { readonly result: Result } | { readonly error: HclSyntaxError };

export type BinaryOperator = '||' | '&&' | '==' | '!=' | '<' | '<=' | '>' | '>=' | '+' | '-' | '*' | '/' | '%';

export type Expression = Range &
  (
    | { readonly kind: 'literal'; readonly value: null | boolean | number }
    | { readonly kind: 'template'; readonly style: TemplateStyle; readonly parts: readonly TemplatePart[] }
    | { readonly kind: 'variable'; readonly name: string }
    | { readonly kind: 'attribute'; readonly target: Expression; readonly name: Name }
    | { readonly kind: 'index'; readonly target: Expression; readonly key: Expression }
    /** `each` is applied to every item of the target, for which a `splat-item` stands in it. */
    | { readonly kind: 'splat'; readonly target: Expression; readonly each: Expression }
    | { readonly kind: 'splat-item' }
    | { readonly kind: 'call'; readonly name: string; readonly args: readonly Expression[]; readonly expand: boolean }
    | { readonly kind: 'tuple'; readonly items: readonly Expression[] }
    | { readonly kind: 'object'; readonly items: readonly ObjectItem[] }
    | ({ readonly kind: 'for' } & ForExpression)
    | { readonly kind: 'conditional'; readonly test: Expression; readonly yes: Expression; readonly no: Expression }
    | { readonly kind: 'unary'; readonly operator: '!' | '-'; readonly operand: Expression }
    | {
        readonly kind: 'binary';
        readonly operator: BinaryOperator;
        readonly left: Expression;
        readonly right: Expression;
      }
    | { readonly kind: 'parentheses'; readonly inner: Expression }
  );

export type ExpressionOf<Kind extends Expression['kind']> = Extract<Expression, { kind: Kind }>;

/** `bare` is an identifier used as an object's key; `file` is a whole template file. */
export type TemplateStyle = 'quoted' | 'heredoc' | 'indented-heredoc' | 'bare' | 'file';

export interface ObjectItem extends Range {
  readonly key: Expression;
  readonly value: Expression;
}

export interface ForClause {
  readonly keyName?: string;
  readonly valueName: string;
  readonly collection: Expression;
}

export interface ForExpression extends ForClause {
  /** Present when it builds an object. */
  readonly key?: Expression;
  readonly value: Expression;
  readonly grouped: boolean;
  readonly filter?: Expression;
}

/**
 * `text` is decoded, dedented and stripped already. A part as long as its range stands there character for
 * character; an escape is a part of its own, and so is each line of an indented heredoc.
 */
export type TemplatePart = Range &
  (
    | { readonly kind: 'text'; readonly text: string }
    | { readonly kind: 'interpolation'; readonly expression: Expression }
    | {
        readonly kind: 'if';
        readonly test: Expression;
        readonly yes: readonly TemplatePart[];
        readonly no: readonly TemplatePart[];
      }
    | ({ readonly kind: 'for'; readonly body: readonly TemplatePart[] } & ForClause)
  );
