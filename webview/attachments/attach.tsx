import { t } from '@vscode/l10n';
import type { ComponentChildren, VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import type { Contract } from '../../src/editor/pages/contract';
import { maxBytes, maxFiles, tooLarge, tooMany } from '../../src/features/attachments/limits';
import { nameOf } from '../../src/features/attachments/links';
import type { attachRequests } from '../../src/features/attachments/requests';
import { Icon } from '../frame/icon';
import { useDraft, type Send } from '../frame/page';
import { useShared, type Shared } from '../frame/shared-state';
import { IconButton } from '../frame/toolkit';
import { useMentions } from './mentions';
import './attach.css';

export { splitAttachments, withAttachments } from '../../src/features/attachments/links';

export type SendAttach = Send<Omit<Contract, 'requests'> & { requests: typeof attachRequests }>;

/** Paths within the team's folder, and how to change them. */
interface Attached {
  /** Names what they are attached to. */
  field: string;
  files: readonly string[];
  change: (update: (files: readonly string[]) => readonly string[]) => void;
}

function usePending(field: string): Shared<number> {
  return useShared(`adding:${field}`, 0);
}

/** Whether files are on their way, even from a pane that has closed. Nothing should be sent meanwhile. */
export function useIsAdding(field: string): boolean {
  return usePending(field)[0] > 0;
}

/** Attachments that are not sent yet. Like a draft, they outlast the tab. */
export function useAttached(field: string): Attached & { isAdding: boolean } {
  const isAdding = useIsAdding(field);
  const [draft, setDraft] = useDraft(`${field}:files`);
  const parse = (text: string): string[] => text.split('\0').filter(Boolean);
  return {
    isAdding,
    field,
    files: parse(draft),
    change: (update) => setDraft((text) => update(parse(text)).join('\0')),
  };
}

interface AttachProps {
  send: SendAttach;
  attached: Attached;
  /** The text box, and whatever stands beside it. */
  children?: ComponentChildren;
}

/** Takes files by its button, by paste or drop on its children, and by `@` in their text. */
export function Attach({ send, attached, children }: AttachProps): VNode {
  const picker = useRef<HTMLInputElement>(null);
  const [problems, setProblems] = useShared<string[]>(`refused:${attached.field}`, []);
  const [pending, setPending] = usePending(attached.field);
  const [isOver, setOver] = useState(false);

  const add = async (sources: (File | { uri: string } | { file: string })[]): Promise<void> => {
    const report = (problem: string): void => setProblems((all) => [...all, problem]);
    setProblems([]);
    if (attached.files.length + sources.length > maxFiles) {
      report(tooMany());
      return;
    }
    setPending((count) => count + 1);
    for (const source of sources) {
      try {
        const reply = await send('attach', source instanceof File ? await read(source) : source);
        if (reply.ok) attached.change((files) => [...new Set([...files, reply.value])]);
        else report(reply.message);
      } catch (error) {
        report((error as Error).message);
      }
    }
    setPending((count) => count - 1);
  };
  const mentions = useMentions(send, (file) => void add([{ file }]));

  const paste = (event: ClipboardEvent): void => {
    const { files = [], types = [] } = event.clipboardData ?? {};
    // Cells or words that were copied in an office program come with a picture of themselves.
    const isRichText = types.includes('text/plain') && types.includes('text/html');
    if (files.length === 0 || isRichText) return;
    event.preventDefault();
    void add([...files]);
  };
  const dragOver = (event: DragEvent): void => {
    if (!event.dataTransfer?.types.some((type) => /^Files$|uri-list$/.test(type))) return;
    event.preventDefault();
    // Else VS Code takes the drag over, to open the file.
    event.stopPropagation();
    setOver(true);
  };
  const drop = (event: DragEvent): void => {
    setOver(false);
    const sources = event.dataTransfer ? dropped(event.dataTransfer) : [];
    if (sources.length === 0) return;
    event.preventDefault();
    void add(sources);
  };

  return (
    <div
      class={isOver ? 'attach has-suggestions over' : 'attach has-suggestions'}
      onInputCapture={() => problems.length > 0 && setProblems([])}
      onPaste={paste}
      onDragEnter={dragOver}
      onDragOver={dragOver}
      onDragLeave={() => setOver(false)}
      onDrop={drop}
      {...mentions.listeners}
    >
      {mentions.list}
      {children}
      <div class="row wrap">
        <button
          type="button"
          class="attach-button row tight"
          title={t('Or paste a file, drop one while holding Shift, or type @ and its name')}
          onClick={() => picker.current?.click()}
        >
          <Icon name={pending > 0 ? 'loading~spin' : 'attach'} />
          {t('Attach')}
        </button>
        {attached.files.map((file) => (
          <span key={file} class="attachment row tight" title={file}>
            <span class="ellipsis">{nameOf(file)}</span>
            <IconButton
              icon="close"
              label={t('Remove {0}', nameOf(file))}
              onClick={() => attached.change((files) => files.filter((each) => each !== file))}
            />
          </span>
        ))}
      </div>
      {problems.length > 0 && (
        <p class="banner error verbatim" role="alert">
          {problems.join('\n')}
        </p>
      )}
      <input
        type="file"
        multiple
        hidden
        ref={picker}
        onChange={({ currentTarget: input }) => {
          void add([...(input.files ?? [])]);
          input.value = '';
        }}
      />
    </div>
  );
}

/** Files from the system come as such, and those from VS Code's Explorer as addresses. */
function dropped(data: DataTransfer): (File | { uri: string })[] {
  if (data.files.length > 0) return [...data.files];
  const list = data.getData('application/vnd.code.uri-list') || data.getData('text/uri-list');
  return list
    .split(/\r?\n/)
    .filter((uri) => /^(file|vscode-remote):/.test(uri))
    .map((uri) => ({ uri }));
}

function read(file: File): Promise<{ name: string; base64: string }> {
  const { name, size } = file;
  if (size > maxBytes) throw new Error(tooLarge(name));
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve({ name, base64: (reader.result as string).split(',')[1] ?? '' });
    reader.onerror = () => reject(new Error(t('{0} is not a file.', name)));
    reader.readAsDataURL(file);
  });
}
