import { groupBy } from '../../util/group.ts';
import { code } from '../../text/prose.ts';
import { inheritMarks, possibleValues, textOf } from '../../value/access.ts';
import type { Value } from '../../value/value.ts';
import { decodeYaml } from '../../value/yaml.ts';
import { mergeMaps, UNKNOWN_MAP, assignmentToTree, type Contribution } from './merge.ts';
import { parseSet } from './set.ts';
import type { InstallValues, ValuesLayer, SetChannel, SetEntry } from './types.ts';

const PRECEDENCE: readonly SetChannel[] = ['set', 'set_list', 'set_sensitive', 'set_wo'];

export interface ValueSources {
  /** A list of YAML texts. */
  readonly documents: Value | undefined;
  readonly sets: readonly SetEntry[];
  /** What a module adds below the user's own. */
  readonly injected?: { readonly documents?: readonly Value[]; readonly sets?: readonly SetEntry[] };
  /** Why there may be more `set` entries than these. */
  readonly gaps?: readonly string[];
  /** Why a caller may add `set` entries, although there are none by default. What is in view stays known. */
  readonly emptyDefaults?: readonly string[];
  readonly providerMajor?: 2 | 3;
  /** The lowest layer, from `readWrapperValues`. */
  readonly wrapper?: WrapperValues;
}

/** The values.yaml of a local chart, of which the sections under `keys` go to its dependencies. */
export interface WrapperValues {
  readonly source: Value;
  readonly keys: readonly string[];
}

/** An install's values as the Helm provider computes them. */
export function computeInstallValues(sources: ValueSources): InstallValues {
  const stack = new LayerStack();
  if (sources.wrapper && !isAmongDocuments(sources.wrapper, sources.documents)) stack.addWrapperValues(sources.wrapper);
  for (const document of sources.injected?.documents ?? []) stack.addDocument(document, true);
  if (sources.documents) stack.addDocuments(sources.documents);

  const injected = new Set(sources.injected?.sets);
  const all = [...injected, ...sources.sets];
  const unordered = sources.providerMajor === 3 ? new Set() : findConflictingEntries(all);
  for (const channel of PRECEDENCE) {
    for (const entry of all.filter((each) => each.channel === channel)) {
      stack.addSet(entry, { injected: injected.has(entry), unordered: unordered.has(entry) }, sources.providerMajor);
    }
  }
  for (const gap of sources.gaps ?? []) stack.addGap(gap);
  for (const reason of sources.emptyDefaults ?? []) {
    stack.gaps.add(reason);
    stack.unreadLayer ??= reason;
  }

  let effective: InstallValues['effective'] | undefined;
  return {
    layers: stack.layers,
    documents: stack.documents,
    wrapperFile: sources.wrapper?.source,
    sets: sources.sets,
    gaps: [...stack.gaps],
    unreadLayer: stack.unreadLayer,
    get effective() {
      return (effective ??= mergeMaps(stack.contributions));
    },
  };
}

/** A release may list its chart's own values.yaml among its files, and each key is to be reported once. */
const isAmongDocuments = ({ source }: WrapperValues, documents: Value | undefined): boolean =>
  documents?.kind === 'list' &&
  documents.items.some((item) => item.kind === 'string' && item.pieces?.[0]?.origin?.file === source.origin?.file);

/** Provider 2 keeps `set` blocks as a set, so of two with one name either may win. */
function findConflictingEntries(entries: readonly SetEntry[]): Set<SetEntry> {
  const byName = groupBy(entries, (entry) => `${entry.channel} ${textOf(entry.name)}`);
  const disagree = ([first, ...rest]: [SetEntry, ...SetEntry[]]): boolean =>
    first.channel !== 'set_list' && rest.some((other) => textOf(other.value) !== textOf(first.value));
  return new Set([...byName.values()].filter(disagree).flat());
}

/** Whether the list is a default or holds an empty default. That adds no layer today, but a caller may put any keys there. */
const mayGainDocuments = (documents: Value): boolean =>
  possibleValues(documents).some((value) =>
    value.kind === 'list'
      ? value.assumed || value.items.some(mayGainDocuments)
      : value.assumed && (value.kind === 'null' || textOf(value)?.trim() === ''),
  );

