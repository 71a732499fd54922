// Reads the table of fix commits. docs/dev/replay.md describes its columns.
import { readFileSync } from 'node:fs';
import { z } from 'zod';

const rowSchema = z.object({
  repo: z.string().regex(/^[\w-]+\/[\w.-]+$/, 'Expected OWNER/NAME'),
  sha: z.string().regex(/^[\da-f]{40}$/, 'Expected a full commit id'),
  folder: z.string().min(1),
  kind: z.string().min(1),
  visible: z.enum(['yes', 'no']),
  delivered_by: z.enum(['terraform', 'terragrunt', 'argocd', 'flux', 'helmfile', 'kustomize']),
  description: z.string().min(1),
  file: z.string().min(1),
  span: z.string().regex(/^\d+-\d+$/, 'Expected FIRST-LAST'),
  cause: z.string().default(''),
});

export type FixCommit = z.infer<typeof rowSchema>;

export function readTable(path: string): FixCommit[] {
  const [header = '', ...lines] = readFileSync(path, 'utf8')
    .replace(/^\uFEFF/, '')
    .split(/\r?\n/);
  const columns = header.split('\t');
  return lines.flatMap((line, index) => {
    if (line.trim() === '') return [];
    const cells = line.split('\t');
    const row = rowSchema.safeParse(Object.fromEntries(columns.map((column, at) => [column, cells[at]])));
    if (!row.success) throw new Error(`Line ${index + 2} of ${path} is not valid.\n${z.prettifyError(row.error)}`);
    return [row.data];
  });
}

/** Keeps the rows that match every filter. A filter is `COLUMN=TEXT`, or plain text that any column may contain. */
export function filterRows(rows: readonly FixCommit[], filters: readonly string[]): FixCommit[] {
  const columns = rowSchema.keyof();
  return rows.filter((row) =>
    filters.every((filter) => {
      const [, name, text = filter] = /^(\w+)=(.*)$/.exec(filter) ?? [];
      const column = columns.safeParse(name).data;
      if (name && !column) throw new Error(`There is no column "${name}". Use one of: ${columns.options.join(', ')}.`);
      const cells = column ? [row[column]] : Object.values(row);
      return cells.some((cell) => cell.toLowerCase().includes(text.toLowerCase()));
    }),
  );
}
