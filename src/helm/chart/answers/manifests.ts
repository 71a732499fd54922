// Works out which objects a chart renders for one release, from the facts that ../output/manifest-facts.ts stored.
//
// A fact describes one object of a template by terms: its condition, the loops around it, and its fields. Each way through
// the loops gives one manifest, whose fields are evaluated only when a rule reads them. For example, a StorageClass inside
// `range .Values.storageClasses` gives a manifest for each item in view. If the list may hold more, one further manifest
// stands for those, and it is unknown whether that one is rendered.
import { memoizeWeak } from '../../../util/memoize.ts';
import { fromPlain, inheritMarks, mapFromEntries, string, textOf, unknown, valueAt } from '../../../value/access.ts';
import { isList, stringItems } from '../../../value/plain.ts';
import type { KeyPath, Plain, Value } from '../../../value/value.ts';
import type { KeyNode } from '../key-tree.ts';
import type {
  ChartKnowledge,
  ChartManifest,
  ChartManifests,
  Dependency,
  FactsByTag,
  ReleaseInputs,
  RenderEnvironment,
  SubchartUse,
} from '../types.ts';
import { coalesce, NULL } from './lookup.ts';
import { type LoopRound, ManifestEvaluator } from './manifest-evaluator.ts';
import { goTruthiness, joinCollections, UNKNOWN_RESULT } from './operators.ts';

/** The terms of one object of a template. */
interface StoredManifest {
  readonly file: string;
  readonly kind: Plain;
  readonly condition: Plain;
  readonly header: Plain;
  readonly rest: Plain;
  readonly loops: readonly Plain[];
  readonly isGivenInValues: boolean;
}

/** One way through the loops around an object. `isUnlisted` stands for the items that are out of view. */
interface Repetition {
  readonly rounds: readonly LoopRound[];
  readonly isUnlisted?: boolean;
  readonly assumed?: boolean;
}

function readStoredManifests(factsByTag: FactsByTag): StoredManifest[] {
  const templated = factsByTag('manifest').map(([, file, kind, condition, header, rest, ...loops]) => {
    return { file, kind, condition, header, rest, loops, isGivenInValues: false };
  });
  const given = factsByTag('manifest-given').map(([, file, condition, header, ...loops]) => {
    return { file, kind: ['member', header, 'kind'], condition, header, rest: null, loops, isGivenInValues: true };
  });
  return [...templated, ...given];
}

function listRepetitions(evaluator: ManifestEvaluator, loops: readonly Plain[], outer: Repetition): Repetition[] {
  const [loop, ...inner] = loops;
  if (loop === undefined) return [outer];
  const { rounds, isOpen, assumed } = evaluator.within(outer.rounds, () => evaluator.listRounds(loop));
  const listed = rounds.flatMap((round) =>
    listRepetitions(evaluator, inner, { rounds: [...outer.rounds, round], assumed: outer.assumed || assumed }),
  );
  // A caller may add items to a collection that is only a default.
  return isOpen || assumed ? [...listed, { ...outer, isUnlisted: true }] : listed;
}

function listValuesPaths(terms: readonly Plain[], shared: ReadonlyMap<Plain, Plain>): KeyPath[] {
  const paths = new Map<string, KeyPath>();
  const seen = new Set<Plain>();
  const visit = (term: Plain | undefined): void => {
    if (!isList(term) || seen.has(term)) return;
    seen.add(term);
    if (term[0] === 'values') paths.set(JSON.stringify(term), stringItems(term.slice(1)));
    else if (term[0] === 'ref') visit(shared.get(term[1] ?? null));
    else term.forEach(visit);
  };
  terms.forEach(visit);
  return [...paths.values()];
}

/** A class, since V8 takes many times as long, and as much memory, to make an object literal that has getters. */
class LazyManifest implements ChartManifest {
  readonly file: string;
  readonly kind: string | undefined;
  readonly isGivenInValues: boolean;
  readonly #stored: StoredManifest;
  readonly #repetition: Repetition;
  readonly #evaluator: ManifestEvaluator;
  readonly #shared: ReadonlyMap<Plain, Plain>;
  #presence: Value | undefined;
  #header: Value | undefined;
  #body: Value | undefined;

  constructor(
    stored: StoredManifest,
    repetition: Repetition,
    evaluator: ManifestEvaluator,
    shared: ReadonlyMap<Plain, Plain>,
  ) {
    this.#stored = stored;
    this.#repetition = repetition;
    this.#evaluator = evaluator;
    this.#shared = shared;
    this.file = stored.file;
    this.kind = textOf(this.#evaluate(stored.kind));
    this.isGivenInValues = stored.isGivenInValues;
  }

  #evaluate(term: Plain): Value {
    return this.#evaluator.within(this.#repetition.rounds, () => this.#evaluator.evaluate(term));
  }

  #evaluatePresence(): Value {
    return (this.#presence ??= this.#evaluate(this.#stored.condition));
  }

