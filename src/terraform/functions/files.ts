import { posix } from 'node:path';
import { inheriting, mapOf, string } from '../../value/access.ts';
import type { MapValue, Value } from '../../value/value.ts';
import { toSet } from '../conversion/order.ts';
import { EvaluationError } from '../failure.ts';
import { bool, type Call, type Definitions, knownMap, knownString, list, NotKnown, textFunction } from './call.ts';
import { compile } from './patterns.ts';

const GLOB_TOKEN = /(?<=^|\/)\*\*(?:\/|$)|\[[^\]]+\]|\\.|[^]/gu;

/** A template is rendered even when its variables are unknown: its keys are still there to check. */
function variablesOf(value: Value): MapValue {
  return value.kind === 'unknown' ? inheriting({ ...mapOf([]), open: true }, value) : knownMap(value);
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

function fileset(call: Call): Value {
  const glob = posix.normalize(call.text(1)).replace(/^\//, '');
  // Only the folder that the glob's fixed start names need be listed.
  const fixed = /^(?:[^*?[{\\/]+\/)*/.exec(glob)?.[0] ?? '';
  const files = call.host.listFiles(posix.join(call.text(0), fixed));
  if (!files) throw new NotKnown('the folder is out of view');
  const pattern = compile(globToPattern(glob.slice(fixed.length)));
  call.host.charge(files.length);
  return toSet(list(files.filter((file) => pattern.matches(file)).map((file) => string(fixed + file))));
}

function fileexists(call: Call): Value {
  const exists = call.host.fileExists(call.text(0));
  if (exists === undefined) throw new NotKnown('the file is out of view');
  return bool(exists);
}

function dirname(path: string): string {
  const folder = posix.normalize(path.slice(0, path.lastIndexOf('/') + 1));
  return folder === '/' ? folder : folder.replace(/\/$/, '');
}

function pathexpand(path: string): string {
  if (path === '~' || path.startsWith('~/')) throw new NotKnown('the home folder is out of view');
  if (path.startsWith('~')) throw new EvaluationError("another user's home folder cannot be expanded");
  return path;
}

export const FILES: Definitions = {
  basename: textFunction((path) => posix.basename(path) || (path === '' ? '.' : '/')),
  dirname: textFunction(dirname),
  file: { takes: [1, 1], run: (call) => call.host.readFile(call.text(0)) },
  fileexists: { takes: [1, 1], run: fileexists },
  fileset: { takes: [2, 2], run: fileset },
  pathexpand: textFunction(pathexpand),
  templatefile: {
    takes: [2, 2],
    inherits: 'none',
    run: (call) => inheriting(call.host.renderFile(call.text(0), variablesOf(call.value(1))), call.value(0)),
  },
  templatestring: {
    takes: [2, 2],
    inherits: 'none',
    run(call) {
      const template = knownString(call.value(0));
      return inheriting(call.host.renderString(template, variablesOf(call.value(1))), template);
    },
  },
};
