import { unlinkSync } from 'node:fs';
import path from 'node:path';
import { t } from '@vscode/l10n';
import type * as z from 'zod';
import { onceFree } from './busy';
import { keepDamaged } from './damage';
import { InputError, unlessMissing, writing } from './errors';
import { withLock } from './lock';
import { makePrivateFolder, privateMode } from './state';
import { readBytes, withoutBom, writeText } from './text';
import { jsonIn } from './validate';

/** The version that every private file and log record carries, as `v`. */
export const formatVersion = 1;

/** One JSON object in private state. Its schema gives a default for each field. */
export class Store<Schema extends z.ZodObject> {
  private isRead = false;

  constructor(
    readonly file: string,
    private readonly schema: Schema,
  ) {}

  /** A damaged file counts as a missing one, once a copy of it is safe. */
  read(): z.output<Schema> {
    const bytes = readBytes(this.file);
    const stored = bytes ? jsonIn(withoutBom(bytes.toString())) : {};
    refuseNewerFormat(stored, this.file);
    const value = this.schema.safeParse(stored);
    if (!value.success) keepDamaged(this.file);
    this.isRead = true;
    return value.data ?? this.schema.parse({});
  }

  /** For a store that one process owns. Where several write, use `update`. */
  write(value: z.output<Schema>): void {
    // What is damaged or of a newer version must not be written over unseen.
    if (!this.isRead) this.read();
    makePrivateFolder(path.dirname(this.file));
    const text = JSON.stringify({ v: formatVersion, ...value }, undefined, 2);
    writeText(this.file, `${text}\n`, privateMode);
  }

  /** Goes back to the defaults, which also works on a full disk. */
  clear(): void {
    writing(this.file, () => unlessMissing(() => onceFree(() => unlinkSync(this.file))));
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
