import { compareText, groupBy } from '../../../util/group.ts';
import { once } from '../../../util/memoize.ts';
import { textOf } from '../../../value/access.ts';
import type { Plain, Value } from '../../../value/value.ts';
import type {
  ChartObjects,
  FactsByTag,
  RenderFailure,
  ReleaseInputs,
  RenderedField,
  RenderedObject,
  RenderedWorkload,
} from '../types.ts';
import type { TermEvaluator } from './evaluate.ts';
import { threeValuedOr, goTruthiness } from './operators.ts';

const WORKLOAD_KINDS = ['Deployment', 'DaemonSet', 'StatefulSet'] as const;

type FieldReader = (name: string) => RenderedField;

interface StoredField {
  readonly term?: Plain;
  readonly sources: readonly (readonly string[])[];
}

/** What rests on an unconfirmed default proves nothing. */
const certainTruth = (value: Value): boolean | undefined => (value.assumed ? undefined : goTruthiness(value));

/** Its value is worked out when it is read: most objects of a large chart are switched off. */
function createLazyField(evaluator: TermEvaluator, { term, sources }: StoredField = { sources: [] }): RenderedField {
  let value: Value | undefined;
  return {
    sources,
    get value() {
      return (value ??= evaluator.evaluate(term));
    },
  };
}

const withFallback = (field: RenderedField, fallback: Value): RenderedField =>
  field.value.kind === 'null' || textOf(field.value) === '' ? { value: fallback, sources: field.sources } : field;

/** An object that a template can print, with its stored terms. */
export interface StoredObject {
  readonly template: string;
  readonly kind?: Plain;
  readonly condition?: Plain;
  readonly switches: readonly (readonly string[])[];
  readonly fields: ReadonlyMap<string, StoredField>;
}

export function readStoredObjects(factsByTag: FactsByTag): StoredObject[] {
  const fieldsById = groupBy(factsByTag('field'), ([, id]) => id);
  const inOrder = factsByTag('object').toSorted((a, b) => compareText(JSON.stringify(a), JSON.stringify(b)));
  return inOrder.map(([, id, kind, condition, ...switches]) => ({
    template: id.replace(/#\d+$/, ''),
    kind,
    condition,
    switches,
    fields: new Map(fieldsById.get(id)?.map(([, , name, term, ...sources]) => [name, { term, sources }])),
  }));
}

function serviceAccountNameField(field: FieldReader): RenderedField {
  const current = field('serviceAccountName');
  const deprecated = field('serviceAccount');
  return {
    sources: [...current.sources, ...deprecated.sources],
    get value() {
      return withFallback(current, withFallback(deprecated, { kind: 'string', value: 'default' }).value).value;
    },
  };
}

function buildWorkload(base: RenderedObject, kind: RenderedWorkload['kind'], field: FieldReader): RenderedWorkload {
  return {
    ...base,
    kind,
    serviceAccountName: serviceAccountNameField(field),
    replicas: field('replicas'),
    podLabels: field('podLabels'),
    nodeSelector: field('nodeSelector'),
    nodeAffinity: field('nodeAffinity'),
    tolerations: field('tolerations'),
    hostNetwork: field('hostNetwork'),
    dnsPolicy: field('dnsPolicy'),
    privileged: threeValuedOr([goTruthiness(field('privileged').value), goTruthiness(field('privilegedInit').value)]),
    hostPath: goTruthiness(field('hostPath').value),
    envSources: [...field('env').sources, ...field('envFrom').sources],
  };
}

/** Each kind of object is worked out when it is first asked for. */
export function evaluateChartObjects(
  stored: readonly StoredObject[],
  factsByTag: FactsByTag,
  evaluator: TermEvaluator,
  release: ReleaseInputs,
): ChartObjects {
  const candidates = stored.map(({ template, kind, condition, switches, fields }) => {
    const field: FieldReader = (name) => createLazyField(evaluator, fields.get(name));
    const base = once((): RenderedObject => {
      const presence = evaluator.evaluate(condition);
      return {
        template,
        rendered: goTruthiness(presence),
        assumed: presence.assumed === true,
        switches,
        name: field('name'),
        namespace: withFallback(field('namespace'), release.namespace),
      };
    });
    return { kind: textOf(evaluator.evaluate(kind)), base, field };
  });
  const objects = candidates.filter(({ field }) => !textOf(field('hook').value)?.startsWith('test'));
  const ofKind = <Kind extends string>(kinds: readonly Kind[]) =>
    objects.flatMap((object) => kinds.filter((kind) => kind === object.kind).map((kind) => ({ ...object, kind })));
  const serviceAccounts = once(() =>
    ofKind(['ServiceAccount']).map(({ base, field }) => ({ ...base(), annotations: field('annotations') })),
  );
  const roles = once(() =>
    ofKind(['Role', 'ClusterRole']).map(({ base, kind, field }) => ({
      ...base(),
      kind,
      ruleSources: field('rules').sources,
    })),
  );
  const workloads = once(() =>
    ofKind(WORKLOAD_KINDS).map(({ base, kind, field }) => buildWorkload(base(), kind, field)),
  );
  const mayBeMore = factsByTag('unlisted').some(
    ([, condition]) => certainTruth(evaluator.evaluate(condition)) !== false,
  );
  const kindsKnown = objects.every(({ kind, base }) => kind !== undefined || base().rendered === false);
  return {
    complete: !mayBeMore && kindsKnown && factsByTag('opaque').length === 0,
    get serviceAccounts() {
      return serviceAccounts();
    },
    get roles() {
      return roles();
    },
    get workloads() {
      return workloads();
    },
  };
}

export function findRenderFailures(factsByTag: FactsByTag, evaluator: TermEvaluator): RenderFailure[] {
  const valueAt = (path: readonly Plain[]): Value => evaluator.evaluate(['values', ...path]);
  const failures = factsByTag('refuses').flatMap(([, condition, ...paths]): RenderFailure[] => {
    if (!certainTruth(evaluator.evaluate(condition))) return [];
    const empty = paths.every((path) => goTruthiness(valueAt(path)) === false);
    return [{ kind: empty ? 'missing' : 'rejected', paths }];
  });
  return [...new Map(failures.map((failure) => [JSON.stringify(failure), failure])).values()];
}
