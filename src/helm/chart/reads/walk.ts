import { cached } from '../../../text/once.ts';
import type { Binding, Call, Control, Expression, Statement } from '../../template/ast.ts';
import { Scope } from '../../template/scope.ts';
import { Opaque } from '../limits.ts';
import { type ChartSource, parsedTemplate } from '../source.ts';
import { applyFunction } from './functions.ts';
import { Heap } from './heap.ts';
import { ANY, type Collection, identify, keysOf, onlyLiteral, union, UNKNOWN } from './things.ts';
import type { Thing, Things, ValuesNode } from './things.ts';

const MAX_PASSES = 12;

export interface Reads {
  readonly values: ValuesNode;
  readonly hoisted: readonly ValuesNode[];
  /** The subcharts' keys that the chart's own templates do not pass on whole. */
  readonly leftToSubcharts: readonly string[];
  readonly rendersUserTemplates: boolean;
  /** Why the chart may read any value, besides those that its templates name. */
  readonly opaque?: string;
}

interface Frame {
  readonly dot: Things;
  readonly scope: Scope<Things>;
  /** What is left of all that the template has printed. */
  readonly printed: Set<Thing>;
}

/** Runs the templates on sets of possibilities, taking both branches of every condition. */
class Walker {
  private readonly source: ChartSource;
  private readonly heap: Heap;
  private readonly outputs = new Map<readonly Statement[], Map<string, Things>>();
  private rendersUserTemplates = false;
  private opaque: string | undefined;

  constructor(source: ChartSource) {
    this.source = source;
    this.heap = new Heap(source);
  }

  walk(): Reads {
    const { heap, source } = this;
    heap.at(['global']).open = true;
    for (const path of source.switches) heap.at(path).tested = true;
    for (const path of source.imports) heap.at(path).rewritten = true;
    const root = this.rootContext();
    repeatWhile(() => {
      heap.stale = false;
      this.outputs.clear();
      for (const body of source.rendered.values()) this.run(body, [root]);
      if (heap.values.open) this.opaque ??= 'it passes on all its values';
      return heap.stale;
    });
    if (root.merged.size > 0 || root.members.get('Values')?.size !== 1) heap.values.rewritten = true;
    const leftToSubcharts = source.subcharts.filter((name) => !heap.at([name]).open);
    for (const name of leftToSubcharts) heap.at([name]).open = true;
    const { rendersUserTemplates, opaque } = this;
    return { values: heap.values, hoisted: [...heap.hoisted], leftToSubcharts, rendersUserTemplates, opaque };
  }

  private rootContext(): Collection {
    const { heap, source } = this;
    const dict = (members: Record<string, Things>): Collection => heap.collection({}, Object.entries(members));
    const subcharts = source.subcharts.map((name) => [name, [dict({ Values: [heap.at([name])] })]] as const);
    return dict({
      Values: [heap.values],
      Files: heap.files(''),
      Chart: [dict({ Name: heap.literal(source.name) })],
      Template: [dict({ BasePath: heap.literal(`${source.name}/templates`) })],
      Subcharts: [heap.collection({}, subcharts)],
    });
  }

  private run(body: readonly Statement[], dot: Things): Things {
    const outputs = cached(this.outputs, body, () => new Map<string, Things>());
    const key = identify(dot);
    const known = outputs.get(key);
    if (known) return known;
    // A template that calls itself with the same context reads nothing more.
    outputs.set(key, UNKNOWN);
    const frame: Frame = { dot, scope: new Scope(), printed: new Set(UNKNOWN) };
    frame.scope.declare('$', dot);
    this.block(body, frame);
    const output = [...frame.printed];
    outputs.set(key, output);
    return output;
  }

  private block(body: readonly Statement[], outer: Frame): void {
    const frame = { ...outer, scope: new Scope(outer.scope) };
    this.heap.budget.spend(body.length);
    for (const statement of body) {
      if (statement.kind === 'text' || statement.kind === 'jump') continue;
      if (statement.kind !== 'action') this.heap.budget.nested(() => this.control(statement, frame));
      else if (statement.expression.kind === 'binding') this.evaluate(statement.expression, frame);
      else for (const left of this.heap.consume(this.evaluate(statement.expression, frame))) frame.printed.add(left);
    }
  }

