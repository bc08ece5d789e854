import { spawn, type ChildProcess } from 'node:child_process';
import * as fs from 'node:fs';
import path from 'node:path';
import { isInside, realPath, shortHash } from '../../../base/paths';
import { shellWord } from '../../../base/script';
import { makePrivateFolder, sandboxFolder } from '../../../base/state';
import { readText, writeText } from '../../../base/text';
import type { Spec } from '../../../core/agent/spec';
import { approvedPush } from '../../gate';
import { addGitSetting, isLocalRemote } from '../git';

/*
 * The sandbox hides the gate's git helper, the office's socket and the user's keys. This script takes
 * the helper's place there, and the office runs the real one outside, joined to it by named pipes.
 */
const relayScript = `#!/bin/sh
id=$(mktemp "$DESKS_GIT_RELAY/XXXXXXXX") && mkfifo "$id.in" "$id.out" "$id.err" || exit 1
printf '%s\\0%s\\0%s' "$(pwd -P)" "$2" "$${approvedPush}" >"$id" && mv "$id" "$id.request"
exec 3>"$id.in" 4<"$id.out" 5<"$id.err"
rm -f "$id".*
echo >&3
read -r route <&4
case $route in
  relay)
    exec 6<&0
    cat <&5 >&2 3>&- 6<&- &
    { cat; echo; } <&6 >&3 2>/dev/null &
    exec cat <&4 ;;
  direct)
    read -r _; printf 'connect\\n\\n'; read -r _ service; echo
    unset GIT_DIR GIT_WORK_TREE GIT_INDEX_FILE
    exec git "\${service#git-}" "\${2#file://}" ;;
  *)
    echo 'This remote cannot be reached from inside the sandbox. Run "git push" as a command of its own.' >&2
    exit 1 ;;
esac
`;

/** The remotes of each repository whose settings no sandboxed command can edit. */
export type Remotes = ReadonlyMap<string, readonly string[]>;

interface Mailbox {
  spec: Spec;
  remotes: Remotes;
}

/** As a command has written it, so none of it is trusted. */
interface GitRequest {
  repository: string;
  url: string;
  mark: string;
}

/** Carries git's requests out of the sandbox, for the repository's own remotes only. */
export class GitRelay {
  private readonly mailboxes = new Map<string, Mailbox>();
  private readonly watchers: fs.FSWatcher[] = [];
  private readonly helpers = new Map<ChildProcess, string>();

  constructor(
    /** What the user has approved for the part of this desk's command that bears the gate's `mark`. */
    private readonly approvalOf: (desk: string, mark: string) => string | undefined,
  ) {}

  /** Leads a process's git to the relay. Gives the folder that it must be able to write. */
  serve(spec: Spec, remotes: Remotes): string {
    const bin = makePrivateFolder(path.join(sandboxFolder(), 'bin'));
    const script = path.join(bin, 'git-remote-desk-gate');
    if (readText(script) !== relayScript) writeText(script, relayScript);
    fs.chmodSync(script, 0o700);

    const name = shortHash(JSON.stringify([spec.name, spec.cwd]));
    const folder = realPath(makePrivateFolder(path.join(sandboxFolder(), 'git', name)));
    // Last, so that outside the sandbox the real helper is found first.
    spec.env.PATH = [spec.env.PATH, bin].join(path.delimiter);
    // A login shell sets PATH anew. Git then falls back on an alias.
    addGitSetting(spec, 'alias.remote-desk-gate', `!${shellWord(script)}`);
    spec.env.DESKS_GIT_RELAY = folder;
    if (!this.mailboxes.has(folder)) {
      const watcher = fs.watch(folder, (_, file) => this.take(folder, file ?? ''));
      this.watchers.push(watcher.on('error', console.error).unref());
    }
    this.mailboxes.set(folder, { spec, remotes });
    return folder;
  }

  /** For when the commands that called them are gone. */
  endHelpersOf(desk: string): void {
    for (const [helper, owner] of this.helpers) if (owner === desk) helper.kill();
  }

  close(): void {
    for (const watcher of this.watchers) watcher.close();
    for (const helper of this.helpers.keys()) helper.kill();
  }

  private take(folder: string, name: string): void {
    const mailbox = this.mailboxes.get(folder);
    if (!mailbox || !name.endsWith('.request')) return;
    const base = path.join(folder, path.basename(name, '.request'));
    const opened: number[] = [];
    // A command can put anything here, so no link is followed and nothing may block.
    const open = (ending: string): number => {
      const file = fs.openSync(`${base}.${ending}`, fs.constants.O_RDWR | fs.constants.O_NOFOLLOW);
      opened.push(file);
      const stats = fs.fstatSync(file);
      const isRight = ending === 'request' ? stats.isFile() && stats.size < 16_384 : stats.isFIFO();
      if (!isRight) throw new Error(`${base}.${ending} is not from the relay.`);
      return file;
    };
    try {
      const [repository = '', url = '', mark = ''] = fs
        .readFileSync(open('request'), 'utf8')
        .split('\0');
      fs.rmSync(`${base}.request`);
      this.start(mailbox, { repository, url, mark }, ['in', 'out', 'err'].map(open));
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'ENOENT') console.error(error);
    } finally {
      for (const file of opened) fs.closeSync(file);
    }
  }

  private start(mailbox: Mailbox, { repository, url, mark }: GitRequest, stdio: number[]): void {
    const { spec } = mailbox;
    const route = routeOf(mailbox, repository, url);
    const script = 'read -r _; echo "$0"; [ "$0" = relay ] && exec git-remote-desk-gate "$1" "$1"';
    const helper = spawn('/bin/sh', ['-c', script, route, url], {
      cwd: route === 'relay' ? repository : '/',
      env: {
        ...spec.env,
        ...spec.pinnedEnv,
        [approvedPush]: this.approvalOf(spec.name, mark) ?? '',
      },
      stdio,
    });
    this.helpers.set(helper, spec.name);
    helper.on('error', console.error).on('close', () => this.helpers.delete(helper));
  }
}

/** Git runs the hooks of a local remote, so one that a command can write is reached from inside only. */
function routeOf(
  { spec, remotes }: Mailbox,
  repository: string,
  url: string,
): 'relay' | 'direct' | 'none' {
  const isKnown = remotes.get(repository)?.includes(url) ?? false;
  if (!isLocalRemote(url)) return isKnown ? 'relay' : 'none';
  const place = realPath(path.resolve(repository, url.replace(/^file:\/\//, '')));
  const writable = [spec.cwd, ...(spec.sandbox?.writable ?? [])];
  return isKnown && !writable.some((folder) => isInside(folder, place)) ? 'relay' : 'direct';
}
