import type { AddressFault } from '../../catalog/types.ts';
import type { ChartChoice } from '../../model/install.ts';
import type { Intent } from '../../findings/intent.ts';
import { code, joinSentences } from '../../text/prose.ts';
import { textOf } from '../../value/access.ts';
import {
  checkGitHubPageAsRepository,
  checkChartName,
  checkFolderNamedLikeChart,
  checkUndeclaredRepository,
} from './unknown-charts.ts';
import type { Rule } from '../rule.ts';

const WORDING: Readonly<Record<AddressFault['kind'], { title: string; cause: string }>> = {
  retired: { title: 'comes from a repository that was shut down', cause: 'Helm can no longer download from it' },
  moved: { title: 'is published in another repository', cause: 'This repository does not hold that version' },
  'missing-oci-scheme': {
    title: `comes from an OCI registry, but its address lacks ${code('oci://')}`,
    cause: 'Helm looks for an index that the registry does not have',
  },
  'repeated-chart-name': {
    title: 'is named twice in its address',
    cause: `Helm appends ${code('chart')} to an OCI ${code('repository')} and finds nothing there`,
  },
};

export const helmChartSource: Rule = {
  id: 'helm-chart-source',
  summary: 'Helm cannot get the chart from the address given',
  *check({ model, catalog }) {
    for (const install of model.installs) {
      if (install.kind !== 'helm') continue;
      yield* checkUndeclaredRepository(install);
      for (const choice of install.choices) {
        const { chart, chartName, repository } = choice;
        yield* checkFolderNamedLikeChart(install, choice);
        if (chart.source === 'none')
          yield* [...checkChartName(install, choice, catalog), ...checkGitHubPageAsRepository(install, choice)];
        if (!chart.addressFault) continue;
        const address = repository && textOf(repository) ? repository : chartName;
        const { title, cause } = WORDING[chart.addressFault.kind];
        const shipping = chart.addressFault.kind === 'moved' ? findChartWithAppVersion(choice) : undefined;
        const needsOtherSyntax = install.options.hasOwnOciSyntax && chart.addressFault.repository?.startsWith('oci://');
        const intent = shipping || needsOtherSyntax ? undefined : proposeRepository(choice, chart.addressFault);
        const home = chart.addressFault.repository ?? chart.chart?.repository;
        const isAssumed = address.assumed || (chart.addressFault.kind === 'moved' && choice.version?.assumed);
        yield {
          address: install.address,
          subject: 'repository',
          certain: !isAssumed,
          span: address.origin ?? install.at,
          title: `${code(chart.name)} ${title}`,
          detail: joinSentences(
            `${cause}, so the release cannot be installed.`,
            home ? `Use ${code(home)}.` : 'Use the address at which the chart is published today.',
            shipping && `If you meant that version of the application, use chart version ${code(shipping)} instead.`,
            hasMoved(chart.addressFault) && !intent && 'Its versions and keys may differ there: check both.',
          ),
          intent,
        };
      }
    }
  },
};

/** Another chart version whose application has the number asked for. Then the version may be at fault, not the address. */
function findChartWithAppVersion({ chart, version }: ChartChoice): string | undefined {
  const bare = (text: string | undefined): string | undefined => text?.replace(/^v/, '');
  const wanted = bare(textOf(version));
  if (!wanted || version?.sensitive) return undefined;
  const shipping = chart.chart?.releases.filter(({ appVersion }) => bare(appVersion) === wanted) ?? [];
  return shipping.some((release) => bare(release.version) === wanted) ? undefined : shipping.at(-1)?.version;
}

const hasMoved = ({ kind }: AddressFault): boolean => kind === 'retired' || kind === 'moved';

/** Proposes the other address only if it serves the requested version, so that the chart's keys stay the same. */
function proposeRepository({ repository, chart }: ChartChoice, fault: AddressFault): Intent | undefined {
  const holdsCredentials = textOf(repository)?.includes('@');
  if (!repository || !fault.repository || holdsCredentials) return undefined;
  const isPinnedThere = chart.version.kind === 'exact' || chart.version.kind === 'misspelt';
  if (hasMoved(fault) && chart.chart && !isPinnedThere) return undefined;
  return {
    title: `Use ${code(fault.repository)}`,
    effect: `Helm downloads the same chart version from ${code(fault.repository)}.`,
    steps: [{ kind: 'replace-value', old: repository, value: { data: fault.repository } }],
  };
}
