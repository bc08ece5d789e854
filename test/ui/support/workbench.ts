import { readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, type Locator, type Page } from '@playwright/test';
import type axe from 'axe-core';
import { root } from '../../../scripts/project';

type Text = string | RegExp;

const briefly = { timeout: 5000 };

/** For an act that VS Code may drop, and that does no harm when it is done twice. */
const retried = (act: () => Promise<void>) => expect(act).toPass({ timeout: 60_000 });

/** One editor window, in the words of someone who uses it. */
export class Workbench {
  page!: Page;

  /** Waits until the extension host has the installed extensions. */
  async ready() {
    await this.activity().waitFor({ timeout: 100_000 });
  }

  /** The activity bar's entry; its badge is `.badge-content`. */
  activity(name = 'Desks') {
    const label = this.page.locator(`a.action-label[aria-label^="${name}"]`);
    return this.page.locator('.activitybar .action-item', { has: label });
  }

  /** Shows a side bar, whether or not it is showing. */
  async openSideBar(name = 'Desks') {
    const entry = this.activity(name);
    // A window that is still restoring its side bar would close it at this click.
    await retried(async () => {
      if ((await entry.getAttribute('aria-expanded')) !== 'true') await entry.click();
      await expect(entry).toHaveAttribute('aria-expanded', 'true', briefly);
    });
  }

  get sideBar() {
    return this.page.locator('.part.sidebar');
  }

  /** Runs a command from the palette by its whole title, such as `Desks: Start Team`. */
  async command(title: string) {
    // A command is listed only once its `when` clause holds, and the open list does not refresh.
    await retried(async () => {
      await this.quickOpen(`>${title}`);
      await this.quickPickLabelled(title).click(briefly);
    });
  }

  /** Opens a file of the workspace, ready for typing. */
  async openFile(name: string) {
    const address = encodeURIComponent(path.basename(name));
    await this.quickOpen(name);
    await this.quickPickLabelled(path.basename(name)).click();
    await this.page.locator(`.monaco-editor.focused[data-uri$="${address}"]`).waitFor();
  }

  /** Opens the quick fixes at the cursor, and gives the one that holds `title`. */
  async quickFix(title: Text) {
    const row = this.page.locator('.action-widget .monaco-list-row', { hasText: title });
    // The editor drops its request for actions if diagnostics arrive meanwhile.
    await retried(async () => {
      await this.page.keyboard.press('Escape');
      await this.page.keyboard.press('ControlOrMeta+.');
      await row.first().waitFor(briefly);
    });
    return row;
  }

  /** Opens a desk's conversation from the tree, and gives its input box. */
  async conversation(desk: string, index = 0) {
    const page = this.webview(index);
    await this.openSideBar();
    // The list of versions, above the team, also names a desk that runs.
    await this.select(this.row(desk).last());
    await expect(page.getByRole('heading', { level: 1 }).first()).toHaveText(desk);
    return page.getByLabel(`Message ${desk}`);
  }

  /** Sends a message from a desk's conversation, and gives its input box. */
  async talkTo(desk: string, text: string, index = 0) {
    const input = await this.conversation(desk, index);
    await input.fill(text);
    await input.press('Enter');
    return input;
  }

  /** The palette, a quick pick or an input box. */
  get quickInput() {
    return this.page.locator('.quick-input-widget');
  }

  /** The rows of the open quick pick, or those that hold `text`. */
  quickPicks(text?: Text) {
    return this.quickInput.locator('.monaco-list-row').filter({ hasText: text });
  }

  /** Chooses the first quick pick row that holds `text`. */
  async pick(text: Text) {
    await this.quickPicks(text).first().click();
  }

  /** Types into the quick input without accepting it. */
  async type(text: string) {
    await this.quickInputBox.fill(text);
  }

  /** Waits for the input box whose title, prompt or placeholder holds `prompt`, and answers it. */
  async answer(prompt: Text, text: string) {
    const byPlaceholder = this.quickInput.getByPlaceholder(prompt);
    await this.quickInput.filter({ hasText: prompt }).or(byPlaceholder).first().waitFor();
    await this.type(text);
    await this.quickInputBox.press('Enter');
  }

  /** The side bar's tree rows with this label. A string must be the whole label. */
  row(label: Text) {
    const name = this.page.locator('.label-name').getByText(label, { exact: true });
    return this.sideBar.getByRole('treeitem').filter({ has: name });
  }

  /** Clicks a row. If the rows move just then, the click hits another, and is made again. */
  async select(row: Locator) {
    await retried(async () => {
      await this.clickInTree(row);
      await expect(row).toHaveAttribute('aria-selected', 'true', briefly);
    });
  }

  async expand(row: Locator) {
    await retried(async () => {
      if ((await row.getAttribute('aria-expanded')) === 'false') {
        await this.clickInTree(row.locator('.monaco-tl-twistie'));
      }
      await expect(row).toHaveAttribute('aria-expanded', 'true', briefly);
    });
  }

  /** Clicks one of the buttons that a row shows on hover. */
  async inlineAction(row: Locator, title: Text) {
    await retried(async () => {
      await row.hover(briefly);
      await this.clickInTree(row.getByRole('button', { name: title }));
    });
  }

