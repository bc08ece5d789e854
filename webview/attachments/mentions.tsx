import { t } from '@vscode/l10n';
import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { nameOf } from '../../src/features/attachments/links';
import { Suggestions } from '../frame/suggestions';
import type { SendAttach } from './attach';

/** An `@` and what follows it, up to the caret. */
interface Mention {
  box: HTMLTextAreaElement;
  start: number;
  query: string;
}

interface Mentions {
  list: VNode;
  /** For an element around the text box. */
  listeners: Record<'onInput' | 'onFocusOut', (event: Event) => void>;
}

/** Offers the folder's files after an `@`. The chosen one's name takes the place of what was typed. */
export function useMentions(send: SendAttach, onChoose: (file: string) => void): Mentions {
  const [mention, setMention] = useState<Mention>();
  const [found, setFound] = useState<string[]>([]);
  const files = mention ? found : [];
  const { box, query } = mention ?? {};

  useEffect(() => {
    if (query === undefined) return setFound([]);
    let isCurrent = true;
    void send('findFiles', { query }).then((reply) => {
      if (!isCurrent) return;
      setFound(reply.ok ? reply.value : []);
    });
    return () => void (isCurrent = false);
  }, [send, query]);

  const choose = (file: string): void => {
    if (!mention) return;
    const { box, start, query } = mention;
    box.setRangeText(`${nameOf(file)} `, start, start + 1 + query.length, 'end');
    box.dispatchEvent(new Event('input', { bubbles: true }));
    onChoose(file);
  };

  return {
    listeners: {
      onInput: ({ target }) => setMention(mentionIn(target)),
      onFocusOut: () => setMention(undefined),
    },
    list: (
      <Suggestions
        label={t('Files in this folder')}
        box={box}
        options={files.map((file) => ({ key: file, content: file, choose: () => choose(file) }))}
        onClose={() => setMention(undefined)}
      />
    ),
  };
}

function mentionIn(box: EventTarget | null): Mention | undefined {
  if (!(box instanceof HTMLTextAreaElement)) return undefined;
  // Not within an address. Japanese has no spaces, and its input methods type a wide sign.
  const match = /(?<![\w.+-])[@＠]([^\s@＠]*)$/.exec(box.value.slice(0, box.selectionStart));
  return match ? { box, start: match.index, query: match[1] ?? '' } : undefined;
}
