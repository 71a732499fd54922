// Finds the values that a chart may read, by abstract interpretation of its templates.
//
// Each expression evaluates to the set of things that it may be: paths below `.Values`, dicts, lists and literals. Both
// branches of every condition are taken, and includes are followed with their arguments. `set` and `merge` only ever add to
// a container, so the walk is repeated until it reaches a fixed point. A path that is printed, or passed to a function that
// is not modelled, becomes "open": everything below it counts as read. The result is therefore an over-approximation.
//
// For example, `{{ with .Values.pod }}{{ toYaml .labels }}{{ end }}` tests `pod` and opens `pod.labels`. So
// `pod.labels.team` counts as read, and `pod.label` does not.
import { getOrCreate } from '../../../util/memoize.ts';
import type { GoBinding, GoCall, GoControl, GoExpression, GoStatement } from '../../template/ast.ts';
import { TemplateScope } from '../../template/scope.ts';
import { UnanalysableChartError } from '../limits.ts';
import { type ChartSource, parseGoTemplateCached } from '../source.ts';
import { applyFunction } from './functions.ts';
import { AbstractHeap } from './heap.ts';
import {
  ANY_KEY,
  type AbstractCollection,
  valueSetKey,
  possibleKeys,
  singleLiteral,
  unionSets,
  UNKNOWN_SET,
} from './abstract-values.ts';
import type { AbstractValue, AbstractValueSet, ValuesNode } from './abstract-values.ts';

export const PASSES_ALL_VALUES = 'it passes on all its values';

const MAX_PASSES = 12;
/** This helper of Bitnami's library searches the values by computed paths, and only to print advice after an install. */
const ADVICE_HELPER = 'common.warnings.resources';

export interface ValueReads {
  readonly values: ValuesNode;
  readonly hoisted: readonly ValuesNode[];
  /** The subcharts' keys that the chart's own templates do not pass on whole. */
  readonly leftToSubcharts: readonly string[];
  readonly rendersUserTemplates: boolean;
  /** Why the chart may read any value, besides those that its templates name. */
  readonly opaque?: string;
}

interface Frame {
  readonly dot: AbstractValueSet;
  readonly scope: TemplateScope<AbstractValueSet>;
  /** What is left of all that the template has printed. */
  readonly printed: Set<AbstractValue>;
}

/** Runs the templates on sets of possibilities, taking both branches of every condition. */
class AbstractInterpreter {
  private readonly source: ChartSource;
  private readonly heap: AbstractHeap;
  private readonly outputs = new Map<readonly GoStatement[], Map<string, AbstractValueSet>>();
  private rendersUserTemplates = false;
  private opaque: string | undefined;

  constructor(source: ChartSource) {
    this.source = source;
    this.heap = new AbstractHeap(source);
  }

  walk(): ValueReads {
    const { heap, source } = this;
    heap.at(['global']).open = true;
    for (const path of source.switches) heap.at(path).tested = true;
    for (const path of source.imports) heap.at(path).rewritten = true;
    const root = this.rootContext();
    iterateToFixedPoint(() => {
      heap.stale = false;
      this.outputs.clear();
      for (const body of source.rendered.values()) this.run(body, [root]);
      if (heap.values.open) this.opaque ??= PASSES_ALL_VALUES;
      return heap.stale;
    });
    if (root.merged.size > 0 || root.members.get('Values')?.size !== 1) heap.values.rewritten = true;
    const leftToSubcharts = source.subcharts.filter((name) => !heap.at([name]).open);
    for (const name of leftToSubcharts) heap.at([name]).open = true;
    const { rendersUserTemplates, opaque } = this;
    return { values: heap.values, hoisted: [...heap.hoisted], leftToSubcharts, rendersUserTemplates, opaque };
  }

