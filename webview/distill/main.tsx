import './distill.css';
import { t } from '@vscode/l10n';
import type { VNode } from 'preact';
import type { distillPage } from '../../src/features/handoff/editor/contract';
import { showPage, useSaved, type PageProps } from '../frame/page';
import { Tabs } from '../frame/tabs';
import { Checkbox } from '../frame/toolkit';
import { Blocks } from './blocks';
import { Header } from './header';

function Distillation({ state, send }: PageProps<typeof distillPage>): VNode {
  const [isDiff, setIsDiff] = useSaved('diff', false);
  const [isFixedOnly, setIsFixedOnly] = useSaved('fixed', false);
  // A narrow page has room for one of its two panes.
  const [pane, setPane] = useSaved<'blocks' | 'result'>('pane', 'blocks');
  const blocks = isFixedOnly
    ? state.blocks.filter(({ choices }) => !choices.includes('archive'))
    : state.blocks;
  return (
    <div class={`distill shows-${pane}`}>
      <Header state={state} send={send} />
      <Tabs
        label={t('Distill')}
        tabs={[
          { name: 'blocks', content: t('Contents') },
          { name: 'result', content: t('Result') },
        ]}
        selected={pane}
        onSelect={setPane}
      />
      <section class="pane of-blocks" aria-label={t('Contents')}>
        <div class="row pane-title">
          <h2 class="grow">{t('Contents')}</h2>
          <Checkbox checked={isFixedOnly} onChange={setIsFixedOnly}>
            {t('Only what must stay')}
          </Checkbox>
        </div>
        <Blocks blocks={blocks} send={send} />
      </section>
      <section class="pane of-result" aria-label={t('Result')}>
        <div class="row pane-title">
          <h2 class="grow">{t('Result')}</h2>
          <Checkbox checked={isDiff} onChange={setIsDiff}>
            {t('Show as a diff')}
          </Checkbox>
        </div>
        <div class="result" tabIndex={0}>
          {isDiff ? (
            state.diff.map(({ change, text }, at) => (
              <pre key={at} class={change}>
                {change === 'same' ? (
                  text
                ) : change === 'added' ? (
                  <ins>{text}</ins>
                ) : (
                  <del>{text}</del>
                )}
              </pre>
            ))
          ) : (
            <pre>{state.result}</pre>
          )}
        </div>
      </section>
    </div>
  );
}

showPage<typeof distillPage>('distill', Distillation);
