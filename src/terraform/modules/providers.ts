import { dottedName } from '../source/blocks.ts';
import type { ProviderConfiguration } from '../types.ts';
import { type BlockSetting, LazyBlock } from './block.ts';
import type { LazyInstance } from './instances.ts';
import type { LazyModule } from './module.ts';

export class LazyProvider extends LazyBlock implements ProviderConfiguration {
  readonly name = this.setting.source.label;
  readonly alias = this.setting.source.constant('alias');
  readonly module: LazyModule;

  constructor(setting: BlockSetting, module: LazyModule) {
    super(setting);
    this.module = module;
  }
}

/** The configuration that `helm` or `helm.eu` means in a module. */
export function providerIn(module: LazyModule, name: string): ProviderConfiguration | undefined {
  const own = module.provider(name);
  // An empty block in a child module only says that it expects one from its caller.
  const configures = own?.members.some((member) => member.name !== 'alias' && member.name !== 'version');
  return configures || !module.call ? own : (providerPassedBy(module.call, name) ?? own);
}

export function providerPassedBy(call: LazyInstance, name: string): ProviderConfiguration | undefined {
  const providers = call.setting.source.expression('providers');
  const item = providers?.kind === 'object' ? providers.items.find(({ key }) => dottedName(key) === name) : undefined;
  const inherited = name.includes('.') ? undefined : name;
  const passed = item ? dottedName(item.value) : inherited;
  return passed === undefined ? undefined : providerIn(call.module, passed);
}
