import { EventEmitter, type Uri, type WorkspaceFolder } from 'vscode';
import type * as z from 'zod';
import type { Need } from '../core/needs/need';
import { storedNotices } from '../core/needs/needs';
import type { DeskStatus } from '../core/desk/status';
import { stateFolder } from '../base/state';
import { watchPaths } from '../base/watch';
import { desksTopic, officeTopic } from '../core/desk/operations';
import { needsTopic } from '../core/needs/operations';
import { perform, user, type FileOperation, type Operation } from '../core/operation';
import { loadTeam, teamSources, type Team } from '../core/team/team';
import { ExchangeFeed } from './exchange-feed';
import { Disposables } from './disposables';
import { MovingWatch } from './moving-watch';
import { OfficeLink } from './office-link';

/** One workspace folder: its team as the files have it now, and its office if one runs. */
export class Folder extends Disposables {
  readonly name: string;
  readonly uri: Uri;
  readonly office: OfficeLink;
  readonly exchanges: ExchangeFeed;
  team: Team;
  /** The desks that the running office has used. The others are asleep. */
  statuses: readonly DeskStatus[] = [];
  /** What waits for the user. With no office, that is the notices which the last one left. */
  needs: Need[];

  private readonly sources = this.keep(new MovingWatch(this, () => this.readTeam()));
  private readonly rescanned = this.keep(new EventEmitter<void>());
  private readonly teamChanged = this.keep(new EventEmitter<Team>());
  private readonly changed = this.keep(new EventEmitter<void>());

  /** A definition or desks.json changed, or may have. */
  readonly onDidChangeTeam = this.teamChanged.event;
  /** The team, the office, a desk's state or the needs changed. */
  readonly onDidChange = this.changed.event;

  /** `path` is the real path, as operations want it. */
  constructor(
    readonly path: string,
    root: WorkspaceFolder,
  ) {
    super();
    this.name = root.name;
    this.uri = root.uri;
    this.team = loadTeam(path);
    this.sources.moveTo(teamSources(path));

    this.office = this.keep(new OfficeLink(path));
    this.exchanges = this.keep(new ExchangeFeed(this));
    this.office.watch(officeTopic, () => this.changed.fire());
    this.needs = storedNotices(stateFolder(path));
    this.office.watch(needsTopic, (needs = storedNotices(stateFolder(path))) => {
      this.needs = needs;
      this.changed.fire();
    });
    this.office.watch(desksTopic, (statuses = []) => {
      this.statuses = statuses;
      this.changed.fire();
    });
  }

  statusOf(name: string): DeskStatus {
    return (
      this.statuses.find((status) => status.name === name) ?? { name, state: 'asleep', queued: 0 }
    );
  }

  /**
   * Does an operation as the user. A file operation runs here. Any other starts the office if none
   * runs, so call it only when the user acts; see `office.callIfRunning`.
   */
  call<Input extends z.ZodObject, Output>(
    operation: Operation<Input, Output> | FileOperation<Input, Output>,
    input: z.input<Input>,
  ): Promise<Output> {
    return 'run' in operation
      ? perform(operation, input, { folder: this.path, caller: user })
      : this.office.call(operation, input);
  }

  /**
   * Watches files and folders until the result is disposed of. `files` is `undefined` when anything
   * may have changed: once watching has begun, and when the window gets focus.
   */
  watchFiles(paths: readonly string[], listener: (files?: string[]) => void): Disposables {
    const watching = new Disposables();
    let isWatching = true;
    watching.keep({ dispose: () => (isWatching = false) });
    watching.keep(this.rescanned.event(() => listener()));
    void watching.keep(watchPaths(paths, listener)).ready.then(() => {
      if (isWatching) listener();
    });
    return watching;
  }

  rescan(): void {
    this.rescanned.fire();
  }

  private readTeam(): void {
    this.team = loadTeam(this.path);
    // Which paths make up the team can itself change, with desks.json.
    this.sources.moveTo(teamSources(this.path));
    this.teamChanged.fire(this.team);
    this.changed.fire();
  }
}
