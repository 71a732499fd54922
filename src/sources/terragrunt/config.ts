import { posix } from 'node:path';
import type { Expression } from '../../hcl/ast.ts';
import { code } from '../../text/prose.ts';
import { once } from '../../util/memoize.ts';
import { inheritMarks, mapFromEntries, string, textOf, unknown } from '../../value/access.ts';
import { explainUnknown } from '../../value/collections.ts';
import type { KeyPath, MapValue, Value } from '../../value/value.ts';
import { qualifyReferences } from './dependency-outputs.ts';
import type { UnitEvaluation } from './evaluation.ts';
import { blockLabel, blockValue, type FileBlock, findAttribute, TerragruntFile } from './file.ts';
import { mergeDeep, mergeShallow, type MergeStrategy } from './merge.ts';
import { resolvePath, UNIT_FILE, VALUES_FILE } from './paths.ts';

interface Include {
  readonly label: string;
  readonly file: TerragruntFile;
  readonly strategy: MergeStrategy;
}

const STRATEGIES: readonly MergeStrategy[] = ['shallow', 'deep', 'no_merge'];

const objectOf = (name: string, value: Value): MapValue => mapFromEntries([{ key: string(name), value }]);

/** A Terragrunt file with the files that it includes. Everything in it is evaluated when it is first asked for. */
export class TerragruntConfig {
  readonly unit: UnitEvaluation;
  /** What `get_terragrunt_dir()` gives in all of its files. */
  readonly folder: string;
  readonly own: TerragruntFile;
  /** What a stack gives to the unit, or else what its `terragrunt.values.hcl` holds. */
  readonly values: () => Value;
  /** A key for the merged inputs among the lazy values of its file. */
  readonly #mergedInputsKey: Expression = { kind: 'object', items: [], start: 0, end: 0 };
  #includes?: Include[];
  #includeFailure?: string;

