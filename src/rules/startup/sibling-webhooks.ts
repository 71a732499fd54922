// Terragrunt applies units at the same time unless one depends on the other, so a webhook of one can stop another.
import { findObjects, isBuiltIn, listAllObjects, type ClusterObject } from '../../analysis/objects/inventory.ts';
import { CONFIGURATION_KINDS, isBlockedBy } from '../../analysis/objects/webhooks.ts';
import type { Problem } from '../../findings/finding.ts';
import { isOffByDefault } from '../../model/declaration.ts';
import type { Model } from '../../model/model.ts';
import type { OtherUnits, PartInUnit, PartLister } from '../../model/other-units.ts';
import { code } from '../../text/prose.ts';
import { formatInstallLabel } from '../common/wording.ts';
import type { RuleContext } from '../rule.ts';

type Unit = PartInUnit<undefined>;

const listByFolder: PartLister<undefined> = (model, folder) => (model.runOrder?.() ? [[folder, undefined]] : []);
const listByDependency: PartLister<undefined> = (model) =>
  [...new Set(model.runOrder?.()?.dependencies)].map((folder) => [folder, undefined] as const);

const countClusters = (model: Model): number => model.clusters().filter(({ definition }) => definition).length;
const isCreated = ({ isOptional, owner }: ClusterObject): boolean => !isOptional && !isOffByDefault(owner);

/** The units that this one depends on, directly or not. The result is undefined if any of them cannot be found. */
function listEarlierUnits(model: Model, otherUnits: OtherUnits): Unit[] | undefined {
  const found = new Map<string, Unit>();
  const pending = [model];
  for (const each of pending) {
    const folders = each.runOrder?.()?.dependencies;
    if (!folders) return undefined;
    for (const folder of folders.filter((name) => !found.has(name))) {
      const unit = otherUnits.findUnique(listByFolder, folder);
      if (!unit) return undefined;
      found.set(folder, unit);
      pending.push(unit.model);
    }
  }
  return [...found.values()];
}

/**
 * A key that is equal for units which start at about the same time. Only a unit that creates a cluster or installs
 * something takes long, so the key lists the earlier units of those kinds. For example, a unit that waits for `eks` and
 * one that waits for `eks` and `iam` both get the key `eks`.
 */
const startTimeKey = (earlier: readonly Unit[]): string =>
  earlier
    .filter(({ model }) => model.installs.length > 0 || countClusters(model) > 0)
    .map(({ folder }) => folder)
    .toSorted()
    .join('\n');

/** The units that deploy to the same cluster at the same time. */
function listConcurrentUnits(model: Model, otherUnits: OtherUnits): Unit[] {
  const earlier = listEarlierUnits(model, otherUnits) ?? [];
  const [clusterUnit, another] = earlier.filter((unit) => countClusters(unit.model) > 0);
  if (!clusterUnit || another || countClusters(clusterUnit.model) > 1 || countClusters(model) > 0) return [];
  const ownKey = startTimeKey(earlier);
  return otherUnits.findAll(listByDependency, clusterUnit.folder).filter((sibling) => {
    const before = countClusters(sibling.model) === 0 ? listEarlierUnits(sibling.model, otherUnits) : undefined;
    return before !== undefined && startTimeKey(before) === ownKey;
  });
}

const listWebhooks = (model: Model): ClusterObject[] =>
  [...new Set(model.installs.map(({ target }) => target().cluster))]
    .flatMap((cluster) => CONFIGURATION_KINDS.flatMap((kind) => findObjects(model, kind, cluster)))
    .filter(isCreated);

export function checkSiblingWebhooks({ model, otherUnits, base }: RuleContext): Problem[] {
  const order = model.runOrder?.();
  if (!order || !model.installs.some(({ kind }) => kind === 'helm')) return [];
  return listConcurrentUnits(model, otherUnits).flatMap(({ model: sibling, folder }) => {
    const [race] = listWebhooks(sibling).flatMap((webhook) => {
      const object = listAllObjects(model).find(
        (each) => each.release && isBuiltIn(each) && isCreated(each) && isBlockedBy(webhook, each),
      );
      return object?.release ? { webhook, kind: object.kind, release: object.release } : [];
    });
    if (!race) return [];
    const isRunTogether = ['run-all', '--all'].some((word) => model.unseen.mayBeAppliedByOtherTool('terragrunt', word));
    const detail = `When Terragrunt applies all units to a new cluster, nothing orders them. While its pods are starting, the webhook refuses each new ${code(race.kind)}, and the apply fails with "failed calling webhook". Add a dependency on ${code(folder)}.`;
    return {
      address: race.release.address,
      subject: `webhook of ${folder}`,
      certain: false,
      // In a pull request, the other unit has most likely been applied already.
      advisory: base !== undefined || !isRunTogether,
      span: order.at,
      title: `The unit of ${formatInstallLabel(race.release)} does not wait for the webhook of ${code(folder)}`,
      detail,
      related: [{ message: 'This installs the webhook', span: race.webhook.owner.at }],
      cause: { id: folder, title: `Several units do not wait for the webhook of ${code(folder)}`, detail },
    };
  });
}
