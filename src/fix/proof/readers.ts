// Finds the blocks that read the text which a fix edits, by forward taint analysis.
//
// The edit taints the expression that holds it. A worklist carries the taint outwards through expressions (taint.ts), and
// from each local, variable, `for_each` or output to its uses (references.ts), until it reaches an argument of a block. The
// analysis is field-sensitive: a taint has the path of the edited text within the value. For example, after an edit to the
// version in `locals { chart = { version = "1.0", repo = "..." } }`, `local.chart.version` is tainted and `local.chart.repo`
// is not. An operation that is not modelled taints its whole result, which can cost a fix but cannot let a wrong one pass.
import { posix } from 'node:path';
import type { Block } from '../../hcl/ast.ts';
import type { Snapshot } from '../../snapshot/snapshot.ts';
import { getOrCreate, memoize } from '../../util/memoize.ts';
import { code } from '../../text/prose.ts';
import { isSpanWithin, type Span, spanKey } from '../../text/span.ts';
import { decline } from '../decline.ts';
import { rangesTouch } from '../ranges.ts';
import { ancestry, findTopLevelNode, requireHclDocument, type HclDocument, type HclNode } from '../syntax/hcl.ts';
import { isHcl, isModuleFile, isModuleJson, isTerragruntFile, loadSourceText } from '../syntax/source.ts';
import type { CandidateFix } from './candidate.ts';
import {
  propagateTaint,
  changesKeys,
  isConditionallySelected,
  SOME_KEY,
  nestTaint,
  WHOLE_VALUE,
  narrowTaint,
  type TaintedNode,
  type TaintPath,
  findTaintInData,
  findTaintInHcl,
} from './taint.ts';
import { resolveCalledFolder, findCallsToFolder, findReferences } from './references.ts';
import type { ProofScanner } from './rescan.ts';
import { checkAddedCode, followTerragruntAttribute } from './terragrunt.ts';

/** Locals that are built from each other could lengthen a path without end. */
const MAX_PATH_LENGTH = 32;
/** Past this many paths through one expression, all of its value is taken to hold the text. */
const MAX_PATHS_PER_EXPRESSION = 16;
/** The step budget of following one edit. */
const MAX_TAINT_STEPS = 50_000;

const UNKNOWN_READERS = 'it cannot be told what else reads the text';

/** A tainted node, with the file and the module that it is in. */
interface LocatedTaint extends TaintedNode {
  readonly document: HclDocument;
  readonly folder: string;
  /** The taint started at a computed file name, which may in fact name another file. */
  readonly guessed?: boolean;
}

export interface FileReaderLookup extends Pick<
  ProofScanner,
  'foldersWith' | 'findFileMentions' | 'findWrapperUses' | 'findMountedCallee'
> {
  /** The span keys of the blocks for which evaluation has shown exactly which files they read. */
  readonly evaluated: ReadonlySet<string>;
}

/**
 * Follows edited text through expressions, locals, variables, `each`, module inputs and outputs to the blocks that read
 * it, and declines unless those are the blocks that the fix is for. `reshapesResult`: keys change in one result of a conditional.
 */
export function checkReaders(
  candidate: CandidateFix,
  snapshot: Snapshot,
  files: FileReaderLookup,
): { reshapesResult: boolean } {
  const tracker = new TaintTracker(candidate, snapshot, files);
  const routes = candidate.edits.map((edit) => ({
    inserts: edit.start === edit.end,
    choices: tracker.followEdit(edit),
  }));
  const onlyMoves = [...candidate.steps.values()].flat().every(({ kind }) => kind === 'move-value');
  // What leaves `local.settings[var.stage]` for an object that is always read would apply in every stage.
  const left = new Set(routes.filter(({ inserts }) => !inserts).map(({ choices }) => choices));
  const changesRoute = left.size > 0 && routes.some(({ choices }) => !left.has(choices));
  if (onlyMoves && changesRoute) decline('the value would then apply under other conditions than it does now');
  return { reshapesResult: tracker.reshapesResult };
}

