import { findNodeAtLocation, parseTree } from 'jsonc-parser';
import { editText, readText, withoutBom } from '../../base/text';
import { lineAt } from '../../base/yaml';
import { configFile, withValue } from './config';

export async function setInConfig(folder: string, keys: string[], value: unknown): Promise<void> {
  await editText(configFile(folder), (text) => withValue(text, keys, value));
}

/** The line of desks.json on which a value stands, counted from 1. */
export function lineInConfig(folder: string, keys: string[]): number {
  const text = withoutBom(readText(configFile(folder)) ?? '');
  const root = parseTree(text);
  return lineAt(text, (root && findNodeAtLocation(root, keys)?.offset) ?? 0);
}
