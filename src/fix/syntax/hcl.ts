import type { Attribute, Block, Body, Expression, HclFile, ObjectItem } from '../../hcl/ast.ts';
import { parseFile } from '../../hcl/parse.ts';
import { childExpressions, literalText } from '../../hcl/walk.ts';
import type { TextEdit } from '../../text/edits.ts';
import { memoizeWeak } from '../../util/memoize.ts';
import { code } from '../../text/prose.ts';
import { partitionPoint } from '../../util/search.ts';
import { contains, type Range } from '../../text/span.ts';
import { decline } from '../decline.ts';
import { shiftRange } from '../edits.ts';
import { compareRanges, lastStartingBy, findOverlapping } from '../ranges.ts';
import { findYamlComments } from './comments.ts';
import { indentationAt, nextLine, startsLine } from './lines.ts';
import { isHcl, type SourceText } from './source.ts';
import {
  FIXED_BREAK,
  type DocumentChange,
  type EntryContainer,
  type EditableDocument,
  type DocumentEntry,
} from './tree.ts';

/** A block, an attribute, an object's item or an expression, with a link to its parent. */
export interface HclNode extends Range {
  readonly parent?: HclNode;
  readonly block?: Block;
  readonly expression?: Expression;
  /** The entry that stands for this node in its parent's container. */
  readonly entry?: DocumentEntry;
  container?: EntryContainer;
}

type OpenContainer = EntryContainer & { readonly entries: DocumentEntry[] };

const parseHclDocument = memoizeWeak((source: SourceText): HclDocument | undefined => {
  const parsed = isHcl(source.file) ? parseFile(source.text) : undefined;
  return parsed && 'result' in parsed ? new HclDocument(source, parsed.result) : undefined;
});

export const requireHclDocument = (source: SourceText): HclDocument =>
  parseHclDocument(source) ?? decline(`${code(source.file)} is not valid HCL in native syntax, which this edit needs`);

export function* ancestry(node: HclNode | undefined): Generator<HclNode> {
  for (let here = node; here; here = here.parent) yield here;
}

/** The block or attribute at the top of the file that holds a node. */
export const findTopLevelNode = (node: HclNode | undefined): HclNode | undefined => [...ancestry(node)].at(-1);

export class HclDocument implements EditableDocument {
  readonly language = 'hcl';
  readonly source: SourceText;
  readonly text: string;
  readonly indentUnit: string;
  readonly comments: readonly Range[];
  readonly fixed: Range[] = [];
  readonly generated = [];
  readonly anchors = [];
  /** All nodes in pre-order, which is also the order of their start offsets. */
  readonly nodes: HclNode[] = [];
  readonly top: EntryContainer;

  constructor(source: SourceText, { body, comments }: HclFile) {
    this.source = source;
    this.text = source.text;
    this.comments = comments;
    const top = this.#container('file', { start: 0, end: source.text.length });
    this.#addBody(body, top, undefined);
    this.top = top;
    const firstNested = this.nodes.find(({ entry, parent, start }) => entry && parent && startsLine(this.text, start));
    this.indentUnit = (firstNested && indentationAt(this.text, firstNested.start)) || '  ';
  }

  /** The innermost node that holds the range. */
  nodeAround(range: Range): HclNode | undefined {
    return [...ancestry(lastStartingBy(this.nodes, range.start))].find((node) => contains(node, range));
  }

  /** The innermost node with just this range. */
  nodeAt(range: Range): HclNode | undefined {
    const node = this.nodeAround(range);
    return node?.start === range.start && node.end === range.end ? node : undefined;
  }

  /** The nodes that start within a range. */
  nodesIn({ start, end }: Range): HclNode[] {
    const startingBefore = (offset: number): number => partitionPoint(this.nodes, (node) => node.start < offset);
    return this.nodes.slice(startingBefore(start), startingBefore(end));
  }

  /** The places within a range that name a variable, such as `each` or that of a `for`. */
  findVariableUses(name: string | undefined, range: Range): HclNode[] {
    return this.nodesIn(range).filter(({ expression }) => expression?.kind === 'variable' && expression.name === name);
  }

