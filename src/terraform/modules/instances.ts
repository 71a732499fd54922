import type { MissingModule } from '../../snapshot/mounts.ts';
import { fromPlain, mapFromEntries, textOf, valueAt } from '../../value/access.ts';
import type { KeyPath, Value } from '../../value/value.ts';
import { createFunctionHost } from '../evaluate/function-host.ts';
import { symbolicValue } from '../evaluate/traversal.ts';
import { callFunction } from '../functions/index.ts';
import { fillUnknown } from '../plan/fill.ts';
import { resourceTypeLabel } from '../source/module-source.ts';
import type { BlockView, Instance, ProviderConfiguration, RemoteModuleCall, ResourceInstance } from '../types.ts';
import { type BlockContext, LazyBlock } from './block.ts';
import { findConfiguredValue, hasSecretName } from './configured.ts';
import { readDeepMergedYaml } from './deep-merge.ts';
import { findDependencies, findVariablesRead } from '../references/dependencies.ts';
import { KUBECTL_ATTRIBUTES } from './kubectl-documents.ts';
import type { LazyModule } from './module.ts';
import { resolveProvider, resolveProviderReference, resolvePassedProvider } from './providers.ts';
import { markAndRecordSecret } from './variables.ts';

/** The attributes of data sources that follow from their arguments alone. */
const COMPUTED_ATTRIBUTES = new Map([...KUBECTL_ATTRIBUTES, ['utils_deep_merge_yaml.output', readDeepMergedYaml]]);

export interface InstanceContext extends BlockContext {
  readonly module: LazyModule;
  readonly assumed: boolean;
}

export class LazyInstance extends LazyBlock implements Instance {
  readonly address: string;
  readonly name: string;
  readonly module: LazyModule;
  readonly assumed: boolean;
  #dependencies?: readonly string[];

  constructor(context: InstanceContext) {
    super(context);
    this.address = context.name;
    this.name = context.source.label;
    this.module = context.module;
    this.assumed = context.assumed;
  }

  dependencies(): readonly string[] {
    this.#dependencies ??= findDependencies(this.context.source, this.module);
    return this.#dependencies;
  }

  variablesIn(attribute: string): readonly string[] {
    const { source } = this.context;
    return findVariablesRead([source.expression(attribute)], source, this.module);
  }

  variablesEnabling(block: BlockView): readonly string[] {
    // With `forceAllBranches`, no default has switched anything off.
    if (!(block instanceof LazyBlock) || !block.conditional || !block.context.assumed || this.module.forceAllBranches)
      return [];
    const { source, dynamicBlock: madeBy } = block.context;
    if (madeBy) return findVariablesRead([madeBy.expression('for_each')], this.context.source, this.module);
    const lifecycle = source.blocks.find(({ type }) => type === 'lifecycle');
    const switches = [source.expression('count'), source.expression('for_each'), lifecycle?.expression('enabled')];
    const { call } = this.module;
    return [...findVariablesRead(switches, source, this.module), ...(call?.variablesEnabling(call) ?? [])];
  }

  isEmptyMap(variable: string): boolean {
    if (this.module.call) return this.module.call.isEmptyMap(variable);
    const [prefix, label, ...path] = variable.split('.');
    const value = prefix === 'var' && label ? valueAt(this.module.read(prefix, label, false), path) : undefined;
    return value?.kind === 'map' && value.entries.size === 0;
  }
}

export class LazyResource extends LazyInstance implements ResourceInstance {
  readonly mode = this.context.source.type === 'resource' ? 'resource' : 'data';
  readonly type = resourceTypeLabel(this.context.source);

  /** What a reference to it finds. */
  valueAt(path: KeyPath): Value | undefined {
    const { plan } = this.context.run;
    const value = this.#valueInSource(path);
    if (!plan || hasSecretName(`${this.type}.${path.join('.')}`)) return value;
    if (value && plan.marksSensitive(this, path)) return markAndRecordSecret(value, this.module);
    return value ? fillUnknown(value, plan.attribute(this, path)) : plan.attribute(this, path);
  }

  plannedArgument(name: string): Value | undefined {
    return this.context.run.plan?.argument(this, name);
  }

  #valueInSource(path: KeyPath): Value | undefined {
    if (this.type === 'template_file' && path.join('.') === 'rendered') return this.#rendered();
    const documents = this.mode === 'data' ? this.#computedAttribute(path) : undefined;
    if (documents) return documents;
    const value = this.context.source.type === 'ephemeral' ? undefined : findConfiguredValue(this, this.type, path);
    return value && { ...value, reference: { address: this.address, path } };
  }

  /** `data "template_file"` is how values were written before `templatefile`. */
  #rendered(): Value {
    const { scope } = this.context;
    return this.lazyValues.value('rendered', false, () => ({
      name: `${this.address}.rendered`,
      span: this.header,
      compute: () => {
        const args = [this.attribute('template') ?? fromPlain(null), this.attribute('vars') ?? mapFromEntries([])];
        return callFunction('templatestring', args, createFunctionHost(scope.with({ file: this.header.file })));
      },
    }));
  }

  #computedAttribute(path: KeyPath): Value | undefined {
    const name = path.join('.');
    const read = COMPUTED_ATTRIBUTES.get(`${this.type}.${name}`);
    if (!read) return undefined;
    const host = createFunctionHost(this.context.scope.with({ file: this.header.file }));
    return this.lazyValues.value(name, false, () => ({
      name: `${this.address}.${name}`,
      span: this.header,
      compute: () => read(this, host) ?? symbolicValue({ address: this.address, path }),
    }));
  }

  provider(): ProviderConfiguration | undefined {
    const reference = this.context.source.expression('provider');
    return reference
      ? resolveProviderReference(this, reference)
      : resolveProvider(this.module, this.type.replace(/_.*/, ''));
  }
}

export class LazyCall extends LazyInstance {
  get isWrapped(): boolean {
    return this.context.run.wrapper?.remoteCall?.block === this.context.source;
  }

  override attribute(name: string, defaultsAreUnknown = false): Value | undefined {
    const given = super.attribute(name, defaultsAreUnknown);
    return given ?? (this.isWrapped ? this.context.run.wrapper?.remoteCall?.unlistedInput(name) : undefined);
  }
}

export class LazyRemoteCall extends LazyCall implements RemoteModuleCall {
  get source(): string {
    return textOf(this.attribute('source')) ?? '';
  }

  get version(): Value | undefined {
    return this.attribute('version');
  }

  explainUnmounted(): MissingModule {
    const mounted = this.context.run.shared.repository.mount(this.module.folder, this.context.source);
    return 'folder' in mounted ? {} : mounted;
  }

  provider(name: string): ProviderConfiguration | undefined {
    return resolvePassedProvider(this, name);
  }
}
