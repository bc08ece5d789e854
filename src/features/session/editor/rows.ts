import { l10n } from 'vscode';
import {
  isOfOffice,
  liveSessions,
  liveSessionsFolder,
  type LiveSession,
} from '../../../agents/claude/live-sessions';
import { isRehearsal } from '../../../base/state';
import { isConnected, pluginOf } from '../connection';
import { lookOf } from '../../../editor/desk-look';
import type { Editor } from '../../../editor/editor';
import type { Folder } from '../../../editor/folder';
import type { Row } from '../../../editor/tree/row';

/** A killed session leaves its file behind, so no event tells of its end. */
const recheckMs = 10_000;

/** Lists the folder's live Claude Code sessions that are not desks. */
export function addSessionRows(editor: Editor): void {
  if (isRehearsal()) return;
  const seen = editor.perFolder((folder) => follow(folder, () => editor.tree.refresh()));
  editor.tree.add({
    sections(folder) {
      const { sessions, connected } = seen(folder);
      const others = sessions.filter((session) => !isDesk(folder, session));
      if (others.length === 0) return [];
      const section: Row = {
        id: 'sessions',
        label: l10n.t('Other Sessions'),
        description: connected ? l10n.t('connected') : undefined,
        icon: 'terminal',
        tags: ['sessions', connected ? 'connected' : 'disconnected'],
        children: others.map(rowOf),
        expanded: true,
      };
      return [section];
    },
  });
}

function follow(
  folder: Folder,
  changed: () => void,
): { sessions: LiveSession[]; connected: boolean } {
  const seen = { sessions: [] as LiveSession[], connected: false };
  let timer: NodeJS.Timeout | undefined;
  const look = (): void => {
    const sessions = liveSessions(folder.path).filter((one) => !isOfOffice(folder.path, one));
    const now = { sessions, connected: isConnected(folder.path) };
    clearTimeout(timer);
    if (now.sessions.length > 0) timer = setTimeout(look, recheckMs);
    if (JSON.stringify(now) === JSON.stringify(seen)) return;
    Object.assign(seen, now);
    changed();
  };
  folder.keep(folder.watchFiles([liveSessionsFolder(), pluginOf(folder.path).location], look));
  folder.keep({ dispose: () => clearTimeout(timer) });
  return seen;
}

function isDesk(folder: Folder, { pid, name, entrypoint }: LiveSession): boolean {
  const isHosted = entrypoint === 'sdk-ts' && folder.office.isRunning;
  return folder.team.desks.some((desk) => {
    const { process, state } = folder.statusOf(desk.name);
    if (state === 'in-terminal' && name === desk.name) return true;
    // A desk's file briefly holds a default name, before the office has told its pid.
    return process?.pid === pid || (isHosted && (name === desk.name || state === 'starting'));
  });
}

function rowOf({ pid, name, status, waitingFor, version, entrypoint, cwd }: LiveSession): Row {
  const state = status === 'waiting' ? 'needs-you' : status === 'busy' ? 'working' : 'idle';
  const { label, icon, color } = lookOf(state);
  const places: Record<string, string> = {
    'claude-vscode': l10n.t('In the Claude Code panel'),
    cli: l10n.t('In a terminal'),
  };
  return {
    id: String(pid),
    label: name ?? l10n.t('Process {0}', pid),
    description: [label, version].filter(Boolean).join(' · '),
    tooltip: [places[entrypoint ?? ''], waitingFor, l10n.t('Process {0}', pid), cwd]
      .filter(Boolean)
      .join('\n'),
    icon,
    color,
  };
}
