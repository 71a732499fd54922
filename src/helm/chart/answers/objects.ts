import { compareText, groupBy } from '../../../text/group.ts';
import { once } from '../../../text/once.ts';
import { textOf } from '../../../value/access.ts';
import { stringsOf } from '../../../value/plain.ts';
import type { Plain, Value } from '../../../value/value.ts';
import type { ChartObjects, Fact, Refusal, Release, RenderedField, RenderedObject, Workload } from '../types.ts';
import type { Evaluator } from './evaluate.ts';
import { anyOf, truthOf } from './operators.ts';

const WORKLOAD_KINDS = ['Deployment', 'DaemonSet', 'StatefulSet'] as const;

type Tagged = (tag: string) => readonly Fact[];
type FieldReader = (name: string) => RenderedField;

interface StoredField {
  readonly term?: Plain;
  readonly sources: readonly string[][];
}

/** What rests on an unconfirmed default proves nothing. */
const certainTruth = (value: Value): boolean | undefined => (value.assumed ? undefined : truthOf(value));

/** Its value is worked out when it is read: most objects of a large chart are switched off. */
function fieldOf(evaluator: Evaluator, { term, sources }: StoredField = { sources: [] }): RenderedField {
  let value: Value | undefined;
  return {
    sources,
    get value() {
      return (value ??= evaluator.evaluate(term));
    },
  };
}

const orElse = (field: RenderedField, fallback: Value): RenderedField =>
  field.value.kind === 'null' || textOf(field.value) === '' ? { value: fallback, sources: field.sources } : field;

/** An object that a template can print, with its stored terms. */
export interface StoredObject {
  readonly template: string;
  readonly kind?: Plain;
  readonly condition?: Plain;
  readonly switches: readonly string[][];
  readonly fields: ReadonlyMap<Plain | undefined, StoredField>;
}

export function storedObjectsOf(tagged: Tagged): StoredObject[] {
  const fieldsById = groupBy(tagged('field'), ([, id]) => id);
  const inOrder = tagged('object').toSorted((a, b) => compareText(JSON.stringify(a), JSON.stringify(b)));
  return inOrder.map(([, id, kind, condition, ...switches]) => ({
    template: typeof id === 'string' ? id.replace(/#\d+$/, '') : '',
    kind,
    condition,
    switches: switches.map(stringsOf),
    fields: new Map(
      fieldsById.get(id)?.map(([, , name, term, ...sources]) => [name, { term, sources: sources.map(stringsOf) }]),
    ),
  }));
}

function accountOf(field: FieldReader): RenderedField {
  const current = field('serviceAccountName');
  const deprecated = field('serviceAccount');
  return {
    sources: [...current.sources, ...deprecated.sources],
    get value() {
      return orElse(current, orElse(deprecated, { kind: 'string', value: 'default' }).value).value;
    },
  };
}

function workloadOf(base: RenderedObject, kind: Workload['kind'], field: FieldReader): Workload {
  return {
    ...base,
    kind,
    serviceAccountName: accountOf(field),
    replicas: field('replicas'),
    podLabels: field('podLabels'),
    nodeSelector: field('nodeSelector'),
    nodeAffinity: field('nodeAffinity'),
    tolerations: field('tolerations'),
    hostNetwork: field('hostNetwork'),
    dnsPolicy: field('dnsPolicy'),
    privileged: anyOf([truthOf(field('privileged').value), truthOf(field('privilegedInit').value)]),
    hostPath: truthOf(field('hostPath').value),
    envSources: [...field('env').sources, ...field('envFrom').sources],
  };
}

/** Each kind of object is worked out when it is first asked for. */
export function objectsOf(
  stored: readonly StoredObject[],
  tagged: Tagged,
  evaluator: Evaluator,
  release: Release,
): ChartObjects {
  const candidates = stored.map(({ template, kind, condition, switches, fields }) => {
    const field: FieldReader = (name) => fieldOf(evaluator, fields.get(name));
    const base = once((): RenderedObject => {
      const presence = evaluator.evaluate(condition);
      return {
        template,
        rendered: truthOf(presence),
        assumed: presence.assumed === true,
        switches,
        name: field('name'),
        namespace: orElse(field('namespace'), release.namespace),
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
  const workloads = once(() => ofKind(WORKLOAD_KINDS).map(({ base, kind, field }) => workloadOf(base(), kind, field)));
  const mayBeMore = tagged('unlisted').some(([, condition]) => certainTruth(evaluator.evaluate(condition)) !== false);
  const kindsKnown = objects.every(({ kind, base }) => kind !== undefined || base().rendered === false);
  return {
    complete: !mayBeMore && kindsKnown && tagged('opaque').length === 0,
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

export function refusalsOf(tagged: Tagged, evaluator: Evaluator): Refusal[] {
  const valueAt = (path: readonly Plain[]): Value => evaluator.evaluate(['values', ...path]);
  const refusals = tagged('refuses').flatMap(([, condition, ...subjects]): Refusal[] => {
    if (!certainTruth(evaluator.evaluate(condition))) return [];
    const paths = subjects.map(stringsOf);
    const empty = paths.every((path) => truthOf(valueAt(path)) === false);
    return [{ kind: empty ? 'missing' : 'rejected', paths }];
  });
  return [...new Map(refusals.map((refusal) => [JSON.stringify(refusal), refusal])).values()];
}
