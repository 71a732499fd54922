// The CoreDNS objects that the base manages and that an apply of the head would destroy.
import {
  findCoreDnsObjects,
  findCorefileResources,
  isDeletedOnDestroy,
  coreDnsObjectName,
  COREDNS_NAMESPACE,
} from '../../sources/terraform/kubernetes/coredns.ts';
import { findKubernetesObjects } from '../../sources/terraform/kubernetes/objects.ts';
import { mayBeForgotten } from '../../sources/terraform/lifecycle.ts';
import { stripInstanceKeys } from '../../model/declaration.ts';
import { toDeclaration } from '../../sources/terraform/settings.ts';
import {
  addressRelativeTo,
  listEquivalentAddresses,
  mayBeSameAddress,
  listEnclosingModuleAddresses,
  listEnclosingModules,
  followMovedBlocks,
  findRemovedBlocks,
} from '../../sources/terraform/state-blocks.ts';
import type { BlockView, Configuration, Instance } from '../../terraform/types.ts';
import { toBoolean, textOf } from '../../value/access.ts';
import { findManagedCoreDns } from './cluster.ts';
import type { TerraformModel, TerraformDeclaration, TerraformManagedInstall } from '../../sources/terraform/model.ts';
import type { TerraformRuleContext } from '../terraform-rule.ts';

interface CoreDnsDeclaration extends TerraformDeclaration {
  /** A Kubernetes kind, `Corefile` or `add-on`. */
  readonly kind: string;
  /** Its block also declares things that are not CoreDNS. */
  readonly isOneOfMany: boolean;
}

export interface CoreDnsDeletion {
  /** The declaration in the base. */
  readonly former: CoreDnsDeclaration;
  /** The address after the head's `moved` blocks are applied. */
  readonly address: string;
  readonly cause: 'deleted' | 'switched-off' | 'default-off' | 'renamed-object' | 'moved-across-types';
}

function listDestroyableCoreDns(model: TerraformModel): CoreDnsDeclaration[] {
  const { configuration } = model;
  const isDestroyed = ({ preserve }: TerraformManagedInstall): boolean => !preserve || toBoolean(preserve) === false;
  const others = (kind: string, declarations: readonly TerraformDeclaration[]) =>
    declarations.map((declaration) => ({ ...declaration, kind }));
  const declarations = [
    ...findCoreDnsObjects(configuration).filter(isDeletedOnDestroy),
    ...others('Corefile', findCorefileResources(configuration).map(toDeclaration)),
    ...others('add-on', findManagedCoreDns(model).filter(isDestroyed)),
  ];
  const own = new Set<string>(declarations.map(({ address }) => address));
  return declarations.map((declaration) => {
    const siblings = listSameTypeInstances(model, declaration).filter(
      ({ address }) => stripInstanceKeys(address) === stripInstanceKeys(declaration.address),
    );
    return { ...declaration, isOneOfMany: siblings.some(({ address }) => !own.has(address)) };
  });
}

const resourceTypeFromAddress = (address: string): string => stripInstanceKeys(address).split('.').at(-2) ?? '';

/** The instances of the same resource type, those inside the registry modules that we know included. */
const listSameTypeInstances = (
  model: TerraformModel,
  { kind, address }: Pick<CoreDnsDeclaration, 'kind' | 'address'>,
): readonly (TerraformDeclaration | Instance)[] =>
  kind === 'add-on' ? model.installs : model.configuration.resources([resourceTypeFromAddress(address)]);

/** The address lies in a module that we cannot read, where it may well still be. */
function isInUnreadableModule(model: TerraformModel, address: string): boolean {
  const { configuration } = model;
  const understood = model.moduleCalls.filter(({ newerInputs }) => newerInputs.length === 0);
  const known = new Set(understood.map(({ call }) => call.address));
  const isOpaque = (outer: string): boolean => !known.has(outer) && configuration.instanceAt(outer) !== undefined;
  return configuration.incomplete() || listEnclosingModuleAddresses(address).some(isOpaque);
}

