import { watchPaths, type Watcher } from '../../../base/watch';
import type { Verdict } from '../../../core/agent/host';
import type { BriefingPart } from '../../../core/agent/spec';
import type { ToolCall } from '../../../core/agent/tool-use';
import type { Office } from '../../../core/office/office';
import { findDesk } from '../../../core/team/names';
import type { Desk } from '../../../core/team/team';
import { joinMemory, memoryOf, memoryVersion, type Memory } from '../memory';
import { showBriefing } from '../operations';
import { countCharacters } from '../size';
import type { Oversize } from './oversize';
import { describeTrouble, Troubles } from './troubles';

const keeping: BriefingPart = {
  title: 'Your memory',
  text: 'Your handoff and the files that your instructions name with `@` are below, as they are now, so do not read them again. Obey their prohibitions. The handoff is all that you will remember: before you finish a piece of work, record what is done, what is open and what you learned with `update_handoff`. `search_handoff` finds what was moved to its archive.',
};

/** Gets each desk's memory to its model, keeps it current there, and tells the user what hinders that. */
export class Loader {
  /** What each desk's process has been told. */
  private readonly given = new Map<string, { version: string; files: string; watcher: Watcher }>();
  private readonly troubles: Troubles;

  constructor(
    private readonly office: Office,
    private readonly oversize: Oversize,
  ) {
    const { launcher, operations, roster, lifetime, folder } = office;
    this.troubles = new Troubles(office, () => {
      for (const { name } of roster.all()) this.renewIfChanged(name);
    });
    launcher.brief((desk) => [keeping, ...this.load(desk).parts]);
    launcher.beforeLaunch((_spec, { desk }) => this.follow(desk));
    office.guards.add('amend', (call, { desk }) => this.briefSubagent(call, desk));
    roster.on('finished', ({ name }) => this.renewIfChanged(name));
    lifetime.onClose(() => this.given.forEach(({ watcher }) => watcher.dispose()));

    operations.handle(showBriefing, async ({ desk: name }) => {
      const desk = office.definition(name);
      const parts = await launcher.briefingOf(desk);
      return {
        parts: parts.map((part) => ({ ...part, characters: countCharacters(part.text) })),
        warnings: memoryOf(folder, desk).troubles.map((trouble) =>
          describeTrouble(folder, trouble, desk),
        ),
      };
    });
  }

  /** A desk knows what it wrote itself, so that is no reason to replace its process and lose its cache. */
  async asOwnChange<T>(desk: Desk, change: () => Promise<T>): Promise<T> {
    const given = this.given.get(desk.name);
    const wasCurrent = given?.version === memoryVersion(this.office.folder, desk).version;
    const result = await change();
    if (given && wasCurrent) given.version = memoryVersion(this.office.folder, desk).version;
    return result;
  }

  private load(desk: Desk): Memory {
    const memory = memoryOf(this.office.folder, desk);
    for (const trouble of memory.troubles) {
      const isOffered = trouble.kind === 'cut' && this.oversize.offer(trouble.file);
      if (!isOffered) this.troubles.raise(trouble, desk);
    }
    return memory;
  }

  /** A prohibition that the user adds must reach a desk that is awake, too. */
  private follow(desk: Desk): void {
    const memory = memoryVersion(this.office.folder, desk);
    const files = memory.files.join('\0');
    let watcher = this.given.get(desk.name)?.watcher;
    if (!watcher || files !== this.given.get(desk.name)?.files) {
      watcher?.dispose();
      watcher = watchPaths(memory.files, () => this.renewIfChanged(desk.name));
      void watcher.ready.then(() => this.renewIfChanged(desk.name));
    }
    this.given.set(desk.name, { version: memory.version, files, watcher });
  }

  private renewIfChanged(name: string): void {
    const { roster, team, folder } = this.office;
    this.troubles.reviewFor(name);
    const [live, desk] = [roster.desk(name), findDesk(team, name)];
    // In mid-work, a change may be the desk's own. The end of the work checks again.
    if (!desk || !live.isAwake || live.work?.isOver === false) return;
    if (this.given.get(name)?.version !== memoryVersion(folder, desk).version) live.renew();
  }

  private briefSubagent({ subagent }: ToolCall, caller: Desk): Verdict | undefined {
    const desk = subagent && findDesk(this.office.team, subagent.name, caller.name);
    if (!desk) return undefined;
    const note = '[Desks] Below is your own memory, as it is now. Obey its prohibitions.';
    return { prompt: `${subagent.prompt}\n\n${note}\n\n${joinMemory(this.load(desk))}` };
  }
}
