import path from 'node:path';
import * as z from 'zod';
import { withLock } from '../../base/lock';
import { shortHash, pathHash } from '../../base/paths';
import { desksHome } from '../../base/state';
import { Store } from '../../base/store';
import { readingOf } from './roles';
import { excerptOf, lostRules, rulesIn, withRulesBack } from './rules';

const depositSchema = z.object({
  /** Markdown that holds them, under their headings. */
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
    const name = `${pathHash(file)}.json`;
    this.store = new Store(path.join(desksHome(), 'rules', name), depositSchema);
  }

  get exists(): boolean {
    return this.store.read().rules !== undefined;
  }

  /** `text`, with the deposited rules that it lacks. */
  restored(text: string): string {
    const { rules } = this.store.read();
    return rules && rules !== text ? withRulesBack(readingOf(rules), text) : text;
  }

  /** Adds the rules of `text`. Few files ever lose one, so the first text is copied unread. */
  async add(text: string): Promise<void> {
    const covers = shortHash(text);
    if (!text || this.store.read().covers === covers) return;
    await this.change((held) => {
      const rules = held ? excerptOf(rulesIn(readingOf(this.restored(text)))) : text;
      this.store.write({ rules, covers });
    });
  }

  /** The deposited rules that `text` lacks, if there are any. */
  lostIn(text: string): string | undefined {
    const { rules = text } = this.store.read();
    const lost = rules === text ? [] : lostRules(readingOf(rules), text);
    return lost.length > 0 ? excerptOf(lost) : undefined;
  }

  /** Lets go of the rules that the user takes away by changing `before` to `after`. */
  async release(before: string, after: string): Promise<void> {
    if (!this.exists) return;
    await this.change((rules) => {
      const held = readingOf(rules);
      const taken = new Set(lostRules(held, after));
      for (const goneAlready of lostRules(held, before)) taken.delete(goneAlready);
      this.store.write({ rules: excerptOf(rulesIn(held).filter((rule) => !taken.has(rule))) });
    });
  }

  /** Keeps only the rules that `text` lacks, and gives them. With none, the deposit ends. */
  settle(text: string): Promise<string | undefined> {
    return this.change(() => {
      const rules = this.lostIn(text);
      if (rules) this.store.write({ rules });
      else this.store.clear();
      return rules;
    });
  }

  private change<T>(work: (held: string) => T): Promise<T> {
    return withLock(this.store.file, () => work(this.store.read().rules ?? ''));
  }
}
