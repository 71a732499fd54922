// Which keys a module reads inside its inputs. A list is given only where it is certain to be whole.
import type { Block, Body, Expression, ExpressionOf } from '../../src/hcl/ast.ts';
import { childExpressions } from '../../src/hcl/walk.ts';
import type { Plain } from '../../src/value/value.ts';
import { attributeOf, blocksOf, constantOf, itemsOf, labelOf, namesOf, textOf } from './syntax.ts';

/** The paths into inputs that each name in scope may stand for. An iterator's value goes by `each.value`. */
type Scope = ReadonlyMap<string, readonly string[]>;

const ANY = '*';
const COLLECTION_TYPES = new Set(['map', 'list', 'set']);
/** Their result does not depend on what the keys of their argument are called. */
const BLIND_FUNCTIONS = new Set(['length', 'can']);

const parentOf = (path: string): string => path.slice(0, Math.max(0, path.lastIndexOf('.')));

class Reads {
  readonly paths = new Set<string>();
  /** Handed on whole, so that any key in them may count. */
  readonly escaped = new Set<string>();
  readonly fallbacks = new Map<string, Plain>();

  #step(parents: readonly string[], key: string): string[] {
    const paths = parents.map((parent) => `${parent}.${key}`);
    for (const path of paths) this.paths.add(path);
    return paths;
  }

  #use(expression: Expression, scope: Scope): string[] {
    for (const path of this.#follow(expression, scope)) this.escaped.add(path);
    return [];
  }

  /** Notes what the expression reads, and gives the paths that its result may be. */
  #follow(expression: Expression, scope: Scope): readonly string[] {
    const names = namesOf(expression) ?? [];
    if (names.length === 2 && names[0] === 'var') return names.slice(1);
    const bound = scope.get(names.join('.'));
    if (bound) return bound;
    switch (expression.kind) {
      case 'attribute':
        return this.#step(this.#follow(expression.target, scope), expression.name.name);
      case 'index':
        this.#use(expression.key, scope);
        return this.#step(this.#follow(expression.target, scope), textOf(expression.key) ?? ANY);
      case 'parentheses':
        return this.#follow(expression.inner, scope);
      case 'conditional':
        this.#use(expression.test, scope);
        return [...this.#follow(expression.yes, scope), ...this.#follow(expression.no, scope)];
      case 'call':
        return this.#call(expression, scope);
      case 'for':
        return this.#loop(expression, scope);
      default:
        return childExpressions(expression).flatMap((child) => this.#use(child, scope));
    }
  }

  #call({ name, args }: ExpressionOf<'call'>, scope: Scope): readonly string[] {
    const [first, second, third] = args;
    if (first && second && name === 'lookup') {
      const paths = this.#step(this.#follow(first, scope), textOf(second) ?? ANY);
      this.#use(second, scope);
      this.#noteFallback(paths, third);
      return third ? [...paths, ...this.#follow(third, scope)] : paths;
    }
    if (name !== 'try' && !BLIND_FUNCTIONS.has(name)) return args.flatMap((argument) => this.#use(argument, scope));
    const results = args.map((argument) => this.#follow(argument, scope));
    if (name !== 'try') return [];
    this.#noteFallback(results[0] ?? [], args.at(-1));
    return results.flat();
  }

  #noteFallback(paths: readonly string[], fallback: Expression | undefined): void {
    const constant = constantOf(fallback);
    if (constant === undefined) return;
    for (const path of paths) if (path.includes('.') && !this.fallbacks.has(path)) this.fallbacks.set(path, constant);
  }

  #loop(loop: ExpressionOf<'for'>, scope: Scope): readonly string[] {
    const collections = this.#follow(loop.collection, scope);
    const inner = new Map(scope).set(loop.valueName, this.#step(collections, ANY));
    for (const part of [loop.key, loop.filter]) if (part) this.#use(part, inner);
    const onlyFilters = loop.value.kind === 'variable' && loop.value.name === loop.valueName;
    return onlyFilters ? collections : this.#use(loop.value, inner);
  }

  readBody(body: Body, iterator: string, scope: Scope): void {
    const forEach = attributeOf(body, 'for_each');
    const items = forEach && this.#step(this.#follow(forEach, scope), ANY);
    const inner = items ? new Map(scope).set(`${iterator}.value`, items) : scope;
    for (const { value } of body.attributes) if (value !== forEach) this.#use(value, inner);
    for (const block of body.blocks) {
      const named = attributeOf(block.body, 'iterator');
      this.readBody(block.body, (named && namesOf(named)?.[0]) ?? labelOf(block), inner);
    }
  }

  /** Whether every use of the path's parent picks a key by name. */
  isListed(path: string): boolean {
    const parent = parentOf(path);
    if (this.paths.has(`${parent}.${ANY}`)) return false;
    for (let above = parent; above !== ''; above = parentOf(above)) if (this.escaped.has(above)) return false;
    return true;
  }
}

export interface NestedKeys {
  readonly keys: Set<string>;
  readonly defaults: Map<string, Plain>;
}

/** An object type drops every key that it does not name. */
function readType(type: Expression | undefined, path: string, found: NestedKeys): void {
  if (type?.kind !== 'call') return;
  const [inner, fallback] = type.args;
  if (COLLECTION_TYPES.has(type.name)) readType(inner, `${path}.${ANY}`, found);
  if (type.name === 'optional') {
    const constant = constantOf(fallback);
    if (constant !== undefined) found.defaults.set(path, constant);
    readType(inner, path, found);
  }
  for (const [key, keyType] of type.name === 'object' ? itemsOf(inner) : []) {
    found.keys.add(`${path}.${key}`);
    readType(keyType, `${path}.${key}`, found);
  }
}

export function nestedKeys(blocks: readonly Block[]): NestedKeys {
  const reads = new Reads();
  for (const block of blocks) if (block.type.name !== 'variable') reads.readBody(block.body, 'each', new Map());
  const found: NestedKeys = { keys: new Set(), defaults: new Map(reads.fallbacks) };
  for (const variable of blocksOf(blocks, 'variable')) {
    readType(attributeOf(variable.body, 'type'), labelOf(variable), found);
  }
  const typed = new Set(Array.from(found.keys, parentOf));
  for (const path of reads.paths) if (!typed.has(parentOf(path)) && reads.isListed(path)) found.keys.add(path);
  return found;
}
