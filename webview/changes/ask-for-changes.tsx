import { t } from '@vscode/l10n';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Reply } from '../../src/editor/pages/contract';
import { useAttached, type SendAttach } from '../attachments/attach';
import { useDraft, useSaved } from '../frame/page';
import { MessageBox } from '../today/message-box';

interface Asking {
  /** What its unsent text is kept under. */
  field: string;
  desk: string;
  send: SendAttach;
  onSend: (text: string) => Promise<Reply>;
  onClose: () => void;
}

/** The box behind Ask for Changes. It stays open through a reload, and comes back with unsent text. */
export function useAskForChanges(asking: Asking): { toggle: () => void; box: VNode | false } {
  const { field, desk, send, onSend, onClose } = asking;
  const [draft] = useDraft(field);
  const { files } = useAttached(field);
  const [isOpen, setOpen] = useSaved(`open:${field}`, draft !== '' || files.length > 0);
  const [wasClicked, setClicked] = useState(false);
  return {
    toggle() {
      setClicked(true);
      setOpen(!isOpen);
    },
    box: isOpen && (
      <MessageBox
        {...{ field, send, onSend }}
        autoFocus={wasClicked}
        label={t('What should {0} do differently?', desk)}
        onClose={() => {
          setOpen(false);
          onClose();
        }}
      />
    ),
  };
}
