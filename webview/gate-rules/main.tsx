import { t } from '@vscode/l10n';
import type { VNode } from 'preact';
import type { OwnRule } from '../../src/features/gate/config';
import type { rulesPage } from '../../src/features/gate/editor/contract';
import { ChoiceField, TextField } from '../frame/fields';
import { Form, useForm } from '../frame/form';
import { showPage, type PageProps } from '../frame/page';
import { IconButton } from '../frame/toolkit';
import { FormPage } from '../settings/form-page';

showPage<typeof rulesPage>('gate-rules', Rules);

const blank = {
  target: 'command' as 'command' | 'tool',
  command: '',
  tool: '',
  name: '',
  kind: 'custom' as OwnRule['kind'],
};

function Rules({ state, send }: PageProps<typeof rulesPage>): VNode {
  const form = useForm('rule', blank, ({ target, name, kind, ...patterns }) =>
    send('add', { name: name.trim() || undefined, [target]: patterns[target], kind }),
  );
  const { field, values } = form;
  return (
    <FormPage
      title={t('Gate Rules')}
      openFile={state.rules.length > 0 ? () => void send('openFile', {}) : undefined}
    >
      <p class="muted">
        {t(
          'Pushing, publishing, sending and the like already wait for your approval. A rule makes one more thing wait.',
        )}
      </p>
      <ul class="rules stack" hidden={state.rules.length === 0}>
        {state.rules.map((rule, index) => {
          const pattern = [rule.command, rule.tool].filter(Boolean).join(', ');
          return (
            <li key={index} class="card row">
              <span class="grow verbatim">
                {rule.name} <code>{pattern}</code>
              </span>
              <span class="muted">
                {state.kinds.find(({ value }) => value === rule.kind)?.label}
              </span>
              <IconButton
                icon="trash"
                label={t('Remove {0}', rule.name ?? pattern)}
                onClick={() => void send('remove', rule)}
              />
            </li>
          );
        })}
      </ul>
      <h2>{t('New rule')}</h2>
      <Form form={form} submitLabel={t('Add Rule')}>
        <ChoiceField
          {...field('target')}
          label={t('What is to wait')}
          options={[
            { value: 'command', label: t('A program or script') },
            { value: 'tool', label: t('A connected tool') },
          ]}
        />
        {values.target === 'command' ? (
          <TextField
            {...field('command')}
            label={t('Command')}
            placeholder={t('For example: {0}', 'python trade.py --live')}
            hint={t('Its name, and any arguments that it must have. * stands for any text.')}
            autoFocus
          />
        ) : (
          <TextField
            {...field('tool')}
            label={t('Tool')}
            placeholder={t('For example: {0}', 'mcp__shop__*')}
            hint={t('Its name. * stands for any text.')}
          />
        )}
        <div class="field-row">
          <TextField
            {...field('name')}
            label={t('What the request calls it')}
            placeholder={t('Optional')}
          />
          <ChoiceField {...field('kind')} label={t('Kind')} options={state.kinds} />
        </div>
      </Form>
    </FormPage>
  );
}