  /** Clicks one of the buttons in the side bar's title. */
  async titleAction(title: Text) {
    await this.sideBar.locator('.title-actions').getByRole('button', { name: title }).click();
  }

  async contextAction(row: Locator, title: Text) {
    // The rows may move under the click.
    await retried(async () => {
      if (await this.page.getByRole('menu').isVisible()) await this.page.keyboard.press('Escape');
      await this.clickInTree(row, 'right');
      await expect(row).toHaveClass(/\bfocused\b/, briefly);
      await this.page.getByRole('menuitem', { name: title }).hover(briefly);
    });
    // A menu ignores the mouse for its first moments, but never the keyboard.
    await this.page.keyboard.press('Enter');
  }

  /** The status bar item that was created with this id. */
  statusItem(id: string) {
    return this.page.locator(`.statusbar-item[id="desks.desks.${id}"]`);
  }

  get statusBar() {
    return this.page.locator('.part.statusbar');
  }

  toast(text?: Text) {
    return this.page.locator('.notification-toast').filter({ hasText: text });
  }

  /** A modal message. */
  get dialog() {
    return this.page.locator('.monaco-dialog-box');
  }

  tab(title: Text) {
    return this.page.locator('.tabs-container .tab').filter({ hasText: title });
  }

  /** The lines in view in the active text editor. */
  get text() {
    return this.page.locator('.editor-group-container.active .view-lines').last();
  }

  get terminal() {
    return this.page.locator('.terminal-wrapper.active .xterm-rows');
  }

  /** The page in the visible webview. `index` chooses among several, or among those of one extension. */
  webview(index = 0, extension: '' | 'desks' | 'vscode.markdown' = '') {
    const frames = `iframe.webview.ready[src*="extensionId=${extension}"]:visible`;
    const outer = this.page.locator(frames).nth(index);
    return outer.contentFrame().frameLocator('#active-frame');
  }

  clipboard(): Promise<string> {
    return this.page.evaluate('navigator.clipboard.readText()');
  }

  /** Through the command, since the browser's own reload loses the last seconds of saved state. */
  async reload() {
    await this.quickOpen('>Developer: Reload Window');
    await this.quickPickLabelled('Developer: Reload Window').waitFor();
    const loaded = this.page.waitForEvent('load', { timeout: 100_000 });
    await this.quickPickLabelled('Developer: Reload Window').click();
    await loaded;
    await this.ready();
  }

  /** Leaves Restricted Mode. */
  async trustWorkspace() {
    await this.command('Workspaces: Manage Workspace Trust');
    await this.page
      .getByRole('button', { name: /^Trust\b(?! Parent)/ })
      .first()
      .click();
    await expect(this.statusBar).not.toContainText('Restricted Mode');
    const modal = this.page.locator('.monaco-modal-editor-block');
    if (await modal.isVisible())
      await modal
        .getByRole('button', { name: /^Close/ })
        .last()
        .click();
  }

  /** With no arguments, the usual size. 640 leaves a page about 300 pixels beside the side bar. */
  async resize(width = 1280, height = 800) {
    await this.page.setViewportSize({ width, height });
  }

  /** What axe finds wrong with the visible webview, one line each. */
  async accessibilityFaults(index = 0) {
    const html = this.webview(index).locator('html');
    const frame = await (await html.elementHandle())!.ownerFrame();
    await frame!.evaluate(
      readFileSync(path.join(root, 'node_modules/axe-core/axe.min.js'), 'utf8'),
    );
    // A webview is transparent, which axe would take for white.
    await frame!.evaluate(
      "document.documentElement.style.background = 'var(--vscode-editor-background)'",
    );
    const { violations } = await frame!.evaluate<axe.AxeResults>(
      "axe.run(document.body, { runOnly: ['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa'] })",
    );
    return violations.flatMap(({ id, nodes }) =>
      nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`),
    );
  }

  /** Saves test-results/screenshots/NAME.png. */
  async screenshot(name: string, { of }: { of?: Locator } = {}) {
    const file = path.join(root, 'test-results/screenshots', `${name}.png`);
    await (of ?? this.page).screenshot({ path: file });
  }

  /**
   * A tree that redraws reuses its elements for other rows, and a plain `click` would follow the
   * element that it found. So this looks again at what lies under the pointer, and clicks there.
   */
  private async clickInTree(target: Locator, button: 'left' | 'right' = 'left') {
    await target.hover(briefly);
    await target.and(this.page.locator(':hover')).waitFor({ timeout: 1000 });
    await this.page.mouse.down({ button });
    await this.page.mouse.up({ button });
  }

  private get quickInputBox() {
    return this.quickInput.locator('.quick-input-box input');
  }

  private async quickOpen(text: string) {
    if (await this.quickInput.isVisible()) await this.quickInputBox.press('Escape');
    await this.page.locator('.command-center-center').click();
    await this.type(text);
  }

  private quickPickLabelled(label: string) {
    const name = this.page.locator('.label-name').getByText(label, { exact: true });
    return this.quickPicks().filter({ has: name }).first();
  }
}
