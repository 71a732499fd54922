import { openCatalog } from '../../src/catalog/catalog.ts';
import { EMPTY_CONFIG } from '../../src/config/types.ts';
import { scan } from '../../src/engine/scan.ts';
import { Snapshot } from '../../src/snapshot/snapshot.ts';
import { createMemoryStore } from '../../src/snapshot/store.ts';

/** A request for files in memory. With `base`, it is for the change from those files to these. */
export function requestFor(files, { base, report = 'new', renames = {}, config = {}, ...rest }: any = {}) {
  const change = base && {
    base: Snapshot.of(createMemoryStore(base)),
    files: Object.keys({ ...base, ...files }).filter((file) => base[file] !== files[file]),
    renames: new Map(Object.entries(renames)),
    report,
  };
  return { snapshot: Snapshot.of(createMemoryStore(files)), config: { ...EMPTY_CONFIG, ...config }, change, ...rest };
}

/** Reading and indexing a chart takes longer than most scans, so the scans of a test file share one catalog. */
const sharedCatalog = openCatalog();

export function scanFiles(files, options?) {
  const request = requestFor(files, options);
  const needsOwnCatalog = request.online || Object.keys(request.config.mirrors).length > 0;
  return scan(request, needsOwnCatalog ? undefined : sharedCatalog);
}
