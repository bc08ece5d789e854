import { t } from '@vscode/l10n';

/** What a tool is for, since names such as Grep mean nothing to most people. */
export function purposeOf(tool: string): string | undefined {
  return new Map([
    ['Bash', t('Run commands')],
    ['PowerShell', t('Run commands')],
    ['Write', t('Create files')],
    ['Edit', t('Change files')],
    ['Read', t('Read files')],
    ['Grep', t('Search text')],
    ['Glob', t('Find files')],
    ['WebFetch', t('Open pages')],
    ['WebSearch', t('Search the web')],
    ['Agent', t('Start subagents')],
    ['AskUserQuestion', t('A question for you')],
    ['mcp__desks__add_ticket', t('Add a ticket')],
    ['mcp__desks__claim_ticket', t('Take a ticket')],
    ['mcp__desks__search', t('Look something up')],
    ['mcp__desks__update_ticket', t('Update a ticket')],
    ['mcp__desks__finish_ticket', t('Finish the ticket')],
    ['mcp__desks__record_decision', t('Record a decision')],
    ['mcp__desks__update_handoff', t('Update the handoff')],
    ['mcp__desks__request_approval', t('Ask for approval')],
    ['mcp__desks__review_request', t('Review a request')],
    ['mcp__desks__propose_recurring', t('Propose recurring work')],
    ['mcp__desks__delegate', t('Delegate')],
  ]).get(tool);
}

/** Its purpose, or else its name made readable: `mcp__mail__send_draft` is "Mail: send draft". */
export function toolLabel(tool: string): string {
  const words = tool
    .replace(/^mcp__(desks__)?/, '')
    .replace('__', ': ')
    .replaceAll('_', ' ');
  return purposeOf(tool) ?? words.charAt(0).toUpperCase() + words.slice(1);
}
