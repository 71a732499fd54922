// The folder in which Terragrunt runs Terraform: the module, with the unit's own files copied over it and the generated
// files added. Inputs arrive as environment variables, so every var file overrides them.
import { posix } from 'node:path';
import { configurationFilesIn, isConfigurationFile } from '../../terraform/source/paths.ts';
import type { SourceBlock } from '../../terraform/source/blocks.ts';
import { readSourceFile, type SourceFile } from '../../terraform/source/files.ts';
import { ModuleSource } from '../../terraform/source/module-source.ts';
import type { ModuleRepository } from '../../terraform/source/repository.ts';
import type { RunOrder } from '../../terraform/types.ts';
import type { Wrapper } from '../../terraform/wrapper.ts';
import { createFunctionHost } from '../../terraform/evaluate/function-host.ts';
import { callFunction } from '../../terraform/functions/index.ts';
import { code } from '../../text/prose.ts';
import { type Span, spanIn } from '../../text/span.ts';
import { compareText } from '../../util/group.ts';
import { isWithin } from '../../util/paths.ts';
import { inheritMarks, mayHaveUnlistedItems, unknown } from '../../value/access.ts';
import { explainUnknown, getMember, listEntries, unlessNull } from '../../value/collections.ts';
import type { Value } from '../../value/value.ts';
import { META_ARGUMENTS } from '../terraform/modules/calls.ts';
import type { TerragruntConfig } from './config.ts';
import { type ExtraArguments, readExtraArguments } from './extra-arguments.ts';
import { findAttribute } from './file.ts';
import { type GeneratedFile, listGeneratedFiles } from './generate.ts';
import type { ModuleAddress } from './module-address.ts';
import { relativePath, resolvePath } from './paths.ts';
import { CALL_LABEL, createCallFiles, type RemoteCall } from './remote-call.ts';

const DEFAULT_VAR_FILE = /^terraform\.tfvars(?:\.json)?$/;
const AUTOMATIC_VAR_FILE = /\.auto\.tfvars(?:\.json)?$/;

export class UnitWrapper implements Wrapper {
  readonly source: ModuleSource;
  readonly foldersReached: ReadonlySet<string>;
  readonly varFiles: readonly SourceFile[];
  readonly generatedFrom: ReadonlySet<string>;
  /** The files whose code is copied or generated into the module. */
  readonly addedCode: readonly string[];
  readonly remoteCall: Wrapper['remoteCall'];
  readonly hasDependents: () => boolean;
  readonly #config: TerragruntConfig;
  /** The module's folder or, for a remote module, the unit's. */
  readonly #folder: string;
  readonly #extra: ExtraArguments;
  readonly #generatedValues: ReadonlyMap<string, Value>;
  /** Var files that we cannot see may replace the inputs. */
  readonly #isUncertain: boolean;
  /** The module that is deployed may be another version than the one that we see. */
  readonly #guessed: boolean;

