// The order in which Flux applies the objects of a tree.
//
// A Kustomization starts once those in its `dependsOn` are done. It applies its Namespaces and CRDs, and then the rest
// as one. So a release installs after all the plain objects of its own Kustomization and of those above it, and after
// the releases in its own `dependsOn`. For example, a ClusterIssuer beside the cert-manager HelmRelease comes first.
import { memoize } from '../../util/memoize.ts';
import { textAt, itemsAt } from '../../value/fields.ts';
import { isHelmRelease, readSpec, type ApplyGroup, type FluxObject } from './objects.ts';
import type { FluxTree } from './tree.ts';

/** All that can be reached from the first items, in any number of steps. */
function closure<Item>(first: Iterable<Item>, next: (item: Item) => Iterable<Item>): Set<Item> {
  const reached = new Set(first);
  for (const item of reached) for (const other of next(item)) reached.add(other);
  return reached;
}

const listAbove = (group: ApplyGroup): Set<ApplyGroup> =>
  closure([group], ({ kustomization }) => (kustomization ? [kustomization.group] : []));

export class FluxOrder {
  readonly #tree: FluxTree;

  constructor(tree: FluxTree) {
    this.#tree = tree;
  }

  /** What its `dependsOn` names. An item is undefined if it is not in view. */
  readonly listDependencies = memoize((object: FluxObject): (FluxObject | undefined)[] => {
    const list = readSpec(object, 'dependsOn');
    if (list && list.kind !== 'list') return [undefined];
    return itemsAt(list).map((reference) => this.#tree.objects.find(object, reference, object.kind));
  });

  /** The groups that are done before this one starts. It holds undefined if there may be others. */
  readonly #listEarlier = memoize((group: ApplyGroup): Set<ApplyGroup | undefined> => {
    const { groups } = this.#tree;
    const listAwaited = (waiter: ApplyGroup | undefined): (ApplyGroup | undefined)[] =>
      [...(waiter ? listAbove(waiter) : [])]
        .flatMap(({ kustomization }) => (kustomization ? this.listDependencies(kustomization) : []))
        .flatMap((dependency) => {
          const awaited = dependency && groups.get(dependency);
          return awaited ? this.#listBelow(awaited) : [undefined];
        });
    return closure(listAwaited(group), listAwaited);
  });

  readonly #listBelow = memoize((group: ApplyGroup): ApplyGroup[] =>
    [...this.#tree.groups.values()].filter((other) => listAbove(other).has(group)),
  );

  /** The object itself and, for a release, those that it depends on. */
  readonly #listChain = memoize((object: FluxObject): (FluxObject | undefined)[] => [
    ...closure<FluxObject | undefined>([object], (each) =>
      each && isHelmRelease(each) ? this.listDependencies(each) : [],
    ),
  ]);

  waitsFor(waiter: FluxObject, awaited: FluxObject): boolean {
    const comesFirst = awaited.kind === 'Namespace' || awaited.kind === 'CustomResourceDefinition';
    return this.#listChain(waiter).some((each) => {
      if (!each || each === awaited) return each !== undefined && each !== waiter;
      if (this.#listEarlier(each.group).has(awaited.group)) return true;
      if (isHelmRelease(awaited)) return false;
      return each.group === awaited.group
        ? comesFirst || isHelmRelease(each)
        : listAbove(each.group).has(awaited.group);
    });
  }

  mayWaitFor(waiter: FluxObject, awaited: FluxObject): boolean {
    const hasUnknownDependency = this.#listChain(waiter).some(
      (each) => !each || this.#listEarlier(each.group).has(undefined),
    );
    const isAppliedTogether = waiter.group === awaited.group && !isHelmRelease(awaited);
    // Without a Kustomization in view, files that lie side by side may well be applied apart.
    const isUnordered = !waiter.group.kustomization && this.#tree.entry.files !== undefined && !isHelmRelease(waiter);
    return (
      hasUnknownDependency ||
      isAppliedTogether ||
      isUnordered ||
      isPartOfFlux(awaited) ||
      this.waitsFor(waiter, awaited)
    );
  }
}

/** Flux often manages itself, but it is installed before it can apply anything. */
const isPartOfFlux = ({ body }: FluxObject): boolean => /^flux|\.fluxcd\./.test(textAt(body, 'metadata', 'name') ?? '');
