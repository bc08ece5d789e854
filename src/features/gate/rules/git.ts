import { askGitNow, isMerging, repositoryRoot } from '../../../base/git';
import { statsOf } from '../../../base/paths';
import { effects, exactly, type Action, type Effects, type Kind, type FileEffect } from '../action';
import { forcedRefs, sourcesOf } from '../refspecs';
import { argumentsOf } from '../../../base/shell/manuals';
import { readArguments, wordSet, type Arguments } from '../../../base/shell/options';
import type { Invocation } from '../../../base/shell/read';
import { isKnown, pathFrom, unknown } from '../../../base/shell/words';
import { effectsOnWord } from './paths';

const globalValued = '-C -c --git-dir --work-tree --namespace --config-env';
const plainVerbs = wordSet('add commit status rev-parse');
const reroutesPushes = /pushurl|pushinsteadof|desk-gate/i;

export function gitEffects(invocation: Invocation): Effects {
  const { args, cwd: start } = invocation;
  const global = readArguments(args, globalValued, true);
  const [verb = '', ...rest] = global.operands;
  const cwd = global.values('-C').reduce(pathFrom, start);
  const rule = `git ${verb}`;
  const given = argumentsOf(rule, rest);
  const [first, second] = given.operands;
  const files = given.has('--pathspec-from-file') ? [unknown] : given.operands;
  const isRedirected = global.has('-c --git-dir --config-env') || !isKnown(cwd);
  const held = (kind: Kind, when = true): Effects =>
    effects({
      isPlain: when && !isRedirected,
      actions: when
        ? [
            {
              kind,
              rule,
              ...(!isRedirected && exactly({ ...invocation, args: global.operands, cwd })),
            },
          ]
        : [],
    });
  // With its options, since `git clean -x` takes more than `git clean`.
  const spelled = [rule, ...given.names].join(' ');
  const onFiles = (how: FileEffect['how'], files: string[]): Effects =>
    effects({ fileEffects: files.flatMap((file) => effectsOnWord(cwd, file, how, spelled)) });
  const shelving = (when: boolean, pathspecs: string[] = []): Effects => {
    const isStash = verb === 'stash';
    const untracked = isStash && given.has('-u --include-untracked') ? 'untracked' : 'tracked';
    const takes = isStash && given.has('-a --all') ? 'ignored' : untracked;
    const place = isRedirected || global.has('--work-tree') ? undefined : cwd;
    const known = pathspecs.every(isKnown) ? pathspecs : [];
    return effects({ shelvings: when ? [{ rule, cwd: place, takes, pathspecs: known }] : [] });
  };
  const settlesConflict = (): boolean => given.has('--ours --theirs') && isMergingAt(cwd);
  if (given.has('--help --dry-run')) return effects();

  switch (verb) {
    case 'push':
    case 'send-pack':
    case 'http-push': {
      if (given.has('-n -h')) return effects();
      const remote = first ?? given.values('--repo')[0] ?? '';
      const isPlaced = !isRedirected && isKnown(remote);
      const pushes = { repository: cwd, remote, revisions: revisionsOf(given) };
      return effects({
        actions: [{ ...pushAction(given), rule, ...(isPlaced && { pushes }) }],
        isPlain: !isRedirected && !given.has('--receive-pack --exec') && rest.every(isKnown),
      });
    }
    case 'subtree':
    case 'lfs':
    case 'svn':
    case 'p4':
      return /^(push|dcommit|submit)$/.test(first ?? '')
        ? effects({ actions: [{ kind: 'push', rule: `${rule} ${first ?? ''}` }] })
        : effects();
    case 'send-email':
      return held('send');
    case 'reset':
      return given.has('--merge') ? shelving(true) : held('delete', given.has('--hard'));
    case 'pull':
    case 'merge':
    case 'rebase':
      return shelving(given.has('--autostash'));
    case 'read-tree':
      return shelving(given.has('-u') && given.has('--reset'));
    case 'checkout-index':
      return shelving(given.has('-f --force'), given.operands);
    case 'clean':
      if (given.has('-n')) return effects();
      return onFiles('discard', first === undefined ? ['.'] : given.operands);
    case 'restore':
      if (given.has('-S --staged') && !given.has('-W --worktree')) return effects();
      return onFiles('discard', settlesConflict() ? [] : files);
    case 'checkout':
      if (given.has('-f --force')) return held('delete');
      if (given.has('-B')) return held('delete', resets(cwd, given.values('-B')[0], first));
      if (given.has('-b -t --track --orphan --detach') || settlesConflict()) return effects();
      if (rest.includes('--')) return onFiles('discard', rest.slice(rest.indexOf('--') + 1));
      return onFiles('discard', files.slice(beginsWithPath(cwd, given) ? 0 : 1));
    case 'switch':
      if (given.has('-f --force --discard-changes')) return held('delete');
      return held('delete', resets(cwd, given.values('-C --force-create')[0], first));
    case 'branch':
      return held('delete', losesBranch(cwd, given));
    case 'stash': {
      if (first === 'drop' || first === 'clear') return held('delete');
      // Without a verb, as in `git stash -u`, it pushes.
      const isPush = /^(-|push$|save$|$)/.test(rest[0] ?? '');
      return shelving(isPush, rest.includes('--') ? rest.slice(rest.indexOf('--') + 1) : []);
    }
    case 'reflog':
      return held('delete', first === 'expire' || first === 'delete');
    case 'worktree':
      if (given.has('-B'))
        return held('delete', resets(cwd, given.values('-B')[0], given.operands[2]));
      return held('delete', first === 'remove' && given.has('-f --force'));
    case 'update-ref':
      if (given.has('-d')) return held('delete');
      return held('delete', resets(cwd, /^refs\/heads\/(.*)/.exec(first ?? '')?.[1], second));
    case 'gc':
      return held('delete', /now|all/.test(given.values('--prune').join()));
    case 'prune':
    case 'filter-branch':
    case 'filter-repo':
      return held('delete');
    case 'rm':
      if (given.has('--cached -n')) return effects();
      return onFiles(given.has('-r') && given.has('-f --force') ? 'delete' : 'move', files);
    case 'mv':
      return effects({
        fileEffects: given.operands.flatMap((file, at, all) =>
          effectsOnWord(cwd, file, at < all.length - 1 ? 'move' : 'write', rule),
        ),
      });
    case 'maintenance':
      return held('schedule', first === 'start');
    case 'config':
      return held('team', second !== undefined && reroutesPushes.test(rest.join(' ')));
    case 'remote':
      return held('team', first === 'set-url' && given.has('--push'));
    default:
      if (global.values('-c').some((setting) => reroutesPushes.test(setting))) return held('team');
      return effects({ isPlain: plainVerbs.has(verb) && !isRedirected });
  }
}