class TaintTracker {
  reshapesResult = false;
  readonly #snapshot: Snapshot;
  readonly #candidate: CandidateFix;
  readonly #roots: ReadonlySet<string>;
  readonly #addresses: readonly string[];
  readonly #declaringBlocks: ReadonlyMap<string, Span>;
  readonly #files: FileReaderLookup;
  /** The inputs of remote modules that the present edit reaches through Terragrunt. */
  readonly #remoteInputs = new Set<string>();
  readonly #unitsDeploying = memoize((folder: string) => {
    const file = this.#snapshot.filesIn(folder).find(isModuleFile);
    return file === undefined ? [] : this.#files.findWrapperUses(file);
  });

  constructor(candidate: CandidateFix, snapshot: Snapshot, files: FileReaderLookup) {
    const findings = candidate.rounds[0] ?? [];
    const instances = findings.flatMap((finding) => finding.instances);
    this.#snapshot = snapshot;
    this.#candidate = candidate;
    this.#files = files;
    this.#roots = new Set(instances.map(({ root }) => root));
    this.#addresses = instances.map(({ address }) => `.${address.replace(/\[.*?\]/g, '')}.`);
    this.#declaringBlocks = new Map(
      findings.flatMap(({ declaringBlocks }) => declaringBlocks.map((anchor) => [spanKey(anchor), anchor])),
    );
  }

  /** Checks every reader of one edit. Returns a key for the set of conditions and computed indexes that its taint passed. */
  followEdit(edit: Span): string {
    const traces = this.#findTaintSources(edit);
    this.#remoteInputs.clear();
    const seen = new Map<HclNode, Set<string>>();
    const choices = new Set<string>();
    /** For each block, the member of it that reads the text. */
    const members = new Map<HclNode, HclNode>();
    for (const trace of traces) {
      const { document, folder, node, guessed } = trace;
      if (traces.length > MAX_TAINT_STEPS) decline(`the text has more than ${MAX_TAINT_STEPS} uses to follow`);
      const visits = getOrCreate(seen, node, () => new Set<string>());
      const isTooFine = trace.taint.path.length > MAX_PATH_LENGTH || visits.size >= MAX_PATHS_PER_EXPRESSION;
      const taint = isTooFine ? WHOLE_VALUE : trace.taint;
      const visit = JSON.stringify([folder, taint, guessed]);
      if (visits.has(visit)) continue;
      visits.add(visit);
      if (isConditionallySelected(node)) choices.add(spanKey({ ...node, file: document.source.file }));
      if (taint.keyChanges && node.parent?.expression?.kind === 'conditional') this.reshapesResult = true;

      const isAttribute = !node.expression && !node.parent?.expression;
      const next = isAttribute
        ? this.#followAttribute({ ...trace, taint })
        : propagateTaint(document, { node, taint }).map((taintedNode) => ({ ...trace, ...taintedNode }));
      if (!next) this.#checkReader(trace, edit, members);
      for (const each of next ?? []) traces.push({ ...each, guessed });
    }
    return [...choices].toSorted().join();
  }

  #findTaintSources(edit: Span): LocatedTaint[] {
    const { file } = edit;
    const source = loadSourceText(this.#snapshot, file);
    const isReadAsText = !isTerragruntFile(file) && (isHcl(file) || file.endsWith('.tfvars.json'));
    const [mention] = isReadAsText ? this.#files.findFileMentions(file) : [];
    if (mention) decline(`${code(mention.span.file)} reads ${code(file)} in a way that is not followed`);
    if (isHcl(file)) {
      const document = requireHclDocument(source);
      const taintedNodes = findTaintInHcl(document, edit);
      if (isTerragruntFile(file)) {
        if (taintedNodes.length === 0) decline(UNKNOWN_READERS);
        return taintedNodes.map((taintedNode) => ({ ...taintedNode, document, folder: posix.dirname(file) }));
      }
      const copier = this.#files.findWrapperUses(file).find(({ addedCode }) => addedCode.includes(file));
      if (copier && taintedNodes.some(({ node }) => findTopLevelNode(node)?.block?.type.name !== 'resource')) {
        decline(`the Terragrunt unit ${code(copier.root)} copies the text into a module, which may read it too`);
      }
      return this.#files
        .foldersWith(file)
        .flatMap((folder) => taintedNodes.map((taintedNode) => ({ ...taintedNode, document, folder })));
    }
    if (isModuleJson(file)) {
      const isOwn = [...this.#declaringBlocks.values()].some((anchor) => isSpanWithin(edit, anchor));
      return isOwn ? [] : decline(UNKNOWN_READERS);
    }
    const edited = findTaintInData(source, edit);
    if (file.endsWith('.tfvars.json'))
      return this.#files
        .foldersWith(file)
        .flatMap((root) => edited.flatMap((taint) => this.#followRootVariables(root, taint)));
    const folders = new Set([
      ...this.#roots,
      ...Array.from(this.#declaringBlocks.values(), (at) => posix.dirname(at.file)),
    ]);
    return this.#files.findFileMentions(file).flatMap(({ folder, span, certainty }) => {
      if (certainty === 'vague' && !folders.has(folder)) return [];
      const document = requireHclDocument(loadSourceText(this.#snapshot, span.file));
      const node = document.nodeAt(span) ?? decline(UNKNOWN_READERS);
      return edited.map((taint) => ({ document, node, folder, taint, guessed: certainty !== 'exact' }));
    });
  }

  #followRootVariables(root: string, taint: TaintPath): LocatedTaint[] {
    if (taint.path.length === 0) decline(UNKNOWN_READERS);
    return this.#followName(root, 'var', taint);
  }

  /** Taints the uses of a local, a variable or a module call. The first step of the taint's path is its name. */
  #followName(folder: string, kind: 'local' | 'var' | 'module', taint: TaintPath): LocatedTaint[] {
    checkAddedCode(this.#unitsDeploying(folder), `${kind}.${taint.path[0]}`, this.#snapshot);
    return findReferences(this.#snapshot, folder, [kind, ...taint.path]).map((place) => ({ ...place, folder, taint }));
  }

  /** Where an attribute's value goes next. Undefined if its block uses the value itself. */
  #followAttribute(trace: LocatedTaint): LocatedTaint[] | undefined {
    if (isTerragruntFile(trace.document.source.file)) return this.#followTerragrunt(trace);
    const { node, taint, folder } = trace;
    const name = node.entry?.key?.name ?? '';
    if (!node.parent) return this.#followRootVariables(folder, nestTaint(name, taint));
    if (name === 'depends_on') return [];
    const { block } = node.parent;
    if (!block || node.parent.parent) return undefined;
    const label = block.labels[0]?.name ?? '';
    switch (block.type.name) {
      case 'locals':
        return this.#followName(folder, 'local', nestTaint(name, taint));
      case 'variable':
        return name === 'default' ? this.#followName(folder, 'var', nestTaint(label, taint)) : undefined;
      case 'output':
        return this.#followOutputs(folder, nestTaint(label, taint));
    }
    if (name === 'for_each') return this.#followForEach(trace, block);
    if (name === 'count' || block.type.name !== 'module') return undefined;
    const isInput = name !== 'source' && name !== 'version';
    const called =
      resolveCalledFolder(this.#snapshot, block, folder) ?? (isInput && this.#files.findMountedCallee(folder, label));
    return called ? this.#followName(called, 'var', nestTaint(name, taint)) : undefined;
  }

  #followTerragrunt({ document, node, taint, folder }: LocatedTaint): LocatedTaint[] {
    const units = this.#files.findWrapperUses(document.source.file);
    const { uses, isInputs } = followTerragruntAttribute(document, { node, taint }, units, this.#snapshot);
    const inModules = (isInputs ? units : []).flatMap(({ root, module }) => {
      const [input] = taint.path;
      if (typeof input !== 'string' || input === SOME_KEY) decline(UNKNOWN_READERS);
      if (typeof module === 'object') return this.#followRootVariables(module.folder, taint);
      if (!this.#roots.has(root)) decline(`the Terragrunt unit ${code(root)} reads the same text`);
      if (!(taint.keyChanges && taint.path.length === 1) && this.#remoteInputs.add(input).size > 1) {
        decline('the unit also uses the same text for another input');
      }
      return [];
    });
    return [...uses.map((use) => ({ ...use, folder })), ...inModules];
  }

  #followOutputs(folder: string, taint: TaintPath): LocatedTaint[] {
    const calls = findCallsToFolder(this.#snapshot, folder);
    if (calls.length === 0 || this.#unitsDeploying(folder).length > 0)
      decline(`the text reaches an output of ${code(folder)}, whose readers are out of view`);
    return calls.flatMap((call) =>
      this.#followName(call.folder, 'module', nestTaint(call.name, call.repeated ? nestTaint(SOME_KEY, taint) : taint)),
    );
  }

  #followForEach(trace: LocatedTaint, block: Block): LocatedTaint[] | undefined {
    if (changesKeys(trace.taint)) return undefined;
    return narrowTaint(trace.taint).flatMap((item) =>
      trace.document
        .findVariableUses('each', block)
        .map((node) => ({ ...trace, node, taint: nestTaint('value', item) })),
    );
  }

  #checkReader({ document, node, guessed }: LocatedTaint, edit: Span, members: Map<HclNode, HclNode>): void {
    const [top, member] = [...ancestry(node)].toReversed();
    if (!top?.block || !member) decline(UNKNOWN_READERS);
    const span = { file: document.source.file, start: top.start, end: top.end };
    const { type, labels } = top.block;
    // A variable's `validation` may refuse the new text.
    const isEdited = span.file === edit.file && rangesTouch(span, edit) && type.name !== 'variable';
    const leadsThere =
      type.name === 'module' && this.#addresses.some((address) => address.includes(`.module.${labels[0]?.name}.`));
    if (!isEdited && !leadsThere && !this.#declaringBlocks.has(spanKey(span))) {
      if (guessed && this.#files.evaluated.has(spanKey(span))) return;
      decline(`${code([type, ...labels].map(({ name }) => name).join(' '))} in ${code(span.file)} reads the same text`);
    }
    // One edit can rewrite several members of a block.
    if (isEdited && rangesTouch(member, edit)) return;
    const isOnlyUse = getOrCreate(members, top, () => member) === member;
    // Each input of a module may be for another install, which may be switched off.
    const isOneInstall = type.name !== 'module' && this.#candidate.impact === 'keys';
    if (!isOnlyUse && !isOneInstall) decline('the block also uses the same text for another argument');
  }
}
