import { describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import { parseGoTemplate } from '../../../src/helm/template/parse.ts';

function show(node) {
  if (Array.isArray(node)) return node.map(show).join('');
  const call = (head) => (node.args.length > 0 ? `(${[head, ...node.args.map(show)].join(' ')})` : head);
  switch (node.kind) {
    case 'text':
      return node.text;
    case 'action':
      return `<${show(node.expression)}>`;
    case 'jump':
      return '<jump>';
    case 'literal':
      return JSON.stringify(node.value);
    case 'dot':
      return '@';
    case 'variable':
      return node.name;
    case 'field':
      return call(`${show(node.target)}.${node.name}`);
    case 'call':
      return call(node.name);
    case 'binding':
      return `${node.names} ${node.declares ? ':=' : '='} ${show(node.value)}`;
    default:
      return `${node.kind}[${show(node.subject)}|${show(node.body)}|${show(node.otherwise)}]`;
  }
}

describe('parseGoTemplate', () => {
  test.each([
    ['plain } text {', 'plain } text {'],
    ['a {{ .Values.b }} c', 'a <@.Values.b> c'],
    ['a \n {{- . -}} \r\n c', 'a<@>c'],
    ['a {{-3}} b', 'a <-3> b'],
    ['a {{- /* {{ no }} */ -}} b {{/* x\ny */}} c', 'ab  c'],
    ['{{ .a | default "x" | quote }}', '<(quote (default "x" @.a))>'],
    ['{{ f $a.b $a .b }}', '<(f $a.b $a @.b)>'],
    ['{{ (index . "a").b.c }}', '<(index @ "a").b.c>'],
    ['{{ "x" | $.Files.Get }}', '<($.Files.Get "x")>'],
    ['{{ f "}}" `a\n"b` "\\n\\x41\\u00e9\\"" \'a\' }}', '<(f "}}" "a\\n\\"b" "\\nAé\\"" 97)>'],
    ['{{ f 0x10 017 1_000 1.5 1e3 true nil }}', '<(f 16 15 1000 1.5 1000 true null)>'],
    ['{{ .größe }}', '<@.größe>'],
    ['{{ $a:=1 }}{{ $a = 2 }}', '<$a := 1><$a = 2>'],
    ['{{ if .a }}1{{ else if .b }}2{{ else }}3{{ end }}', 'if[@.a|1|if[@.b|2|3]]'],
    ['{{ with .a }}1{{ else with .b }}2{{ end }}', 'with[@.a|1|with[@.b|2|]]'],
    ['{{ range $k, $v := .a }}{{ break }}{{ else }}0{{ end }}', 'range[$k,$v := @.a|<jump>|0]'],
    ['{{ template "a" }}{{ template "a" .b }}', '<(include "a" null)><(include "a" @.b)>'],
    ['{{ f\n  .a\n  .b\n}}', '<(f @.a @.b)>'],
  ])('%j', (source, expected) => {
    expect(show(parseGoTemplate(source).body)).toBe(expected);
  });

  test('collects definitions, and keeps one that an empty one repeats', () => {
    const { body, definitions } = parseGoTemplate(
      '{{ define "a" }}1{{ end }}{{ define "a" }} {{ end }}{{ block "b" . }}2{{ end }}',
    );
    expect(show(body)).toBe('<(include "b" @)>');
    expect([...definitions].map(([name, statements]) => name + show(statements))).toEqual(['a1', 'b2']);
  });

  test.each([
    ['a\n{{ .b', 'line 2: unclosed action'],
    ['{{ }}', 'line 1: empty action'],
    ['{{/* a }}', 'line 1: unclosed comment'],
    ['\n\n{{ if .a }}', 'line 3: if has no end'],
    ['{{ end }}', 'line 1: unexpected end'],
    ['{{ if .a }}{{ else }}{{ else }}{{ end }}', 'line 1: unexpected else'],
    ['{{ (f .a }}', 'line 1: unclosed parenthesis'],
    ['{{ .a-b }}', 'line 1: unexpected character'],
    ['{{ define a }}{{ end }}', 'line 1: a template needs a name in quotes'],
  ])('refuses %j', (source, error) => {
    expect(parseGoTemplate(source)).toEqual({ error });
  });

  test.each([
    ['blocks', '{{ if . }}'.repeat(10_000)],
    ['else chains', `{{ if . }}${'{{ else if . }}'.repeat(10_000)}{{ end }}`],
    ['parentheses', `{{ ${'('.repeat(10_000)} }}`],
    ['pipes', `{{ . ${'| f'.repeat(10_000)} }}`],
    ['fields', `{{ ${'.a'.repeat(10_000)} }}`],
  ])('limits the depth of %s', (_, source) => {
    expect(parseGoTemplate(source).error).toMatch(/nested too deeply/);
  });

  test('gives a template or an error for any text', () => {
    const words = ['{{', '}}', '{{- ', ' -}}', 'if ', 'else', 'end', 'range ', 'define ', '"a"', '"', '`', '(', ')'];
    const piece = fc.constantFrom(...words, '|', '.a', '$a', ':=', ',', ' ', '/*', '*/', "'", '\\', '1');
    fc.assert(
      fc.property(fc.array(piece, { maxLength: 30 }), (pieces) => {
        expect(['body', 'error']).toContain(Object.keys(parseGoTemplate(pieces.join('')))[0]);
      }),
      { seed: 1, numRuns: 1000 },
    );
  });
});
