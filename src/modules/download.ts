// Gets a module's package from a Terraform registry or from GitHub. Requests are anonymous, and guarded as those for
// charts are. The registry protocol: https://developer.hashicorp.com/terraform/internals/module-registry-protocol
import compare from 'semver/functions/compare.js';
import { unpackArchive } from '../catalog/archive.ts';
import { HttpClient } from '../catalog/online/http.ts';
import { registryOrigin } from '../catalog/online/registry.ts';
import { createMemoryStore, type FileStore } from '../snapshot/store.ts';
import { isRecord } from '../value/plain.ts';
import { allowsVersion, findExactVersion, isRefName, parseModuleAddress, type ModuleAddress } from './address.ts';
import { MODULE_LIMITS } from './limits.ts';

export interface FetchedPackage {
  readonly store: FileStore;
  /** A registry may say that the package is one folder of a repository. */
  readonly subdirectory?: string;
}

const GITHUB_REPOSITORY = /^github\.com\/([\w-]+\/\.?[\w-][\w.-]*)$/;
const TAR_ARCHIVE = /\.(?:tar\.gz|tgz)$|[?&]archive=(?:tar\.gz|tgz)\b/;

export class ModuleDownloader {
  readonly #http: HttpClient;
  readonly #githubUrl: string;

  /** The origins of `allowed` may be private addresses. */
  constructor(allowed: readonly string[], deadline: AbortSignal, githubUrl = 'https://github.com') {
    this.#http = new HttpClient({ trusted: allowed, deadline });
    this.#githubUrl = githubUrl;
  }

  async download(address: ModuleAddress, constraint: string | undefined): Promise<FetchedPackage> {
    if (address.kind !== 'registry') return { store: await this.#downloadFromGitHub(address) };
    const location = await this.#locateInRegistry(address.package, constraint);
    const target = parseModuleAddress(location);
    if (target?.kind === 'git') return { ...target, store: await this.#downloadFromGitHub(target) };
    const url = target?.package.replace(/\?$/, '') ?? '';
    if (!/^https?:\/\//.test(url) || ![url, url.replace(/\?.*/s, '')].some((text) => TAR_ARCHIVE.test(text))) {
      throw new Error('the registry has it neither on GitHub nor as a .tar.gz archive');
    }
    // `*` stands for the archive's only folder, whatever its name.
    const [, wildcard, subdirectory] = /^(\*(?:\/|$))?(.*)$/s.exec(target?.subdirectory ?? '') ?? [];
    return { store: await this.#downloadArchive(url, wildcard ? 1 : 0), subdirectory };
  }

  close(): Promise<void> {
    return this.#http.close();
  }

  #downloadFromGitHub({ package: repository, ref = 'HEAD' }: ModuleAddress): Promise<FileStore> {
    const name = GITHUB_REPOSITORY.exec(repository)?.[1];
    if (name === undefined) throw new Error('only a git repository on GitHub can be downloaded');
    if (!isRefName(ref)) throw new Error('its ref is not the name of a branch, a tag or a commit');
    return this.#downloadArchive(`${this.#githubUrl}/${name}/archive/${ref}.tar.gz`, 1);
  }

  async #downloadArchive(url: string, foldersToDrop: number): Promise<FileStore> {
    const { bytes } = await this.#http.get(url, { maxBytes: MODULE_LIMITS.archiveBytes });
    const { files, links } = unpackArchive(bytes, foldersToDrop);
    const symlinks = Array.from(links, ([path, link]) => [path, { link }] as const);
    return createMemoryStore(Object.fromEntries<Uint8Array | { link: string }>([...files, ...symlinks]));
  }

  /** The source of the newest version that the constraint allows, as Terraform would choose it. */
  async #locateInRegistry(name: string, constraint: string | undefined): Promise<string> {
    const [host, ...path] = name.split('/');
    const discovery = `${registryOrigin(`oci://${host}`)}/.well-known/terraform.json`;
    const service = (await this.#getJson(discovery))['modules.v1'];
    if (typeof service !== 'string') throw new Error(`${host} is not a module registry`);
    const base = new URL(path.join('/'), new URL(service.replace(/\/?$/, '/'), discovery)).href;

    const version = findExactVersion(constraint) ?? (await this.#findNewestVersion(base, constraint));
    const url = `${base}/${version}/download`;
    const { bytes, headers } = await this.#http.get(url, { maxBytes: MODULE_LIMITS.registryAnswerBytes });
    // OpenTofu's registry answers in the body.
    const location = headers['x-terraform-get'] ?? parseJsonObject(bytes).location;
    if (typeof location !== 'string') throw new Error('the registry does not say where it is');
    return /^\.{0,2}\//.test(location) ? new URL(location, url).href : location;
  }

  async #findNewestVersion(base: string, constraint: string | undefined): Promise<string> {
    const { modules } = await this.#getJson(`${base}/versions`);
    const newest = listRecords(listRecords(modules)[0]?.versions)
      .flatMap(({ version }) => (typeof version === 'string' && allowsVersion(constraint, version) ? version : []))
      .toSorted(compare)
      .at(-1);
    if (newest === undefined) throw new Error('the registry has no such version');
    return newest;
  }

  async #getJson(url: string): Promise<Record<string, unknown>> {
    return parseJsonObject((await this.#http.get(url, { maxBytes: MODULE_LIMITS.registryAnswerBytes })).bytes);
  }
}

const listRecords = (list: unknown): Record<string, unknown>[] => (Array.isArray(list) ? list.filter(isRecord) : []);

function parseJsonObject(bytes: Buffer): Record<string, unknown> {
  try {
    const json: unknown = JSON.parse(bytes.toString());
    return isRecord(json) ? json : {};
  } catch {
    return {};
  }
}
