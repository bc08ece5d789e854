import { execFile } from 'node:child_process';
import { cpSync, mkdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { type BrowserContext, expect, test } from '@playwright/test';
import { type CodeServerVersion, findCodeServer } from '../../../scripts/editors/code-server';
import { type Settings, writeSettings } from '../../../scripts/editors/profile';
import { endOffices } from '../../../scripts/offices';
import { root } from '../../../scripts/project';
import type { ModelRequest } from '../../../src/agents/claude/scripted/request';
import { sealedEnvironment } from '../../support/claude';
import { launchBrowser, startTestServer, testSettings } from '../../support/editor';
import { type Files, scratchFolder, writeFiles } from '../../support/folder';
import { startModel, type TestScript } from '../../support/office';
import { Workbench } from './workbench';

export { expect, test };

const themes = {
  dark: { name: 'Default Dark Modern', kind: 'vs-dark' },
  light: { name: 'Default Light Modern', kind: 'vs' },
  'high-contrast': { name: 'Default High Contrast', kind: 'hc-black' },
  'high-contrast-light': { name: 'Default High Contrast Light', kind: 'hc-light' },
};

export interface EditorOptions {
  files?: Files;
  /** Subfolders of `files` to open as a multi-root workspace. */
  roots?: string[];
  /** Added to the sealed environment. `undefined` removes a variable. */
  env?: NodeJS.ProcessEnv;
  /** What the model says. Without it, or where it gives nothing, the rehearsal's script answers. */
  script?: TestScript;
  /** The user's settings. */
  settings?: Settings;
  /** Opens the folder in VS Code's Restricted Mode. */
  restricted?: boolean;
  /** The display language that extensions see. The workbench itself stays English. */
  language?: 'ko' | 'ja';
  version?: CodeServerVersion;
  /** Runs once the files are there, before the editor starts. It may add to `editor.env`. */
  before?: (editor: Editor) => unknown;
}

/** One editor for the tests of a file or a `describe`, which then run in order. */
export function useEditor(options: EditorOptions = {}) {
  const editor = new Editor(options);
  test.describe.configure({ mode: 'serial' });
  test.beforeAll(() => editor.start());
  test.afterEach(async () => {
    const { status, file } = test.info();
    if (status !== 'passed' && !editor.page.isClosed())
      await editor.screenshot(`failure-${path.basename(file, '.test.ts')}`);
  });
  test.afterAll(() => editor.stop());
  return editor;
}

/** code-server with the installed .vsix, on a throwaway folder in a sealed environment. */
export class Editor extends Workbench {
  folder!: string;
  home!: string;
  env!: NodeJS.ProcessEnv;
  /** Every request that the model has had. */
  requests: ModelRequest[] = [];
  private server?: Awaited<ReturnType<typeof startTestServer>>;
  private address!: string;
  private context!: BrowserContext;
  private readonly changedSettings: Settings = {};
  private readonly cleanups: (() => unknown)[] = [];

  constructor(private readonly options: EditorOptions) {
    super();
  }

  async start() {
    const { files = {}, env, script, settings, before } = this.options;
    const scratch = scratchFolder();
    this.cleanups.push(() => scratch[Symbol.dispose]());
    this.folder = path.join(scratch.path, 'shop');
    this.home = path.join(scratch.path, 'home');
    mkdirSync(this.folder);
    this.write(files);
    const model = await startModel(script);
    this.cleanups.push(() => model.close());
    this.requests = model.requests;
    this.env = { ...sealedEnvironment(this.home, model.url), SHELL: '/bin/bash', ...env };
    this.cleanups.push(() => endOffices(this.env.DESKS_HOME!));
    await before?.(this);
    // Extensions get the PATH of a login shell, which would have the machine's own `claude` on it.
    writeFiles(this.home, { '.bash_profile': `export PATH='${this.env.PATH}'\n` });

    const installed = path.join(process.env.DESKS_TEST_PROFILE!, 'extensions');
    cpSync(installed, path.join(this.profile, 'extensions'), { recursive: true });
    const theme = { 'workbench.colorTheme': themes.dark.name };
    writeSettings(this.profile, { ...testSettings, ...theme, ...settings });
    writeSettings(this.profile, {}, 'Machine');
    this.cleanups.push(() => this.server?.stop());

    this.context = await this.newBrowser();
    await this.launch();
  }

  /** Closes every window and kills the editor's processes, extension hosts included. */
  async quit() {
    for (const page of this.context.pages()) await page.close();
    await this.server?.stop();
    this.server = undefined;
  }

  /** Starts the editor on the folder, at first and after `quit`. */
  async launch() {
    const prefix = await findCodeServer(this.options.version);
    this.server = await startTestServer(prefix, this.profile, this.env, this.options);
    this.address = `${this.server.url}?${this.workspaceQuery()}`;
    await this.open(this);
  }

  async stop() {
    for (const cleanup of this.cleanups.splice(0).reverse()) await cleanup();
  }

  /** A second window on the same folder. Close it with `window.page.close()`. */
  async newWindow() {
    return this.open(new Workbench());
  }

  write(files: Files) {
    writeFiles(this.folder, files);
  }

  read(file: string) {
    return readFileSync(path.resolve(this.folder, file), 'utf8');
  }

  /** Runs `desks` on the folder, in the editor's environment. */
  cli(...words: string[]) {
    const command = [path.join(root, 'dist/cli.js'), ...words];
    return new Promise<{ code: number; stdout: string; stderr: string }>((resolve) => {
      const options = { cwd: this.folder, env: this.env };
      execFile(process.execPath, command, options, (error, stdout, stderr) =>
        resolve({ code: error ? Number(error.code ?? -1) : 0, stdout, stderr }),
      ).stdin?.end();
    });
  }

  /** Runs `desks … --json`, which must succeed. */
  async json(...words: string[]) {
    const { code, stdout, stderr } = await this.cli(...words, '--json');
    expect(code, stderr).toBe(0);
    return JSON.parse(stdout);
  }

  /** Changes settings in the running editor, and writes nothing into the folder. */
  configure(settings: Settings) {
    writeSettings(this.profile, Object.assign(this.changedSettings, settings), 'Machine');
  }

  async theme(theme: keyof typeof themes) {
    const { name, kind } = themes[theme];
    this.configure({ 'workbench.colorTheme': name });
    await this.page.locator(`.monaco-workbench.${kind}`).waitFor();
    const pages = await this.page.locator('iframe.webview.ready:visible').count();
    for (let index = 0; index < pages; index++) {
      await this.webview(index).locator(`body[data-vscode-theme-kind="vscode-${theme}"]`).waitFor();
    }
  }

  private get profile() {
    return path.join(this.home, 'editor');
  }

  private async newBrowser() {
    const { language } = this.options;
    const { browser, context } = await launchBrowser(process.env.DESKS_TEST_CHROMIUM!, language);
    this.cleanups.push(() => browser.close());
    context.setDefaultTimeout(30_000);
    context.setDefaultNavigationTimeout(100_000);
    if (language) await context.addInitScript(`globalThis._VSCODE_NLS_LANGUAGE = '${language}'`);
    return context;
  }

  private async open(window: Workbench) {
    window.page = await this.context.newPage();
    await window.page.goto(this.address);
    await window.ready();
    return window;
  }

  private workspaceQuery() {
    const folders = this.options.roots?.map((name) => ({ path: path.join(this.folder, name) }));
    if (!folders) return new URLSearchParams({ folder: this.folder });
    writeFiles(this.home, { 'shop.code-workspace': JSON.stringify({ folders }) });
    return new URLSearchParams({ workspace: path.join(this.home, 'shop.code-workspace') });
  }
}
