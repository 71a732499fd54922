import type { Binding, Call, Control, Expression, Statement } from '../../template/ast.ts';
import { Scope } from '../../template/scope.ts';
import type { Budget } from '../limits.ts';
import { plainName } from '../reads/functions.ts';
import type { ChartSource } from '../source.ts';
import { fold, member } from './fold.ts';
import { choice, concatenation, isOperation, match, not, type Operation, type Term, truth, UNKNOWN } from './term.ts';

const MAX_UNROLLED_ITEMS = 30;
const CHARACTERS_PER_STEP = 8;
const MUTATORS = new Set(['set', 'unset', 'merge', 'mergeOverwrite']);

/** A call of `required` or `fail`. */
export interface RefusalSite {
  /** The conditions under which it is reached, outermost first. The last is what it objects to. */
  readonly conditions: readonly Term[];
}

export interface Rendering {
  readonly output: Term;
  readonly refusals: readonly RefusalSite[];
}

interface Frame {
  readonly dot: Term;
  readonly scope: Scope<Term>;
  readonly conditions: readonly Term[];
  readonly refusals: RefusalSite[];
}

const under = (condition: Term, frame: Frame): Frame => ({ ...frame, conditions: [...frame.conditions, condition] });

const jumps = (body: readonly Statement[]): boolean =>
  body.some(
    (statement) =>
      statement.kind === 'jump' ||
      ((statement.kind === 'if' || statement.kind === 'with') && jumps([...statement.body, ...statement.otherwise])),
  );

/** Partial evaluation: runs the templates with the values and the release left as symbols. */
class Renderer {
  private readonly source: ChartSource;
  private readonly budget: Budget;
  private readonly root: Operation;
  private readonly ofRoot = new Map<string, Rendering>();
  private readonly running = new Set<string>();
  /** Dicts that were changed in place. Only the variable they were changed through is kept up to date. */
  private readonly outdated = new Set<Term>();

  constructor(source: ChartSource, budget: Budget) {
    this.source = source;
    this.budget = budget;
    const context = (members: Record<string, Term>): Operation => ['context', ...Object.entries(members).flat()];
    // The chart's version is left unknown, so that facts stay the same from one version to the next.
    this.root = context({
      Values: ['values'],
      Release: context({ Name: ['release'], Namespace: ['namespace'], Service: 'Helm' }),
      Chart: context({ Name: source.name }),
      Template: context({ BasePath: `${source.name}/templates` }),
    });
  }

  render(body: readonly Statement[], dot: Term = this.root): Rendering {
    const frame: Frame = { dot, scope: new Scope(), conditions: [], refusals: [] };
    frame.scope.declare('$', dot);
    return { output: this.block(body, frame), refusals: frame.refusals };
  }

  private block(body: readonly Statement[], outer: Frame): Term {
    const frame = { ...outer, scope: new Scope(outer.scope) };
    this.budget.spend(body.length);
    return concatenation(body.map((statement) => this.statement(statement, frame)));
  }

  private statement(statement: Statement, frame: Frame): Term {
    if (statement.kind === 'text') return statement.text;
    if (statement.kind === 'jump') return '';
    if (statement.kind !== 'action') {
      return this.budget.nested(() => this.control(statement, { ...frame, scope: new Scope(frame.scope) }));
    }
    const term = this.evaluate(statement.expression, frame);
    return statement.expression.kind === 'binding' ? '' : term;
  }

  private control(control: Control, frame: Frame): Term {
    if (control.kind === 'range') return this.range(control, frame);
    const subject = this.evaluate(control.subject, frame);
    const dot = control.kind === 'with' ? subject : frame.dot;
    return this.branch(
      truth(subject),
      frame,
      (inner) => this.block(control.body, { ...inner, dot }),
      control.otherwise,
    );
  }

