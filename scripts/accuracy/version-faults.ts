import type { HelmInstall } from '../../src/model/install.ts';
import type { Snapshot } from '../../src/snapshot/snapshot.ts';
import { textOf } from '../../src/value/access.ts';
import type { Planting } from './fault.ts';

const kind = 'app version as chart version';
const bare = (version: string): string => version.replace(/^v/, '');

export function versionFault(install: HelmInstall, root: string, snapshot: Snapshot): Planting {
  const [written, origin] = [textOf(install.version), install.version?.origin];
  const offset = written && origin ? snapshot.textOf(origin.file).slice(origin.start, origin.end).indexOf(written) : -1;
  if (!written || !origin || offset < 0) return { kind, why: 'no version typed' };
  const text = install.chart?.version.releases.at(-1)?.appVersion;
  if (!text) return { kind, why: 'app version unknown' };
  if (bare(text) === bare(written)) return { kind, why: 'the two are equal' };
  const start = origin.start + offset;
  const edit = { file: origin.file, start, end: start + written.length, text };
  return { kind, root, description: `${install.name} ${written} as ${text}`, edits: [edit] };
}
