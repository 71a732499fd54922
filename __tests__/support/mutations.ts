// Changes to valid YAML, JSON and HCL files. They work on lines, so they also reach templates and nested documents.
import { posix } from 'node:path';
import fc from 'fast-check';

type Files = Record<string, string>;

/** Markup, a mention, runner commands, a terminal code and the template syntax of HCL. */
export const HOSTILE_TEXT =
  'x` <img src=x> @victim [a](//evil.test)\n::error::x\r##[error]\u001B[2J"${a}%{b}\n```\n<img src=x>';

const INHERITED_NAMES = ['__proto__', 'constructor', 'toString'];
const ODD_TEXTS = [
  ...INHERITED_NAMES,
  '',
  '.',
  '..',
  '/',
  '../../../../etc/passwd',
  '/etc/passwd',
  '**',
  '(',
  '[',
  '\\',
  '%',
  '\0',
  'a/b/c=d.-1',
  '{{',
  '{{ . }}',
  '{{ .a.b }}',
  '${',
  '${a}',
  '$a/b',
  'http://',
  'oci://',
  'git::',
  '>= x',
  '1e999',
  'a'.repeat(300),
  HOSTILE_TEXT,
];
/** JSON is valid as YAML and as HCL. */
const ODD_VALUES = [
  'null',
  'true',
  '-1',
  '1.5',
  '1e30',
  '[]',
  '{}',
  '[null]',
  '[[]]',
  '[{}]',
  '[1, "a"]',
  '{"a": null}',
];
const ODD_YAML = ['*none', '&self [*self]', '&self {<<: *self}', '!!binary a', '{? [a] : b}', '{{ a }}', '|', '.inf'];
const ODD_HCL = ['local.none', 'local', 'timestamp()', 'dependency.cluster', 'file("/etc/passwd")', 'sensitive("a")'];

const isHcl = (path: string) => /\.(?:tf|hcl)$/.test(path);
const quote = (path: string, text: string) =>
  isHcl(path) ? JSON.stringify(text).replace(/([$%])\{/g, '$1$1{') : JSON.stringify(text);

const FIELD = /^(\s*(?:- )?)(?:("?[\w$./-]+"?)(:(?= |$)| +=))? *(.*?)(,?)$/;
const indentOf = (line: string) => line.search(/\S|$/);

/** Replaces the key or the value on a line. A new value also replaces the lines that are nested below it. */
function replaceField(lines: string[], at: number, change: { key?: string; value?: string }): string[] {
  const [, start, key, separator, value, comma] = FIELD.exec(lines[at]) ?? ['', ''];
  const head = key ? `${start}${change.key ?? key}${separator} ` : start;
  if (change.value === undefined) return lines.with(at, `${head}${value}${comma}`);
  let end = at + 1;
  while (end < lines.length && indentOf(lines[end]) > (key ? start.length : indentOf(lines[at]))) end++;
  const closing = /[[{]$/.test(value) ? lines[end++] : undefined;
  return lines.toSpliced(at, end - at, `${head}${change.value}${closing?.endsWith(',') ? ',' : comma}`);
}

/** Pointing a field at a file, folder or name of the same repository makes cycles. */
function listOwnNames(files: Files, from: string): string[] {
  const paths = Object.keys(files).flatMap((path) => [path, posix.dirname(path)]);
  const names = Object.values(files).flatMap((text) => text.match(/(?<=name: )[\w-]+/g) ?? []);
  return [...new Set([...paths, ...paths.map((path) => posix.relative(posix.dirname(from), path)), ...names])];
}

function arbitraryEdit(files: Files, path: string): fc.Arbitrary<(lines: string[], at: number) => string[]> {
  const text = (texts: string[]) => fc.constantFrom(...texts.map((each) => quote(path, each)));
  const value = fc.oneof(
    fc.constantFrom(...ODD_VALUES),
    fc.constantFrom(...(isHcl(path) ? ODD_HCL : ODD_YAML), '{"__proto__": {"polluted": true}}'),
    text(ODD_TEXTS),
    text([HOSTILE_TEXT]),
    text(listOwnNames(files, path)),
  );
  return fc.oneof(
    { weight: 8, arbitrary: value.map((each) => (lines, at) => replaceField(lines, at, { value: each })) },
    text([...INHERITED_NAMES, HOSTILE_TEXT]).map((key) => (lines, at) => replaceField(lines, at, { key })),
    fc.constantFrom(
      (lines, at) => lines.toSpliced(at, 1),
      (lines, at) => lines.toSpliced(at, 0, lines[at]),
      (lines, at) => lines.toSpliced(at, 0, '---'),
      (lines, at) => lines.with(at, ` ${lines[at]}`),
      (lines, at) => [...lines.slice(0, at), lines[at].slice(0, -2)],
    ),
  );
}

/** The files that differ from a repository after one to three changes. Every line is as likely to change as any other. */
export function arbitraryChanges(files: Files): fc.Arbitrary<Files> {
  const change = fc.oneof(
    ...Object.entries(files).map(([path, text]) => ({
      weight: text.split('\n').length,
      arbitrary: fc.record({ path: fc.constant(path), line: fc.noBias(fc.nat()), edit: arbitraryEdit(files, path) }),
    })),
  );
  return fc.array(fc.noBias(change), { minLength: 1, maxLength: 3 }).map((changes) => {
    const changed: Files = {};
    for (const { path, line, edit } of changes) {
      const lines = (changed[path] ?? files[path]).trimEnd().split('\n');
      changed[path] = `${edit(lines, line % lines.length).join('\n')}\n`;
    }
    return changed;
  });
}
