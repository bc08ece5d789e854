#!/usr/bin/env node
import type * as Fs from 'node:fs';
import { createRequire } from 'node:module';
import type * as Vm from 'node:vm';

/*
 * This is dist/cli.js. Compiling the CLI's bundle takes longer than most commands do, so V8's compiled
 * code is kept beside it. Node 22 can do this itself (`enableCompileCache`); Node 20 cannot.
 */

const require = createRequire(import.meta.url);
// Importing a built-in module loads all that it offers; requiring it loads only what is used.
const fs = require('node:fs') as typeof Fs;
const { Script } = require('node:vm') as typeof Vm;

const bundle = `${import.meta.dirname}/${DESKS_CLI_BUNDLE}`;
const cache = `${bundle}.${process.versions.v8}.cache`;
const cachedData = unlessFailing(() => fs.readFileSync(cache));
const script = new Script(fs.readFileSync(bundle).toString('latin1'), {
  filename: bundle,
  cachedData,
});

if (!cachedData || script.cachedDataRejected) {
  // At the end, the cache also holds the functions that were compiled on the way.
  process.on('exit', () => {
    const draft = `${cache}.${process.pid}.cache`;
    unlessFailing(() => {
      fs.writeFileSync(draft, script.createCachedData(), { flush: true });
      fs.renameSync(draft, cache);
    });
    unlessFailing(() => fs.rmSync(draft, { force: true }));
  });
}
const run = script.runInThisContext() as (...given: unknown[]) => void;
run(require, import.meta.dirname);

/** Where the folder is read-only, starting is merely slower. */
function unlessFailing<T>(call: () => T): T | undefined {
  try {
    return call();
  } catch {
    return undefined;
  }
}
