export { offerAsking } from './service';
