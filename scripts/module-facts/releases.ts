// The Helm releases that a module installs through aws-ia/eks-blueprints-addon.
import { RELEASE_ARGUMENTS, type Recipe, type ReleaseRecipe } from '../../src/sources/terraform/modules/format.ts';
import { BLUEPRINTS_ADDON } from '../../src/sources/terraform/modules/packages.ts';
import type { Block, Expression, ExpressionOf } from '../../src/hcl/ast.ts';
import { attributeOf, blocksOf, constantOf, itemsOf, labelOf, namesOf, textOf } from './syntax.ts';

/** What a name such as `local.region` stands for. */
type Aliases = ReadonlyMap<string, Expression>;

const COMPUTED: Recipe = { computed: true };

function aliasesIn(blocks: readonly Block[]): Aliases {
  const aliases = new Map<string, Expression>();
  for (const { body } of blocksOf(blocks, 'locals')) {
    for (const { name, value } of body.attributes) aliases.set(`local.${name.name}`, value);
  }
  // Inputs are passed through a `time_sleep` unchanged, to delay what uses them.
  for (const resource of blocksOf(blocks, 'resource')) {
    for (const [key, value] of itemsOf(attributeOf(resource.body, 'triggers'))) {
      aliases.set(`${labelOf(resource)}.triggers.${key}`, value);
    }
  }
  return aliases;
}

function resolve(expression: Expression, aliases: Aliases): Expression {
  const target =
    expression.kind === 'parentheses' ? expression.inner : aliases.get(namesOf(expression)?.join('.') ?? '');
  return target ? resolve(target, aliases) : expression;
}

function binaryRecipe({ operator, left, right }: ExpressionOf<'binary'>, aliases: Aliases): Recipe {
  if (operator === '&&') return { all: [recipeOf(left, aliases), recipeOf(right, aliases)] };
  const [measured] = left.kind === 'call' && left.name === 'length' ? left.args : [];
  return measured && operator === '>' && constantOf(right) === 0 ? { nonEmpty: recipeOf(measured, aliases) } : COMPUTED;
}

function templateRecipe({ parts }: ExpressionOf<'template'>, aliases: Aliases): Recipe {
  const join = parts.map((part): Recipe => {
    if (part.kind === 'text') return { value: part.text };
    return part.kind === 'interpolation' ? recipeOf(part.expression, aliases) : COMPUTED;
  });
  return join.includes(COMPUTED) ? COMPUTED : { join };
}

function tableRecipe({ target, key }: ExpressionOf<'index'>, aliases: Aliases): Recipe {
  const map = resolve(target, aliases);
  const table: Record<string, string> = {};
  for (const [name, item] of itemsOf(map)) {
    const text = textOf(item);
    if (text !== undefined) table[name] = text;
  }
  const isConstant = map.kind === 'object' && map.items.length === Object.keys(table).length;
  return isConstant ? { table, key: recipeOf(key, aliases) } : COMPUTED;
}

function recipeOf(written: Expression, aliases: Aliases): Recipe {
  const expression = resolve(written, aliases);
  const value = constantOf(expression);
  if (value !== undefined) return { value };
  const [root, ...input] = namesOf(expression) ?? [];
  if (root === 'var') return { input };
  if (expression.kind === 'call' && expression.name === 'try') {
    return { first: expression.args.map((argument) => recipeOf(argument, aliases)) };
  }
  if (expression.kind === 'conditional') {
    const { test, yes, no } = expression;
    return { test: recipeOf(test, aliases), yes: recipeOf(yes, aliases), no: recipeOf(no, aliases) };
  }
  if (expression.kind === 'template') return templateRecipe(expression, aliases);
  if (expression.kind === 'index') return tableRecipe(expression, aliases);
  return expression.kind === 'binary' ? binaryRecipe(expression, aliases) : COMPUTED;
}

/** The objects that the module itself puts in a `set` list. */
function ownEntries(written: Expression, aliases: Aliases): readonly Expression[] {
  const list = resolve(written, aliases);
  if (list.kind === 'tuple') return list.items;
  if (list.kind === 'for') return ownEntries(list.collection, aliases);
  if (list.kind === 'call' && list.name === 'concat') return list.args.flatMap((part) => ownEntries(part, aliases));
  if (inputOf(recipeOf(list, aliases)) === undefined) throw new Error('A `set` list has a form that is not understood');
  return [];
}

function inputOf(recipe: Recipe | undefined): string | undefined {
  if (recipe && 'first' in recipe) return inputOf(recipe.first[0]);
  return recipe && 'input' in recipe ? recipe.input[0] : undefined;
}

function releaseOf(call: Block, aliases: Aliases): ReleaseRecipe {
  const recipe = (expression: Expression | undefined): Recipe =>
    expression ? recipeOf(expression, aliases) : COMPUTED;
  const written = RELEASE_ARGUMENTS.filter((name) => attributeOf(call.body, name));
  const set = attributeOf(call.body, 'set');
  const entries = (set ? ownEntries(set, aliases) : []).map(itemsOf);
  const providers = [...itemsOf(attributeOf(call.body, 'oidc_providers')).values()];
  return {
    input: inputOf(recipe(attributeOf(call.body, 'values'))) ?? labelOf(call),
    arguments: Object.fromEntries(written.map((name) => [name, recipe(attributeOf(call.body, name))])),
    sets: entries.map((entry) => ({ name: recipe(entry.get('name')), value: recipe(entry.get('value')) })),
    accounts: providers.map((provider) => recipe(itemsOf(provider).get('service_account'))),
  };
}

export function releasesIn(blocks: readonly Block[]): Map<string, ReleaseRecipe> {
  const aliases = aliasesIn(blocks);
  const calls = blocksOf(blocks, 'module').filter(
    ({ body }) => textOf(attributeOf(body, 'source')) === BLUEPRINTS_ADDON,
  );
  return new Map(calls.map((call) => [labelOf(call), releaseOf(call, aliases)]));
}
