// One block can have instances in many roots and environments, and a fix must be right for them all.
import { coreDnsObjects } from '../../eks/kubernetes/coredns.ts';
import type { KubernetesObject } from '../../eks/kubernetes/objects.ts';
import type { Part } from '../../eks/part.ts';
import { isExample } from '../../terraform/examples.ts';
import type { ResourceInstance } from '../../terraform/types.ts';
import { spanKey } from '../../text/span.ts';
import type { RuleContext } from '../rule.ts';

export interface Use<Thing extends Part = Part> {
  readonly context: RuleContext;
  readonly part: Thing;
}

/** The contexts of all configurations that reach a folder. One whose earlier version is not found has no base. */
export function contextsReaching(context: RuleContext, folder: string): RuleContext[] {
  return context.model.reaching(folder).map((model) => {
    if (model === context.model) return context;
    const { folder: root, varFiles } = model.configuration;
    const former = context.base?.model
      ?.reaching(root)
      .find(({ configuration }) => configuration.folder === root && configuration.varFiles.join() === varFiles.join());
    return { ...context, model, base: former && { model: former } };
  });
}

/** All instances of the block, or module entry, that declares a part. */
export function usesOf<Thing extends Part>(
  context: RuleContext,
  { at, declaredBy }: Thing,
  partsIn: (context: RuleContext) => readonly Thing[],
): Use<Thing>[] {
  return contextsReaching(context, declaredBy.module.folder).flatMap((other) =>
    partsIn(other)
      .filter((part) => spanKey(part.at) === spanKey(at) && spanKey(part.declaredBy.span) === spanKey(declaredBy.span))
      .map((part) => ({ context: other, part })),
  );
}

export const objectUses = (context: RuleContext, object: KubernetesObject): Use<KubernetesObject>[] =>
  usesOf(context, object, ({ model }) => coreDnsObjects(model.configuration));

/** Whether these are all of the block's instances, so that editing it changes nothing else. */
export function areAllInstances(context: RuleContext, resource: ResourceInstance, uses: readonly unknown[]): boolean {
  const instances = context.model.configuration
    .reaching(resource.module.folder)
    .flatMap((configuration) => configuration.resources([resource.type]))
    .filter(({ span }) => spanKey(span) === spanKey(resource.span));
  return instances.length === uses.length;
}

/** Works something out once for a block, however many of its instances ask. */
export function oncePerBlock<Thing extends Part, Result>(
  compute: (context: RuleContext, part: Thing) => Result,
): (context: RuleContext, part: Thing) => Result {
  const memos = new WeakMap<object, Map<string, { result: Result }>>();
  return (context, part) => {
    const { configuration } = context.model;
    const reaching = configuration.reaching(part.declaredBy.module.folder);
    const results = memos.get(reaching) ?? new Map<string, { result: Result }>();
    memos.set(reaching, results);
    // Only a root's own context tells that it is new.
    const newRoot = context.base && !context.base.model ? configuration.folder : '';
    const key = `${spanKey(part.declaredBy.span)} ${spanKey(part.at)} ${newRoot}`;
    const memo = results.get(key) ?? { result: compute(context, part) };
    results.set(key, memo);
    return memo.result;
  };
}

/** The root only shows or tests the library that declares the part. The library speaks for itself. */
function isOnlyAnExample({ context, part }: Use): boolean {
  return isExample(context.model.configuration.folder) && !isExample(part.declaredBy.module.folder);
}

/** Whether it is in a root that people apply. */
export const isDeployed = (use: Use): boolean =>
  use.context.model.configuration.role === 'root' && !isOnlyAnExample(use);

/** A library is told of its missing import only when no root in view is. */
export const needsOwnImport = (use: Use, isDeployedAnywhere: boolean): boolean =>
  isDeployedAnywhere ? isDeployed(use) : !isOnlyAnExample(use);

/** The part is in a library that its examples call, and none of them builds it. */
export function isOffInEveryCaller({ context }: Use, uses: readonly Use[]): boolean {
  const { configuration } = context.model;
  const callers = configuration.reaching(configuration.folder).filter(({ folder }) => folder !== configuration.folder);
  return callers.length > 0 && !uses.some((use) => callers.includes(use.context.model.configuration));
}

/** The value that all agree on. */
export function unanimous<Item>(items: readonly Item[]): Item | undefined {
  return new Set(items.map((item) => JSON.stringify(item))).size === 1 ? items[0] : undefined;
}
