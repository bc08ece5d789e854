import { t } from '@vscode/l10n';
import type { Permission, PermissionRequest } from '../../agents/claude/host';
import { questionsIn } from '../../agents/claude/questions';
import { subjectOf } from '../../agents/claude/tools';
import type { Answer } from './need';
import type { Needs } from './needs';

/** The exact commands that the user has allowed for the whole team. */
interface AllowedCommands {
  has(command: string): boolean;
  add(command: string): Promise<unknown>;
}

const always = 'always';

/** Puts one of Claude Code's permission prompts, or a desk's question, to the user. */
export async function askUser(
  needs: Needs,
  desk: string,
  { tool, input, signal, reason, canRemember }: PermissionRequest,
  allowed: AllowedCommands,
): Promise<Permission> {
  const questions = questionsIn(tool, input);
  if (questions) {
    const choices = [
      { id: 'answer', label: t('Answer'), approves: true },
      { id: 'deny', label: t('Skip'), approves: false },
    ];
    const title = questions[0]?.question ?? t('A question');
    const need = { desk, kind: 'question', title, tool, input, choices, questions } as const;
    const answer = await needs.ask(need, signal);
    if (!answer.approves) return refusal(answer);
    return { isAllowed: true, input: { ...input, answers: answer.answers } };
  }

  // Claude Code offers to remember nothing where a rule or a hook wants the user asked each time.
  const command = tool === 'Bash' && canRemember ? plainCommandOf(input) : undefined;
  if (command !== undefined && allowed.has(command)) return { isAllowed: true };

  const forTeam = { id: always, label: t('Always Allow This Command'), approves: true };
  const remember = { id: 'remember', label: t('Allow Until It Sleeps'), approves: true };
  const choices = [
    { id: 'allow', label: t('Allow'), approves: true },
    ...(canRemember ? [remember] : []),
    ...(command === undefined ? [] : [forTeam]),
    { id: 'deny', label: t('Deny'), approves: false },
  ];
  const facts = [...factsOf(input), ...(reason ? [{ label: t('Why it asks'), text: reason }] : [])];
  const action =
    (tool.startsWith('mcp__') ? undefined : subjectOf(input)) ??
    JSON.stringify(input, undefined, 2);
  const need = { desk, title: titleOf(tool), action, facts, tool, input, choices };
  const answer = await needs.ask({ ...need, kind: 'permission' }, signal);
  if (answer.choice === always && command !== undefined) {
    allowWaiting(needs, command);
    await allowed.add(command);
  }
  return answer.approves
    ? { isAllowed: true, remember: answer.choice === remember.id }
    : refusal(answer);
}

/** Leaving the sandbox is more than the command's text says. */
function plainCommandOf({
  command,
  dangerouslyDisableSandbox,
}: Record<string, unknown>): string | undefined {
  return typeof command === 'string' && !dangerouslyDisableSandbox ? command : undefined;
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

export function factsOf(input: Record<string, unknown>): { label: string; text: string }[] {
  const labels = {
    description: t('Purpose'),
    old_string: t('Old text'),
    new_string: t('New text'),
    content: t('New text'),
  };
  return Object.entries(labels).flatMap(([key, label]) => {
    const text = input[key];
    return typeof text === 'string' ? { label, text } : [];
  });
}

function titleOf(tool: string): string {
  switch (tool) {
    case 'Bash':
    case 'PowerShell':
    case 'Monitor':
      return t('Run a command');
    case 'Read':
      return t('Read a file');
    case 'Edit':
    case 'Write':
    case 'NotebookEdit':
      return t('Change a file');
    case 'WebFetch':
      return t('Open a web page');
    case 'WebSearch':
      return t('Search the web');
    default:
      return t('Use the tool {0}', tool);
  }
}
