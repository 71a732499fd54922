import { findCoreDnsObjects } from '../../sources/terraform/kubernetes/coredns.ts';
import { flatText, mayMatch } from '../../value/matching.ts';
import { findInstanceImports } from '../../sources/terraform/state-blocks.ts';
import type { Problem } from '../../findings/finding.ts';
import type { FixStep } from '../../findings/intent.ts';
import { code } from '../../text/prose.ts';
import { string, textOf } from '../../value/access.ts';
import type { Value } from '../../value/value.ts';
import { findManagedCoreDns } from './cluster.ts';
import { expectedImportId } from './object-adoption.ts';
import type { TerraformModel, TerraformDeclaration } from '../../sources/terraform/model.ts';
import type { TerraformRule } from '../terraform-rule.ts';

export const corednsImportId: TerraformRule = {
  id: 'coredns-import-id',
  summary: "An `import` block's id does not name the CoreDNS object",
  *check({ model }) {
    yield* checkObjectImports(model);
    yield* checkAddonImports(model);
  },
};

const listImportIds = ({ address }: TerraformDeclaration, { configuration }: TerraformModel): Value[] =>
  findInstanceImports(configuration, address).flatMap((block) => block.attribute('id') ?? []);

/** A manifest's id is a list of fields in any order. */
const sortIdFields = (id: string): string => id.split(',').toSorted().join();

function* checkObjectImports(model: TerraformModel): Generator<Problem> {
  for (const object of findCoreDnsObjects(model.configuration)) {
    if (object.form === 'kubectl') continue;
    const wanted = expectedImportId(object);
    for (const id of listImportIds(object, model)) {
      if (sortIdFields(textOf(id) ?? wanted) === sortIdFields(wanted)) continue;
      const step: FixStep = { kind: 'replace-value', old: id, value: { data: wanted } };
      // Once its import works, a Deployment is rewritten from the resource, which may take DNS down.
      yield describeWrongImportId(object, id, wanted, object.kind === 'Deployment' ? undefined : step);
    }
  }
}

function* checkAddonImports(model: TerraformModel): Generator<Problem> {
  for (const addon of findManagedCoreDns(model)) {
    for (const id of listImportIds(addon, model)) {
      if (mayMatch(string('*:coredns'), id, { wildcards: true })) continue;
      const slash = flatText(id).search(/\/coredns$/);
      const step: FixStep = { kind: 'replace-text', old: id, start: slash, end: slash + 1, text: ':' };
      const namesCluster = slash > 0 && !flatText(id).startsWith('kube-system/');
      yield describeWrongImportId(addon, id, '<cluster>:coredns', namesCluster ? step : undefined);
    }
  }
}

function describeWrongImportId(
  { address, at }: TerraformDeclaration,
  id: Value,
  wanted: string,
  step: FixStep | undefined,
): Problem {
  return {
    address,
    subject: 'id',
    certain: false,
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
