import { listItems } from '../eks/collections.ts';
import { listWorkloadPods } from '../eks/installs/workloads.ts';
import type { Install } from '../eks/model.ts';
import { TAINT_EFFECTS } from '../eks/scheduling/taints.ts';
import type { Problem } from '../findings/finding.ts';
import { groupBy } from '../text/group.ts';
import { code, formatList } from '../text/prose.ts';
import { spanKey } from '../text/span.ts';
import { formatPath, valueAt } from '../value/access.ts';
import type { Value } from '../value/value.ts';
import { findValuesByKey } from './common/given.ts';
import { normaliseName } from './common/similar.ts';
import type { Rule } from './rule.ts';

const ACCEPTED = {
  effect: TAINT_EFFECTS,
  operator: ['Exists', 'Equal', 'Lt', 'Gt'],
};

export const schedulingInvalidToleration: Rule = {
  id: 'scheduling-invalid-toleration',
  summary: 'Kubernetes does not accept this toleration',
  *check({ model }) {
    for (const install of model.installs) {
      if (findValuesByKey(install, /tolerations$/i).length === 0) continue;
      const problems = listWorkloadPods(install).flatMap(({ tolerations: { value, sources } }) =>
        listItems(value).items.flatMap((toleration, at) =>
          checkToleration(install, toleration, formatPath([...(sources[0] ?? []), at])),
        ),
      );
      // One list may feed several workloads.
      for (const [first] of groupBy(problems, ({ span }) => spanKey(span)).values()) yield first;
    }
  },
};

function checkToleration(install: Install, toleration: Value, path: string): Problem[] {
  return Object.entries(ACCEPTED).flatMap(([field, accepted]): Problem[] => {
    const old = valueAt(toleration, [field]);
    if (old?.kind !== 'string' || !old.origin || old.sensitive) return [];
    // A chart may pass its tolerations through `tpl`.
    if (old.value === '' || old.value.includes('{{') || accepted.includes(old.value)) return [];
    const meant = accepted.find((name) => [normaliseName(name), `${normaliseName(name)}s`].includes(normaliseName(old.value)));
    const advice = meant ? `It spells this ${code(meant)}.` : `It takes ${formatList(accepted.map(code), 'or')}.`;
    return [
      {
        address: install.address,
        subject: `${path}.${field}`,
        severity: old.assumed || old.conditional ? 'warning' : 'error',
        span: old.origin,
        covers: [old.origin],
        title: `${code(old.value)} is not a toleration's ${field}`,
        detail: `Kubernetes will refuse the workload, so the install fails. ${advice}`,
        intent:
          meant === undefined
            ? undefined
            : {
                title: `Write ${code(meant)}`,
                effect: 'The workload is accepted, and its pods may run on nodes with that taint.',
                steps: [{ kind: 'replace-value', old, value: { data: meant } }],
              },
      },
    ];
  });
}
