/** Computes on the first call only. */
export function once<Result>(compute: () => Result): () => Result {
  let done: { result: Result } | undefined;
  return () => (done ??= { result: compute() }).result;
}

/** Computes once for each key, and keeps the results for as long as the function that it returns is kept. */
export function memoize<Key, Result>(compute: (key: Key) => Result): (key: Key) => Result {
  const results = new Map<Key, { result: Result }>();
  return (key) => {
    let done = results.get(key);
    if (!done) results.set(key, (done = { result: compute(key) }));
    return done.result;
  };
}

/** Computes once for each object, and keeps the result for as long as that object is kept. */
export function memoizeWeak<Key extends object, Result>(compute: (key: Key) => Result): (key: Key) => Result {
  const results = new WeakMap<Key, { result: Result }>();
  return (key) => {
    let done = results.get(key);
    if (!done) results.set(key, (done = { result: compute(key) }));
    return done.result;
  };
}

let unitCaches = new WeakMap<object, unknown>();

/**
 * Like `memoizeWeak`, for large results that only the rules of one unit share, such as the objects that a release
 * renders. A scan keeps the model of every unit, so `memoizeWeak` would keep these too: 150 kB for a small chart.
 */
export function memoizeForUnit<Key extends object, Result>(compute: (key: Key) => Result): (key: Key) => Result {
  return (key) => (getOrCreate(unitCaches, compute, () => memoizeWeak(compute)) as typeof compute)(key);
}

/** Drops the results of `memoizeForUnit`. The engine calls it when a unit has been checked. */
export function clearUnitCaches(): void {
  unitCaches = new WeakMap();
}

/** Computes once for each text. It starts afresh after `maxCharacters`, so that a long-lived process stays small. */
export function memoizeByText<Result>(
  maxCharacters: number,
  compute: (text: string) => Result,
): (text: string) => Result {
  const results = new Map<string, Result>();
  let characters = 0;
  return (text) =>
    getOrCreate(results, text, () => {
      characters += text.length;
      if (characters > maxCharacters) {
        results.clear();
        characters = text.length;
      }
      return compute(text);
    });
}

/** What a map holds for a key, made and put there on first use. */
export function getOrCreate<Key, Item>(
  cache: { get(key: Key): Item | undefined; set(key: Key, item: Item): unknown },
  key: Key,
  make: () => Item,
): Item {
  const known = cache.get(key);
  if (known !== undefined) return known;
  const item = make();
  cache.set(key, item);
  return item;
}
