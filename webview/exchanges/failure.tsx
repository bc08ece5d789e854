import { t } from '@vscode/l10n';
import type { VNode } from 'preact';
import type { Exchange } from '../../src/core/exchange/exchange';
import { canRetry } from '../../src/features/exchanges/editor/look';
import { Icon } from '../frame/icon';
import { Button, IconButton } from '../frame/toolkit';

export interface FailureActions {
  /** It is over and done with, and only stays on the record. */
  isPast?: boolean;
  onRetry?: (id: string) => void;
  onDismiss?: () => void;
}

interface FailureProps extends FailureActions {
  text: string;
  /** As against a stop that the user asked for. */
  isError: boolean;
  /** The message that it befell. */
  exchange?: Exchange;
}

/** Why work ended without an answer, and the way to try again. */
export function Failure(props: FailureProps): VNode {
  const { text, isError, exchange, isPast, onRetry, onDismiss } = props;
  const retry = exchange && onRetry && canRetry(exchange) && (() => onRetry(exchange.id));
  const isRetried = exchange?.retriedAs !== undefined;
  if (isError && !isPast && !isRetried) {
    return (
      <div class="banner error row" role={onDismiss && 'alert'}>
        <span class="grow verbatim">{text}</span>
        {retry && <Button onClick={retry}>{t('Retry')}</Button>}
        {onDismiss && <IconButton icon="close" label={t('Dismiss')} onClick={onDismiss} />}
      </div>
    );
  }
  return (
    <div class="row muted">
      <Icon name={isError ? 'error' : 'debug-stop'} />
      <span class="ellipsis" title={text}>
        {text}
      </span>
      {retry && (
        <button type="button" class="link fixed" onClick={retry}>
          {t('Retry')}
        </button>
      )}
      {isRetried && <span class="fixed">{t('Sent again')}</span>}
    </div>
  );
}
