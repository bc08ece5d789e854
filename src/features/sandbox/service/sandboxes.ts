import path from 'node:path';
import { t } from '@vscode/l10n';
import { repositoryRoot } from '../../../base/git';
import { isInside, realPath } from '../../../base/paths';
import { desksHome } from '../../../base/state';
import type { SandboxedScript } from '../../../core/agent/agent';
import type { Spec } from '../../../core/agent/spec';
import type { DeskAtWork } from '../../../core/office/launcher';
import type { Office } from '../../../core/office/office';
import { changesIn } from '../../changes';
import { remoteUrls } from '../../gate';
import {
  addGitSetting,
  excludesFor,
  historyPaths,
  isSshRemote,
  passOverAbsentSubmodules,
  removePlaceholders,
} from '../git';
import { registryHosts, webHostsOf } from '../hosts';
import { hideRegistryLogins } from '../logins';
import { guardedPaths, ownCaches, privatePaths, scratchPaths } from '../paths';
import { sandboxStore } from '../settings';
import type { GitRelay, Remotes } from './git-relay';

/** Each is a mount of its own, and a command line holds only so many. */
const maxUncopiedFiles = 500;

/** Gives each process that can run commands its sandbox. */
export class Sandboxes {
  /** Whether the user has let this work run as it did before there was a sandbox. */
  isExempt: (by: DeskAtWork) => boolean = () => false;

  private readonly folders = new Set<string>();
  private readonly widenings = new Set<string>();
  private runningScripts = 0;

  constructor(
    private readonly office: Office,
    private readonly relay: GitRelay,
  ) {}

  /** Puts a sandbox in the spec, unless the user has switched it off or it does not work here. */
  async confine(spec: Spec): Promise<void> {
    const { agent, team, state, folder } = this.office;
    if (spec.sandbox || sandboxStore(folder).read().isOff) return;
    if (!(await agent.abilities()).canSandbox) return;

    const cwd = realPath(spec.cwd);
    const guarded = guardedPaths(team, spec.name, cwd);
    const [remotes, history, uncopied, approvedWidening, excludes] = await Promise.all([
      this.remotesFor(cwd),
      historyPaths(cwd),
      this.uncopiedIn(cwd),
      this.approvedWideningOf(spec),
      process.platform === 'linux' ? excludesFor(spec) : undefined,
    ]);
    const urls = [...new Set([...remotes.values()].flat())];
    if (excludes) {
      addGitSetting(spec, 'core.excludesFile', excludes);
      passOverAbsentSubmodules(spec);
    }
    // The keys for ssh cannot be read in the sandbox, so these fetches go through the relay too.
    for (const url of urls.filter(isSshRemote))
      addGitSetting(spec, `url.desk-gate::${url}.insteadOf`, url);

    spec.env = { NODE_USE_ENV_PROXY: '1', ...spec.env };
    spec.hidden.paths.push(...privatePaths(team, state));
    hideRegistryLogins(spec);
    const ownState = [realPath(desksHome())].filter((home) => isInside(cwd, home));
    spec.sandbox = {
      writable: [
        ...scratchPaths(team, spec.env),
        ...history.writable,
        this.relay.serve(spec, remotes),
      ],
      readOnly: [...guarded, ...history.readOnly, ...uncopied, ...ownCaches(spec.env), ...ownState],
      hosts: [...new Set([...registryHosts(spec.env), ...webHostsOf(urls)])],
      approvedWidening,
    };
    this.folders.add(cwd);
  }

  /** Runs a script of Desks' own choosing, such as a ticket's check, in the spec's sandbox. */
  async run(spec: Spec, script: SandboxedScript): Promise<number> {
    this.runningScripts++;
    try {
      return await this.office.agent.runSandboxed(spec, script);
    } finally {
      this.runningScripts--;
      this.tidy();
    }
  }

  /** A placeholder that is still in use guards its path, so this waits until nothing runs. */
  tidy(): void {
    const isBusy = this.office.roster.all().some(({ work, status }) => work ?? status.tasks);
    if (isBusy || this.runningScripts > 0) return;
    for (const folder of this.folders) removePlaceholders(folder);
  }

  /** Not those of other repositories in the folder, which a command could have made. */
  private async remotesFor(cwd: string): Promise<Remotes> {
    const root = repositoryRoot(cwd);
    if (!root) return new Map();
    return new Map([[root, (await remoteUrls(root, [])).map(({ url }) => url)]]);
  }

  private async uncopiedIn(cwd: string): Promise<string[]> {
    // If no copy can be made, each command is refused with the cause, and the desk can still talk.
    const uncovered = await changesIn(this.office)
      .uncoveredAt([cwd], cwd)
      .catch(() => []);
    return uncovered.filter((file) => path.basename(file) !== '.git').slice(0, maxUncopiedFiles);
  }

  /** Asks about the repository's own sandbox settings, if they are new. */
  private async approvedWideningOf(spec: Spec): Promise<string | undefined> {
    const widening = await this.office.agent.sandboxWidening(spec);
    const store = sandboxStore(this.office.folder);
    if (widening === undefined || store.read().approvedWidenings.includes(widening))
      return widening;

    const approve = async (text: string): Promise<void> => {
      await store.update((stored) => ({
        ...stored,
        approvedWidenings: [...stored.approvedWidenings, text],
      }));
      this.widenings.delete(text);
      for (const desk of this.office.roster.all()) desk.renew();
    };
    this.office.needs.notices('sandbox-settings').show(
      [...this.widenings.add(widening)].map((text) => ({
        key: text,
        desk: '',
        title: t("This folder's settings would widen the sandbox"),
        action: text,
        facts: [
          {
            label: t('Until you approve'),
            text: t(
              'They do not apply, and no command can leave the sandbox. To be rid of them, remove "sandbox" from the settings files in .claude.',
            ),
          },
        ],
        choices: [
          { id: 'approve', label: t('Apply Them'), approves: true, act: () => approve(text) },
          { id: 'deny', label: t('Not Now'), approves: false },
        ],
      })),
    );
    return undefined;
  }
}
