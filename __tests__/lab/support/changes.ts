const isObject = (value) => typeof value === 'object' && value !== null;

/** Each field that differs, by its dotted path, with its old and new value. What is absent is undefined. */
export function changes(before: any, after: any, path: string[] = []): Record<string, [unknown, unknown]> {
  if (!isObject(before) || !isObject(after)) return before === after ? {} : { [path.join('.')]: [before, after] };
  const keys = Object.keys({ ...before, ...after });
  return Object.assign({}, ...keys.map((key) => changes(before[key], after[key], [...path, key])));
}
