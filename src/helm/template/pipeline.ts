import type { GoExpression, Literal } from './ast.ts';
import { type Action, TemplateError, type Token } from './tokens.ts';

const MAX_NESTING = 200;
const CONSTANTS = new Map<string, Literal>(Object.entries({ true: true, false: false, nil: null }));
const DOT: GoExpression = { kind: 'dot' };

class PipelineParser {
  private readonly action: Action;
  private at: number;
  private nesting = 0;

  constructor(action: Action, from: number) {
    this.action = action;
    this.at = from;
  }

  parseAll(): GoExpression {
    const expression = this.pipeline();
    if (this.peek()) this.fail('unexpected text after the pipeline');
    return expression;
  }

  private fail(message: string): never {
    throw new TemplateError(message, this.action.offset);
  }

  private peek(ahead = 0): Token | undefined {
    return this.action.tokens[this.at + ahead];
  }

  private take(sign: string): boolean {
    const found = this.peek()?.text === sign;
    if (found) this.at++;
    return found;
  }

  private nest(): void {
    if (++this.nesting > MAX_NESTING) this.fail('an expression is nested too deeply');
  }

  private atCommandEnd(): boolean {
    const text = this.peek()?.text;
    return text === undefined || text === '|' || text === ')';
  }

  private pipeline(): GoExpression {
    const outer = this.nesting;
    const declaration = this.declaration();
    let value = this.command([]);
    while (this.take('|') && !this.atCommandEnd()) value = this.command([value]);
    this.nesting = outer;
    return declaration ? { kind: 'binding', ...declaration, value } : value;
  }

  private declaration(): { names: string[]; declares: boolean } | undefined {
    const width = this.peek(1)?.text === ',' ? 3 : 1;
    const sign = this.peek(width)?.text;
    if (sign !== ':=' && sign !== '=') return undefined;
    const variables = this.action.tokens.slice(this.at, this.at + width).filter((token) => token.text !== ',');
    if (variables.some((token) => token.kind !== 'variable')) this.fail('only a variable can be assigned');
    this.at += width + 1;
    return { names: variables.map((token) => token.text), declares: sign === ':=' };
  }

  private command(piped: readonly GoExpression[]): GoExpression {
    this.nest();
    const parenthesised = this.peek()?.text === '(';
    const head = this.operand();
    const args: GoExpression[] = [];
    while (!this.atCommandEnd()) args.push(this.operand());
    args.push(...piped);
    if (args.length === 0) return head;
    if (head.kind === 'field' || (head.kind === 'call' && !parenthesised)) return { ...head, args };
    // Go accepts this, and fails only if it gets there. `call` is the function that nothing is known about.
    return { kind: 'call', name: 'call', args: [head, ...args] };
  }

  private operand(): GoExpression {
    const outer = this.nesting;
    let target = this.term();
    for (let next = this.peek(); next?.kind === 'field' && !next.afterSpace; next = this.peek()) {
      this.nest();
      this.at++;
      target = { kind: 'field', target, name: next.text.slice(1), args: [] };
    }
    this.nesting = outer;
    return target;
  }

  private term(): GoExpression {
    const token = this.peek() ?? this.fail('a value is missing');
    this.at++;
    switch (token.kind) {
      case 'literal':
        return { kind: 'literal', value: token.value ?? null };
      case 'variable':
        return { kind: 'variable', name: token.text };
      case 'field':
        return { kind: 'field', target: DOT, name: token.text.slice(1), args: [] };
      case 'word': {
        const value = CONSTANTS.get(token.text);
        return value === undefined ? { kind: 'call', name: token.text, args: [] } : { kind: 'literal', value };
      }
      case 'sign': {
        if (token.text === '.') return DOT;
        if (token.text !== '(') this.fail(`unexpected ${token.text}`);
        const inner = this.pipeline();
        return this.take(')') ? inner : this.fail('unclosed parenthesis');
      }
    }
  }
}

/** The pipeline that fills an action from the token at `from` on. */
export const parsePipeline = (action: Action, from: number): GoExpression =>
  new PipelineParser(action, from).parseAll();
