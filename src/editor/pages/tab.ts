import { EventEmitter, ViewColumn, window, type WebviewPanel } from 'vscode';
import { Disposables } from '../disposables';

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
export class Tab extends Disposables {
  private frame!: WebviewPanel;
  private listening!: Disposables;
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
    this.keep({ dispose: () => clearTimeout(this.watchdog) });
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
    this.frame = this.keep(frame);
    this.listening = this.keep(new Disposables());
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
    const stuck = this.frame;
    const { viewType, viewColumn, title } = stuck;
    console.warn(`Desks: ${viewType} did not load in ${this.patienceMs} ms, and is loaded again.`);
    this.patienceMs *= 2;
    this.listening.dispose();
    // Closed only once it is covered: an editor group closes with its last tab.
    this.keep(
      stuck.onDidChangeViewState(() => {
        if (!stuck.visible) stuck.dispose();
      }),
    );
    this.take(newFrame(viewType, viewColumn, true));
    this.setTitle(title);
  }
}
