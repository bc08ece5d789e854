import { t } from '@vscode/l10n';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { distillPage } from '../../src/features/handoff/editor/contract';
import type { ReviewedBlock } from '../../src/features/handoff/review';
import { count } from '../frame/format';
import { Icon } from '../frame/icon';
import type { Send } from '../frame/page';

type Sender = { send: Send<typeof distillPage> };

const rowHeight = 52;
const spareRows = 10;
/** Markdown's signs for a heading, a list item and bold text. */
const markers = /^\s*(#+|[-*+]( \[[ xX]\])?) +|\*\*/g;

/** Rows have one height, so only those in view need be drawn, of however many thousands. */
export function Blocks({ blocks, send }: { blocks: ReviewedBlock[] } & Sender): VNode {
  const [top, setTop] = useState(0);
  const first = Math.max(0, Math.min(Math.floor(top / rowHeight), blocks.length) - spareRows);
  const shown = blocks.slice(first, first + Math.ceil(screen.height / rowHeight) + 2 * spareRows);
  return (
    <div class="blocks" onScroll={({ currentTarget }) => setTop(currentTarget.scrollTop)}>
      <ul
        style={{ height: `${blocks.length * rowHeight}px`, paddingTop: `${first * rowHeight}px` }}
      >
        {shown.map((block) => (
          <BlockRow key={block.id} block={block} send={send} />
        ))}
      </ul>
    </div>
  );
}

function BlockRow({ block, send }: { block: ReviewedBlock } & Sender): VNode {
  const { id, kind, line, words, size, fate, section, choices, reason } = block;
  const labels = { keep: t('Keep'), shorten: t('Shorten'), archive: t('Archive') };
  const sections = {
    rules: t('Goes to Rules'),
    open: t('Goes to Open'),
    lessons: t('Goes to Lessons'),
    state: t('Goes to State'),
    log: t('Goes to Log'),
  };
  const note = [
    fate === 'partly' ? t('Partly stays') : (!section || fate === 'shorten') && reason,
    section && sections[section],
    t('{0} characters', count(size)),
  ]
    .filter(Boolean)
    .join(' · ');
  return (
    <li class={`${kind} is-${fate}`} style={{ height: `${rowHeight}px` }}>
      <button
        type="button"
        class="words ellipsis"
        title={words}
        onClick={() => void send('reveal', { line })}
      >
        {words.replace(markers, '')}
      </button>
      <small class="muted ellipsis" title={note}>
        {note}
      </small>
      {choices.length === 1 ? (
        <span class="fates row tight muted">
          <Icon name="lock" />
          {t('Stays')}
        </span>
      ) : (
        <span class="fates" role="group" aria-label={t('Line {0}', line)}>
          {(['keep', 'shorten', 'archive'] as const).map((each) => (
            <button
              key={each}
              type="button"
              aria-pressed={fate === 'partly' && each === 'keep' ? 'mixed' : each === fate}
              disabled={!choices.includes(each)}
              onClick={() => void send('flip', { id, fate: each })}
            >
              {labels[each]}
            </button>
          ))}
        </span>
      )}
    </li>
  );
}
