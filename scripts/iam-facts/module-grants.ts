// Finds out what one version of a module allows its roles, and which inputs that depends on, by evaluating it.
//
// The first evaluation has every switch on and a marker in every list of ARNs. Then each of those inputs is turned off
// alone. A statement that goes needs that input, and one that appears needs it off. For example, the statement with
// `secretsmanager:GetSecretValue` goes both without `attach_external_secrets_policy` and without
// `external_secrets_secrets_manager_arns`. A condition that this misses, such as `a || b`, only makes a grant apply more
// often, which keeps the rules silent.
import type { ModuleGrant } from '../../src/catalog/iam/format.ts';
import type { Block } from '../../src/hcl/ast.ts';
import { parseFile } from '../../src/hcl/parse.ts';
import { printValue } from '../../src/hcl/print.ts';
import { stripInstanceKeys } from '../../src/model/declaration.ts';
import { Snapshot } from '../../src/snapshot/snapshot.ts';
import { createMemoryStore } from '../../src/snapshot/store.ts';
import { readRolePermissions } from '../../src/sources/terraform/iam/permissions.ts';
import { loadProject } from '../../src/terraform/project.ts';
import type { Configuration } from '../../src/terraform/types.ts';
import { spanKey } from '../../src/text/span.ts';
import { compareText, groupBy } from '../../src/util/group.ts';
import { textOf } from '../../src/value/access.ts';
import { toPieces } from '../../src/value/strings.ts';
import type { Plain, Value } from '../../src/value/value.ts';

/** The module's own files are in `module/`, and those of a module that it calls are in a folder beside that. */
export type ModuleFiles = Readonly<Record<string, string>>;

const CALL = 'module.probe.';

/** An input, or a key in one, with its value when it is on. Strings are never turned off. */
type Probes = ReadonlyMap<string, true | string | string[]>;

/** One action of one statement. */
interface Permission {
  readonly role: string;
  /** Tells apart equal statements that different switches attach. */
  readonly place: string;
  readonly action: string;
  readonly resources: readonly string[];
}

const marker = (input: string): string => `<<var.${input}>>`;

