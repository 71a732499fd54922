import { isMap, isScalar, isSeq, type ParsedNode, type Scalar, type YAMLMap, type YAMLSeq } from 'yaml';
import type { ExpressionOf } from '../../hcl/ast.ts';
import type { TextEdit } from '../../text/edits.ts';
import { getOrCreate } from '../../util/memoize.ts';
import type { Range } from '../../text/span.ts';
import { parseYaml } from '../../value/yaml-document.ts';
import { decline, unlessDeclined } from '../decline.ts';
import { lastStartingBy, findOverlapping } from '../ranges.ts';
import { findYamlComments } from './comments.ts';
import { indentationAt, nextLine } from './lines.ts';
import { isModuleJson, type SourceText } from './source.ts';
import type { DocumentChange, EntryContainer, EditableDocument, DocumentEntry } from './tree.ts';
import { YamlView } from './yaml-view.ts';

export interface YamlScalar extends Range {
  readonly node: Scalar.Parsed;
  /** It stands inside brackets. */
  readonly flow: boolean;
  /** It, or a node around it, has an anchor. */
  readonly anchored: boolean;
  readonly keyedEntry?: DocumentEntry;
}

type Context = Pick<YamlScalar, 'flow' | 'anchored'>;

const documents = new WeakMap<object, YamlDocument | 'invalid'>();

/** The YAML or JSON in one template of an HCL file, or else in the whole file. */
export const requireYamlDocument = (source: SourceText, template?: ExpressionOf<'template'>): YamlDocument =>
  readDocument(template ?? source, source, () => new YamlView(source, template));

/** The YAML at an offset of a YAML file: that of a `|` block, such as a patch or a ConfigMap's values, or else the file's. */
export function requireInnermostYaml(source: SourceText, offset: number): YamlDocument {
  const outer = requireYamlDocument(source);
  const scalar = outer.scalarAt(offset);
  if (scalar?.node.type !== 'BLOCK_LITERAL') return outer;
  const findLineAfter = (at: number): number => outer.view.toFileOffset(nextLine(outer.text, at));
  const block = { start: findLineAfter(scalar.start), end: findLineAfter(scalar.end) };
  if (offset < block.start) return outer;
  if (scalar.anchored) decline('the text is shared through a YAML anchor');
  return readDocument(scalar, source, () => new YamlView(source, undefined, block));
}

function readDocument(key: object, source: SourceText, view: () => YamlView): YamlDocument {
  const document = getOrCreate(
    documents,
    key,
    () => unlessDeclined(() => new YamlDocument(source, view())) ?? 'invalid',
  );
  return document === 'invalid'
    ? decline('the text cannot be edited as YAML: it is valid only once rendered, or it uses unusual syntax')
    : document;
}

export class YamlDocument implements EditableDocument {
  readonly language: 'yaml' | 'json';
  readonly text: string;
  readonly indentUnit: string;
  readonly comments: readonly Range[];
  readonly fixed: readonly Range[];
  readonly generated: readonly Range[];
  readonly anchors: Range[] = [];
  readonly view: YamlView;
  /** The outermost map, unless the document is a list or a scalar. */
  readonly top: EntryContainer | undefined;
  readonly file: string;
  readonly #scalars: YamlScalar[] = [];
  readonly #maps: EntryContainer[] = [];
  /** The items of lists in brackets, each before those inside it. */
  readonly #flowItems: DocumentEntry[] = [];

