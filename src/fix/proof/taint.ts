// The transfer functions of the taint analysis in readers.ts, and the taint with which an edit starts.
import type { Expression, ExpressionOf } from '../../hcl/ast.ts';
import { literalText } from '../../hcl/walk.ts';
import { contains, overlaps, type Range } from '../../text/span.ts';
import { decline, unlessDeclined } from '../decline.ts';
import { findOverlapping } from '../ranges.ts';
import type { HclDocument, HclNode } from '../syntax/hcl.ts';
import type { SourceText } from '../syntax/source.ts';
import type { EntryContainer, DocumentEntry } from '../syntax/tree.ts';
import { requireYamlDocument } from '../syntax/yaml.ts';

export const SOME_KEY = '\0some';
export const SOME_ITEM = -1;

/** Where the edited text is within a value. With an empty path, all of the value may depend on it. */
export interface TaintPath {
  readonly path: readonly (string | number)[];
  /** The last step is a key that comes, goes or is renamed. */
  readonly keyChanges?: boolean;
}

/** An expression or an attribute whose value holds the edited text. */
export interface TaintedNode {
  readonly node: HclNode;
  readonly taint: TaintPath;
}

export const WHOLE_VALUE: TaintPath = { path: [] };
/** The taint of an object's item when the edited text is in its key. */
const KEY_TAINT: TaintPath = { path: [], keyChanges: true };

/** These functions return the parts of their arguments at the same paths. */
const SHAPE_PRESERVING_FUNCTIONS = new Set(
  'coalesce file jsondecode jsonencode merge nonsensitive sensitive tolist tomap try yamldecode yamlencode'.split(' '),
);
const ITEM_PRESERVING_FUNCTIONS = new Set(['coalescelist', 'compact', 'concat', 'distinct', 'reverse', 'values']);
const KEY_READING_FUNCTIONS = new Set(['keys', 'length']);

export const nestTaint = (step: string | number, taint: TaintPath): TaintPath => ({
  ...taint,
  path: [step, ...taint.path],
});

/** Whether the keys at the top of the value may change. */
export const changesKeys = ({ path, keyChanges }: TaintPath): boolean => path.length <= (keyChanges ? 1 : 0);

/** The taint of the element called `name`, or of any element if `name` is undefined. Empty if that element is clean. */
export function narrowTaint({ path, keyChanges }: TaintPath, name?: string): TaintPath[] {
  const [step, ...rest] = path;
  if (step === undefined) return [WHOLE_VALUE];
  if (name !== undefined && step !== SOME_KEY && step !== SOME_ITEM && String(step) !== name) return [];
  if (rest.length > 0) return [{ path: rest, keyChanges }];
  return keyChanges && step === name ? decline('other code reads the key by its present name') : [WHOLE_VALUE];
}

/** Propagates a taint one step outwards, to the expressions or the attribute that receive the value next. */
export function propagateTaint(document: HclDocument, { node, taint }: TaintedNode): TaintedNode[] {
  const { parent, expression } = node;
  if (!parent) return [];
  const outer = parent.expression;
  if (outer?.kind === 'for' && outer.collection === expression)
    return propagateThroughLoop(document, parent, outer, taint);
  const results = outer
    ? propagateThroughExpression(outer, node, taint)
    : [parent.entry?.value === expression ? taint : KEY_TAINT];
  return results.map((result) => ({ node: parent, taint: result }));
}

/** Whether the expression around this one may pass it over for another. */
export function isConditionallySelected({ expression, parent }: HclNode): boolean {
  const outer = parent?.expression;
  if (outer?.kind === 'index') return literalKeyName(outer.key) === undefined;
  if (outer?.kind === 'call' && outer.name === 'lookup') return literalKeyName(outer.args[1]) === undefined;
  return outer?.kind === 'conditional' && outer.test !== expression;
}

function propagateThroughExpression(outer: Expression, { expression, entry }: HclNode, taint: TaintPath): TaintPath[] {
  switch (outer.kind) {
    case 'attribute':
      return narrowTaint(taint, outer.name.name);
    case 'index':
      return outer.target === expression ? narrowTaint(taint, literalKeyName(outer.key)) : [WHOLE_VALUE];
    case 'object':
      return [nestTaint(entry?.key?.name ?? SOME_KEY, taint)];
    case 'tuple':
      return [nestTaint(entry?.index ?? SOME_ITEM, taint)];
    case 'for': {
      if (outer.value !== expression) return [WHOLE_VALUE];
      return [nestTaint(outer.key ? SOME_KEY : SOME_ITEM, outer.grouped ? nestTaint(SOME_ITEM, taint) : taint)];
    }
    case 'conditional':
      return [outer.test === expression ? WHOLE_VALUE : taint];
    case 'parentheses':
      return [taint];
    case 'binary': {
      const isNullTest = [outer.left, outer.right].some((side) => side.kind === 'literal' && side.value === null);
      return isNullTest && taint.path.length > 0 ? [] : [WHOLE_VALUE];
    }
    case 'call':
      return outer.expand ? propagateThroughExpandedCall(outer, taint) : propagateThroughCall(outer, expression, taint);
    default:
      return [WHOLE_VALUE];
  }
}

