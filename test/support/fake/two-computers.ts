import { agent, type Files } from '../folder';
import type { TestScript } from '../office';
import { pairUp } from '../two-computers';
import { openTeam } from './office';

/** Two offices in this process. They share a home, in which each folder has a state of its own. */
export async function openComputers(files: Files = {}, script?: (on: string) => TestScript) {
  const first = await openTeam({
    files: { ...agent('a'), ...files },
    script: script?.('desktop'),
  });
  const second = await openTeam({ env: first.env, script: script?.('laptop') });
  return {
    ...(await pairUp(first, second)),
    async [Symbol.asyncDispose]() {
      await first.close();
      await second[Symbol.asyncDispose]();
      await first[Symbol.asyncDispose]();
    },
  };
}
