import { t } from '@vscode/l10n';
import type { VNode } from 'preact';
import type { jobPage } from '../../src/features/job/editor/contract';
import { ChoiceField, NumberField, TextField } from '../frame/fields';
import { Form, useForm } from '../frame/form';
import { PathsField } from '../frame/list-fields';
import { showPage, type PageProps } from '../frame/page';
import { Button, Checkbox } from '../frame/toolkit';
import { closing, FormPage, Group, More, useAnswer, Warnings } from '../settings/form-page';
import { ToolsField } from '../settings/tools-field';
import { ScheduleField } from './schedule-field';

showPage<typeof jobPage>('job', JobForm);

function JobForm({ state, send }: PageProps<typeof jobPage>): VNode {
  const isNew = state.name === undefined;
  const stored = { ...state.values, name: state.name ?? '' };
  const form = useForm('job', stored, ({ name, ...values }, changes) =>
    isNew ? send('add', { name, values }) : send('edit', changes),
  );
  const { field, values } = form;
  const { name, desk, tools, output, ticket, files } = values;
  const found = useAnswer({ name, desk, tools, output, ticket, files }, (job) =>
    send('findObstacles', job),
  );
  const obstacles = found?.ok ? found.value : {};
  const check = (key: 'removedFiles' | 'emptyQueue', label: string): VNode => (
    <Checkbox checked={values[key]} onChange={field(key).onChange}>
      {label}
    </Checkbox>
  );

  return (
    <FormPage
      title={state.name ?? t('New Job')}
      problem={state.problem}
      openFile={isNew ? undefined : () => void send('openFile', {})}
    >
      <Form
        form={form}
        submitLabel={isNew ? t('Create Job') : t('Save')}
        onClose={closing(() => send('close', {}))}
        actions={
          !isNew && (
            <Button secondary onClick={() => void send('remove', {})}>
              {t('Delete Job…')}
            </Button>
          )
        }
      >
        <div class="field-row">
          {isNew && <TextField {...field('name')} label={t('Name')} autoFocus />}
          <ChoiceField
            {...field('desk')}
            label={t('Desk')}
            error={field('desk').error ?? obstacles.desk}
            options={state.desks.map((value) => ({ value, label: value }))}
          />
        </div>
        <TextField
          {...field('prompt')}
          label={t('What it is to do')}
          multiline
          autoFocus={!isNew}
        />
        <Group label={t('When it runs')} error={field('schedule').error}>
          <ScheduleField {...field('schedule')} send={send} />
          <PathsField
            {...field('files')}
            label={t('When files arrive or change in')}
            placeholder={t('A folder or a pattern, such as {0}', 'inbox/*.csv')}
          />
          <Warnings texts={[obstacles.files]} />
          <More
            label={t('More triggers')}
            form={form}
            names={['removedFiles', 'emptyQueue', 'blockedTickets', 'staleHandoffDays']}
          >
            <div class="row wrap checks">
              {check('removedFiles', t('When such a file is removed'))}
              {check('emptyQueue', t('When the queue is empty'))}
            </div>
            <div class="field-row">
              <NumberField
                {...field('blockedTickets')}
                label={t('When this many tickets are blocked')}
              />
              <NumberField
                {...field('staleHandoffDays')}
                label={t('When a handoff is this many days old')}
              />
            </div>
          </More>
        </Group>
        {ticket.trim() === '' && (
          <>
            <Group label={t('What it may do')}>
              <ToolsField {...field('tools')} abilities={state.abilities} />
              <Warnings texts={[obstacles.tools]} />
            </Group>
            <TextField
              {...field('output')}
              label={t('Save its answer as')}
              placeholder={t('For example: {0}', 'reports/{date}.md')}
              error={field('output').error ?? obstacles.output}
              hint={t('Optional. Each run replaces this file. {0} stands for the day.', '{date}')}
            />
            <div class="field-row">
              <NumberField
                {...field('budgetUsd')}
                label={t('Budget for a run (US$)')}
                placeholder={String(state.defaults.budgetUsd)}
              />
              <NumberField
                {...field('timeoutMinutes')}
                label={t('Time limit (minutes)')}
                placeholder={String(state.defaults.timeoutMinutes)}
              />
            </div>
          </>
        )}
        <More label={t('Make it a recurring ticket')} form={form} names={['ticket']}>
          <TextField
            {...field('ticket')}
            label={t('Title of the ticket')}
            hint={t('Each run then only adds this ticket, and the desk does it like any other.')}
          />
        </More>
        <Warnings texts={[obstacles.trust]} />
      </Form>
    </FormPage>
  );
}
