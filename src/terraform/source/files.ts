import type { Attribute, Body, HclSyntaxError } from '../../hcl/ast.ts';
import type { ReadFailure, Snapshot } from '../../snapshot/snapshot.ts';
import { memoizeWeak } from '../../util/memoize.ts';
import { parseJsonConfigurationCached, parseJsonVariablesCached, parseHclCached } from './parse-cache.ts';
import type { ProblemLog } from './problems.ts';

export interface SourceFile {
  /** Where it is listed. */
  readonly path: string;
  /** With symlinks resolved: what spans point into. */
  readonly file: string;
  readonly text: string;
  readonly json: boolean;
  /** Undefined after a `failure` or an `error`. */
  readonly body?: Body;
  readonly failure?: ReadFailure;
  readonly error?: HclSyntaxError;
}

export function readSourceFile(snapshot: Snapshot, path: string, holds: 'configuration' | 'variables'): SourceFile {
  const json = path.endsWith('.json');
  const read = snapshot.readText(path);
  if ('failure' in read) return { path, file: path, text: '', json, failure: read };
  const source = { path, file: read.path, text: read.text, json };
  if (isEncrypted(read.text)) return { ...source, failure: { failure: 'unreadable', reason: 'is encrypted' } };

  const parseJson = holds === 'variables' ? parseJsonVariablesCached : parseJsonConfigurationCached;
  const parsed = (json ? parseJson : parseHclCached)(read.text);
  return 'error' in parsed ? { ...source, error: parsed.error } : { ...source, body: parsed.result };
}

/** Encryption that leaves text: git-crypt's header, Ansible Vault, PGP and age armour, transcrypt, SOPS. */
const isEncrypted = (text: string): boolean =>
  /^(.GITCRYPT.|\$ANSIBLE_VAULT;|-----BEGIN (PGP MESSAGE|AGE ENCRYPTED FILE)-----|U2FsdGVkX1)/.test(text) ||
  (text.includes('ENC[AES256_GCM,') && /"sops"\s*:/.test(text));

const assignmentsByName = memoizeWeak(
  ({ attributes }: Body) => new Map(attributes.map((attribute) => [attribute.name.name, attribute])),
);

/** Where a var file sets a variable. */
export function findVarFileAssignment({ body }: SourceFile, variable: string): Attribute | undefined {
  return body && assignmentsByName(body).get(variable);
}

export function reportFileProblems({ file, failure, error }: SourceFile, problems: ProblemLog): void {
  if (failure) problems.unreadable(file, failure);
  if (error) problems.unparsable(file, error);
}
