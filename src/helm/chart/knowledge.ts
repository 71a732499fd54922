import { compareText, groupBy } from '../../text/group.ts';
import { memoized, once } from '../../text/once.ts';
import { isList, stringsOf } from '../../value/plain.ts';
import type { KeyPath, Plain, Value } from '../../value/value.ts';
import { SCHEMA_TAGS } from '../schema/facts.ts';
import { valuesSchema } from '../schema/schema.ts';
import { Evaluator } from './answers/evaluate.ts';
import { objectsOf, refusalsOf, storedObjectsOf } from './answers/objects.ts';
import { UNDECIDED } from './answers/operators.ts';
import { mayHaveDefault } from './answers/lookup.ts';
import { isIgnored, keptDefault, keyTree, listKeys, namesIn } from './key-tree.ts';
import type { ChartKnowledge, ChartObjects, Fact, Release, ValueForm } from './types.ts';

/** In order of precedence. A string map that is printed in several ways gets the one that accepts the most. */
const FORMS: readonly ValueForm[] = ['quoted-strings', 'typed-strings', 'bare-strings', 'list', 'map', 'collection'];

function formOf(found: readonly unknown[]): ValueForm | undefined {
  const contradictory = found.includes('list') && found.some((form) => form !== 'list' && form !== 'collection');
  return contradictory ? undefined : FORMS.find((form) => found.includes(form));
}

const isPath = (subject: Plain | undefined, path: KeyPath): boolean =>
  isList(subject) && subject.length === path.length && subject.every((step, at) => step === path[at]);

/** Answers questions about a chart version from its facts, which may come in any order. */
export function chartKnowledge(facts: readonly Fact[]): ChartKnowledge {
  const byTag = groupBy(facts, ([tag]) => tag);
  return knowledgeFrom((tag) => byTag.get(tag) ?? []);
}

/** Fetches only the facts that a question needs: a release with an open version puts it to hundreds of versions. */
export function knowledgeFrom(factsTagged: (tag: string) => readonly Fact[]): ChartKnowledge {
  const tagged = memoized(factsTagged);
  const about = (tag: string, path: KeyPath): Fact[] => tagged(tag).filter((fact) => isPath(fact[1], path));
  const keys = once(() => keyTree(tagged('key')));
  const passed = once(() => keyTree(tagged('passed')));
  const [opaque] = stringsOf(tagged('opaque').map(([, reason = null]) => reason));
  const shared = once(() => new Map(tagged('term').map(([, hash = null, term = null]) => [hash, term])));
  const evaluator = (release: Release): Evaluator => new Evaluator(keys(), shared(), release);
  const stored = once(() => storedObjectsOf(tagged));
  // Several rules ask about the same install.
  const answers = new WeakMap<Value, { release: Release; objects: ChartObjects }>();
  function objects(release: Release): ChartObjects {
    const known = answers.get(release.values);
    if (known?.release.name === release.name && known.release.namespace === release.namespace) return known.objects;
    const answer = { release, objects: objectsOf(stored(), tagged, evaluator(release), release) };
    answers.set(release.values, answer);
    return answer.objects;
  }
  return {
    opaque,
    schema: valuesSchema(SCHEMA_TAGS.flatMap((tag) => tagged(tag))),
    rendersUserTemplates: tagged('tpl').length > 0,
    keys: () => listKeys(keys()),
    ignores: (path, values) => opaque === undefined && isIgnored(keys(), path, values),
    overlooks: (path, values) => (opaque === undefined || tagged('key').length > 0) && isIgnored(keys(), path, values),
    namesIn: (path) => [...new Set([keys(), passed()].flatMap((tree) => namesIn(tree, path)))],
    subcharts: () =>
      tagged('subchart').map((fact) => {
        const [key = '', name = '', repository = '', version = ''] = stringsOf(fact.slice(1));
        return { key, name, repository, version };
      }),
    defaultAt: (path) => keptDefault(keys(), path),
    mayHaveDefault: (path) => mayHaveDefault(keys(), path.map(String)),
    displacedBy: (path) =>
      about('displaces', path)
        .flatMap(([, , ...displaced]) => stringsOf(displaced))
        .sort(compareText),
    formAt: (path) => formOf(about('form', path).map(([, , form]) => form)),
    refusals: (values) =>
      tagged('refuses').length === 0
        ? []
        : refusalsOf(tagged, evaluator({ name: UNDECIDED, namespace: UNDECIDED, values })),
    objects,
  };
}
