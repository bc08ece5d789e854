import type { Desk } from '../../core/team/team';
import type { Folder } from '../folder';
import type { CommandId } from '../manifests';

/** One line of the tree. All of its text is plain text. */
export interface Row<Data = unknown> {
  /** Unique among its siblings and steady over time, so that it stays open or selected. */
  id: string;
  label: string;
  description?: string;
  tooltip?: string;
  /** A codicon's name. */
  icon?: string;
  /** A theme colour's id, for the icon. */
  color?: string;
  /** What `onRow` in a manifest matches. */
  tags?: readonly string[];
  /** A command, which gets this row, or a file to open. */
  click?: CommandId | { file: string; line?: number };
  /** A function is not called until the row is opened. */
  children?: readonly Row[] | (() => readonly Row[] | Promise<readonly Row[]>);
  expanded?: boolean;
  /** The desk that it is about. By default, that of the row above. */
  desk?: string;
  data?: Data;
}

/** A row as a command gets it. It serves as the `Target` of `pickFolder` and `pickDesk`. */
export interface ShownRow<Data = unknown> extends Row<Data> {
  folder: Folder;
  /** The ids from the top down to it. */
  path: string;
}

/** What a feature adds to the row of a desk. */
export interface DeskNote {
  click?: CommandId;
  description?: string;
  tooltip?: string;
  tags?: readonly string[];
}

/** What a feature adds to the tree. These run at each redraw, so they read nothing from disk. */
export interface TreePart {
  /** Top-level rows above the team. One that came and went would move a desk from under a click. */
  above?(folder: Folder): readonly Row[];
  /** Top-level rows below the team. */
  sections?(folder: Folder): readonly Row[];
  deskNote?(folder: Folder, desk: Desk): DeskNote | undefined;
  underDesk?(folder: Folder, desk: Desk): readonly Row[];
  /** Arranges the desks, or gives `undefined` for a flat list. `rowOf` may nest rows under a desk. */
  arrange?(
    folder: Folder,
    rowOf: (desk: Desk, nested?: readonly Row[]) => Row,
  ): readonly Row[] | undefined;
}
