import { rmSync } from 'node:fs';
import path from 'node:path';
import * as z from 'zod';
import { namesIn } from '../../base/folders';
import { withLock } from '../../base/lock';
import { pathHash } from '../../base/paths';
import { stateFolder } from '../../base/state';
import { Store } from '../../base/store';

export const activeFolder = 'ops/active';
/** The name that the other app may already be told to look for, and that people write by hand. */
export const usualFile = `${activeFolder}/cowork-pending.md`;

const endings = [
  'completed',
  'completed-late',
  'completed-no-result',
  'declined',
  'cancelled',
  'deleted',
  'timed-out',
] as const;

const delegationSchema = z.object({
  /** The request, relative to the workspace folder. */
  file: z.string(),
  title: z.string(),
  at: z.number(),
  /** The desk that asked. Without one, the user hears of the outcome. */
  desk: z.string().optional(),
  /** Where the request says to put the result. */
  resultFile: z.string().optional(),
  /** A hash of each line of the request as it was made, to tell an answer that is typed into it. */
  asked: z.array(z.string()).optional(),
  /** Present while it is waited for. A hand-written request is waited for without a deadline. */
  monitor: z.object({ since: z.number(), until: z.number().optional() }).optional(),
  /** The process of a command that waits for it, and that reports in the requester's place. */
  waiter: z.string().optional(),
  /** What the requester was last told. */
  reported: z.enum(endings).optional(),
});

/**
 * What is private about a request: who is to hear of it, and what they have heard. It is kept out
 * of the repository, so that no file there can have a desk woken.
 */
export type Delegation = z.output<typeof delegationSchema>;
export type Ending = (typeof endings)[number];

const storeSchema = z.object({ delegation: delegationSchema.optional() });

/** One file for each delegation, so that those that end together never wait for each other. */
export class Records {
  readonly location: string;

  constructor(folder: string) {
    this.location = path.join(stateFolder(folder), 'delegations');
  }

  /** Oldest first. */
  all(): Delegation[] {
    return namesIn(this.location)
      .filter((name) => name.endsWith('.json'))
      .flatMap(
        (name) => new Store(path.join(this.location, name), storeSchema).read().delegation ?? [],
      )
      .sort((a, b) => a.at - b.at);
  }

  get(file: string): Delegation | undefined {
    return this.storeOf(file).read().delegation;
  }

  /** Changes one record while no other process can. Giving back the same object writes nothing. */
  update<Next extends Delegation | undefined>(
    file: string,
    change: (current: Delegation | undefined) => Next | Promise<Next>,
  ): Promise<Next> {
    const store = this.storeOf(file);
    return withLock(store.file, async () => {
      const current = store.read().delegation;
      const delegation = await change(current);
      if (!delegation) rmSync(store.file, { force: true });
      else if (delegation !== current) store.write({ delegation });
      return delegation;
    });
  }

  pathOf(file: string): string {
    return path.join(this.location, `${pathHash(file)}.json`);
  }

  private storeOf(file: string): Store<typeof storeSchema> {
    return new Store(this.pathOf(file), storeSchema);
  }
}

/** Whether nothing more can come of it. After a timeout or a missing result, the result still can. */
export function isClosed({ reported }: Delegation): boolean {
  return reported !== undefined && reported !== 'timed-out' && reported !== 'completed-no-result';
}
