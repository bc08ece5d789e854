import { t } from '@vscode/l10n';
import type { VNode } from 'preact';
import { needsUser } from '../../src/features/queue/standing';
import type { Row } from '../../src/features/queue/ticket';
import { useDraft } from '../frame/page';
import { TextInput } from '../frame/text-input';
import type { BoardProps } from './main';

interface SendBoxProps {
  /** Names its draft, which outlasts the box. */
  draft: string;
  label: string;
  placeholder: string;
  onSend: (text: string) => Promise<{ ok: boolean }>;
}

/** A line to type in and send with Enter. What could not be sent comes back. */
export function SendBox({ draft, label, placeholder, onSend }: SendBoxProps): VNode {
  const [text, setText] = useDraft(draft);
  const submit = async (): Promise<void> => {
    if (!text.trim()) return;
    setText('');
    if (!(await onSend(text)).ok) setText((typedSince) => typedSince || text);
  };
  return (
    <TextInput
      multiline
      label={label}
      placeholder={placeholder}
      value={text}
      onInput={setText}
      onSubmit={() => void submit()}
    />
  );
}

export function takesReply(row: Row): boolean {
  return row.question !== undefined || (row.status === 'blocked' && needsUser(row));
}

export function ReplyBox({
  row,
  send,
  place,
}: Pick<BoardProps, 'send'> & { row: Row; place: 'card' | 'detail' }): VNode {
  return (
    <SendBox
      draft={`reply:${place}:${row.id}`}
      label={t('Reply to "{0}"', row.title)}
      placeholder={t('Reply (Enter)')}
      onSend={(text) => send('reply', { file: row.file, text })}
    />
  );
}
