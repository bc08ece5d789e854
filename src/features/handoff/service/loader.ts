import { t } from '@vscode/l10n';
import { shownPath } from '../../../base/paths';
import { watchPaths, type Watcher } from '../../../base/watch';
import type { Verdict } from '../../../core/agent/host';
import type { BriefingPart } from '../../../core/agent/spec';
import type { ToolCall } from '../../../core/agent/tool-use';
import type { Office } from '../../../core/office/office';
import { perform, user } from '../../../core/operation';
import { findDesk } from '../../../core/team/names';
import type { Desk } from '../../../core/team/team';
import { importsOf } from '../../../core/team/imports';
import { defaultHandoff } from '../../../core/team/handoff-file';
import { joinMemory, memoryOf, memoryVersion, type Memory, type Trouble } from '../memory';
import { allowOutside, chooseHandoff, showBriefing } from '../operations';
import { countCharacters } from '../size';
import type { Oversize } from './oversize';

const keeping: BriefingPart = {
  title: 'Your memory',
  text: 'Your handoff and the files that your instructions name with `@` are below, as they are now, so do not read them again. Obey their prohibitions. The handoff is all that you will remember: before you finish a piece of work, record what is done, what is open and what you learned with `update_handoff`. `search_handoff` finds what was moved to its archive.',
};

/** Gets each desk's memory to its model, keeps it current there, and tells the user what hinders that. */
export class Loader {
  /** What each desk's process has been told. */
  private readonly given = new Map<string, { version: string; files: string; watcher: Watcher }>();
  private readonly raised = new Set<string>();

  constructor(
    private readonly office: Office,
    private readonly oversize: Oversize,
  ) {
    const { launcher, operations, roster, lifetime, folder } = office;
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
        warnings: memoryOf(folder, desk).troubles.map((trouble) => this.describe(trouble, desk)),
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
    for (const trouble of memory.troubles) this.raise(trouble, desk).catch(console.error);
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

  /** Asks or tells once. Neither holds the desk up. */
  private async raise(trouble: Trouble, desk: Desk): Promise<void> {
    const { needs, folder, roster } = this.office;
    if (trouble.kind === 'cut' && this.oversize.offer(trouble.file)) return;
    if (trouble.kind === 'missing') {
      this.tellMissing(trouble.written);
      return;
    }
    // Many desks load one file, and its trouble is one matter.
    const key = JSON.stringify([trouble.kind, 'file' in trouble ? trouble.file : desk.name]);
    if (this.raised.has(key)) return;
    this.raised.add(key);
    const about = { desk: desk.name, title: this.describe(trouble, desk) };
    const question = { ...about, kind: 'notice', tool: 'handoff', input: trouble } as const;
    const call = { folder, caller: user };

    if (trouble.kind === 'outside') {
      const choices = [
        { id: 'allow', label: t('Allow'), approves: true },
        { id: 'refuse', label: t('Do Not Load'), approves: false },
      ];
      const { choice, approves } = await needs.ask({ ...question, action: trouble.file, choices });
      if (choice === 'withdrawn') return;
      await perform(allowOutside, { file: trouble.file, isAllowed: approves }, call);
    } else if (trouble.kind === 'ambiguous') {
      const files = [...new Set([...trouble.candidates, defaultHandoff(desk)])].map((file) =>
        shownPath(folder, file),
      );
      const choices = [
        ...files.map((file) => ({ id: file, label: file, approves: true })),
        { id: 'later', label: t('Later'), approves: false },
      ];
      const { choice, approves } = await needs.ask({ ...question, choices });
      if (!approves) return;
      await perform(chooseHandoff, { desk: desk.name, file: choice }, call);
    } else {
      needs.tell(about);
      return;
    }
    for (const { name } of roster.all()) this.renewIfChanged(name);
  }

  /** The first that is met brings one notice of all that the team's definitions miss. */
  private tellMissing(met: string): void {
    const { needs, folder, team } = this.office;
    const isNew = (written: string): boolean => !this.raised.has(`@${written}`);
    if (!isNew(met)) return;
    const missing = team.desks
      .flatMap(({ file, body }) => importsOf(folder, file, body))
      .filter(({ status }) => status === 'missing' || status === 'ambiguous')
      .map(({ written }) => written);
    const paths = [...new Set([met, ...missing])].filter(isNew).map((written) => `@${written}`);
    for (const written of paths) this.raised.add(written);
    const title = t(
      'Desks work without these files, since no single file has their path ({0}).',
      paths.length,
    );
    needs.tell({ desk: '', title, action: paths.join('\n') });
  }

  private describe(trouble: Trouble, { name }: Desk): string {
    const file = 'file' in trouble ? shownPath(this.office.folder, trouble.file) : '';
    switch (trouble.kind) {
      case 'ambiguous':
        return t('Which file is the handoff of {0}?', name);
      case 'outside':
        return t('May desks load {0}? It is outside the workspace.', file);
      case 'missing':
        return t('{0} names {1}, but no single file has that path.', name, trouble.written);
      case 'unreadable':
        return t('{0} does not get {1}. {2}', name, file, trouble.cause);
      case 'conflict':
        return t('{0} has a merge conflict at line {1}. Resolve it first.', file, trouble.line);
      case 'cut':
        return t(
          '{0} is too long to load whole, so {1} gets only part of it, prohibitions and open items first. Distill it.',
          file,
          name,
        );
    }
  }
}
