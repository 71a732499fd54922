// Builds the Action, the command line and the library into dist/, or into BUNDLE_DIR (a sibling of dist/).
import { execFileSync } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, relative, resolve } from 'node:path';
import { gunzipSync } from 'node:zlib';
import * as cel from '@marcbachmann/cel-js';
import { build, transform } from 'esbuild';
import * as yaml from 'yaml';

const outdir = process.env.BUNDLE_DIR ?? 'dist';

/** Large packages that most scans do without, by their file in lib/. Node parses all of a file that it loads. */
const LIBRARIES = {
  cel: '@marcbachmann/cel-js',
  hcl2json: '@cdktf/hcl2json',
  re2js: 're2js',
  tar: 'tar',
  undici: 'undici',
  yaml: 'yaml',
};

/** The licence of every package of which some code is in the bundle. */
function licences(builds) {
  const outputs = builds.flatMap(({ metafile }) => Object.values(metafile.outputs));
  const inputs = outputs.flatMap((output) => Object.entries(output.inputs));
  const folders = inputs
    .filter(([, { bytesInOutput }]) => bytesInOutput > 0)
    .flatMap(([path]) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []);
  const entries = [...new Set(folders)].map((folder) => {
    const { name, version, license, repository } = JSON.parse(readFileSync(`${folder}/package.json`, 'utf8'));
    const texts = readdirSync(folder)
      .filter((file) => /^(licen[cs]e|copying|notice)/i.test(file))
      .sort()
      .map((file) => readFileSync(`${folder}/${file}`, 'utf8').replaceAll('\r\n', '\n').trim());
    const source = repository?.url ?? repository ?? 'not stated';
    return [`${name} ${version}\nLicence: ${license ?? 'see below'}\nSource: ${source}`, ...texts].join('\n\n');
  });
  return `${[...new Set(entries)].sort().join(`\n\n${'-'.repeat(80)}\n\n`)}\n`;
}

/** Synchronous code imports these outright. In the place of each stand getters that load it when it is first used. */
const LOADED_ON_FIRST_USE = { yaml, '@marcbachmann/cel-js': cel };

/** A module that has the same exports as another, and evaluates `load` to get that one when an export is first read. */
function printGetters(exported, load) {
  const names = exported.filter((name) => !['default', 'module.exports'].includes(name));
  return `
  let loaded;
  for (const name of ${JSON.stringify(names)}) {
    Object.defineProperty(exports, name, { enumerable: true, get: () => (loaded ??= ${load})[name] });
  }`;
}

const librariesApart = {
  name: 'libraries-apart',
  setup(bundler) {
    const filter = new RegExp(`^(${Object.keys(LOADED_ON_FIRST_USE).join('|')})$`);
    bundler.onResolve({ filter, namespace: 'file' }, ({ path }) => ({ path, namespace: 'on-first-use' }));
    bundler.onLoad({ filter, namespace: 'on-first-use' }, ({ path }) => ({
      contents: printGetters(Object.keys(LOADED_ON_FIRST_USE[path]), `require('${path}')`),
    }));
    for (const [file, name] of Object.entries(LIBRARIES)) {
      bundler.onResolve({ filter: new RegExp(`^${name}$`) }, () => ({ path: `./lib/${file}.js`, external: true }));
    }
  },
};

/**
 * Our own code that many scans do without, by its file in the bundle. A part holds the modules that are listed here and
 * whatever only they import. It is loaded when one of their exports is first used, so list a module only if a small
 * Terraform root uses nothing of it.
 */
const PARTS = {
  archives: ['catalog/archive'],
  argocd: ['sources/argocd/model', 'sources/argocd/repository', 'sources/argocd/tree', 'sources/argocd/generators'],
  charts: ['catalog/analyse-release', 'catalog/local/folder', 'helm/render/chart'],
  globs: ['catalog/local/helmignore', 'engine/path-glob'],
  fixes: [
    'fix/combine',
    'fix/proof/batch',
    'fix/syntax/source',
    'fix/proof/all-inputs',
    'fix/proof/candidate',
    'fix/proof/group-fixes',
    'fix/proof/other-readers',
    'fix/proof/search',
  ],
  flux: ['sources/flux/model', 'sources/flux/tree'],
  helmfile: ['sources/helmfile/model', 'sources/helmfile/state'],
  'json-syntax': ['terraform/source/json'],
  kustomize: ['sources/kustomize/build', 'sources/kustomize/charts', 'sources/gitops/model', 'sources/gitops/release'],
  online: ['catalog/online/address-guard', 'catalog/online/analysis-cache'],
  patches: ['report/patch', 'report/diff'],
  schemas: ['analysis/schemas/check-manifest', 'analysis/schemas/convert-api-version'],
  terragrunt: ['sources/terragrunt/project', 'sources/terragrunt/readers'],
};

