import path from 'node:path';
import { expect, test } from 'vitest';
import { proposePlan } from '../../../src/features/handoff/operations';
import type { Reply } from '../../../src/agents/claude/scripted/model';
import type { ModelRequest } from '../../../src/agents/claude/scripted/request';
import { agent } from '../../support/folder';
import { longHandoff } from '../../support/handoffs';
import { mcpServer } from '../../support/mcp-server';
import { openTeam } from '../../support/office';

const file = 'desks/a/HANDOFF.md';
const asksForPlan = ({ prompt }: ModelRequest) => prompt.includes('photo shoot');

test('Distill with Claude has no tools, and its plan is checked', async () => {
  const { text } = longHandoff('en', 400);
  let reply: Reply = '{"shorten": [{"id": 15, "summary": "Lots inspected"}]}';
  const mcpServers = { own: mcpServer('pay') };
  await using team = await openTeam({
    files: agent('a'),
    homeFiles: {
      '.claude/.claude.json': JSON.stringify({ mcpServers }),
      '.claude/CLAUDE.md': 'My own notes',
      '.claude/settings.json':
        '{"model": "opus", "env": {"CLAUDE_CODE_MAX_OUTPUT_TOKENS": "64000"}}',
    },
    script: () => reply,
  });
  await team.desks('up');
  const office = await team.connect();
  const propose = () =>
    office.call(proposePlan, {
      file: path.join(team.folder, file),
      text,
      budget: 10_000,
      capUsd: 1,
    });

  const { plan, costUsd } = await propose();
  expect(plan.summaries).toEqual({ 15: 'Lots inspected' });
  expect(costUsd).toBeGreaterThan(0);
  expect(team.requests).toMatchObject([{ tools: [] }, { tools: [] }]);
  expect(team.requests.find(asksForPlan)!.everything).not.toContain('My own notes');
  reply = '{"archive": [8]}';
  await expect(propose()).rejects.toThrow(/rejected.*word for word/);
  reply = { status: 400, message: 'No credit left' };
  await expect(propose()).rejects.toThrow(/made no plan.*No credit left/);
});

test.each(['claude-sonnet-4-6', 'claude-opus-4-6'])(
  'Distill with Claude stays within its cap where "sonnet" is %s',
  async (model) => {
    const { text } = longHandoff('en', 400);
    await using team = await openTeam({
      files: agent('a'),
      env: { ANTHROPIC_DEFAULT_SONNET_MODEL: model },
      // A model that reads at the highest count of tokens, and uses all the room that it is given.
      script: ({ everything, maxTokens }) => ({
        text: '{"keep": [3',
        usage: { input_tokens: Math.ceil(everything.length / 2), output_tokens: maxTokens! },
      }),
    });
    await team.desks('up');
    const office = await team.connect();
    const propose = (capUsd: number) =>
      office.call(proposePlan, {
        file: path.join(team.folder, file),
        text,
        budget: 10_000,
        capUsd,
      });

    await expect(propose(0.25)).rejects.toThrow(/cut off/);
    const { totalUsd } = await team.desks('cost');
    expect(totalUsd).toSatisfy((usd: number) => usd > 0.2 && usd <= 0.25);
    await expect(propose(0.05)).rejects.toThrow(/not asked.*the cap is \$0.05/);
    expect(team.requests.filter(asksForPlan)).toMatchObject([{ model }]);
  },
);