  private rootContext(): AbstractCollection {
    const { heap, source } = this;
    const dict = (members: Record<string, AbstractValueSet>): AbstractCollection =>
      heap.collection({}, Object.entries(members));
    const subcharts = source.subcharts.map((name) => [name, [dict({ Values: [heap.at([name])] })]] as const);
    return dict({
      Values: [heap.values],
      Files: heap.files(''),
      Chart: [dict({ Name: heap.literal(source.name) })],
      Template: [dict({ BasePath: heap.literal(`${source.name}/templates`) })],
      Subcharts: [heap.collection({}, subcharts)],
    });
  }

  private run(body: readonly GoStatement[], dot: AbstractValueSet): AbstractValueSet {
    const outputs = getOrCreate(this.outputs, body, () => new Map<string, AbstractValueSet>());
    const key = valueSetKey(dot);
    const known = outputs.get(key);
    if (known) return known;
    // A template that calls itself with the same context reads nothing more.
    outputs.set(key, UNKNOWN_SET);
    const frame: Frame = { dot, scope: new TemplateScope(), printed: new Set(UNKNOWN_SET) };
    frame.scope.declare('$', dot);
    this.block(body, frame);
    const output = [...frame.printed];
    outputs.set(key, output);
    return output;
  }

  private block(body: readonly GoStatement[], outer: Frame): void {
    const frame = { ...outer, scope: new TemplateScope(outer.scope) };
    this.heap.budget.spend(body.length);
    for (const statement of body) {
      if (statement.kind === 'text' || statement.kind === 'jump') continue;
      if (statement.kind !== 'action') this.heap.budget.nested(() => this.control(statement, frame));
      else if (statement.expression.kind === 'binding') this.evaluate(statement.expression, frame);
      else
        for (const residue of this.heap.markFullyRead(this.evaluate(statement.expression, frame)))
          frame.printed.add(residue);
    }
  }

  private control(control: GoControl, outer: Frame): void {
    const frame = { ...outer, scope: new TemplateScope(outer.scope) };
    if (control.kind === 'range') {
      this.range(control, frame);
    } else {
      const subject = this.evaluate(control.subject, frame);
      this.heap.markTested(subject);
      this.block(control.body, control.kind === 'with' ? { ...frame, dot: subject } : frame);
    }
    this.block(control.otherwise, frame);
  }

  private range({ subject, body }: GoControl, frame: Frame): void {
    const binding = subject.kind === 'binding' ? subject : undefined;
    const collection = this.evaluate(binding?.value ?? subject, frame);
    const items = this.heap.member(collection, [ANY_KEY]);
    this.heap.markTested(unionSets([collection, items]));
    if (binding) this.bind(binding, binding.names.length > 1 ? [UNKNOWN_SET, items] : [items], frame);
    // What one round assigns, the next may read.
    const countAbstractValues = (): number =>
      [...frame.scope.visible().values()].reduce((sum, valueSet) => sum + valueSet.length, 0);
    iterateToFixedPoint(() => {
      const before = countAbstractValues();
      this.block(body, { ...frame, dot: items });
      return countAbstractValues() > before;
    });
  }

  private bind({ names, declares }: GoBinding, values: readonly AbstractValueSet[], { scope }: Frame): void {
    for (const [at, name] of names.entries()) {
      const value = values[at] ?? UNKNOWN_SET;
      if (declares) scope.declare(name, value);
      else scope.assign(name, unionSets([scope.get(name) ?? [], value]));
    }
  }

  private evaluate(expression: GoExpression, frame: Frame): AbstractValueSet {
    switch (expression.kind) {
      case 'literal':
        return this.heap.literal(expression.value);
      case 'dot':
        return frame.dot;
      case 'variable':
        return frame.scope.get(expression.name) ?? UNKNOWN_SET;
      case 'binding': {
        const value = this.evaluate(expression.value, frame);
        this.bind(expression, [value], frame);
        return value;
      }
      case 'field':
        return this.heap.budget.nested(() => {
          const args = expression.args.map((arg) => this.evaluate(arg, frame));
          return this.field(this.evaluate(expression.target, frame), expression.name, args);
        });
      case 'call':
        return this.heap.budget.nested(() => this.call(expression, frame));
    }
  }

