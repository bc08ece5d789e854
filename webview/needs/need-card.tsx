import './need-card.css';
import { t } from '@vscode/l10n';
import type { ComponentChildren, VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Choice, Need } from '../../src/core/needs/need';
import type { NeedAnswer } from '../../src/features/today/editor/contract';
import { needIcons, withHiddenShown } from '../../src/features/today/editor/summary';
import { Icon } from '../frame/icon';
import { TextInput } from '../frame/text-input';
import { RelativeTime } from '../frame/time';
import { Button } from '../frame/toolkit';
import { QuestionField } from './question-field';

interface NeedCardProps {
  need: Need;
  onAnswer: (answer: NeedAnswer) => Promise<unknown>;
  /** Shown before the title. */
  children?: ComponentChildren;
}

/** Any need, with all that the user must see to decide, and its choices. */
export function NeedCard({ need, onAnswer, children }: NeedCardProps): VNode {
  const [reason, setReason] = useState('');
  const [answers, setAnswers] = useState<Record<string, string>>({});
  const [isSending, setSending] = useState(false);
  const questions = need.questions ?? [];
  const isComplete = questions.every(({ question }) => answers[question]);
  const takesReason = need.kind === 'permission' || need.kind === 'gate';
  const denial = takesReason ? need.choices.find((choice) => !choice.approves) : undefined;
  // What a mere notice quotes is there to be used somewhere else.
  const toCopy = need.choices.some(({ approves }) => approves) ? undefined : need.action;

  const choose = ({ id, approves }: Choice): void => {
    setSending(true);
    const detail =
      approves && !need.isRepliable
        ? questions.length > 0 && { answers }
        : reason.trim() !== '' && { reason };
    void onAnswer({ id: need.id, choice: id, ...detail }).then(() => setSending(false));
  };

  return (
    <section
      class={`need ${need.kind} card stack`}
      aria-label={need.title}
      data-id={need.id}
      tabIndex={-1}
    >
      <div class="heading row">
        <Icon name={needIcons[need.kind]} />
        {children}
        <h2 class="grow verbatim">{questions.length > 0 ? t('A question for you') : need.title}</h2>
        <RelativeTime at={need.at} />
      </div>
      {need.action !== undefined && <pre>{withHiddenShown(need.action)}</pre>}
      {Boolean(need.facts?.length) && (
        <dl class="facts">
          {need.facts?.map(({ label, text }) => (
            <>
              <dt class="muted">{label}</dt>
              <dd class="verbatim" tabIndex={text.length > 400 ? 0 : undefined}>
                {text}
              </dd>
            </>
          ))}
        </dl>
      )}
      {questions.map((question) => (
        <QuestionField
          key={question.question}
          question={question}
          onChange={(answer) => setAnswers((given) => ({ ...given, [question.question]: answer }))}
        />
      ))}
      {need.isRepliable && (
        <TextInput
          label={t('Your reply')}
          value={reason}
          onInput={setReason}
          onSubmit={() => {
            if (reason.trim() && !isSending && need.choices[0]) choose(need.choices[0]);
          }}
        />
      )}
      <div class="row wrap">
        {toCopy !== undefined && <CopyButton text={toCopy} />}
        {need.choices.map((choice, index) => (
          <Button
            key={choice.id}
            secondary={index > 0 || !choice.approves}
            disabled={isSending || (choice.approves && !isComplete)}
            onClick={() => choose(choice)}
          >
            {choice.label}
          </Button>
        ))}
        {denial && (
          <div class="reason">
            <TextInput
              label={t('If not, tell the desk why')}
              value={reason}
              onInput={setReason}
              onSubmit={() => {
                if (reason.trim() && !isSending) choose(denial);
              }}
            />
          </div>
        )}
      </div>
    </section>
  );
}

function CopyButton({ text }: { text: string }): VNode {
  const [isCopied, setCopied] = useState(false);
  const copy = (): void => void navigator.clipboard.writeText(text).then(() => setCopied(true));
  return (
    <Button secondary onClick={copy}>
      {isCopied ? t('Copied') : t('Copy')}
    </Button>
  );
}
