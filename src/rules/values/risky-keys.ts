// Switching on an ignored key changes a running add-on. For keys that carry state or expose something, that can do more
// harm than the mistake did, so every rule that switches a key on passes its fix through `fixUnlessRisky`.
import { findNewestChartKnowledge } from '../../analysis/installs/rendering.ts';
import { findProfileByName, PROFILES } from '../../catalog/find-profile.ts';
import { LOSES_RECORDS } from '../../catalog/profile-parts.ts';
import type { RiskyKey } from '../../catalog/profile.ts';
import type { Install } from '../../model/install.ts';
import type { Problem } from '../../findings/finding.ts';
import type { Intent } from '../../findings/intent.ts';
import { textOf } from '../../value/access.ts';
import { walkValue } from '../../value/walk.ts';
import { FlatText } from '../../value/strings.ts';
import type { KeyPath, Value } from '../../value/value.ts';
import { normaliseName } from '../../text/similar.ts';
import { formatPathAsCode } from '../common/wording.ts';
import { chartNamesKey } from '../../analysis/keys/chart-contract.ts';
import { findDaemonSetRestriction } from './daemon-set-placement.ts';
import { hasUserChosenKeys } from '../../analysis/keys/vocabulary.ts';

const endingIn = (...names: string[]): RegExp => new RegExp(String.raw`(?:^|\.)(?:${names.join('|')})$`);

const CHANGES_EXPOSURE = 'can expose a service, or replace its load balancer and its address';

const GENERAL_RISKS: readonly RiskyKey[] = [
  { key: endingIn(String.raw`\w*ownerid`, 'txt(?:prefix|suffix|encrypt\\w*)'), outcome: LOSES_RECORDS },
  {
    key: endingIn('(?:full)?nameoverride', 'namespaceoverride'),
    outcome: 'renames or moves objects, so Helm deletes the old ones and creates new ones',
  },
  {
    key: endingIn(
      String.raw`\w*storageclass\w*`,
      String.raw`\w*persistence`,
      String.raw`persistentvolume\w*`,
      String.raw`volumeclaimtemplates?`,
      String.raw`existingclaim|claimname|storage|storagespec|\w+storagelocation`,
    ),
    outcome: 'changes where data is kept, which can leave the existing data behind',
  },
  { key: endingIn('retention(?:size|period)?'), outcome: 'can delete data that is kept today' },
  {
    key: endingIn('installcrds?', String.raw`crds?\.(?:enabled|install|create|keep)`),
    outcome: 'can remove the CRDs, and every object of their kinds with them',
    safeValues: ['true'],
  },
  {
    key: endingIn(String.raw`ingress(?:grpc|perreplica)?`, 'httproute', String.raw`route(?:\.\w+)?\.enabled`),
    outcome: 'can publish the service outside the cluster',
  },
  {
    key: endingIn(String.raw`\w*ingressclass(?:name|resource|params)?`),
    outcome: 'changes which controller serves an ingress, which can take down its load balancer',
  },
  {
    key: endingIn(
      String.raw`\w*service\.?type`,
      String.raw`service\.(?:internal|external)\.(?:enabled|type)`,
      String.raw`loadbalancer(?:ip|class|sourceranges)|externalips|nodeports?(?:https?)?|\w*loadbalancerscheme`,
    ),
    outcome: CHANGES_EXPOSURE,
  },
  {
    key: endingIn(String.raw`service\.(?:enabled|create)`),
    outcome: 'can delete the service, and its load balancer with it',
    safeValues: ['true'],
  },
  {
    key: endingIn('host(?:network|ports?|pid|ipc)', 'usehost(?:network|port)', 'privileged'),
    outcome: "opens the node's network or processes to the pods, and their ports may clash",
    safeValues: ['false'],
  },
  {
    key: endingIn(String.raw`\w*insecure\w*`, String.raw`(?:auth\.)?anonymous`),
    outcome: 'can turn off encryption or authentication',
    safeValues: ['false'],
  },
  {
    key: endingIn('allowsnippetannotations'),
    outcome: "lets whoever can write an ingress read the controller's secrets",
    safeValues: ['false'],
  },
  {
    key: endingIn(
      String.raw`\w*(?:password|credentials?|accesskey(?:id)?|secretkey|apikey|apitoken|clientsecret)`,
      String.raw`existingsecret\w*|token|adminuser`,
    ),
    outcome: 'changes credentials, which can lock out whoever uses the present ones',
  },
];

/** Any chart may wrap an add-on, so the prefixes of all add-ons count. */
const VARIABLE_PREFIX = new RegExp(`^(?:${PROFILES.flatMap(({ flags }) => flags?.variablePrefix ?? []).join('|')})`);

