import { t } from '@vscode/l10n';
import type { Permission, PermissionRequest } from '../agent/host';
import type { ToolUse } from '../agent/tool-use';
import type { Answer, Fact } from './need';
import type { Needs } from './needs';

/** The exact commands that the user has allowed for the whole team. */
export interface AllowedCommands {
  has(command: string): boolean;
  add(command: string): Promise<unknown>;
}

const always = 'always';

/** Puts one of Claude Code's permission prompts, or a desk's question, to the user. */
export async function askUser(
  needs: Needs,
  desk: string,
  request: PermissionRequest,
  allowed?: AllowedCommands,
): Promise<Permission> {
  const { kind, tool, input, questions, signal, reason, canRemember } = request;
  if (questions) {
    const choices = [
      { id: 'answer', label: t('Answer'), approves: true },
      { id: 'deny', label: t('Skip'), approves: false },
    ];
    const title = questions[0]?.question ?? t('A question');
    const need = { desk, kind: 'question', title, tool, input, choices, questions } as const;
    const answer = await needs.ask(need, signal);
    if (!answer.approves) return refusal(answer);
    return { isAllowed: true, answers: answer.answers };
  }

  // Claude Code offers to remember nothing where a rule or a hook wants the user asked each time.
  const command = canRemember ? plainCommandOf(request) : undefined;
  if (command !== undefined && allowed?.has(command)) return { isAllowed: true };

  const forTeam = { id: always, label: t('Always Allow This Command'), approves: true };
  const remember = { id: 'remember', label: t('Allow Until It Sleeps'), approves: true };
  const choices = [
    { id: 'allow', label: t('Allow'), approves: true },
    ...(canRemember ? [remember] : []),
    ...(command === undefined ? [] : [forTeam]),
    { id: 'deny', label: t('Deny'), approves: false },
  ];
  const facts = [
    ...factsOf(request),
    ...(reason ? [{ label: t('Why it asks'), text: reason }] : []),
  ];
  const action =
    (kind === 'mcp' ? undefined : request.summary) ?? JSON.stringify(input, undefined, 2);
  const need = { desk, title: titleOf(request), action, facts, tool, input, choices };
  const answer = await needs.ask({ ...need, kind: 'permission' }, signal);
  if (answer.choice === always && command !== undefined) {
    allowWaiting(needs, command);
    await allowed?.add(command);
  }
  return answer.approves
    ? { isAllowed: true, remember: answer.choice === remember.id }
    : refusal(answer);
}

/** Leaving the sandbox is more than the command's text says. */
function plainCommandOf({ kind, command, shell, leavesSandbox }: ToolUse): string | undefined {
  return kind === 'command' && !shell && !leavesSandbox ? command : undefined;
}

/** Other desks may be waiting to run the very same command. */
function allowWaiting(needs: Needs, command: string): void {
  for (const { id, kind, action, choices } of needs.list()) {
    const isSame = kind === 'permission' && action === command;
    if (isSame && choices.some((choice) => choice.id === always))
      needs.answer(id, { choice: 'allow' });
  }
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
