import { t } from '@vscode/l10n';
import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { pathsIn } from '../../src/base/typed-paths';
import { searchForm } from '../../src/base/unicode';
import { Field, type Choice, type FieldProps } from './fields';
import { isComposing } from './text-input';
import { IconButton } from './toolkit';

interface ListProps extends FieldProps<string[]> {
  placeholder?: string;
  /** Makes each chosen one a link. */
  onOpen?: (value: string) => void;
}

const mostOffered = 50;

/** Some of many choices, found by typing. With `single`, a choice replaces the one before. */
export function PickerField(
  props: ListProps & { options: readonly Choice[]; single?: boolean },
): VNode {
  const { label, value, options, onChange } = props;
  const [query, setQuery] = useState('');
  /** The option that the arrow keys are on, while the list is open. */
  const [at, setAt] = useState<number>();
  const list = useRef<HTMLUListElement>(null);
  useLayoutEffect(
    () => list.current?.children[at ?? 0]?.scrollIntoView({ block: 'nearest' }),
    [at],
  );

  const words = searchForm(query).split(/\s+/);
  const hasPhrase = (one: Choice): boolean => searchForm(one.label).includes(searchForm(query));
  const offered = (at === undefined ? [] : options)
    .filter((one) => !value.includes(one.value))
    .filter((one) => words.every((word) => searchForm(`${one.value} ${one.label}`).includes(word)))
    .sort((a, b) => Number(hasPhrase(b)) - Number(hasPhrase(a)))
    .slice(0, mostOffered);
  const current = offered[at ?? 0];
  const close = (): void => {
    setQuery('');
    setAt(undefined);
  };
  const choose = (choice: Choice): void => {
    onChange(props.single ? [choice.value] : [...value, choice.value]);
    close();
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (isComposing(event)) return;
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) setAt(at === undefined ? 0 : Math.max(0, Math.min(at + step, offered.length - 1)));
    else if (at === undefined) return;
    else if (event.key === 'Escape') close();
    else if (event.key !== 'Enter') return;
    else if (current) choose(current);
    event.preventDefault();
    event.stopPropagation();
  };
  return (
    <Field {...props}>
      {(control) => (
        <div class="picker">
          <Chosen {...props} labelOf={(id) => options.find((one) => one.value === id)?.label} />
          <input
            {...control}
            type="text"
            class="text-input"
            role="combobox"
            aria-autocomplete="list"
            aria-expanded={current !== undefined}
            aria-controls={`${control.id}-list`}
            aria-activedescendant={current && `${control.id}-${at}`}
            placeholder={props.placeholder ?? t('Type to find…')}
            value={query}
            onInput={({ currentTarget }) => {
              setQuery(currentTarget.value);
              setAt(0);
            }}
            onClick={() => setAt(0)}
            onBlur={close}
            onKeyDown={onKeyDown}
          />
          <ul
            ref={list}
            id={`${control.id}-list`}
            class="menu"
            role="listbox"
            aria-label={label}
            tabIndex={-1}
            hidden={offered.length === 0}
            // The box keeps the focus.
            onMouseDown={(event) => event.preventDefault()}
          >
            {offered.map((choice, index) => (
              <li
                key={choice.value}
                id={`${control.id}-${index}`}
                class="ellipsis"
                role="option"
                aria-selected={index === at}
                onClick={() => choose(choice)}
              >
                {choice.label}
              </li>
            ))}
          </ul>
          {at !== undefined && offered.length === 0 && (
            <p class="muted" role="status">
              {t('Nothing matches.')}
            </p>
          )}
        </div>
      )}
    </Field>
  );
}

/** Texts that the user types. Each is added by Enter, or by leaving the box. */
export function ListField(props: ListProps & { split?: (text: string) => string[] }): VNode {
  const { value, onChange, split = (text: string) => [text] } = props;
  const [typed, setTyped] = useState('');
  // What leaving the box added stays in it: a new line would move what the user is clicking on.
  const [left, setLeft] = useState('');
  const stillThere = split(left).filter((one) => value.includes(one));
  const add = (): string => {
    const added = [...new Set(split(typed.trim()))].filter((one) => one && !value.includes(one));
    if (added.length > 0) onChange([...value, ...added]);
    setTyped('');
    return added.length > 0 ? typed.trim() : '';
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (isComposing(event) || event.key !== 'Enter' || typed === '') return;
    add();
    if (!event.ctrlKey && !event.metaKey) event.preventDefault();
  };
  return (
    <Field {...props}>
      {(control) => (
        <div class="picker">
          <Chosen {...props} except={stillThere} />
          <input
            {...control}
            type="text"
            class="text-input"
            placeholder={props.placeholder ?? t('Add (Enter)')}
            value={stillThere.length > 0 ? left : typed}
            onInput={({ currentTarget }) => setTyped(currentTarget.value)}
            onFocus={() => setLeft('')}
            onBlur={() => setLeft(add())}
            onKeyDown={onKeyDown}
          />
        </div>
      )}
    </Field>
  );
}

/** Files, folders or patterns, of which several can be typed at once. */
export function PathsField(props: ListProps & { hint?: string }): VNode {
  const how = t('Separate several with commas. Put a name that has a comma in "quotes".');
  return <ListField {...props} hint={`${props.hint ?? ''} ${how}`.trim()} split={pathsIn} />;
}

function Chosen(
  props: ListProps & { labelOf?: (one: string) => string | undefined; except?: string[] },
): VNode {
  const { value, onChange, onOpen, labelOf } = props;
  const shown = value.filter((one) => !props.except?.includes(one));
  const ref = useRef<HTMLUListElement>(null);
  const remove = (gone: string): void => {
    // The button goes with its item, and the focus would be lost.
    ref.current?.parentElement?.querySelector('input')?.focus();
    onChange(value.filter((one) => one !== gone));
  };
  return (
    <ul ref={ref} class="chosen" hidden={shown.length === 0}>
      {shown.map((one) => {
        const label = labelOf?.(one) ?? one;
        return (
          <li key={one} class="row tight">
            {onOpen ? (
              <button type="button" class="link ellipsis" title={label} onClick={() => onOpen(one)}>
                {label}
              </button>
            ) : (
              <span class="ellipsis" title={label}>
                {label}
              </span>
            )}
            <IconButton icon="close" label={t('Remove {0}', label)} onClick={() => remove(one)} />
          </li>
        );
      })}
    </ul>
  );
}
