import { ASSOCIATION } from '../../eks/iam/associations.ts';
import { GRANTS } from '../../eks/iam/node-roles.ts';
import { declaredAccounts } from '../../eks/kubernetes/service-accounts.ts';
import type { Install, Model } from '../../eks/model.ts';
import { renameOf } from '../../eks/modules/renames.ts';
import type { Problem } from '../../findings/finding.ts';
import type { Intent } from '../../findings/intent.ts';
import { code, sentences } from '../../text/prose.ts';
import type { Value } from '../../value/value.ts';
import type { Allowed } from './allowed.ts';

/** The outputs that installs, accounts, associations and policy attachments read, and that only earlier versions of the module have. */
export function droppedOutputs(model: Model, known: ReadonlyMap<string, Allowed>): Problem[] {
  return readersIn(model).flatMap(({ address, symbols }) =>
    symbols.flatMap((symbol): Problem[] => {
      const { reference, origin } = symbol;
      const allowed = reference && known.get(reference.address);
      const [output] = reference?.path ?? [];
      if (!allowed || !origin || typeof output !== 'string') return [];
      const renamed = renameOf(allowed.module, 'outputs', output)?.name;
      const isGone = allowed.all.every((facts) => !facts.outputs().includes(output));
      if (!isGone || !(renamed || allowed.formerly((facts) => facts.outputs().includes(output)))) return [];
      return [
        {
          address,
          subject: `output ${output}`,
          severity: 'error',
          span: origin,
          title: `The module no longer has the output ${code(output)}`,
          detail: sentences(
            `${allowed.label} does not declare it, so Terraform refuses the reference.`,
            renamed ? `It is now ${code(renamed)}.` : "Pin an earlier version, or follow the module's upgrade guide.",
          ),
          intent: renamed === undefined ? undefined : renaming(symbol, renamed),
        },
      ];
    }),
  );
}

const renaming = (old: Value, name: string): Intent => ({
  title: `Use ${code(name)}`,
  effect: 'It gets the same value under its new name.',
  steps: [{ kind: 'rename-reference', old, name }],
});

function readersIn({ installs, configuration }: Model): { address: string; symbols: Value[] }[] {
  const associations = configuration.resources([ASSOCIATION]);
  const grants = [...GRANTS].flatMap(([type, { role }]) =>
    configuration.resources([type]).map((each) => ({ each, role })),
  );
  return [
    ...installs.map((install) => ({ address: install.address, symbols: symbolsOf(install) })),
    ...declaredAccounts(configuration).map(({ address, roleArn }) => ({ address, symbols: symbolsIn(roleArn) })),
    ...associations.map((each) => ({ address: each.address, symbols: symbolsIn(each.attribute('role_arn')) })),
    ...grants.map(({ each, role }) => ({ address: each.address, symbols: symbolsIn(each.attribute(role)) })),
  ];
}

function symbolsOf(install: Install): Value[] {
  const roles =
    install.kind === 'managed' ? [install.roleArn, ...install.podIdentities.items.map(({ roleArn }) => roleArn)] : [];
  return [...roles, ...install.values.layers.map(({ tree }) => tree)].flatMap(symbolsIn);
}

function symbolsIn(value: Value | undefined): Value[] {
  if (value?.kind === 'map') return [...value.entries.values()].flatMap((entry) => symbolsIn(entry.value));
  if (value?.kind === 'list') return value.items.flatMap(symbolsIn);
  return value?.reference ? [value] : [];
}
