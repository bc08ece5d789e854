import { l10n, window } from 'vscode';
import { orCancel, withoutIcons } from '../failures';
import { showsOn, type Placement } from '../manifest';
import type { ShownRow } from './row';

/** Far longer than a redraw takes, also on a busy machine. */
const rememberedMs = 15_000;

/**
 * The rows that VS Code lately forgot for a redraw, as the user saw them. A row's button that is
 * clicked just then does not tell its row, but that must be one of these.
 */
export class RedrawnRows {
  private rows: { row: ShownRow; at: number }[] = [];

  add(rows: readonly ShownRow[]): void {
    const at = performance.now();
    // A path holds the row's id, and its tags say which buttons it had.
    const keyOf = ({ path, tags }: ShownRow): string => JSON.stringify([path, tags]);
    const added = new Set(rows.map(keyOf));
    const earlier = this.recent().filter(({ row }) => !added.has(keyOf(row)));
    this.rows = [...earlier, ...rows.map((row) => ({ row: { ...row }, at }))];
  }

  /** The row whose button was clicked. If several had that button, only the user knows. */
  async clicked(buttons: readonly Placement[]): Promise<ShownRow | undefined> {
    const fitting = this.recent().filter(({ row }) => buttons.some((at) => showsOn(at, row.tags)));
    const rows = [...new Map(fitting.map(({ row }) => [row.path, row])).values()];
    if (rows.length <= 1) return rows[0];
    const items = rows.map((row) => ({
      label: withoutIcons(row.label),
      description: row.description && withoutIcons(row.description),
      row,
    }));
    const placeHolder = l10n.t('The list changed just as you clicked. Which one did you mean?');
    return (await orCancel(window.showQuickPick(items, { placeHolder }))).row;
  }

  private recent(): RedrawnRows['rows'] {
    return this.rows.filter(({ at }) => performance.now() - at < rememberedMs);
  }
}
