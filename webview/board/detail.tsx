import { t } from '@vscode/l10n';
import type { VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import type { Detail } from '../../src/editor/queue/contract';
import type { Exchange } from '../../src/exchange/exchange';
import { priorityLabel, statusLabel } from '../../src/queue/labels';
import { theUser, type Row } from '../../src/queue/ticket';
import { isClosed, priorities } from '../../src/queue/vocabulary';
import { Markdown } from '../frame/markdown';
import { RelativeTime } from '../frame/time';
import { Button, Dropdown, IconButton } from '../frame/toolkit';
import { Remarks } from './card';
import type { BoardProps } from './main';
import type { Changes } from './tickets';

interface DetailProps extends BoardProps {
  row: Row;
  columns: string[];
  onChange: (changes: Changes) => Promise<void>;
  onClose: () => void;
}

export function DetailPane(props: DetailProps): VNode {
  const { state, send, row, onClose } = props;
  const { file, check, doneWhen } = row;
  const pane = useRef<HTMLElement>(null);
  const [detail, setDetail] = useState<Detail>();
  // `desks` is sent anew whenever a desk or an exchange moves on.
  useEffect(() => {
    void send('read', { file }).then((reply) => {
      if (reply.ok) setDetail(reply.value);
    });
  }, [row, state.desks]);
  useEffect(() => pane.current?.focus(), []);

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
        <IconButton
          icon="go-to-file"
          label={t('Open File')}
          onClick={() => void send('open', { file })}
        />
        <IconButton icon="close" label={t('Close')} onClick={onClose} />
      </div>
      <h2 class="verbatim">{row.title}</h2>
      {row.problem === undefined && <Fields {...props} />}
      <Remarks row={row} />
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
        <ExchangeCard
          key={exchange.id}
          exchange={exchange}
          onDecide={() => void send('decideFrom', { file, exchange: exchange.id })}
        />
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
  const owners = ['', theUser, ...state.desks.map(({ name }) => name)];
  const ownerLabel = (name: string): string =>
    name === theUser ? t('you') : name || t('No owner');
  return (
    <div class="fields">
      {field(
        'status',
        t('Status'),
        columns.filter((status) => status !== 'broken'),
        statusLabel,
      )}
      {field('owner', t('Owner'), owners, ownerLabel)}
      {field('priority', t('Priority'), priorities, (value) =>
        priorityLabel(value as Row['priority']),
      )}
    </div>
  );
}

function ExchangeCard(props: { exchange: Exchange; onDecide: () => void }): VNode {
  const { from, to, question, answer, reason, at } = props.exchange;
  return (
    <article class="card stack">
      <div class="row">
        <span class="grow ellipsis">
          {from} → {to}
        </span>
        <RelativeTime at={at.queued} />
        {answer !== null && (
          <IconButton icon="law" label={t('Record as Decision')} onClick={props.onDecide} />
        )}
      </div>
      <div class="verbatim muted">{question}</div>
      {answer === null ? <em>{reason ?? t('still open')}</em> : <Markdown text={answer} />}
    </article>
  );
}
