// One block can have instances in many roots and environments, and a fix must be right for them all.
import { findCoreDnsObjects } from '../../sources/terraform/kubernetes/coredns.ts';
import { isExampleFolder } from '../../terraform/examples.ts';
import type { ResourceInstance } from '../../terraform/types.ts';
import { spanKey } from '../../text/span.ts';
import type { TerraformDeclaration } from '../../sources/terraform/model.ts';
import type { TerraformObject } from '../../sources/terraform/kubernetes/objects.ts';
import type { TerraformRuleContext } from '../terraform-rule.ts';

export interface DeclarationUse<Thing extends TerraformDeclaration = TerraformDeclaration> {
  readonly context: TerraformRuleContext;
  readonly declaration: Thing;
}

/** The contexts of all configurations that reach a folder. One whose earlier version is not found has no base. */
export function listContextsReaching(context: TerraformRuleContext, folder: string): TerraformRuleContext[] {
  return context.model.modelsReaching(folder).map((model) => {
    if (model.configuration === context.model.configuration) return context;
    const { folder: root, varFiles } = model.configuration;
    const former = context.base?.model
      ?.modelsReaching(root)
      .find(({ configuration }) => configuration.folder === root && configuration.varFiles.join() === varFiles.join());
    return { ...context, model, base: former && { model: former } };
  });
}

/** All instances of the block, or module entry, that declares a part. */
export function findDeclarationUses<Thing extends TerraformDeclaration>(
  context: TerraformRuleContext,
  { at, declaredBy }: Thing,
  listDeclarations: (context: TerraformRuleContext) => readonly Thing[],
): DeclarationUse<Thing>[] {
  return listContextsReaching(context, declaredBy.module.folder).flatMap((other) =>
    listDeclarations(other)
      .filter(
        (declaration) =>
          spanKey(declaration.at) === spanKey(at) && spanKey(declaration.declaredBy.span) === spanKey(declaredBy.span),
      )
      .map((declaration) => ({ context: other, declaration })),
  );
}

export const findObjectUses = (
  context: TerraformRuleContext,
  object: TerraformObject,
): DeclarationUse<TerraformObject>[] =>
  findDeclarationUses(context, object, ({ model }) => findCoreDnsObjects(model.configuration));

/** Whether these are all of the block's instances, so that editing it changes nothing else. */
export function areAllInstances(
  context: TerraformRuleContext,
  resource: ResourceInstance,
  uses: readonly unknown[],
): boolean {
  const instances = context.model.configuration
    .configurationsReaching(resource.module.folder)
    .flatMap((configuration) => configuration.resources([resource.type]))
    .filter(({ span }) => spanKey(span) === spanKey(resource.span));
  return instances.length === uses.length;
}

/** Works something out once for a block, however many of its instances ask. */
export function oncePerBlock<Thing extends TerraformDeclaration, Result>(
  compute: (context: TerraformRuleContext, declaration: Thing) => Result,
): (context: TerraformRuleContext, declaration: Thing) => Result {
  const memos = new WeakMap<object, Map<string, { result: Result }>>();
  return (context, declaration) => {
    const { configuration } = context.model;
    const reaching = configuration.configurationsReaching(declaration.declaredBy.module.folder);
    const results = memos.get(reaching) ?? new Map<string, { result: Result }>();
    memos.set(reaching, results);
    // Only a root's own context tells that it is new.
    const newRoot = context.base && !context.base.model ? configuration.folder : '';
    const key = `${spanKey(declaration.declaredBy.span)} ${spanKey(declaration.at)} ${newRoot}`;
    const memo = results.get(key) ?? { result: compute(context, declaration) };
    results.set(key, memo);
    return memo.result;
  };
}

/** Whether the root is only an example or test of the library module. The library gets its own finding. */
function isOnlyAnExample({ context, declaration }: DeclarationUse): boolean {
  return isExampleFolder(context.model.configuration.folder) && !isExampleFolder(declaration.declaredBy.module.folder);
}

/** Whether it is in a root that people apply. */
export const isDeployed = (use: DeclarationUse): boolean =>
  use.context.model.configuration.role === 'root' && !isOnlyAnExample(use);

/** A library module is reported for a missing import only when no deployed root in the repository uses it. */
export const needsOwnImport = (use: DeclarationUse, isDeployedAnywhere: boolean): boolean =>
  isDeployedAnywhere ? isDeployed(use) : !isOnlyAnExample(use);

/** The part is in a library that its examples call, and none of them builds it. */
export function isOffInEveryCaller({ context }: DeclarationUse, uses: readonly DeclarationUse[]): boolean {
  const { configuration } = context.model;
  const callers = configuration
    .configurationsReaching(configuration.folder)
    .filter(({ folder }) => folder !== configuration.folder);
  return callers.length > 0 && !uses.some((use) => callers.includes(use.context.model.configuration));
}

/** The value that all agree on. */
export function commonValue<Item>(items: readonly Item[]): Item | undefined {
  return new Set(items.map((item) => JSON.stringify(item))).size === 1 ? items[0] : undefined;
}
