import { structuredPatch, type StructuredPatchHunk } from 'diff';
import { formatHunkHeader } from './diff.ts';
import { getLineIndex } from './locations.ts';
import { revealsSecret, maskSecrets, type SecretSource } from './secrets.ts';

/** `git apply` takes a hunk with no line before its change, but wants one after it. */
const CONTEXT_SIZES = [3, 2, 1];

/**
 * The patch, as `git apply` takes it, that gives a file of the scan its new text.
 * Undefined when a sensitive value is on a changed line or on the line after.
 */
export function formatUnifiedDiff(result: SecretSource, file: string, after: string, name = file): string | undefined {
  const stored = result.snapshot.readText(file);
  const isNew = 'failure' in stored;
  const lines = getLineIndex(result.snapshot, file);
  const isSecret = (line: number): boolean => revealsSecret(result, { file, ...lines.lineRange(line) });

  for (const context of CONTEXT_SIZES) {
    const { hunks } = structuredPatch('', '', lines.text, after, '', '', { context });
    const trimmed = hunks.map((hunk) => withoutLeadingSecrets(hunk, isSecret));
    if (trimmed.some((hunk) => oldLineNumbers(hunk).some(isSecret))) continue;
    const body = trimmed.flatMap((hunk) => [formatHunkHeader(hunk), ...hunk.lines]).join('\n');
    if (maskSecrets(result, body) !== body) continue;
    return `--- ${isNew ? '/dev/null' : quoteGitPath(`a/${name}`)}\n+++ ${quoteGitPath(`b/${name}`)}\n${body}\n`;
  }
  return undefined;
}

const oldLineNumbers = ({ oldStart, oldLines }: StructuredPatchHunk): number[] =>
  Array.from({ length: oldLines }, (_, index) => oldStart + index);

function withoutLeadingSecrets(hunk: StructuredPatchHunk, isSecret: (line: number) => boolean): StructuredPatchHunk {
  const leading = hunk.lines.findIndex((line) => !line.startsWith(' '));
  const dropped = oldLineNumbers(hunk).slice(0, leading).findLastIndex(isSecret) + 1;
  return {
    oldStart: hunk.oldStart + dropped,
    oldLines: hunk.oldLines - dropped,
    newStart: hunk.newStart + dropped,
    newLines: hunk.newLines - dropped,
    lines: hunk.lines.slice(dropped),
  };
}

/** As git writes a name: in quotes with octal escapes if it is odd, and ended by a tab if it holds a space. */
function quoteGitPath(name: string): string {
  const octal = (character: string): string =>
    [...Buffer.from(character)].map((byte) => `\\${byte.toString(8).padStart(3, '0')}`).join('');
  const escaped = name.replace(/["\\]|[^ -~]/gu, octal);
  if (escaped !== name) return `"${escaped}"`;
  return name.includes(' ') ? `${name}\t` : name;
}
