import type { HelmInstall, Install } from '../../eks/model.ts';
import type { NewBlock, StepOf } from '../../findings/intent.ts';
import type { Layer } from '../../helm/values/types.ts';
import { groupBy } from '../../text/group.ts';
import { code } from '../../text/prose.ts';
import { liesIn } from '../../text/span.ts';
import { valueAt } from '../../value/access.ts';
import type { KeyPath } from '../../value/value.ts';
import { decline, unlessDeclined } from '../decline.ts';
import type { Draft } from '../draft.ts';
import { bracketed, joinInline, pairItem, parentItem, styleOf, type Item, type Style } from '../syntax/items.ts';
import { layoutOf } from '../syntax/layout.ts';
import { nodeAt } from '../syntax/locate.ts';
import { entriesNamed, type Container } from '../syntax/tree.ts';
import { blockItem } from './blocks.ts';
import { depthIn, destinationOf, type Destination } from './keys.ts';
import { addAttribute, containerAt, isMetaArgument } from './members.ts';
import type { Reshaping } from './reshape.ts';
import { newSets, type NewSet } from './set-entries.ts';

type Addition = StepOf<'add-value'>;

/** Each value goes where the install keeps its nearest relatives; failing that, into a new entry or document. */
export function addValues(draft: Draft, reshaping: Reshaping, install: Install, additions: readonly Addition[]): void {
  const sets: NewSet[] = [];
  const forNewDocument: Addition[] = [];
  for (const addition of additions) {
    const { path, value } = addition;
    checkVacant(install, path);
    const asSets = install.kind === 'helm' && install.setForm && unlessDeclined(() => newSets(path, value));
    const destination = destinationFor(draft, addition, Boolean(asSets));
    if (destination) reshaping.add(destination, value);
    else if (asSets) sets.push(...asSets);
    else forNewDocument.push(addition);
  }
  if (install.kind === 'helm' && sets.length > 0) addSets(draft, install, sets);
  if (forNewDocument.length > 0) addDocument(draft, install, forNewDocument);
}

function checkVacant({ values }: Install, path: KeyPath): void {
  for (const { tree, injected } of values.layers) {
    const depth = depthIn(tree, path);
    // A module's own default may be overridden.
    if (depth === path.length && injected) continue;
    const { kind } = valueAt(tree, path.slice(0, depth)) ?? tree;
    const holds = kind === (typeof path[depth] === 'number' ? 'list' : 'map');
    if (depth === path.length || !holds)
      decline('the values already set the new key, or give one of its parents a value of another type');
  }
}

/** Undefined when a `set` entry suits better, or no document can take it. */
function destinationFor(draft: Draft, { install, path, value }: Addition, canSet: boolean): Destination | undefined {
  const own = install.values.layers.filter(({ injected, conditional }) => !injected && !conditional);
  const isOverridden = install.values.layers.some(
    ({ kind, tree }) => kind === 'set' && depthIn(tree, path) === path.length,
  );
  const nearestFirst = own.toReversed().toSorted((a, b) => depthIn(b.tree, path) - depthIn(a.tree, path));
  for (const layer of isOverridden ? [] : nearestFirst) {
    if (layer.kind === 'set') {
      if (canSet) return undefined;
    } else if ('data' in value || isWithinSite(install, layer)) {
      const destination = unlessDeclined(() => destinationOf(draft.snapshot, layer.tree, path));
      if (destination && layoutOf(destination.container) !== 'mixed') return destination;
    }
  }
  return undefined;
}

/** Only there is an expression sure to mean what it means to the install. */
function isWithinSite({ site }: Install, { tree }: Layer): boolean {
  const origins = [tree.origin, ...Array.from(tree.entries.values(), ({ key }) => key.origin)];
  return origins.every((origin) => liesIn(origin, site?.span));
}

function siteOf(draft: Draft, { site }: Install): Container {
  const container = site && nodeAt(draft.snapshot, site.span).container;
  return container ?? decline('the add-on is not declared in a block or object that a setting can be added to');
}

