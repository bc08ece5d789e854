export { Runs, type Run } from './runs';
