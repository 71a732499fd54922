import { toBoolean, fromPlain, inheritMarks, unknown } from '../../../value/access.ts';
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
  return COMPUTED;
}
