// The one place that loads the Agent SDK. It is bundled apart, and only the office reads it.
export { createSdkMcpServer, query, resolveSettings } from '@anthropic-ai/claude-agent-sdk/core';
