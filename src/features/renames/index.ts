export { filesMovedWith } from './belongings';
export { formerPathOf } from './folder';
export { moveDesk } from './operations';
