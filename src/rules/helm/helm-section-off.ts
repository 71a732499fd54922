import {
  renderInstall,
  type InstallRendering,
  type RenderedManifest,
} from '../../analysis/installs/rendered-objects.ts';
import { findValueSource, isSwitchedOff } from '../../analysis/installs/value-sources.ts';
import { areAllValueKeysKnown } from '../../analysis/installs/values-completeness.ts';
import type { ChartContract } from '../../analysis/keys/chart-contract.ts';
import { getReleaseContracts, isUnusedPath, type ReleaseContracts } from '../../analysis/keys/subchart-contracts.ts';
import type { HelmInstall } from '../../model/install.ts';
import type { Model } from '../../model/model.ts';
import { formatPath, isBlank, toBoolean, valueAt } from '../../value/access.ts';
import type { KeyPath, MapValue } from '../../value/value.ts';
import { walkValue } from '../../value/walk.ts';
import { formatPathAsCode } from '../common/wording.ts';
import type { Rule } from '../rule.ts';
import { isDefault } from '../values/harmless.ts';

/** Sections that describe one object, so that their settings have no other use. Each comes with its kind. */
const OBJECT_SECTIONS = new Map([
  ['autoscaling', 'HorizontalPodAutoscaler'],
  ['ingress', 'Ingress'],
  ['networkPolicy', 'NetworkPolicy'],
  ['persistence', 'PersistentVolumeClaim'],
  ['podDisruptionBudget', 'PodDisruptionBudget'],
  ['podMonitor', 'PodMonitor'],
  ['prometheusRule', 'PrometheusRule'],
  ['serviceMonitor', 'ServiceMonitor'],
]);

export const helmSectionOff: Rule = {
  id: 'helm-section-off',
  summary: 'A section of the values is filled in, but never switched on',
  *check({ model, catalog, otherUnits }) {
    for (const install of model.installs) {
      if (install.kind !== 'helm') continue;
      for (const { path, value } of walkValue(install.values.effective)) {
        const kind = OBJECT_SECTIONS.get(String(path.at(-1)));
        if (!kind || value.kind !== 'map' || value.open || value.entries.has('enabled')) continue;
        const contracts = getReleaseContracts(install, catalog);
        const given = findValueSource(install, path);
        if (!contracts || !given || !isOffByOmission(path, install, contracts.at(path))) continue;
        if (!hasLostSetting(value, path, contracts)) continue;
        const switchPath = [...path, 'enabled'];
        if (!isLeftOut(renderInstall(install, catalog), kind, switchPath)) continue;
        // Environments often share the settings, and only some switch them on.
        if (otherUnits.countEverywhere(listSwitchedOnSections, identifySection(install, path)) > 0) continue;
        yield {
          address: install.address,
          subject: formatPath(path),
          // The section may be prepared for later.
          certain: false,
          span: given.span,
          title: `${formatPathAsCode(path)} is filled in, but not switched on`,
          detail: `${formatPathAsCode(switchPath)} is false by default, so ${contracts.at(path).label} makes no ${kind}. Set it to \`true\`, or to \`false\` if that is meant.`,
        };
      }
    }
  },
};

const identifySection = ({ name }: HelmInstall, path: KeyPath): string => `${name} ${formatPath(path)}`;

function* listSwitchedOnSections(model: Model): Iterable<[string, HelmInstall]> {
  for (const install of model.installs) {
    if (install.kind !== 'helm') continue;
    for (const { path, value } of walkValue(install.values.effective)) {
      if (OBJECT_SECTIONS.has(String(path.at(-1))) && toBoolean(valueAt(value, ['enabled'])))
        yield [identifySection(install, path), install];
    }
  }
}

function isOffByOmission(path: KeyPath, install: HelmInstall, contract: ChartContract): boolean {
  if (!contract.pinned || contract.defaultAt?.([...path, 'enabled']) !== false) return false;
  if (isSwitchedOff(install, path) || install.mayBePatched) return false;
  return areAllValueKeysKnown(install) && !install.callerMaySupplyValues();
}

/** A parent chart's values, or another switch, may bring the object about after all. */
function isLeftOut(rendering: InstallRendering, kind: string, switchPath: KeyPath): boolean {
  const hasSwitch = ({ switches }: RenderedManifest): boolean =>
    switches.some((path) => formatPath(path) === formatPath(switchPath));
  return rendering.switchedOff(kind).some(hasSwitch) && !rendering.objects(kind).some(hasSwitch);
}

/** A key that the chart never reads may be meant as the switch, and has a finding of its own. */
function hasLostSetting(section: MapValue, path: KeyPath, contracts: ReleaseContracts): boolean {
  const settings = Array.from(section.entries, ([name, { value }]) => ({ at: [...path, name], value }));
  return (
    settings.every(({ at }) => !isUnusedPath(at, contracts) && !/^(?:enable|create)/.test(String(at.at(-1)))) &&
    settings.some(({ at, value }) => !isBlank(value) && !value.assumed && !isDefault(value, at, contracts.at(at)))
  );
}
