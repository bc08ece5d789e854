import { t } from '@vscode/l10n';
import type { VNode } from 'preact';
import type { Entry, MessageCard } from '../../src/core/desk/entry';
import type { Appearance } from '../../src/editor/desk-look';
import { nameOf, splitAttachments } from '../../src/features/attachments/links';
import { senderLabel } from '../../src/features/exchanges/editor/look';
import { withHiddenShown } from '../../src/features/today/editor/summary';
import { FileLink } from '../frame/file-links';
import { Fold } from '../frame/fold';
import { Icon } from '../frame/icon';
import { Markdown } from '../frame/markdown';
import { RelativeTime } from '../frame/time';
import { RecalledPassages } from './recalled';
import type { Send } from './send';

interface MessageProps {
  entry: Entry & { kind: 'message' };
  send: Send;
}

/** A message to the desk. Of one that was written for the model, the card comes first. */
export function Message({ entry: { from, text, card, at, recalled }, send }: MessageProps): VNode {
  const { icon, label } = card ? cardAppearance(card.kind) : senderLook(from);
  if (card && !card.items) {
    return (
      <p class="chore row muted">
        <Icon name={icon} />
        <span class="grow">{label}</span>
        <RelativeTime at={at} />
      </p>
    );
  }
  return (
    <div class="message stack">
      <div class="row">
        <Icon name={icon} />
        <strong class="grow">{label}</strong>
        <RelativeTime at={at} />
      </div>
      {card?.items ? (
        <>
          {card.items.map((item, index) => (
            <Item key={index} item={item} send={send} />
          ))}
          <Fold class="quiet" summary={t('What the desk was told')}>
            <pre>{text}</pre>
          </Fold>
        </>
      ) : from === 'office' ? (
        <Markdown text={text} />
      ) : (
        <Typed text={text} />
      )}
      {recalled && <RecalledPassages recalled={recalled} />}
    </div>
  );
}

/** Words as they were typed, and the files that came with them. */
function Typed(props: { text: string }): VNode {
  const { text, files } = splitAttachments(props.text);
  return (
    <>
      {text && <div class="verbatim">{text}</div>}
      {files.length > 0 && (
        <div class="row wrap">
          {files.map((file) => (
            <span key={file} class="row tight" title={file}>
              <Icon name="attach" />
              <FileLink path={file}>{nameOf(file)}</FileLink>
            </span>
          ))}
        </div>
      )}
    </>
  );
}

type ItemProps = Pick<MessageProps, 'send'> & { item: NonNullable<MessageCard['items']>[number] };

function Item({ item: { title, ticket, text, doneWhen, action, file }, send }: ItemProps): VNode {
  return (
    <>
      {ticket === undefined ? (
        title !== undefined && <div class="verbatim">{title}</div>
      ) : (
        <button
          type="button"
          class="link verbatim"
          title={t('Show on Board')}
          onClick={() => void send('showTicket', { file: ticket })}
        >
          {title}
        </button>
      )}
      {text?.trim() && <Markdown text={text} />}
      {file !== undefined && (
        <div>
          <FileLink path={file} />
        </div>
      )}
      {action !== undefined && <pre>{withHiddenShown(action)}</pre>}
      {doneWhen !== undefined && (
        <div class="verbatim">
          <span class="muted">{t('Done when')}:</span> {doneWhen}
        </div>
      )}
    </>
  );
}

function senderLook(from: string): Appearance {
  return { icon: from === 'user' ? 'account' : 'mail', label: senderLabel(from) };
}

function cardAppearance(kind: MessageCard['kind']): Appearance {
  return {
    ticket: { icon: 'issues', label: t('New ticket') },
    'ticket-amended': { icon: 'edit', label: t('The ticket was changed') },
    'tickets-ended': { icon: 'checklist', label: t('How its tickets ended') },
    'ticket-resumed': { icon: 'issue-reopened', label: t('Back to a ticket') },
    'ticket-unfinished': { icon: 'bell', label: t('Reminded: the ticket is not finished') },
    'check-failed': { icon: 'warning', label: t("Reminded: the ticket's check failed") },
    routing: { icon: 'type-hierarchy-sub', label: t('Asked to find an owner') },
    handoff: { icon: 'notebook', label: t('Asked to update its handoff') },
    compaction: { icon: 'fold', label: t('Asked to compact the conversation') },
    'limit-lifted': { icon: 'debug-continue', label: t('The limit is lifted, and work goes on') },
    'gate-review': { icon: 'shield', label: t("Asked to review another desk's request") },
    'push-approved': { icon: 'shield', label: t('Told that its push is approved') },
    job: { icon: 'run-all', label: t('Job') },
    delegation: { icon: 'export', label: t('Outcome of a delegation') },
    'round-trip': { icon: 'arrow-swap', label: t('Asked to test a round trip') },
  }[kind];
}
