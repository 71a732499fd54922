import { listServiceAccounts, findDeclaredAccount, type InstallAccount } from '../../analysis/installs/accounts.ts';
import { listDeclaredAccounts, type DeclaredAccount } from '../../model/objects.ts';
import type { Model } from '../../model/model.ts';
import { isCertainlyOff } from '../../model/declaration.ts';
import type { Problem } from '../../findings/finding.ts';
import { code } from '../../text/prose.ts';
import { formatPath, valueAt } from '../../value/access.ts';
import { readableName } from '../common/wording.ts';
import type { Rule } from '../rule.ts';
import { mayBeAdopted } from './adoption.ts';

export const duplicateServiceAccount: Rule = {
  id: 'duplicate-service-account',
  summary: 'Terraform and the chart both create the service account',
  *check({ model }) {
    if (listDeclaredAccounts(model).length === 0) return;
    for (const install of model.installs) {
      const takesOwnership = install.kind === 'helm' && install.options.takeOwnership;
      if (install.conditional || (takesOwnership && !isCertainlyOff(takesOwnership))) continue;
      for (const account of listServiceAccounts(install)) {
        const duplicate = account.created ? findDeclaredAccount(account, model) : undefined;
        if (!duplicate || duplicate.conditional || mayBeAdopted(duplicate) || duplicate.isImported?.()) continue;
        if (install.kind === 'managed') {
          yield* checkCreatedAfterAddon(account, duplicate, model);
          continue;
        }
        // kubectl can apply over an existing object, so this fails only if kubectl creates the account before Helm
        // does.
        if (duplicate.applyMethod.appliesOverExisting && !model.waitsFor(install, duplicate)) continue;
        const switchPath = account.namePath && [...account.namePath.slice(0, -1), 'create'];
        const written = switchPath && valueAt(install.values.effective, switchPath);
        if (!written && install.callerMaySupplyValues()) continue;
        const chartSwitch = switchPath ? `set ${code(formatPath(switchPath))} to false` : "switch off the chart's";
        const isAssumed = [install, duplicate, account.name, duplicate.name].some(({ assumed }) => assumed);
        yield {
          address: install.address,
          subject: duplicate.address,
          certain: account.certain && !isAssumed,
          span: written?.origin ?? install.at,
          title: `The service account ${code(readableName(account.name))} is created twice`,
          detail:
            `The chart creates it, and so does ${code(duplicate.address)}. Whichever comes second will fail: Helm does not ` +
            `take over an object that it did not make. Remove that resource, or ${chartSwitch} and keep the account's name.`,
          related: [{ message: 'Terraform creates it here', span: duplicate.at }],
        };
      }
    }
  },
};

/** EKS can take over an existing account, so we report only an account that is created after the add-on. */
function checkCreatedAfterAddon(
  { install, name }: InstallAccount,
  duplicate: DeclaredAccount,
  model: Model,
): Problem[] {
  if (duplicate.applyMethod.appliesOverExisting || !model.waitsFor(duplicate, install)) return [];
  return [
    {
      address: install.address,
      subject: duplicate.address,
      certain: false,
      span: duplicate.at,
      title: `The service account ${code(readableName(name))} is created twice`,
      detail:
        'The add-on has created it by then, so the apply fails unless it is in state. Remove this resource, and give ' +
        'the role to the add-on as `service_account_role_arn`.',
      related: [{ message: 'This add-on creates it', span: install.at }],
    },
  ];
}
