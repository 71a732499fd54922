import type { Expression, ExpressionOf, TemplatePart } from '../../hcl/ast.ts';
import { inheritMarks, unknown } from '../../value/access.ts';
import { joinPieces, toPieces } from '../../value/strings.ts';
import type { Piece, Value } from '../../value/value.ts';
import { checkCount, checkLength, summariseValue } from '../conversion/summary.ts';
import { toStringValue } from '../conversion/primitives.ts';
import { EvaluationError } from '../failure.ts';
import { LIMITS } from '../limits.ts';
import { unknownWithCandidates, unknownReason } from './candidates.ts';
import { placeholderElement, type LoopElement, listElements, mayHaveMoreElements } from './elements.ts';
import type { EvaluationScope } from './scope.ts';

type Directive<Kind> = Extract<TemplatePart, { kind: Kind }>;

/** The texts that a template may give: one, unless a directive is unknown. */
type Variants = Piece[][];

export function evaluateTemplate(template: ExpressionOf<'template'>, scope: EvaluationScope): Value {
  const [first, second] = template.parts;
  if (first?.kind === 'interpolation' && !second) return scope.evaluate(first.expression);

  const renderer = new TemplateRenderer();
  const origin = scope.span(template);
  const texts = renderer.render(template.parts, scope).map((pieces) => joinPieces(pieces, { origin }));
  const [only] = texts;
  const value = only && texts.length === 1 ? only : unknownWithCandidates(texts, renderer.reason);
  return inheritMarks(value, renderer);
}

/**
 * Unknown directives do not multiply the variants: the first has them all on, the last has them all off, and every
 * branch is in at least one.
 */
class TemplateRenderer {
  reason = '';
  assumed = false;
  sensitive = false;
  #pieces = 0;
  #characters = 0;

  render(parts: readonly TemplatePart[], scope: EvaluationScope): Variants {
    return scope.context.evaluation.nested(() => concatVariants(parts.map((part) => this.#part(part, scope))));
  }

  #part(part: TemplatePart, scope: EvaluationScope): Variants {
    switch (part.kind) {
      case 'text': {
        const verbatim = part.text.length === part.end - part.start;
        return this.#emit([{ text: part.text, origin: scope.span(part), verbatim }], scope);
      }
      case 'interpolation': {
        const value = scope.evaluatePart(part.expression, toInterpolatedText);
        this.assumed ||= summariseValue(value).assumed;
        return this.#emit(toPieces(value), scope);
      }
      case 'if':
        return this.#if(part, scope);
      case 'for':
        return this.#for(part, scope);
    }
  }

  #emit(pieces: Piece[], scope: EvaluationScope): Variants {
    this.#pieces += pieces.length;
    for (const piece of pieces) this.#characters += 'text' in piece ? piece.text.length : 0;
    checkCount(this.#pieces);
    checkLength(this.#characters);
    scope.context.evaluation.spendSteps(pieces.length);
    return [pieces];
  }

  #if({ test, yes, no }: Directive<'if'>, scope: EvaluationScope): Variants {
    const { value, holds } = scope.evaluateCondition(test);
    this.#recordSelector(value, holds !== undefined);
    if (holds !== undefined) return this.render(holds ? yes : no, scope);
    // `if x` and `if !x` are never on together.
    const branches = isNegation(test) ? [no, yes] : [yes, no];
    const variants = branches.flatMap((branch) => this.render(branch, scope));
    if (variants.length <= LIMITS.candidates) return variants;
    return [...variants.slice(0, LIMITS.candidates - 1), [{ hole: unknown(this.reason) }]];
  }

  #for(loop: Directive<'for'>, scope: EvaluationScope): Variants {
    const collection = scope.evaluate(loop.collection);
    this.#recordSelector(collection, !mayHaveMoreElements(collection));
    const renderIteration = ({ key, value, conditional }: LoopElement): Variants => {
      const variants = this.render(loop.body, scope.bind(loop.keyName, key).bind(loop.valueName, value));
      return conditional ? [...variants, []] : variants;
    };
    const elements = listElements(collection);
    if (mayHaveMoreElements(collection)) elements.push(placeholderElement(collection));
    return concatVariants(elements.map(renderIteration));
  }

  #recordSelector(selector: Value, known: boolean): void {
    this.assumed ||= Boolean(selector.assumed);
    this.sensitive ||= Boolean(selector.sensitive);
    if (!known) this.reason ||= unknownReason(selector);
  }
}

function toInterpolatedText(value: Value): Value {
  // Where a variable has no type, a caller may give text in place of its default.
  if ((value.kind !== 'list' && value.kind !== 'map') || (value.assumed && !value.typed)) return toStringValue(value);
  throw new EvaluationError(`a string is required, not a ${value.kind}`, { kind: 'not-text', found: value.kind });
}

function concatVariants(runs: readonly Variants[]): Variants {
  const count = runs.reduce((most, variants) => Math.max(most, variants.length), 1);
  return Array.from({ length: count }, (_, at) => runs.flatMap((variants) => variants[at] ?? variants.at(-1) ?? []));
}

const isNegation = (test: Expression): boolean =>
  (test.kind === 'unary' && test.operator === '!') || (test.kind === 'binary' && test.operator === '!=');
