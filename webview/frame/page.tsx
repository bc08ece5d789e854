import '@vscode/codicons/dist/codicon.css';
import './base.css';
import { config, t } from '@vscode/l10n';
import { render, type ComponentType } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type * as z from 'zod';
import type {
  Boot,
  Contract,
  EventOf,
  Focus,
  OutputOf,
  Reply,
  StateOf,
  ToPage,
} from '../../src/editor/pages/contract';
import { editor, post, request } from './channel';
import { focusWithinPage } from './focus';
import { useShared, type Shared } from './shared-state';

/** Asks the editor for something. It never rejects; the editor shows the user any failure. */
export type Send<Page extends Contract> = <Name extends keyof Page['requests'] & string>(
  name: Name,
  input: z.input<Page['requests'][Name]['input']>,
) => Promise<Reply<OutputOf<Page['requests'][Name]>>>;

export interface PageProps<Page extends Contract> {
  state: StateOf<Page>;
  send: Send<Page>;
}

const boot = JSON.parse(document.getElementById('boot')?.textContent ?? '') as Boot;
config({ contents: boot.translations });
editor.setState({ ...boot.saved, ...editor.getState(), place: boot.place });

/**
 * If the page that is open is `name`, draws `View` with each state that the editor sends. `apply`
 * folds an event into the state.
 */
export function showPage<Page extends Contract>(
  name: string,
  View: ComponentType<PageProps<Page>>,
  apply?: (state: StateOf<Page>, event: EventOf<Page>) => StateOf<Page>,
): void {
  if (name !== document.body.dataset.page) return;
  const root = document.querySelector('main') ?? document.body;
  let state: StateOf<Page> | undefined;
  let nextFrame = 0;
  let failure: string | undefined;

  const send = ((asked: string, input: unknown) =>
    request((id) => ({ kind: 'request', id, name: asked, input }))) as Send<Page>;

  const draw = (): void =>
    render(
      <>
        {failure !== undefined && (
          <p class="banner error" role="alert">
            {failure}
          </p>
        )}
        {state !== undefined ? (
          <View state={state} send={send} />
        ) : (
          failure === undefined && (
            <div class="loading" role="progressbar" aria-label={t('Under way')} />
          )
        )}
      </>,
      root,
    );

  addEventListener('message', ({ data: message }: MessageEvent<ToPage>) => {
    switch (message.kind) {
      case 'state':
        state = message.state as StateOf<Page>;
        failure = undefined;
        draw();
        // For the benchmarks, which would otherwise time their own polling.
        if (performance.getEntriesByName('shown').length === 0) performance.mark('shown');
        break;
      case 'event':
        if (state !== undefined && apply) state = apply(state, message.event as EventOf<Page>);
        // Events may come faster than a long page is drawn, and would then pile up.
        cancelAnimationFrame(nextFrame);
        nextFrame = requestAnimationFrame(draw);
        break;
      case 'failure':
        failure = message.message;
        draw();
        break;
      default:
    }
  });
  addEventListener('focus', () => post({ kind: 'focused' }));
  draw();
  post({ kind: 'loaded' });
}

/** Like `useState`, but the value survives a reload of the window. It must be JSON. */
export function useSaved<Value>(key: string, initial: Value): Shared<Value> {
  const slot = `saved:${key}`;
  return useShared(slot, (editor.getState()?.[slot] ?? initial) as Value, (value) =>
    save(slot, value),
  );
}

/** Text that the user types and has not sent. It is still there when the page is opened again. */
export function useDraft(field: string): Shared<string> {
  const slot = `saved:${field}`;
  return useShared(
    slot,
    (editor.getState()?.[slot] ?? boot.drafts[field] ?? '') as string,
    (text) => {
      save(slot, text);
      post({ kind: 'draft', field, text });
    },
  );
}

/** Moves the focus to the element whose `data-id` is named, once for each jump, as soon as it is drawn. */
export function useFocus(focus: Focus | undefined, block: ScrollLogicalPosition = 'nearest'): void {
  const lastJump = useRef<number>(undefined);
  useLayoutEffect(() => {
    if (!focus || focus.at === lastJump.current) return;
    const target = document.querySelector<HTMLElement>(`[data-id="${CSS.escape(focus.id)}"]`);
    if (!target) return;
    target.scrollIntoView({ block });
    focusWithinPage(target);
    lastJump.current = focus.at;
  });
}

/** A path in the workspace folder, relative to it. Any other text stays as it is. */
export function withoutFolder(text: string): string {
  const { folder } = boot.place;
  const isInside = text.startsWith(`${folder}/`) || text.startsWith(`${folder}\\`);
  return isInside ? text.slice(folder.length + 1) : text;
}

function save(key: string, value: unknown): void {
  editor.setState({ ...editor.getState(), [key]: value });
}
