// Finds the units of a snapshot: each `terragrunt.hcl` that is deployed where it stands, and those that stacks generate.
import { posix } from 'node:path';
import { formatLimitExceeded } from '../../terraform/limits.ts';
import { code } from '../../text/prose.ts';
import { folderAndAncestors } from '../../util/paths.ts';
import { mapFromEntries, textOf, toBoolean } from '../../value/access.ts';
import type { Value } from '../../value/value.ts';
import { TerragruntConfig } from './config.ts';
import { type TerragruntState, UnitEvaluation } from './evaluation.ts';
import { blockLabel, blockValue, type FileBlock } from './file.ts';
import { TERRAGRUNT_LIMITS } from './limits.ts';
import { resolveModuleAddress } from './module-address.ts';
import { relativePath, STACK_FILE, STACK_FOLDER, UNIT_FILE } from './paths.ts';

export interface FoundUnit {
  readonly config: TerragruntConfig;
  /** The stacks that generate it, from the outermost. */
  readonly stacks: readonly UnitEvaluation[];
  /** A stack takes it from a git source that we suppose to be this repository. */
  readonly guessed: boolean;
}

interface Placement extends Omit<FoundUnit, 'config'> {
  readonly values?: () => Value;
}

const IN_PLACE: Placement = { stacks: [], guessed: false };

/** The folders that stacks generate, each with the folder of the snapshot that it is a copy of. */
export class StackCopies {
  readonly #originals = new Map<string, string>();

  add(copy: string, original: string): void {
    this.#originals.set(copy, original);
  }

  readonly toRealPath = (written: string): string => {
    if (this.#originals.size === 0) return written;
    const path = posix.normalize(written);
    const copy = folderAndAncestors(path).find((folder) => this.#originals.has(folder));
    if (copy !== undefined) return posix.join(this.#originals.get(copy) ?? '', relativePath(copy, path));
    return written.includes(STACK_FOLDER) ? path : written;
  };
}

export class UnitFinder {
  readonly units: FoundUnit[] = [];
  /** The stack files with an entry that could not be followed. */
  readonly partlyRead = new Set<string>();
  readonly #shared: TerragruntState;
  readonly #copies: StackCopies;
  #entriesFollowed = 0;

  constructor(shared: TerragruntState, copies: StackCopies, entries: readonly string[]) {
    this.#shared = shared;
    this.#copies = copies;
    const foldersWith = (name: string): string[] =>
      entries.filter((path) => posix.basename(path) === name).map((path) => posix.dirname(path));

    // A unit or a stack that another stack copies is a template, and is not deployed where it stands.
    const stacks = foldersWith(STACK_FILE).map((folder) => this.#open(folder, STACK_FILE, IN_PLACE));
    const nested = new Set(
      stacks.flatMap((stack) => stack.blocks('stack').map((block) => this.#locate(block)?.folder)),
    );
    for (const stack of stacks) if (!nested.has(stack.folder)) this.#expand(stack, IN_PLACE);
    const taken = new Set(this.units.flatMap(({ config }) => [config.folder, copies.toRealPath(config.folder)]));
    for (const folder of foldersWith(UNIT_FILE)) if (!taken.has(folder)) this.#addUnit(folder, IN_PLACE);

    const included = new Set(this.units.flatMap(({ config }) => config.includes().map(({ file }) => file.source.file)));
    this.units = this.units.filter(({ config }) => !included.has(config.own.source.file));
  }

  #open(folder: string, name: string, { values }: Placement): TerragruntConfig {
    return new TerragruntConfig(new UnitEvaluation(this.#shared, folder), posix.join(folder, name), values);
  }

  #addUnit(folder: string, placement: Placement): void {
    const { units } = TERRAGRUNT_LIMITS;
    if (this.units.length < units) this.units.push({ ...placement, config: this.#open(folder, UNIT_FILE, placement) });
    else
      this.#shared.problems.skip(
        this.#copies.toRealPath(posix.join(folder, UNIT_FILE)),
        formatLimitExceeded(units, 'Terragrunt units'),
      );
  }

  /** The folder that an entry of a stack copies. A relative source starts where the stack's file was written. */
  #locate(block: FileBlock): { folder: string; guessed: boolean } | undefined {
    const name = block.syntax.type.name === 'unit' ? UNIT_FILE : STACK_FILE;
    const { unit, folder: from } = block.file.config;
    const holdsFile = (folder: string): boolean => unit.exists(posix.join(folder, name));
    const source = blockValue(block, 'source');
    const address = source && resolveModuleAddress(source, this.#copies.toRealPath(from), holdsFile);
    return address?.kind === 'local' && holdsFile(address.folder) ? address : undefined;
  }

  #expand(stack: TerragruntConfig, outer: Placement): void {
    const { stackDepth, units } = TERRAGRUNT_LIMITS;
    for (const block of [...stack.blocks('unit'), ...stack.blocks('stack')]) {
      const type = block.syntax.type.name;
      const original = this.#locate(block);
      const path = textOf(blockValue(block, 'path'));
      const limit =
        (outer.stacks.length >= stackDepth && formatLimitExceeded(stackDepth, 'nested stacks')) ||
        (this.#entriesFollowed++ >= units && formatLimitExceeded(units, 'entries of stacks'));
      if (!original || path === undefined || limit) {
        const reason = limit || 'was not checked, because its source is not in the repository or its path is not known';
        this.partlyRead.add(stack.own.source.file);
        this.#shared.problems.skip(stack.own.source.file, `the ${type} ${code(blockLabel(block))} ${reason}`);
        continue;
      }
      const below = toBoolean(blockValue(block, 'no_dot_terragrunt_stack')) ? '.' : STACK_FOLDER;
      const folder = posix.join(stack.folder, below, path, '.');
      this.#copies.add(folder, original.folder);
      const placement = {
        stacks: [...outer.stacks, stack.unit],
        // A nested block, such as `autoinclude`, changes the unit in a way that is not evaluated.
        guessed: outer.guessed || original.guessed || block.syntax.body.blocks.length > 0,
        values: () => blockValue(block, 'values') ?? mapFromEntries([]),
      };
      if (type === 'unit') this.#addUnit(folder, placement);
      else this.#expand(this.#open(folder, STACK_FILE, placement), placement);
    }
  }
}
