import type { Expression, ExpressionOf } from '../../hcl/ast.ts';
import { literalText } from '../../hcl/walk.ts';
import { contains } from '../../text/span.ts';
import { decline } from '../decline.ts';
import type { HclDocument, HclNode } from '../syntax/hcl.ts';

export const SOME_KEY = '\0some';
export const SOME_ITEM = -1;

/** Where the edited text is within a value. With an empty path, all of the value may depend on it. */
export interface Held {
  readonly path: readonly (string | number)[];
  /** The last step is a key that comes, goes or is renamed. */
  readonly keyChanges?: boolean;
}

/** An expression or an attribute whose value holds the edited text. */
export interface Carrier {
  readonly node: HclNode;
  readonly held: Held;
}

export const WHOLE: Held = { path: [] };
/** What an object's item holds when the text is in its key. */
const KEY: Held = { path: [], keyChanges: true };

/** What these give holds what they are given, at the same path. */
const SHAPE_KEEPERS = new Set(
  'coalesce file jsondecode jsonencode merge nonsensitive sensitive tolist tomap try yamldecode yamlencode'.split(' '),
);
const ITEM_KEEPERS = new Set(['coalescelist', 'compact', 'concat', 'distinct', 'reverse', 'values']);
const KEY_READERS = new Set(['keys', 'length']);

export const under = (step: string | number, held: Held): Held => ({ ...held, path: [step, ...held.path] });

/** Whether the keys at the top of the value may change. */
export const changesKeys = ({ path, keyChanges }: Held): boolean => path.length <= (keyChanges ? 1 : 0);

/** What one element holds. `name` is undefined when it could be any. Nothing if it is another element. */
export function within({ path, keyChanges }: Held, name?: string): Held[] {
  const [step, ...rest] = path;
  if (step === undefined) return [WHOLE];
  if (name !== undefined && step !== SOME_KEY && step !== SOME_ITEM && String(step) !== name) return [];
  if (rest.length > 0) return [{ path: rest, keyChanges }];
  return keyChanges && step === name ? decline('other code reads the key by its present name') : [WHOLE];
}

/** Takes the edited text one step outwards, to the expressions or the attribute that get it next. */
export function carriersAfter(document: HclDocument, { node, held }: Carrier): Carrier[] {
  const { parent, expression } = node;
  if (!parent) return [];
  const outer = parent.expression;
  if (outer?.kind === 'for' && outer.collection === expression) return iterated(document, parent, outer, held);
  const results = outer ? heldBy(outer, node, held) : [parent.entry?.value === expression ? held : KEY];
  return results.map((result) => ({ node: parent, held: result }));
}

/** Whether the expression around this one may pass it over for another. */
export function isOneChoice({ expression, parent }: HclNode): boolean {
  const outer = parent?.expression;
  if (outer?.kind === 'index') return nameIn(outer.key) === undefined;
  if (outer?.kind === 'call' && outer.name === 'lookup') return nameIn(outer.args[1]) === undefined;
  return outer?.kind === 'conditional' && outer.test !== expression;
}

function heldBy(outer: Expression, { expression, entry }: HclNode, held: Held): Held[] {
  switch (outer.kind) {
    case 'attribute':
      return within(held, outer.name.name);
    case 'index':
      return outer.target === expression ? within(held, nameIn(outer.key)) : [WHOLE];
    case 'object':
      return [under(entry?.key?.name ?? SOME_KEY, held)];
    case 'tuple':
      return [under(entry?.index ?? SOME_ITEM, held)];
    case 'for': {
      if (outer.value !== expression) return [WHOLE];
      return [under(outer.key ? SOME_KEY : SOME_ITEM, outer.grouped ? under(SOME_ITEM, held) : held)];
    }
    case 'conditional':
      return [outer.test === expression ? WHOLE : held];
    case 'parentheses':
      return [held];
    case 'binary': {
      const isNullTest = [outer.left, outer.right].some((side) => side.kind === 'literal' && side.value === null);
      return isNullTest && held.path.length > 0 ? [] : [WHOLE];
    }
    case 'call':
      return outer.expand ? heldByExpandedCall(outer, held) : heldByCall(outer, expression, held);
    default:
      return [WHOLE];
  }
}

function heldByCall({ name, args }: ExpressionOf<'call'>, argument: Expression | undefined, held: Held): Held[] {
  const isFirst = args[0] === argument;
  if (SHAPE_KEEPERS.has(name) || (name === 'templatefile' && isFirst)) return [held];
  if (name === 'lookup') return isFirst ? within(held, nameIn(args[1])) : [args[1] === argument ? WHOLE : held];
  if (name === 'fileexists' && held.path.length > 0) return [];
  if (changesKeys(held)) return [WHOLE];
  if (KEY_READERS.has(name)) return [];
  if (ITEM_KEEPERS.has(name)) return within(held).map((item) => under(SOME_ITEM, item));
  const depth = name === 'flatten' ? held.path.findIndex((step) => typeof step === 'string') : -1;
  return [depth < 0 ? WHOLE : { ...held, path: [SOME_ITEM, ...held.path.slice(depth)] }];
}

const heldByExpandedCall = ({ name, args }: ExpressionOf<'call'>, held: Held): Held[] =>
  name === 'merge' && args.length === 1 ? within(held) : [WHOLE];

function iterated(document: HclDocument, node: HclNode, loop: ExpressionOf<'for'>, held: Held): Carrier[] {
  if (changesKeys(held)) return [{ node, held: WHOLE }];
  const uses = document.usesOf(loop.valueName, node).filter((use) => !contains(loop.collection, use));
  return within(held).flatMap((item) => uses.map((use) => ({ node: use, held: item })));
}

/** A key or an index that is written out. */
export const nameIn = (key: Expression | undefined): string | undefined =>
  key?.kind === 'literal' ? String(key.value) : literalText(key);
