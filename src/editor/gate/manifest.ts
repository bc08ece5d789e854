import { manifest } from '../manifest';

export const gateManifest = manifest({ commands: {} });
