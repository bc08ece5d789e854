import { t } from '@vscode/l10n';
import type { VNode } from 'preact';
import { useEffect, useMemo, useState, type Dispatch, type StateUpdater } from 'preact/hooks';
import type { Row } from '../../src/features/queue/ticket';
import { useDraft, useSaved } from '../frame/page';
import { TextInput } from '../frame/text-input';
import { Button, Checkbox, Dropdown } from '../frame/toolkit';
import { anyOwner, columnsOf, lanesOf, passes, type Filter } from './arrange';
import { nameLabel } from './card';
import { Columns } from './columns';
import { DetailPane } from './detail';
import type { BoardProps } from './main';
import { LastMove, useMoves } from './moves';
import { NewTicket } from './new-ticket';

interface TicketsProps extends BoardProps {
  /** The file of the ticket in the pane, or `newTicket`. */
  opened: string | undefined;
  onOpen: Dispatch<StateUpdater<string | undefined>>;
}

/** In place of a file, for the ticket that is being written. */
const newTicket = '';

export function Tickets({ state, send, opened, onOpen }: TicketsProps): VNode {
  const { rows, desks } = state;
  const [text, setText] = useSaved('search', '');
  const [filter, setFilter] = useSaved<Filter>('filter', { owner: anyOwner, show: 'all' });
  const [hasLanes, setHasLanes] = useSaved('lanes', false);
  const [cursor, setCursor] = useState(opened);
  const [added, setAdded] = useState<string>();
  const [typedTitle, setTypedTitle] = useState('');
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

  const moves = useMoves(send, (file, from) => {
    // The card moves before the reply, and so may the user.
    if (from === undefined) setCursor(file);
    else if (file !== from) onOpen((now) => (now === from ? file : now));
  });

  const newOwner = names.find((name) => name === filter.owner);
  /** Lifts the filters that would hide the new card, and brings it into view. */
  const showNew = (file: string, owner: string | undefined): void => {
    setText('');
    setFilter({ owner: owner === filter.owner ? owner : anyOwner, show: 'all' });
    setCursor(file);
    setAdded(file);
  };
  const writeMore = (title: string): void => {
    setTypedTitle(title);
    onOpen(newTicket);
  };
  const close = (): void => {
    setTypedTitle('');
    onOpen(undefined);
  };

  return (
    <>
      <div class="row wrap toolbar">
        <QuickAdd send={send} owner={newOwner} onAdded={showNew} onWriteMore={writeMore} />
        <div class="box">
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
      <div class={detail || opened === newTicket ? 'split has-detail' : 'split'}>
        <Columns
          lanes={lanes}
          columns={columns}
          desks={desks}
          send={send}
          cursor={cursor}
          opened={opened}
          // The reply that names a new card may come before the card does.
          added={rows.find(({ file }) => file === added)?.file}
          moves={moves}
          onCursor={setCursor}
          onOpen={onOpen}
        />
        <LastMove moves={moves} />
        {opened === newTicket && (
          <NewTicket
            state={state}
            send={send}
            title={typedTitle}
            owner={newOwner}
            onAdded={showNew}
            onClose={close}
          />
        )}
        {detail && (
          <DetailPane
            key={detail.file}
            state={state}
            send={send}
            row={detail}
            columns={columns}
            onMove={(status) => moves.move(detail, { status })}
            onOpen={onOpen}
            onClose={close}
          />
        )}
      </div>
    </>
  );
}

interface QuickAddProps extends Pick<BoardProps, 'send'> {
  owner: string | undefined;
  onAdded: (file: string, owner: string | undefined) => void;
  onWriteMore: (title: string) => void;
}

function QuickAdd({ send, owner, onAdded, onWriteMore }: QuickAddProps): VNode {
  const [title, setTitle] = useDraft('title');
  const add = async (): Promise<void> => {
    if (!title.trim()) return;
    setTitle('');
    const reply = await send('add', { title, owner });
    if (reply.ok) onAdded(reply.value, owner);
    else setTitle((typedSince) => typedSince || title);
  };
  const writeMore = (): void => {
    setTitle('');
    onWriteMore(title);
  };
  return (
    <>
      <div class="box wide">
        <TextInput
          label={t('Add a ticket')}
          placeholder={owner ? t('Add a ticket for {0} (Enter)', owner) : t('Add a ticket (Enter)')}
          value={title}
          onInput={setTitle}
          onSubmit={() => void add()}
        />
      </div>
      <Button secondary onClick={writeMore}>
        {t('New Ticket…')}
      </Button>
    </>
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
