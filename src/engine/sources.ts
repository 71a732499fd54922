import type { Snapshot } from '../snapshot/snapshot.ts';
import { SOURCES } from '../sources/index.ts';
import type { SourceContents, SourceOptions, Unit } from '../sources/source.ts';
import { terraform } from '../sources/terraform/source.ts';
import type { Project, WrapperUse } from '../terraform/types.ts';
import { compareText } from '../util/group.ts';
import { once } from '../util/memoize.ts';
import type { Span } from '../text/span.ts';

export interface SourcedUnit extends Unit {
  /** The name of its source. */
  readonly source: string;
}

/** What all sources together say of a snapshot's files. */
export interface RepositoryFiles extends Omit<Project, 'configurations' | 'syntaxErrors'> {
  syntaxErrors(): readonly { readonly span: Span; readonly message: string; readonly source: string }[];
  findWrapperUses(file: string): readonly WrapperUse[];
}

/** Equal for the environments of one root. Two sources may each have a root in one folder. */
export const rootKey = ({ source, folder }: SourcedUnit): string => `${source}\n${folder}`;

/** The files of such a unit can be told from its module folders and var files, without evaluating it. */
export const isTerraformRoot = ({ source }: SourcedUnit): boolean => source === terraform.name;

export function readSources(
  snapshot: Snapshot,
  options: SourceOptions,
): { units: SourcedUnit[]; project: RepositoryFiles } {
  const ofTerraform = terraform.read(snapshot, options);
  const all = SOURCES.map((source) => ({
    ...(source === terraform ? ofTerraform : source.read(snapshot, { ...options, terraformUnits: ofTerraform.units })),
    source: source.name,
  }));
  // What Terraform reads is told by its mentions, which needs no evaluation.
  const reached = once(() => {
    const readers = all.flatMap((each) => each.units).filter((unit) => !unit.fallbackFor && !unit.configuration);
    return new Set(readers.flatMap((unit) => [...unit.filesReached()]));
  });
  const isRead = (file: string): boolean =>
    reached().has(file) ||
    all.some(({ findFileMentions }) => findFileMentions?.(file).some(({ certainty }) => certainty !== 'vague'));
  const units = all.flatMap(({ source, units: own }) =>
    own
      .filter((unit) => !all.some((other) => other.source !== source && other.replaces?.(unit)))
      .filter(({ fallbackFor }) => fallbackFor === undefined || !isRead(fallbackFor))
      .map((unit) => ({ ...unit, source, model: once(unit.model) })),
  );

  /** Two sources may read one file. What an earlier source has said of it is not repeated. */
  function collect<Item>(
    list: (contents: SourceContents & { source: string }) => readonly Item[] | undefined,
    fileOf: (item: Item) => string,
  ): Item[] {
    return all.reduce((earlier: Item[], contents) => {
      const known = new Set(earlier.map(fileOf));
      return [...earlier, ...(list(contents) ?? []).filter((item) => !known.has(fileOf(item)))];
    }, []);
  }
  const project: RepositoryFiles = {
    syntaxErrors: () =>
      collect(
        ({ syntaxErrors, source }) => syntaxErrors?.().map((error) => ({ ...error, source })),
        ({ span }) => span.file,
      ),
    skipped: () =>
      collect(
        ({ skipped }) => skipped?.(),
        ({ file }) => file,
      ),
    secrets: () => all.flatMap(({ secrets }) => secrets?.() ?? []),
    modulesContaining: (file) => [...new Set(all.flatMap(({ modulesContaining }) => modulesContaining?.(file) ?? []))],
    findFileMentions: (file) => all.flatMap(({ findFileMentions }) => findFileMentions?.(file) ?? []),
    findWrapperUses: (file) => all.flatMap(({ findWrapperUses }) => findWrapperUses?.(file) ?? []),
    affectsUnselectedRoots: (files) => all.some(({ affectsUnselectedRoots }) => affectsUnselectedRoots?.(files)),
  };
  return { units: units.toSorted((a, b) => compareText(a.folder, b.folder)), project };
}
