import { t } from '@vscode/l10n';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Reply } from '../../src/editor/pages/contract';
import { Attach, useAttached, withAttachments, type SendAttach } from '../attachments/attach';
import { useDraft } from '../frame/page';
import { TextInput } from '../frame/text-input';
import { Button } from '../frame/toolkit';

interface MessageBoxProps {
  /** What its unsent text is kept under. */
  field: string;
  send: SendAttach;
  label: string;
  placeholder?: string;
  autoFocus?: boolean;
  onSend: (text: string) => Promise<Reply>;
  /** Called once the text is sent, and at Escape. */
  onClose?: () => void;
}

/** What was typed stays in it, even if the tab is closed, until it has been sent. */
export function MessageBox({ field, send, onSend, onClose, ...input }: MessageBoxProps): VNode {
  const [draft, setDraft] = useDraft(field);
  const [isSending, setSending] = useState(false);
  const attached = useAttached(field);
  const message = withAttachments(draft, attached.files);
  const canSend = !isSending && !attached.isAdding && message.trim() !== '';

  const submit = (): void => {
    if (!canSend) return;
    setSending(true);
    // The card that holds this box may be gone before the reply comes, so the draft is cleared first.
    setDraft('');
    attached.change(() => []);
    void onSend(message).then(({ ok }) => {
      setSending(false);
      if (ok) return onClose?.();
      setDraft((typedSince) => draft + typedSince);
      attached.change((addedSince) => [...new Set([...attached.files, ...addedSince])]);
    });
  };

  return (
    <Attach send={send} attached={attached}>
      <div class="message-box row">
        <TextInput
          {...input}
          multiline
          value={draft}
          onInput={setDraft}
          onSubmit={submit}
          onEscape={onClose}
        />
        <Button
          disabled={!canSend}
          onClick={submit}
          title={t('Enter sends; Shift+Enter starts a new line')}
        >
          {t('Send')}
        </Button>
      </div>
    </Attach>
  );
}
