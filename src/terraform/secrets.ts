import type { Expression } from '../hcl/ast.ts';
import { groupBy } from '../text/group.ts';
import { type Span, spanIn, spanKey } from '../text/span.ts';
import { LIMITS } from './limits.ts';
import { secretsWrittenIn } from './secret-expressions.ts';
import { constantText, type SourceAttribute, type SourceBlock } from './source/blocks.ts';
import { settingIn, type SourceFile } from './source/files.ts';
import { isSensitive, type ModuleSource } from './source/module-source.ts';
import { namesOf } from './source/references.ts';
import type { Repository } from './source/repository.ts';

/** Names followed in one value. Locals that refer to each other could add more without end. */
const MAX_PATH_LENGTH = 8;

/** A secret is at `path` in this expression. */
interface Written {
  readonly module: ModuleSource;
  readonly file: string;
  readonly expression: Expression;
  readonly path: readonly string[];
}

/** Finds, without evaluating, where sensitive values are typed: an excerpt may show lines that no rule has read. */
export class SecretSearch {
  readonly #spans: Span[] = [];
  readonly #waiting: Written[] = [];
  readonly #seen = new Set<string>();
  readonly #modules: readonly ModuleSource[];
  readonly #callers: ReadonlyMap<unknown, readonly { module: ModuleSource; call: SourceBlock }[]>;
  readonly #varFilesOf: (folder: string) => readonly SourceFile[];

  constructor(
    repository: Repository,
    modules: readonly ModuleSource[],
    varFilesOf: (folder: string) => readonly SourceFile[],
  ) {
    const calls = modules.flatMap((module) => module.blocks('module').map((call) => ({ module, call })));
    this.#modules = modules;
    this.#callers = groupBy(calls, ({ module, call }) => repository.callee(module.folder, call));
    this.#varFilesOf = varFilesOf;
  }

  find(): Span[] {
    for (const module of this.#modules) {
      for (const variable of module.blocks('variable').filter(isSensitive)) this.#addVariable(module, variable);
      for (const output of module.blocks('output').filter(isSensitive))
        this.#add(module, output.attributes.get('value'));
      for (const file of module.files) this.#searchFile(module, file);
    }
    for (const written of this.#waiting) this.#trace(written);
    return this.#spans;
  }

  #add(module: ModuleSource, attribute: SourceAttribute | undefined, path: readonly string[] = []): void {
    if (attribute) this.#waiting.push({ module, file: attribute.file, expression: attribute.syntax.value, path });
  }

  #addVariable(module: ModuleSource, variable: SourceBlock | undefined, path: readonly string[] = []): void {
    if (!variable) return;
    this.#add(module, variable.attributes.get('default'), path);
    for (const caller of this.#callers.get(module.folder) ?? []) {
      this.#add(caller.module, caller.call.attributes.get(variable.label), path);
    }
    for (const varFile of this.#varFilesOf(module.folder)) {
      const { file, json, text, body } = varFile;
      // In a file that does not parse there is no telling where the value ends.
      if (!body && text.includes(variable.label)) this.#spans.push({ file, start: 0, end: text.length });
      const syntax = settingIn(varFile, variable.label);
      this.#add(module, syntax && { file, json, syntax }, path);
    }
  }

  #searchFile(module: ModuleSource, { file, text, body }: SourceFile): void {
    if (!body && /\bsensitive"?\s*[=:]\s*true/.test(text)) {
      for (const { index, 0: match, 1: value = '' } of text.matchAll(/\bdefault"?[ \t]*[=:][ \t]*(.+)/g)) {
        this.#spans.push({ file, start: index + match.length - value.length, end: index + match.length });
      }
    }
    if (!body || !/sensitive|set_wo|repository_password/.test(text)) return;
    for (const expression of secretsWrittenIn(body)) this.#waiting.push({ module, file, expression, path: [] });
  }

  /** A name is no secret, but what it stands for is. */
  #trace(written: Written): void {
    const { module, file, expression } = written;
    const path = written.path.length > MAX_PATH_LENGTH ? [] : written.path;
    const id = [module.folder, spanKey(spanIn(file, expression)), expression.kind, ...path].join('\0');
    if (this.#seen.has(id) || this.#seen.size > LIMITS.valueItems) return;
    this.#seen.add(id);

    const [kind, name = '', ...steps] = namesOf(expression) ?? [];
    if (kind === 'var') this.#addVariable(module, module.named(`var.${name}`), [...steps, ...path]);
    if (kind === 'local') this.#add(module, module.locals.get(name), [...steps, ...path]);
    if (kind !== undefined || holdsNothing(expression)) return;

    const parts = partsHolding(expression, path);
    for (const part of parts) this.#waiting.push({ ...written, ...part });
    if (parts.length === 0) this.#spans.push(spanIn(file, expression));
  }
}

/** The parts of an expression that the secret at a path must be in. None when it takes the whole. */
function partsHolding(expression: Expression, path: readonly string[]): Pick<Written, 'expression' | 'path'>[] {
  if (expression.kind === 'conditional')
    return [expression.yes, expression.no].map((one) => ({ expression: one, path }));
  if (expression.kind === 'template') {
    const [only, another] = expression.parts;
    return only?.kind === 'interpolation' && !another ? [{ expression: only.expression, path }] : [];
  }
  if (expression.kind !== 'object' || path.length === 0) return [];
  const items = expression.items.filter(({ key }) => constantText(key) === path[0]);
  return items.map(({ value }) => ({ expression: value, path: path.slice(1) }));
}

function holdsNothing(expression: Expression): boolean {
  if (expression.kind === 'literal') return expression.value === null;
  if (expression.kind === 'template') return expression.parts.every((part) => part.kind === 'text' && part.text === '');
  return (expression.kind === 'tuple' || expression.kind === 'object') && expression.items.length === 0;
}
