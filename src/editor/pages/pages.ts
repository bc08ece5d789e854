import { Uri, ViewColumn, window, type WebviewPanel } from 'vscode';
import * as z from 'zod';
import type { Editor } from '../editor';
import type { Folder } from '../folder';
import { Lifetime } from '../lifetime';
import type { Contract } from './contract';
import { htmlOf } from './html';
import { Panel, type Present } from './panel';

export interface Opener<Page extends Contract> {
  /** Shows the page for this folder and these params, opening it if need be. */
  open(folder: Folder, params: z.output<Page['params']>): Panel<Page>;
  /** The page, if it is open. */
  find(folder: Folder, params: z.output<Page['params']>): Panel<Page> | undefined;
}

const savedSchema = z.object({ place: z.object({ folder: z.string(), params: z.unknown() }) });

/** Opens webview pages, and restores them after a reload. */
export class Pages extends Lifetime {
  private readonly shown = new Map<string, Pick<Panel<Contract>, 'isVisible'>>();

  constructor(private readonly editor: Editor) {
    super();
  }

  /** Whether the user has this page before them. */
  isVisible(name: string, folder: Folder, params: object): boolean {
    return (
      window.state.focused && this.shown.get(placeKey(name, folder, params))?.isVisible === true
    );
  }

  add<Page extends Contract>(contract: Page, present: Present<Page>): Opener<Page> {
    type Params = z.output<Page['params']>;
    const viewType = `desks.${contract.name}`;
    const bundles = Uri.joinPath(this.editor.context.extensionUri, 'dist', 'webview');
    const panels = this.shown as Map<string, Panel<Page>>;
    const keyOf = (folder: Folder, params: Params): string =>
      placeKey(contract.name, folder, contract.params.parse(params));

    const fill = (frame: WebviewPanel, folder: Folder, params: Params): Panel<Page> => {
      const key = keyOf(folder, params);
      let panel: Panel<Page>;
      try {
        panel = new Panel(contract, frame, folder, params, present);
      } catch (error) {
        frame.dispose();
        throw error;
      }
      panels.set(key, panel);
      panel.keep({ dispose: () => panels.delete(key) });
      panel.keep(
        this.editor.onDidChange(() => {
          if (!this.editor.folders.includes(folder)) panel.dispose();
        }),
      );
      frame.iconPath = Uri.joinPath(this.editor.context.extensionUri, 'media', 'icon.png');
      frame.webview.options = { enableScripts: true, localResourceRoots: [bundles] };
      frame.webview.html = htmlOf(frame.webview, bundles, contract.name, {
        folder: folder.path,
        params,
      });
      return panel;
    };

    const restore = (frame: WebviewPanel, saved: unknown): void => {
      const place = savedSchema.safeParse(saved).data?.place;
      const folder = this.editor.folders.find(({ path }) => path === place?.folder);
      const params = contract.params.safeParse(place?.params).data as Params | undefined;
      if (folder && params && !panels.has(keyOf(folder, params))) fill(frame, folder, params);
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
        if (panel) return panel;
        const options = { retainContextWhenHidden: true, enableFindWidget: true };
        const frame = window.createWebviewPanel(viewType, '', ViewColumn.Active, options);
        return fill(frame, folder, params);
      },
    };
  }
}

function placeKey(name: string, folder: Folder, params: object): string {
  return JSON.stringify([name, folder.path, params]);
}