function propagateThroughCall(
  { name, args }: ExpressionOf<'call'>,
  argument: Expression | undefined,
  taint: TaintPath,
): TaintPath[] {
  const isFirst = args[0] === argument;
  if (SHAPE_PRESERVING_FUNCTIONS.has(name) || (name === 'templatefile' && isFirst)) return [taint];
  if (name === 'lookup')
    return isFirst ? narrowTaint(taint, literalKeyName(args[1])) : [args[1] === argument ? WHOLE_VALUE : taint];
  if (name === 'fileexists' && taint.path.length > 0) return [];
  if (changesKeys(taint)) return [WHOLE_VALUE];
  if (KEY_READING_FUNCTIONS.has(name)) return [];
  if (ITEM_PRESERVING_FUNCTIONS.has(name)) return narrowTaint(taint).map((item) => nestTaint(SOME_ITEM, item));
  const depth = name === 'flatten' ? taint.path.findIndex((step) => typeof step === 'string') : -1;
  return [depth < 0 ? WHOLE_VALUE : { ...taint, path: [SOME_ITEM, ...taint.path.slice(depth)] }];
}

const propagateThroughExpandedCall = ({ name, args }: ExpressionOf<'call'>, taint: TaintPath): TaintPath[] =>
  name === 'merge' && args.length === 1 ? narrowTaint(taint) : [WHOLE_VALUE];

function propagateThroughLoop(
  document: HclDocument,
  node: HclNode,
  loop: ExpressionOf<'for'>,
  taint: TaintPath,
): TaintedNode[] {
  if (changesKeys(taint)) return [{ node, taint: WHOLE_VALUE }];
  const uses = document.findVariableUses(loop.valueName, node).filter((use) => !contains(loop.collection, use));
  return narrowTaint(taint).flatMap((item) => uses.map((use) => ({ node: use, taint: item })));
}

/** A key or an index that is written out. */
export const literalKeyName = (key: Expression | undefined): string | undefined =>
  key?.kind === 'literal' ? String(key.value) : literalText(key);

/** No reference names a key that is not there yet. */
const NEW_KEY = '\0new';

/** Where a range stands among nested blocks, objects and lists. */
interface EditPosition {
  readonly entries: readonly DocumentEntry[];
  /** The last of `entries` is renamed or removed. */
  readonly renamed?: boolean;
  /** The edit adds an entry inside the last of `entries`. */
  readonly added?: boolean;
}

/** The innermost expressions or attributes that an edit to an HCL file changes. */
export function findTaintInHcl(document: HclDocument, edit: Range): TaintedNode[] {
  const around = document.nodeAround(edit);
  const list = around?.container;
  if (around?.expression && !(list && list.start < edit.start && edit.end < list.end)) {
    return [{ node: around, taint: WHOLE_VALUE }];
  }
  if (around?.expression && list)
    return findEditPositions(list, edit).map((position) => ({ node: around, taint: toTaintPath(position) }));
  // What is left is a key with its value, or several members of a body.
  const object = around?.parent?.expression && around.parent;
  if (object?.container)
    return findEditPositions(object.container, edit).map((position) => ({
      node: object,
      taint: toTaintPath(position),
    }));
  return findEditPositions(document.top, edit).flatMap(({ entries }) => {
    const last = entries.at(-1);
    const node = last?.value && document.nodeAt(last);
    return node ? [{ node, taint: WHOLE_VALUE }] : [];
  });
}

/** Where an edit lies in the data of a YAML or JSON file. */
export function findTaintInData(source: SourceText, edit: Range): TaintPath[] {
  const document = unlessDeclined(() => requireYamlDocument(source));
  // A template's keys are not known until it is rendered.
  if (!document?.top || document.view.tags.length > 0) return [WHOLE_VALUE];
  const range = { start: document.view.toViewOffset(edit.start), end: document.view.toViewOffset(edit.end) };
  return findEditPositions(document.top, range).map(toTaintPath);
}

function toTaintPath({ entries, renamed, added }: EditPosition): TaintPath {
  const path = entries.map(({ key, index }) => (key ? (key.name ?? SOME_KEY) : index));
  // The items after one that comes or goes get other indexes.
  if (renamed && !entries.at(-1)?.key) return { path: path.slice(0, -1) };
  return added ? { path: [...path, NEW_KEY], keyChanges: true } : { path, keyChanges: renamed };
}

function findEditPositions(
  container: EntryContainer,
  range: Range,
  above: readonly DocumentEntry[] = [],
): EditPosition[] {
  const around = findOverlapping(container.entries, { start: range.start - 1, end: range.end + 1 });
  const holder = around.find((entry) => contains(entry.value ?? entry.child ?? entry, range));
  if (holder) {
    const { child } = holder;
    const entries = [...above, holder];
    const isInside = child && (child.kind === 'indented' || (child.start < range.start && range.end < child.end));
    return isInside ? findEditPositions(child, range, entries) : [{ entries }];
  }
  const touched = around.filter((entry) => entry.start <= range.end && range.start <= entry.end);
  const renamed = touched.map((entry) => ({
    entries: [...above, entry],
    renamed: overlaps(entry.key ?? entry, range),
  }));
  if (container.kind === 'list' && renamed.length === 0) return [{ entries: above }];
  return renamed.length > 0 ? renamed : [{ entries: above, added: true }];
}
