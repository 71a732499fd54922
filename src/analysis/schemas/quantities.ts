const QUANTITY = /^\s*([+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][+-]?\d+)?)([KMGTPE]i|[numkMGTPE])?\s*$/;
const DECIMAL_UNITS = ['n', 'u', 'm', '', 'k', 'M', 'G', 'T', 'P', 'E'];

export interface Quantity {
  /** In cores or bytes. */
  readonly amount: number;
  /** The suffix, which may be empty. */
  readonly unit: string;
}

/** Reads a Kubernetes quantity, such as `500m` or `2Gi`. */
export function parseQuantity(text: string): Quantity | undefined {
  const [, digits, unit = ''] = QUANTITY.exec(text) ?? [];
  if (digits === undefined || (unit !== '' && /e/i.test(digits))) return undefined;
  const power = unit.endsWith('i') ? 'KMGTPE'.indexOf(unit.charAt(0)) + 1 : DECIMAL_UNITS.indexOf(unit) - 3;
  const base = unit.endsWith('i') ? 1024 : 1000;
  // Dividing keeps `100m` equal to `0.1`, which multiplying by a rounded thousandth need not.
  return { amount: power < 0 ? Number(digits) / base ** -power : Number(digits) * base ** power, unit };
}
