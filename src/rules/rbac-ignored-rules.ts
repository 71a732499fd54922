import type { HelmInstall } from '../eks/model.ts';
import { once } from '../text/once.ts';
import { listOf, sentences } from '../text/prose.ts';
import { pathCode } from './common/wording.ts';
import { grantIntent } from './rbac/grant.ts';
import { requestsInPatches } from './rbac/in-patches.ts';
import { requestsInValues } from './rbac/in-values.ts';
import type { Request } from './rbac/request.ts';
import type { Rule } from './rule.ts';
import { chartReaderOf, type ChartReader } from './values/chart-reader.ts';

export const rbacIgnoredRules: Rule = {
  id: 'rbac-ignored-rules',
  summary: 'RBAC rules are passed to a release in a way that grants nothing',
  *check({ model }) {
    for (const install of model.installs) {
      if (install.kind !== 'helm') continue;
      const reader = once(() => chartReaderOf(install));
      const patches = requestsInPatches(install);
      const values = requestsInValues(install, reader);
      const requests = [...values, ...patches];
      const [first, ...others] = requests;
      if (!first) continue;

      const chart = values.length > 0 ? reader() : undefined;
      const places = [...new Set(requests.map(({ path }) => (path ? pathCode(path) : '`patch`')))];
      yield {
        address: install.address,
        subject: 'rules',
        items: places,
        span: first.at,
        related: others.map(({ at }) => ({ message: 'These rules grant nothing either', span: at })),
        covers: requests.flatMap(({ spans }) => spans),
        severity: patches.length > 0 || isCertain(install, chart) ? 'error' : 'warning',
        title: `The RBAC rules in ${listOf(places)} grant nothing`,
        detail: sentences(
          chart && whyUnread(values, chart),
          patches.length > 0 && '`helm_release` has no `patch`, so Terraform refuses this resource.',
          "Use the chart's key for extra rules if it has one, or else bind a role of your own to the release's service account.",
        ),
        intent: grantIntent(requests, install, model),
      };
    }
  },
};

const isCertain = ({ version }: HelmInstall, chart: ChartReader | undefined): boolean =>
  chart?.pinned === true && !version?.assumed;

function whyUnread(requests: readonly Request[], chart: ChartReader): string {
  if (requests.some(({ path }) => path && chart.rejects(path))) {
    return `The schema of ${chart.label} does not allow them there, so the apply will fail.`;
  }
  const fact = chart.pinned ? `${chart.label} never reads them` : `No known version of ${chart.label} reads them`;
  if (requests.some(({ failsApply }) => failsApply))
    return `${fact}. Helm cannot even parse the value, so the apply will fail.`;
  return `${fact}, so the API server will refuse the requests that they were meant to allow.`;
}
