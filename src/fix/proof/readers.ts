import { posix } from 'node:path';
import type { Block } from '../../hcl/ast.ts';
import type { Snapshot } from '../../snapshot/snapshot.ts';
import { cached } from '../../text/once.ts';
import { code } from '../../text/prose.ts';
import { liesIn, type Span, spanKey } from '../../text/span.ts';
import { decline } from '../decline.ts';
import { touches } from '../ranges.ts';
import { ancestry, hclOf, type HclDocument, type HclNode } from '../syntax/hcl.ts';
import { isHcl, isModuleJson, sourceOf } from '../syntax/source.ts';
import type { Candidate } from './candidate.ts';
import { carriersAfter, changesKeys, isOneChoice, SOME_KEY, under, WHOLE, within } from './flow.ts';
import type { Carrier, Held } from './flow.ts';
import { calledFolder, callsOf, referencesTo } from './references.ts';
import type { Scanner } from './rescan.ts';
import { editedInData, editedInHcl } from './slots.ts';

/** Locals that are built from each other could lengthen a path without end. */
const LONGEST_PATH = 32;
/** Past this many paths through one expression, all of its value is taken to hold the text. */
const MOST_PATHS_PER_EXPRESSION = 16;
/** The step budget of following one edit. */
const MOST_TRACES = 50_000;

const UNKNOWN_READERS = 'it cannot be told what else reads the text';

/** A carrier, and where it stands. */
interface Trace extends Carrier {
  readonly document: HclDocument;
  readonly folder: string;
  /** It began at a computed name, which may be that of another file. */
  readonly guessed?: boolean;
}

export interface FileReaders extends Pick<Scanner, 'foldersWith' | 'mentionsOf'> {
  /** The blocks of which evaluation has told what files they read. */
  readonly evaluated: ReadonlySet<string>;
}

/**
 * Follows edited text through expressions, locals, variables, `each`, module inputs and outputs to the blocks that read
 * it, and declines unless those are the blocks that the fix is for. `reshapesResult`: keys change in one result of a conditional.
 */
export function checkReaders(
  candidate: Candidate,
  snapshot: Snapshot,
  files: FileReaders,
): { reshapesResult: boolean } {
  const readers = new Readers(candidate, snapshot, files);
  const routes = candidate.edits.map((edit) => ({ inserts: edit.start === edit.end, choices: readers.ofEdit(edit) }));
  const onlyMoves = [...candidate.steps.values()].flat().every(({ kind }) => kind === 'move-value');
  // What leaves `local.settings[var.stage]` for an object that is always read would apply in every stage.
  const left = new Set(routes.filter(({ inserts }) => !inserts).map(({ choices }) => choices));
  const changesRoute = left.size > 0 && routes.some(({ choices }) => !left.has(choices));
  if (onlyMoves && changesRoute) decline('the value would then apply under other conditions than it does now');
  return { reshapesResult: readers.reshapesResult };
}

class Readers {
  reshapesResult = false;
  readonly #snapshot: Snapshot;
  readonly #candidate: Candidate;
  readonly #roots: ReadonlySet<string>;
  readonly #addresses: readonly string[];
  readonly #anchors: ReadonlyMap<string, Span>;
  readonly #files: FileReaders;

  constructor(candidate: Candidate, snapshot: Snapshot, files: FileReaders) {
    const diagnoses = candidate.rounds[0] ?? [];
    const instances = diagnoses.flatMap((diagnosis) => diagnosis.instances);
    this.#snapshot = snapshot;
    this.#candidate = candidate;
    this.#files = files;
    this.#roots = new Set(instances.map(({ root }) => root));
    this.#addresses = instances.map(({ address }) => `.${address.replace(/\[.*?\]/g, '')}.`);
    this.#anchors = new Map(diagnoses.flatMap(({ anchors }) => anchors.map((anchor) => [spanKey(anchor), anchor])));
  }

  /** Gives a text that stands for the conditions and computed keys on the way. */
  ofEdit(edit: Span): string {
    const traces = this.#start(edit);
    const seen = new Map<HclNode, Set<string>>();
    const choices = new Set<string>();
    /** For each block, the member of it that reads the text. */
    const members = new Map<HclNode, HclNode>();
    for (const trace of traces) {
      const { document, folder, node, guessed } = trace;
      if (traces.length > MOST_TRACES) decline(`the text has more than ${MOST_TRACES} uses to follow`);
      const visits = cached(seen, node, () => new Set<string>());
      const isTooFine = trace.held.path.length > LONGEST_PATH || visits.size >= MOST_PATHS_PER_EXPRESSION;
      const held = isTooFine ? WHOLE : trace.held;
      const visit = JSON.stringify([folder, held, guessed]);
      if (visits.has(visit)) continue;
      visits.add(visit);
      if (isOneChoice(node)) choices.add(spanKey({ ...node, file: document.source.file }));
      if (held.keyChanges && node.parent?.expression?.kind === 'conditional') this.reshapesResult = true;

      const isAttribute = !node.expression && !node.parent?.expression;
      const next = isAttribute
        ? this.#passedOn({ ...trace, held })
        : carriersAfter(document, { node, held }).map((carrier) => ({ ...trace, ...carrier }));
      if (!next) this.#checkReader(trace, edit, members);
      for (const each of next ?? []) traces.push({ ...each, guessed });
    }
    return [...choices].toSorted().join();
  }

