import path from 'node:path';
import { t } from '@vscode/l10n';
import { builtInTools, hasTool, toolNamedBy } from '../../../agents/claude/tools';
import { findDesk, nearMatch } from '../../../core/team/names';
import type { Desk, Team } from '../../../core/team/team';
import { splitList } from '../draft';
import { writtenFields } from './description';
import {
  meantKey,
  addingLine,
  addingTool,
  fieldOf,
  frontMatterSpan,
  removingEntry,
  valueSpan,
  wordSpan,
} from './fields';
import { finding, replacing, type Finding, type Fix, type Source } from './finding';

/** Tools that Claude Code has dropped, and what does their work now. */
const successors = new Map([
  ['MultiEdit', 'Edit'],
  ['LS', 'Glob'],
  ['NotebookRead', 'Read'],
  ['TodoRead', 'TodoWrite'],
]);

const maxNamed = 20;

const mayTellToMessage = /[Mm]essage|메시지|메세지|メッセージ/g;
const tellsToMessage =
  /\bSendMessage\b|\bsend (?:\S+ ){0,3}?messages? to ((?:\S+ ?){1,3})|(?:^\W*|\b(?:and|then|must|always) |, )message ((?:\S+ ?){1,3})|((?:\S{1,20} )?\S{1,30})(?:에게|한테|에|로) 메[시세]지(?:를|로)? ?(?:보|전|알)|([^\s、。]{1,30}) ?[にへ]メッセージ[をで]/i;
const namesAColleague =
  /\b(?:desks?|agents?|leads?|chief|teammates?|peers?)\b|데스크|에이전트|팀|리드|デスク|エージェント|チーム|リード/i;
