export { commandPushes } from './command';
