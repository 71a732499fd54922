import { getOrCreate } from '../../util/memoize.ts';
import { code } from '../../text/prose.ts';
import { type Span, spanKey } from '../../text/span.ts';
import { mapFromEntries, string, unknown } from '../../value/access.ts';
import type { KeyPath, Reference, Value } from '../../value/value.ts';
import type { LazyEvaluator } from '../evaluate/evaluation.ts';
import type { RootFiles } from '../evaluate/root-files.ts';
import { type ModuleContext, EvaluationScope } from '../evaluate/scope.ts';
import { EvaluationError } from '../failure.ts';
import { LIMITS, formatLimitExceeded } from '../limits.ts';
import { findUnusedNames } from '../references/unused-names.ts';
import { type SourceAttribute, SourceBlock } from '../source/blocks.ts';
import { isSensitiveBlock, type ModuleSource, blockReferenceName, resourceTypeLabel } from '../source/module-source.ts';
import { findSourceTextForKey } from '../source/key-source-text.ts';
import type { BlockView, ModuleInstance, ProviderConfiguration } from '../types.ts';
import type { UnknownInputs } from '../unknown-inputs.ts';
import { AddressBlock } from './address-block.ts';
import { LazyValueCache } from './lazy-value-cache.ts';

import { expandBlock, contextWithoutInstance } from './expansion.ts';
import { type InstanceContext, LazyCall, type LazyInstance, LazyRemoteCall, LazyResource } from './instances.ts';
import { LazyProvider, resolveProvider } from './providers.ts';
import type { ConfigurationState } from './state.ts';
import { markAndRecordSecret, evaluateVariable } from './variables.ts';

/** What a resource, data source or module block makes. A call of a local module makes the module. */
export type BlockInstance = LazyResource | LazyRemoteCall | LazyModule;

interface ExpandedBlock {
  readonly instances: readonly BlockInstance[];
  readonly byAddress: ReadonlyMap<string, BlockInstance>;
  readonly value: Value;
}

/** One instance of a module. Everything in it is evaluated when it is first asked for. */
export class LazyModule implements ModuleInstance, ModuleContext {
  readonly run: ConfigurationState;
  readonly source: ModuleSource;
  readonly call?: LazyInstance;
  readonly address: string;
  readonly folder: string;
  readonly incomplete: boolean;
  readonly evaluation: LazyEvaluator;
  readonly files: RootFiles;
  readonly forceAllBranches: boolean;
  readonly unknownInputs?: UnknownInputs;
  /** The file is left empty, because each attribute sets its own. */
  readonly scope = new EvaluationScope(this, { file: '' });
  readonly #lazyValues: LazyValueCache;
  readonly #expansions = new Map<SourceBlock, ExpandedBlock>();
  readonly #blocks = new Map<string, readonly BlockView[]>();
  #providers?: readonly LazyProvider[];

  constructor(run: ConfigurationState, source: ModuleSource, call?: LazyInstance) {
    this.run = run;
    this.source = source;
    this.call = call;
    this.address = call?.address ?? '';
    this.folder = source.folder;
    this.incomplete = source.incomplete;
    this.evaluation = run.evaluation;
    this.files = run.files;
    this.forceAllBranches = run.shared.forceAllBranches;
    this.unknownInputs = run.unknownInputs;
    this.#lazyValues = new LazyValueCache(run);
  }

  qualify(name: string): string {
    return this.address ? `${this.address}.${name}` : name;
  }

  evaluate(attribute: SourceAttribute, name: string, defaultsAreUnknown: boolean): Value {
    return this.#lazyValues.attribute(attribute, name, this.scope, defaultsAreUnknown);
  }

  blockInstances(block: SourceBlock): readonly BlockInstance[] {
    return this.#expansion(block).instances;
  }

  /** The instance of a block that has an address, or the module instance that the address lies in. */
  findInstanceContaining(block: SourceBlock, address: string): BlockInstance | undefined {
    const { byAddress } = this.#expansion(block);
    let end = address.length;
    while (end > this.address.length && !byAddress.has(address.slice(0, end))) end = address.lastIndexOf('.', end - 1);
    const created = byAddress.get(address.slice(0, end));
    return end === address.length || created instanceof LazyModule ? created : undefined;
  }

  blocks(type: string): readonly BlockView[] {
    if (type === 'provider') return this.#allProviders();
    return getOrCreate(this.#blocks, type, () =>
      this.source
        .blocks(type)
        .flatMap((block) => expandBlock(block, this).contexts.map((one) => new AddressBlock(one))),
    );
  }

  blocksWithoutInstances(type: string): readonly BlockView[] {
    const active = new Set(this.blocks(type).map(({ span }) => spanKey(span)));
    return this.source
      .blocks(type)
      .filter(({ span }) => !active.has(spanKey(span)))
      .map((block) => new AddressBlock(contextWithoutInstance(block, this)));
  }

  findBlockHeader(name: string): Span | undefined {
    return this.source.named(name)?.header;
  }

  unusedNames(): readonly { name: string; span: Span; isRetired?: boolean }[] {
    return findUnusedNames(this.source);
  }

  blockHeaders(): readonly Span[] {
    return this.source.files.flatMap(({ file, json, body }) => {
      const headers = (body?.blocks ?? []).map((syntax) => new SourceBlock(file, json, syntax).header);
      return headers.length > 0 ? headers : [{ file, start: 0, end: 0 }];
    });
  }

  resourceTypes(): readonly string[] {
    return ['resource', 'data'].flatMap((mode) => this.source.blocks(mode).map(resourceTypeLabel));
  }

  providerFor(name: string): ProviderConfiguration | undefined {
    return resolveProvider(this, name);
  }

  sourceTextForKey(key: Span, owner: Span): string | undefined {
    return findSourceTextForKey(this.source, key, owner);
  }

