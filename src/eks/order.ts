// What waits for what. Addresses here have no keys, since Terraform orders whole blocks and not their instances.
import type { Instance } from '../terraform/types.ts';
import { INNER_COMPUTE } from './adapters/eks-module.ts';
import type { Context } from './context.ts';
import type { Install, Model } from './model.ts';
import { callsOf } from './modules/calls.ts';
import { EKS } from './modules/packages.ts';
import { withoutKeys, type Part } from './part.ts';

/** The outputs of the EKS module that wait for more than the cluster itself. */
const EKS_OUTPUTS = new Map([...Object.entries(INNER_COMPUTE), ['cluster_addons', 'aws_eks_addon']]);
const RESOURCE_ADDRESS = /^(?:module\.[^.]+\.)*(?<data>data\.)?(?<type>(?!module\.)[^.]+)\.[^.]+$/;

const isWithin = (address: string, outer: string): boolean => address === outer || address.startsWith(`${outer}.`);

export function orderOf({ configuration, moduleCalls }: Context, installs: readonly Install[]): Model['waitsFor'] {
  const eksModules = new Set(callsOf(moduleCalls, EKS).map(({ call }) => withoutKeys(call.address)));
  const remoteCalls = configuration.remoteModules(() => true);

  /** What is finished before a dependency is, besides itself. */
  function stepsFrom(dependency: string): string[] {
    const owner = dependency.slice(0, dependency.lastIndexOf('.'));
    if (eksModules.has(owner)) {
      const inner = EKS_OUTPUTS.get(dependency.slice(owner.length + 1));
      if (inner) return [`${owner}.${inner}`];
    }
    const resource = RESOURCE_ADDRESS.exec(dependency)?.groups;
    const resources = resource?.type
      ? configuration.resources([resource.type], resource.data ? 'data' : 'resource')
      : [];
    const inside = [...resources, ...remoteCalls, ...installs].filter(({ address }) =>
      isWithin(withoutKeys(address), dependency),
    );
    const outputOf = eksModules.has(owner) ? [] : remoteCalls.filter(({ address }) => withoutKeys(address) === owner);
    return [...inside, ...outputOf].flatMap((each: Instance | Part) => each.dependencies());
  }

  const steps = new Map<string, readonly string[]>();
  const reached = new Map<Part, ReadonlySet<string>>();

  function reachedFrom(waiter: Part): ReadonlySet<string> {
    const dependencies = new Set(waiter.dependencies());
    for (const dependency of dependencies) {
      const next = steps.get(dependency) ?? stepsFrom(dependency);
      steps.set(dependency, next);
      for (const each of next) dependencies.add(each);
    }
    return dependencies;
  }

  return (waiter, awaited) => {
    const dependencies = reached.get(waiter) ?? reachedFrom(waiter);
    reached.set(waiter, dependencies);
    const address = withoutKeys(awaited.address);
    const callAddress = withoutKeys(awaited.declaredBy.address);
    // A call that is one part, such as a node group's submodule, is also awaited through its outputs.
    const isWholeCall = 'source' in awaited.declaredBy && address === callAddress;
    return [...dependencies].some(
      (dependency) => isWithin(address, dependency) || (isWholeCall && isWithin(dependency, address)),
    );
  };
}
