import { t } from '@vscode/l10n';
import type { ComponentChildren, VNode } from 'preact';
import { useRef } from 'preact/hooks';
import { formatUsd } from '../../src/base/usd';
import type { Reply } from '../../src/editor/pages/contract';
import type { Change } from '../../src/features/changes/change';
import { stateText, versionText } from '../../src/features/changes/wording';
import { authorLabel, proofLabel } from '../../src/features/queue/labels';
import type { Result } from '../../src/features/today/results';
import { useAskForChanges } from '../changes/ask-for-changes';
import { focusWithinPage } from '../frame/focus';
import { dateAndTime } from '../frame/format';
import { Icon } from '../frame/icon';
import { RelativeTime } from '../frame/time';
import { Excerpt } from './excerpt';
import { Link, Section, TicketLink, type Send, type TodayProps } from './parts';

const maxFiles = 3;

export function Results({ state: { status }, send }: TodayProps): VNode {
  const { done, moreDone, since } = status;
  const markSeen = <Link onClick={() => send('markSeen', {})}>{t('Mark as Seen')}</Link>;
  return (
    <Section title={t('Done since you last looked')} aside={done.length > 0 && markSeen}>
      {done.length === 0 && <p class="muted">{t('Nothing since {0}.', dateAndTime(since))}</p>}
      {done.map((result) => (
        <ResultCard key={result.file ?? result.id} result={result} send={send} />
      ))}
      <Link onClick={() => send('showEarlier', {})}>
        {moreDone > 0 ? t('{0} more', moreDone) : t('Show earlier results')}
      </Link>
    </Section>
  );
}

function ResultCard({ result, send }: { result: Result; send: Send }): VNode {
  const { id, title, file, desk, at, proof, costUsd, outcome, changes } = result;
  const card = useRef<HTMLElement>(null);
  const { toggle, box } = useAskForChanges({
    field: `changes:${file ?? changes.at(-1)?.id ?? id}`,
    desk: desk ?? '',
    send,
    onSend: changeRequestFor(result, send),
    onClose: () => focusWithinPage(card.current),
  });
  const isByDesk = changes.length > 0 || (desk !== null && desk !== 'user');
  const askLink = isByDesk && <Link onClick={toggle}>{t('Ask for Changes')}</Link>;

  return (
    <article class="result" aria-label={title} ref={card} tabIndex={-1}>
      {proof === 'verified' ? (
        <Icon name="verified-filled" color="testing.iconPassed" />
      ) : (
        <Icon name={proof === 'undone' ? 'discard' : 'check'} />
      )}
      <div class="grow">
        <h3>{file === undefined ? title : <TicketLink ticket={{ title, file }} send={send} />}</h3>
        <div class="facts-line">
          {desk !== null && <span>{authorLabel(desk)}</span>}
          <span>{proofLabel(proof)}</span>
          {costUsd !== null && costUsd > 0 && <span>{formatUsd(costUsd)}</span>}
          <RelativeTime at={at} />
        </div>
        {outcome && <Excerpt text={outcome} />}
        {changes.map((change, index) => (
          <ChangeLine
            key={change.id}
            change={change}
            name={versionText(index, changes.length)}
            send={send}
          >
            {index === 0 && askLink}
          </ChangeLine>
        ))}
        {changes.length === 0 && askLink && <div class="change row">{askLink}</div>}
        {box}
      </div>
    </article>
  );
}

/** How a comment reaches the desk that did it. */
function changeRequestFor(
  { changes: [change], file, desk }: Result,
  send: Send,
): (text: string) => Promise<Reply> {
  if (change) return (text) => send('askForChanges', { change: change.id, text });
  return (text) =>
    file === undefined ? send('tell', { to: desk ?? '', text }) : send('reopen', { file, text });
}

interface ChangeLineProps {
  change: Change;
  name: string | undefined;
  send: Send;
  children: ComponentChildren;
}

function ChangeLine(props: ChangeLineProps): VNode {
  const { name, send, children } = props;
  const { id: change, files, undoneBy } = props.change;
  return (
    <div class="change row wrap" role={name ? 'group' : undefined} aria-label={name}>
      {name && <span class="muted">{name}</span>}
      {files.slice(0, maxFiles).map((file) => (
        <Link
          key={file.path}
          class={file.undone ? 'file undone' : 'file'}
          title={`${file.path} (${stateText(file)})`}
          onClick={() => send('review', { change, file: file.path })}
        >
          <Icon name="file" />
          <span class="ellipsis">{file.path.split('/').at(-1)}</span>
        </Link>
      ))}
      {files.length > maxFiles && (
        <span class="muted">{t('{0} more', files.length - maxFiles)}</span>
      )}
      <Link onClick={() => send('review', { change })}>{t('Review')}</Link>
      {files.some(({ undone }) => !undone) ? (
        <Link onClick={() => send('undo', { change })}>{t('Undo')}</Link>
      ) : (
        <span class="muted">{t('undone')}</span>
      )}
      {undoneBy && <Link onClick={() => send('undo', { change: undoneBy })}>{t('Redo')}</Link>}
      {children}
    </div>
  );
}
