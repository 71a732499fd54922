// A partial evaluator of Go templates over values with origins.
//
// Text is copied with its position in the template, and whatever cannot be evaluated becomes a hole, which the YAML
// reader turns into an unknown value or an open map. `toYaml` prints no text: it leaves a hole that holds the value
// itself, so that the value comes back with the origins that it has in the release's values. For example,
//
//   name: {{ .Values.name }}-{{ randAlpha 4 }}
//   limits: {{- toYaml .Values.limits | nindent 2 }}
//
// gives a name that is known in part, and the very `limits` map that the user typed.
import { fromPlain, inheritMarks, string, textOf, unknown, valueAt } from '../../value/access.ts';
import { isOversized } from '../../value/size.ts';
import { joinPieces, toPieces } from '../../value/strings.ts';
import type { Piece, Value } from '../../value/value.ts';
import { compareText } from '../../util/group.ts';
import type { GoBinding, GoCall, GoControl, GoExpression, GoStatement, GoTemplate } from '../template/ast.ts';
import { callTemplateFunction, isTruthy, NOT_EVALUATED } from './functions.ts';

const MAX_STEPS = 200_000;
const MAX_INCLUDE_DEPTH = 30;
const STARTS_DOCUMENT = /(?:^|\n)kind:/;
/** Where YAML reads a hole as a node of its own, and not as the text of a quoted or a block scalar. */
const BEFORE_NODE = /(?:^|:|(?:^|\s)-|---)\s*$/;
const CHANGES_ARGUMENT = /^(?:set|unset|(?:must)?merge(?:overwrite)?)$/i;

/** Nothing that the chart renders can be trusted. The message follows "because". */
export class RenderAbandoned extends Error {}

export interface SourcedTemplate extends GoTemplate {
  readonly file: string;
}

/** How a tool other than Helm evaluates its templates. */
export interface Dialect {
  /** Its own functions. One that gives undefined cannot tell. */
  readonly functions?: ReadonlyMap<string, (args: readonly Value[]) => Value | undefined>;
  /** What a field that is not set gives. For Helm that is null. */
  readonly missingField?: Value;
}

interface Frame {
  readonly file: string;
  readonly dot: Value;
  /** A cell is shared with the enclosing blocks, so that `=` reaches them. */
  readonly variables: Map<string, { value: Value }>;
  readonly depth: number;
  /** It runs under an unknown condition. */
  readonly isUncertain: boolean;
}

export class TemplateRenderer {
  readonly #definitions = new Map<string, { file: string; body: readonly GoStatement[] }>();
  readonly #dialect: Dialect;
  #steps = 0;
  #isConditional = false;
  #isAssumed = false;

  constructor(templates: readonly SourcedTemplate[], dialect: Dialect = {}) {
    this.#dialect = dialect;
    for (const { file, definitions } of templates) {
      for (const [name, body] of definitions) this.#definitions.set(name, { file, body });
    }
  }

  /** The text is marked conditional if some of its documents depend on an unknown condition. */
  render({ file, body }: SourcedTemplate, root: Value): Value {
    this.#isConditional = false;
    this.#isAssumed = false;
    const pieces = this.#runTemplate(file, body, root, 0);
    return inheritMarks(checkSize(joinPieces(pieces)), { conditional: this.#isConditional, assumed: this.#isAssumed });
  }

  #runTemplate(file: string, body: readonly GoStatement[], dot: Value, depth: number): Piece[] {
    const output: Piece[] = [];
    this.#run(body, { file, dot, variables: new Map([['$', { value: dot }]]), depth, isUncertain: false }, output);
    return output;
  }

  #spend(steps: number): void {
    this.#steps += steps;
    if (this.#steps > MAX_STEPS) throw new RenderAbandoned(`rendering the chart takes more than ${MAX_STEPS} steps`);
  }

  #run(body: readonly GoStatement[], frame: Frame, output: Piece[]): void {
    this.#spend(body.length + 1);
    for (const statement of body) {
      if (statement.kind === 'jump') throw new RenderAbandoned('the chart uses `break` or `continue`');
      if (statement.kind === 'text') {
        const { text, offset: start } = statement;
        this.#spend(text.length / 100);
        output.push({ text, origin: { file: frame.file, start, end: start + text.length }, verbatim: true });
      } else if (statement.kind === 'action') {
        const value = this.#evaluate(statement.expression, frame);
        if (statement.expression.kind !== 'binding') print(value, output);
      } else {
        this.#runControl(statement, { ...frame, variables: new Map(frame.variables) }, output);
      }
    }
  }

