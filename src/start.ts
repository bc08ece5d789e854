#!/usr/bin/env node
import fs from 'node:fs';
import path from 'node:path';
import { Script } from 'node:vm';
import envPaths from 'env-paths';
import type * as Programs from './programs';

/*
 * This is dist/cli.js and dist/office.js. Compiling the bundle takes as long as most commands do, so
 * V8's compiled code is kept in the user's cache folder. Node 22 can do this itself; Node 20 cannot.
 */

const cacheFolder = path.join(envPaths('desks', { suffix: '' }).cache, 'compiled');
const maxCaches = 100;

// Windows would otherwise look for `git` in the workspace before it looks on PATH.
if (process.platform === 'win32') process.env.NoDefaultCurrentDirectoryInExePath = '1';

// Each command compiles other functions, so each has a cache of its own.
const command = process.argv
  .slice(2)
  .find((word, at, all) => /^[a-z][a-z-]{1,11}$/.test(word) && all[at - 1] !== '-C');

void (load(DESKS_BUNDLE) as typeof Programs)[DESKS_PROGRAM]();

function load(name: string): unknown {
  const bundle = path.join(__dirname, name);
  // V8 takes any source of the same length for the one that it compiled.
  const key = [name, fs.statSync(bundle).mtimeMs, process.versions.v8, command ?? DESKS_PROGRAM];
  const cache = path.join(cacheFolder, key.join('-'));
  const cachedData = unlessFailing(() => (isOwn(cache) ? fs.readFileSync(cache) : undefined));
  const source = fs.readFileSync(bundle).toString('latin1');
  const script = new Script(`(function(module,require,__dirname,__filename){${source}\n})`, {
    filename: bundle,
    cachedData,
  });

  if (!cachedData || script.cachedDataRejected) {
    // At the end, the cache also holds the functions that were compiled on the way.
    process.on('exit', (code) => {
      const isBadUsage = code === 2;
      const isMadeMeanwhile = !cachedData && fs.existsSync(cache);
      if (!isBadUsage && !isMadeMeanwhile) keep(script, cache);
    });
  }

  const loaded = { exports: {} };
  const define = script.runInThisContext() as (...given: unknown[]) => void;
  define(loaded, requireAny, __dirname, bundle);
  return loaded.exports;
}

/** A cache is code, and the cache folder may have been set to one that others can write to. */
function isOwn(file: string): boolean {
  return !process.getuid || fs.statSync(file).uid === process.getuid();
}

/** A bundle asks for Node's own modules, and for the other bundle. */
function requireAny(name: string): unknown {
  return name.startsWith('./') ? load(name) : module.require(name);
}

function keep(script: Script, cache: string): void {
  const draft = `${cache}.${process.pid}`;
  unlessFailing(() => {
    fs.mkdirSync(cacheFolder, { recursive: true, mode: 0o700 });
    fs.writeFileSync(draft, script.createCachedData(), { flush: true, mode: 0o600 });
    fs.renameSync(draft, cache);
    removeOldest();
  });
  unlessFailing(() => fs.rmSync(draft, { force: true }));
}

/** Each update of Desks or of Node leaves caches that nothing reads again. */
function removeOldest(): void {
  const newestFirst = fs
    .readdirSync(cacheFolder)
    .map((name) => path.join(cacheFolder, name))
    .map((file) => ({ file, at: fs.statSync(file).mtimeMs }))
    .sort((a, b) => b.at - a.at);
  for (const { file } of newestFirst.slice(maxCaches)) fs.rmSync(file);
}

/** Without a cache, starting is merely slower. */
function unlessFailing<T>(call: () => T): T | undefined {
  try {
    return call();
  } catch {
    return undefined;
  }
}