  constructor(
    config: TerragruntConfig,
    address: ModuleAddress,
    repository: ModuleRepository,
    { hasDependents, guessed }: { hasDependents: () => boolean; guessed: boolean },
  ) {
    const { snapshot } = repository;
    const generated = listGeneratedFiles(config);
    this.hasDependents = hasDependents;
    this.#config = config;
    this.#guessed = guessed;
    this.#folder = address.kind === 'local' ? address.folder : config.folder;
    this.#extra = readExtraArguments(config);
    this.#generatedValues = new Map(generated.flatMap(({ variables }) => [...variables]));

    const files = this.#listFiles(generated);
    const passed = this.#extra.varFiles.map(({ path, isOptional }) => {
      const real = config.unit.lookFor(this.redirect(resolvePath(this.#folder, path)));
      return { isOptional, file: files.get(posix.normalize(path)) ?? readSourceFile(snapshot, real, 'variables') };
    });
    const isMissing = ({ file }: { file: SourceFile }): boolean => file.failure?.failure === 'missing';
    const filesNamed = (test: (name: string) => boolean): SourceFile[] =>
      [...files]
        .filter(([name]) => test(name))
        .toSorted(([a], [b]) => compareText(a, b))
        .map(([, file]) => file);
    this.varFiles = [
      ...filesNamed((name) => DEFAULT_VAR_FILE.test(name)),
      ...filesNamed((name) => AUTOMATIC_VAR_FILE.test(name)),
      ...passed.filter((each) => !isMissing(each)).map(({ file }) => file),
    ];
    this.#isUncertain = this.#extra.isPartial || passed.some((each) => isMissing(each) && !each.isOptional);

    const callFiles = address.kind === 'remote' ? createCallFiles(this.#describeCall(address), snapshot) : [];
    this.source = new ModuleSource(snapshot, this.#folder, [...callFiles, ...filesNamed(isConfigurationFile)]);
    this.generatedFrom = new Set(this.source.files.filter(({ text }) => text === '').map(({ file }) => file));
    const ownFiles = new Set(address.kind === 'local' ? repository.moduleFiles(this.#folder) : []);
    this.addedCode = filesNamed(isConfigurationFile).flatMap(({ file }) => (ownFiles.has(file) ? [] : file));
    const callees = this.source.blocks('module').map((call) => repository.callee(this.#folder, call));
    this.foldersReached = new Set([
      this.#folder,
      ...callees.flatMap((callee) => (typeof callee === 'string' ? [...repository.reachedFrom(callee)] : [])),
    ]);
    const block = address.kind === 'remote' ? this.source.named(`module.${CALL_LABEL}`) : undefined;
    this.remoteCall = block && { block, unlistedInput: (name) => this.#unlistedInput(name) };
  }

  readonly redirect = (written: string): string => {
    const { unit, folder } = this.#config;
    const path = posix.normalize(written);
    const inUnit = isWithin(this.#folder, path) ? posix.join(folder, relativePath(this.#folder, path)) : undefined;
    return unit.shared.toRealPath(inUnit !== undefined && unit.exists(inUnit) ? inUnit : written);
  };

  chooseValue(variable: SourceBlock, fromVarFiles: Value | undefined): Value | undefined {
    const { label } = variable;
    const generated = this.#generatedValues.get(label);
    if (generated) return generated;
    if (this.#extra.overridden.has(label)) return unknown(`${code('extra_arguments')} sets ${code(`var.${label}`)}`);

    const inputs = this.#config.inputs();
    const isListed = listEntries(inputs).items.some(({ key }) => key.value === label);
    const given =
      fromVarFiles ?? (isListed ? this.#toVariableValue(variable, unlessNull(getMember(inputs, label))) : undefined);
    const mayBeReplaced = this.#isUncertain || this.#guessed || (!given && mayHaveUnlistedItems(inputs));
    if (!mayBeReplaced) return given;
    // As with a default, a finding may rest on the value that we see, but a fix may not.
    if (this.#config.unit.shared.hasUnknownInputs) return unknown(`${code(`var.${label}`)} can be given another value`);
    return given && inheritMarks(given, { assumed: true });
  }

  runOrder(): RunOrder {
    const config = this.#config;
    const [first] = [...config.own.blocks('dependency'), ...config.own.blocks('dependencies')];
    const folders = config.readDependencies();
    return {
      at: spanIn(config.own.source.file, first?.syntax.type ?? { start: 0, end: 0 }),
      dependencies: folders.every((folder) => folder !== undefined) ? folders : undefined,
    };
  }

  branchTypeMismatches(): number {
    return this.#config.unit.branchTypeMismatches;
  }

  /** Terraform parses an environment variable only if the variable has a type. Otherwise it gets the JSON text. */
  #toVariableValue(variable: SourceBlock, input: Value | undefined): Value | undefined {
    const isCollection = input?.kind === 'map' || input?.kind === 'list';
    if (!isCollection || this.remoteCall || variable.attributes.has('type')) return input;
    const key = { kind: 'tuple', items: [], start: 0, end: 0 } as const;
    return this.#config.own.compute(key, variable.label, (scope) =>
      callFunction('jsonencode', [input], createFunctionHost(scope)),
    );
  }

  #unlistedInput(name: string): Value | undefined {
    if (META_ARGUMENTS.has(name)) return undefined;
    const inputs = this.#config.inputs();
    if (mayHaveUnlistedItems(inputs)) return unknown(`the unit's inputs are not all known: ${explainUnknown(inputs)}`);
    const mayBeSet = this.#isUncertain || this.#extra.overridden.has(name) || this.varFiles.some(({ body }) => !body);
    return mayBeSet ? unknown(`a var file or an argument that is out of view may set ${code(name)}`) : undefined;
  }

  /** The code and the automatic var files of the working folder, by name. */
  #listFiles(generated: readonly GeneratedFile[]): Map<string, SourceFile> {
    const { snapshot, toRealPath } = this.#config.unit.shared;
    const files = new Map<string, SourceFile>();
    for (const folder of [this.#folder, this.#config.folder].map(toRealPath)) {
      for (const path of configurationFilesIn(snapshot, folder)) {
        files.set(posix.basename(path), readSourceFile(snapshot, path, 'configuration'));
      }
      for (const path of snapshot.filesIn(folder)) {
        const name = posix.basename(path);
        if (DEFAULT_VAR_FILE.test(name) || AUTOMATIC_VAR_FILE.test(name)) {
          files.set(name, readSourceFile(snapshot, this.#config.unit.lookFor(path), 'variables'));
        }
      }
    }
    for (const { file, overwrites } of generated) {
      if (overwrites || !files.has(file.path))
        files.set(file.path, { ...file, path: file.text === '' ? file.path : file.file });
    }
    return files;
  }

  /** The call stands at the unit's own `inputs`, or else at those beside the source, or else at the source. */
  #describeCall({ source, version }: Pick<RemoteCall, 'source' | 'version'>): RemoteCall {
    const config = this.#config;
    const block = config.sourceBlock();
    const sourceFile = block?.file ?? config.own;
    const attribute = block && findAttribute(block.syntax.body, 'source');
    const sourceSpan = spanIn(sourceFile.source.file, attribute?.value ?? { start: 0, end: 0 });
    const home = [config.own, sourceFile].find((file) => file.attribute('inputs'));
    const written = home?.attribute('inputs');
    const span = home && written ? spanIn(home.source.file, written.value) : sourceSpan;

    const keys: [string, Span][] = [
      ...listEntries(config.inputs())
        .items.filter(({ value }) => value.kind !== 'null')
        .map(({ key }): [string, Span] => [key.value, key.origin ?? span]),
      ...this.varFiles.flatMap(({ file, body }) =>
        (body?.attributes ?? []).map(({ name }): [string, Span] => [name.name, spanIn(file, name)]),
      ),
    ];
    const inputs = new Map(keys.filter(([name]) => !META_ARGUMENTS.has(name)));
    return { source, version, sourceSpan, span, header: written?.name ?? sourceSpan, inputs };
  }
}
