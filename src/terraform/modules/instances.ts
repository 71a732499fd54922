import { fromPlain, mapOf, textOf } from '../../value/access.ts';
import type { KeyPath, Value } from '../../value/value.ts';
import { functionHost } from '../evaluate/function-host.ts';
import { callFunction } from '../functions/index.ts';
import { resourceTypeOf } from '../source/module-source.ts';
import type { BlockView, Instance, ProviderConfiguration, RemoteModuleCall, ResourceInstance } from '../types.ts';
import { type BlockSetting, LazyBlock } from './block.ts';
import { configuredValue } from './configured.ts';
import { dependenciesOf, variablesReadBy } from './dependencies.ts';
import type { LazyModule } from './module.ts';
import { providerIn, providerNamedBy, providerPassedBy } from './providers.ts';

export interface InstanceSetting extends BlockSetting {
  readonly module: LazyModule;
  readonly assumed: boolean;
}

export class LazyInstance extends LazyBlock implements Instance {
  readonly address: string;
  readonly name: string;
  readonly module: LazyModule;
  readonly assumed: boolean;
  #dependencies?: readonly string[];

  constructor(setting: InstanceSetting) {
    super(setting);
    this.address = setting.name;
    this.name = setting.source.label;
    this.module = setting.module;
    this.assumed = setting.assumed;
  }

  dependencies(): readonly string[] {
    this.#dependencies ??= dependenciesOf(this.setting.source, this.module);
    return this.#dependencies;
  }

  variablesIn(attribute: string): readonly string[] {
    const { source } = this.setting;
    return variablesReadBy([source.expression(attribute)], source, this.module);
  }

  variablesEnabling(block: BlockView): readonly string[] {
    // With `allOn`, no default has switched anything off.
    if (!(block instanceof LazyBlock) || !block.conditional || !block.setting.assumed || this.module.allOn) return [];
    const { source, madeBy } = block.setting;
    if (madeBy) return variablesReadBy([madeBy.expression('for_each')], this.setting.source, this.module);
    const lifecycle = source.blocks.find(({ type }) => type === 'lifecycle');
    const switches = [source.expression('count'), source.expression('for_each'), lifecycle?.expression('enabled')];
    const { call } = this.module;
    return [...variablesReadBy(switches, source, this.module), ...(call?.variablesEnabling(call) ?? [])];
  }
}

export class LazyResource extends LazyInstance implements ResourceInstance {
  readonly mode = this.setting.source.type === 'resource' ? 'resource' : 'data';
  readonly type = resourceTypeOf(this.setting.source);

  /** What a reference to it finds without a plan. */
  valueAt(path: KeyPath): Value | undefined {
    if (this.type === 'template_file' && path.join('.') === 'rendered') return this.#rendered();
    const value = this.setting.source.type === 'ephemeral' ? undefined : configuredValue(this, this.type, path);
    return value && { ...value, reference: { address: this.address, path } };
  }

  /** `data "template_file"` is how values were written before `templatefile`. */
  #rendered(): Value {
    const { scope } = this.setting;
    return this.cells.value('rendered', false, () => ({
      name: `${this.address}.rendered`,
      span: this.header,
      compute: () => {
        const args = [this.attribute('template') ?? fromPlain(null), this.attribute('vars') ?? mapOf([])];
        return callFunction('templatestring', args, functionHost(scope.with({ file: this.header.file })));
      },
    }));
  }

  provider(): ProviderConfiguration | undefined {
    const reference = this.setting.source.expression('provider');
    return reference ? providerNamedBy(this, reference) : providerIn(this.module, this.type.replace(/_.*/, ''));
  }
}

export class LazyRemoteCall extends LazyInstance implements RemoteModuleCall {
  get source(): string {
    return textOf(this.attribute('source')) ?? '';
  }

  get version(): Value | undefined {
    return this.attribute('version');
  }

  provider(name: string): ProviderConfiguration | undefined {
    return providerPassedBy(this, name);
  }
}