/** The annotations that decide who can reach a load balancer, or that replace it when they change. */
const LOAD_BALANCER_ANNOTATION =
  /(?:\/aws-load-balancer-|^alb\.ingress\.kubernetes\.io\/)(?:scheme|internal|type|name|subnets|eip-allocations)$/;

/** A value, and the path at which a fix makes the chart read it. */
export interface Setting {
  readonly path: KeyPath;
  readonly value: Value;
}

/** The fix, or the reason for withholding it. `edit` tells a person what to do instead, as in "rename it to `x`". */
export function fixUnlessRisky(
  intent: Intent,
  install: Install | undefined,
  settings: readonly Setting[],
  edit: string,
): Pick<Problem, 'intent' | 'noFix'> {
  const withhold = (path: KeyPath, outcome: string): Pick<Problem, 'noFix'> => ({
    noFix: `Switching on ${formatPathAsCode(path)} ${outcome}. If that is what you want, ${edit}.`,
  });
  for (const setting of settings) {
    for (const part of walkValue(setting.value, setting.path)) {
      const risk = findRisk(install, part);
      if (!risk) continue;
      // The keys inside a sensitive value must not be shown.
      return withhold(setting.value.sensitive ? setting.path : risk.path, risk.outcome);
    }
    if (replacesDefaultFile(install, setting))
      return withhold(setting.path, "replaces the whole of the chart's own text there, with every setting in it");
  }
  const confining = install?.kind === 'helm' ? findDaemonSetRestriction(install, settings) : undefined;
  return confining ? withhold(confining.path, 'takes a DaemonSet off the nodes that do not match it') : { intent };
}

/** Maps merge with the chart's defaults, but text of several lines, such as a configuration file, replaces them. */
function replacesDefaultFile(install: Install | undefined, { path, value }: Setting): boolean {
  const knowledge = install?.kind === 'helm' ? findNewestChartKnowledge(install) : undefined;
  const isFile = (part: Value): boolean =>
    part.kind !== 'map' && part.kind !== 'list' && new FlatText(part).text.trim().includes('\n');
  return Array.from(walkValue(value, path)).some(
    (part) =>
      isFile(part.value) && knowledge && chartNamesKey(knowledge, part.path) && knowledge.mayHaveDefault(part.path),
  );
}

function findRisk(
  install: Install | undefined,
  { path, value }: Setting,
): { path: KeyPath; outcome: string } | undefined {
  // Below annotations and labels the names are the user's, and a `set` name may have been split at their dots.
  const ownNamesAt = path.slice(0, -1).findIndex((step) => hasUserChosenKeys(String(step)));
  const chartKeys = ownNamesAt < 0 ? path : path.slice(0, ownNamesAt);
  if (ownNamesAt >= 0 && LOAD_BALANCER_ANNOTATION.test(path.slice(ownNamesAt + 1).join('.'))) {
    return { path, outcome: CHANGES_EXPOSURE };
  }

  // An item of a list of arguments, such as `--policy=sync`, counts as one more key.
  const flag = typeof path.at(-1) === 'number' ? /^--([\w-]+)(?:=(.*))?/.exec(new FlatText(value).text) : null;
  // So does the name of an environment variable, such as `EXTERNAL_DNS_TXT_OWNER_ID`, which can stand for a flag.
  const isVariableName = /env\w*\.\d+\.name$/i.test(path.join('.'));
  const extraKey = isVariableName ? textOf(value)?.replace(VARIABLE_PREFIX, '') : flag?.[1];
  const steps = extraKey ? [...chartKeys, extraKey] : chartKeys;
  const text = flag ? flag[2] : value.assumed ? undefined : textOf(value);
  const subchart = install?.kind === 'helm' ? findNewestChartKnowledge(install)?.subcharts() : undefined;
  const owner = subchart?.find(({ key }) => key === path[0]);
  // Matching by name alone is the safe side here: another publisher's chart runs the same program.
  const risks = [...GENERAL_RISKS, ...(findProfileByName(owner?.name ?? install?.name)?.riskyKeys ?? [])];
  for (let length = 1; length <= steps.length; length++) {
    const names = steps.slice(owner ? 1 : 0, length).filter((step) => typeof step === 'string');
    const dotted = names.map(normaliseName).join('.');
    const risk = risks.find(({ key, safeValues }) => key.test(dotted) && !safeValues?.includes(text ?? ''));
    // A map is judged by what it holds, since those values may be safe.
    if (risk && value.kind !== 'map') return { path: chartKeys.slice(0, length), outcome: risk.outcome };
    if (risk && value.kind === 'map' && (value.open || value.entries.size === 0))
      return { path, outcome: risk.outcome };
  }
  return undefined;
}
