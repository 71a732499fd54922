import type { Expression, ExpressionOf } from '../../hcl/ast.ts';
import { type Range, type Span, spanIn } from '../../text/span.ts';
import type { Reference, Value } from '../../value/value.ts';
import { toBoolValue } from '../conversion/primitives.ts';
import { EvaluationError } from '../failure.ts';
import type { UnknownInputs } from '../unknown-inputs.ts';
import { type LazyEvaluator, unknownFromError } from './evaluation.ts';
import { evaluateExpression } from './expression.ts';
import type { RootFiles } from './root-files.ts';
import { checkValueLimits } from './size.ts';

/** What a module offers to the expressions in it. */
export interface ModuleContext {
  readonly evaluation: LazyEvaluator;
  readonly files: RootFiles;
  /** No condition or filter rules anything out. */
  readonly forceAllBranches: boolean;
  /** Present when the evaluation has to allow for other values of the top module's variables. */
  readonly unknownInputs?: UnknownInputs;
  /** `prefix` is `var`, `local`, `path`, `module`, a resource type, or `data.` and a type. */
  read(prefix: string, name: string, defaultsAreUnknown: boolean): Value;
  /** The configured value or module output that a reference ends at, if there is one. */
  resolveReference(reference: Reference): Value | undefined;
  /** Evaluates a function that only this kind of file has. Undefined leaves the call to Terraform's functions. */
  callOwnFunction?(call: ExpressionOf<'call'>, scope: EvaluationScope): Value | undefined;
  recordSecret(span: Span): void;
  recordTypeMismatches(count: number): void;
}

/** What an argument of `try` or `can` met on its way. */
export interface TryState {
  /** With other values for the unknowns it might have failed. */
  mayFail: boolean;
  /** It used the result of a function that we do not evaluate. */
  usedUnknownFunction?: boolean;
  assumed: boolean;
  sensitive: boolean;
}

interface Binding {
  readonly name: string;
  readonly value: Value;
  readonly outer?: Binding;
}

interface ScopeSettings {
  readonly file: string;
  readonly bindings?: Binding;
  /** In a template file only the bindings exist; `open` when there may be more, and `assumed` when a caller may add some. */
  readonly template?: 'open' | 'assumed' | 'closed';
  /** A test that rests on an unconfirmed default counts as unknown. */
  readonly defaultsAreUnknown?: boolean;
  readonly attempt?: TryState;
}

/** Where an expression stands: its file, its module and the names bound around it. */
export class EvaluationScope {
  readonly context: ModuleContext;
  readonly settings: ScopeSettings;

  constructor(context: ModuleContext, settings: ScopeSettings) {
    this.context = context;
    this.settings = settings;
  }

  with(changes: Partial<ScopeSettings>): EvaluationScope {
    return new EvaluationScope(this.context, { ...this.settings, ...changes });
  }

  bind(name: string | undefined, value: Value): EvaluationScope {
    if (name === undefined) return this;
    // The fields are listed, because every loop iteration comes here and an object spread is slow.
    const { file, bindings: outer, template, defaultsAreUnknown, attempt } = this.settings;
    return new EvaluationScope(this.context, {
      file,
      bindings: { name, value, outer },
      template,
      defaultsAreUnknown,
      attempt,
    });
  }

  lookup(name: string): Value | undefined {
    let binding = this.settings.bindings;
    while (binding && binding.name !== name) binding = binding.outer;
    return binding?.value;
  }

  span(range: Range): Span {
    return spanIn(this.settings.file, range);
  }

  evaluate(expression: Expression): Value {
    const value = this.context.evaluation.nested(() => evaluateExpression(expression, this));
    checkValueLimits(value);
    const { attempt } = this.settings;
    if (attempt) {
      attempt.mayFail ||= Boolean(value.conditional) || (value.kind === 'unknown' && !value.reference);
      attempt.usedUnknownFunction ||= value.kind === 'unknown' && value.resultOf !== undefined;
      attempt.assumed ||= Boolean(value.assumed);
      attempt.sensitive ||= Boolean(value.sensitive);
    }
    return value.origin ? value : { ...value, origin: this.span(expression) };
  }

  /** Outside `try` and `can` a part that fails is unknown, so that the parts around it are still checked. */
  evaluatePart(expression: Expression, finish = (value: Value): Value => value): Value {
    try {
      return finish(this.evaluate(expression));
    } catch (error) {
      if (this.settings.attempt || !(error instanceof EvaluationError)) throw error;
      return unknownFromError(error, this.span(expression));
    }
  }

  /** Evaluates an expression whose value chooses something, such as a branch, a map's entry or a file. */
  evaluateSelector(expression: Expression): Value {
    return this.asSelector(this.evaluate(expression));
  }

  /** The same for a value, which is looked up in `options` or compared with it. */
  asSelector(value: Value, options?: Value): Value {
    return this.context.unknownInputs?.choices.asSelector(value, options) ?? value;
  }

  /** A condition, and whether it holds: undefined when both outcomes count. */
  evaluateCondition(expression: Expression): { value: Value; holds: boolean | undefined } {
    const value = toBoolValue(this.evaluateSelector(expression));
    const decided =
      value.kind === 'bool' && !this.context.forceAllBranches && !(value.assumed && this.settings.defaultsAreUnknown);
    return { value, holds: decided ? value.value : undefined };
  }
}
