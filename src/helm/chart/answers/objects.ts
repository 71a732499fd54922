import { compareText, groupBy } from '../../../text/group.ts';
import { textOf } from '../../../value/access.ts';
import type { Plain, Value } from '../../../value/value.ts';
import { stringsOf } from '../plain.ts';
import type { ChartObjects, Fact, Refusal, Release, RenderedField, RenderedObject, Workload } from '../types.ts';
import type { Evaluator } from './evaluate.ts';
import { anyOf, truthOf } from './operators.ts';

const WORKLOAD_KINDS = ['Deployment', 'DaemonSet', 'StatefulSet'] as const;

type Tagged = (tag: string) => readonly Fact[];
type FieldReader = (name: string) => RenderedField;

/** What rests on an unconfirmed default proves nothing. */
const certainTruth = (value: Value): boolean | undefined => (value.assumed ? undefined : truthOf(value));

const orElse = (field: RenderedField, fallback: Value): RenderedField =>
  field.value.kind === 'null' || textOf(field.value) === '' ? { ...field, value: fallback } : field;

function workloadOf(base: RenderedObject, kind: Workload['kind'], field: FieldReader): Workload {
  const deprecated = orElse(field('serviceAccount'), { kind: 'string', value: 'default' });
  const account = orElse(field('serviceAccountName'), deprecated.value);
  return {
    ...base,
    kind,
    serviceAccountName: { ...account, sources: [...account.sources, ...deprecated.sources] },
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

export function objectsOf(tagged: Tagged, evaluator: Evaluator, release: Release): ChartObjects {
  const fieldsById = groupBy(tagged('field'), ([, id]) => id);
  const inOrder = tagged('object').toSorted((a, b) => compareText(JSON.stringify(a), JSON.stringify(b)));
  const candidates = inOrder.map(([, id, kind, condition, ...switches]) => {
    const field: FieldReader = (name) => {
      const [, , , term, ...sources] = fieldsById.get(id)?.find((fact) => fact[2] === name) ?? [];
      return { value: evaluator.evaluate(term), sources: sources.map(stringsOf) };
    };
    const presence = evaluator.evaluate(condition);
    const base: RenderedObject = {
      template: stringsOf([id ?? null])
        .join()
        .replace(/#\d+$/, ''),
      rendered: truthOf(presence),
      assumed: presence.assumed === true,
      switches: switches.map(stringsOf),
      name: field('name'),
      namespace: orElse(field('namespace'), release.namespace),
    };
    return { kind: textOf(evaluator.evaluate(kind)), base, field };
  });
  const objects = candidates.filter(({ field }) => !textOf(field('hook').value)?.startsWith('test'));
  const ofKind = <Kind extends string>(kinds: readonly Kind[]) =>
    objects.flatMap((object) => kinds.filter((kind) => kind === object.kind).map((kind) => ({ ...object, kind })));
  const mayBeMore = tagged('unlisted').some(([, condition]) => certainTruth(evaluator.evaluate(condition)) !== false);
  const kindsKnown = objects.every(({ kind, base }) => kind !== undefined || base.rendered === false);
  return {
    complete: !mayBeMore && kindsKnown && tagged('opaque').length === 0,
    serviceAccounts: ofKind(['ServiceAccount']).map(({ base, field }) => ({
      ...base,
      annotations: field('annotations'),
    })),
    roles: ofKind(['Role', 'ClusterRole']).map(({ base, kind, field }) => ({
      ...base,
      kind,
      ruleSources: field('rules').sources,
    })),
    workloads: ofKind(WORKLOAD_KINDS).map(({ base, kind, field }) => workloadOf(base, kind, field)),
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
