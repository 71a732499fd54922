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
import { checkSiblingWebhooks } from './sibling-webhooks.ts';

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
    const { model } = context;
    const needs = listLateNeeds(context).filter((need) => !isKeptApartByTiming(need, model));
    for (const need of needs) {
      const isRace = need.kind === 'webhook' && need.order === 'none';
      const sameWebhook = needs.filter(({ kind, supplier }) => kind === 'webhook' && supplier === need.supplier);
      const fix =
        isRace && sameWebhook.length > MAX_SEPARATE_WEBHOOK_FINDINGS ? {} : proposeDependsOn(need, needs, model);
      // A merged finding would keep only the first fix.
      const cause = fix.intent ? undefined : isRace ? describeSharedWebhook(need) : describeSharedCrds(need, model);
      yield { ...describeNeed(need, context), ...fix, cause };
    }
    yield* checkSiblingWebhooks(context);
  },
};

const formatAddress = ({ address }: Declaration): string => code(stripInstanceKeys(address));

/** No `depends_on` can be put between the parts of a registry module. */
const isInOneCall = ({ waiter, supplier }: LateNeed): boolean =>
  waiter.block.isIndirect && waiter.block.address === supplier.block.address;
const SPLIT_CALL = 'Install that release from a call of its own, and make this call wait for it.';

function describeOrder(need: LateNeed, outcome: string): string {
  const { kind, order, supplier, waiter } = need;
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
  return `${name} ${kind === 'webhook' ? 'installs' : 'creates'} it, and nothing orders the two. ${when}, ${outcome}. ${isInOneCall(need) ? SPLIT_CALL : `Make this wait for ${name}.`}`;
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
  const options = install?.kind === 'helm' ? install.options : undefined;
  // Without the namespace it is the release's own object that is refused, and the tool applies that again.
  const ofRelease = kind === 'namespace' && !object && options?.isDeclaredInNamespace ? true : options?.retries;
  // No retry brings a CRD or a namespace that waits for the very object which fails without it.
  const isDeadlock = order === 'reversed' && !install && (kind === 'crd' || kind === 'namespace');
  const retries =
    !isDeadlock && (ofRelease ?? object?.manifest?.applyMethod.retries ?? context.model.retriesFailures === true);
  return {
    address: waiter.address,
    subject: `${kind} ${name}`.trim(),
    certain: false,
    advisory:
      retries || (order === 'none' && isLikelyInTime(need, context.model)) || isHarmlessClaim(need, context.model),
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
    `calling webhook". Make these parts wait for ${formatAddress(supplier)}, except any that its pods need in order to start.` +
    (supplier.block.isIndirect
      ? ' A part of the same module call can wait only if that release gets a call of its own.'
      : ''),
});

/** A GitOps folder may hold dozens of objects beside the release that defines their kind. */
function describeSharedCrds({ kind, order, supplier, waiter }: LateNeed, model: Model): Problem['cause'] {
  if (kind !== 'crd' || order !== 'reversed' || model.tool !== 'flux' || findInstall(waiter, model)) return undefined;
  const name = formatAddress(supplier);
  return {
    id: supplier.address,
    title: `Several objects come before the CRDs of ${name}`,
    detail: `On a new cluster the apply fails with "no matches for kind", so the release is never installed. Move the objects to a Kustomization that depends on the one with ${name}.`,
  };
}

/** A claim waits for its class, so it does harm only when the class in turn waits for the claim's pods. */
function isHarmlessClaim({ kind, order, waiter }: LateNeed, model: Model): boolean {
  const install = findInstall(waiter, model);
  const waitsForPods = install?.kind !== 'helm' || toBoolean(install.options.wait) !== false;
  return kind === 'storage-class' && (order !== 'reversed' || !waitsForPods);
}

/** Whether the part waits for something slow, a release or compute, that the other does not wait for. */
function startsLater(part: Declaration, other: Declaration, { cluster }: LateNeed, model: Model): boolean {
  const { nodeGroups, fargateProfiles } = cluster.compute();
  const slow = [...model.installs, ...nodeGroups, ...fargateProfiles];
  return slow.some((each) => model.waitsFor(part, each) && !model.waitsFor(other, each));
}

/** Minutes separate the two: an association is there before the pods, or an object before the webhook. */
function isKeptApartByTiming(need: LateNeed, model: Model): boolean {
  const { kind, order, waiter, supplier } = need;
  if (order !== 'none' || (kind !== 'webhook' && kind !== 'association')) return false;
  const [first, second] = kind === 'webhook' ? [waiter, supplier] : [supplier, waiter];
  return startsLater(second, first, need, model) && !startsLater(first, second, need, model);
}

/**
 * A namespace or an association takes a second to create, and a release takes far longer. So the quick one wins the
 * race unless it waits for something slow, provided that the part which needs it is slow or starts late. A webhook is
 * likely to be up by the time that another release has finished.
 */
function isLikelyInTime(need: LateNeed, model: Model): boolean {
  const { kind, waiter, supplier } = need;
  if (kind === 'webhook')
    return model.installs.some((each) => model.waitsFor(waiter, each) && !model.waitsFor(supplier, each));
  if (kind === 'cluster' || kind === 'crd' || findInstall(supplier, model)) return false;
  if (startsLater(supplier, waiter, need, model)) return false;
  return findInstall(waiter, model) !== undefined || startsLater(waiter, supplier, need, model);
}
