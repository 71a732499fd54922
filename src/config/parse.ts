import { posix } from 'node:path';
import { inspect } from 'node:util';
import { isMap, isNode, isScalar, parseDocument, type Document } from 'yaml';
import type { core } from 'zod/mini';
import { UsageError } from '../product.ts';
import { Lines } from '../text/lines.ts';
import { code, formatList, findClosestName, escapeControlCharacters } from '../text/prose.ts';
import { buildConfigSchema } from './schema.ts';
import type { Config } from './types.ts';

interface ConfigProblem {
  readonly offset: number;
  readonly message: string;
}

const TYPE_DESCRIPTIONS: Readonly<Record<string, string>> = { array: 'a list', object: 'a map', record: 'a map' };

const normalisePath = (path: string): string => posix.normalize(path).replace(/(?<=.)\/$/, '');

/** Throws a UsageError that lists every mistake with its line. */
export function parseConfig(source: string, file: string, ruleIds: readonly string[]): Config {
  // In YAML a lone carriage return ends a line too.
  const text = source.replace(/\r\n?/g, '\n');
  const toUsageError = (problems: readonly ConfigProblem[]): UsageError => {
    const lines = new Lines(text);
    const located = problems
      .toSorted((a, b) => a.offset - b.offset)
      .map(({ offset, message }) => escapeControlCharacters(`${file}:${lines.positionAt(offset).line}: ${message}`));
    return new UsageError(located.join('\n'));
  };

  const document = parseDocument(text, { prettyErrors: false, logLevel: 'error', merge: true });
  const [syntaxError] = document.errors;
  if (syntaxError) {
    const hint = text.includes('\u00A0')
      ? ' The file holds a no-break space, which YAML does not take as a space.'
      : '';
    const cause = syntaxError.code === 'MULTIPLE_DOCS' ? 'a second document starts here' : syntaxError.message;
    throw toUsageError([{ offset: syntaxError.pos[0], message: `invalid YAML: ${cause}.${hint}` }]);
  }

  let data: unknown;
  try {
    data = document.toJS() ?? {};
  } catch (error) {
    // An alias with no anchor, as an unquoted glob that starts with `*` is, or aliases that multiply without end.
    const offset = Math.max(text.search(/(?<=[-:,[]\s*)\*/), 0);
    const cause = error instanceof Error ? error.message : String(error);
    throw toUsageError([
      { offset, message: `invalid YAML: ${cause}. Put quotes around a glob that starts with \`*\`.` },
    ]);
  }

  const schema = buildConfigSchema(ruleIds);
  const parsed = schema.safeParse(data, { reportInput: true });
  if (!parsed.success) {
    const keys = Object.keys(schema.shape);
    throw toUsageError(parsed.error.issues.flatMap((issue) => describeIssue(issue, document, keys, ruleIds)));
  }

  const config = parsed.data;
  const rules = Object.entries(config.rules ?? {}).flatMap(([id, level]) => (level ? [[id, level] as const] : []));
  const varFiles = Object.entries(config['var-files'] ?? {}).map(
    ([root, environments]) =>
      [normalisePath(root), environments.map((files) => [files].flat().map(normalisePath))] as const,
  );
  return {
    file,
    rules: Object.fromEntries(rules),
    ignore: (config.ignore ?? []).map(normalisePath),
    varFiles: Object.fromEntries(varFiles),
    mirrors: config.mirrors ?? {},
    allowedRepositories: config['allowed-repositories'] ?? [],
    failOn: config['fail-on'],
  };
}

function describeIssue(
  issue: core.$ZodIssue,
  document: Document,
  keys: readonly string[],
  ruleIds: readonly string[],
): ConfigProblem[] {
  if (issue.code !== 'unrecognized_keys') {
    return [
      { offset: findOffset(document, issue.path), message: `${describeKey(issue.path)} ${describeExpectation(issue)}` },
    ];
  }
  const [noun, known] = issue.path.length > 0 ? ['rule', ruleIds] : ['key', keys];
  return issue.keys.map((key) => ({
    offset: findOffset(document, [...issue.path, key]),
    message: `unknown ${noun} ${code(key)}. Did you mean ${code(findClosestName(key, known) ?? '')}?`,
  }));
}

function describeKey(path: readonly PropertyKey[]): string {
  const key = path.findLast((step) => typeof step === 'string');
  if (key === undefined) return 'the config';
  return typeof path.at(-1) === 'number' ? `an item of ${code(key)}` : code(key);
}

function describeExpectation(issue: core.$ZodIssue): string {
  if (issue.code === 'invalid_value') {
    const given = typeof issue.input === 'string' ? issue.input : inspect(issue.input, { breakLength: Infinity });
    const allowed = issue.values.map((value) => code(String(value)));
    return `must be ${formatList(allowed, 'or')}, not ${issue.input === null ? 'empty' : code(given)}.`;
  }
  if (issue.code === 'invalid_key') return `${issue.issues[0]?.message}.`;
  const shape = issue.code === 'invalid_type' ? TYPE_DESCRIPTIONS[issue.expected] : undefined;
  return shape ? `must be ${shape}.` : `${issue.message}.`;
}

/** Where the key or list item at this path is written; for one behind an alias, the nearest that is written. */
function findOffset(document: Document, path: readonly PropertyKey[]): number {
  if (path.length === 0) return document.contents?.range?.[0] ?? 0;
  const parentPath = path.slice(0, -1);
  const parent = document.getIn(parentPath, true);
  const node = isMap(parent)
    ? parent.items.find(({ key }) => isScalar(key) && String(key.value) === path.at(-1))?.key
    : document.getIn(path, true);
  return isNode(node) && node.range ? node.range[0] : findOffset(document, parentPath);
}
