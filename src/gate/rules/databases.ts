import { effects, type Effects } from '../action';
import { readArguments, wordSet } from '../shell/options';
import type { Invocation } from '../shell/read';
import { touch } from './files';

const serverClients = wordSet('psql mysql mariadb mongosh wrangler turso');
const fileClients = wordSet('sqlite3 duckdb');
const destructive =
  /(?:^|[;=])[ \t]{0,40}(drop\s+(?:table|database|schema)|truncate|delete\s+from)\s/im;
const destructiveMethod = /\.(drop(?:Database)?|delete(?:One|Many)|remove)\s{0,40}\(/;

/** The first words of a statement in `sql` that throws data away. */
export function destructiveStatement(sql: string): string | undefined {
  return destructive.exec(sql)?.[1]?.toUpperCase().replace(/\s+/, ' ');
}

/** A database that is a file is judged as a file, so a desk may empty its own. */
export function databaseEffects(invocation: Invocation): Effects {
  const { program, args, cwd, stdin = '', piped = '' } = invocation;
  if (!serverClients.has(program) && !fileClients.has(program)) return effects();
  const text = [...args, stdin, piped.replaceAll('\\n', '\n')].join('\n');
  const statement =
    program === 'mongosh' ? destructiveMethod.exec(text)?.[1] : destructiveStatement(text);
  if (!statement) return effects();
  const rule = `${program} ${statement}`;
  if (serverClients.has(program)) return effects({ actions: [{ kind: 'delete', rule }] });
  const [file = ':memory:'] = readArguments(args, '-c -cmd -separator -init').operands;
  return effects({ touches: file === ':memory:' ? [] : touch(cwd, file, 'discard', rule) });
}
