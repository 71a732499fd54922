import type { Literal } from '../../template/ast.ts';

const MAX_TEXT_LENGTH = 2000;

/** Gives undefined where Helm would fail, or where the result is not certain. */
type ScalarFunction = (args: readonly Literal[]) => Literal | undefined;

const stringFunction =
  (compute: (...texts: string[]) => Literal): ScalarFunction =>
  (args) => {
    const texts = args.filter((arg) => typeof arg === 'string').filter((text) => text.length <= MAX_TEXT_LENGTH);
    return texts.length === args.length ? compute(...texts) : undefined;
  };

const numberComparison =
  (compare: (a: number, b: number) => boolean): ScalarFunction =>
  ([a, b]) =>
    typeof a === 'number' && typeof b === 'number' ? compare(a, b) : undefined;

const equals: ScalarFunction = ([first = null, ...others]) => {
  const comparable = others.every((other) => other === null || first === null || typeof other === typeof first);
  return comparable ? others.includes(first) : undefined;
};

const toInteger: ScalarFunction = ([value]) => {
  if (typeof value === 'string') return /^[1-9]\d*$/.test(value) ? Number(value) : undefined;
  return Math.trunc(Number(value));
};

const quoteFunction =
  (mark: string): ScalarFunction =>
  ([value = null]) => {
    if (value === null) return '';
    return /["'\\\n]/.test(String(value)) ? undefined : `${mark}${value}${mark}`;
  };

/** Only patterns that mean the same in Go and here, and that cannot backtrack for long: no groups, one repeat at most. */
const SIMPLE_PATTERN = /^[\w[\]^$.-]*(?:\\[dw.+])?[+*]?\$?$/;

const patternFunction =
  (compute: (pattern: RegExp, text: string, replacement: string) => Literal): ScalarFunction =>
  ([pattern, text, replacement = '']) => {
    if (typeof pattern !== 'string' || typeof text !== 'string' || typeof replacement !== 'string') return undefined;
    if (!SIMPLE_PATTERN.test(pattern) || text.length > MAX_TEXT_LENGTH || replacement.includes('$')) return undefined;
    try {
      return compute(new RegExp(pattern, 'g'), text, replacement);
    } catch {
      return undefined;
    }
  };

/** The functions of scalars that are worked out, at analysis when their arguments are literals and otherwise later. */
export const SCALAR_FUNCTIONS: ReadonlyMap<string, ScalarFunction> = new Map(
  Object.entries({
    trunc: ([length, text]) => {
      if (typeof length !== 'number' || typeof text !== 'string') return undefined;
      return length < 0 ? text.slice(length) : text.slice(0, length);
    },
    trim: stringFunction((text = '') => text.trim()),
    trimPrefix: stringFunction((prefix = '', text = '') =>
      text.startsWith(prefix) ? text.slice(prefix.length) : text,
    ),
    trimSuffix: stringFunction((end = '', text = '') =>
      text.endsWith(end) ? text.slice(0, text.length - end.length) : text,
    ),
    replace: stringFunction((old = '', replacement = '', text = '') => text.replaceAll(old, () => replacement)),
    lower: stringFunction((text = '') => text.toLowerCase()),
    upper: stringFunction((text = '') => text.toUpperCase()),
    contains: stringFunction((part = '', text = '') => text.includes(part)),
    hasPrefix: stringFunction((prefix = '', text = '') => text.startsWith(prefix)),
    hasSuffix: stringFunction((suffix = '', text = '') => text.endsWith(suffix)),
    regexFind: patternFunction((pattern, text) => pattern.exec(text)?.[0] ?? ''),
    regexMatch: patternFunction((pattern, text) => pattern.test(text)),
    regexReplaceAll: patternFunction((pattern, text, replacement) => text.replace(pattern, replacement)),
    quote: quoteFunction('"'),
    squote: quoteFunction("'"),
    toString: ([value = null]: readonly Literal[]) => String(value ?? '<nil>'),
    int: toInteger,
    int64: toInteger,
    eq: equals,
    ne: (args) => (equals(args) === undefined ? undefined : !equals(args)),
    lt: numberComparison((a, b) => a < b),
    le: numberComparison((a, b) => a <= b),
    gt: numberComparison((a, b) => a > b),
    ge: numberComparison((a, b) => a >= b),
    /** Not Helm's: what YAML makes of the text after a key. */
    scalar: ([value = null]) => {
      if (typeof value !== 'string') return value;
      const [, doubleQuoted, singleQuoted] = /^\s*(?:"([^"\\]*)"|'([^']*)')\s*(?:#.*)?$/.exec(value) ?? [];
      if (doubleQuoted !== undefined || singleQuoted !== undefined) return doubleQuoted ?? singleQuoted;
      const text = (value.split(' #')[0] ?? '').trim();
      if (/^["'[{|>&*!]|\n/.test(text)) return undefined;
      if (text === '' || text === 'null' || text === '~') return null;
      if (text === 'true' || text === 'false') return text === 'true';
      return /^(?:0|[1-9]\d{0,14})$/.test(text) ? Number(text) : text;
    },
  } satisfies Record<string, ScalarFunction>),
);
