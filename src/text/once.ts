/** Computes on the first call only. */
export function once<Result>(compute: () => Result): () => Result {
  let done: { result: Result } | undefined;
  return () => (done ??= { result: compute() }).result;
}

/** Computes once for each key, and keeps the results for as long as the function that it returns is kept. */
export function memoized<Key, Result>(compute: (key: Key) => Result): (key: Key) => Result {
  const results = new Map<Key, { result: Result }>();
  return (key) => {
    let done = results.get(key);
    if (!done) results.set(key, (done = { result: compute(key) }));
    return done.result;
  };
}

/** Computes once for each object, and keeps the result for as long as that object is kept. */
export function perObject<Key extends object, Result>(compute: (key: Key) => Result): (key: Key) => Result {
  const results = new WeakMap<Key, { result: Result }>();
  return (key) => {
    let done = results.get(key);
    if (!done) results.set(key, (done = { result: compute(key) }));
    return done.result;
  };
}
