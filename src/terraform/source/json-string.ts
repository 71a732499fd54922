import type { Expression, TemplatePart } from '../../hcl/ast.ts';
import { parseExpression, parseTemplate } from '../../hcl/parse.ts';
import type { Range } from '../../text/span.ts';
import { relocateExpression } from './relocate.ts';

/** How Terraform reads a JSON string, which depends on the argument that holds it. */
export type StringMeaning = 'template' | 'expression' | 'text';

/** A JSON string, with the place in the file of each of its decoded characters. */
export class JsonString {
  readonly #range: Range;
  readonly #value: string;
  readonly #offsets: number[] = [];

  constructor(source: string, range: Range, value: string) {
    this.#range = range;
    this.#value = value;
    let at = range.start + 1;
    while (at < range.end) {
      this.#offsets.push(at);
      if (source[at] !== '\\') at++;
      else at += source[at + 1] === 'u' ? 6 : 2;
    }
  }

  expression(meaning: StringMeaning): Expression {
    const hasSyntax = meaning === 'expression' || (meaning === 'template' && /[$%]\{/.test(this.#value));
    if (!hasSyntax) return this.#quoted([{ kind: 'text', text: this.#value, start: 0, end: this.#value.length }]);

    const parsed = (meaning === 'expression' ? parseExpression : parseTemplate)(this.#value);
    // Terraform finds such a mistake only when it evaluates the string, and so do we.
    if ('error' in parsed) return { ...this.#range, kind: 'variable', name: 'a string that does not parse' };
    return meaning === 'template' && parsed.result.kind === 'template'
      ? this.#quoted(parsed.result.parts)
      : this.#relocate(parsed.result);
  }

  #quoted(parts: readonly TemplatePart[]): Expression {
    const cut = parts.flatMap((part) => this.#cutAtEscapes(part));
    return { ...this.#relocate({ kind: 'template', style: 'quoted', parts: cut, start: 0, end: 0 }), ...this.#range };
  }

  /** Each escape becomes a part of its own, so that the text between them keeps its exact place. */
  #cutAtEscapes(part: TemplatePart): TemplatePart[] {
    if (part.kind !== 'text' || part.text.length !== part.end - part.start) return [part];
    const cuts = new Set([part.start]);
    for (let at = part.start; at < part.end; at++) {
      if (this.#offsetOf(at + 1) - this.#offsetOf(at) > 1) cuts.add(at).add(at + 1);
    }
    const bounds = [...cuts.add(part.end)];
    if (bounds.length <= 2) return [part];
    return bounds.slice(1).map((end, at) => {
      const start = bounds[at] ?? end;
      return { kind: 'text', text: this.#value.slice(start, end), start, end };
    });
  }

  #relocate(expression: Expression): Expression {
    return relocateExpression(expression, ({ start, end }) => ({
      start: this.#offsetOf(start),
      end: this.#offsetOf(end),
    }));
  }

  #offsetOf(index: number): number {
    return this.#offsets[index] ?? this.#range.end - 1;
  }
}
