import { t } from '@vscode/l10n';
import type { VNode } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { useIsAdding, withAttachments } from '../attachments/attach';
import { Form, useForm } from '../frame/form';
import type { BoardProps } from './main';
import { Pane } from './pane';
import {
  GoalAndBlockers,
  OwnerPriorityAndDue,
  Terms,
  TitleAndDescription,
  valuesOf,
} from './ticket-fields';

interface NewTicketProps extends BoardProps {
  /** What was typed for quick entry. */
  title: string;
  owner: string | undefined;
  onAdded: (file: string, owner: string) => void;
  onClose: () => void;
}

/** Nothing is written, and so nothing begins, until the whole ticket is added. */
export function NewTicket({ state, send, title, owner, onAdded, onClose }: NewTicketProps): VNode {
  const form = useForm('new-ticket', valuesOf({ owner }), async ({ files, ...values }) => {
    const reply = await send('create', {
      ...values,
      description: withAttachments(values.description, files),
    });
    if (reply.ok) onAdded(reply.value, values.owner);
    return reply;
  });
  useLayoutEffect(() => {
    if (title) form.set({ title });
  }, [title]);
  const isAdding = useIsAdding(form.draft);
  const { field } = form;
  return (
    <Pane label={t('New ticket')} head={<h2 class="grow">{t('New ticket')}</h2>} onClose={onClose}>
      <Form form={form} isBusy={isAdding} submitLabel={t('Add Ticket')} onClose={onClose}>
        <TitleAndDescription form={form} send={send} first={title ? 'description' : 'title'} />
        <div class="field-row">
          <OwnerPriorityAndDue state={state} field={field} />
        </div>
        <GoalAndBlockers state={state} field={field} />
        <Terms field={field} />
      </Form>
    </Pane>
  );
}
