// The generators of an ApplicationSet. Each gives sets of parameters, and each set makes one Application.
import { posix } from 'node:path';
import { mergeMaps, UNKNOWN_MAP } from '../../helm/values/merge.ts';
import { fromPlain, inheritMarks, mapFromEntries, string, textOf, toBoolean, unknown } from '../../value/access.ts';
import { listEntries, listItems } from '../../value/collections.ts';
import { fieldAt, itemsAt, textAt } from '../../value/fields.ts';
import { withMember } from '../../value/transform.ts';
import type { MapValue, Plain, Value } from '../../value/value.ts';
import { decodeYaml } from '../../value/yaml.ts';
import type { UnitFiles } from '../gitops/files.ts';
import { expandGlob } from '../gitops/globs.ts';
import { renderFields } from '../gitops/template.ts';
import { findParameter, overlay, renderWith } from './parameters.ts';
import type { OwnRepository } from './repository.ts';
import { matchesSelector } from './selectors.ts';

export const MAX_GENERATED = 500;
const MAX_GENERATOR_RUNS = 2000;

export interface GeneratorContext {
  readonly files: UnitFiles;
  readonly repository: OwnRepository;
  /** The parameters of each cluster whose secret is in view. */
  readonly clusters: readonly MapValue[];
  readonly declaredIn: string;
  readonly isGoTemplate: boolean;
}

const normaliseName = (name: string): string =>
  name
    .toLowerCase()
    .replaceAll(/[^a-z\d.-]/g, '-')
    .replaceAll(/^[.-]+|[.-]$/g, '');

/** What the cluster generator gives for a cluster. An argument that is not given is unknown. */
export function describeCluster(given: Partial<Record<'name' | 'server' | 'labels' | 'annotations', Value>>): MapValue {
  const missing = unknown('the cluster generator supplies it');
  const name = textOf(given.name);
  const fields: [string[], Value][] = [
    [['name'], given.name ?? missing],
    [
      ['nameNormalized'],
      given.name && name !== undefined ? inheritMarks(string(normaliseName(name)), given.name) : missing,
    ],
    [['server'], given.server ?? missing],
    [['metadata', 'labels'], given.labels ?? missing],
    [['metadata', 'annotations'], given.annotations ?? missing],
  ];
  return fields.reduce((map, [path, value]) => withMember(map, path, value), mapFromEntries([]));
}

export class Generators {
  readonly #context: GeneratorContext;
  #runs = 0;

  constructor(context: GeneratorContext) {
    this.#context = context;
  }