const partModules = new Map(
  Object.entries(PARTS).flatMap(([part, modules]) =>
    modules.map((module, position) => [resolve(`src/${module}.ts`), { part, name: `module${position}` }]),
  ),
);

async function listExports(file) {
  const { metafile } = await build({ entryPoints: [file], format: 'esm', write: false, metafile: true });
  return Object.values(metafile.outputs)[0].exports;
}

/**
 * esbuild makes a chunk for each set of entry points that share a module. With this line in every part and in every
 * module that is imported dynamically, all of them share the whole engine, and it stays one file.
 */
const IMPORT_ENGINE = `import ${JSON.stringify(resolve('src/api.ts'))};`;

const partsApart = {
  name: 'parts-apart',
  setup(bundler) {
    bundler.onResolve({ filter: /^part:/ }, ({ path }) => ({ path: path.slice('part:'.length), namespace: 'part' }));
    bundler.onLoad({ filter: /^/, namespace: 'part' }, ({ path }) => {
      const exports = [...partModules]
        .filter(([, { part }]) => part === path)
        .map(([file, { name }]) => `export * as ${name} from ${JSON.stringify(file)};`);
      return { contents: [IMPORT_ENGINE, ...exports].join('\n'), resolveDir: '.' };
    });

    // These paths are relative, so that the bundle does not depend on where the checkout is.
    bundler.onResolve({ filter: /^\..*\.ts$/, namespace: 'file' }, ({ path, resolveDir, kind }) => {
      const file = resolve(resolveDir, path);
      const namespace = kind === 'dynamic-import' ? 'dynamic' : partModules.has(file) ? 'in-part' : undefined;
      return namespace && { path: relative('.', file), namespace };
    });
    bundler.onLoad({ filter: /^/, namespace: 'dynamic' }, ({ path }) => ({
      contents: `${IMPORT_ENGINE} export * from ${JSON.stringify(resolve(path))};`,
      resolveDir: '.',
    }));
    bundler.onLoad({ filter: /^/, namespace: 'in-part' }, async ({ path }) => {
      const { part, name } = partModules.get(resolve(path));
      return { contents: printGetters(await listExports(path), `require('./${part}.js').${name}`) };
    });
    bundler.onResolve({ filter: /^/, namespace: 'in-part' }, ({ path }) => ({ path, external: true }));
  },
};

/** Unpacking hcl2json's WebAssembly would take a fifteenth of a small scan that has a fix, so it is shipped unpacked. */
const unpackedWasm = {
  name: 'unpacked-wasm',
  setup(bundler) {
    bundler.onResolve({ filter: /^zlib$/ }, () => ({ path: 'zlib', namespace: 'unpacked-wasm' }));
    bundler.onLoad({ filter: /^/, namespace: 'unpacked-wasm' }, () => ({
      contents: 'exports.gunzipSync = (bytes) => bytes;',
    }));
    bundler.onLoad({ filter: /hcl2json.lib.bridge\.js$/ }, ({ path }) => ({
      contents: readFileSync(path, 'utf8').replace('"main.wasm.gz"', '"main.wasm"'),
    }));
  },
};

/**
 * hcl2json is written to own its process. It sets globals such as `require` and `fs`, and through fs-extra it patches
 * Node's `fs` and `process.cwd`. A program that imports our library must see none of that, so hcl2json gets a global
 * object of its own, and Node's `fs` with the one promise-based function that it calls.
 */
