import { z } from 'zod';
import { compareVersions } from '../../src/catalog/constraint.ts';
import type { AddonFile } from '../../src/catalog/format.ts';
import { deriveAddonSchemaFacts } from '../../src/helm/schema/facts.ts';
import { compareText } from '../../src/util/group.ts';
import { FactTableBuilder } from './fact-table.ts';
import type { Clone } from './git.ts';

/** What the EKS API's DescribeAddonVersions answers for one add-on. */
const DESCRIPTION = z.object({
  owner: z.string(),
  addonVersions: z.array(
    z.object({
      addonVersion: z.string(),
      computeTypes: z.array(z.string()).default([]),
      compatibilities: z.array(z.object({ clusterVersion: z.string(), defaultVersion: z.boolean() })),
    }),
  ),
});
type Description = z.infer<typeof DESCRIPTION>;

const OWNERS = ['aws', 'community'];

async function jsonAt(clone: Clone, path: string): Promise<unknown> {
  const text = (await clone.read(`HEAD:data/${path}.json`))?.toString().trim();
  return text ? JSON.parse(text) : undefined;
}

/** The managed add-ons by AWS and the community, by name. Those of the Marketplace are left out. */
export async function readAddons(clone: Clone): Promise<Map<string, AddonFile>> {
  const names = z.array(z.string().regex(/^[\w-]+$/)).parse(await jsonAt(clone, 'addons'));
  const addons = new Map<string, AddonFile>();
  for (const name of names.toSorted(compareText)) {
    const description = DESCRIPTION.parse(await jsonAt(clone, `${name}/addon`));
    if (OWNERS.includes(description.owner)) addons.set(name, await addonFile(clone, name, description));
  }
  return addons;
}

async function addonFile(clone: Clone, name: string, { addonVersions }: Description): Promise<AddonFile> {
  const ordered = addonVersions.toSorted((a, b) => compareVersions(a.addonVersion, b.addonVersion));
  const table = new FactTableBuilder();
  for (const { addonVersion } of ordered) {
    const facts = deriveAddonSchemaFacts(await jsonAt(clone, `${name}/configurations/${addonVersion}`));
    table.add(
      addonVersion,
      facts.map((fact) => JSON.stringify(fact)),
    );
  }
  const releases = ordered.map(({ addonVersion, compatibilities, computeTypes }) => {
    const offered = compatibilities.toSorted((a, b) => compareVersions(a.clusterVersion, b.clusterVersion));
    const minors = (list: typeof offered): string => list.map(({ clusterVersion }) => clusterVersion).join(' ');
    const defaults = offered.filter(({ defaultVersion }) => defaultVersion);
    return [addonVersion, minors(offered), minors(defaults), computeTypes.toSorted(compareText).join(' ')] as const;
  });
  return { releases, facts: table.table() };
}
