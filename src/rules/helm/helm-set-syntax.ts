import type { Problem } from '../../findings/finding.ts';
import { code } from '../../text/prose.ts';
import { findSetFaults } from './sets/faults.ts';
import { fixForSetFault } from './sets/fixes.ts';
import type { TerraformHelmInstall } from '../../sources/terraform/model.ts';
import type { TerraformRule } from '../terraform-rule.ts';

export const helmSetSyntax: TerraformRule = {
  id: 'helm-set-syntax',
  summary: 'Helm reads a `set` entry differently from how it was meant',
  readsSubcharts: true,
  *check(context) {
    for (const install of context.model.installs) {
      if (install.kind !== 'helm') continue;
      for (const fault of findSetFaults(install)) {
        const { path: _path, meant: _meant, intent: _intent, ...problem } = fault;
        yield { ...problem, address: install.address, ...fixForSetFault(fault, install, context) };
      }
      yield* checkUnsentWriteOnlySets(install);
    }
  },
};

function checkUnsentWriteOnlySets({ address, declaredBy, unsentSets }: TerraformHelmInstall): Problem[] {
  const member = declaredBy.members.find(({ name }) => name === 'set_wo');
  if (!member || unsentSets.length === 0) return [];
  const revision = declaredBy.attribute('set_wo_revision');
  const missing = revision ? `a ${code('set_wo_revision')} above 0` : code('set_wo_revision');
  return [
    {
      address,
      subject: 'set_wo',
      certain: !revision?.assumed,
      span: member.nameSpan,
      title: `${code('set_wo')} has no effect without ${missing}`,
      detail: 'The provider sends these values only when the revision goes up. Set it, and raise it with each change.',
      intent: revision
        ? undefined
        : {
            title: `Set ${code('set_wo_revision')}`,
            effect: 'The write-only values reach the release on the next apply.',
            steps: [{ kind: 'set-attribute', block: declaredBy.span, name: 'set_wo_revision', value: { data: 1 } }],
          },
    },
  ];
}
