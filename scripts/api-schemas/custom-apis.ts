import type { ApiFile, StoredApiSource } from '../../src/catalog/apis/format.ts';
import { getOrCreate, memoizeWeak } from '../../src/util/memoize.ts';
import type { Crd } from './crds.ts';
import { listChanges, SchemaTable } from './schema-table.ts';

interface CrdFacts {
  readonly group: string;
  readonly kind: string;
  readonly size: number;
  /** The position of each served version's schema, by `group/version/Kind`. */
  readonly schemas: readonly (readonly [string, number])[];
}

interface Group {
  readonly table: SchemaTable;
  readonly sources: Record<string, StoredApiSource>;
}

/** Collects the CRDs of many sources and versions into one file for each API group. */
export class CustomApiBuilder {
  readonly #groups = new Map<string, Group>();

  readonly #readFacts = memoizeWeak((crd: Crd): CrdFacts => {
    const { group, names, versions } = crd.spec;
    const { table } = this.#group(group);
    const schemas = versions
      .filter(({ served }) => served)
      .map(
        ({ name, schema }) =>
          [`${group}/${name}/${names.kind}`, table.addCustomResource(schema?.openAPIV3Schema)] as const,
      );
    return { group, kind: names.kind, size: Buffer.byteLength(JSON.stringify(crd)), schemas };
  });

  /** Takes the CRDs of each version, oldest first. */
  addSource(id: string, releases: ReadonlyMap<string, readonly Crd[]>): void {
    const facts = Array.from(releases, ([version, crds]) => [version, crds.map(this.#readFacts)] as const);
    for (const group of new Set(facts.flatMap(([, crds]) => crds.map((crd) => crd.group)))) {
      const changesOf = (entries: (crd: CrdFacts) => CrdFacts['schemas']) =>
        listChanges(
          new Map(
            facts.map(([version, crds]) => [
              version,
              new Map(crds.filter((crd) => crd.group === group).flatMap(entries)),
            ]),
          ),
        );
      this.#group(group).sources[id] = {
        versions: [...releases.keys()],
        kinds: changesOf(({ schemas }) => schemas),
        crdSizes: changesOf(({ kind, size }) => [[kind, size]]),
      };
    }
  }

  files(): Map<string, ApiFile> {
    return new Map(
      Array.from(this.#groups, ([group, { table, sources }]) => [group, { sources, schemas: table.nodes }]),
    );
  }

  #group(name: string): Group {
    return getOrCreate(this.#groups, name, () => ({ table: new SchemaTable(), sources: {} }));
  }
}
