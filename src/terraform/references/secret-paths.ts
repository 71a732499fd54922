import type { Expression, ExpressionOf } from '../../hcl/ast.ts';
import { childExpressions, literalText } from '../../hcl/walk.ts';
import { type Span, spanIn } from '../../text/span.ts';
import { unknown } from '../../value/access.ts';
import { fileToValue, joinPieces } from '../../value/strings.ts';
import type { Value, Piece } from '../../value/value.ts';
import { decodeYaml } from '../../value/yaml.ts';
import { constantText } from '../source/blocks.ts';
import type { ModuleSource } from '../source/module-source.ts';
import { parseTemplateCached } from '../source/parse-cache.ts';
import { matchesPathPattern, inferPathPattern } from '../source/path-patterns.ts';
import { isConfigurationFile } from '../source/paths.ts';
import type { ModuleRepository } from '../source/repository.ts';

/** Any number of keys and indexes, or none. */
export const ANY_STEPS = '\0any';

/** Where a secret is within a value. An empty path means the value as written. `[ANY_STEPS]` also means all that it is built from. */
export type SecretPath = readonly string[];

export interface TaintedExpression {
  readonly expression: Expression;
  readonly path: SecretPath;
}

/** These give one of their arguments, or a part of one. */
const SELECTING_FUNCTIONS = new Set(['coalesce', 'lookup', 'try']);

export const hasNamedKey = (path: SecretPath): boolean => path.some((step) => step !== ANY_STEPS);

export const atAnyDepth = (path: SecretPath): SecretPath => (path[0] === ANY_STEPS ? path : [ANY_STEPS, ...path]);

/** Where the secret is within the element of that name, or within one whose name is not known. */
export function pathsWithinElement(path: SecretPath, name?: string): SecretPath[] {
  const [step, ...rest] = path;
  if (step === ANY_STEPS) return name !== undefined && rest[0] === name ? [path, rest.slice(1)] : [path];
  return step !== undefined && (name === undefined || name === step) ? [rest] : [];
}

/** The expressions that the secret at a path comes from, one step back. */
export function traceTaintOneStep({ expression, path }: TaintedExpression): TaintedExpression[] {
  const at = (part: Expression, paths: readonly SecretPath[]): TaintedExpression[] =>
    paths.map((each) => ({ expression: part, path: each }));
  switch (expression.kind) {
    case 'attribute':
      return at(expression.target, [[expression.name.name, ...path]]);
    case 'index':
      return at(expression.target, [prependKey(expression.key, path)]);
    case 'splat':
      return traceThroughSplat(expression, path);
    case 'parentheses':
      return at(expression.inner, [path]);
    case 'conditional':
      return [expression.yes, expression.no].flatMap((branch) => at(branch, [path]));
    case 'template':
      return isSingleInterpolation(expression) || (path.length > 0 && !hasNamedKey(path))
        ? childExpressions(expression).flatMap((part) => at(part, [path]))
        : [];
    case 'object':
      return expression.items.flatMap(({ key, value }) => at(value, pathsWithinElement(path, constantText(key))));
    case 'tuple':
      return expression.items.flatMap((item) => at(item, pathsWithinElement(path)));
    case 'for':
      return at(expression.value, pathsWithinElement(path));
    case 'call':
      return path.length > 0 || SELECTING_FUNCTIONS.has(expression.name) ? traceThroughCall(expression, path) : [];
    default:
      return [];
  }
}

/** `"${x}"`, which is `x` whatever its type. */
export const isSingleInterpolation = ({ parts }: ExpressionOf<'template'>): boolean =>
  parts.length === 1 && parts[0]?.kind === 'interpolation';

function prependKey(key: Expression, path: SecretPath): SecretPath {
  const name = literalText(key);
  return name === undefined ? atAnyDepth(path) : [name, ...path];
}

function traceThroughSplat({ target, each }: ExpressionOf<'splat'>, path: SecretPath): TaintedExpression[] {
  let part: TaintedExpression | undefined = { expression: each, path };
  while (part && part.expression.kind !== 'splat-item') [part] = traceTaintOneStep(part);
  return [{ expression: target, path: atAnyDepth(part?.path ?? path) }];
}

function traceThroughCall({ name, args }: ExpressionOf<'call'>, path: SecretPath): TaintedExpression[] {
  const [map, key, ...fallback] = args;
  if (name !== 'lookup' || !map || !key) return args.map((expression) => ({ expression, path: atAnyDepth(path) }));
  return [{ expression: map, path: prependKey(key, path) }, ...fallback.map((expression) => ({ expression, path }))];
}

/** Where the scalars at some paths of decoded data are typed. */
export function findSecretSpansInData(data: Value, paths: readonly SecretPath[]): Span[] {
  const into = (value: Value, name?: string): Span[] => {
    const rests = paths.flatMap((path) => (path.length > 0 ? pathsWithinElement(path, name) : [path]));
    // All are ends of one path, so those of one length are the same.
    const distinct = new Map(rests.map((rest) => [rest.length, rest]));
    return findSecretSpansInData(value, [...distinct.values()]);
  };
  if (paths.length === 0) return [];
  if (data.kind === 'map') return [...data.entries].flatMap(([name, { value }]) => into(value, name));
  if (data.kind === 'list') return data.items.flatMap((item) => into(item));
  return data.origin && data.kind !== 'null' && !paths.every(hasNamedKey) ? [data.origin] : [];
}

interface ExpressionInModule {
  readonly module: ModuleSource;
  readonly file: string;
  readonly expression: Expression;
}

/** What a `yamldecode` or `jsondecode` may give, without evaluating. Only a file that was read can be shown. */
export function findDecodedDocuments(
  place: ExpressionInModule,
  repository: ModuleRepository,
  filesRead: () => readonly string[],
): Value[] {
  const { module, file, expression } = place;
  const [source] = expression.kind === 'call' && /^(?:yaml|json)decode$/.test(expression.name) ? expression.args : [];
  if (source?.kind === 'template') return tryDecodeYaml(templateWithHoles(file, source));
  if (source?.kind !== 'call' || !['file', 'templatefile'].includes(source.name) || !source.args[0]) return [];

  const pattern = inferPathPattern(source.args[0], module.folder, repository);
  return filesRead()
    .filter((path) => !isConfigurationFile(path) && matchesPathPattern(pattern, path))
    .flatMap((path) => {
      const read = repository.snapshot.readText(path);
      if ('failure' in read) return [];
      const parsed = source.name === 'templatefile' ? parseTemplateCached(read.text) : undefined;
      const template = parsed && 'result' in parsed ? parsed.result : undefined;
      return tryDecodeYaml(template?.kind === 'template' ? templateWithHoles(read.path, template) : fileToValue(read));
    });
}

function tryDecodeYaml(text: Value): Value[] {
  const result = decodeYaml(text, 'helm');
  return 'value' in result ? [result.value] : [];
}

function templateWithHoles(file: string, { parts }: ExpressionOf<'template'>): Value {
  const pieces = parts.map((part): Piece => {
    if (part.kind !== 'text') return { hole: unknown('it is not evaluated') };
    return { text: part.text, origin: spanIn(file, part), verbatim: part.text.length === part.end - part.start };
  });
  return joinPieces(pieces);
}
