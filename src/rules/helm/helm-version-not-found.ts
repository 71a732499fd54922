import compare from 'semver/functions/compare.js';
import coerce from 'semver/functions/coerce.js';
import type { ChartRelease } from '../../catalog/types.ts';
import type { ChartChoice } from '../../model/install.ts';
import type { Intent } from '../../findings/intent.ts';
import { code, formatList } from '../../text/prose.ts';
import type { StringValue } from '../../value/value.ts';
import type { Rule } from '../rule.ts';

export const helmVersionNotFound: Rule = {
  id: 'helm-version-not-found',
  summary: 'The chart has no such version',
  *check({ model }) {
    for (const install of model.installs) {
      for (const { version, chart } of install.kind === 'helm' ? install.choices : []) {
        if (version?.kind !== 'string' || version.sensitive || chart.addressFault) continue;
        const found = explainMissingVersion(version, chart);
        if (!found) continue;
        yield {
          address: install.address,
          subject: 'version',
          certain: !version.assumed,
          span: version.origin ?? install.at,
          title: `${code(chart.name)} has no chart version ${code(version.value)}`,
          detail: `Helm will not find it, so the release cannot be installed. ${found.advice}`,
          intent: found.intent,
        };
      }
    }
  },
};

function explainMissingVersion(
  version: StringValue,
  chart: ChartChoice['chart'],
): { advice: string; intent?: Intent } | undefined {
  const { kind, releases } = chart.version;
  const newest = releases.at(-1);
  const proposeVersion = ({ version: data }: ChartRelease, effect: string): Intent => ({
    title: `Use chart version ${code(data)}`,
    effect,
    steps: [{ kind: 'replace-value', old: version, value: { data } }],
  });
  if (kind === 'app-version' && newest) {
    const charts = formatList(releases.map((release) => code(release.version)));
    const shipping = releases.length > 1 ? `charts ${charts} ship` : `chart ${charts} ships`;
    return {
      advice: `${code(version.value)} is the version of the application, which ${shipping}.`,
      intent: proposeVersion(
        newest,
        `The next apply installs the application at ${code(newest.appVersion ?? version.value)}.`,
      ),
    };
  }
  if (kind === 'misspelt' && newest) {
    return {
      advice: `An OCI tag must match exactly, and this one is published as ${code(newest.version)}.`,
      intent: proposeVersion(newest, 'The next apply finds the chart and installs it.'),
    };
  }
  if (kind !== 'absent') return undefined;
  const nearby = findNearestVersions(version.value, chart.chart?.releases ?? []).map(code);
  return {
    advice: nearby.length > 0 ? `The nearest published: ${formatList(nearby)}.` : 'Choose a published version.',
  };
}

function findNearestVersions(wanted: string, releases: readonly ChartRelease[]): string[] {
  const target = coerce(wanted);
  const stable = releases.map(({ version }) => version).filter((version) => !version.includes('-'));
  const above = stable.findIndex((version) => target && compare(coerce(version) ?? '0.0.0', target) > 0);
  return above < 0 ? stable.slice(-1) : stable.slice(Math.max(above - 1, 0), above + 1);
}
