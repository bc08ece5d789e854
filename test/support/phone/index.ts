import type { Service } from '../../../src/features/phone/channel';
import { SlackStandIn } from './slack';
import type { StandIn } from './stand-in';
import { TelegramStandIn } from './telegram';

/** Use with `using`. Without one, a test's Desks refuses to connect: see `sealedEnvironment`. */
export function startStandIn(service: Service, desksHome: string): Promise<StandIn> {
  return (service === 'telegram' ? new TelegramStandIn() : new SlackStandIn()).start(desksHome);
}
