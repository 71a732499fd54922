import type { Install } from '../../model/install.ts';
import type { NewBlock, FixStepOfKind } from '../../findings/intent.ts';
import type { ValuesLayer } from '../../helm/values/types.ts';
import { groupBy } from '../../util/group.ts';
import { code } from '../../text/prose.ts';
import { isSpanWithin } from '../../text/span.ts';
import { valueAt } from '../../value/access.ts';
import type { KeyPath } from '../../value/value.ts';
import { decline, unlessDeclined } from '../decline.ts';
import type { EditDraft } from '../draft.ts';
import {
  printInBrackets,
  joinInline,
  printPair,
  printNestedMap,
  detectStyle,
  type PrintedEntry,
  type EntryStyle,
} from '../syntax/items.ts';
import { detectLayout } from '../syntax/layout.ts';
import { requireNodeAt } from '../syntax/locate.ts';
import { entriesNamed, type EntryContainer } from '../syntax/tree.ts';
import { printBlock } from './blocks.ts';
import { countExistingSteps, findDestination, type Destination } from './keys.ts';
import { addAttribute, findContainerAt, isMetaArgument } from './members.ts';
import type { KeyEditor } from './key-editor.ts';
import { buildSetEntries, type NewSetEntry } from './set-entries.ts';
import { type TerraformHelmInstall, isTerraformInstall } from '../../sources/terraform/model.ts';

type Addition = FixStepOfKind<'add-value'>;

/** Each value goes where the install keeps its nearest relatives; failing that, into a new entry or document. */
export function addValues(
  draft: EditDraft,
  keyEditor: KeyEditor,
  install: Install,
  additions: readonly Addition[],
): void {
  const release = isTerraformInstall(install) && install.kind === 'helm' ? install : undefined;
  const inline = install.kind === 'helm' ? install.inlineValues : undefined;
  const sets: NewSetEntry[] = [];
  const forNewDocument: Addition[] = [];
  for (const addition of additions) {
    const { path, value } = addition;
    checkPathIsUnset(install, path);
    const asSets = release?.setForm && unlessDeclined(() => buildSetEntries(path, value));
    const destination = chooseDestination(draft, addition, Boolean(asSets));
    if (destination) keyEditor.add(destination, value);
    else if (asSets) sets.push(...asSets);
    else if (inline) keyEditor.add(findDestination(draft.snapshot, inline.owner, [...inline.path, ...path]), value);
    else forNewDocument.push(addition);
  }
  if (release && sets.length > 0) addSets(draft, release, sets);
  if (forNewDocument.length > 0) addDocument(draft, install, forNewDocument);
}

function checkPathIsUnset({ values }: Install, path: KeyPath): void {
  for (const { tree, injected } of values.layers) {
    const depth = countExistingSteps(tree, path);
    // A module's own default may be overridden.
    if (depth === path.length && injected) continue;
    const { kind } = valueAt(tree, path.slice(0, depth)) ?? tree;
    const holds = kind === (typeof path[depth] === 'number' ? 'list' : 'map');
    if (depth === path.length || !holds)
      decline('the values already set the new key, or give one of its parents a value of another type');
  }
}

/** Undefined when a `set` entry suits better, or no document can take it. */
function chooseDestination(
  draft: EditDraft,
  { install, path, value }: Addition,
  canSet: boolean,
): Destination | undefined {
  const own = install.values.layers.filter(({ injected, conditional }) => !injected && !conditional);
  const isOverridden = install.values.layers.some(
    ({ kind, tree }) => kind === 'set' && countExistingSteps(tree, path) === path.length,
  );
  const nearestFirst = own
    .toReversed()
    .toSorted((a, b) => countExistingSteps(b.tree, path) - countExistingSteps(a.tree, path));
  for (const layer of isOverridden ? [] : nearestFirst) {
    if (layer.kind === 'set') {
      if (canSet) return undefined;
    } else if ('data' in value || isWithinSite(install, layer)) {
      const destination = unlessDeclined(() => findDestination(draft.snapshot, layer.tree, path));
      if (destination && detectLayout(destination.container) !== 'mixed') return destination;
    }
  }
  return undefined;
}

/** An expression is certain to be in scope only inside the install's own block or object. */
function isWithinSite({ site }: Install, { tree }: ValuesLayer): boolean {
  const origins = [tree.origin, ...Array.from(tree.entries.values(), ({ key }) => key.origin)];
  return origins.every((origin) => isSpanWithin(origin, site?.span));
}

function findSettingsContainer(draft: EditDraft, { site }: Install): EntryContainer {
  const container = site && requireNodeAt(draft.snapshot, site.span).container;
  return container ?? decline('the add-on is not declared in a block or object that a setting can be added to');
}

