export { canRetry } from './editor/look';
export { offerAsking } from './service';
