import type { SetChannel } from '../../../helm/values/types.ts';
import type { ResourceInstance } from '../../../terraform/types.ts';
import { fromPlain, textOf } from '../../../value/access.ts';
import type { Value } from '../../../value/value.ts';
import { NOT_GIVEN } from '../../../value/collections.ts';
import type { AdapterContext } from '../context.ts';
import { createHelmInstall, type ReleaseArguments } from '../installs/helm.ts';
import { withPlannedArguments } from '../installs/planned.ts';
import { readSets } from '../installs/sets.ts';
import { dropImpossibleCombinations } from '../installs/switched-on.ts';
import { readIgnoreChanges } from '../lifecycle.ts';
import type { HelmMajor, TerraformHelmInstall } from '../model.ts';
import { blockSettings, toDeclaration } from '../settings.ts';

const CHANNELS: readonly SetChannel[] = ['set', 'set_list', 'set_sensitive'];
const BLOCKS_UNTIL_3 = new Set([...CHANNELS, 'set_wo', 'postrender']);

function inferProviderMajorFromSyntax({ members }: ResourceInstance): HelmMajor | undefined {
  const form = members.find((member) => BLOCKS_UNTIL_3.has(member.name))?.form;
  if (form === undefined || form === 'json') return undefined;
  return form === 'attribute' ? 3 : 2;
}

/** The provider sends `set_wo` only with a revision above 0. A default of 0 is there for a caller to raise. */
const maySendWriteOnly = (revision: Value | undefined): boolean =>
  revision !== undefined && (revision.assumed === true || !(Number(textOf(revision)) <= 0));

function readHelmRelease(resource: ResourceInstance, context: AdapterContext): TerraformHelmInstall {
  const written = dropImpossibleCombinations(resource, blockSettings(resource), ['repository', 'chart', 'version']);
  const settings = withPlannedArguments(resource, written);
  const sendsWriteOnly = maySendWriteOnly(settings.get('set_wo_revision'));
  const release: ReleaseArguments = {
    repository: settings.get('repository'),
    chartName: settings.get('chart') ?? NOT_GIVEN,
    version: settings.get('version'),
    releaseName: settings.get('name') ?? NOT_GIVEN,
    namespace: settings.get('namespace'),
    wait: settings.get('wait') ?? fromPlain(true),
    documents: settings.get('values'),
    settings,
    channels: sendsWriteOnly ? [...CHANNELS, 'set_wo'] : CHANNELS,
    syntaxMajor: inferProviderMajorFromSyntax(resource),
    target: () => context.resolveTarget(resource.provider()),
  };
  const install = createHelmInstall(toDeclaration(resource), release, context);
  const major = release.syntaxMajor ?? install.providerMajor;
  return {
    ...install,
    ignoresVersionChanges: readIgnoreChanges(resource).covers('version'),
    setForm: major && (major === 3 ? 'list' : 'blocks'),
    unsentSets: sendsWriteOnly ? [] : readSets(settings, ['set_wo']).sets,
  };
}

export const readHelmReleases = (context: AdapterContext): TerraformHelmInstall[] =>
  context.configuration.resources(['helm_release']).map((resource) => readHelmRelease(resource, context));
