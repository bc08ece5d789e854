import path from 'node:path';
import { t } from '@vscode/l10n';
import { type Command } from 'commander';
import { InputError } from '../../base/errors';
import { realPath } from '../../base/paths';
import { PendingPlan } from './pending-plan';
import type { Distillation, Previewed } from './distill';
import * as handoff from './operations';
import { action, positiveNumber, type Invocation } from '../../cli/invocation';

interface Options {
  apply?: boolean;
  budget?: number;
  claude?: boolean;
}

const count = (characters: number): string => characters.toLocaleString('en');

export function register(program: Command): Command {
  const group = program
    .command('handoff')
    .description(t("read, distill and search a desk's memory"));

  group
    .command('show <desk|file>')
    .description(t('print a handoff, with its size and age'))
    .action(action(show));

  group
    .command('distill <desk|file>')
    .description(t('shorten a handoff to its budget, moving the rest to its archive'))
    .option('--apply', t('write the result; without this, it is only printed'))
    .option('--budget <characters>', t("instead of the team's budget"), positiveNumber)
    .option(
      '--claude',
      t('have Claude sort it into rules, open, lessons, state and log; costs up to $1'),
    )
    .action(action(distill));

  group
    .command('undo <desk|file>')
    .description(t('take back the last distillation, keeping what was written since'))
    .action(
      action(async (cli, target: string) => {
        const change = await cli.perform(handoff.undoHandoff, { target });
        cli.print(change, ({ after }) => t('Restored to {0} characters.', count(after)));
      }),
    );

  group
    .command('search <desk|file> <text>')
    .description(t('search a handoff and its archive'))
    .action(
      action(async (cli, target: string, query: string) => {
        cli.print(
          await cli.perform(handoff.searchHandoff, { target, query }),
          handoff.formatPassages,
        );
      }),
    );
  return group;
}

async function show(cli: Invocation, target: string): Promise<void> {
  const shown = await cli.perform(handoff.showHandoff, { target });
  const { file, text, characters = 0, budget = 0, ageDays } = shown;
  cli.print(shown, () => forTerminal(text ?? ''));
  if (cli.isJson) return;
  const size = t(
    '{0} of {1} characters; days since it changed: {2}',
    count(characters),
    count(budget),
    ageDays ?? 0,
  );
  cli.remark(`${file}: ${text === null ? t('not made yet') : size}`);
}

async function distill(cli: Invocation, target: string, options: Options): Promise<void> {
  const previewed = options.claude ? await planByClaude(cli, target, options) : undefined;
  const input = { target, budget: options.budget, previewed };
  const result = options.apply
    ? await cli.perform(handoff.distillHandoff, input)
    : await cli.perform(handoff.previewDistillation, input);
  if (result.after > result.budget) cli.answerNo();
  const verdict = describe(result, options.apply === true);
  cli.print(result, () =>
    'text' in result && result.archive ? forTerminal(String(result.text)) : verdict,
  );
  if (!cli.isJson && !options.apply && result.archive) cli.remark(verdict);
}

async function planByClaude(
  cli: Invocation,
  target: string,
  { budget: wanted, apply: isApplied }: Options,
): Promise<Previewed> {
  const shown = await cli.perform(handoff.showHandoff, { target });
  const { text, budget } = shown;
  if (text === null || !budget) throw new InputError(t('{0} does not exist.', shown.file));
  const file = path.resolve(cli.folder, shown.file);
  // A plan that was printed is the one to apply, and is not paid for again.
  const pending = new PendingPlan(realPath(file));
  const earlier = pending.read();
  if (isApplied) pending.write(undefined);
  if (isApplied && earlier?.plannedBy === 'claude' && earlier.text === text) return earlier;
  const proposal = await cli.call(handoff.proposePlan, { file, text, budget: wanted ?? budget });
  if (!isApplied) pending.write({ ...proposal, text, plannedBy: 'claude' });
  return { text, plan: proposal.plan };
}

/** A lone CR would be shown as a control character. */
function forTerminal(text: string): string {
  return text.replace(/\r\n?/g, '\n').trimEnd();
}

function describe(
  { before, after, archive, budget, least, padding }: Distillation,
  isApplied: boolean,
): string {
  const [from, to] = [count(before), count(after)];
  return [
    !archive && t('Unchanged: {0} characters, and the budget is {1}.', to, count(budget)),
    archive &&
      isApplied &&
      t('Distilled from {0} to {1} characters. The rest is in {2}.', from, to, archive),
    archive &&
      !isApplied &&
      t(
        '{0} → {1} characters. Add --apply to write this, and move the rest to {2}.',
        from,
        to,
        archive,
      ),
    after > budget &&
      least <= budget &&
      t(
        'It is still over the budget, and the rest is not known to be past. Distill with Claude (--claude) can sort it.',
      ),
    least > budget &&
      t('What must stay comes to {0} characters, which is over the budget.', count(least)),
    padding > 0 &&
      t(
        '{0} of these characters are spaces at line ends. Without them, more might stay.',
        count(padding),
      ),
  ]
    .filter(Boolean)
    .join('\n');
}
