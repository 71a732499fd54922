// Go templates in a tool's own files: an ApplicationSet's fields, a helmfile or a `.gotmpl` file. Nothing is run.
import { parseGoTemplateCached } from '../../helm/chart/source.ts';
import { RenderAbandoned, TemplateRenderer, type Dialect } from '../../helm/render/template.ts';
import { inheritMarks, unknown } from '../../value/access.ts';
import { FlatText, joinPieces, toPieces } from '../../value/strings.ts';
import type { MapEntry, Piece, Value } from '../../value/value.ts';

/** The renderer gives its text positions in a file. This name marks those that are positions in the source text. */
const SOURCE_TEXT = '\0template';

export const hasTemplateAction = (value: Value): boolean =>
  (value.kind === 'string' || value.kind === 'partial') && new FlatText(value).text.includes('{{');

/** The result keeps the origins of its parts. An action that cannot be evaluated is an unknown hole. */
export function renderTemplate(source: Value, root: Value, functions?: Dialect['functions']): Value {
  if (!hasTemplateAction(source)) return source;
  const { origin } = source;
  const flat = new FlatText(source);
  const parsed = parseGoTemplateCached(flat.text);
  if ('error' in parsed) return unknown(`its template cannot be parsed: ${parsed.error}`, { origin });
  const template = { ...parsed, file: SOURCE_TEXT };
  const missingField = unknown('the template reads a value that is not in view');
  try {
    const rendered = new TemplateRenderer([template], { functions, missingField }).render(template, root);
    const pieces = toPieces(rendered).flatMap((piece) =>
      'text' in piece && piece.origin?.file === SOURCE_TEXT
        ? flat.piecesIn(piece.origin.start, piece.origin.end)
        : [piece],
    );
    return inheritMarks(joinRendered(pieces, source), rendered);
  } catch (error) {
    if (error instanceof RenderAbandoned) return unknown('its template is too complex to evaluate', { origin });
    throw error;
  }
}

/** A text that is nothing but one parameter has that parameter's origin, so that a finding lands where it is set. */
function joinRendered(pieces: readonly Piece[], source: Value): Value {
  const [only, ...others] = pieces.filter((piece) => 'hole' in piece || piece.text !== '');
  const isWhole = only && others.length === 0;
  if (isWhole && 'hole' in only && only.hole.kind === 'unknown') return { ...only.hole, origin: source.origin };
  const origin = (isWhole && 'text' in only && only.origin) || source.origin;
  return inheritMarks(joinPieces(pieces, { origin }), source);
}

/** Replaces each match of a global pattern with a value. */
export function replaceMatches(source: Value, pattern: RegExp, replace: (match: RegExpExecArray) => Value): Value {
  if (source.kind !== 'string' && source.kind !== 'partial') return source;
  const flat = new FlatText(source);
  const pieces: Piece[] = [];
  const inserted: Value[] = [];
  let start = 0;
  for (const match of flat.text.matchAll(pattern)) {
    const value = replace(match);
    inserted.push(value);
    pieces.push(...flat.piecesIn(start, match.index), ...toPieces(value));
    start = match.index + match[0].length;
  }
  if (start === 0) return source;
  const joined = joinRendered([...pieces, ...flat.piecesIn(start, flat.text.length)], source);
  return inheritMarks(joined, { assumed: inserted.some(({ assumed }) => assumed) });
}

/** Renders every key and every string of a structure. */
export function renderFields(value: Value, render: (text: Value) => Value): Value {
  if (value.kind === 'list') return { ...value, items: value.items.map((item) => renderFields(item, render)) };
  if (value.kind !== 'map') return render(value);
  const entries = new Map<string, MapEntry>();
  let { open } = value;
  for (const entry of value.entries.values()) {
    const key = render(entry.key);
    if (key.kind === 'string') entries.set(key.value, { ...entry, key, value: renderFields(entry.value, render) });
    else open = true;
  }
  return { ...value, entries, open };
}
