import { t } from '@vscode/l10n';
import { InvalidArgumentError, type Command } from 'commander';
import { localTimestamp } from '../../base/day';
import { InputError } from '../../base/errors';
import { action, positiveNumber, textOrStdin, type Invocation } from '../../cli/invocation';
import { table } from '../../cli/print';
import { delegationAt, requestAt, stopWaiting } from './delegate';
import { describeOutcome, formatOutcome } from './outcome';
import {
  answerDelegation,
  cancelWait,
  defaultWaitMinutes,
  delegateTask,
  extendWait,
  listDelegations,
  requestDeskReview,
  requestReview,
  type Delegated,
} from './operations';
import { copyToClipboard } from './clipboard';

interface WaitOption {
  wait?: number | true;
}

const waitHelp = (): string =>
  t(
    "wait for the outcome, and print the result's first 20 lines (default: {0})",
    defaultWaitMinutes,
  );

export function register(program: Command): void {
  program
    .command('delegate <text>')
    .description(t('leave a request in a file for another app; "-" reads it from stdin'))
    .option('--file <path...>', t('files that the receiver is to read'))
    .option('--wait [minutes]', waitHelp(), minutesIn)
    .action(
      action(async (cli, text: string, options: WaitOption & { file?: string[] }) => {
        const order = {
          task: await textOrStdin(text),
          files: options.file,
          waitMinutes: minutesOf(options),
        };
        await follow(cli, await cli.perform(delegateTask, order));
      }),
    );

  program
    .command('review <files...>')
    .description(t('ask another app, or a desk in a fresh conversation, for a fresh-eyes review'))
    .option('--desk <name>', t('have this desk review, and wait for it'))
    .option('--focus <text>', t('what to look at in particular'))
    .option('--wait [minutes]', waitHelp(), minutesIn)
    .action(action(review));

  const delegations = program
    .command('delegations')
    .description(t('list, wait for, answer or cancel requests'));
  delegations
    .command('list', { isDefault: true })
    .description(t('list open and recent requests'))
    .action(action(list));
  delegations
    .command('wait <file>')
    .description(t('wait for a request; ending this command leaves the wait as it is'))
    .option(
      '--minutes <minutes>',
      t('say in the request that you wait this long from now'),
      positiveNumber,
    )
    .action(
      action(async (cli, file: string, { minutes }: { minutes?: number }) => {
        if (minutes) await cli.perform(extendWait, { file, minutes });
        await printOutcome(cli, file);
      }),
    );
  delegations
    .command('answer <file> [text]')
    .description(t('complete a request yourself; "-" reads the answer from stdin'))
    .option('--result <path>', t('a file that is the answer, in place of the text'))
    .action(
      action(
        async (cli, file: string, text: string | undefined, { result }: { result?: string }) => {
          if ((text === undefined) === (result === undefined)) {
            throw new InputError(t('Give either the answer as text, or --result with a file.'));
          }
          const answer =
            result === undefined ? { text: await textOrStdin(text ?? '') } : { result };
          cli.print(await cli.perform(answerDelegation, { file, answer }), describeOutcome);
        },
      ),
    );
  delegations
    .command('cancel <file>')
    .description(t('stop waiting for a request'))
    .option('--withdraw', t('also tell the receiver not to work on it'))
    .action(
      action(async (cli, file: string, { withdraw }: { withdraw?: boolean }) => {
        cli.print(await cli.perform(cancelWait, { file, withdraw }), describeOutcome);
      }),
    );
}

function minutesIn(text: string): number {
  if (!Number.isNaN(Number(text))) return positiveNumber(text);
  throw new InvalidArgumentError(t('Put --wait last, or give it a number of minutes.'));
}

function minutesOf({ wait }: WaitOption): number | undefined {
  return wait === true ? defaultWaitMinutes : wait;
}

async function review(
  cli: Invocation,
  files: string[],
  options: WaitOption & { desk?: string; focus?: string },
): Promise<void> {
  const { desk, focus } = options;
  const waitMinutes = minutesOf(options);
  if (desk === undefined)
    return follow(cli, await cli.perform(requestReview, { files, focus, waitMinutes }));
  const order = { desk, files, focus, waitMinutes: waitMinutes ?? defaultWaitMinutes };
  await printOutcome(cli, (await cli.call(requestDeskReview, order)).file);
}

async function list(cli: Invocation): Promise<void> {
  cli.print(await cli.perform(listDelegations, {}), (all) => {
    const rows = all.map(({ file, title, status, until, desk = '', reason = '' }) => [
      ...[file, status, until ? t('until {0}', localTimestamp(until)) : '', desk, title, reason],
    ]);
    return table(rows) || t('Nothing has been delegated.');
  });
}

/** Hands over the line to paste, and waits if the request says that someone does. */
async function follow(cli: Invocation, made: Delegated): Promise<void> {
  // A script or a desk must not replace what the user has copied.
  const isCopied =
    process.stderr.isTTY && cli.caller.kind === 'user' && copyToClipboard(made.paste);
  const lead = isCopied
    ? t('Copied. Paste this into the other app:')
    : t('Paste this into the other app:');
  const advice = `${lead}\n${made.paste}`;
  if (made.until === undefined) {
    cli.print(made, () => advice);
    return;
  }

  const cancel = (): void => {
    // If it has just been answered, that outcome is printed instead.
    stopWaiting(cli.folder, delegationAt(cli.folder, made.file), false).catch(() => undefined);
  };
  process.once('SIGINT', cancel).once('SIGTERM', cancel);
  const waiting = t('Waiting until {0}. Ctrl+C stops the wait.', localTimestamp(made.until));
  cli.remark(`${advice}\n${waiting}`);
  await printOutcome(cli, made.file);
}

async function printOutcome(cli: Invocation, file: string): Promise<void> {
  const delegation = await requestAt(cli.folder, file);
  const { waitFor } = await import('./wait');
  const outcome = await waitFor(cli.folder, delegation);
  cli.print(outcome, formatOutcome);
  if (outcome.result === undefined) cli.answerNo();
}
