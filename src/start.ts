#!/usr/bin/env node
import { existsSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { Script } from 'node:vm';
import type * as Programs from './programs';

/*
 * This is dist/cli.js and dist/office.js. Compiling the bundle takes longer than most commands do,
 * so V8's compiled code is kept beside it. Node 22 can do this itself; Node 20 cannot.
 */

// Windows would otherwise look for `git` in the workspace before it looks on PATH.
if (process.platform === 'win32') process.env.NoDefaultCurrentDirectoryInExePath = '1';

// Each command compiles other functions, so each has a cache of its own.
const command = process.argv
  .slice(2)
  .find((word, at, all) => /^[a-z][a-z-]{1,11}$/.test(word) && all[at - 1] !== '-C');

void (load(DESKS_BUNDLE) as typeof Programs)[DESKS_PROGRAM]();

function load(name: string): unknown {
  const bundle = path.join(__dirname, name);
  const cache = `${bundle}.${command ?? DESKS_PROGRAM}.${process.versions.v8}.cache`;
  const cachedData = unlessFailing(() => readFileSync(cache));
  const source = readFileSync(bundle).toString('latin1');
  const script = new Script(`(function(module,require,__dirname,__filename){${source}\n})`, {
    filename: bundle,
    cachedData,
  });

  if (!cachedData || script.cachedDataRejected) {
    // At the end, the cache also holds the functions that were compiled on the way.
    process.on('exit', (code) => {
      const isBadUsage = code === 2;
      const isMadeMeanwhile = !cachedData && existsSync(cache);
      if (!isBadUsage && !isMadeMeanwhile) keep(script, cache);
    });
  }

  const loaded = { exports: {} };
  const define = script.runInThisContext() as (...given: unknown[]) => void;
  define(loaded, requireAny, __dirname, bundle);
  return loaded.exports;
}

/** A bundle asks for Node's own modules, and for the other bundle. */
function requireAny(name: string): unknown {
  return name.startsWith('./') ? load(name) : module.require(name);
}

function keep(script: Script, cache: string): void {
  const draft = `${cache}.${process.pid}.cache`;
  unlessFailing(() => {
    writeFileSync(draft, script.createCachedData(), { flush: true });
    renameSync(draft, cache);
  });
  unlessFailing(() => rmSync(draft, { force: true }));
}

/** Where the folder is read-only, starting is merely slower. */
function unlessFailing<T>(call: () => T): T | undefined {
  try {
    return call();
  } catch {
    return undefined;
  }
}
