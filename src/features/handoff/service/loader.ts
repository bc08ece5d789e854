import type { Verdict } from '../../../core/agent/host';
import type { BriefingPart } from '../../../core/agent/spec';
import type { ToolCall } from '../../../core/agent/tool-use';
import type { Office } from '../../../core/office/office';
import { findDesk } from '../../../core/team/names';
import type { Desk } from '../../../core/team/team';
import { gateIn } from '../../gate';
import { joinMemory, memoryOf, memoryVersion, rulesOf, type Memory } from '../memory';
import { showBriefing } from '../operations';
import { countCharacters } from '../size';
import type { Oversize } from './oversize';
import { describeTrouble, Troubles } from './troubles';

const keeping: BriefingPart = {
  title: 'Your memory',
  text: 'Your handoff and the files that your instructions name with `@` are below, and you are told when they change, so do not read them again. Obey their prohibitions. The handoff is all that you will remember: record what is done, open or learned with `update_handoff`, along with your last other call.',
};

/** Gets each desk's memory to its model, and tells the user what hinders that. */
export class Loader {
  /** By desk. Fitting a long memory into its room is slow, and it is asked for with each message. */
  private readonly loaded = new Map<string, { version: string; memory: Memory }>();
  private readonly troubles: Troubles;

  constructor(
    private readonly office: Office,
    private readonly oversize: Oversize,
  ) {
    const { launcher, operations, roster, folder } = office;
    this.troubles = new Troubles(office, () => {
      for (const { name } of roster.all()) this.troubles.reviewFor(name);
    });
    launcher.brief((desk) => [
      keeping,
      ...this.load(desk).parts.map((part, at) => ({ ...part, changesOften: at === 0 })),
    ]);
    launcher.beforeLaunch((_spec, { desk }) => this.report(desk, this.load(desk)));
    office.guards.add('amend', (call, { desk }) => this.briefSubagent(call, desk));
    gateIn(office).reviews.rulesOf = (desk) => rulesOf(folder, desk);
    roster.on('finished', ({ name }) => this.troubles.reviewFor(name));

    operations.handle(showBriefing, ({ desk: name }) => {
      const desk = office.definition(name);
      const parts = launcher.briefingOf(desk);
      return {
        parts: parts.map((part) => ({ ...part, characters: countCharacters(part.text) })),
        warnings: memoryOf(folder, desk).troubles.map((trouble) =>
          describeTrouble(folder, trouble, desk),
        ),
      };
    });
  }

  private load(desk: Desk): Memory {
    const version = memoryVersion(this.office.folder, desk);
    const known = this.loaded.get(desk.name);
    if (known?.version === version) return known.memory;
    const memory = memoryOf(this.office.folder, desk);
    this.loaded.set(desk.name, { version, memory });
    this.report(desk, memory);
    return memory;
  }

  private report(desk: Desk, { troubles }: Memory): void {
    for (const trouble of troubles) {
      const isOffered = trouble.kind === 'cut' && this.oversize.offer(trouble.file);
      if (!isOffered) this.troubles.raise(trouble, desk);
    }
  }

  private briefSubagent({ subagent }: ToolCall, caller: Desk): Verdict | undefined {
    const desk = subagent && findDesk(this.office.team, subagent.name, caller.name);
    if (!desk) return undefined;
    const note = '[Desks] Below is your own memory, as it is now. Obey its prohibitions.';
    return { prompt: `${subagent.prompt}\n\n${note}\n\n${joinMemory(this.load(desk))}` };
  }
}
