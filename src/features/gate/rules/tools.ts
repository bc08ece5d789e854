import type { ToolUse } from '../../../core/agent/tool-use';
import type { Action } from '../action';
import { destructiveStatement } from './databases';

const recipientField =
  /^(to|b?cc|recipients?|channel|chat|room|conversation|owner|repo|repository|phone)\b|^(email|address)(es|s)?$/;
const textField =
  /^(subject|title|text|body|message|content|html|markdown|caption|description|comment|(html|text) (body|content)|body (html|text))$/;
const attachedField = /^(attachments|files|blocks)$/;
const maxDestinationLength = 500;

/**
 * An MCP tool waits unless its server marks it read-only. Its name is never read for what it does.
 * `hasOwnRule`: a rule of the team's holds it already, and so only its recipients are left to judge.
 */
export function mcpActions({ tool, input, isReadOnly }: ToolUse, hasOwnRule: boolean): Action[] {
  if (isReadOnly) return [];
  const sql = input.sql ?? input.query;
  const statement = typeof sql === 'string' && destructiveStatement(sql);
  if (statement) return [{ kind: 'delete', rule: `${tool} ${statement}` }];

  const fields = fieldsBesideMessage(input);
  if (!fields.some(({ name }) => recipientField.test(name))) {
    return hasOwnRule ? [] : [{ kind: 'tool', rule: tool, destination: tool }];
  }
  // Any field that is not known may add a recipient, so an approval is bound to all of them.
  const bound = fields.map(({ key, value }) => `${key}=${JSON.stringify(value)}`).sort();
  const destination = [tool, ...bound].join(' ');
  const isShort = destination.length <= maxDestinationLength;
  return [{ kind: 'tool', rule: tool, ...(isShort && { destination }) }];
}

/** The files on this machine that an MCP tool's input names. */
export function mcpFiles({ input }: ToolUse): string[] {
  const files = [input.path, input.paths, input.file_path, input.source, input.destination].flat();
  return files.filter((file) => typeof file === 'string');
}

function fieldsBesideMessage(
  input: ToolUse['input'],
): { key: string; name: string; value: unknown }[] {
  const isEmpty = (value: unknown): boolean =>
    value === undefined || /^(null|""|\[\])$/.test(JSON.stringify(value));
  return Object.entries(input)
    .map(([key, value]) => ({ key, value, name: spaced(key) }))
    .filter(({ name, value }) => !isEmpty(value) && !attachedField.test(name))
    .filter(({ name, value }) => !(textField.test(name) && typeof value === 'string'));
}

/** `chatId` and `chat_id` are both "chat id". */
function spaced(key: string): string {
  return key.replace(/(?<=[a-z])(?=[A-Z])|[\W_]+/g, ' ').toLowerCase();
}
