/** One line, since the reason may quote what a stranger's server answered. */
export function notRefreshed(name: string, error: unknown): string {
  const reason = error instanceof Error ? error.message || error.name : String(error);
  return `${name} was not refreshed: ${reason.replace(/\s+/g, ' ').trim()}`;
}

/** Makes the command fail once everything else is written. */
export function reportFailures(failures: readonly string[]): void {
  for (const failure of failures) console.error(failure);
  if (failures.length > 0) process.exitCode = 1;
}
