/** One UTF-16 unit as JSON, YAML and HCL all escape it. */
export const unicodeEscape = (character: string): string =>
  `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
