import { t } from '@vscode/l10n';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { versionText } from '../../src/features/changes/wording';
import type { Detail } from '../../src/features/queue/editor/contract';
import type { Row } from '../../src/features/queue/ticket';
import { Attach, useAttached, withAttachments } from '../attachments/attach';
import { ChangeCard } from '../changes/change-card';
import { ExchangeCard } from '../exchanges/exchange-card';
import { Markdown } from '../frame/markdown';
import { useDraft } from '../frame/page';
import { TextInput } from '../frame/text-input';
import { RelativeTime } from '../frame/time';
import { Button, IconButton } from '../frame/toolkit';
import { nameLabel } from './card';
import type { BoardProps } from './main';

type ActivityProps = Pick<BoardProps, 'send'> & { row: Row };

const shownAtFirst = 20;

/** What has been changed, asked and said for a ticket. */
export function Activity({ send, row, detail }: ActivityProps & { detail: Detail }): VNode {
  const { changes, exchanges, log } = detail;
  const [showsAll, setShowsAll] = useState(false);
  const skipped = showsAll ? 0 : Math.max(0, log.length - shownAtFirst);
  return (
    <>
      {changes.map((change, index) => (
        <ChangeCard
          key={change.id}
          change={change}
          name={versionText(index, changes.length)}
          send={send}
        />
      ))}
      {exchanges.length > 0 && <h3>{t('Exchanges')}</h3>}
      {exchanges.map((exchange) => (
        <ExchangeCard key={exchange.id} exchange={exchange}>
          {exchange.answer !== null && (
            <IconButton
              icon="law"
              label={t('Record as Decision')}
              onClick={() => void send('decideFrom', { file: row.file, exchange: exchange.id })}
            />
          )}
        </ExchangeCard>
      ))}
      <h3>{t('Comments')}</h3>
      {skipped > 0 && (
        <button type="button" class="link" onClick={() => setShowsAll(true)}>
          {t('{0} more', skipped)}
        </button>
      )}
      {log.slice(skipped).map(({ at, by, text }, index) => {
        const time = Date.parse(at.replace(' ', 'T'));
        return (
          <article key={skipped + index} class="comment">
            <div class="row">
              <b>{nameLabel(by)}</b>
              {Number.isFinite(time) && <RelativeTime at={time} />}
            </div>
            <Markdown text={text} />
          </article>
        );
      })}
      <CommentBox send={send} row={row} />
    </>
  );
}

/** A desk at work on the ticket reads a comment before its next step. */
function CommentBox({ send, row }: ActivityProps): VNode {
  const [text, setText] = useDraft(`amend:${row.id}`);
  const attached = useAttached(`amend:${row.id}`);
  const submit = async (): Promise<void> => {
    const { files } = attached;
    const note = withAttachments(text, files);
    if (!note.trim() || attached.isAdding) return;
    setText('');
    attached.change(() => []);
    if ((await send('change', { id: row.file, note })).ok) return;
    setText((typedSince) => typedSince || text);
    attached.change((addedSince) => [...files, ...addedSince]);
  };
  return (
    <Attach send={send} attached={attached}>
      <div class="row comment-box">
        <TextInput
          multiline
          label={t('Comment or amend')}
          placeholder={t('Comment, or change what is wanted')}
          value={text}
          onInput={setText}
          onSubmit={() => void submit()}
        />
        <Button secondary onClick={() => void submit()}>
          {t('Send')}
        </Button>
      </div>
    </Attach>
  );
}
