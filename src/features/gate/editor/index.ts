import type { Editor } from '../../../editor/editor';
import { addAllowances } from './allowances';
import { addAudit } from './audit';

/** Gate requests themselves are shown under "Needs you". */
export function addGate(editor: Editor): void {
  addAllowances(editor);
  addAudit(editor);
}
