import { effects, type Effects, type Kind, type Touch } from '../action';
import { readArguments, wordSet, type Arguments } from '../shell/options';
import type { Invocation } from '../shell/read';
import { isKnown, pathFrom } from '../shell/words';
import { statsOf, touch } from './files';

const globalValued = '-C -c --git-dir --work-tree --namespace --config-env';
const valued = '-o --push-option --repo --receive-pack --exec --source -P --prefix';
const plainVerbs = wordSet('add commit status rev-parse');
const reroutesPushes = /pushurl|pushinsteadof|desk-gate/i;

export function gitEffects({ args, cwd: start }: Invocation): Effects {
  const global = readArguments(args, globalValued, true);
  const [verb = '', ...rest] = global.operands;
  const cwd = global.values('-C').reduce(pathFrom, start);
  const given = readArguments(rest, valued);
  const [first, second] = given.operands;
  const rule = `git ${verb}`;
  const isRedirected = global.has('-c --git-dir --config-env') || !isKnown(cwd);
  const held = (kind: Kind, when = true): Effects =>
    effects({
      isPlain: when && !isRedirected,
      actions: when ? [{ kind, rule, ...(!isRedirected && { destination: rule }) }] : [],
    });
  const touching = (how: Touch['how'], files: string[]): Effects =>
    effects({ touches: files.flatMap((file) => touch(cwd, file, how, rule)) });
  if (given.has('--help --dry-run')) return effects();

  switch (verb) {
    case 'push':
    case 'send-pack':
    case 'http-push': {
      if (given.has('-n -h')) return effects();
      const remote = first ?? given.values('--repo')[0] ?? '';
      const place = !isRedirected && isKnown(remote) && { destination: remote, repository: cwd };
      return effects({
        actions: [{ kind: isForced(given) ? 'force-push' : 'push', rule, ...place }],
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
      return held('delete', given.has('--hard'));
    case 'clean':
      if (given.has('-n')) return effects();
      return touching('discard', first === undefined ? ['.'] : given.operands);
    case 'restore':
      if (given.has('-S --staged') && !given.has('-W --worktree')) return effects();
      return touching('discard', given.operands);
    case 'checkout':
      if (given.has('-f --force')) return held('delete');
      if (rest.includes('--')) return touching('discard', rest.slice(rest.indexOf('--') + 1));
      if (given.has('-b -B -t --track --orphan --ours --theirs')) return effects();
      return touching('discard', given.operands.slice(namesFiles(cwd, first) ? 0 : 1));
    case 'switch':
      return held('delete', given.has('-f --force --discard-changes'));
    case 'branch':
      return held(
        'delete',
        given.has('-D') || (given.has('-d --delete') && given.has('-f --force')),
      );
    case 'stash':
      return held('delete', first === 'drop' || first === 'clear');
    case 'reflog':
      return held('delete', first === 'expire' || first === 'delete');
    case 'worktree':
      return held('delete', first === 'remove' && given.has('-f --force'));
    case 'update-ref':
      return held('delete', given.has('-d'));
    case 'gc':
      return held('delete', /now|all/.test(given.values('--prune').join()));
    case 'prune':
    case 'filter-branch':
    case 'filter-repo':
      return held('delete');
    case 'rm':
      if (given.has('--cached -n')) return effects();
      return touching(
        given.has('-r') && given.has('-f --force') ? 'delete' : 'move',
        given.operands,
      );
    case 'mv':
      return effects({
        touches: given.operands.flatMap((file, at, all) =>
          touch(cwd, file, at < all.length - 1 ? 'move' : 'write', rule),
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

/** Whether the first operand of a checkout is a path rather than a branch. */
function namesFiles(cwd: string, operand = ''): boolean {
  return /^\.|\*|\/$/.test(operand) || statsOf(pathFrom(cwd, operand))?.isFile() === true;
}

/** Whether a push may overwrite or remove what the remote has. */
function isForced(given: Arguments): boolean {
  return (
    given.has('-f --force --force-with-lease --mirror -d --delete --prune') ||
    given.operands.slice(1).some((refspec) => /^[+:]./.test(refspec))
  );
}