  private control(control: Control, outer: Frame): void {
    const frame = { ...outer, scope: new Scope(outer.scope) };
    if (control.kind === 'range') {
      this.range(control, frame);
    } else {
      const subject = this.evaluate(control.subject, frame);
      this.heap.test(subject);
      this.block(control.body, control.kind === 'with' ? { ...frame, dot: subject } : frame);
    }
    this.block(control.otherwise, frame);
  }

  private range({ subject, body }: Control, frame: Frame): void {
    const binding = subject.kind === 'binding' ? subject : undefined;
    const collection = this.evaluate(binding?.value ?? subject, frame);
    const items = this.heap.member(collection, [ANY]);
    this.heap.test(union([collection, items]));
    if (binding) this.bind(binding, binding.names.length > 1 ? [UNKNOWN, items] : [items], frame);
    // What one round assigns, the next may read.
    const breadth = (): number => [...frame.scope.visible().values()].reduce((sum, things) => sum + things.length, 0);
    repeatWhile(() => {
      const before = breadth();
      this.block(body, { ...frame, dot: items });
      return breadth() > before;
    });
  }

  private bind({ names, declares }: Binding, values: readonly Things[], { scope }: Frame): void {
    for (const [at, name] of names.entries()) {
      const value = values[at] ?? UNKNOWN;
      if (declares) scope.declare(name, value);
      else scope.assign(name, union([scope.get(name) ?? [], value]));
    }
  }

  private evaluate(expression: Expression, frame: Frame): Things {
    switch (expression.kind) {
      case 'literal':
        return this.heap.literal(expression.value);
      case 'dot':
        return frame.dot;
      case 'variable':
        return frame.scope.get(expression.name) ?? UNKNOWN;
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

  private field(target: Things, name: string, args: readonly Things[]): Things {
    const { heap } = this;
    // `.Values` is a Go type with methods of its own.
    if (name === 'AsMap') return target;
    if (args.length === 0) return name === 'YAML' ? heap.consume(target) : heap.member(target, [name]);
    const path = onlyLiteral(args[0] ?? []);
    if (typeof path !== 'string' || !target.every((thing) => thing.kind === 'files')) {
      return heap.consume(union([target, ...args]));
    }
    return name === 'Glob' ? heap.files(path.replace(/[*?[{\\].*/s, '')) : union([UNKNOWN, heap.file(path)]);
  }

  private call(call: Call, frame: Frame): Things {
    const args = call.args.map((arg) => this.evaluate(arg, frame));
    const [first = [], context = []] = args;
    if (call.name === 'include') return this.include(first, context);
    if (call.name === 'tpl') return this.tpl(first, context);
    return applyFunction(this.heap, call.name, args, call);
  }

  private include(name: Things, context: Things): Things {
    const { named } = this.source;
    this.heap.consume(name);
    const given = keysOf(name);
    const names = given.includes(ANY) ? [...named.keys()] : given;
    // A computed name may be that of a helper in a subchart that is not here.
    const outputs = given.includes(ANY) && this.source.lacksSubcharts ? [this.heap.consume(context)] : [];
    for (const each of names) {
      const bodies = named.get(each);
      const wasOpen = this.heap.values.open;
      outputs.push(...(bodies?.map((body) => this.run(body, context)) ?? [this.heap.consume(context)]));
      if (!bodies && !wasOpen && this.heap.values.open) this.opaque = missingTemplate(each);
    }
    return union([UNKNOWN, ...outputs]);
  }

  private tpl(text: Things, context: Things): Things {
    if (text.some((thing) => thing.kind !== 'literal')) this.rendersUserTemplates = true;
    const outputs = this.heap.consume(text).map((thing) => {
      if (thing.kind !== 'snippet' && thing.kind !== 'literal') return UNKNOWN;
      const template = parsedTemplate(thing.kind === 'snippet' ? thing.text : String(thing.value));
      if (!('error' in template)) return this.run(template.body, context);
      // A literal that does not parse is a piece of a template that the chart puts together, and may read anything.
      return thing.kind === 'literal' ? this.heap.consume(context) : UNKNOWN;
    });
    return union(outputs);
  }
}

const missingTemplate = (name: string): string =>
  `it includes the template ${name.slice(0, 100)}, which is not among its files`;

function repeatWhile(pass: () => boolean): void {
  for (let passes = 1; pass(); passes++) {
    if (passes === MAX_PASSES) throw new Opaque('its templates keep rebuilding their own data');
  }
}

/** Which values the templates can read. Throws `Opaque` when they cannot be followed. */
export const findReads = (source: ChartSource): Reads => new Walker(source).walk();
