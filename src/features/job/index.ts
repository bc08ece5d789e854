export { Runs, type Run } from './runs';
export { offerService } from './service-offer';
