// Finds the needs that nothing orders before the part that has them.
import { findNewestChartKnowledge } from '../../analysis/installs/rendering.ts';
import { findProfile } from '../../catalog/find-profile.ts';
import { listNeeds, type Need } from '../../analysis/objects/needs.ts';
import { isOffByDefault, stripInstanceKeys, type Declaration } from '../../model/declaration.ts';
import type { HelmInstall, Install } from '../../model/install.ts';
import type { Model } from '../../model/model.ts';
import { groupBy } from '../../util/group.ts';
import { toBoolean } from '../../value/access.ts';
import type { RuleContext } from '../rule.ts';

export interface LateNeed extends Need {
  readonly supplier: Declaration;
  /**
   * `none`: either may come first. `reversed`: the supplier waits for the part that needs it.
   * `early`: the order is right, but the supplier counts as done before its pods are ready.
   */
  readonly order: 'none' | 'reversed' | 'early';
}

export const findInstall = ({ address }: Declaration, model: Model): Install | undefined =>
  model.installs.find((install) => install.address === address);

const isUnread = (release: HelmInstall): boolean =>
  !findNewestChartKnowledge(release) || findProfile(release)?.createsNamespaces === true;

/** Whether what the need waits for includes something that we cannot read, and that may therefore supply it. */
function waitsForUnread({ waiter, kind }: Need, model: Model): boolean {
  if (kind === 'webhook' || kind === 'cluster') return false;
  const releases = model.installs.filter((install) => install.kind === 'helm' && isUnread(install));
  const unread = kind === 'association' ? [] : [...releases, ...model.manifests().unread];
  return [...unread, ...model.unseen.scripts()].some(
    (part) => part.address !== waiter.address && model.mayWaitFor(waiter, part),
  );
}

function isAlreadyApplied(need: Need, { base }: RuleContext): boolean {
  const { definition } = need.cluster;
  const before = base?.model;
  const cluster = definition
    ? before?.clusters().find((each) => each.definition?.address === definition.address)
    : need.cluster;
  if (!before || !cluster) return false;
  return need.findSuppliers(before, cluster).some(({ part }) => !isOffByDefault(part));
}

/** A registry module chooses for itself whether its releases wait, and goes on working for a while after them. */
function returnsBeforeReady(supplier: Declaration, model: Model): boolean {
  const install = findInstall(supplier, model);
  return install?.kind === 'helm' && !install.block.isIndirect && toBoolean(install.options.wait) === false;
}

function findLateSuppliers(need: Need, { model }: RuleContext): LateNeed[] {
  const { waiter, kind, cluster } = need;
  const suppliers = need.findSuppliers(model, cluster);
  const isAwaited = (part: Declaration): boolean => part.address === waiter.address || model.mayWaitFor(waiter, part);
  const isOnCluster = (part: Declaration): boolean => !hasTarget(part) || part.target().cluster === cluster;
  const certain = suppliers.flatMap((each) => (each.certain && isOnCluster(each.part) ? [each.part] : []));
  if (kind === 'webhook') {
    // An object gets through as well before the webhook is there, and each webhook must be passed.
    return certain.flatMap((supplier): LateNeed[] => {
      if (!isAwaited(supplier)) return model.mayWaitFor(supplier, waiter) ? [] : [{ ...need, supplier, order: 'none' }];
      const isEarly =
        returnsBeforeReady(supplier, model) && waiter.dependencies().includes(stripInstanceKeys(supplier.address));
      return isEarly ? [{ ...need, supplier, order: 'early' }] : [];
    });
  }
  const supplier = certain.find((part) => !model.waitsFor(part, waiter)) ?? certain[0];
  if (!supplier || suppliers.some(({ part }) => isAwaited(part))) return [];
  const isReversed = suppliers.every(({ part }) => model.waitsFor(part, waiter));
  return [{ ...need, supplier, order: isReversed ? 'reversed' : 'none' }];
}

const hasTarget = (part: Declaration): part is Declaration & Pick<Install, 'target'> => 'target' in part;

const pairKey = (waiter: Declaration, supplier: Declaration): string => `${waiter.address} ${supplier.address}`;

/** The first for each waiter and supplier, since one dependency mends them all. */
export function listLateNeeds(context: RuleContext): LateNeed[] {
  const unordered = listNeeds(context.model)
    // No dependency helps a tool that needs the kind while it plans. That is another rule's finding.
    .filter(({ kind, object }) => kind !== 'crd' || !object?.manifest?.applyMethod.needsKindToPlan)
    .flatMap((need) => findLateSuppliers(need, context));
  const late = unordered.filter((need) => !waitsForUnread(need, context.model) && !isAlreadyApplied(need, context));
  const hard = late.filter(({ kind }) => kind !== 'webhook');
  // A part is not told to wait for a webhook whose release should in turn wait for that part, since that makes a cycle.
  // The release may need the part's namespace or CRD, and once it waits, its webhook comes too late to refuse the part.
  // Or the two are copies of one controller, and each has a webhook that checks the other.
  const shouldWait = new Set(
    [...hard, ...unordered.filter(({ kind }) => kind === 'webhook')].map(({ waiter, supplier }) =>
      pairKey(waiter, supplier),
    ),
  );
  const webhooks = late.filter(
    ({ kind, waiter, supplier }) => kind === 'webhook' && !shouldWait.has(pairKey(supplier, waiter)),
  );
  const pairs = groupBy([...hard, ...webhooks], ({ waiter, supplier }) => pairKey(waiter, supplier));
  return Array.from(pairs.values(), ([first]) => first);
}
