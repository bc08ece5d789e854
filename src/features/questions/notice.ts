import { t } from '@vscode/l10n';
import { gist } from '../../base/excerpt';
import type { Exchange } from '../../core/exchange/exchange';
import type { Notice } from '../../core/needs/notices';

/** A desk's question as it waits for the user. `onAnswer` gets no answer if it is skipped. */
export function questionNotice(exchange: Exchange, onAnswer: (answer?: string) => void): Notice {
  const { id, from, to, question, choices, subject, at } = exchange;
  const options = (choices ?? []).map((label) => ({ label }));
  return {
    ...{ key: id, kind: 'question', desk: from, at: at.queued, subject },
    isLasting: true,
    title: gist(question, 200),
    tool: 'ask',
    input: { to, question, choices },
    questions: [{ question, options, multiSelect: false }],
    choices: [
      {
        id: 'answer',
        label: t('Answer'),
        approves: true,
        isOneOff: true,
        act: (_, answers) => onAnswer(answers?.[question]),
      },
      {
        id: 'deny',
        label: t('Skip'),
        approves: false,
        isOneOff: true,
        act: (reason) => onAnswer(reason?.trim() ? reason : undefined),
      },
    ],
  };
}
