import { posix } from 'node:path';
import { hasPlaceholder } from '../../analysis/schemas/patterns.ts';
import type { ReadFailure, Snapshot, TextFile } from '../../snapshot/snapshot.ts';
import { indexSubfolders } from '../../snapshot/subfolders.ts';
import { code } from '../../text/prose.ts';
import type { Span } from '../../text/span.ts';
import { memoizeWeak } from '../../util/memoize.ts';
import { unknown } from '../../value/access.ts';
import { itemsAt } from '../../value/fields.ts';
import { fileToValue } from '../../value/strings.ts';
import type { Value } from '../../value/value.ts';
import { decodeYaml } from '../../value/yaml.ts';
import {
  hideUnreadableValues,
  parseObjectFile,
  SECRET_FIELDS,
  type DocumentList,
  type ObjectDocument,
} from './documents.ts';

const decodeFile = memoizeWeak((file: TextFile): Value => {
  const decoded = decodeYaml(fileToValue(file), 'helm');
  if ('error' in decoded) return unknown(`${code(file.path)} cannot be parsed: ${decoded.error}`);
  return hideUnreadableValues(decoded.value, file.text);
});

/** Reads files for one unit, and records what the unit's `filesReached`, `foldersReached` and secrets must list. */
export class UnitFiles {
  readonly snapshot: Snapshot;
  readonly filesReached = new Set<string>();
  readonly foldersReached = new Set<string>();
  /** Where the data of the Secrets that were read is typed. */
  readonly secrets: Span[] = [];
  /** A file was not loaded yet, so what was built from these files must not be kept. */
  hasPending = false;

  constructor(snapshot: Snapshot) {
    this.snapshot = snapshot;
  }

  read(path: string): TextFile | ReadFailure {
    const file = this.snapshot.readText(path);
    this.filesReached.add(path);
    if ('path' in file) this.filesReached.add(file.path);
    else this.hasPending ||= file.failure === 'pending';
    return file;
  }

  /** The file's text with its origin. It is unknown if the file cannot be read. */
  readText(path: string): Value {
    const file = this.read(path);
    return 'failure' in file ? unknown(`${code(path)} ${file.reason}`) : fileToValue(file);
  }

  /** The file's first document, such as a values file. It is unknown if the file cannot be read or parsed. */
  readYaml(path: string): Value {
    const file = this.read(path);
    return 'failure' in file ? unknown(`${code(path)} ${file.reason}`) : decodeFile(file);
  }

  /** `namedAt` is where to list the file as unread if it cannot be read. */
  readObjects(path: string, namedAt: Span = { file: path, start: 0, end: 0 }): DocumentList {
    const file = this.read(path);
    if ('failure' in file) {
      return { documents: [], unread: [{ span: namedAt, what: code(path), reason: `it ${file.reason}` }] };
    }
    const list = parseObjectFile(file);
    for (const document of list.documents) this.noteSecrets(document);
    return list;
  }

  noteSecrets({ kind, body }: ObjectDocument): void {
    const data = kind === 'Secret' ? SECRET_FIELDS.flatMap((field) => itemsAt(body, field)) : [];
    this.secrets.push(...data.flatMap((value) => (value.kind !== 'unknown' && value.origin) || []));
  }

  /** The folder's path with symlinks resolved. Undefined if there is no such folder in the repository. */
  findFolder(path: string): string | undefined {
    const real = this.snapshot.resolve(path);
    if (typeof real !== 'string') return undefined;
    const exists = this.snapshot.filesIn(real).length > 0 || indexSubfolders(this.snapshot.store).has(real);
    return exists ? real : undefined;
  }

  /** Whether a path names nothing, and cannot be a submodule or a placeholder either. */
  isCertainlyAbsent(path: string): boolean {
    const { files } = this.snapshot.store;
    const real = posix.join('.', path, '.');
    const hasParent = this.findFolder(posix.dirname(real)) !== undefined;
    return (
      hasParent &&
      /^[\w./-]+$/.test(real) &&
      !hasPlaceholder(real) &&
      !files.has(real) &&
      !files.has('.gitmodules') &&
      !this.findFolder(real)
    );
  }

  /** What is directly in a folder that `findFolder` gave. */
  list(folder: string): { readonly files: readonly string[]; readonly folders: readonly string[] } {
    this.foldersReached.add(folder);
    return { files: this.snapshot.filesIn(folder), folders: indexSubfolders(this.snapshot.store).get(folder) ?? [] };
  }
}
