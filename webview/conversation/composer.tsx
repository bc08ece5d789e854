import { t } from '@vscode/l10n';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Overview } from '../../src/features/conversation/editor/contract';
import { Attach, useAttached, withAttachments } from '../attachments/attach';
import { useDraft } from '../frame/page';
import { TextInput } from '../frame/text-input';
import { Button } from '../frame/toolkit';
import { Activity, canStop } from './activity';
import type { Send } from './send';
import { SlashMenu } from './slash-menu';

interface ComposerProps {
  overview: Overview;
  send: Send;
  /** Tells whether the message is safely stored. With `now`, a working desk reads it at once. */
  onSend: (text: string, now: boolean) => Promise<boolean>;
}

/** The input box. What was typed stays in it, even if the tab is closed, until it has been sent. */
export function Composer({ overview, send, onSend }: ComposerProps): VNode {
  const { status, description, restricted } = overview;
  const [draft, setDraft] = useDraft('draft');
  const [isSending, setSending] = useState(false);
  const attached = useAttached('draft');
  const message = withAttachments(draft, attached.files);
  const canSend = !isSending && !attached.isAdding && message.trim() !== '';

  const isBusy = status.queued > 0 || !['asleep', 'idle', 'failed'].includes(status.state);

  const submit = (now: boolean): void => {
    if (!canSend) return;
    setSending(true);
    void onSend(message, now).then((isSent) => {
      // The user may have typed on meanwhile.
      if (isSent) setDraft((all) => (all.startsWith(draft) ? all.slice(draft.length) : all));
      if (isSent) attached.change((all) => all.filter((file) => !attached.files.includes(file)));
      setSending(false);
    });
  };

  const [footer, setFooter] = useState<HTMLElement | null>(null);
  const stop = (): void => {
    if (canStop(status)) void send('act', { action: 'interrupt' });
  };

  const note = restricted
    ? t('Restricted Mode: you can look, but nothing runs or changes.')
    : description === undefined
      ? t('The team no longer has this desk.')
      : status.state === 'in-terminal' &&
        t('This conversation is open in a terminal. Messages wait until it is closed.');

  return (
    <footer class="page stack" ref={setFooter}>
      <Activity status={status} onStop={stop} />
      {note && <span class="muted">{note}</span>}
      <Attach send={send} attached={attached}>
        <SlashMenu box={footer?.querySelector('textarea')} {...{ draft, setDraft, send }} />
        <div class="row">
          <TextInput
            multiline
            autoFocus
            label={t('Message {0}', status.name)}
            placeholder={t('Message {0}. Type / for commands, @ for files', status.name)}
            onEscape={stop}
            value={draft}
            onInput={setDraft}
            onSubmit={({ altKey }) => submit(!altKey)}
          />
          <Button
            disabled={!canSend}
            onClick={() => submit(true)}
            title={t('Enter sends; Shift+Enter starts a new line')}
          >
            {isBusy ? t('Send Now') : t('Send')}
          </Button>
          {isBusy && (
            <Button
              secondary
              disabled={!canSend}
              onClick={() => submit(false)}
              title={t('The desk reads it after its current work (Alt+Enter)')}
            >
              {t('Send After')}
            </Button>
          )}
        </div>
      </Attach>
    </footer>
  );
}
