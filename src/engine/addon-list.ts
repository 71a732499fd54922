import { readClusterVersion } from '../analysis/upgrades/kubernetes-versions.ts';
import type { Catalog } from '../catalog/types.ts';
import { explainUncheckedPlacement } from '../rules/scheduling/unchecked-placement.ts';
import type { Install } from '../model/install.ts';
import type { Snapshot } from '../snapshot/snapshot.ts';
import { compareText } from '../util/group.ts';
import { nonSensitiveText } from '../value/access.ts';
import type { Baseline } from './baseline.ts';
import type { UnitAnalysis } from './analyse.ts';
import { describeInstallStatus } from './install-status.ts';
import { toCallerSpan } from './mounted-code.ts';
import { findOmissions } from './omissions.ts';
import type { ScanScope } from './scope.ts';
import type { AddonCluster, AddonStatus } from './types.ts';

interface ListContext {
  readonly scope: ScanScope;
  readonly catalog: Catalog;
  readonly snapshot: Snapshot;
  readonly baseline?: Baseline;
}

/** Every install of these units that is in scope, with how far it was checked. */
export function listAddons(units: readonly UnitAnalysis[], context: ListContext): AddonStatus[] {
  const { scope, catalog, snapshot, baseline } = context;
  const distinct = new Map<string, AddonStatus>();
  for (const unit of units) {
    for (const install of unit.model().installs) {
      const described = describeInstallStatus(
        install,
        unit.folder,
        [
          ...findOmissions(install, unit.configuration, catalog, snapshot),
          explainUncheckedPlacement(install, unit.model()) ?? [],
        ].flat(),
      );
      const span = toCallerSpan(unit, install.address, described.span);
      const status = { ...described, span, source: unit.source.toLowerCase().replaceAll(' ', '') };
      if (!scope.reports(status.span.file, [status.root])) continue;
      // Environments that agree are listed once, and as changed if the change alters any of them.
      const key = JSON.stringify(status);
      const earlier = distinct.get(key);
      const change = earlier?.change ?? baseline?.describeInstallChange(install, unit);
      const clusters = withCluster(earlier?.clusters ?? [], install);
      distinct.set(key, { ...status, clusters, ...(change && { change }) });
    }
  }
  return [...distinct.values()].toSorted((a, b) => compareText(a.root, b.root) || compareText(a.address, b.address));
}

function withCluster(clusters: readonly AddonCluster[], install: Install): readonly AddonCluster[] {
  const { cluster } = install.target();
  const name = nonSensitiveText(cluster.name) || null;
  const kubernetesVersion = readClusterVersion(cluster)?.version ?? null;
  const isListed = clusters.some((other) => other.name === name && other.kubernetesVersion === kubernetesVersion);
  return isListed ? clusters : [...clusters, { name, kubernetesVersion }];
}
