import { randomUUID } from 'node:crypto';
import * as fs from 'node:fs';
import path from 'node:path';
import { StringDecoder } from 'node:string_decoder';
import type { Settings } from '@anthropic-ai/claude-agent-sdk/core';
import { t } from '@vscode/l10n';
import { messageOf } from '../../base/errors';
import { gist } from '../../base/excerpt';
import { shellWord } from '../../base/script';
import { makePrivateFolder, sandboxFolder } from '../../base/state';
import { isRecord } from '../../base/validate';
import type { SandboxedScript } from '../../core/agent/agent';
import { closedHost, longestWaitSeconds, type Host } from '../../core/agent/host';
import type { Spec } from '../../core/agent/spec';
import { findBash } from './bash';
import { inheritedEnvironment, selectInstall } from './installs';
import { planOf, type LaunchPlan } from './plan';
import { call, startScriptedModel } from './scripted/model';
import { ClaudeSession } from './session';

const timeout = longestWaitSeconds * 1000;
const readEveryMs = 200;
const maxOutputFileBytes = 8_000_000;
const probeLimitMs = 60_000;

/**
 * Claude Code lends its sandbox only to its own Bash tool. So a throwaway process is told to make
 * that one call, by a scripted model on loopback, which costs nothing.
 */
export async function runSandboxed(spec: Spec, run: SandboxedScript): Promise<number> {
  return inScratch(async (scratch) => {
    const results = makePrivateFolder(path.join(scratch, 'results'));
    const [outputFile, codeFile] = [path.join(results, 'output'), path.join(results, 'code')];
    // Opened now, since the script could put links in their place.
    const [output, code] = [fs.openSync(outputFile, 'w+'), fs.openSync(codeFile, 'w+')];
    const readOutput = follower(output, run.onOutput);
    const timer = setInterval(readOutput, readEveryMs);
    const bash = shellWord(findBash(spec.env) ?? 'bash');
    const command = `${bash} -c "$DESKS_SCRIPT" </dev/null >>${shellWord(outputFile)} 2>&1; echo $? >${shellWord(codeFile)}`;
    const model = await startScriptedModel(({ tools, calls }) =>
      tools.length > 0 && calls.length === 0 ? call('Bash', { command, timeout }) : 'Done.',
    );
    try {
      const plan = throwawayPlan(await planOf(spec), scratch, results, model.url);
      const said = await resultOfOneCall(
        { ...plan, env: { ...plan.env, DESKS_SCRIPT: run.script } },
        run,
      );
      run.signal.throwIfAborted();
      const exitCode = Number.parseInt(fs.readFileSync(code, 'utf8'));
      if (Number.isNaN(exitCode)) throw new Error(said);
      return exitCode;
    } finally {
      clearInterval(timer);
      model.close();
      readOutput();
      for (const file of [output, code]) fs.closeSync(file);
    }
  });
}

/** Tries the sandbox out: a command must run, and must fail to write beside its folder. Gives what went wrong. */
export function probeSandbox(): Promise<string | undefined> {
  return inScratch(async (scratch) => {
    const cwd = makePrivateFolder(path.join(scratch, 'work'));
    const spec: Spec = {
      ...{ name: 'probe', cwd, env: inheritedEnvironment(), pinnedEnv: {}, instructions: '' },
      trust: { decided: true, trusted: false, edits: false, autonomous: false },
      ...{ settings: 'none', withoutPlugins: [], isStored: false },
      sandbox: { writable: [], readOnly: [], hosts: [] },
      hidden: { paths: [], variables: [] },
    };
    let output = '';
    try {
      await runSandboxed(spec, {
        script: 'echo >inside; echo >../outside',
        signal: AbortSignal.timeout(probeLimitMs),
        onOutput: (text) => (output += text),
        mayConnect: () => Promise.resolve(false),
      });
    } catch (error) {
      return gist(messageOf(error), 300);
    }
    if (fs.existsSync(path.join(scratch, 'outside')))
      return t('A command wrote outside its folder.');
    return fs.existsSync(path.join(cwd, 'inside')) ? undefined : gist(output, 300);
  });
}

async function inScratch<T>(use: (folder: string) => Promise<T>): Promise<T> {
  const scratch = fs.mkdtempSync(path.join(makePrivateFolder(sandboxFolder()), 'run-'));
  try {
    return await use(scratch);
  } finally {
    fs.rmSync(scratch, { recursive: true, force: true, maxRetries: 3 });
  }
}

