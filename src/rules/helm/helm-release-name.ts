import { code } from '../../text/prose.ts';
import { possibleValues } from '../../value/access.ts';
import { flatText } from '../../value/matching.ts';
import { describeValue, HOLE } from '../../value/strings.ts';
import type { Rule } from '../rule.ts';

// Both come from `ValidateReleaseName` in Helm's pkg/chartutil.
const VALID_NAME = /^[a-z\d](?:[-a-z\d]*[a-z\d])?(?:\.[a-z\d](?:[-a-z\d]*[a-z\d])?)*$/;
const MAX_LENGTH = 53;

function explainInvalidName(name: string, isShortened: boolean): string | undefined {
  if (name.replaceAll(HOLE, '').length > MAX_LENGTH) {
    return isShortened ? undefined : `at most ${MAX_LENGTH} characters`;
  }
  return VALID_NAME.test(name.replaceAll(HOLE, 'a'))
    ? undefined
    : 'only lower-case letters and digits, with `-` or `.` between them';
}

export const helmReleaseName: Rule = {
  id: 'helm-release-name',
  summary: 'Helm refuses the name of a release',
  *check({ model }) {
    for (const install of model.installs) {
      if (install.kind !== 'helm') continue;
      for (const name of possibleValues(install.releaseName)) {
        if ((name.kind !== 'string' && name.kind !== 'partial') || name.sensitive) continue;
        const text = flatText(name);
        // An empty default leaves a gap at an edge, and a tool that we do not run may fill in a placeholder.
        const isUnfinished = name.assumed ? /^$|^-|-$/.test(text) : text === '';
        if (isUnfinished || /[${<]/.test(text)) continue;
        // Flux shortens a long name that it has put together.
        const limit = explainInvalidName(text, install.block.tool === 'flux');
        if (!limit) continue;
        yield {
          address: install.address,
          subject: 'name',
          certain: !name.assumed && !name.conditional,
          span: name.origin ?? install.at,
          title: `${code(describeValue(name))} is not a valid release name`,
          detail: `A release's name may have ${limit}, so Helm refuses to install it. Choose another name; most charts name their objects and service accounts after it.`,
        };
      }
    }
  },
};
