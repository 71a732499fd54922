// The CoreDNS objects that the base manages and that an apply of the head would destroy.
import {
  coreDnsObjects,
  corefileOwners,
  isDeletedOnDestroy,
  nameOfKind,
  NAMESPACE,
} from '../../eks/kubernetes/coredns.ts';
import { kubernetesObjects } from '../../eks/kubernetes/objects.ts';
import { mayBeForgotten } from '../../eks/lifecycle.ts';
import type { ManagedInstall, Model } from '../../eks/model.ts';
import { withoutKeys, type Part } from '../../eks/part.ts';
import { partOf } from '../../eks/settings.ts';
import {
  addressFrom,
  impliedAddresses,
  mayBeSameAddress,
  modulesAround,
  modulesTo,
  movedAddress,
  removalsOf,
} from '../../eks/state-blocks.ts';
import type { BlockView, Configuration, Instance } from '../../terraform/types.ts';
import { boolOf, textOf } from '../../value/access.ts';
import type { RuleContext } from '../rule.ts';
import { managedCoreDns } from './cluster.ts';

interface Managed extends Part {
  /** A Kubernetes kind, `Corefile` or `add-on`. */
  readonly kind: string;
  /** Its block also declares things that are not CoreDNS. */
  readonly isOneOfMany: boolean;
}

export interface Deletion {
  /** As the base has it. */
  readonly former: Managed;
  /** After the head's `moved` blocks. */
  readonly address: string;
  readonly cause: 'deleted' | 'switched-off' | 'default-off' | 'renamed-object' | 'moved-across-types';
}

function managedIn(model: Model): Managed[] {
  const { configuration } = model;
  const isDestroyed = ({ preserve }: ManagedInstall): boolean => !preserve || boolOf(preserve) === false;
  const others = (kind: string, parts: readonly Part[]) => parts.map((part) => ({ ...part, kind }));
  const parts = [
    ...coreDnsObjects(configuration).filter(isDeletedOnDestroy),
    ...others('Corefile', corefileOwners(configuration).map(partOf)),
    ...others('add-on', managedCoreDns(model).filter(isDestroyed)),
  ];
  const own = new Set(parts.map(({ address }) => address));
  return parts.map((part) => {
    const siblings = alike(model, part).filter(({ address }) => withoutKeys(address) === withoutKeys(part.address));
    return { ...part, isOneOfMany: siblings.some(({ address }) => !own.has(address)) };
  });
}

const typeOf = (address: string): string => withoutKeys(address).split('.').at(-2) ?? '';

/** The instances of the same resource type, those inside the registry modules that we know included. */
const alike = (model: Model, { kind, address }: Pick<Managed, 'kind' | 'address'>): readonly (Part | Instance)[] =>
  kind === 'add-on' ? model.installs : model.configuration.resources([typeOf(address)]);

/** The address lies in a module that we cannot read, where it may well still be. */
function isOutOfView(model: Model, address: string): boolean {
  const { configuration } = model;
  const understood = model.moduleCalls.filter(({ newerInputs }) => newerInputs.length === 0);
  const known = new Set(understood.map(({ call }) => call.address));
  const isOpaque = (outer: string): boolean => !known.has(outer) && configuration.instanceAt(outer) !== undefined;
  return configuration.incomplete() || modulesAround(address).some(isOpaque);
}

function isOtherObject(configuration: Configuration, { kind }: Managed, address: string): boolean {
  const object = kubernetesObjects(configuration, [kind]).find((one) => one.address === address);
  const [name, namespace] = [textOf(object?.name), textOf(object?.namespace)];
  return (name !== undefined && name !== nameOfKind(kind)) || (namespace !== undefined && namespace !== NAMESPACE);
}

/** The resource block that the head has for an address, with or without instances. */
function currentBlock(configuration: Configuration, address: string): BlockView | undefined {
  const types = [typeOf(address)];
  const isSameBlock = (other: { address: string }): boolean => withoutKeys(other.address) === withoutKeys(address);
  return configuration.resources(types).find(isSameBlock) ?? configuration.disabled(types).find(isSameBlock)?.block;
}

function causeOf(model: Model, former: Managed, address: string): Deletion['cause'] | undefined {
  const { configuration } = model;
  if (typeOf(address) !== typeOf(former.address)) return 'moved-across-types';
  if (mayBeForgotten(currentBlock(configuration, address) ?? former.declaredBy)) return undefined;
  const successor = alike(model, former).find((one) =>
    impliedAddresses(address).some((same) => mayBeSameAddress(same, one.address)),
  );
  if (successor) {
    if (successor.conditional && successor.assumed && !former.conditional) return 'default-off';
    return isOtherObject(configuration, former, successor.address) ? 'renamed-object' : undefined;
  }
  if (isOutOfView(model, address) || removalsOf(configuration, address).some(mayBeForgotten)) return undefined;
  return isStillDeclared(configuration, address) ? 'switched-off' : 'deleted';
}

/** What is left of the address below the innermost module that still has an instance, such as `module.dns`. */
export function firstMissing(configuration: Configuration, address: string) {
  const host = modulesTo(configuration, address).at(-1) ?? configuration.top;
  const local = addressFrom(host, address);
  return { host, local, block: local.split('.').slice(0, 2).join('.') };
}

function isStillDeclared(configuration: Configuration, address: string): boolean {
  const { host, block } = firstMissing(configuration, address);
  return host.headerOf(block) !== undefined;
}

/** With its cluster gone too, or run by Auto Mode, nobody needs CoreDNS. */
function isUnneeded(model: Model, before: Model): boolean {
  const definitionsIn = (of: Model) => of.clusters().flatMap(({ definition }) => definition ?? []);
  const definitions = definitionsIn(model);
  if (definitions.length === 0) return definitionsIn(before).length > 0;
  return definitions.every(({ autoMode }) => boolOf(autoMode) === true);
}

const memos = new WeakMap<Model, readonly Deletion[]>();

export function deletionsIn({ model, base }: RuleContext): readonly Deletion[] {
  const before = base?.model;
  if (!before) return [];
  const deletions = memos.get(model) ?? findDeletions(model, before);
  memos.set(model, deletions);
  return deletions;
}

function findDeletions(model: Model, before: Model): Deletion[] {
  const deletions = managedIn(before).flatMap((former) => {
    const address = movedAddress(model.configuration, former.address);
    const cause = causeOf(model, former, address);
    return cause ? [{ former, address, cause }] : [];
  });
  return deletions.length > 0 && isUnneeded(model, before) ? [] : deletions;
}
