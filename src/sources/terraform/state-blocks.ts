// What a configuration's import, moved and removed blocks say of an address.
import type { BlockView, Configuration, ModuleInstance } from '../../terraform/types.ts';
import { allowsAtLeast } from '../../terraform/versions.ts';
import { stripInstanceKeys } from '../../model/declaration.ts';

const STEP = /\[(?:"(?:[^"\\]|\\.)*"|[^\]"]*)\]|[^.[]+/g;
const MODULE_STEP = /module\.[^.[]+(?:\[(?:"(?:[^"\\]|\\.)*"|[^\]"]*)\])?\./y;

const readAddressArgument = (block: BlockView, name: 'to' | 'from'): string =>
  block.attribute(name)?.reference?.address ?? '';

/** Whether they may be one address. An unknown key may be any. */
export function mayBeSameAddress(a: string, b: string): boolean {
  const [left, right] = [a.match(STEP) ?? [], b.match(STEP) ?? []];
  const fits = (step: string, other = ''): boolean =>
    step === other || ([step, other].includes('[*]') && step.startsWith('[') && other.startsWith('['));
  return left.length === right.length && left.every((step, at) => fits(step, right[at]));
}

const isWithin = (address: string, outer: string): boolean =>
  outer !== '' && address.startsWith(outer) && /^(?:$|[.[])/.test(address.slice(outer.length));

/** The addresses of the module calls on the way to a resource, outermost first. */
export function listEnclosingModuleAddresses(address: string): string[] {
  const modules: string[] = [];
  const step = new RegExp(MODULE_STEP);
  while (step.test(address)) modules.push(address.slice(0, step.lastIndex - 1));
  return modules;
}

/** The top module, and those of the modules around an address that are still there. */
export const listEnclosingModules = (configuration: Configuration, address: string): ModuleInstance[] => [
  configuration.top,
  ...listEnclosingModuleAddresses(address).flatMap((outer) => configuration.moduleAt(outer) ?? []),
];

/** An address without its keys, as a module around it writes it. */
export const addressRelativeTo = (module: ModuleInstance, address: string): string =>
  stripInstanceKeys(address.slice(module.address ? module.address.length + 1 : 0));

/** With those that an empty `for_each` switches off: they are there on purpose. */
const listImportBlocks = (module: ModuleInstance): BlockView[] => [
  ...module.blocks('import'),
  ...module.blocksWithoutInstances('import'),
];

/** The import blocks for any instance of the resource, in the root or further down, whether they work there or not. */
export const findResourceImports = (configuration: Configuration, address: string): BlockView[] =>
  listEnclosingModules(configuration, address)
    .flatMap(listImportBlocks)
    .filter((block) => stripInstanceKeys(readAddressArgument(block, 'to')) === stripInstanceKeys(address));

/** The modules whose import blocks can name an address. Before Terraform 1.16, that is the root alone. */
export const listImportingModules = (configuration: Configuration, address: string): ModuleInstance[] =>
  allowsAtLeast(configuration.terraformVersion(), '1.16') === 'never'
    ? [configuration.top]
    : listEnclosingModules(configuration, address);

/** The working import blocks for that very instance. */
export const findInstanceImports = (configuration: Configuration, address: string): BlockView[] =>
  listImportingModules(configuration, address)
    .flatMap((module) => module.blocks('import'))
    .filter((block) => readAddressArgument(block, 'to') === address);

export const isImported = (configuration: Configuration, address: string): boolean =>
  listImportingModules(configuration, address)
    .flatMap(listImportBlocks)
    .some((block) => mayBeSameAddress(readAddressArgument(block, 'to'), address));

/** Where the `moved` blocks take an address of an earlier version. */
export function followMovedBlocks(configuration: Configuration, former: string): string {
  const followed = new Set<BlockView>();
  let address = former;
  for (;;) {
    const moves = listEnclosingModules(configuration, address).flatMap((module) => module.blocks('moved'));
    const move = moves.find((one) => !followed.has(one) && applyMovedBlock(one, address) !== undefined);
    if (!move) return address;
    followed.add(move);
    address = applyMovedBlock(move, address) ?? address;
  }
}

function applyMovedBlock(move: BlockView, address: string): string | undefined {
  const [from, to] = [readAddressArgument(move, 'from'), readAddressArgument(move, 'to')];
  if (!to || !isWithin(address, from)) return undefined;
  const rest = address.slice(from.length);
  // With a key on either side, it moves one instance and not all of them.
  return to.endsWith(']') && rest.startsWith('[') ? undefined : to + rest;
}

/** The `removed` blocks that name the resource, or a module around it. */
export const findRemovedBlocks = (configuration: Configuration, address: string): BlockView[] =>
  listEnclosingModules(configuration, address)
    .flatMap((module) => module.blocks('removed'))
    .filter((block) => isWithin(stripInstanceKeys(address), stripInstanceKeys(readAddressArgument(block, 'from'))));

/** Terraform itself moves a resource to index 0 when it gains `count`, and back. */
export const listEquivalentAddresses = (address: string): string[] => [
  address,
  address.endsWith('[0]') ? address.slice(0, -'[0]'.length) : `${address}[0]`,
];
