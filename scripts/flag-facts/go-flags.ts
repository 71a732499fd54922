// Finds the flags that Go source defines with `flag`, pflag or kingpin. It matches patterns and does not parse Go, so it
// throws when it cannot name a flag, and leaves out an enumeration of which it cannot resolve every value.
import type { FlagFacts } from '../../src/catalog/flags.ts';

const STRING = /"(?:[^"\\\n]|\\.)*"|`[^`]*`/.source;
const TOKEN = new RegExp(`${STRING}|'(?:[^'\\\\]|\\\\.)'|[^]`, 'gy');

export const stripComments = (source: string): string =>
  source.replace(new RegExp(`(${STRING})|//.*|/\\*[^]*?\\*/`, 'g'), (_, text = '') => text);

/** The comma-separated expressions from `start` to the bracket that closes them, and the offset after that bracket. */
function readArguments(source: string, start: number): { items: string[]; end: number } {
  const items = [''];
  let depth = 0;
  TOKEN.lastIndex = start;
  for (let match = TOKEN.exec(source); match; match = TOKEN.exec(source)) {
    const [token] = match;
    if ('([{'.includes(token)) depth++;
    if (')]}'.includes(token) && depth-- === 0) break;
    if (token === ',' && depth === 0) items.push('');
    else items[items.length - 1] += token;
  }
  return { items: items.map((item) => item.trim()).filter(Boolean), end: TOKEN.lastIndex };
}

function resolveString(expression: string, source: string): string | undefined {
  if (/^"[^"]*"$/.test(expression)) return expression.slice(1, -1);
  const constant = /^(?:\w+\.)?(\w+)$/.exec(expression)?.[1];
  if (constant === undefined) return undefined;
  return new RegExp(`\\b${constant}(?: +\\w+)? *= *"([^"]*)"$`, 'm').exec(source)?.[1];
}

/** The strings that expressions such as `"a"`, `NameOfB` and `others...` stand for. */
export function resolveStrings(expressions: readonly string[], source: string): string[] | undefined {
  const values = expressions.flatMap((expression) => {
    const spread = /^(\w+)\.\.\.$/.exec(expression)?.[1];
    if (!spread) return [resolveString(expression, source)];
    const list = new RegExp(`\\b${spread} *:?= *\\[\\]string\\{`).exec(source);
    const items = list && resolveStrings(readArguments(source, list.index + list[0].length).items, source);
    return items ?? [undefined];
  });
  return values.length > 0 && values.every((value) => value !== undefined) ? values : undefined;
}

function resolveName(expression: string | undefined, source: string): string {
  const name = resolveString(expression ?? '', source);
  if (name === undefined) throw new Error(`Cannot tell the name of the flag ${expression}.`);
  return name;
}

const PFLAG_CALL =
  /\b(?:(?:p?flag|\w*fs|flags|flagSet)\.((?:String|Bool|U?[Ii]nt|Float|Duration|Var)\w*)|multiStringFlag)\(/g;

/** Calls such as `fs.BoolVar(&target, name, ...)` and `flag.String(name, ...)`. */
export const findPflagFlags = (source: string): FlagFacts[] =>
  [...source.matchAll(PFLAG_CALL)].flatMap(({ 0: call, 1: method = '', index }) => {
    const expression = readArguments(source, index + call.length).items[method.includes('Var') ? 1 : 0];
    // The autoscaler's helper `multiStringFlag` passes its parameter `name` on.
    return /^name\b/.test(expression ?? '') ? [] : [{ name: resolveName(expression, source) }];
  });

function describeKingpinFlag(name: string, method: string, allowed: readonly string[], source: string): FlagFacts {
  const isList = /^(?:Strings|Enums|Ints|StringMap|\w+List)/.test(method);
  const type = method.startsWith('Bool') ? 'switch' : isList ? 'list' : undefined;
  return { name, type, values: method.includes('Enum') ? resolveStrings(allowed, source) : undefined };
}

/** Chains such as `app.Flag(name, help).Default(x).EnumVar(&target, values...)`, and external-dns's wrapper of them. */
export function findKingpinFlags(source: string): FlagFacts[] {
  const chained = [...source.matchAll(/\bapp\.Flag\(/g)].map(({ 0: call, index }) => {
    let last = readArguments(source, index + call.length);
    const name = resolveName(last.items[0], source);
    let method = '';
    for (let next; (next = /^\.\s*(\w+)\(/.exec(source.slice(last.end, last.end + 80)));) {
      method = next[1] ?? '';
      last = readArguments(source, last.end + next[0].length);
    }
    return describeKingpinFlag(name, method, last.items.slice(1), source);
  });
  const wrapped = [...source.matchAll(/\bb\.(\w+Var)\(/g)].map(({ 0: call, 1: method = '', index }) => {
    const { items } = readArguments(source, index + call.length);
    return describeKingpinFlag(resolveName(items[0], source), method, items.slice(4), source);
  });
  return [...chained, ...wrapped];
}
