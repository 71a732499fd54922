/** Computes on the first call only. */
export function once<Result>(compute: () => Result): () => Result {
  let done: { result: Result } | undefined;
  return () => (done ??= { result: compute() }).result;
}
