import type { Memento } from 'vscode';

/** What the user has typed on one page and not sent, by field. It outlives the page's tab. */
export class Drafts {
  private readonly key: string;

  constructor(
    private readonly storage: Memento,
    place: string,
  ) {
    this.key = `drafts.v1:${place}`;
  }

  get all(): Record<string, string> {
    return this.storage.get(this.key, {});
  }

  set(field: string, text: string): void {
    const kept = Object.entries({ ...this.all, [field]: text }).filter(([, each]) => each !== '');
    void this.storage.update(this.key, kept.length > 0 ? Object.fromEntries(kept) : undefined);
  }

  moveTo(other: Drafts): void {
    for (const [field, text] of Object.entries(this.all)) other.set(field, text);
    void this.storage.update(this.key, undefined);
  }
}
