import { t } from '@vscode/l10n';
import type { ComponentChildren, VNode } from 'preact';
import { exchangeLook, routeOf, stepLook } from '../../src/features/exchanges/editor/look';
import type { Exchange } from '../../src/core/exchange/exchange';
import { duration } from '../frame/format';
import { Icon } from '../frame/icon';
import { Markdown } from '../frame/markdown';
import { RelativeTime } from '../frame/time';
import { Button } from '../frame/toolkit';
import { Failure, type FailureActions } from './failure';
import './exchange-card.css';

interface ExchangeCardProps extends FailureActions {
  exchange: Exchange;
  onWithdraw?: () => void;
  /** Shown at the end of its heading. */
  children?: ComponentChildren;
}

/** A question, how far it has come, and its answer or why there is none. */
export function ExchangeCard(props: ExchangeCardProps): VNode {
  const { exchange, onWithdraw, children, ...actions } = props;
  const { id, state, question, answer, reason = '', stopped, at } = exchange;
  const { icon, color, label } = exchangeLook(exchange);
  const steps = (['queued', 'delivered', 'answered', 'returned', 'failed'] as const).flatMap(
    (step) => {
      const time = at[step];
      return time === undefined ? [] : `${stepLook(step).label} +${duration(time - at.queued)}`;
    },
  );

  return (
    <section class="exchange card stack" aria-label={routeOf(exchange)} data-id={id} tabIndex={-1}>
      <div class="row wrap">
        <strong>{routeOf(exchange)}</strong>
        <span class="row tight grow" title={steps.join('\n')}>
          <Icon name={icon} color={color} />
          {label}
          {at.returned !== undefined && (
            <span class="muted">{duration(at.returned - at.queued)}</span>
          )}
        </span>
        <RelativeTime at={at.queued} />
        {onWithdraw && state === 'queued' && (
          <Button secondary onClick={onWithdraw}>
            {t('Withdraw')}
          </Button>
        )}
        {children}
      </div>
      <div class="verbatim">{question}</div>
      {answer !== null && (
        <div class="answer">
          <Markdown text={answer} />
        </div>
      )}
      {state === 'failed' && (
        <Failure text={reason} isError={!stopped} exchange={exchange} {...actions} />
      )}
    </section>
  );
}
