import {
  provideVSCodeDesignSystem,
  vsCodeBadge,
  vsCodeButton,
  vsCodeCheckbox,
  vsCodeDropdown,
  vsCodeOption,
} from '@vscode/webview-ui-toolkit';
import { h, type ComponentChildren, type VNode } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { Icon } from './icon';

// The toolkit is archived. Only this module knows it, so that another can take its place.
provideVSCodeDesignSystem().register(
  vsCodeBadge(),
  vsCodeButton(),
  vsCodeCheckbox(),
  vsCodeDropdown(),
  vsCodeOption(),
);

function element(tag: string, props: object, children?: ComponentChildren): VNode {
  return h(`vscode-${tag}`, props, children);
}

interface ButtonProps {
  onClick: () => void;
  secondary?: boolean;
  disabled?: boolean;
  title?: string;
  children: ComponentChildren;
}

export function Button({
  secondary,
  disabled = false,
  onClick,
  title,
  children,
}: ButtonProps): VNode {
  const appearance = secondary ? 'secondary' : 'primary';
  // The second half of a double click could land on whatever has moved under the pointer.
  const clicked = ({ detail: clicks }: MouseEvent): void => {
    if (!disabled && clicks <= 1) onClick();
  };
  return element('button', { appearance, disabled, title, onClick: clicked }, children);
}

interface IconButtonProps {
  icon: string;
  /** Its tooltip, and its name for screen readers. */
  label: string;
  /** Shows the label too, unless the page is narrow. */
  worded?: boolean;
  onClick: () => void;
}

export function IconButton({ icon, label, worded, onClick }: IconButtonProps): VNode {
  return (
    <button type="button" class="icon-button" title={label} aria-label={label} onClick={onClick}>
      <Icon name={icon} />
      {worded && <span class="words">{label}</span>}
    </button>
  );
}

export function Badge({ children }: { children: ComponentChildren }): VNode {
  return element('badge', {}, children);
}

interface CheckboxProps {
  checked: boolean;
  onChange: (checked: boolean) => void;
  children: ComponentChildren;
}

export function Checkbox({ checked, onChange, children }: CheckboxProps): VNode {
  // The toolkit also fires `change` when code sets the value.
  const changed = ({ target }: { target: { checked: boolean } }): void => {
    if (target.checked !== checked) onChange(target.checked);
  };
  return element('checkbox', { checked, onchange: changed }, children);
}

interface DropdownProps<Value extends string> {
  label: string;
  value: Value;
  options: readonly { value: Value; label: string }[];
  onChange: (value: Value) => void;
  /** Further attributes, by which a field ties its label and its hint to it. */
  control?: object;
}

/** The arrow keys and typing only look through the options. Enter or a click chooses. */
export function Dropdown<Value extends string>(props: DropdownProps<Value>): VNode {
  const { label, value, options, onChange } = props;
  const ref = useRef<HTMLElement & { value: string; open: boolean }>(null);
  // It takes a value only once it has seen its options, which is after they are drawn.
  // While it is open, its value is the option that the arrow keys are on.
  useEffect(() => {
    if (ref.current && !ref.current.open) ref.current.value = value;
  }, [value, options]);
  const changed = ({ target }: { target: { value: Value } }): void => {
    if (target.value !== value) onChange(target.value);
  };
  const cancel = (): void => {
    if (ref.current) Object.assign(ref.current, { value, open: false });
  };
  // These two run before the toolkit, which takes any key while closed, and any closing, as a choice.
  const onKeyDownCapture = (event: KeyboardEvent): void => {
    const { key } = event;
    if (!ref.current?.open) {
      if (ref.current && /^(ArrowUp|ArrowDown|Home|End|\S)$/.test(key)) ref.current.open = true;
    } else if (key === 'Escape' || key === 'Tab') {
      event.stopPropagation();
      cancel();
    }
  };
  const onFocusOutCapture = ({ relatedTarget }: FocusEvent): void => {
    if (ref.current?.open && !ref.current.contains(relatedTarget as Node | null)) cancel();
  };
  return element(
    'dropdown',
    {
      ref,
      'aria-label': label,
      ...props.control,
      onchange: changed,
      onKeyDownCapture,
      onFocusOutCapture,
    },
    options.map((option) =>
      element('option', { key: option.value, value: option.value }, option.label),
    ),
  );
}
