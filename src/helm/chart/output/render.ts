import type { GoBinding, GoCall, GoControl, GoExpression, GoStatement } from '../../template/ast.ts';
import { TemplateScope } from '../../template/scope.ts';
import type { StepBudget } from '../limits.ts';
import { stripMustPrefix } from '../reads/functions.ts';
import type { ChartSource } from '../source.ts';
import { foldCall, foldMember } from './fold.ts';
import {
  ifTerm,
  concatTerms,
  isOperation,
  matchOperator,
  notTerm,
  type Operation,
  type Term,
  toCondition,
  UNKNOWN_TERM,
} from './term.ts';

const MAX_UNROLLED_ITEMS = 30;
const CHARACTERS_PER_STEP = 8;
const MUTATORS = new Set(['set', 'unset', 'merge', 'mergeOverwrite']);
const API_VERSIONS: Operation = ['?'];

/** A call of `required` or `fail`. */
export interface FailureSite {
  /** The conditions under which it is reached, outermost first. The last is what it objects to. */
  readonly conditions: readonly Term[];
}

export interface SymbolicOutput {
  readonly output: Term;
  readonly failures: readonly FailureSite[];
}

interface Frame {
  readonly dot: Term;
  readonly scope: TemplateScope<Term>;
  readonly conditions: readonly Term[];
  readonly failures: FailureSite[];
}

const withCondition = (condition: Term, frame: Frame): Frame => ({
  ...frame,
  conditions: [...frame.conditions, condition],
});

const hasBreakOrContinue = (body: readonly GoStatement[]): boolean =>
  body.some(
    (statement) =>
      statement.kind === 'jump' ||
      ((statement.kind === 'if' || statement.kind === 'with') &&
        hasBreakOrContinue([...statement.body, ...statement.otherwise])),
  );

/** Whether one round of a loop can affect the next, by assigning to an outer variable or changing a dict in place. */
function carriesState(body: readonly GoStatement[]): boolean {
  const declared = new Set<string>();
  const isOwn = (target: GoExpression | undefined): boolean => target?.kind === 'variable' && declared.has(target.name);
  const changes = (expression: GoExpression): boolean => {
    if (expression.kind === 'call') return MUTATORS.has(stripMustPrefix(expression.name)) && !isOwn(expression.args[0]);
    if (expression.kind !== 'binding') return false;
    if (!expression.declares) return expression.names.some((name) => !declared.has(name));
    for (const name of expression.names) declared.add(name);
    return changes(expression.value);
  };
  const visit = (statement: GoStatement): boolean => {
    if (statement.kind === 'text' || statement.kind === 'jump') return false;
    if (statement.kind === 'action') return statement.expression.kind === 'binding' && changes(statement.expression);
    return changes(statement.subject) || [...statement.body, ...statement.otherwise].some(visit);
  };
  return body.some(visit);
}

/** Partial evaluation: runs the templates with the values and the release left as symbols. */
class PartialEvaluator {
  private readonly source: ChartSource;
  private readonly budget: StepBudget;
  private readonly root: Operation;
  private readonly rootIncludeCache = new Map<string, SymbolicOutput>();
  private readonly running = new Set<string>();
  /** Dicts that were changed in place. Only the variable they were changed through is kept up to date. */
  private readonly outdated = new Set<Term>();

  constructor(source: ChartSource, budget: StepBudget) {
    this.source = source;
    this.budget = budget;
    const context = (members: Record<string, Term>): Operation => ['context', ...Object.entries(members).flat()];
    // The chart's version is a symbol too, so that facts stay the same from one version to the next.
    this.root = context({
      Values: ['values'],
      Release: context({ Name: ['release'], Namespace: ['namespace'], Service: 'Helm' }),
      Chart: context({ Name: source.name, Version: ['chartVersion'], AppVersion: ['appVersion'] }),
      Capabilities: context({
        APIVersions: API_VERSIONS,
        KubeVersion: context({
          Version: ['kubeVersion'],
          GitVersion: ['kubeVersion'],
          Major: '1',
          Minor: ['kubeMinor'],
        }),
      }),
      Template: context({ BasePath: `${source.name}/templates` }),
    });
  }

  render(body: readonly GoStatement[], dot: Term = this.root): SymbolicOutput {
    const frame: Frame = { dot, scope: new TemplateScope(), conditions: [], failures: [] };
    frame.scope.declare('$', dot);
    return { output: this.block(body, frame), failures: frame.failures };
  }

  private block(body: readonly GoStatement[], outer: Frame): Term {
    const frame = { ...outer, scope: new TemplateScope(outer.scope) };
    this.budget.spend(body.length);
    return concatTerms(body.map((statement) => this.statement(statement, frame)));
  }

  private statement(statement: GoStatement, frame: Frame): Term {
    if (statement.kind === 'text') return statement.text;
    if (statement.kind === 'jump') return '';
    if (statement.kind !== 'action') {
      return this.budget.nested(() => this.control(statement, { ...frame, scope: new TemplateScope(frame.scope) }));
    }
    const term = this.evaluate(statement.expression, frame);
    return statement.expression.kind === 'binding' ? '' : term;
  }

  private control(control: GoControl, frame: Frame): Term {
    if (control.kind === 'range') return this.range(control, frame);
    const subject = this.evaluate(control.subject, frame);
    const dot = control.kind === 'with' ? subject : frame.dot;
    return this.branch(
      toCondition(subject),
      frame,
      (inner) => this.block(control.body, { ...inner, dot }),
      control.otherwise,
    );
  }

