// Builds the Action and the command line into dist/, or into BUNDLE_DIR (a sibling of dist/).
import { copyFileSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';

const outdir = process.env.BUNDLE_DIR ?? 'dist';

// Bundled CommonJS needs `require`; hcl2json reads its WebAssembly from the folder above `__dirname`.
const banner = [
  "import{createRequire as __createRequire}from'node:module';",
  "import{fileURLToPath as __fileURLToPath}from'node:url';",
  'const require=__createRequire(import.meta.url);',
  "const __dirname=__fileURLToPath(new URL('lib',import.meta.url));",
].join('');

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

/** A chunk made of CommonJS has only a default export, where Node would also find the named ones. */
const namedExports = {
  name: 'named-exports',
  setup(bundler) {
    bundler.onResolve({ filter: /^@cdktf\/hcl2json$/ }, ({ kind }) =>
      kind === 'dynamic-import' ? { path: 'hcl2json', namespace: 'named' } : undefined,
    );
    bundler.onLoad({ filter: /^hcl2json$/, namespace: 'named' }, () => ({
      contents: "export * as default from '@cdktf/hcl2json'; export { parse } from '@cdktf/hcl2json';",
      resolveDir: '.',
    }));
  },
};

const shared = {
  outdir,
  bundle: true,
  platform: 'node',
  target: 'node20',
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
    entryPoints: { index: 'src/action.ts', cli: 'src/cli.ts' },
    format: 'esm',
    splitting: true,
    banner: { js: banner },
    plugins: [namedExports],
    external: ['performance', './re2js.cjs'],
    alias: {
      // Its default build is UMD, whose `require` calls a bundler cannot follow.
      'jsonc-parser': 'jsonc-parser/lib/esm/main.js',
      // The same code as ES modules, which load faster.
      yaml: './node_modules/yaml/browser/index.js',
      re2js: './re2js.cjs',
    },
  }),
  // It is large and seldom needed, and `require` cannot split a chunk off.
  build({ ...shared, entryPoints: { re2js: 're2js' }, format: 'cjs', outExtension: { '.js': '.cjs' } }),
]);
copyFileSync('node_modules/@cdktf/hcl2json/main.wasm.gz', `${outdir}/main.wasm.gz`);
writeFileSync(`${outdir}/package.json`, '{ "type": "module" }\n');
writeFileSync(`${outdir}/licenses.txt`, licences(builds));
