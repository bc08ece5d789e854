import { applyEdits, findNodeAtLocation, modify, parseTree } from 'jsonc-parser';
import { editText, lineEndOf, readText, withoutBom } from '../files/text';
import { lineAt } from '../files/yaml';
import { configFile, readConfig } from './config';

/** Sets one value in desks.json, and keeps its comments. A broken file is refused, not patched. */
export async function setInConfig(folder: string, keys: string[], value: unknown): Promise<void> {
  await editText(configFile(folder), (stored = '') => {
    readConfig(folder);
    const text = withoutBom(stored).trim() === '' ? '{}\n' : stored;
    const formattingOptions = { insertSpaces: true, tabSize: 2, eol: lineEndOf(text) };
    return applyEdits(text, modify(text, keys, value, { formattingOptions }));
  });
}

/** The line of desks.json on which a value stands, counted from 1. */
export function lineInConfig(folder: string, keys: string[]): number {
  const text = withoutBom(readText(configFile(folder)) ?? '');
  const root = parseTree(text);
  return lineAt(text, (root && findNodeAtLocation(root, keys)?.offset) ?? 0);
}
