import type { Definition } from '../../core/team/definition';

/** Claude Code's built-in tools. A test holds this list against the SDK's. */
export const builtInTools: ReadonlySet<string> = new Set(
  `Agent Artifact AskUserQuestion Bash ClaudeDesign CronCreate CronDelete CronList Edit
  EndConversation EnterPlanMode EnterWorktree ExitPlanMode ExitWorktree Glob Grep ListAgents
  ListMcpResourcesTool LSP Monitor NotebookEdit OfferChromeSetup PowerShell Projects propose_skills
  PushNotification Read ReadMcpResourceDirTool ReadMcpResourceTool ReadNotifications RemoteTrigger
  ReportFindings ScheduleWakeup SendFeedback SendMessage SendUserFile SendUserMessage SetGoal
  ShareOnboardingGuide ShowOnboardingRolePicker Skill SubagentHandback TaskCreate TaskGet TaskList
  TaskStop TaskUpdate TodoWrite ToolSearch WaitForMcpServers WebFetch WebSearch Workflow Write`.split(
    /\s+/,
  ),
);

/** Earlier names that Claude Code still accepts. */
export const toolAliases: ReadonlyMap<string, string> = new Map([
  ['Task', 'Agent'],
  ['KillShell', 'TaskStop'],
  ['KillBash', 'TaskStop'],
  ['ListPeers', 'ListAgents'],
  ['Brief', 'SendUserMessage'],
  ['ListMcpResources', 'ListMcpResourcesTool'],
  ['ReadMcpResource', 'ReadMcpResourceTool'],
  ['ReadMcpResourceDir', 'ReadMcpResourceDirTool'],
  ['ProposeGoal', 'SetGoal'],
]);

/** Claude Code's own messaging cannot be queued or proved, so desks get `ask` in its place. */
const nativeMessagingTools = ['SendMessage', 'ListAgents'];

/** These last only as long as the process, so they would never fire for a desk that sleeps. */
const timerTools = ['CronCreate', 'CronDelete', 'CronList', 'ScheduleWakeup'];

export const ownToolPrefix = 'mcp__desks__';

export type ToolCap = Pick<Definition, 'tools' | 'disallowedTools'>;

/** The tool that an entry such as `Bash(git add:*)` or `Task` names. */
export function toolNamedBy(entry: string): string {
  const name = entry.includes('(') ? entry.slice(0, entry.indexOf('(')) : entry;
  return toolAliases.get(name) ?? name;
}

/** Claude Code puts underscores for the characters that the API refuses. */
export function serverToolName(server: string, tool: string): string {
  return `mcp__${server}__${tool}`.replace(/[^\w-]/g, '_');
}

/** Whether a definition's lists leave it this tool, be it built in or from an MCP server. */
export function hasTool({ tools, disallowedTools }: ToolCap, tool: string): boolean {
  const covers = (entry: string): boolean => {
    const name = toolNamedBy(entry);
    if (!name.startsWith('mcp__')) return name === toolNamedBy(tool);
    if (name.endsWith('*')) return tool.startsWith(name.slice(0, -1));
    return tool === name || tool.startsWith(`${name}__`);
  };
  return (tools?.some(covers) ?? true) && !disallowedTools.some(covers);
}

/** Whether it may use a tool of any MCP server but that of Desks. If not, none need be started. */
export function mayUseServers({ tools }: ToolCap): boolean {
  return tools?.some((entry) => entry.startsWith('mcp__')) ?? true;
}

/** The built-in tools to start a process with, or `undefined` for all of them. */
export function builtInToolsOf({ tools }: ToolCap): string[] | undefined {
  return tools?.map(toolNamedBy).filter((tool) => !tool.startsWith('mcp__'));
}

export function deniedToolsOf({ disallowedTools }: ToolCap): string[] {
  return [...nativeMessagingTools, ...timerTools, ...disallowedTools.map(toolNamedBy)];
}

/** The only subagents that `Agent(a, b)` allows, or `undefined` for any. */
export function allowedSubagents({ tools = [] }: ToolCap): string[] | undefined {
  const lists = tools
    .filter((entry) => toolNamedBy(entry) === 'Agent')
    .map((entry) => /\((.*)\)/s.exec(entry)?.[1]);
  if (lists.length === 0 || lists.includes(undefined)) return undefined;
  return lists.flatMap((list = '') => list.split(',').map((name) => name.trim()));
}
