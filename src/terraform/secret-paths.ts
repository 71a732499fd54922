import type { Expression, ExpressionOf } from '../hcl/ast.ts';
import { childrenOf, literalText } from '../hcl/walk.ts';
import type { Span } from '../text/span.ts';
import type { Value } from '../value/value.ts';
import { constantText } from './source/blocks.ts';

/** Any number of keys and indexes, or none. */
export const ANY = '\0any';

/** Where a secret is within a value. With no steps it is the value as written; with `ANY` alone, all that goes into it. */
export type SecretPath = readonly string[];

export interface SecretPart {
  readonly expression: Expression;
  readonly path: SecretPath;
}

/** These give one of their arguments, or a part of one. */
const CHOOSERS = new Set(['coalesce', 'lookup', 'try']);

export const namesKey = (path: SecretPath): boolean => path.some((step) => step !== ANY);

export const anywhereIn = (path: SecretPath): SecretPath => (path[0] === ANY ? path : [ANY, ...path]);

/** Where the secret is within the element of that name, or within one whose name is not known. */
export function pathsInto(path: SecretPath, name?: string): SecretPath[] {
  const [step, ...rest] = path;
  if (step === ANY) return name !== undefined && rest[0] === name ? [path, rest.slice(1)] : [path];
  return step !== undefined && (name === undefined || name === step) ? [rest] : [];
}

/** The expressions that the secret at a path comes from, one step back. */
export function partsHolding({ expression, path }: SecretPart): SecretPart[] {
  const at = (part: Expression, paths: readonly SecretPath[]): SecretPart[] =>
    paths.map((each) => ({ expression: part, path: each }));
  switch (expression.kind) {
    case 'attribute':
      return at(expression.target, [[expression.name.name, ...path]]);
    case 'index':
      return at(expression.target, [below(expression.key, path)]);
    case 'splat':
      return partsOfSplat(expression, path);
    case 'parentheses':
      return at(expression.inner, [path]);
    case 'conditional':
      return [expression.yes, expression.no].flatMap((branch) => at(branch, [path]));
    case 'template':
      return isWrapper(expression) || (path.length > 0 && !namesKey(path))
        ? childrenOf(expression).flatMap((part) => at(part, [path]))
        : [];
    case 'object':
      return expression.items.flatMap(({ key, value }) => at(value, pathsInto(path, constantText(key))));
    case 'tuple':
      return expression.items.flatMap((item) => at(item, pathsInto(path)));
    case 'for':
      return at(expression.value, pathsInto(path));
    case 'call':
      return path.length > 0 || CHOOSERS.has(expression.name) ? partsOfCall(expression, path) : [];
    default:
      return [];
  }
}

/** `"${x}"`, which is `x` whatever its type. */
export const isWrapper = ({ parts }: ExpressionOf<'template'>): boolean =>
  parts.length === 1 && parts[0]?.kind === 'interpolation';

function below(key: Expression, path: SecretPath): SecretPath {
  const name = literalText(key);
  return name === undefined ? anywhereIn(path) : [name, ...path];
}

function partsOfSplat({ target, each }: ExpressionOf<'splat'>, path: SecretPath): SecretPart[] {
  let part: SecretPart | undefined = { expression: each, path };
  while (part && part.expression.kind !== 'splat-item') [part] = partsHolding(part);
  return [{ expression: target, path: anywhereIn(part?.path ?? path) }];
}

function partsOfCall({ name, args }: ExpressionOf<'call'>, path: SecretPath): SecretPart[] {
  const [map, key, ...fallback] = args;
  if (name !== 'lookup' || !map || !key) return args.map((expression) => ({ expression, path: anywhereIn(path) }));
  return [{ expression: map, path: below(key, path) }, ...fallback.map((expression) => ({ expression, path }))];
}

/** Where the scalars at some paths of decoded data are typed. */
export function secretsInData(data: Value, paths: readonly SecretPath[]): Span[] {
  const into = (value: Value, name?: string): Span[] => {
    const rests = paths.flatMap((path) => (path.length > 0 ? pathsInto(path, name) : [path]));
    // All are ends of one path, so those of one length are the same.
    const distinct = new Map(rests.map((rest) => [rest.length, rest]));
    return secretsInData(value, [...distinct.values()]);
  };
  if (paths.length === 0) return [];
  if (data.kind === 'map') return [...data.entries].flatMap(([name, { value }]) => into(value, name));
  if (data.kind === 'list') return data.items.flatMap((item) => into(item));
  return data.origin && data.kind !== 'null' && !paths.every(namesKey) ? [data.origin] : [];
}