  #start(edit: Span): Trace[] {
    const { file } = edit;
    const source = sourceOf(this.#snapshot, file);
    if (isHcl(file)) {
      const document = hclOf(source);
      const carriers = editedInHcl(document, edit);
      return this.#files
        .foldersWith(file)
        .flatMap((folder) => carriers.map((carrier) => ({ ...carrier, document, folder })));
    }
    if (isModuleJson(file)) {
      const isOwn = [...this.#anchors.values()].some((anchor) => liesIn(edit, anchor));
      return isOwn ? [] : decline(UNKNOWN_READERS);
    }
    const edited = editedInData(source, edit);
    if (file.endsWith('.tfvars.json'))
      return this.#files.foldersWith(file).flatMap((root) => edited.flatMap((held) => this.#rootVariables(root, held)));
    const folders = new Set([...this.#roots, ...Array.from(this.#anchors.values(), (at) => posix.dirname(at.file))]);
    return this.#files.mentionsOf(file).flatMap(({ folder, span, certainty }) => {
      if (certainty === 'vague' && !folders.has(folder)) return [];
      const document = hclOf(sourceOf(this.#snapshot, span.file));
      const node = document.nodeAt(span) ?? decline(UNKNOWN_READERS);
      return edited.map((held) => ({ document, node, folder, held, guessed: certainty !== 'exact' }));
    });
  }

  #rootVariables(root: string, held: Held): Trace[] {
    if (held.path.length === 0) decline(UNKNOWN_READERS);
    return this.#named(root, 'var', held);
  }

  /** The first step of the path is the name. */
  #named(folder: string, kind: 'local' | 'var' | 'module', held: Held): Trace[] {
    return referencesTo(this.#snapshot, folder, [kind, ...held.path]).map((place) => ({ ...place, folder, held }));
  }

  /** Where an attribute's value goes next. Undefined if its block uses the value itself. */
  #passedOn(trace: Trace): Trace[] | undefined {
    const { node, held, folder } = trace;
    const name = node.entry?.key?.name ?? '';
    if (!node.parent) return this.#rootVariables(folder, under(name, held));
    if (name === 'depends_on') return [];
    const { block } = node.parent;
    if (!block || node.parent.parent) return undefined;
    const label = block.labels[0]?.name ?? '';
    switch (block.type.name) {
      case 'locals':
        return this.#named(folder, 'local', under(name, held));
      case 'variable':
        return name === 'default' ? this.#named(folder, 'var', under(label, held)) : undefined;
      case 'output':
        return this.#outputs(folder, under(label, held));
    }
    if (name === 'for_each') return this.#instances(trace, block);
    const called = name !== 'count' && calledFolder(this.#snapshot, block, folder);
    return called ? this.#named(called, 'var', under(name, held)) : undefined;
  }

  #outputs(folder: string, held: Held): Trace[] {
    const calls = callsOf(this.#snapshot, folder);
    if (calls.length === 0) decline(`the text reaches an output of ${code(folder)}, whose readers are out of view`);
    return calls.flatMap((call) =>
      this.#named(call.folder, 'module', under(call.name, call.repeated ? under(SOME_KEY, held) : held)),
    );
  }

  #instances(trace: Trace, block: Block): Trace[] | undefined {
    if (changesKeys(trace.held)) return undefined;
    return within(trace.held).flatMap((item) =>
      trace.document.usesOf('each', block).map((node) => ({ ...trace, node, held: under('value', item) })),
    );
  }

  #checkReader({ document, node, guessed }: Trace, edit: Span, members: Map<HclNode, HclNode>): void {
    const [top, member] = [...ancestry(node)].toReversed();
    if (!top?.block || !member) decline(UNKNOWN_READERS);
    const span = { file: document.source.file, start: top.start, end: top.end };
    const { type, labels } = top.block;
    // A variable's `validation` may refuse the new text.
    const isEdited = span.file === edit.file && touches(span, edit) && type.name !== 'variable';
    const leadsThere =
      type.name === 'module' && this.#addresses.some((address) => address.includes(`.module.${labels[0]?.name}.`));
    if (!isEdited && !leadsThere && !this.#anchors.has(spanKey(span))) {
      if (guessed && this.#files.evaluated.has(spanKey(span))) return;
      decline(`${code([type, ...labels].map(({ name }) => name).join(' '))} in ${code(span.file)} reads the same text`);
    }
    // One edit can rewrite several members of a block.
    if (isEdited && touches(member, edit)) return;
    const isOnlyUse = cached(members, top, () => member) === member;
    // Each input of a module may be for another install, which may be switched off.
    const isOneInstall = type.name !== 'module' && this.#candidate.reach === 'keys';
    if (!isOnlyUse && !isOneInstall) decline('the block also uses the same text for another argument');
  }
}
