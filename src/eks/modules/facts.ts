import { readFileSync } from 'node:fs';
import { packagePath } from '../../product.ts';
import { groupBy } from '../../text/group.ts';
import { memoized, once } from '../../text/once.ts';
import type { FolderFacts, PackageFacts, ReleaseRecipe, Timeline } from './format.ts';
import { factsFileOf } from './packages.ts';
import type { ModuleFacts } from './types.ts';

export interface Package {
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

const namesAt = (section: Section<unknown>, index: number): string[] =>
  Object.keys(section).filter((name) => lookUp(section, name, index) !== undefined);

function factsByVersion(folder: FolderFacts, versions: readonly string[]): Map<string, ModuleFacts> {
  const pathsByParent = once(() => groupBy(Object.keys(folder.keys), (path) => path.slice(0, path.lastIndexOf('.'))));
  const factsOf = (version: string, index: number): ModuleFacts => ({
    version,
    inputs: once(() => namesAt(folder.inputs, index)),
    hasInput: (name) => lookUp(folder.inputs, name, index) !== undefined,
    outputs: once(() => namesAt(folder.outputs, index)),
    keysAt: memoized((parent) => {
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
  const present = versions.flatMap((version, index) => (factAt(folder.exists, index) ? factsOf(version, index) : []));
  return new Map(present.map((facts) => [facts.version, facts]));
}

export const loadPackage = memoized((name: string): Package => {
  const { versions, folders }: PackageFacts = JSON.parse(readFileSync(packagePath(factsFileOf(name)), 'utf8'));
  const entries = Object.entries(folders).map(
    ([subdirectory, folder]) => [subdirectory, once(() => factsByVersion(folder, versions))] as const,
  );
  return { versions, folders: new Map(entries) };
});