  constructor(unit: UnitEvaluation, path: string, valuesFromStack?: () => Value) {
    this.unit = unit;
    this.folder = posix.dirname(path);
    this.own = new TerragruntFile(this, path);
    this.values = once(valuesFromStack ?? (() => this.#readValuesFile()));
  }

  /** Why it cannot be read in full. It follows "because". */
  failure(): string | undefined {
    const { source } = [this.own, ...this.includes().map(({ file }) => file)].find((file) => !file.source.body) ?? {};
    return source ? `${code(source.file)} ${source.failure?.reason ?? 'does not parse'}` : this.#includeFailure;
  }

  includes(): readonly Include[] {
    if (this.#includes) return this.#includes;
    // An include's path may use a function that asks for the includes, so the list must exist already.
    const includes: Include[] = (this.#includes = []);
    for (const block of this.own.blocks('include')) {
      const path = textOf(blockValue(block, 'path'));
      const written = blockValue(block, 'merge_strategy');
      const strategy = written ? STRATEGIES.find((each) => each === textOf(written)) : 'shallow';
      if (path === undefined || !strategy) {
        const value = path === undefined ? blockValue(block, 'path') : written;
        const why = value?.kind === 'unknown' ? `: ${explainUnknown(value)}` : '';
        this.#includeFailure ??= `an ${code('include')} cannot be followed${why}`;
        continue;
      }
      const file = new TerragruntFile(this, resolvePath(this.folder, path));
      includes.push({ label: blockLabel(block), file, strategy });
    }
    return includes;
  }

  /** The files whose settings count, from the weakest to its own. */
  mergedFiles(): TerragruntFile[] {
    return [...this.#mergedIncludes().map(({ file }) => file), this.own];
  }

  blocks(type: string): FileBlock[] {
    return this.mergedFiles().flatMap((file) => file.blocks(type));
  }

  /** The `terraform` block that gives the source. */
  sourceBlock(): FileBlock | undefined {
    return this.blocks('terraform').findLast(({ syntax }) => findAttribute(syntax.body, 'source'));
  }

  inputs(): Value {
    return this.own.compute(this.#mergedInputsKey, 'inputs', (scope) =>
      this.#mergedIncludes().reduceRight((child, { file, strategy }) => {
        const merge = strategy === 'deep' ? mergeDeep : mergeShallow;
        return file.attribute('inputs') ? merge(inputsOf(file), child, scope) : child;
      }, inputsOf(this.own)),
    );
  }

  /** The folders of the units that it depends on. */
  listDependencies(): string[] {
    return this.readDependencies().filter((folder) => folder !== undefined);
  }

  /** The same, with undefined for each that is unknown. */
  readDependencies(): (string | undefined)[] {
    const named = this.blocks('dependency').map((block) => blockValue(block, 'config_path'));
    const listed = this.blocks('dependencies').flatMap((block) => {
      const paths = blockValue(block, 'paths');
      return paths?.kind === 'list' ? [...paths.items, ...(paths.open ? [undefined] : [])] : [undefined];
    });
    return [...named, ...listed].map((path) => this.#toUnitFolder(path));
  }

  /** The value of `include.NAME`, `dependency.NAME` or `feature.NAME`. */
  read(prefix: string, name: string): Value {
    if (prefix === 'dependency') return this.#dependency(name);
    if (prefix === 'feature') return objectOf('value', this.#feature(name));
    const includes = prefix === 'include' ? this.includes() : [];
    const labelled = includes.find(({ label }) => label === name);
    if (labelled) return this.expose(labelled.file);
    const bare = includes.find(({ label }) => label === '');
    return (bare && this.#readPart(bare.file, [name])) ?? unknown(`${code(`${prefix}.${name}`)} is not evaluated`);
  }

  /** Another file that the unit reads, which has includes and dependencies of its own. */
  open(path: string): TerragruntConfig {
    return new TerragruntConfig(this.unit, path);
  }

  /** One of its files as an exposed `include` or `read_terragrunt_config` shows it. */
  expose(file: TerragruntFile): Value {
    const address = `config[${JSON.stringify(file === this.own ? file.path : `${this.folder}:${file.path}`)}]`;
    return this.unit.defineSymbol(address, (path) => this.#readPart(file, path));
  }

  #readPart(file: TerragruntFile, [part, name, deeper]: KeyPath): Value | undefined {
    if (deeper !== undefined) return undefined;
    if (part === 'dependency' && name !== undefined) return this.#dependency(String(name));
    if (part === 'terraform' && name === 'source') return blockValue(file.blocks('terraform')[0], 'source');
    if (part === 'locals') return file.allLocals();
    if (part !== 'inputs') return undefined;
    if (file !== this.own) return inputsOf(file);
    return this.failure() === undefined ? this.inputs() : undefined;
  }

  #mergedIncludes(): Include[] {
    return this.includes().filter(({ strategy }) => strategy !== 'no_merge');
  }

  #toUnitFolder(written: Value | undefined): string | undefined {
    const text = textOf(written);
    const path = text === undefined ? undefined : resolvePath(this.folder, text);
    return path !== undefined && posix.basename(path) === UNIT_FILE ? posix.dirname(path) : path;
  }

  /** Mock outputs are never used: they are placeholders for a plan, and are not what gets deployed. */
  #dependency(name: string): Value {
    const declared = [
      ...this.includes().flatMap(({ file }) => file.blocks('dependency')),
      ...this.own.blocks('dependency'),
    ];
    const blocks = declared.filter((block) => blockLabel(block) === name);
    const setting = (key: string): Value | undefined =>
      blocks.map((block) => blockValue(block, key)).findLast((value) => value !== undefined);
    const folder = this.#toUnitFolder(setting('config_path'));
    const hasDefault = (key: string, fallback: string): boolean =>
      textOf(setting(key) ?? string(fallback)) === fallback;
    const readsOutputs = hasDefault('enabled', 'true') && hasDefault('skip_outputs', 'false');
    // Two files of one unit may use one name for different units.
    const address = `dependency.${name}${this.folder === this.unit.folder ? '' : `[${JSON.stringify(this.folder)}]`}`;
    return this.unit.defineSymbol(address, ([part, output, deeper]) => {
      if (part !== 'outputs' || output === undefined || deeper !== undefined) return undefined;
      const value =
        folder !== undefined && readsOutputs && this.unit.shared.readOutput(folder, String(output), this.unit);
      return value ? qualifyReferences(value, address, folder) : undefined;
    });
  }

  /** The command line can replace a feature's default, as it can a variable's. */
  #feature(name: string): Value {
    const fallback = blockValue(
      this.blocks('feature').findLast((block) => blockLabel(block) === name),
      'default',
    );
    return fallback && !this.unit.shared.hasUnknownInputs
      ? inheritMarks(fallback, { assumed: true })
      : unknown(`${code(`feature.${name}`)} can be given another value`);
  }

  #readValuesFile(): Value {
    const path = posix.join(this.folder, VALUES_FILE);
    if (!this.unit.exists(path)) return unknown(`no stack in view gives the unit its ${code('values')}`);
    const { own } = new TerragruntConfig(this.unit, path, () => mapFromEntries([]));
    return own.source.body ? own.toObject(own.source.body.attributes) : unknown(`${code(path)} cannot be read`);
  }
}

function inputsOf(file: TerragruntFile): Value {
  const attribute = file.attribute('inputs');
  return attribute ? file.evaluate(attribute.value, 'inputs') : mapFromEntries([]);
}
