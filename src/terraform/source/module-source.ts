import type { Snapshot } from '../../snapshot/snapshot.ts';
import { getOrCreate } from '../../util/memoize.ts';
import { sourceAttributeEntries, type SourceAttribute, SourceBlock } from './blocks.ts';
import { readSourceFile, type SourceFile } from './files.ts';
import { configurationFilesIn, isOverrideFile } from './paths.ts';

/** What the files of one folder declare, with override files applied. Nothing is evaluated. */
export class ModuleSource {
  readonly folder: string;
  readonly files: readonly SourceFile[];
  readonly incomplete: boolean;
  readonly locals = new Map<string, SourceAttribute>();
  readonly #byType = new Map<string, SourceBlock[]>();
  readonly #byName = new Map<string, SourceBlock>();

  /** `paths` may name fewer than all of its files, to read only a part of it, and may hold files from elsewhere. */
  constructor(
    snapshot: Snapshot,
    folder: string,
    paths: readonly (string | SourceFile)[] = configurationFilesIn(snapshot, folder),
  ) {
    this.folder = folder;
    this.files = paths.map((path) =>
      typeof path === 'string' ? readSourceFile(snapshot, path, 'configuration') : path,
    );
    this.incomplete = this.files.some((file) => !file.body);
    for (const file of this.files) if (!isOverrideFile(file.path)) this.#add(file, false);
    for (const file of this.files) if (isOverrideFile(file.path)) this.#add(file, true);
  }

  blocks(type: string): readonly SourceBlock[] {
    return this.#byType.get(type) ?? [];
  }

  /** Finds a block by the name that `blockReferenceName` gives it. */
  named(name: string): SourceBlock | undefined {
    return this.#byName.get(name);
  }

  #add({ file, json, body }: SourceFile, overrides: boolean): void {
    for (const syntax of body?.blocks ?? []) {
      if (syntax.type.name === 'locals') {
        for (const [name, local] of sourceAttributeEntries(syntax.body, file, json)) this.locals.set(name, local);
        continue;
      }
      const block = new SourceBlock(file, json, syntax);
      const name = syntax.labels.length > 0 ? blockReferenceName(block) : undefined;
      const earlier = name === undefined ? undefined : this.#byName.get(name);
      if (earlier && overrides) {
        earlier.overrideWith(block);
        continue;
      }
      if (name !== undefined && !earlier) this.#byName.set(name, block);
      getOrCreate(this.#byType, block.type, (): SourceBlock[] => []).push(block);
    }
  }
}

/** As an expression refers to it: `var.x`, `module.x`, `helm_release.x`, `data.t.x`; also `output.x`, `provider.helm.eu`. */
export function blockReferenceName(block: SourceBlock): string {
  const labels = block.syntax.labels.map((label) => label.name).join('.');
  if (block.type === 'resource') return labels;
  if (block.type === 'variable') return `var.${labels}`;
  const alias = block.type === 'provider' ? block.constant('alias') : undefined;
  return `${block.type}.${labels}${alias === undefined ? '' : `.${alias}`}`;
}

export const resourceTypeLabel = (block: SourceBlock): string => block.syntax.labels[0]?.name ?? '';

export const isSensitiveBlock = (block: SourceBlock): boolean =>
  block.constant('sensitive') === 'true' || block.constant('ephemeral') === 'true';
