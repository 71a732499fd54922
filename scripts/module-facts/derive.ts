import type { Facts, FolderFacts, PackageFacts, Timeline } from '../../src/sources/terraform/modules/format.ts';
import type { Block } from '../../src/hcl/ast.ts';
import { compareText } from '../../src/util/group.ts';
import type { Plain } from '../../src/value/value.ts';
import { nestedKeys } from './nested-keys.ts';
import { releasesIn } from './releases.ts';
import { attributeOf, blocksOf, constantOf, itemsOf, labelOf, textOf } from './syntax.ts';

type Derived = { readonly [Section in keyof Facts]: ReadonlyMap<string, Facts[Section]> };

/** One version of a package: the top-level blocks in each of its module folders. */
export interface Version {
  readonly version: string;
  readonly folders: ReadonlyMap<string, readonly Block[]>;
}

const present = (names: Iterable<string>): Map<string, true> => new Map(Array.from(names, (name) => [name, true]));

function providersIn(blocks: readonly Block[]): Map<string, string> {
  const lists = blocksOf(blocks, 'terraform').flatMap(({ body }) => blocksOf(body.blocks, 'required_providers'));
  const constraints = new Map<string, string>();
  for (const { name, value } of lists.flatMap(({ body }) => body.attributes)) {
    const constraint = textOf(value) ?? textOf(itemsOf(value).get('version'));
    if (constraint !== undefined) constraints.set(name.name, constraint);
  }
  return constraints;
}

/** Null, `{}` and `[]` say no more than no default does; of other objects, such as policies, we need nothing. */
const isWorthKeeping = (fallback: Plain | undefined): fallback is Plain =>
  Array.isArray(fallback)
    ? fallback.length > 0 && fallback.every((item) => typeof item === 'string')
    : fallback !== undefined && typeof fallback !== 'object';

function derive(blocks: readonly Block[]): Derived {
  const variables = blocksOf(blocks, 'variable');
  const { keys, defaults: nested } = nestedKeys(blocks);
  const top = variables.map(
    (variable) => [labelOf(variable), constantOf(attributeOf(variable.body, 'default'))] as const,
  );
  const releases = releasesIn(blocks);
  const inRecipes = new Set(Array.from(releases.values(), (release) => release.input));
  const defaults = new Map<string, Plain>();
  for (const [path, fallback] of [...top, ...nested]) {
    if (isWorthKeeping(fallback) && !inRecipes.has(path.replace(/\..*/, ''))) defaults.set(path, fallback);
  }
  return {
    inputs: present(variables.map(labelOf)),
    outputs: present(blocksOf(blocks, 'output').map(labelOf)),
    keys: present(keys),
    defaults,
    providers: providersIn(blocks),
    releases,
  };
}

function timelineOf<Fact>(byVersion: readonly (Fact | undefined)[]): Timeline<Fact> {
  const runs: [number, number, Fact][] = [];
  byVersion.forEach((fact, index) => {
    if (fact === undefined) return;
    const last = runs.at(-1);
    if (last?.[1] === index - 1 && JSON.stringify(last[2]) === JSON.stringify(fact)) last[1] = index;
    else runs.push([index, index, fact]);
  });
  return runs;
}

function folderFacts(byVersion: readonly (Derived | undefined)[]): FolderFacts {
  function section<Section extends keyof Facts>(name: Section): Record<string, Timeline<Facts[Section]>> {
    const keys = new Set(byVersion.flatMap((derived) => [...(derived?.[name].keys() ?? [])]));
    const timeline = (key: string): Timeline<Facts[Section]> =>
      timelineOf(byVersion.map((derived) => derived?.[name].get(key)));
    return Object.fromEntries([...keys].toSorted(compareText).map((key) => [key, timeline(key)]));
  }
  return {
    exists: timelineOf(byVersion.map((derived) => derived && true)),
    inputs: section('inputs'),
    outputs: section('outputs'),
    keys: section('keys'),
    defaults: section('defaults'),
    providers: section('providers'),
    releases: section('releases'),
  };
}

/** `versions` come oldest first. */
export function packageFacts(source: string, versions: readonly Version[]): PackageFacts {
  const names = new Set(versions.flatMap(({ folders }) => [...folders.keys()]));
  const factsOf = (name: string): FolderFacts =>
    folderFacts(versions.map(({ folders }) => folders.get(name)).map((blocks) => blocks && derive(blocks)));
  return {
    source,
    versions: versions.map(({ version }) => version),
    folders: Object.fromEntries([...names].toSorted(compareText).map((name) => [name, factsOf(name)])),
  };
}

/** JSON with one fact a line, so that a refresh has a readable diff. */
export function print(data: unknown): string {
  if (typeof data !== 'object' || data === null || Array.isArray(data)) return JSON.stringify(data);
  const lines = Object.entries(data).map(([key, value]) => `\n${JSON.stringify(key)}:${print(value)}`);
  return `{${lines.join(',')}}`;
}
