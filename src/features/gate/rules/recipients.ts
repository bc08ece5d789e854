import { wordsOf } from './names';

/* Whom an action reaches. A standing approval is bound to all of it. */

const recipientField =
  /^(to|b?cc|recipients?|channel|chat|room|conversation|owner|repo|repository|phone)\b|^(email|address)(es|s)?$/;
const textField =
  /^(subject|title|text|body|message|content|html|markdown|caption|description|comment|(html|text) (body|content)|body (html|text))$/;
const attachedField = /^(attachments|files|blocks)$/;
const maxLength = 500;

/**
 * The tool with all of its input but the message itself, since any field that is not known may add a
 * recipient. Gives `undefined` where no field names one.
 */
export function toolDestination(tool: string, input: Record<string, unknown>): string | undefined {
  const fields = Object.entries(input)
    .map(([key, value]) => ({ key, value, name: wordsOf(key).join(' ') }))
    .filter(
      ({ value }) => !/^(null|""|\[\]|)$/.test(value === undefined ? '' : JSON.stringify(value)),
    )
    .filter(({ name, value }) => !(textField.test(name) && typeof value === 'string'))
    .filter(({ name }) => !attachedField.test(name));
  if (!fields.some(({ name }) => recipientField.test(name))) return undefined;
  const bound = fields.map(({ key, value }) => `${key}=${JSON.stringify(value)}`).sort();
  const destination = [tool, ...bound].join(' ');
  return destination.length <= maxLength ? destination : undefined;
}

const recipientOption =
  /^--(to|b?cc|recipients?|channel|chat[-_]id|phone(-number)?|destination|\w+-arn)(=|$)/;
/** A mail address, a telephone number, or a remote such as `drive:reports`. */
const address = /^[^\s@]+@[^\s@]+\.\w|^\+\d{7}|^[\w-]{2,}:(?!\/\/)\S*$/;

/** The arguments that say whom a program or script sends to. */
export function recipientsIn(args: readonly string[]): string[] {
  let option = '';
  return args.filter((arg) => {
    if (arg.startsWith('-')) option = arg;
    return address.test(arg) || recipientOption.test(option);
  });
}
