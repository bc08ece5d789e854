import { t } from '@vscode/l10n';
import type { VNode } from 'preact';
import { RelativeTime } from '../frame/time';
import { Excerpt } from './excerpt';
import { MessageBox } from './message-box';
import { DeskLink, type TodayProps } from './parts';

/** The box in which to tell the chief something, and what it last said. */
export function Chief({ state: { chief }, send }: TodayProps): VNode | null {
  if (!chief) return null;
  const { name, lastWord, hasQueued } = chief;
  return (
    <section class="stack" aria-label={name}>
      <MessageBox
        send={send}
        field="chief"
        label={t('Message {0}', name)}
        placeholder={t('Tell {0} a goal, a change or a question', name)}
        onSend={(text) => send('tell', { to: name, text })}
      />
      {hasQueued && (
        <p class="muted" role="status">
          {t('{0} has messages still to answer.', name)}
        </p>
      )}
      <div class="last-word" aria-live="polite">
        {lastWord && (
          <>
            <div class="facts-line">
              <span>
                <DeskLink desk={name} send={send} />
              </span>
              <RelativeTime at={lastWord.at} />
            </div>
            <Excerpt text={lastWord.text} />
          </>
        )}
      </div>
    </section>
  );
}