const isolatedHcl2json = {
  define: { globalThis: '__ownGlobal', global: '__ownGlobal', Go: '__ownGlobal.Go', fs: '__ownGlobal.fs' },
  banner: {
    js: `'use strict';
const __ownGlobal = { process, crypto: globalThis.crypto, performance, Object, Array, Uint8Array, Date };
__ownGlobal.global = __ownGlobal;`,
  },
  plugins: [
    {
      name: 'plain-fs',
      setup(bundler) {
        bundler.onResolve({ filter: /^fs-extra$/ }, () => ({ path: 'fs-extra', namespace: 'plain-fs' }));
        bundler.onLoad({ filter: /^/, namespace: 'plain-fs' }, () => ({
          contents: "exports.readFile = require('node:fs').promises.readFile;",
        }));
      },
    },
    unpackedWasm,
  ],
};

const output = {
  platform: 'node',
  target: 'node20',
  // Node starts CommonJS files much sooner than a graph of ES modules.
  format: 'cjs',
  // Names are kept, so that a crash's stack trace can be read.
  minifyWhitespace: true,
  minifySyntax: true,
  lineLimit: 200,
  legalComments: 'eof',
  logLevel: 'warning',
};
// Modules are named by their paths, which must not depend on where node_modules really is.
const bundled = { ...output, bundle: true, preserveSymlinks: true, metafile: true };

/**
 * The three entry points share their code in chunks, and what is imported dynamically gets a chunk of its own. esbuild
 * can split only ES modules, so each file is converted to CommonJS afterwards.
 */
async function buildEntryPoints() {
  const result = await build({
    ...bundled,
    outdir,
    entryPoints: {
      index: 'src/action.ts',
      cli: 'src/cli.ts',
      library: 'src/library.ts',
      ...Object.fromEntries(Object.keys(PARTS).map((part) => [part, `part:${part}`])),
    },
    format: 'esm',
    splitting: true,
    write: false,
    plugins: [librariesApart, partsApart],
    // Its default build is UMD, whose `require` calls a bundler cannot follow.
    alias: { 'jsonc-parser': 'jsonc-parser/lib/esm/main.js' },
  });
  for (const { path, text } of result.outputFiles) {
    const fileUrl = text.includes('import.meta.url')
      ? "const __fileUrl=require('node:url').pathToFileURL(__filename).href;"
      : '';
    const { code } = await transform(text, {
      ...output,
      supported: { 'dynamic-import': false },
      define: { 'import.meta.url': '__fileUrl' },
      banner: `'use strict';${fileUrl}`,
      // Otherwise each call from another file goes through two getters. No export is ever reassigned.
      footer: basename(path).startsWith('chunk-') ? 'module.exports={...module.exports};' : '',
    });
    writeFileSync(path, code, { mode: code.startsWith('#!') ? 0o755 : 0o644 });
  }
  return result;
}

function buildLibraries() {
  const { hcl2json, ...others } = LIBRARIES;
  const options = { ...bundled, outdir: `${outdir}/lib` };
  return [
    build({ ...options, ...isolatedHcl2json, entryPoints: { hcl2json }, external: ['performance'] }),
    // yaml's browser build is the same code as ES modules, which bundle into less.
    build({ ...options, entryPoints: others, alias: { yaml: './node_modules/yaml/browser/index.js' } }),
  ];
}

/** Declares api.ts, less its internal exports, and the files that the rest of it refers to. */
function writeTypes() {
  const files = ['api.ts', 'product.ts', 'engine/options.ts', 'report/json-types.ts'];
  const flags =
    '--ignoreConfig --declaration --emitDeclarationOnly --stripInternal --noCheck --noResolve --rootDir src';
  const args = [...flags.split(' '), '--outDir', `${outdir}/types`, ...files.map((file) => `src/${file}`)];
  execFileSync(process.execPath, ['node_modules/typescript/bin/tsc', ...args], { stdio: 'inherit' });
}

rmSync(outdir, { recursive: true, force: true });
mkdirSync(outdir, { recursive: true });
const builds = await Promise.all([buildEntryPoints(), ...buildLibraries()]);
writeTypes();
// hcl2json reads it from the folder above its own.
writeFileSync(`${outdir}/main.wasm`, gunzipSync(readFileSync('node_modules/@cdktf/hcl2json/main.wasm.gz')));
writeFileSync(`${outdir}/package.json`, '{ "type": "commonjs" }\n');
writeFileSync(`${outdir}/licenses.txt`, licences(builds));
