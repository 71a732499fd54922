// Flux's `postBuild` substitution. Flux prints each object as YAML, replaces `${name}` in the text and parses it again.
import type { HelmInstall } from '../../model/install.ts';
import { code } from '../../text/prose.ts';
import { inheritMarks, string, textOf, unknown } from '../../value/access.ts';
import { fieldAt, textAt } from '../../value/fields.ts';
import { FlatText, joinPieces, toPieces } from '../../value/strings.ts';
import type { MapEntry, MapValue, Piece, Value } from '../../value/value.ts';
import { walkValue } from '../../value/walk.ts';
import { decodeYaml } from '../../value/yaml.ts';

export interface Variables {
  readonly values: ReadonlyMap<string, Value>;
  /** No other variable is set, so a default such as `${name:=x}` applies. */
  readonly isComplete: boolean;
  /** A Kustomization in view has Flux substitute variables. */
  readonly isActive?: boolean;
}

/** For text without `postBuild` too: another tool often fills in such placeholders before the text is applied. */
export const UNKNOWN_VARIABLES: Variables = { values: new Map(), isComplete: false };

const MAX_TEXT_LENGTH = 1024 * 1024;
const EXPRESSION = /\$\$|\$\{(?:[^${}\n]|\$\{[^{}\n]*\})*\}/g;
const NAME_AND_DEFAULT = /^\$\{(\w+)(?:(?::?=|:-)([^$]*))?\}$/;
/** The texts that YAML prints in quotes or as a block. Whatever is put into them stays a string. */
const PRINTED_QUOTED = /^[\s!"#%&'*,>@[\]`{|}]|^[-?] |: | #|[\s:]$|\n/;

function evaluate(expression: string, { values, isComplete }: Variables): Value {
  const [, name, fallback] = NAME_AND_DEFAULT.exec(expression) ?? [];
  if (name === undefined) return unknown('it uses a function of Flux variables');
  const value = values.get(name);
  if (value && textOf(value) !== '') return value;
  if (fallback !== undefined && (value || isComplete)) return string(fallback);
  return value ?? unknown(`the variable ${code(name)} has no value in view`);
}

/** What a variable supplies has the origin of the expression, so that a finding lands where the variable is used. */
function substituteText(source: Value, variables: Variables): Value {
  if ((source.kind !== 'string' && source.kind !== 'partial') || textOf(source)?.includes('$') === false) return source;
  const flat = new FlatText(source);
  const pieces: Piece[] = [];
  let start = 0;
  let length = 0;
  for (const { index, 0: match } of flat.text.matchAll(EXPRESSION)) {
    const origin = flat.originOfRange(index, index + match.length);
    const escaped = variables.isComplete || variables.values.size > 0 ? '$' : match;
    const value = match === '$$' ? string(escaped) : evaluate(match, variables);
    const text = textOf(value);
    length += text?.length ?? 0;
    if (length > MAX_TEXT_LENGTH)
      return unknown('its variables expand past the limit of 1 MiB', { origin: source.origin });
    const known = text === undefined ? toPieces({ ...value, origin }) : [{ text, origin, sensitive: value.sensitive }];
    pieces.push(...flat.piecesIn(start, index), ...known);
    start = index + match.length;
  }
  if (start === 0) return source;
  const { origin } = source;
  const joined = inheritMarks(joinPieces([...pieces, ...flat.piecesIn(start, flat.text.length)], { origin }), source);
  if (PRINTED_QUOTED.test(flat.text)) return joined;

  // The author's quotes are lost on the way, so `"${replicas}"` becomes a number.
  const decoded = decodeYaml(joined, 'helm');
  if ('error' in decoded) return unknown('a variable makes it invalid YAML', { origin });
  return inheritMarks({ ...decoded.value, origin }, joined);
}

export function substitute(value: Value, variables: Variables): Value {
  if (value.kind === 'map') return substituteInMap(value, variables);
  if (value.kind !== 'list') return substituteText(value, variables);
  const items = value.items.map((item) => substitute(item, variables));
  return items.every((item, at) => item === value.items[at]) ? value : { ...value, items };
}

export function substituteInMap(map: MapValue, variables: Variables): MapValue {
  const entries = new Map<string, MapEntry>();
  const unkeyed = [...(map.unkeyed ?? [])];
  let isChanged = false;
  for (const entry of map.entries.values()) {
    const [key, value] = [substituteText(entry.key, variables), substitute(entry.value, variables)];
    isChanged ||= key !== entry.key || value !== entry.value;
    if (key.kind === 'string') entries.set(key.value, { key, value });
    else unkeyed.push({ key, value });
  }
  if (!isChanged) return map;
  return unkeyed.length > 0 ? { ...map, entries, unkeyed, open: true } : { ...map, entries };
}

/** Finds `${NAME}` where the same values give a container that variable at run time, and Flux has none in view. */
export function findCapturedVariables(
  values: Value | undefined,
  variables: Variables | undefined,
): HelmInstall['capturedVariables'] {
  if (!values || !variables?.isActive) return [];
  const parts = Array.from(walkValue(values), ({ value }) => value);
  // A ConfigMap or a Secret out of view may give Flux the same setting, so it takes a sign that the container is meant.
  const isMeant = variables.isComplete || parts.some((part) => textOf(part)?.includes('expand-env'));
  const isForContainer = (part: Value): boolean =>
    (isMeant ? fieldAt(part, 'valueFrom') : fieldAt(part, 'valueFrom', 'fieldRef')) !== undefined;
  const environment = new Set(parts.filter(isForContainer).flatMap((part) => textAt(part, 'name') ?? []));
  const texts = environment.size > 0 ? parts.filter(({ kind, sensitive }) => kind === 'string' && !sensitive) : [];
  return texts.flatMap((text) => {
    const flat = new FlatText(text);
    return [...flat.text.matchAll(EXPRESSION)].flatMap(({ index, 0: match }) => {
      const name = match.slice(2, -1);
      const at = flat.originOfRange(index, index + match.length);
      return at && environment.has(name) && !variables.values.has(name) ? [{ name, at }] : [];
    });
  });
}
