import { t } from '@vscode/l10n';
import type { LiveDesk } from '../../../core/desk/desk';
import type { Work } from '../../../core/desk/work';
import type { DeskAtWork } from '../../../core/office/launcher';
import type { Office } from '../../../core/office/office';
import { decisionText, gateIn } from '../../gate';
import type { Commands } from './commands';

/** Holds a connection at the gate. `desk` is empty for a check that no desk owns. */
export async function askToConnect(
  office: Office,
  { desk, command, host, work }: { desk: string; command: string; host: string; work?: Work },
  signal: AbortSignal,
): Promise<boolean> {
  const decision = await gateIn(office).decide(
    {
      desk,
      tool: 'connection',
      input: { host, command },
      text: command || host,
      actions: [
        { kind: 'connect', rule: t('The sandbox stopped a connection'), destination: host },
      ],
      onceLabel: t('Allow for This Work'),
    },
    signal,
  );
  if (desk && !decision.isApproved && decision.reason) {
    tell(office.roster.desk(desk), `The connection to ${host}: ${decisionText(decision)}`, work);
  }
  return decision.isApproved;
}

/** A command learns only that its connection failed, so the reason goes to the desk by itself. */
function tell(desk: LiveDesk, text: string, work: Work | undefined): void {
  if (!work || work.isOver || work.message.isOneOff) return desk.news.add(text, work?.conversation);
  const note = '[Desks] Above is why a connection of your command failed.';
  const { conversation, message } = work;
  const telling = desk.steer(
    { from: 'office', kind: 'task', text, note, conversation, subject: message.subject },
    work,
  );
  // Unread, it would become work of its own.
  void work.outcome.then((outcome) => {
    if (!telling.isBegun) telling.end(outcome);
  });
}

/** Decides on the connections of desks' commands. */
export function guardConnections(office: Office, commands: Commands): void {
  const allowed = new WeakMap<Work, Set<string>>();

  const decide = async (
    host: string,
    { desk, work }: DeskAtWork,
    signal: AbortSignal,
  ): Promise<boolean> => {
    const suspects = commands.suspectsAt(desk.name);
    // One action, one question: the user has just approved a command that names this host.
    const namesHost = (command: string): boolean =>
      command
        .toLowerCase()
        .split(/[^\w.-]+/)
        .includes(host);
    if (suspects.some(({ isApproved, command }) => isApproved && namesHost(command))) return true;
    if (work && allowed.get(work)?.has(host)) return true;

    for (const suspect of suspects) suspect.hadCard = true;
    const command = suspects.map((suspect) => suspect.command).join('\n');
    const isAllowed = await askToConnect(office, { desk: desk.name, command, host, work }, signal);
    if (isAllowed && work) allowed.set(work, new Set(allowed.get(work)).add(host));
    return isAllowed;
  };

  office.launcher.mayConnect = async (host, by, signal) => {
    const isAllowed = await decide(host, by, signal);
    // Claude Code keeps a yes for as long as its process lives.
    if (isAllowed) office.roster.desk(by.desk.name).renew();
    return isAllowed;
  };
}
