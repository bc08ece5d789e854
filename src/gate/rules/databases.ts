import { effects, type Effects } from '../action';
import { readArguments, wordSet } from '../shell/options';
import type { Invocation } from '../shell/read';
import { touch } from './files';

const serverClients = wordSet('psql mysql mariadb wrangler turso');
const fileClients = wordSet('sqlite3 duckdb');
const destructive =
  /(?:^|[;=])[ \t]{0,40}(drop\s+(?:table|database|schema)|truncate|delete\s+from)\s/im;

/** The first words of a statement in `sql` that throws data away. */
export function destructiveStatement(sql: string): string | undefined {
  return destructive.exec(sql)?.[1]?.toUpperCase().replace(/\s+/, ' ');
}

/** A database that is a file is judged as a file, so a desk may empty its own. */
export function databaseEffects({ program, args, cwd, stdin = '' }: Invocation): Effects {
  if (!serverClients.has(program) && !fileClients.has(program)) return effects();
  const statement = destructiveStatement([...args, stdin].join('\n'));
  if (!statement) return effects();
  const rule = `${program} ${statement}`;
  if (serverClients.has(program)) return effects({ actions: [{ kind: 'delete', rule }] });
  const [file = ':memory:'] = readArguments(args, '-c -cmd -separator -init').operands;
  return effects({ touches: file === ':memory:' ? [] : touch(cwd, file, 'discard', rule) });
}
