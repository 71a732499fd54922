import { posix } from 'node:path';
import type { Problem } from '../../findings/finding.ts';
import type { Model } from '../../model/model.ts';
import { code } from '../../text/prose.ts';
import { formatInstallLabel } from '../common/wording.ts';
import type { Rule } from '../rule.ts';

export const kustomizeResourceList: Rule = {
  id: 'kustomize-resource-list',
  summary: 'A kustomization lists a file that does not exist, or leaves out a release beside it',
  check: ({ model }) => [...checkMissingFiles(model), ...checkForgottenReleases(model)],
};

const checkMissingFiles = (model: Model): Problem[] =>
  (model.missingResources?.() ?? []).map(({ path, at }) => ({
    address: 'kustomization',
    subject: path,
    // The controller may follow another branch, or an artifact that a pipeline builds.
    certain: false,
    span: at,
    title: `The resource ${code(path)} does not exist`,
    detail: 'The build fails, so nothing in this kustomization is applied. Correct the path, or commit the file.',
  }));

function* checkForgottenReleases(model: Model): Iterable<Problem> {
  for (const install of model.installs) {
    if (install.kind !== 'helm' || install.forgottenBy === undefined) continue;
    const file = posix.basename(install.block.span.file);
    yield {
      address: install.address,
      subject: 'unlisted',
      certain: false,
      // Taking a file off the list is also a way to switch a release off.
      advisory: true,
      span: install.at,
      title: `No kustomization lists the file of ${formatInstallLabel(install)}`,
      detail: `Flux applies only what ${code(install.forgottenBy)} lists, so the release is not installed. Add ${code(file)} to its ${code('resources')}.`,
    };
  }
}
