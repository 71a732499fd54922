/** Computes on the first call, and remembers. */
export function lazy<Result>(compute: () => Result): () => Result {
  let memo: { readonly result: Result } | undefined;
  return () => (memo ??= { result: compute() }).result;
}
