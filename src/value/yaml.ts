import { isAlias, isMap, isScalar, visit, type ParsedNode, type Scalar, type YAMLMap, type YAMLSeq } from 'yaml';
import type { Span } from '../text/span.ts';
import { fromPlain, inheritMarks, string, textOf, unknown } from './access.ts';
import { FlatText, HOLE, joinPieces } from './strings.ts';
import type { MapEntry, MapValue, Piece, Value } from './value.ts';
import { parseYaml, type ParsedYaml } from './yaml-document.ts';
import { parsePlainScalar, type YamlDialect } from './yaml-scalars.ts';

const MAX_EXPANDED_NODES = 500_000;

export type DecodeResult =
  { readonly value: Value } | { readonly error: string; readonly span?: Span; readonly overLimit?: boolean };

/** YAML or JSON text to a value whose keys and scalars remember where they were typed. Holes become unknowns. */
export function decodeYaml(source: Value, dialect: YamlDialect): DecodeResult {
  if (source.kind === 'unknown') return { value: { ...source, reference: undefined, candidates: undefined } };
  const encodes = source.kind === 'string' || source.kind === 'partial' ? source.encodes : undefined;
  if (encodes && (dialect !== 'json' || encodes.format === 'json')) {
    // Encoded text is sensitive if any part is. The parts keep their own marks, so the decoded whole need not be marked.
    const sensitive = source.sensitive && !containsSecret(encodes.value);
    return { value: inheritMarks(encodes.value, { ...source, sensitive }) };
  }

  const flat = new FlatText(source);
  if (dialect === 'json' && source.kind === 'string' && !isJson(flat.text)) {
    return { error: 'it is not valid JSON', span: source.origin };
  }
  const document = parseYaml(flat.text);
  if ('error' in document) {
    if (source.kind === 'partial' && !document.overLimit) {
      return {
        value: unknown('its structure depends on text that is unknown', flat.marksOfRange(0, flat.text.length)),
      };
    }
    const { error, offset, overLimit } = document;
    return { error, overLimit, span: offset === undefined ? source.origin : flat.originOfRange(offset, offset + 1) };
  }
  if (document.more && dialect === 'terraform') return { error: 'it has several documents', span: source.origin };
  return new YamlValueReader(flat, document, dialect).read();
}

export function isJson(text: string): boolean {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}

function containsSecret(value: Value): boolean {
  if (value.sensitive) return true;
  if (value.kind === 'list') return value.items.some(containsSecret);
  return value.kind === 'map' && [...value.entries.values()].some((entry) => containsSecret(entry.value));
}

class YamlValueReader {
  readonly #flat: FlatText;
  readonly #document: ParsedYaml;
  readonly #dialect: YamlDialect;
  readonly #aliases = new Set<string>();
  readonly #anchors = new Map<string, { value: Value; size: number }>();
  #size = 0;
  #anchorsMet = 0;
  #brokenAlias = false;

