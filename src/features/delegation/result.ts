import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { t } from '@vscode/l10n';
import { messageOf } from '../../base/errors';
import { isInside, realPath, shownPath } from '../../base/paths';
import { spellingsOf } from '../../base/unicode';

export type Result =
  /** `preview` is empty for a result that is not text, such as a PDF. */
  | { file: string; preview: string }
  /** `awaited` is where it may yet appear. */
  | { missing: string; awaited?: string };

const previewLines = 20;
const previewBytes = 16 * 1024;

/** The start of the result that a request names. Nothing outside `folder` is opened. */
export function readResult(folder: string, requestFile: string, output: string): Result {
  try {
    const name = pathIn(output);
    const places = [folder, path.dirname(path.join(folder, requestFile))].flatMap((base) =>
      spellingsOf(name).map((form) => path.resolve(base, form)),
    );
    // Names are compared first, since even looking for a network path would reach out to it.
    const place = places.find((file) => !isRemote(folder, file) && fs.existsSync(file));
    const wanted = place ?? path.resolve(folder, name);
    const real = isRemote(folder, wanted) ? wanted : realPath(wanted);
    if (!isInside(folder, real) || /^\w{2,}:\/\//.test(name)) {
      return { missing: t('{0} is outside the workspace, so it was not read.', output) };
    }

    const file = shownPath(folder, real);
    if (!place) return { missing: t('{0} does not exist.', file), awaited: real };
    const stats = fs.statSync(real);
    const preview = stats.isFile() ? firstLines(real) : undefined;
    const isEmpty = stats.isDirectory() ? fs.readdirSync(real).length === 0 : preview === '';
    if (isEmpty) return { missing: t('{0} is empty.', file), awaited: real };
    return { file, preview: preview ?? '' };
  } catch (error) {
    return { missing: messageOf(error) };
  }
}

export function previewOf(text: string): string {
  const lines = text.slice(0, previewBytes).split(/\r\n?|\n/, previewLines);
  return lines.join('\n').trimEnd();
}

/** Receivers also write a path as a link, in backticks, as a URL or with backslashes. */
function pathIn(output: string): string {
  const bare = (/^\[.*\]\((.+)\)$/.exec(output)?.[1] ?? output).replace(/^[`<]|[`>]$/g, '');
  return bare.startsWith('file://') ? fileURLToPath(bare) : bare.replaceAll('\\', '/');
}

function isRemote(folder: string, file: string): boolean {
  return path.parse(file).root.toLowerCase() !== path.parse(folder).root.toLowerCase();
}

function firstLines(file: string): string | undefined {
  const buffer = Buffer.alloc(previewBytes);
  const descriptor = fs.openSync(file, 'r');
  try {
    const bytes = buffer.subarray(0, fs.readSync(descriptor, buffer));
    const text = new TextDecoder().decode(bytes, { stream: true });
    if (/[\0\uFFFD]/.test(text)) return undefined;
    return previewOf(text) || (text.trim() ? undefined : '');
  } finally {
    fs.closeSync(descriptor);
  }
}
