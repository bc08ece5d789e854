import path from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { t } from '@vscode/l10n';
import * as z from 'zod';
import { stateFolder } from '../../base/state';
import { formatVersion, refuseNewerFormat, Store } from '../../base/store';
import { withoutBom } from '../../base/text';
import { jsonIn } from '../../base/validate';

/*
 * One file beside the tickets says which computer runs the team. Git takes a push only from a
 * computer that has seen every earlier one, so whoever has pushed knows that it is still true.
 */

export const computersFileName = 'computers.json';

const computersSchema = z.object({
  /** The name of each computer that syncs, by its id. */
  names: z.record(z.string(), z.string().max(200)).default({}),
  /** The computer that runs the team, or ran it last. */
  running: z
    .object({
      on: z.string(),
      /** Tells this spell from any other. */
      since: z.number(),
      isStopped: z.boolean().default(false),
      /** Scheduled times up to this one have had their runs. */
      handedOutAt: z.number().optional(),
    })
    .optional(),
});

export type Computers = z.output<typeof computersSchema>;

/** This computer, as the file should have it. */
export interface Here {
  id: string;
  name: string;
  isStarted: boolean;
  /** The `since` of another computer's spell that the user has chosen to end. */
  replaces?: number;
  handedOutAt?: number;
}

/** A damaged file counts as an empty one, and the next push mends it. */
export function parseComputers(text: string): Computers {
  const stored = jsonIn(withoutBom(text));
  refuseNewerFormat(stored, computersFileName);
  return computersSchema.safeParse(stored).data ?? { names: {} };
}

export function computersText(computers: Computers): string {
  const stored = { v: formatVersion, ...computersSchema.parse(computers) };
  return `${JSON.stringify(stored, undefined, 2)}\n`;
}

export function nameIn({ names }: Computers, id: string): string {
  return new Map(Object.entries(names)).get(id) ?? t('another computer');
}

/** A team that ran elsewhere last stays there, even once stopped, until the user starts it here. */
export function mayRun({ names, running }: Computers, { id, replaces }: Here): boolean {
  if (!running || running.on === id || running.since === replaces) return true;
  // It was started here before sync was turned on.
  return running.isStopped && !(id in names);
}

/** The file once this computer has had its say. */
export function withHere(computers: Computers, here: Here, now: number): Computers {
  const { running } = computers;
  const names = { ...computers.names, [here.id]: here.name };
  const isOwn = running?.on === here.id;
  if (!here.isStarted || !mayRun(computers, here)) {
    return { names, running: isOwn ? { ...running, isStopped: true } : running };
  }
  const since =
    isOwn && !running.isStopped ? running.since : Math.max(now, (running?.since ?? 0) + 1);
  const handedOutAt = here.handedOutAt ?? running?.handedOutAt;
  return { names, running: { on: here.id, since, isStopped: false, handedOutAt } };
}

const knownSchema = z.object({
  /** As the remote last had them. */
  computers: computersSchema.default({ names: {} }),
  replaces: z.number().optional(),
  /** Why the last sync did not go through. */
  trouble: z.string().optional(),
});

/** What the office last learned from the remote. */
export function knownStore(folder: string): Store<typeof knownSchema> {
  return new Store(path.join(stateFolder(folder), 'sync-computers.json'), knownSchema);
}

/** Writes only what is news, since the editor redraws at each write. */
export function learn(folder: string, facts: Partial<z.output<typeof knownSchema>>): void {
  const store = knownStore(folder);
  const before = store.read();
  const after = { ...before, ...facts };
  if (!isDeepStrictEqual(jsonIn(JSON.stringify(after)), before)) store.write(after);
}
