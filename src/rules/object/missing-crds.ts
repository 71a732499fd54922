import { findMissingCrds, type DisabledCrds } from '../../analysis/schemas/api-providers.ts';
import { GITOPS_KINDS } from '../../catalog/unprofiled.ts';
import type { Problem } from '../../findings/finding.ts';
import type { Declaration } from '../../model/declaration.ts';
import { isClusterFullyDeclared, type Model } from '../../model/model.ts';
import type { Manifest } from '../../model/objects.ts';
import { code } from '../../text/prose.ts';
import { groupBy } from '../../util/group.ts';
import { formatInstallLabel, formatObjectLabel, formatPathAsCode } from '../common/wording.ts';
import type { RuleContext } from '../rule.ts';

/** One problem for each release that leaves out the CRDs which objects beside it need. */
export function* reportMissingCrds({ model, catalog }: RuleContext): Generator<Problem> {
  const needs = model.manifests().items.flatMap((manifest) => {
    const disabled = findMissingCrds(manifest, model, catalog);
    return disabled ? [{ manifest, disabled }] : [];
  });
  for (const group of groupBy(needs, ({ disabled }) => disabled.install).values()) {
    const [{ disabled, manifest }] = group;
    const { install, cause } = disabled;
    const isClosed = isClusterFullyDeclared(manifest.target().cluster, model) && !mayRunOtherInstalls(model);
    // Whoever switches the CRDs off usually installs them in another way.
    if (cause.kind !== 'off-by-default' && (!isClosed || cause.value.assumed)) continue;
    if (waitsForCrds([install, ...group.map((need) => need.manifest)], install)) continue;
    if (cause.kind === 'off-by-default' && install.callerMaySupplyValues()) continue;
    if (model.definesClusters && model.unseen.mayBeAppliedByOtherTool(install.name ?? '', 'crd')) continue;

    const certain =
      isClosed &&
      cause.kind === 'off-by-default' &&
      !install.conditional &&
      !install.version?.assumed &&
      install.chart?.version.kind !== 'unknown' &&
      !install.target().guessed &&
      model.installs.every((other) => other.kind !== 'helm' || other.chart?.source === 'catalog') &&
      group.some((need) => !need.manifest.conditional && !need.manifest.target().guessed);
    yield {
      address: install.address,
      subject: 'CRDs',
      certain,
      span: (cause.kind === 'off-by-default' ? undefined : cause.value.origin) ?? install.at,
      title: `${formatInstallLabel(install)} is installed without its CRDs`,
      detail: `${describeCause(disabled)}, and nothing else here installs them, so ${formatObjectLabel(manifest)} cannot be created on a new cluster. ${describeRemedy(disabled)}`,
      related: group.map((need) => ({
        message: `${formatObjectLabel(need.manifest)} needs them`,
        span: need.manifest.at,
      })),
      ...planFix(disabled, certain),
    };
  }
}

/** A dependency such as `module.karpenter_crds` shows where the CRDs come from, though we cannot read it. */
const waitsForCrds = (waiters: readonly Declaration[], { address }: Declaration): boolean =>
  waiters.some((waiter) => waiter.dependencies().some((each) => /crd/i.test(each) && !address.startsWith(each)));

const mayRunOtherInstalls = (model: Model): boolean =>
  model.unseen.scripts().length > 0 || model.manifests().items.some(({ kind }: Manifest) => GITOPS_KINDS.has(kind));

function describeCause({ cause }: DisabledCrds): string {
  if (cause.kind === 'skipped') return 'Helm is told to skip them';
  const key = formatPathAsCode(cause.path);
  return cause.kind === 'switched-off' ? `${key} is false` : `The chart leaves them out unless ${key} is true`;
}

const describeRemedy = ({ cause }: DisabledCrds): string =>
  cause.kind === 'skipped'
    ? 'Stop skipping them, or install them separately.'
    : `Set ${formatPathAsCode(cause.path)} to ${code('true')}, or install them separately.`;

function planFix({ install, cause }: DisabledCrds, certain: boolean): Pick<Problem, 'intent' | 'noFix'> {
  if (!certain || cause.kind !== 'off-by-default')
    return { noFix: 'The CRDs may be installed from elsewhere, and Helm refuses to take over objects that exist.' };
  return {
    intent: {
      title: `Set ${formatPathAsCode(cause.path)}`,
      effect:
        'The release installs and owns the CRDs. If they were installed by hand, Helm refuses until it may adopt them.',
      steps: [{ kind: 'add-value', install, path: cause.path, value: { data: true } }],
    },
  };
}
