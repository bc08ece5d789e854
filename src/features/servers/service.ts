import { isDeepStrictEqual } from 'node:util';
import { t } from '@vscode/l10n';
import { settingAt } from '../../agents';
import { watchPaths, type Watcher } from '../../base/watch';
import { WriteQueue } from '../../base/write-queue';
import type { Server } from '../../core/agent/servers';
import type { Office } from '../../core/office/office';
import { findDesk } from '../../core/team/names';
import { maskFor } from '../secrets';
import { healthStore, isFaulty, serversTopic, type DeskServer } from './health';

/** Keeps the health of each desk's MCP servers, and tells the user of each fault once. */
export function joinServers(office: Office): void {
  const store = healthStore(office.folder);
  const writes = new WriteQueue();
  const notices = office.needs.notices('servers');
  let health = store.read();
  let watched: { files: string[]; watcher?: Watcher } = { files: [] };

  /** Desks in one folder share a server, and so one notice, unless a definition brings it. */
  const keyOf = ({ desk, name, isOwn }: DeskServer): string =>
    JSON.stringify([isOwn ? desk : findDesk(office.team, desk)?.cwd, name]);

  const keep = (servers: DeskServer[], told: typeof health.told): void => {
    if (isDeepStrictEqual(health, { servers, told })) return;
    health = { servers, told };
    notices.withdraw((key) => !told.some((fault) => fault.key === key));
    writes.add(() => store.write(health), store);
    office.topics.publish(serversTopic, servers);
    watchFaulty();
  };

  /** A process keeps a server that has been taken out of the settings, until it ends. */
  const isSetUp = ({ desk, name, isOwn, source }: DeskServer): boolean => {
    const fields = findDesk(office.team, desk)?.fields;
    if (!fields) return false;
    if (isOwn) return JSON.stringify(fields.mcpServers ?? []).includes(JSON.stringify(name));
    return !source || settingAt(source) !== undefined;
  };

  const dropRemoved = (): void => {
    const servers = health.servers.filter(isSetUp);
    keep(
      servers,
      health.told.filter(({ key }) => servers.some((server) => keyOf(server) === key)),
    );
  };

  const watchFaulty = (): void => {
    const sources = health.servers.filter(isFaulty).flatMap(({ source }) => source?.file ?? []);
    const files = [...new Set(sources)].sort();
    if (office.lifetime.isClosing || isDeepStrictEqual(files, watched.files)) return;
    watched.watcher?.dispose();
    watched = { files, watcher: files.length > 0 ? watchPaths(files, dropRemoved) : undefined };
    void watched.watcher?.ready.then(() => office.lifetime.isClosing || dropRemoved());
  };

  const hear = (desk: string, reported: Server[]): void => {
    const before = health.servers.filter((server) => server.desk === desk);
    const now = reported.map((server) => ({ ...server, desk })).filter(isSetUp);
    // The latest word on a server counts, as the other desks may have slept since it was mended.
    const mended = [
      ...before.filter(({ name }) => !now.some((server) => server.name === name)),
      ...now.filter((server) => !isFaulty(server) && ['connected', 'off'].includes(server.state)),
    ].map(keyOf);
    const told = new Map(
      health.told.filter(({ key }) => !mended.includes(key)).map((fault) => [fault.key, fault]),
    );
    for (const server of now.filter(isFaulty)) {
      const [key, words] = [keyOf(server), wordsFor(server)];
      if (told.get(key)?.title === words.title) continue;
      told.set(key, { key, title: words.title });
      notices.tell({ key, desk: server.isOwn ? desk : '', ...words });
    }
    keep([...health.servers.filter((server) => server.desk !== desk), ...now], [...told.values()]);
  };

  office.launcher.on('session', (session, { desk }) => {
    session.onEvent((event) => {
      if (event.type !== 'servers') return;
      const { servers } = event;
      hear(desk, servers.some(({ error }) => error) ? maskFor(office.team)(servers) : servers);
    });
  });
  office.on('team', dropRemoved);
  watchFaulty();
  office.topics.publish(serversTopic, health.servers);
  office.lifetime.onClose(() => {
    watched.watcher?.dispose();
    return writes.flush();
  });
}

function wordsFor({ name, state, error, unset }: Server): { title: string; action?: string } {
  if (unset.length > 0) {
    return {
      title: t(
        'The MCP server "{0}" needs a variable that is not set: {1}',
        name,
        unset.join(', '),
      ),
      action: t(
        'Set it under "env" in .claude/settings.local.json, and restart the desk. If another desk lists it in "desk.secrets", list it in this one too.',
      ),
    };
  }
  if (state === 'failed') return { title: t('The MCP server "{0}" failed.', name), action: error };
  return {
    title: t('The MCP server "{0}" needs you to sign in.', name),
    action: t('Open the desk in a terminal, and type /mcp.'),
  };
}
