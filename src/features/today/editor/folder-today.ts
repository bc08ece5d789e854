import { EventEmitter, type Memento } from 'vscode';
import { Disposables } from '../../../editor/disposables';
import type { Folder } from '../../../editor/folder';
import type { Focus } from '../../../editor/pages/contract';
import { liveBoardOf, needsUser, type LiveBoard, type Row } from '../../queue';
import { afterOpening, type Visit } from '../visit';
import { openRows, waitingIn, type Waiting } from '../waiting';

/** What waits for the user in one folder, and how far they have read. */
export class FolderToday extends Disposables {
  readonly board: LiveBoard;
  /** What the page is to bring into view. */
  focus?: Focus;

  private usersRows?: Row[];
  private readonly visitKey: string;
  private readonly changed = this.keep(new EventEmitter<void>());
  /** The tickets, the decisions, the team or its office changed. */
  readonly onDidChange = this.changed.event;

  constructor(
    private readonly folder: Folder,
    private readonly storage: Memento,
  ) {
    super();
    this.visitKey = `today.visit.v1:${folder.path}`;
    this.board = liveBoardOf(folder);
    const boardChanged = (): void => {
      this.usersRows = undefined;
      this.changed.fire();
    };
    this.board.on('tickets', boardChanged).on('other', boardChanged);
    this.keep(folder.onDidChange(() => this.changed.fire()));
  }

  get waiting(): Waiting[] {
    this.usersRows ??= openRows(this.board).filter(needsUser);
    return waitingIn(this.folder.needs, this.usersRows, this.board.decisions);
  }

  get visit(): Visit {
    return this.storage.get<Visit>(this.visitKey) ?? afterOpening(undefined, Date.now());
  }

  set visit(visit: Visit) {
    void this.storage.update(this.visitKey, visit);
  }
}
