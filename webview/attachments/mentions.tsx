import { t } from '@vscode/l10n';
import type { VNode } from 'preact';
import { useEffect, useId, useLayoutEffect, useState } from 'preact/hooks';
import { nameOf } from '../../src/features/attachments/links';
import { isComposing } from '../frame/text-input';
import type { SendAttach } from './attach';

/** An `@` and what follows it, up to the caret. */
interface Mention {
  box: HTMLTextAreaElement;
  start: number;
  query: string;
}

interface Mentions {
  list: VNode | false;
  /** For an element around the text box. */
  listeners: Record<'onInput' | 'onFocusOut', (event: Event) => void> & {
    onKeyDownCapture: (event: KeyboardEvent) => void;
  };
}

/** Offers the folder's files after an `@`. The chosen one's name takes the place of what was typed. */
export function useMentions(send: SendAttach, onChoose: (file: string) => void): Mentions {
  const id = useId();
  const [mention, setMention] = useState<Mention>();
  const [found, setFound] = useState<string[]>([]);
  const [active, setActive] = useState(0);
  const files = mention ? found : [];
  const { box, query } = mention ?? {};

  useEffect(() => {
    if (query === undefined) return setFound([]);
    let isCurrent = true;
    void send('findFiles', { query }).then((reply) => {
      if (!isCurrent) return;
      setFound(reply.ok ? reply.value : []);
      setActive(0);
    });
    return () => void (isCurrent = false);
  }, [send, query]);

  const activeId = files.length > 0 ? `${id}-${active}` : undefined;
  useLayoutEffect(() => {
    if (!box || !activeId) return undefined;
    const aria = Object.entries({ 'aria-controls': id, 'aria-activedescendant': activeId });
    for (const [name, value] of aria) box.setAttribute(name, value);
    return () => aria.forEach(([name]) => box.removeAttribute(name));
  }, [box, id, activeId]);

  const choose = (file: string | undefined): void => {
    if (!mention || file === undefined) return;
    const { box, start, query } = mention;
    box.setRangeText(`${nameOf(file)} `, start, start + 1 + query.length, 'end');
    box.dispatchEvent(new Event('input', { bubbles: true }));
    onChoose(file);
  };
  const move = (by: number): void => setActive((active + by + files.length) % files.length);
  const keys: Partial<Record<string, () => void>> = {
    ArrowDown: () => move(1),
    ArrowUp: () => move(-1),
    Enter: () => choose(files[active]),
    Tab: () => choose(files[active]),
    Escape: () => setMention(undefined),
  };

  return {
    listeners: {
      onInput: ({ target }) => setMention(mentionIn(target)),
      onFocusOut: () => setMention(undefined),
      onKeyDownCapture(event) {
        const act = keys[event.key];
        if (!act || files.length === 0 || isComposing(event)) return;
        event.preventDefault();
        event.stopPropagation();
        act();
      },
    },
    list: files.length > 0 && (
      <ul class="menu mentions" id={id} role="listbox" aria-label={t('Files in this folder')}>
        {files.map((file, index) => (
          <li
            key={file}
            id={`${id}-${index}`}
            class="ellipsis"
            role="option"
            aria-selected={index === active}
            // The text box keeps the focus.
            onMouseDown={(event) => event.preventDefault()}
            onClick={() => choose(file)}
          >
            {file}
          </li>
        ))}
      </ul>
    ),
  };
}

function mentionIn(box: EventTarget | null): Mention | undefined {
  if (!(box instanceof HTMLTextAreaElement)) return undefined;
  // Not within an address. Japanese has no spaces, and its input methods type a wide sign.
  const match = /(?<![\w.+-])[@＠]([^\s@＠]*)$/.exec(box.value.slice(0, box.selectionStart));
  return match ? { box, start: match.index, query: match[1] ?? '' } : undefined;
}
