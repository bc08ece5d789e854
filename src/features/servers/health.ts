import path from 'node:path';
import { t } from '@vscode/l10n';
import * as z from 'zod';
import { stateFolder } from '../../base/state';
import { Store } from '../../base/store';
import { serverSchema, type Server } from '../../core/agent/servers';
import { fileOperation, onlyUser, topic } from '../../core/operation';
import { requireDesk } from '../../core/team/names';
import { loadTeam } from '../../core/team/team';

const deskServer = serverSchema.extend({ desk: z.string() });
export type DeskServer = z.output<typeof deskServer>;

const healthSchema = z.object({
  /** As each desk last had them. */
  servers: z.array(deskServer).default([]),
  /** The faults that the user has been told of, which are not mended yet. */
  told: z.array(z.object({ key: z.string(), title: z.string() })).default([]),
});

export function healthStore(folder: string): Store<typeof healthSchema> {
  return new Store(path.join(stateFolder(folder), 'servers.json'), healthSchema);
}

export const serversTopic = topic<DeskServer[]>('servers');

export const listServers = fileOperation({
  name: 'servers.list',
  description: "List each desk's MCP servers and their health, as of when it last ran.",
  input: z.object({ desk: z.string().optional() }),
  callers: onlyUser,
  run({ desk }, { folder }): DeskServer[] {
    const team = loadTeam(folder);
    const desks = desk === undefined ? team.desks : [requireDesk(team, desk)];
    const { servers } = healthStore(folder).read();
    return desks.flatMap(({ name }) => servers.filter((server) => server.desk === name));
  },
});

export function isFaulty({ state, unset }: Server): boolean {
  return state === 'failed' || state === 'needs-sign-in' || (state !== 'off' && unset.length > 0);
}

/** A few words on a server's health. */
export function healthOf(server: Server): string {
  const { state, unset } = server;
  if (isFaulty(server) && unset.length > 0) return t('not set: {0}', unset.join(', '));
  return {
    starting: t('starting'),
    connected: t('connected'),
    failed: t('failed'),
    'needs-sign-in': t('needs you to sign in'),
    off: t('turned off'),
    withheld: t('its key is for other desks'),
  }[state];
}
