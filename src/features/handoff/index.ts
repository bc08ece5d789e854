export { memoryText } from './memory';
export { defaultBudget, handoffSection, measureHandoff, staleAfterDays } from './size';
