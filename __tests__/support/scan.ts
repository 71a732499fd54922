import { EMPTY_CONFIG } from '../../src/config/types.ts';
import { scan } from '../../src/scan/scan.ts';
import { Snapshot } from '../../src/snapshot/snapshot.ts';
import { memoryStore } from '../../src/snapshot/store.ts';

/** A request for files in memory. With `base`, it is for the change from those files to these. */
export function requestFor(files, { base, report = 'new', renames = {}, config = {}, ...rest }: any = {}) {
  const change = base && {
    base: Snapshot.of(memoryStore(base)),
    files: Object.keys({ ...base, ...files }).filter((file) => base[file] !== files[file]),
    renames: new Map(Object.entries(renames)),
    report,
  };
  return { snapshot: Snapshot.of(memoryStore(files)), config: { ...EMPTY_CONFIG, ...config }, change, ...rest };
}

export const scanFiles = (files, options?) => scan(requestFor(files, options));
