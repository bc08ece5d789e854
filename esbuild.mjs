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

/** The CLI, as one function for src/cli/start.ts. Each module runs only once it is needed. */
const cli = {
  ...node,
  entryPoints: ['src/cli/main.ts'],
  entryNames: 'cli-[hash]',
  outdir: 'dist',
  supported: { 'dynamic-import': false },
  define: { ...shared.define, 'import.meta.dirname': '__dirname' },
  banner: { js: '(function(require,__dirname){' },
  footer: { js: '})' },
};

const cliStarter = (bundle) => ({
  ...node,
  entryPoints: ['src/cli/start.ts'],
  outfile: 'dist/cli.js',
  format: 'esm',
  define: { DESKS_CLI_BUNDLE: JSON.stringify(bundle) },
});

/** One file, so that a running office needs nothing from a folder that an update removes. */
const office = {
  ...node,
  entryPoints: ['src/office/main.ts'],
  outfile: 'dist/office.js',
  format: 'esm',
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

/** esbuild leaves regular expressions as they are, and one such letter makes a source slow to read. */
function escapeBeyondAscii(file) {
  const escaped = (letter) => `\\u${letter.charCodeAt(0).toString(16).padStart(4, '0')}`;
  writeFileSync(file, readFileSync(file, 'utf8').replace(/[\x80-\uffff]/g, escaped));
}

rmSync('dist', { recursive: true, force: true });
const results = await Promise.all([cli, office, extension, pages].map((options) => build(options)));
const bundle = readdirSync('dist').find((name) => name.startsWith('cli-'));
escapeBeyondAscii(`dist/${bundle}`);
await build(cliStarter(bundle));
bundleTranslations();

// The third-party notices are made from this list.
const inputs = new Set(results.flatMap(({ metafile }) => Object.keys(metafile.inputs)));
writeFileSync('dist/inputs.json', JSON.stringify([...inputs]));
