import { cached } from '../../text/once.ts';
import { type Range, type Span, spanIn } from '../../text/span.ts';
import { mapOf, possibilitiesOf, string } from '../../value/access.ts';
import type { Value } from '../../value/value.ts';
import type { Scope } from '../evaluate/scope.ts';
import { constantText, dottedName, type SourceBlock, valueSpanOf } from '../source/blocks.ts';
import type { BlockView, Member } from '../types.ts';
import { Cells } from './cells.ts';
import { forEachTurns, type Turn } from './repetition.ts';
import type { Run } from './run.ts';

export interface BlockSetting {
  readonly run: Run;
  readonly source: SourceBlock;
  readonly scope: Scope;
  /** What messages call it. */
  readonly name: string;
  readonly conditional?: boolean;
  /** The `dynamic` block that made it. */
  readonly madeBy?: SourceBlock;
  /** Whether it exists rests on an unconfirmed default. */
  readonly assumed?: boolean;
}

/** `each`, or the iterator of a `dynamic` block. */
export const iteratorOf = ({ key, value }: Pick<Turn, 'key' | 'value'>): Value =>
  mapOf([
    { key: string('key'), value: key },
    { key: string('value'), value },
  ]);

export class LazyBlock implements BlockView {
  readonly span: Span;
  readonly header: Span;
  readonly dynamic: boolean;
  readonly conditional: boolean;
  readonly setting: BlockSetting;
  protected readonly cells: Cells;
  readonly #blocks = new Map<string, readonly BlockView[]>();
  #members?: Member[];

  constructor(setting: BlockSetting) {
    this.setting = setting;
    this.span = setting.source.span;
    this.header = (setting.madeBy ?? setting.source).header;
    this.dynamic = setting.madeBy !== undefined;
    this.conditional = setting.conditional ?? false;
    this.cells = new Cells(setting.run);
  }

  get members(): readonly Member[] {
    this.#members ??= membersOf(this.setting.source);
    return this.#members;
  }

  attribute(name: string, sceptical = false): Value | undefined {
    const { source, scope } = this.setting;
    const attribute = source.attributes.get(name);
    return attribute && this.cells.attribute(attribute, `${this.setting.name}.${name}`, scope, sceptical);
  }

  blocks(type: string): readonly BlockView[] {
    return cached(this.#blocks, type, () => this.#written(type).flatMap((block) => this.#expand(block)));
  }

  assumedBlocks(type: string): boolean {
    return this.#written(type).some((block) => {
      const collection = block.type === 'dynamic' ? this.#forEach(block, false) : undefined;
      return collection && possibilitiesOf(collection).some((possibility) => possibility.assumed);
    });
  }

  written(name: string): string | undefined {
    const attribute = this.setting.source.attributes.get(name);
    if (!attribute || attribute.json) return undefined;
    const { file, syntax } = attribute;
    const text = this.#textAt(file, syntax.value);
    const before = this.#textAt(file, { start: 0, end: syntax.start });
    const margin = /^[ \t]*/.exec(before.slice(before.lastIndexOf('\n') + 1))?.[0] ?? '';
    return text.includes('<<') ? undefined : text.replaceAll('\r\n', '\n').replaceAll(`\n${margin}`, '\n');
  }

  listed(name: string): readonly string[] | undefined {
    const attribute = this.setting.source.attributes.get(name);
    if (!attribute) return undefined;
    const { value } = attribute.syntax;
    const items = value.kind === 'tuple' ? value.items : [value];
    return items.map((item) => constantText(item) ?? this.#textAt(attribute.file, item));
  }

  #textAt(file: string, { start, end }: Range): string {
    return this.setting.run.shared.repository.snapshot.textOf(file).slice(start, end);
  }

  #written(type: string): SourceBlock[] {
    return this.setting.source.blocks.filter((block) => block.madeType === type);
  }

  #forEach(dynamic: SourceBlock, sceptical: boolean): Value {
    const attribute = dynamic.attributes.get('for_each');
    if (!attribute) return { kind: 'null' };
    return this.cells.attribute(attribute, `${this.setting.name}.${dynamic.label}`, this.setting.scope, sceptical);
  }

  #expand(source: SourceBlock): BlockView[] {
    const { run, scope } = this.setting;
    const name = `${this.setting.name}.${source.madeType}`;
    if (source.type !== 'dynamic') return [new LazyBlock({ run, source, scope, name })];

    const content = source.blocks.find((block) => block.type === 'content');
    if (!content) return [];
    const iterator = dottedName(source.expression('iterator')) ?? source.label;
    const admit = (count: number): boolean => run.admit(count, name, source.header);
    return forEachTurns((sceptical) => this.#forEach(source, sceptical), 'blocks', admit).map((turn) => {
      const inner = scope.bind(iterator, iteratorOf(turn));
      const { conditional, assumed } = turn;
      return new LazyBlock({ run, source: content, scope: inner, name, conditional, assumed, madeBy: source });
    });
  }
}

function membersOf(source: SourceBlock): Member[] {
  const attributes = Array.from(source.attributes, ([name, attribute]): Member => {
    const { file, json, syntax } = attribute;
    const spans = {
      span: spanIn(file, syntax),
      nameSpan: spanIn(file, syntax.name),
      valueSpan: valueSpanOf(attribute),
    };
    return { name, form: json ? 'json' : 'attribute', ...spans };
  });
  const blocks = source.blocks
    .filter((block) => !block.json || block.type === 'dynamic')
    .map((block): Member => {
      const dynamic = block.type === 'dynamic';
      const nameSpan = spanIn(block.file, (dynamic && block.syntax.labels[0]) || block.syntax.type);
      return { name: block.madeType, form: dynamic ? 'dynamic' : 'block', span: block.span, nameSpan };
    });
  return [...attributes, ...blocks].toSorted((a, b) => a.span.start - b.span.start);
}
