import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { focusWithinPage } from './focus';

interface TextInputProps {
  /** Its name for screen readers, and its placeholder unless one is given. */
  label: string;
  placeholder?: string;
  value: string;
  onInput: (value: string) => void;
  /** Enter, but not the Enter that ends a Korean or Japanese composition. */
  onSubmit?: (keys: { altKey: boolean }) => void;
  onEscape?: () => void;
  /** It grows with its text, and Shift+Enter starts a new line. */
  multiline?: boolean;
  autoFocus?: boolean;
  /** Further attributes, by which a field ties its label and its hint to it. */
  control?: object;
}

/** The key code of a press that the input method took. Safari gives no other sign of it. */
const takenByInputMethod = 229;

/** Whether the key belongs to a Korean or Japanese composition, and so is no command. */
export function isComposing(event: KeyboardEvent): boolean {
  // eslint-disable-next-line @typescript-eslint/no-deprecated
  return event.isComposing || event.keyCode === takenByInputMethod;
}

export function TextInput(props: TextInputProps): VNode {
  const { label, placeholder = label, value, onSubmit, onEscape, autoFocus } = props;
  const ref = useRef<HTMLInputElement & HTMLTextAreaElement>(null);
  useLayoutEffect(() => {
    if (autoFocus) focusWithinPage(ref.current);
  }, [autoFocus]);

  const shared = {
    ref,
    class: 'text-input',
    'aria-label': label,
    placeholder,
    value,
    ...props.control,
    onInput: () => props.onInput(ref.current?.value ?? ''),
    onKeyDown(event: KeyboardEvent): void {
      if (isComposing(event)) return;
      if (event.key === 'Escape') onEscape?.();
      if (event.key !== 'Enter' || event.shiftKey || !onSubmit) return;
      event.preventDefault();
      onSubmit(event);
    },
  };
  return props.multiline ? <textarea rows={1} {...shared} /> : <input type="text" {...shared} />;
}
