// Whether a `depends_on` is a safe way to make a part wait, and what to write in it.
import { listAllObjects } from '../../analysis/objects/inventory.ts';
import { findPublishedProfile } from '../../catalog/find-profile.ts';
import type { Problem } from '../../findings/finding.ts';
import { stripInstanceKeys, type Declaration } from '../../model/declaration.ts';
import type { Model } from '../../model/model.ts';
import { readApiGroup } from '../../model/objects.ts';
import { code } from '../../text/prose.ts';
import { toBoolean } from '../../value/access.ts';
import { findInstall, type LateNeed } from './late-needs.ts';

/** Whether the dependency would close a loop, alone or once the others that are proposed are added too. */
function closesCycle(waiter: Declaration, awaited: Declaration, others: readonly LateNeed[], model: Model): boolean {
  const reaches = (from: Declaration, to: Declaration): boolean =>
    stripInstanceKeys(from.block.address) === stripInstanceKeys(to.block.address) || model.mayWaitFor(from, to);
  const reached = new Set([awaited]);
  for (const part of reached) {
    if (reaches(part, waiter)) return true;
    for (const other of others) if (reaches(part, other.waiter)) reached.add(other.supplier);
  }
  return false;
}

/** A release waits for its pods. Making it come first stalls the apply if those pods need what the waiter creates. */
function maySupplierNeedWaiter({ kind, waiter, supplier, object }: LateNeed, model: Model): boolean {
  if (!findInstall(supplier, model)) return false;
  const release = findInstall(waiter, model);
  const profile = release && findPublishedProfile(release);
  // What goes into another release's namespace is often a Secret or an account for that very release.
  if (kind === 'namespace' || kind === 'storage-class') return true;
  if (!release || profile) return profile?.isNeededByPods === true;
  const group = object && readApiGroup(object);
  return listAllObjects(model).some((each) => each.release === release && readApiGroup(each) !== group);
}

export function proposeDependsOn(
  need: LateNeed,
  all: readonly LateNeed[],
  model: Model,
): Pick<Problem, 'intent' | 'noFix'> {
  if (!model.locateDependency || need.order !== 'none') return {};
  const site = model.locateDependency(need.waiter, need.supplier);
  if (!site) {
    return {
      noFix:
        'The `depends_on` would have to go on a module call. There it defers every data source of the module, which can ' +
        'replace live resources such as policy attachments. Pass the module a value that comes from what it needs instead.',
    };
  }
  const { block, reference, awaited } = site;
  if (closesCycle(need.waiter, awaited, all, model)) {
    return { noFix: 'A `depends_on` would make a cycle, so the two have to be declared apart first.' };
  }
  const release = findInstall(need.supplier, model);
  if (need.kind === 'webhook' && release?.kind === 'helm' && toBoolean(release.options.wait) !== true) {
    return {
      noFix: 'The release may not wait for its pods, so it needs `wait = true` as well as a `depends_on` here.',
    };
  }
  if (maySupplierNeedWaiter(need, model)) {
    return {
      noFix: `The pods of ${code(reference)} may need what this creates, and a \`depends_on\` would then stall the apply.`,
    };
  }
  return {
    intent: {
      title: `Wait for ${code(reference)}`,
      effect: 'Changes only the order in which Terraform creates and destroys the two.',
      steps: [{ kind: 'add-dependency', block, reference }],
    },
  };
}
