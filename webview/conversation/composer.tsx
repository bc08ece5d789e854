import { t } from '@vscode/l10n';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Overview } from '../../src/features/conversation/editor/contract';
import { useDraft } from '../frame/page';
import { TextInput } from '../frame/text-input';
import { Button } from '../frame/toolkit';

interface ComposerProps {
  overview: Overview;
  /** Tells whether the message is safely stored. */
  onSend: (text: string) => Promise<boolean>;
}

/** The input box. What was typed stays in it, even if the tab is closed, until it has been sent. */
export function Composer({ overview, onSend }: ComposerProps): VNode {
  const { status, description, restricted } = overview;
  const [draft, setDraft] = useDraft('draft');
  const [isSending, setSending] = useState(false);
  const canSend = !isSending && draft.trim() !== '';

  const submit = (): void => {
    if (!canSend) return;
    setSending(true);
    void onSend(draft).then((isSent) => {
      // The user may have typed on meanwhile.
      if (isSent) setDraft((now) => (now.startsWith(draft) ? now.slice(draft.length) : now));
      setSending(false);
    });
  };

  const note = restricted
    ? t('Restricted Mode: you can look, but nothing runs or changes.')
    : description === undefined
      ? t('The team no longer has this desk.')
      : status.state === 'in-terminal' &&
        t('This conversation is open in a terminal. Messages wait until it is closed.');

  return (
    <footer class="page stack">
      {note && <span class="muted">{note}</span>}
      <div class="row">
        <TextInput
          multiline
          autoFocus
          label={t('Message {0}', status.name)}
          value={draft}
          onInput={setDraft}
          onSubmit={submit}
        />
        <Button
          disabled={!canSend}
          onClick={submit}
          title={t('Enter sends; Shift+Enter starts a new line')}
        >
          {t('Send')}
        </Button>
      </div>
    </footer>
  );
}