function isOtherObject(configuration: Configuration, { kind }: CoreDnsDeclaration, address: string): boolean {
  const object = findKubernetesObjects(configuration, [kind]).find((one) => one.address === address);
  const [name, namespace] = [textOf(object?.name), textOf(object?.namespace)];
  return (
    (name !== undefined && name !== coreDnsObjectName(kind)) ||
    (namespace !== undefined && namespace !== COREDNS_NAMESPACE)
  );
}

/** The resource block that the head has for an address, with or without instances. */
function findCurrentBlock(configuration: Configuration, address: string): BlockView | undefined {
  const types = [resourceTypeFromAddress(address)];
  const isSameBlock = (other: { address: string }): boolean =>
    stripInstanceKeys(other.address) === stripInstanceKeys(address);
  return (
    configuration.resources(types).find(isSameBlock) ?? configuration.disabledResources(types).find(isSameBlock)?.block
  );
}

function findDeletionCause(
  model: TerraformModel,
  former: CoreDnsDeclaration,
  address: string,
): CoreDnsDeletion['cause'] | undefined {
  const { configuration } = model;
  if (resourceTypeFromAddress(address) !== resourceTypeFromAddress(former.address)) return 'moved-across-types';
  if (mayBeForgotten(findCurrentBlock(configuration, address) ?? former.declaredBy)) return undefined;
  const successor = listSameTypeInstances(model, former).find((one) =>
    listEquivalentAddresses(address).some((same) => mayBeSameAddress(same, one.address)),
  );
  if (successor) {
    if (successor.conditional && successor.assumed && !former.conditional) return 'default-off';
    return isOtherObject(configuration, former, successor.address) ? 'renamed-object' : undefined;
  }
  if (isInUnreadableModule(model, address) || findRemovedBlocks(configuration, address).some(mayBeForgotten))
    return undefined;
  return isStillDeclared(configuration, address) ? 'switched-off' : 'deleted';
}

/** What is left of the address below the innermost module that still has an instance, such as `module.dns`. */
export function findFirstMissingBlock(configuration: Configuration, address: string) {
  const host = listEnclosingModules(configuration, address).at(-1) ?? configuration.top;
  const local = addressRelativeTo(host, address);
  return { host, local, block: local.split('.').slice(0, 2).join('.') };
}

function isStillDeclared(configuration: Configuration, address: string): boolean {
  const { host, block } = findFirstMissingBlock(configuration, address);
  return host.findBlockHeader(block) !== undefined;
}

/** With its cluster gone too, or run by Auto Mode, nobody needs CoreDNS. */
function isUnneeded(model: TerraformModel, before: TerraformModel): boolean {
  const definitionsIn = (of: TerraformModel) => of.clusters().flatMap(({ definition }) => definition ?? []);
  const definitions = definitionsIn(model);
  if (definitions.length === 0) return definitionsIn(before).length > 0;
  return definitions.every(({ autoMode }) => toBoolean(autoMode) === true);
}

const memos = new WeakMap<TerraformModel, readonly CoreDnsDeletion[]>();

export function listCoreDnsDeletions({ model, base }: TerraformRuleContext): readonly CoreDnsDeletion[] {
  const before = base?.model;
  if (!before) return [];
  const deletions = memos.get(model) ?? findDeletions(model, before);
  memos.set(model, deletions);
  return deletions;
}

function findDeletions(model: TerraformModel, before: TerraformModel): CoreDnsDeletion[] {
  const deletions = listDestroyableCoreDns(before).flatMap((former) => {
    const address = followMovedBlocks(model.configuration, former.address);
    const cause = findDeletionCause(model, former, address);
    return cause ? [{ former, address, cause }] : [];
  });
  return deletions.length > 0 && isUnneeded(model, before) ? [] : deletions;
}
