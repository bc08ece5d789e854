import { t } from '@vscode/l10n';
import type { VNode } from 'preact';
import { lookOf } from '../../src/editor/desk-look';
import type { OpenAsk, ShownSeat } from '../../src/features/org/editor/contract';
import { theUser } from '../../src/features/queue/ticket';
import { StateIcon } from '../frame/icon';

interface Shared {
  asks: OpenAsk[];
  open: (desk: string) => void;
}

/** It grows to the right, a column for each level, so that twenty desks still fit a window. */
export function Chart(props: Shared & { top: ShownSeat[]; shared: ShownSeat[] }): VNode {
  const { top, shared, ...rest } = props;
  return (
    <div class="chart stack">
      <Seats seats={top} {...rest} />
      {shared.length > 0 && (
        <>
          <h3 class="muted">{t('Shared')}</h3>
          <Seats seats={shared} {...rest} />
        </>
      )}
    </div>
  );
}

function Seats({ seats, ...rest }: Shared & { seats: ShownSeat[] }): VNode {
  const leaves = seats.filter(({ reports }) => reports.length === 0);
  const leads = seats.filter(({ reports }) => reports.length > 0);
  return (
    <ul class="seats">
      {leads.map((seat) => (
        <li key={seat.name}>
          <Card seat={seat} {...rest} />
          <Seats seats={seat.reports} {...rest} />
        </li>
      ))}
      {leaves.length > 0 && (
        <li class="leaves">
          {leaves.map((seat) => (
            <Card key={seat.name} seat={seat} {...rest} />
          ))}
        </li>
      )}
    </ul>
  );
}

function Card({ seat, asks, open }: Shared & { seat: ShownSeat }): VNode {
  const { name, role, project, state, detail } = seat;
  const asked = [...new Set(asks.filter(({ from }) => from === name).map(({ to }) => to))];
  const isInExchange = asked.length > 0 || asks.some(({ to }) => to === name);
  const activity =
    asked.length > 0
      ? t('asking {0}', asked.map((to) => (to === theUser ? t('you') : to)).join(', '))
      : [lookOf(state).label, detail].filter(Boolean).join(' · ');
  return (
    <button
      type="button"
      class={isInExchange ? 'seat in-exchange' : 'seat'}
      title={`${name}: ${activity}`}
      onClick={() => open(name)}
    >
      <StateIcon state={state} />
      <span class="name ellipsis">{name}</span>
      <span class="activity muted ellipsis">{activity}</span>
      <span class="role muted ellipsis">{roleLabel(role) ?? project}</span>
    </button>
  );
}

function roleLabel(role: ShownSeat['role']): string | undefined {
  if (role === 'chief') return t('chief');
  if (role === 'lead') return t('lead');
  return role === 'gatekeeper' ? t('gatekeeper') : undefined;
}
