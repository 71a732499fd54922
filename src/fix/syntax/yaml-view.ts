import type { ExpressionOf } from '../../hcl/ast.ts';
import { parseTemplate } from '../../hcl/parse.ts';
import { escapeQuoted, escapeTemplate } from '../../hcl/print.ts';
import type { TextEdit } from '../../text/edits.ts';
import { partitionPoint } from '../../util/search.ts';
import type { Range } from '../../text/span.ts';
import { decline } from '../decline.ts';
import { editedSlice } from '../edits.ts';
import { groupTouchingRanges, lastStartingBy } from '../ranges.ts';
import { lineStart, nextLine } from './lines.ts';
import type { SourceText } from './source.ts';
import { findTemplateTags, type TemplateTag } from './template-tags.ts';
import { FIXED_BREAK, type DocumentChange } from './tree.ts';

/** Unicode private-use characters stand in for the template tags. */
const FIRST_PLACEHOLDER = 0xe000;
const MAX_TAGS = 6400;
const PLACEHOLDER = /[\uE000-\uF8FF]/;

/** For each style of string, the sequences that decode to shorter text. */
const ESCAPES = { file: /\r\n/y, heredoc: /\r\n|\$\$\{|%%\{/y, quoted: /\\(?:u.{4}|U.{8}|.)|\$\$\{|%%\{/y };

type Template = ExpressionOf<'template'>;

/**
 * The text of a file, a heredoc or a quoted string in a form that a YAML parser reads: with `\n` line breaks, without
 * escapes or margin, and with one character for each template tag. A tag on a line of its own reads as a comment.
 */
export class YamlView {
  readonly text: string;
  /** With ranges in `text`. */
  readonly tags: TemplateTag[] = [];
  /** A file on its own may be read by `file` or by `templatefile`: what is written there must suit both. */
  readonly style: 'file' | 'heredoc' | 'quoted';
  readonly #source: SourceText;
  readonly #margin: string;
  /** Where each character of `text` starts in the file, and where the last one ends. */
  readonly #offsets: number[] = [];
  readonly #tagTexts: string[] = [];
  readonly #scopes: (Range & { readonly scope: unknown })[];

  /** Views one template in an HCL file, or the lines of one `|` block in a YAML file, or else the whole file. */
  constructor(source: SourceText, template?: Template, block?: Range) {
    this.#source = source;
    this.style = !template ? 'file' : template.style === 'quoted' ? 'quoted' : 'heredoc';
    const content = block ?? contentRange(source.text, template);
    const raw = source.text.slice(content.start, content.end);
    if (PLACEHOLDER.test(raw) || raw.includes(FIXED_BREAK))
      decline('the YAML text contains NUL or private-use Unicode characters');
    this.#margin = block || template?.style === 'indented-heredoc' ? findCommonMargin(raw) : '';
    this.text = this.#read(content, template ?? parseAsTemplate(source.text));
    this.#scopes = listDirectiveScopes(this.tags);
  }

  /** Where an offset in the file is in `text`. */
  toViewOffset(inFile: number): number {
    return partitionPoint(this.#offsets, (offset) => offset <= inFile) - 1;
  }

  /** Where an offset in `text` is in the file. */
  toFileOffset(offset: number): number {
    return this.#offsets[offset] ?? this.#source.text.length;
  }

  scopeAt(offset: number): unknown {
    return lastStartingBy(this.#scopes, offset - 1)?.scope;
  }

  interpolate(expression: string): string {
    if (this.style === 'file')
      decline('the new value is a Terraform reference, which a values file or a template file cannot see');
    return this.#addPlaceholder(`\${${expression}}`);
  }

  /** Whole lines are written again, which puts their margin and their endings right. */
  toEdits(changes: readonly DocumentChange[]): TextEdit[] {
    const { text } = this;
    const { file, lineEnding } = this.#source;
    const expandToLines = ({ start, end }: Range): Range => ({
      start: lineStart(text, start),
      end: nextLine(text, end),
    });
    return groupTouchingRanges(changes, expandToLines).map((lines) => {
      const edits = lines.items.map((change) => ({ ...change, file }));
      const changed = editedSlice(text, lines, edits).replaceAll(FIXED_BREAK, '\n');
      const written = this.withTags(
        this.#escape(changed)
          .replace(/(?<=^|\n)(?=[^\n])/g, this.#margin)
          .replaceAll('\n', lineEnding),
      );
      return { file, start: this.#offsets[lines.start] ?? 0, end: this.#offsets[lines.end] ?? 0, text: written };
    });
  }

  /** Puts the template tags back in the place of the characters that stand for them. */
  withTags(text: string): string {
    return text.replace(/#?([\uE000-\uF8FF])/g, (match, placeholder: string) => this.#restore(match, placeholder));
  }

  #escape(text: string): string {
    if (this.style === 'file') return text;
    return this.style === 'quoted' ? escapeQuoted(text) : escapeTemplate(text);
  }

  #restore(match: string, placeholder: string): string {
    const index = placeholder.charCodeAt(0) - FIRST_PLACEHOLDER;
    return (this.tags[index]?.ownsLine ? '' : match.slice(0, -1)) + this.#tagTexts[index];
  }

  #addPlaceholder(tagText: string): string {
    if (this.#tagTexts.length >= MAX_TAGS)
      decline(`the template has more than ${MAX_TAGS} interpolations and directives`);
    return String.fromCharCode(FIRST_PLACEHOLDER + this.#tagTexts.push(tagText) - 1);
  }

  #read(content: Range, template: Template | undefined): string {
    const source = this.#source.text;
    const tags = new Map(findTemplateTags(template?.parts ?? [], source).map((tag) => [tag.start, tag]));
    const escape = ESCAPES[this.style];
    let text = '';
    for (let at = content.start; at < content.end;) {
      const start = at;
      if (source[at - 1] === '\n' && source.startsWith(this.#margin, at)) at += this.#margin.length;
      escape.lastIndex = at;
      const tag = tags.get(at);
      const raw = tag ? source.slice(tag.start, tag.end) : (escape.exec(source)?.[0] ?? source.charAt(at));
      const read = tag ? `${tag.ownsLine ? '#' : ''}${this.#addPlaceholder(raw)}` : unescape(raw);
      if (tag) this.tags.push({ ...tag, start: text.length, end: text.length + read.length });
      for (let index = 0; index < read.length; index++) this.#offsets.push(start);
      text += read;
      at += raw.length;
    }
    this.#offsets.push(content.end);
    return text;
  }
}

function contentRange(text: string, template: Template | undefined): Range {
  if (!template) return { start: lineStart(text, 0), end: text.length };
  if (template.style === 'quoted') return { start: template.start + 1, end: template.end - 1 };
  return { start: nextLine(text, template.start), end: lineStart(text, template.end - 1) };
}

function parseAsTemplate(text: string): Template | undefined {
  const parsed = /[$%]\{/.test(text) ? parseTemplate(text) : undefined;
  return parsed && 'result' in parsed && parsed.result.kind === 'template' ? parsed.result : undefined;
}

function findCommonMargin(text: string): string {
  const indents = text.match(/^[ \t]*(?=\S)/gm) ?? [];
  const margin = indents.reduce((a, b) => (b.length < a.length ? b : a), indents[0] ?? '');
  return indents.every((found) => found.startsWith(margin))
    ? margin
    : decline('the indentation of the heredoc mixes tabs and spaces');
}

function unescape(raw: string): string {
  if (raw.length === 1) return raw;
  if (!raw.startsWith('\\')) return raw.slice(1);
  if (raw.length > 2) return String.fromCodePoint(Number.parseInt(raw.slice(2), 16));
  return JSON.parse(`"${raw}"`) as string;
}

/** For each tag of a directive, the branch that is open after it. */
function listDirectiveScopes(tags: readonly TemplateTag[]): (Range & { scope: unknown })[] {
  const open: TemplateTag[] = [];
  return tags
    .filter(({ role }) => role !== 'scalar' && role !== 'lines')
    .map((tag) => {
      if (tag.role !== 'open') open.pop();
      if (tag.role !== 'close') open.push(tag);
      return { start: tag.start, end: tag.end, scope: open.at(-1) };
    });
}
