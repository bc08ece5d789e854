import { commands, window } from 'vscode';

/** VS Code moves a toast to the notification centre after this long, once the window has focus. */
const toastMs = 15_000;

/** Notifications that can go out of date. One cannot be taken back, but toasts can be put away. */
export class Toasts {
  private readonly inSight = new Set<{ isStale: () => boolean }>();

  async show(
    message: string,
    buttons: string[],
    isStale: () => boolean,
  ): Promise<string | undefined> {
    const toast = { isStale };
    this.inSight.add(toast);
    const timer = setInterval(() => window.state.focused && forget(), toastMs);
    const forget = (): void => {
      clearInterval(timer);
      this.inSight.delete(toast);
    };
    const chosen = await window.showInformationMessage(message, ...buttons);
    forget();
    return chosen;
  }

  /** This puts away every toast of the window, so it waits until none of these is still of use. */
  hideIfStale(): void {
    if (this.inSight.size === 0 || ![...this.inSight].every(({ isStale }) => isStale())) return;
    this.inSight.clear();
    void commands.executeCommand('notifications.hideToasts');
  }
}
