import { installValues } from '../../helm/values/install-values.ts';
import type { SetChannel } from '../../helm/values/types.ts';
import type { ResourceInstance } from '../../terraform/types.ts';
import { string, unknown } from '../../value/access.ts';
import type { Context } from '../context.ts';
import { findChart } from '../installs/chart.ts';
import { readSets } from '../installs/sets.ts';
import type { HelmInstall, HelmMajor } from '../model.ts';
import { blockSettings } from '../settings.ts';

const CHANNELS: readonly SetChannel[] = ['set', 'set_list', 'set_sensitive'];
const BLOCKS_UNTIL_3 = new Set([...CHANNELS, 'set_wo', 'postrender']);

function majorOfSyntax({ members }: ResourceInstance): HelmMajor | undefined {
  const form = members.find((member) => BLOCKS_UNTIL_3.has(member.name))?.form;
  if (form === undefined || form === 'json') return undefined;
  return form === 'attribute' ? 3 : 2;
}

function release(resource: ResourceInstance, context: Context): HelmInstall {
  const settings = blockSettings(resource);
  const majors = context.helmMajors();
  const providerMajor = majors.length === 1 ? majors[0] : majorOfSyntax(resource);
  const sendsWriteOnly = settings.get('set_wo_revision') !== undefined;
  const { sets, gaps } = readSets(settings, sendsWriteOnly ? [...CHANNELS, 'set_wo'] : CHANNELS);
  const address = {
    repository: settings.get('repository'),
    chartName: settings.get('chart') ?? unknown('none is given'),
    version: settings.get('version'),
  };
  const syntaxMajor = majorOfSyntax(resource) ?? providerMajor;
  return {
    kind: 'helm',
    address: resource.address,
    declaredBy: resource,
    at: settings.at,
    site: settings.site,
    conditional: resource.conditional,
    assumed: resource.assumed,
    ...address,
    ...findChart(address, context),
    releaseName: settings.get('name') ?? unknown('none is given'),
    namespace: settings.get('namespace') ?? string('default'),
    providerMajor,
    setForm: syntaxMajor && (syntaxMajor === 3 ? 'list' : 'blocks'),
    unsentSets: sendsWriteOnly ? [] : readSets(settings, ['set_wo']).sets,
    values: installValues({ documents: settings.get('values'), sets: [...sets], gaps: [...gaps], providerMajor }),
  };
}

export const helmReleases = (context: Context): HelmInstall[] =>
  context.configuration.resources(['helm_release']).map((resource) => release(resource, context));
