import type { NestedSetting } from '../../../findings/intent.ts';
import type { Expression } from '../../../hcl/ast.ts';
import { indent } from '../../../hcl/print.ts';
import { code } from '../../../text/prose.ts';
import { contains, type Range } from '../../../text/span.ts';
import { decline } from '../../decline.ts';
import type { EditDraft } from '../../draft.ts';
import type { HclDocument } from '../../syntax/hcl.ts';
import { printInBrackets, joinLines, type PrintedEntry } from '../../syntax/items.ts';
import { indentationAt } from '../../syntax/lines.ts';
import {
  type DocumentChange,
  type EntryContainer,
  endsWithHeredoc,
  entriesNamed,
  type DocumentEntry,
} from '../../syntax/tree.ts';
import { asLines, commentsAround, commentsBetween, copyDedented, entryStartWithComments } from './copy.ts';

const isDynamic = (entry: DocumentEntry): boolean => entry.key?.name === 'dynamic';
const requireBody = (entry: DocumentEntry | undefined): EntryContainer =>
  entry?.child ?? decline('a `dynamic` block has no `content` block');

/** Rewrites nested blocks as objects and lists of objects. A block's body is a valid object, so its text is kept. */
export class AttributeWriter {
  readonly #document: HclDocument;

  constructor(document: HclDocument) {
    this.#document = document;
  }

  convert(draft: EditDraft, body: EntryContainer, nestings: readonly NestedSetting[]): void {
    for (const change of this.#objectChanges(body, nestings)) draft.replace(this.#document, change, change.text);
    for (const nesting of nestings.filter(({ fields }) => fields)) {
      const blocks = this.#findBlocks(body, nesting);
      const [first] = blocks;
      if (!first) continue;
      const list = this.#printList(blocks);
      for (const block of blocks) draft.remove(block, entryStartWithComments(block));
      draft.insert(
        body,
        [{ ...list, text: `${nesting.attribute} = ${list.text}`, needsBlankLines: true }],
        first.index,
      );
    }
  }

  #findBlocks(body: EntryContainer, { block, attribute }: NestedSetting): DocumentEntry[] {
    const blockType = (entry: DocumentEntry): string | undefined =>
      isDynamic(entry) ? this.#document.nodeAt(entry)?.block?.labels[0]?.name : entry.key?.name;
    const blocks = body.entries.filter((entry) => !entry.value && blockType(entry) === block);
    const isTaken = blocks.length > 0 && entriesNamed(body, attribute).some(({ value }) => value);
    return isTaken ? decline(`both a ${code(block)} block and a ${code(attribute)} attribute are written`) : blocks;
  }

  /** Converts the blocks that cannot be repeated into objects. */
  #objectChanges(body: EntryContainer, nestings: readonly NestedSetting[]): DocumentChange[] {
    return nestings.flatMap((nesting): DocumentChange[] => {
      const [block, another] = nesting.fields ? [] : this.#findBlocks(body, nesting);
      if (!block) return [];
      if (another) decline(`there are several ${code(nesting.block)} blocks, and the attribute holds only one`);
      const { attribute, inner = [] } = nesting;
      if (!isDynamic(block)) {
        const header = { start: block.start, end: requireBody(block).start, text: `${attribute} = ` };
        return [header, ...this.#objectChanges(requireBody(block), inner)];
      }
      const loop = this.#printForExpression(block, inner);
      const margin = indentationAt(this.#document.text, block.start);
      const text = indent(`${loop.above}${attribute} = one(${loop.text})`, margin).trimStart();
      return [{ start: block.start, end: block.end, text }];
    });
  }

  /** One list for each run of plain blocks and each `dynamic` block, joined in their order. */
  #printList(blocks: readonly DocumentEntry[]): PrintedEntry {
    const runs: DocumentEntry[][] = [];
    for (const block of blocks) {
      const run = runs.at(-1);
      if (run?.[0] && !isDynamic(run[0]) && !isDynamic(block)) run.push(block);
      else runs.push([block]);
    }
    const lists = runs.map((run) => this.#printRun(run));
    const [only] = lists;
    if (only && lists.length === 1) return only;
    return { text: `concat(\n${indent(joinLines(lists, 'after'), this.#document.indentUnit)}\n)` };
  }

  #printRun(run: readonly DocumentEntry[]): PrintedEntry {
    const [first] = run;
    if (first && isDynamic(first)) {
      const { above, after } = commentsAround(first);
      const loop = this.#printForExpression(first, []);
      return { above: above + loop.above, text: loop.text, after };
    }
    const objects = run.map((block) => ({
      ...commentsAround(block),
      text: copyDedented(this.#document, requireBody(block)),
    }));
    return { text: printInBrackets(objects, { document: this.#document, kind: 'list', inline: false }) };
  }

  #printForExpression(dynamic: DocumentEntry, inner: readonly NestedSetting[]): { above: string; text: string } {
    const document = this.#document;
    const part = (name: string): DocumentEntry | undefined => entriesNamed(requireBody(dynamic), name)[0];
    const content = requireBody(part('content'));
    const collection = part('for_each')?.value ?? decline('a `dynamic` block has no `for_each`');
    const named = part('iterator')?.value;
    const iterator = named ? copyDedented(document, named) : (document.nodeAt(dynamic)?.block?.labels[0]?.name ?? '');

    const uses = this.#findIteratorUses(iterator, content);
    const hasKey = uses.some(({ text }) => text === 'key');
    const renames = hasKey ? uses : uses.map((use) => ({ ...use, text: iterator }));
    const nested = this.#objectChanges(content, inner);
    if (nested.some((change) => uses.some((use) => contains(change, use))))
      decline('a nested `dynamic` block uses the iterator of the one around it');

    const source = copyDedented(document, collection);
    if (endsWithHeredoc(source))
      decline('the `for_each` of a `dynamic` block ends with a heredoc, which nothing may follow on its line');
    // `terraform fmt` takes `in(` for a call, and allows no space there.
    const head = `for ${hasKey ? 'key, value' : iterator} in${source.startsWith('(') ? '' : ' '}${source}`;
    const loop = `${head} : ${copyDedented(document, content, [...renames, ...nested])}`;
    return {
      above: asLines(commentsBetween(document, dynamic, [collection, content])),
      text: `[\n${indent(loop, document.indentUnit)}\n]`,
    };
  }

  /** Each `iterator.key` and `iterator.value`, with the last name as its text. */
  #findIteratorUses(iterator: string, content: Range): DocumentChange[] {
    const inside = this.#document.nodesIn(content);
    const isTaken = (name: string): boolean => [iterator, 'key', 'value'].includes(name);
    if (inside.flatMap(({ expression }) => namesBoundBy(expression)).some(isTaken))
      decline('a `for` expression inside a `dynamic` block already uses a name that the converted loop needs');
    return this.#document.findVariableUses(iterator, content).map(({ parent }) => {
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
