/** The HCL expressions `"a-${b}"` and `b` as the inside of a quoted string. */
export const toQuotedStringContent = (expression: string): string =>
  /^"([^"]*)"$/.exec(expression)?.[1] ?? `\${${expression}}`;