/** It loads no settings and no login, so that nothing can lead it to a real model. */
function throwawayPlan(
  plan: LaunchPlan,
  scratch: string,
  results: string,
  modelUrl: string,
): LaunchPlan {
  const { effective, settings } = plan;
  const env = Object.entries({ ...plan.env, ...effective.env, ...settings.env }).filter(
    ([name]) => !/^(ANTHROPIC|CLAUDE)_/.test(name),
  );
  const noProxy = [plan.env.no_proxy ?? plan.env.NO_PROXY, '127.0.0.1'].filter(Boolean).join();
  const own = { filesystem: { allowWrite: [results] } };
  const { allow = [], deny = [], additionalDirectories } = effective.permissions ?? {};
  return {
    ...{ name: plan.name, cwd: plan.cwd, instructions: 'Run it.', effective: {} },
    ...{ permissionMode: 'default', settingSources: [], mcpServers: {}, allowedTools: [] },
    persistSession: false,
    hiddenVariables: plan.hiddenVariables,
    cap: { tools: ['Bash'], disallowedTools: ['mcp__*'] },
    env: {
      ...Object.fromEntries(env),
      ...{ ANTHROPIC_BASE_URL: modelUrl, ANTHROPIC_API_KEY: 'sk-ant-scripted' },
      ...{ NO_PROXY: noProxy, no_proxy: noProxy, BASH_MAX_TIMEOUT_MS: String(timeout) },
      CLAUDE_CONFIG_DIR: path.join(scratch, 'config'),
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
      CLAUDE_CODE_DISABLE_BACKGROUND_TASKS: '1',
    },
    settings: {
      // Rules for files and pages shape the sandbox. Those for commands have been applied already.
      permissions: {
        allow,
        additionalDirectories,
        deny: deny.filter((rule) => !rule.startsWith('Bash')),
      },
      sandbox: [plan.ownSandbox, settings.sandbox, own].reduce<unknown>(
        merged,
        {},
      ) as Settings['sandbox'],
    },
  };
}

/** As Claude Code merges settings: lists add up, and otherwise the later value wins. */
function merged(earlier: unknown, later: unknown): unknown {
  if (Array.isArray(earlier) && Array.isArray(later)) return [earlier, later].flat();
  if (!isRecord(earlier) || !isRecord(later)) return later ?? earlier;
  const both = Object.entries(later).map(
    ([key, value]) => [key, merged(earlier[key], value)] as const,
  );
  return { ...earlier, ...Object.fromEntries(both) };
}

async function resultOfOneCall(
  plan: LaunchPlan,
  { signal, mayConnect }: SandboxedScript,
): Promise<string> {
  const host: Host = {
    ...closedHost,
    guard: ({ isSandboxed }) =>
      Promise.resolve(
        isSandboxed
          ? { decision: 'allow' }
          : { decision: 'deny', reason: 'It would not be sandboxed.' },
      ),
    askPermission: async ({ kind, host = '' }) =>
      kind !== 'connection' || (await mayConnect(host))
        ? { isAllowed: true }
        : { isAllowed: false, reason: 'The user said no.' },
  };
  const install = await selectInstall();
  signal.throwIfAborted();
  const session = new ClaudeSession(plan, install, host);
  const stop = (): void => void session.stop();
  signal.addEventListener('abort', stop);
  try {
    await session.ready;
    const result = new Promise<string>((resolve) =>
      session.onEvent((event) => {
        if (event.type === 'tool-result' || event.type === 'turn-ended') resolve(event.text);
      }),
    );
    session.send({ id: randomUUID(), text: 'Run it.', note: '[Desks]' });
    return await Promise.race([result, session.ended]);
  } finally {
    signal.removeEventListener('abort', stop);
    await session.stop();
  }
}

/** Gives a function that passes on what was added to a file, and keeps the file from filling the disk. */
function follower(file: number, onText: (text: string) => void): () => void {
  const decoder = new StringDecoder();
  let position = 0;
  return () => {
    const { size } = fs.fstatSync(file);
    const from = Math.max(position, position > 0 ? size - maxOutputFileBytes : 0);
    const bytes = Buffer.alloc(Math.max(0, Math.min(size - from, maxOutputFileBytes)));
    position = from + fs.readSync(file, bytes, 0, bytes.length, from);
    onText(decoder.write(bytes));
    if (position < maxOutputFileBytes || position < size) return;
    fs.ftruncateSync(file);
    position = 0;
  };
}
