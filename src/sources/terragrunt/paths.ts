import { posix } from 'node:path';
import { isInToolCache } from '../../snapshot/listing.ts';
import { CHECKOUT } from '../../terraform/evaluate/root-files.ts';

export const UNIT_FILE = 'terragrunt.hcl';
export const STACK_FILE = 'terragrunt.stack.hcl';
export const VALUES_FILE = 'terragrunt.values.hcl';
export const STACK_FOLDER = '.terragrunt-stack';

export const isTerragruntEntry = (path: string): boolean =>
  path.endsWith('.hcl') &&
  [UNIT_FILE, STACK_FILE].includes(posix.basename(path)) &&
  !isInToolCache(path) &&
  !path.split('/').includes(STACK_FOLDER);

export const toAbsolute = (path: string): string => posix.resolve(CHECKOUT, path);

export const relativePath = (from: string, to: string): string =>
  posix.relative(toAbsolute(from), toAbsolute(to)) || '.';

/** A path as written in a folder, as a path from the snapshot's root. One that leaves the snapshot starts with `..`. */
export const resolvePath = (folder: string, written: string): string =>
  relativePath('.', posix.resolve(CHECKOUT, folder, written));
