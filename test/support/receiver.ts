import { readFileSync } from 'node:fs';
import path from 'node:path';
import { writeFiles } from './folder';

/** Does what a request asks, as the other app would: by what the file says, and nothing else. */
export function complete(folder: string, file: string, result: string) {
  const text = readFileSync(path.join(folder, file), 'utf8');
  const output = /review_output: (.*)/.exec(text)![1]!;
  writeFiles(folder, { [output]: result });
  const at = new Date().toISOString();
  setStatus(folder, file, `completed\ncompleted_at: ${at}\nreview_output: ${output}`);
}

export function setStatus(folder: string, file: string, status: string) {
  const text = readFileSync(path.join(folder, file), 'utf8');
  writeFiles(folder, { [file]: text.replace('status: pending', `status: ${status}`) });
}
