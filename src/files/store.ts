import path from 'node:path';
import { t } from '@vscode/l10n';
import type * as z from 'zod';
import { InputError } from './errors';
import { withLock } from './lock';
import { makePrivateFolder } from './state';
import { readText, writeText } from './text';
import { parseJson, parseWith } from './validate';

/** The version that every private file and log record carries, as `v`. */
export const formatVersion = 1;

/** One JSON object in private state. Its schema gives a default for each field. */
export class Store<Schema extends z.ZodObject> {
  constructor(
    readonly file: string,
    private readonly schema: Schema,
  ) {}

  read(): z.output<Schema> {
    const text = readText(this.file);
    const stored = text === undefined ? {} : parseJson(text, this.file);
    refuseNewerFormat(stored, this.file);
    return parseWith(this.schema, stored, this.file);
  }

  /** For a store that one process owns. Where several write, use `update`. */
  write(value: z.output<Schema>): void {
    makePrivateFolder(path.dirname(this.file));
    writeText(this.file, `${JSON.stringify({ v: formatVersion, ...value }, undefined, 2)}\n`);
  }

  update(change: (value: z.output<Schema>) => z.output<Schema>): Promise<z.output<Schema>> {
    return withLock(this.file, () => {
      const value = change(this.read());
      this.write(value);
      return value;
    });
  }
}

export function refuseNewerFormat(stored: unknown, file: string): void {
  if (stored instanceof Object && 'v' in stored && Number(stored.v) > formatVersion) {
    throw new InputError(t('{0} was written by a newer version of Desks. Update Desks.', file));
  }
}
