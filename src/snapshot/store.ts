export interface StoredFile {
  /** A symlink's bytes are its target. */
  readonly symlink: boolean;
  readonly size?: number;
  /** The git blob's SHA, where the store knows it. */
  readonly id?: string;
}

/** Where a snapshot's files come from: a folder, a local commit, a commit on GitHub. */
export interface FileStore {
  readonly files: ReadonlyMap<string, StoredFile>;
  /** Undefined until `load` has brought it; an Error when it cannot be read. */
  bytes(path: string): Uint8Array | Error | undefined;
  /** Afterwards `bytes` answers for every one of these paths. */
  load(paths: readonly string[]): Promise<void>;
}

export function createMemoryStore(files: Readonly<Record<string, string | Uint8Array | { link: string }>>): FileStore {
  const contents = new Map<string, Uint8Array>();
  const stored = new Map<string, StoredFile>();
  for (const [path, content] of Object.entries(files)) {
    const symlink = typeof content === 'object' && 'link' in content;
    const bytes = Buffer.from(symlink ? content.link : content);
    contents.set(path, bytes);
    stored.set(path, { symlink, size: bytes.length });
  }
  return { files: stored, bytes: (path) => contents.get(path), load: () => Promise.resolve() };
}
