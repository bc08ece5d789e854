import { existsSync } from 'node:fs';
import path from 'node:path';
import * as z from 'zod';
import { segmentFor, shownPath } from '../files/paths';
import { stateFolder } from '../files/state';
import { Store } from '../files/store';
import type { Desk } from '../team/team';
import { findImports, resolvePath, type Target } from './imports';

/** Where a desk's handoff is. The file may not exist yet. */
export interface HandoffPlace {
  /** A real path. While `source` is `ambiguous`, it is only the first of `candidates`. */
  file: string;
  source: 'field' | 'import' | 'prose' | 'chosen' | 'default' | 'ambiguous';
  isOutside: boolean;
  /** The files that the definition may mean. Empty unless `source` is `ambiguous`. */
  candidates: string[];
}

type DeskFile = Pick<Desk, 'name' | 'ownName' | 'cwd' | 'file' | 'body' | 'desk'>;

interface Named {
  target: Target;
  source: 'import' | 'prose';
  /** The line that names it. */
  context: string;
}

const choicesSchema = z.object({
  /** What the user chose where a definition was ambiguous. */
  handoffs: z.array(z.object({ desk: z.string(), file: z.string() })).default([]),
  /** Files outside the workspace, and whether the user lets desks have them. */
  outside: z.array(z.object({ file: z.string(), isAllowed: z.boolean() })).default([]),
});

/** The user's answers. They are private, so that no file in the repository can give consent. */
export function choicesStore(folder: string): Store<typeof choicesSchema> {
  return new Store(path.join(stateFolder(folder), 'handoff-choices.json'), choicesSchema);
}

const handoffName =
  /^(?:.*[-_. ])?(?:hand-?off|handover|state|인수인계|引き?継ぎ?)(?:[-_.].*)?\.md$/i;
const pathInProse =
  /`([^`\n]{1,300}\.md)`|(?<![^\s("'*:：「（、。[])([^\s`"'()[\]「（、。：]{1,300}\.md)/gi;
const mayNameHandoff = /hand-?off|handover|state|인수인계|引き?継/i;
const placeholder = /\{[^}/]*\}|<[^>/]*>|\$\w+|\*+/g;
const saysWrite = /\b(?:update|write|record|append|maintain|your)\b|갱신|업데이트|기록|更新|記録/i;
const saysShared =
  /\b(?:company|overall|team|shared)(?![\w/])|company\/state|회사|전사|전체|会社|全社|全体/i;

export function isAllowedOutside(folder: string, file: string): boolean | undefined {
  return choicesStore(folder)
    .read()
    .outside.find((choice) => choice.file === file)?.isAllowed;
}

/** Whether a file's name marks it as a handoff, with or without a desk. */
export function isHandoffName(file: string): boolean {
  const name = path.basename(file).normalize();
  return handoffName.test(name) && !/\.archive\./i.test(name);
}

/** Finds a desk's handoff. It reads no handoff, and makes none. */
export function handoffOf(folder: string, desk: DeskFile): HandoffPlace {
  const place = (target: Target, source: HandoffPlace['source']): HandoffPlace => ({
    file: target.file,
    source,
    isOutside: target.isOutside,
    candidates: [],
  });
  const follow = (written: string): Target => resolvePath(folder, desk.file, written);
  const oneOf = (targets: Target[]): HandoffPlace => {
    const chosen = choicesStore(folder)
      .read()
      .handoffs.find((choice) => choice.desk === desk.name);
    if (chosen) return place(follow(chosen.file), 'chosen');
    const candidates = targets.flatMap((target) =>
      target.status === 'ambiguous' ? target.candidates : [target.file],
    );
    return { ...place(follow(candidates[0] ?? ''), 'ambiguous'), candidates };
  };

  if (desk.desk.handoff) {
    const target = follow(desk.desk.handoff);
    return target.status === 'ambiguous' ? oneOf([target]) : place(target, 'field');
  }
  const named = likeliest(folder, desk, namedHandoffs(folder, desk));
  const [first] = named;
  if (!first) return place(follow(defaultHandoff(desk)), 'default');
  const targets = [...new Map(named.map(({ target }) => [target.file, target])).values()];
  const isOnlyRead = named.every(
    ({ source, context }) =>
      source === 'prose' && saysShared.test(context) && !saysWrite.test(context),
  );
  const isDoubtful = isOnlyRead && !bearsName(folder, desk, first.target);
  if (targets.length > 1 || isDoubtful || first.target.status === 'ambiguous') {
    return oneOf(targets);
  }
  return place(first.target, first.source);
}

