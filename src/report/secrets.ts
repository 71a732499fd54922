import type { Finding, Fix } from '../findings/finding.ts';
import type { ScanResult } from '../engine/types.ts';
import { groupBy } from '../util/group.ts';
import { memoizeWeak } from '../util/memoize.ts';
import { overlaps, type SecretSpan, type Span } from '../text/span.ts';

export type SecretSource = Pick<ScanResult, 'snapshot' | 'secrets'>;

interface SecretIndex {
  /** The spans of each file's sensitive values, in order of position. */
  readonly byFile: ReadonlyMap<string, readonly Span[]>;
  /** Matches a sensitive value that is repeated somewhere else. */
  readonly copies: RegExp | undefined;
}

const MASK = '(sensitive)';
/**
 * Copies of a shorter value are not masked. A value such as `true` occurs in many places by chance, and masking all of
 * them would reveal what it is.
 */
const MIN_MASKED_LENGTH = 8;

const getSecretIndex = memoizeWeak((result: SecretSource): SecretIndex => {
  const texts = new Set(result.secrets.flatMap((secret) => secretTexts(result, secret)));
  const patterns = [...texts]
    .filter((text) => text.length >= MIN_MASKED_LENGTH)
    .toSorted((a, b) => b.length - a.length)
    .map((text) => text.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&'));
  const inOrder = result.secrets.toSorted((a, b) => a.start - b.start);
  return {
    byFile: groupBy(inOrder, ({ file }) => file),
    copies: patterns.length > 0 ? new RegExp(patterns.join('|'), 'g') : undefined,
  };
});

/** A value's lines, without the quotes or heredoc markers that a fix could write another way. */
function readSecretLines({ snapshot }: SecretSource, { file, start, end }: Span): string[] {
  const lines = snapshot.textOf(file).slice(start, end).split('\n');
  const content = lines[0]?.startsWith('<<') ? lines.slice(1, -1) : lines;
  return content
    .map((line) => line.trim().replace(/^(["'])(.*)\1$/, '$2'))
    .filter((line) => /[^\s[\]{}(),]/.test(line));
}

const KEY_AT_START = /^(?:- +)?["']?[\w./-]+["']?(?::(?:\s+|$)|\s+=\s+|\s*=\s*(?=["[{]))/;
/** Brackets and the names of the functions that open them, as in `yamlencode({`. */
const ONLY_SYNTAX = /^(?:[\w:]+\(|[\s[\]{}(),])*$/;

/**
 * The texts to mask wherever they are repeated. Of a sensitive map or YAML document those are its values: its keys,
 * such as `serviceAccount`, stand in other roots too and give nothing away there.
 */
function secretTexts(result: SecretSource, secret: SecretSpan): string[] {
  if (secret.isKey) return [];
  const lines = readSecretLines(result, secret);
  if (!result.snapshot.textOf(secret.file).slice(secret.start, secret.end).includes('\n')) return lines;
  return lines
    .map((line) => line.replace(KEY_AT_START, '').replace(/^(["'])(.*)\1,?$/, '$2'))
    .filter((line) => !ONLY_SYNTAX.test(line));
}

const secretsOverlapping = (result: SecretSource, span: Span): Span[] =>
  (getSecretIndex(result).byFile.get(span.file) ?? []).filter((secret) => overlaps(secret, span));

/** Masks sensitive values that a text repeats. */
export function maskSecrets(result: SecretSource, text: string): string {
  const { copies } = getSecretIndex(result);
  return copies ? text.replace(copies, MASK) : text;
}

/** The text of a span with sensitive values masked. It keeps its line breaks. */
export function maskedSpanText(result: SecretSource, span: Span): string {
  const text = result.snapshot.textOf(span.file);
  let masked = '';
  let copied = span.start;
  for (const secret of secretsOverlapping(result, span)) {
    const start = Math.max(secret.start, copied);
    const end = Math.min(secret.end, span.end);
    if (start >= end) continue;
    masked += maskSecrets(result, text.slice(copied, start)) + text.slice(start, end).replace(/\S[^\r\n]*/g, MASK);
    copied = end;
  }
  return masked + maskSecrets(result, text.slice(copied, span.end));
}

/** Whether the span holds a sensitive value, or the text that is to replace it repeats one. */
export function revealsSecret(result: SecretSource, span: Span, replacement = ''): boolean {
  const original = result.snapshot.textOf(span.file).slice(span.start, span.end);
  return maskedSpanText(result, span) !== original || maskSecrets(result, replacement) !== replacement;
}

/** Whether the new text of a fix holds a sensitive value, however short, as when it moves one. */
export function fixWritesSecret(result: SecretSource, { edits }: Pick<Fix, 'edits'>): boolean {
  const moved = edits
    .flatMap((edit) => secretsOverlapping(result, edit))
    .flatMap((secret) => readSecretLines(result, secret));
  // An edit that cuts through a value may carry a part of it, and one with escapes may spell it another way.
  const unsure = edits.some((edit) =>
    secretsOverlapping(result, edit).some((secret) => secret.start < edit.start || edit.end < secret.end),
  );
  if (unsure || moved.some((text) => /[\\'$%]/.test(text))) return true;
  return edits.some(({ text }) => maskSecrets(result, text) !== text || moved.some((part) => text.includes(part)));
}

/** In a file that does not parse, nothing tells which values are sensitive. */
export const mayContainUnmarkedSecret = ({ snapshot }: SecretSource, { rule, span }: Finding): boolean =>
  rule === 'syntax-error' && (/\.tfvars|\.hcl$/.test(span.file) || /sensitive|set_wo/.test(snapshot.textOf(span.file)));

export const FIX_WITHHELD_NOTE = 'The fix is not shown, because it holds a sensitive value. `scan --fix` writes it.';
