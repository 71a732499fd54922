import { isSwitchedOff } from '../../analysis/installs/value-sources.ts';
import { getReleaseContracts, isUnusedPath } from '../../analysis/keys/subchart-contracts.ts';
import type { Catalog } from '../../catalog/types.ts';
import type { Problem } from '../../findings/finding.ts';
import type { Declaration } from '../../model/declaration.ts';
import type { HelmInstall } from '../../model/install.ts';
import { code } from '../../text/prose.ts';
import { formatPath, startsWithPath, valueAt } from '../../value/access.ts';
import type { KeyPath, Value } from '../../value/value.ts';
import { walkValue } from '../../value/walk.ts';
import { findSetFaults } from '../helm/sets/faults.ts';
import type { Rule } from '../rule.ts';
import { findAnnotationFault } from './annotation-faults.ts';

export const objectInvalidAnnotation: Rule = {
  id: 'object-invalid-annotation',
  summary: 'The load balancer controller refuses or ignores an annotation',
  *check({ model, catalog }) {
    for (const manifest of model.manifests().items) {
      if (manifest.kind !== 'Ingress' && manifest.kind !== 'Service') continue;
      const annotations = valueAt(manifest.body, ['metadata', 'annotations']);
      // What a release's values hold is checked there.
      if (!manifest.release) yield* checkAnnotations(annotations, manifest, manifest.key).map(({ problem }) => problem);
    }
    for (const install of model.installs) {
      if (install.kind === 'helm') yield* checkValues(install, catalog);
    }
  },
};

function checkValues(install: HelmInstall, catalog: Catalog): Problem[] {
  return [...walkValue(install.values.effective)]
    .filter(({ path }) => /annotations$/i.test(String(path.at(-1))) && !isSwitchedOff(install, path))
    .flatMap(({ path, value }) =>
      checkAnnotations(value, install, formatPath(path))
        .filter(({ name }) => !hasOtherFinding([...path, name], install, catalog))
        .map(({ problem }) => problem),
    );
}

/** The chart never reads the key, or Helm misreads the `set` entry. */
function hasOtherFinding(path: KeyPath, install: HelmInstall, catalog: Catalog): boolean {
  const contracts = getReleaseContracts(install, catalog);
  if (contracts && isUnusedPath(path, contracts)) return true;
  return install.block.tool === 'terraform' && findSetFaults(install).some((fault) => startsWithPath(fault.path, path));
}

function checkAnnotations(
  annotations: Value | undefined,
  { address, at }: Declaration,
  owner: string,
): { name: string; problem: Problem }[] {
  if (annotations?.kind !== 'map' || annotations.sensitive) return [];
  return [...annotations.entries].flatMap(([name, entry]) => {
    const fault = findAnnotationFault(entry, (other) => annotations.entries.has(other));
    if (!fault || entry.key.sensitive || entry.value.kind === 'null') return [];
    const isName = fault.part === 'key';
    const problem: Problem = {
      address,
      subject: `${owner} ${name}`,
      // The controller and its version are seldom in view.
      certain: false,
      span: entry[fault.part].origin ?? entry.key.origin ?? at,
      title: `${code(name)} ${isName ? 'has no effect' : 'is not valid'}`,
      detail: isName
        ? `The load balancer controller knows no such annotation. ${fault.advice}`
        : `Kubernetes accepts the object, but the controller then sets up no load balancer for it. ${fault.advice}`,
    };
    return [{ name, problem }];
  });
}
