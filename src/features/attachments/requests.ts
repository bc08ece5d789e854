import path from 'node:path';
import { fileURLToPath } from 'node:url';
import * as z from 'zod';
import { returns } from '../../core/operation';
import { findFiles } from './find';
import { attachBytes, attachFile } from './store';

/** What the `Attach` control asks of the editor. Spread these into a page's `requests`. */
export const attachRequests = {
  attach: {
    input: z.union([
      z.object({ name: z.string(), base64: z.string() }),
      z.object({ uri: z.string() }),
      z.object({ file: z.string() }),
    ]),
    output: returns<string>(),
    form: true as const,
  },
  findFiles: {
    input: z.object({ query: z.string() }),
    output: returns<string[]>(),
    readOnly: true as const,
  },
};

type Source = z.output<typeof attachRequests.attach.input>;

/** Spread these into the presenter's `requests`. */
export function answerAttachRequests(folder: string): {
  attach(source: Source): string;
  findFiles(input: { query: string }): Promise<string[]>;
} {
  return {
    attach(source) {
      if ('file' in source) return attachFile(folder, path.resolve(folder, source.file));
      // In a remote window the scheme is another, but this runs where the file is.
      if ('uri' in source) {
        return attachFile(
          folder,
          fileURLToPath(source.uri.replace(/^vscode-remote:\/\/[^/]*/, 'file://')),
        );
      }
      return attachBytes(folder, source.name, Buffer.from(source.base64, 'base64'));
    },
    findFiles: ({ query }) => findFiles(folder, query),
  };
}
