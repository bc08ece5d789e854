export { formerPathOf } from './folder';
export { moveDesk } from './operations';
