import { t } from '@vscode/l10n';
import type { VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import type { Contract } from '../../src/editor/pages/contract';
import type { Change, ChangedFile } from '../../src/features/changes/change';
import type { changeRequests, ChangeAction } from '../../src/features/changes/operations';
import { countText, stateText } from '../../src/features/changes/wording';
import type { SendAttach } from '../attachments/attach';
import { focusWithinPage } from '../frame/focus';
import { Icon } from '../frame/icon';
import type { Send } from '../frame/page';
import { RelativeTime } from '../frame/time';
import { Button, IconButton } from '../frame/toolkit';
import { useAskForChanges } from './ask-for-changes';
import './change-card.css';

const firstFiles = 6;

const looks: Record<ChangedFile['change'], { name: string; color: string }> = {
  added: { name: 'diff-added', color: 'charts.green' },
  edited: { name: 'diff-modified', color: 'charts.blue' },
  removed: { name: 'diff-removed', color: 'charts.red' },
};

type SendChange = Send<Omit<Contract, 'requests'> & { requests: typeof changeRequests }>;

interface ChangeCardProps {
  change: Change;
  /** Tells it from the other changes of its ticket. */
  name?: string;
  send: SendChange & SendAttach;
}

/** "3 files changed", with Review, Undo and Ask for Changes. */
export function ChangeCard({ change, name, send }: ChangeCardProps): VNode {
  const { id, desk, files, undoneBy } = change;
  const [limit, setLimit] = useState(firstFiles);
  const card = useRef<HTMLElement>(null);
  const { toggle, box } = useAskForChanges({
    ...{ field: `changes:${id}`, desk, send },
    onSend: (comment) => send('askForChanges', { change: id, comment }),
    onClose: () => focusWithinPage(card.current),
  });
  const onAct = (action: ChangeAction): void => void send('actOnChange', action);
  const act = (action: ChangeAction['action'], file?: string) => () =>
    onAct({ action, change: id, file });
  return (
    <section class="change-card" aria-label={countText(files.length)} ref={card} tabIndex={-1}>
      <div class="row heading">
        <Icon name="diff-multiple" />
        {name && <b>{name}</b>}
        <button type="button" class="link" onClick={act('review')}>
          {countText(files.length)}
        </button>
        <RelativeTime at={change.at} />
        <span class="grow" />
        {files.some(({ undone }) => !undone) && (
          <Button secondary onClick={act('undo')}>
            {t('Undo')}
          </Button>
        )}
        {undoneBy && (
          <Button secondary onClick={() => onAct({ action: 'undo', change: undoneBy })}>
            {t('Redo')}
          </Button>
        )}
        <Button secondary onClick={toggle}>
          {t('Ask for Changes')}
        </Button>
      </div>
      <ul>
        {files.slice(0, limit).map((file) => (
          <li key={file.path} class={file.undone ? 'row undone' : 'row'}>
            <Icon {...looks[file.change]} />
            <button
              type="button"
              class="link ellipsis"
              title={file.path}
              onClick={act('review', file.path)}
            >
              {file.path}
            </button>
            <span class="grow muted state">{stateText(file)}</span>
            {!file.undone && (
              <IconButton
                icon="discard"
                label={t('Undo {0}', file.path)}
                onClick={act('undo', file.path)}
              />
            )}
          </li>
        ))}
      </ul>
      {files.length > limit && (
        <button type="button" class="link" onClick={() => setLimit(limit * 20)}>
          {t('Show more files')}
        </button>
      )}
      {box}
    </section>
  );
}
