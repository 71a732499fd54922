import type { Problem } from '../../findings/finding.ts';
import type { HelmInstall } from '../../model/install.ts';
import { code } from '../../text/prose.ts';
import { formatPath, textOf, valueAt } from '../../value/access.ts';
import { isSameText } from '../../value/matching.ts';
import { FlatText, HOLE, toPieces } from '../../value/strings.ts';
import type { KeyPath, Value } from '../../value/value.ts';
import { walkValue } from '../../value/walk.ts';
import { formatPathAsCode } from '../common/wording.ts';
import type { Rule } from '../rule.ts';
import { findCandidateVersions } from '../values/chart-versions.ts';

export const helmImageAddress: Rule = {
  id: 'helm-image-address',
  summary: "A registry's address in the values cannot be right",
  *check({ model }) {
    for (const install of model.installs) {
      if (install.kind !== 'helm') continue;
      for (const { path, value } of walkValue(install.values.effective)) {
        if (value.sensitive || (value.kind !== 'string' && value.kind !== 'partial')) continue;
        const fault = checkEcrHost(value) ?? checkRepeatedRegistry(install, path, value);
        if (!fault) continue;
        const span = value.origin ?? install.at;
        yield { ...fault, address: install.address, subject: formatPath(path), span };
      }
    }
  },
};

type AddressFault = Pick<Problem, 'certain' | 'title' | 'detail'>;

const ECR_HOST = new RegExp(`^(?:\\w+://)?([\\w${HOLE}-]*)\\.dkr\\.ecr\\.(?:([\\w${HOLE}-]*)\\.)?amazonaws\\.com\\b`);
const REGION = /^[a-z]{2,4}(?:-[a-z]+)+-\d+$/;
/** Such as `ACCOUNT_ID` or `xxxx`, which a tool that we do not run may fill in. */
const PLACEHOLDER = /[A-Z_]|xxx|account|region/;

function explainBadEcrHost(value: Value, [, account = '', region]: RegExpExecArray): string | undefined {
  // Without an account it is a domain's suffix, as in a list of hosts that bypass a proxy.
  if (region === undefined) return account === '' ? undefined : 'has no region';
  if (PLACEHOLDER.test(account + region)) return undefined;
  if (/^\d+$/.test(account) && account.length !== 12) return 'has an account id that is not 12 digits long';
  if (REGION.test(account)) return 'has a region where the account id belongs';
  if (region !== '' && !region.includes(HOLE) && !REGION.test(region))
    return 'has something else where the region belongs';
  const [first, second] = toPieces(value).flatMap((piece) => ('hole' in piece ? piece.hole : []));
  // One expression gives different values in two calls of a module, so a shared origin does not prove them equal.
  const isSameValue = first === second || (first?.reference && second && isSameText(first, second));
  const isRepeated = account === HOLE && region === HOLE && isSameValue;
  return isRepeated ? 'has the same value for the account id and the region' : undefined;
}

function checkEcrHost(value: Value): AddressFault | undefined {
  const host = ECR_HOST.exec(new FlatText(value).text);
  const problem = host && explainBadEcrHost(value, host);
  if (!problem) return undefined;
  return {
    certain: !value.assumed && !value.conditional,
    title: `This ECR host ${problem}`,
    detail: `No registry has that address, so nothing can be pulled from it. The form is ${code('ACCOUNT_ID.dkr.ecr.REGION.amazonaws.com')}.`,
  };
}

/** A mirror's paths may start with the registry that it mirrors, so two different hosts count only if one is the default. */
function checkRepeatedRegistry(install: HelmInstall, path: KeyPath, value: Value): AddressFault | undefined {
  const [host] = /^[^/]*\.[^/]*(?=\/)/.exec(new FlatText(value).text) ?? [];
  const isImage = path.at(-1) === 'repository' && /image$/i.test(String(path.at(-2)));
  const versions = host && isImage ? findCandidateVersions(install) : undefined;
  if (!versions) return undefined;
  const registryPath = [...path.slice(0, -1), 'registry'];
  const { effective, gaps } = install.values;
  const given = valueAt(effective, registryPath);
  const mayBeReplaced = gaps.length > 0 || [...walkValue(effective)].some((each) => isSharedRegistry(each.path));
  if (given ? textOf(given) !== host : mayBeReplaced) return undefined;
  const prefixed = versions.findInAllVersions((knowledge) => {
    const isRead = (key: KeyPath): boolean => knowledge.keyNamesAt(key.slice(0, -1)).includes(String(key.at(-1)));
    // A chart that also reads `image` there joins that to the registry, and takes `repository` as the whole address.
    if (isRead([...path.slice(0, -1), 'image'])) return [];
    return [path, registryPath].every(isRead) && (given || knowledge.mayHaveDefault(registryPath)) ? [path] : [];
  }, formatPath);
  if (prefixed.length === 0) return undefined;
  return {
    // That the chart joins the two is a convention, and not derived from its templates.
    certain: false,
    title: `${formatPathAsCode(path)} starts with a registry, and the chart adds one too`,
    detail: `The chart puts ${formatPathAsCode(registryPath)} before it, so expect the image not to be found. Give the host there, and only the path here.`,
  };
}

/** Such as `global.imageRegistry`, which takes the place of every image's own. */
const isSharedRegistry = (path: KeyPath): boolean =>
  /registry$/i.test(String(path.at(-1))) && (path.length === 1 || path[0] === 'global');
