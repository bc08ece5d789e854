export { filesMovedWith, ticketsOf } from './belongings';
export { formerPathOf } from './folder';
export { requireWritable } from './known-desks';
export { moveDesk } from './operations';
