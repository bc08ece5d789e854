import { commands } from 'vscode';
import * as z from 'zod';
import { FieldError, InputError, messageOf, Refusal } from '../../base/errors';
import { parseWith } from '../../base/validate';
import { refuseInRestrictedMode, showFailure } from '../failures';
import type { Folder } from '../folder';
import { Disposables } from '../disposables';
import type { Contract, EventOf, OutputOf, Reply, StateOf, ToEditor, ToPage } from './contract';
import type { Drafts } from './drafts';
import { mentionedFile, openMentioned } from './file-links';
import type { Tab } from './tab';

/** The editor's side of one open page. */
export interface Presenter<Page extends Contract> {
  title: string;
  /** Called when the page has loaded, when it is shown again, and after `refresh`. */
  state(): StateOf<Page> | Promise<StateOf<Page>>;
  requests: {
    [Name in keyof Page['requests']]: (
      input: z.output<Page['requests'][Name]['input']>,
    ) => OutputOf<Page['requests'][Name]> | Promise<OutputOf<Page['requests'][Name]>>;
  };
}

export type Present<Page extends Contract> = (panel: Panel<Page>) => Presenter<Page>;

const mention = z.object({ path: z.string(), base: z.string().optional() });
const toEditor: z.ZodType<ToEditor> = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('findFiles'), id: z.int(), mentions: z.array(mention) }),
  z.object({ kind: z.literal('openFile'), mention }),
  z.object({ kind: z.literal('loaded') }),
  z.object({ kind: z.literal('focused') }),
  z.object({ kind: z.literal('draft'), field: z.string(), text: z.string() }),
  z.object({
    kind: z.literal('request'),
    id: z.int(),
    name: z.string(),
    input: z.unknown().optional(),
  }),
]);

/** One open page. What it keeps is disposed of when the user closes it. */
export class Panel<Page extends Contract> extends Disposables {
  private readonly presenter: Presenter<Page>;
  private isLoaded = false;
  private isStale = false;
  private isSending = false;

  constructor(
    private readonly contract: Page,
    private readonly tab: Tab,
    private readonly drafts: Drafts,
    readonly folder: Folder,
    readonly params: z.output<Page['params']>,
    present: Present<Page>,
  ) {
    super();
    this.keep(tab);
    tab.onDidClose(() => this.dispose());
    tab.onDidReceiveMessage((message) => this.receive(message));
    tab.onDidShow(() => this.refresh());
    this.presenter = present(this);
    tab.setTitle(this.presenter.title);
  }

  get isVisible(): boolean {
    return this.tab.isVisible;
  }

  reveal(): void {
    this.tab.reveal();
  }

  /** Sends the state anew. Calls that come together count once, and a hidden page costs nothing. */
  refresh(): void {
    this.isStale = true;
    if (!this.isSending) void this.sendState();
  }

  /** Sends a small change. A hidden page misses it, so `state` must include it from now on. */
  emit(event: EventOf<Page>): void {
    if (this.isSending) this.refresh();
    else if (this.isLoaded && this.isVisible) this.post({ kind: 'event', event });
  }

  private async sendState(): Promise<void> {
    this.isSending = true;
    await Promise.resolve();
    while (this.isStale && this.isLoaded && this.isVisible) {
      this.isStale = false;
      try {
        this.post({ kind: 'state', state: await this.presenter.state() });
      } catch (error) {
        this.post({ kind: 'failure', message: messageOf(error) });
      }
    }
    this.isSending = false;
  }

  private async receive(data: unknown): Promise<void> {
    const message = parseWith(toEditor, data, this.contract.name);
    switch (message.kind) {
      case 'loaded':
        this.isLoaded = true;
        this.refresh();
        break;
      case 'focused':
        // VS Code hides a page's find box when another editor covers it, and so focuses the page.
        if (!this.isVisible)
          await commands.executeCommand('workbench.action.focusActiveEditorGroup');
        break;
      case 'draft':
        this.drafts.set(message.field, message.text);
        break;
      case 'findFiles': {
        const value = message.mentions.map((each) => !!mentionedFile(this.folder, each));
        this.post({ kind: 'reply', id: message.id, reply: { ok: true, value } });
        break;
      }
      case 'openFile':
        await openMentioned(this.folder, message.mention).catch(showFailure);
        break;
      case 'request': {
        const reply = await this.answer(message.name, message.input);
        this.post({ kind: 'reply', id: message.id, reply });
      }
    }
  }

  private async answer(name: string, input: unknown): Promise<Reply> {
    const { requests } = this.contract;
    const request = Object.hasOwn(requests, name) ? requests[name] : undefined;
    try {
      if (!request) throw new InputError(`${this.contract.name} has no request "${name}".`);
      if (!request.readOnly) refuseInRestrictedMode();
      const handle = this.presenter.requests[name] as (input: unknown) => unknown;
      return { ok: true, value: await handle(parseWith(request.input, input, name)) };
    } catch (error) {
      const isExpected = error instanceof InputError || error instanceof Refusal;
      if (!(request?.form && isExpected)) showFailure(error);
      const fields = error instanceof FieldError ? error.fields : undefined;
      return { ok: false, message: messageOf(error), fields };
    }
  }

  private post(message: ToPage): void {
    this.tab.post(message);
  }
}
