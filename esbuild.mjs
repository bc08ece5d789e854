import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { build } from 'esbuild';
import { directImports } from './scripts/direct-imports.mjs';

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

/** Has the bundle require `file`, which lies beside it, for the imports that `filter` matches. */
const apart = (filter, file) => ({
  name: 'apart',
  setup: ({ onResolve }) => onResolve({ filter }, () => ({ path: `./${file}`, external: true })),
});

const nodeBundle = {
  ...node,
  outExtension: { '.js': '.cjs' },
  outdir: 'dist',
  external: ['vscode'],
  supported: { 'dynamic-import': false },
  define: { ...shared.define, 'import.meta.dirname': '__dirname', 'import.meta.url': '__fileUrl' },
  banner: {
    js: "'use strict';const __fileUrl=require('node:url').pathToFileURL(__filename).href;",
  },
};

/** Only the office needs the Agent SDK, and merely reading it would slow every command. */
const sdk = {
  ...nodeBundle,
  entryPoints: ['src/agents/claude/sdk.ts'],
  entryNames: 'programs-sdk-[hash]',
};

/** Only what masks or looks for keys needs secretlint's rules. */
const keyRules = {
  ...nodeBundle,
  entryPoints: ['@secretlint/secretlint-rule-preset-recommend'],
  entryNames: 'programs-keys-[hash]',
};

/** Only an office with a phone needs these. node-fetch knows a signal by the name of its class. */
const phoneLibraries = {
  ...nodeBundle,
  entryPoints: ['src/features/phone/channels/libraries.ts'],
  entryNames: 'programs-phone-[hash]',
  keepNames: true,
};

/** The CLI, the office and the editor. Three bundles would hold each library three times. */
const programs = (sdkBundle, keysBundle, phoneBundle) => ({
  ...nodeBundle,
  entryPoints: ['src/programs.ts'],
  entryNames: 'programs-[hash]',
  plugins: [
    apart(/^@anthropic-ai\/claude-agent-sdk/, sdkBundle),
    apart(/^@secretlint\//, keysBundle),
    apart(/^(grammy$|@slack\/)/, phoneBundle),
    directImports,
  ],
});

/** As CommonJS, since Node's loader of ES modules would add a tenth to a short command. */
const starter = (program, bundle) => ({
  ...node,
  entryPoints: { [program]: 'src/start.ts' },
  outdir: 'dist',
  define: { DESKS_PROGRAM: JSON.stringify(program), DESKS_BUNDLE: JSON.stringify(bundle) },
});

/** What VS Code loads at activation. It loads the bundle afterwards. */
const extension = (bundle) => ({
  ...node,
  entryPoints: ['src/extension.ts'],
  outfile: 'dist/extension.cjs',
  external: ['vscode'],
  supported: { 'dynamic-import': false },
  plugins: [apart(/^\.\/programs$/, bundle)],
});

const web = { ...shared, format: 'esm', target: 'chrome130' };
const pageEntries = readdirSync('webview')
  .map((page) => ({ in: `./webview/${page}/main.tsx`, out: page }))
  .filter((entry) => existsSync(entry.in));

/** All pages share one script, since each further file that a page loads is a trip to the editor. */
const pages = {
  ...web,
  stdin: {
    contents: pageEntries.map((entry) => `import '${entry.in}';`).join(''),
    resolveDir: '.',
  },
  outfile: 'dist/webview/pages.js',
  loader: { '.css': 'empty' },
};

/** Each page has a style sheet of its own, made of those that its modules import. */
async function buildStyles() {
  const files = { entryPoints: pageEntries, outdir: 'dist/webview', loader: { '.ttf': 'file' } };
  const result = await build({ ...web, ...files, write: false });
  results.push(result);
  for (const { path: file, contents } of result.outputFiles) {
    if (!file.endsWith('.js')) writeFileSync(file, contents);
  }
}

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

const results = [];

/** Gives the name of the file that it wrote. */
async function buildBundle(options) {
  const result = await build(options);
  results.push(result);
  const [file] = Object.keys(result.metafile.outputs);
  escapeBeyondAscii(file);
  return path.basename(file);
}

rmSync('dist', { recursive: true, force: true });
const bundle = await buildBundle(
  programs(await buildBundle(sdk), await buildBundle(keyRules), await buildBundle(phoneLibraries)),
);
const entries = [starter('cli', bundle), starter('office', bundle), extension(bundle), pages];
results.push(...(await Promise.all(entries.map((options) => build(options)))));
await buildStyles();
writeFileSync('dist/package.json', '{ "type": "commonjs" }\n');
bundleTranslations();

// The third-party notices are made from this list.
const inputs = new Set(results.flatMap(({ metafile }) => Object.keys(metafile.inputs)));
writeFileSync('dist/inputs.json', JSON.stringify([...inputs]));
