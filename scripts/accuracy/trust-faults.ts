// Trusted namespaces are found by searching the text, so that those which the scanner cannot follow count too.
import { posix } from 'node:path';
import { parseFile } from '../../src/hcl/parse.ts';
import type { Snapshot } from '../../src/snapshot/snapshot.ts';
import type { Planting } from './fault.ts';
import type { Installed } from './repository.ts';

const kind = 'another namespace in a trust policy';
const TRUSTED_NAMESPACE =
  /(?<=^[^#\n]*(?:system:serviceaccount:|namespace_service_accounts\s*=\s*\[\s*"))(?:\$\{[^}]*\}|[\w-])+(?=:)/gm;

interface Declaration {
  readonly address: string;
  readonly file: string;
  readonly start: number;
  readonly text: string;
}

export function trustFaults(snapshot: Snapshot, installs: readonly Installed[]): Planting[] {
  const files = snapshot.paths().filter((path) => path.endsWith('.tf') && snapshot.resolve(path) === path);
  const trusting = files.filter((file) =>
    /system:serviceaccount:|namespace_service_accounts/.test(snapshot.textOf(file)),
  );
  return trusting.flatMap((file) => {
    const folder = posix.dirname(file);
    const module = files
      .filter((path) => posix.dirname(path) === folder)
      .flatMap((path) => declarations(snapshot, path));
    return module
      .filter((declaration) => declaration.file === file)
      .flatMap((declaration) => {
        const user = userOf(rolesOf(declaration, module), folder, installs);
        return Array.from(declaration.text.matchAll(TRUSTED_NAMESPACE), ({ 0: namespace, index }): Planting => {
          if (!user) return { kind, why: 'role of something else' };
          const start = declaration.start + index;
          const edit = { file, start, end: start + namespace.length, text: 'elsewhere' };
          return {
            kind,
            root: user.root,
            description: `${declaration.address}, ${user.install.address}`,
            edits: [edit],
          };
        });
      });
  });
}

function declarations(snapshot: Snapshot, file: string): Declaration[] {
  const source = snapshot.textOf(file);
  const parsed = parseFile(source);
  return ('result' in parsed ? parsed.result.body.blocks : []).map(({ type, labels, start, end }) => {
    const names = [...(type.name === 'resource' ? [] : [type]), ...labels].map(({ name }) => name);
    return { address: names.join('.'), file, start, text: source.slice(start, end) };
  });
}

/** The roles that use a policy document, or else the declaration itself. */
function rolesOf({ address }: Declaration, module: readonly Declaration[]): string[] {
  if (!address.startsWith('data.')) return [address];
  const mentions = (text: string): boolean => text.includes(`${address}.`) || text.includes(`${address}[`);
  return module.filter(({ text }) => mentions(text)).map((role) => role.address);
}

/** An install of the same module that refers to one of the roles. */
function userOf(roles: readonly string[], folder: string, installs: readonly Installed[]): Installed | undefined {
  const isRole = (address: string): boolean => roles.some((role) => `.${address}`.endsWith(`.${role}`));
  return installs.find(
    ({ install }) => posix.dirname(install.block.span.file) === folder && install.dependencies().some(isRole),
  );
}
