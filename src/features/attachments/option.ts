import path from 'node:path';
import { t } from '@vscode/l10n';
import { Option } from 'commander';
import { InputError } from '../../base/errors';
import { textOrStdin, type Invocation } from '../../cli/invocation';
import { maxFiles, tooMany } from './limits';
import { withAttachments } from './links';
import { attachFile } from './store';

export interface Attaching {
  attach?: string[];
}

export function attachOption(): Option {
  return new Option(
    '--attach <file>',
    t('a picture, PDF, spreadsheet or text; may be repeated'),
  ).argParser((file, earlier?: string[]) => [...(earlier ?? []), file]);
}

/** A command's text, with the files of `--attach`. */
export async function messageWith(
  cli: Invocation,
  text: string,
  { attach = [] }: Attaching,
): Promise<string> {
  if (attach.length > maxFiles) throw new InputError(tooMany());
  const files = attach.map((file) => attachFile(cli.folder, path.resolve(cli.folder, file)));
  return withAttachments(await textOrStdin(text), files);
}