const areBranchesKnown = (value: Value): boolean => possibleValues(value).every(({ kind }) => kind !== 'unknown');

class LayerStack {
  readonly layers: ValuesLayer[] = [];
  readonly documents: Value[] = [];
  readonly contributions: Contribution[] = [];
  readonly gaps = new Set<string>();

  unreadLayer?: string;

  /** `isListed`: it is not known which layers apply, but all that can are listed. */
  addGap(reason: string, isListed = false): void {
    if (!isListed) this.unreadLayer ??= reason;
    this.gaps.add(reason);
    this.contributions.push({ value: UNKNOWN_MAP, certain: true });
  }

  addDocuments(documents: Value): void {
    for (const list of possibleValues(documents)) {
      if (list.kind !== 'list') continue;
      for (const item of list.items) this.addDocument(inheritMarks(item, { ...list, sensitive: false }), false);
      if (list.open) this.addGap('the list of values is only partly known', list.exhaustive);
    }
    // What the default gives stays known, so that it can still show a wrong key.
    if (mayGainDocuments(documents)) this.gaps.add('its values come from a default that a caller may replace');
    if (documents.kind === 'unknown')
      this.addGap(`its values are unknown because ${documents.reason}`, areBranchesKnown(documents));
  }

  addDocument(document: Value, injected: boolean): void {
    for (const source of possibleValues(document)) {
      if (source.kind === 'null') continue;
      if (!injected) this.documents.push(source);
      if (source.kind === 'unknown') continue;
      const decoded = decodeYaml(source, 'helm');
      if ('error' in decoded) {
        const where = decoded.span ? ` in ${code(decoded.span.file)}` : '';
        this.addGap(`the YAML${where} cannot be read: ${decoded.error}`);
      } else {
        this.#addTree(decoded.value, source, injected);
      }
    }
    if (document.kind === 'unknown')
      this.addGap(`some values are unknown because ${document.reason}`, areBranchesKnown(document));
  }

  addWrapperValues({ source, keys }: WrapperValues): void {
    const decoded = decodeYaml(source, 'helm');
    if ('error' in decoded || decoded.value.kind !== 'map') return;
    const entries = new Map([...decoded.value.entries].filter(([key]) => keys.includes(key)));
    if (entries.size > 0) this.#add({ kind: 'document', source, tree: { ...decoded.value, entries } }, true);
  }

  #addTree(decoded: Value, source: Value, injected: boolean): void {
    for (const tree of possibleValues(decoded)) {
      if (tree.kind === 'map') {
        this.#add({ kind: 'document', source, tree, injected, conditional: tree.conditional }, !tree.conditional);
        if (tree.open) this.gaps.add('some of its keys are unknown');
      } else if (tree.kind !== 'null' && tree.kind !== 'unknown') {
        this.addGap('one of its values documents is not a map');
      }
    }
    if (decoded.kind === 'unknown')
      this.addGap(`some values are unknown because ${decoded.reason}`, areBranchesKnown(decoded));
  }

  addSet(entry: SetEntry, how: { injected: boolean; unordered: boolean }, providerMajor: 2 | 3 | undefined): void {
    for (const name of possibleValues(entry.name)) {
      const { assignments } = parseSet({ ...entry, name }, providerMajor);
      const { conditional } = name;
      for (const assignment of assignments) {
        const layer: ValuesLayer = {
          kind: 'set',
          entry,
          tree: assignmentToTree(assignment),
          injected: how.injected,
          conditional,
        };
        this.#add(layer, !conditional && !how.unordered);
      }
    }
    if (entry.name.kind === 'partial') this.gaps.add(`the name of a ${code(entry.channel)} entry is only partly known`);
    if (entry.name.kind === 'unknown') {
      this.addGap(
        `the name of a ${code(entry.channel)} entry is unknown because ${entry.name.reason}`,
        areBranchesKnown(entry.name),
      );
    }
  }

  #add(layer: ValuesLayer, certain: boolean): void {
    this.layers.push(layer);
    this.contributions.push({ value: layer.tree, certain });
  }
}
