import { cached } from '../../text/once.ts';
import { code } from '../../text/prose.ts';
import { type Span, spanKey } from '../../text/span.ts';
import { mapOf, string, unknown } from '../../value/access.ts';
import type { KeyPath, Reference, Value } from '../../value/value.ts';
import type { Evaluation } from '../evaluate/evaluation.ts';
import type { RootFiles } from '../evaluate/root-files.ts';
import { type Context, Scope } from '../evaluate/scope.ts';
import { EvaluationError } from '../failure.ts';
import { LIMITS, pastLimit } from '../limits.ts';
import { type SourceAttribute, SourceBlock } from '../source/blocks.ts';
import { isSensitive, type ModuleSource, nameOf, resourceTypeOf } from '../source/module-source.ts';
import { writtenAt } from '../source/written-at.ts';
import type { BlockView, ModuleInstance, ProviderConfiguration } from '../types.ts';
import type { UnknownInputs } from '../unknown-inputs.ts';
import { AddressBlock } from './address-block.ts';
import { Cells } from './cells.ts';

import { expand, settingWithoutInstance } from './expansion.ts';
import { type InstanceSetting, LazyInstance, LazyRemoteCall, LazyResource } from './instances.ts';
import { LazyProvider, providerIn } from './providers.ts';
import type { Run } from './run.ts';
import { asSecret, variableValue } from './variables.ts';

/** What a resource, data source or module block makes. A call of a local module makes the module. */
export type Made = LazyResource | LazyRemoteCall | LazyModule;

interface Expanded {
  readonly made: readonly Made[];
  readonly byAddress: ReadonlyMap<string, Made>;
  readonly value: Value;
}

/** One instance of a module. Everything in it is evaluated when it is first asked for. */
export class LazyModule implements ModuleInstance, Context {
  readonly run: Run;
  readonly source: ModuleSource;
  readonly call?: LazyInstance;
  readonly address: string;
  readonly folder: string;
  readonly incomplete: boolean;
  readonly evaluation: Evaluation;
  readonly files: RootFiles;
  readonly allOn: boolean;
  readonly unknownInputs?: UnknownInputs;
  /** Each attribute puts its own file in. */
  readonly scope = new Scope(this, { file: '' });
  readonly #cells: Cells;
  readonly #expansions = new Map<SourceBlock, Expanded>();
  readonly #blocks = new Map<string, readonly BlockView[]>();
  #providers?: readonly LazyProvider[];

  constructor(run: Run, source: ModuleSource, call?: LazyInstance) {
    this.run = run;
    this.source = source;
    this.call = call;
    this.address = call?.address ?? '';
    this.folder = source.folder;
    this.incomplete = source.incomplete;
    this.evaluation = run.evaluation;
    this.files = run.files;
    this.allOn = run.shared.allOn;
    this.unknownInputs = run.unknownInputs;
    this.#cells = new Cells(run);
  }

  qualify(name: string): string {
    return this.address ? `${this.address}.${name}` : name;
  }

  evaluate(attribute: SourceAttribute, name: string, sceptical: boolean): Value {
    return this.#cells.attribute(attribute, name, this.scope, sceptical);
  }

  madeBy(block: SourceBlock): readonly Made[] {
    return this.#expansion(block).made;
  }

  /** The instance of a block that has an address, or the module instance that the address lies in. */
  holderOf(block: SourceBlock, address: string): Made | undefined {
    const { byAddress } = this.#expansion(block);
    let end = address.length;
    while (end > this.address.length && !byAddress.has(address.slice(0, end))) end = address.lastIndexOf('.', end - 1);
    const made = byAddress.get(address.slice(0, end));
    return end === address.length || made instanceof LazyModule ? made : undefined;
  }

  blocks(type: string): readonly BlockView[] {
    if (type === 'provider') return this.#allProviders();
    return cached(this.#blocks, type, () =>
      this.source.blocks(type).flatMap((block) => expand(block, this).settings.map((one) => new AddressBlock(one))),
    );
  }

  idleBlocks(type: string): readonly BlockView[] {
    const active = new Set(this.blocks(type).map(({ span }) => spanKey(span)));
    return this.source
      .blocks(type)
      .filter(({ span }) => !active.has(spanKey(span)))
      .map((block) => new AddressBlock(settingWithoutInstance(block, this)));
  }

  headerOf(name: string): Span | undefined {
    return this.source.named(name)?.header;
  }

  places(): readonly Span[] {
    return this.source.files.flatMap(({ file, json, body }) => {
      const headers = (body?.blocks ?? []).map((syntax) => new SourceBlock(file, json, syntax).header);
      return headers.length > 0 ? headers : [{ file, start: 0, end: 0 }];
    });
  }

  resourceTypes(): readonly string[] {
    return ['resource', 'data'].flatMap((mode) => this.source.blocks(mode).map(resourceTypeOf));
  }

  providerFor(name: string): ProviderConfiguration | undefined {
    return providerIn(this, name);
  }

  writtenAt(key: Span, owner: Span): string | undefined {
    return writtenAt(this.source, key, owner);
  }

