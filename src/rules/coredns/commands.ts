// Terraform commands that do the work of a block which the root's `required_version` does not allow.
import { code } from '../../text/prose.ts';

const quoteForShell = (text: string): string => `'${text.replaceAll("'", String.raw`'\''`)}'`;

/** As a code span. */
export const stateRmCommand = (address: string): string => code(`terraform state rm ${quoteForShell(address)}`);

export const importCommand = (address: string, id: string): string =>
  `terraform import ${quoteForShell(address)} ${quoteForShell(id)}`;
