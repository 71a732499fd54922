// Loads a helmfile for one environment.
//
// A helmfile is a series of parts, separated by `---`. Each part is rendered with the environment's values as the earlier
// parts have left them, and is then merged into the state. Before version 1, a part could also use the values that it
// declares itself, so a part that declares any is rendered twice.
import { posix } from 'node:path';
import { mergeMaps } from '../../helm/values/merge.ts';
import { code } from '../../text/prose.ts';
import type { Span } from '../../text/span.ts';
import { textOf } from '../../value/access.ts';
import { explainUnknown, listEntries, listItems } from '../../value/collections.ts';
import { fieldAt, itemsAt, textAt } from '../../value/fields.ts';
import { FlatText, joinPieces } from '../../value/strings.ts';
import type { MapValue, Value } from '../../value/value.ts';
import type { UnreadText } from '../gitops/documents.ts';
import type { UnitFiles } from '../gitops/files.ts';
import { decode, readValuesList, render, resolvePaths, type Scope } from './templates.ts';

const MAX_FILES = 500;
const MAX_PARTS = 50;
const MAX_DEPTH = 10;

/** One helmfile with its bases. */
export interface State {
  readonly file: string;
  readonly scope: Scope;
  /** Its parts and those of its bases, in order. */
  readonly parts: readonly MapValue[];
}

export const mergeLayers = (layers: readonly Value[]): MapValue =>
  mergeMaps(layers.filter(({ kind }) => kind !== 'null').map((value) => ({ value, certain: true })));

export const isFileOptional = (handler: Value | undefined): boolean =>
  /^(?:Warn|Info|Debug)$/.test(textOf(handler) ?? '');

/** The last value that a part gives to a setting. */
export const findSetting = ({ parts }: Pick<State, 'parts'>, ...path: string[]): Value | undefined =>
  parts.map((part) => fieldAt({ ...part, open: false }, ...path)).findLast(Boolean);

/** helmfile splits the text before it renders it. */
function splitParts(source: Value): Value[] {
  if (source.kind !== 'string') return [source];
  const flat = new FlatText(source);
  let start = 0;
  return [...flat.text.matchAll(/^---[ \t]*\r?$|$(?![^])/gm)].map(({ index, 0: separator }) => {
    const part = joinPieces(flat.piecesIn(start, index), { origin: source.origin });
    start = index + separator.length;
    return part;
  });
}

export class Helmfile {
  /** Nested helmfiles come before the one that lists them, as they are applied. */
  readonly states: State[] = [];
  readonly unread: UnreadText[] = [];
  /** The names of the environments that any of its files declares. */
  readonly environments = new Set<string>();
  /** The helmfiles and bases that were read. */
  readonly stateFiles = new Set<string>();
  readonly files: UnitFiles;
  readonly environment: string;
  #loads = 0;

  constructor(file: string, environment: string, files: UnitFiles) {
    this.files = files;
    this.environment = environment;
    this.#loadState(file, [], []);
  }

  #loadState(file: string, overrides: readonly Value[], above: readonly string[]): void {
    const base = { files: this.files, folder: posix.dirname(file), environment: this.environment };
    const parts: MapValue[] = [];
    const scopeOf = (known: readonly MapValue[]): Scope => ({
      ...base,
      values: this.#computeValues(known, base, overrides),
    });
    this.#loadParts(file, parts, scopeOf, above);
    const declared = parts.flatMap((part) =>
      listEntries(fieldAt(part, 'environments')).items.map(({ key }) => key.value),
    );
    for (const name of declared) this.environments.add(name);

    const scope = scopeOf(parts);
    for (const entry of parts.flatMap((part) => this.#listField(part, 'helmfiles', file))) {
      const { layers } = readValuesList(entry.kind === 'map' ? fieldAt(entry, 'values') : undefined, scope);
      for (const nested of this.#resolve(fieldAt(entry, 'path') ?? entry, scope, file)) {
        this.#loadState(nested, [...overrides, ...layers], [...above, file]);
      }
    }
    // helmfile skips a file that does not declare the environment.
    const isDeclared = declared.length === 0 || this.environment === 'default' || declared.includes(this.environment);
    if (isDeclared) this.states.push({ file, scope, parts });
  }

