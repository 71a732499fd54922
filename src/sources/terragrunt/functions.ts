// The functions that Terragrunt adds to Terraform's. Those that ask the machine or run something, such as `get_env`,
// `run_cmd`, `sops_decrypt_file` and `get_aws_account_id`, are left out on purpose: an unlisted function gives an unknown.
import { posix } from 'node:path';
import type { ExpressionOf } from '../../hcl/ast.ts';
import { mapCandidates, unknownFrom } from '../../terraform/evaluate/candidates.ts';
import { createFunctionHost } from '../../terraform/evaluate/function-host.ts';
import type { EvaluationScope } from '../../terraform/evaluate/scope.ts';
import { EvaluationError, LimitError } from '../../terraform/failure.ts';
import { callFunction } from '../../terraform/functions/index.ts';
import { formatLimitExceeded } from '../../terraform/limits.ts';
import { readSourceFile, reportFileProblems } from '../../terraform/source/files.ts';
import { code } from '../../text/prose.ts';
import { type Span, spanIn } from '../../text/span.ts';
import { getOrCreate } from '../../util/memoize.ts';
import { folderAndAncestors } from '../../util/paths.ts';
import { inheritMarks, mapFromEntries, possibleValues, string, unknown } from '../../value/access.ts';
import type { Value } from '../../value/value.ts';
import type { TerragruntFile } from './file.ts';
import { TERRAGRUNT_LIMITS } from './limits.ts';
import { relativePath, resolvePath, toAbsolute, UNIT_FILE } from './paths.ts';

interface Call {
  readonly file: TerragruntFile;
  readonly scope: EvaluationScope;
  /** The first argument, which for all of these functions is a path or a name. */
  readonly text: string | undefined;
  readonly fallback: Value | undefined;
}

/** The folder of the included file that a function speaks of: the one it stands in, the named one, or the only one. */
function includedFolder({ file, text }: Call): string {
  const { config } = file;
  if (file !== config.own) return posix.dirname(file.path);
  const includes = config.includes();
  if (config.own.blocks('include').length === 0) return config.folder;
  const include = includes.length === 1 ? includes[0] : includes.find(({ label }) => label === text);
  if (!include) throw new EvaluationError('it does not say which `include` it means');
  return posix.dirname(include.file.path);
}

function findInParentFolders({ file: { config }, text = UNIT_FILE, fallback }: Call): Value {
  const { unit } = config;
  const found = folderAndAncestors(config.folder)
    .slice(1)
    .map((folder) => posix.join(folder, text))
    .find((path) => unit.exists(path) || unit.shared.isFolder(path));
  if (found !== undefined) return string(toAbsolute(found));
  if (fallback) return fallback;
  throw new EvaluationError(`no folder above it has ${code(text)}`);
}

function readTerragruntConfig({ file: { config }, text = '', fallback }: Call): Value {
  const { unit } = config;
  const written = resolvePath(config.folder, text);
  const path = unit.exists(written) ? written : posix.join(written, UNIT_FILE);
  if (written.startsWith('..')) return unknown('it reads a file outside the repository');
  if (!unit.exists(path)) {
    if (fallback) return fallback;
    throw new EvaluationError('it reads a file that is not in the repository');
  }
  return getOrCreate(unit.configsRead, path, () => {
    const { filesPerUnit } = TERRAGRUNT_LIMITS;
    if (unit.configsRead.size >= filesPerUnit)
      throw new LimitError(formatLimitExceeded(filesPerUnit, 'files for one unit'));
    const other = config.open(path);
    return other.own.source.body ? other.expose(other.own) : unknown(`${code(path)} cannot be read`);
  });
}

