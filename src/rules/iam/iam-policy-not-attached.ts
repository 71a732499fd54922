import { code } from '../../text/prose.ts';
import type { Rule } from '../rule.ts';
import { listClusterRoles } from './role-uses.ts';

export const iamPolicyNotAttached: Rule = {
  id: 'iam-policy-not-attached',
  summary: 'A module is given statements for its role without the switch that attaches them',
  *check({ model }) {
    for (const role of listClusterRoles(model)) {
      for (const { input, at, switchName, block, hasStatements, certain } of role.permissions().unattached) {
        const setting = code(`${switchName} = true`);
        const intent = {
          title: `Set ${setting}`,
          effect: `This widens the role by the statements in ${code(input)}.`,
          steps: [{ kind: 'set-attribute', block, name: switchName, value: { data: true } }] as const,
        };
        yield {
          address: role.address,
          subject: input,
          certain,
          span: at,
          title: `The statements in ${code(input)} never reach the role`,
          detail: `The module makes a policy of them only with ${setting}, so AWS will refuse the calls that they are meant to allow. Add that input${hasStatements ? '' : ', and make it true whenever there are statements'}.`,
          ...(hasStatements
            ? { intent }
            : { noFix: 'No fix is offered because there may be no statements, and IAM refuses an empty policy.' }),
        };
      }
    }
  },
};
