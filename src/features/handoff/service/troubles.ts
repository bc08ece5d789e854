import path from 'node:path';
import { t } from '@vscode/l10n';
import { isInside, shownPath } from '../../../base/paths';
import { watchPaths, type Watcher } from '../../../base/watch';
import type { Notice, Notices } from '../../../core/needs/notices';
import type { Office } from '../../../core/office/office';
import { perform, user } from '../../../core/operation';
import { BrokenConfig } from '../../../core/team/config';
import { defaultHandoff } from '../../../core/team/handoff-file';
import { importsOf } from '../../../core/team/imports';
import type { Desk } from '../../../core/team/team';
import { memoryOf, type Trouble } from '../memory';
import { allowOutside, chooseHandoff } from '../operations';

const missingKey = 'missing';

/** What keeps a desk's memory from loading whole. Each is told once, and goes when it is mended. */
export class Troubles {
  private readonly notices: Notices;
  /** By key, the desk that met it, and the question if it is one. */
  private readonly raised = new Map<string, { desk: string; question?: Notice }>();
  /** By file, so that a trouble goes as soon as its file is mended. */
  private readonly watchers = new Map<string, Watcher>();
  private toldMissing: string[] = [];

  constructor(
    private readonly office: Office,
    private readonly onAnswered: () => void,
  ) {
    this.notices = office.needs.notices('memory');
    office.on('team', () => this.review());
    office.lifetime.onClose(() => this.stopWatching());
    this.review();
  }

  raise(trouble: Trouble, desk: Desk): void {
    const key = keyOf(trouble, desk);
    if ('file' in trouble) this.watch(trouble.file);
    if (trouble.kind === 'missing') {
      this.watch(path.resolve(this.office.folder, trouble.written));
      this.raised.set(key, { desk: desk.name });
      if (!this.toldMissing.includes(trouble.written)) this.tellMissing(trouble.written);
      return;
    }
    if (this.raised.has(key)) return;
    const about = {
      key,
      desk: desk.name,
      title: describeTrouble(this.office.folder, trouble, desk),
    };
    const asking = this.questionOn(trouble, desk);
    const question = asking && { ...about, ...asking, tool: 'handoff', input: trouble };
    this.raised.set(key, { desk: desk.name, question });
    if (question) this.showQuestions();
    else this.notices.tell(about);
  }

  /** Looks again, if this desk has met any. */
  reviewFor(desk: string): void {
    if ([...this.raised.values()].some((raised) => raised.desk === desk)) this.review();
  }

  private review(): void {
    const { folder, team } = this.office;
    const read = new Map<Desk, string[]>();
    const keysOf = (desk: Desk): string[] => {
      const keys = read.get(desk) ?? memoryOf(folder, desk).troubles.map((one) => keyOf(one, desk));
      read.set(desk, keys);
      return keys;
    };
    // The desk that met it is asked first, so that the others' files need seldom be read.
    const holds = (key: string): boolean => {
      const first = team.desks.filter(({ name }) => name === this.raised.get(key)?.desk);
      return [...first, ...team.desks].some((desk) => keysOf(desk).includes(key));
    };
    try {
      for (const key of this.raised.keys()) if (!holds(key)) this.raised.delete(key);
      this.notices.withdraw((key) => !holds(key));
    } catch (error) {
      // While desks.json is broken, nothing can be told to be mended.
      if (!(error instanceof BrokenConfig)) console.error(error);
    }
    if (this.raised.size === 0) this.stopWatching();
    if (!this.raised.has(missingKey)) this.toldMissing = [];
    this.showQuestions();
  }

  private watch(file: string): void {
    const { folder, lifetime } = this.office;
    if (this.watchers.has(file) || !isInside(folder, file) || lifetime.isClosing) return;
    const watcher = watchPaths([file], () => this.review());
    this.watchers.set(file, watcher);
    void watcher.ready.then(() => this.watchers.has(file) && this.review());
  }

  private stopWatching(): void {
    for (const watcher of this.watchers.values()) watcher.dispose();
    this.watchers.clear();
  }

  private showQuestions(): void {
    this.notices.show([...this.raised.values()].flatMap(({ question }) => question ?? []));
  }

  private questionOn(trouble: Trouble, desk: Desk): Pick<Notice, 'action' | 'choices'> | undefined {
    const { folder } = this.office;
    const call = { folder, caller: user };
    if (trouble.kind === 'outside') {
      const { file } = trouble;
      const decide = (isAllowed: boolean) => () =>
        perform(allowOutside, { file, isAllowed }, call).then(this.onAnswered);
      const choices = [
        { id: 'allow', label: t('Allow'), approves: true, act: decide(true) },
        { id: 'refuse', label: t('Do Not Load'), approves: false, act: decide(false) },
      ];
      return { action: file, choices };
    }
    if (trouble.kind !== 'ambiguous') return undefined;
    const files = [...new Set([...trouble.candidates, defaultHandoff(desk)])];
    const choices = files
      .map((file) => shownPath(folder, file))
      .map((file) => ({
        ...{ id: file, label: file, approves: true },
        act: () => perform(chooseHandoff, { desk: desk.name, file }, call).then(this.onAnswered),
      }));
    return { choices: [...choices, { id: 'later', label: t('Later'), approves: false }] };
  }

  /** The first that is met brings one notice of all that the team's definitions miss. */
  private tellMissing(met: string): void {
    const { folder, team } = this.office;
    const missing = team.desks
      .flatMap(({ file, body }) => importsOf(folder, file, body))
      .filter(({ status }) => status === 'missing' || status === 'ambiguous')
      .map(({ written }) => written);
    this.toldMissing = [...new Set([met, ...missing])];
    const title = t(
      'Desks work without these files, since no single file has their path ({0}).',
      this.toldMissing.length,
    );
    const action = this.toldMissing.map((written) => `@${written}`).join('\n');
    this.notices.tell({ key: missingKey, desk: '', title, action });
  }
}

/** Many desks load one file, and its trouble is one matter. */
function keyOf(trouble: Trouble, desk: Desk): string {
  if (trouble.kind === 'missing') return missingKey;
  return `${trouble.kind}:${'file' in trouble ? trouble.file : desk.name}`;
}

export function describeTrouble(folder: string, trouble: Trouble, { name }: Desk): string {
  const file = 'file' in trouble ? shownPath(folder, trouble.file) : '';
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
