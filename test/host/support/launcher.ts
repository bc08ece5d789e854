// Stands in for the desktop program: takes its arguments, and runs the suite on code-server.
import { pathToFileURL } from 'node:url';
import { parseArgs } from 'node:util';
import { launchBrowser, startTestServer } from '../../support/editor';

const { values, positionals } = parseArgs({ strict: false });
const given = (name: string) => String(values[name]);

const server = await startTestServer(given('code-server'), given('profile'), process.env);
const { browser, context } = await launchBrowser(given('chromium'));
const page = await context.newPage();
const { host } = new URL(server.url);
const payload = ['extensionDevelopmentPath', 'extensionTestsPath'].map((name) => [
  name,
  `vscode-remote://${host}${pathToFileURL(given(name)).pathname}`,
]);

let exit!: (code: number) => void;
const exited = new Promise<number>((resolve) => (exit = resolve));
await page.exposeFunction('codeAutomationExit', exit);
await page.exposeFunction('codeAutomationLog', (_level: string, words: unknown[]) =>
  console.log(...words),
);
page.on('crash', () => exit(1));
const query = new URLSearchParams({ folder: positionals[0]!, payload: JSON.stringify(payload) });
await page.goto(`${server.url}?${query}`, { timeout: 100_000 });
setTimeout(exit, 600_000, 1).unref();

process.exitCode = await exited;
await browser.close();
await server.stop();
