import type { Attribute, Block, Body, Expression } from '../../hcl/ast.ts';
import { literalText } from '../../hcl/walk.ts';
import { type Span, spanIn } from '../../text/span.ts';

/** After overrides the members of one block can come from several files, so each names its own. */
export interface SourceAttribute {
  readonly file: string;
  readonly json: boolean;
  readonly syntax: Attribute;
}

export class SourceBlock {
  readonly file: string;
  readonly json: boolean;
  readonly syntax: Block;
  readonly #overrides: SourceBlock[] = [];
  #attributes?: Map<string, SourceAttribute>;
  #blocks?: SourceBlock[];

  constructor(file: string, json: boolean, syntax: Block) {
    this.file = file;
    this.json = json;
    this.syntax = syntax;
  }

  get type(): string {
    return this.syntax.type.name;
  }

  /** The last label: the name of a resource or a variable, the type that a `dynamic` makes. */
  get label(): string {
    return this.syntax.labels.at(-1)?.name ?? '';
  }

  /** The type of the blocks that it stands for. */
  get effectiveType(): string {
    return this.type === 'dynamic' ? this.label : this.type;
  }

  get span(): Span {
    return spanIn(this.file, this.syntax);
  }

  get header(): Span {
    const { type, labels } = this.syntax;
    const last = labels.at(-1) ?? type;
    // In JSON the type and the labels are keys at different levels, with other blocks between them.
    return { file: this.file, start: this.json ? last.start : type.start, end: last.end };
  }

  get attributes(): ReadonlyMap<string, SourceAttribute> {
    this.#attributes ??= new Map([
      ...sourceAttributeEntries(this.syntax.body, this.file, this.json),
      ...this.#overrides.flatMap((override) => [...override.attributes]),
    ]);
    return this.#attributes;
  }

  /** An override's nested blocks replace all those of their type, except `lifecycle`, which is merged. */
  get blocks(): readonly SourceBlock[] {
    if (this.#blocks) return this.#blocks;
    let blocks = this.syntax.body.blocks.map((block) => new SourceBlock(this.file, this.json, block));
    for (const override of this.#overrides) {
      const lifecycle = blocks.find((block) => block.type === 'lifecycle');
      const added: SourceBlock[] = [];
      for (const block of override.blocks) {
        if (lifecycle && block.type === 'lifecycle') lifecycle.overrideWith(block);
        else added.push(block);
      }
      const replaced = new Set(added.map((block) => block.effectiveType));
      blocks = [...blocks.filter((block) => !replaced.has(block.effectiveType)), ...added];
    }
    this.#blocks = blocks;
    return blocks;
  }

  overrideWith(override: SourceBlock): void {
    this.#overrides.push(override);
    this.#attributes = undefined;
    this.#blocks = undefined;
  }

  expression(name: string): Expression | undefined {
    // Of most blocks only one or two arguments are ever looked at, which is not worth a map.
    if (this.#overrides.length > 0) return this.attributes.get(name)?.syntax.value;
    return this.syntax.body.attributes.findLast((attribute) => attribute.name.name === name)?.value;
  }

  /** An argument that Terraform wants as a constant. */
  constant(name: string): string | undefined {
    return constantText(this.expression(name));
  }
}

export const sourceAttributeEntries = (body: Body, file: string, json: boolean): [string, SourceAttribute][] =>
  body.attributes.map((syntax) => [syntax.name.name, { file, json, syntax }]);

export const attributeValueSpan = ({ file, syntax }: SourceAttribute): Span => spanIn(file, syntax.value);

export function constantText(expression: Expression | undefined): string | undefined {
  if (expression?.kind === 'parentheses') return constantText(expression.inner);
  if (expression?.kind === 'literal') return expression.value === null ? undefined : String(expression.value);
  return literalText(expression);
}

/** A name, or two joined by a dot, bare or in quotes: `helm.eu`. */
export function dottedName(expression: Expression | undefined): string | undefined {
  if (expression?.kind === 'variable') return expression.name;
  if (expression?.kind === 'index') return dottedName(expression.target);
  if (expression?.kind !== 'attribute') return constantText(expression);
  return expression.target.kind === 'variable' ? `${expression.target.name}.${expression.name.name}` : undefined;
}