  /** A generator that cannot be read gives one set in which every parameter is unknown. */
  run(generator: Value): MapValue[] {
    if (++this.#runs > MAX_GENERATOR_RUNS) return [UNKNOWN_MAP];
    const [kind, settings] =
      listEntries(generator).items.flatMap(({ key, value }) =>
        key.value === 'selector' ? [] : [[key.value, value] as const],
      )[0] ?? [];
    const selector = fieldAt(generator, 'selector');
    return (settings ? this.#runKind(kind, settings) : [UNKNOWN_MAP])
      .slice(0, MAX_GENERATED + 1)
      .map((parameters) => this.#addValues(parameters, fieldAt(settings, 'values')))
      .flatMap((parameters) =>
        keepIf(
          parameters,
          matchesSelector(selector, (key) => findParameter(parameters, key)),
        ),
      );
  }

  #runKind(kind: string | undefined, settings: Value): MapValue[] {
    if (kind === 'list') return listElements(settings);
    if (kind === 'clusters') return this.#listClusters(fieldAt(settings, 'selector'));
    if (kind === 'git') return this.#readGit(settings) ?? [UNKNOWN_MAP];
    if (kind === 'matrix') return this.#multiply(itemsAt(settings, 'generators'));
    return kind === 'merge' ? this.#merge(settings) : [UNKNOWN_MAP];
  }

  #addValues(parameters: MapValue, values: Value | undefined): MapValue {
    const render = renderWith(parameters, this.#context.isGoTemplate);
    return values ? withMember(parameters, ['values'], renderFields(values, render)) : parameters;
  }

  /** Clusters can be registered by hand, so if none in view matches, the selector stands for one that is not. */
  #listClusters(selector: Value | undefined): MapValue[] {
    const matching = this.#context.clusters.flatMap((cluster) =>
      keepIf(
        cluster,
        matchesSelector(selector, (key) => fieldAt(cluster, 'metadata', 'labels', key)),
      ),
    );
    const labels = fieldAt(selector, 'matchLabels');
    const unseen = describeCluster({ labels: labels?.kind === 'map' ? { ...labels, open: true } : undefined });
    return matching.length > 0 ? matching : [{ ...unseen, conditional: this.#context.clusters.length > 0 }];
  }

  #readGit(settings: Value): MapValue[] | undefined {
    const { files, repository, declaredIn } = this.#context;
    const kind = fieldAt(settings, 'directories') ? 'folders' : 'files';
    const entries = itemsAt(settings, kind === 'folders' ? 'directories' : 'files');
    const first = textAt(entries[0], 'path')?.replace(/[^/]*[*?[{].*/, '');
    const root = first === undefined ? undefined : repository.findRoot(settings, first, declaredIn);
    if (root === undefined) return undefined;
    const [included, excluded] = [new Set<string>(), new Set<string>()];
    for (const entry of entries) {
      const pattern = textAt(entry, 'path');
      // By default Git itself matches the files, and its `*` crosses folders.
      const paths = pattern && expandGlob(files, `${root}/${pattern}`, { kind, crossesFolders: kind === 'files' });
      if (!paths) return undefined;
      for (const path of paths) (toBoolean(fieldAt(entry, 'exclude')) ? excluded : included).add(path);
    }
    return [...included]
      .filter((path) => !excluded.has(path))
      .slice(0, MAX_GENERATED + 1)
      .flatMap((path) => {
        const relative = posix.relative(root, path);
        const prefix = textAt(settings, 'pathParamPrefix');
        if (kind === 'folders') return /(?:^|\/)\./.test(relative) ? [] : [this.#describePath(prefix, relative)];
        const contents = files.readYaml(path);
        const place = this.#describePath(prefix, posix.dirname(relative), posix.basename(relative));
        return (contents.kind === 'list' ? contents.items : [contents]).map((each) =>
          overlay(asParameters(each), place),
        );
      });
  }

  #describePath(prefix: string | undefined, path: string, filename?: string): MapValue {
    const basename = posix.basename(path);
    const segments = path.split('/');
    const names = {
      basename,
      basenameNormalized: normaliseName(basename),
      ...(filename && { filename, filenameNormalized: normaliseName(filename) }),
    };
    const parameters: Plain = this.#context.isGoTemplate
      ? { path: { path, segments, ...names } }
      : Object.fromEntries([
          ['path', path],
          ...segments.map((segment, at) => [`path[${at}]`, segment] as const),
          ...Object.entries(names).map(([name, text]) => [`path.${name}`, text] as const),
        ]);
    return asParameters(fromPlain(prefix ? { [prefix]: parameters } : parameters));
  }

  /** The second generator may use the parameters of the first, which also win over its own. */
  #multiply([first, second]: readonly Value[]): MapValue[] {
    if (!first || !second) return [UNKNOWN_MAP];
    const products: MapValue[] = [];
    for (const outer of this.run(first)) {
      if (products.length > MAX_GENERATED) break;
      const render = renderWith(outer, this.#context.isGoTemplate);
      // What the first cannot fill in may be for the second generator's own `values`.
      const inner = renderFields(second, (text) => (render(text).kind === 'string' ? render(text) : text));
      products.push(...this.run(inner).map((parameters) => overlay(parameters, outer)));
    }
    return products;
  }

  /** Where it is unknown whether the keys match, both outcomes are listed, as they would be for two clusters. */
  #merge(settings: Value): MapValue[] {
    const keys = itemsAt(settings, 'mergeKeys').map((key) => textOf(key) ?? '');
    const [base = [UNKNOWN_MAP], ...others] = itemsAt(settings, 'generators').map((each) => this.run(each));
    const compare = (a: MapValue, b: MapValue): boolean | undefined => {
      const pairs = keys.map((key) => [a, b].map((each) => textOf(findParameter(each, key))));
      if (pairs.some(([x, y]) => x !== undefined && y !== undefined && x !== y)) return false;
      return !b.conditional && !pairs.flat().includes(undefined) ? true : undefined;
    };
    return base.slice(0, MAX_GENERATED + 1).flatMap((original) => {
      let merged = original;
      const alternatives: MapValue[] = [];
      for (const override of others.flat()) {
        const isMatch = compare(original, override);
        if (isMatch) merged = overlay(merged, override);
        else if (isMatch === false) continue;
        else if (override.open) merged = mergeMaps([merged, UNKNOWN_MAP].map((value) => ({ value, certain: true })));
        else if (textAt(original, 'server') === undefined) alternatives.push(overlay(merged, override));
      }
      return [merged, ...alternatives];
    });
  }
}

const asParameters = (value: Value): MapValue => (value.kind === 'map' ? value : UNKNOWN_MAP);

const keepIf = (parameters: MapValue, truth: boolean | undefined): MapValue[] =>
  truth === false ? [] : [inheritMarks(parameters, { conditional: truth === undefined })];

function listElements(settings: Value): MapValue[] {
  const text = fieldAt(settings, 'elementsYaml');
  const decoded = text && decodeYaml(text, 'helm');
  const more = decoded && ('value' in decoded ? decoded.value : unknown(decoded.error));
  return [fieldAt(settings, 'elements'), more].flatMap((list) => {
    const { items, hidden } = listItems(list);
    return [...items.map(asParameters), ...(hidden === undefined ? [] : [UNKNOWN_MAP])];
  });
}
