import './form.css';
import { t } from '@vscode/l10n';
import type { ComponentChildren, VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Reply } from '../../src/editor/pages/contract';
import type { Bound } from './fields';
import { focusWithinPage } from './focus';
import {
  changesIn,
  clashesIn,
  typedSince,
  withTyped,
  type FieldClash,
  type FormDraft,
} from './form-draft';
import { useDraft } from './page';
import { isComposing } from './text-input';
import { Button } from './toolkit';

type Failure = Extract<Reply, { ok: false }>;

export interface FormState<Values> {
  /** The name of its draft. */
  draft: string;
  values: Values;
  /** The values by now, for a change that comes late. */
  current: () => Values;
  /** Whether the user has changed anything that is not saved. */
  isChanged: boolean;
  failure: Failure | undefined;
  /** Whether `failure` is shown at a field. */
  isAtField: boolean;
  field: <Name extends keyof Values & string>(name: Name) => Bound<Values[Name]>;
  set: (changes: Partial<Values>) => void;
  /** Whether it was saved. The first try after a clash only points that out. */
  submit: () => Promise<boolean>;
  discard: () => void;
}

/**
 * The values of a form. Only what the user changed is kept, as the draft of that name, so all
 * else follows `stored`. Give the component a `key` if `draft` can change.
 */
export function useForm<Values extends object>(
  draft: string,
  stored: Values,
  save: (values: Values, changes: Partial<Values>) => Promise<Reply>,
): FormState<Values> {
  const [kept, keep, latest] = useDraft(`form:${draft}`);
  const [failure, setFailure] = useState<Failure>();
  const isSaving = useRef(false);
  const clashesTold = useRef<Record<string, string>>({});
  const write = (fields: FormDraft): void =>
    keep(Object.keys(fields).length > 0 ? JSON.stringify(fields) : '');
  // A key can come before the page is drawn again with what was typed.
  const read = (): FormDraft => JSON.parse(latest() || '{}') as FormDraft;
  const current = (): Values => ({ ...stored, ...changesIn(read(), stored) });
  const values = current();
  const clashes = (): Record<string, string> =>
    Object.fromEntries(
      Object.entries(clashesIn(read(), stored)).map(([name, clash]) => [name, clashText(clash)]),
    );
  const clashAt = clashes();

  const set = (more: Partial<Values>): void => {
    write(withTyped(read(), more, stored));
    if (Object.keys(more).some(errorAt)) setFailure(undefined);
  };
  const errorAt = (name: string): string | undefined =>
    Object.entries(failure?.fields ?? {}).find(([path]) => path.split('.').includes(name))?.[1];

  return {
    draft,
    values,
    current,
    isChanged: kept !== '',
    failure,
    isAtField: Object.keys(values).some(errorAt),
    set,
    field: (name) => ({
      value: values[name],
      error: clashAt[name] ?? errorAt(name),
      onChange: (value) => set({ [name]: value } as Record<string, unknown> as Partial<Values>),
    }),
    async submit() {
      if (isSaving.current) return false;
      const [told, found] = [clashesTold.current, clashes()];
      clashesTold.current = found;
      if (Object.entries(found).some(([name, text]) => told[name] !== text)) {
        const message = t(
          'Nothing is saved yet. Look at what was changed elsewhere, then save again.',
        );
        setFailure({ ok: false, message });
        return false;
      }
      isSaving.current = true;
      const sent = read();
      const changes = changesIn(sent, stored);
      const reply = await save({ ...stored, ...changes }, changes);
      isSaving.current = false;
      setFailure(reply.ok ? undefined : reply);
      if (reply.ok) write(typedSince(sent, read()));
      return reply.ok;
    },
    discard() {
      write({});
      setFailure(undefined);
    },
  };
}

function clashText({ theirs, holdsBoth }: FieldClash): string {
  const said = holdsBoth
    ? t('The same lines were changed elsewhere meanwhile. These now stand beside yours:')
    : t('This was changed elsewhere meanwhile. Saving puts yours in its place.');
  const isText = typeof theirs === 'string' || typeof theirs === 'number';
  return isText ? `${said}\n${theirs}`.trim() : said;
}

interface FormProps<Values> {
  form: FormState<Values>;
  submitLabel: string;
  /** After saving, after Cancel, and on Escape, which keeps the draft. */
  onClose?: () => void;
  /** It cannot be saved just now, as while a file is on its way. */
  isBusy?: boolean;
  /** Further buttons, such as Delete. */
  actions?: ComponentChildren;
  children: ComponentChildren;
}

/** Fields and their buttons. Enter in a one-line field saves, and so does Ctrl+Enter anywhere. */
export function Form<Values>(props: FormProps<Values>): VNode {
  const { form, submitLabel, onClose, isBusy, actions, children } = props;
  const ref = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const refused = ref.current?.querySelector<HTMLElement>('[aria-invalid="true"]');
    if (refused) focusWithinPage(refused);
  }, [form.failure]);

  const submit = (): void => {
    if (!isBusy) void form.submit().then((isSaved) => isSaved && onClose?.());
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (isComposing(event) || event.defaultPrevented) return;
    const isOneLine = event.target instanceof HTMLInputElement;
    if (event.key === 'Enter' && (isOneLine || event.ctrlKey || event.metaKey)) submit();
    else if (event.key === 'Escape' && onClose) onClose();
    else return;
    event.preventDefault();
    event.stopPropagation();
  };
  const cancel = (): void => {
    form.discard();
    onClose?.();
  };
  return (
    <div ref={ref} class="form" onKeyDown={onKeyDown}>
      {children}
      <div class="form-end stack">
        {form.failure && !form.isAtField && (
          <p class="banner error verbatim" role="alert">
            {form.failure.message}
          </p>
        )}
        <div class="row wrap">
          <Button disabled={isBusy} onClick={submit}>
            {submitLabel}
          </Button>
          <Button secondary onClick={cancel}>
            {t('Cancel')}
          </Button>
          <span class="grow" />
          {actions}
        </div>
      </div>
    </div>
  );
}
