import { t } from '@vscode/l10n';

/** Bad usage or bad input. The message names the cause; the CLI exits with 2. */
export class InputError extends Error {}

/** Bad input in certain fields, by their dotted paths. A form shows each cause at its field. */
export class FieldError extends InputError {
  constructor(
    readonly fields: Record<string, string>,
    message = Object.values(fields).join(' '),
  ) {
    super(message);
  }
}

/** A sound request to which the answer is no. The CLI exits with 1. */
export class Refusal extends Error {}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Whether `error` is a system error with one of these codes. */
export function hasCode(error: unknown, ...codes: string[]): boolean {
  return error instanceof Error && 'code' in error && codes.includes(String(error.code));
}

/** Runs a file call, and gives `undefined` where the path does not exist. */
export function unlessMissing<T>(call: () => T): T | undefined {
  try {
    return call();
  } catch (error) {
    if (hasCode(error, 'ENOENT', 'ENOTDIR')) return undefined;
    throw error;
  }
}

/** Runs calls that write `file`. If the disk refuses, the error says so in plain words. */
export function writing<T>(file: string, calls: () => T): T {
  try {
    return calls();
  } catch (error) {
    throw explained(error, file);
  }
}

/** A system error names a temporary file, or none; the user needs to hear of the real one. */
export function explained(error: unknown, file: string): unknown {
  const cause = error instanceof InputError ? error.cause : error;
  if (hasCode(cause, 'EACCES', 'EPERM', 'EROFS')) {
    return new InputError(t('{0} cannot be written: it or its folder is read-only.', file), {
      cause,
    });
  }
  if (hasCode(cause, 'ENOSPC', 'EDQUOT', 'EFBIG')) {
    return new InputError(t('{0} cannot be written: the disk is full.', file), { cause });
  }
  return error;
}