  /** Its own block for `helm` or `helm.eu`. */
  provider(name: string): LazyProvider | undefined {
    return this.#allProviders().find((provider) => nameOf(provider.setting.source) === `provider.${name}`);
  }

  read(prefix: string, label: string, sceptical: boolean): Value {
    const name = `${prefix}.${label}`;
    if (prefix === 'path') return this.#path(label);
    if (prefix === 'terraform' || prefix === 'tofu') return unknown(`${code(name)} is known only to Terraform`);
    const local = prefix === 'local' ? this.source.locals.get(label) : undefined;
    if (local) return this.evaluate(local, this.qualify(name), sceptical);

    const block = prefix === 'output' || prefix === 'provider' ? undefined : this.source.named(name);
    if (block?.type === 'variable') {
      return this.#cells.value(block, sceptical, () => ({
        name: this.qualify(name),
        span: block.header,
        compute: () => variableValue(block, this, sceptical),
      }));
    }
    if (block) return this.#expansion(block).value;
    if (this.incomplete) return unknown(`${code(name)} may be declared in a file that cannot be read`);
    // Terraform refuses this before it evaluates anything, so `try` would not catch it.
    return unknown(`${code(name)} is not declared`);
  }

  follow({ address, path }: Reference): Value | undefined {
    return this.run.targets.get(address)?.(path);
  }

  noteSecret(span: Span): void {
    this.run.shared.noteSecret(span);
  }

  noteClashes(count: number): void {
    this.run.clashes += count;
  }

  #path(name: string): Value {
    if (name === 'module') return string(this.files.relative(this.folder));
    if (name !== 'root' && name !== 'cwd') throw new EvaluationError(`there is no ${code(`path.${name}`)}`);
    const top = this.#lineage().at(-1) ?? this;
    if (this.run.shared.repository.isLibrary(top.folder)) return unknown('the root module is not in view');
    return string(name === 'root' ? '.' : this.files.absolute('.'));
  }

  /** This module and those around it, up to the top. */
  #lineage(): LazyModule[] {
    const lineage: LazyModule[] = [this];
    for (const { call } of lineage) if (call) lineage.push(call.module);
    return lineage;
  }

  #allProviders(): readonly LazyProvider[] {
    const { run, scope } = this;
    this.#providers ??= this.source
      .blocks('provider')
      .map((source) => new LazyProvider({ run, scope, source, name: this.qualify(nameOf(source)) }, this));
    return this.#providers;
  }

  #expansion(block: SourceBlock): Expanded {
    let expansion = this.#expansions.get(block);
    if (expansion) return expansion;
    const { settings, value } = expand(block, this);
    const made = settings.flatMap((setting) => this.#make(setting) ?? []);
    expansion = { made, byAddress: new Map(made.map((one) => [one.address, one])), value };
    this.#expansions.set(block, expansion);
    return expansion;
  }

  #make(setting: InstanceSetting): Made | undefined {
    const { source, name: address } = setting;
    if (source.type === 'module') return this.#call(setting);
    const resource = new LazyResource(setting);
    this.run.targets.set(address, (path) => resource.valueAt(path));
    return resource;
  }

  #call(setting: InstanceSetting): Made | undefined {
    const { repository } = this.run.shared;
    const { source } = setting;
    const folder = repository.callee(this.folder, source);
    if (folder === undefined) return new LazyRemoteCall(setting);
    if (typeof folder !== 'string' || repository.module(folder).files.length === 0) return undefined;
    if (!this.run.admitModule(nameOf(source), source.header)) return undefined;

    const lineage = this.#lineage();
    const refusal = lineage.some((module) => module.folder === folder)
      ? 'calls a module that it is itself a part of'
      : lineage.length > LIMITS.moduleDepth && pastLimit(LIMITS.moduleDepth, 'nested modules');
    if (refusal) {
      this.run.refuse(nameOf(source), source.header, refusal);
      return undefined;
    }
    const child = new LazyModule(this.run, repository.module(folder), new LazyInstance(setting));
    this.run.targets.set(child.address, (path) => (path.length === 0 ? child.#allOutputs() : child.#output(path)));
    return child;
  }

  #allOutputs(): Value {
    const outputs = this.source.blocks('output').flatMap(({ label }) => {
      const value = this.#output([label]);
      return value ? [{ key: string(label), value }] : [];
    });
    return { ...mapOf(outputs), open: this.incomplete };
  }

  #output([label, deeper]: KeyPath): Value | undefined {
    const name = `output.${label}`;
    const block = this.source.named(name);
    const attribute = block?.attributes.get('value');
    if (deeper !== undefined || (!block && this.incomplete)) return undefined;
    if (!block || !attribute) throw new EvaluationError(`${code(this.address)} has no such output`);
    return this.#cells.value(block, false, () => ({
      name: this.qualify(name),
      span: block.header,
      compute: () => {
        const value = this.scope.with({ file: attribute.file }).evaluate(attribute.syntax.value);
        return isSensitive(block) ? asSecret(value, this) : value;
      },
    }));
  }
}
