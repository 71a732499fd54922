import { ASSOCIATION_RESOURCE_TYPE } from '../../sources/terraform/iam/associations.ts';
import { POLICY_ATTACHMENT_TYPES } from '../../sources/terraform/iam/attachments.ts';
import { listDeclaredAccounts } from '../../model/objects.ts';
import { findModuleRename } from '../../sources/terraform/modules/renames.ts';
import type { Problem } from '../../findings/finding.ts';
import type { Intent } from '../../findings/intent.ts';
import { code, joinSentences } from '../../text/prose.ts';
import type { Value } from '../../value/value.ts';
import type { AllowedVersions } from './allowed.ts';
import type { TerraformModel, TerraformInstall } from '../../sources/terraform/model.ts';

/** The outputs that installs, accounts, associations and policy attachments read, and that only earlier versions of the module have. */
export function checkRemovedOutputs(model: TerraformModel, known: ReadonlyMap<string, AllowedVersions>): Problem[] {
  return listOutputReaders(model).flatMap(({ address, symbols }) =>
    symbols.flatMap((symbol): Problem[] => {
      const { reference, origin } = symbol;
      const allowed = reference && known.get(reference.address);
      const [output] = reference?.path ?? [];
      if (!allowed || !origin || typeof output !== 'string') return [];
      const renamed = findModuleRename(allowed.module, 'outputs', output)?.name;
      const isGone = allowed.all.every((facts) => !facts.outputs().includes(output));
      if (!isGone || !(renamed || allowed.someOlderVersion((facts) => facts.outputs().includes(output)))) return [];
      return [
        {
          address,
          subject: `output ${output}`,
          certain: true,
          span: origin,
          title: `The module no longer has the output ${code(output)}`,
          detail: joinSentences(
            `${allowed.label} does not declare it, so Terraform refuses the reference.`,
            renamed ? `It is now ${code(renamed)}.` : "Pin an earlier version, or follow the module's upgrade guide.",
          ),
          intent: renamed === undefined ? undefined : proposeOutputRename(symbol, renamed),
        },
      ];
    }),
  );
}

const proposeOutputRename = (old: Value, name: string): Intent => ({
  title: `Use ${code(name)}`,
  effect: 'It gets the same value under its new name.',
  steps: [{ kind: 'rename-reference', old, name }],
});

function listOutputReaders(model: TerraformModel): { address: string; symbols: Value[] }[] {
  const { installs, configuration } = model;
  const associations = configuration.resources([ASSOCIATION_RESOURCE_TYPE]);
  const grants = [...POLICY_ATTACHMENT_TYPES].flatMap(([type, { role }]) =>
    configuration.resources([type]).map((each) => ({ each, role })),
  );
  return [
    ...installs.map((install) => ({ address: install.address, symbols: listInstallReferences(install) })),
    ...listDeclaredAccounts(model).map(({ address, roleArn }) => ({
      address,
      symbols: collectReferences(roleArn),
    })),
    ...associations.map((each) => ({ address: each.address, symbols: collectReferences(each.attribute('role_arn')) })),
    ...grants.map(({ each, role }) => ({ address: each.address, symbols: collectReferences(each.attribute(role)) })),
  ];
}

function listInstallReferences(install: TerraformInstall): Value[] {
  const roles =
    install.kind === 'managed' ? [install.roleArn, ...install.podIdentities.items.map(({ roleArn }) => roleArn)] : [];
  return [...roles, ...install.values.layers.map(({ tree }) => tree)].flatMap(collectReferences);
}

function collectReferences(value: Value | undefined): Value[] {
  if (value?.kind === 'map') return [...value.entries.values()].flatMap((entry) => collectReferences(entry.value));
  if (value?.kind === 'list') return value.items.flatMap(collectReferences);
  return value?.reference ? [value] : [];
}
