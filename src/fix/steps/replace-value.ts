import type { FixStepOfKind, ValueToWrite } from '../../findings/intent.ts';
import type { Expression } from '../../hcl/ast.ts';
import { printValue } from '../../hcl/print.ts';
import { childExpressions, literalText } from '../../hcl/walk.ts';
import type { Span } from '../../text/span.ts';
import { textOf } from '../../value/access.ts';
import type { Value } from '../../value/value.ts';
import { parsePlainScalar } from '../../value/yaml-scalars.ts';
import { decline } from '../decline.ts';
import type { EditDraft } from '../draft.ts';
import { type HclNode, findTopLevelNode } from '../syntax/hcl.ts';
import { detectLayout } from '../syntax/layout.ts';
import { hclDocumentAt, findEnclosingYaml } from '../syntax/locate.ts';
import { printFlow } from '../syntax/print-yaml.ts';
import { isHcl } from '../syntax/source.ts';
import { replaceExpression } from './members.ts';

export function replaceValue(draft: EditDraft, { old, value }: FixStepOfKind<'replace-value'>): void {
  const { origin } = old;
  if (!origin || old.sensitive || old.kind === 'unknown' || old.kind === 'partial')
    decline('the value is computed by an expression or is sensitive');
  const node = isHcl(origin.file) ? hclDocumentAt(draft.snapshot, origin).nodeAround(origin) : undefined;
  if ('expression' in value && !(node && takesExpressions(node, origin)))
    decline('the new value is a reference, which a var file, a default or a YAML file cannot hold');
  if (!node?.expression || !isLiteralFor(node.expression, old)) return replaceScalar(draft, origin, old, value);

  const document = hclDocumentAt(draft.snapshot, origin);
  const around = (node.entry ?? node.parent?.entry)?.container;
  if (around?.kind === 'object' && node.parent?.entry?.key?.start === node.start)
    decline('the value is also the key of a map, so changing it would rename that entry');
  const unit = around && detectLayout(around) === 'lines' ? document.indentUnit : undefined;
  replaceExpression(draft, document, node, 'expression' in value ? value.expression : printValue(value.data, unit));
}

/** Var files and variables' defaults hold no references. */
const takesExpressions = (node: HclNode, { file }: Span): boolean =>
  /\.(?:tf|tofu)$/.test(file) && findTopLevelNode(node)?.block?.type.name !== 'variable';

/** Whether the expression is the value written out. A function's result can have the origin of its argument. */
function isLiteralFor(expression: Expression, value: Value): boolean {
  if (expression.kind === 'tuple') return value.kind === 'list' && isLiteral(expression);
  if (expression.kind === 'object') return value.kind === 'map' && isLiteral(expression);
  const text = value.kind === 'null' ? 'null' : textOf(value);
  if (expression.kind === 'literal') return String(expression.value) === text;
  if (expression.kind === 'unary') return value.kind === 'number' && isLiteral(expression);
  return text !== undefined && literalText(expression) === text;
}

const isLiteral = (expression: Expression): boolean =>
  ['literal', 'template', 'tuple', 'object', 'unary'].includes(expression.kind) &&
  childExpressions(expression).every(isLiteral);

function replaceScalar(draft: EditDraft, origin: Span, old: Value, value: ValueToWrite): void {
  const document = findEnclosingYaml(draft.snapshot, origin);
  const scalar = document.literalAt(origin.start);
  const { source, type } = scalar.node;
  const read = type === 'PLAIN' ? parsePlainScalar(source, 'helm') : source;
  const isSame = old.kind === 'null' ? read === null : textOf(old) === source || textOf(old) === String(read);
  // A text that is one scalar is a string that happens to read as YAML.
  if (!isSame || scalar.keyedEntry || document.text.trim().length === scalar.end - scalar.start)
    decline('the value is computed by an expression, so there is no text to replace');
  const place = { document, flow: scalar.flow, like: document.text.slice(scalar.start, scalar.end) };
  draft.replace(
    document,
    scalar,
    'expression' in value ? document.interpolate(value.expression) : printFlow(value.data, place),
  );
}