  #runControl(control: GoControl, frame: Frame, output: Piece[]): void {
    const { kind, subject, body, otherwise } = control;
    const names = kind === 'range' && subject.kind === 'binding' ? subject.names : [];
    const value = this.#evaluate(kind === 'range' && subject.kind === 'binding' ? subject.value : subject, frame);
    const runBody = (dot: Value, key: Value, inner: Frame, into: Piece[]): void => {
      for (const [at, name] of names.entries()) inner.variables.set(name, { value: at < names.length - 1 ? key : dot });
      this.#run(body, kind === 'if' ? inner : { ...inner, dot }, into);
    };
    const truth = isTruthy(value);
    const iterations = kind === 'range' && truth ? listIterations(value) : [{ key: NOT_EVALUATED, value }];
    this.#isAssumed ||= value.assumed === true;
    if (truth === false) return this.#run(otherwise, frame, output);
    if (truth && iterations) {
      for (const iteration of iterations) runBody(iteration.value, iteration.key, frame, output);
      return;
    }
    // Both branches run, so that the variables which they assign become unknown.
    const uncertain = { ...frame, isUncertain: true };
    const branches: [Piece[], Piece[]] = [[], []];
    runBody(kind === 'range' ? NOT_EVALUATED : value, NOT_EVALUATED, uncertain, branches[0]);
    this.#run(otherwise, uncertain, branches[1]);
    const [text = '', otherText = ''] = branches.map((pieces) => pieces.map(pieceText).join(''));
    if (STARTS_DOCUMENT.test(text) && otherText.trim() === '') {
      this.#isConditional = true;
      for (const piece of branches[0]) output.push(piece);
    } else if (`${text}${otherText}`.trim() !== '') {
      // The white space around the hole decides which maps and lists it may add to.
      const shape = text.trim() === '' ? otherText : text;
      const [before, after] = [shape.slice(0, -shape.trimStart().length), shape.slice(shape.trimEnd().length)];
      output.push({ text: before }, { hole: unknown('it depends on an unknown condition') }, { text: after });
    }
  }

  #evaluate(expression: GoExpression, frame: Frame): Value {
    this.#spend(1);
    switch (expression.kind) {
      case 'literal':
        return fromPlain(expression.value);
      case 'dot':
        return frame.dot;
      case 'variable':
        return frame.variables.get(expression.name)?.value ?? NOT_EVALUATED;
      case 'field':
        if (expression.args.length > 0) return NOT_EVALUATED;
        return (
          valueAt(this.#evaluate(expression.target, frame), [expression.name]) ??
          this.#dialect.missingField ?? { kind: 'null' }
        );
      case 'binding':
        return this.#bind(expression, frame);
      case 'call':
        return this.#call(expression, frame);
    }
  }

  #bind({ names: [name = ''], declares, value: expression }: GoBinding, frame: Frame): Value {
    const value = this.#evaluate(expression, frame);
    const cell = frame.variables.get(name);
    if (declares || !cell) frame.variables.set(name, { value });
    else cell.value = frame.isUncertain ? NOT_EVALUATED : value;
    return value;
  }

  #call({ name, args }: GoCall, frame: Frame): Value {
    // A map that is made on the spot, as in `merge (dict) a b`, has no other reader.
    if (CHANGES_ARGUMENT.test(name) && args[0]?.kind !== 'call') {
      throw new RenderAbandoned('the chart changes its values while it renders');
    }
    const values = args.map((argument) => this.#evaluate(argument, frame));
    const [first, dot = NOT_EVALUATED] = values;
    const definition = name === 'include' ? this.#definitions.get(textOf(first) ?? '') : undefined;
    const result =
      definition && frame.depth < MAX_INCLUDE_DEPTH
        ? joinPieces(this.#runTemplate(definition.file, definition.body, dot, frame.depth + 1))
        : (this.#dialect.functions?.get(name)?.(values) ?? callTemplateFunction(name, values));
    if (result.kind === 'string' || result.kind === 'partial') {
      for (const piece of toPieces(result)) this.#spend(1 + pieceText(piece).length / 100);
    }
    return checkSize(result);
  }
}

function checkSize(value: Value): Value {
  if (isOversized(value)) throw new RenderAbandoned('the chart builds a value that is too large');
  return value;
}

const pieceText = (piece: Piece): string => ('hole' in piece ? '?' : piece.text);

function listIterations(collection: Value): { key: Value; value: Value }[] | undefined {
  if ((collection.kind !== 'list' && collection.kind !== 'map') || collection.open) return undefined;
  const iterations =
    collection.kind === 'list'
      ? collection.items.map((value, index) => ({ key: fromPlain(index), value }))
      : [...collection.entries.values()].toSorted((a, b) => compareText(a.key.value, b.key.value));
  return iterations.map(({ key, value }) => ({ key, value: inheritMarks(value, collection) }));
}

function print(value: Value, output: Piece[]): void {
  // Go prints a map or a list in a notation of its own.
  const printed =
    value.kind === 'null' ? string('') : value.kind === 'map' || value.kind === 'list' ? NOT_EVALUATED : value;
  for (const piece of toPieces(printed)) {
    const holdsValue = 'hole' in piece && piece.hole.kind !== 'unknown';
    const isNode = holdsValue && BEFORE_NODE.test(output.slice(-4).map(pieceText).join('').slice(-200));
    output.push(holdsValue && !isNode ? { hole: NOT_EVALUATED } : piece);
  }
}
