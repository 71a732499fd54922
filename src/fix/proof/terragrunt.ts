// The part of the taint analysis in readers.ts that runs through Terragrunt's files.
//
// One file reads another through an exposed `include` or `read_terragrunt_config`, and the result can be passed around
// before a part is taken from it. So the links are not resolved: a tainted local taints every `.locals` in the files of
// the units that evaluate it, and the local's name then narrows that down. `inputs` and a stack's `values` go the same way.
import type { FixStep } from '../../findings/intent.ts';
import type { Snapshot } from '../../snapshot/snapshot.ts';
import { code } from '../../text/prose.ts';
import { decline } from '../decline.ts';
import { findTopLevelNode, requireHclDocument, type HclDocument, type HclNode } from '../syntax/hcl.ts';
import { isModuleFile, isTerragruntFile, loadSourceText } from '../syntax/source.ts';
import { listEditedFiles, type CandidateFix } from './candidate.ts';
import type { ProofScanner } from './rescan.ts';
import { literalKeyName, nestTaint, type TaintedNode, type TaintPath } from './taint.ts';

/** These steps edit data. The others write Terraform's blocks or references, which mean nothing to Terragrunt. */
const DATA_STEPS = new Set<FixStep['kind']>([
  'move-value',
  'remove-value',
  'add-value',
  'replace-value',
  'replace-text',
  'set-attribute',
  'convert-value',
  'rename-member',
  'split-member',
  'remove-member',
  'add-items',
  'replace-list',
]);

function writesOnlyData(step: FixStep): boolean {
  const written = 'items' in step ? step.items : 'value' in step ? [step.value] : [];
  return DATA_STEPS.has(step.kind) && written.every((value) => 'data' in value);
}

function addsToChartOfUnit(step: FixStep): boolean {
  const chart = step.kind === 'add-value' && step.install.kind === 'helm' ? step.install.chartName : undefined;
  return isTerragruntFile(chart?.origin?.file ?? '');
}

/**
 * Declines a fix that would write Terraform into a Terragrunt file, or beside a unit whose module is remote. It also
 * declines one that would write one chart's value into a module which installs whatever chart a unit names.
 */
export function checkTerragruntSteps(candidate: CandidateFix): void {
  const declaring = candidate.rounds.flat().flatMap(({ declaringBlocks }) => declaringBlocks.map(({ file }) => file));
  const edited = listEditedFiles([candidate]);
  const steps = [...candidate.steps.values()].flat();
  if (edited.some(isModuleFile) && steps.some(addsToChartOfUnit)) {
    decline('the module installs the chart that a unit names, so the value belongs in the inputs of that unit');
  }
  const file = [...edited, ...declaring].find(isTerragruntFile);
  if (file && !steps.every(writesOnlyData)) {
    decline(`the edit needs Terraform code, which cannot stand in ${code(file)}`);
  }
}

/** Code that Terragrunt adds to a module shares the module's names, but is not in its index of references. */
export function checkAddedCode(
  units: ReturnType<ProofScanner['findWrapperUses']>,
  name: string,
  snapshot: Snapshot,
): void {
  const reader = units.flatMap(({ addedCode }) => addedCode).find((file) => snapshot.textOf(file).includes(name));
  if (reader) decline(`Terragrunt adds code from ${code(reader)} to the module, and that may use ${code(name)} too`);
}

type TaintedUse = TaintedNode & { readonly document: HclDocument };

const isMember = ({ expression }: HclNode, name: string): boolean =>
  expression?.kind === 'attribute'
    ? expression.name.name === name
    : expression?.kind === 'index' && literalKeyName(expression.key) === name;

const isVariable = ({ expression }: HclNode, name: string): boolean =>
  expression?.kind === 'variable' && expression.name === name;

/** Where the value of an attribute goes next. `isInputs`: it also goes to the modules of the units. */
export function followTerragruntAttribute(
  document: HclDocument,
  { node, taint }: TaintedNode,
  units: ReturnType<ProofScanner['findWrapperUses']>,
  snapshot: Snapshot,
): { uses: TaintedUse[]; isInputs: boolean } {
  const { file } = document.source;
  const unchecked = units.find(({ module }) => module === 'unknown');
  if (unchecked) decline(`the Terragrunt unit ${code(unchecked.root)} was not checked, and may read the same text`);

  const related = [...new Set(units.flatMap(({ files }) => files))].map((each) =>
    requireHclDocument(loadSourceText(snapshot, each)),
  );
  const findUses = (documents: HclDocument[], test: (node: HclNode) => boolean, path: TaintPath): TaintedUse[] =>
    documents.flatMap((each) => each.nodes.filter(test).map((use) => ({ document: each, node: use, taint: path })));
  const findValuesUses = (path: TaintPath): TaintedUse[] => findUses(related, (use) => isVariable(use, 'values'), path);

  const name = node.entry?.key?.name ?? '';
  const block = findTopLevelNode(node)?.block?.type.name;
  if (!block && file.endsWith('terragrunt.values.hcl')) {
    return { uses: findValuesUses(nestTaint(name, taint)), isInputs: false };
  }
  if (!block && name === 'inputs') {
    return { uses: findUses(related, (use) => isMember(use, 'inputs'), taint), isInputs: true };
  }
  if ((block === 'unit' || block === 'stack') && name === 'values') {
    return { uses: findValuesUses(taint), isInputs: false };
  }
  if (block !== 'locals') decline(`${code(block ?? name)} in ${code(file)} reads the same text`);
  const inLocals = nestTaint(name, taint);
  const uses = [
    ...findUses([document], (use) => isVariable(use, 'local'), inLocals),
    ...findUses(related, (use) => isMember(use, 'locals'), inLocals),
  ];
  return { uses, isInputs: false };
}
