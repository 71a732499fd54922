import type { Finding, Fix } from '../findings/finding.ts';
import type { Snapshot } from '../snapshot/snapshot.ts';
import type { TextEdit } from '../text/edits.ts';
import { memoize } from '../util/memoize.ts';
import { splitIntoCompatibleSets } from './combine.ts';
import { formatNoFixReason } from './decline.ts';
import { splitAlternately } from './proof/batch.ts';
import { isHcl } from './syntax/source.ts';

/** Drops each fix after which HashiCorp's own parser refuses a file that it accepted before. */
export async function dropFixesRejectedByParser(findings: readonly Finding[], snapshot: Snapshot): Promise<Finding[]> {
  const fixes = findings.flatMap(({ fix }) => fix ?? []);
  const ofHcl = [...new Set(fixes)].filter(({ edits }) => edits.some(({ file }) => isHcl(file)));
  if (ofHcl.length === 0) return [...findings];

  const breaksFile = await createParserCheck(snapshot);

  // Fixes whose edits do not touch are parsed together, and only a set that fails is split up.
  const refused = new Set<Fix>();
  const pending = [ofHcl];
  for (const group of pending) {
    for (const { fixes: together, edits } of splitIntoCompatibleSets(group, snapshot)) {
      if (!(await breaksFile(edits))) continue;
      if (together.length > 1) pending.push(...splitAlternately(together));
      else for (const fix of together) refused.add(fix);
    }
  }
  return findings.map((finding) => {
    const { fix, ...unfixed } = finding;
    return fix && refused.has(fix)
      ? { ...unfixed, noFix: formatNoFixReason("HashiCorp's parser refuses the edited file") }
      : finding;
  });
}

async function createParserCheck(snapshot: Snapshot): Promise<(edits: readonly TextEdit[]) => Promise<boolean>> {
  const { parse } = await import('./hcl2json.ts');
  const accepts = (file: string, text: string): Promise<boolean> =>
    parse(file, text).then(
      () => true,
      () => false,
    );
  const acceptedBefore = memoize((file: string) => accepts(file, snapshot.textOf(file)));
  return async (edits) => {
    const edited = snapshot.withEdits(edits);
    for (const file of new Set(edits.map((edit) => edit.file))) {
      if (!isHcl(file) || (await accepts(file, edited.textOf(file)))) continue;
      if (await acceptedBefore(file)) return true;
    }
    return false;
  };
}

/** Whether HashiCorp's parser refuses a file after these edits, and accepted it before. */
export async function isRejectedByParser(edits: readonly TextEdit[], snapshot: Snapshot): Promise<boolean> {
  return edits.some(({ file }) => isHcl(file)) && (await createParserCheck(snapshot))(edits);
}
