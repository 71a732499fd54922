import { fromPlain, mapOf, textOf } from '../../value/access.ts';
import type { KeyPath, Value } from '../../value/value.ts';
import { functionHost } from '../evaluate/function-host.ts';
import { callFunction } from '../functions/index.ts';
import { dottedName } from '../source/blocks.ts';
import { resourceTypeOf } from '../source/module-source.ts';
import type { Instance, ProviderConfiguration, RemoteModuleCall, ResourceInstance } from '../types.ts';
import { type BlockSetting, LazyBlock } from './block.ts';
import { configuredValue } from './configured.ts';
import { dependenciesOf } from './dependencies.ts';
import type { LazyModule } from './module.ts';
import { providerIn, providerPassedBy } from './providers.ts';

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
    const named = dottedName(this.setting.source.expression('provider'));
    return providerIn(this.module, named ?? this.type.replace(/_.*/, ''));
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