  constructor(flat: FlatText, document: ParsedYaml, dialect: YamlDialect) {
    this.#flat = flat;
    this.#document = document;
    this.#dialect = dialect;
    if (flat.text.includes('*')) visit(document.root, { Alias: (_, alias) => void this.#aliases.add(alias.source) });
  }

  read(): DecodeResult {
    const { root, insertions } = this.#document;
    const value = this.#value(root);
    const span = value.origin;
    if (this.#size > MAX_EXPANDED_NODES) {
      return { error: `its aliases expand past the limit of ${MAX_EXPANDED_NODES} values`, span, overLimit: true };
    }
    if (this.#brokenAlias && !this.#flat.text.includes(HOLE)) return { error: 'an alias has no anchor', span };
    if (insertions.length === 0) return { value };
    const isCollection = value.kind === 'map' || value.kind === 'list';
    return { value: isCollection ? { ...value, open: true } : unknown('its text is unknown', { origin: span }) };
  }

  #value(node: ParsedNode | null): Value {
    if (!node) return { kind: 'null' };
    if (isAlias(node)) {
      const anchor = this.#anchors.get(node.source);
      this.#size += anchor?.size ?? 0;
      this.#brokenAlias ||= !anchor;
      return anchor?.value ?? unknown('its anchor is out of view');
    }
    const sizeBefore = this.#size++;
    const anchorsBefore = this.#anchorsMet;
    const value = this.#content(node);
    if (node.anchor && this.#aliases.has(node.anchor)) {
      this.#anchors.set(node.anchor, { value, size: this.#size - sizeBefore });
      this.#anchorsMet++;
    }
    return this.#anchorsMet > anchorsBefore ? { ...value, aliased: true } : value;
  }

  #content(node: Scalar.Parsed | YAMLMap.Parsed | YAMLSeq.Parsed): Value {
    if (isScalar(node)) return this.#scalar(node);
    const [start, end] = node.range;
    // A collection is not sensitive as a whole because one of its scalars is.
    const { origin, assumed, conditional } = this.#flat.marksOfRange(start, Math.min(start + 1, end));
    const open = this.#insertsInto(start, end) || undefined;
    if (isMap(node)) return inheritMarks(this.#map(node, origin, open), { assumed, conditional });
    const items = node.items.map((item) => this.#value(item));
    return inheritMarks({ origin, kind: 'list', items, open }, { assumed, conditional });
  }

  #insertsInto(start: number, end: number): boolean {
    if (this.#document.insertions.length === 0) return false;
    const lineStart = this.#flat.text.lastIndexOf('\n', start) + 1;
    return this.#document.insertions.some((offset) => lineStart <= offset && offset < end);
  }

  #scalar(node: Scalar.Parsed): Value {
    const [start, end] = node.range;
    const quoted = node.type === 'QUOTE_DOUBLE' || node.type === 'QUOTE_SINGLE';
    const text = node.source;
    const value = quoted
      ? this.#flat.decodedValue(start + 1, end - 1, text)
      : (node.type === 'BLOCK_LITERAL' && this.#literalBlock(node)) || this.#flat.decodedValue(start, end, text);
    if (node.tag && !/:(?:str|int|float|bool|null)$/.test(node.tag)) return unknown('it has a YAML tag');
    if (node.type !== 'PLAIN' || node.tag?.endsWith(':str')) return value;
    // Unquoted, a hole's text is read as YAML again, so it need not be a string.
    if (value.kind === 'unknown') return { ...value, candidates: undefined };
    if (value.kind !== 'string') return value;
    const plain = parsePlainScalar(text, this.#dialect);
    return plain === text ? value : fromPlain(plain, this.#flat.marksOfRange(start, end));
  }

  /** Keeps the origin of each line, since a `|` block often holds YAML that is decoded in turn. */
  #literalBlock({ range: [start, end], source }: Scalar.Parsed): Value | undefined {
    const { text } = this.#flat;
    const pieces: Piece[] = [];
    let lineStart = text.indexOf('\n', start) + 1;
    for (const line of source.split(/(?<=\n)/)) {
      const newline = text.indexOf('\n', lineStart);
      const next = newline < 0 ? text.length : newline + 1;
      const contentEnd = lineStart + text.slice(lineStart, next).replace(/\r?\n$/, '').length;
      const content = line.replace(/\n$/, '');
      if (!text.endsWith(content, contentEnd)) return undefined;
      pieces.push(...this.#flat.piecesIn(contentEnd - content.length, contentEnd));
      if (content !== line) pieces.push({ text: '\n' });
      lineStart = next;
    }
    return joinPieces(pieces, this.#flat.marksOfRange(start, end));
  }

  #map(node: YAMLMap.Parsed, origin: Span | undefined, hasInsertion: true | undefined): MapValue {
    const entries = new Map<string, MapEntry>();
    const unkeyed: { key: Value; value: Value }[] = [];
    const written = new Map<string, MapEntry>();
    let open = hasInsertion;
    for (const pair of node.items) {
      const key = this.#value(pair.key);
      let value = this.#value(pair.value);
      if (value.kind === 'null' && pair.key && this.#insertsInto(pair.key.range[0], pair.key.range[1])) {
        value = unknown('its text is unknown', { origin: key.origin });
      }
      const name = textOf(key);
      if (name === undefined) {
        unkeyed.push({ key, value });
      } else if (name === '<<' && isScalar(pair.key) && pair.key.type === 'PLAIN') {
        for (const merged of value.kind === 'list' ? value.items.toReversed() : [value]) {
          if (merged.kind !== 'map' || merged.open) open = true;
          if (merged.kind !== 'map' || this.#size > MAX_EXPANDED_NODES) continue;
          for (const [mergedName, entry] of merged.entries) entries.set(mergedName, entry);
        }
      } else {
        const entry = { key: key.kind === 'string' ? key : string(name, key), value };
        // A key that overrides one from `<<` is not a repeat.
        const replaced = written.get(name);
        const last = replaced ? { ...entry, replaced } : entry;
        written.set(name, last);
        entries.set(name, last);
      }
    }
    return unkeyed.length > 0
      ? { origin, kind: 'map', entries, unkeyed, open: true }
      : { origin, kind: 'map', entries, open };
  }
}
