import { code, formatList } from '../../text/prose.ts';
import { nonSensitiveText, valueAt } from '../../value/access.ts';
import { mayMatch } from '../../value/matching.ts';
import { describeValue } from '../../value/strings.ts';
import { listRoleUses } from '../iam/role-uses.ts';
import type { Rule } from '../rule.ts';

export const nodeMissingQueue: Rule = {
  id: 'node-missing-queue',
  summary: 'Karpenter is given an interruption queue that nothing creates',
  *check({ model, otherUnits }) {
    // Where the controller's role is made outside the repository, so most likely is the queue.
    const installs = new Map(listRoleUses(model).map(({ install, profile }) => [install, profile]));
    for (const [install, { queuePaths = [] }] of installs) {
      const [written] = queuePaths.flatMap((path) => valueAt(install?.values.effective, path) ?? []);
      if (!install || install.conditional || !written || written.kind === 'null') continue;
      const infrastructure = model.infrastructure?.(install.target().cluster, otherUnits);
      const name = infrastructure?.fillIn(written);
      const text = nonSensitiveText(name);
      const queues = text ? infrastructure?.queueNames() : undefined;
      if (!name || !text || !queues || queues.some((queue) => mayMatch(queue, name))) continue;
      const names = formatList(queues.map((queue) => code(describeValue(queue))));
      yield {
        address: install.address,
        subject: 'queue',
        // Somebody may have made the queue by hand.
        certain: false,
        span: install.at,
        title: `Nothing creates the interruption queue ${code(text)}`,
        detail: `The controller cannot find the queue, so it will not drain nodes before they are interrupted, and some versions exit. ${queues.length > 0 ? `Name a queue that is created, such as ${names}.` : 'Create the queue and its event rules, or remove the value.'}`,
        related: written.origin ? [{ message: 'The name comes from here', span: written.origin }] : [],
      };
    }
  },
};
