import type { Catalog } from '../catalog/types.ts';
import type { Snapshot } from '../snapshot/snapshot.ts';
import { compareText } from '../text/group.ts';
import type { Baseline } from './baseline.ts';
import type { Examined } from './examine.ts';
import { statusOf } from './install-status.ts';
import { findOmissions } from './omissions.ts';
import type { Scope } from './scope.ts';
import type { AddonStatus } from './types.ts';

interface ListContext {
  readonly scope: Scope;
  readonly catalog: Catalog;
  readonly snapshot: Snapshot;
  readonly baseline?: Baseline;
}

/** Every install of these configurations that is in scope, with how far it was checked. */
export function listAddons(configurations: readonly Examined[], context: ListContext): AddonStatus[] {
  const { scope, catalog, snapshot, baseline } = context;
  const distinct = new Map<string, AddonStatus>();
  for (const { configuration, model } of configurations) {
    for (const install of model().installs) {
      const status = statusOf(install, configuration.folder, findOmissions(install, configuration, catalog, snapshot));
      if (!scope.reports(status.span.file, [status.root])) continue;
      // Environments that agree are listed once, and as changed if the change alters any of them.
      const key = JSON.stringify(status);
      const change = distinct.get(key)?.change ?? baseline?.changeTo(install, configuration);
      distinct.set(key, change ? { ...status, change } : status);
    }
  }
  return [...distinct.values()].toSorted((a, b) => compareText(a.root, b.root) || compareText(a.address, b.address));
}
