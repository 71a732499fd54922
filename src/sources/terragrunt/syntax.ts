import type { Body, Expression } from '../../hcl/ast.ts';
import { childExpressions } from '../../hcl/walk.ts';
import type { Snapshot } from '../../snapshot/snapshot.ts';
import { readSourceFile } from '../../terraform/source/files.ts';
import { contains, type Range, type Span } from '../../text/span.ts';

/** The expressions of an HCL file that hold a span, from the outermost inwards. Empty for any other file. */
export function findExpressionsAround(snapshot: Snapshot, span: Span): Expression[] {
  const holdsSpan = (range: Range): boolean => contains(range, span);
  let body: Body | undefined = /\.(?:hcl|tfvars)$/.test(span.file)
    ? readSourceFile(snapshot, span.file, 'variables').body
    : undefined;
  while (body && !body.attributes.some(holdsSpan)) body = body.blocks.find(holdsSpan)?.body;
  const found: Expression[] = [];
  for (let here = body?.attributes.find(holdsSpan)?.value; here; here = childExpressions(here).find(holdsSpan)) {
    found.push(here);
  }
  return found;
}

/** Every expression of a body, at any depth. */
export function listExpressions(top: Body): Expression[] {
  const bodies = [top];
  for (const { blocks } of bodies) for (const block of blocks) bodies.push(block.body);
  const expressions = bodies.flatMap(({ attributes }) => attributes.map(({ value }) => value));
  for (const expression of expressions) for (const child of childExpressions(expression)) expressions.push(child);
  return expressions;
}
