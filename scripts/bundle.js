// Builds the Action and the command line into dist/, or into BUNDLE_DIR (a sibling of dist/).
import { copyFileSync, existsSync, rmSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';

const outdir = process.env.BUNDLE_DIR ?? 'dist';

// Bundled CommonJS needs `require`; hcl2json reads its WebAssembly from the folder above `__dirname`.
const banner = [
  "import{createRequire as __createRequire}from'node:module';",
  "import{fileURLToPath as __fileURLToPath}from'node:url';",
  'const require=__createRequire(import.meta.url);',
  "const __dirname=__fileURLToPath(new URL('lib',import.meta.url));",
].join('');

rmSync(outdir, { recursive: true, force: true });
await build({
  entryPoints: Object.fromEntries(
    Object.entries({ index: 'src/action.ts', cli: 'src/cli.ts' }).filter(([, file]) => existsSync(file)),
  ),
  outdir,
  bundle: true,
  splitting: true,
  platform: 'node',
  target: 'node20',
  format: 'esm',
  external: ['performance'],
  banner: { js: banner },
  logLevel: 'warning',
});
copyFileSync('node_modules/@cdktf/hcl2json/main.wasm.gz', `${outdir}/main.wasm.gz`);
writeFileSync(`${outdir}/package.json`, '{ "type": "module" }\n');
