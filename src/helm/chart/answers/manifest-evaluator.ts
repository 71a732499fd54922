// Evaluates the stored terms (../output/term.ts) of a chart's objects for one release.
//
// The source tells at most the cluster's minor version, while templates test the exact one. So that version is an unknown
// value with candidates, a function is applied to each candidate, and the result is known if they all agree. For example,
// on 1.33 `semverCompare ">=1.21-0"` is true for every candidate, and `semverCompare ">=1.33.2-0"` stays unknown.
import { compareText } from '../../../util/group.ts';
import { fromPlain, inheritMarks, string, textOf, toPlain, unknown } from '../../../value/access.ts';
import { isList } from '../../../value/plain.ts';
import { FlatText, joinPieces } from '../../../value/strings.ts';
import type { KeyPath, Plain, Value } from '../../../value/value.ts';
import type { KeyNode } from '../key-tree.ts';
import type { ReleaseInputs, RenderEnvironment } from '../types.ts';
import { TermEvaluator } from './evaluate.ts';
import { lookUpEffectiveValue, NULL } from './lookup.ts';
import { boolOrUnknown, goTruthiness, joinCollections, UNKNOWN_RESULT } from './operators.ts';

/** For all the loops of one release together. */
const MAX_ROUNDS = 5000;
const MAX_STEPS = 1_000_000;
const COLLECTION_OPERATORS = new Set(['list', 'dict', 'join', 'merge']);
const DEPENDS_ON_CLUSTER = "it depends on the cluster's exact version";

/** One round of a loop: the stored term of its collection, as JSON, with the current key and item. */
export interface LoopRound {
  readonly collection: string;
  readonly key: Value;
  readonly item: Value;
}

function markValuesPath(value: Value, path: KeyPath): Value {
  const valuesPaths = [path];
  if (value.kind === 'list') {
    return { ...value, valuesPaths, items: value.items.map((item, at) => markValuesPath(item, [...path, at])) };
  }
  if (value.kind !== 'map') return { ...value, valuesPaths };
  const entries = Array.from(
    value.entries,
    ([name, entry]) => [name, { ...entry, value: markValuesPath(entry.value, [...path, name]) }] as const,
  );
  return { ...value, valuesPaths, entries: new Map(entries) };
}

/** The value that all of these are, or else an unknown that remembers them for the next function. */
function commonValue(values: readonly Value[]): Value {
  const [first = UNKNOWN_RESULT] = values;
  const distinct = new Set(values.map(toPlain));
  if (distinct.has(undefined)) return UNKNOWN_RESULT;
  return distinct.size <= 1 ? first : { ...unknown(DEPENDS_ON_CLUSTER), candidates: values };
}

const clusterCandidates = (value: Value): readonly Value[] | undefined =>
  value.kind === 'unknown' && value.reason === DEPENDS_ON_CLUSTER ? value.candidates : undefined;

/** EKS reports `v1.33.4-eks-e386d34`, which is a pre-release to semver, while Argo CD hands Helm a plain version. */
const versionSpellings = (minor: string): string[] =>
  ['0', '99'].flatMap((patch) => [`v${minor}.${patch}`, `v${minor}.${patch}-eks-0000000`]);

/** EKS has reported its minor both as `31` and as `31+`. */
const minorSpellings = (minor: string): string[] => [minor.slice(2), `${minor.slice(2)}+`];