  constructor(source: SourceText, view: YamlView) {
    const parsed = parseYaml(view.text);
    if ('error' in parsed) decline('the text is not valid YAML until it is rendered');
    this.file = source.file;
    this.view = view;
    this.text = view.text;
    this.language = source.file.endsWith('.json') || /^\s*\{\s*["}]/.test(view.text) ? 'json' : 'yaml';
    this.comments = findYamlComments(view.text);
    this.fixed = view.tags.filter(({ role }) => role !== 'scalar' && role !== 'lines');
    this.generated = view.tags.filter(({ role }) => role === 'lines');
    for (const root of [parsed.root, ...parsed.laterRoots]) this.#add(root, { flow: false, anchored: false });
    this.top = isMap(parsed.root) ? this.#maps[0] : undefined;
    this.indentUnit = this.#maps.map(detectIndentUnit).find(Boolean) ?? '  ';
  }

  /** The key or the value at an offset in the file. */
  scalarAt(inFile: number): YamlScalar | undefined {
    return this.scalarAround(this.view.toViewOffset(inFile));
  }

  /** The key or the value at an offset in `text`. */
  scalarAround(offset: number): YamlScalar | undefined {
    const scalar = lastStartingBy(this.#scalars, offset);
    return scalar && offset < scalar.end ? scalar : undefined;
  }

  /** The scalar at an offset in the file, if it can be written again: it is on one line, with no template tag, YAML tag or alias to it. */
  literalAt(inFile: number): YamlScalar {
    const scalar = this.scalarAt(inFile);
    if (!scalar || scalar.anchored || scalar.node.tag)
      decline('the value is computed, has a YAML tag or is shared through a YAML anchor');
    const isComputed = findOverlapping(this.view.tags, scalar).length > 0;
    return isComputed || this.text.slice(scalar.start, scalar.end).includes('\n')
      ? decline('the value contains a template expression or spans several lines')
      : scalar;
  }

  /** The map that starts at an offset in the file. */
  mapAt(inFile: number): EntryContainer | undefined {
    const offset = this.view.toViewOffset(inFile);
    const map = lastStartingBy(this.#maps, offset);
    return map?.start === offset ? map : undefined;
  }

  /** The innermost item of a list in brackets that holds an offset in the file. */
  flowItemAt(inFile: number): DocumentEntry | undefined {
    const offset = this.view.toViewOffset(inFile);
    return this.#flowItems.findLast(({ start, end }) => start <= offset && offset < end);
  }

  commentTexts(range: Range): string[] {
    // A template tag on a line of its own only reads as a comment.
    const isTag = ({ start }: Range): boolean => lastStartingBy(this.view.tags, start)?.start === start;
    return findOverlapping(this.comments, range)
      .filter((comment) => !isTag(comment))
      .map(({ start, end }) => this.withTags(this.text.slice(start, end)));
  }

  withTags = (text: string): string => this.view.withTags(text);

  scopeAt = (offset: number): unknown => this.view.scopeAt(offset);

  interpolate = (expression: string): string => `"${this.view.interpolate(expression)}"`;

  allows(text: string): boolean {
    if (!/[$%]\{/.test(text)) return true;
    // Terraform decodes the escapes of its JSON files first, and only some of their strings are templates.
    if (isModuleJson(this.file))
      decline('the new text contains `${` or `%{`, which Terraform could read as a template in a JSON file');
    return this.view.style !== 'file' && !/[$%]{2}\{/.test(text);
  }

  toEdits = (changes: readonly DocumentChange[]): TextEdit[] => this.view.toEdits(changes);

  #add(node: ParsedNode | null, around: Context, holder?: DocumentEntry): void {
    if (!node) return;
    if (node.anchor) this.anchors.push({ start: node.range[0] - 1, end: node.range[0] });
    const context = { flow: around.flow || isFlow(node), anchored: around.anchored || Boolean(node.anchor) };
    if (isScalar(node)) this.#scalars.push({ ...this.#trimmedRange(node), node, ...context });
    else if (isSeq(node)) this.#addList(node, context);
    else if (isMap(node)) this.#addMap(node, context, holder);
  }

  #addList(node: YAMLSeq.Parsed, context: Context): void {
    const entries: DocumentEntry[] = [];
    const container: EntryContainer | undefined = node.flow
      ? { ...this.#trimmedRange(node), document: this, kind: 'list', entries, anchored: context.anchored }
      : undefined;
    for (const item of node.items) {
      if (container && (isScalar(item) || isFlow(item))) {
        const value = this.#trimmedRange(item);
        const entry = { ...value, container, index: entries.length, value };
        entries.push(entry);
        this.#flowItems.push(entry);
      }
      this.#add(item, context);
    }
  }

  #addMap(node: YAMLMap.Parsed, context: Context, holder: DocumentEntry | undefined): void {
    const entries: DocumentEntry[] = [];
    const kind = node.flow ? 'object' : 'indented';
    const container: EntryContainer = {
      ...this.#trimmedRange(node),
      document: this,
      kind,
      entries,
      parentEntry: holder,
      anchored: context.anchored,
    };
    this.#maps.push(container);
    if (holder) holder.child = container;
    for (const pair of node.items) {
      if (!isScalar(pair.key) || !pair.value || pair.key.tag || pair.key.anchor)
        decline('a YAML key has a tag or an anchor, or is not written as `key: value`');
      const key = { ...this.#trimmedRange(pair.key), name: pair.key.source };
      const colon = /[ \t]*:/y;
      colon.lastIndex = key.end;
      if (!colon.test(this.text)) decline('a YAML key has a tag or an anchor, or is not written as `key: value`');
      const value = isEmpty(pair.value)
        ? { start: colon.lastIndex, end: colon.lastIndex }
        : this.#trimmedRange(pair.value);
      const entry = { start: key.start, end: value.end, container, index: entries.length, key, value };
      entries.push(entry);
      this.#scalars.push({ start: key.start, end: key.end, node: pair.key, ...context, keyedEntry: entry });
      this.#add(pair.value, context, entry);
    }
  }

  /** Up to its last character: the parser's own range goes on over line breaks and comments. */
  #trimmedRange(node: ParsedNode): Range {
    const [start, end] = node.range;
    if (isScalar(node) || isFlow(node) || !(isMap(node) || isSeq(node))) {
      const text = this.text.slice(start, end);
      return { start, end: start + text.replace(/(?<!\n[ \t]*)\n\s*$/, '').length };
    }
    const item = node.items.at(-1);
    const last = item && 'key' in item ? item.value : item;
    if (!last) decline('a YAML key has a tag or an anchor, or is not written as `key: value`');
    return { start, end: this.#trimmedRange(last).end };
  }
}

const isFlow = (node: ParsedNode): boolean => (isMap(node) || isSeq(node)) && Boolean(node.flow);

const isEmpty = (node: ParsedNode): boolean => node.range[0] === node.range[1] && !node.anchor && !node.tag;

/** How much further a map's entries are indented than the line that opens it. */
function detectIndentUnit({
  document: { text },
  entries: [first],
  parentEntry: holder,
  start,
}: EntryContainer): string {
  return first ? indentationAt(text, first.start).slice(indentationAt(text, holder?.start ?? start).length) : '';
}