function readTfvarsFile({ file: { config }, scope, text = '' }: Call): Value {
  const { snapshot, problems } = config.unit.shared;
  const varFile = readSourceFile(snapshot, config.unit.lookFor(resolvePath(config.unit.folder, text)), 'variables');
  if (varFile.failure?.failure === 'missing')
    throw new EvaluationError('it reads a file that is not in the repository');
  reportFileProblems(varFile, problems);
  if (!varFile.body) return unknown(`${code(varFile.path)} cannot be read`);
  const inFile = scope.with({ file: varFile.file, bindings: undefined, template: 'closed' });
  const entries = varFile.body.attributes.map(({ name, value }) => ({
    key: string(name.name, { origin: spanIn(varFile.file, name) }),
    value: inFile.evaluate(value),
  }));
  return callFunction('jsonencode', [mapFromEntries(entries)], createFunctionHost(scope));
}

const FUNCTIONS = new Map<string, (call: Call) => Value | string>([
  ['abspath', ({ file, text = '' }) => toAbsolute(resolvePath(file.config.unit.folder, text))],
  ['find_in_parent_folders', findInParentFolders],
  ['get_original_terragrunt_dir', ({ file }) => toAbsolute(file.config.unit.folder)],
  ['get_parent_terragrunt_dir', (call) => toAbsolute(includedFolder(call))],
  ['get_path_from_repo_root', ({ file }) => file.config.folder],
  ['get_path_to_repo_root', ({ file }) => relativePath(file.config.folder, '.')],
  ['get_repo_root', () => toAbsolute('.')],
  ['get_terragrunt_dir', ({ file }) => toAbsolute(file.config.folder)],
  ['mark_as_read', ({ text = '' }) => text],
  ['path_relative_from_include', (call) => relativePath(call.file.config.folder, includedFolder(call))],
  ['path_relative_to_include', (call) => relativePath(includedFolder(call), call.file.config.folder)],
  ['read_terragrunt_config', readTerragruntConfig],
  ['read_tfvars_file', readTfvarsFile],
]);

const FILE_READERS = /^(?:file(?!set|exists)|templatefile|read_t|sops_decrypt_file)/;

/** Notes the files that a path may name. The proof of a fix asks which expressions read the file that it edits. */
function noteFilesNamed(name: string, path: Value, span: Span, file: TerragruntFile): void {
  const { unit, folder } = file.config;
  const base =
    name === 'read_terragrunt_config' ? folder : name === 'read_tfvars_file' ? unit.folder : posix.dirname(file.path);
  for (const choice of possibleValues(path)) {
    const matches = choice.kind === 'partial' ? unit.filesFrom(base).findMatchingFiles(choice) : [];
    for (const written of choice.kind === 'string' ? [choice.value] : matches) {
      const named = unit.shared.snapshot.resolve(unit.lookFor(resolvePath(base, written)));
      if (typeof named !== 'string') continue;
      if (name !== 'read_terragrunt_config')
        unit.noteMention(named, span, choice.kind === 'string' ? 'exact' : 'possible');
      else if (choice.kind === 'partial' && named.endsWith('.hcl')) unit.configFiles.add(named);
    }
  }
}

/** Undefined for a function that is Terraform's, or that we do not evaluate. */
export function callTerragruntFunction(
  { name, args }: ExpressionOf<'call'>,
  scope: EvaluationScope,
  file: TerragruntFile,
): Value | undefined {
  const run = FUNCTIONS.get(name);
  const [path] = args;
  if (path && FILE_READERS.test(name) && scope.settings.file === file.source.file) {
    noteFilesNamed(name, scope.evaluate(path), scope.span(path), file);
  }
  if (!run) return undefined;

  const [first, fallback] = args.map((argument) => scope.evaluate(argument));
  const callWith = (text: string | undefined): Value => {
    const result = run({ file, scope, text, fallback });
    return typeof result === 'string' ? string(result) : result;
  };
  if (!first) return callWith(undefined);
  return mapCandidates(first, (choice) =>
    choice.kind === 'string' ? inheritMarks(callWith(choice.value), choice) : unknownFrom(choice),
  );
}
