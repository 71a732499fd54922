import { boolOf, fromPlain, inheriting, unknown } from '../../value/access.ts';
import type { Value } from '../../value/value.ts';
import { itemsOf, memberOf, unlessNull } from '../collections.ts';
import { isOff } from '../part.ts';
import type { Settings } from '../settings.ts';
import type { Recipe } from './format.ts';

const COMPUTED = unknown('the module works it out');

/** Undefined when it comes to null, or to an input that is not given. */
export function followRecipe(recipe: Recipe | undefined, inputs: Settings): Value | undefined {
  if (recipe === undefined) return undefined;
  const follow = (part: Recipe): Value | undefined => followRecipe(part, inputs);
  if ('value' in recipe) return unlessNull(fromPlain(recipe.value));
  if ('input' in recipe) {
    const [name = '', ...keys] = recipe.input;
    return unlessNull(keys.reduce(memberOf, inputs.get(name)));
  }
  if ('first' in recipe) return recipe.first.map(follow).find((value) => value !== undefined);
  if ('all' in recipe) {
    const flags = recipe.all.map((part) => follow(part) ?? fromPlain(false));
    const deciding = flags.find(isOff) ?? flags.find((flag) => boolOf(flag) !== true);
    return deciding ?? inheriting(fromPlain(true), ...flags);
  }
  if ('nonEmpty' in recipe) {
    const { items, hidden, assumed } = itemsOf(follow(recipe.nonEmpty));
    if (items.some((item) => !item.conditional)) return fromPlain(true, { assumed });
    return items.length > 0 || hidden ? COMPUTED : fromPlain(false, { assumed });
  }
  if ('test' in recipe) {
    const test = boolOf(follow(recipe.test));
    return test === undefined ? COMPUTED : follow(test ? recipe.yes : recipe.no);
  }
  return COMPUTED;
}
