import { t } from '@vscode/l10n';
import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { byUrgency, indexById } from '../../src/features/queue/blocks';
import { priorityLabel } from '../../src/features/queue/labels';
import { theUser, type Row } from '../../src/features/queue/ticket';
import { isClosed, priorities } from '../../src/features/queue/vocabulary';
import { Attach, splitAttachments } from '../attachments/attach';
import { ChoiceField, DateField, TextField, type Choice } from '../frame/fields';
import type { FormState } from '../frame/form';
import { PickerField } from '../frame/list-fields';
import { nameLabel } from './card';
import type { BoardProps } from './main';

/* The fields of a ticket, alike for a new one and for one that is there. */

/** Empty is none. */
interface Values {
  title: string;
  description: string;
  /** Those that the description ends with. */
  files: readonly string[];
  doneWhen: string;
  check: string;
  owner: string;
  priority: string;
  due: string;
  parent: string;
  blockedBy: string[];
}

export type Binder = FormState<Values>['field'];

export function valuesOf(row: Partial<Row>, text = ''): Values {
  const { title = '', doneWhen = '', check = '', priority = 'normal' } = row;
  const { owner, due = '', parent = '', blockedBy = [] } = row;
  const { text: description, files } = splitAttachments(text);
  return {
    title,
    description,
    files,
    doneWhen,
    check,
    owner: owner ?? '',
    priority,
    due,
    parent,
    blockedBy,
  };
}

interface WordingProps extends Pick<BoardProps, 'send'> {
  form: FormState<Values>;
  /** The field that takes the focus. */
  first: 'title' | 'description';
}

export function TitleAndDescription({ form, send, first }: WordingProps): VNode {
  const { field } = form;
  return (
    <>
      <TextField {...field('title')} label={t('Title')} autoFocus={first === 'title'} />
      <Attach
        send={send}
        attached={{
          files: form.values.files,
          field: form.draft,
          // A file takes a while to arrive, and others may be added meanwhile.
          change: (update) => form.set({ files: update(form.current().files) }),
        }}
      >
        <TextField
          {...field('description')}
          multiline
          label={t('Description')}
          placeholder={t('Its owner sees only the ticket, so say all that matters.')}
          autoFocus={first === 'description'}
        />
      </Attach>
    </>
  );
}

export function Terms({ field }: { field: Binder }): VNode {
  return (
    <>
      <TextField
        {...field('doneWhen')}
        multiline
        label={t('Done when')}
        placeholder={t('Three quotes are compared in one table.')}
      />
      <TextField
        {...field('check')}
        multiline
        label={t('Check')}
        hint={t('Optional: a command that must succeed before the ticket counts as done.')}
      />
    </>
  );
}

interface ChoicesProps extends Pick<BoardProps, 'state'> {
  field: Binder;
}

export function OwnerPriorityAndDue({ state, field }: ChoicesProps): VNode {
  const owners = ['', theUser, ...state.desks.map(({ name }) => name)];
  return (
    <>
      <ChoiceField
        {...field('owner')}
        label={t('Owner')}
        options={[...new Set(owners)].map((value) => ({ value, label: nameLabel(value) }))}
      />
      <ChoiceField
        {...field('priority')}
        label={t('Priority')}
        options={priorities.map((value) => ({ value, label: priorityLabel(value) }))}
      />
      <DateField {...field('due')} label={t('Due')} />
    </>
  );
}

interface RelationsProps extends ChoicesProps {
  /** The ticket's own file, which is not on offer. */
  file?: string;
  onOpen?: (file: string) => void;
}

export function GoalAndBlockers({ state: { rows }, field, file, onOpen }: RelationsProps): VNode {
  const [goal, blockers] = [field('parent'), field('blockedBy')];
  const goals = goal.value ? [goal.value] : [];
  const { lookUp, open } = useMemo(
    () => ({
      lookUp: indexById(rows),
      open: rows
        .filter((row) => row.file !== file && !isClosed(row) && !row.parked && !row.problem)
        .sort((a, b) => Number(!a.progress) - Number(!b.progress) || byUrgency(a, b)),
    }),
    [rows, file],
  );
  // A chosen one may be done by now, and its id may be written in another way.
  const optionsWith = (chosen: string[]): Choice[] => {
    const taken = new Set(chosen.flatMap(lookUp));
    return [
      ...chosen.map((id) => ({ value: id, label: lookUp(id)[0]?.title ?? id })),
      ...open
        .filter((row) => !taken.has(row))
        .map(({ id, title }) => ({ value: id, label: title })),
    ];
  };
  const follow =
    onOpen &&
    ((id: string): void => {
      const [found] = lookUp(id);
      if (found) onOpen(found.file);
    });
  return (
    <>
      <PickerField
        single
        label={t('Goal')}
        placeholder={t('Find the ticket that this is part of…')}
        options={optionsWith(goals)}
        value={goals}
        error={goal.error}
        onChange={([id = '']) => goal.onChange(id)}
        onOpen={follow}
      />
      <PickerField
        {...blockers}
        label={t('Blocked by')}
        placeholder={t('Find a ticket that must be done first…')}
        options={optionsWith(blockers.value)}
        onOpen={follow}
      />
    </>
  );
}
