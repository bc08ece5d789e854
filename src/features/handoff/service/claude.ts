import { randomUUID } from 'node:crypto';
import { t } from '@vscode/l10n';
import type { LaunchPlan } from '../../../agents/claude/plan';
import type { Session } from '../../../agents/claude/session';
import { Refusal } from '../../../base/errors';
import { handoffOf } from '../locate';
import {
  answerRoom,
  draftForClaude,
  planFromAnswer,
  proposalInstructions,
  proposalPrompt,
  type Bill,
} from '../proposal';
import { proposePlan } from '../operations';
import type { Office } from '../../../core/office/office';

const limitMs = 10 * 60_000;

interface Question {
  systemPrompt: string;
  text: string;
  maxTokens: number;
}

interface Answer {
  text: string;
  isCutOff: boolean;
  bill: Bill;
}

/** Only Claude Code knows which model "sonnet" is here and what it costs, and it tells only after a call. */
const trialQuestion: Question = { systemPrompt: 'Be brief.', text: 'Say OK.', maxTokens: 16 };

/** "Distill with Claude", by a process that has no tools. Its plan is checked like any other. */
export function handleProposals(office: Office): void {
  const { operations, launcher, folder } = office;
  operations.handle(proposePlan, async ({ file, text, budget, capUsd }, { signal }) => {
    const draft = draftForClaude(file, budget, text);
    const prompt = proposalPrompt(draft);
    const bare = await launcher.barePlan('distill');
    const owner = office.team.desks.find((desk) => handoffOf(folder, desk).file === file);
    const account = { desk: owner?.name ?? bare.name, subject: () => 'distill' };
    const ask = (question: Question): Promise<Answer> => {
      signal.throwIfAborted();
      const session = launcher.launch(forOneCall(bare, question), account);
      const stop = (): void => void session.stop();
      const timer = setTimeout(stop, limitMs);
      signal.addEventListener('abort', stop);
      return answerTo(session, question.text).finally(() => {
        clearTimeout(timer);
        signal.removeEventListener('abort', stop);
        stop();
      });
    };

    const { bill: trial } = await ask(trialQuestion);
    const maxTokens = answerRoom(prompt, capUsd, trial);
    const answer = await ask({ systemPrompt: proposalInstructions, text: prompt, maxTokens });
    if (answer.isCutOff) throw noPlan(t('Its answer was cut off, to stay within the cap.'));
    return { plan: planFromAnswer(draft, answer.text), costUsd: trial.usd + answer.bill.usd };
  });
}

/** Nothing that the user's settings would add to the call, or to its price, is let in. */
function forOneCall(bare: LaunchPlan, { systemPrompt, maxTokens }: Question): LaunchPlan {
  const env = {
    CLAUDE_CODE_MAX_OUTPUT_TOKENS: String(maxTokens),
    CLAUDE_CODE_DISABLE_CLAUDE_MDS: '1',
    DISABLE_PROMPT_CACHING: '1',
    MAX_THINKING_TOKENS: '0',
  };
  return {
    ...bare,
    model: 'sonnet',
    effort: 'low',
    systemPrompt,
    cap: { tools: [], disallowedTools: ['mcp__*'] },
    env: { ...bare.env, ...env },
    settings: { ...bare.settings, disableAllHooks: true, env },
    // `maxTurns` would not stop Claude Code from asking again for the rest of a cut-off answer.
    maxBudgetUsd: 1e-6,
  };
}

async function answerTo(session: Session, question: string): Promise<Answer> {
  await session.ready;
  return new Promise((resolve, reject) => {
    const fail = (cause: string): void => reject(noPlan(cause));
    let text = '';
    session.on('record', (record) => {
      if (record.type !== 'result') return;
      const bill = { inputTokens: 0, outputTokens: 0, usd: record.total_cost_usd };
      for (const { inputTokens, outputTokens } of Object.values(record.modelUsage)) {
        bill.inputTokens += inputTokens;
        bill.outputTokens += outputTokens;
      }
      // The turn ends as over its budget even where all went well.
      if (text || bill.outputTokens > 0)
        resolve({ text, bill, isCutOff: record.stop_reason === 'max_tokens' });
    });
    session.on('event', (event) => {
      if (event.type === 'text') text += event.text;
      else if (event.type === 'turn-ended') fail(event.text);
      else if (event.type === 'trouble' && (event.attempt ?? 0) >= 3) {
        // Left alone, Claude Code would go on trying for minutes while the user waits.
        fail(t('The model cannot be reached, or Claude Code is not signed in.'));
      }
    });
    void session.ended.then(fail);
    session.send({ id: randomUUID(), text: question, note: '[Desks] Answer the text above.' });
  });
}

function noPlan(cause: string): Refusal {
  return new Refusal(t('Claude made no plan. {0}', cause));
}
