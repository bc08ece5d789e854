export { delegateTask, formatDelegated } from './operations';
