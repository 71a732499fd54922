import type { Expression, ExpressionOf, TemplatePart } from '../../hcl/ast.ts';
import { inheriting, unknown } from '../../value/access.ts';
import { joinPieces, piecesOf } from '../../value/strings.ts';
import type { Piece, Value } from '../../value/value.ts';
import { checkCount, checkLength } from '../conversion/limits.ts';
import { toStringValue } from '../conversion/primitives.ts';
import { summaryOf } from '../conversion/summary.ts';
import { LIMITS } from '../limits.ts';
import { oneOf, reasonOf } from './candidates.ts';
import { anyElementOf, type Element, elementsOf, mayHoldMore } from './elements.ts';
import type { Scope } from './scope.ts';

type Directive<Kind> = Extract<TemplatePart, { kind: Kind }>;

/** The texts that a template may give: one, unless a directive is unknown. */
type Variants = Piece[][];

export function evaluateTemplate(template: ExpressionOf<'template'>, scope: Scope): Value {
  const [first, second] = template.parts;
  if (first?.kind === 'interpolation' && !second) return scope.evaluate(first.expression);

  const rendering = new Rendering();
  const origin = scope.span(template);
  const texts = rendering.render(template.parts, scope).map((pieces) => joinPieces(pieces, { origin }));
  const [only] = texts;
  const value = only && texts.length === 1 ? only : oneOf(texts, rendering.reason);
  return inheriting(value, rendering);
}

/**
 * Unknown directives do not multiply the variants: the first has them all on, the last has them all off, and every
 * branch is in at least one.
 */
class Rendering {
  reason = '';
  assumed = false;
  sensitive = false;
  #pieces = 0;
  #characters = 0;

  render(parts: readonly TemplatePart[], scope: Scope): Variants {
    return scope.context.evaluation.nested(() => joined(parts.map((part) => this.#part(part, scope))));
  }

  #part(part: TemplatePart, scope: Scope): Variants {
    switch (part.kind) {
      case 'text': {
        const verbatim = part.text.length === part.end - part.start;
        return this.#emit([{ text: part.text, origin: scope.span(part), verbatim }], scope);
      }
      case 'interpolation': {
        const value = scope.evaluatePart(part.expression, toStringValue);
        this.assumed ||= summaryOf(value).assumed;
        return this.#emit(piecesOf(value), scope);
      }
      case 'if':
        return this.#if(part, scope);
      case 'for':
        return this.#for(part, scope);
    }
  }

  #emit(pieces: Piece[], scope: Scope): Variants {
    this.#pieces += pieces.length;
    for (const piece of pieces) this.#characters += 'text' in piece ? piece.text.length : 0;
    checkCount(this.#pieces);
    checkLength(this.#characters);
    scope.context.evaluation.charge(pieces.length);
    return [pieces];
  }

  #if({ test, yes, no }: Directive<'if'>, scope: Scope): Variants {
    const { value, holds } = scope.test(test);
    this.#chosenBy(value, holds !== undefined);
    if (holds !== undefined) return this.render(holds ? yes : no, scope);
    // `if x` and `if !x` are never on together.
    const branches = isNegation(test) ? [no, yes] : [yes, no];
    const variants = branches.flatMap((branch) => this.render(branch, scope));
    if (variants.length <= LIMITS.candidates) return variants;
    return [...variants.slice(0, LIMITS.candidates - 1), [{ hole: unknown(this.reason) }]];
  }

  #for(loop: Directive<'for'>, scope: Scope): Variants {
    const collection = scope.evaluate(loop.collection);
    this.#chosenBy(collection, !mayHoldMore(collection));
    const turn = ({ key, value, conditional }: Element): Variants => {
      const variants = this.render(loop.body, scope.bind(loop.keyName, key).bind(loop.valueName, value));
      return conditional ? [...variants, []] : variants;
    };
    const elements = elementsOf(collection);
    if (mayHoldMore(collection)) elements.push(anyElementOf(collection));
    return joined(elements.map(turn));
  }

  #chosenBy(chooser: Value, known: boolean): void {
    this.assumed ||= Boolean(chooser.assumed);
    this.sensitive ||= Boolean(chooser.sensitive);
    if (!known) this.reason ||= reasonOf(chooser);
  }
}

function joined(runs: readonly Variants[]): Variants {
  const count = runs.reduce((most, variants) => Math.max(most, variants.length), 1);
  return Array.from({ length: count }, (_, at) => runs.flatMap((variants) => variants[at] ?? variants.at(-1) ?? []));
}

const isNegation = (test: Expression): boolean =>
  (test.kind === 'unary' && test.operator === '!') || (test.kind === 'binary' && test.operator === '!=');
