import path from 'node:path';
import * as z from 'zod';
import { pathHash } from '../../base/paths';
import { desksHome } from '../../base/state';
import { Store } from '../../base/store';
import { readingOf } from './roles';
import { excerptOf, lostRules, withRulesBack } from './rules';

const storeSchema = z.object({
  /** Markdown that holds them, under their headings. */
  rules: z.string().optional(),
  /** The desks whose commands took them. */
  by: z.array(z.string()).default([]),
});

export interface Removal {
  rules: string;
  by: string[];
}

/** The rules that a command took out of a file. They bind until they are back, or the user lets them go. */
export class RemovedRules {
  private readonly store: Store<typeof storeSchema>;

  constructor(file: string) {
    this.store = new Store(path.join(desksHome(), 'rules', `${pathHash(file)}.json`), storeSchema);
  }

  /** `text`, with the removed rules that it lacks. */
  restored(text: string): string {
    const { rules } = this.store.read();
    return rules && rules !== text ? withRulesBack(readingOf(rules), text) : text;
  }

  /** Adds those that a desk took by changing `before` to `after`, and tells whether there were any. */
  add(before: string, after: string, desk: string): boolean {
    if (lostRules(readingOf(before), after).length === 0) return false;
    const rules = excerptOf(lostRules(readingOf(this.restored(before)), after));
    this.store.write({ rules, by: [...new Set([...this.store.read().by, desk])] });
    return true;
  }

  /** Forgets those that `text` has again, and gives the rest. */
  settle(text: string): Removal | undefined {
    const { rules, by } = this.store.read();
    if (rules === undefined) return undefined;
    const lost = lostRules(readingOf(rules), text);
    const removal = lost.length > 0 ? { rules: excerptOf(lost), by } : undefined;
    if (removal) this.store.write(removal);
    else this.store.clear();
    return removal;
  }

  letGo(): void {
    this.store.clear();
  }
}
