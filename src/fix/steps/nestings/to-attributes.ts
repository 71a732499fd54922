import type { Nesting } from '../../../findings/intent.ts';
import type { Expression } from '../../../hcl/ast.ts';
import { indent } from '../../../hcl/print.ts';
import { code } from '../../../text/prose.ts';
import { contains, type Range } from '../../../text/span.ts';
import { decline } from '../../decline.ts';
import type { Draft } from '../../draft.ts';
import type { HclDocument } from '../../syntax/hcl.ts';
import { bracketed, joinLines, type Item } from '../../syntax/items.ts';
import { indentationAt } from '../../syntax/lines.ts';
import { type Change, type Container, endsWithHeredoc, entriesNamed, type Entry } from '../../syntax/tree.ts';
import { asLines, commentsAround, commentsBetween, copyOf, startOf } from './copy.ts';

const isDynamic = (entry: Entry): boolean => entry.key?.name === 'dynamic';
const bodyOf = (entry: Entry | undefined): Container =>
  entry?.child ?? decline('a `dynamic` block has no `content` block');

/** Rewrites nested blocks as objects and lists of objects. A block's body is a valid object, so its text is kept. */
export class AttributeWriter {
  readonly #document: HclDocument;

  constructor(document: HclDocument) {
    this.#document = document;
  }

  convert(draft: Draft, body: Container, nestings: readonly Nesting[]): void {
    for (const change of this.#objectChanges(body, nestings)) draft.replace(this.#document, change, change.text);
    for (const nesting of nestings.filter(({ fields }) => fields)) {
      const blocks = this.#blocksOf(body, nesting);
      const [first] = blocks;
      if (!first) continue;
      const list = this.#list(blocks);
      for (const block of blocks) draft.remove(block, startOf(block));
      draft.insert(body, [{ ...list, text: `${nesting.attribute} = ${list.text}`, apart: true }], first.index);
    }
  }

  #blocksOf(body: Container, { block, attribute }: Nesting): Entry[] {
    const typeOf = (entry: Entry): string | undefined =>
      isDynamic(entry) ? this.#document.nodeAt(entry)?.block?.labels[0]?.name : entry.key?.name;
    const blocks = body.entries.filter((entry) => !entry.value && typeOf(entry) === block);
    const isTaken = blocks.length > 0 && entriesNamed(body, attribute).some(({ value }) => value);
    return isTaken ? decline(`both a ${code(block)} block and a ${code(attribute)} attribute are written`) : blocks;
  }

  /** For the blocks that stand once. */
  #objectChanges(body: Container, nestings: readonly Nesting[]): Change[] {
    return nestings.flatMap((nesting): Change[] => {
      const [block, another] = nesting.fields ? [] : this.#blocksOf(body, nesting);
      if (!block) return [];
      if (another) decline(`there are several ${code(nesting.block)} blocks, and the attribute holds only one`);
      const { attribute, inner = [] } = nesting;
      if (!isDynamic(block)) {
        const header = { start: block.start, end: bodyOf(block).start, text: `${attribute} = ` };
        return [header, ...this.#objectChanges(bodyOf(block), inner)];
      }
      const loop = this.#loop(block, inner);
      const margin = indentationAt(this.#document.text, block.start);
      const text = indent(`${loop.above}${attribute} = one(${loop.text})`, margin).trimStart();
      return [{ start: block.start, end: block.end, text }];
    });
  }

  /** One list for each run of plain blocks and each `dynamic` block, joined in their order. */
  #list(blocks: readonly Entry[]): Item {
    const runs: Entry[][] = [];
    for (const block of blocks) {
      const run = runs.at(-1);
      if (run?.[0] && !isDynamic(run[0]) && !isDynamic(block)) run.push(block);
      else runs.push([block]);
    }
    const lists = runs.map((run) => this.#listOf(run));
    const [only] = lists;
    if (only && lists.length === 1) return only;
    return { text: `concat(\n${indent(joinLines(lists, 'after'), this.#document.unit)}\n)` };
  }

  #listOf(run: readonly Entry[]): Item {
    const [first] = run;
    if (first && isDynamic(first)) {
      const { above, after } = commentsAround(first);
      const loop = this.#loop(first, []);
      return { above: above + loop.above, text: loop.text, after };
    }
    const objects = run.map((block) => ({ ...commentsAround(block), text: copyOf(this.#document, bodyOf(block)) }));
    return { text: bracketed(objects, { document: this.#document, kind: 'list', inline: false }) };
  }

  #loop(dynamic: Entry, inner: readonly Nesting[]): { above: string; text: string } {
    const document = this.#document;
    const part = (name: string): Entry | undefined => entriesNamed(bodyOf(dynamic), name)[0];
    const content = bodyOf(part('content'));
    const collection = part('for_each')?.value ?? decline('a `dynamic` block has no `for_each`');
    const named = part('iterator')?.value;
    const iterator = named ? copyOf(document, named) : (document.nodeAt(dynamic)?.block?.labels[0]?.name ?? '');

    const uses = this.#usesOf(iterator, content);
    const hasKey = uses.some(({ text }) => text === 'key');
    const renames = hasKey ? uses : uses.map((use) => ({ ...use, text: iterator }));
    const nested = this.#objectChanges(content, inner);
    if (nested.some((change) => uses.some((use) => contains(change, use))))
      decline('a nested `dynamic` block uses the iterator of the one around it');

    const source = copyOf(document, collection);
    if (endsWithHeredoc(source))
      decline('the `for_each` of a `dynamic` block ends with a heredoc, which nothing may follow on its line');
    // `terraform fmt` takes `in(` for a call, and allows no space there.
    const head = `for ${hasKey ? 'key, value' : iterator} in${source.startsWith('(') ? '' : ' '}${source}`;
    const loop = `${head} : ${copyOf(document, content, [...renames, ...nested])}`;
    return {
      above: asLines(commentsBetween(document, dynamic, [collection, content])),
      text: `[\n${indent(loop, document.unit)}\n]`,
    };
  }

  /** Each `iterator.key` and `iterator.value`, with the last name as its text. */
  #usesOf(iterator: string, content: Range): Change[] {
    const inside = this.#document.nodesIn(content);
    const isTaken = (name: string): boolean => [iterator, 'key', 'value'].includes(name);
    if (inside.flatMap(({ expression }) => namesBoundBy(expression)).some(isTaken))
      decline('a `for` expression inside a `dynamic` block already uses a name that the converted loop needs');
    return this.#document.usesOf(iterator, content).map(({ parent }) => {
      const use = parent?.expression;
      if (use?.kind !== 'attribute')
        decline('a `dynamic` block uses its iterator other than through `.key` and `.value`');
      return { start: use.start, end: use.end, text: use.name.name };
    });
  }
}

function namesBoundBy(expression: Expression | undefined): string[] {
  const candidates = expression?.kind === 'template' ? expression.parts : [expression];
  return candidates.flatMap((loop) => (loop?.kind === 'for' ? [loop.keyName ?? '', loop.valueName] : []));
}
