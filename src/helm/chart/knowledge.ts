import { compareText, groupBy } from '../../util/group.ts';
import { memoize, memoizeForUnit, once } from '../../util/memoize.ts';
import type { KeyPath, Value } from '../../value/value.ts';
import { SCHEMA_TAGS } from '../schema/facts.ts';
import { createValuesSchema } from '../schema/schema.ts';
import { TermEvaluator } from './answers/evaluate.ts';
import { evaluateChartManifests } from './answers/manifests.ts';
import { evaluateChartObjects, findRenderFailures, readStoredObjects } from './answers/objects.ts';
import { UNKNOWN_RESULT } from './answers/operators.ts';
import { mayHaveDefault } from './answers/lookup.ts';
import { isPathUnread, findStoredDefault, buildKeyTree, listKeys, listKeyNames } from './key-tree.ts';
import type {
  BundledChart,
  ChartKnowledge,
  ChartObjects,
  ChartFact,
  FactsByTag,
  FactTag,
  ReleaseInputs,
  ValueForm,
} from './types.ts';

/** In order of precedence. A string map that is printed in several ways gets the one that accepts the most. */
const FORMS: readonly ValueForm[] = ['quoted-strings', 'typed-strings', 'bare-strings', 'list', 'map', 'collection'];

function chooseValueForm(found: readonly ValueForm[]): ValueForm | undefined {
  const contradictory = found.includes('list') && found.some((form) => form !== 'list' && form !== 'collection');
  return contradictory ? undefined : FORMS.find((form) => found.includes(form));
}

const isPath = (subject: KeyPath, path: KeyPath): boolean =>
  subject.length === path.length && subject.every((step, at) => step === path[at]);

/** Answers questions about a chart version from its facts, which may come in any order. */
export function createChartKnowledge(facts: readonly ChartFact[]): ChartKnowledge {
  const byTag = groupBy(facts, ([tag]) => tag);
  return createLazyChartKnowledge((tag) => byTag.get(tag) ?? []);
}

/** Fetches only the facts that a question needs: a release with an open version puts it to hundreds of versions. */
export function createLazyChartKnowledge(factsTagged: (tag: FactTag) => readonly ChartFact[]): ChartKnowledge {
  // The callers group the facts by their tags.
  const factsByTag = memoize(factsTagged) as FactsByTag;
  const keys = once(() => buildKeyTree(factsByTag('key')));
  const passed = once(() => buildKeyTree(factsByTag('passed')));
  const opaque = factsByTag('opaque')[0]?.[1];
  const shared = once(() => new Map(factsByTag('term').map(([, hash, term]) => [hash, term])));
  const evaluator = (release: ReleaseInputs): TermEvaluator => new TermEvaluator(keys(), shared(), release);
  const stored = once(() => readStoredObjects(factsByTag));
  // Several rules ask about the same install.
  const lastAnswerFor = memoizeForUnit((_values: Value): { release?: ReleaseInputs; objects?: ChartObjects } => ({}));
  function objects(release: ReleaseInputs): ChartObjects {
    const last = lastAnswerFor(release.values);
    if (last.objects && last.release?.name === release.name && last.release.namespace === release.namespace) {
      return last.objects;
    }
    last.release = release;
    return (last.objects = evaluateChartObjects(stored(), factsByTag, evaluator(release), release));
  }
  const bundledChart = memoize((name: string): BundledChart | undefined => {
    const release = factsByTag('bundled-release').find(([, each]) => each === name);
    const facts = factsByTag('bundled').flatMap(([, each, fact]) => (each === name ? [fact] : []));
    return (
      release && { version: release[2], appVersion: release[3] ?? undefined, knowledge: createChartKnowledge(facts) }
    );
  });
  return {
    opaque,
    schema: createValuesSchema(SCHEMA_TAGS.flatMap((tag) => factsByTag(tag))),
    rendersUserTemplates: factsByTag('tpl').length > 0,
    keys: () => listKeys(keys()),
    hasNoEffect: (path, values) => opaque === undefined && isPathUnread(keys(), path, values),
    isNeverNamed: (path, values) =>
      (opaque === undefined || factsByTag('key').length > 0) && isPathUnread(keys(), path, values),
    keyNamesAt: (path) => [...new Set([keys(), passed()].flatMap((tree) => listKeyNames(tree, path)))],
    subcharts: () =>
      factsByTag('subchart').map(([, key, name, repository, version]) => ({ key, name, repository, version })),
    defaultAt: (path) => findStoredDefault(keys(), path),
    mayHaveDefault: (path) => mayHaveDefault(keys(), path.map(String)),
    keysDisplacedBy: (path) =>
      factsByTag('displaces')
        .flatMap(([, at, key]) => (isPath(at, path) ? [key] : []))
        .sort(compareText),
    formAt: (path) => chooseValueForm(factsByTag('form').flatMap(([, at, form]) => (isPath(at, path) ? [form] : []))),
    renderFailures: (values) =>
      factsByTag('refuses').length === 0
        ? []
        : findRenderFailures(factsByTag, evaluator({ name: UNKNOWN_RESULT, namespace: UNKNOWN_RESULT, values })),
    objects,
    manifests: (release, environment) => evaluateChartManifests(factsByTag, keys(), release, environment),
    bundledChart,
    objectValuePaths: () => factsByTag('objects-at').map(([, path]) => path),
    kubeVersion: () => factsByTag('kube-version')[0]?.[1],
  };
}
