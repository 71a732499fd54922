// Placement that is typed for a whole release is often copied to its node agents, which must run on every node.
import { renderInstall } from '../../analysis/installs/rendered-objects.ts';
import { listPods } from '../../analysis/installs/rendered-parts.ts';
import type { HelmInstall } from '../../model/install.ts';
import { fieldAt } from '../../value/fields.ts';
import { valueSignature } from '../../value/signature.ts';
import { withMember } from '../../value/transform.ts';
import type { KeyPath, Value } from '../../value/value.ts';
import { walkValue } from '../../value/walk.ts';

const PLACEMENT_KEY = /(?:nodeSelector|affinity|tolerations)$/i;

const listDaemonSetPods = (install: HelmInstall): Map<string, Value | undefined> =>
  new Map(
    listPods(renderInstall(install, install.catalog))
      .filter(({ owner }) => owner.kind === 'DaemonSet')
      .map(({ owner, spec }) => [JSON.stringify([owner.subchart, owner.file, valueSignature(owner.name)]), spec]),
  );

function listTolerations(spec: Value | undefined): string[] {
  const list = fieldAt(spec, 'tolerations');
  return list?.kind === 'list' ? list.items.map((item) => valueSignature(item)) : [];
}

function mayLoseNodes(before: Value | undefined, after: Value | undefined): boolean {
  const differsAt = (...path: KeyPath): boolean =>
    valueSignature(fieldAt(before, ...path)) !== valueSignature(fieldAt(after, ...path));
  const kept = listTolerations(after);
  return (
    differsAt('nodeSelector') ||
    differsAt('affinity', 'nodeAffinity', 'requiredDuringSchedulingIgnoredDuringExecution') ||
    listTolerations(before).some((toleration) => !kept.includes(toleration))
  );
}

/** The first placement key among the settings with which one of the release's DaemonSets may run on fewer nodes. */
export function findDaemonSetRestriction(
  install: HelmInstall,
  settings: readonly { path: KeyPath; value: Value }[],
): { path: KeyPath } | undefined {
  const isPlacement = (step: string | number): boolean => PLACEMENT_KEY.test(String(step));
  return settings
    .flatMap(({ path, value }) =>
      path.some(isPlacement)
        ? [{ path, value }]
        : Array.from(walkValue(value, path)).filter(
            (part) => part.path.findIndex(isPlacement) === part.path.length - 1,
          ),
    )
    .find(({ path, value }) => {
      const effective = withMember(install.values.effective, path.map(String), value);
      const after = listDaemonSetPods({ ...install, values: { ...install.values, effective } });
      return [...listDaemonSetPods(install)].some(([id, spec]) => after.has(id) && mayLoseNodes(spec, after.get(id)));
    });
}
