import { EventEmitter } from 'vscode';
import { messageOf } from '../../../base/errors';
import { handoffOf, type HandoffPlace } from '../../../core/team/handoff-file';
import { budgetOrDefault, measureHandoff, type HandoffSize } from '../size';
import type { Folder } from '../../../editor/folder';
import { Disposables } from '../../../editor/disposables';
import { MovingWatch } from '../../../editor/moving-watch';

export interface KnownHandoff extends HandoffPlace {
  size?: HandoffSize;
  /** Why it cannot be read. */
  fault?: string;
}

/** Where each desk's handoff is and how large, kept current so that the tree reads no file. */
export class Handoffs extends Disposables {
  budget = 0;
  private known = new Map<string, KnownHandoff>();
  private readonly watch: MovingWatch;
  private readonly changed = this.keep(new EventEmitter<void>());
  readonly onDidChange = this.changed.event;

  constructor(private readonly folder: Folder) {
    super();
    this.keep(folder.onDidChangeTeam(() => this.locate()));
    this.watch = this.keep(new MovingWatch(folder, (changed) => this.measure(changed)));
    this.locate();
  }

  of(desk: string): KnownHandoff | undefined {
    return this.known.get(desk);
  }

  /** The desk whose handoff this real path is. */
  deskOf(file: string): string | undefined {
    return [...this.known].find(
      ([, known]) => known.file === file && known.source !== 'ambiguous',
    )?.[0];
  }

  locate(): void {
    const { path, team } = this.folder;
    this.budget = budgetOrDefault(path);
    this.known = new Map(team.desks.map((desk) => [desk.name, handoffOf(path, desk)]));
    this.measure();
    const files = [...this.known.values()]
      .filter(({ isOutside }) => !isOutside)
      .map(({ file }) => file);
    this.watch.moveTo(files);
  }

  private measure(only?: string[]): void {
    for (const known of this.known.values()) {
      if (known.isOutside || (only && !only.includes(known.file))) continue;
      try {
        Object.assign(known, { size: measureHandoff(known.file, this.budget), fault: undefined });
      } catch (error) {
        Object.assign(known, { size: undefined, fault: messageOf(error) });
      }
    }
    this.changed.fire();
  }
}