/** Whether a definition could name a handoff at all. It costs far less than `handoffOf`. */
export function mayNameOwnHandoff({ desk, body }: DeskFile): boolean {
  if (desk.handoff !== undefined) return true;
  return [...body.matchAll(/\.md/gi)].some(({ index }) => {
    const before = body.slice(Math.max(0, index - 300), index);
    return mayNameHandoff.test(before.slice(before.lastIndexOf('\n') + 1).normalize());
  });
}

export function defaultHandoff({ cwd, ownName }: DeskFile): string {
  return path.join(cwd, 'desks', segmentFor(ownName), 'HANDOFF.md');
}

/** The HANDOFF and STATE files that a definition names, other desks' aside. */
function namedHandoffs(folder: string, desk: DeskFile): Named[] {
  if (!mayNameOwnHandoff(desk)) return [];
  const lines = desk.body.split('\n');
  const imported = findImports(desk.body)
    .filter(({ written }) => isHandoffName(written.replaceAll('\\', '/')))
    .map(({ written, line }): Named => {
      const target = resolvePath(folder, desk.file, written);
      return { target, source: 'import', context: lines[line - 1] ?? '' };
    });
  const inProse = lines
    .filter((line) => /\.md/i.test(line) && mayNameHandoff.test(line.normalize()))
    .flatMap((context) =>
      [...context.matchAll(pathInProse)].flatMap(([, quoted, bare]): Named[] => {
        const targets = (quoted ? [quoted] : readingsOf(bare ?? '')).flatMap(
          (written) => followProse(folder, desk, written.replace(/^\**[@＠]?/, '')) ?? [],
        );
        const target =
          targets.find(({ status }) => status !== 'missing') ??
          targets.find(({ file }) => existsSync(path.dirname(file))) ??
          targets[0];
        return target ? [{ target, source: 'prose', context }] : [];
      }),
    );
  return [...imported, ...inProse].filter(({ target }) => !isAnothers(folder, desk, target));
}

/** Japanese leaves no space before a path, so it may also start after any particle. Likeliest first. */
function readingsOf(word: string): string[] {
  const [head = ''] = word.split(/[/\\]/);
  const starts = [...head.matchAll(/[にはをのでてとらず](?![にはをのでてとらず.]|$)/g)];
  const readings = [word, ...starts.map(({ index }) => word.slice(index + 1))];
  const runsIntoLatin = (text: string): number =>
    Number(/^[^/\\]*[にはをでてとらず][@＠a-z]/i.test(text));
  return readings.sort((a, b) => runsIntoLatin(a) - runsIntoLatin(b));
}

function followProse(folder: string, desk: DeskFile, written: string): Target | undefined {
  if (!isHandoffName(written.replaceAll('\\', '/')) || written.includes('://')) return undefined;
  const filled = written.replace(placeholder, segmentFor(stemOf(desk.ownName)));
  const target = resolvePath(folder, desk.file, filled);
  // A pattern, a command or a bare "STATE.md" is a way of speaking, unless the file is really there.
  const isPath = filled === written && /^\S*[/\\]\S*$/.test(written);
  return isPath || target.status !== 'missing' ? target : undefined;
}

/** Narrows the named files by each sign of being the desk's own, as long as any is left. */
function likeliest(folder: string, desk: DeskFile, named: Named[]): Named[] {
  const signs: ((one: Named) => boolean)[] = [
    ({ target }) => bearsName(folder, desk, target),
    ({ context }) => saysWrite.test(context),
    ({ source }) => source === 'import',
  ];
  return signs.reduce((left, sign) => (left.some(sign) ? left.filter(sign) : left), named);
}

export function bearsName(folder: string, desk: DeskFile, { file }: { file: string }): boolean {
  const words = (text: string): string => `-${text.toLowerCase().replace(/[/_. ]/g, '-')}-`;
  return words(shownPath(folder, file)).includes(words(stemOf(desk.ownName)));
}

/** Whether the file's folder is named for a definition that lies beside this desk's. */
function isAnothers(folder: string, desk: DeskFile, target: Target): boolean {
  const parent = path.dirname(target.file);
  if (parent === folder || bearsName(folder, desk, target)) return false;
  return ['', '-agent', '-desk']
    .map((end) => path.join(path.dirname(desk.file), `${path.basename(parent)}${end}.md`))
    .some((definition) => definition !== desk.file && existsSync(definition));
}

function stemOf(name: string): string {
  return name.normalize().replace(/(?<=.)[-_ ](?:agent|desk)$/i, '');
}
