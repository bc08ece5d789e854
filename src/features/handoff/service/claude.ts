import { randomUUID } from 'node:crypto';
import { t } from '@vscode/l10n';
import { Refusal } from '../../../base/errors';
import type { Session } from '../../../core/agent/agent';
import type { Spec } from '../../../core/agent/spec';
import type { Office } from '../../../core/office/office';
import { handoffOf } from '../../../core/team/handoff-file';
import { proposePlan } from '../operations';
import {
  answerRoom,
  draftForClaude,
  planFromAnswer,
  proposalInstructions,
  proposalPrompt,
  type Bill,
} from '../proposal';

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
    const bare = launcher.bareSpec('distill');
    const owner = office.team.desks.find((desk) => handoffOf(folder, desk).file === file);
    const account = { desk: owner?.name ?? bare.name, subject: () => 'distill' };
    const ask = async (question: Question): Promise<Answer> => {
      signal.throwIfAborted();
      const session = await launcher.launch(forOneCall(bare, question), account);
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

function forOneCall(bare: Spec, { systemPrompt: instructions, maxTokens }: Question): Spec {
  return { ...bare, model: 'sonnet', effort: 'low', instructions, oneCall: { maxTokens } };
}

async function answerTo(session: Session, question: string): Promise<Answer> {
  await session.ready;
  return new Promise((resolve, reject) => {
    const fail = (cause: string): void => reject(noPlan(cause));
    let text = '';
    let usd = 0;
    session.onEvent((event) => {
      if (event.type === 'text') text += event.text;
      else if (event.type === 'usage') usd += event.usd;
      else if (event.type === 'turn-ended') {
        const { tokens, isCutOff } = event;
        const bill = { inputTokens: tokens.input, outputTokens: tokens.output, usd };
        // The turn ends as over its budget even where all went well.
        if (text || tokens.output > 0) resolve({ text, bill, isCutOff });
        else fail(event.text);
      } else if (event.type === 'trouble' && (event.attempt ?? 0) >= 3) {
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
