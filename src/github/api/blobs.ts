import { createHash } from 'node:crypto';
import { lstatSync, readFileSync, readlinkSync } from 'node:fs';
import { join } from 'node:path';
import { logAndContinue } from '../log.ts';
import type { GitHubClient } from './client.ts';
import type { TreeFile } from './tree.ts';

const BATCH_FILES = 200;
const BATCH_BYTES = 2 * 1024 * 1024;

export const computeBlobId = (bytes: Uint8Array): string =>
  createHash('sha1').update(`blob ${bytes.length}\0`).update(bytes).digest('hex');

/** File contents by SHA. Whatever their source, bytes count only if they hash to the SHA. */
export class BlobCache {
  readonly #github: GitHubClient;
  readonly #workspace: string;
  readonly #known = new Map<string, Uint8Array>();

  constructor(github: GitHubClient, workspace: string) {
    this.#github = github;
    this.#workspace = workspace;
  }

  /** Returns a file's bytes from memory or the checkout. Undefined means that they must be downloaded. */
  get(path: string, file: TreeFile): Uint8Array | undefined {
    if (!this.#known.has(file.id)) this.#accept(file, readLocal(join(this.#workspace, path), file.size));
    return this.#known.get(file.id);
  }

  async load(files: readonly TreeFile[]): Promise<void> {
    const missing = new Map(files.filter(({ id }) => !this.#known.has(id)).map((file) => [file.id, file]));
    for (const batch of inBatches(missing.values())) {
      await this.#loadTexts(batch).catch(logAndContinue('A batch of files is read one by one instead.'));
    }

    // GraphQL gives no binary files, cuts long ones and re-encodes some.
    const { octokit, repo } = this.#github;
    for (const { id } of missing.values()) {
      if (this.#known.has(id)) continue;
      const { data } = await octokit.git.getBlob({ ...repo, file_sha: id });
      this.#known.set(id, Buffer.from(data.content, 'base64'));
    }
  }

  async #loadTexts(files: readonly TreeFile[]): Promise<void> {
    const { octokit, repo } = this.#github;
    const fields = files.map(({ id }) => `blob${id}: object(oid: "${id}") { ... on Blob { text } }`);
    const { repository } = await octokit.graphql<{ repository: Record<string, { text: string | null } | null> | null }>(
      `query ($owner: String!, $repo: String!) { repository(owner: $owner, name: $repo) { ${fields.join(' ')} } }`,
      repo,
    );
    for (const file of files) this.#accept(file, Buffer.from(repository?.[`blob${file.id}`]?.text ?? ''));
  }

  #accept({ id }: TreeFile, bytes: Uint8Array | undefined): void {
    if (bytes && computeBlobId(bytes) === id) this.#known.set(id, bytes);
  }
}

/** The checkout may be absent, or hold another commit: usually the merge, whose line numbers differ. */
function readLocal(path: string, size: number): Uint8Array | undefined {
  try {
    const stats = lstatSync(path, { throwIfNoEntry: false });
    if (stats?.isSymbolicLink()) return readlinkSync(path, 'buffer');
    return stats?.isFile() && stats.size === size ? readFileSync(path) : undefined;
  } catch {
    return undefined;
  }
}

function* inBatches(files: Iterable<TreeFile>): Generator<TreeFile[]> {
  let batch: TreeFile[] = [];
  let bytes = 0;
  for (const file of files) {
    batch.push(file);
    bytes += file.size;
    if (batch.length < BATCH_FILES && bytes < BATCH_BYTES) continue;
    yield batch;
    batch = [];
    bytes = 0;
  }
  if (batch.length > 0) yield batch;
}
