import { fromPlain, inheritMarks, textOf, unknown } from '../../value/access.ts';
import { FlatText, HOLE, joinPieces, toPieces } from '../../value/strings.ts';
import type { Piece, StringValue, Value } from '../../value/value.ts';
import { decodeYaml } from '../../value/yaml.ts';
import type { SetEntry } from './types.ts';

const MAX_INDEX = 65_536;
const MAX_DEPTH = 30;
// Helm pads a list up to the index. Past this one we leave the list unknown rather than do the same.
const MAX_PADDED_INDEX = 255;

export interface SetAssignment {
  /** The path ends where the name becomes unknown, and the value is then unknown too. */
  readonly path: readonly (StringValue | number)[];
  readonly value: Value;
}

/** Why Helm refuses an entry. `no-value`: a bare comma started a key, and no `=` follows. */
export type SetError = 'no-value' | 'bad-index' | 'unclosed-list' | 'too-deep';

export interface ParsedSet {
  /** Several when a bare comma in the value starts another `key=value`. */
  readonly assignments: readonly SetAssignment[];
  readonly error?: SetError;
}

/** Reads an entry as the provider does: it hands `name=value` to Helm's `--set` parser. */
export function parseSet(entry: SetEntry, providerMajor?: 2 | 3): ParsedSet {
  const { name, channel } = entry;
  const type = entry.type?.kind === 'null' ? 'auto' : entry.type && (textOf(entry.type) ?? 'unknown');
  const isSecret = channel === 'set_sensitive' || channel === 'set_wo';
  const value = inheritMarks(entry.value, { sensitive: isSecret });
  if (type === 'literal') return parseLiteralSet(name, value);

  const valuePieces = channel === 'set_list' ? listPieces(value, providerMajor) : scalarPieces(value);
  const marks = { origin: name.origin, assumed: name.assumed, conditional: name.conditional };
  const text = new FlatText(joinPieces([...toPieces(name), { text: '=' }, ...valuePieces], marks));
  return new SetParser(text, type, value).parse();
}

/** Provider 3 takes the whole name as one key, and the value as YAML. */
function parseLiteralSet(name: Value, value: Value): ParsedSet {
  if (name.kind !== 'string') return { assignments: [{ path: [], value: unknown('its name is unknown') }] };
  const decoded = decodeYaml(value, 'helm');
  return { assignments: [{ path: [name], value: 'value' in decoded ? decoded.value : unknown(decoded.error) }] };
}

function withoutLongPadding(assignment: SetAssignment): SetAssignment {
  const at = assignment.path.findIndex((step) => typeof step === 'number' && step > MAX_PADDED_INDEX);
  if (at < 0) return assignment;
  return { path: assignment.path.slice(0, at), value: unknown(`it sets an index past ${MAX_PADDED_INDEX}`) };
}

const scalarPieces = (value: Value): Piece[] => (value.kind === 'null' ? [] : toPieces(value));

function listPieces(list: Value, providerMajor: 2 | 3 | undefined): Piece[] {
  if (list.kind !== 'list' || list.open) return [{ hole: unknown('the list is unknown', { origin: list.origin }) }];
  const items = list.items.filter((item) => item.kind !== 'null' && (providerMajor === 3 || textOf(item) !== ''));
  const joined = items.flatMap((item, at) => [
    ...(at > 0 ? [{ text: ',' }] : []),
    ...toPieces(inheritMarks(item, list)),
  ]);
  return [{ text: '{' }, ...joined, { text: '}' }];
}

class SetParser {
  readonly #flat: FlatText;
  readonly #type: string | undefined;
  readonly #whole: Value;
  #at = 0;

  constructor(flat: FlatText, type: string | undefined, whole: Value) {
    this.#flat = flat;
    this.#type = type;
    this.#whole = whole;
  }

  parse(): ParsedSet {
    const assignments: SetAssignment[] = [];
    while (this.#at < this.#flat.text.length) {
      const assignment = this.#assignment();
      if (typeof assignment === 'string') return { assignments, error: assignment };
      assignments.push(assignment);
    }
    return { assignments };
  }

  #assignment(): SetAssignment | SetError {
    const path: (StringValue | number)[] = [];
    for (let inIndex = false; path.length <= MAX_DEPTH;) {
      const { value: segment, stop } = this.#readUntil(inIndex ? ']' : '=[,.');
      if (segment.kind !== 'string') {
        this.#at = this.#flat.text.length;
        return { path, value: unknown('its name is only partly known') };
      }
      if (inIndex && (!/^\+?\d+$/.test(segment.value) || Number(segment.value) > MAX_INDEX)) return 'bad-index';
      path.push(inIndex ? Number(segment.value) : segment);

      const next: string | undefined = inIndex ? this.#readUntil('=[.').stop : stop;
      if (next === '=') {
        const value = this.#value();
        return typeof value === 'string' ? value : withoutLongPadding({ path, value });
      }
      if (next !== '.' && next !== '[') return 'no-value';
      inIndex = next === '[';
    }
    return 'too-deep';
  }

  #value(): Value | SetError {
    if (this.#flat.text[this.#at] !== '{') return this.#inferType(this.#readUntil(',').value);
    this.#at++;
    const items: Value[] = [];
    for (;;) {
      const { value, stop } = this.#readUntil(',}');
      if (!stop) return value.kind === 'string' ? 'unclosed-list' : unknown('its text is only partly known');
      items.push(this.#inferType(value));
      if (stop === '}') break;
    }
    if (this.#flat.text[this.#at] === ',') this.#at++;
    return inheritMarks({ kind: 'list', items, origin: this.#whole.origin }, this.#whole);
  }

  #inferType(part: Value): Value {
    // An unsplit value keeps the origin and the reference that it came with.
    const isWhole = textOf(part) !== undefined && textOf(part) === textOf(this.#whole);
    const { origin, reference } = isWhole ? this.#whole : part;
    const value = inheritMarks({ ...part, origin, reference }, this.#whole);
    if (value.kind === 'unknown') return { ...value, candidates: undefined };
    if (value.kind !== 'string' || this.#type === 'string') return value;

    const word = value.value.toLowerCase();
    const isInteger = /^(?:0|[1-9]\d{0,17}|[-+]\d{1,18})$/.test(word);
    if (!isInteger && word !== 'true' && word !== 'false' && word !== 'null') return value;
    const { sensitive, assumed, conditional } = value;
    const marks = { origin, reference, sensitive, assumed, conditional };
    if (this.#type === 'unknown') return unknown('its `type` is unknown', marks);
    return fromPlain(isInteger ? Number(word) : word === 'null' ? null : word === 'true', marks);
  }

  /** Reads up to the first of these characters that no backslash escapes, and steps over it. */
  #readUntil(stops: string): { value: Value; stop: string | undefined } {
    const { text } = this.#flat;
    const start = this.#at;
    let decoded = '';
    let end = start;
    for (; end < text.length && !stops.includes(text.charAt(end)); end++) {
      if (text[end] === '\\' && text[end + 1] !== HOLE) end++;
      decoded += text.charAt(end);
    }
    this.#at = end + 1;
    return { value: this.#flat.decodedValue(start, Math.min(end, text.length), decoded), stop: text[end] };
  }
}
