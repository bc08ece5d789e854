export { formerPathOf } from './folder';
