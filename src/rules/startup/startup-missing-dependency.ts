import type { Need } from '../../analysis/objects/needs.ts';
import type { Problem } from '../../findings/finding.ts';
import { stripInstanceKeys, type Declaration } from '../../model/declaration.ts';
import type { Model } from '../../model/model.ts';
import { code, joinSentences } from '../../text/prose.ts';
import { toBoolean } from '../../value/access.ts';
import { formatInstallLabel, formatObjectLabel } from '../common/wording.ts';
import type { Rule, RuleContext } from '../rule.ts';
import { proposeDependsOn } from './depends-on.ts';
import { findInstall, listLateNeeds, type LateNeed } from './late-needs.ts';

/** More findings about one webhook than this are reported as one. */
const MAX_SEPARATE_WEBHOOK_FINDINGS = 2;

const WORDING: Readonly<Record<Need['kind'], (name: string) => { thing: string; outcome: string }>> = {
  crd: (kind) => ({ thing: `the CRD for ${code(kind)}`, outcome: 'the apply fails with "no matches for kind"' }),
  namespace: (name) => ({
    thing: `the namespace ${code(name)}`,
    outcome: 'the apply fails with "namespace not found"',
  }),
  'storage-class': (name) => ({
    thing: `the storage class ${code(name)}`,
    outcome: 'the claim stays pending, and so do its pods, until the class exists',
  }),
  webhook: (kind) => ({
    thing: `the webhook that checks each ${code(kind)}`,
    outcome: 'the apply fails with "failed calling webhook"',
  }),
  association: (account) => ({
    thing: `the Pod Identity association of ${code(account)}`,
    outcome: 'the pods have no AWS credentials until somebody restarts them',
  }),
  cluster: () => ({ thing: 'the cluster', outcome: 'the apply fails with "No cluster found"' }),
};

export const startupMissingDependency: Rule = {
  id: 'startup-missing-dependency',
  summary: 'Something does not wait for the CRD, namespace, webhook or other part that it needs',
  *check(context) {
    // Pods start minutes after an association that waits for less than they do.
    const needs = listLateNeeds(context).filter(
      (need) => need.kind !== 'association' || need.order !== 'none' || findLaterStarter(need, context) !== need.waiter,
    );
    for (const need of needs) {
      const sameWebhook = needs.filter(({ kind, supplier }) => kind === 'webhook' && supplier === need.supplier);
      const isOneOfMany = need.kind === 'webhook' && sameWebhook.length > MAX_SEPARATE_WEBHOOK_FINDINGS;
      yield {
        ...describeNeed(need, context),
        ...(isOneOfMany ? { cause: describeSharedWebhook(need) } : proposeDependsOn(need, needs, context.model)),
      };
    }
  },
};

const formatAddress = ({ address }: Declaration): string => code(stripInstanceKeys(address));

function describeOrder({ kind, order, supplier, waiter }: LateNeed, outcome: string): string {
  const name = formatAddress(supplier);
  if (order === 'early') {
    return `${name} does not wait for its pods, so the webhook may not answer yet, and then ${outcome}. Let that release wait.`;
  }
  if (order === 'reversed') {
    return `${name} creates it only afterwards, so on a new cluster ${outcome}. Make this wait for ${name}, and not the other way round.`;
  }
  if (name === formatAddress(waiter)) {
    return `Another instance of the same block creates it, and instances have no order. Whenever this one comes first, ${outcome}. Give the two separate blocks.`;
  }
  const when = kind === 'webhook' ? 'Whenever this comes while its pods are starting' : 'Whenever this comes first';
  return `${name} creates it, and nothing orders the two. ${when}, ${outcome}. Make this wait for ${name}.`;
}

function describeNeed(need: LateNeed, context: RuleContext): Problem {
  const { kind, name, waiter, supplier, object, order } = need;
  const { thing, outcome } = WORDING[kind](name);
  const install = findInstall(waiter, context.model);
  const label = install
    ? formatInstallLabel(install)
    : object
      ? `The ${formatObjectLabel(object)}`
      : formatAddress(waiter);
  const ofRelease = install?.kind === 'helm' ? install.options.retries : undefined;
  // No retry brings a CRD or a namespace that waits for the very object which fails without it.
  const isDeadlock = order === 'reversed' && !install && (kind === 'crd' || kind === 'namespace');
  const retries =
    !isDeadlock && (ofRelease ?? object?.manifest?.applyMethod.retries ?? context.model.retriesFailures === true);
  return {
    address: waiter.address,
    subject: `${kind} ${name}`.trim(),
    certain: false,
    advisory: retries || (order === 'none' && isLikelyInTime(need, context)) || isHarmlessClaim(need, context.model),
    span: need.at,
    title: `${label} does not wait for ${thing}`,
    detail: joinSentences(
      describeOrder(need, outcome),
      retries && 'The tool tries again, so this may only cause a delay.',
    ),
    related: [{ message: kind === 'webhook' ? 'This installs the webhook' : 'This creates it', span: supplier.at }],
  };
}

const describeSharedWebhook = ({ supplier, name }: LateNeed): Problem['cause'] => ({
  id: supplier.address,
  title: `Several parts do not wait for the webhook of ${formatAddress(supplier)}`,
  detail:
    `While its pods are starting, the webhook refuses each new ${code(name)}, so a first apply can fail with "failed ` +
    `calling webhook". Make these parts wait for ${formatAddress(supplier)}, except any that its pods need in order to start.`,
});

/** A claim waits for its class, so it does harm only when the class in turn waits for the claim's pods. */
function isHarmlessClaim({ kind, order, waiter }: LateNeed, model: Model): boolean {
  const install = findInstall(waiter, model);
  const waitsForPods = install?.kind !== 'helm' || toBoolean(install.options.wait) !== false;
  return kind === 'storage-class' && (order !== 'reversed' || !waitsForPods);
}

/**
 * A namespace or an association takes a second to create, and a release or a node group takes far longer. So the quick
 * one wins the race unless it waits for something slow, provided that the part which needs it is slow or starts late.
 */
function isLikelyInTime(need: LateNeed, context: RuleContext): boolean {
  const { kind, waiter, supplier } = need;
  if (kind === 'cluster' || kind === 'crd' || findInstall(supplier, context.model)) return false;
  const later = findLaterStarter(need, context);
  return later ? later === waiter : findInstall(waiter, context.model) !== undefined;
}

/** The supplier or else the waiter, if it waits for something slow that the other does not. */
function findLaterStarter({ waiter, supplier, cluster }: LateNeed, { model }: RuleContext): Declaration | undefined {
  const { nodeGroups, fargateProfiles } = cluster.compute();
  const slow = [...model.installs, ...nodeGroups, ...fargateProfiles];
  const startsLater = (part: Declaration, other: Declaration): boolean =>
    slow.some((each) => model.waitsFor(part, each) && !model.waitsFor(other, each));
  return startsLater(supplier, waiter) ? supplier : startsLater(waiter, supplier) ? waiter : undefined;
}
