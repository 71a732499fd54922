import type { Snapshot } from '../../snapshot/snapshot.ts';
import { detectLineEnding } from '../../text/lines.ts';
import { memoize, memoizeWeak } from '../../util/memoize.ts';
import { code } from '../../text/prose.ts';
import { decline } from '../decline.ts';

/** One version of one file. There is one object for each, so what is parsed from it can be cached by it. */
export interface SourceText {
  readonly file: string;
  readonly text: string;
  readonly lineEnding: string;
}

export const isHcl = (file: string): boolean => /\.(?:tf|tofu|tfvars|hcl)$/.test(file);

/** Terragrunt's files have any name that ends in `.hcl`. Terraform's own, for tests and locks, hold no values. */
export const isTerragruntFile = (file: string): boolean => file.endsWith('.hcl');

export const isModuleFile = (file: string): boolean => /\.(?:tf|tofu)(?:\.json)?$/.test(file);

/** Terraform's JSON syntax, in which strings can be templates. */
export const isModuleJson = (file: string): boolean => /\.(?:tf|tofu)\.json$/.test(file);

const sourceCache = memoizeWeak((snapshot: Snapshot) => memoize((file: string) => readSource(snapshot, file)));

/** A file that does not exist yet is empty. */
export const loadSourceText = (snapshot: Snapshot, file: string): SourceText => sourceCache(snapshot)(file);

function readSource(snapshot: Snapshot, file: string): SourceText {
  const read = snapshot.readText(file);
  if ('failure' in read ? read.failure !== 'missing' : read.path !== file)
    decline(`${code(file)} is a symbolic link or cannot be read`);
  const text = 'failure' in read ? '' : read.text;
  return { file, text, lineEnding: detectLineEnding(text) };
}
