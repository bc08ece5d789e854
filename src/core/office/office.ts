import { EventEmitter } from 'node:events';
import { isDeepStrictEqual } from 'node:util';
import { t } from '@vscode/l10n';
import { Children } from '../../base/children';
import { Refusal } from '../../base/errors';
import { loadLanguage } from '../../base/language';
import { watchPaths, type Watcher } from '../../base/watch';
import type { Agent } from '../agent/agent';
import type { LiveDesk } from '../desk/desk';
import type { OfficeInfo } from '../desk/operations';
import { Roster } from '../desk/roster';
import { Exchanges } from '../exchange/exchanges';
import { ExchangeLog } from '../exchange/records';
import { Needs } from '../needs/needs';
import { preferences, preferencesSchema, userLanguage } from '../preferences';
import { configFile } from '../team/config';
import { findDesk, requireDesk } from '../team/names';
import { loadTeam, teamSources, type Desk, type Team } from '../team/team';
import { trustStore, type Trust } from '../team/trust';
import { closeWithFolder } from './folder-gone';
import { keepProgram } from './program';
import { Launcher } from './launcher';
import { Lifetime } from './lifetime';
import { deliveryTo } from './delivery';
import { OperationRegistry } from './operation-registry';
import { Topics } from './topics';
import { Guards } from './guards';
import type { Charge } from '../spend/charge';

interface OfficeEvents {
  /** A definition or desks.json has changed. */
  team: [team: Team, before: Team];
  /** The user has given a desk another name. It has stopped by now. */
  renamed: [from: string, to: string];
  /** The user has changed the folder's trust. */
  trust: [];
  /** A process has spent money. */
  charge: [charge: Charge];
}

/** The parts of an office, for features to join. See docs/architecture.md. */
export class Office extends EventEmitter<OfficeEvents> {
  readonly operations: OperationRegistry;
  readonly topics = new Topics();
  readonly guards = new Guards();
  readonly lifetime: Lifetime;
  readonly children: Children;
  readonly launcher: Launcher;
  readonly needs: Needs;
  readonly roster: Roster;
  readonly exchanges: Exchanges;
  team: Team;

  private limits = preferencesSchema.parse({});
  private keptCli?: string;

  constructor(
    /** The team root, as a real path: where definitions, the queue and handoffs are. */
    readonly folder: string,
    /** Its private state folder. */
    readonly state: string,
    readonly agent: Agent,
    /** The folder of the built CLI and office. */
    private readonly dist: string,
  ) {
    super();
    this.setMaxListeners(50);
    this.team = loadTeam(folder);
    this.operations = new OperationRegistry(folder);
    this.lifetime = new Lifetime(state, () => agent.credential());
    this.children = new Children(state);
    this.launcher = new Launcher(this);
    this.needs = new Needs(state);
    this.roster = new Roster({
      state,
      launch: (desk, start) => this.launcher.launchDesk(desk, start),
      limits: () => this.limits,
      need: (name) => this.needs.blocking(name)?.title,
      asking: (name) => this.exchanges.askedBy(name),
    });
    const delivery = deliveryTo(this.roster, (name) => this.requireOpen(name));
    const log = new ExchangeLog(state);
    this.exchanges = new Exchanges(log, delivery);
    this.lifetime.onClose(() => log.flush());
    this.lifetime.onClose(() => this.needs.flush());
    this.followFiles();
    closeWithFolder(this);
  }

  get info(): OfficeInfo {
    const { isStarted: started, runningOn } = this.lifetime;
    const credential = this.agent.credential();
    return { pid: process.pid, version: DESKS_VERSION, started, runningOn, credential };
  }

  /** Read afresh each time, so that a change by any client counts at once. */
  get trust(): Trust {
    return trustStore(this.folder).read();
  }

  /** A copy of the CLI, since an update removes the extension's folder while an office runs on. */
  get cli(): string {
    return (this.keptCli ??= keepProgram(this.dist, this.state));
  }

  /** The definition that `name` means to `asker`. An unknown name is refused with the near match. */
  definition(name: string, asker?: string): Desk {
    return findDesk(this.team, name, asker) ?? requireDesk(this.reloadTeam(), name, asker);
  }

  /** The desk that `name` means to `asker`, to deliver to. */
  desk(name: string, asker?: string): LiveDesk {
    return this.roster.desk(this.requireOpen(name, asker).name);
  }

  reloadTeam(): Team {
    return (this.team = loadTeam(this.folder));
  }

  private requireOpen(name: string, asker?: string): Desk {
    if (this.lifetime.isClosing) throw new Refusal(t('The office was closed.'));
    return this.definition(name, asker);
  }

  private followFiles(): void {
    const settings = preferences();
    const trustFile = trustStore(this.folder).file;
    let announced = this.team;
    this.limits = settings.read();

    const watch = (): Watcher => {
      const fresh = watchPaths([...teamSources(this.folder), settings.file, trustFile], follow);
      // What changed before the watch had begun.
      void fresh.ready.then(() => {
        if (!this.lifetime.isClosing) follow([settings.file, configFile(this.folder)]);
      });
      return fresh;
    };
    const follow = (files: string[]): void => {
      if (files.includes(settings.file)) {
        this.limits = settings.read();
        // The office may be older than the editor's language pack.
        loadLanguage(userLanguage());
      }
      if (files.includes(trustFile)) this.emit('trust');
      this.roster.touch();
      if (files.every((file) => file === settings.file || file === trustFile)) return;
      const before = announced;
      announced = this.reloadTeam();
      if (!isDeepStrictEqual(announced.projects, before.projects)) {
        watcher.dispose();
        watcher = watch();
      }
      this.emit('team', announced, before);
    };
    let watcher = watch();
    this.lifetime.onClose(() => watcher.dispose());
  }
}
