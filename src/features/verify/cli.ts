import { t } from '@vscode/l10n';
import type { Command } from 'commander';
import { InputError } from '../../base/errors';
import { action, positiveNumber, type Invocation } from '../../cli/invocation';
import { table } from '../../cli/print';
import { verify } from '../../core/exchange/operations';
import type { Verification } from '../../core/exchange/verification';
import { verifyNative } from '../session';

export function register(program: Command): void {
  program
    .command('verify [from] [to]')
    .description(t('prove, from the records of both processes, that one desk can ask another'))
    .option(
      '--native',
      t("prove Claude Code's own SendMessage instead, between two throwaway sessions"),
    )
    .option('--rehearse', t('use the scripted model: free and offline'))
    .option('--timeout <seconds>', t('how long the trip may take (default: 120)'), positiveNumber)
    .action(action(verifyTrip));
}

async function verifyTrip(
  cli: Invocation,
  from: string | undefined,
  to: string | undefined,
  { native, rehearse, timeout }: { native?: boolean; rehearse?: boolean; timeout?: number },
): Promise<void> {
  const how = { rehearse, timeoutSeconds: timeout };
  let verdict: Verification;
  if (native) {
    verdict = await cli.call(verifyNative, how);
  } else if (from !== undefined && to !== undefined) {
    verdict = await cli.call(verify, { from, to, ...how });
  } else throw new InputError(t('Name two desks, or pass --native.'));
  cli.print(verdict, describeTrip);
  if (!verdict.ok) cli.answerNo();
}

function describeTrip({ from, to, ok, rehearsal, steps, answer, failure }: Verification): string {
  const timeline = steps.map(({ name, ok, afterMs, evidence = '' }) => [
    ...[`  ${ok ? '✓' : '✗'} ${name}`, afterMs === undefined ? '' : `${afterMs} ms`, evidence],
  ]);
  return [
    `${from} → ${to} → ${from}: ${ok ? t('proved') : t('not proved')}`,
    rehearsal && t('Rehearsal: the real Claude Code ran against a scripted model.'),
    table(timeline),
    answer !== undefined && t('Answer: {0}', answer),
    failure && t('Cause: {0}', failure.cause),
    failure && t('Fix: {0}', failure.fix),
  ]
    .filter(Boolean)
    .join('\n');
}
