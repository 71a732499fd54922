// The modules that `terraform init` has left in `.terraform/modules`.
//
// A pull request can commit that folder, so its manifest is untrusted: an entry may only lead to a folder beside it.
import { lstatSync, readdirSync, readFileSync, realpathSync } from 'node:fs';
import { join, posix } from 'node:path';
import { createFolderStore } from '../snapshot/folder-store.ts';
import { createMount, type ModuleRequest, type Mount } from '../snapshot/mounts.ts';
import { groupBy } from '../util/group.ts';
import { memoize } from '../util/memoize.ts';
import { isRecord } from '../value/plain.ts';
import { allowsVersion, parseModuleAddress, type ModuleAddress } from './address.ts';
import { MODULE_LIMITS } from './limits.ts';

const MODULES_FOLDER = '.terraform/modules';
const PACKAGE_FOLDER = /^\.terraform\/modules\/([\w-][\w.-]*)(?:\/(.*))?$/;

interface InstalledModule {
  readonly address: ModuleAddress;
  readonly version?: string;
  /** The root module that installed it, and the labels of the calls that lead to it, joined by dots. */
  readonly root: string;
  readonly key: string;
  /** The package's folder, from the top of the checkout, and the module's folder within it. */
  readonly folder: string;
  readonly subdirectory: string;
}

export class InstalledModules {
  readonly #checkout: string;
  readonly #byPackage: ReadonlyMap<string, readonly InstalledModule[]>;

  /** `roots` are the folders of the checkout in which `init` may have run. */
  constructor(checkout: string, roots: Iterable<string>) {
    this.#checkout = checkout;
    const entries = [...roots].flatMap((root) => readManifest(checkout, root));
    this.#byPackage = groupBy(entries, ({ address }) => address.package);
  }

  has(address: ModuleAddress): boolean {
    return this.#byPackage.has(address.package);
  }

  /**
   * An entry counts only while it matches the call's source and version. The call's own entry is preferred. Any other
   * serves too, as for a call that was renamed or added since `init`, unless the entries differ in version.
   */
  find(address: ModuleAddress, request: ModuleRequest): { mount: Mount; subdirectory: string } | undefined {
    const matching = (this.#byPackage.get(address.package) ?? []).filter(
      (entry) =>
        entry.address.subdirectory === address.subdirectory &&
        entry.address.ref === address.ref &&
        (address.kind !== 'registry' || allowsVersion(request.version ?? undefined, entry.version ?? '')),
    );
    const own = matching.filter(({ root, key }) => root === request.folder && key === request.label);
    const sameLabel = matching.filter(({ key }) => key.endsWith(`.${request.label}`));
    const [first, ...others] = [own, sameLabel].find((entries) => entries.length > 0) ?? matching;
    if (!first || others.some(({ version }) => version !== first.version)) return undefined;
    const mount = this.#mountFolder(first.folder);
    return mount && { mount, subdirectory: first.subdirectory };
  }

  readonly #mountFolder = memoize((folder: string): Mount | undefined => {
    const top = join(this.#checkout, folder);
    const paths = listPackageFiles(top);
    const locate = (path: string): string => join(top, path);
    return paths && createMount(folder.replace(`${MODULES_FOLDER}/`, 'installed/'), createFolderStore(paths, locate));
  });
}

function readManifest(checkout: string, root: string): InstalledModule[] {
  let manifest: unknown;
  try {
    const path = join(root, MODULES_FOLDER, 'modules.json');
    const stats = lstatSync(join(checkout, path), { throwIfNoEntry: false });
    if (!stats?.isFile() || stats.size > MODULE_LIMITS.manifestBytes) return [];
    const isThroughSymlink = realpathSync(join(checkout, path)) !== join(realpathSync(checkout), path);
    if (isThroughSymlink) return [];
    manifest = JSON.parse(readFileSync(join(checkout, path), 'utf8').replace(/^\uFEFF/, ''));
  } catch {
    return [];
  }
  const entries: unknown[] = isRecord(manifest) && Array.isArray(manifest.Modules) ? manifest.Modules : [];
  return entries.filter(isRecord).flatMap(({ Key: key, Source: source, Version: version, Dir: directory }) => {
    if (typeof key !== 'string' || typeof source !== 'string' || typeof directory !== 'string') return [];
    const address = parseModuleAddress(source);
    const [, name, subdirectory = ''] = PACKAGE_FOLDER.exec(posix.normalize(directory.replaceAll('\\', '/'))) ?? [];
    if (!address || name === undefined) return [];
    const folder = posix.join(root, MODULES_FOLDER, name);
    return { address, version: typeof version === 'string' ? version : undefined, root, key, folder, subdirectory };
  });
}

/** Symlinks are listed and not followed. Undefined if the folder is missing, unreadable or over the limit. */
function listPackageFiles(top: string): string[] | undefined {
  const files: string[] = [];
  const folders = ['.'];
  try {
    if (!lstatSync(top).isDirectory()) return undefined;
    for (const folder of folders) {
      for (const entry of readdirSync(join(top, folder), { withFileTypes: true })) {
        if (entry.name !== '.git') (entry.isDirectory() ? folders : files).push(posix.join(folder, entry.name));
      }
      if (files.length > MODULE_LIMITS.filesPerPackage) return undefined;
    }
  } catch {
    return undefined;
  }
  return files;
}
