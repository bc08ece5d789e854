import { randomUUID } from 'node:crypto';
import { t } from '@vscode/l10n';
import type { Session } from '../../../claude/session';
import { Refusal } from '../../../files/errors';
import { draftOf } from '../../../handoff/distill';
import { handoffOf } from '../../../handoff/locate';
import { planFromAnswer, proposalInstructions, proposalPrompt } from '../../../handoff/proposal';
import { proposePlan } from '../../../operations/handoff';
import type { Office } from '../../office';

const limitMs = 10 * 60_000;

/** "Distill with Claude": one turn of a process that has no tools. Its plan is checked like any other. */
export function handleProposals(office: Office): void {
  const { operations, launcher, folder } = office;
  operations.handle(proposePlan, async ({ file, text, budget, capUsd }, { signal }) => {
    const draft = draftOf(file, budget, text);
    const prompt = proposalPrompt(draft);
    const owner = office.team.desks.find((desk) => handoffOf(folder, desk).file === file);
    const plan = await launcher.barePlan('distill');
    plan.instructions = proposalInstructions;
    plan.cap.disallowedTools = ['mcp__*'];
    plan.settings = { ...plan.settings, disableAllHooks: true };
    const account = { desk: owner?.name ?? plan.name, subject: () => 'distill' };
    const session = launcher.launch({ ...plan, maxTurns: 1, maxBudgetUsd: capUsd }, account);
    const stop = (): void => void session.stop();
    const timer = setTimeout(stop, limitMs);
    signal.addEventListener('abort', stop);
    try {
      const { answer, costUsd } = await answerTo(session, prompt);
      return { plan: planFromAnswer(draft, answer), costUsd };
    } finally {
      clearTimeout(timer);
      signal.removeEventListener('abort', stop);
      stop();
    }
  });
}

async function answerTo(
  session: Session,
  text: string,
): Promise<{ answer: string; costUsd: number }> {
  await session.ready;
  return new Promise((resolve, reject) => {
    const fail = (cause: string): void => reject(new Refusal(t('Claude made no plan. {0}', cause)));
    let costUsd = 0;
    session.on('record', (record) => {
      if (record.type === 'result') costUsd = record.total_cost_usd;
    });
    session.on('event', (event) => {
      if (event.type === 'turn-ended') {
        if (event.isError) fail(event.text);
        else resolve({ answer: event.text, costUsd });
      } else if (event.type === 'trouble' && (event.attempt ?? 0) >= 3) {
        // Left alone, Claude Code would go on trying for minutes while the user waits.
        fail(t('The model cannot be reached, or Claude Code is not signed in.'));
      }
    });
    void session.ended.then(fail);
    session.send({ id: randomUUID(), text, note: '[Desks] Answer with the plan, as JSON.' });
  });
}
