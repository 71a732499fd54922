import type { Problem } from '../../findings/finding.ts';
import type { BrokenReference } from '../../model/broken-reference.ts';
import type { Model } from '../../model/model.ts';
import { code } from '../../text/prose.ts';
import { textOf } from '../../value/access.ts';
import type { Rule } from '../rule.ts';

export const gitopsBrokenReference: Rule = {
  id: 'gitops-broken-reference',
  summary: 'Flux or Argo CD is pointed at a folder, a source or a dependency that does not exist',
  check: ({ model }) => (model.brokenReferences?.() ?? []).flatMap((reference) => describe(reference, model)),
};

// Nothing is certain: the controller may follow another branch, and an object may have been made by hand.
function describe(reference: BrokenReference, model: Model): Problem[] {
  if (reference.to === 'folder') {
    const { path, at: span } = reference;
    const title = `The path ${code(path)} does not exist`;
    const detail = 'The controller finds nothing to apply there. Correct the path, or commit the folder.';
    return [{ address: 'path', subject: path, certain: false, span, title, detail }];
  }
  const { address, kind, name, namespace, namesake, at } = reference;
  const isMadeByChart = model
    .manifests()
    .items.some((each) => each.release && each.kind === kind && (textOf(each.name) ?? name) === name);
  if (isMadeByChart) return [];
  const advice = namesake
    ? `The one of that name is in ${code(namesake.namespace)}: give that ${code('namespace')} here.`
    : 'Correct the name, or add its file to a kustomization that this cluster applies.';
  return [
    {
      address,
      subject: `${kind}/${name}`,
      certain: false,
      span: at,
      title: `There is no ${code(kind)} named ${code(name)} in ${code(namespace)}`,
      detail: `Flux waits for it, and applies nothing of this object until it exists. ${advice}`,
      related: namesake && [{ message: 'It is declared here', span: namesake.at }],
    },
  ];
}
