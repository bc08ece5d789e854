import { randomUUID } from 'node:crypto';
import { t } from '@vscode/l10n';
import type { LaunchPlan } from '../../../claude/plan';
import type { Session } from '../../../claude/session';
import { Refusal } from '../../../files/errors';
import { handoffOf } from '../../../handoff/locate';
import {
  answerRoom,
  draftForClaude,
  planFromAnswer,
  planner,
  proposalInstructions,
  proposalPrompt,
} from '../../../handoff/proposal';
import { proposePlan } from '../../../operations/handoff';
import type { Office } from '../../office';

const limitMs = 10 * 60_000;

/** "Distill with Claude": one model call of a process that has no tools. Its plan is checked like any other. */
export function handleProposals(office: Office): void {
  const { operations, launcher, folder } = office;
  operations.handle(proposePlan, async ({ file, text, budget, capUsd }, { signal }) => {
    const draft = draftForClaude(file, budget, text);
    const prompt = proposalPrompt(draft);
    const owner = office.team.desks.find((desk) => handoffOf(folder, desk).file === file);
    const plan = forOneCall(await launcher.barePlan('distill'), answerRoom(prompt, capUsd));
    const account = { desk: owner?.name ?? plan.name, subject: () => 'distill' };
    const session = launcher.launch(plan, account);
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

/** Nothing that the user's settings would add to the call, or to its price, is let in. */
function forOneCall(bare: LaunchPlan, maxTokens: number): LaunchPlan {
  const env = {
    CLAUDE_CODE_MAX_OUTPUT_TOKENS: String(maxTokens),
    CLAUDE_CODE_DISABLE_CLAUDE_MDS: '1',
    DISABLE_PROMPT_CACHING: '1',
  };
  return {
    ...bare,
    model: planner.model,
    effort: 'low',
    instructions: proposalInstructions,
    cap: { tools: [], disallowedTools: ['mcp__*'] },
    env: { ...bare.env, ...env },
    settings: { ...bare.settings, disableAllHooks: true, env },
    // `maxTurns` would not stop Claude Code from asking again for the rest of a cut-off answer.
    maxBudgetUsd: 1e-6,
  };
}

async function answerTo(
  session: Session,
  text: string,
): Promise<{ answer: string; costUsd: number }> {
  await session.ready;
  return new Promise((resolve, reject) => {
    const fail = (cause: string): void => reject(new Refusal(t('Claude made no plan. {0}', cause)));
    let [answer, costUsd] = ['', 0];
    session.on('record', (record) => {
      if (record.type !== 'result') return;
      costUsd = record.total_cost_usd;
      if (record.stop_reason === 'max_tokens')
        fail(t('Its answer was cut off, to stay within the cap.'));
    });
    session.on('event', (event) => {
      if (event.type === 'text') answer += event.text;
      else if (event.type === 'turn-ended') {
        // The turn ends as over its budget even where all went well.
        if (answer) resolve({ answer, costUsd });
        else fail(event.text);
      } else if (event.type === 'trouble' && (event.attempt ?? 0) >= 3) {
        // Left alone, Claude Code would go on trying for minutes while the user waits.
        fail(t('The model cannot be reached, or Claude Code is not signed in.'));
      }
    });
    void session.ended.then(fail);
    session.send({ id: randomUUID(), text, note: '[Desks] Answer with the plan, as JSON.' });
  });
}
