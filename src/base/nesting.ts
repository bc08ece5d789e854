import { t } from '@vscode/l10n';
import { visit } from 'jsonc-parser';
import { InputError } from './errors';

const maxDepth = 64;

/** Gives the text back if it is safe to parse. The parser calls itself for each level. */
export function refuseDeepJson(text: string, name: string): string {
  let depth = 0;
  const enter = (): void => {
    if (++depth <= maxDepth) return;
    throw new InputError(t('{0} is nested deeper than the limit of {1}.', name, maxDepth));
  };
  const leave = (): void => {
    depth--;
  };
  visit(text, { onObjectBegin: enter, onArrayBegin: enter, onObjectEnd: leave, onArrayEnd: leave });
  return text;
}
