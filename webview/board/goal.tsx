import { t } from '@vscode/l10n';
import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { byUrgency, goalsAbove, indexById } from '../../src/features/queue/blocks';
import { lookOfTicket } from '../../src/features/queue/editor/look';
import { indexChildren } from '../../src/features/queue/goals';
import { statusLabel } from '../../src/features/queue/labels';
import type { Row } from '../../src/features/queue/ticket';
import { isClosed } from '../../src/features/queue/vocabulary';
import { Icon } from '../frame/icon';
import { nameLabel } from './card';
import type { BoardProps } from './main';
import { SendBox } from './reply';

interface FamilyProps extends BoardProps {
  row: Row;
  onOpen: (file: string) => void;
}

/** The goal that a ticket is part of, and its own parts. */
export function GoalAndParts({ state: { rows }, send, row, onOpen }: FamilyProps): VNode {
  const { goal, parts } = useMemo(() => {
    const lookUp = indexById(rows);
    return {
      goal: goalsAbove(row, lookUp)[0],
      parts: indexChildren(rows, lookUp)(row).sort(byUrgency),
    };
  }, [rows, row]);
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
      {goal && <h3>{t('Goal')}</h3>}
      {goal && link(goal)}
      {parts.length > 0 && <h3>{t('Parts')}</h3>}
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