const betweenNames = /[\s!-,.:-@[-^`{-~\u2000-\u206F、。「」（）]+/;
const forbids = /\b(?:never|not|don't|without)\b|않|금지|말 것|마세요|ない|禁止/i;

export function toolFindings(team: Team, desk: Desk, source: Source): Finding[] {
  return [
    ...omitted(desk, source),
    ...unknown(desk, source),
    ...bypass(desk, source),
    ...cannotReply(team, desk, source),
  ];
}

function omitted({ fields, disallowedTools }: Desk, source: Source): Finding[] {
  if ('tools' in fields || disallowedTools.length > 0) return [];
  // A list that is there but is not read has a `misread` finding, with the right fix.
  if (writtenFields(source.text).fields.some(({ name }) => meantKey(name) === 'tools')) return [];
  const message = t(
    'With no "tools" line, this desk gets every tool, Bash included. List what it needs, or write tools: "*".',
  );
  const fix = (): Fix | undefined =>
    addingLine(source, 'tools: Read, Grep, Glob', t('Let it only read'));
  return [finding('tools-omitted', source, valueSpan(source.text, 'name'), message, { fix })];
}

/** Many teams never list tools. That is one thing to learn, so it is one finding, at the first such file. */
export function withOmissionsJoined(findings: Finding[]): Finding[] {
  const [first, ...others] = findings.filter(({ rule }) => rule === 'tools-omitted');
  if (!first || others.length === 0) return findings;
  const names = others.slice(0, maxNamed).map(({ source }) => path.basename(source.file));
  const list = [...names, ...(others.length > maxNamed ? ['…'] : [])].join(', ');
  const message = `${first.message} ${t('The same goes for {0} more: {1}', others.length, list)}`;
  return findings.flatMap((found) => {
    if (found === first) return { ...first, message };
    return found.rule === 'tools-omitted' ? [] : found;
  });
}

function unknown({ tools = [], disallowedTools }: Desk, source: Source): Finding[] {
  const isUnknown = (entry: string): boolean =>
    !builtInTools.has(toolNamedBy(entry)) && !entry.startsWith('mcp__') && entry !== '*';
  const inList = (key: 'tools' | 'disallowedTools', entries: string[]): Finding[] => {
    if (entries.length === 0) return [];
    const list = valueSpan(source.text, key);
    return [...new Set(entries.map(toolNamedBy))].slice(0, 50).map((name) => {
      const span = wordSpan(source.text, list, name);
      const meant = toolsMeantBy(name);
      const message = meant
        ? t('Claude Code has no tool "{0}", and drops it. Did you mean "{1}"?', name, meant)
        : t('Claude Code has no tool "{0}", and drops it.', name);
      const fix = (): Fix | undefined => {
        if (!span || !meant) return undefined;
        const listed = key === 'tools' ? tools : disallowedTools;
        const lacking = [...new Set(splitList(meant))].filter((one) => !listed.includes(one));
        if (lacking.length === 0 && entries.includes(name)) {
          const title = t('Remove "{0}", since "{1}" is listed', name, meant);
          return removingEntry(source, list, span, title);
        }
        const by = lacking.join(', ') || meant;
        return replacing(source, span, by, t('Change to "{0}"', by));
      };
      return finding('unknown-tool', source, span ?? list, message, { fix });
    });
  };

  const dropped = tools.filter(isUnknown);
  const found = inList('disallowedTools', disallowedTools.filter(isUnknown));
  if (dropped.length === 0 || dropped.length < tools.length) {
    return [...inList('tools', dropped), ...found];
  }
  // With nothing left the desk cannot work. A long list of another product's tools is one fault.
  const noneLeft = t(
    'None of its tools exists in Claude Code, so it refuses to start as a subagent.',
  );
  const whole = finding('unknown-tool', source, valueSpan(source.text, 'tools'), noneLeft);
  const each = inList('tools', dropped.length > 8 ? [] : dropped);
  const isSlips = each.length > 0 && each.every((one) => one.fix?.());
  const errors = isSlips ? each : [whole];
  return [...errors.map((one): Finding => ({ ...one, severity: 'error' })), ...found];
}

function toolsMeantBy(name: string): string | undefined {
  // Claude Code knows only the plain comma, not those of a Korean or Japanese keyboard.
  const parts = splitList(name);
  if (parts.join() !== name) return parts.join(', ');
  return successors.get(name) ?? nearMatch(name, [...builtInTools]);
}

function bypass({ fields }: Desk, source: Source): Finding[] {
  if (fields.permissionMode !== 'bypassPermissions') return [];
  const lines = fieldOf(source.text, 'permissionMode')?.lines;
  const fix = (): Fix | undefined => lines && replacing(source, lines, '', t('Remove this line'));
  const span = valueSpan(source.text, 'permissionMode');
  return [finding('bypass-permissions', source, span, bypassMessage(), { fix })];
}

export function bypassMessage(): string {
  return t('This skips every permission prompt. Outside Desks, no gate holds an action either.');
}

function cannotReply(team: Team, desk: Desk, source: Source): Finding[] {
  if (hasTool(desk, 'SendMessage')) return [];
  const { text } = source;
  const isColleague = (words: string): boolean =>
    namesAColleague.test(words) ||
    words.split(betweenNames).some((word) => findDesk(team, word, desk.name));

  let lineEnd = frontMatterSpan(text)[1];
  for (const { index } of text.matchAll(mayTellToMessage)) {
    if (index < lineEnd) continue;
    const start = Math.max(text.lastIndexOf('\n', index) + 1, index - 200);
    const line = /.*/.exec(text.slice(start, index + 200))?.[0] ?? '';
    lineEnd = start + line.length;
    const match = tellsToMessage.exec(line);
    const receiver = match?.slice(1).join('');
    if (!match || forbids.test(line) || (receiver && !isColleague(receiver))) continue;

    const message = t(
      'It is told to message others, but has no SendMessage tool. As a desk it uses "ask"; as a plain subagent it cannot.',
    );
    const at = start + match.index;
    const fix = (): Fix | undefined => grantingTool(desk, source, 'SendMessage');
    return [
      finding('cannot-reply', source, [at, at + match[0].trimEnd().length], message, { fix }),
    ];
  }
  return [];
}

/** A tool that was taken away on purpose is not given back. */
export function grantingTool(desk: Desk, source: Source, tool: string): Fix | undefined {
  const isBarred = !hasTool({ ...desk, tools: undefined }, tool);
  return isBarred ? undefined : addingTool(source, tool, t('Add {0} to its tools', tool));
}
