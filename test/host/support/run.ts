// Runs the test files that the arguments name, or all, each in an editor of its own.
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { runTests } from '@vscode/test-electron';
import { build } from 'esbuild';
import { findChromium } from '../../../scripts/editors/chromium';
import { findCodeServer } from '../../../scripts/editors/code-server';
import { desktopArguments, findDesktop } from '../../../scripts/editors/desktop';
import { writeSettings } from '../../../scripts/editors/profile';
import { endOffices } from '../../../scripts/offices';
import { root } from '../../../scripts/project';
import type { TestResult } from '../../../scripts/test-reports';
import { sealedEnvironment } from '../../support/claude';
import { testSettings } from '../../support/editor';
import { agent, scratchFolder, writeFiles } from '../../support/folder';
import { startModel } from '../../support/office';

const wanted = process.argv.slice(2);
const files = readdirSync(path.join(root, 'test/host'))
  .filter((name) => name.endsWith('.test.ts'))
  .filter((name) => wanted.length === 0 || wanted.some((word) => name.includes(word)));

const desktop = await findDesktop();
const fallback = desktop
  ? []
  : [`--code-server=${await findCodeServer()}`, `--chromium=${findChromium()}`];

function launcherIn(folder: string) {
  const words = [
    process.execPath,
    `--import=${import.meta.resolve('tsx')}`,
    path.join(import.meta.dirname, 'launcher.ts'),
  ];
  const quoted = words.map((word) => `'${word.replaceAll("'", "'\\''")}'`).join(' ');
  const file = path.join(folder, 'launcher');
  writeFileSync(file, `#!/bin/sh\nexec ${quoted} "$@"\n`, { mode: 0o755 });
  return file;
}

async function runFile(name: string): Promise<TestResult[]> {
  using scratch = scratchFolder();
  const inScratch = (name: string) => path.join(scratch.path, name);
  const [folder, profile, report] = [inScratch('shop'), inScratch('editor'), inScratch('report')];
  writeFiles(folder, { ...agent('chief'), ...agent('sourcing'), ...agent('content') });
  writeSettings(profile, testSettings);

  // The bundles lie in the checkout, so that the editor counts them as part of the extension.
  const outdir = path.join(root, 'test-results/host');
  await build({
    entryPoints: {
      suite: path.join(import.meta.dirname, 'suite.ts'),
      tests: path.join(root, 'test/host', name),
    },
    outdir,
    outExtension: { '.js': '.cjs' },
    bundle: true,
    platform: 'node',
    target: 'node20',
    mainFields: ['module', 'main'],
    external: ['vscode', 'mocha'],
    define: {
      DESKS_VERSION: '"0.0.0"',
      'import.meta.url': '__filename',
      'import.meta.dirname': '__dirname',
    },
  });

  const model = await startModel();
  const sealed = sealedEnvironment(inScratch('home'), model.url);
  const display = /^(DISPLAY|WAYLAND_DISPLAY|XAUTHORITY|XDG_RUNTIME_DIR|ComSpec)$/i;
  const hidden = Object.keys(process.env).filter((variable) => !display.test(variable));
  await runTests({
    vscodeExecutablePath: desktop ?? launcherIn(scratch.path),
    extensionDevelopmentPath: root,
    extensionTestsPath: path.join(outdir, 'suite.cjs'),
    launchArgs: [
      folder,
      ...desktopArguments(profile),
      ...(desktop ? [] : [`--profile=${profile}`, ...fallback]),
    ],
    extensionTestsEnv: {
      ...Object.fromEntries(hidden.map((variable) => [variable, undefined])),
      ...sealed,
      DESKS_TEST_FILE: path.join(outdir, 'tests.cjs'),
      DESKS_TEST_REPORT: report,
    },
  }).catch((error) => console.error(String(error)));
  await endOffices(sealed.DESKS_HOME);
  model.close();
  // A crashed extension host exits with 0, so only the suite's own report counts.
  if (!existsSync(report)) return [{ name, verdict: 'failed', error: 'It left no report.' }];
  return JSON.parse(readFileSync(report, 'utf8'));
}

const results: TestResult[] = [];
for (const name of files) results.push(...(await runFile(name)));
mkdirSync(path.join(root, 'test-results'), { recursive: true });
writeFileSync(path.join(root, 'test-results/host.json'), JSON.stringify(results));
process.exitCode = results.some(({ verdict }) => verdict === 'failed') ? 1 : 0;
