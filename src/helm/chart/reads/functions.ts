import type { Heap } from './heap.ts';
import {
  ANY,
  type Collection,
  type Holder,
  isHolder,
  keysOf,
  onlyLiteral,
  type Things,
  union,
  UNKNOWN,
} from './things.ts';

/** `site` is the call in the template, which names whatever the call makes. */
type Model = (heap: Heap, args: readonly Things[], site: object) => Things;

/** A value that is used as a key is read in full. */
function asKeys(heap: Heap, things: Things = []): string[] {
  heap.consume(things);
  return keysOf(things);
}

const descend = (heap: Heap, start: Things, keys: readonly Things[]): Things =>
  keys.reduce((things, key) => heap.member(things, asKeys(heap, key)), start);

const elements = (heap: Heap, lists: readonly Things[]): Things => heap.member(union(lists), [ANY]);

const listOf = (heap: Heap, site: object, items: Things): Things => [heap.collection(site, [[ANY, items]])];

/** A place in the values can be reached by a name or by a wildcard, so what is stored there cannot be followed. */
const storable = (heap: Heap, target: Holder, things: Things): Things =>
  target.kind === 'values' && target !== heap.values ? heap.consume(things) : things;

const index: Model = (heap, [start = [], ...keys]) => descend(heap, start, keys);

const choose: Model = (heap, args) => {
  heap.test(union(args));
  return union(args);
};

const test: Model = (heap, args) => {
  heap.test(union(args));
  return UNKNOWN;
};

const inspect: Model = (heap, args) => {
  heap.consume(union(args.slice(0, -1)));
  heap.inspect(args.at(-1) ?? []);
  return UNKNOWN;
};

const extend: Model = (heap, [list = [], item = []], site) => listOf(heap, site, union([elements(heap, [list]), item]));

const rearrange: Model = (heap, args, site) => listOf(heap, site, elements(heap, args));

const dict: Model = (heap, args, site) => {
  const members = args.flatMap((key, at) =>
    at % 2 === 0 ? asKeys(heap, key).map((name) => [name, args[at + 1] ?? UNKNOWN] as const) : [],
  );
  return [heap.collection(site, members)];
};

const list: Model = (heap, args, site) => {
  const members = args.map((item, at) => [String(at), item] as const);
  return [heap.collection(site, members)];
};

const pick: Model = (heap, [source = [], ...keys], site) => {
  const members = keys.flatMap((key) => asKeys(heap, key)).map((key) => [key, heap.member(source, [key])] as const);
  for (const [, things] of members) heap.test(things);
  return [heap.collection(site, members)];
};

const omit: Model = (heap, [source = [], ...keys], site) => {
  heap.consume(union(keys));
  const copy = heap.collection(site, [], source);
  copy.partial = true;
  return [copy];
};

const set: Model = (heap, [targets = [], key, value = []]) => {
  for (const name of asKeys(heap, key)) {
    for (const target of targets) {
      if (isHolder(target)) heap.put(target, name, storable(heap, target, value));
      else heap.consume(value);
      if (target.kind === 'values') (name === ANY ? target : heap.child(target, name)).rewritten = true;
    }
  }
  return targets;
};

const unset: Model = (heap, [targets = [], key]) => {
  for (const name of asKeys(heap, key)) {
    for (const target of targets) {
      if (target.kind === 'values') (name === ANY ? target : heap.child(target, name)).rewritten = true;
      if (target.kind === 'collection' && !heap.withMerged([target]).has(heap.values)) target.partial = true;
    }
  }
  return targets;
};

/** Sprig merges into the first argument, and returns it. */
const merge: Model = (heap, [targets = [], ...others], site) => {
  const sources = union(others);
  const takesAllValues = sources.includes(heap.values);
  return targets.flatMap((target): Things => {
    if (!isHolder(target)) return union([[target], heap.consume(sources)]);
    const hoists = takesAllValues && target.kind === 'values' && target !== heap.values;
    heap.merge(target, hoists ? sources : storable(heap, target, sources));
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
function mergeMembers(heap: Heap, target: Collection, sources: Things, site: object): void {
  for (const [key, members] of target.members) {
    const held = [...members].filter(isHolder);
    const incoming =
      held.length > 0 ? heap.member(sources, [key]).filter((thing) => isHolder(thing) && !members.has(thing)) : [];
    if (incoming.length > 0) heap.budget.nested(() => merge(heap, [held, incoming], site));
  }
}

/** Template names are often put together from constants. */
function joining(join: (parts: readonly string[]) => string | undefined): Model {
  return (heap, args) => {
    const parts = args.map(onlyLiteral);
    const text = parts.every((part) => typeof part === 'string') ? join(parts) : undefined;
    return text === undefined || text.length > 1000 ? heap.consume(union(args)) : heap.literal(text);
  };
}

function format([pattern = '', ...parts]: readonly string[]): string | undefined {
  const runs = pattern.split('%s');
  if (runs.length !== parts.length + 1 || runs.some((run) => run.includes('%'))) return undefined;
  return runs.map((run, at) => run + (parts[at] ?? '')).join('');
}

const MODELS = new Map<string, Model>(
  Object.entries({
    index,
    get: index,
    dig: (heap, args) => {
      const found = descend(heap, args.at(-1) ?? [], args.slice(0, -2));
      heap.test(found);
      return union([found, args.at(-2) ?? []]);
    },
    hasKey: (heap, args, site) => test(heap, [index(heap, args, site)], site),
    pluck: (heap, [key = [], ...maps], site) => {
      const found = descend(heap, union(maps), [key]);
      heap.test(found);
      return listOf(heap, site, found);
    },
    default: choose,
    coalesce: choose,
    and: choose,
    or: choose,
    required: (heap, args, site) => {
      heap.consume(args[0] ?? []);
      return choose(heap, args.slice(1), site);
    },
    ternary: (heap, args) => {
      heap.test(args[2] ?? []);
      return union(args.slice(0, 2));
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
    deepCopy: (heap, args, site) => [heap.collection(site, [], union(args))],
    first: elements,
    last: elements,
    append: extend,
    prepend: extend,
    concat: rearrange,
    rest: rearrange,
    print: joining((parts) => parts.join('')),
    printf: joining(format),
  } satisfies Record<string, Model>),
);

/** `mustMerge` is `merge`, but for how it fails. */
export const plainName = (name: string): string =>
  name.replace(/^must([A-Z])/, (_, initial: string) => initial.toLowerCase());

/** A function without a model opens all that it is given, which can cost a finding but never raises a false one. */
export function applyFunction(heap: Heap, name: string, args: readonly Things[], site: object): Things {
  const model = MODELS.get(plainName(name));
  return model ? model(heap, args, site) : heap.consume(union(args));
}