  /** Its own block for `helm` or `helm.eu`. */
  provider(name: string): LazyProvider | undefined {
    return this.#allProviders().find((provider) => blockReferenceName(provider.context.source) === `provider.${name}`);
  }

  read(prefix: string, label: string, defaultsAreUnknown: boolean): Value {
    const name = `${prefix}.${label}`;
    if (prefix === 'path') return this.#path(label);
    if (prefix === 'terraform' || prefix === 'tofu') return unknown(`${code(name)} is known only to Terraform`);
    const local = prefix === 'local' ? this.source.locals.get(label) : undefined;
    if (local) return this.evaluate(local, this.qualify(name), defaultsAreUnknown);

    const block = prefix === 'output' || prefix === 'provider' ? undefined : this.source.named(name);
    if (block?.type === 'variable') {
      return this.#lazyValues.value(block, defaultsAreUnknown, () => ({
        name: this.qualify(name),
        span: block.header,
        compute: () => evaluateVariable(block, this, defaultsAreUnknown),
      }));
    }
    if (block) return this.#expansion(block).value;
    if (this.incomplete) return unknown(`${code(name)} may be declared in a file that cannot be read`);
    // Terraform refuses this before it evaluates anything, so `try` would not catch it.
    return unknown(`${code(name)} is not declared`);
  }

  resolveReference({ address, path }: Reference): Value | undefined {
    return this.run.targets.get(address)?.(path);
  }

  recordSecret(span: Span): void {
    this.run.shared.recordSecret(span);
  }

  recordTypeMismatches(count: number): void {
    this.run.branchTypeMismatches += count;
  }

  #path(name: string): Value {
    if (name === 'module') return string(this.files.relative(this.folder));
    if (name !== 'root' && name !== 'cwd') throw new EvaluationError(`there is no ${code(`path.${name}`)}`);
    const top = this.#selfAndAncestors().at(-1) ?? this;
    if (!this.run.wrapper && this.run.shared.repository.isLibrary(top.folder))
      return unknown('the root module is not in view');
    return string(name === 'root' ? '.' : this.files.absolute('.'));
  }

  /** This module and those around it, up to the top. */
  #selfAndAncestors(): LazyModule[] {
    const lineage: LazyModule[] = [this];
    for (const { call } of lineage) if (call) lineage.push(call.module);
    return lineage;
  }

  #allProviders(): readonly LazyProvider[] {
    const { run, scope } = this;
    this.#providers ??= this.source
      .blocks('provider')
      .map((source) => new LazyProvider({ run, scope, source, name: this.qualify(blockReferenceName(source)) }, this));
    return this.#providers;
  }

  #expansion(block: SourceBlock): ExpandedBlock {
    let expansion = this.#expansions.get(block);
    if (expansion) return expansion;
    const { contexts, value } = expandBlock(block, this);
    const created = contexts.flatMap((context) => this.#createInstance(context) ?? []);
    expansion = { instances: created, byAddress: new Map(created.map((one) => [one.address, one])), value };
    this.#expansions.set(block, expansion);
    return expansion;
  }

  #createInstance(context: InstanceContext): BlockInstance | undefined {
    const { source, name: address } = context;
    if (source.type === 'module') return this.#createModuleCall(context);
    const resource = new LazyResource(context);
    this.run.targets.set(address, (path) => resource.valueAt(path));
    return resource;
  }

  #createModuleCall(context: InstanceContext): BlockInstance | undefined {
    const { repository } = this.run.shared;
    const { source } = context;
    const folder = repository.callee(this.folder, source);
    if (folder === undefined) {
      const call = new LazyRemoteCall(context);
      const { plan, targets } = this.run;
      if (plan) targets.set(call.address, (path) => plan.output(call, this.source, path));
      return call;
    }
    if (typeof folder !== 'string' || repository.module(folder).files.length === 0) return undefined;
    if (!this.run.reserveModule(blockReferenceName(source), source.header)) return undefined;

    const lineage = this.#selfAndAncestors();
    const refusal = lineage.some((module) => module.folder === folder)
      ? 'calls a module that it is itself a part of'
      : lineage.length > LIMITS.moduleDepth && formatLimitExceeded(LIMITS.moduleDepth, 'nested modules');
    if (refusal) {
      this.run.reportLimit(blockReferenceName(source), source.header, refusal);
      return undefined;
    }
    const child = new LazyModule(this.run, repository.module(folder), new LazyCall(context));
    this.run.targets.set(child.address, (path) => (path.length === 0 ? child.#allOutputs() : child.#output(path)));
    return child;
  }

  /** Undefined when it has no such output. */
  findOutput(name: string): Value | undefined {
    return this.source.named(`output.${name}`)?.attributes.has('value') ? this.#output([name]) : undefined;
  }

  #allOutputs(): Value {
    const outputs = this.source.blocks('output').flatMap(({ label }) => {
      const value = this.#output([label]);
      return value ? [{ key: string(label), value }] : [];
    });
    return { ...mapFromEntries(outputs), open: this.incomplete };
  }

  #output([label, deeper]: KeyPath): Value | undefined {
    const name = `output.${label}`;
    const block = this.source.named(name);
    const attribute = block?.attributes.get('value');
    if (deeper !== undefined || (!block && this.incomplete)) return undefined;
    if (!block || !attribute) throw new EvaluationError(`${code(this.address)} has no such output`);
    return this.#lazyValues.value(block, false, () => ({
      name: this.qualify(name),
      span: block.header,
      compute: () => {
        const value = this.scope.with({ file: attribute.file }).evaluate(attribute.syntax.value);
        return isSensitiveBlock(block) ? markAndRecordSecret(value, this) : value;
      },
    }));
  }
}
