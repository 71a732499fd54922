// Builds the Action and the command line into dist/, or into BUNDLE_DIR (a sibling of dist/).
import { copyFileSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';
import * as yaml from 'yaml';

const outdir = process.env.BUNDLE_DIR ?? 'dist';

/** Large packages that most scans do without, by their file in lib/. Node parses all of a file that it loads. */
const LIBRARIES = {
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

/** Evaluation is synchronous and imports `yaml` outright. In its place stand getters that load it when first used. */
const yamlOnFirstUse = `
  let library;
  for (const name of ${JSON.stringify(Object.keys(yaml).filter((name) => !['default', 'module.exports'].includes(name)))}) {
    Object.defineProperty(exports, name, { enumerable: true, get: () => (library ??= require('yaml'))[name] });
  }`;

const librariesApart = {
  name: 'libraries-apart',
  setup(bundler) {
    bundler.onResolve({ filter: /^yaml$/, namespace: 'file' }, () => ({ path: 'yaml', namespace: 'on-first-use' }));
    bundler.onLoad({ filter: /^yaml$/, namespace: 'on-first-use' }, () => ({ contents: yamlOnFirstUse }));
    for (const [file, name] of Object.entries(LIBRARIES)) {
      bundler.onResolve({ filter: new RegExp(`^${name}$`) }, () => ({ path: `./lib/${file}.js`, external: true }));
    }
  },
};

const shared = {
  bundle: true,
  platform: 'node',
  target: 'node20',
  // Node starts one CommonJS file much sooner than a graph of ES modules.
  format: 'cjs',
  // Modules are named by their paths, which must not depend on where node_modules really is.
  preserveSymlinks: true,
  // Names are kept, so that a crash's stack trace can be read.
  minifyWhitespace: true,
  minifySyntax: true,
  lineLimit: 200,
  legalComments: 'eof',
  metafile: true,
  logLevel: 'warning',
};

rmSync(outdir, { recursive: true, force: true });
const builds = await Promise.all([
  build({
    ...shared,
    outdir,
    entryPoints: { index: 'src/action.ts', cli: 'src/cli.ts' },
    plugins: [librariesApart],
    define: { 'import.meta.url': '__fileUrl' },
    banner: { js: "'use strict';const __fileUrl=require('node:url').pathToFileURL(__filename).href;" },
    // Its default build is UMD, whose `require` calls a bundler cannot follow.
    alias: { 'jsonc-parser': 'jsonc-parser/lib/esm/main.js' },
  }),
  build({
    ...shared,
    outdir: `${outdir}/lib`,
    entryPoints: LIBRARIES,
    external: ['performance'],
    // The same code as ES modules, which bundle into less.
    alias: { yaml: './node_modules/yaml/browser/index.js' },
  }),
]);
// hcl2json reads it from the folder above its own.
copyFileSync('node_modules/@cdktf/hcl2json/main.wasm.gz', `${outdir}/main.wasm.gz`);
writeFileSync(`${outdir}/package.json`, '{ "type": "commonjs" }\n');
writeFileSync(`${outdir}/licenses.txt`, licences(builds));
