export { archiveTools } from './operations';
