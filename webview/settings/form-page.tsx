import './settings.css';
import { t } from '@vscode/l10n';
import type { ComponentChildren, VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Reply } from '../../src/editor/pages/contract';
import { Fold } from '../frame/fold';
import type { FormState } from '../frame/form';

interface FormPageProps {
  title: string;
  /** Why the file cannot be read as it is. */
  problem?: string;
  openFile?: () => void;
  children: ComponentChildren;
}

/** A page that is all one form. */
export function FormPage({ title, problem, openFile, children }: FormPageProps): VNode {
  return (
    <div class="page stack settings">
      <header class="row wrap">
        <h1 class="grow verbatim">{title}</h1>
        {openFile && (
          <button type="button" class="link" onClick={openFile}>
            {t('Open as Text')}
          </button>
        )}
      </header>
      {problem && <p class="banner error verbatim">{problem}</p>}
      {children}
    </div>
  );
}

/** Controls that answer one question together. */
export function Group(props: {
  label: string;
  error?: string;
  children: ComponentChildren;
}): VNode {
  return (
    <fieldset class="stack">
      <legend>{props.label}</legend>
      {props.children}
      {props.error !== undefined && (
        <p class="banner error verbatim" role="alert" aria-invalid tabIndex={-1}>
          {props.error}
        </p>
      )}
    </fieldset>
  );
}

interface MoreProps<Values> {
  label: string;
  form: FormState<Values>;
  /** The fields that it holds. It starts open if one of them is set. */
  names: (keyof Values)[];
  children: ComponentChildren;
}

/** Fields that few need. */
export function More<Values>({ label, form, names, children }: MoreProps<Values>): VNode {
  return (
    <Fold class="quiet" summary={label} startsOpen={names.some((name) => form.values[name])}>
      <div class="stack">{children}</div>
    </Fold>
  );
}

/** What is worth knowing about the values as they are typed, and holds nothing up. */
export function Warnings({ texts }: { texts: (string | undefined)[] }): VNode {
  return (
    <div class="warnings" role="status">
      {texts.filter(Boolean).map((text) => (
        <p key={text} class="banner warning verbatim">
          {text}
        </p>
      ))}
    </div>
  );
}

/** The editor's answer about `input`, asked anew when typing pauses. A late answer is dropped. */
export function useAnswer<Input, Output>(
  input: Input,
  ask: (input: Input) => Promise<Reply<Output>>,
): Reply<Output> | undefined {
  const [reply, setReply] = useState<Reply<Output>>();
  useEffect(() => {
    let isWanted = true;
    const timer = setTimeout(() => void ask(input).then((got) => isWanted && setReply(got)), 150);
    return () => {
      isWanted = false;
      clearTimeout(timer);
    };
  }, [JSON.stringify(input)]);
  return reply;
}

/** Closes the page, once the editor has heard what became of the form's draft. */
export function closing(close: () => unknown): () => void {
  return () => void setTimeout(close);
}