function addSets(draft: Draft, install: HelmInstall, sets: readonly NewSet[]): void {
  const fieldsOf = ({ name, value, isString }: NewSet): Extract<NewBlock['body'][number], { name: string }>[] => {
    const type = isString ? 'string' : install.setForm === 'typed-list' ? 'auto' : undefined;
    return [
      { name: 'name', value: { data: name } },
      { name: 'value', value },
      ...(type ? [{ name: 'type', value: { data: type } }] : []),
    ];
  };
  const write = (style: Style): Item[] =>
    sets.map((set) => ({
      text: bracketed(
        fieldsOf(set).map(({ name, value }) => pairItem(name, value, style)),
        style,
      ),
    }));
  if (install.absentInput !== undefined) {
    const call = containerAt(draft, install.declaredBy.span);
    const style = objectStyle(call);
    const list = { expression: bracketed(write(style), { ...style, kind: 'list' }) };
    addAttribute(draft, call, install.absentInput, { expression: bracketed([pairItem('set', list, style)], style) });
    return;
  }
  const site = siteOf(draft, install);
  if (install.setForm === 'blocks') {
    const last = entriesNamed(site, 'set').at(-1) ?? site.entries.findLast((entry) => !isMetaArgument(entry));
    const blocks = sets.map((set) => blockItem({ type: 'set', body: fieldsOf(set) }, site.document));
    draft.insert(site, blocks, last && last.index + 1);
    return;
  }
  appendToList(draft, site, 'set', write);
}

function addDocument(draft: Draft, install: Install, additions: readonly Addition[]): void {
  const site = siteOf(draft, install);
  const encoded = (encoder: string, style: Style): string =>
    `${encoder}(${bracketed(itemsFor(additions, 0, style), style)})`;
  if (install.kind === 'helm') {
    appendToList(draft, site, 'values', (style) => [{ text: encoded('yamlencode', style) }]);
  } else if (entriesNamed(site, 'configuration_values').length === 0) {
    addAttribute(draft, site, 'configuration_values', { expression: encoded('jsonencode', objectStyle(site)) });
  } else {
    decline('`configuration_values` is not written as an object or as text that a key can be added to');
  }
}

/** The items of the new object that holds these values, which share their first `depth` keys. */
function itemsFor(additions: readonly Addition[], depth: number, style: Style): Item[] {
  return Array.from(
    groupBy(additions, ({ path }) => path[depth]),
    ([name, group]) => {
      const [first] = group;
      if (typeof name !== 'string')
        decline('the new values overlap each other, or belong in a list that does not exist yet');
      const isLeaf = group.length === 1 && first.path.length === depth + 1;
      return isLeaf ? pairItem(name, first.value, style) : parentItem(name, itemsFor(group, depth + 1, style), style);
    },
  );
}

const objectStyle = (around: Container): Style => ({
  document: around.document,
  kind: 'object',
  inline: styleOf(around).inline,
});

/** Adds to the list that an attribute holds, or writes the attribute. `write` is told how to write an object there. */
function appendToList(draft: Draft, site: Container, name: string, write: (style: Style) => Item[]): void {
  const { document } = site;
  const [attribute] = entriesNamed(site, name);
  const list = attribute?.child;
  const oneLine: Style = { document, kind: 'object', inline: true };
  if (!attribute?.value) {
    if (attribute) decline(`${code(name)} is written as a block, where a list is needed`);
    const style = objectStyle(site);
    addAttribute(draft, site, name, { expression: bracketed(write(style), { ...style, kind: 'list' }) });
  } else if (list?.kind === 'list' && layoutOf(list) !== 'mixed') {
    const neighbour = list.entries.at(-1)?.child;
    draft.insert(list, write(neighbour && layoutOf(neighbour) === 'inline' ? oneLine : objectStyle(list)));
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
    draft.replace(document, { start: end, end }, `, ${bracketed(write(oneLine), { ...oneLine, kind: 'list' })})`);
  }
}
