import path from 'node:path';
import * as z from 'zod';
import { statsOf } from '../../../base/paths';
import { Store } from '../../../base/store';
import { spellingsOf } from '../../../base/unicode';

const outputSchema = z.object({
  file: z.string(),
  desk: z.string(),
  /** The file's time and size as the desk left it, or `gone`. */
  stamp: z.string(),
  isDue: z.boolean(),
});
const schema = z.object({ outputs: z.array(outputSchema).default([]) });

/** The files that release 0.1.0 had yet to commit. No change has them, since it kept none. */
export class EarlierOutputs {
  private readonly store: Store<typeof schema>;

  constructor(state: string) {
    this.store = new Store(path.join(state, 'handoff-outputs.json'), schema);
  }

  /** A file that someone has changed since is theirs to commit. */
  of(desk: string): string[] {
    return this.store
      .read()
      .outputs.filter((one) => one.desk === desk && one.isDue && stampOf(one.file) === one.stamp)
      .map(({ file }) => file);
  }

  forget(desk: string): void {
    const { outputs } = this.store.read();
    const others = outputs.filter((one) => one.desk !== desk);
    if (others.length < outputs.length) this.store.write({ outputs: others });
  }
}

function stampOf(file: string): string {
  const stats = spellingsOf(file).map(statsOf).find(Boolean);
  return stats ? `${stats.mtimeMs} ${stats.size}` : 'gone';
}
