import type { Expression } from '../../hcl/ast.ts';
import { getOrCreate } from '../../util/memoize.ts';
import { valueSignature } from '../../value/signature.ts';
import type { Value } from '../../value/value.ts';
import { placeholderElement, listElements } from '../evaluate/elements.ts';
import { findDependencies } from '../references/dependencies.ts';
import { dottedName } from '../source/blocks.ts';
import type { ProviderConfiguration } from '../types.ts';
import { type BlockContext, iteratorValue, LazyBlock } from './block.ts';
import type { LazyInstance } from './instances.ts';
import type { LazyModule } from './module.ts';

export class LazyProvider extends LazyBlock implements ProviderConfiguration {
  readonly name = this.context.source.label;
  readonly alias = this.context.source.constant('alias');
  readonly module: LazyModule;
  readonly instanceKey?: string;
  readonly #instances = new Map<string, LazyProvider>();

  constructor(context: BlockContext, module: LazyModule, instanceKey?: string) {
    super(context);
    this.module = module;
    this.instanceKey = instanceKey;
  }

  dependencies(): readonly string[] {
    return findDependencies(this.context.source, this.module);
  }

  /** The instance of a block with OpenTofu's `for_each`. The same key gives the same object. */
  instance(key: Value): LazyProvider {
    const instanceKey = valueSignature(key);
    return getOrCreate(this.#instances, instanceKey, () => {
      const collection = this.attribute('for_each');
      const elements = collection?.kind === 'map' || collection?.kind === 'list' ? listElements(collection) : [];
      const element = elements.find((one) => valueSignature(one.key) === instanceKey);
      // The elements that we cannot see differ from each other, so they must not share the origin of one expression.
      const value = element?.value ?? { ...placeholderElement(key).value, reference: this.#unseenElement(instanceKey) };
      const scope = this.context.scope.bind('each', iteratorValue({ key, value }));
      return new LazyProvider({ ...this.context, scope }, this.module, instanceKey);
    });
  }

  #unseenElement(instanceKey: string): Value['reference'] {
    return { address: `${this.context.name}[${instanceKey}]`, path: [] };
  }
}

/** The configuration that `helm` or `helm.eu` means in a module. */
export function resolveProvider(module: LazyModule, name: string): LazyProvider | undefined {
  const own = module.provider(name);
  // An empty block in a child module only says that it expects one from its caller.
  const configures = own?.members.some((member) => member.name !== 'alias' && member.name !== 'version');
  return configures || !module.call ? own : (resolvePassedProvider(module.call, name) ?? own);
}

/** The configuration that `helm.eu` or `helm.region[each.key]` names in a resource or a module call. */
export function resolveProviderReference(user: LazyInstance, reference: Expression): LazyProvider | undefined {
  const name = dottedName(reference);
  const provider = name === undefined ? undefined : resolveProvider(user.module, name);
  if (!provider || reference.kind !== 'index') return provider;
  const { scope, source } = user.context;
  const key = user.module.evaluation.force({
    name: `${user.address}.provider`,
    span: user.header,
    compute: () => scope.with({ file: source.file }).evaluate(reference.key),
  });
  return provider.instance(key);
}

export function resolvePassedProvider(call: LazyInstance, name: string): LazyProvider | undefined {
  const providers = call.context.source.expression('providers');
  const item = providers?.kind === 'object' ? providers.items.find(({ key }) => dottedName(key) === name) : undefined;
  if (item) return resolveProviderReference(call, item.value);
  return name.includes('.') ? undefined : resolveProvider(call.module, name);
}
