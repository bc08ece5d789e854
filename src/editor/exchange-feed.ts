import { EventEmitter } from 'vscode';
import type { Exchange } from '../core/exchange/exchange';
import { exchangesTopic } from '../core/exchange/operations';
import { listExchanges } from '../core/records';
import type { Folder } from './folder';
import { Disposables } from './disposables';
import { recentLimit, withChanges } from '../core/exchange/recent';

/** A folder's recent exchanges: the stored ones, kept current by the office. */
export class ExchangeFeed extends Disposables {
  recent: Exchange[] = [];
  private readonly changed = this.keep(new EventEmitter<Exchange[]>());
  readonly onDidChange = this.changed.event;

  constructor(private readonly folder: Folder) {
    super();
    let isHearing = false;
    this.keep(
      folder.office.watch(exchangesTopic, (changed) => {
        // Only from an office's first news on is every change heard.
        if (changed && !isHearing) this.reread();
        isHearing = changed !== undefined;
        this.take(changed ?? []);
      }),
    );
    // Some may have begun and ended before this window was connected.
    this.keep(folder.office.onDidChange(() => this.reread()));
    this.reread();
  }

  reread(): void {
    this.folder.call(listExchanges, { last: recentLimit }).then(
      (stored) => this.take(stored),
      (error: unknown) => console.error('Desks cannot read the exchanges:', error),
    );
  }

  private take(exchanges: Exchange[]): void {
    this.recent = withChanges(this.recent, exchanges);
    this.changed.fire(exchanges);
  }
}
