import { t } from '@vscode/l10n';
import type { VNode } from 'preact';
import type { deskPage } from '../../src/features/org/editor/desk-contract';
import { pathsIn } from '../../src/base/typed-paths';
import { roleLabels, type Role } from '../../src/core/team/role-labels';
import { ChoiceField, NumberField, TextField, type Choice } from '../frame/fields';
import { Form, useForm } from '../frame/form';
import { ListField, PathsField } from '../frame/list-fields';
import { modelNames } from '../frame/models';
import { showPage, type PageProps } from '../frame/page';
import { Checkbox } from '../frame/toolkit';
import { closing, FormPage, Group, useAnswer, Warnings } from '../settings/form-page';
import { ToolsField } from '../settings/tools-field';

showPage<typeof deskPage>('desk', DeskForm);

function DeskForm({ state, send }: PageProps<typeof deskPage>): VNode {
  const isNew = state.file === undefined;
  const form = useForm('desk', state.values, (values, changes) =>
    isNew ? send('add', values) : send('edit', changes),
  );
  const { field, values, set } = form;
  const { name, description, tools } = values;
  const lookAlikes = useAnswer({ name, description }, (desk) => send('findLookAlikes', desk));
  const writingTools = [...state.abilities.write, ...state.abilities.run];
  const canWrite = tools?.some((rule) => writingTools.includes(rule.replace(/\(.*/s, ''))) ?? true;
  const isRenamed = !isNew && name.trim() !== state.values.name;

  return (
    <FormPage
      title={isNew ? t('New Desk') : state.values.name}
      problem={state.problem}
      openFile={isNew ? undefined : () => void send('openFile', {})}
    >
      {state.isInherited && (
        <p class="banner verbatim">
          {t('It is defined in {0}, so a change holds in other folders too.', state.file ?? '')}
        </p>
      )}
      <Form
        form={form}
        submitLabel={isNew ? t('Create Desk') : t('Save')}
        onClose={closing(() => send('close', {}))}
      >
        <TextField
          {...field('name')}
          label={t('Name')}
          placeholder={t('For example: support')}
          hint={
            isRenamed && t('The desk stops. Its tickets, handoff, conversation and jobs follow it.')
          }
          autoFocus
        />
        <TextField
          {...field('description')}
          label={t('Description')}
          placeholder={t('For example: refunds, complaints, delivery questions')}
          hint={
            isNew
              ? t('The words that it is called by, with commas between them.')
              : t('Work finds the desk by these words.')
          }
          multiline={!isNew}
        />
        <Warnings texts={lookAlikes?.ok ? lookAlikes.value : []} />
        <div class="field-row">
          <ChoiceField
            {...field('role')}
            label={t('Role')}
            options={[
              ...(state.values.role === '' ? [{ value: '' as const, label: t('Not set') }] : []),
              ...Object.entries(roleLabels()).map(([role, label]) => ({
                value: role as Role,
                label,
              })),
            ]}
          />
          {values.role !== 'chief' && (
            <ChoiceField
              {...field('reportsTo')}
              label={t('Reports to')}
              options={choices(t('The chief'), state.others)}
            />
          )}
          <ChoiceField
            {...field('model')}
            label={t('Model')}
            value={values.model ?? ''}
            onChange={(model) => set({ model: model || null })}
            options={choices(t('Default model'), modelNames)}
          />
          <NumberField
            {...field('dailyUsd')}
            label={t('Daily cap (US$)')}
            placeholder={t('None')}
          />
          {isNew && state.projects.length > 0 && (
            <ChoiceField
              {...field('project')}
              label={t('Works in')}
              options={choices(t('This folder'), state.projects)}
            />
          )}
        </div>
        <Group label={t('What it may do')}>
          <Checkbox
            checked={tools === null}
            onChange={(isOn) =>
              set({ tools: isOn ? null : (state.values.tools ?? state.abilities.read) })
            }
          >
            {t('Use every tool')}
          </Checkbox>
          {tools && <ToolsField {...field('tools')} value={tools} abilities={state.abilities} />}
        </Group>
        <PathsField
          {...field('writes')}
          label={t('Its own files')}
          placeholder={t('A folder or a pattern, such as {0}', 'output/support/**')}
          hint={t('No other desk may change these.')}
        />
        <Warnings
          texts={
            canWrite || values.writes.length === 0
              ? []
              : [t('It may not write files, so no desk could change these.')]
          }
        />
        <ListField
          {...field('secrets')}
          split={pathsIn}
          label={t('Keys that only it gets')}
          placeholder={t('For example: {0}', 'keys/shop.json')}
          hint={t('The name of a variable or a file, never the key itself.')}
        />
        <Checkbox checked={values.worktree} onChange={field('worktree').onChange}>
          {t('Do each ticket in a git worktree of its own')}
        </Checkbox>
        <TextField
          {...field('instructions')}
          label={t('Instructions')}
          hint={isNew && t('Optional. One duty on each line.')}
          multiline
        />
      </Form>
    </FormPage>
  );
}

function choices(none: string, names: string[]): Choice[] {
  return [{ value: '', label: none }, ...names.map((value) => ({ value, label: value }))];
}
