import { groupBy } from '../util/group.ts';
import { getOrCreate } from '../util/memoize.ts';
import { type Span, spanIn, spanKey } from '../text/span.ts';
import type { Value } from '../value/value.ts';
import { LIMITS, formatLimitExceeded } from './limits.ts';
import { findDecodedDocuments } from './secret-data.ts';
import { findSecretExpressions } from './secret-expressions.ts';
import {
  ANY_STEPS,
  atAnyDepth,
  isSingleInterpolation,
  hasNamedKey,
  traceTaintOneStep,
  pathsWithinElement,
  findSecretSpansInData,
} from './secret-paths.ts';
import type { TaintedExpression, SecretPath } from './secret-paths.ts';
import { findIteratorBinding } from './source/bindings.ts';
import type { SourceAttribute, SourceBlock } from './source/blocks.ts';
import { findVarFileAssignment, type SourceFile } from './source/files.ts';
import { isSensitiveBlock, type ModuleSource } from './source/module-source.ts';
import type { ProblemLog } from './source/problems.ts';
import type { ModuleRepository } from './source/repository.ts';

/** Steps kept of a path. Locals that refer to each other could add more without end. A shorter path only masks more. */
const MAX_PATH_LENGTH = 16;

/** A secret is at `path` in this expression. */
interface LocatedTaint extends TaintedExpression {
  readonly module: ModuleSource;
  readonly file: string;
}

/** Finds, without evaluating, where sensitive values are typed: an excerpt may show lines that no rule has read. */
export class SecretSearch {
  readonly #spans: Span[] = [];
  readonly #worklist: LocatedTaint[] = [];
  readonly #seen = new Set<string>();
  readonly #decoded = new Map<string, Value[]>();
  readonly #repository: ModuleRepository;
  readonly #filesRead: () => readonly string[];
  readonly #modules: readonly ModuleSource[];
  readonly #callers: ReadonlyMap<unknown, readonly { module: ModuleSource; call: SourceBlock }[]>;
  readonly #getVarFiles: (folder: string) => readonly SourceFile[];

  constructor(
    repository: ModuleRepository,
    modules: readonly ModuleSource[],
    getVarFiles: (folder: string) => readonly SourceFile[],
    filesRead: () => readonly string[],
  ) {
    const calls = modules.flatMap((module) => module.blocks('module').map((call) => ({ module, call })));
    this.#repository = repository;
    this.#filesRead = filesRead;
    this.#modules = modules;
    this.#callers = groupBy(calls, ({ module, call }) => repository.callee(module.folder, call));
    this.#getVarFiles = getVarFiles;
  }

  find(problems: ProblemLog): Span[] {
    for (const module of this.#modules) {
      for (const variable of module.blocks('variable').filter(isSensitiveBlock)) this.#addVariable(module, variable);
      for (const output of module.blocks('output').filter(isSensitiveBlock))
        this.#add(module, output.attributes.get('value'));
      for (const file of module.files) this.#searchFile(module, file);
    }
    const reason = `the search for sensitive values ${formatLimitExceeded(LIMITS.secretSearchSteps, 'steps')}`;
    for (const taint of this.#worklist) {
      if (this.#isPastLimit)
        problems.skip(taint.file, `${reason}, so more text is masked, and findings in it are withheld`);
      const { path } = taint;
      this.#trace(
        path.length > MAX_PATH_LENGTH ? { ...taint, path: [...path.slice(0, MAX_PATH_LENGTH - 1), ANY_STEPS] } : taint,
      );
    }
    return this.#spans;
  }

