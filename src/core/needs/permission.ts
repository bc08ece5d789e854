import path from 'node:path';
import { t } from '@vscode/l10n';
import { shownPath } from '../../base/paths';
import type { Permission, PermissionRequest } from '../agent/host';
import type { ToolUse } from '../agent/tool-use';
import type { Answer, Fact } from './need';
import type { Needs } from './needs';

/** One way to answer a prompt for good. */
export interface LastingChoice {
  id: string;
  label: string;
  /** What it allows from then on, in words. */
  covers: string;
  save(): Promise<void>;
}

/** The prompts that the user has answered for good, for the whole team. */
export interface LastingAnswers {
  allows(use: ToolUse): boolean;
  choicesFor(use: ToolUse): LastingChoice[];
  /** Calls back after each new one, until the function that it gives is called. */
  onSaved(listener: () => void): () => void;
}

/** Puts one of Claude Code's permission prompts, or a desk's question, to the user. */
export async function askUser(
  { needs, folder }: { needs: Needs; folder: string },
  desk: string,
  request: PermissionRequest,
  lasting?: LastingAnswers,
): Promise<Permission> {
  const { tool, input, questions, signal, reason, canRemember } = request;
  if (questions) {
    const choices = [
      { id: 'answer', label: t('Answer'), approves: true, isOneOff: true },
      { id: 'deny', label: t('Skip'), approves: false, isOneOff: true },
    ];
    const title = questions[0]?.question ?? t('A question');
    const need = { desk, kind: 'question', title, tool, input, choices, questions } as const;
    const answer = await needs.ask(need, signal);
    if (!answer.approves) return refusal(answer);
    return { isAllowed: true, answers: answer.answers };
  }

  const forGood = canRemember ? lasting : undefined;
  if (forGood?.allows(request)) return { isAllowed: true };

  const offered = forGood?.choicesFor(request) ?? [];
  const choices = [
    { id: 'allow', label: t('Allow'), approves: true, isOneOff: true },
    ...offered.map(({ id, label }) => ({ id, label, approves: true })),
    { id: 'deny', label: t('Deny'), approves: false, isOneOff: true },
  ];
  const facts = [
    ...factsOf(request),
    ...(reason ? [{ label: t('Why it asks'), text: reason }] : []),
    ...offered.map(({ label, covers }) => ({ label, text: covers })),
  ];
  const action = actionOf(request, folder);
  const need = { desk, title: titleOf(request), action, facts, tool, input, choices };
  const open = needs.open({ ...need, kind: 'permission' }, signal);
  // An answer to another desk's prompt may settle this one too.
  const stopListening = forGood?.onSaved(() => {
    if (forGood.allows(request)) needs.answer(open.id, { choice: 'allow' });
  });
  const answer = await open.answer.finally(stopListening);
  await offered.find(({ id }) => id === answer.choice)?.save();
  return answer.approves ? { isAllowed: true } : refusal(answer);
}

function refusal({ choice, reason }: Answer): Permission {
  const said = choice === 'withdrawn' ? 'Nobody was there to answer.' : 'The user said no.';
  return { isAllowed: false, reason: reason ? `${said} Their reason: ${reason}` : said };
}

export function factsOf({ purpose, edit }: Pick<ToolUse, 'purpose' | 'edit'>): Fact[] {
  return [
    { label: t('Purpose'), text: purpose },
    { label: t('Old text'), text: edit?.before },
    { label: t('New text'), text: edit?.after },
  ].filter((fact): fact is Fact => fact.text !== undefined);
}

/** What would be done, with a file of the folder under its short name. */
function actionOf({ kind, input, summary, paths }: ToolUse, folder: string): string {
  if (kind === 'mcp' || summary === undefined) return JSON.stringify(input, undefined, 2);
  const isFile = paths.includes(summary) && path.isAbsolute(summary);
  return (isFile && shownPath(folder, summary)) || summary;
}

function titleOf({ kind, tool }: ToolUse): string {
  switch (kind) {
    case 'command':
      return t('Run a command');
    case 'read':
      return t('Read a file');
    case 'write':
      return t('Change a file');
    case 'web-page':
      return t('Open a web page');
    case 'web-search':
      return t('Search the web');
    default:
      return t('Use the tool {0}', tool);
  }
}
