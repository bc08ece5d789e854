import { json } from 'node:stream/consumers';
import { t } from '@vscode/l10n';
import type { Command } from 'commander';
import { statusSchema } from '../../agents/claude/status-line';
import { action, type Invocation } from '../../cli/invocation';
import { callerName } from '../../core/operation';
import { pausingCap, headlineOf, costToday } from '../cost';
import { guardTerminalCall, meterTerminal } from './operations';

/** What Claude Code calls for a desk that is open in a terminal. */
export function register(program: Command): void {
  program
    .command('guard', { hidden: true })
    .description(t('put a tool call before the gate'))
    .action(action(guard));

  program
    .command('meter', { hidden: true })
    .description(t('book what is spent, and print the status line'))
    .action(action(meter));
}

async function guard(cli: Invocation): Promise<void> {
  const answer = await cli.call(guardTerminalCall, { event: await json(process.stdin) });
  process.stdout.write(JSON.stringify(answer));
}

async function meter(cli: Invocation): Promise<void> {
  await cli.callIfOpen(meterTerminal, statusSchema.parse(await json(process.stdin)));
  const { caps } = await cli.perform(costToday, {});
  const desk = callerName(cli.caller);
  const own = caps.find((cap) => cap.desk === desk);
  const shown = pausingCap(caps, desk) ?? own ?? caps.find((cap) => cap.desk === undefined);
  cli.print(shown, () => (shown ? headlineOf(shown) : ''));
}
