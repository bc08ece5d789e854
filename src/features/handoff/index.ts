export { ownFilesOf } from './keeping';
export { memoryText } from './memory';
export { moveHandoff } from './move';
export { defaultBudget, handoffSection, measureHandoff, staleAfterDays } from './size';
