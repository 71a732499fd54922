import type { ExpressionOf } from '../../hcl/ast.ts';
import type { Snapshot } from '../../snapshot/snapshot.ts';
import type { Span } from '../../text/span.ts';
import { decline } from '../decline.ts';
import { requireHclDocument, type HclDocument, type HclNode } from './hcl.ts';
import { isHcl, loadSourceText } from './source.ts';
import type { EntryContainer, DocumentEntry } from './tree.ts';
import { requireInnermostYaml, requireYamlDocument, type YamlDocument } from './yaml.ts';

/** Declines for `.tf.json`, where blocks are not edited. */
export const hclDocumentAt = (snapshot: Snapshot, span: Span): HclDocument =>
  requireHclDocument(loadSourceText(snapshot, span.file));

/** The block, attribute, item or expression with just this span. */
export const requireNodeAt = (snapshot: Snapshot, span: Span): HclNode =>
  hclDocumentAt(snapshot, span).nodeAt(span) ??
  decline('the setting is computed, not written out in a place that can be edited');

/** The string that a span lies in. */
export function findEnclosingTemplate(
  snapshot: Snapshot,
  span: Span,
): { node: HclNode; template: ExpressionOf<'template'> } {
  const node = hclDocumentAt(snapshot, span).nodeAround(span);
  return node?.expression?.kind === 'template'
    ? { node, template: node.expression }
    : decline('the text is computed by an expression, not written out as a string');
}

/** The YAML or JSON text that a span lies in. */
export function findEnclosingYaml(snapshot: Snapshot, span: Span): YamlDocument {
  const source = loadSourceText(snapshot, span.file);
  return isHcl(span.file)
    ? requireYamlDocument(source, findEnclosingTemplate(snapshot, span).template)
    : requireInnermostYaml(source, span.start);
}

/** The entry, in an HCL object or in YAML text, whose key was typed at this origin. */
export function findEntryByKeyOrigin(snapshot: Snapshot, origin: Span | undefined, name: string): DocumentEntry {
  if (!origin) decline('the key is computed by an expression, so there is no text to edit');
  const pair = isHcl(origin.file) ? hclDocumentAt(snapshot, origin).nodeAround(origin)?.parent?.entry : undefined;
  const inObject = pair?.container.kind === 'object' && pair.key && origin.end <= pair.key.end;
  const entry = inObject ? pair : findEnclosingYaml(snapshot, origin).scalarAt(origin.start)?.keyedEntry;
  if (!entry || entry.key?.name !== name)
    decline('the key is built by an expression or a template, so there is no text to edit');
  return entry.container.anchored
    ? decline('the key is under a YAML anchor, so every alias of the anchor would change too')
    : entry;
}

/** The object, or the map in YAML text, that was typed at this origin. */
export function findMapByOrigin(snapshot: Snapshot, origin: Span | undefined): EntryContainer {
  if (!origin) decline('the map is computed by an expression, so there is no place to write the key');
  const object = isHcl(origin.file) ? hclDocumentAt(snapshot, origin).nodeAt(origin)?.container : undefined;
  const map = object?.kind === 'object' ? object : findEnclosingYaml(snapshot, origin).mapAt(origin.start);
  return map && !map.anchored
    ? map
    : decline('the map is computed by an expression, or is shared through a YAML anchor');
}
