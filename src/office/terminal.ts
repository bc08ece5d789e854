import { randomUUID } from 'node:crypto';
import path from 'node:path';
import type { LaunchPlan } from '../claude/plan';
import { builtInToolsOf, deniedToolsOf } from '../claude/tools';
import { deskFolder } from '../desk/conversations';
import { makePrivateFolder } from '../files/state';
import { writeText } from '../files/text';
import type { TerminalLaunch } from '../operations/desks';
import type { Office } from './office';

const onItsOwn =
  'For now the user is talking to you directly in a terminal, where `ask`, `reply` and the other tools of Desks are not available.';

/** The interactive command that continues a desk's conversation, with its briefing and its tools. */
export function terminalLaunch(office: Office, plan: LaunchPlan, session?: string): TerminalLaunch {
  const { conversations } = office.desk(plan.name);
  const briefing = path.join(makePrivateFolder(deskFolder(office.state, plan.name)), 'briefing.md');
  writeText(briefing, `${plan.instructions}\n\n${onItsOwn}\n`);
  const id = session ?? randomUUID();
  conversations.remember(conversations.current, id);

  const flags = {
    [session ? 'resume' : 'session-id']: id,
    name: plan.name,
    'append-system-prompt-file': briefing,
    'setting-sources': plan.settingSources.join(','),
    model: plan.model,
    effort: plan.effort,
    tools: builtInToolsOf(plan.cap)?.join(','),
    disallowedTools: deniedToolsOf(plan.cap).join(','),
  };
  const { rehearsal } = office.launcher;
  const config = process.env.CLAUDE_CONFIG_DIR;
  return {
    command: plan.install.path,
    args: Object.entries(flags).flatMap(([flag, value]) =>
      value === undefined ? [] : `--${flag}=${value}`,
    ),
    cwd: plan.cwd,
    env: {
      ...(rehearsal ?? (config ? { CLAUDE_CONFIG_DIR: config } : {})),
      DESKS_DESK: plan.name,
      DESKS_FOLDER: office.folder,
    },
    envIsWhole: rehearsal !== undefined,
  };
}
