import { areAllValueKeysKnown } from '../../analysis/installs/values-completeness.ts';
import type { RequiredValue } from '../../catalog/profile.ts';
import type { HelmInstall } from '../../model/install.ts';
import type { Model } from '../../model/model.ts';
import type { Problem } from '../../findings/finding.ts';
import type { Intent } from '../../findings/intent.ts';
import { code, formatList, joinSentences } from '../../text/prose.ts';
import { startsWithPath, toPlain, valueAt } from '../../value/access.ts';
import { findValueSource } from '../../analysis/installs/value-sources.ts';
import { attributeToUpgrade } from '../common/upgrade.ts';
import { formatPathAsCode } from '../common/wording.ts';
import { withEmptyOutputs } from './empty-outputs.ts';
import { findMissingValues, requiredValueSubject } from './required-values.ts';
import type { Rule } from '../rule.ts';
import { findCandidateVersions, type CandidateVersions } from '../values/chart-versions.ts';
import { groupUnusedKeys } from '../../analysis/keys/unused-keys.ts';

const OUTCOMES: Readonly<Record<RequiredValue['outcome'], string>> = {
  refuses: 'refuses to install',
  'runs-nothing': 'installs without an error and runs nothing',
  crashes: 'installs a controller that exits on start',
};

export const helmMissingValue: Rule = {
  id: 'helm-missing-value',
  summary: 'A value that the chart requires is not set',
  *check(context) {
    for (const install of context.model.installs) {
      if (install.kind === 'helm')
        yield* attributeToUpgrade(install, context, (each) => checkRequiredValues(each, context.model));
    }
  },
};

function checkRequiredValues(install: HelmInstall, model: Model): Problem[] {
  const versions = areAllValueKeysKnown(install) ? findCandidateVersions(install) : undefined;
  if (!versions) return [];
  const values = withEmptyOutputs(install.values.effective, model);
  const requiredValues = versions.findInAllVersions(
    (knowledge) => findMissingValues(knowledge, install, values),
    requiredValueSubject,
  );
  return requiredValues.map((required) => describeMissingValue(required, install, versions, model));
}

function describeMissingValue(
  required: RequiredValue,
  install: HelmInstall,
  { contract, certain }: CandidateVersions,
  model: Model,
): Problem {
  const { paths, outcome } = required;
  const names = formatList(paths.map(formatPathAsCode), 'or');
  const isSwitch = paths.every((path) => {
    const given = valueAt(install.values.effective, path);
    return (given ? toPlain(given) : contract.defaultAt?.(path)) === false;
  });
  const problem: Problem = {
    address: install.address,
    subject: requiredValueSubject(required),
    // A template's conditions can rest on a default too, which leaves no trace in its text.
    certain: certain && !install.mayBePatched && !install.values.layers.some(({ tree }) => tree.assumed),
    span: install.at,
    title: `${names} must be ${isSwitch ? code('true') : 'set'}`,
    detail: `Without it, ${contract.label} ${OUTCOMES[outcome]}.`,
  };
  const withAdvice = (advice: string): Problem => ({ ...problem, detail: joinSentences(problem.detail, advice) });

  const clusterId = paths
    .flatMap((path) => valueAt(install.values.effective, path) ?? [])
    .find((value) => model.isEmptyClusterId(value));
  if (clusterId) {
    const advice = `The EKS module's ${code('cluster_id')} is empty outside Outposts: use ${code('cluster_name')}.`;
    const intent: Intent = {
      title: `Use ${code('cluster_name')}`,
      effect: "The chart gets the cluster's name.",
      steps: [{ kind: 'rename-reference', old: clusterId, name: 'cluster_name' }],
    };
    return { ...withAdvice(advice), span: clusterId.origin ?? install.at, intent };
  }
  const unusedKeys = groupUnusedKeys(install, contract).flatMap((group) => group.unusedKeys);
  const meant = unusedKeys.find(({ to }) => to && paths.some((path) => startsWithPath(path, to)));
  if (meant) {
    const related = [{ message: `${formatPathAsCode(meant.path)} is set here`, span: meant.span }];
    return {
      ...withAdvice(`${formatPathAsCode(meant.path)} is set instead, which this version does not read.`),
      related,
    };
  }
  const [empty] = paths.flatMap((path) => findValueSource(install, path) ?? []);
  if (empty)
    return { ...withAdvice(isSwitch ? 'It is switched off here.' : 'It is set, but to nothing.'), span: empty.span };
  const hasLookalike = unusedKeys.some(({ path }) => /cluster.?name/i.test(path.join()));
  return { ...problem, intent: hasLookalike ? undefined : proposeClusterName(required, install) };
}

function proposeClusterName({ paths, effect }: RequiredValue, install: HelmInstall): Intent | undefined {
  const path = paths.find((each) => each.at(-1) === 'clusterName');
  if (!path || install.chart?.source !== 'catalog') return undefined;
  const { guessed } = install.target();
  const expression = guessed ? undefined : install.clusterExpressions().name;
  if (expression === undefined) return undefined;
  return {
    title: `Set ${formatPathAsCode(path)}`,
    effect: effect ?? 'The chart installs, for the cluster that the Helm provider talks to.',
    steps: [{ kind: 'add-value', install, path, value: { expression } }],
  };
}
