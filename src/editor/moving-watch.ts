import type { Disposable } from 'vscode';
import type { Folder } from './folder';
import type { Disposables } from './disposables';

/** A watch on files whose list itself changes. */
export class MovingWatch implements Disposable {
  private current?: { key: string; watch: Disposables };

  constructor(
    private readonly folder: Pick<Folder, 'watchFiles'>,
    private readonly listener: (files?: string[]) => void,
  ) {}

  /** Watches these from now on. The same list again costs nothing. */
  moveTo(paths: readonly string[]): void {
    const key = paths.join('\0');
    if (key === this.current?.key) return;
    this.dispose();
    this.current = { key, watch: this.folder.watchFiles(paths, this.listener) };
  }

  dispose(): void {
    this.current?.watch.dispose();
  }
}