  scopeAt(offset: number): unknown {
    // Within a module, a local can be read from anywhere, so it has no scope of its own.
    return [...ancestry(this.nodeAround({ start: offset, end: offset }))].find(({ parent, block }) => {
      const kind = parent?.expression?.kind;
      return kind === 'for' || kind === 'conditional' || (block && ['variable', 'dynamic'].includes(block.type.name));
    });
  }

  commentTexts(range: Range): string[] {
    const inHeredocs = findOverlapping(this.fixed, range).flatMap((heredoc) => {
      const body = nextLine(this.text, heredoc.start);
      return findYamlComments(this.text.slice(body, heredoc.end)).map((comment) => shiftRange(comment, body));
    });
    // A comment inside an interpolation of a heredoc is found both ways.
    const all = [...findOverlapping(this.comments, range), ...findOverlapping(inHeredocs, range)].toSorted(
      compareRanges,
    );
    return all
      .filter(({ start }, index) => start >= (all[index - 1]?.end ?? 0))
      .map(({ start, end }) => this.text.slice(start, end).trimEnd());
  }

  withTags = (text: string): string => text;

  interpolate = (expression: string): string => expression;

  allows = (): boolean => true;

  toEdits(changes: readonly DocumentChange[]): TextEdit[] {
    const { file, lineEnding } = this.source;
    return changes.map(({ start, end, text }) => ({
      file,
      start,
      end,
      text: text.replaceAll(FIXED_BREAK, '\n').replaceAll('\n', lineEnding),
    }));
  }

  #addBody({ attributes, blocks }: Body, container: OpenContainer, parent: HclNode | undefined): void {
    for (const member of [...attributes, ...blocks].toSorted(compareRanges)) {
      if ('type' in member) this.#addBlock(member, container, parent);
      else this.#addPair(member, container, parent);
    }
  }

  #addBlock(block: Block, container: OpenContainer, parent: HclNode | undefined): void {
    const entry = addEntry(container, block, { key: block.type });
    const body = this.#container('body', { start: block.body.start - 1, end: block.end }, entry);
    const node = { start: block.start, end: block.end, parent, block, entry, container: body };
    this.nodes.push(node);
    this.#addBody(block.body, body, node);
  }

  #addPair(pair: Attribute | ObjectItem, container: OpenContainer, parent: HclNode | undefined): void {
    const key = 'name' in pair ? pair.name : { start: pair.key.start, end: pair.key.end, name: literalText(pair.key) };
    const entry = addEntry(container, pair, { key, value: pair.value });
    const node = { start: pair.start, end: pair.end, parent, entry };
    this.nodes.push(node);
    if ('key' in pair) this.#addExpression(pair.key, node);
    this.#addExpression(pair.value, node, entry);
  }

  #addExpression(expression: Expression, parent: HclNode, holder?: DocumentEntry): void {
    const entry = parent.container?.kind === 'list' ? holder : undefined;
    const node: HclNode = { start: expression.start, end: expression.end, parent, expression, entry };
    this.nodes.push(node);
    if (expression.kind === 'object') {
      const object = (node.container = this.#container('object', expression, holder));
      for (const item of expression.items) this.#addPair(item, object, node);
    } else if (expression.kind === 'tuple') {
      const list = (node.container = this.#container('list', expression, holder));
      for (const item of expression.items) this.#addExpression(item, node, addEntry(list, item, { value: item }));
    } else {
      const isHeredoc = expression.kind === 'template' && expression.style.endsWith('heredoc');
      if (isHeredoc && expression.start >= (this.fixed.at(-1)?.end ?? 0)) this.fixed.push(expression);
      for (const child of childExpressions(expression)) this.#addExpression(child, node);
    }
  }

  #container(kind: EntryContainer['kind'], { start, end }: Range, holder?: DocumentEntry): OpenContainer {
    const container = { document: this, kind, start, end, entries: [], parentEntry: holder };
    if (holder) holder.child = container;
    return container;
  }
}

function addEntry(
  container: OpenContainer,
  { start, end }: Range,
  parts: Pick<DocumentEntry, 'key' | 'value'>,
): DocumentEntry {
  const entry = { start, end, container, index: container.entries.length, ...parts };
  container.entries.push(entry);
  return entry;
}
