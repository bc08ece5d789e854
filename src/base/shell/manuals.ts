import { readArguments, type Arguments } from './options';

const copying = '-S --suffix -t --target-directory';

/**
 * For the programs whose operands are files or addresses, the usual options that take a value, so
 * that it is not read as one.
 */
const manuals: Record<string, string> = {
  'chmod chown': '--reference --from',
  'cp mv ln': `${copying} --no-preserve --sparse`,
  curl: `-A -b -c -C -d -D -e -E -F -H -K -m -o -P -Q -r -t -T -u -U -w -x -X -y -Y -z --request
    --output --header --user --data --data-raw --data-binary --data-urlencode --json --form
    --upload-file`,
  'git branch': '-u --set-upstream-to --sort --points-at --format',
  'git checkout': '-b -B --orphan --conflict --pathspec-from-file',
  'git clean': '-e --exclude',
  'git config': '-f --file --blob -t --type --default',
  'git push': '-o --push-option --repo --receive-pack --exec --recurse-submodules',
  'git restore': '-s --source --conflict --pathspec-from-file',
  'git rm': '--pathspec-from-file',
  'git subtree': '-P --prefix -m --message -b --branch --annotate --onto',
  'git switch': '-c --create -C --force-create --orphan --conflict',
  'git worktree': '-b -B --reason --expire',
  'gzip gunzip bzip2 bunzip2 xz unxz': '-S --suffix -T --threads',
  install: `${copying} -g --group -m --mode -o --owner --strip-program`,
  'mail mailx mutt neomutt sendmail msmtp swaks': '-s --subject -a -A -b -c -f -F -r',
  mkdir: '-m --mode',
  pandoc: '-o --output -f -t -V -M -c -H -B -A -F -L -d',
  patch: `-B -d -D -F -g -i -o -p -r -V -Y -z --basename-prefix --directory --fuzz --get --ifdef
    --input --output --prefix --reject-file --strip --suffix --version-control`,
  perl: '-e -E -I -i? -m? -M? -F? -x? -C? -d? -D?',
  rsync: '-e -f --exclude --exclude-from --include --filter --files-from --chmod --rsh',
  scp: '-c -F -i -J -l -o -P -S',
  'sed gsed': '-e --expression -f --file -l --line-length -i?',
  shred: '-n --iterations -s --size --random-source',
  sort: '-o --output -k -t -S -T',
  'sqlite3 duckdb':
    '-c -cmd -init -maxsize -mmap -newline -nonce -nullvalue -separator -vfs -lookaside -pagecache',
  tar: '-C --directory -f --file -b -F -g -H -I -K -L -N -T -V -X',
  touch: '-d --date -r --reference -t --time',
  truncate: '-r --reference -s --size',
  unzip: '-d -P',
  wget: '-o -O -P --method --output-document --directory-prefix --post-data --post-file --header',
  xargs: `-a --arg-file -d --delimiter -E -I -J -L -n --max-args -P --max-procs -R -s --max-chars -S
    --process-slot-var -e? -i? -l?`,
};

const valued = new Map(
  Object.entries(manuals).flatMap(([programs, options]) =>
    (programs.startsWith('git ') ? [programs] : programs.split(' ')).map((name) => [name, options]),
  ),
);

/** The arguments of a program, or of a git command such as `git clean`, as it reads them itself. */
export function argumentsOf(program: string, args: readonly string[], inOrder = false): Arguments {
  return readArguments(args, valued.get(program), inOrder);
}
