import { EventEmitter, Uri, window, type WebviewPanel } from 'vscode';
import * as z from 'zod';
import type { Editor } from '../editor';
import type { Folder } from '../folder';
import { Disposables } from '../disposables';
import type { Contract } from './contract';
import { Drafts } from './drafts';
import { htmlOf } from './html';
import { Panel, type Present } from './panel';
import { newFrame, Tab } from './tab';

export interface Opener<Page extends Contract> {
  /** Shows the page for this folder and these params, opening it if need be. */
  open(folder: Folder, params: z.output<Page['params']>): Panel<Page>;
  /** The page, if it is open. */
  find(folder: Folder, params: z.output<Page['params']>): Panel<Page> | undefined;
}

const savedSchema = z.looseObject({ place: z.object({ folder: z.string(), params: z.unknown() }) });

/** Opens webview pages, and restores them after a reload. */
export class Pages extends Disposables {
  private readonly shown = new Map<string, Pick<Panel<Contract>, 'isVisible' | 'dispose'>>();
  private readonly spoke = this.keep(new EventEmitter<void>());
  /** Settles once a page has loaded. Webviews that open before that may hold each other up. */
  readonly firstLoad = new Promise<void>((resolve) => this.spoke.event(resolve));

  constructor(private readonly editor: Editor) {
    super();
  }

  /** Whether the user has this page before them. */
  isVisible(name: string, folder: Folder, params: object): boolean {
    return (
      window.state.focused && this.shown.get(placeKey(name, folder, params))?.isVisible === true
    );
  }

  /** Closes a page whose subject has a new name, and passes its drafts on. Tells if it was open. */
  handOver(name: string, folder: Folder, from: object, to: object): boolean {
    const { workspaceState } = this.editor.context;
    const [old, next] = [placeKey(name, folder, from), placeKey(name, folder, to)];
    const panel = this.shown.get(old);
    panel?.dispose();
    new Drafts(workspaceState, old).moveTo(new Drafts(workspaceState, next));
    return panel !== undefined;
  }

  add<Page extends Contract>(contract: Page, present: Present<Page>): Opener<Page> {
    type Params = z.output<Page['params']>;
    const viewType = `desks.${contract.name}`;
    const { extensionUri, workspaceState } = this.editor.context;
    const bundles = Uri.joinPath(extensionUri, 'dist', 'webview');
    const panels = this.shown as Map<string, Panel<Page>>;
    const keyOf = (folder: Folder, params: Params): string =>
      placeKey(contract.name, folder, contract.params.parse(params));

    const show = (
      first: WebviewPanel,
      folder: Folder,
      params: Params,
      saved?: object,
    ): Panel<Page> => {
      const key = keyOf(folder, params);
      const drafts = new Drafts(workspaceState, key);
      const place = { folder: folder.path, params };
      const tab = new Tab(first, (frame) => {
        const { webview } = frame;
        frame.iconPath = Uri.joinPath(extensionUri, 'media', 'icon.png');
        webview.options = { enableScripts: true, localResourceRoots: [bundles] };
        webview.html = htmlOf(webview, bundles, contract.name, {
          place,
          saved,
          drafts: drafts.all,
        });
      });
      tab.onDidReceiveMessage(() => this.spoke.fire());
      let panel: Panel<Page>;
      try {
        panel = new Panel(contract, tab, drafts, folder, params, present);
      } catch (error) {
        tab.dispose();
        throw error;
      }
      panels.set(key, panel);
      panel.keep({ dispose: () => panels.delete(key) });
      panel.keep(
        this.editor.onDidChange(() => {
          if (!this.editor.folders.includes(folder)) panel.dispose();
        }),
      );
      return panel;
    };

    const restore = (frame: WebviewPanel, state: unknown): void => {
      const saved = savedSchema.safeParse(state).data;
      const place = saved?.place;
      const folder = this.editor.folders.find(({ path }) => path === place?.folder);
      const params = contract.params.safeParse(place?.params).data as Params | undefined;
      if (folder && params && !panels.has(keyOf(folder, params)))
        show(frame, folder, params, saved);
      else frame.dispose();
    };
    this.keep(
      window.registerWebviewPanelSerializer(viewType, {
        deserializeWebviewPanel(frame, saved) {
          restore(frame, saved);
          return Promise.resolve();
        },
      }),
    );

    return {
      find: (folder, params) => panels.get(keyOf(folder, params)),
      open(folder, params) {
        const panel = panels.get(keyOf(folder, params));
        panel?.reveal();
        return panel ?? show(newFrame(viewType), folder, params);
      },
    };
  }
}

function placeKey(name: string, folder: Folder, params: object): string {
  return JSON.stringify([name, folder.path, params]);
}
