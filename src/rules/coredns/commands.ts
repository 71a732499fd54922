// What to run where `required_version` excludes the block that does the same.
import { code } from '../../text/prose.ts';

const shellWord = (text: string): string => `'${text.replaceAll("'", String.raw`'\''`)}'`;

/** As a code span. */
export const forgetCommand = (address: string): string => code(`terraform state rm ${shellWord(address)}`);

export const importCommand = (address: string, id: string): string =>
  `terraform import ${shellWord(address)} ${shellWord(id)}`;
