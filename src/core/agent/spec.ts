import type { Desk } from '../team/team';
import type { Trust } from '../team/trust';

/** One titled part of what a desk is told before its first message. */
export interface BriefingPart {
  title: string;
  text: string;
  /** Such parts go last, so that conversations which begin at different times share the rest. */
  changesOften?: boolean;
}

/** The operating system's limits on a process's commands. All paths are absolute. */
export interface Sandbox {
  /** What they may write, besides the working folder and their temporary files. */
  writable: string[];
  /** What they may not write, even there. */
  readOnly: string[];
  /** The hosts that they may reach unasked. Any other is asked about, as a `connection`. */
  hosts: string[];
  /** The folder's own sandbox settings apply only if this is what `Agent.sandboxWidening` gives. */
  approvedWidening?: string;
}

/** How one process is to start. Features adjust it in `launcher.beforeLaunch`. */
export interface Spec {
  name: string;
  /** The working folder. */
  cwd: string;
  /** The process's whole environment. */
  env: Record<string, string>;
  /** Variables that hold even where the user's settings set them otherwise. */
  pinnedEnv: Record<string, string>;
  /** Without one, its commands can do all that the user can. */
  sandbox?: Sandbox;
  /** What commands in the sandbox cannot read, besides the agent's own key. Paths are absolute. */
  hidden: { paths: string[]; variables: string[] };
  /** Its system prompt. */
  instructions: string;
  /** The end of its system prompt, which is cached apart since it differs between conversations. */
  situation?: string;
  /** A private folder, for what the agent program remembers by itself. Without one, it remembers nothing. */
  notesFolder?: string;
  /** Gives it its tools, model and permissions. Without one it can only talk. */
  definition?: Desk;
  trust: Trust;
  /** Whose settings apply: nobody's, the user's own, or also the folder's. */
  settings: 'none' | 'user' | 'folder';
  /** The most that it may use of the definition's tools, as the user's rules. Nobody can be asked. */
  toolRules?: readonly string[];
  /** In place of the definition's. */
  model?: string;
  effort?: string;
  maxTurns?: number;
  /** Makes it answer with one model call, with nothing but `instructions` before the message. */
  oneCall?: { maxTokens: number };
  withoutHooks?: boolean;
  withoutServers?: boolean;
  withoutPlugins: string[];
  /** Whether its conversation is stored, so that it can be resumed. */
  isStored: boolean;
  /** The session to resume. */
  resume?: string;
}
