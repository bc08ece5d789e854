import path from 'node:path';
import type { TextDocument } from 'vscode';
import { realPath } from '../../../base/paths';
import { isHandoffName } from '../../../core/team/handoff-naming';
import { readingOf, type Reading } from '../roles';
import { defaultBudget } from '../size';
import type { Editor } from '../../../editor/editor';
import type { Folder } from '../../../editor/folder';
import type { Handoffs } from './handoffs';

/** A handoff that is open in the editor, whether or not a desk has it. */
export interface OpenHandoff {
  file: string;
  /** Where its relative paths start. */
  root: string;
  budget: number;
  desk?: string;
}

/** Tells handoffs from other Markdown, and reads each version of one at most once. */
export class HandoffDocuments {
  private readonly readings = new WeakMap<TextDocument, { version: number; reading: Reading }>();
  private readonly realPaths = new WeakMap<TextDocument, string>();

  constructor(
    private readonly editor: Editor,
    readonly handoffsOf: (folder: Folder) => Handoffs,
  ) {}

  about(document: TextDocument | undefined): OpenHandoff | undefined {
    if (document?.languageId !== 'markdown' || document.uri.scheme !== 'file') return undefined;
    const file = this.realPaths.get(document) ?? realPath(document.uri.fsPath);
    this.realPaths.set(document, file);
    const folder = this.editor.folderOf(file);
    const handoffs = folder && this.handoffsOf(folder);
    const desk = handoffs?.deskOf(file);
    const isDefinition = folder?.team.files.some((each) => each.file === file);
    if (desk === undefined && (!isHandoffName(file) || isDefinition)) return undefined;
    return {
      file,
      desk,
      root: folder?.path ?? path.dirname(file),
      budget: handoffs?.budget ?? defaultBudget,
    };
  }

  read(document: TextDocument): Reading {
    const reading = this.readIfDone(document) ?? readingOf(document.getText());
    this.readings.set(document, { version: document.version, reading });
    return reading;
  }

  readIfDone(document: TextDocument): Reading | undefined {
    const known = this.readings.get(document);
    return known?.version === document.version ? known.reading : undefined;
  }
}