  private branch(condition: Term, frame: Frame, then: (inner: Frame) => Term, otherwise: readonly GoStatement[]): Term {
    if (!isOperation(condition)) return condition ? then(frame) : this.block(otherwise, frame);
    const { scope } = frame;
    const before = scope.visible();
    this.budget.spend(before.size);
    const whenTrue = then(withCondition(condition, frame));
    const afterTrue = scope.visible();
    for (const [name, term] of before) scope.assign(name, term);
    const whenFalse = this.block(otherwise, withCondition(notTerm(condition), frame));
    for (const [name, term] of afterTrue) scope.assign(name, ifTerm(condition, term, scope.get(name) ?? null));
    return ifTerm(condition, whenTrue, whenFalse);
  }

  private range({ subject, body, otherwise }: GoControl, frame: Frame): Term {
    const binding = subject.kind === 'binding' ? subject : undefined;
    const collection = this.evaluate(binding?.value ?? subject, frame);
    const renderIteration = (outer: Frame, key: Term, item: Term): Term => {
      const inner = { ...outer, dot: item, scope: new TemplateScope(outer.scope) };
      if (binding) this.bind(binding, binding.names.length > 1 ? [key, item] : [item], inner);
      return this.block(body, inner);
    };
    const items = matchOperator('list', collection);
    if (items?.length && items.length <= MAX_UNROLLED_ITEMS && !hasBreakOrContinue(body)) {
      return concatTerms(items.map((item, at) => renderIteration(frame, at, item)));
    }
    // One round stands for all. `each` is false for an empty collection and otherwise unknown.
    // A loop whose rounds are independent is marked, so that it can be run once the collection is known.
    const isRepeatable = !hasBreakOrContinue(body) && !carriesState(body);
    const each: Term = isRepeatable ? ['each', collection, true] : ['each', collection];
    const condition = toCondition(collection) === false ? false : each;
    return this.branch(
      condition,
      frame,
      (inner) => renderIteration(inner, ['key', collection], ['item', collection]),
      otherwise,
    );
  }

  private bind({ names, declares }: GoBinding, terms: readonly Term[], { scope }: Frame): void {
    for (const [at, name] of names.entries()) {
      if (declares) scope.declare(name, terms[at] ?? null);
      else scope.assign(name, terms[at] ?? null);
    }
  }

  private evaluate(expression: GoExpression, frame: Frame): Term {
    const term = this.budget.nested(() => this.compute(expression, frame));
    if (typeof term === 'string') this.budget.spend(Math.floor(term.length / CHARACTERS_PER_STEP));
    return this.outdated.has(term) ? ['?', term] : term;
  }

  private compute(expression: GoExpression, frame: Frame): Term {
    switch (expression.kind) {
      case 'literal':
        return expression.value;
      case 'dot':
        return frame.dot;
      case 'variable':
        return frame.scope.get(expression.name) ?? null;
      case 'binding': {
        const term = this.evaluate(expression.value, frame);
        this.bind(expression, [term], frame);
        return term;
      }
      case 'field': {
        const target = this.evaluate(expression.target, frame);
        const [argument] = expression.args;
        if (argument && target === API_VERSIONS) return ['serves', this.evaluate(argument, frame)];
        if (argument) return UNKNOWN_TERM;
        return expression.name === 'AsMap' ? target : foldMember(target, expression.name);
      }
      case 'call':
        return this.call(expression, frame);
    }
  }

  private arguments({ name, args }: GoCall, frame: Frame): Term[] {
    let inner = frame;
    return args.map((arg) => {
      const term = this.evaluate(arg, inner);
      // These two stop at the first argument that decides them.
      if (name === 'and' || name === 'or')
        inner = withCondition(name === 'and' ? toCondition(term) : notTerm(toCondition(term)), inner);
      return term;
    });
  }

  private call(call: GoCall, frame: Frame): Term {
    const args = this.arguments(call, frame);
    const [first = null, second = null] = args;
    const name = stripMustPrefix(call.name);
    if (name === 'include') return this.include(first, second, frame);
    if (name === 'fail') {
      frame.failures.push({ conditions: frame.conditions });
      return '';
    }
    if (name === 'required') {
      frame.failures.push({ conditions: [...frame.conditions, ['blank', second]] });
      return second;
    }
    const result = foldCall(name, args);
    return MUTATORS.has(name) ? this.mutate(call, first, result, frame) : result;
  }

  private mutate({ args: [target] }: GoCall, before: Term, result: Term, frame: Frame): Term {
    const after: Term = isOperation(result) ? [...result] : result;
    // Changes to the values themselves are found by the walk that finds what is read.
    if (before === this.root || !isOperation(before) || before[0] === 'values') return after;
    this.outdated.add(before);
    if (target?.kind === 'variable') frame.scope.assign(target.name, after);
    return after;
  }

  private include(name: Term, dot: Term, frame: Frame): Term {
    const body = typeof name === 'string' ? this.source.named.get(name)?.[0] : undefined;
    if (typeof name !== 'string' || !body || this.running.has(name)) return ['?', dot];
    let rendering = dot === this.root ? this.rootIncludeCache.get(name) : undefined;
    if (!rendering) {
      this.running.add(name);
      rendering = this.render(body, dot);
      this.running.delete(name);
      if (dot === this.root) this.rootIncludeCache.set(name, rendering);
    }
    this.budget.spend(rendering.failures.length);
    for (const { conditions } of rendering.failures) {
      frame.failures.push({ conditions: [...frame.conditions, ...conditions] });
    }
    return rendering.output;
  }
}

/** What each template prints, by path, and when it refuses to. */
export function partiallyEvaluateChart(source: ChartSource, budget: StepBudget): Map<string, SymbolicOutput> {
  const renderer = new PartialEvaluator(source, budget);
  return new Map([...source.rendered].map(([path, body]) => [path, renderer.render(body)]));
}
