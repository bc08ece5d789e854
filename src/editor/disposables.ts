import type { Disposable } from 'vscode';

/** Something that owns disposables, and disposes of them in reverse order when it ends. */
export class Disposables implements Disposable {
  private readonly kept: Disposable[] = [];
  protected ended = false;

  keep<Kept extends Disposable>(disposable: Kept): Kept {
    if (this.ended) disposable.dispose();
    else this.kept.push(disposable);
    return disposable;
  }

  dispose(): void {
    this.ended = true;
    for (const disposable of this.kept.splice(0).reverse()) disposable.dispose();
  }
}
