// Finds where sensitive values are typed, so that reports can mask that text.
//
// An excerpt may show lines that the lazy evaluator never reached, so this is a backward taint analysis over the
// reference graph, without evaluation. It starts at each use of a secret, and carries the path of the secret within the
// expression. For example, `repository_password = local.auth.token` leads to `local.auth` with the path [token]. In
// `auth = { user = "ci", token = "abc" }` only "abc" is then masked. Both branches of every condition are followed.
import type { Body, Expression } from '../../hcl/ast.ts';
import { childExpressions } from '../../hcl/walk.ts';
import { type Span, spanIn, spanKey } from '../../text/span.ts';
import { getOrCreate } from '../../util/memoize.ts';
import type { Value } from '../../value/value.ts';
import { LIMITS, formatLimitExceeded } from '../limits.ts';
import { type SourceAttribute, type SourceBlock, constantText } from '../source/blocks.ts';
import { findVarFileAssignment, type SourceFile } from '../source/files.ts';
import { isSensitiveBlock, type ModuleSource } from '../source/module-source.ts';
import type { ProjectState } from '../modules/state.ts';
import type { ProblemLog } from '../source/problems.ts';
import type { ModuleRepository } from '../source/repository.ts';
import { findIteratorBinding, type ReferenceGraph } from './graph.ts';
import {
  findDecodedDocuments,
  ANY_STEPS,
  atAnyDepth,
  isSingleInterpolation,
  hasNamedKey,
  traceTaintOneStep,
  pathsWithinElement,
  findSecretSpansInData,
  type TaintedExpression,
  type SecretPath,
} from './secret-paths.ts';

/** Locals that refer to each other could lengthen a path without end. Cutting a path short only masks more text. */
const MAX_PATH_LENGTH = 16;

/** A secret is at `path` in this expression. */
interface LocatedTaint extends TaintedExpression {
  readonly module: ModuleSource;
  readonly file: string;
}

/** The values that Terragrunt units give to a variable of a module. */
type InputLookup = (module: ModuleSource, variable: string) => readonly Value[];

export class SecretSearch {
  readonly #spans: Span[] = [];
  readonly #worklist: LocatedTaint[] = [];
  readonly #seen = new Set<string>();
  readonly #decoded = new Map<string, Value[]>();
  readonly #repository: ModuleRepository;
  readonly #filesRead: () => readonly string[];
  readonly #graph: ReferenceGraph;
  readonly #getVarFiles: (folder: string) => readonly SourceFile[];
  readonly #getInputs: InputLookup;

  constructor(
    { repository, references }: Pick<ProjectState, 'repository' | 'references'>,
    getVarFiles: (folder: string) => readonly SourceFile[],
    filesRead: () => readonly string[],
    getInputs: InputLookup = () => [],
  ) {
    this.#getInputs = getInputs;
    this.#repository = repository;
    this.#graph = references;
    this.#filesRead = filesRead;
    this.#getVarFiles = getVarFiles;
  }

  find(modules: readonly ModuleSource[], problems: ProblemLog): Span[] {
    for (const module of modules) {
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

  #addVariable(module: ModuleSource, variable: SourceBlock, path: SecretPath = []): void {
    this.#add(module, variable.attributes.get('default'), path);
    for (const caller of this.#graph.callsTo(module)) {
      this.#add(caller.module, caller.call.attributes.get(variable.label), path);
    }
    for (const input of this.#getInputs(module, variable.label)) {
      for (const span of findSecretSpansInData(input, [path])) this.#spans.push(span);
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

  /** Takes one step back. A reference is not masked itself: the search goes on at its definition. */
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
      return;
    }
    const referent = this.#graph.resolve(module, `${name}.${label}`);
    if (referent?.kind === 'variable') this.#addVariable(module, referent.block, rest);
    else if (referent?.kind === 'local') this.#add(module, referent.attribute, rest);
    else if (referent?.kind === 'call' && referent.callee) this.#addOutput(referent.callee, referent.block, rest);
  }

  #addOutput(module: ModuleSource, call: SourceBlock, path: SecretPath): void {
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

const SECRET_SET_NAMES = new Set<string | undefined>(['set_sensitive', 'set_wo']);

interface NamedExpression {
  readonly name: string | undefined;
  readonly value: Expression;
}

/** The expressions that are secret because of where they stand, such as in `set_sensitive`, even in code that is switched off. */
function findSecretExpressions(body: Body): TaintedExpression[] {
  const blocks = [...body.blocks];
  for (const block of blocks) for (const nested of block.body.blocks) blocks.push(nested);
  const attributes = blocks.flatMap((block) => bodyAttributes(block.body));
  const expressions = attributes.map(({ value }) => value);
  for (const expression of expressions) for (const child of childExpressions(expression)) expressions.push(child);

  const settings = [...attributes, ...expressions.flatMap(objectItems)];
  const entries = blocks.flatMap(({ type, labels, body: inner }) => {
    if (type.name !== 'dynamic') return SECRET_SET_NAMES.has(type.name) ? bodyAttributes(inner) : [];
    return SECRET_SET_NAMES.has(labels[0]?.name) ? inner.blocks.flatMap((content) => bodyAttributes(content.body)) : [];
  });
  const marked = expressions.flatMap((call) => (call.kind === 'call' && call.name === 'sensitive' ? call.args : []));
  const passwords = [
    ...settings.filter(({ name }) => name === 'repository_password'),
    ...entries.filter(({ name }) => name === 'value'),
  ];
  const lists = settings.filter(({ name }) => SECRET_SET_NAMES.has(name));
  return [
    ...marked.map((expression) => ({ expression, path: [] })),
    ...passwords.map(({ value }) => ({ expression: value, path: [ANY_STEPS] })),
    ...lists.map(({ value }) => ({ expression: value, path: [ANY_STEPS, 'value', ANY_STEPS] })),
  ];
}

const bodyAttributes = ({ attributes }: Body): NamedExpression[] =>
  attributes.map(({ name, value }) => ({ name: name.name, value }));

const objectItems = (expression: Expression): NamedExpression[] =>
  expression.kind === 'object' ? expression.items.map(({ key, value }) => ({ name: constantText(key), value })) : [];
