/** The HCL expressions `"a-${b}"` and `b` as the inside of a quoted string. */
export const inQuotes = (expression: string): string => /^"([^"]*)"$/.exec(expression)?.[1] ?? `\${${expression}}`;
