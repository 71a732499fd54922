// What waits for what. Addresses here have no keys, since Terraform orders whole blocks and not their instances.
import { groupBy } from '../../util/group.ts';
import { memoize, once } from '../../util/memoize.ts';
import { isUnorderedRelease } from './adapters/blueprints.ts';
import { COMPUTE_SUBMODULE_ADDRESSES } from './adapters/eks-module.ts';
import { COMPUTE_RESOURCES } from './adapters/eks-resources.ts';
import type { AdapterContext } from './context.ts';
import { filterCallsToPackage } from './modules/calls.ts';
import { EKS_MODULE } from './modules/packages.ts';
import type { ModuleCall } from './modules/types.ts';
import { stripInstanceKeys, type Declaration } from '../../model/declaration.ts';
import type { DependencySite } from '../../model/model.ts';
import { terraformBlock, type TerraformModel, type TerraformInstall } from './model.ts';
import { toDeclaration } from './settings.ts';
import { addressRelativeTo } from './state-blocks.ts';
import type { Configuration, Instance, ResourceInstance } from '../../terraform/types.ts';

type Dependent = Pick<Instance, 'address' | 'dependencies'>;

/** The outputs of the EKS module that wait for more than the cluster itself. */
const EKS_OUTPUTS = new Map<string, string[]>([
  ...Object.entries(COMPUTE_SUBMODULE_ADDRESSES).map(([output, inner]): [string, string[]] => [output, [inner]]),
  ['cluster_addons', ['aws_eks_addon.this', 'aws_eks_addon.before_compute']],
]);
const COMPUTE_SUBMODULE = /(?:node-group|fargate-profile)$/;
const RESOURCE_ADDRESS = /^(?:module\.[^.]+\.)*(?:data\.)?(?<type>(?!module\.)[^.]+)\.[^.]+$/;
const OUTPUT_ADDRESS = /^(?<owner>module\.[^.]+(?:\.module\.[^.]+)*)\.(?<output>[^.]+)$/;

/** The dependencies that would cover it: its own address, and every start of that. */
const listAddressPrefixes = ({ address }: { readonly address: string }): string[] =>
  stripInstanceKeys(address)
    .split('.')
    .map((_, at, steps) => steps.slice(0, at + 1).join('.'));

function indexByAddressPrefix(waiters: readonly Dependent[]): (name: string) => Dependent[] {
  const pairs = waiters.flatMap((waiter) => listAddressPrefixes(waiter).map((name) => ({ name, waiter })));
  const groups = groupBy(pairs, ({ name }) => name);
  return (name) => groups.get(name)?.map(({ waiter }) => waiter) ?? [];
}

export function buildDependencyOrder(
  { configuration, moduleCalls }: AdapterContext,
  installs: readonly TerraformInstall[],
): TerraformModel['waitsFor'] {
  const collectAddresses = (modules: readonly ModuleCall[]): Set<string> =>
    new Set(modules.map(({ call }) => stripInstanceKeys(call.address)));
  const eksModules = collectAddresses(filterCallsToPackage(moduleCalls, EKS_MODULE));
  const computeModules = collectAddresses(
    moduleCalls.filter(({ subdirectory }) => COMPUTE_SUBMODULE.test(subdirectory)),
  );
  const calls = indexByAddressPrefix(configuration.remoteModules(() => true));
  const declarations = indexByAddressPrefix([...installs, ...configuration.resources(COMPUTE_RESOURCES)]);
  const resources = memoize((type: string) =>
    indexByAddressPrefix([...configuration.resources([type]), ...configuration.resources([type], 'data')]),
  );

  /** What is finished before a dependency is. */
  const directDependencies = memoize((dependency: string): string[] => {
    const { owner, output = '' } = OUTPUT_ADDRESS.exec(dependency)?.groups ?? {};
    if (owner && eksModules.has(owner)) return (EKS_OUTPUTS.get(output) ?? []).map((inner) => `${owner}.${inner}`);
    if (owner && computeModules.has(owner)) return [owner];
    // An output of any other module waits for the call's inputs, but need not wait for the releases in it.
    if (owner) return calls(owner).flatMap((call) => call.dependencies());
    const type = RESOURCE_ADDRESS.exec(dependency)?.groups?.type;
    const covered = [...(type ? resources(type)(dependency) : []), ...calls(dependency), ...declarations(dependency)];
    return covered.flatMap((waiter) => waiter.dependencies());
  });

  const transitiveDependencies = memoize((waiter: Declaration): ReadonlySet<string> => {
    const reached = new Set(waiter.dependencies());
    for (const dependency of reached) for (const next of directDependencies(dependency)) reached.add(next);
    return reached;
  });

  return (waiter, awaited) => listAddressPrefixes(awaited).some((name) => transitiveDependencies(waiter).has(name));
}

/**
 * Errs on the side of an order. An output of a registry module may wait for anything in the module, the parts of one
 * such module may wait for each other, and a block passes its dependencies on even while it has no instance.
 */
export function buildPossibleOrder(configuration: Configuration): TerraformModel['mayWaitFor'] {
  const everything = once(() => configuration.withAllBranchesForced());
  const calls = once(() => indexByAddressPrefix(everything().remoteModules(() => true)));
  const resources = memoize((type: string) =>
    indexByAddressPrefix([...everything().resources([type]), ...everything().resources([type], 'data')]),
  );
  const directDependencies = memoize((dependency: string): readonly string[] => {
    const owner = OUTPUT_ADDRESS.exec(dependency)?.groups?.owner;
    if (owner) return [owner];
    const type = RESOURCE_ADDRESS.exec(dependency)?.groups?.type;
    return [...new Set((type ? resources(type) : calls())(dependency).flatMap((waiter) => waiter.dependencies()))];
  });
  const transitiveDependencies = memoize((waiter: Declaration): ReadonlySet<string> => {
    const reached = new Set(waiter.dependencies());
    for (const dependency of reached) for (const next of directDependencies(dependency)) reached.add(next);
    return reached;
  });

  return (waiter, awaited) => {
    const names = listAddressPrefixes(awaited);
    if (waiter.block.isIndirect && names.includes(stripInstanceKeys(waiter.block.address))) {
      return ![waiter, awaited].every(({ address }) => isUnorderedRelease(address, waiter.block.address));
    }
    // Most parts name what they wait for, which spares a second evaluation of the configuration.
    const direct = waiter.dependencies().map((name) => OUTPUT_ADDRESS.exec(name)?.groups?.owner ?? name);
    return (
      names.some((name) => direct.includes(name)) || names.some((name) => transitiveDependencies(waiter).has(name))
    );
  };
}

export function locateDependency(waiter: Declaration, awaited: Declaration): DependencySite | undefined {
  const { module, span } = terraformBlock(waiter);
  const supplier = terraformBlock(awaited);
  let block: Instance | undefined = supplier;
  while (block && block.module.address !== module.address) block = block.module.call;
  if (!block || waiter.block.isIndirect) return undefined;
  // A resource also waits for its provider's settings, so a cycle can run through them.
  const provider = isResource(supplier) ? supplier.provider() : undefined;
  const dependencies = [...block.dependencies(), ...supplier.dependencies(), ...(provider?.dependencies() ?? [])];
  return {
    block: span,
    reference: addressRelativeTo(module, block.address),
    awaited: { ...toDeclaration(block), dependencies: () => dependencies },
  };
}

const isResource = (block: Instance): block is ResourceInstance => 'type' in block;