  private branch(condition: Term, frame: Frame, then: (inner: Frame) => Term, otherwise: readonly Statement[]): Term {
    if (!isOperation(condition)) return condition ? then(frame) : this.block(otherwise, frame);
    const { scope } = frame;
    const before = scope.visible();
    this.budget.spend(before.size);
    const whenTrue = then(under(condition, frame));
    const afterTrue = scope.visible();
    for (const [name, term] of before) scope.assign(name, term);
    const whenFalse = this.block(otherwise, under(not(condition), frame));
    for (const [name, term] of afterTrue) scope.assign(name, choice(condition, term, scope.get(name) ?? null));
    return choice(condition, whenTrue, whenFalse);
  }

  private range({ subject, body, otherwise }: Control, frame: Frame): Term {
    const binding = subject.kind === 'binding' ? subject : undefined;
    const collection = this.evaluate(binding?.value ?? subject, frame);
    const round = (outer: Frame, key: Term, item: Term): Term => {
      const inner = { ...outer, dot: item, scope: new Scope(outer.scope) };
      if (binding) this.bind(binding, binding.names.length > 1 ? [key, item] : [item], inner);
      return this.block(body, inner);
    };
    const items = match('list', collection);
    if (items?.length && items.length <= MAX_UNROLLED_ITEMS && !jumps(body)) {
      return concatenation(items.map((item, at) => round(frame, at, item)));
    }
    // One round stands for all. `each` is false for an empty collection and otherwise unknown.
    const condition: Term = truth(collection) === false ? false : ['each', collection];
    return this.branch(condition, frame, (inner) => round(inner, ['key', collection], ['item', collection]), otherwise);
  }

  private bind({ names, declares }: Binding, terms: readonly Term[], { scope }: Frame): void {
    for (const [at, name] of names.entries()) {
      if (declares) scope.declare(name, terms[at] ?? null);
      else scope.assign(name, terms[at] ?? null);
    }
  }

  private evaluate(expression: Expression, frame: Frame): Term {
    const term = this.budget.nested(() => this.compute(expression, frame));
    if (typeof term === 'string') this.budget.spend(Math.floor(term.length / CHARACTERS_PER_STEP));
    return this.outdated.has(term) ? ['?', term] : term;
  }

  private compute(expression: Expression, frame: Frame): Term {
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
        if (expression.args.length > 0) return UNKNOWN;
        return expression.name === 'AsMap' ? target : member(target, expression.name);
      }
      case 'call':
        return this.call(expression, frame);
    }
  }

  private arguments({ name, args }: Call, frame: Frame): Term[] {
    let inner = frame;
    return args.map((arg) => {
      const term = this.evaluate(arg, inner);
      // These two stop at the first argument that decides them.
      if (name === 'and' || name === 'or') inner = under(name === 'and' ? truth(term) : not(truth(term)), inner);
      return term;
    });
  }

  private call(call: Call, frame: Frame): Term {
    const args = this.arguments(call, frame);
    const [first = null, second = null] = args;
    const name = plainName(call.name);
    if (name === 'include') return this.include(first, second, frame);
    if (name === 'fail') {
      frame.refusals.push({ conditions: frame.conditions });
      return '';
    }
    if (name === 'required') {
      frame.refusals.push({ conditions: [...frame.conditions, ['blank', second]] });
      return second;
    }
    const result = fold(name, args);
    return MUTATORS.has(name) ? this.mutate(call, first, result, frame) : result;
  }

  private mutate({ args: [target] }: Call, before: Term, result: Term, frame: Frame): Term {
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
    let rendering = dot === this.root ? this.ofRoot.get(name) : undefined;
    if (!rendering) {
      this.running.add(name);
      rendering = this.render(body, dot);
      this.running.delete(name);
      if (dot === this.root) this.ofRoot.set(name, rendering);
    }
    this.budget.spend(rendering.refusals.length);
    for (const { conditions } of rendering.refusals) {
      frame.refusals.push({ conditions: [...frame.conditions, ...conditions] });
    }
    return rendering.output;
  }
}

/** What each template prints, by path, and when it refuses to. */
export function renderChart(source: ChartSource, budget: Budget): Map<string, Rendering> {
  const renderer = new Renderer(source, budget);
  return new Map([...source.rendered].map(([path, body]) => [path, renderer.render(body)]));
}
