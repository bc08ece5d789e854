// The one place that loads the Agent SDK. It is bundled apart, and only the office reads it.
export {
  createSdkMcpServer,
  query,
  resolveSettings,
  SYSTEM_PROMPT_DYNAMIC_BOUNDARY,
} from '@anthropic-ai/claude-agent-sdk/core';
