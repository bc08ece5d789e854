import path from 'node:path';
import * as z from 'zod';
import { Store } from '../../base/store';
import { chiefOf } from '../../core/team/names';
import type { Team } from '../../core/team/team';

const knownSchema = z.object({
  name: z.string(),
  file: z.string(),
  handoff: z.string().optional(),
  notes: z.string().optional(),
  reportsTo: z.string().optional(),
  /** Present once it has left the team: the desks that joined at that time or since. */
  newcomers: z.array(z.string()).optional(),
});
const fileSchema = z.object({ desks: z.array(knownSchema).default([]) });

/** A desk as it was last seen, since nothing else says where its handoff was once it is gone. */
export type KnownDesk = z.output<typeof knownSchema>;

export function knownDesksStore(state: string): Store<typeof fileSchema> {
  return new Store(path.join(state, 'known-desks.json'), fileSchema);
}

/** Throws unless private state takes a write, without which a move would stop half way. */
export function requireWritable(state: string): void {
  const store = knownDesksStore(state);
  store.write(store.read());
}

/** The desks that are `present`, and after them those that were known and are missing. */
export function withMissing(present: KnownDesk[], known: KnownDesk[]): KnownDesk[] {
  const joined = present.filter(({ name }) => !known.some((desk) => desk.name === name));
  const missing = known.filter(({ name }) => !present.some((desk) => desk.name === name));
  return [
    ...present,
    ...missing.map((desk) => ({
      ...desk,
      newcomers: [...(desk.newcomers ?? []), ...joined.map(({ name }) => name)],
    })),
  ];
}

/** A desk whose file or project cannot be read just now is broken, not gone. */
export function isGone({ file, newcomers }: KnownDesk, { files, problems }: Team): boolean {
  const isBroken = files.some((each) => each.file === file && each.status === 'skipped');
  return newcomers !== undefined && !isBroken && problems.length === 0;
}

/** Who might take over, likeliest first. */
export function successorsOf(gone: KnownDesk, team: Team): string[] {
  const { desks } = team;
  const renamed = desks.find(({ file }) => file === gone.file);
  if (renamed) return [renamed.name];
  const names = desks.map(({ name }) => name);
  const likely = [...(gone.newcomers ?? []), gone.reportsTo, chiefOf(team)?.name, ...names];
  return [...new Set(likely)].flatMap((name) => names.filter((present) => present === name));
}
