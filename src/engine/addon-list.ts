import type { Catalog } from '../catalog/types.ts';
import { explainUncheckedPlacement } from '../rules/scheduling/unchecked-placement.ts';
import type { Snapshot } from '../snapshot/snapshot.ts';
import { compareText } from '../util/group.ts';
import type { Baseline } from './baseline.ts';
import type { UnitAnalysis } from './analyse.ts';
import { describeInstallStatus } from './install-status.ts';
import { toCallerSpan } from './mounted-code.ts';
import { findOmissions } from './omissions.ts';
import type { ScanScope } from './scope.ts';
import type { AddonStatus } from './types.ts';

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
      const change = distinct.get(key)?.change ?? baseline?.describeInstallChange(install, unit);
      distinct.set(key, change ? { ...status, change } : status);
    }
  }
  return [...distinct.values()].toSorted((a, b) => compareText(a.root, b.root) || compareText(a.address, b.address));
}
