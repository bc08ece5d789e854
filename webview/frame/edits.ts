import { isRecord } from '../../src/base/validate';

export interface Edit {
  before: string;
  after: string;
}

/** The texts that a call of a file tool replaces. Of a file that is written whole, all is new. */
export function editsIn(tool: string, fields: unknown): Edit[] {
  if (!isRecord(fields) || !['Edit', 'MultiEdit', 'Write'].includes(tool)) return [];
  return [fields.edits ?? fields]
    .flat()
    .filter(isRecord)
    .flatMap(({ old_string: before = '', content, new_string: after = content }) =>
      typeof before === 'string' && typeof after === 'string' ? { before, after } : [],
    );
}