/** Whether a checkout begins with a path. Where a branch has the same name, git takes the branch. */
function beginsWithPath(cwd: string, given: Arguments): boolean {
  const [first = ''] = given.operands;
  if (given.has('--ours --theirs --pathspec-from-file') || /^[.:]|\*|\/$/.test(first)) return true;
  return statsOf(pathFrom(cwd, first)) !== undefined && !hasBranch(cwd, first);
}

function losesBranch(cwd: string, given: Arguments): boolean {
  const [first, second] = given.operands;
  const isForced = given.has('-f --force -D -M -C');
  if (!isForced || given.has('-d -D --delete')) return isForced;
  if (!given.has('-m -M --move -c -C --copy')) return resets(cwd, first, second);
  return second === undefined ? resets(cwd, first) : first !== second && resets(cwd, second, first);
}

/** Whether setting a branch to `start`, or else to the present commit, may drop commits that it has. */
function resets(cwd: string, branch: string | undefined, start?: string): boolean {
  if (branch === undefined) return false;
  if (!isKnown(branch) || repositoryRoot(cwd) === undefined) return start !== undefined;
  if (start === undefined && askGitNow(cwd, ['branch', '--show-current']) === branch) return false;
  return hasBranch(cwd, branch);
}

function hasBranch(cwd: string, name: string): boolean {
  return askGitNow(cwd, ['show-ref', '--verify', `refs/heads/${name}`]) !== undefined;
}

function isMergingAt(cwd: string): boolean {
  const gitFolder = askGitNow(cwd, ['rev-parse', '--absolute-git-dir']);
  return gitFolder !== undefined && isMerging(gitFolder);
}

/** A push is forced if it may overwrite or remove what the remote has. */
function pushAction(given: Arguments): Pick<Action, 'kind' | 'scope'> {
  const refspecs = given.operands.slice(1);
  const isForced =
    given.has('-f --force --force-with-lease --mirror -d --delete --prune') ||
    refspecs.some((refspec) => /^[+:]./.test(refspec));
  if (!isForced) return { kind: 'push' };
  if (given.has('--mirror --prune --all --branches --tags')) return { kind: 'force-push' };
  const force = given.has('-f --force') ? '--force' : '--force-with-lease';
  const scope = forcedRefs(refspecs, given.has('-d --delete') ? '--delete' : force);
  return { kind: 'force-push', scope };
}

function revisionsOf(given: Arguments): string[] {
  const refspecs = given.operands.slice(1);
  if (given.has('-d --delete') || !refspecs.every(isKnown)) return [];
  if (given.has('--mirror')) return ['--all'];
  const wholesale = [
    ...(given.has('--all --branches') ? ['--branches'] : []),
    ...(given.has('--tags') ? ['--tags'] : []),
  ];
  return wholesale.length + refspecs.length > 0 ? [...wholesale, ...sourcesOf(refspecs)] : ['HEAD'];
}
