import path from 'node:path';
import * as z from 'zod';
import { withLock } from '../files/lock';
import { shortHash } from '../files/paths';
import { desksHome } from '../files/state';
import { Store } from '../files/store';
import type { Block } from './blocks';
import { readingOf, type Reading } from './roles';
import { excerptOf, lostRules, rulesIn, withRulesBack } from './rules';

const depositSchema = z.object({
  /** As Markdown, under their headings. */
  rules: z.string().optional(),
  /** The hash of a text whose rules are all among them. */
  covers: z.string().optional(),
});

/**
 * A private copy of a file's rules. Nobody can foresee what a program will write, so the copy is
 * made before a desk runs one, and kept until the file is seen to have them all or the user lets
 * them go.
 */
export class Deposit {
  private readonly store: Store<typeof depositSchema>;

  constructor(file: string) {
    const name = `${shortHash(file.normalize())}.json`;
    this.store = new Store(path.join(desksHome(), 'rules', name), depositSchema);
  }

  get exists(): boolean {
    return this.store.read().rules !== undefined;
  }

  /** `text`, with the deposited rules that it lacks. */
  restored(text: string): string {
    const { rules } = this.store.read();
    return rules ? withRulesBack(readingOf(rules), text) : text;
  }

  /** Adds the rules of `text`. */
  async add(text: string): Promise<void> {
    const covers = shortHash(text);
    if (this.store.read().covers === covers) return;
    await this.change((held) => this.keep(rulesIn(readingOf(withRulesBack(held, text))), covers));
  }

  /** Lets go of the rules that the user takes away by changing `before` to `after`. */
  async release(before: string, after: string): Promise<void> {
    if (!this.exists) return;
    await this.change((held) => {
      const taken = new Set(lostRules(held, after));
      for (const goneAlready of lostRules(held, before)) taken.delete(goneAlready);
      this.keep(rulesIn(held).filter((rule) => !taken.has(rule)));
    });
  }

  /** Keeps only the rules that `text` lacks, and gives them. With none, the deposit ends. */
  settle(text: string): Promise<string | undefined> {
    return this.change((held) => {
      const lost = lostRules(held, text);
      if (lost.length > 0) return this.keep(lost);
      this.store.clear();
      return undefined;
    });
  }

  private change<T>(work: (held: Reading) => T): Promise<T> {
    return withLock(this.store.file, () => work(readingOf(this.store.read().rules ?? '')));
  }

  private keep(blocks: Block[], covers?: string): string {
    const rules = excerptOf(blocks);
    this.store.write({ rules, covers });
    return rules;
  }
}