  get #isPastLimit(): boolean {
    return this.#seen.size > LIMITS.secretSearchSteps;
  }

  /**
   * Queues what a name stands for. Past the limit all of it counts as secret, whichever part was asked for. No secret
   * is lost that way, and the search soon ends, because each definition is visited only once more.
   */
  #addDefinition(taint: LocatedTaint): void {
    this.#worklist.push(this.#isPastLimit ? { ...taint, path: [ANY_STEPS] } : taint);
  }

  #add(module: ModuleSource, attribute: SourceAttribute | undefined, path: SecretPath = []): void {
    if (attribute) this.#addDefinition({ module, file: attribute.file, expression: attribute.syntax.value, path });
  }

  #addVariable(module: ModuleSource, variable: SourceBlock | undefined, path: SecretPath = []): void {
    if (!variable) return;
    this.#add(module, variable.attributes.get('default'), path);
    for (const caller of this.#callers.get(module.folder) ?? []) {
      this.#add(caller.module, caller.call.attributes.get(variable.label), path);
    }
    for (const varFile of this.#getVarFiles(module.folder)) {
      const { file, json, text, body } = varFile;
      // In a file that does not parse there is no telling where the value ends.
      if (!body && text.includes(variable.label)) this.#spans.push({ file, start: 0, end: text.length });
      const syntax = findVarFileAssignment(varFile, variable.label);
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
    for (const part of findSecretExpressions(body)) this.#worklist.push({ module, file, ...part });
  }

  /** A name is no secret, but what it stands for is. */
  #trace(taint: LocatedTaint): void {
    const { module, file, expression, path } = taint;
    const place = [module.folder, spanKey(spanIn(file, expression)), expression.kind].join('\0');
    const id = [place, this.#isPastLimit, ...path].join('\0');
    if (this.#seen.has(id)) return;
    this.#seen.add(id);

    if (expression.kind === 'variable') this.#follow(expression.name, taint);
    for (const part of traceTaintOneStep(taint)) this.#worklist.push({ ...taint, ...part });
    if (hasNamedKey(path) || this.#isPastLimit) {
      const documents = getOrCreate(this.#decoded, place, () =>
        findDecodedDocuments(taint, this.#repository, this.#filesRead),
      );
      for (const span of documents.flatMap((data) => findSecretSpansInData(data, [path]))) this.#spans.push(span);
    }
    if (!hasNamedKey(path) && hasSecretInOwnText(taint)) this.#spans.push(spanIn(file, expression));
  }

  #follow(name: string, taint: LocatedTaint): void {
    const { module, file, expression, path } = taint;
    const body = module.files.find((source) => source.file === file)?.body;
    const binding = body && findIteratorBinding(body, name, expression);
    const [label = '', ...rest] = path;
    if (binding) {
      for (const inElement of binding.paired ? pathsWithinElement(path, 'value') : [path]) {
        this.#addDefinition({ module, file, expression: binding.collection, path: atAnyDepth(inElement) });
      }
    } else if (name === 'var') this.#addVariable(module, module.named(`var.${label}`), rest);
    else if (name === 'local') this.#add(module, module.locals.get(label), rest);
    else if (name === 'module') this.#addOutput(module, module.named(`module.${label}`), rest);
  }

  #addOutput(caller: ModuleSource, call: SourceBlock | undefined, path: SecretPath): void {
    const folder = call && this.#repository.callee(caller.folder, call);
    if (!call || typeof folder !== 'string') return;
    const module = this.#repository.module(folder);
    const isRepeated = call.attributes.has('count') || call.attributes.has('for_each');
    const [label = '', ...rest] = path.slice(isRepeated ? 1 : 0);
    this.#add(module, module.named(`output.${label}`)?.attributes.get('value'), rest);
  }
}

/** Whether an expression that is a secret as a whole has some of it in its own text. */
function hasSecretInOwnText({ expression, path }: TaintedExpression): boolean {
  switch (expression.kind) {
    case 'literal':
      return expression.value !== null;
    case 'template':
      return (
        !isSingleInterpolation(expression) && expression.parts.some((part) => part.kind !== 'text' || part.text !== '')
      );
    case 'object':
    case 'tuple':
      return path.length === 0 && expression.items.length > 0;
    case 'call':
    case 'for':
      return path.length === 0;
    default:
      return expression.kind === 'unary' || expression.kind === 'binary';
  }
}
