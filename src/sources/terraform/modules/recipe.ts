import { toBoolean, fromPlain, inheritMarks, string, textOf, unknown } from '../../../value/access.ts';
import type { Value } from '../../../value/value.ts';
import { listItems, getMember, unlessNull } from '../../../value/collections.ts';
import { isCertainlyOff } from '../../../model/declaration.ts';
import type { Settings } from '../settings.ts';
import type { Recipe } from './format.ts';

const COMPUTED = unknown('the module works it out');

/** Undefined when it comes to null, or to an input that is not given. */
export function evaluateRecipe(recipe: Recipe | undefined, inputs: Settings): Value | undefined {
  if (recipe === undefined) return undefined;
  const follow = (part: Recipe): Value | undefined => evaluateRecipe(part, inputs);
  if ('value' in recipe) return unlessNull(fromPlain(recipe.value));
  if ('input' in recipe) {
    const [name = '', ...keys] = recipe.input;
    return unlessNull(keys.reduce(getMember, inputs.get(name)));
  }
  if ('first' in recipe) return recipe.first.map(follow).find((value) => value !== undefined);
  if ('all' in recipe) {
    const flags = recipe.all.map((part) => follow(part) ?? fromPlain(false));
    const deciding = flags.find(isCertainlyOff) ?? flags.find((flag) => toBoolean(flag) !== true);
    return deciding ?? inheritMarks(fromPlain(true), ...flags);
  }
  if ('nonEmpty' in recipe) {
    const { items, hidden, assumed } = listItems(follow(recipe.nonEmpty));
    if (items.some((item) => !item.conditional)) return fromPlain(true, { assumed });
    return items.length > 0 || hidden ? COMPUTED : fromPlain(false, { assumed });
  }
  if ('test' in recipe) {
    const test = toBoolean(follow(recipe.test));
    return test === undefined ? COMPUTED : follow(test ? recipe.yes : recipe.no);
  }
  if ('join' in recipe) return joinKnown(recipe.join.map(follow));
  if ('table' in recipe) return lookUp(recipe.table, follow(recipe.key));
  return COMPUTED;
}

/** The pieces record which inputs the text was made from. None is verbatim, so no fix edits an input through them. */
function joinKnown(parts: readonly (Value | undefined)[]): Value {
  const known = parts.filter((part): part is Value => textOf(part) !== undefined);
  if (known.length < parts.length) return COMPUTED;
  const pieces = known.map((part) => ({ text: textOf(part) ?? '', origin: part.origin }));
  return inheritMarks({ ...string(pieces.map(({ text }) => text).join('')), pieces }, ...known);
}

function lookUp(table: Readonly<Record<string, string>>, key: Value | undefined): Value | undefined {
  const name = textOf(key);
  if (!key || name === undefined) return COMPUTED;
  const text = Object.hasOwn(table, name) ? table[name] : undefined;
  return text === undefined
    ? undefined
    : inheritMarks({ ...string(text), pieces: [{ text, origin: key.origin }] }, key);
}
