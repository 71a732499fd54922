import { getOrCreate } from '../../util/memoize.ts';
import { type Range, type Span, spanIn } from '../../text/span.ts';
import { mapFromEntries, possibleValues, string } from '../../value/access.ts';
import type { Value } from '../../value/value.ts';
import type { EvaluationScope } from '../evaluate/scope.ts';
import { constantText, dottedName, type SourceBlock, attributeValueSpan } from '../source/blocks.ts';
import type { BlockView, BlockMember } from '../types.ts';
import { LazyValueCache } from './lazy-value-cache.ts';
import { expandForEach, type Iteration } from './iterations.ts';
import type { ConfigurationState } from './state.ts';

export interface BlockContext {
  readonly run: ConfigurationState;
  readonly source: SourceBlock;
  readonly scope: EvaluationScope;
  /** What messages call it. */
  readonly name: string;
  readonly conditional?: boolean;
  /** The `dynamic` block that made it. */
  readonly dynamicBlock?: SourceBlock;
  /** Whether it exists rests on an unconfirmed default. */
  readonly assumed?: boolean;
}

/** `each`, or the iterator of a `dynamic` block. */
export const iteratorValue = ({ key, value }: Pick<Iteration, 'key' | 'value'>): Value =>
  mapFromEntries([
    { key: string('key'), value: key },
    { key: string('value'), value },
  ]);

export class LazyBlock implements BlockView {
  readonly span: Span;
  readonly header: Span;
  readonly dynamic: boolean;
  readonly conditional: boolean;
  readonly context: BlockContext;
  protected readonly lazyValues: LazyValueCache;
  readonly #blocks = new Map<string, readonly BlockView[]>();
  #members?: BlockMember[];

  constructor(context: BlockContext) {
    this.context = context;
    this.span = context.source.span;
    this.header = (context.dynamicBlock ?? context.source).header;
    this.dynamic = context.dynamicBlock !== undefined;
    this.conditional = context.conditional ?? false;
    this.lazyValues = new LazyValueCache(context.run);
  }

  get members(): readonly BlockMember[] {
    this.#members ??= listBlockMembers(this.context.source);
    return this.#members;
  }

  attribute(name: string, defaultsAreUnknown = false): Value | undefined {
    const { source, scope } = this.context;
    const attribute = source.attributes.get(name);
    return attribute && this.lazyValues.attribute(attribute, `${this.context.name}.${name}`, scope, defaultsAreUnknown);
  }

  blocks(type: string): readonly BlockView[] {
    return getOrCreate(this.#blocks, type, () => this.#sourceBlocks(type).flatMap((block) => this.#expand(block)));
  }

  areBlocksAssumed(type: string): boolean {
    return this.#sourceBlocks(type).some((block) => {
      const collection = block.type === 'dynamic' ? this.#forEach(block, false) : undefined;
      return collection && possibleValues(collection).some((possibility) => possibility.assumed);
    });
  }

  attributeSourceText(name: string): string | undefined {
    const attribute = this.context.source.attributes.get(name);
    if (!attribute || attribute.json || this.context.run.wrapper?.generatedFrom.has(attribute.file)) return undefined;
    const { file, syntax } = attribute;
    const text = this.#textAt(file, syntax.value);
    const before = this.#textAt(file, { start: 0, end: syntax.start });
    const margin = /^[ \t]*/.exec(before.slice(before.lastIndexOf('\n') + 1))?.[0] ?? '';
    return text.includes('<<') ? undefined : text.replaceAll('\r\n', '\n').replaceAll(`\n${margin}`, '\n');
  }

  listedNames(name: string): readonly string[] | undefined {
    const attribute = this.context.source.attributes.get(name);
    if (!attribute) return undefined;
    const { value } = attribute.syntax;
    const items = value.kind === 'tuple' ? value.items : [value];
    return items.map((item) => constantText(item) ?? this.#textAt(attribute.file, item));
  }

  #textAt(file: string, { start, end }: Range): string {
    return this.context.run.shared.repository.snapshot.textOf(file).slice(start, end);
  }

  #sourceBlocks(type: string): SourceBlock[] {
    return this.context.source.blocks.filter((block) => block.effectiveType === type);
  }

  #forEach(dynamic: SourceBlock, defaultsAreUnknown: boolean): Value {
    const attribute = dynamic.attributes.get('for_each');
    if (!attribute) return { kind: 'null' };
    return this.lazyValues.attribute(
      attribute,
      `${this.context.name}.${dynamic.label}`,
      this.context.scope,
      defaultsAreUnknown,
    );
  }

  #expand(source: SourceBlock): BlockView[] {
    const { run, scope } = this.context;
    const name = `${this.context.name}.${source.effectiveType}`;
    if (source.type !== 'dynamic') return [new LazyBlock({ run, source, scope, name })];

    const content = source.blocks.find((block) => block.type === 'content');
    if (!content) return [];
    const iterator = dottedName(source.expression('iterator')) ?? source.label;
    const mayCreate = (count: number): boolean => run.reserveInstances(count, name, source.header);
    return expandForEach((defaultsAreUnknown) => this.#forEach(source, defaultsAreUnknown), 'blocks', mayCreate).map(
      (iteration) => {
        const inner = scope.bind(iterator, iteratorValue(iteration));
        const { conditional, assumed } = iteration;
        return new LazyBlock({ run, source: content, scope: inner, name, conditional, assumed, dynamicBlock: source });
      },
    );
  }
}

function listBlockMembers(source: SourceBlock): BlockMember[] {
  const attributes = Array.from(source.attributes, ([name, attribute]): BlockMember => {
    const { file, json, syntax } = attribute;
    const spans = {
      span: spanIn(file, syntax),
      nameSpan: spanIn(file, syntax.name),
      valueSpan: attributeValueSpan(attribute),
    };
    return { name, form: json ? 'json' : 'attribute', ...spans };
  });
  const blocks = source.blocks
    .filter((block) => !block.json || block.type === 'dynamic')
    .map((block): BlockMember => {
      const dynamic = block.type === 'dynamic';
      const nameSpan = spanIn(block.file, (dynamic && block.syntax.labels[0]) || block.syntax.type);
      return { name: block.effectiveType, form: dynamic ? 'dynamic' : 'block', span: block.span, nameSpan };
    });
  return [...attributes, ...blocks].toSorted((a, b) => a.span.start - b.span.start);
}
