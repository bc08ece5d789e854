import { t } from '@vscode/l10n';
import type { VNode } from 'preact';
import { useEffect, useMemo, useState } from 'preact/hooks';
import { statusLabel } from '../../src/features/queue/labels';
import type { Row } from '../../src/features/queue/ticket';
import { useDraft, useSaved } from '../frame/page';
import { TextInput } from '../frame/text-input';
import { Checkbox, Dropdown } from '../frame/toolkit';
import { anyOwner, columnsOf, lanesOf, passes, type Filter } from './arrange';
import { nameLabel } from './card';
import { Columns } from './columns';
import { DetailPane } from './detail';
import type { BoardProps } from './main';

interface TicketsProps extends BoardProps {
  /** The file of the ticket in the detail pane. */
  opened: string | undefined;
  onOpen: (file: string | undefined) => void;
}

export type Changes = Partial<Record<'status' | 'owner' | 'priority' | 'due', string>>;

export function Tickets({ state, send, opened, onOpen }: TicketsProps): VNode {
  const { rows, desks } = state;
  const [text, setText] = useSaved('search', '');
  const [filter, setFilter] = useSaved<Filter>('filter', { owner: anyOwner, show: 'all' });
  const [hasLanes, setHasLanes] = useSaved('lanes', false);
  const [cursor, setCursor] = useState(opened);
  const [announcement, announce] = useState('');
  const found = useSearch(text, rows, send);

  const names = desks.map(({ name }) => name);
  const owners = useMemo(() => {
    // The chosen owner stays a choice after their last ticket has gone.
    const all = new Set([...names, ...rows.map(({ owner }) => owner ?? ''), filter.owner]);
    return [...all].filter((owner) => owner !== '' && owner !== anyOwner);
  }, [rows, names.join(), filter.owner]);
  const columns = useMemo(() => columnsOf(rows), [rows]);
  const lanes = useMemo(() => {
    const shown = rows.filter((row) => passes(row, filter) && (found?.has(row.file) ?? true));
    const isNarrowed = found !== undefined || filter.owner !== anyOwner || filter.show !== 'all';
    return lanesOf(shown, columns, hasLanes ? (isNarrowed ? [] : names) : undefined);
  }, [rows, filter, found, hasLanes, names.join()]);
  const detail = rows.find(({ file }) => file === opened);

  const change = async (row: Row, changes: Changes): Promise<void> => {
    setCursor(row.file);
    const reply = await send('change', { file: row.file, ...changes });
    if (!reply.ok) return;
    // A status folder renames the file. The card moves before this reply, and so may the user.
    if (reply.value !== row.file) {
      setCursor((now) => (now === row.file ? reply.value : now));
      if (opened === row.file) onOpen(reply.value);
    }
    if (changes.status) announce(t('Moved "{0}" to {1}.', row.title, statusLabel(changes.status)));
  };

  const newOwner = names.find((name) => name === filter.owner);
  const showNew = (): void => {
    setText('');
    setFilter({ owner: newOwner ?? anyOwner, show: 'all' });
  };

  return (
    <>
      <div class="row wrap toolbar">
        <QuickAdd send={send} owner={newOwner} onAdd={showNew} />
        <div class="field">
          <TextInput
            label={t('Search tickets')}
            value={text}
            onInput={setText}
            onEscape={() => setText('')}
          />
        </div>
        <Dropdown
          label={t('Filter by owner')}
          value={filter.owner}
          options={[
            { value: anyOwner, label: t('Any owner') },
            { value: '', label: t('No owner') },
            ...owners.map((owner) => ({ value: owner, label: nameLabel(owner) })),
          ]}
          onChange={(owner) => setFilter({ ...filter, owner })}
        />
        <Dropdown
          label={t('Show')}
          value={filter.show}
          options={[
            { value: 'all', label: t('All tickets') },
            { value: 'goals', label: t('Goals') },
            { value: 'late', label: t('Late') },
            { value: 'urgent', label: t('Urgent or high') },
            { value: 'blocked', label: t('Blocked') },
            { value: 'needs-user', label: t('Waiting for you') },
            { value: 'unverified', label: t('Done, unverified') },
          ]}
          onChange={(show) => setFilter({ ...filter, show })}
        />
        <Checkbox checked={hasLanes} onChange={setHasLanes}>
          {t('Lanes by desk')}
        </Checkbox>
      </div>
      {rows.length === 0 && (
        <p class="muted hint">
          {t('No tickets yet. Add one above, or put a Markdown file in {0}.', `${state.root}/`)}
        </p>
      )}
      <div class={detail ? 'split has-detail' : 'split'}>
        <Columns
          lanes={lanes}
          columns={columns}
          desks={desks}
          send={send}
          cursor={cursor}
          opened={opened}
          onCursor={setCursor}
          onOpen={onOpen}
          onChange={(row, changes) => void change(row, changes)}
        />
        {detail && (
          <DetailPane
            key={detail.file}
            state={state}
            send={send}
            row={detail}
            columns={columns}
            onChange={(changes) => change(detail, changes)}
            onOpen={onOpen}
            onClose={() => onOpen(undefined)}
          />
        )}
      </div>
      <p class="unseen" role="status">
        {announcement}
      </p>
    </>
  );
}

interface QuickAddProps extends Pick<BoardProps, 'send'> {
  owner: string | undefined;
  /** Lifts the filters that would hide the new card. */
  onAdd: () => void;
}

function QuickAdd({ send, owner, onAdd }: QuickAddProps): VNode {
  const [title, setTitle] = useDraft('title');
  const add = async (): Promise<void> => {
    if (!title.trim()) return;
    setTitle('');
    onAdd();
    const reply = await send('add', { title, owner });
    if (!reply.ok) setTitle((typedSince) => typedSince || title);
  };
  return (
    <div class="field wide">
      <TextInput
        label={t('Add a ticket')}
        placeholder={owner ? t('Add a ticket for {0} (Enter)', owner) : t('Add a ticket (Enter)')}
        value={title}
        onInput={setTitle}
        onSubmit={() => void add()}
      />
    </div>
  );
}

/** The files that match. The editor searches, since the page does not hold the tickets' text. */
function useSearch(text: string, rows: Row[], send: BoardProps['send']): Set<string> | undefined {
  const [found, setFound] = useState<Set<string>>();
  useEffect(() => {
    if (!text.trim()) {
      setFound(undefined);
      return;
    }
    let isCurrent = true;
    const timer = setTimeout(() => {
      void send('search', { text }).then((reply) => {
        if (isCurrent && reply.ok) setFound(new Set(reply.value));
      });
    }, 60);
    return () => {
      isCurrent = false;
      clearTimeout(timer);
    };
  }, [text, rows]);
  return found;
}
