import { coreDnsObjects } from '../eks/kubernetes/coredns.ts';
import { flatText, mayMatch } from '../eks/matching.ts';
import type { Model } from '../eks/model.ts';
import type { Part } from '../eks/part.ts';
import { importsAt } from '../eks/state-blocks.ts';
import type { Problem } from '../findings/finding.ts';
import type { Step } from '../findings/intent.ts';
import { code } from '../text/prose.ts';
import { string, textOf } from '../value/access.ts';
import type { Value } from '../value/value.ts';
import { managedCoreDns } from './coredns/cluster.ts';
import { importIdOf } from './coredns/object-adoption.ts';
import type { Rule } from './rule.ts';

export const corednsImportId: Rule = {
  id: 'coredns-import-id',
  summary: "An `import` block's id does not name the CoreDNS object",
  *check({ model }) {
    yield* ofObjects(model);
    yield* ofAddons(model);
  },
};

const idsOf = ({ address }: Part, { configuration }: Model): Value[] =>
  importsAt(configuration, address).flatMap((block) => block.attribute('id') ?? []);

/** A manifest's id is a list of fields in any order. */
const fieldsOf = (id: string): string => id.split(',').toSorted().join();

function* ofObjects(model: Model): Generator<Problem> {
  for (const object of coreDnsObjects(model.configuration)) {
    if (object.form === 'kubectl') continue;
    const wanted = importIdOf(object);
    for (const id of idsOf(object, model)) {
      if (fieldsOf(textOf(id) ?? wanted) === fieldsOf(wanted)) continue;
      const step: Step = { kind: 'replace-value', old: id, value: { data: wanted } };
      // Once its import works, a Deployment is rewritten from the resource, which may take DNS down.
      yield problemOf(object, id, wanted, object.kind === 'Deployment' ? undefined : step);
    }
  }
}

function* ofAddons(model: Model): Generator<Problem> {
  for (const addon of managedCoreDns(model)) {
    for (const id of idsOf(addon, model)) {
      if (mayMatch(string('*:coredns'), id, { wildcards: true })) continue;
      const slash = flatText(id).search(/\/coredns$/);
      const step: Step = { kind: 'replace-text', old: id, start: slash, end: slash + 1, text: ':' };
      const namesCluster = slash > 0 && !flatText(id).startsWith('kube-system/');
      yield problemOf(addon, id, '<cluster>:coredns', namesCluster ? step : undefined);
    }
  }
}

function problemOf({ address, at }: Part, id: Value, wanted: string, step: Step | undefined): Problem {
  return {
    address,
    subject: 'id',
    severity: 'warning',
    span: id.origin ?? at,
    title: 'This import does not name CoreDNS as the provider expects',
    detail: `Unless the resource is in state already, the plan fails. The id is ${code(wanted)}.`,
    related: [{ message: 'It imports this', span: at }],
    intent: step && {
      title: 'Correct the id',
      effect: 'Terraform adopts it, and the apply overwrites its live settings with those written here.',
      steps: [step],
    },
  };
}