  private field(target: AbstractValueSet, name: string, args: readonly AbstractValueSet[]): AbstractValueSet {
    const { heap } = this;
    // `.Values` is a Go type with methods of its own.
    if (name === 'AsMap') return target;
    if (args.length === 0) return name === 'YAML' ? heap.markFullyRead(target) : heap.member(target, [name]);
    const path = singleLiteral(args[0] ?? []);
    if (typeof path !== 'string' || !target.every((abstractValue) => abstractValue.kind === 'files')) {
      return heap.markFullyRead(unionSets([target, ...args]));
    }
    return name === 'Glob' ? heap.files(path.replace(/[*?[{\\].*/s, '')) : unionSets([UNKNOWN_SET, heap.file(path)]);
  }

  private call(call: GoCall, frame: Frame): AbstractValueSet {
    const args = call.args.map((arg) => this.evaluate(arg, frame));
    const [first = [], context = []] = args;
    if (call.name === 'include') return this.include(first, context, namesTemplateFile(call.args[0]));
    if (call.name === 'tpl') return this.tpl(first, context);
    return applyFunction(this.heap, call.name, args, call);
  }

  private include(name: AbstractValueSet, context: AbstractValueSet, isFile: boolean): AbstractValueSet {
    const { named } = this.source;
    if (singleLiteral(name) === ADVICE_HELPER) return UNKNOWN_SET;
    this.heap.markFullyRead(name);
    const given = possibleKeys(name);
    if (isFile && given.includes(ANY_KEY))
      return unionSets([UNKNOWN_SET, ...[...this.source.rendered.values()].map((body) => this.run(body, context))]);
    const names = given.includes(ANY_KEY) ? [...named.keys()] : given;
    // A computed name may be that of a helper in a subchart that is not here.
    const outputs = given.includes(ANY_KEY) && this.source.lacksSubcharts ? [this.heap.markFullyRead(context)] : [];
    for (const each of names) {
      const bodies = named.get(each);
      const wasOpen = this.heap.values.open;
      outputs.push(...(bodies?.map((body) => this.run(body, context)) ?? [this.heap.markFullyRead(context)]));
      if (!bodies && !wasOpen && this.heap.values.open) this.opaque = missingTemplateReason(each);
    }
    return unionSets([UNKNOWN_SET, ...outputs]);
  }

  private tpl(text: AbstractValueSet, context: AbstractValueSet): AbstractValueSet {
    if (text.some((abstractValue) => abstractValue.kind !== 'literal')) this.rendersUserTemplates = true;
    const outputs = this.heap.markFullyRead(text).map((abstractValue) => {
      if (abstractValue.kind !== 'snippet' && abstractValue.kind !== 'literal') return UNKNOWN_SET;
      const template = parseGoTemplateCached(
        abstractValue.kind === 'snippet' ? abstractValue.text : String(abstractValue.value),
      );
      if (!('error' in template)) return this.run(template.body, context);
      // A literal that does not parse is a piece of a template that the chart puts together, and may read anything.
      return abstractValue.kind === 'literal' ? this.heap.markFullyRead(context) : UNKNOWN_SET;
    });
    return unionSets(outputs);
  }
}

/** `print $.Template.BasePath "/" name` names one of the chart's files, whatever the rest is, and never a helper. */
function namesTemplateFile(name: GoExpression | undefined): boolean {
  const [start] = name?.kind === 'call' && name.name === 'print' ? name.args : [];
  return start?.kind === 'field' && start.name === 'BasePath';
}

const missingTemplateReason = (name: string): string =>
  `it includes the template ${name.slice(0, 100)}, which is not among its files`;

function iterateToFixedPoint(pass: () => boolean): void {
  for (let passes = 1; pass(); passes++) {
    if (passes === MAX_PASSES) throw new UnanalysableChartError('its templates keep rebuilding their own data');
  }
}

/** Which values the templates can read. Throws `Opaque` when they cannot be followed. */
export const findValueReads = (source: ChartSource): ValueReads => new AbstractInterpreter(source).walk();