function addSets(draft: EditDraft, install: TerraformHelmInstall, sets: readonly NewSetEntry[]): void {
  const setEntryFields = ({
    name,
    value,
    isString,
  }: NewSetEntry): Extract<NewBlock['body'][number], { name: string }>[] => {
    const type = isString ? 'string' : install.setForm === 'typed-list' ? 'auto' : undefined;
    return [
      { name: 'name', value: { data: name } },
      { name: 'value', value },
      ...(type ? [{ name: 'type', value: { data: type } }] : []),
    ];
  };
  const write = (style: EntryStyle): PrintedEntry[] =>
    sets.map((set) => ({
      text: printInBrackets(
        setEntryFields(set).map(({ name, value }) => printPair(name, value, style)),
        style,
      ),
    }));
  if (install.absentInput !== undefined) {
    const call = findContainerAt(draft, install.block.span);
    const style = objectStyle(call);
    const list = { expression: printInBrackets(write(style), { ...style, kind: 'list' }) };
    addAttribute(draft, call, install.absentInput, {
      expression: printInBrackets([printPair('set', list, style)], style),
    });
    return;
  }
  const site = findSettingsContainer(draft, install);
  if (install.setForm === 'blocks') {
    const last = entriesNamed(site, 'set').at(-1) ?? site.entries.findLast((entry) => !isMetaArgument(entry));
    const blocks = sets.map((set) => printBlock({ type: 'set', body: setEntryFields(set) }, site.document));
    draft.insert(site, blocks, last && last.index + 1);
    return;
  }
  appendToList(draft, site, 'set', write);
}

function addDocument(draft: EditDraft, install: Install, additions: readonly Addition[]): void {
  const site = findSettingsContainer(draft, install);
  const encoded = (encoder: string, style: EntryStyle): string =>
    `${encoder}(${printInBrackets(buildObjectItems(additions, 0, style), style)})`;
  if (install.kind === 'helm') {
    appendToList(draft, site, 'values', (style) => [{ text: encoded('yamlencode', style) }]);
  } else if (entriesNamed(site, 'configuration_values').length === 0) {
    addAttribute(draft, site, 'configuration_values', { expression: encoded('jsonencode', objectStyle(site)) });
  } else {
    decline('`configuration_values` is not written as an object or as text that a key can be added to');
  }
}

/** The items of the new object that holds these values, which share their first `depth` keys. */
function buildObjectItems(additions: readonly Addition[], depth: number, style: EntryStyle): PrintedEntry[] {
  return Array.from(
    groupBy(additions, ({ path }) => path[depth]),
    ([name, group]) => {
      const [first] = group;
      if (typeof name !== 'string')
        decline('the new values overlap each other, or belong in a list that does not exist yet');
      const isLeaf = group.length === 1 && first.path.length === depth + 1;
      return isLeaf
        ? printPair(name, first.value, style)
        : printNestedMap(name, buildObjectItems(group, depth + 1, style), style);
    },
  );
}

const objectStyle = (around: EntryContainer): EntryStyle => ({
  document: around.document,
  kind: 'object',
  inline: detectStyle(around).inline,
});

/** Adds to the list that an attribute holds, or writes the attribute. `write` is told how to write an object there. */
function appendToList(
  draft: EditDraft,
  site: EntryContainer,
  name: string,
  write: (style: EntryStyle) => PrintedEntry[],
): void {
  const { document } = site;
  const [attribute] = entriesNamed(site, name);
  const list = attribute?.child;
  const oneLine: EntryStyle = { document, kind: 'object', inline: true };
  if (!attribute?.value) {
    if (attribute) decline(`${code(name)} is written as a block, where a list is needed`);
    const style = objectStyle(site);
    addAttribute(draft, site, name, { expression: printInBrackets(write(style), { ...style, kind: 'list' }) });
  } else if (list?.kind === 'list' && detectLayout(list) !== 'mixed') {
    const neighbour = list.entries.at(-1)?.child;
    draft.insert(list, write(neighbour && detectLayout(neighbour) === 'inline' ? oneLine : objectStyle(list)));
  } else if (list?.kind === 'list' && list.entries.at(-1)?.end === list.end - 1) {
    // `[{ ... }]` over several lines. A new item goes on the last of them, which keeps the indentation of all.
    const end = list.end - 1;
    draft.replace(document, { start: end, end }, `, ${joinInline(write(oneLine))}`);
  } else {
    const { start, end } = attribute.value;
    // A variable may be null, which `concat` refuses.
    if (!/^(?:\[|concat\(|local\.[\w-]+$)/.test(document.text.slice(start, end)))
      decline(`${code(name)} comes from an expression that may be null, so nothing can safely be appended`);
    draft.replace(document, { start, end: start }, 'concat(');
    draft.replace(document, { start: end, end }, `, ${printInBrackets(write(oneLine), { ...oneLine, kind: 'list' })})`);
  }
}
