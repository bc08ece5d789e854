import { readArguments, type Arguments } from './options';

const copying = '-S --suffix -t --target-directory';
const secureShell = '-c -D -F -i -J -l -o -P -S -X';

/**
 * The options that take a value, from each program's manual; GNU's and BSD's where they do not clash.
 * With one missing, its value would be read as a file or a host.
 */
const manuals: Record<string, string> = {
  'chmod chown': '--reference --from',
  'cp mv ln': `${copying} --no-preserve --sparse`,
  curl: `-A -b -c -C -d -D -e -E -F -H -K -m -o -P -Q -r -t -T -u -U -w -x -X -y -Y -z
    --abstract-unix-socket --alt-svc --aws-sigv4 --cacert --capath --cert --cert-type --ciphers
    --config --connect-timeout --connect-to --continue-at --cookie --cookie-jar --create-file-mode
    --crlfile --curves --data --data-ascii --data-binary --data-raw --data-urlencode --delegation
    --dns-interface --dns-ipv4-addr --dns-ipv6-addr --dns-servers --doh-url --dump-header --engine
    --etag-compare --etag-save --expect100-timeout --form --form-string --ftp-account --ftp-method
    --ftp-port --happy-eyeballs-timeout-ms --header --hostpubmd5 --hostpubsha256 --hsts --interface
    --json --keepalive-time --key --key-type --krb --libcurl --limit-rate --local-port
    --login-options --mail-auth --mail-from --mail-rcpt --max-filesize --max-redirs --max-time
    --netrc-file --noproxy --oauth2-bearer --output --output-dir --parallel-max --pass
    --pinnedpubkey --preproxy --proto --proto-default --proto-redir --proxy --proxy-cacert
    --proxy-capath --proxy-cert --proxy-header --proxy-key --proxy-pass --proxy-user --pubkey --quote
    --range --rate --referer --request --request-target --resolve --retry --retry-delay
    --retry-max-time --socks4 --socks4a --socks5 --socks5-hostname --speed-limit --speed-time
    --stderr --time-cond --tls-max --tls13-ciphers --trace --trace-ascii --unix-socket --upload-file
    --url --url-query --user --user-agent --write-out`,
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
  'grep egrep fgrep': `-e --regexp -f --file -m --max-count -A -B -C -d -D --include --exclude
    --exclude-from --exclude-dir --binary-files --directories --devices --label`,
  'gzip gunzip bzip2 bunzip2 xz unxz': '-S --suffix -T --threads',
  'http https xh': `-a --auth -A --auth-type -o --output -p --print -s --style --pretty --session
    --session-read-only --timeout --proxy --verify --cert --cert-key --max-redirects --raw`,
  install: `${copying} -g --group -m --mode -o --owner --strip-program`,
  'mail mailx mutt neomutt sendmail msmtp swaks': '-s --subject -a -A -b -c -f -F -r',
  'make just task rake mise invoke': `-C --directory -E --eval -f --file --makefile -I --include-dir
    -o --old-file -W --what-if -j? -l? -O? --justfile --taskfile --rakefile`,
  mkdir: '-m --mode',
  'nc ncat': '-i -I -O -p -P -q -s -T -w -W -x -X -e -c',
  'ftp lftp': '-e -c -f -p -P -u',
  pandoc: '-o --output -f -t -V -M -c -H -B -A -F -L -d',
  patch: `-B -d -D -F -g -i -o -p -r -V -Y -z --basename-prefix --directory --fuzz --get --ifdef
    --input --output --prefix --reject-file --strip --suffix --version-control`,
  perl: '-e -E -I -i? -m? -M? -F? -x? -C? -d? -D?',
  rg: `-e --regexp -f --file -g --glob --iglob -t --type -T --type-not -m --max-count -A -B -C -j
    -d --max-depth -E --encoding -r --replace --sort --color --max-filesize --ignore-file`,
  rsync: `-B -e -f -M -T -@ --address --backup-dir --block-size --bwlimit --checksum-choice
    --checksum-seed --chmod --chown --compare-dest --compress-choice --compress-level --contimeout
    --copy-as --copy-dest --debug --early-input --exclude --exclude-from --files-from --filter
    --groupmap --iconv --include --include-from --info --link-dest --log-file --log-file-format
    --max-alloc --max-delete --max-size --min-size --modify-window --only-write-batch --out-format
    --outbuf --partial-dir --password-file --port --protocol --read-batch --remote-option --rsh
    --rsync-path --skip-compress --sockopts --stderr --stop-after --stop-at --suffix --temp-dir
    --timeout --usermap --write-batch`,
  scp: secureShell,
  'sed gsed': '-e --expression -f --file -l --line-length -i?',
  sftp: `${secureShell} -b -B -R -s`,
  shred: '-n --iterations -s --size --random-source',
  sort: '-o --output -k -t -S -T',
  'sqlite3 duckdb':
    '-c -cmd -init -maxsize -mmap -newline -nonce -nullvalue -separator -vfs -lookaside -pagecache',
  ssh: '-B -b -c -D -E -e -F -I -i -J -L -l -m -O -o -p -Q -R -S -W -w',
  tar: '-C --directory -f --file -b -F -g -H -I -K -L -N -T -V -X',
  touch: '-d --date -r --reference -t --time',
  truncate: '-r --reference -s --size',
  unzip: '-d -P',
  wget: `-a -A -B -D -e -i -I -l -o -O -P -Q -R -t -T -U -w -X -n? --accept --append-output --base
    --bind-address --body-data --body-file --ca-certificate --ca-directory --certificate --config
    --connect-timeout --cut-dirs --directory-prefix --dns-timeout --domains --execute --header
    --http-password --http-user --input-file --level --limit-rate --load-cookies --method
    --output-document --output-file --password --post-data --post-file --private-key --progress
    --proxy-password --proxy-user --quota --read-timeout --referer --reject --retry-on-http-error
    --save-cookies --secure-protocol --timeout --tries --user --user-agent --wait --waitretry`,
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
