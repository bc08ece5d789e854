import './need-card.css';
import { t } from '@vscode/l10n';
import type { ComponentChildren, VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Choice, Need } from '../../src/core/needs/need';
import type { Reply } from '../../src/editor/pages/contract';
import type { NeedAnswer } from '../../src/features/today/editor/contract';
import { needIcons, withHiddenShown } from '../../src/features/today/editor/summary';
import { Diff } from '../frame/diff';
import { editsIn } from '../frame/edits';
import { Icon } from '../frame/icon';
import { useDraft } from '../frame/page';
import { TextInput } from '../frame/text-input';
import { RelativeTime } from '../frame/time';
import { Button } from '../frame/toolkit';
import { answerText, QuestionField, type Given } from './question-field';

interface NeedCardProps {
  need: Need;
  onAnswer: (answer: NeedAnswer) => Promise<Reply>;
  /** Shown before the title. */
  children?: ComponentChildren;
}

/** What the user has entered and not sent. `given` is by the question's position. */
interface Form {
  reason?: string;
  given?: Record<number, Given>;
}

/** Any need, with all that the user must see to decide, and its choices. */
export function NeedCard({ need, onAnswer, children }: NeedCardProps): VNode {
  const [draft, setDraft] = useDraft(`need:${need.id}`);
  const [sent, setSent] = useState<string>();
  const form = JSON.parse(sent ?? (draft || '{}')) as Form;
  const { reason = '', given = {} } = form;
  const fill = (change: Form): void => setDraft(JSON.stringify({ ...form, ...change }));
  const setReason = (text: string): void => fill({ reason: text });
  const isSending = sent !== undefined;
  const questions = need.questions ?? [];
  const answers = Object.fromEntries(
    questions.map(({ question }, at) => [question, answerText(given[at])]),
  );
  const isComplete = questions.every(({ question }) => answers[question]);
  const takesReason = need.kind === 'permission' || need.kind === 'gate';
  const denial = takesReason ? need.choices.find((choice) => !choice.approves) : undefined;
  // What a mere notice quotes is there to be used somewhere else.
  const toCopy = need.choices.some(({ approves }) => approves) ? undefined : need.action;
  const edits = editsIn(need.tool, need.input).filter(({ before }) => before !== '');
  const facts = (need.facts ?? []).filter(
    ({ text }) => !edits.some(({ before, after }) => text === before || text === after),
  );

  const choose = ({ id, approves }: Choice): void => {
    // The card may be gone before the reply comes, so the draft is cleared first.
    setSent(JSON.stringify(form));
    setDraft('');
    const detail =
      approves && !need.isRepliable
        ? questions.length > 0 && { answers }
        : reason.trim() !== '' && { reason };
    void onAnswer({ id: need.id, choice: id, ...detail }).then(({ ok }) => {
      if (!ok) setDraft(draft);
      setSent(undefined);
    });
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
      {edits.map((edit, index) => (
        <Diff key={index} {...edit} />
      ))}
      {facts.length > 0 && (
        <dl class="facts">
          {facts.map(({ label, text }) => (
            <>
              <dt class="muted">{label}</dt>
              <dd class="verbatim" tabIndex={text.length > 400 ? 0 : undefined}>
                {text}
              </dd>
            </>
          ))}
        </dl>
      )}
      {questions.map((question, at) => (
        <QuestionField
          key={question.question}
          question={question}
          given={given[at]}
          onChange={(answer) => fill({ given: { ...given, [at]: answer } })}
          onSubmit={() => {
            const answering = need.choices.find(({ approves }) => approves);
            if (answering && isComplete && !isSending) choose(answering);
          }}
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
