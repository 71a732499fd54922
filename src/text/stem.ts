/** What is left of a name without its maker and its punctuation. */
export const nameStem = (name: string): string =>
  name
    .toLowerCase()
    .replace(/^(?:(?:aws|amazon|eks)[-_])+/, '')
    .replace(/[-_ ]/g, '');
