// What waits for what. Addresses here have no keys, since Terraform orders whole blocks and not their instances.
import { groupBy } from '../text/group.ts';
import { memoized } from '../text/once.ts';
import { INNER_COMPUTE } from './adapters/eks-module.ts';
import { COMPUTE_RESOURCES } from './adapters/eks-resources.ts';
import type { Context } from './context.ts';
import type { Install, Model } from './model.ts';
import { callsOf } from './modules/calls.ts';
import { EKS } from './modules/packages.ts';
import type { ModuleCall } from './modules/types.ts';
import { withoutKeys, type Part } from './part.ts';

type Waiter = Pick<Part, 'address' | 'dependencies'>;

/** The outputs of the EKS module that wait for more than the cluster itself. */
const EKS_OUTPUTS = new Map<string, string[]>([
  ...Object.entries(INNER_COMPUTE).map(([output, inner]): [string, string[]] => [output, [inner]]),
  ['cluster_addons', ['aws_eks_addon.this', 'aws_eks_addon.before_compute']],
]);
const COMPUTE_SUBMODULE = /(?:node-group|fargate-profile)$/;
const RESOURCE_ADDRESS = /^(?:module\.[^.]+\.)*(?:data\.)?(?<type>(?!module\.)[^.]+)\.[^.]+$/;
const OUTPUT_ADDRESS = /^(?<owner>module\.[^.]+(?:\.module\.[^.]+)*)\.(?<output>[^.]+)$/;

/** The dependencies that would cover it: its own address, and every start of that. */
const namesOf = ({ address }: Waiter): string[] =>
  withoutKeys(address)
    .split('.')
    .map((_, at, steps) => steps.slice(0, at + 1).join('.'));

function byName(waiters: readonly Waiter[]): (name: string) => Waiter[] {
  const pairs = waiters.flatMap((waiter) => namesOf(waiter).map((name) => ({ name, waiter })));
  const groups = groupBy(pairs, ({ name }) => name);
  return (name) => groups.get(name)?.map(({ waiter }) => waiter) ?? [];
}

export function orderOf({ configuration, moduleCalls }: Context, installs: readonly Install[]): Model['waitsFor'] {
  const addressesOf = (modules: readonly ModuleCall[]): Set<string> =>
    new Set(modules.map(({ call }) => withoutKeys(call.address)));
  const eksModules = addressesOf(callsOf(moduleCalls, EKS));
  const computeModules = addressesOf(moduleCalls.filter(({ subdirectory }) => COMPUTE_SUBMODULE.test(subdirectory)));
  const calls = byName(configuration.remoteModules(() => true));
  const parts = byName([...installs, ...configuration.resources(COMPUTE_RESOURCES)]);
  const resources = memoized((type: string) =>
    byName([...configuration.resources([type]), ...configuration.resources([type], 'data')]),
  );

  /** What is finished before a dependency is. */
  const stepsFrom = memoized((dependency: string): string[] => {
    const { owner, output = '' } = OUTPUT_ADDRESS.exec(dependency)?.groups ?? {};
    if (owner && eksModules.has(owner)) return (EKS_OUTPUTS.get(output) ?? []).map((inner) => `${owner}.${inner}`);
    if (owner && computeModules.has(owner)) return [owner];
    // An output of any other module waits for the call's inputs, but need not wait for the releases in it.
    if (owner) return calls(owner).flatMap((call) => call.dependencies());
    const type = RESOURCE_ADDRESS.exec(dependency)?.groups?.type;
    const covered = [...(type ? resources(type)(dependency) : []), ...calls(dependency), ...parts(dependency)];
    return covered.flatMap((waiter) => waiter.dependencies());
  });

  const reachedFrom = memoized((waiter: Part): ReadonlySet<string> => {
    const reached = new Set(waiter.dependencies());
    for (const dependency of reached) for (const next of stepsFrom(dependency)) reached.add(next);
    return reached;
  });

  return (waiter, awaited) => namesOf(awaited).some((name) => reachedFrom(waiter).has(name));
}
