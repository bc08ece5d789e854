import { t } from '@vscode/l10n';
import type { VNode } from 'preact';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Detail } from '../../src/features/queue/editor/contract';
import { priorityLabel, statusLabel } from '../../src/features/queue/labels';
import { theUser, type Row } from '../../src/features/queue/ticket';
import { isClosed, priorities } from '../../src/features/queue/vocabulary';
import { ChangeCard } from '../changes/change-card';
import { ExchangeCard } from '../exchanges/exchange-card';
import { focusWithinPage } from '../frame/focus';
import { Markdown } from '../frame/markdown';
import { Button, Dropdown, IconButton } from '../frame/toolkit';
import { GoalProgress, nameLabel, Remarks } from './card';
import { GoalAndParts } from './goal';
import { ReplyBox, SendBox, takesReply } from './reply';
import type { BoardProps } from './main';
import type { Changes } from './tickets';

interface DetailProps extends BoardProps {
  row: Row;
  columns: string[];
  onChange: (changes: Changes) => Promise<void>;
  onOpen: (file: string) => void;
  onClose: () => void;
}

export function DetailPane(props: DetailProps): VNode {
  const { state, send, row, onClose } = props;
  const { file, check, doneWhen } = row;
  const isSteerable = !isClosed(row) && row.problem === undefined;
  const pane = useRef<HTMLElement>(null);
  const [detail, setDetail] = useState<Detail>();
  // `desks` is sent anew whenever a desk or an exchange moves on.
  useEffect(() => {
    let isCurrent = true;
    void send('read', { file }).then((reply) => {
      if (isCurrent && reply.ok) setDetail(reply.value);
    });
    return () => {
      isCurrent = false;
    };
  }, [row, state.desks]);
  // Before the next paint, or a quick Escape would still go to the card.
  useLayoutEffect(() => focusWithinPage(pane.current), []);

  return (
    <aside
      ref={pane}
      class="detail stack"
      aria-label={t('Ticket')}
      tabIndex={0}
      onKeyDown={({ key }) => key === 'Escape' && onClose()}
    >
      <div class="row">
        <span class="grow muted ellipsis">{[row.id, ...row.labels].join(' · ')}</span>
        {isSteerable && (
          <Button secondary onClick={() => void send('change', { file, paused: !row.paused })}>
            {row.paused ? t('Resume') : t('Pause')}
          </Button>
        )}
        <IconButton
          icon="go-to-file"
          label={t('Open File')}
          onClick={() => void send('open', { file })}
        />
        <IconButton icon="close" label={t('Close')} onClick={onClose} />
      </div>
      <h2 class="verbatim">{row.title}</h2>
      {row.problem === undefined && <Fields {...props} />}
      <GoalProgress row={row} />
      <Remarks row={row} />
      {row.summary !== undefined && <p class="verbatim">{row.summary}</p>}
      {takesReply(row) && <ReplyBox row={row} send={send} place="detail" />}
      {isSteerable && !takesReply(row) && (
        <SendBox
          draft={`amend:${row.id}`}
          label={t('Amend')}
          placeholder={t('Change what is wanted (Enter)')}
          onSend={(note) => send('change', { file, note })}
        />
      )}
      {row.problem === undefined && (
        <GoalAndParts state={state} send={send} row={row} onOpen={props.onOpen} />
      )}
      {detail?.changes.map((change) => (
        <ChangeCard
          key={change.id}
          change={change}
          onAct={(action) => void send('actOnChange', action)}
        />
      ))}
      {doneWhen !== undefined && (
        <>
          <h3>{t('Done when')}</h3>
          <div class="verbatim">{doneWhen}</div>
        </>
      )}
      {check !== undefined && (
        <>
          <h3>{t('Check')}</h3>
          <pre>{check}</pre>
          {(!isClosed(row) || row.proof === 'pending') && (
            <div>
              <Button secondary onClick={() => void send('runCheck', { file })}>
                {t('Run Check and Finish')}
              </Button>
            </div>
          )}
        </>
      )}
      {detail && <Markdown text={detail.body.replace(/^<!--.*-->\r?$/gm, '')} />}
      {detail && detail.exchanges.length > 0 && <h3>{t('Exchanges')}</h3>}
      {detail?.exchanges.map((exchange) => (
        <ExchangeCard key={exchange.id} exchange={exchange}>
          {exchange.answer !== null && (
            <IconButton
              icon="law"
              label={t('Record as Decision')}
              onClick={() => void send('decideFrom', { file, exchange: exchange.id })}
            />
          )}
        </ExchangeCard>
      ))}
    </aside>
  );
}

function Fields({ state, row, columns, onChange }: DetailProps): VNode {
  // After a refused change, drawing again puts the dropdown back.
  const [, redraw] = useState({});
  const field = (
    key: keyof Changes,
    label: string,
    values: readonly string[],
    labelOf: (value: string) => string,
  ): VNode => {
    const value = row[key] ?? '';
    return (
      <>
        <span class="muted">{label}</span>
        <Dropdown
          label={label}
          value={value}
          options={[...new Set([...values, value])].map((one) => ({
            value: one,
            label: labelOf(one),
          }))}
          onChange={(chosen) => void onChange({ [key]: chosen }).then(() => redraw({}))}
        />
      </>
    );
  };
  const saveDue = ({
    currentTarget: { value: due },
  }: {
    currentTarget: HTMLInputElement;
  }): void => {
    if (due !== (row.due ?? '')) void onChange({ due });
  };
  const owners = ['', theUser, ...state.desks.map(({ name }) => name)];
  return (
    <div class="fields">
      {field(
        'status',
        t('Status'),
        columns.filter((status) => status !== 'broken'),
        statusLabel,
      )}
      {field('owner', t('Owner'), owners, nameLabel)}
      {field('priority', t('Priority'), priorities, (value) =>
        priorityLabel(value as Row['priority']),
      )}
      <span class="muted">{t('Due')}</span>
      <input
        key={row.due}
        type="date"
        class="text-input"
        aria-label={t('Due')}
        defaultValue={row.due}
        // While a year is being typed, each digit makes a date of its own.
        onBlur={saveDue}
        onKeyDown={(event) => event.key === 'Enter' && saveDue(event)}
      />
    </div>
  );
}
