import type { ClusterPlan, PlannedText, UpgradePlan, UpgradeStep } from '../../engine/upgrade/types.ts';
import type { UpgradeReport, UpgradeReportCluster, UpgradeReportStep } from '../json-types.ts';
import { pathFromRoot, spanToLocation, type PathFormatter } from '../locations.ts';
import { fixWritesSecret, maskSecrets } from '../secrets.ts';

/** The other forms of a plan are written from this one, so sensitive values are masked only here. */
export const buildUpgradeReport = (plan: UpgradePlan, displayPath = pathFromRoot): UpgradeReport => ({
  version: 1,
  clusters: plan.clusters.map((cluster) => clusterToJson(cluster, plan, displayPath)),
});

function clusterToJson(
  { root, address, varFiles, name, from, parts, stages, unchecked }: ClusterPlan,
  plan: UpgradePlan,
  displayPath: PathFormatter,
): UpgradeReportCluster {
  const mask = (text: string): string => maskSecrets(plan.text, text);
  return {
    root: displayPath(root),
    address,
    varFiles: varFiles.map(displayPath),
    name: name === undefined ? null : mask(name),
    from: from ?? null,
    to: plan.to,
    parts: parts.map((part) => ({
      kind: part.kind,
      name: mask(part.name),
      address: part.address,
      version: part.version === undefined ? null : mask(part.version),
      minors: part.minors.map(({ kubernetes, status, version }) => ({ kubernetes, status, version: version ?? null })),
    })),
    stages: stages.map(({ kubernetes, phase, isNext, steps, text }) => ({
      kubernetes,
      phase,
      next: isNext,
      steps: steps.map((step) => stepToJson(step, text, displayPath)),
    })),
    unchecked: unchecked.map((part) => ({ address: part.address, reason: mask(part.reason) })),
  };
}

function stepToJson(
  { title, why, addon, span, fix }: UpgradeStep,
  text: PlannedText,
  displayPath: PathFormatter,
): UpgradeReportStep {
  const mask = (sentence: string): string => maskSecrets(text, sentence);
  const { file, start } = spanToLocation(text.snapshot, span, displayPath);
  const withheld = fix !== undefined && fixWritesSecret(text, fix);
  const edits = (fix?.edits ?? []).map((edit) => ({
    ...spanToLocation(text.snapshot, edit, displayPath),
    text: edit.text,
  }));
  return {
    title: mask(title),
    why: mask(why),
    addon: addon === undefined ? null : mask(addon),
    file,
    line: start.line,
    fix: fix && !withheld ? { title: mask(fix.title), effect: mask(fix.effect), edits } : null,
    ...(withheld && { fixWithheld: true }),
  };
}
