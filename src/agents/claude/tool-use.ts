import * as z from 'zod';
import type { Verdict } from '../../core/agent/host';
import type { ToolKind, ToolUse } from '../../core/agent/tool-use';
import { ownToolPrefix, toolNamedBy } from './tools';

type Input = ToolUse['input'];

const kinds = new Map<string, ToolKind>([
  ['Bash', 'command'],
  ['PowerShell', 'command'],
  ['Monitor', 'command'],
  ['Read', 'read'],
  ['Glob', 'read'],
  ['Grep', 'read'],
  ['Write', 'write'],
  ['Edit', 'write'],
  ['MultiEdit', 'write'],
  ['NotebookEdit', 'write'],
  ['WebFetch', 'web-page'],
  ['WebSearch', 'web-search'],
  ['SandboxNetworkAccess', 'connection'],
  ['Agent', 'subagent'],
  ['AskUserQuestion', 'question'],
  ['ToolSearch', 'internal'],
  ['TodoWrite', 'internal'],
  ['SubagentHandback', 'internal'],
]);

const summaryKeys = [
  ...['command', 'file_path', 'notebook_path', 'url', 'pattern', 'query', 'to'],
  ...['title', 'description', 'skill', 'task', 'plan'],
];

const questionsSchema = z.array(
  z.object({
    question: z.string(),
    options: z
      .array(z.object({ label: z.string(), description: z.string().optional() }))
      .default([]),
    multiSelect: z.boolean().default(false),
  }),
);

/** A call of one of Claude Code's tools, in neutral terms. */
export function toolUseOf(tool: string, input: Input): ToolUse {
  const text = (key: string): string | undefined =>
    typeof input[key] === 'string' ? input[key] : undefined;
  const summary = summaryKeys.map(text).find((value) => value !== undefined);
  const [, name] = /^mcp__.+?__(.+)/s.exec(tool) ?? [];
  const use = { tool, name: name ?? tool, input, summary, purpose: text('description'), paths: [] };
  if (tool.startsWith(ownToolPrefix)) return { ...use, kind: 'desks' };
  if (name !== undefined) return { ...use, kind: 'mcp', command: text('command') };

  const kind = kinds.get(toolNamedBy(tool)) ?? 'other';
  const pathKeys = ['file_path', 'notebook_path', 'path', ...(tool === 'Glob' ? ['pattern'] : [])];
  const [after, subagent, prompt] = [
    text('new_string') ?? text('content'),
    text('subagent_type'),
    text('prompt'),
  ];
  return {
    ...use,
    kind,
    paths: pathKeys.flatMap((key) => text(key) ?? []),
    command: text('command'),
    shell: tool === 'PowerShell' ? 'powershell' : undefined,
    leavesSandbox: Boolean(input.dangerouslyDisableSandbox),
    host: URL.parse(text('url') ?? '')?.hostname ?? text('host'),
    edit: after === undefined ? undefined : { before: text('old_string'), after },
    subagent: kind === 'subagent' && subagent && prompt ? { name: subagent, prompt } : undefined,
    questions: kind === 'question' ? questionsSchema.safeParse(input.questions).data : undefined,
    effect: effectOf(tool, input),
  };
}

function effectOf(tool: string, input: Input): ToolUse['effect'] {
  const verb = typeof input.action === 'string' ? input.action : undefined;
  switch (tool) {
    case 'CronCreate':
    case 'ScheduleWakeup':
      return input.stop === true ? undefined : 'schedule';
    case 'RemoteTrigger':
      return /^(list|get)/.test(verb ?? '') ? undefined : 'schedule';
    case 'Artifact':
      return /^(publish|upload|delete)/.test(verb ?? 'publish') ? 'publish' : undefined;
    case 'Projects':
      return /^project_(write|delete)$/.test(String(input.method)) ? 'send' : undefined;
    case 'ExitWorktree':
      return input.discard_changes === true ? 'delete' : undefined;
    default:
      return undefined;
  }
}

/** The input with a verdict's changes, or `undefined` if it makes none. */
export function amendedInput(
  input: Input,
  { command, prompt, file, leavesSandbox }: Exclude<Verdict, { decision: 'deny' }>,
): Input | undefined {
  if (command === undefined && prompt === undefined && !file && !leavesSandbox) return undefined;
  return {
    ...input,
    ...(command && { command }),
    ...(prompt && { prompt }),
    ...(file && { ['file_path' in input ? 'file_path' : 'path']: file }),
    ...(leavesSandbox && { dangerouslyDisableSandbox: true }),
  };
}
