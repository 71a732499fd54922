import { readFileSync } from 'node:fs';
import { packagePath } from '../../../product.ts';
import { groupBy } from '../../../util/group.ts';
import { memoize, once } from '../../../util/memoize.ts';
import type { FolderFacts, PackageFacts, ReleaseRecipe, Timeline } from './format.ts';
import { moduleFactsPath } from './packages.ts';
import type { ModuleFacts } from './types.ts';

export interface ModulePackage {
  readonly versions: readonly string[];
  /** By subdirectory, then by version. */
  readonly folders: ReadonlyMap<string, () => ReadonlyMap<string, ModuleFacts>>;
}

type Section<Fact> = Readonly<Record<string, Timeline<Fact>>>;

function factAt<Fact>(timeline: Timeline<Fact> | undefined, index: number): Fact | undefined {
  for (const stretch of timeline ?? []) if (stretch[0] <= index && index <= stretch[1]) return stretch[2];
  return undefined;
}

const lookUp = <Fact>(section: Section<Fact>, name: string, index: number): Fact | undefined =>
  Object.hasOwn(section, name) ? factAt(section[name], index) : undefined;

const listNamesAtVersion = (section: Section<unknown>, index: number): string[] =>
  Object.keys(section).filter((name) => lookUp(section, name, index) !== undefined);

function indexFactsByVersion(folder: FolderFacts, versions: readonly string[]): Map<string, ModuleFacts> {
  const pathsByParent = once(() => groupBy(Object.keys(folder.keys), (path) => path.slice(0, path.lastIndexOf('.'))));
  const buildVersionFacts = (version: string, index: number): ModuleFacts => ({
    version,
    inputs: once(() => listNamesAtVersion(folder.inputs, index)),
    hasInput: (name) => lookUp(folder.inputs, name, index) !== undefined,
    outputs: once(() => listNamesAtVersion(folder.outputs, index)),
    keysAt: memoize((parent) => {
      const paths = (pathsByParent().get(parent) ?? []).filter((path) => lookUp(folder.keys, path, index));
      return paths.length > 0 ? paths.map((path) => path.slice(parent.length + 1)) : undefined;
    }),
    defaultAt: (path) => lookUp(folder.defaults, path, index),
    providerConstraint: (provider) => lookUp(folder.providers, provider, index),
    releases: once(() => {
      const releases = new Map<string, ReleaseRecipe>();
      for (const [name, timeline] of Object.entries(folder.releases)) {
        const recipe = factAt(timeline, index);
        if (recipe) releases.set(name, recipe);
      }
      return releases;
    }),
  });
  const present = versions.flatMap((version, index) =>
    factAt(folder.exists, index) ? buildVersionFacts(version, index) : [],
  );
  return new Map(present.map((facts) => [facts.version, facts]));
}

export const loadPackage = memoize((name: string): ModulePackage => {
  const { versions, folders }: PackageFacts = JSON.parse(readFileSync(packagePath(moduleFactsPath(name)), 'utf8'));
  const entries = Object.entries(folders).map(
    ([subdirectory, folder]) => [subdirectory, once(() => indexFactsByVersion(folder, versions))] as const,
  );
  return { versions, folders: new Map(entries) };
});
