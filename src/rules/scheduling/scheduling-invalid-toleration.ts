import { listItems } from '../../value/collections.ts';
import { listWorkloadPods } from '../../analysis/installs/workloads.ts';
import type { Install } from '../../model/install.ts';
import { TAINT_EFFECTS } from '../../analysis/scheduling/taints.ts';
import type { Problem } from '../../findings/finding.ts';
import { groupBy } from '../../util/group.ts';
import { code, formatList } from '../../text/prose.ts';
import { spanKey } from '../../text/span.ts';
import { formatPath, valueAt } from '../../value/access.ts';
import type { Value } from '../../value/value.ts';
import { findValuesByKey } from '../../analysis/installs/value-sources.ts';
import { normaliseName } from '../../text/similar.ts';
import type { Rule } from '../rule.ts';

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
    const meant = accepted.find((name) =>
      [normaliseName(name), `${normaliseName(name)}s`].includes(normaliseName(old.value)),
    );
    const advice = meant ? `It spells this ${code(meant)}.` : `It takes ${formatList(accepted.map(code), 'or')}.`;
    return [
      {
        address: install.address,
        subject: `${path}.${field}`,
        certain: !old.assumed && !old.conditional,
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
