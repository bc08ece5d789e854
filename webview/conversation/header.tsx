import { t } from '@vscode/l10n';
import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import type { Context } from '../../src/features/conversation/context';
import type { DeskAction, Overview } from '../../src/features/conversation/editor/contract';
import { count } from '../frame/format';
import { modelNames } from '../frame/models';
import { Dropdown, IconButton } from '../frame/toolkit';
import type { Send } from './send';

const nearlyFull = 80;

export function Header({ overview, send }: { overview: Overview; send: Send }): VNode {
  const { status, context, rehearsal } = overview;
  const button = (action: DeskAction, icon: string, label: string): VNode => (
    <IconButton
      key={action}
      worded
      icon={icon}
      label={label}
      onClick={() => void send('act', { action })}
    />
  );
  return (
    <header class="bar row">
      <h1 class="ellipsis">{status.name}</h1>
      {context && <Model {...context} send={send} />}
      {context?.fill && <Fill {...context.fill} />}
      <span class="grow" />
      {rehearsal && <span class="tag">{t('Rehearsal')}</span>}
      <span class="row tight">
        {status.process
          ? button('stop', 'debug-stop', t('Stop Desk'))
          : button('start', 'play', t('Start Desk'))}
        {button('freshStart', 'clear-all', t('Fresh Start…'))}
        {button('openInTerminal', 'terminal', t('Open in Terminal'))}
        {button('org.editDesk', 'edit', t('Edit Desk…'))}
      </span>
    </header>
  );
}

function Model({ chosen, model, send }: Context & { send: Send }): VNode {
  const options = useMemo(() => {
    const usual = !chosen && model ? t('Default model ({0})', model) : t('Default model');
    const names = new Set([...modelNames, ...(chosen ? [chosen] : [])]);
    return [
      { value: 'inherit', label: usual },
      ...[...names].map((value) => ({ value, label: value })),
    ];
  }, [chosen, model]);
  return (
    <Dropdown
      // It does not notice a new label by itself.
      key={options[0]?.label}
      label={t('Model')}
      value={chosen ?? 'inherit'}
      options={options}
      onChange={(value) => void send('setModel', { model: value === 'inherit' ? null : value })}
    />
  );
}

function Fill({ tokens, limit, percent }: NonNullable<Context['fill']>): VNode {
  return (
    <span
      class={`fill row tight muted ${percent >= nearlyFull ? 'high' : ''}`}
      title={t(
        'Your conversation takes up {0} of {1} tokens. Type /compact to make room.',
        count(tokens),
        count(limit),
      )}
    >
      <span class="gauge">
        <div class="filled" style={{ width: `${percent}%` }} />
      </span>
      {t('Context {0}% full', percent)}
    </span>
  );
}
