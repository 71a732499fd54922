// Misspells and misplaces a key by editing text, with none of the code that writes fixes.
import type { TextEdit } from '../../src/text/edits.ts';
import type { Span } from '../../src/text/span.ts';
import { pick } from './fault.ts';

/** A letter is left out, doubled or swapped with the next. */
export function misspelt(name: string, seed: string): string | undefined {
  const slips = Array.from(name.matchAll(/(?<=.)[a-z]/g)).flatMap(({ 0: letter, index }) => {
    const [before, after] = [name.slice(0, index), name.slice(index + 1)];
    const swapped = /^[a-z]/.test(after) ? [before + after.charAt(0) + letter + after.slice(1)] : [];
    return [before + after, before + letter + letter + after, ...swapped];
  });
  return pick(
    slips.filter((slip) => slip !== name),
    seed,
  );
}

/** The lines of a YAML or HCL entry whose key starts its line. */
export interface EntryLines extends Span {
  readonly text: string;
  readonly indent: string;
  readonly isYaml: boolean;
}

export function entryAt(source: string, key: Span): EntryLines | undefined {
  const start = source.lastIndexOf('\n', key.start) + 1;
  const [first = '', ...rest] = source.slice(start).split(/(?<=\n)/);
  const [, indent, sign] = /^( *)"?[\w./-]+"?(:| *=)/.exec(first) ?? [];
  if (indent === undefined || key.start > start + indent.length + 1) return undefined;
  const isYaml = sign === ':';
  const continues = new RegExp(`^(\\s*(#.*)?\\s*$|${indent}${isYaml ? '( |- )' : '[ \\]})]'})`);
  const length = rest.findIndex((line) => !continues.test(line));
  const lines = [first, ...(length < 0 ? rest : rest.slice(0, length))];
  const text = lines.slice(0, lines.findLastIndex((line) => !/^\s*(#|$)/.test(line)) + 1).join('');
  return { file: key.file, start, end: start + text.length, text: text.replace(/\n?$/, '\n'), indent, isYaml };
}

export function nested(entry: EntryLines, parent: string): TextEdit {
  const { indent, isYaml } = entry;
  const body = entry.text.replaceAll(/^(?=.)/gm, '  ');
  return { ...entry, text: isYaml ? `${indent}${parent}:\n${body}` : `${indent}${parent} = {\n${body}${indent}}\n` };
}

/** Puts an entry before its parent, which goes if that leaves it empty. */
export function lifted(entry: EntryLines, parent: EntryLines, isOnlyChild: boolean): TextEdit | undefined {
  const isInside = entry.file === parent.file && parent.start < entry.start && entry.end <= parent.end;
  if (!isInside || entry.isYaml !== parent.isYaml) return undefined;
  const moved = entry.text.replaceAll(new RegExp(`^${entry.indent}`, 'gm'), parent.indent);
  const rest = parent.text.slice(0, entry.start - parent.start) + parent.text.slice(entry.end - parent.start);
  return { ...parent, text: isOnlyChild ? moved : moved + rest };
}
