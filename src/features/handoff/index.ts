export { archivesOf } from './archive';
export { ownFilesOf } from './keeping';
export { leftOutOf, memoryText } from './memory';
export { moveHandoff } from './move';
export { notesIn } from './notes';
export { searchHandoffTool } from './operations';
export { acts } from './service/work-summary';
export { defaultBudget, handoffSection, measureHandoff, staleAfterDays } from './size';
export { onceTended } from './tended';
