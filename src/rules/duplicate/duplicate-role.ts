import { findNewestChartKnowledge, toTemplateInputs } from '../../analysis/installs/rendering.ts';
import type { RenderedRole } from '../../helm/chart/types.ts';
import { isCertainlyOff } from '../../model/declaration.ts';
import type { KubernetesObject } from '../../model/objects.ts';
import { code } from '../../text/prose.ts';
import { string } from '../../value/access.ts';
import { isSameText } from '../../value/matching.ts';
import { readableName } from '../common/wording.ts';
import type { Rule } from '../rule.ts';
import { mayBeAdopted } from './adoption.ts';

const isSameRole = (role: RenderedRole, object: KubernetesObject): boolean =>
  role.rendered === true &&
  role.kind === object.kind &&
  isSameText(role.name.value, object.name) &&
  (role.kind === 'ClusterRole' || isSameText(role.namespace.value, object.namespace ?? string('default')));

export const duplicateRole: Rule = {
  id: 'duplicate-role',
  summary: "A hand-written role has the name of one of the chart's",
  *check({ model }) {
    const declared = model
      .objects(['ClusterRole', 'Role'])
      .filter((object) => !object.conditional && !mayBeAdopted(object) && !object.isImported());
    for (const install of declared.length > 0 ? model.installs : []) {
      if (install.kind !== 'helm' || install.conditional || install.options.hasPostRenderer) continue;
      const { takeOwnership } = install.options;
      if ((takeOwnership && !isCertainlyOff(takeOwnership)) || install.callerMaySupplyValues()) continue;
      const roles = findNewestChartKnowledge(install)?.objects(toTemplateInputs(install)).roles ?? [];
      for (const object of declared) {
        const role = roles.find((each) => isSameRole(each, object));
        if (!role || object.target().cluster !== install.target().cluster) continue;
        // kubectl can apply over the chart's object, so this fails only if kubectl comes first.
        if (object.appliesOverExisting && !model.waitsFor(install, object)) continue;
        const isAssumed = [install, install.version, object, object.name, role].some((each) => each?.assumed);
        yield {
          address: object.address,
          subject: install.address,
          certain: install.chart?.version.kind === 'exact' && !isAssumed,
          span: object.name.origin ?? object.at,
          covers: [object.at],
          title: `The ${object.kind} ${code(readableName(object.name))} is created twice`,
          detail: `The chart of ${code(install.address)} creates one of that name, so whichever comes second will fail. To grant more, give this role another name and a binding of its own.`,
          related: [{ message: 'This release creates it too', span: install.at }],
        };
      }
    }
  },
};
