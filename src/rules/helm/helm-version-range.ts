import { isVersionRange } from '../../analysis/installs/version-range.ts';
import type { ChartChoice } from '../../model/install.ts';
import type { Problem } from '../../findings/finding.ts';
import type { TerraformHelmInstall } from '../../sources/terraform/model.ts';
import type { Intent } from '../../findings/intent.ts';
import { code, joinSentences } from '../../text/prose.ts';
import type { StringValue } from '../../value/value.ts';
import type { TerraformRule } from '../terraform-rule.ts';

export const helmVersionRange: TerraformRule = {
  id: 'helm-version-range',
  summary: 'A chart version is a range, which Helm provider 3 refuses',
  *check({ model }) {
    for (const install of model.installs) {
      if (install.kind !== 'helm' || install.providerMajor !== 3) continue;
      for (const { version, chart } of install.choices) {
        if (version?.kind === 'string' && version.value === '') yield* checkEmptyVersion(install, version);
        if (version?.kind !== 'string' || version.sensitive || !isVersionRange(version.value.trim(), chart.version))
          continue;
        const newest = chart.version.releases.at(-1);
        yield {
          address: install.address,
          subject: 'version',
          certain: !version.assumed,
          span: version.origin ?? install.at,
          title: `The version of ${code(chart.name)} is a range`,
          detail: joinSentences(
            `Helm provider 3 fails the plan with "Planned version is different from configured version" unless ${code('version')} is exact.`,
            `Pin the version that is installed, which ${code('helm list')} shows.`,
            newest && `The newest match in the catalog is ${code(newest.version)}.`,
          ),
          intent: proposePinnedVersion(version, chart),
        };
      }
    }
  },
};

function checkEmptyVersion({ address, at, block, declaredBy }: TerraformHelmInstall, version: StringValue): Problem[] {
  // A registry module may replace an empty version with its own.
  if (block.isIndirect) return [];
  const member = declaredBy.members.find(({ name }) => name === 'version');
  const isLiteral = declaredBy.attributeSourceText('version') === '""';
  const intent: Intent | undefined = member && {
    title: `Remove ${code('version')}`,
    effect: 'The release is not pinned, as it was not with the empty version.',
    steps: [{ kind: 'remove-member', member: member.span }],
  };
  return [
    {
      address,
      subject: 'version',
      certain: !version.assumed && !version.conditional,
      span: version.origin ?? at,
      title: 'The chart version is empty',
      detail: `Helm provider 3 fails the plan with "Planned version is different from configured version" when ${code('version')} is an empty string. Pin a version, or use ${code('null')}.`,
      intent: isLiteral ? intent : undefined,
    },
  ];
}

/** Proposes nothing for a range that reaches past our data, since a pin could downgrade what is running. */
function proposePinnedVersion(old: StringValue, { chart, version }: ChartChoice['chart']): Intent | undefined {
  const newest = version.releases.at(-1)?.version;
  const latest = chart?.releases.findLast((release) => !release.version.includes('-'))?.version;
  if (newest === undefined || newest === latest || newest.includes('-') || old.value.includes('||')) return undefined;
  return {
    title: `Pin chart version ${code(newest)}`,
    effect: `Installs chart ${code(newest)}, the newest known match. A release that runs another version changes to it.`,
    steps: [{ kind: 'replace-value', old, value: { data: newest } }],
  };
}