function findProbes(source: string, blocks: readonly Block[]): Probes {
  const textOfBlocks = (test: (block: Block) => boolean): string =>
    blocks
      .filter(test)
      .map(({ start, end }) => source.slice(start, end))
      .join('\n');
  const inDocuments = textOfBlocks(({ labels }) => labels[0]?.name === 'aws_iam_policy_document');
  const inIam = textOfBlocks(
    ({ type, labels }) => type.name === 'locals' || (labels[0]?.name ?? '').startsWith('aws_iam_'),
  );
  const inCallSwitches = textOfBlocks(({ type }) => type.name === 'module').match(/^\s*create(?:_role)? +=.*/gm) ?? [];
  const probes = new Map<string, true | string | string[]>();
  for (const { type, labels, body } of blocks) {
    const name = labels[0]?.name ?? '';
    const declared = type.name === 'variable' ? body.attributes.find((each) => each.name.name === 'type') : undefined;
    const kind = declared && source.slice(declared.value.start, declared.value.end);
    const isIn = (text: string): boolean => new RegExp(`\\bvar\\.${name}\\b`).test(text);
    if (kind === 'bool' && isIn(inIam + inCallSwitches.join())) probes.set(name, true);
    if (kind === 'list(string)' && !name.includes('polic') && isIn(inDocuments)) probes.set(name, [marker(name)]);
    if (kind === 'string' && isIn(inDocuments)) probes.set(name, marker(name));
  }
  for (const [, input, key] of inDocuments.matchAll(/\bvar\.(\w+)(?:\.|, ")(\w+_arns)\b/g)) {
    probes.set(`${input}.${key}`, [marker(`${input}.${key}`)]);
  }
  return probes;
}

function printCall(probes: Probes, off: readonly string[]): string {
  const inputs: Record<string, Plain> = {};
  const objects: Record<string, Record<string, Plain>> = {};
  for (const [path, on] of probes) {
    const [name = '', key] = path.split('.');
    const value = off.includes(path) ? on !== true && [] : on;
    if (key === undefined) inputs[name] = value;
    else if (!off.includes(path)) (objects[name] ??= {})[key] = value;
  }
  const lines = Object.entries({ ...inputs, ...objects }).map(([name, value]) => `${name} = ${printValue(value)}`);
  return `terraform {\nbackend "local" {}\n}\nmodule "probe" {\nsource = "../module"\n${lines.join('\n')}\n}\n`;
}

function printResource(resource: Value, roleOutputs: ReadonlyMap<string, string>): string {
  const parts = toPieces(resource).map((piece) => {
    if (!('hole' in piece)) return piece.text.replace(/<<(var\.[\w.]+)>>/g, '$${$1}');
    const output = roleOutputs.get(stripInstanceKeys(piece.hole.reference?.address ?? '').slice(CALL.length));
    return output === undefined ? '${}' : `\${output.${output}}`;
  });
  return parts.join('');
}

function listPermissions(configuration: Configuration, outputs: ReadonlyMap<string, string>): Map<string, Permission> {
  const permissions = configuration.resources(['aws_iam_role']).flatMap((resource) => {
    const role = stripInstanceKeys(resource.address).slice(CALL.length);
    const { policies } = readRolePermissions(resource, configuration);
    return policies.flatMap(({ author, at, statements, unread }): Permission[] => {
      if (author === 'resource') return [];
      if (unread) return [{ role, place: spanKey(at), action: '*', resources: ['${}'] }];
      return statements
        .filter(({ effect, resources }) => textOf(effect) !== 'Deny' && resources.length > 0)
        .flatMap(({ at: statementAt, actions, resources }) => {
          const printed = [...new Set(resources.map((each) => printResource(each, outputs)))].toSorted(compareText);
          return actions.map((action) => ({
            role,
            place: spanKey(statementAt),
            action: textOf(action) ?? '*',
            resources: printed,
          }));
        });
    });
  });
  return new Map(permissions.map((permission) => [JSON.stringify(permission), permission]));
}

/** From the address of a role to the output that gives its ARN. */
const findRoleOutputs = (source: string): Map<string, string> =>
  new Map(
    Array.from(
      source.matchAll(/^output "(\w+_arn)" \{[^}]*?value += (?:try\()?(aws_iam_role\.\w+)\[0\]\.arn/gm),
      ([, output = '', role = '']) => [role, output],
    ),
  );

/** By the address of each role inside the module. */
export function deriveGrants(files: ModuleFiles): Map<string, ModuleGrant[]> {
  const source = Object.entries(files)
    .flatMap(([path, text]) => (path.startsWith('module/') ? text : []))
    .join('\n');
  const parsed = parseFile(source);
  if ('error' in parsed) throw new Error(parsed.error.message);
  const probes = findProbes(source, parsed.result.body.blocks);
  const outputs = findRoleOutputs(source);
  const snapshot = Snapshot.of(createMemoryStore({ ...files, 'root/main.tf': '' }));

  function evaluate(off: readonly string[]): Map<string, Permission> {
    const edited = snapshot.withEdits([{ file: 'root/main.tf', start: 0, end: 0, text: printCall(probes, off) }]);
    const [configuration] = loadProject(edited, { isSelected: (folder) => folder === 'root' }).configurations;
    if (!configuration) throw new Error('the call of the module is not read');
    return listPermissions(configuration, outputs);
  }
  const switches = [...probes.keys()].filter((input) => typeof probes.get(input) !== 'string');
  const found: (Permission & { key: string; when: string[] })[] = [];

  // Breadth first, so that a permission is recorded with the fewest inputs off that bring it in.
  const queue = [{ off: [] as string[], permissions: evaluate([]), candidates: switches }];
  for (const { off, permissions, candidates } of queue) {
    const negated = off.map((input) => `!${input}`);
    const applies = ({ when }: { when: string[] }): boolean =>
      when.every((condition) => (condition.startsWith('!') ? negated.includes(condition) : !off.includes(condition)));
    const explained = new Set(found.filter(applies).map(({ key }) => key));
    const added = [...permissions].filter(([key]) => !explained.has(key));
    if (added.length === 0) continue;
    const results = new Map(candidates.map((input) => [input, evaluate([...off, input])]));
    for (const [key, permission] of added) {
      const needed = candidates.filter((input) => !results.get(input)?.has(key));
      found.push({ ...permission, key, when: [...negated, ...needed] });
    }
    for (const [input, result] of results) {
      // What takes the place of a statement is behind the same other switches.
      const related = new Set(found.flatMap(({ when }) => (when.includes(input) ? when : [])));
      const rest = candidates.filter((other) => other !== input && related.has(other));
      queue.push({ off: [...off, input], permissions: result, candidates: rest });
    }
  }
  const toGrants = (own: typeof found): ModuleGrant[] =>
    Array.from(groupBy(own, ({ when, resources }) => JSON.stringify([when, resources])).values(), (group) => ({
      when: group[0].when.toSorted(compareText),
      actions: [...new Set(group.map(({ action }) => action))].toSorted(compareText),
      resources: group[0].resources,
    }));
  return new Map(
    Array.from(
      groupBy(found, ({ role }) => role),
      ([role, own]) => [role, toGrants(own)],
    ),
  );
}
