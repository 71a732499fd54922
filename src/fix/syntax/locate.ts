import type { ExpressionOf } from '../../hcl/ast.ts';
import type { Snapshot } from '../../snapshot/snapshot.ts';
import type { Span } from '../../text/span.ts';
import { decline } from '../decline.ts';
import { hclOf, type HclDocument, type HclNode } from './hcl.ts';
import { isHcl, sourceOf } from './source.ts';
import type { Container, Entry } from './tree.ts';
import { yamlOf, type YamlDocument } from './yaml.ts';

/** Declines for `.tf.json`, where blocks are not edited. */
export const hclAt = (snapshot: Snapshot, span: Span): HclDocument => hclOf(sourceOf(snapshot, span.file));

/** The block, attribute, item or expression with just this span. */
export const nodeAt = (snapshot: Snapshot, span: Span): HclNode =>
  hclAt(snapshot, span).nodeAt(span) ??
  decline('the setting is computed, not written out in a place that can be edited');

/** The string that a span lies in. */
export function templateAround(snapshot: Snapshot, span: Span): { node: HclNode; template: ExpressionOf<'template'> } {
  const node = hclAt(snapshot, span).nodeAround(span);
  return node?.expression?.kind === 'template'
    ? { node, template: node.expression }
    : decline('the text is computed by an expression, not written out as a string');
}

/** The YAML or JSON text that a span lies in. */
export function yamlAround(snapshot: Snapshot, span: Span): YamlDocument {
  const source = sourceOf(snapshot, span.file);
  return yamlOf(source, isHcl(span.file) ? templateAround(snapshot, span).template : undefined);
}

/** The entry, in an HCL object or in YAML text, whose key was typed at this origin. */
export function entryWithKey(snapshot: Snapshot, origin: Span | undefined, name: string): Entry {
  if (!origin) decline('the key is computed by an expression, so there is no text to edit');
  const pair = isHcl(origin.file) ? hclAt(snapshot, origin).nodeAround(origin)?.parent?.entry : undefined;
  const inObject = pair?.container.kind === 'object' && pair.key && origin.end <= pair.key.end;
  const entry = inObject ? pair : yamlAround(snapshot, origin).scalarAt(origin.start)?.keyOf;
  if (!entry || entry.key?.name !== name)
    decline('the key is built by an expression or a template, so there is no text to edit');
  return entry.container.anchored
    ? decline('the key is under a YAML anchor, so every alias of the anchor would change too')
    : entry;
}

/** The object, or the map in YAML text, that was typed at this origin. */
export function mapAt(snapshot: Snapshot, origin: Span | undefined): Container {
  if (!origin) decline('the map is computed by an expression, so there is no place to write the key');
  const object = isHcl(origin.file) ? hclAt(snapshot, origin).nodeAt(origin)?.container : undefined;
  const map = object?.kind === 'object' ? object : yamlAround(snapshot, origin).mapAt(origin.start);
  return map && !map.anchored
    ? map
    : decline('the map is computed by an expression, or is shared through a YAML anchor');
}
