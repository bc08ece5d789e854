import './archive.css';
import { t } from '@vscode/l10n';
import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Hit } from '../../src/features/archive/hits';
import type { archivePage } from '../../src/features/archive/editor/contract';
import type { ArchiveStatus } from '../../src/features/archive/operations';
import { showPage, useSaved, type PageProps } from '../frame/page';
import { Button } from '../frame/toolkit';
import { Filters, type Choices } from './filters';
import { HitRow } from './hit';
import { Storage } from './storage';

const pageSize = 50;
const maxHits = 1000;
const typingPauseMs = 200;

function Archive({ state, send }: PageProps<typeof archivePage>): VNode {
  const [choices, setChoices] = useSaved<Choices>('choices', {
    text: '',
    who: state.desk ?? '',
    role: '',
    since: '',
    everywhere: false,
  });
  const [limit, setLimit] = useState(pageSize);
  const [hits, setHits] = useState<Hit[]>();
  const [hasFailed, setFailed] = useState(false);
  const [status, setStatus] = useState<ArchiveStatus>();
  const [changes, setChanges] = useState(0);
  const hasWords = /[^\s"“”]/.test(choices.text);

  useEffect(() => {
    void send('status', {}).then((reply) => reply.ok && setStatus(reply.value));
  }, [changes]);

  useEffect(() => {
    if (!hasWords) {
      setHits(undefined);
      return;
    }
    let isCurrent = true;
    const { text, everywhere, who, role, since } = choices;
    const filters = { who: who || undefined, role: role || undefined, since: since || undefined };
    const timer = setTimeout(() => {
      void send('search', { text, everywhere, limit, ...filters }).then((reply) => {
        if (!isCurrent) return;
        setHits(reply.ok ? reply.value : undefined);
        setFailed(!reply.ok);
      });
    }, typingPauseMs);
    return () => {
      isCurrent = false;
      clearTimeout(timer);
    };
  }, [choices, limit, changes]);

  return (
    <div class="page stack">
      <h1>{t('Archive')}</h1>
      <Filters
        choices={choices}
        desks={state.desks}
        hasOtherProjects={status !== undefined && status.everywhere.bytes > status.folder.bytes}
        onChange={(next) => {
          setLimit(pageSize);
          setChoices(next);
        }}
      />
      {status && <Storage status={status} send={send} onChange={() => setChanges(Date.now())} />}
      <p class="muted summary" role="status">
        {hasWords
          ? !hasFailed && summaryOf(hits, limit)
          : t(
              'Find the exact words of any conversation, even after Claude Code has summarised or deleted it.',
            )}
      </p>
      <ul class="hits">
        {hits?.map((hit) => (
          <HitRow key={hit.id} hit={hit} choices={choices} desks={state.desks} send={send} />
        ))}
      </ul>
      {hits?.length === limit && limit < maxHits && (
        <div>
          <Button secondary onClick={() => setLimit(Math.min(limit * 2, maxHits))}>
            {t('Show More')}
          </Button>
        </div>
      )}
    </div>
  );
}

function summaryOf(hits: Hit[] | undefined, limit: number): string {
  if (!hits) return t('Searching…');
  if (hits.length === 0) return t('Nothing found. Try fewer words, or widen the filters.');
  if (hits.length === limit) return t('The best {0} results', limit);
  return hits.length === 1 ? t('1 result') : t('{0} results', hits.length);
}

showPage<typeof archivePage>('archive', Archive);
