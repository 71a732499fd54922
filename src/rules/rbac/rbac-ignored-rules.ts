import { once } from '../../util/memoize.ts';
import { formatList, joinSentences } from '../../text/prose.ts';
import { formatPathAsCode } from '../common/wording.ts';
import { proposeGrant } from './grant.ts';
import { findRequestsInPatches } from './in-patches.ts';
import { findRequestsInValues } from './in-values.ts';
import type { RbacRequest } from './request.ts';
import { buildChartContract, type ChartContract } from '../../analysis/keys/chart-contract.ts';
import type { TerraformHelmInstall } from '../../sources/terraform/model.ts';
import type { TerraformRule } from '../terraform-rule.ts';

export const rbacIgnoredRules: TerraformRule = {
  id: 'rbac-ignored-rules',
  summary: 'RBAC rules are passed to a release in a way that grants nothing',
  *check({ model }) {
    for (const install of model.installs) {
      if (install.kind !== 'helm') continue;
      const contract = once(() => buildChartContract(install));
      const patches = findRequestsInPatches(install);
      const values = findRequestsInValues(install, contract);
      const requests = [...values, ...patches];
      const [first, ...others] = requests;
      if (!first) continue;

      const chart = values.length > 0 ? contract() : undefined;
      const places = [...new Set(requests.map(({ path }) => (path ? formatPathAsCode(path) : '`patch`')))];
      yield {
        address: install.address,
        subject: 'rules',
        items: places,
        span: first.at,
        related: others.map(({ at }) => ({ message: 'These rules grant nothing either', span: at })),
        covers: requests.flatMap(({ spans }) => spans),
        certain: patches.length > 0 || isCertain(install, chart),
        title: `The RBAC rules in ${formatList(places)} grant nothing`,
        detail: joinSentences(
          chart && explainIgnoredRules(values, chart),
          patches.length > 0 && '`helm_release` has no `patch`, so Terraform refuses this resource.',
          "Use the chart's key for extra rules if it has one, or else bind a role of your own to the release's service account.",
        ),
        intent: proposeGrant(requests, install, model),
      };
    }
  },
};

const isCertain = ({ version }: TerraformHelmInstall, chart: ChartContract | undefined): boolean =>
  chart?.pinned === true && !version?.assumed;

function explainIgnoredRules(requests: readonly RbacRequest[], chart: ChartContract): string {
  if (requests.some(({ path }) => path && chart.schemaForbids(path))) {
    return `The schema of ${chart.label} does not allow them there, so the apply will fail.`;
  }
  const fact = chart.pinned ? `${chart.label} never reads them` : `No known version of ${chart.label} reads them`;
  if (requests.some(({ failsApply }) => failsApply))
    return `${fact}. Helm cannot even parse the value, so the apply will fail.`;
  return `${fact}, so the API server will refuse the requests that they were meant to allow.`;
}
