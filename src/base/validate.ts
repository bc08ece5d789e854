import { t } from '@vscode/l10n';
import type * as z from 'zod';
import { FieldError, InputError, messageOf } from './errors';

/** Checks outside data, and names the field that does not fit, after `source` if there is one. */
export function parseWith<Schema extends z.ZodType>(
  schema: Schema,
  value: unknown,
  source?: string,
): z.output<Schema> {
  const result = schema.safeParse(value, { error: inPlainWords });
  if (result.success) return result.data;
  const cause = describeIssues(result.error);
  throw new FieldError(
    Object.fromEntries(result.error.issues.map(({ path, message }) => [path.join('.'), message])),
    source === undefined ? cause : `${source}: ${cause}`,
  );
}

/** The common faults, without zod's terms. A schema's own message wins over these. */
function inPlainWords(issue: z.core.$ZodRawIssue): string | undefined {
  switch (issue.code) {
    case 'too_big':
      return issue.origin === 'string'
        ? t('The limit is {0} characters.', Number(issue.maximum))
        : t('The limit is {0}.', Number(issue.maximum));
    case 'too_small':
      if (issue.origin !== 'number') return issue.minimum === 1 ? t('It is empty.') : undefined;
      return issue.inclusive
        ? t('It must be at least {0}.', Number(issue.minimum))
        : t('It must be above {0}.', Number(issue.minimum));
    case 'invalid_value':
      return t('Use one of: {0}.', issue.values.join(', '));
    case 'invalid_type':
      if (issue.input === undefined) return t('It is missing.');
      if (issue.expected === 'int') return t('It must be a whole number.');
      return issue.expected === 'number' ? t('It must be a number.') : undefined;
    default:
      return undefined;
  }
}

export function describeIssues(error: z.ZodError): string {
  return error.issues
    .slice(0, 5)
    .map(({ path, message }) => (path.length > 0 ? `${path.join('.')}: ${message}` : message))
    .join('; ');
}

export function parseJson(text: string, source: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new InputError(t('{0} is not valid JSON: {1}', source, messageOf(error)));
  }
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** The value of a JSON text, or `undefined` if it is torn or damaged. */
export function jsonIn(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
