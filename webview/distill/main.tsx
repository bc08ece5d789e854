import './distill.css';
import { t } from '@vscode/l10n';
import type { VNode } from 'preact';
import type { distillPage } from '../../src/editor/handoff/contract';
import { showPage, useSaved, type PageProps } from '../frame/page';
import { Checkbox } from '../frame/toolkit';
import { Blocks } from './blocks';
import { Header } from './header';

function Distillation({ state, send }: PageProps<typeof distillPage>): VNode {
  const [isDiff, setIsDiff] = useSaved('diff', false);
  const [isFixedOnly, setIsFixedOnly] = useSaved('fixed', false);
  const blocks = isFixedOnly
    ? state.blocks.filter(({ choices }) => !choices.includes('archive'))
    : state.blocks;
  return (
    <div class="distill">
      <Header state={state} send={send} />
      <section class="pane" aria-label={t('Blocks')}>
        <div class="row pane-title">
          <h2 class="grow">{t('Blocks')}</h2>
          <Checkbox checked={isFixedOnly} onChange={setIsFixedOnly}>
            {t('Only what must stay')}
          </Checkbox>
        </div>
        <Blocks blocks={blocks} send={send} />
      </section>
      <section class="pane" aria-label={t('Result')}>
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

showPage<typeof distillPage>(Distillation);
