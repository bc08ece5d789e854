import { t } from '@vscode/l10n';
import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Detail } from '../../src/features/queue/editor/contract';
import { statusLabel } from '../../src/features/queue/labels';
import type { Row } from '../../src/features/queue/ticket';
import { isClosed } from '../../src/features/queue/vocabulary';
import { useIsAdding, withAttachments } from '../attachments/attach';
import { ChoiceField } from '../frame/fields';
import { Form, useForm } from '../frame/form';
import { Markdown } from '../frame/markdown';
import { Button, IconButton } from '../frame/toolkit';
import { Activity } from './activity';
import { GoalProgress, Remarks } from './card';
import { Parts } from './goal';
import { draftOf, useHasUnsaved, useHold } from './hold';
import type { BoardProps } from './main';
import { Pane } from './pane';
import { ReplyBox, takesReply } from './reply';
import {
  GoalAndBlockers,
  OwnerPriorityAndDue,
  Terms,
  TitleAndDescription,
  valuesOf,
  type Binder,
} from './ticket-fields';

interface DetailProps extends BoardProps {
  row: Row;
  columns: string[];
  onMove: (status: string) => Promise<void>;
  onOpen: (file: string) => void;
  onClose: () => void;
}

export function DetailPane(props: DetailProps): VNode {
  const { state, send, row, onClose } = props;
  const { file } = row;
  const isReadable = row.problem === undefined;
  const detail = useDetail(props);
  const stored = valuesOf(row, detail?.description);
  const form = useForm(draftOf(row), stored, (values, { description, files, ...changes }) => {
    const text = withAttachments(values.description, values.files);
    const isReworded = description !== undefined || files !== undefined;
    return send('edit', {
      id: file,
      ...changes,
      description: isReworded ? { text, was: detail?.description } : undefined,
      was: { title: stored.title, doneWhen: stored.doneWhen, check: stored.check },
    });
  });
  const hasUnsaved = useHasUnsaved(row);
  const [editing, setEditing] = useState<'title' | 'description' | undefined>(
    hasUnsaved ? 'description' : undefined,
  );
  const isAdding = useIsAdding(form.draft);
  const hold = useHold(row, send, hasUnsaved);

  const head = (
    <>
      <span class="grow muted ellipsis">{[row.id, ...row.labels].join(' · ')}</span>
      {isReadable && !editing && (
        <Button secondary onClick={() => setEditing('title')}>
          {hasUnsaved ? t('Edit (unsaved)') : t('Edit')}
        </Button>
      )}
      {isReadable && !isClosed(row) && (
        <Button secondary onClick={() => void send('change', { id: file, paused: !row.paused })}>
          {row.paused ? t('Resume') : t('Pause')}
        </Button>
      )}
      <IconButton
        icon="go-to-file"
        label={t('Open File')}
        onClick={() => void send('open', { file })}
      />
    </>
  );
  const base = file.slice(0, file.lastIndexOf('/'));
  return (
    <Pane label={t('Ticket')} head={head} base={base} onClose={onClose} onUse={hold.renew}>
      {hold.isHeld && (
        <div class="banner row">
          <span class="grow">
            {hasUnsaved ? t('It waits while you write.') : t('It begins when you close this.')}
          </span>
          <Button secondary disabled={hasUnsaved} onClick={hold.release}>
            {t('Begin Now')}
          </Button>
        </div>
      )}
      {editing && detail && isReadable ? (
        <Form
          form={form}
          isBusy={isAdding}
          submitLabel={t('Save')}
          onClose={() => setEditing(undefined)}
        >
          <TitleAndDescription form={form} send={send} first={editing} />
          <Terms field={form.field} />
        </Form>
      ) : (
        <>
          <h2 class="verbatim" onDblClick={() => setEditing('title')}>
            {row.title}
          </h2>
          <GoalProgress row={row} />
          <Remarks row={row} />
          {row.summary !== undefined && <Markdown text={row.summary} />}
          {takesReply(row) && <ReplyBox row={row} send={send} place="detail" />}
          {isReadable && (
            <Facts {...props} detail={detail} onDescribe={() => setEditing('description')} />
          )}
          {isReadable && <Parts state={state} send={send} row={row} onOpen={props.onOpen} />}
          {isReadable && detail && <Activity send={send} row={row} detail={detail} />}
        </>
      )}
    </Pane>
  );
}

function useDetail({ state, send, row }: DetailProps): Detail | undefined {
  const [detail, setDetail] = useState<Detail>();
  // `desks` is sent anew whenever a desk or an exchange moves on.
  useEffect(() => {
    let isCurrent = true;
    void send('read', { file: row.file }).then((reply) => {
      if (isCurrent && reply.ok) setDetail(reply.value);
    });
    return () => {
      isCurrent = false;
    };
  }, [row, state.desks]);
  return detail;
}

/** What the ticket asks for. Each choice is saved as it is made. */
function Facts(props: DetailProps & { detail: Detail | undefined; onDescribe: () => void }): VNode {
  const { state, send, row, columns, detail, onMove, onOpen } = props;
  const { file, doneWhen, check } = row;
  // Setting it also draws the field again, which puts a refused choice back.
  const [errors, setErrors] = useState<Record<string, string>>({});
  const field: Binder = (name) => ({
    value: valuesOf(row)[name],
    error: errors[name],
    onChange: (value) =>
      void send('edit', { id: file, [name]: value }).then((reply) =>
        setErrors(reply.ok ? {} : { [name]: reply.message }),
      ),
  });
  return (
    <>
      <div class="field-row">
        <ChoiceField
          label={t('Status')}
          value={row.status}
          options={columns
            .filter((status) => status !== 'broken')
            .map((value) => ({ value, label: statusLabel(value) }))}
          onChange={(status) => void onMove(status).then(() => setErrors({}))}
        />
        <OwnerPriorityAndDue state={state} field={field} />
      </div>
      {detail?.description === '' && (
        <button type="button" class="link" onClick={props.onDescribe}>
          {t('Add a description or files')}
        </button>
      )}
      {[detail?.description, detail?.other].map(
        (text, index) =>
          text && <Markdown key={index} text={text.replace(/^<!--.*-->\r?$/gm, '')} />,
      )}
      {doneWhen !== undefined && (
        <>
          <h3>{t('Done when')}</h3>
          <div class="verbatim">{doneWhen}</div>
        </>
      )}
      {check !== undefined && (
        <>
          <h3>{t('Check')}</h3>
          <pre>{check}</pre>
          {(!isClosed(row) || row.proof === 'pending') && (
            <div>
              <Button secondary onClick={() => void send('runCheck', { file })}>
                {t('Run Check and Finish')}
              </Button>
            </div>
          )}
        </>
      )}
      <GoalAndBlockers state={state} field={field} file={file} onOpen={onOpen} />
    </>
  );
}
