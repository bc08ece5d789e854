import { mebibyte } from '../../base/text';

const gibibyte = 1024 * mebibyte;

/** docs/reference/limits.md states these. */
export const defaultLimits = {
  /** A larger file is not copied. */
  fileBytes: 512 * mebibyte,
  /** Of one folder's present files, the smallest are copied up to this total. */
  folderBytes: 20 * gibibyte,
  /** No copy is made of a folder with more files and folders than this. */
  folderEntries: 1_000_000,
  /** The oldest changes are dropped once the versions that only changes hold come to more. */
  historyBytes: 10 * gibibyte,
  historyDays: 30,
};

export type Limits = typeof defaultLimits;
