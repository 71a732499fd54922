import { compareText, groupBy } from '../../text/group.ts';
import { valuesSchema } from '../schema/schema.ts';
import { Evaluator } from './answers/evaluate.ts';
import { objectsOf, refusalsOf } from './answers/objects.ts';
import { UNDECIDED } from './answers/operators.ts';
import { isIgnored, keptDefault, keyTree, listKeys } from './key-tree.ts';
import { stringsOf } from './plain.ts';
import type { ChartKnowledge, Fact, Release, ValueForm } from './types.ts';

/** In order of precedence. A string map that is printed in several ways gets the one that accepts the most. */
const FORMS: readonly ValueForm[] = ['quoted-strings', 'typed-strings', 'bare-strings', 'list', 'map', 'collection'];

function formOf(found: readonly unknown[]): ValueForm | undefined {
  const contradictory = found.includes('list') && found.some((form) => form !== 'list' && form !== 'collection');
  return contradictory ? undefined : FORMS.find((form) => found.includes(form));
}

/** Answers questions about a chart version from its facts, which may come in any order. */
export function chartKnowledge(facts: readonly Fact[]): ChartKnowledge {
  const byTag = groupBy(facts, ([tag]) => tag);
  const tagged = (tag: string): readonly Fact[] => byTag.get(tag) ?? [];
  const about = (tag: string, path: readonly unknown[]): Fact[] =>
    tagged(tag).filter(([, subject]) => JSON.stringify(subject) === JSON.stringify(path));
  const keys = keyTree(tagged('key'));
  const [opaque] = stringsOf(tagged('opaque').map(([, reason = null]) => reason));
  const shared = new Map(tagged('term').map(([, hash = null, term = null]) => [hash, term]));
  const evaluator = (release: Release): Evaluator => new Evaluator(keys, shared, release);
  return {
    opaque,
    schema: valuesSchema(facts),
    rendersUserTemplates: byTag.has('tpl'),
    keys: () => listKeys(keys),
    ignores: (path, values) => opaque === undefined && isIgnored(keys, path, values),
    defaultAt: (path) => keptDefault(keys, path),
    displacedBy: (path) =>
      about('displaces', path)
        .flatMap(([, , ...displaced]) => stringsOf(displaced))
        .sort(compareText),
    formAt: (path) => formOf(about('form', path).map(([, , form]) => form)),
    refusals: (values) => refusalsOf(tagged, evaluator({ name: UNDECIDED, namespace: UNDECIDED, values })),
    objects: (release) => objectsOf(tagged, evaluator(release), release),
  };
}
