import type { Expression } from '../hcl/ast.ts';
import { childrenOf } from '../hcl/walk.ts';
import { groupBy } from '../text/group.ts';
import { type Span, spanIn } from '../text/span.ts';
import type { SourceFile } from './source/files.ts';
import { isSensitive, type ModuleSource } from './source/module-source.ts';
import { namesOf } from './source/references.ts';
import type { Repository } from './source/repository.ts';
import type { SourceBlock } from './source/blocks.ts';

interface Written {
  readonly module: ModuleSource;
  readonly file: string;
  readonly expression: Expression;
}

/** Finds, without evaluating, where sensitive values are typed: an excerpt may show lines that no rule has read. */
export class SecretSearch {
  readonly #spans: Span[] = [];
  readonly #waiting: Written[] = [];
  readonly #seen = new Set<SourceBlock | Expression>();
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

  #add(module: ModuleSource, attribute: { file: string; syntax: { value: Expression } } | undefined): void {
    if (attribute) this.#waiting.push({ module, file: attribute.file, expression: attribute.syntax.value });
  }

  #addVariable(module: ModuleSource, variable: SourceBlock | undefined): void {
    if (!variable || this.#seen.has(variable)) return;
    this.#seen.add(variable);
    this.#add(module, variable.attributes.get('default'));
    for (const caller of this.#callers.get(module.folder) ?? []) {
      this.#add(caller.module, caller.call.attributes.get(variable.label));
    }
    for (const { file, text, body } of this.#varFilesOf(module.folder)) {
      // In a file that does not parse there is no telling where the value ends.
      if (!body && text.includes(variable.label)) this.#spans.push({ file, start: 0, end: text.length });
      const syntax = body?.attributes.find(({ name }) => name.name === variable.label);
      this.#add(module, syntax && { file, syntax });
    }
  }

  #searchFile(module: ModuleSource, { file, text, body }: SourceFile): void {
    if (!body && /\bsensitive"?\s*[=:]\s*true/.test(text)) {
      for (const { index, 0: match, 1: value = '' } of text.matchAll(/\bdefault"?[ \t]*[=:][ \t]*(.+)/g)) {
        this.#spans.push({ file, start: index + match.length - value.length, end: index + match.length });
      }
    }
    if (!body || !/\bsensitive\s*\(/.test(text)) return;
    const bodies = [body];
    for (const { blocks } of bodies) for (const block of blocks) bodies.push(block.body);
    const expressions = bodies.flatMap(({ attributes }) => attributes.map(({ value }) => value));
    for (const expression of expressions) {
      const [argument] = expression.kind === 'call' && expression.name === 'sensitive' ? expression.args : [];
      if (argument) this.#waiting.push({ module, file, expression: argument });
      for (const child of childrenOf(expression)) expressions.push(child);
    }
  }

  /** A name is no secret, but what it stands for is. */
  #trace({ module, file, expression }: Written): void {
    if (this.#seen.has(expression)) return;
    this.#seen.add(expression);
    const follow = (next: Expression): number => this.#waiting.push({ module, file, expression: next });
    const [kind, name = '', deeper] = namesOf(expression) ?? [];
    const [onlyPart, secondPart] = expression.kind === 'template' ? expression.parts : [];

    if (expression.kind === 'conditional') [expression.yes, expression.no].forEach(follow);
    else if (onlyPart?.kind === 'interpolation' && !secondPart) follow(onlyPart.expression);
    else if (kind === 'var' && !deeper) this.#addVariable(module, module.named(`var.${name}`));
    else if (kind === 'local' && !deeper) this.#add(module, module.locals.get(name));
    else if (kind === undefined && !holdsNothing(expression)) this.#spans.push(spanIn(file, expression));
  }
}

function holdsNothing(expression: Expression): boolean {
  if (expression.kind === 'literal') return expression.value === null;
  if (expression.kind === 'template') return expression.parts.every((part) => part.kind === 'text' && part.text === '');
  return (expression.kind === 'tuple' || expression.kind === 'object') && expression.items.length === 0;
}
