import type { AbstractHeap } from './heap.ts';
import {
  ANY_KEY,
  type AbstractCollection,
  type AbstractContainer,
  isContainer,
  possibleKeys,
  singleLiteral,
  type AbstractValueSet,
  unionSets,
  UNKNOWN_SET,
} from './abstract-values.ts';

/** `site` is the call in the template, which names whatever the call makes. */
type TransferFunction = (heap: AbstractHeap, args: readonly AbstractValueSet[], site: object) => AbstractValueSet;

/** A value that is used as a key is read in full. */
function consumeAsKeys(heap: AbstractHeap, valueSet: AbstractValueSet = []): string[] {
  heap.markFullyRead(valueSet);
  return possibleKeys(valueSet);
}

const descend = (heap: AbstractHeap, start: AbstractValueSet, keys: readonly AbstractValueSet[]): AbstractValueSet =>
  keys.reduce((valueSet, key) => heap.member(valueSet, consumeAsKeys(heap, key)), start);

const elements = (heap: AbstractHeap, lists: readonly AbstractValueSet[]): AbstractValueSet =>
  heap.member(unionSets(lists), [ANY_KEY]);

const allocateList = (heap: AbstractHeap, site: object, items: AbstractValueSet): AbstractValueSet => [
  heap.collection(site, [[ANY_KEY, items]]),
];

/** A place in the values can be reached by a name or by a wildcard, so what is stored there cannot be followed. */
const consumeIfUntrackable = (
  heap: AbstractHeap,
  target: AbstractContainer,
  valueSet: AbstractValueSet,
): AbstractValueSet => (target.kind === 'values' && target !== heap.values ? heap.markFullyRead(valueSet) : valueSet);

const index: TransferFunction = (heap, [start = [], ...keys]) => descend(heap, start, keys);

const choose: TransferFunction = (heap, args) => {
  heap.markTested(unionSets(args));
  return unionSets(args);
};

const test: TransferFunction = (heap, args) => {
  heap.markTested(unionSets(args));
  return UNKNOWN_SET;
};

const inspect: TransferFunction = (heap, args) => {
  heap.markFullyRead(unionSets(args.slice(0, -1)));
  heap.markTypeInspected(args.at(-1) ?? []);
  return UNKNOWN_SET;
};

const extend: TransferFunction = (heap, [list = [], item = []], site) =>
  allocateList(heap, site, unionSets([elements(heap, [list]), item]));

const rearrange: TransferFunction = (heap, args, site) => allocateList(heap, site, elements(heap, args));

const dict: TransferFunction = (heap, args, site) => {
  const members = args.flatMap((key, at) =>
    at % 2 === 0 ? consumeAsKeys(heap, key).map((name) => [name, args[at + 1] ?? UNKNOWN_SET] as const) : [],
  );
  return [heap.collection(site, members)];
};

const list: TransferFunction = (heap, args, site) => {
  const members = args.map((item, at) => [String(at), item] as const);
  return [heap.collection(site, members)];
};

const pick: TransferFunction = (heap, [source = [], ...keys], site) => {
  const members = keys
    .flatMap((key) => consumeAsKeys(heap, key))
    .map((key) => [key, heap.member(source, [key])] as const);
  for (const [, valueSet] of members) heap.markTested(valueSet);
  return [heap.collection(site, members)];
};

const omit: TransferFunction = (heap, [source = [], ...keys], site) => {
  heap.markFullyRead(unionSets(keys));
  const copy = heap.collection(site, [], source);
  copy.partial = true;
  return [copy];
};

const set: TransferFunction = (heap, [targets = [], key, value = []]) => {
  for (const name of consumeAsKeys(heap, key)) {
    for (const target of targets) {
      if (isContainer(target)) heap.put(target, name, consumeIfUntrackable(heap, target, value));
      else heap.markFullyRead(value);
      if (target.kind === 'values') (name === ANY_KEY ? target : heap.child(target, name)).rewritten = true;
    }
  }
  return targets;
};

const unset: TransferFunction = (heap, [targets = [], key]) => {
  for (const name of consumeAsKeys(heap, key)) {
    for (const target of targets) {
      if (target.kind === 'values') (name === ANY_KEY ? target : heap.child(target, name)).rewritten = true;
      if (target.kind === 'collection' && !heap.withMerged([target]).has(heap.values)) target.partial = true;
    }
  }
  return targets;
};