/** What YAML reads from text that is only partly known: its quotes are no part of it. */
function unquotePartial(value: Value): Value {
  const flat = new FlatText(value);
  const text = flat.text.trim();
  const start = flat.text.indexOf(text);
  const quoteWidth = /^(["']).*\1$/.test(text) ? 1 : 0;
  const content = text.slice(quoteWidth, text.length - quoteWidth);
  if (/["'\n]|^[[{|>]| #/.test(content)) return UNKNOWN_RESULT;
  return joinPieces(flat.piecesIn(start + quoteWidth, start + text.length - quoteWidth), { origin: value.origin });
}

/**
 * Works out the terms of rendered objects. Beyond its base class, it runs loops, knows the chart's and the cluster's
 * versions, and marks each result with the values paths that it was made from.
 */
export class ManifestEvaluator extends TermEvaluator {
  readonly #defaults: ReadonlyMap<string, Plain>;
  readonly #environment: RenderEnvironment;
  #rounds: readonly LoopRound[] = [];
  #roundsLeft = MAX_ROUNDS;
  #steps = 0;

  constructor(
    facts: { keys: KeyNode; shared: ReadonlyMap<Plain, Plain>; defaults: ReadonlyMap<string, Plain> },
    release: ReleaseInputs,
    environment: RenderEnvironment,
  ) {
    super(facts.keys, facts.shared, release);
    this.#defaults = facts.defaults;
    this.#environment = environment;
  }

  override evaluate(term: Plain = null): Value {
    if (!isList(term)) return fromPlain(term);
    if (++this.#steps > MAX_STEPS) return UNKNOWN_RESULT;
    const { chartVersion, appVersion, kubernetesMinors = [] } = this.#environment;
    switch (term[0]) {
      case 'for':
        return this.#runLoop(term[1], term[2]);
      case 'key':
      case 'item': {
        const collection = JSON.stringify(term[1]);
        return this.#rounds.find((round) => round.collection === collection)?.[term[0]] ?? UNKNOWN_RESULT;
      }
      case 'chartVersion':
        return chartVersion === undefined ? UNKNOWN_RESULT : string(chartVersion);
      case 'appVersion':
        return appVersion === undefined ? UNKNOWN_RESULT : string(appVersion);
      case 'kubeVersion':
        return commonValue(kubernetesMinors.flatMap(versionSpellings).map((text) => string(text)));
      case 'kubeMinor':
        return commonValue(kubernetesMinors.flatMap(minorSpellings).map((text) => string(text)));
      default:
        return super.evaluate(term);
    }
  }

  /** Does some work inside the given rounds of loops. */
  within<Result>(rounds: readonly LoopRound[], work: () => Result): Result {
    if (rounds === this.#rounds || (rounds.length === 0 && this.#rounds.length === 0)) return work();
    const [outerRounds, outerResults] = [this.#rounds, this.results];
    [this.#rounds, this.results] = [rounds, new Map()];
    const result = work();
    [this.#rounds, this.results] = [outerRounds, outerResults];
    return result;
  }

  /** The rounds of a loop that are certain to run, and whether there may be more. */
  listRounds(term: Plain = null): { rounds: LoopRound[]; isOpen: boolean; assumed?: boolean } {
    const value = this.evaluate(term);
    const collection = JSON.stringify(term);
    const { assumed } = value;
    const isNestedInItself = this.#rounds.some((round) => round.collection === collection);
    if (isNestedInItself || (value.kind !== 'list' && value.kind !== 'map')) {
      return { rounds: [], isOpen: goTruthiness(value) !== false, assumed };
    }
    const members =
      value.kind === 'list'
        ? value.items.map((item, at) => ({ key: value.open ? UNKNOWN_RESULT : fromPlain(at), value: item }))
        : [...value.entries.values()].toSorted((a, b) => compareText(a.key.value, b.key.value));
    const certain = members.filter((member) => !member.value.conditional).slice(0, this.#roundsLeft);
    this.#roundsLeft -= certain.length;
    const rounds = certain.map(({ key, value: item }) => ({ collection, key, item: inheritMarks(item, value) }));
    return { rounds, isOpen: value.open === true || certain.length < members.length, assumed };
  }

  protected override lookUp(path: readonly string[]): Value {
    const stored = this.#defaults.get(JSON.stringify(path));
    const fallback = stored === undefined ? undefined : this.evaluate(stored);
    return markValuesPath(lookUpEffectiveValue(this.keys, this.release.values, path, fallback), path);
  }

  /** The chart's default at a path that is recorded for the manifests. */
  recordedDefault(path: readonly string[]): Value {
    return this.evaluate(this.#defaults.get(JSON.stringify(path)));
  }

  protected override apply(operator: string, values: readonly Value[]): Value {
    const result = this.#applyForEachCluster(operator, values) ?? this.#applyOnce(operator, values);
    const isText = result.kind === 'string' || result.kind === 'partial' || result.kind === 'number';
    if (!isText || (result.valuesPaths && operator !== 'cat')) return result;
    const valuesPaths = values.flatMap((value) => value.valuesPaths ?? []);
    return valuesPaths.length > 0 ? { ...result, valuesPaths } : result;
  }

  /** Applies a function of scalars to each thing that the cluster's version may be. */
  #applyForEachCluster(operator: string, values: readonly Value[]): Value | undefined {
    const varying = values.filter(({ kind }) => kind === 'unknown' || kind === 'partial');
    const [only] = varying;
    const candidates = only && varying.length === 1 ? clusterCandidates(only) : undefined;
    if (!only || !candidates || COLLECTION_OPERATORS.has(operator)) return undefined;
    return commonValue(candidates.map((each) => this.#applyOnce(operator, values.with(values.indexOf(only), each))));
  }

  #applyOnce(operator: string, values: readonly Value[]): Value {
    const [first, second] = values.map(textOf);
    const [subject = NULL] = values;
    const { serves, satisfiesConstraint } = this.#environment;
    if (operator === 'serves') return boolOrUnknown(first === undefined ? undefined : serves?.(first));
    if (operator === 'semverCompare') {
      const isComparable = first !== undefined && second !== undefined && /^v?\d/.test(second);
      return inheritMarks(boolOrUnknown(isComparable ? satisfiesConstraint?.(second, first) : undefined), ...values);
    }
    if (operator === 'scalar' && subject.kind === 'partial') return inheritMarks(unquotePartial(subject), subject);
    return super.apply(operator, values);
  }

  #runLoop(collection: Plain | undefined, body: Plain | undefined): Value {
    const { rounds, isOpen, assumed } = this.listRounds(collection);
    const outer = this.#rounds;
    const parts = rounds.map((round) => this.within([...outer, round], () => this.evaluate(body)));
    return inheritMarks(joinCollections(isOpen ? [...parts, UNKNOWN_RESULT] : parts), { assumed });
  }
}