  #loadParts(
    file: string,
    parts: MapValue[],
    scopeOf: (known: readonly MapValue[]) => Scope,
    above: readonly string[],
  ): void {
    const span = { file, start: 0, end: 0 };
    if (above.includes(file)) return;
    const texts = splitParts(this.files.readText(file));
    if (++this.#loads > MAX_FILES || above.length > MAX_DEPTH || texts.length > MAX_PARTS) {
      return this.#giveUp(span, `it passes the limit of ${MAX_FILES} files, ${MAX_DEPTH} levels or ${MAX_PARTS} parts`);
    }
    this.stateFiles.add(file);
    for (const text of texts) {
      const scope = scopeOf(parts);
      const first = decode(render(text, scope));
      for (const entry of first.kind === 'map' ? this.#listField(first, 'bases', file) : []) {
        for (const path of this.#resolve(entry, scope, file)) this.#loadParts(path, parts, scopeOf, [...above, file]);
      }
      const declaresValues =
        first.kind === 'map' && ['environments', 'values', 'bases'].some((key) => first.entries.has(key));
      const part = declaresValues ? decode(render(text, scopeOf([...parts, first]))) : first;
      if (part.kind === 'map') parts.push(part);
      else if (part.kind !== 'null') this.#giveUp(span, explainUnknown(part));
      if (part.kind === 'map') this.#listField(part, 'releases', file);
      if (part.kind === 'map' && part.open && !part.entries.has('releases'))
        this.#giveUp(span, 'a template decides what it holds');
    }
  }

  /** Lowest first: `values`, the environment's `defaults`, `values` and `secrets`, and what the parent passes down. */
  #computeValues(parts: readonly MapValue[], base: Omit<Scope, 'values'>, overrides: readonly Value[]): MapValue {
    const layers: Value[] = [];
    const add = (owner: Value | undefined, field: string): void => {
      const list = owner?.kind === 'map' ? owner.entries.get(field)?.value : undefined;
      if (!list || list.kind === 'null') return;
      const options = {
        isOptional: isFileOptional(fieldAt(owner, 'missingFileHandler')),
        isSecret: field === 'secrets',
      };
      layers.push(...readValuesList(list, { ...base, values: mergeLayers([...layers, ...overrides]) }, options).layers);
    };
    for (const part of parts) add(part, 'values');
    for (const part of parts) {
      for (const field of ['defaults', 'values', 'secrets'])
        add(fieldAt(part, 'environments', this.environment), field);
    }
    return mergeLayers([...layers, ...overrides]);
  }

  #listField(part: MapValue, field: string, file: string): readonly Value[] {
    const entry = part.entries.get(field);
    const { items, hidden } = listItems(entry?.value);
    const span = entry?.key.origin ?? { file, start: 0, end: 0 };
    if (hidden !== undefined && entry?.value.kind !== 'null')
      this.#giveUp(span, `a template decides what ${code(field)} holds`);
    return items;
  }

  #resolve(entry: Value, scope: Scope, file: string): string[] {
    const paths = resolvePaths(entry, scope);
    const span = entry.origin ?? { file, start: 0, end: 0 };
    if (!paths) this.#giveUp(span, 'it names a helmfile that is unknown or outside the repository');
    return (paths ?? []).filter((path) => {
      const read = this.files.read(path);
      if ('failure' in read) this.#giveUp(span, `${code(path)} ${read.reason}`);
      return !('failure' in read);
    });
  }

  #giveUp(span: Span, reason: string): void {
    this.unread.push({ span, what: 'part of a helmfile', reason });
  }
}

export const findRepository = ({ parts }: State, name: string): Value | undefined =>
  parts.flatMap((part) => itemsAt(part, 'repositories')).findLast((each) => textAt(each, 'name') === name);
