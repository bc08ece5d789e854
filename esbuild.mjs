import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';

const { version } = JSON.parse(readFileSync('package.json', 'utf8'));

const shared = {
  bundle: true,
  minify: true,
  metafile: true,
  legalComments: 'none',
  logLevel: 'warning',
  define: { DESKS_VERSION: JSON.stringify(version) },
};
const node = { ...shared, platform: 'node', target: 'node20', mainFields: ['module', 'main'] };

/** The CLI and the office share chunks, and each CLI command loads only the ones that it needs. */
const programs = {
  ...node,
  entryPoints: { cli: 'src/cli/main.ts', office: 'src/office/main.ts' },
  outdir: 'dist',
  format: 'esm',
  splitting: true,
  chunkNames: 'part-[hash]',
  banner: {
    js: "import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);",
  },
};

const extension = {
  ...node,
  entryPoints: ['src/extension.ts'],
  outfile: 'dist/extension.cjs',
  external: ['vscode'],
  define: { ...shared.define, 'import.meta.dirname': '__dirname' },
};

const pages = {
  ...shared,
  entryPoints: readdirSync('webview')
    .map((page) => ({ in: `webview/${page}/main.tsx`, out: page }))
    .filter((entry) => existsSync(entry.in)),
  outdir: 'dist/webview',
  format: 'esm',
  splitting: true,
  chunkNames: 'part-[hash]',
  target: 'chrome130',
  loader: { '.ttf': 'file' },
};

/** Translations are kept a file per feature; VS Code wants one bundle per language. */
function bundleTranslations() {
  mkdirSync('dist/l10n', { recursive: true });
  for (const language of readdirSync('l10n')) {
    const parts = readdirSync(`l10n/${language}`).map((name) =>
      JSON.parse(readFileSync(`l10n/${language}/${name}`, 'utf8')),
    );
    const bundle = Object.assign({}, ...parts);
    writeFileSync(`dist/l10n/bundle.l10n.${language}.json`, JSON.stringify(bundle));
  }
}

rmSync('dist', { recursive: true, force: true });
const results = await Promise.all([programs, extension, pages].map((options) => build(options)));
bundleTranslations();

// The third-party notices are made from this list.
const inputs = new Set(results.flatMap(({ metafile }) => Object.keys(metafile.inputs)));
writeFileSync('dist/inputs.json', JSON.stringify([...inputs]));
