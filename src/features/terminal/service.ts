import { randomUUID } from 'node:crypto';
import path from 'node:path';
import { t } from '@vscode/l10n';
import { credentialOf } from '../../agents/claude/credential';
import { inheritedEnvironment, selectInstall } from '../../agents/claude/installs';
import { interactiveArgs } from '../../agents/claude/interactive';
import { type LaunchPlan, askingAboutConnections, planOf } from '../../agents/claude/plan';
import { isPastLimit } from '../../agents/claude/status-line';
import { TerminalMeter } from '../../agents/claude/terminal-meter';
import { TerminalHooks } from '../../agents/claude/terminal-hooks';
import { boundsOf, type Bounds } from '../../agents/claude/tool-hook';
import { Refusal } from '../../base/errors';
import type { Start } from '../../base/script';
import { desksHome, makePrivateFolder } from '../../base/state';
import { isBilledByUse } from '../../core/agent/credential';
import type { Host } from '../../core/agent/host';
import { deskFolder } from '../../core/desk/conversations';
import { isInTerminal, moveToTerminal, recordTerminal } from '../../core/desk/terminal';
import { lendDesk, lentDeskRuns, type TerminalLaunch } from '../../core/desk/operations';
import { deskAtWork } from '../../core/office/launcher';
import type { Office } from '../../core/office/office';
import { callerName } from '../../core/operation';
import { guardTerminalCall, meterTerminal } from './operations';

const onItsOwn =
  'For now the user is talking to you directly in a terminal, where `ask`, `reply` and the other tools of Desks are not available.';

/** Open in Terminal. There, too, a desk has its own tools only, passes the same guards, and is metered. */
export function joinTerminal(office: Office): void {
  const { operations, launcher } = office;
  /** By desk, for its latest terminal, once that has drawn its status line. */
  const meters = new Map<string, TerminalMeter>();
  const bounds = new Map<string, Bounds>();
  const hooks = new Map<string, TerminalHooks>();

  operations.handle(lendDesk, async ({ desk: name }) => {
    const plan = await planOf(await launcher.specFor(deskAtWork(office.definition(name))));
    const { path: binary } = await selectInstall();
    if (plan.effective.disableAllHooks) {
      throw new Refusal(
        t(
          'In a terminal the gate needs hooks, and "disableAllHooks" in your settings turns them off.',
        ),
      );
    }
    const resumed = await moveToTerminal(office.desk(name));
    meters.delete(plan.name);
    hooks.delete(plan.name);
    bounds.set(plan.name, boundsOf(plan));
    return terminalLaunch(office, binary, plan, resumed);
  });

  operations.handle(lentDeskRuns, ({ desk, pid }) => recordTerminal(office.desk(desk), pid));

  operations.handle(guardTerminalCall, ({ event }, { caller, signal }) => {
    const desk = office.definition(callerName(caller));
    if (!isInTerminal(office.desk(desk.name)))
      throw new Refusal('This desk is not open in a terminal.');
    const guard: Host['guard'] = async (call) => {
      await meters.get(desk.name)?.catchUp();
      return office.guards.check(call, deskAtWork(desk));
    };
    const own = hooks.get(desk.name) ?? new TerminalHooks();
    hooks.set(desk.name, own);
    return own.answer(event, { ...bounds.get(desk.name), cap: desk }, { guard }, signal);
  });

  operations.handle(meterTerminal, (status, { caller }) => {
    const desk = office.definition(callerName(caller)).name;
    const meter = meters.get(desk) ?? new TerminalMeter();
    meters.set(desk, meter);
    const usd = meter.read(status.session_id, status.cost.total_cost_usd);
    const metered = status.rate_limits
      ? isPastLimit(status.rate_limits)
      : isBilledByUse(credentialOf(process.env));
    if (usd !== 0) office.emit('charge', { desk, usd, metered });
  });
}

function terminalLaunch(
  office: Office,
  binary: string,
  plan: LaunchPlan,
  resumed?: string,
): TerminalLaunch {
  const { conversations } = office.desk(plan.name);
  const session = { id: resumed ?? randomUUID(), isNew: resumed === undefined };
  conversations.remember(conversations.standing, session.id);

  const folder = makePrivateFolder(path.join(deskFolder(office.state, plan.name), 'terminal'));
  const cli = (...words: string[]): Start => ({
    runtime: process.execPath,
    words: [office.cli, ...words],
    env: { DESKS_HOME: desksHome(), DESKS_FOLDER: office.folder, DESKS_DESK: plan.name },
  });
  const interactive = { folder, session, guard: cli('guard'), meter: cli('meter') };
  const instructions = `${plan.instructions}\n\n${onItsOwn}\n`;
  const envIsWhole = office.launcher.rehearsal !== undefined;
  return {
    command: binary,
    args: interactiveArgs({ ...askingAboutConnections(plan), instructions }, interactive),
    cwd: plan.cwd,
    env: envIsWhole ? plan.env : addedBy(plan),
    envIsWhole,
  };
}

/** What the plan adds to the office's environment, which may hold a key; and where its conversations are. */
function addedBy({ env }: LaunchPlan): Record<string, string> {
  const inherited = inheritedEnvironment();
  return Object.fromEntries(
    Object.entries(env).filter(
      ([name, value]) => value !== inherited[name] || name === 'CLAUDE_CONFIG_DIR',
    ),
  );
}
