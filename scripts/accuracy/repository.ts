import { openCatalog } from '../../src/catalog/catalog.ts';
import { openWorkspace } from '../../src/workspace/workspace.ts';
import { EMPTY_CONFIG } from '../../src/config/types.ts';
import type { Install } from '../../src/model/install.ts';
import { analyseRepository } from '../../src/engine/analyse.ts';
import { scan } from '../../src/engine/scan.ts';
import type { ScanResult } from '../../src/engine/types.ts';
import type { Snapshot } from '../../src/snapshot/snapshot.ts';

const catalog = openCatalog();

export interface Installed {
  readonly root: string;
  readonly install: Install;
}

export const scanOf = (snapshot: Snapshot, paths?: readonly string[]): Promise<ScanResult> =>
  scan({ snapshot, paths, config: EMPTY_CONFIG }, catalog);

export const scanFolder = (folder: string): Promise<ScanResult> => scanOf(openWorkspace(folder, [], []).snapshot);

/** Of one root module, or of all. */
export function installsIn(snapshot: Snapshot, root?: string): Installed[] {
  return analyseRepository(snapshot, { catalog, importCoreDns: false })
    .units.filter(({ folder }) => root === undefined || folder === root)
    .flatMap(({ folder, model }) => model().installs.map((install) => ({ root: folder, install })));
}

export const isInCatalog = ({ install }: Installed): boolean =>
  install.kind === 'helm' ? install.chart?.source === 'catalog' : install.addon !== undefined;
