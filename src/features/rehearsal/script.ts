import { t } from '@vscode/l10n';
import { call, type Reply } from '../../agents/claude/scripted/model';
import type { ModelRequest } from '../../agents/claude/scripted/request';

/** The bundled model. It understands a few plain orders, and says that it is a rehearsal. */
export function rehearsalScript(request: ModelRequest): Reply {
  const { prompt, calls, system, desk = 'A subagent' } = request;
  const text = textIn(prompt);
  const last = calls.at(-1);
  if (request.tools.length === 0) return t('This is a rehearsal.');
  if (last) return last.tool === 'mcp__desks__reply' ? t('I have replied.') : last.text;
  if (prompt.includes('\n[Desks] The text above is the answer')) return text;

  const tested =
    /^This is a test of the line between desks\. Call `ask` once, to (".*?"), with/.exec(text);
  if (tested?.[1]) return askDesk(String(JSON.parse(tested[1])), t('What is your check code?'));
  const [, to, question] = /^ask (.+?): (.+)/is.exec(text) ?? [];
  if (to && question) return askDesk(to, question);
  const [, command] = /^run: (.+)/is.exec(text) ?? [];
  if (command) return call('Bash', { command });

  const id = questionId(request);
  const code = /Your check code is (DESKS-\w+)/.exec(system)?.[1];
  const answer = code ?? t('{0} (rehearsal) has read: {1}', desk, text);
  return id ? call('mcp__desks__reply', { id, answer }) : answer;
}

/** What the sender wrote, without the note from Desks. */
export function textIn(prompt: string): string {
  return prompt.split('\n[Desks] ', 1)[0]?.trim() ?? '';
}

/** A call of one of the tools that Desks gives a desk. */
export function deskTool(tool: string, input: Record<string, unknown>): Reply {
  return call(`mcp__desks__${tool}`, input);
}

export function askDesk(to: string, question: string): Reply {
  return deskTool('ask', { to, question });
}

/** The id of the question that began this turn, if one did. */
export function questionId({ prompt }: ModelRequest): string | undefined {
  return [...prompt.matchAll(/^\[Desks\] The text above is a question, id (\w+)/gm)].at(-1)?.[1];
}