  get rendered(): boolean | undefined {
    const holds = goTruthiness(this.#evaluatePresence());
    const printsNothing = this.isGivenInValues && goTruthiness(this.header) === false;
    if (holds === false || printsNothing) return false;
    return this.#repetition.isUnlisted ? undefined : holds;
  }

  get assumed(): boolean {
    return (
      this.#repetition.assumed === true ||
      this.#evaluatePresence().assumed === true ||
      (this.isGivenInValues && this.header.assumed === true)
    );
  }

  get switches(): KeyPath[] {
    return listValuesPaths([this.#stored.condition, ...this.#stored.loops], this.#shared);
  }

  get header(): Value {
    return (this.#header ??= this.#evaluate(this.#stored.header));
  }

  get body(): Value {
    return (this.#body ??= joinCollections([this.header, this.#evaluate(this.#stored.rest)]));
  }
}

/** What all releases of one chart version share. */
const readManifestFacts = memoizeWeak((factsByTag: FactsByTag) => ({
  shared: new Map<Plain, Plain>(factsByTag('manifest-term').map(([, hash, term]) => [hash, term])),
  defaults: new Map(factsByTag('manifest-default').map(([, path, term]) => [JSON.stringify(path), term])),
  objects: readStoredManifests(factsByTag),
}));

/** Helm's versions disagree on whether a null also deletes the subchart's own default. */
function nullsToUnknown(value: Value): Value {
  if (value.kind === 'null') return unknown("it may delete the subchart's default", { origin: value.origin });
  if (value.kind !== 'map') return value;
  const entries = [...value.entries.values()].map((entry) => ({ ...entry, value: nullsToUnknown(entry.value) }));
  return { ...value, entries: mapFromEntries(entries).entries };
}

/** The user's values for a subchart over its parent's, with the parent's `global` on top. */
function subchartValues({ key, name }: Dependency, values: Value, evaluator: ManifestEvaluator): Value {
  const section = (at: string): Value => {
    const given = valueAt(values, [at]);
    const isAbsent = !given || given.kind === 'null';
    const own = isAbsent ? mapFromEntries([], { assumed: values.assumed }) : nullsToUnknown(given);
    return coalesce(own, evaluator.recordedDefault([at]));
  };
  const [own, global] = [section(key), section('global')];
  if (own.kind !== 'map') return UNKNOWN_RESULT;
  const entries = new Map(own.entries);
  entries.set('global', { key: string('global'), value: coalesce(global, valueAt(own, ['global'])) });
  // An alias replaces `.Chart.Name`, which the facts have as a constant. Nearly every chart reads it as this default.
  if (key !== name && !valueAt(own, ['nameOverride'])) {
    entries.set('nameOverride', { key: string('nameOverride'), value: string(key, { assumed: true }) });
  }
  return { ...own, entries };
}

/** As Helm decides: the first condition that holds a bool, then the tags, and otherwise the subchart is on. */
function isDependencyEnabled(
  { key, conditions, tags }: Dependency,
  subchart: ChartKnowledge | undefined,
  evaluator: ManifestEvaluator,
): Value {
  const consulted: Value[] = [];
  for (const path of conditions.map((condition) => condition.split('.'))) {
    let value = evaluator.valueAt(path);
    consulted.push(value);
    if (value.kind === 'null' && path[0] === key) {
      value = subchart ? fromPlain(subchart.defaultAt(path.slice(1)) ?? null) : UNKNOWN_RESULT;
    }
    if (value.kind === 'bool') return inheritMarks(value, ...consulted);
    if (value.kind === 'unknown') return UNKNOWN_RESULT;
  }
  const tagged = tags.map((tag) => evaluator.valueAt(['tags', tag]));
  if (tagged.some(({ kind }) => kind === 'unknown')) return UNKNOWN_RESULT;
  const bools = tagged.filter((value) => value.kind === 'bool');
  return inheritMarks(fromPlain(bools.length === 0 || bools.some(({ value }) => value)), ...consulted, ...tagged);
}

export function evaluateChartManifests(
  factsByTag: FactsByTag,
  keys: KeyNode,
  release: ReleaseInputs,
  environment: RenderEnvironment,
): ChartManifests {
  const { shared, defaults, objects } = readManifestFacts(factsByTag);
  const evaluator = new ManifestEvaluator({ keys, shared, defaults }, release, environment);
  const manifests = objects.flatMap((stored) =>
    listRepetitions(evaluator, stored.loops, { rounds: [] }).map(
      (each) => new LazyManifest(stored, each, evaluator, shared),
    ),
  );
  const isCertainlyFalse = (value: Value = NULL): boolean => !value.assumed && goTruthiness(value) === false;
  const complete =
    factsByTag('manifest-gap').every(([, condition]) => isCertainlyFalse(evaluator.evaluate(condition))) &&
    manifests.every((each) => each.kind !== undefined || (each.rendered === false && !each.assumed));
  const subcharts = factsByTag('dependency').map(([, dependency]): SubchartUse => ({
    ...dependency,
    isEnabled: (subchart) => isDependencyEnabled(dependency, subchart, evaluator),
    values: subchartValues(dependency, release.values, evaluator),
  }));
  return { manifests, complete, subcharts };
}
