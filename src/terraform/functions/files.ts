import { posix } from 'node:path';
import { inheritMarks, mapFromEntries, string } from '../../value/access.ts';
import type { MapValue, Value } from '../../value/value.ts';
import { toSet } from '../conversion/order.ts';
import { EvaluationError } from '../failure.ts';
import {
  bool,
  type FunctionCall,
  type FunctionTable,
  requireMap,
  requireString,
  list,
  UnknownArgumentError,
  defineTextFunction,
} from './call.ts';
import { compileRegex } from './patterns.ts';

const GLOB_TOKEN = /(?<=^|\/)\*\*(?:\/|$)|\[[^\]]+\]|\\.|[^]/gu;

/** A template is rendered even when its variables are unknown: its keys are still there to check. */
function templateVariables(value: Value): MapValue {
  return value.kind === 'unknown' ? inheritMarks({ ...mapFromEntries([]), open: true }, value) : requireMap(value);
}

/** Globs are matched in linear time, like the patterns of `regex`. */
function globToPattern(glob: string): string {
  let braces = 0;
  return glob.replace(GLOB_TOKEN, (token) => {
    if (token === '**/') return '(?:[^/]+/)*';
    if (token === '**') return '.+';
    if (token === '*' || token === '?') return token === '*' ? '[^/]*' : '[^/]';
    if (token === '/' && braces > 0) throw new EvaluationError('alternatives in a glob cannot span folders');
    if (token === '{') {
      braces++;
      return '(?:';
    }
    if (token === ',' && braces > 0) return '|';
    if (token === '}' && braces-- > 0) return ')';
    if (token.length > 2) return token;
    return token.replace(/^\\/, '').replace(/[$()*+.?[\\\]^{|}]/, '\\$&');
  });
}

function fileset(call: FunctionCall): Value {
  const glob = posix.normalize(call.text(1)).replace(/^\//, '');
  // Only the folder that the glob's fixed start names need be listed.
  const fixed = /^(?:[^*?[{\\/]+\/)*/.exec(glob)?.[0] ?? '';
  const files = call.host.listFiles(posix.join(call.text(0), fixed));
  if (!files) throw new UnknownArgumentError('the folder is out of view');
  const pattern = compileRegex(globToPattern(glob.slice(fixed.length)));
  call.host.spendSteps(files.length);
  return toSet(list(files.filter((file) => pattern.matches(file)).map((file) => string(fixed + file))));
}

function fileexists(call: FunctionCall): Value {
  const exists = call.host.fileExists(call.text(0));
  if (exists === undefined) throw new UnknownArgumentError('the file is out of view');
  return bool(exists);
}

function dirname(path: string): string {
  const folder = posix.normalize(path.slice(0, path.lastIndexOf('/') + 1));
  return folder === '/' ? folder : folder.replace(/\/$/, '');
}

function pathexpand(path: string): string {
  if (path === '~' || path.startsWith('~/')) throw new UnknownArgumentError('the home folder is out of view');
  if (path.startsWith('~')) throw new EvaluationError("another user's home folder cannot be expanded");
  return path;
}

export const FILES: FunctionTable = {
  basename: defineTextFunction((path) => posix.basename(path) || (path === '' ? '.' : '/')),
  dirname: defineTextFunction(dirname),
  file: { arity: [1, 1], run: (call) => call.host.readFile(call.text(0)) },
  fileexists: { arity: [1, 1], run: fileexists },
  fileset: { arity: [2, 2], run: fileset },
  pathexpand: defineTextFunction(pathexpand),
  templatefile: {
    arity: [2, 2],
    inherits: 'none',
    run: (call) => inheritMarks(call.host.renderFile(call.text(0), templateVariables(call.value(1))), call.value(0)),
  },
  templatestring: {
    arity: [2, 2],
    inherits: 'none',
    run(call) {
      const template = requireString(call.value(0));
      return inheritMarks(call.host.renderString(template, templateVariables(call.value(1))), template);
    },
  },
};
