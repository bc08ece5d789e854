// The one place that loads the Agent SDK. Only the office's bundle reaches it.
export { createSdkMcpServer, query, resolveSettings } from '@anthropic-ai/claude-agent-sdk/core';
