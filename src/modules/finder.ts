import { posix } from 'node:path';
import { describeDownloadError } from '../catalog/online/types.ts';
import {
  createMount,
  type MissingModule,
  type ModuleRequest,
  type ModuleResolver,
  type Mount,
} from '../snapshot/mounts.ts';
import type { Snapshot } from '../snapshot/snapshot.ts';
import { parseKnownModuleSource } from '../sources/terraform/modules/source.ts';
import { isConfigurationFile } from '../terraform/source/paths.ts';
import { code } from '../text/prose.ts';
import { isPinned, isRefName, parseModuleAddress, type ModuleAddress } from './address.ts';
import type { FetchedPackage, ModuleDownloader } from './download.ts';
import { InstalledModules } from './installed.ts';
import { MODULE_LIMITS, TOO_MANY_FILES } from './limits.ts';
import type { ModuleOrigins } from './origins.ts';

const MAX_CONCURRENT_FETCHES = 4;
/** These wrap one AWS service each, and the rules read their calls directly. */
const SERVICE_MODULES = /\/terraform-aws-modules\//;

export interface ResolverOptions {
  /** The snapshot whose folders may have a `.terraform`. Without it, installed modules are not used. */
  readonly installedFor?: Snapshot;
  /** Whether a package may be downloaded. Undefined when `download` is off. */
  readonly mayDownload?: (name: string) => boolean;
  /** A download costs time, so a module that evidently has nothing to check is left alone. */
  readonly isWorthDownloading: (source: string) => boolean;
}

interface Fetch {
  readonly route: 'git' | 'download';
  readonly address: ModuleAddress;
  readonly constraint?: string;
}

type LocatedModule = { readonly mount: Mount; readonly subdirectory: string } | MissingModule;

/**
 * Finds the real source of the modules that the catalog has no facts on. It tries what `terraform init` installed, then
 * the scanned repository's own history, then a download. It keeps what it has fetched for the later scans of a request.
 *
 * A module that the catalog does have facts on is never mounted, so that its findings and their fingerprints do not
 * depend on whether `init` has run.
 */
export class ModuleFinder {
  readonly #origins: ModuleOrigins;
  readonly #pending = new Map<string, Fetch>();
  readonly #fetched = new Map<string, LocatedModule>();
  #installed: InstalledModules | undefined;
  #timeLeft: number = MODULE_LIMITS.fetchMilliseconds;

  constructor(origins: ModuleOrigins = {}) {
    this.#origins = origins;
  }

  createResolver(options: ResolverOptions): ModuleResolver {
    const { git } = this.#origins;
    return {
      mayResolve: (source) => {
        const address = parseMountableSource(source);
        if (!address) return false;
        const isOwn = address.kind === 'git' && git?.isOwn(address.package);
        return Boolean(options.mayDownload || isOwn || this.#listInstalled(options)?.has(address));
      },
      resolve: (request) => {
        const address = parseMountableSource(request.source);
        if (!address || request.version === null) return {};
        const located = this.#locate(address, request, options);
        return 'mount' in located ? { ...located, isPinned: isPinned(address, request.version) } : located;
      },
    };
  }

  get hasPending(): boolean {
    return this.#pending.size > 0;
  }

  /** Fetches, in one batch, what the resolvers found missing. False when there was nothing to get. */
  async loadPending(allowed: readonly string[]): Promise<boolean> {
    const fetches = [...this.#pending];
    this.#pending.clear();
    if (fetches.length === 0) return false;
    const started = Date.now();
    const deadline = AbortSignal.timeout(Math.max(this.#timeLeft, 0));
    const downloader = fetches.some(([, { route }]) => route === 'download')
      ? new (await import('./download.ts')).ModuleDownloader(allowed, deadline, this.#origins.githubUrl)
      : undefined;
    const queue = fetches.values();
    const work = async (): Promise<void> => {
      for (const [name, fetch] of queue) this.#fetched.set(name, await this.#fetchAndMount(name, fetch, downloader));
    };
    await Promise.all(Array.from({ length: MAX_CONCURRENT_FETCHES }, work));
    await downloader?.close();
    this.#timeLeft -= Date.now() - started;
    return true;
  }

  #locate(address: ModuleAddress, request: ModuleRequest, options: ResolverOptions): LocatedModule {
    const installed = this.#listInstalled(options);
    const found = installed?.find(address, request);
    if (found) return found;

    const { git } = this.#origins;
    const constraint = address.kind === 'registry' ? (request.version ?? undefined) : undefined;
    if (address.ref !== undefined && !isRefName(address.ref)) {
      return { reason: 'its ref is not the name of a branch, a tag or a commit' };
    }
    if (address.kind === 'git' && git?.isOwn(address.package)) return this.#requestFetch({ route: 'git', address });

    const usesApi = address.kind === 'git' && git?.canRead(address.package);
    const hasRoute = usesApi || address.kind === 'registry' || address.package.startsWith('github.com/');
    const isDownloadable = hasRoute && options.isWorthDownloading(request.source);
    if (!isDownloadable || !options.mayDownload) {
      const stale = `${code('.terraform/modules')} has no usable copy of that version: run ${code('terraform init')} again`;
      return { isDownloadable, reason: installed?.has(address) ? stale : undefined };
    }
    if (!options.mayDownload(address.package)) {
      return { reason: 'the base branch does not name its source, so it was not downloaded' };
    }
    return this.#requestFetch({ route: usesApi ? 'git' : 'download', address, constraint });
  }

  #requestFetch(fetch: Fetch): LocatedModule {
    const { address, constraint } = fetch;
    const name = `${address.package}@${address.ref ?? constraint ?? ''}`;
    const fetched = this.#fetched.get(name);
    if (fetched) {
      return 'mount' in fetched
        ? { ...fetched, subdirectory: posix.join(fetched.subdirectory, address.subdirectory) }
        : fetched;
    }
    if (!this.#pending.has(name) && this.#pending.size + this.#fetched.size >= MODULE_LIMITS.fetches) {
      return { reason: `a scan fetches at most ${MODULE_LIMITS.fetches} modules` };
    }
    this.#pending.set(name, fetch);
    return { reason: 'it is not fetched yet' };
  }

  async #fetchAndMount(name: string, fetch: Fetch, downloader: ModuleDownloader | undefined): Promise<LocatedModule> {
    const { route, address, constraint } = fetch;
    const { git } = this.#origins;
    try {
      const fetched: FetchedPackage | undefined =
        route === 'git' && git
          ? { store: await git.read(address.package, address.ref) }
          : await downloader?.download(address, constraint);
      if (!fetched) return {};
      if (fetched.store.files.size > MODULE_LIMITS.filesPerPackage) throw new Error(TOO_MANY_FILES);
      return { mount: createMount(name, fetched.store), subdirectory: fetched.subdirectory ?? '' };
    } catch (error) {
      return { reason: `it could not be had from ${code(address.package)}: ${code(describeDownloadError(error))}` };
    }
  }

  #listInstalled({ installedFor }: ResolverOptions): InstalledModules | undefined {
    const { checkout } = this.#origins;
    if (!installedFor || checkout === undefined) return undefined;
    const listFolders = (): string[] =>
      installedFor
        .paths()
        .filter(isConfigurationFile)
        .map((path) => posix.dirname(path));
    return (this.#installed ??= new InstalledModules(checkout, new Set(listFolders())));
  }
}

function parseMountableSource(source: string): ModuleAddress | undefined {
  const address = parseModuleAddress(source);
  return address && !parseKnownModuleSource(source) && !SERVICE_MODULES.test(address.package) ? address : undefined;
}
