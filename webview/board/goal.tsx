import { t } from '@vscode/l10n';
import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { byUrgency, indexById } from '../../src/features/queue/blocks';
import { lookOfTicket } from '../../src/features/queue/editor/look';
import { indexChildren } from '../../src/features/queue/goals';
import { statusLabel } from '../../src/features/queue/labels';
import type { Row } from '../../src/features/queue/ticket';
import { isClosed } from '../../src/features/queue/vocabulary';
import { Icon } from '../frame/icon';
import { nameLabel } from './card';
import type { BoardProps } from './main';
import { SendBox } from './reply';

interface PartsProps extends BoardProps {
  row: Row;
  onOpen: (file: string) => void;
}

export function Parts({ state: { rows }, send, row, onOpen }: PartsProps): VNode {
  const parts = useMemo(
    () => indexChildren(rows, indexById(rows))(row).sort(byUrgency),
    [rows, row],
  );
  const link = (other: Row): VNode => {
    const { icon, color } = lookOfTicket(other);
    return (
      <button
        key={other.file}
        type="button"
        class="ticket-link row"
        onClick={() => onOpen(other.file)}
      >
        <Icon name={icon} color={color} label={statusLabel(other.status)} />
        <span class="grow ellipsis">{other.title}</span>
        <span class="muted">{nameLabel(other.owner)}</span>
      </button>
    );
  };
  return (
    <>
      {(parts.length > 0 || !isClosed(row)) && <h3>{t('Parts')}</h3>}
      {parts.length > 0 && <div>{parts.map(link)}</div>}
      {!isClosed(row) && (
        <SendBox
          draft={`part:${row.id}`}
          label={t('Add a part')}
          placeholder={t('Add a part (Enter)')}
          onSend={(title) => send('add', { title, parent: row.file })}
        />
      )}
    </>
  );
}
