import { t } from '@vscode/l10n';
import type { VNode } from 'preact';
import type { Need } from '../../src/core/needs/need';
import { keyOf, needIcons } from '../../src/features/today/editor/summary';
import type { Waiting } from '../../src/features/today/waiting';
import { wantText } from '../../src/features/today/wording';
import { Icon } from '../frame/icon';
import { Button } from '../frame/toolkit';
import { NeedCard } from '../needs/need-card';
import { useFocusAfterAnswer } from './answer-focus';
import { MessageBox } from './message-box';
import { DeskLink, Due, Link, Section, type Send, type TodayProps } from './parts';

/** All that the office asks is shown. Past this many tickets, the board is the better place. */
const maxTickets = 10;

export function Needs({ state: { status, focus }, send }: TodayProps): VNode {
  const { needs } = status;
  const limit = needs.filter((each) => !('file' in each)).length + maxTickets;
  const shown = needs.filter((each, at) => at < limit || keyOf(each) === focus?.id);
  const list = useFocusAfterAnswer();
  return (
    <Section title={t('Needs you')}>
      <div ref={list} class="stack" tabIndex={-1}>
        {needs.length === 0 && (
          <p class="row muted">
            <Icon name="check-all" />
            {t('Nothing needs you.')}
          </p>
        )}
        {shown.map((need) =>
          'file' in need ? (
            <BoardCard key={need.file} waiting={need} send={send} />
          ) : (
            <NeedCard key={need.id} need={need} onAnswer={(answer) => send('answer', answer)}>
              {need.desk && <DeskLink desk={need.desk} send={send} />}
            </NeedCard>
          ),
        )}
        {needs.length > shown.length && (
          <Link onClick={() => send('open', { page: 'queue' })}>
            {t('{0} more on the board', needs.length - shown.length)}
          </Link>
        )}
      </div>
    </Section>
  );
}

/** A ticket or a decision that waits for the user. */
function BoardCard({ waiting, send }: { waiting: Exclude<Waiting, Need>; send: Send }): VNode {
  const { kind, title, file, why } = waiting;
  const ticket = waiting.kind === 'ticket' ? waiting : undefined;
  const wants = ticket?.wants;
  return (
    <section class="need card stack" aria-label={title} data-id={file} tabIndex={-1}>
      <div class="heading row">
        <Icon name={needIcons[kind]} />
        <div class="grow">
          <h3>
            <Link
              class="name"
              onClick={() => send(ticket ? 'showTicket' : 'openDecision', { file })}
            >
              {title}
            </Link>
          </h3>
          <div class="facts-line">
            {ticket?.desk && <span>{ticket.desk}</span>}
            <span>{wantText(waiting)}</span>
            {ticket && <Due of={ticket} />}
          </div>
        </div>
        {(wants === 'task' || wants === 'review') && (
          <Button secondary onClick={() => void send('markDone', { file })}>
            {t('Mark Done')}
          </Button>
        )}
        {waiting.kind === 'decision' && waiting.status !== 'broken' && (
          <>
            <Button secondary onClick={() => void send('settle', { file, as: 'standing' })}>
              {t('Confirm')}
            </Button>
            <Button secondary onClick={() => void send('settle', { file, as: 'withdrawn' })}>
              {t('Withdraw')}
            </Button>
          </>
        )}
      </div>
      {why !== undefined && <p class="verbatim">{why}</p>}
      {(wants === 'stuck' || wants === 'review') && (
        <MessageBox
          send={send}
          field={`reply:${file}`}
          label={wants === 'stuck' ? t('Your answer') : t('Ask for Changes')}
          onSend={(text) => send('reopen', { file, text })}
        />
      )}
    </section>
  );
}
