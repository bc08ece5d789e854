export { showStatus } from './operations';
export { statusText } from './sections';
export { openRows, waitingIn } from './waiting';
export { dueText, headingOf, wantText } from './wording';
