// The state before any edit, and the check that a fix changes only the installs that it is meant for.
import type { UnprovedFinding } from '../../findings/finding.ts';
import type { Install } from '../../model/install.ts';
import { code } from '../../text/prose.ts';
import type { Span } from '../../text/span.ts';
import { groupBy } from '../../util/group.ts';
import { partitionPoint } from '../../util/search.ts';
import { toPieces } from '../../value/strings.ts';
import type { Value } from '../../value/value.ts';
import { decline } from '../decline.ts';
import { groupTouchingRanges } from '../ranges.ts';
import type { CandidateFix } from './candidate.ts';
import { installKeys, type RescanResult, type ScannedInstall } from './rescan.ts';

/** The installs and findings, before any edit, of the configurations that reach the files which some fixes change. */
export class StateBeforeFix {
  /** Keyed by the first of `installKeys`, which has the install's own address. */
  readonly installs: ReadonlyMap<string, ScannedInstall>;
  readonly manifests: RescanResult['manifests'];
  readonly #faults: ReadonlySet<string>;
  readonly #installInputs: InstallInputIndex;

  constructor({ findings, installs, manifests }: RescanResult) {
    this.manifests = manifests;
    this.#faults = new Set(findings.flatMap(({ severity, identities }) => (severity === 'notice' ? [] : identities)));
    this.#installInputs = new InstallInputIndex(installs);
    this.installs = new Map(installs.map((scanned) => [installKeys(scanned)[0], scanned]));
  }

  isNewFault({ severity, identities }: UnprovedFinding): boolean {
    return severity !== 'notice' && identities.some((identity) => !this.#faults.has(identity));
  }

  /** Declines a fix whose edits reach an install that it is not for. Otherwise returns it with its actual impact. */
  checkAffectedInstalls(candidate: CandidateFix): CandidateFix {
    const inputsByEdit = candidate.edits.map((edit) => this.#installInputs.at(edit));
    const has = (among: readonly InstallInput[], role: InstallInput['role']): boolean =>
      among.some((input) => input.role === role);
    // A chart's version can also be an image's tag, for example.
    if (
      candidate.impact !== 'anything' &&
      inputsByEdit.some((ofEdit) => has(ofEdit, 'header') && has(ofEdit, 'values'))
    ) {
      decline('the same text both chooses the chart or names the release, and is one of its values');
    }
    const other = inputsByEdit
      .flat()
      .find(({ scanned }) => !installKeys(scanned).some((key) => candidate.steps.has(key)));
    if (other) decline(`${describeInstall(other.scanned)} reads the same text and is not known to need the same edit`);
    return has(inputsByEdit.flat(), 'header') ? { ...candidate, impact: 'anything' } : candidate;
  }
}

function describeInstall({ install, root, varFiles }: ScannedInstall): string {
  const place = varFiles.at(-1) ?? root;
  return place === '.' ? code(install.address) : `${code(install.address)} (${code(place)})`;
}

/** Text that an install reads. `header` is what chooses the chart and names the release. */
export interface InstallInput extends Span {
  readonly scanned: ScannedInstall;
  readonly role: 'header' | 'values' | 'site';
}

/** Finds the installs that read a piece of text. */
export class InstallInputIndex {
  /** For each file and role, sorted by start. `maxEnd` is the running maximum of the ends, for a binary search. */
  readonly #inputs = new Map<string, (InstallInput & { maxEnd: number })[]>();

  constructor(installs: readonly ScannedInstall[]) {
    for (const [key, inputs] of groupBy(installs.flatMap(listInstallInputs), ({ role, file }) => `${role} ${file}`)) {
      let maxEnd = 0;
      const ordered = inputs.toSorted((a, b) => a.start - b.start);
      this.#inputs.set(
        key,
        ordered.map((input) => ({ ...input, maxEnd: (maxEnd = Math.max(maxEnd, input.end)) })),
      );
    }
  }

  /** Text that is added at the end of a value's text counts as part of it. */
  at({ file, start, end }: Span): InstallInput[] {
    return ['header', 'values', 'site'].flatMap((role) => {
      const inputs = this.#inputs.get(`${role} ${file}`) ?? [];
      const near = inputs.slice(
        partitionPoint(inputs, ({ maxEnd }) => maxEnd < start),
        partitionPoint(inputs, (input) => input.start < end),
      );
      return near.filter((input) => input.end > start || (input.end === start && role !== 'site'));
    });
  }
}

function listInstallInputs(scanned: ScannedInstall): InstallInput[] {
  const { install } = scanned;
  const values = install.values.layers.flatMap((layer) =>
    layer.kind === 'set' ? [layer.tree, layer.entry.name, layer.entry.value] : [layer.tree, layer.source],
  );
  const spans = {
    header: collectOrigins(listHeaderValues(install)),
    values: collectOrigins(values),
    site: install.site ? [install.site.span] : [],
  };
  return (['header', 'values', 'site'] as const).flatMap((role) =>
    [...groupBy(spans[role], ({ file }) => file)].flatMap(([file, inFile]) =>
      groupTouchingRanges(inFile, (span) => span).map(({ start, end }) => ({ file, start, end, scanned, role })),
    ),
  );
}

const listHeaderValues = (install: Install): (Value | undefined)[] =>
  install.kind === 'helm'
    ? [install.version, install.repository, install.chartName, install.releaseName, install.namespace]
    : [install.version, install.addonName];

function collectOrigins(values: readonly (Value | undefined)[]): Span[] {
  const origins: Span[] = [];
  // A set visits what is added to it on the way, and each value only once.
  const reached = new Set(values);
  for (const value of reached) {
    if (value?.origin) origins.push(value.origin);
    if (value?.kind === 'map') for (const entry of value.entries.values()) reached.add(entry.key).add(entry.value);
    else if (value?.kind === 'list') for (const item of value.items) reached.add(item);
    else if (value?.kind === 'unknown') for (const candidate of value.candidates ?? []) reached.add(candidate);
    else if (value)
      for (const piece of toPieces(value)) if ('text' in piece && piece.origin) origins.push(piece.origin);
  }
  return origins;
}
