import './form.css';
import type { ComponentChildren, VNode } from 'preact';
import { useId, useState } from 'preact/hooks';
import { plainWidth } from '../../src/base/unicode';
import { parseUsd } from '../../src/base/usd';
import { TextInput } from './text-input';
import { Dropdown } from './toolkit';

/** What `form.field(name)` gives. A field outside a form can be given the same by hand. */
export interface Bound<Value> {
  value: Value;
  onChange: (value: Value) => void;
  error?: string;
}

interface Labelled {
  label: string;
  hint?: ComponentChildren;
  error?: string;
}

export type FieldProps<Value> = Bound<Value> & Labelled;

export interface Choice<Value extends string = string> {
  value: Value;
  label: string;
}

interface Control {
  id: string;
  'aria-describedby': string;
  'aria-invalid': boolean;
}

/** A label, a control, and under it the error and the hint. The control spreads what it is given. */
export function Field(props: Labelled & { children: (control: Control) => VNode }): VNode {
  const { label, hint, error, children } = props;
  const id = useId();
  const notes = `${id}-notes`;
  return (
    <div class="field">
      <label for={id}>{label}</label>
      {children({ id, 'aria-describedby': notes, 'aria-invalid': error !== undefined })}
      <div id={notes} class="field-notes">
        {error !== undefined && (
          <p class="banner error verbatim" role="alert">
            {error}
          </p>
        )}
        {hint && <div class="muted">{hint}</div>}
      </div>
    </div>
  );
}

interface TextFieldProps extends FieldProps<string> {
  placeholder?: string;
  /** For a long text: it grows, and Enter starts a new line. */
  multiline?: boolean;
  autoFocus?: boolean;
}

export function TextField({ placeholder = '', ...props }: TextFieldProps): VNode {
  return (
    <Field {...props}>
      {(control) => (
        <TextInput
          {...props}
          placeholder={placeholder}
          onInput={props.onChange}
          control={control}
        />
      )}
    </Field>
  );
}

/** Empty is `null`. What is no number is passed on as typed, for the schema to refuse. */
export function NumberField(props: FieldProps<number | null> & { placeholder?: string }): VNode {
  const [typed, setTyped] = useState('');
  const onChange = (text: string): void => {
    setTyped(text);
    props.onChange(numberIn(text) as number | null);
  };
  // "1." and "1.0" stay as they are on the way to "1.05".
  const value = numberIn(typed) === props.value ? typed : String(props.value ?? '');
  return <TextField {...props} value={value} onChange={onChange} />;
}

function numberIn(text: string): number | string | null {
  // An input method types full-width digits.
  const plain = plainWidth(text).trim();
  if (plain === '') return null;
  return [Number(plain), parseUsd(plain)].find(Number.isFinite) ?? text;
}

/** A day as YYYY-MM-DD, or empty. It changes once the day is whole: picked, or typed and left. */
export function DateField(props: FieldProps<string>): VNode {
  const { value, onChange } = props;
  const [typing, setTyping] = useState<string>();
  const finish = ({ currentTarget: input }: { currentTarget: HTMLInputElement }): void => {
    setTyping(undefined);
    if (input.validity.valid && input.value !== value) onChange(input.value);
  };
  return (
    <Field {...props}>
      {(control) => (
        <input
          {...control}
          type="date"
          class="text-input"
          min="1000-01-01"
          max="9999-12-31"
          value={typing ?? value}
          // While a day is being typed, each digit makes a date of its own.
          onKeyDown={(event) => {
            if (event.key === 'Enter') finish(event);
            else if (event.key !== 'Escape') setTyping(event.currentTarget.value);
            else if (typing !== undefined) {
              event.stopPropagation();
              setTyping(undefined);
            }
          }}
          onInput={(event) =>
            typing === undefined ? finish(event) : setTyping(event.currentTarget.value)
          }
          onBlur={finish}
        />
      )}
    </Field>
  );
}

export function ChoiceField<Value extends string>(
  props: FieldProps<Value> & { options: readonly Choice<Value>[] },
): VNode {
  const { value, options } = props;
  // A file may hold a value that is not on offer.
  const all = options.some((one) => one.value === value)
    ? options
    : [...options, { value, label: value }];
  return (
    <Field {...props}>{(control) => <Dropdown {...props} options={all} control={control} />}</Field>
  );
}
