import { EventEmitter, ViewColumn, window, type WebviewPanel } from 'vscode';
import { Lifetime } from '../lifetime';

/** Doubled at each try, so that a page which is merely slow gets its time in the end. */
const firstPatienceMs = 8000;

export function newFrame(
  viewType: string,
  viewColumn = ViewColumn.Active,
  preserveFocus = false,
): WebviewPanel {
  const options = { retainContextWhenHidden: true, enableFindWidget: true };
  return window.createWebviewPanel(viewType, '', { viewColumn, preserveFocus }, options);
}

/**
 * The editor tab of a page. A frame that opens while the browser starts or stops the editor's
 * service worker may wait for that worker for ever, and new HTML does not end the wait. So a frame
 * that is in sight and stays silent is replaced.
 */
export class Tab extends Lifetime {
  private frame!: WebviewPanel;
  private listening = new Lifetime();
  private hasSpoken = false;
  private patienceMs = firstPatienceMs;
  private watchdog?: NodeJS.Timeout;

  private readonly received = this.keep(new EventEmitter<unknown>());
  private readonly shown = this.keep(new EventEmitter<void>());
  private readonly closed = this.keep(new EventEmitter<void>());
  readonly onDidReceiveMessage = this.received.event;
  readonly onDidShow = this.shown.event;
  readonly onDidClose = this.closed.event;

  constructor(
    frame: WebviewPanel,
    private readonly fill: (frame: WebviewPanel) => void,
  ) {
    super();
    this.keep({ dispose: () => this.drop(this.frame) });
    this.take(frame);
  }

  get isVisible(): boolean {
    return !this.ended && this.frame.visible;
  }

  setTitle(title: string): void {
    this.frame.title = title;
  }

  reveal(): void {
    this.frame.reveal();
  }

  post(message: unknown): void {
    if (!this.ended) void this.frame.webview.postMessage(message);
  }

  private take(frame: WebviewPanel): void {
    this.frame = frame;
    this.listening = new Lifetime();
    let wasVisible = frame.visible;
    const subscriptions = [
      frame.onDidDispose(() => this.closed.fire()),
      frame.webview.onDidReceiveMessage((message) => {
        this.hasSpoken = true;
        clearTimeout(this.watchdog);
        this.received.fire(message);
      }),
      frame.onDidChangeViewState(() => {
        if (frame.visible === wasVisible) return;
        wasVisible = frame.visible;
        this.watch();
        if (frame.visible) this.shown.fire();
      }),
    ];
    for (const subscription of subscriptions) this.listening.keep(subscription);
    this.fill(frame);
    this.watch();
  }

  /** A frame that has never been in sight does not load at all. */
  private watch(): void {
    clearTimeout(this.watchdog);
    if (this.hasSpoken || !this.isVisible) return;
    this.watchdog = setTimeout(() => this.replace(), this.patienceMs);
  }

  private replace(): void {
    const { viewType, viewColumn, title } = this.frame;
    console.warn(`Desks: ${viewType} did not load in ${this.patienceMs} ms, and is loaded again.`);
    this.patienceMs *= 2;
    // The new one comes first, or an editor group would close with its last tab.
    const frame = newFrame(viewType, viewColumn, true);
    frame.title = title;
    this.drop(this.frame);
    this.take(frame);
  }

  private drop(frame: WebviewPanel): void {
    clearTimeout(this.watchdog);
    this.listening.dispose();
    frame.dispose();
  }
}
