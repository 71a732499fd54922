import { describe, expect, test } from '@jest/globals';
import { fromPlain } from '../../../src/value/access.ts';
import { knowledgeOf, MANIFEST, pathOf } from './charts.ts';

function expectReads(knowledge, read, ignored) {
  const paths = `${read} ${ignored}`.split(' ').filter(Boolean);
  expect(knowledge.opaque).toBeUndefined();
  expect(paths.filter((path) => knowledge.hasNoEffect(pathOf(path))).join(' ')).toBe(ignored);
}

describe('which keys templates read', () => {
  test.each([
    ['fields', '{{ .Values.a.b }}', 'a a.b a.b.c', 'b a.c A constructor __proto__'],
    ['both branches', '{{ if false }}{{ .Values.a }}{{ else }}{{ .Values.b }}{{ end }}', 'a b', 'c'],
    ['with and $', '{{ with .Values.a }}{{ $.Values.b.c }}{{ else }}{{ .Values.d }}{{ end }}', 'a b.c d', 'b.d'],
    ['index and get', '{{ index .Values "a" "b" }}{{ get .Values.c "d" }}', 'a.b c.d', 'a.c c.e'],
    ['dig', '{{ dig "a" "b" .Values.z .Values.AsMap }}', 'a.b z', 'a.c'],
    ['pick', '{{ pick .Values.a "b" | toYaml }}', 'a.b.c', 'a.c'],
    ['pluck', '{{ pluck "k" .Values.a .Values.b | first }}', 'a.k b.k', 'a.x'],
    ['a computed key', '{{ (index .Values.a .Values.key).b }}', 'a.any.b key', 'b'],
    ['keys from a list', '{{ range list "a" "b" }}{{ (index $.Values .).x }}{{ end }}', 'a.x b.x', 'c a.y'],
    ['reassignment', '{{ $x := .Values.a }}{{ if 1 }}{{ $x = .Values.b }}{{ end }}{{ $x.c }}', 'a.c b.c', 'a.d'],
    ['shadowing', '{{ $x := .Values.a }}{{ if 1 }}{{ $x := .Values.b }}{{ end }}{{ $x.c }}', 'a.c', 'b.c'],
    [
      'a later round of a loop',
      '{{ $x := .Values.a }}{{ range until 2 }}{{ $x.c }}{{ $x = $.Values.b }}{{ end }}',
      'a.c b.c',
      'b.d',
    ],
    ['default', '{{ (default .Values.a .Values.b).c }}', 'a.c b.c', 'c'],
    ['ternary', '{{ (ternary .Values.a .Values.b true).c }}', 'a.c b.c', 'a.d'],
    ['an unmodelled function', '{{ (novel .Values.a).b }}', 'a.anything', 'b'],
    ['a test for presence', '{{ if .Values.old }}{{ fail "gone" }}{{ end }}', 'old.anything', 'new'],
    ['hasKey', '{{ if hasKey .Values "a" }}x{{ end }}', 'a a.b', 'b'],
    ['list items', '{{ range .Values.a }}{{ .name }}{{ end }}', 'a.0.name a.0.other a.key', 'b'],
    ['a helper', '{{ define "h" }}{{ .b }}{{ end }}{{ include "h" .Values.a }}', 'a.b', 'a.c b'],
    ['a helper nobody calls', '{{ define "h" }}{{ .Values.a }}{{ end }}', '', 'a'],
    [
      'a dict for a helper',
      '{{ define "h" }}{{ .root.Values.a }}{{ .part.b }}{{ end }}{{ template "h" dict "root" . "part" .Values.p }}',
      'a p.b',
      'b p.a',
    ],
    [
      'a list by position',
      '{{ define "h" }}{{ (index . 0).Values.a }}{{ index . 1 | toYaml }}{{ end }}{{ include "h" (list . .Values.b) }}',
      'a b.c',
      'c',
    ],
    [
      'a computed name',
      '{{ define "h.a" }}{{ .Values.a }}{{ end }}{{ include (printf "h.%s" .Values.which) . }}',
      'a which',
      'b',
    ],
    [
      'recursion',
      '{{ define "h" }}{{ .name }}{{ with .next }}{{ include "h" . }}{{ end }}{{ end }}{{ include "h" .Values.a }}',
      'a.next.next.next.next.name',
      'a.other',
    ],
    ['set', '{{ $d := dict }}{{ $_ := set $d "k" .Values.a }}{{ $d.k.b }}', 'a.b', 'a.c'],
    [
      'set in a helper',
      '{{ define "h" }}{{ $_ := set .to "k" .from }}{{ end }}{{ $d := dict }}{{ include "h" (dict "to" $d "from" .Values.a) }}{{ $d.k.b }}',
      'a.b',
      'a.c',
    ],
    ['a merge in place', '{{ $d := dict }}{{ $_ := mustMergeOverwrite $d .Values.a }}{{ $d.b }}', 'a.b', 'a.c'],
    [
      'a deep merge into values that a dict holds',
      '{{ $_ := merge (dict "k" .Values.a) (dict "k" .Values.b) }}{{ .Values.a.c }}',
      'b.c',
      'c',
    ],
    ['a merged context', '{{ with merge (dict "x" 1) (deepCopy $) }}{{ .Values.a }}{{ end }}', 'a', 'b'],
    ['a merge into the top', '{{ .Values.a }}{{ $_ := mergeOverwrite .Values .Values.old }}', 'old.a', 'old.b'],
    [
      'what is stored in the values and found by a range',
      '{{ $_ := set .Values.a.b "k" .Values.z }}{{ range .Values.a }}{{ .k.deep }}{{ end }}',
      'z.deep',
      'y',
    ],
    ['tpl on a literal', '{{ tpl "{{ .Values.a }}" . }}', 'a', 'b'],
    ['global', '', 'global.anything', 'a'],
  ])('%s', (_, template, read, ignored) => {
    expectReads(knowledgeOf(template), read, ignored);
  });

  test.each([
    ['a tested map that is filled', '{{ with .Values.a }}{{ .b }}{{ end }}', 'a: {b: 1}', 'a.b', 'a.typo'],
    ['a tested map that is empty', '{{ with .Values.a }}{{ .b }}{{ end }}', 'a: {}', 'a.typo', ''],
    ['a tested map of nulls', '{{ with .Values.a }}{{ .b }}{{ end }}', 'a: {b: null}', 'a.typo', ''],
    ['a map tested without its default keys', '{{ if omit .Values.a "b" }}x{{ end }}', 'a: {b: 1}', 'a.c', ''],
    ['a map emptied by unset', '{{ $_ := unset .Values.a "b" }}{{ if .Values.a }}x{{ end }}', 'a: {b: 1}', 'a.c', ''],
    ['keys that only values.yaml has', '', 'a: {}\ncrds: {keep: true}', 'a a.b crds.keep crds.other', 'b'],
    ['anchors and merge keys', '', 'a: &a {x: 1}\nb: {<<: *a}', 'b.x', 'x'],
    ['tpl on a default', '{{ tpl (toYaml .Values.a) . }}', 'a: ["{{ .Values.b }}"]', 'b', 'c'],
    ['a default that tpl never gets', '{{ .Values.a }}{{ tpl .Values.z . }}', 'a: "{{ toYaml . }}"', 'a', 'b'],
    [
      'tpl on what a helper prints',
      '{{ define "h" }}{{ .Values.a | quote }}{{ end }}{{ tpl (include "h" .) . }}',
      'a: "{{ .Values.b }}"',
      'b',
      'c',
    ],
    [
      'defaults that are copied to the top',
      '{{ $d := .Values.defaults }}{{ $_ := unset .Values "defaults" }}{{ $_ := set $ "Values" (mergeOverwrite $d .Values) }}{{ .Values.a.b }}',
      'defaults: {a: {b: 1}, dead: 1}',
      'a.b dead defaults.anything',
      'a.c b',
    ],
  ])('%s', (_, template, values, read, ignored) => {
    expectReads(knowledgeOf(template, values), read, ignored);
  });

  const dependency = 'dependencies: [{name: cache, alias: store, condition: "x.on, y.on", tags: [extras]}]';
  const library = {
    'charts/lib/Chart.yaml': 'name: lib\nversion: 1.0.0',
    'charts/lib/templates/_a.tpl': '{{ define "lib.h" }}{{ .Values.a }}{{ end }}',
  };
  test.each([
    ['notes', '', { 'templates/NOTES.txt': '{{ .Values.a }}' }, 'a', 'b'],
    [
      'a file as a template',
      '{{ include (print $.Template.BasePath "/_part.yaml") . }}',
      { 'templates/_part.yaml': '{{ .Values.a }}', 'templates/_other.yaml': '{{ .Values.b }}' },
      'a',
      'b',
    ],
    [
      'tpl on a file',
      '{{ tpl (.Files.Get "f/a") . }}',
      { 'f/a': '{{ .Values.a }}', 'f/b': '{{ .Values.b }}' },
      'a',
      'b',
    ],
    [
      'tpl on a glob',
      '{{ tpl (.Files.Glob "f/*").AsConfig . }}',
      { 'f/a': '{{ .Values.a }}', 'g/b': '{{ .Values.b }}' },
      'a',
      'b',
    ],
    ['dependencies', '', { 'Chart.yaml': MANIFEST + dependency }, 'store.any x.on y.on tags.extras', 'cache x.off'],
    ['requirements.yaml', '', { 'requirements.yaml': dependency }, 'store.any', 'cache'],
    ['an undeclared package', '', { 'charts/my-db-1.2.3-rc.1.tgz': '' }, 'my-db.any', 'my'],
    ["a library's helper", '{{ include "lib.h" . }}', library, 'a lib.any', 'b'],
    ['.Subcharts', '{{ include "absent" .Subcharts.store }}', { 'requirements.yaml': dependency }, 'store.a', 'a'],
  ])('%s', (_, template, others, read, ignored) => {
    expectReads(knowledgeOf(template, '', others), read, ignored);
  });

  test('a stray key beside one that is read cannot make its parent true', () => {
    const knowledge = knowledgeOf('{{ range .Values.hosts }}{{ .name }}{{ end }}');
    const path = ['hosts', 0, 'prot'];
    expect(knowledge.hasNoEffect(path, fromPlain({ hosts: [{ prot: 1 }] }))).toBe(false);
    expect(knowledge.hasNoEffect(path, fromPlain({ hosts: [{ name: 'a', prot: 1 }] }))).toBe(true);
  });
});