/** Sprig merges into the first argument, and returns it. */
const merge: TransferFunction = (heap, [targets = [], ...others], site) => {
  const sources = unionSets(others);
  const takesAllValues = sources.includes(heap.values);
  return targets.flatMap((target): AbstractValueSet => {
    if (!isContainer(target)) return unionSets([[target], heap.markFullyRead(sources)]);
    const hoists = takesAllValues && target.kind === 'values' && target !== heap.values;
    heap.merge(target, hoists ? sources : consumeIfUntrackable(heap, target, sources));
    if (target.kind === 'values') target.rewritten = true;
    if (target.kind === 'collection') mergeMembers(heap, target, sources, site);
    if (!hoists) return [target];
    // Istio keeps its defaults under one key and merges `.Values` over them: the result has the shape of `.Values`.
    heap.hoisted.add(target);
    target.open = true;
    return sources;
  });
};

/** A merge is deep: a map that the target holds is changed in place too. */
function mergeMembers(heap: AbstractHeap, target: AbstractCollection, sources: AbstractValueSet, site: object): void {
  for (const [key, members] of target.members) {
    const containers = [...members].filter(isContainer);
    const incoming =
      containers.length > 0
        ? heap
            .member(sources, [key])
            .filter((abstractValue) => isContainer(abstractValue) && !members.has(abstractValue))
        : [];
    if (incoming.length > 0) heap.budget.nested(() => merge(heap, [containers, incoming], site));
  }
}

/** Template names are often put together from constants. */
function stringJoinFunction(join: (parts: readonly string[]) => string | undefined): TransferFunction {
  return (heap, args) => {
    const parts = args.map(singleLiteral);
    const text = parts.every((part) => typeof part === 'string') ? join(parts) : undefined;
    return text === undefined || text.length > 1000 ? heap.markFullyRead(unionSets(args)) : heap.literal(text);
  };
}

function format([pattern = '', ...parts]: readonly string[]): string | undefined {
  const runs = pattern.split('%s');
  if (runs.length !== parts.length + 1 || runs.some((run) => run.includes('%'))) return undefined;
  return runs.map((run, at) => run + (parts[at] ?? '')).join('');
}

/** Bitnami's library wraps a value in `{{- with … -}}` and `{{- end }}` for `tpl`. The two parse only when they are joined. */
const cat: TransferFunction = (heap, args) => {
  const isConstant = (arg: AbstractValueSet): boolean => typeof singleLiteral(arg) === 'string';
  const constants = args.filter(isConstant).map(singleLiteral).join(' ');
  const rest = heap.markFullyRead(unionSets(args.filter((arg) => !isConstant(arg))));
  return constants.includes('{{') ? unionSets([rest, heap.literal(constants)]) : rest;
};

const TRANSFER_FUNCTIONS = new Map<string, TransferFunction>(
  Object.entries({
    index,
    get: index,
    dig: (heap, args) => {
      const found = descend(heap, args.at(-1) ?? [], args.slice(0, -2));
      heap.markTested(found);
      return unionSets([found, args.at(-2) ?? []]);
    },
    hasKey: (heap, args, site) => test(heap, [index(heap, args, site)], site),
    pluck: (heap, [key = [], ...maps], site) => {
      const found = descend(heap, unionSets(maps), [key]);
      heap.markTested(found);
      return allocateList(heap, site, found);
    },
    default: choose,
    coalesce: choose,
    and: choose,
    or: choose,
    required: (heap, args, site) => {
      heap.markFullyRead(args[0] ?? []);
      return choose(heap, args.slice(1), site);
    },
    ternary: (heap, args) => {
      heap.markTested(args[2] ?? []);
      return unionSets(args.slice(0, 2));
    },
    not: test,
    empty: test,
    kindIs: inspect,
    kindOf: inspect,
    typeIs: inspect,
    typeOf: inspect,
    dict,
    list,
    tuple: list,
    pick,
    omit,
    set,
    unset,
    merge,
    mergeOverwrite: merge,
    deepCopy: (heap, args, site) => [heap.collection(site, [], unionSets(args))],
    first: elements,
    last: elements,
    append: extend,
    prepend: extend,
    concat: rearrange,
    rest: rearrange,
    cat,
    print: stringJoinFunction((parts) => parts.join('')),
    printf: stringJoinFunction(format),
  } satisfies Record<string, TransferFunction>),
);

/** `mustMerge` is `merge`, but for how it fails. */
export const stripMustPrefix = (name: string): string =>
  name.replace(/^must([A-Z])/, (_, initial: string) => initial.toLowerCase());

/** A function without a model opens all that it is given, which can cost a finding but never raises a false one. */
export function applyFunction(
  heap: AbstractHeap,
  name: string,
  args: readonly AbstractValueSet[],
  site: object,
): AbstractValueSet {
  const transfer = TRANSFER_FUNCTIONS.get(stripMustPrefix(name));
  return transfer ? transfer(heap, args, site) : heap.markFullyRead(unionSets(args));
}
