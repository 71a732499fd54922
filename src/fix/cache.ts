/** What the cache holds for a key, made on first use. */
export function cached<Key, Item>(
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
