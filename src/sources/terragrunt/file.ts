import { posix } from 'node:path';
import type { Attribute, Block, Expression, ExpressionOf } from '../../hcl/ast.ts';
import type { LazyEvaluator, LazyValue } from '../../terraform/evaluate/evaluation.ts';
import type { RootFiles } from '../../terraform/evaluate/root-files.ts';
import { EvaluationScope, type ModuleContext } from '../../terraform/evaluate/scope.ts';
import { EvaluationError } from '../../terraform/failure.ts';
import type { SourceFile } from '../../terraform/source/files.ts';
import { code } from '../../text/prose.ts';
import { type Span, spanIn } from '../../text/span.ts';
import { getOrCreate, once } from '../../util/memoize.ts';
import { mapFromEntries, string } from '../../value/access.ts';
import type { Reference, Value } from '../../value/value.ts';
import type { TerragruntConfig } from './config.ts';
import { callTerragruntFunction } from './functions.ts';

/** A block, with the file in which its expressions are evaluated. */
export interface FileBlock {
  readonly file: TerragruntFile;
  readonly syntax: Block;
}

export const blockLabel = ({ syntax }: FileBlock): string => syntax.labels[0]?.name ?? '';

export const findAttribute = (
  { attributes }: { attributes: readonly Attribute[] },
  name: string,
): Attribute | undefined => attributes.find((attribute) => attribute.name.name === name);

/** Undefined when the attribute is not written. */
export function blockValue(block: FileBlock | undefined, name: string): Value | undefined {
  const attribute = block && findAttribute(block.syntax.body, name);
  return attribute && block.file.evaluate(attribute.value, name);
}

/** One file as one configuration evaluates it. An included file gives other values for each unit that includes it. */
export class TerragruntFile implements ModuleContext {
  readonly config: TerragruntConfig;
  readonly source: SourceFile;
  /** Where Terragrunt finds it, which in a stack is not where it is in the snapshot. */
  readonly path: string;
  readonly evaluation: LazyEvaluator;
  readonly files: RootFiles;
  readonly forceAllBranches: boolean;
  readonly #values = new Map<Expression, LazyValue>();
  readonly #locals: ReadonlyMap<string, Attribute>;
  readonly #scope: () => EvaluationScope;

  constructor(config: TerragruntConfig, path: string) {
    const { unit } = config;
    this.config = config;
    this.path = path;
    this.source = unit.loadConfig(path);
    this.evaluation = unit.evaluator;
    this.files = unit.filesFrom(posix.dirname(path));
    this.forceAllBranches = unit.shared.forceAllBranches;
    const locals = this.blocks('locals').flatMap(({ syntax }) => syntax.body.attributes);
    this.#locals = new Map(locals.map((local) => [local.name.name, local]));
    this.#scope = once(() => {
      const scope = new EvaluationScope(this, { file: this.source.file });
      return /\bvalues\b/.test(this.source.text) ? scope.bind('values', config.values()) : scope;
    });
  }

  blocks(type: string): FileBlock[] {
    const all = this.source.body?.blocks ?? [];
    return all.filter((block) => block.type.name === type).map((syntax) => ({ file: this, syntax }));
  }

  attribute(name: string): Attribute | undefined {
    return this.source.body && findAttribute(this.source.body, name);
  }

  evaluate(expression: Expression, name: string): Value {
    return this.compute(expression, name, (scope) => scope.evaluate(expression));
  }

  /** Computes a value for an expression once, within the unit's limits. */
  compute(expression: Expression, name: string, work: (scope: EvaluationScope) => Value): Value {
    const span = spanIn(this.source.file, expression);
    const create = (): LazyValue => ({ name, span, compute: () => work(this.#scope()) });
    return this.evaluation.force(getOrCreate(this.#values, expression, create));
  }

  /** Attributes of this file as an object. */
  toObject(attributes: Iterable<Attribute>): Value {
    return mapFromEntries(
      Array.from(attributes, ({ name, value }) => ({
        key: string(name.name, { origin: spanIn(this.source.file, name) }),
        value: this.evaluate(value, name.name),
      })),
    );
  }

  allLocals(): Value {
    return this.toObject(this.#locals.values());
  }

  read(prefix: string, name: string): Value {
    if (prefix !== 'local') return this.config.read(prefix, name);
    const local = this.#locals.get(name);
    if (!local) throw new EvaluationError(`${code(`local.${name}`)} is not defined`);
    return this.evaluate(local.value, `local.${name}`);
  }

  resolveReference({ address, path }: Reference): Value | undefined {
    return this.config.unit.readSymbol(address, path);
  }

  callOwnFunction(call: ExpressionOf<'call'>, scope: EvaluationScope): Value | undefined {
    return callTerragruntFunction(call, scope, this);
  }

  recordSecret(span: Span): void {
    this.config.unit.shared.recordSecret(span);
  }

  recordTypeMismatches(count: number): void {
    this.config.unit.branchTypeMismatches += count;
  }
}
